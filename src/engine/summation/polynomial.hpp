#pragma once

#include "engine/summation/exact_complex.hpp"

#include <vector>

namespace stepcheck::detail::sums {

/// A polynomial in n of low degree, constant term first. Its last coefficient is not seen to be 0.
using ExactPolynomial = std::vector<ExactReal>;

[[nodiscard]] std::optional<ExactPolynomial> polynomial_of(const Formula& formula);
[[nodiscard]] Formula formula_of(const ExactPolynomial& polynomial);

/// slope*n + offset
struct LinearMap {
    Rational slope = 1;
    Rational offset;

    [[nodiscard]] Rational at(const Rational& n) const { return slope * n + offset; }
};

/// Empty unless the coefficients are rational and the slope is not 0.
[[nodiscard]] std::optional<LinearMap> line_of(const Formula& formula);

} // namespace stepcheck::detail::sums
