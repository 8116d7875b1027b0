#include "engine/summation/polynomial.hpp"
#include "engine/summation/rearrange.hpp"
#include "language/formulas/evaluate.hpp"
#include "stepcheck/limits.hpp"

#include <utility>

namespace stepcheck::detail::sums {
namespace {

Formula replaced(const Formula& formula, const Formula& part, const Formula& replacement) {
    if (formula == part)
        return replacement;
    if (!formula.has_index())
        return formula;
    return map_arguments(formula, [&](const Formula& argument) { return replaced(argument, part, replacement); });
}

/// As a power of a rational number where it is one, so that exp(n*log(2)) is seen to be an integer.
Formula exponential_of(const Formula& exponent) {
    if (const auto line = polynomial_of(exponent); line && line->size() == 2)
        if (const ExactReal base = (*line)[1].apply(Op::exp); base.is_rational())
            return (*line)[0].apply(Op::exp).to_formula() * pow(base.to_formula(), Formula::index());
    return {Op::exp, {exponent}};
}

/// The real n at which `formula` equals `value`, if it is seen to increase with n: a chain of shifts, positive factors,
/// roots and logarithms.
std::optional<Formula> solve(const Formula& formula, const Formula& value) {
    switch (formula.op()) {
    case Op::index: return value;
    case Op::log: return solve(formula[0], exponential_of(value));
    case Op::sqrt: return solve(formula[0], pow(value, 2));
    case Op::power: {
        const auto exponent = formula[1].has_index() ? std::nullopt : evaluate_exactly(formula[1]);
        return exponent > 0 && exponent < 1 ? solve(formula[0], pow(value, 1 / *exponent)) : std::nullopt;
    }
    case Op::sum:
    case Op::product: break;
    default: return std::nullopt;
    }
    std::vector<Formula> rest = formula.arguments();
    if (std::ranges::count_if(rest, &Formula::has_index) != 1)
        return std::nullopt;
    const Formula inner =
        std::exchange(*std::ranges::find_if(rest, &Formula::has_index), formula.op() == Op::sum ? 0 : 1);
    const Formula constant(formula.op(), std::move(rest));
    if (formula.op() == Op::sum)
        return solve(inner, value - constant);
    return evaluate(constant, 0, bound_precision).is_positive() ? solve(inner, value / constant) : std::nullopt;
}

struct Staircase {
    Formula step;  ///< The floor or ceiling.
    Formula start; ///< The first index at which it is at least n, for n above its first value.
    Rational first_value;
    std::optional<Rational> last_value;

    /// The part of the piece where the staircase has this value.
    [[nodiscard]] std::optional<Piece> part(const Piece& piece, const Rational& value) const {
        const auto first = value == first_value ? piece.first : evaluate_exactly(start, value);
        const auto next = value == last_value ? *piece.last + 1 : evaluate_exactly(start, value + 1);
        if (!first || !next)
            return std::nullopt;
        return Piece{replaced(piece.term, step, value), *first, *next - 1};
    }

