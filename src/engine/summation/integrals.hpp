#pragma once

#include "engine/summation/scale.hpp"

namespace stepcheck::detail::sums {

/// Integrals of m(x)/m(start) for monomials m, from the start of a scale to `end` or to infinity. A result is not
/// finite if the integral was not proved to exist.
class Integrals {
public:
    Integrals(TailScale& scale, std::optional<Rational> end);

    [[nodiscard]] const std::optional<Rational>& end() const { return end_; }
    [[nodiscard]] const LevelValues& end_point() const { return *end_point_; }
    /// m(end)/m(start)
    [[nodiscard]] ComplexBall at_end(const TailMonomial& monomial) const;

    /// Aims at this many correct bits.
    [[nodiscard]] ComplexBall integral(const TailMonomial& monomial, long bits);
    /// A quick upper bound on the integral of the modulus.
    [[nodiscard]] Ball bound(const TailMonomial& monomial);

private:
    /// The monomial in terms of the first level y that does not cancel against dx: y^power*(the rest) dy.
    struct Shape {
        std::size_t level = 0;
        std::array<ExactComplex, level_count> powers;
        std::vector<Part> exponentials;
    };
    /// y^power*exp(rate*y^root) for the level y.
    struct GammaShape {
        std::size_t level = 0;
        ExactComplex power;
        ExactComplex rate;
        Rational root;
    };

    TailScale& scale_;
    std::optional<Rational> end_;
    std::optional<LevelValues> end_point_;

    [[nodiscard]] Shape shape_of(const TailMonomial& monomial) const;
    [[nodiscard]] static std::optional<GammaShape> gamma_shape_of(const Shape& shape);
    [[nodiscard]] ComplexBall gamma_primitive(const GammaShape& shape, const Rational& x, long bits) const;
    [[nodiscard]] ComplexBall quadrature(const TailMonomial& monomial, std::size_t level, long bits);
    [[nodiscard]] std::optional<Ball> bound_to_infinity(const TailMonomial& modulus);
};

} // namespace stepcheck::detail::sums
