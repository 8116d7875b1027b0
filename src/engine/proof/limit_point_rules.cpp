#include "engine/asymptotics/growth.hpp"
#include "engine/asymptotics/witnesses.hpp"
#include "engine/proof/prover.hpp"

// Lemma "Limit points".
namespace stepcheck::detail {
namespace {

Predicate predicate_of(int side) {
    return side > 0 ? Predicate::upper_limit : Predicate::lower_limit;
}

Witness infinity_on(int side) {
    return {side > 0 ? Formula::infinity() : -Formula::infinity()};
}

} // namespace

Proved Prover::outer_limit(const Sequence& x, int side) {
    Expander& expander = on(x);
    const auto finite = [&](Expr value, const std::vector<Fact>& premises) {
        return conclude(Rule::limit_points, x, predicate_of(side), premises,
                        {.value = value, .witness = {write(value)}});
    };
    const Proved end = limit(x);
    if (end && end->says(Predicate::tends_to_value))
        return finite(end->value(), {*end});
    if (end && !end->says(Predicate::has_no_limit))
        return conclude(Rule::limit_points, x, predicate_of(side), {*end},
                        {.witness = infinity_on(end->says(Predicate::tends_to_infinity) ? 1 : -1)});
    if (const std::optional<Expr> profile = bounded_profile(expander, x.form())) {
        const std::optional<Expr> greatest = greatest_limit_point(expander, *profile * side);
        return greatest ? Proved(finite(*greatest * side, {})) : std::nullopt;
    }
    return leading_spread(expander, x.form() * side).positive
               ? Proved(conclude(Rule::limit_points, x, predicate_of(side), {}, {.witness = infinity_on(side)}))
               : std::nullopt;
}

Proved Prover::outer_limit(const Classes& classes, const std::vector<Fact>& facts) {
    require_each_class(classes, facts);
    const int side = facts[0].says(Predicate::upper_limit) ? 1 : -1;
    const auto rank = [&](const Fact& fact) {
        ensure(fact.says(predicate_of(side)), "each class has the same kind of outer limit");
        return fact.value() != Expr() ? 0 : fact.step().witness().formula == infinity_on(side).formula ? 1 : -1;
    };
    const Fact* best = facts.data();
    for (const Fact& fact : facts)
        if (rank(fact) > rank(*best) ||
            (rank(fact) == 0 && rank(*best) == 0 && expander_.order(fact.value(), best->value()) == side))
            best = &fact;
    if (!classes.are_all() && rank(*best) < 1)
        return std::nullopt;
    return conclude(Rule::limit_points, classes.whole(), predicate_of(side), facts,
                    {.value = best->value(), .witness = best->step().witness()});
}

} // namespace stepcheck::detail
