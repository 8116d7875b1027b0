#include "engine/summation/summation.hpp"

#include "engine/summation/modeller.hpp"
#include "engine/summation/polynomial.hpp"
#include "language/formulas/definitions.hpp"
#include "language/formulas/evaluate.hpp"
#include "stepcheck/limits.hpp"

#include <cmath>

namespace stepcheck::detail::sums {
namespace {

double radius_size(const Ball& x) {
    Ball radius(bound_precision);
    arb_get_rad_arb(radius.get(), x.get());
    return x.is_finite() ? size_in_bits(radius.get()) : std::numeric_limits<double>::infinity();
}

bool has_bits(const Ball& x, long bits) {
    return x.is_finite() && arb_rel_accuracy_bits(x.get()) >= bits;
}

constexpr std::int64_t function_cost = 12;

/// The work of one evaluation, in multiplications.
std::int64_t cost_of(const Formula& formula) {
    const bool is_square_or_cube = formula.op() == Op::power && (formula[1] == 2 || formula[1] == 3);
    std::int64_t cost = formula.op() >= Op::power && !is_square_or_cube ? function_cost : 1;
    for (const Formula& argument : formula.arguments())
        cost += cost_of(argument);
    return cost;
}

/// Picks the variable x = slope*n + offset of the expansion. The argument of a logarithm is best, since any other
/// choice gives a series in two variables. Failing that, the largest shift keeps every other one small beside x.
struct VariableChoice {
    int rank = -1;
    LinearMap line;

    void visit(const Formula& formula, int place_rank) {
        if (!formula.has_index())
            return;
        if (const std::optional<LinearMap> found = line_of(formula)) {
            const LinearMap candidate =
                place_rank == 2 && found->slope.sign() > 0 ? *found : LinearMap{1, found->offset / found->slope};
            if (place_rank > rank ||
                (place_rank == rank && candidate.offset / candidate.slope > line.offset / line.slope))
                *this = {place_rank, candidate};
            return;
        }
        const Op op = formula.op();
        // Shifts in a condition or an exponent cost nothing.
        const std::size_t first = op == Op::if_else ? 1 : 0;
        const std::size_t end = op == Op::power ? 1 : formula.arguments().size();
        const bool counts = op == Op::factorial || op == Op::harmonic || op == Op::binomial;
        for (std::size_t k = first; k < end; ++k)
            visit(formula[k], op == Op::log ? 2 : static_cast<int>(counts));
    }
};

/// One attempt at a sum, at one working precision.
class Summation {
public:
    Summation(long goal, long working, Budget& budget)
        : goal_(goal), working_(working), precision_(working + 48), budget_(budget) {}

    [[nodiscard]] SumMethod method() const { return method_; }

    [[nodiscard]] Ball sum(const Piece& piece) {
        if (is_short(piece))
            return term_by_term(piece);
        Pieces pieces = group_by_step(piece);
        if (pieces.empty())
            pieces = group_by_period(piece, WaveFactors::keep);
        return pieces.empty() ? head_and_tail(piece) : sum_each(pieces, &Summation::sum);
    }

    [[nodiscard]] Ball term_by_term(const Piece& piece) {
        const std::int64_t cost = cost_of(piece.term);
        Ball total(precision_);
        for (Rational n = piece.first; n <= *piece.last && total.is_finite(); n += 1) {
            budget_.spend(cost, precision_);
            total = total + evaluate(piece.term, n, precision_);
        }
        return total;
    }

private:
    /// Terms change steeply if they do so by `steep_bits` in `span` steps. Then it is quickest to add them up.
    static constexpr int span = 16;
    static constexpr double steep_bits = 4;

    long goal_;
    long working_;
    long precision_;
    Budget& budget_;
    SumMethod method_ = SumMethod::term_by_term;

    [[nodiscard]] std::int64_t short_count() const { return 2 * working_ + 64; }
    [[nodiscard]] bool is_short(const Piece& piece) const { return piece.last && piece.count() <= short_count(); }

