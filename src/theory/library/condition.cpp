#include "theory/library/condition.hpp"

#include "language/formulas/characters.hpp"
#include "language/formulas/definitions.hpp"
#include "language/formulas/operations.hpp"
#include "language/formulas/print.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace stepcheck::detail {
namespace {

using Kind = Condition::Kind;

constexpr auto predicates = std::to_array<std::pair<Op, Kind>>({{Op::bounded, Kind::bounded},
                                                                {Op::nonincreasing, Kind::nonincreasing},
                                                                {Op::nondecreasing, Kind::nondecreasing},
                                                                {Op::power_law, Kind::power_law}});

constexpr auto limit_kinds = std::to_array<std::pair<Op, Kind>>(
    {{Op::limit, Kind::limit}, {Op::upper_limit, Kind::upper_limit}, {Op::lower_limit, Kind::lower_limit}});

bool is_operation(const Formula& side) {
    return side.op() >= Op::series && side.op() <= Op::lower_limit;
}

bool is_infinite(const Formula& side) {
    return (side.op() == Op::negate ? side[0] : side).op() == Op::infinity;
}

bool is_plain(const Formula& formula) {
    const auto is_plain_part = [&](const Formula& part) {
        return is_plain(part) || (is_definition(formula.op()) && part.op() == Op::infinity);
    };
    return !is_operation(formula) && formula.op() != Op::order && formula.op() != Op::infinity &&
           formula.op() < Op::bounded && std::ranges::all_of(formula.arguments(), is_plain_part);
}

/// An endless sum that is a whole side is a series, and such a product is the limit of the partial ones.
Formula as_side(const Formula& side) {
    if ((side.op() != Op::partial_sum && side.op() != Op::partial_product) || side.has_index() ||
        side[2].op() != Op::infinity)
        return side;
    return side.op() == Op::partial_sum ? call(Op::series, Accumulation::of(side).term())
                                        : call(Op::limit, side.with({side[0], side[1], Formula::index()}));
}

/// Sorts the tree of a statement into the kinds of condition that are decided.
class Classifier {
public:
    std::vector<Condition> conditions;

    Classifier(std::string_view text, const Scope& scope) : text_(text), scope_(scope) {}

    void add_statement(const Formula& statement, std::size_t quantifiers = 0) {
        const Op op = statement.op();
        const auto* predicate = std::ranges::find(predicates, op, &std::pair<Op, Kind>::first);
        if (op == Op::all) {
            for (const Formula& part : statement.arguments())
                add_statement(part, quantifiers);
        } else if (op == Op::for_every || op == Op::for_some) {
            add_quantified(statement, quantifiers);
        } else if (predicate != predicates.end()) {
            add({.kind = predicate->second, .subject = statement[0]});
        } else if (op == Op::equivalent) {
            add({.kind = Kind::equivalent, .subject = statement[0], .bound = statement[1]});
        } else if (op == Op::any || op == Op::not_equal) {
            refuse(R"(conditions on sequences cannot use "or" or "!=")");
        } else if (contains(statement[1], Op::order)) {
            add_order(statement[0], op, statement[1]);
        } else if (const Formula left = as_side(statement[0]), right = as_side(statement[1]);
                   !is_operation(left) && (!left.has_sequence() || is_operation(right))) {
            add(comparison(right, mirrored(op), left));
        } else {
            add(comparison(left, op, right));
        }
    }

private:
    std::string_view text_;
    const Scope& scope_;

    [[noreturn]] void refuse(const std::string& cause) const {
        throw InputError(cause, SourcePlace{std::string(text_), 0, text_.size()});
    }

    /// A quantifier also covers the conditions before it that have its name.
    void add_quantified(const Formula& statement, std::size_t quantifiers) {
        if (quantifiers == limits::quantifiers)
            refuse(fmt::format("a condition may have at most {} quantifiers", limits::quantifiers));
        const std::string& name = statement.name();
        const auto lacks_it = [&](const Condition& part) { return !parameters_of(part).contains(name); };
        if (scope_.parameters.contains(name) && !std::ranges::all_of(conditions, lacks_it))
            refuse(fmt::format("{} is a parameter of a sequence and is quantified too; rename one", name));
        add_statement(statement[1], quantifiers + 1);
        Condition whole{statement.op() == Op::for_some ? Kind::for_some : Kind::for_every, Formula::parameter(name),
                        Op::equal, statement[0]};
        const auto covered = std::ranges::stable_partition(conditions, lacks_it);
        std::vector<Condition> parts(covered.begin(), covered.end());
        conditions.erase(covered.begin(), covered.end());
        if (parts.empty())
            refuse(fmt::format("the quantified {} occurs in no condition", name));
        // Each part is a clause of its own where that comes to the same.
        for (const Condition& part : parts) {
            if (whole.kind == Kind::for_every || &part == parts.data())
                conditions.push_back(whole);
            conditions.back().parts.push_back(part);
        }
    }

    /// f = g + O(h) is about f − g.
    void add_order(const Formula& left, Op relation, const Formula& right) {
        const Formula& last = right.op() == Op::sum ? right.arguments().back() : right;
        const Formula& order = last.op() == Op::negate ? last[0] : last;
        if (order.op() != Op::order || relation != Op::equal)
            refuse("o(...) and O(...) must end the right side of an equation, as in a = 1/n + O(1/n^2)");
        const Formula gap =
            right.op() == Op::sum
                ? written_form(left - joined(Op::sum, {right.arguments().begin(), right.arguments().end() - 1}))
                : left;
        if (is_listed(order.name(), "o O Theta"))
            add({.kind = order.name() == "o" ? Kind::little_o : Kind::big_o, .subject = gap, .bound = order[0]});
        if (is_listed(order.name(), "omega Omega Theta"))
            add({.kind = order.name() == "omega" ? Kind::little_o : Kind::big_o, .subject = order[0], .bound = gap});
    }

