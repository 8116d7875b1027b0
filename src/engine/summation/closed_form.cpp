#include "engine/summation/closed_form.hpp"

#include "engine/summation/polynomial.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/print.hpp"
#include "language/numbers/flint_fraction.hpp"
#include "stepcheck/limits.hpp"

namespace stepcheck::detail::sums {
namespace {

constexpr std::int64_t most_power_of_pi = 12;

struct Tidy {
    Simplify simplify;

    Formula operator()(const Formula& constant) const {
        const auto exact = evaluate_exactly(constant);
        return exact && exact->bits() <= limits::closed_form_bits ? Formula(*exact) : simplify(constant);
    }
};

/// Halves and thirds read best as fractions, and 501/500 as 1.002.
Formula number(const ExactReal& value, const Tidy& tidy) {
    const Rational& rational = value.rational_part();
    return value.is_rational() && rational.denominator() > 4 ? Formula::decimal(rational) : tidy(value.to_formula());
}

/// factor*ratio^n*factorial(n)^factorials times powers (n + shift)^exponent of bases that are positive from `first` on.
struct Product {
    Rational first;
    Formula factor = 1;
    Formula ratio = 1;
    ExactReal factorials;
    std::map<Rational, ExactReal> powers;

    [[nodiscard]] bool include(const Formula& formula, const ExactReal& exponent) {
        if (!formula.has_index()) {
            factor = factor * pow(formula, exponent.to_formula());
            return true;
        }
        if (const auto line = line_of(formula); line && line->slope.sign() > 0 && line->at(first).sign() > 0) {
            ExactReal& power = powers[line->offset / line->slope];
            power = power + exponent;
            return include(line->slope, exponent);
        }
        // Only an integer power passes to factors of unknown sign.
        return exponent.is_integer() && include_operation(formula, exponent);
    }

    [[nodiscard]] bool include_operation(const Formula& formula, const ExactReal& exponent) {
        switch (formula.op()) {
        case Op::product:
            return std::ranges::all_of(formula.arguments(),
                                       [&](const Formula& part) { return include(part, exponent); });
        case Op::negate: return include(-1, exponent) && include(formula[0], exponent);
        case Op::reciprocal: return include(formula[0], -exponent);
        case Op::sqrt: return line_of(formula[0]) && include(formula[0], exponent * Rational(1, 2));
        case Op::factorial: factorials = factorials + exponent; return formula[0].op() == Op::index;
        case Op::exp: return include_exponential(Formula::e(), formula[0], exponent);
        case Op::power: break;
        default: return false;
        }
        if (formula[1].has_index())
            return !formula[0].has_index() && include_exponential(formula[0], formula[1], exponent);
        const ExactReal inner = ExactReal::of(formula[1]);
        return (inner.is_integer() || line_of(formula[0])) && include(formula[0], inner * exponent);
    }

    [[nodiscard]] bool include_exponential(const Formula& base, const Formula& power, const ExactReal& exponent) {
        // The laws of exponents fail at the base 0: 0^(n - 1) is not 0^n/0.
        const bool is_nonzero = evaluate_condition({Op::not_equal, {base, 0}}, 0, limits::closed_form_bits) == true;
        const std::optional<LinearMap> line = is_nonzero ? line_of(power) : std::nullopt;
        if (line)
            ratio = ratio * pow(base, (exponent * line->slope).to_formula());
        return line && include(base, exponent * line->offset);
    }
};

Formula zeta_value(const Formula& factor, const ExactReal& exponent, const Rational& shift, const Tidy& tidy) {
    const Rational& even = exponent.rational_part();
    if (shift != 1 || !exponent.is_integer() || !(even / 2).is_integer() || even > most_power_of_pi)
        return written_form(tidy(factor) *
                            (shift == 1 ? call(Op::zeta, number(exponent, tidy))
                                        : Formula(Op::hurwitz_zeta, {number(exponent, tidy), number(shift, tidy)})));
    const Formula bernoulli = bernoulli_number(static_cast<int>(*even.to_integer())).abs();
    return tidy(tidy(factor * bernoulli * pow(2, even - 1) / Formula(Op::factorial, {even})) *
                pow(Formula::pi(), even));
}

std::optional<Formula> with_one_power(const Product& product, const Rational& shift, const ExactReal& exponent,
                                      const Tidy& tidy) {
    const Rational start = product.first + shift;
    if (product.ratio == 1)
        return zeta_value(product.factor, exponent, start, tidy);
    const Formula at_first = product.factor * pow(product.ratio, product.first);
    const bool is_harmonic = (exponent - 1).is_zero();
    if (is_harmonic && start == 1)
        return tidy(tidy(-at_first / product.ratio) * Formula(Op::log, {tidy(1 - product.ratio)}));
    if (product.ratio == -1 && is_harmonic && start == Rational(1, 2))
        return tidy(at_first * Formula::pi() / 2);
    if (product.ratio == -1 && start == 1)
        return zeta_value(at_first * (1 - pow(2, number(1 - exponent, tidy))), exponent, 1, tidy);
    return std::nullopt;
}

std::optional<Formula> short_sum(const Piece& piece) {
    Rational total;
    for (Rational n = piece.first; n <= *piece.last; n += 1) {
        const auto term = piece.count() <= limits::closed_form_terms ? evaluate_exactly(piece.term, n) : std::nullopt;
        total += term.value_or(0);
        if (!term || total.bits() > limits::closed_form_bits)
            return std::nullopt;
    }
    return total;
}

/// 1/((n + a)*(n + b)) with b - a an integer.
std::optional<Formula> telescoping(const Product& product, const Tidy& tidy) {
    const auto& [low, low_power] = *product.powers.begin();
    const auto& [high, high_power] = *product.powers.rbegin();
    if (product.ratio != 1 || !(low_power + 1).is_zero() || !(high_power + 1).is_zero() || !(high - low).is_integer())
        return std::nullopt;
    const auto left = short_sum({1 / (Formula::index() + low), product.first, product.first + high - low - 1});
    return left ? std::optional(tidy(product.factor * *left / (high - low))) : std::nullopt;
}

} // namespace

std::optional<Formula> closed_form_of(const Piece& piece, Simplify simplify) {
    const Tidy tidy{simplify};
    if (piece.last)
        return short_sum(piece);
    Product product{piece.first};
    if (!product.include(piece.term, 1))
        return std::nullopt;
    product.ratio = tidy(product.ratio);
    product.factor = tidy(product.factor);
    if (product.factor == 0)
        return 0;
    std::erase_if(product.powers, [](const auto& power) { return power.second.is_zero(); });
    if ((product.factorials + 1).is_zero() && product.powers.empty() && (piece.first == 0 || piece.first == 1))
        return tidy(product.factor * (pow(Formula::e(), product.ratio) - piece.first));
    if (!product.factorials.is_zero())
        return std::nullopt;
    switch (product.powers.size()) {
    case 0: return tidy(product.factor * pow(product.ratio, piece.first) / (1 - product.ratio));
    case 1: return with_one_power(product, product.powers.begin()->first, -product.powers.begin()->second, tidy);
    case 2: return telescoping(product, tidy);
    default: return std::nullopt;
    }
}

} // namespace stepcheck::detail::sums
