#pragma once

#include "language/numbers/hash.hpp"

#include <bit>
#include <compare>
#include <concepts>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace stepcheck::detail {

struct BigRational; // numbers/big_rational.hpp

/// An exact fraction in lowest terms. Word-sized ones, nearly all in practice, need no allocation;
/// the rest are Boost.Multiprecision's, whose heavy headers stay out of this one.
class Rational {
public:
    /// No operation here builds a power or reads a number longer than this.
    static constexpr std::int64_t max_bits = 1 << 20;

    Rational() = default;
    template <std::integral Integer>
    Rational(Integer value) : numerator_(static_cast<std::int64_t>(value)) {
        if (numerator_ == INT64_MIN)
            *this = Rational(numerator_, 1);
    }
    /// Division by zero, here and below, throws std::domain_error.
    Rational(std::int64_t numerator, std::int64_t denominator);
    explicit Rational(BigRational value);

    /// Reads `-12`, `0.602`, `.5` or `1e-3`. Empty if the text is anything else, or longer than `max_bits`.
    [[nodiscard]] static std::optional<Rational> from_decimal(std::string_view text);

    [[nodiscard]] int sign() const { return (numerator_ > 0) - (numerator_ < 0); }
    [[nodiscard]] bool is_zero() const { return numerator_ == 0; }
    [[nodiscard]] bool is_integer() const { return denominator_ == 1; }
    [[nodiscard]] Rational numerator() const;
    [[nodiscard]] Rational denominator() const;
    [[nodiscard]] Rational floor() const;
    [[nodiscard]] Rational ceil() const { return -(-*this).floor(); }
    [[nodiscard]] Rational abs() const { return sign() < 0 ? -*this : *this; }
    /// Empty if the result would be longer than `max_bits`.
    [[nodiscard]] std::optional<Rational> pow(std::int64_t exponent) const;
    /// The non-negative root of a non-negative number, if it is rational.
    [[nodiscard]] std::optional<Rational> root(std::int64_t degree) const;
    /// The length of the longer of the numerator and the denominator.
    [[nodiscard]] std::int64_t bits() const {
        return big_ ? big_bits()
                    : static_cast<std::int64_t>(
                          std::bit_width(static_cast<std::uint64_t>(std::abs(numerator_) | denominator_)));
    }

    /// Empty unless this is an integer that fits.
    [[nodiscard]] std::optional<std::int64_t> to_integer() const;
    [[nodiscard]] BigRational to_big() const;
    /// For drawing and simulation. No verdict may rest on it.
    [[nodiscard]] double to_double() const;
    /// `301/500`
    [[nodiscard]] std::string to_string() const;
    /// `0.602`, or empty if the decimal never ends.
    [[nodiscard]] std::optional<std::string> to_decimal() const;
    [[nodiscard]] std::size_t hash() const {
        return big_ ? big_hash()
                    : mix_hash(static_cast<std::size_t>(numerator_),
                               std::rotl(static_cast<std::size_t>(denominator_), 20));
    }

    Rational operator-() const;
    friend Rational operator+(const Rational& x, const Rational& y);
    friend Rational operator-(const Rational& x, const Rational& y) { return x + -y; }
    friend Rational operator*(const Rational& x, const Rational& y);
    friend Rational operator/(const Rational& x, const Rational& y);
    Rational& operator+=(const Rational& y) { return *this = *this + y; }
    Rational& operator-=(const Rational& y) { return *this = *this - y; }
    Rational& operator*=(const Rational& y) { return *this = *this * y; }
    Rational& operator/=(const Rational& y) { return *this = *this / y; }
    friend std::strong_ordering operator<=>(const Rational& x, const Rational& y);
    friend bool operator==(const Rational& x, const Rational& y) {
        return x.big_ || y.big_ ? (x <=> y) == 0 : x.numerator_ == y.numerator_ && x.denominator_ == y.denominator_;
    }
    /// The largest non-negative fraction of which both are integer multiples.
    friend Rational gcd(const Rational& x, const Rational& y);

private:
    // With `big_` set, the numerator holds only the sign, and the denominator is 1 exactly for an integer.
    std::int64_t numerator_ = 0;
    std::int64_t denominator_ = 1;
    std::shared_ptr<const BigRational> big_;

    [[nodiscard]] std::int64_t big_bits() const;
    [[nodiscard]] std::size_t big_hash() const;
    static Rational from_lowest_terms(std::int64_t numerator, std::int64_t denominator);
};

} // namespace stepcheck::detail
