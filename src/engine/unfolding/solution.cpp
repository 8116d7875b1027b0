#include "engine/unfolding/solution.hpp"
#include "engine/algebra/functions.hpp"
#include "engine/algebra/outcomes.hpp"
#include "engine/algebra/powers.hpp"
#include "engine/algebra/to_formula.hpp"
#include "engine/asymptotics/growth.hpp"
#include "engine/asymptotics/harmonics.hpp"
#include "language/formulas/definitions.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

/// A positive function G with G(n) − rate(n)·G(n − 1) ~ gain·m, for the order m that it was sought for.
struct Antidifference {
    Formula shape;
    Expr difference;
    Expr gain;
};

class Solver {
public:
    Solver(Expander& expander, const LinearEquation& equation)
        : expander_(expander), algebra_(expander.algebra()), lowering_(expander), equation_(equation),
          rest_(equation.forcing) {}

    Solution run(int terms, bool until_fading) && {
        for (int taken = 0;; ++taken) {
            const LeadingMonomial lead = leading_monomial(expander_, rest_, ZeroExponents::may_stay);
            if (expander_.sign(lead.profile).is_zero() && expander_.sign(rest_).is_zero())
                break;
            const bool wants_more =
                taken < terms || (until_fading && taken < limits::summed_terms && !rest_.traits().parametric &&
                                  compare(expander_, rest_, Yardstick::bertrand).order >= 0);
            if (!wants_more || !take(lead)) {
                bound(lead);
                break;
            }
        }
        return std::move(solution_);
    }

private:
    Expander& expander_;
    Algebra& algebra_;
    Lowering lowering_;
    const LinearEquation& equation_;
    Expr rest_;
    Solution solution_;

    [[nodiscard]] Expr against_homogeneous(const Formula& shape) {
        const Expr x = lowering_.lower(shape);
        return equation_.homogeneous == Expr() ? x : x / equation_.homogeneous;
    }

    [[nodiscard]] bool fades(const Formula& shape) { return tends_to_zero(expander_, against_homogeneous(shape)); }

    /// Nothing rests on the guesses, since the difference of each is computed. One that misses by a factor is divided
    /// by it, and one that solves the homogeneous equation takes on the next logarithm.
    [[nodiscard]] Antidifference antidifference(const std::vector<ScalePower>& powers, const Formula& rate) {
        const Expr order = to_expr(algebra_, powers);
        int depth = -1;
        bool is_steep = rate != 1;
        for (const ScalePower& power : powers) {
            depth = std::max(depth, power.scale->log_depth);
            is_steep = is_steep || power.scale->is_exponential();
        }
        std::vector<Expr> tried;
        Expr guess = is_steep ? order : order * algebra_.index();
        while (std::ssize(tried) < limits::guesses_at_a_sum) {
            const Formula shape = to_formula(guess);
            const Expr difference =
                lowering_.lower(shape) - lowering_.lower(rate) * lowering_.lower(shifted(shape, -1));
            const auto [miss, gain] = leading_monomial(expander_, difference / order);
            if (gain.traits().varies)
                break;
            if (miss.empty() && !gain.is_zero())
                return {shape, difference, gain};
            tried.push_back(guess);
            const bool overshoots = !gain.is_zero() && compare(expander_, difference / order, Yardstick::one).order > 0;
            // Where the terms fall faster than any geometric ones, each outweighs all that follow it.
            if (tried.size() == 1 && is_steep && overshoots)
                guess = lowering_.lower(shifted(shape / rate, 1));
            else if (!gain.is_zero())
                guess = guess / to_expr(algebra_, miss);
            if (gain.is_zero() || std::ranges::count(tried, guess) > 0)
                guess = (overshoots ? guess : tried.back()) * expander_.basis().iterated_log(++depth)->atom;
            guess = guess * expander_.sign(guess).value().value_or(1);
        }
        throw Blocked("cannot sum terms of the order of " + describe(order));
    }

    /// A wave of constant frequency, times an order that changes by a bounded ratio, has a sum of the same form.
    [[nodiscard]] bool take_waves(const std::vector<Harmonics::Wave>& waves, Expr order) {
        const Formula shape = to_formula(order);
        const Expr before = lowering_.lower(equation_.rate) * lowering_.lower(shifted(shape, -1));
        const std::optional<Expr> ratio = bounded_profile(expander_, before / order);
        std::vector<Solution::Part> parts;
        Expr taken = algebra_.zero();
        for (const auto& [phase, sine, cosine] : waves) {
            const Expr frequency = phase / algebra_.index();
            if (!ratio || ratio->traits().varies || frequency.traits().varies)
                return false;
            const Expr alpha = -*ratio * cos(frequency) + 1;
            const Expr beta = *ratio * sin(frequency);
            const Expr size = alpha * alpha + beta * beta;
            if (expander_.sign(size).is_zero())
                return false;
            const Expr a = (alpha * cosine - beta * sine) / size;
            const Expr b = (beta * cosine + alpha * sine) / size;
            const Expr cos_wave = cos(phase, Argument::unbounded);
            const Expr sin_wave = sin(phase, Argument::unbounded);
            const Expr wave_before = (a * cos(frequency) - b * sin(frequency)) * cos_wave +
                                     (a * sin(frequency) + b * cos(frequency)) * sin_wave;
            taken = taken + (cosine * cos_wave + sine * sin_wave) * order - (before - *ratio * order) * wave_before;
            for (const auto& [coefficient, op] : {std::pair{a, Op::cos}, {b, Op::sin}})
                if (!coefficient.is_zero())
                    parts.push_back({coefficient, shape * call(op, to_formula(phase)), fades(shape)});
        }
        rest_ = rest_ - taken;
        solution_.parts.insert(solution_.parts.end(), parts.begin(), parts.end());
        return true;
    }

