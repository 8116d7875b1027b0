#include "engine/summation/kernel.hpp"

#include "engine/summation/power_series.hpp"

#if __FLINT_VERSION >= 3
#include <flint/bernoulli.h>
#else
#include <bernoulli.h>
#endif

namespace stepcheck::detail::sums {
namespace {

bool is_half_turn(const ExactReal& angle) {
    const ExactReal pi = ExactReal::of(Formula::pi());
    return (angle - pi).is_zero() || (angle + pi).is_zero();
}

Ball factorial(std::int64_t k, long precision) {
    Ball result(precision);
    arb_fac_ui(result.get(), k, precision);
    return result;
}

} // namespace

Ball bernoulli(std::int64_t k, long precision) {
    Ball result(precision);
    bernoulli_cache_compute(k + 1);
    arb_bernoulli_ui(result.get(), k, precision);
    return result;
}

WaveKernel::WaveKernel(const ExactReal& angle, long precision, Budget& budget)
    : steady_(angle.is_zero()), alternating_(is_half_turn(angle)), precision_(precision), budget_(budget),
      angle_(angle.enclose(precision)), distance_(bound_precision) {
    // Rounding may leave the angle just beyond pi, where the next multiple of 2*pi is nearer.
    const Ball turn = Ball::pi(bound_precision) * rough(2);
    arb_abs(distance_.get(), angle_.get());
    distance_ = steady_ ? turn : distance_.apply(arb_min, turn - distance_);
}

void WaveKernel::extend(std::int64_t length) {
    budget_.spend(16 * length, precision_);
    ComplexBall term = -ComplexBall(Ball(precision_), angle_).apply(acb_exp);
    PowerSeries series(length, precision_);
    series.set(0, term + Ball(1, precision_));
    for (std::int64_t k = 1; k < length; ++k) {
        term = term / Ball(k, precision_);
        series.set(k, term);
    }
    series.apply(acb_poly_inv_series);
    for (std::int64_t k = std::ssize(coefficients_); k < length; ++k)
        coefficients_.push_back(series[k]);
}

// The Taylor coefficients of 1/(1 - exp(i*angle + t)), without the pole -1/t at angle 0.
ComplexBall WaveKernel::coefficient(std::int64_t order) {
    if (steady_ || alternating_) {
        if (order > 0 && order % 2 == 0)
            return Ball(precision_);
        const Ball steady = -bernoulli(order + 1, precision_) / factorial(order + 1, precision_);
        Ball doubled(precision_);
        arb_mul_2exp_si(doubled.get(), steady.get(), order + 1);
        // 1/(1 + exp(t)) = 2/(1 - exp(2*t)) - 1/(1 - exp(t))
        return steady_ ? steady : doubled - steady;
    }
    if (order >= std::ssize(coefficients_))
        extend(2 * order + precision_ / 4);
    return coefficients_[order];
}

Ball WaveKernel::remainder_weight(std::int64_t order) const {
    // An angle that was reduced at too low a precision may lie beyond a whole turn.
    if (!distance_.is_positive())
        return Ball::not_finite(bound_precision);
    // 2 + distance^2/12 < 6, since the distance is at most 2*pi.
    return rough(6) * distance_.apply(arb_pow, rough(-order));
}

// Lemma "Windows": the moments over k! are the Taylor coefficients of sinh(s)/sinh(s/count), a series in s^2.
std::vector<Ball> window_moments(const Rational& count, std::size_t degree, long precision, Budget& budget) {
    const auto length = static_cast<std::int64_t>(degree / 2 + 1);
    budget.spend(16 * length, precision);
    const Ball points(count, precision);
    PowerSeries series(length, precision);
    PowerSeries denominator(length, precision);
    series.set(0, points);
    denominator.set(0, Ball(1, precision));
    for (std::int64_t k = 1; k < length; ++k) {
        const Ball divisor(2 * k * (2 * k + 1), precision);
        series.set(k, series[k - 1] / divisor);
        denominator.set(k, denominator[k - 1] / (divisor * points * points));
    }
    series.apply(acb_poly_div_series, denominator);
    std::vector<Ball> moments(degree + 1, Ball(precision));
    for (std::int64_t k = 0; k < length; ++k)
        moments[2 * k] = series[k].real() * factorial(2 * k, precision);
    return moments;
}

} // namespace stepcheck::detail::sums