    [[nodiscard]] Pieces parts(const Piece& piece, const Rational& from, const Rational& to) const {
        Pieces pieces;
        for (Rational value = from; value <= to; value += 1) {
            std::optional<Piece> next = to - from < limits::summed_steps ? part(piece, value) : std::nullopt;
            if (!next)
                return {};
            pieces.push_back(std::move(*next));
        }
        return pieces;
    }
};

std::optional<Staircase> staircase_of(const Formula& step, const Piece& piece) {
    // The steps of a steep line are mostly empty.
    const auto polynomial = polynomial_of(step[0]);
    if (polynomial && !(polynomial->back().enclose(bound_precision) - rough(1)).is_negative())
        return std::nullopt;
    const bool is_floor = step.op() == Op::floor;
    const auto jump = solve(step[0], is_floor ? Formula::index() : Formula::index() - 1);
    const auto first_value = jump ? evaluate_exactly(step, piece.first) : std::nullopt;
    const auto last_value = first_value && piece.last ? evaluate_exactly(step, *piece.last) : std::nullopt;
    if (!first_value || piece.last.has_value() != last_value.has_value())
        return std::nullopt;
    return Staircase{step, is_floor ? Formula(Op::ceil, {*jump}) : Formula(Op::floor, {*jump}) + 1, *first_value,
                     last_value};
}

/// The innermost first.
std::optional<Staircase> find_staircase(const Formula& formula, const Piece& piece) {
    if (!formula.has_index())
        return std::nullopt;
    for (const Formula& argument : formula.arguments())
        if (auto found = find_staircase(argument, piece))
            return found;
    return formula.op() == Op::floor || formula.op() == Op::ceil ? staircase_of(formula, piece) : std::nullopt;
}

/// The sum over first <= n < next of any combination of 1, n, (-1)^n and 1/(n + k).
std::optional<Formula> sum_over_step(const Formula& term, const Formula& first, const Formula& next, bool inverted) {
    if (!term.has_index())
        return (inverted ? 1 / term : term) * (next - first);
    if (const std::optional<LinearMap> line = line_of(term)) {
        const Rational shift = line->offset / line->slope;
        if (inverted)
            return (Formula(Op::harmonic, {next + (shift - 1)}) - Formula(Op::harmonic, {first + (shift - 1)})) /
                   line->slope;
        return line->slope * (next - first) * ((next + first - 1) / 2 + shift);
    }
    if (term.op() == Op::power && !term[0].has_index() && evaluate_exactly(term[0]) == -1) {
        const std::optional<LinearMap> line = line_of(term[1]);
        if (line && line->slope == 1)
            return (substitute_index(term, first) - substitute_index(term, next)) / 2;
    }
    if (term.op() == Op::reciprocal)
        return sum_over_step(term[0], first, next, !inverted);
    if (term.op() == Op::negate)
        return sum_over_step(-1 * term[0], first, next, inverted);
    const bool is_sum = term.op() == Op::sum && !inverted;
    if (!is_sum && (term.op() != Op::product || std::ranges::count_if(term.arguments(), &Formula::has_index) != 1))
        return std::nullopt;
    std::vector<Formula> parts;
    for (const Formula& part : term.arguments()) {
        const auto total = is_sum || part.has_index() ? sum_over_step(part, first, next, inverted)
                           : inverted                 ? 1 / part
                                                      : part;
        if (!total)
            return std::nullopt;
        parts.push_back(*total);
    }
    return Formula(term.op(), std::move(parts));
}

} // namespace

Pieces group_by_step(const Piece& piece) {
    const std::optional<Staircase> stairs = find_staircase(piece.term, piece);
    if (!stairs)
        return {};
    const Formula n = Formula::index();
    const auto total = sum_over_step(replaced(piece.term, stairs->step, Formula::parameter("step")), stairs->start,
                                     substitute_index(stairs->start, n + 1), false);
    if (!total)
        return {};
    if (stairs->last_value == stairs->first_value)
        return stairs->parts(piece, stairs->first_value, stairs->first_value);
    Piece steps{substitute(*total, {{"step", n}}), stairs->first_value + 1};
    Pieces pieces = stairs->parts(piece, stairs->first_value, stairs->first_value);
    if (const auto& last_value = stairs->last_value; last_value && !pieces.empty()) {
        const std::optional<Piece> last = stairs->part(piece, *last_value);
        if (!last)
            return {};
        pieces.push_back(*last);
        steps.last = *last_value - 1;
    }
    if (!pieces.empty())
        pieces.push_back(std::move(steps));
    return pieces;
}

Pieces split_into_steps(const Piece& piece) {
    constexpr int shortest_mean_step = 100;
    const std::optional<Staircase> stairs = piece.last ? find_staircase(piece.term, piece) : std::nullopt;
    if (!stairs || (*stairs->last_value - stairs->first_value) * shortest_mean_step > piece.count())
        return {};
    return stairs->parts(piece, stairs->first_value, *stairs->last_value);
}

} // namespace stepcheck::detail::sums
