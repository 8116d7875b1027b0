#include "stepcheck/expression.hpp"

#include "interfaces/api/input.hpp"
#include "interfaces/api/rounding.hpp"
#include "language/formulas/print.hpp"
#include "language/reading/parse.hpp"
#include "numerics/domain/schedules.hpp"
#include "numerics/machine/translate.hpp"
#include "numerics/sums/request_checks.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace stepcheck {
namespace {

template <std::floating_point Float>
std::string shortest_decimal(Float value) {
    if (!std::isfinite(value))
        throw InputError(fmt::format("a number must be finite, but this is {}", value));
    // In its shortest form overall, a large value would be written with all the digits of its binary value.
    const bool is_large = std::abs(value) >= 1e6;
    std::array<char, 32> text{};
    char* const end = is_large ? std::to_chars(text.begin(), text.end(), value, std::chars_format::scientific).ptr
                               : std::to_chars(text.begin(), text.end(), value).ptr;
    return {text.begin(), end};
}

/// A value that needs nearly all its type's digits was rounded. If a simple fraction rounds to it, that was meant.
template <std::floating_point Float>
std::string spelling_of(Float value) {
    constexpr int largest_denominator = sizeof(Float) < sizeof(double) ? 100 : 1000;
    std::string decimal = shortest_decimal(value);
    if (detail::significant_digits(decimal) <= std::numeric_limits<Float>::digits10 ||
        std::abs(value) > largest_denominator)
        return decimal;
    for (int denominator = 3; denominator <= largest_denominator; ++denominator)
        if (const Float numerator = std::round(value * static_cast<Float>(denominator));
            numerator / static_cast<Float>(denominator) == value)
            return fmt::format("{}/{}", static_cast<int>(numerator), denominator);
    return decimal;
}

} // namespace

Expression::Expression(double value) : text_(spelling_of(value)) {}

Expression::Expression(float value) : text_(spelling_of(value)) {}

PowerLaw::operator Expression() const {
    using detail::Formula;
    const Formula shift = detail::read_constant(offset, "the offset");
    const Formula power = detail::read_constant(exponent, "the exponent");
    const Formula base = shift == 0 ? Formula::index() : Formula::index() + shift;
    return to_canonical(detail::read_constant(gain, "the gain") / (power == 1 ? base : pow(base, power)));
}

std::string canonical(const Expression& formula, const std::string& index) {
    return to_canonical(detail::read_formula(formula, index));
}

std::map<std::int64_t, double> sample_terms(const Expression& formula, std::int64_t last, const Values& set) {
    const detail::Bindings values = detail::read_bindings(set);
    const detail::Formula sequence =
        substitute(detail::parse_formula(formula.text(), detail::scope_of("", values, {})), values);
    detail::sums::require_no_parameter(sequence, "the schedule");
    std::map<std::int64_t, double> terms;
    for (const std::int64_t n : detail::telling_indexes(sequence, last))
        terms[n] = detail::nearest_double(sequence, n);
    return terms;
}

std::int64_t to_integer(const Expression& number, std::string_view name) {
    if (const std::optional<std::int64_t> value = detail::read_integer(number, name).to_integer())
        return *value;
    throw InputError(fmt::format("{} is too large", name));
}

} // namespace stepcheck
