#include "language/formulas/polynomial.hpp"

#include "language/formulas/evaluate.hpp"
#include "stepcheck/limits.hpp"

namespace stepcheck::detail {
namespace {

/// Only arithmetic is done, since the exact value of harmonic(5000), say, is too slow to be asked for often.
std::optional<Rational> short_fraction(const Formula& formula) {
    const Op op = formula.op();
    if (op == Op::number)
        return formula.value().bits() <= limits::coefficient_bits ? std::optional(formula.value()) : std::nullopt;
    if (op != Op::sum && op != Op::product && op != Op::negate && op != Op::reciprocal && op != Op::power)
        return std::nullopt;
    std::vector<Formula> values;
    for (const Formula& argument : formula.arguments()) {
        const std::optional<Rational> value = short_fraction(argument);
        if (!value)
            return std::nullopt;
        values.emplace_back(*value);
    }
    if (op == Op::power && values[0].value().bits() * values[1].value().abs() > limits::coefficient_bits)
        return std::nullopt;
    return evaluate_exactly({op, std::move(values)});
}

/// A polynomial of degree d is an integer at every integer if it is at d + 1 consecutive ones.
bool is_integer_valued_polynomial(const Formula& formula) {
    const auto coefficients = formula.has_index() ? coefficients_of(formula) : Coefficients(1);
    for (std::int64_t n = 0; coefficients && n < std::ssize(*coefficients); ++n)
        if (const auto value = evaluate_exactly(formula, n); !value || !value->is_integer())
            return false;
    return coefficients.has_value();
}

} // namespace

std::optional<Coefficients> coefficients_of(const Formula& formula) {
    return PolynomialReader<Rational>{limits::polynomial_degree, short_fraction}.read(formula);
}

bool is_integer_valued(const Formula& formula, const std::function<bool(const Formula&)>& is_nonnegative) {
    const auto is_integer = [&](const Formula& part) { return is_integer_valued(part, is_nonnegative); };
    switch (formula.op()) {
    case Op::number: return formula.value().is_integer();
    case Op::index:
    case Op::variable:
    case Op::floor:
    case Op::ceil: return true;
    case Op::sum:
    case Op::product:
    case Op::negate:
    case Op::abs:
    case Op::min:
    case Op::max:
    case Op::gamma:
    case Op::factorial:
    case Op::binomial:
    case Op::power:
        if (std::ranges::all_of(formula.arguments(), is_integer) &&
            (formula.op() != Op::power || is_nonnegative(formula[1])))
            return true;
        break;
    default: break;
    }
    return !formula.has_parameter() && !formula.has_definition() && is_integer_valued_polynomial(formula);
}

} // namespace stepcheck::detail