    [[nodiscard]] bool take(const LeadingMonomial& lead) {
        const std::optional<Harmonics> sum =
            lead.profile.traits().oscillates ? harmonics_of(lead.profile) : Harmonics{lead.profile};
        if (!sum || (!sum->waves.empty() && !take_waves(sum->waves, to_expr(algebra_, lead.powers))))
            return false;
        // Written as a sum of waves, the profile is the same function in another form.
        if (lead.profile.traits().oscillates) {
            Expr waves = sum->steady;
            for (const auto& [phase, sine, cosine] : sum->waves)
                waves = waves + sine * sin(phase, Argument::unbounded) + cosine * cos(phase, Argument::unbounded);
            rest_ = rest_ + (waves - lead.profile) * to_expr(algebra_, lead.powers);
        }
        if (!sum->steady.is_zero()) {
            const auto [shape, difference, gain] = antidifference(lead.powers, equation_.rate);
            solution_.parts.push_back({sum->steady / gain, shape, fades(shape)});
            rest_ = rest_ - difference * solution_.parts.back().coefficient;
        }
        return true;
    }

    /// Stolz's theorem bounds the rest by the antidifference of its order, from both sides if it keeps its sign.
    void bound(const LeadingMonomial& lead) {
        const auto [shape, difference, gain] =
            antidifference(lead.powers, equation_.rate_sign > 0 ? equation_.rate : -equation_.rate);
        const int direction = expander_.sign(gain).value().value();
        const Expr size = against_homogeneous(shape);
        const bool is_sharp = tends_to_zero(expander_, direction > 0 ? power(size, -1) : size);
        solution_.keeps_constant = direction < 0;
        Solution::Remainder& remainder =
            solution_.remainder.emplace(Solution::Remainder{.order = shape, .fades = direction < 0 && is_sharp});
        const Sign sign = is_sharp && equation_.rate_sign > 0 ? expander_.sign(lead.profile) : Sign();
        if (sign.firm && !lead.profile.traits().oscillates) {
            remainder.span = lead.profile / gain;
            remainder.least = remainder.span * Rational(1, 2);
        } else if (sign.firm) {
            remainder.least = algebra_.fresh(AtomKind::constant) * (direction * sign.value().value());
            remainder.span = algebra_.fresh(AtomKind::constant) * (direction * sign.value().value());
        } else if (const Sign whole = expander_.sign(rest_);
                   remainder.fades && equation_.rate_sign > 0 && !whole.is_mixed()) {
            remainder.least = algebra_.zero();
            remainder.span = algebra_.fresh(AtomKind::constant) * (whole.is_weakly(1) ? -1 : 1);
        } else {
            remainder.least = -algebra_.fresh(AtomKind::constant);
            remainder.span = remainder.least * -2;
        }
    }
};

} // namespace

bool Solution::fades() const {
    return (!remainder || remainder->fades) && std::ranges::all_of(parts, &Part::fades);
}

Expr Solution::at(Lowering& lowering, const Formula& place) {
    const Expr where = lowering.lower(place);
    Expr total = where.algebra().zero();
    for (const Part& part : parts)
        total = total + part.coefficient * lowering.lower(substitute_index(part.shape, place));
    if (!remainder)
        return total;
    Expr& symbol = symbols[where];
    if (symbol == Expr())
        symbol = where.algebra().fresh(AtomKind::opaque);
    return total +
           (remainder->least + remainder->span * symbol) * lowering.lower(substitute_index(remainder->order, place));
}

Solution solve(Expander& expander, const LinearEquation& equation, int terms, bool until_fading) {
    return Solver(expander, equation).run(terms, until_fading);
}

Expr some_bounded(Algebra& algebra) {
    const Expr size = algebra.fresh(AtomKind::constant);
    return size * (algebra.fresh(AtomKind::opaque) * 2 + -1);
}

Expr some_between_positive_bounds(Algebra& algebra) {
    const Expr least = algebra.fresh(AtomKind::constant);
    const Expr span = algebra.fresh(AtomKind::constant);
    return least + span * algebra.fresh(AtomKind::opaque);
}

} // namespace stepcheck::detail
