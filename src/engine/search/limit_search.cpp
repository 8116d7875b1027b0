#include "engine/asymptotics/weak_signs.hpp"
#include "engine/search/inquiry.hpp"
#include "engine/search/jumps.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

using P = Predicate;

Proved limit_by_size(Prover& prover, const Sequence& x) {
    if (Proved limit = prover.limit(x))
        return limit;
    for (const Expr minorant : minorants(prover.on(x), x.form()))
        if (Proved limit = prover.limit_by_minorant(x, minorant))
            return limit;
    return std::nullopt;
}

Proved limit_by_transform(Prover& prover, const Sequence& x) {
    if (Proved none = prover.no_limit_by_values(x))
        return none;
    return prover.on(x).sign(x.form()).firm ? prover.no_limit_by_logarithm(x) : prover.limit_by_reciprocal(x);
}

/// From the limits along subsequences, of which `last` is new.
Proved no_limit_from(Prover& prover, const Sequence& whole, const Fact& first, const Fact& last) {
    const Proved none = prover.by_subsequence(whole, P::has_no_limit, last);
    return none ? none : prover.no_limit_by_subsequences(whole, first, last);
}

Proved limit_over_classes(Inquiry& inquiry, const Classes& classes) {
    Prover& prover = inquiry.prover();
    std::vector<Fact> limits;
    for (const Sequence& member : classes.members())
        if (const Proved limit = inquiry.attempt([&] { return find_limit(prover, member); })) {
            limits.push_back(*limit);
            if (Proved none = no_limit_from(prover, classes.whole(), limits.front(), *limit))
                return none;
        }
    return limits.size() == classes.members().size() ? prover.by_all_classes(classes, limits) : std::nullopt;
}

Proved sign_over_classes(Prover& prover, const Classes& classes, const Proved& nonnegative) {
    std::vector<Fact> signs;
    for (const Sequence& member : classes.members())
        if (const Proved sign = prover.sign(member))
            signs.push_back(*sign);
    Proved whole = signs.size() == classes.members().size() ? prover.by_all_classes(classes, signs) : std::nullopt;
    if (whole && !whole->says(P::nonnegative))
        return whole;
    for (const Fact& sign : signs)
        if (Proved negative = prover.by_subsequence(classes.whole(), P::sometimes_negative, sign))
            return negative;
    const auto zero = std::ranges::find(signs, P::zero, &Fact::predicate);
    const auto positive = std::ranges::find(signs, P::positive, &Fact::predicate);
    if ((whole || nonnegative) && zero != signs.end() && positive != signs.end())
        return prover.touches_zero(whole ? *whole : *nonnegative, *zero, *positive);
    return whole;
}

} // namespace

Proved find_limit(Prover& prover, const Sequence& x) {
    try {
        const Proved limit = limit_by_size(prover, x);
        return limit || !prover.on(x).sign(x.form()).firm ? limit : limit_by_transform(prover, x);
    } catch (const Blocked&) {
        if (Proved limit = x.form().traits().oscillates ? limit_by_transform(prover, x) : std::nullopt)
            return limit;
        throw;
    }
}

std::vector<Fact> limits_at_steps(Inquiry& inquiry) {
    Prover& prover = inquiry.prover();
    std::vector<Fact> limits;
    for (const Formula& step : inquiry.envelope() ? steps_of_staircases(inquiry.formula()) : std::vector<Formula>())
        for (const int offset : {0, -1, 1}) {
            const Proved limit = inquiry.attempt([&] {
                const auto part = prover.subsequence(*inquiry.envelope(), offset == 0 ? call(Op::ceil, step)
                                                                                      : call(Op::ceil, step) + offset);
                return part ? find_limit(prover, *part) : std::nullopt;
            });
            if (limit)
                limits.push_back(*limit);
        }
    return limits;
}

Proved find_limit(Inquiry& inquiry) {
    Prover& prover = inquiry.prover();
    if (Proved limit = inquiry.envelope() ? inquiry.attempt([&] { return find_limit(prover, *inquiry.envelope()); })
                                          : std::nullopt)
        return limit;
    if (Proved limit = inquiry.on_classes([&](const Classes& classes) { return limit_over_classes(inquiry, classes); }))
        return limit;
    const std::vector<Fact> limits = limits_at_steps(inquiry);
    for (const Fact& limit : limits)
        if (Proved none = no_limit_from(prover, *inquiry.envelope(), limits.front(), limit))
            return none;
    return std::nullopt;
}

Proved find_outer_limit(Inquiry& inquiry, int side) {
    Prover& prover = inquiry.prover();
    if (Proved outer = inquiry.envelope()
                           ? inquiry.attempt([&] { return prover.outer_limit(*inquiry.envelope(), side); })
                           : std::nullopt)
        return outer;
    return inquiry.on_classes([&](const Classes& classes) -> Proved {
        std::vector<Fact> facts;
        for (const Sequence& member : classes.members()) {
            const Proved outer = prover.outer_limit(member, side);
            if (!outer)
                return std::nullopt;
            facts.push_back(*outer);
        }
        return prover.outer_limit(classes, facts);
    });
}

Proved find_sign(Inquiry& inquiry) {
    Prover& prover = inquiry.prover();
    Proved sign = inquiry.envelope() ? inquiry.attempt([&] { return prover.sign(*inquiry.envelope()); }) : std::nullopt;
    if (sign && !sign->says(P::nonnegative))
        return sign;
    if (Proved steps = inquiry.envelope()
                           ? inquiry.attempt([&] { return prover.sign_of_increments(*inquiry.envelope()); })
                           : std::nullopt)
        return steps;
    if (Proved finer =
            inquiry.on_classes([&](const Classes& classes) { return sign_over_classes(prover, classes, sign); }))
        return finer;
    return sign ? sign : inquiry.attempt([&] { return prover.sign(prover.with_whole_waves(inquiry.formula())); });
}

Proved find_power_law(Inquiry& inquiry) {
    Prover& prover = inquiry.prover();
    // A power law has the same exponent on every class, so any firm form of the formula shows it.
    const auto by_form = [&](const Sequence& whole, const Sequence& part) -> Proved {
        if (!prover.on(part).sign(part.form()).firm)
            return std::nullopt;
        if (Proved none = prover.no_power_law(whole, part))
            return none;
        const Expr exponent = prover.decay_exponent(part).value();
        if (exponent.traits().varies)
            return std::nullopt;
        Inquiry gain(prover, prover.times_power(whole, exponent));
        const Proved limit = find_limit(gain);
        return limit ? prover.power_law(whole, part, *limit) : std::nullopt;
    };
    if (Proved law = inquiry.envelope()
                         ? inquiry.attempt([&] { return by_form(*inquiry.envelope(), *inquiry.envelope()); })
                         : std::nullopt)
        return law;
    return inquiry.on_classes([&](const Classes& classes) { return by_form(classes.whole(), classes.members()[0]); });
}

} // namespace stepcheck::detail
