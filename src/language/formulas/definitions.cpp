#include "language/formulas/definitions.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace stepcheck::detail {
namespace {

// The arguments of a recurrence are its place, its step, its first index and its starts. The step has variables of its
// own and nothing from outside, so its index is one too.
constexpr std::size_t step_position = 1;

Formula index_of_step() {
    return Formula::variable("n");
}

bool is_closed_part(Op op, std::size_t position) {
    return op == Op::recurrence && position == step_position;
}

bool binds(Op op, std::size_t position) {
    return (op == Op::partial_sum || op == Op::partial_product) && position == 0;
}

bool varies_beyond(Op op, const std::string& name, const std::vector<Formula>& arguments,
                   std::vector<std::string_view>& bound) {
    if (op == Op::index || op == Op::variable)
        return op == Op::index || std::ranges::find(bound, name) == bound.end();
    for (std::size_t position = 0; position < arguments.size(); ++position) {
        const Formula& part = arguments[position];
        if (!part.has_index() || is_closed_part(op, position))
            continue;
        bound.push_back(binds(op, position) ? std::string_view(name) : std::string_view());
        const bool found = varies_beyond(part.op(), part.name(), part.arguments(), bound);
        bound.pop_back();
        if (found)
            return true;
    }
    return false;
}

bool is_out_of_reach(const Formula& node, std::size_t position, const Formula& leaf) {
    return is_closed_part(node.op(), position) ||
           (binds(node.op(), position) && leaf.op() == Op::variable && leaf.name() == node.name());
}

void collect_names(const Formula& formula, Names& names) {
    names.insert(formula.name());
    for (const Formula& argument : formula.arguments())
        collect_names(argument, names);
}

void collect_definitions(const Formula& formula, bool at_any_depth, std::vector<Formula>& found) {
    const bool is_one = is_definition(formula.op());
    if (is_one && std::ranges::find(found, formula) == found.end())
        found.push_back(formula);
    if (formula.has_definition() && (at_any_depth || !is_one))
        for (const Formula& argument : formula.arguments())
            collect_definitions(argument, at_any_depth, found);
}

} // namespace

Accumulation Accumulation::of(const Formula& node) {
    return {node.op(), node[0], node[1], node[2], node.name()};
}

Accumulation Accumulation::over(Op op, const Formula& term, Formula low, Formula high) {
    return {op, substitute_index(term, Formula::variable("k")), std::move(low), std::move(high)};
}

Formula Accumulation::body_at(const Formula& place) const {
    return replace_leaf(body, Formula::variable(variable), place);
}

Recurrence Recurrence::of(const Formula& node) {
    const std::span<const Formula> starts = std::span(node.arguments()).subspan(step_position + 2);
    // The written form of a negative number is a negation.
    const Formula& first = node[step_position + 1];
    return {node.name(),
            replace_leaf(node[step_position], index_of_step(), Formula::index()),
            first.op() == Op::negate ? -first[0].value() : first.value(),
            {starts.begin(), starts.end()},
            node[0],
            node.is_subscripted()};
}

Formula Recurrence::earlier(std::size_t lag) {
    return Formula::variable("'" + std::to_string(lag));
}

Formula Recurrence::at(const Formula& other_place) const {
    std::vector<Formula> arguments{other_place, substitute_index(step, index_of_step()), first};
    arguments.insert(arguments.end(), starts.begin(), starts.end());
    return Formula::named(Op::recurrence, name, std::move(arguments), subscripted);
}

std::vector<Formula> Recurrence::equations() const {
    const auto term = [&](const Formula& where) { return Formula::named(Op::term, name, {where}, subscripted); };
    Formula next = step;
    for (std::size_t lag = 0; lag < starts.size(); ++lag)
        next = replace_leaf(next, earlier(lag), term(plus(Formula::index(), -Rational(lag))));
    std::vector<Formula> result{{Op::equal, {term(Formula::index() + 1), next}}};
    for (const Formula& start : starts)
        result.emplace_back(Op::equal, std::vector{term(first + result.size() - 1), start});
    return result;
}

