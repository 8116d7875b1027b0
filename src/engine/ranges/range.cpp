#include "engine/ranges/range.hpp"

#include "stepcheck/limits.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

constexpr long rounded_bits = 1024;

RangeEnd operator-(const RangeEnd& end) {
    return {-end.value, -end.infinite_sign, end.open};
}

std::strong_ordering compare(const RangeEnd& x, const RangeEnd& y) {
    return x.is_finite() && y.is_finite() ? x.value <=> y.value : x.infinite_sign <=> y.infinite_sign;
}

/// Of two equal ends, the closed one reaches further.
RangeEnd outermost(const RangeEnd& x, const RangeEnd& y, int direction) {
    const auto order = compare(x, y);
    return (order == 0 ? !x.open : (order > 0) == (direction > 0)) ? x : y;
}

RangeEnd innermost(const RangeEnd& x, const RangeEnd& y, int direction) {
    const auto order = compare(x, y);
    return (order == 0 ? x.open : (order < 0) == (direction > 0)) ? x : y;
}

RangeEnd lower_end(const Ball& ball) {
    if (!ball.is_finite())
        return RangeEnd::infinite(-1);
    Ball bound(ball.precision());
    arf_ptr value = arb_midref(bound.get());
    arb_get_lbound_arf(value, ball.get(), ball.precision());
    const bool is_huge = arf_cmpabs_2exp_si(value, limits::range_exponent) > 0;
    const bool is_tiny = arf_is_zero(value) == 0 && arf_cmpabs_2exp_si(value, -limits::range_exponent) < 0;
    if (!is_huge && !is_tiny)
        return {*bound.lower()};
    if (arf_sgn(value) > 0)
        return {is_huge ? *Rational(2).pow(limits::range_exponent) : 0, 0, true};
    return is_huge ? RangeEnd::infinite(-1) : RangeEnd{-*Rational(2).pow(-limits::range_exponent), 0, true};
}

Range shortened(Range range) {
    if (range.lower.value.bits() > limits::range_bits)
        range.lower = lower_end(Ball(range.lower.value, rounded_bits));
    if (range.upper.value.bits() > limits::range_bits)
        range.upper = -lower_end(Ball(-range.upper.value, rounded_bits));
    return range;
}

RangeEnd add(const RangeEnd& x, const RangeEnd& y) {
    if (!x.is_finite() || !y.is_finite())
        return x.is_finite() ? y : x;
    return {x.value + y.value, 0, x.open || y.open};
}

/// 0·∞ counts as 0: the other corners of the two ranges supply the rest.
RangeEnd multiply(const RangeEnd& x, const RangeEnd& y) {
    if (x.sign() == 0 || y.sign() == 0)
        return {0, 0, (x.sign() != 0 || x.open) && (y.sign() != 0 || y.open)};
    if (!x.is_finite() || !y.is_finite())
        return RangeEnd::infinite(x.sign() * y.sign());
    return {x.value * y.value, 0, x.open || y.open};
}

RangeEnd invert_nonnegative(const RangeEnd& end) {
    if (end.sign() == 0)
        return RangeEnd::infinite(1);
    return {end.is_finite() ? 1 / end.value : 0, 0, end.open};
}

} // namespace

bool Range::includes(const Range& other) const {
    const auto reaches = [](const RangeEnd& outer, const RangeEnd& inner, bool upwards) {
        const auto order = compare(outer, inner);
        return order == 0 ? inner.open || !outer.open : (order > 0) == upwards;
    };
    return reaches(lower, other.lower, false) && reaches(upper, other.upper, true);
}

Range Range::around(const Ball& ball) {
    return {lower_end(ball), -lower_end(-ball)};
}

Range operator-(const Range& x) {
    return {-x.upper, -x.lower};
}

Range operator+(const Range& x, const Range& y) {
    return shortened({add(x.lower, y.lower), add(x.upper, y.upper)});
}

Range operator*(const Range& x, const Range& y) {
    Range result{multiply(x.lower, y.lower), multiply(x.upper, y.upper)};
    if (!x.may_be_negative() && !y.may_be_negative())
        return shortened(std::move(result));
    result = {outermost(result.lower, result.upper, -1), outermost(result.lower, result.upper, 1)};
    for (const RangeEnd& corner : {multiply(x.lower, y.upper), multiply(x.upper, y.lower)})
        result = hull(result, {corner, corner});
    return shortened(std::move(result));
}

Range reciprocal(const Range& x) {
    if (x.may_be_negative() == x.may_be_positive())
        return {};
    if (x.may_be_negative())
        return -reciprocal(-x);
    return {invert_nonnegative(x.upper), invert_nonnegative(x.lower)};
}

Range hull(const Range& x, const Range& y) {
    return {outermost(x.lower, y.lower, -1), outermost(x.upper, y.upper, 1)};
}

Range minimum(const Range& x, const Range& y) {
    return {outermost(x.lower, y.lower, -1), innermost(x.upper, y.upper, 1)};
}

Range maximum(const Range& x, const Range& y) {
    return -minimum(-x, -y);
}

Range absolute(const Range& x) {
    if (x.may_be_negative() && x.may_be_positive())
        return {{0}, outermost(-x.lower, x.upper, 1)};
    return x.may_be_negative() ? -x : x;
}

Range floor(const Range& x) {
    Range result = x;
    if (x.lower.is_finite())
        result.lower = {x.lower.value.floor()};
    if (x.upper.is_finite())
        result.upper = {x.upper.open ? x.upper.value.ceil() - 1 : x.upper.value.floor()};
    return result;
}

} // namespace stepcheck::detail
