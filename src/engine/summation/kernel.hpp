#pragma once

#include "engine/summation/budget.hpp"
#include "engine/summation/exact_complex.hpp"

#include <vector>

namespace stepcheck::detail::sums {

/// The Bernoulli number B(k), with B(1) = -1/2.
[[nodiscard]] Ball bernoulli(std::int64_t k, long precision);

/// The weights of the lemma "Summation formula" for terms exp(i*angle*n)*g(n), with the angle in [-pi, pi].
/// At angle 0 they are Euler and Maclaurin's.
class WaveKernel {
public:
    WaveKernel(const ExactReal& angle, long precision, Budget& budget);

    /// The weight of g's derivative of this order at the ends.
    [[nodiscard]] ComplexBall coefficient(std::int64_t order);
    /// For an order of at least 2, the remainder is at most this times the integral of that derivative's modulus.
    [[nodiscard]] Ball remainder_weight(std::int64_t order) const;

private:
    bool steady_;
    bool alternating_;
    long precision_;
    Budget& budget_;
    Ball angle_;
    Ball distance_;
    std::vector<ComplexBall> coefficients_;

    void extend(std::int64_t length);
};

/// The sums of t^0, ..., t^degree over the midpoints t of `count` equal parts of [-1, 1].
[[nodiscard]] std::vector<Ball> window_moments(const Rational& count, std::size_t degree, long precision,
                                               Budget& budget);

} // namespace stepcheck::detail::sums
