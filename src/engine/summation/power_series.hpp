#pragma once

#include "engine/summation/complex_ball.hpp"

#if __FLINT_VERSION >= 3
#include <flint/acb_poly.h>
#else
#include <acb_poly.h>
#endif

namespace stepcheck::detail::sums {

/// A power series in balls, cut after `length` coefficients. It starts as 0.
class PowerSeries {
public:
    PowerSeries(long length, long precision) : length_(length), precision_(precision) { acb_poly_init(&series_); }
    PowerSeries(const PowerSeries&) = delete;
    PowerSeries& operator=(const PowerSeries&) = delete;
    ~PowerSeries() { acb_poly_clear(&series_); }

    [[nodiscard]] ComplexBall operator[](long power) const {
        ComplexBall result(precision_);
        acb_poly_get_coeff_acb(result.get(), &series_, power);
        return result;
    }
    void set(long power, const ComplexBall& value) { acb_poly_set_coeff_acb(&series_, power, value.get()); }

    /// These replace the series by its image under one of Arb's functions, such as `acb_poly_exp_series`.
    void apply(void (*function)(acb_poly_struct*, const acb_poly_struct*, long, long)) {
        function(&series_, &series_, length_, precision_);
    }
    void apply(void (*function)(acb_poly_struct*, const acb_poly_struct*, const acb_poly_struct*, long, long),
               const PowerSeries& second) {
        function(&series_, &series_, &second.series_, length_, precision_);
    }
    void scale(const ComplexBall& factor) { acb_poly_scalar_mul(&series_, &series_, factor.get(), precision_); }

private:
    acb_poly_struct series_;
    long length_;
    long precision_;
};

} // namespace stepcheck::detail::sums
