#include "engine/algebra/powers.hpp"
#include "engine/asymptotics/growth.hpp"
#include "engine/asymptotics/witnesses.hpp"
#include "engine/proof/answers.hpp"
#include "engine/proof/prover.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

using P = Predicate;

bool is_infinite(const Step& limit) {
    return limit.says(P::tends_to_infinity) || limit.says(P::tends_to_minus_infinity);
}

bool is_limit(const Fact& fact) {
    return fact.says(P::tends_to_value) || is_infinite(fact.step());
}

bool are_same_limit(Expander& expander, const Fact& x, const Fact& y) {
    return x.predicate() == y.predicate() &&
           (!x.says(P::tends_to_value) || expander.sign(x.value() - y.value()).is_zero());
}

bool is_never_negative(const Fact& sign) {
    return sign.says(P::positive) || sign.says(P::zero) || sign.says(P::nonnegative);
}

} // namespace

Fact Prover::infinite(Rule rule, const Sequence& x, int sign, const std::vector<Fact>& premises) {
    ensure(sign != 0, "an infinite limit has a sign");
    return conclude(rule, x, sign > 0 ? P::tends_to_infinity : P::tends_to_minus_infinity, premises);
}

// Lemma "Leading terms".
Fact Prover::order(const Sequence& x) {
    Expander& expander = on(x);
    const auto [powers, profile] = leading_monomial(expander, x.form(), ZeroExponents::may_stay);
    const Expr order = to_expr(expander.algebra(), powers);
    if (profile.traits().oscillates)
        return conclude(Rule::expansion, x, expander.sign(profile).firm ? P::theta : P::big_o, {}, {.order = order});
    const Expr leading = profile * order;
    // A constant that is only known to exist is no coefficient.
    if (working_ != Working::none && !spell(profile) && !profile.is_zero() && expander.sign(profile).value() != 0)
        return conclude(Rule::expansion, x, P::theta, {}, {.order = order});
    return conclude(Rule::expansion, x, x.form() == leading || profile.is_zero() ? P::equal : P::equivalent, {},
                    {profile, order, {spell(leading)}});
}

// Lemmas "Leading terms" and "Dense phases".
Proved Prover::limit(const Sequence& x) {
    Expander& expander = on(x);
    const auto tends_to = [&](Expr value) {
        return conclude(Rule::expansion, x, P::tends_to_value, {},
                        {expander.sign(value).is_zero() ? expander.algebra().zero() : value});
    };
    const SizeBound size = compare(expander, x.form(), Yardstick::one);
    if (size.order > 0) {
        if (const Sign sign = expander.sign(size.rest); sign.firm)
            return infinite(Rule::expansion, x, sign.value().value());
        const Spread spread = leading_spread(expander, x.form());
        return spread.negative && spread.positive ? Proved(conclude(Rule::equidistribution, x, P::has_no_limit))
                                                  : std::nullopt;
    }
    if (size.order < 0 || !size.rest.traits().oscillates)
        return tends_to(size.order < 0 ? expander.algebra().zero() : size.rest);
    if (spread_of(expander, size.rest).varies)
        return conclude(Rule::equidistribution, x, P::has_no_limit);
    // sin(n)^2 + cos(n)^2 only seems to oscillate.
    const auto sum = harmonics_of(size.rest);
    return sum && sum->waves.empty() ? Proved(tends_to(sum->steady)) : std::nullopt;
}

// Lemma "Dense phases", for what cannot be expanded, such as tan(n).
Proved Prover::no_limit_by_values(const Sequence& x) {
    if (x.form().traits().explicit_n || !spread_of(on(x), x.form()).varies)
        return std::nullopt;
    return conclude(Rule::equidistribution, x, P::has_no_limit);
}

// Lemma "Dense phases".
Proved Prover::misses_zero(const Sequence& x) {
    const Spread spread = leading_spread(on(x), x.form());
    if (!(spread.negative || spread.positive) || compare(expander_, x.form(), Yardstick::one).order < 0)
        return std::nullopt;
    return conclude(Rule::equidistribution, x, P::misses_zero);
}

// Lemma "Limits".
Proved Prover::limit_by_order(const Fact& order) {
    const Sequence& x = order.subject();
    const bool is_sharp = order.says(P::equal) || order.says(P::equivalent);
    ensure(is_sharp || order.says(P::theta) || order.says(P::big_o), "the premise is an order");
    const Proved bound = limit(x.beside(is_sharp ? order.value() * order.order() : order.order()));
    if (!bound || !growth_in(order.step()))
        return std::nullopt;
    if (bound->tends_to_zero() || (is_sharp && is_limit(*bound)))
        return conclude(Rule::order_limit, x, bound->predicate(), {order, *bound}, {bound->value()});
    if (order.says(P::theta) && bound->says(P::tends_to_infinity))
        return infinite(Rule::order_limit, x, expander_.sign(x.form()).value().value(), {order, *bound});
    return std::nullopt;
}

