#include "language/formulas/formula.hpp"

#include "language/formulas/definitions.hpp"
#include "language/numbers/hash.hpp"

#include <algorithm>
#include <array>

namespace stepcheck::detail {
namespace {

Formula extend(Op op, const Formula& left, Formula right) {
    std::vector<Formula> arguments = left.op() == op ? left.arguments() : std::vector{left};
    arguments.push_back(std::move(right));
    return {op, std::move(arguments)};
}

void collect_parameters(const Formula& formula, std::set<std::string>& names) {
    if (formula.op() == Op::parameter)
        names.insert(formula.name());
    if (formula.has_parameter())
        for (const Formula& argument : formula.arguments())
            collect_parameters(argument, names);
}

} // namespace

Formula::Formula(Node&& node) {
    node.has_index = node.op == Op::index || node.op == Op::variable;
    node.has_definition = is_definition(node.op);
    node.has_parameter = node.op == Op::parameter;
    node.has_sequence = node.op == Op::term || node.op == Op::exponent;
    node.hash = mix_hash(static_cast<std::size_t>(node.op), node.op == Op::number ? node.value.hash()
                                                            : node.name.empty()   ? 0
                                                                                : std::hash<std::string>{}(node.name));
    for (const Formula& argument : node.arguments) {
        node.has_index |= argument.has_index();
        node.has_parameter |= argument.has_parameter();
        node.has_sequence |= argument.has_sequence();
        node.has_definition |= argument.has_definition();
        node.depth = std::max(node.depth, argument.depth() + 1);
        node.size = std::min(node.size + argument.size(), std::size_t{1} << 30U);
        node.hash = mix_hash(node.hash, argument.hash());
    }
    if (is_definition(node.op))
        node.has_index = varies(node.op, node.name, node.arguments);
    node_ = std::make_shared<const Node>(std::move(node));
}

Formula::Formula(Rational value) {
    // Most numbers are these. Each thread has its own, so that none waits for another to count references.
    thread_local const std::array common{Formula(Node{.value = 0}), Formula(Node{.value = 1}),
                                         Formula(Node{.value = 2})};
    const std::int64_t small = value.to_integer().value_or(-1);
    node_ = small >= 0 && small < std::ssize(common) ? common[static_cast<std::size_t>(small)].node_
                                                     : Formula(Node{.value = std::move(value)}).node_;
}

Formula::Formula(Op op, std::vector<Formula> arguments) : Formula(Node{.op = op, .arguments = std::move(arguments)}) {}

Formula Formula::index() {
    thread_local const Formula index(Op::index, {});
    return index;
}

Formula Formula::decimal(Rational value) {
    return Formula(Node{.value = std::move(value), .decimal = true});
}

Formula Formula::parameter(std::string name) {
    return Formula(Node{.op = Op::parameter, .name = std::move(name)});
}

Formula Formula::named(Op op, std::string name, std::vector<Formula> arguments, bool subscripted) {
    return Formula(
        Node{.op = op, .arguments = std::move(arguments), .name = std::move(name), .subscripted = subscripted});
}

Formula Formula::with(std::vector<Formula> arguments) const {
    return named(op(), name(), std::move(arguments), is_subscripted());
}

std::strong_ordering operator<=>(const Formula& x, const Formula& y) {
    if (x.node_ == y.node_)
        return std::strong_ordering::equal;
    if (x.op() != y.op())
        return x.op() <=> y.op();
    if (x.op() == Op::number)
        return x.value() <=> y.value();
    if (const auto order = x.name() <=> y.name(); order != 0)
        return order;
    return std::lexicographical_compare_three_way(x.arguments().begin(), x.arguments().end(), y.arguments().begin(),
                                                  y.arguments().end());
}

Formula operator+(const Formula& x, const Formula& y) {
    return extend(Op::sum, x, y);
}

Formula operator-(const Formula& x, const Formula& y) {
    return extend(Op::sum, x, -y);
}

Formula operator*(const Formula& x, const Formula& y) {
    return extend(Op::product, x, y);
}

Formula operator/(const Formula& x, const Formula& y) {
    return extend(Op::product, x, Formula(Op::reciprocal, {y}));
}

Formula operator-(const Formula& x) {
    return {Op::negate, {x}};
}

Formula pow(const Formula& base, const Formula& exponent) {
    return {Op::power, {base, exponent}};
}

Formula call(Op function, const Formula& argument) {
    return {function, {argument}};
}

Formula joined(Op op, std::vector<Formula> arguments) {
    return arguments.size() == 1 ? arguments.front() : Formula(op, std::move(arguments));
}

std::set<std::string> parameters_of(const Formula& formula) {
    std::set<std::string> names;
    collect_parameters(formula, names);
    return names;
}

bool contains(const Formula& formula, Op op) {
    return formula.op() == op ||
           std::ranges::any_of(formula.arguments(), [op](const Formula& argument) { return contains(argument, op); });
}

Formula map_arguments(const Formula& formula, const std::function<Formula(const Formula&)>& image) {
    // An unchanged node is shared.
    const std::vector<Formula>& old = formula.arguments();
    std::vector<Formula> arguments;
    for (std::size_t position = 0; position < old.size(); ++position) {
        Formula mapped = image(old[position]);
        if (arguments.empty() && &mapped.arguments() != &old[position].arguments())
            arguments = old;
        if (!arguments.empty())
            arguments[position] = std::move(mapped);
    }
    return arguments.empty() ? formula : formula.with(std::move(arguments));
}

Formula substitute(const Formula& formula, const Bindings& bindings) {
    if (!formula.has_parameter() || bindings.empty())
        return formula;
    if (formula.op() == Op::parameter) {
        const auto found = bindings.find(formula.name());
        return found == bindings.end() ? formula : found->second;
    }
    return map_arguments(formula, [&](const Formula& argument) { return substitute(argument, bindings); });
}

Formula map_sequences(const Formula& formula, const std::function<Formula(const Formula&)>& image) {
    if (!formula.has_sequence())
        return formula;
    if (formula.op() == Op::term || formula.op() == Op::exponent)
        return image(formula);
    return map_arguments(formula, [&](const Formula& argument) { return map_sequences(argument, image); });
}

Names sequences_of(const Formula& formula) {
    Names names;
    if (formula.op() == Op::term || formula.op() == Op::exponent)
        names.insert(formula.name());
    else if (formula.has_sequence())
        for (const Formula& argument : formula.arguments())
            names.merge(sequences_of(argument));
    return names;
}

Formula substitute_terms(const Formula& formula, const Bindings& sequences) {
    return map_sequences(formula, [&](const Formula& term) {
        return substitute_index(substitute_terms(sequences.at(term.name()), sequences), term[0]);
    });
}

Formula substitute_index(const Formula& formula, const Formula& replacement) {
    if (!formula.has_index() || replacement.op() == Op::index)
        return formula;
    if (formula.op() == Op::index)
        return replacement;
    if (formula.has_definition())
        return replace_leaf(formula, Formula::index(), replacement);
    return map_arguments(formula, [&](const Formula& argument) { return substitute_index(argument, replacement); });
}

} // namespace stepcheck::detail
