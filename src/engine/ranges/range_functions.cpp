#include "engine/ranges/range_functions.hpp"

#include "language/formulas/evaluate.hpp"
#include "language/formulas/functions.hpp"
#include "stepcheck/limits.hpp"

namespace stepcheck::detail {
namespace {

using ArbFunction = void (*)(arb_ptr, arb_srcptr, long);

bool lies_within(const Range& x, const Rational& radius) {
    return x.is_bounded() && x.lower.value >= -radius && x.upper.value <= radius;
}

/// The image under a function that strictly increases or decreases on the range, with all its values in `bounds`.
Range monotone(Op function, const Range& x, const Range& bounds, long precision, bool decreases = false) {
    const auto image = [&](const RangeEnd& end) {
        Range result =
            end.is_finite() ? Range::around(function_of(function).enclosure(Ball(end.value, precision))) : Range{};
        result.lower.open |= end.open;
        result.upper.open |= end.open;
        return result;
    };
    const Range least = image(decreases ? x.upper : x.lower);
    const Range both{least.lower, x.is_point() ? least.upper : image(decreases ? x.lower : x.upper).upper};
    return {maximum(both, bounds).lower, minimum(both, bounds).upper};
}

Range by_behaviour(Op function, const Range& x, long precision) {
    const auto& [trend, beyond, above, below, root] = function_of(function).behaviour;
    if (beyond && !(x + Range::point(-*beyond)).is_positive())
        return x.is_point() ? monotone(function, x, {}, precision) : Range{};
    Range bounds;
    if (above)
        bounds.lower = {Range::around(evaluate(*above, 0, precision)).lower.value, 0, true};
    if (below)
        bounds.upper = {Range::around(evaluate(*below, 0, precision)).upper.value, 0, true};
    return trend == Behaviour::Trend::none
               ? bounds
               : monotone(function, x, bounds, precision, trend == Behaviour::Trend::decreasing);
}

Range logarithm(const Range& x, long precision) {
    return monotone(Op::log, x, {}, precision);
}

/// Far out, Arb's exponential is slow or vague, and a bound at a nearer point says enough.
Range exponential(Range x, long precision) {
    const Rational far = 1400;
    if (x.lower.value > far)
        x.lower = {far};
    if (x.upper.value < -far)
        x.upper = {-far};
    if (x.lower.value < -far)
        x.lower = RangeEnd::infinite(-1);
    if (x.upper.value > far)
        x.upper = RangeEnd::infinite(1);
    return monotone(Op::exp, x, positive(), precision);
}

bool may_hold_integer(const Range& x) {
    return !x.is_bounded() || x.lower.value.ceil() <= x.upper.value.floor();
}

/// Sine or cosine is monotone between its peaks, which lie at `peak` + 2k half turns, and its troughs.
Range wave(ArbFunction function, const Rational& peak, const Range& x, long precision) {
    Range result{{-1}, {1}};
    if (!x.is_bounded())
        return result;
    const Range half_turns = x * reciprocal(Range::around(Ball::pi(precision))) + Range::point(-peak);
    const bool has_peak = may_hold_integer(half_turns * Range::point({1, 2}));
    const bool has_trough = may_hold_integer((half_turns + Range::point(1)) * Range::point({1, 2}));
    if (has_peak && has_trough)
        return result;
    const Range ends = hull(Range::around(Ball(x.lower.value, precision).apply(function)),
                            Range::around(Ball(x.upper.value, precision).apply(function)));
    return {has_trough ? result.lower : maximum(ends, result).lower,
            has_peak ? result.upper : minimum(ends, result).upper};
}

Range sine(const Range& x, long precision) {
    if (lies_within(x, {3, 2}))
        return monotone(Op::sin, x, {{-1}, {1}}, precision);
    return wave(arb_sin, {1, 2}, x, precision);
}

Range cosine(const Range& x, long precision) {
    Range result = wave(arb_cos, 0, x, precision);
    result.upper.open |= lies_within(x, 6) && absolute(x).is_positive();
    return result;
}

/// Γ exceeds 7/8 on the positive axis, is at most 1 on [1, 2], and increases from 3/2 on.
Range gamma(const Range& x, long precision) {
    if (!x.is_positive())
        return {};
    const Rational far = 300;
    Range rising = minimum(maximum(x, Range::point(2)), Range::point(far));
    if (!x.upper.is_finite() || x.upper.value > far)
        rising.upper = RangeEnd::infinite(1);
    Range result = monotone(Op::gamma, {{rising.lower.value}, {rising.upper.value, rising.upper.infinite_sign}},
                            positive(), precision);
    if (x.lower.value < 2)
        result.lower = {Rational(7, 8)};
    if (x.lower.value < 1)
        result.upper = RangeEnd::infinite(1);
    return result;
}

Range natural_power(const Range& base, std::int64_t exponent) {
    if (exponent <= 1)
        return exponent == 0 ? Range::point(1) : base;
    const Range root = absolute(natural_power(base, exponent / 2));
    return exponent % 2 == 0 ? root * root : root * root * base;
}

} // namespace

Range apply_function(Op function, const Range& x, long precision) {
    switch (function) {
    case Op::exp: return exponential(x, precision);
    case Op::log: return logarithm(x, precision);
    case Op::sqrt: return monotone(Op::sqrt, x, x.is_positive() ? positive() : Range::from(0), precision);
    case Op::abs: return absolute(x);
    case Op::floor: return floor(x);
    case Op::ceil: return -floor(-x);
    case Op::sin: return sine(x, precision);
    case Op::cos: return cosine(x, precision);
    case Op::tan: return sine(x, precision) * reciprocal(cosine(x, precision));
    case Op::sinh: return (exponential(x, precision) + -exponential(-x, precision)) * Range::point({1, 2});
    case Op::cosh: {
        const Range half = apply_function(Op::sinh, x * Range::point({1, 2}), precision);
        return natural_power(half, 2) * Range::point(2) + Range::point(1);
    }
    case Op::gamma: return gamma(x, precision);
    case Op::factorial: return gamma(x + Range::point(1), precision);
    default: return by_behaviour(function, x, precision);
    }
}

Range power(const Range& base, const Range& exponent, long precision) {
    const bool is_integer = exponent.is_point() && exponent.lower.value.is_integer();
    if (is_integer && exponent.lower.value.abs() <= limits::range_power) {
        const Range result = natural_power(base, *exponent.lower.value.abs().to_integer());
        return exponent.may_be_negative() ? reciprocal(result) : result;
    }
    const Range magnitude = absolute(base);
    Range result = exponential(exponent * logarithm(magnitude, precision), precision);
    if (!magnitude.is_positive())
        result = hull(result, {{0}, {exponent.is_positive() ? 0 : 1}});
    // A negative base has powers of both signs, but only at integers.
    return base.may_be_negative() && may_hold_integer(exponent) ? hull(result, -result) : result;
}

Range positive() {
    return {{0, 0, true}, RangeEnd::infinite(1)};
}

} // namespace stepcheck::detail
