#include "language/numbers/rational.hpp"

#include "language/numbers/big_rational.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <numeric>
#include <stdexcept>

namespace stepcheck::detail {
namespace {

using Fraction = BigRational::Fraction;
using Integer = BigRational::Integer;

Rational from(Fraction value) {
    return Rational(BigRational{std::move(value)});
}

// INT64_MIN counts as an overflow, so that every stored word can be negated.
bool multiply_fits(std::int64_t x, std::int64_t y, std::int64_t& result) {
    return !__builtin_mul_overflow(x, y, &result) && result != INT64_MIN;
}

bool add_fits(std::int64_t x, std::int64_t y, std::int64_t& result) {
    return !__builtin_add_overflow(x, y, &result) && result != INT64_MIN;
}

std::int64_t word_gcd(std::int64_t x, std::int64_t y) {
    return std::abs(x) == 1 || std::abs(y) == 1 ? 1 : std::gcd(x, y);
}

std::int64_t length_of(mpz_srcptr value) {
    return static_cast<std::int64_t>(mpz_sizeinbase(value, 2));
}

std::optional<std::int64_t> read_integer(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size())
        return std::nullopt;
    return value;
}

// The common case, such as 0.602, in words and without allocation.
std::optional<Rational> read_short_decimal(std::string_view text) {
    const std::size_t point = text.find('.');
    std::int64_t numerator = 0;
    std::int64_t denominator = 1;
    for (std::size_t i = 0; i < text.size(); ++i)
        if (i != point && (text[i] < '0' || text[i] > '9' || !multiply_fits(numerator, 10, numerator) ||
                           !add_fits(numerator, text[i] - '0', numerator) ||
                           (i > point && !multiply_fits(denominator, 10, denominator))))
            return std::nullopt;
    return text.empty() || text == "." ? std::nullopt : std::optional(Rational(numerator, denominator));
}

// The least power of ten that is a multiple of a denominator.
struct DecimalScaling {
    std::size_t places = 0;
    Rational scale;
};

std::optional<DecimalScaling> decimal_scaling(std::int64_t denominator) {
    DecimalScaling scaling{0, 1};
    for (; std::gcd(denominator, 10) > 1; denominator /= std::gcd(denominator, 10))
        scaling = {scaling.places + 1, scaling.scale * 10};
    return denominator == 1 ? std::optional(scaling) : std::nullopt;
}

std::optional<DecimalScaling> decimal_scaling(Integer denominator) {
    unsigned long places = 0;
    for (const Integer& prime : {Integer(2), Integer(5)})
        places = std::max(
            places, mpz_remove(denominator.backend().data(), denominator.backend().data(), prime.backend().data()));
    if (denominator != 1)
        return std::nullopt;
    return DecimalScaling{places, from(boost::multiprecision::pow(Integer(10), static_cast<unsigned>(places)))};
}

} // namespace

Rational::Rational(std::int64_t numerator, std::int64_t denominator) {
    if (denominator == 0)
        throw std::domain_error("division by zero");
    if (numerator == INT64_MIN || denominator == INT64_MIN) {
        *this = from(Fraction(numerator) / Fraction(denominator));
        return;
    }
    const std::int64_t common = word_gcd(numerator, denominator) * (denominator < 0 ? -1 : 1);
    numerator_ = numerator / common;
    denominator_ = denominator / common;
}

Rational::Rational(BigRational value) {
    const auto* fraction = value.value.backend().data();
    if (length_of(mpq_numref(fraction)) < 64 && length_of(mpq_denref(fraction)) < 64) {
        numerator_ = mpz_get_si(mpq_numref(fraction));
        denominator_ = mpz_get_si(mpq_denref(fraction));
        return;
    }
    numerator_ = value.value.sign();
    denominator_ = length_of(mpq_denref(fraction)) == 1 ? 1 : 2;
    big_ = std::make_shared<const BigRational>(std::move(value));
}