    [[nodiscard]] Ball sum_each(const Pieces& pieces, Ball (Summation::*add_up)(const Piece&)) {
        budget_.spend(cost_of(pieces.back().term), 0);
        Ball total(precision_);
        for (const Piece& piece : pieces)
            total = total + (this->*add_up)(piece);
        return total;
    }

    /// A finite sum on which the expansion at infinity does not hold yet.
    [[nodiscard]] Ball head(const Piece& piece) {
        if (is_short(piece))
            return term_by_term(piece);
        if (const Pieces steps = split_into_steps(piece); !steps.empty())
            return sum_each(steps, &Summation::sum);
        const Pieces groups = group_by_period(piece, WaveFactors::resolve);
        return groups.empty() ? by_windows(piece) : sum_each(groups, &Summation::head);
    }

    [[nodiscard]] Ball window(const Piece& piece, TailScale& scale) const {
        const ModelRing algebra(scale, Reach::window, working_ + 8);
        const Model offset{{{TailMonomial::level(0, -1), {Ball(piece.count() / 2, precision_)}}}};
        Modeller expander(algebra, algebra.add(algebra.constant({(piece.first + *piece.last) / 2}), offset),
                          piece.first.sign() >= 0);
        return sum_window(algebra, expander.expand(piece.term), piece.count());
    }

    /// The windows widen while the term has a Taylor model on them, and narrow to pass a kink or a pole.
    [[nodiscard]] Ball by_windows(const Piece& piece) {
        TailScale scale(least_start, precision_, budget_);
        Ball total(precision_);
        Rational width = std::max((piece.first.abs() / 4).floor(), Rational(short_count()));
        for (Rational next = piece.first; next <= *piece.last && total.is_finite();) {
            const Piece part{piece.term, next, std::min(next + width - 1, *piece.last)};
            try {
                total = total + (is_short(part) ? term_by_term(part) : window(part, scale));
                next = *part.last + 1;
                width = (width * Rational(3, 2)).ceil();
            } catch (const Unsuitable&) {
                budget_.spend(10 * cost_of(piece.term), 0);
                width = (part.count() / 2).floor();
            }
        }
        return total;
    }

    /// The larger of two neighbours, since one may vanish by chance.
    [[nodiscard]] double size_near(const Formula& term, const Rational& n) const {
        const long precision = std::min(precision_, 64 + 2 * n.bits() + working_ - goal_);
        return std::max(size_in_bits(evaluate(term, n, precision).get()),
                        size_in_bits(evaluate(term, n + 1, precision).get()));
    }

    /// How many terms it takes to fall by `bits` at the rate seen over one span, or 0 if that rate is not steep.
    [[nodiscard]] static std::int64_t steep_stretch(double bits, double change, std::int64_t most) {
        if (!std::isfinite(change) || change <= steep_bits)
            return 0;
        const double stretch = bits * span / change;
        return stretch < static_cast<double>(most) ? static_cast<std::int64_t>(std::max(stretch, 0.0)) + 2 : most;
    }

    /// The sum from `piece.first` on by the expansion at infinity. Without `negligible`, only that of its error.
    [[nodiscard]] TailSum tail(const Piece& piece, const LinearMap& variable, long accuracy,
                               std::optional<double> negligible) const {
        const Rational start = variable.at(piece.first);
        TailScale scale(start, accuracy + 32 + working_ - goal_, budget_);
        const ModelRing algebra(scale, Reach::tail, accuracy);
        const Model x{{{TailMonomial::level(0), {Ball(start, scale.precision()), ExactComplex{1}}}}};
        const Lattice lattice{variable.slope, piece.last ? std::optional(variable.at(*piece.last + 1)) : std::nullopt};
        try {
            Modeller expander(algebra,
                              algebra.times(algebra.add(x, algebra.constant({-variable.offset})), {1 / variable.slope}),
                              piece.first.sign() >= 0);
            const Model& model = expander.expand(piece.term);
            return negligible ? sum_tail(algebra, model, lattice, *negligible)
                              : TailSum{sum_errors(algebra, model, lattice)};
        } catch (const Unsuitable&) {
            return {Ball::not_finite(precision_)};
        }
    }