    [[nodiscard]] Condition comparison(const Formula& left, Op relation, const Formula& right) const {
        const bool is_infinity = right.op() == Op::infinity;
        if (left.op() == Op::series && (!is_infinity || (relation != Op::less && relation != Op::equal)))
            refuse("a sum is compared with inf, as in sum(a^2) < inf or sum(a) = inf");
        if (left.op() == Op::series)
            return {.kind = relation == Op::less ? Kind::sum_finite : Kind::sum_infinite, .subject = left[0]};
        if (!is_operation(left))
            return {contains(left - right, Op::exponent) ? Kind::exponents : Kind::eventually, left, relation, right};
        if (is_infinity && relation != Op::equal && left.op() == Op::limit)
            refuse("write bounded(...) for a sequence that stays finite");
        if (left.name() == "sup" && (!is_infinity || (relation != Op::less && relation != Op::equal)))
            refuse("a supremum depends on the first terms, so it is compared only with inf; write limsup for large n");
        if (right.has_index() || right.has_sequence())
            refuse("a limit is compared with a constant");
        if (is_infinity && left.op() == Op::limit)
            return {.kind = Kind::unbounded, .subject = left[0]};
        return {std::ranges::find(limit_kinds, left.op(), &std::pair<Op, Kind>::first)->second, left[0], relation,
                right};
    }

    void add(Condition condition) {
        const bool may_be_infinite =
            condition.kind == Kind::limit || condition.kind == Kind::upper_limit || condition.kind == Kind::lower_limit;
        const Formula both =
            may_be_infinite && is_infinite(condition.bound) ? condition.subject : condition.subject - condition.bound;
        if (!is_plain(both))
            refuse("sum(...), lim(...) and inf must each be a whole side of a comparison, as in sum(a^2) < inf");
        if (contains(both, Op::exponent) && (condition.kind != Kind::exponents || both.has_index()))
            refuse("exponents can be compared only with each other and with constants");
        if (!both.has_sequence())
            refuse("a part of this mentions no sequence; a condition on parameters goes after --where");
        conditions.push_back(std::move(condition));
    }
};

} // namespace

std::vector<Condition> parse_conditions(std::string_view text, const Scope& scope) {
    Classifier classifier(text, scope);
    classifier.add_statement(parse_statement(text, scope));
    return std::move(classifier.conditions);
}

Condition asked_for(const Condition& condition) {
    if (condition.is_quantified())
        return asked_for(condition.parts.front());
    if (!condition.compares_orders())
        return condition;
    const Formula quotient = condition.bound == 1
                                 ? condition.subject
                                 : Formula(Op::product, {condition.subject, call(Op::reciprocal, condition.bound)});
    return {condition.kind == Kind::big_o ? Kind::bounded : Kind::limit, quotient, Op::equal,
            condition.kind == Kind::equivalent ? 1 : 0};
}

Formula to_formula(const Condition& condition) {
    const auto& [kind, subject, relation, bound, parts] = condition;
    switch (kind) {
    case Kind::sum_finite: return {Op::less, {call(Op::series, subject), Formula::infinity()}};
    case Kind::sum_infinite: return {Op::equal, {call(Op::series, subject), Formula::infinity()}};
    case Kind::limit:
    case Kind::upper_limit:
    case Kind::lower_limit:
        return {relation,
                {call(std::ranges::find(limit_kinds, kind, &std::pair<Op, Kind>::second)->first, subject), bound}};
    case Kind::unbounded: return {Op::equal, {call(Op::limit, subject), Formula::infinity()}};
    case Kind::eventually:
    case Kind::exponents: return {relation, {subject, bound}};
    case Kind::little_o:
    case Kind::big_o:
        return {Op::equal, {subject, Formula::named(Op::order, kind == Kind::big_o ? "O" : "o", {bound})}};
    case Kind::equivalent: return {Op::equivalent, {subject, bound}};
    case Kind::for_every:
    case Kind::for_some: break;
    default: return call(std::ranges::find(predicates, kind, &std::pair<Op, Kind>::second)->first, subject);
    }
    std::vector<Formula> statements;
    std::ranges::transform(parts, std::back_inserter(statements),
                           [](const Condition& part) { return to_formula(part); });
    return Formula::named(kind == Kind::for_some ? Op::for_some : Op::for_every, subject.name(),
                          {bound, joined(Op::all, std::move(statements))});
}

std::string to_canonical(const Condition& condition) {
    return to_canonical(to_formula(condition));
}

Names sequences_of(const Condition& condition) {
    Names names = sequences_of(condition.subject);
    names.merge(sequences_of(condition.bound));
    for (const Condition& part : condition.parts)
        names.merge(sequences_of(part));
    return names;
}

Names parameters_of(const Condition& condition) {
    const std::set<std::string> own = parameters_of(condition.subject - condition.bound);
    Names names(own.begin(), own.end());
    for (const Condition& part : condition.parts)
        names.merge(parameters_of(part));
    if (condition.is_quantified())
        names.erase(condition.subject.name());
    return names;
}

} // namespace stepcheck::detail