Rational Rational::from_lowest_terms(std::int64_t numerator, std::int64_t denominator) {
    Rational result;
    result.numerator_ = numerator;
    result.denominator_ = denominator;
    return result;
}

std::optional<Rational> Rational::from_decimal(std::string_view text) {
    if (std::optional<Rational> value = read_short_decimal(text))
        return value;
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+'))
        text.remove_prefix(1);
    const std::size_t mark = text.find_first_of("eE");
    auto exponent = mark == std::string_view::npos ? 0 : read_integer(text.substr(mark + 1));
    std::string digits(text.substr(0, mark));
    if (!exponent || *exponent > max_bits || *exponent < -max_bits || std::ssize(digits) > max_bits / 4)
        return std::nullopt;
    if (const std::size_t point = digits.find('.'); point != std::string::npos) {
        digits.erase(point, 1);
        *exponent -= static_cast<std::int64_t>(digits.size() - point);
    }
    const auto scale = Rational(10).pow(*exponent);
    if (!scale || digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos)
        return std::nullopt;
    const auto word = read_integer(digits);
    // Boost reads a leading zero as octal.
    const Rational mantissa = word ? Rational(*word) : from(Integer(digits.substr(digits.find_first_not_of('0'))));
    return (negative ? -mantissa : mantissa) * *scale;
}

Rational Rational::numerator() const {
    return big_ ? from(boost::multiprecision::numerator(big_->value)) : Rational(numerator_);
}

Rational Rational::denominator() const {
    return big_ ? from(boost::multiprecision::denominator(big_->value)) : Rational(denominator_);
}

Rational Rational::floor() const {
    if (is_integer())
        return *this;
    const Rational truncated =
        big_ ? from(boost::multiprecision::numerator(big_->value) / boost::multiprecision::denominator(big_->value))
             : Rational(numerator_ / denominator_);
    return sign() < 0 ? truncated - 1 : truncated;
}

std::optional<Rational> Rational::pow(std::int64_t exponent) const {
    if (bits() > 1 && (exponent > max_bits / bits() || exponent < -max_bits / bits()))
        return std::nullopt;
    Rational base = exponent < 0 ? 1 / *this : *this;
    Rational result = 1;
    for (; exponent != 0; exponent /= 2) {
        if (exponent % 2 != 0)
            result *= base;
        if (exponent / 2 != 0)
            base *= base;
    }
    return result;
}

std::optional<Rational> Rational::root(std::int64_t degree) const {
    if (sign() < 0 || degree < 1)
        return std::nullopt;
    Fraction result = to_big().value;
    auto* fraction = result.backend().data();
    for (mpz_ptr part : {mpq_numref(fraction), mpq_denref(fraction)})
        if (mpz_root(part, part, static_cast<unsigned long>(degree)) == 0)
            return std::nullopt;
    return from(std::move(result));
}

std::int64_t Rational::big_bits() const {
    const auto* fraction = big_->value.backend().data();
    return std::max(length_of(mpq_numref(fraction)), length_of(mpq_denref(fraction)));
}

std::optional<std::int64_t> Rational::to_integer() const {
    return big_ || denominator_ != 1 ? std::nullopt : std::optional(numerator_);
}

BigRational Rational::to_big() const {
    if (big_)
        return *big_;
    BigRational result;
    mpq_set_si(result.value.backend().data(), numerator_, static_cast<unsigned long>(denominator_));
    return result;
}

double Rational::to_double() const {
    return big_ ? big_->value.convert_to<double>()
                : static_cast<double>(numerator_) / static_cast<double>(denominator_);
}

std::string Rational::to_string() const {
    if (big_)
        return big_->value.str();
    return denominator_ == 1 ? std::to_string(numerator_)
                             : std::to_string(numerator_) + "/" + std::to_string(denominator_);
}