    /// Adds the terms of `rest` before `cut` to the total.
    void advance(Piece& rest, Ball& total, Rational cut) {
        if (rest.last)
            cut = std::min(cut, *rest.last + 1);
        if (cut > rest.first) {
            total = total + head({rest.term, rest.first, cut - 1});
            rest.first = std::move(cut);
        }
    }

    /// Adds up terms for as long as they change steeply, and at least up to `cut` unless they become negligible.
    /// Returns by how many bits what is left seems to be smaller than the total.
    double pass_steep_terms(Piece& rest, Ball& total, const Rational& cut) {
        bool has_risen = false;
        for (std::int64_t most = span; !is_short(rest) && total.is_finite(); most = std::min(2 * most, short_count())) {
            const double here = size_near(rest.term, rest.first);
            const double smaller = size_in_bits(total.get()) - here - static_cast<double>(rest.first.bits());
            const double missing = static_cast<double>(working_ + 16) - smaller;
            if (missing < 0)
                return smaller;
            const double change = here - size_near(rest.term, rest.first + span);
            has_risen |= -change > steep_bits;
            std::int64_t stretch =
                steep_stretch(change < 0 ? std::numeric_limits<double>::infinity() : missing, std::abs(change), most);
            // A term such as binomial(n, 1000)/2^n starts with zeros.
            if (here == -std::numeric_limits<double>::infinity() && rest.first < limits::summed_steps / 2 &&
                std::isfinite(size_near(rest.term, limits::summed_steps / 2)))
                stretch = most;
            // The peak of a term such as 1000^n/n! is flat but narrow.
            if (stretch == 0 && has_risen && size_near(rest.term, 2 * rest.first + 4 * short_count()) < here - missing)
                stretch = most;
            if (stretch == 0 && rest.first >= cut)
                return std::isnan(smaller) ? 0 : smaller;
            advance(rest, total, stretch == 0 ? cut : rest.first + stretch);
        }
        return 0;
    }

    /// If the last terms of a finite sum rise steeply, they outweigh all before them.
    [[nodiscard]] Ball take_steep_end(Piece& rest) {
        const double change = size_near(rest.term, *rest.last - 1) - size_near(rest.term, *rest.last - 1 - span);
        const auto bits = static_cast<double>(2 * (working_ + rest.last->bits()));
        const Piece end{rest.term,
                        std::max(rest.first, *rest.last + 1 - steep_stretch(bits, change, 8 * short_count())),
                        rest.last};
        rest.last = end.first - 1;
        return term_by_term(end);
    }

