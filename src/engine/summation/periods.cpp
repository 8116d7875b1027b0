#include "engine/summation/polynomial.hpp"
#include "engine/summation/rearrange.hpp"
#include "language/formulas/evaluate.hpp"
#include "stepcheck/limits.hpp"

namespace stepcheck::detail::sums {
namespace {

/// For a floor, a power of a negative number or a trigonometric function of a polynomial: that polynomial, and its
/// coefficients from the linear one on, in units of the function's period.
struct Periodic {
    ExactPolynomial argument;
    std::vector<Rational> turns;

    [[nodiscard]] Rational period() const {
        Rational unit = 1;
        for (const Rational& turn : turns)
            unit = gcd(unit, turn);
        return 1 / unit;
    }
};

bool is_step(const Formula& formula) {
    return formula.op() == Op::floor || formula.op() == Op::ceil;
}

std::optional<Periodic> periodic_of(const Formula& formula) {
    const bool is_sign = formula.op() == Op::power && !formula[0].has_index() && formula[1].has_index() &&
                         evaluate(formula[0], 0, bound_precision).is_negative();
    const bool is_angle = formula.op() == Op::sin || formula.op() == Op::cos || formula.op() == Op::tan;
    if (!formula.has_index() || !(is_step(formula) || is_sign || is_angle))
        return std::nullopt;
    std::optional<ExactPolynomial> argument = polynomial_of(formula[is_sign ? 1 : 0]);
    if (!argument)
        return std::nullopt;
    const Formula unit = is_angle ? 2 * Formula::pi() : Formula(is_sign ? 2 : 1);
    Periodic result{std::move(*argument)};
    for (std::size_t k = 1; k < result.argument.size(); ++k) {
        const auto turn = evaluate_exactly(result.argument[k].to_formula() / unit);
        if (!turn)
            return std::nullopt;
        result.turns.push_back(*turn);
    }
    return result;
}

struct Periods {
    Rational common = 1;
    bool needed = false;

    void visit(const Formula& formula, bool is_factor) {
        if (!formula.has_index())
            return;
        if (const std::optional<Periodic> periodic = periodic_of(formula)) {
            const Rational period = periodic->period();
            common = common * period / gcd(common, period);
            needed |= is_step(formula) || periodic->turns.size() > 1 || (period > 1 && !is_factor);
            return;
        }
        const bool keeps_factors = formula.op() == Op::sum || formula.op() == Op::product || formula.op() == Op::negate;
        for (const Formula& argument : formula.arguments())
            visit(argument, is_factor && keeps_factors);
    }
};

/// Replaces each periodic function that has period 1 by a smooth one, and writes polynomials in one way.
Formula resolved(const Formula& formula) {
    if (const auto polynomial = polynomial_of(formula))
        return formula_of(*polynomial);
    Formula result = map_arguments(formula, resolved);
    std::optional<Periodic> periodic = periodic_of(result);
    if (!periodic || periodic->period() != 1)
        return result;
    ExactReal& offset = periodic->argument[0];
    if (result.op() == Op::power)
        return pow(Formula(-1), offset.to_formula()) * pow(-result[0], result[1]);
    offset = offset.apply(result.op());
    return is_step(result) ? formula_of(periodic->argument) : offset.to_formula();
}

} // namespace

std::int64_t summed_period_of(const Formula& term) {
    Periods periods;
    periods.visit(term, true);
    return periods.needed && periods.common <= limits::summed_period ? periods.common.to_integer().value() : 0;
}

Pieces group_by_period(const Piece& piece, WaveFactors waves) {
    Periods periods;
    periods.visit(piece.term, waves == WaveFactors::keep);
    const Rational period = periods.common;
    if (!periods.needed || period > limits::summed_period || (piece.last && piece.count() < 4 * period))
        return {};
    std::map<Formula, int> classes;
    for (Rational residue = 0; residue < period; residue += 1)
        ++classes[resolved(substitute_index(piece.term, formula_of({residue, period})))];
    std::vector<Formula> terms{0};
    for (const auto& [term, count] : classes)
        terms.push_back(count == 1 ? term : count * term);

    Piece groups{Formula(Op::sum, std::move(terms)), (piece.first / period).ceil()};
    Pieces pieces{{piece.term, piece.first, groups.first * period - 1}};
    if (piece.last) {
        groups.last = ((*piece.last + 1) / period).floor() - 1;
        pieces.push_back({piece.term, (*groups.last + 1) * period, piece.last});
    }
    pieces.push_back(std::move(groups));
    return pieces;
}

} // namespace stepcheck::detail::sums
