#pragma once

#include "language/numbers/ball.hpp"

#if __FLINT_VERSION >= 3
#include <flint/acb.h>
#else
#include <acb.h>
#endif

#include <algorithm>
#include <limits>

namespace stepcheck::detail::sums {

/// Error bounds need few bits.
inline constexpr long bound_precision = 60;

/// About log2 of an upper bound on |x|. It steers truncation and never enters an enclosure.
[[nodiscard]] inline double size_in_bits(arb_srcptr x) {
    if (arb_is_finite(x) == 0)
        return std::numeric_limits<double>::infinity();
    constexpr double none = -std::numeric_limits<double>::infinity();
    return std::max(arf_is_zero(arb_midref(x)) != 0 ? none : fmpz_get_d(ARF_EXPREF(arb_midref(x))),
                    mag_is_zero(arb_radref(x)) != 0 ? none : fmpz_get_d(MAG_EXPREF(arb_radref(x))));
}

/// A `Ball` in the complex plane.
class ComplexBall {
public:
    explicit ComplexBall(long precision) : precision_(precision) { acb_init(get()); }
    ComplexBall(const Ball& real) : ComplexBall(real.precision()) { acb_set_arb(get(), real.get()); }
    ComplexBall(const Ball& real, const Ball& imaginary) : ComplexBall(real.precision()) {
        acb_set_arb_arb(get(), real.get(), imaginary.get());
    }
    ComplexBall(const ComplexBall& other) : ComplexBall(other.precision_) { acb_set(get(), other.get()); }
    ComplexBall(ComplexBall&& other) noexcept : value_(other.value_), precision_(other.precision_) {
        acb_init(other.get());
    }
    ComplexBall& operator=(ComplexBall other) noexcept {
        acb_swap(get(), other.get());
        precision_ = other.precision_;
        return *this;
    }
    ~ComplexBall() { acb_clear(get()); }

    [[nodiscard]] long precision() const { return precision_; }
    [[nodiscard]] acb_ptr get() { return &value_; }
    [[nodiscard]] acb_srcptr get() const { return &value_; }

    [[nodiscard]] ComplexBall apply(void (*function)(acb_ptr, acb_srcptr, long)) const {
        ComplexBall result(precision_);
        function(result.get(), get(), precision_);
        return result;
    }
    [[nodiscard]] ComplexBall apply(void (*function)(acb_ptr, acb_srcptr, acb_srcptr, long), const ComplexBall& second,
                                    long precision = 0) const {
        ComplexBall result(precision > 0 ? precision : std::max(precision_, second.precision_));
        function(result.get(), get(), second.get(), result.precision_);
        return result;
    }

    [[nodiscard]] Ball real() const { return part(acb_realref(get())); }
    [[nodiscard]] Ball imaginary() const { return part(acb_imagref(get())); }
    /// An exact number that is at least the modulus.
    [[nodiscard]] Ball magnitude() const {
        Ball result(bound_precision);
        acb_get_abs_ubound_arf(arb_midref(result.get()), get(), bound_precision);
        return result;
    }
    [[nodiscard]] double size() const {
        return std::max(size_in_bits(acb_realref(get())), size_in_bits(acb_imagref(get())));
    }
    [[nodiscard]] bool is_finite() const { return acb_is_finite(get()) != 0; }
    [[nodiscard]] bool is_zero() const { return acb_is_zero(get()) != 0; }
    [[nodiscard]] bool contains_zero() const { return acb_contains_zero(get()) != 0; }

    ComplexBall operator-() const {
        ComplexBall result(precision_);
        acb_neg(result.get(), get());
        return result;
    }
    ComplexBall& operator+=(const ComplexBall& y) {
        precision_ = std::max(precision_, y.precision_);
        acb_add(get(), get(), y.get(), precision_);
        return *this;
    }
    friend ComplexBall operator+(const ComplexBall& x, const ComplexBall& y) { return x.apply(acb_add, y); }
    friend ComplexBall operator-(const ComplexBall& x, const ComplexBall& y) { return x.apply(acb_sub, y); }
    friend ComplexBall operator*(const ComplexBall& x, const ComplexBall& y) { return x.apply(acb_mul, y); }
    friend ComplexBall operator/(const ComplexBall& x, const ComplexBall& y) { return x.apply(acb_div, y); }

private:
    acb_struct value_;
    long precision_;

    [[nodiscard]] Ball part(arb_srcptr x) const {
        Ball result(precision_);
        arb_set(result.get(), x);
        return result;
    }
};

[[nodiscard]] inline Ball rough(const Rational& value) {
    return {value, bound_precision};
}

[[nodiscard]] inline Ball magnitude(const Ball& x) {
    return ComplexBall(x).magnitude();
}

/// x with its radius increased by |error|.
[[nodiscard]] inline Ball widened(Ball x, const Ball& error) {
    if (!error.is_finite())
        return Ball::not_finite(x.precision());
    arb_add_error(x.get(), error.get());
    return x;
}

/// The precision at which a number of this size is known down to 2^cutoff, with some bits to spare.
[[nodiscard]] inline long precision_for(double size, double cutoff, long most) {
    constexpr double spare_bits = 32;
    const double needed = size - cutoff + spare_bits;
    return needed < static_cast<double>(most) ? static_cast<long>(std::max(needed, spare_bits)) : most;
}

} // namespace stepcheck::detail::sums