    /// Moves the cut between head and tail outwards until the tail is accurate enough.
    [[nodiscard]] Ball head_and_tail(Piece rest) {
        VariableChoice choice;
        choice.visit(rest.term, 0);
        const LinearMap& variable = choice.line;
        const Rational shift = variable.offset / variable.slope;
        Ball total = rest.last ? take_steep_end(rest) : Ball(precision_);
        Ball best = Ball::not_finite(precision_);
        try {
            advance(rest, total,
                    std::max({(least_start / variable.slope - shift).ceil(), Rational(0), rest.first + 1}));
            // A later cut shortens the expansion, which pays where the terms are cheap.
            Rational cut = ((cost_of(rest.term) <= function_cost + 2 ? working_ : working_ / 2) + 8 - shift).ceil();
            for (int round = 0; round < limits::summation_rounds && total.is_finite(); ++round) {
                const long least_accuracy = std::min(working_, 24 + 4 * std::max(cut, rest.first).bits());
                // A rough expansion tells whether the head up to the cut is worth its cost.
                if (round == 0 || (rest.last && cut > *rest.last) ||
                    tail({rest.term, cut, rest.last}, variable, least_accuracy, std::nullopt).value.is_finite()) {
                    if (round > 0)
                        advance(rest, total, cut);
                    const double smaller = pass_steep_terms(rest, total, cut);
                    if (is_short(rest))
                        return total + term_by_term(rest);
                    // A tail far below the total needs fewer bits, and one that fell short may have cancelled.
                    const double saved = round == 0 ? std::clamp(smaller, 0.0, static_cast<double>(working_)) : -32;
                    const TailSum found =
                        tail(rest, variable, std::max(least_accuracy, working_ + 10 - static_cast<long>(saved)),
                             size_in_bits(total.get()) - static_cast<double>(working_ + 10));
                    if (const Ball whole = total + found.value; radius_size(whole) < radius_size(best)) {
                        best = whole;
                        method_ = std::max(method_, found.method);
                    }
                    if (has_bits(best, goal_) || radius_size(total) >= radius_size(found.value))
                        break;
                }
                const Rational distance = std::max(cut, rest.first) + shift;
                cut = (distance * *Rational(2).pow(round < 8 ? 2 : distance.bits() / 4) - shift).ceil();
            }
        } catch (const OutOfWork&) {
            return best;
        }
        return best;
    }
};

/// No model is known of a term with a sum, product or recurrence in it, but each can follow from the last.
TailSum sum_of_definitions(const Piece& piece, long bits) {
    const Formula whole = Accumulation::over(Op::partial_sum, piece.term, piece.first, *piece.last).formula();
    Ball value = evaluate(whole, 0, bits + 16);
    if (value.is_finite() && !has_bits(value, bits))
        value = evaluate(whole, 0, 4 * bits);
    return {std::move(value), SumMethod::term_by_term};
}

/// Cancellation shows only in the result. Then the sum is done again with more bits. Returns `best` if that is
/// narrower.
TailSum with_rising_precision(const Piece& piece, long bits, std::int64_t work, Ball (Summation::*add_up)(const Piece&),
                              TailSum best) {
    Budget budget(work);
    long working = bits;
    try {
        for (int attempt = 0; attempt < limits::summation_attempts && !has_bits(best.value, bits) && !budget.is_spent();
             ++attempt) {
            Summation summation(bits, working, budget);
            const Ball value = (summation.*add_up)(piece);
            if (radius_size(value) < radius_size(best.value))
                best = {value, summation.method()};
            if (has_bits(value, 1))
                working += std::max(bits - arb_rel_accuracy_bits(value.get()), 0L) + 32;
            else
                working += std::max({working, 2 * piece.first.bits(), piece.last ? piece.last->bits() : 0});
        }
    } catch (const OutOfWork&) {
        return best;
    }
    return best;
}

} // namespace

TailSum enclose_sum(const Piece& piece, long bits, Care effort) {
    // A sum that falls short at a quarter of the bits would only fall short more slowly at all of them.
    constexpr long fewest_bits_with_trial = 700;
    TailSum best{Ball::not_finite(bits)};
    if (piece.term.has_definition())
        return piece.last ? sum_of_definitions(piece, bits) : best;
    if (bits > fewest_bits_with_trial) {
        best = enclose_sum(piece, bits / 4, effort);
        if (!has_bits(best.value, bits / 4))
            return best;
    }
    const std::int64_t work =
        effort == Care::glance ? 100'000 : 4'000'000 + (20'000 + 30 * summed_period_of(piece.term)) * bits;
    best = with_rising_precision(piece, bits, work, &Summation::sum, std::move(best));
    // Where no expansion helps, the terms may be few enough to be visited.
    if (piece.last && piece.count() * cost_of(piece.term) <= work)
        best = with_rising_precision(piece, bits, work, &Summation::term_by_term, std::move(best));
    return best;
}

} // namespace stepcheck::detail::sums
