#pragma once

#include "language/numbers/ball.hpp"

#include <compare>

namespace stepcheck::detail {

/// One end of a range. An infinite end is open.
struct RangeEnd {
    Rational value;
    int infinite_sign = 0;
    bool open = false;

    [[nodiscard]] static RangeEnd infinite(int sign) { return {0, sign, true}; }
    [[nodiscard]] bool is_finite() const { return infinite_sign == 0; }
    [[nodiscard]] int sign() const { return is_finite() ? value.sign() : infinite_sign; }
};

/// An interval that holds every value of a function where it is defined. Unlike a ball it stays sharp when it is wide
/// or unbounded, and it knows that 1/n never reaches 0.
struct Range {
    RangeEnd lower = RangeEnd::infinite(-1);
    RangeEnd upper = RangeEnd::infinite(1);

    [[nodiscard]] static Range point(const Rational& value) { return {{value}, {value}}; }
    [[nodiscard]] static Range from(const Rational& value) { return {{value}, RangeEnd::infinite(1)}; }
    [[nodiscard]] static Range around(const Ball& ball);

    [[nodiscard]] bool may_be_negative() const { return lower.sign() < 0; }
    [[nodiscard]] bool may_be_positive() const { return upper.sign() > 0; }
    [[nodiscard]] bool is_positive() const { return lower.sign() > 0 || (lower.sign() == 0 && lower.open); }
    [[nodiscard]] bool is_negative() const { return upper.sign() < 0 || (upper.sign() == 0 && upper.open); }
    [[nodiscard]] bool is_bounded() const { return lower.is_finite() && upper.is_finite(); }
    [[nodiscard]] bool includes(const Range& other) const;
    [[nodiscard]] bool is_point() const { return is_bounded() && lower.value == upper.value; }
};

[[nodiscard]] Range operator-(const Range& x);
[[nodiscard]] Range operator+(const Range& x, const Range& y);
[[nodiscard]] Range operator*(const Range& x, const Range& y);
[[nodiscard]] Range reciprocal(const Range& x);
[[nodiscard]] Range hull(const Range& x, const Range& y);
[[nodiscard]] Range minimum(const Range& x, const Range& y);
[[nodiscard]] Range maximum(const Range& x, const Range& y);
[[nodiscard]] Range absolute(const Range& x);
[[nodiscard]] Range floor(const Range& x);

} // namespace stepcheck::detail
