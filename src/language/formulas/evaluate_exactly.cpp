#include "language/formulas/definitions.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/exact_real.hpp"
#include "language/formulas/functions.hpp"
#include "language/formulas/operations.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>
#include <array>

namespace stepcheck::detail {
namespace {

constexpr long condition_precision = 256;

using Found = std::optional<ExactReal>;

Found if_plain(const Found& x) {
    return x && !x->unit().other && x->coefficient().bits() <= Rational::max_bits &&
                   x->rational_part().bits() <= Rational::max_bits
               ? x
               : std::nullopt;
}

bool is_logarithm(const ExactReal& x) {
    return x.is_monomial() && x.unit() == Unit{.log_power = 1, .log_base = x.unit().log_base};
}

bool is_power_of_e(const ExactReal& x) {
    return x.is_monomial() && x.coefficient() == 1 && x.unit() == Unit{.e_power = x.unit().e_power};
}

std::optional<Rational> rational_power(const Rational& base, const Rational& exponent) {
    if (exponent.is_zero() || base == 1)
        return 1;
    if (base.is_zero())
        return exponent.sign() > 0 ? std::optional(base) : std::nullopt;
    if (base.sign() < 0 && !exponent.is_integer())
        return std::nullopt;
    if (base == -1)
        return (exponent / 2).is_integer() ? 1 : -1;
    const auto top = exponent.numerator().to_integer();
    const auto degree = exponent.denominator().to_integer();
    if (!top || !degree)
        return std::nullopt;
    const auto root = *degree == 1 ? base : base.root(*degree);
    return root ? root->pow(*top) : std::nullopt;
}

Found power(const ExactReal& x, const Rational& exponent) {
    const auto coefficient = x.is_monomial() ? rational_power(x.coefficient(), exponent) : std::nullopt;
    if (!coefficient || x.is_rational())
        return coefficient;
    const Unit& unit = x.unit();
    return ExactReal(*coefficient,
                     {unit.pi_power * exponent, unit.e_power * exponent, unit.log_power * exponent, unit.log_base});
}

Found logarithm(const ExactReal& x) {
    if (is_power_of_e(x))
        return x.unit().e_power;
    const Rational& value = x.rational_part();
    if (!x.is_rational() || value.sign() <= 0 || value.bits() > limits::logarithm_bits)
        return std::nullopt;
    Rational coefficient = value > 1 ? 1 : -1;
    Rational base = value > 1 ? value : 1 / value;
    // Trying every root of a number as long as 1000! would take a tenth of a second.
    constexpr std::int64_t most_work = 1 << 17;
    for (std::int64_t degree = 2; degree <= std::min(base.bits(), most_work / base.bits()); ++degree)
        while (const auto root = base.root(degree)) {
            base = *root;
            coefficient *= degree;
        }
    return ExactReal(coefficient, {.log_power = 1, .log_base = base});
}

Found exponential(const ExactReal& x) {
    if (x.is_rational())
        return ExactReal(1, {.e_power = x.rational_part()});
    return is_logarithm(x) ? rational_power(x.unit().log_base, x.coefficient()) : std::nullopt;
}

Found add(const ExactReal& x, const ExactReal& y) {
    if (!is_logarithm(x) || !is_logarithm(y) || x.unit() == y.unit())
        return x + y;
    const Rational common = gcd(x.coefficient(), y.coefficient());
    const auto first = rational_power(x.unit().log_base, x.coefficient() / common);
    const auto second = rational_power(y.unit().log_base, y.coefficient() / common);
    const Found both = first && second ? logarithm(*first * *second) : std::nullopt;
    return both ? Found(*both * common) : std::nullopt;
}

/// sin(x + quarter_turns*pi/2). By Niven's theorem, at a rational multiple of pi only 0, 1/2 and 1 occur, up to sign.
Found sine(const ExactReal& x, int quarter_turns) {
    const Rational sixths = 6 * x.coefficient() + 3 * quarter_turns;
    if (!x.is_monomial() || !sixths.is_integer() || (!x.is_zero() && x.unit() != Unit{.pi_power = 1}))
        return std::nullopt;
    const std::int64_t place = *(sixths - 12 * (sixths / 12).floor()).to_integer();
    const std::array<std::optional<Rational>, 6> values{0, Rational(1, 2), std::nullopt,
                                                        1, std::nullopt,   Rational(1, 2)};
    const auto& value = values[static_cast<std::size_t>(place % 6)];
    return value && place >= 6 ? -*value : value;
}

Found binomial(const Rational& top, Rational bottom) {
    if (top.is_integer() && top.sign() >= 0 && bottom.is_integer())
        bottom = std::min(bottom, top - bottom);
    if (bottom.is_integer() && bottom.sign() < 0)
        return 0;
    return fold_exactly(bottom, 1, [&](const Rational& value, const Rational& k) { return value * (top + 1 - k) / k; });
}

/// The functions that can take a unit to a rational number, or the other way.
Found apply_function(Op op, const ExactReal& x) {
    switch (op) {
    case Op::negate: return -x;
    case Op::reciprocal: return power(x, -1);
    case Op::sqrt: return power(x, Rational(1, 2));
    case Op::abs: return x.is_monomial() ? Found(x * x.coefficient().sign()) : std::nullopt;
    case Op::exp: return exponential(x);
    case Op::log: return logarithm(x);
    case Op::sin: return sine(x, 0);
    case Op::cos: return sine(x, 1);
    case Op::tan: return sine(x, 0).value_or(1).is_zero() ? Found(0) : std::nullopt;
    default: return x.is_rational() ? function_of(op).exact_value(x.rational_part()) : std::nullopt;
    }
}

Found combine(Op op, const ExactReal& x, const ExactReal& y) {
    switch (op) {
    case Op::sum: return add(x, y);
    case Op::product: return x * y;
    case Op::power:
        if (is_power_of_e(x) && x.unit().e_power == 1)
            return exponential(y);
        return y.is_rational() ? power(x, y.rational_part()) : std::nullopt;
    case Op::binomial:
        return x.is_rational() && y.is_rational() ? binomial(x.rational_part(), y.rational_part()) : std::nullopt;
    case Op::min:
    case Op::max:
        if (const ExactReal gap = x - y; gap.is_monomial())
            return (gap.coefficient().sign() < 0) == (op == Op::min) ? x : y;
        [[fallthrough]];
    default: return std::nullopt;
    }
}

/// Of a definition that takes few steps, none of them with another.
Found short_definition(const Formula& node, const Rational& n) {
    const auto is_short = [](const Found& x) { return x && x->coefficient().bits() <= limits::coefficient_bits; };
    if (std::ranges::any_of(node.arguments(), &Formula::has_definition))
        return std::nullopt;
    if (node.op() != Op::recurrence) {
        const Accumulation whole = Accumulation::of(substitute_index(node, n));
        const auto low = evaluate_exactly(call(Op::ceil, whole.low));
        const auto high = whole.is_endless() ? std::nullopt : evaluate_exactly(call(Op::floor, whole.high));
        if (!low || !high || *high - *low >= limits::exact_steps)
            return std::nullopt;
        const Formula term = whole.term();
        Found total = whole.op == Op::partial_sum ? 0 : 1;
        for (Rational k = *low; total && k <= *high; k += 1) {
            const Found next = is_short(total) ? exact_value(term, k) : std::nullopt;
            total = next ? if_plain(whole.op == Op::partial_sum ? add(*total, *next) : *total * *next) : std::nullopt;
        }
        return total;
    }
    const Recurrence sequence = Recurrence::of(node);
    const auto place = evaluate_exactly(sequence.place, n);
    if (!place || !place->is_integer() || *place < sequence.first || *place - sequence.first > limits::exact_steps)
        return std::nullopt;
    std::vector<Formula> terms = sequence.starts;
    while (sequence.first + terms.size() <= *place) {
        Formula step = sequence.step;
        for (std::size_t lag = 0; lag < sequence.starts.size(); ++lag)
            step = replace_leaf(step, Recurrence::earlier(lag), terms[terms.size() - 1 - lag]);
        const Found next = exact_value(step, sequence.first + terms.size() - 1);
        if (!is_short(next))
            return std::nullopt;
        terms.push_back(next->to_formula());
    }
    return exact_value(terms[static_cast<std::size_t>((*place - sequence.first).to_integer().value())]);
}

} // namespace

Found exact_value(const Formula& formula, const Rational& n) {
    switch (formula.op()) {
    case Op::number: return if_plain(formula.value());
    case Op::index: return n;
    case Op::pi: return ExactReal(1, {.pi_power = 1});
    case Op::e: return ExactReal(1, {.e_power = 1});
    case Op::partial_sum:
    case Op::partial_product:
    case Op::recurrence: return short_definition(formula, n);
    case Op::if_else: {
        const auto truth = evaluate_condition(formula[0], n, condition_precision);
        return truth ? exact_value(formula[*truth ? 1 : 2], n) : std::nullopt;
    }
    default: break;
    }
    if (formula.arguments().empty() || is_condition(formula.op()))
        return std::nullopt;
    Found result = exact_value(formula[0], n);
    if ((formula.op() == Op::floor || formula.op() == Op::ceil) && !(result && result->is_rational())) {
        // The floor of an irrational number is exact too, once a ball lies between two integers.
        const Ball step = function_of(formula.op()).enclosure(evaluate(formula[0], n, condition_precision + n.bits()));
        return arb_is_int(step.get()) != 0 && step.lower() == step.upper() ? step.lower() : std::nullopt;
    }
    if (result && formula.arguments().size() == 1)
        return formula.op() == Op::sum || formula.op() == Op::product ? result
                                                                      : if_plain(apply_function(formula.op(), *result));
    for (std::size_t position = 1; result && position < formula.arguments().size(); ++position) {
        const Found next = exact_value(formula[position], n);
        result = next ? if_plain(combine(formula.op(), *result, *next)) : std::nullopt;
    }
    return result;
}

std::optional<Rational> evaluate_exactly(const Formula& formula, const Rational& n) {
    const Found result = exact_value(formula, n);
    return result && result->is_rational() ? std::optional(result->rational_part()) : std::nullopt;
}

} // namespace stepcheck::detail