bool varies(Op op, const std::string& name, const std::vector<Formula>& arguments) {
    std::vector<std::string_view> bound;
    return varies_beyond(op, name, arguments, bound);
}

bool has_leaf(const Formula& formula, const Formula& leaf) {
    if (!formula.has_index() || formula == leaf)
        return formula.has_index();
    for (std::size_t position = 0; position < formula.arguments().size(); ++position)
        if (!is_out_of_reach(formula, position, leaf) && has_leaf(formula[position], leaf))
            return true;
    return false;
}

Formula replace_leaf(const Formula& formula, const Formula& leaf, const Formula& replacement) {
    if (!formula.has_index() || formula == leaf)
        return formula.has_index() ? replacement : formula;
    if (!is_definition(formula.op()))
        return map_arguments(formula, [&](const Formula& part) { return replace_leaf(part, leaf, replacement); });
    const bool would_catch = binds(formula.op(), 0) && has_leaf(replacement, Formula::variable(formula.name())) &&
                             !is_out_of_reach(formula, 0, leaf) && has_leaf(formula[0], leaf);
    const Formula safe = would_catch ? with_fresh_variable(formula, replacement) : formula;
    std::vector<Formula> arguments = safe.arguments();
    for (std::size_t position = 0; position < arguments.size(); ++position)
        if (!is_out_of_reach(safe, position, leaf))
            arguments[position] = replace_leaf(arguments[position], leaf, replacement);
    return safe.with(std::move(arguments));
}

Formula with_fresh_variable(const Formula& accumulation, const Formula& other) {
    Names taken;
    collect_names(accumulation, taken);
    collect_names(other, taken);
    constexpr std::array<const char*, 5> usual{"k", "j", "i", "m", "l"};
    std::string name = usual[0];
    for (std::size_t tried = 1; taken.contains(name); ++tried)
        name = tried < usual.size() ? usual[tried] : "k_" + std::to_string(tried - usual.size() + 1);
    Accumulation renamed = Accumulation::of(accumulation);
    renamed.body = renamed.body_at(Formula::variable(name));
    renamed.variable = name;
    return renamed.formula();
}

std::vector<Formula> definitions_in(const Formula& formula) {
    std::vector<Formula> found;
    collect_definitions(formula, false, found);
    return found;
}

std::vector<Recurrence> recurrences_in(const Formula& formula) {
    std::vector<Formula> nodes;
    collect_definitions(formula, true, nodes);
    std::vector<Recurrence> found;
    for (const Formula& node : nodes)
        if (node.op() == Op::recurrence && std::ranges::find(found, node.name(), &Recurrence::name) == found.end()) {
            found.push_back(Recurrence::of(node));
            found.back().place = Formula::index();
        }
    return found;
}

Formula shifted(const Formula& formula, const Rational& shift) {
    if (!formula.has_index() || shift.is_zero() || formula.op() == Op::index)
        return formula.op() == Op::index ? plus(formula, shift) : formula;
    const auto is_number = [](const Formula& part) {
        return (part.op() == Op::negate ? part[0] : part).op() == Op::number;
    };
    if (formula.op() != Op::sum || formula[0].op() != Op::index || !is_number(formula[1]))
        return map_arguments(formula, [&](const Formula& argument) { return shifted(argument, shift); });
    Formula result = plus(formula[0] + formula[1], shift);
    for (const Formula& rest : std::span(formula.arguments()).subspan(2))
        result = result + shifted(rest, shift);
    return result;
}

Formula plus(const Formula& x, const Rational& shift) {
    if (shift.is_zero())
        return x;
    const Formula& last = x.op() == Op::sum ? x.arguments().back() : x;
    const Formula& size = last.op() == Op::negate ? last[0] : last;
    if (size.op() != Op::number || !size.value().is_integer())
        return shift.sign() > 0 ? x + shift : x - -shift;
    const Rational total = shift + (last.op() == Op::negate ? -size.value() : size.value());
    if (x.op() != Op::sum)
        return total;
    const Formula rest = joined(Op::sum, {x.arguments().begin(), x.arguments().end() - 1});
    return total.is_zero() ? rest : total.sign() > 0 ? rest + total : rest - -total;
}

} // namespace stepcheck::detail
