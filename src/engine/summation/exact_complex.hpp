#pragma once

#include "engine/summation/complex_ball.hpp"
#include "language/formulas/exact_real.hpp"

#include <optional>

namespace stepcheck::detail::sums {

/// The same number without its unit, if it is proved rational.
[[nodiscard]] ExactReal settled(const ExactReal& x);

/// An exact complex number.
struct ExactComplex {
    ExactReal real;
    ExactReal imaginary;

    [[nodiscard]] bool is_zero() const { return real.is_zero() && imaginary.is_zero(); }
    [[nodiscard]] bool is_rational() const { return real.is_rational() && imaginary.is_zero(); }
    [[nodiscard]] ExactComplex settled() const { return {sums::settled(real), sums::settled(imaginary)}; }
    [[nodiscard]] ComplexBall enclose(long precision) const {
        return {real.enclose(precision), imaginary.enclose(precision)};
    }

    ExactComplex operator-() const { return {-real, -imaginary}; }
    friend ExactComplex operator+(const ExactComplex& x, const ExactComplex& y) {
        return {x.real + y.real, x.imaginary + y.imaginary};
    }
    friend ExactComplex operator*(const ExactComplex& x, const ExactComplex& y) {
        if (x.imaginary.is_zero() && y.imaginary.is_zero())
            return {x.real * y.real};
        return {x.real * y.real - x.imaginary * y.imaginary, x.real * y.imaginary + x.imaginary * y.real};
    }
};

} // namespace stepcheck::detail::sums