// Lemma "Limits".
Proved Prover::limit_by_approach(const Sequence& x, Expr value) {
    ensure(!value.traits().varies, "a limit is a constant");
    const Proved gap = limit_by_order(order(x.beside(x.form() - value)));
    return gap && gap->tends_to_zero() ? Proved(conclude(Rule::approach, x, P::tends_to_value, {*gap}, {value}))
                                       : std::nullopt;
}

/// Whether x has the firm sign of the minorant, and is at least as large.
bool Prover::is_minorant(const Sequence& x, Expr minorant) {
    const Sign sign = on(x).sign(minorant);
    return sign.firm && !sign.is_zero() && expander_.sign(x.form() - minorant).is_weakly(sign.value().value());
}

// Lemma "Limits": n*|sin(n)| + sqrt(n) is at least sqrt(n).
Proved Prover::limit_by_minorant(const Sequence& x, Expr minorant) {
    const Proved bound = is_minorant(x, minorant) ? limit(x.beside(minorant)) : std::nullopt;
    if (!bound || !is_infinite(bound->step()))
        return std::nullopt;
    return conclude(Rule::minorant_limit, x, bound->predicate(), {*bound}, {.witness = {spell(minorant)}});
}

// Lemma "Limits": n^sin(n) has none, since its logarithm has none.
Proved Prover::no_limit_by_logarithm(const Sequence& x) {
    const Sign sign = on(x).sign(x.form());
    const Proved logarithm =
        sign.firm && !sign.is_zero() ? limit(x.beside(log(x.form() * sign.value().value()))) : std::nullopt;
    return logarithm && logarithm->says(P::has_no_limit)
               ? Proved(conclude(Rule::logarithm, x, P::has_no_limit, {*logarithm}))
               : std::nullopt;
}

// Lemma "Limits": n/sin(n)^2 cannot be expanded, but its reciprocal can.
Proved Prover::limit_by_reciprocal(const Sequence& x) {
    const Sign sign = on(x).sign(x.form());
    if (sign.possible.zero)
        return std::nullopt;
    const Sequence reciprocal = x.beside(power(x.form(), -1));
    // If the reciprocal is unbounded, x may tend to zero however that oscillates.
    const Proved inverse = bounded_profile(expander_, reciprocal.form()) ? limit(reciprocal) : std::nullopt;
    if (inverse && inverse->says(P::has_no_limit))
        return conclude(Rule::reciprocal, x, P::has_no_limit, {*inverse});
    if (!inverse || !inverse->tends_to_zero())
        return std::nullopt;
    if (sign.value())
        return infinite(Rule::reciprocal, x, *sign.value(), {*inverse});
    const Spread spread = leading_spread(expander_, reciprocal.form());
    if (!spread.negative || !spread.positive)
        return std::nullopt;
    return conclude(Rule::reciprocal, x, P::has_no_limit,
                    {*inverse, conclude(Rule::equidistribution, x, P::sometimes_negative),
                     conclude(Rule::equidistribution, x.beside(-x.form()), P::sometimes_negative)});
}

// Lemma "Subsequences".
Proved Prover::by_all_classes(const Classes& classes, const std::vector<Fact>& facts) {
    require_each_class(classes, facts);
    const Fact& first = facts.front();
    const auto agrees = [&](const Fact& fact) { return are_same_limit(expander_, first, fact); };
    if (!classes.are_all())
        return std::nullopt;
    if ((is_limit(first) || is_never_negative(first) || first.says(P::negative)) && std::ranges::all_of(facts, agrees))
        return conclude(Rule::all_classes, classes.whole(), first.predicate(), facts, {first.value()});
    return std::ranges::all_of(facts, is_never_negative)
               ? Proved(conclude(Rule::all_classes, classes.whole(), P::nonnegative, facts))
               : std::nullopt;
}

// Lemma "Subsequences".
Proved Prover::by_subsequence(const Sequence& whole, Predicate predicate, const Fact& part) {
    require_part(part.subject(), whole);
    const bool follows = (predicate == P::has_no_limit && part.says(predicate)) ||
                         (predicate == P::sometimes_negative && (part.says(predicate) || part.says(P::negative))) ||
                         (predicate == P::misses_zero && (part.says(predicate) || part.says(P::has_no_limit) ||
                                                          (is_limit(part) && !part.tends_to_zero())));
    return follows ? Proved(conclude(Rule::one_subsequence, whole, predicate, {part})) : std::nullopt;
}