std::optional<std::string> Rational::to_decimal() const {
    if (is_integer())
        return to_string();
    const auto scaling =
        big_ ? decimal_scaling(boost::multiprecision::denominator(big_->value)) : decimal_scaling(denominator_);
    if (!scaling)
        return std::nullopt;
    const auto& [places, scale] = *scaling;
    std::string digits = (abs() * scale).to_string();
    if (digits.size() <= places)
        digits.insert(0, places + 1 - digits.size(), '0');
    digits.insert(digits.size() - places, 1, '.');
    return sign() < 0 ? "-" + digits : digits;
}

std::size_t Rational::big_hash() const {
    return hash_value(big_->value);
}

Rational Rational::operator-() const {
    return big_ ? from(-big_->value) : from_lowest_terms(-numerator_, denominator_);
}

Rational operator+(const Rational& x, const Rational& y) {
    if (!x.big_ && !y.big_) {
        std::int64_t sum = 0;
        if (x.denominator_ == y.denominator_ && add_fits(x.numerator_, y.numerator_, sum))
            return x.denominator_ == 1 ? Rational(sum) : Rational(sum, x.denominator_);
        const std::int64_t common = word_gcd(x.denominator_, y.denominator_);
        std::int64_t left = 0;
        std::int64_t right = 0;
        std::int64_t denominator = 0;
        if (multiply_fits(x.numerator_, y.denominator_ / common, left) &&
            multiply_fits(y.numerator_, x.denominator_ / common, right) && add_fits(left, right, sum) &&
            multiply_fits(x.denominator_ / common, y.denominator_, denominator))
            return common == 1 ? Rational::from_lowest_terms(sum, denominator) : Rational(sum, denominator);
    }
    return from(x.to_big().value + y.to_big().value);
}

Rational operator*(const Rational& x, const Rational& y) {
    if (!x.big_ && !y.big_) {
        std::int64_t numerator = 0;
        if (x.is_integer() && y.is_integer() && multiply_fits(x.numerator_, y.numerator_, numerator))
            return Rational::from_lowest_terms(numerator, 1);
        const std::int64_t first = word_gcd(x.numerator_, y.denominator_);
        const std::int64_t second = word_gcd(y.numerator_, x.denominator_);
        std::int64_t denominator = 0;
        if (multiply_fits(x.numerator_ / first, y.numerator_ / second, numerator) &&
            multiply_fits(x.denominator_ / second, y.denominator_ / first, denominator))
            return Rational::from_lowest_terms(numerator, denominator);
    }
    return from(x.to_big().value * y.to_big().value);
}

Rational operator/(const Rational& x, const Rational& y) {
    if (y.is_zero())
        throw std::domain_error("division by zero");
    if (y.big_)
        return from(x.to_big().value / y.big_->value);
    return x * Rational::from_lowest_terms(y.denominator_ * y.sign(), std::abs(y.numerator_));
}

std::strong_ordering operator<=>(const Rational& x, const Rational& y) {
    if (x.big_ || y.big_)
        return x.to_big().value.compare(y.to_big().value) <=> 0;
    __extension__ using Wide = __int128;
    return static_cast<Wide>(x.numerator_) * y.denominator_ <=> static_cast<Wide>(y.numerator_) * x.denominator_;
}

Rational gcd(const Rational& x, const Rational& y) {
    std::int64_t denominator = 0;
    if (!x.big_ && !y.big_ &&
        multiply_fits(x.denominator_ / word_gcd(x.denominator_, y.denominator_), y.denominator_, denominator))
        return {word_gcd(x.numerator_, y.numerator_), denominator};
    const Fraction first = x.to_big().value;
    const Fraction second = y.to_big().value;
    namespace big = boost::multiprecision;
    return from(Fraction(big::gcd(big::numerator(first), big::numerator(second))) /
                Fraction(big::lcm(big::denominator(first), big::denominator(second))));
}

} // namespace stepcheck::detail