// Lemma "Subsequences".
Proved Prover::no_limit_by_subsequences(const Sequence& whole, const Fact& first, const Fact& second) {
    require_part(first.subject(), whole);
    require_part(second.subject(), whole);
    if (!is_limit(first) || !is_limit(second) || are_same_limit(expander_, first, second))
        return std::nullopt;
    return conclude(Rule::two_subsequences, whole, P::has_no_limit, {first, second});
}

// Lemmas "Leading terms", "Signs under oscillation" and "Dense phases".
Proved Prover::sign(const Sequence& x) {
    const Sign sign = on(x).sign(x.form());
    if (const auto value = sign.value())
        return conclude(Rule::expansion, x, *value > 0 ? P::positive : *value < 0 ? P::negative : P::zero);
    if (sign.is_weakly(1))
        return conclude(Rule::expansion, x, P::nonnegative);
    return leading_spread(expander_, x.form()).negative
               ? Proved(conclude(Rule::equidistribution, x, P::sometimes_negative))
               : std::nullopt;
}

// Lemma "Subsequences".
Proved Prover::touches_zero(const Fact& nonnegative, const Fact& zero, const Fact& positive) {
    require_part(zero.subject(), nonnegative.subject());
    require_part(positive.subject(), nonnegative.subject());
    if (!nonnegative.says(P::nonnegative) || !zero.says(P::zero) || !positive.says(P::positive))
        return std::nullopt;
    return conclude(Rule::two_subsequences, nonnegative.subject(), P::touches_zero, {zero, positive, nonnegative});
}

std::optional<Expr> Prover::decay_exponent(const Sequence& sequence) {
    Expander& expander = on(sequence);
    const Scale* n = expander.basis().iterated_log(0);
    const Expr zero = expander.algebra().zero();
    Expr x = sequence.form();
    for (const Scale* w = expander.level(x); !is_slower(w, n); w = expander.level(x)) {
        const Lead lead = expander.lead(x);
        if (w == n)
            return -lead.exponent();
        if (expander.order(lead.exponent(), zero) != 0)
            return std::nullopt;
        x = lead.coefficient();
    }
    return zero;
}

Formula Prover::times_power(const Sequence& x, Expr exponent) const {
    return {Op::product, {x.formula().value(), pow(Formula::index(), write(exponent))}};
}

// Lemma "Limits": a power law is positive and has the same exponent along every subsequence.
Proved Prover::no_power_law(const Sequence& whole, const Sequence& part) {
    require_part(part, whole);
    const Sign sign = on(part).sign(part.form());
    if (!sign.firm || (sign.value() == 1 && decay_exponent(part)))
        return std::nullopt;
    return conclude(Rule::power_law, whole, P::no_power_law, {conclude(Rule::expansion, part, P::no_power_law)});
}

Proved Prover::power_law(const Sequence& whole, const Sequence& part, const Fact& limit) {
    require_part(part, whole);
    const Sign sign = on(part).sign(part.form());
    const std::optional<Expr> exponent = sign.firm && sign.value() == 1 ? decay_exponent(part) : std::nullopt;
    if (!exponent || exponent->traits().varies)
        return std::nullopt;
    ensure(limit.subject().formula() == times_power(whole, *exponent) && limit.subject().along().are_all(),
           "the premise is the limit of the gain");
    if (!limit.says(P::tends_to_value) || limit.tends_to_zero())
        return conclude(Rule::power_law, whole, P::no_power_law, {limit});
    const Expr order = power(expander_.algebra().index(), -*exponent);
    return conclude(Rule::power_law, whole, P::power_law, {limit},
                    {limit.value(), order, {spell(limit.value() * order), {write(*exponent)}}});
}

// Lemma "Limits".
Proved Prover::boundedness(const Fact& limit) {
    const Sequence& x = limit.subject();
    if (is_limit(limit))
        return conclude(Rule::boundedness, x, limit.says(P::tends_to_value) ? P::bounded : P::unbounded, {limit});
    if (limit.step().rule() == Rule::two_subsequences && std::ranges::any_of(limit.step().premises(), is_infinite))
        return conclude(Rule::boundedness, x, P::unbounded, {limit});
    if (x.form_ == Expr())
        return std::nullopt;
    if (bounded_profile(on(x), x.form()))
        return conclude(Rule::expansion, x, P::bounded);
    const Spread spread = leading_spread(expander_, x.form());
    return spread.negative || spread.positive ? Proved(conclude(Rule::equidistribution, x, P::unbounded))
                                              : std::nullopt;
}

} // namespace stepcheck::detail
