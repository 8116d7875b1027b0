#include "engine/algebra/outcomes.hpp"
#include "engine/algebra/polynomial_factors.hpp"
#include "engine/algebra/powers.hpp"
#include "engine/algebra/to_formula.hpp"
#include "engine/algebra/zero_test.hpp"
#include "engine/ranges/block_truth.hpp"
#include "engine/ranges/faults.hpp"
#include "engine/unfolding/constants.hpp"
#include "engine/unfolding/orbit_rates.hpp"
#include "engine/unfolding/throughout.hpp"
#include "engine/unfolding/unfolder.hpp"
#include "language/formulas/derivative.hpp"
#include "language/formulas/evaluate.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stepcheck::detail {

/// Finds where x(n + 1) = g(x(n)) goes, and how fast (lemma "Orbits").
class OrbitStudy {
public:
    using Orbit = Unfolder::Orbit;

    OrbitStudy(Unfolder& unfolder, const Recurrence& sequence)
        : unfolder_(unfolder), expander_(unfolder.expander_), sequence_(sequence),
          whole_(sequence.at(Formula::index())),
          map_(replace_leaf(sequence.step, Recurrence::earlier(), Formula::index())) {}

    [[nodiscard]] Orbit run() {
        if (std::optional<Orbit> orbit = whole_.has_parameter() ? by_formulas() : by_numbers())
            return *std::move(orbit);
        throw Blocked("the terms of " + sequence_.name +
                      " were not shown to enter an interval on which they are monotone or the step contracts" +
                      (whole_.has_parameter() ? "; values for the parameters would help" : ""));
    }

private:
    static constexpr int exact_terms = 3;
    static constexpr long precision = 128;

    Unfolder& unfolder_;
    Expander& expander_;
    const Recurrence& sequence_;
    Formula whole_;
    Formula map_; ///< g, with n for its real argument.

    [[nodiscard]] Formula image_of(const Formula& x) const { return substitute_index(map_, x); }
    [[nodiscard]] Formula tidy(const Formula& constant) { return to_formula(unfolder_.whole_form(constant)); }

    [[nodiscard]] bool is_fixed(const Formula& x) {
        try {
            return unfolder_.sign_of(image_of(x) - x) == 0;
        } catch (const Undefined&) {
            return false;
        } catch (const Blocked&) {
            return false;
        }
    }

    [[nodiscard]] bool is_continuous() const {
        return !map_.has_definition() && !contains(map_, Op::floor) && !contains(map_, Op::ceil) &&
               !contains(map_, Op::if_else);
    }

    [[nodiscard]] Orbit staying_at(const Formula& x) {
        const Expr value = unfolder_.whole_form(x);
        return {[value](Lowering&, const Formula&) { return value; }, Rewrite{Rewrite::Kind::settled, whole_, x},
                value};
    }

    /// The term at this index is x, and comes back after two steps.
    [[nodiscard]] Orbit alternating(const Formula& x, const Rational& index) {
        const Formula form = tidy((x + image_of(x)) / 2) +
                             tidy((x - image_of(x)) / 2) * pow(Formula(-1), plus(Formula::index(), -index));
        return {
            [form](Lowering& lowering, const Formula& place) { return lowering.lower(substitute_index(form, place)); },
            Rewrite{Rewrite::Kind::closed_form, whole_, form}};
    }

    /// Throws if one of the terms before this index is proved to lie where the step is undefined.
    void require_steps_defined(const Rational& last) const {
        Terms terms(precision);
        const std::vector<Fault> faults = faults_of(map_);
        for (Rational index = sequence_.first; index <= last && terms.at(whole_, index).is_finite(); index += 1)
            for (const Fault& fault : faults)
                if (terms.holds(substitute_index(whole_condition(fault), whole_), index) == true)
                    throw Undefined(
                        fmt::format("the step of {} is undefined at n = {}", sequence_.name, index.to_string()));
    }

    /// The terms are monotone from one that lies on this `side` of the limit, and no further from it than `reach`.
    [[nodiscard]] std::optional<Orbit> towards(const Formula& limit, int side, const Formula& reach) {
        const Formula u = Formula::index();
        const Formula point = limit == 0 ? (side > 0 ? u : -u) : side > 0 ? limit + u : limit - u;
        const Formula next = limit == 0 && side > 0 ? map_ : side * (image_of(point) - limit);
        Throughout all(expander_, {0, reach, true, true});
        // With parameters a quotient by u is more often monotone, and enclosures of it would be no good.
        const bool is_between = is_continuous() && all.is_defined(next) &&
                                (whole_.has_parameter() ? all.is_positive(1 - next / u) && all.is_positive(next / u)
                                                        : all.is_positive(u - next) && all.is_positive(next));
        if (!is_between)
            return std::nullopt;
        const Expr value = unfolder_.whole_form(limit);
        const AtPlace size = rate_of_growth(expander_, 1 / substitute_index(next, 1 / u), unfolder_.terms_);
        unfolder_.was_cut_short_ = true;
        return Orbit{[value, side, size](Lowering& lowering, const Formula& place) {
                         return value + power(size(lowering, place), -1) * side;
                     },
                     Rewrite{side > 0 ? Rewrite::Kind::falls_to : Rewrite::Kind::rises_to, whole_, limit}, value};
    }

    /// The terms run off to this `side`, from one that is at least `from` that way.
    [[nodiscard]] std::optional<Orbit> away(int side, const Formula& from) {
        const Formula v = Formula::index();
        const Formula next = side > 0 ? map_ : -image_of(-v);
        if (Throughout all(expander_, {from, std::nullopt, true});
            !is_continuous() || !all.is_defined(next) || !all.is_positive(next - v))
            return std::nullopt;
        const AtPlace size = rate_of_growth(expander_, next, unfolder_.terms_);
        unfolder_.was_cut_short_ = true;
        return Orbit{[side, size](Lowering& lowering, const Formula& place) { return size(lowering, place) * side; },
                     side > 0 ? Rewrite{Rewrite::Kind::rises_to, whole_, Formula::infinity()}
                              : Rewrite{Rewrite::Kind::falls_to, whole_, -Formula::infinity()}};
    }

    /// 0, and the roots of the linear factors of g(x) − x.
    [[nodiscard]] std::vector<Formula> plain_fixed_points() {
        std::vector<Formula> points{0};
        const Expr index = expander_.algebra().index();
        const Expr gap = unfolder_.whole_form(map_) - index;
        const Expr numerator = factor_out(over_common_denominator(gap).value_or(Factored{.rest = gap}).rest).rest;
        std::vector<PolynomialFactor> factors = polynomial_factors(numerator);
        factors.push_back({numerator});
        for (const PolynomialFactor& factor : factors) {
            const Expr offset =
                terms_where(factor.base, [](const Term& term) { return !term.monomial->traits.varies; });
            const Expr slope = (factor.base - offset) * power(index, -1);
            if (!slope.traits().varies && !offset.is_zero() && !expander_.sign(slope).is_zero())
                points.push_back(to_formula(-offset / slope));
        }
        return points;
    }

    [[nodiscard]] std::optional<Orbit> by_formulas() {
        Formula x = sequence_.starts[0];
        for (int step = 1; step < exact_terms; ++step, x = tidy(image_of(x))) {
            const int direction = unfolder_.sign_of(image_of(x) - x).value();
            if (direction == 0)
                return staying_at(x);
            for (const Formula& limit : plain_fixed_points())
                if (unfolder_.sign_of(limit - x) == direction)
                    if (std::optional<Orbit> orbit = towards(limit, -direction, tidy(direction * (limit - x))))
                        return orbit;
            if (std::optional<Orbit> orbit = away(direction, tidy(direction * x)))
                return orbit;
        }
        return std::nullopt;
    }

    /// A short fraction that is at least the value, and not much more.
    [[nodiscard]] static std::optional<Rational> short_upper(const Ball& x) {
        Ball rounded(precision);
        arb_set_round(rounded.get(), x.get(), 24);
        return rounded.upper();
    }

    /// `term` lies on this side of the limit.
    [[nodiscard]] std::optional<Orbit> towards(const Formula& limit, int side, const Ball& term) {
        const Ball gap = (term - evaluate(limit, 0, precision)) * Ball(side, precision);
        const std::optional<Rational> reach = gap.is_positive() ? short_upper(gap) : std::nullopt;
        return reach ? towards(limit, side, *reach) : std::nullopt;
    }

    /// Whether the map moves a point in this direction, and not past 0 if that is the way. It spares hopeless proofs.
    [[nodiscard]] bool moves(const std::optional<Rational>& x, int direction) const {
        if (!x)
            return false;
        const Ball next = evaluate(map_, *x, precision) * Ball(direction, precision);
        return !(next - Ball(*x * direction, precision)).is_negative() &&
               (x->sign() == direction || !next.is_positive());
    }

    [[nodiscard]] Orbit contracting(const Contraction& found, const Rational& index, const Ball& term, int side) {
        const std::vector<Formula> guesses = guess_closed_forms(found.fixed_point.lower().value());
        const auto exact = std::ranges::find_if(guesses, [&](const Formula& guess) {
            return found.interval.includes(Range::around(evaluate(guess, 0, 2 * precision))) && is_fixed(guess);
        });
        const Formula limit = exact != guesses.end() ? tidy(*exact) : sequence_.at(Formula::infinity());
        const Expr value = exact != guesses.end() ? unfolder_.whole_form(limit) : unfolder_.constant(limit);
        const Rewrite fact{Rewrite::Kind::contracts_to, whole_, limit};
        Algebra& algebra = expander_.algebra();
        const Formula slope = derivative(map_).value();
        const std::optional<Formula> bend = derivative(slope);
        std::int64_t work = 0;
        if (side != 0 && (found.slopes.is_positive() || found.slopes.is_negative()) && bend &&
            range_on(*bend, found.interval, work).is_bounded()) {
            const int turn = found.slopes.is_positive() ? 1 : -1;
            const Expr rate = log(Lowering(expander_, value).lower(slope) * turn);
            const Expr gain = algebra.fresh(AtomKind::constant) * side;
            auto errors = std::make_shared<Solution>(
                Solution{.remainder = Solution::Remainder{1, algebra.number(-1), algebra.number(2)}});
            return {[=, size = algebra.fresh(AtomKind::constant)](Lowering& lowering, const Formula& place) {
                        const Expr power = exp(rate * lowering.lower(place));
                        return value + gain * lowering.lower(pow(Formula(turn), plus(place, -index))) * power *
                                           as_single_term(size * errors->at(lowering, place) * power + 1);
                    },
                    fact, value};
        }
        if (std::optional<Orbit> orbit =
                exact != guesses.end() && side != 0 ? towards(limit, side, term) : std::nullopt)
            return *std::move(orbit);
        const Rational factor =
            short_upper(Ball(std::max(absolute(found.slopes).upper.value, Rational(1, 16)), precision)).value();
        return {[value, factor, &algebra](Lowering& lowering, const Formula& place) {
                    return value + some_bounded(algebra) * lowering.lower(pow(factor, place));
                },
                fact, value};
    }

    [[nodiscard]] std::optional<Orbit> from_term(const Ball& term, const Ball& next, const Rational& index,
                                                 bool is_last) {
        std::int64_t work = 0;
        if (const Range image = range_on(map_, Range::around(term), work);
            image.is_point() && is_fixed(image.lower.value))
            return staying_at(image.lower.value);
        const Ball move = next - term;
        const int direction = move.is_positive() ? 1 : move.is_negative() ? -1 : 0;
        const std::optional<Rational> size = short_upper(term * Ball(direction, precision));
        constexpr int far = 1 << 16;
        if (direction != 0 && size && size->sign() < 0 && moves(*size * direction / far, direction))
            if (std::optional<Orbit> orbit = towards(0, -direction, term))
                return orbit;
        const std::optional<Rational> least = short_upper(term * Ball(-direction, precision));
        if (direction != 0 && least && moves((least->abs() + 1) * far * direction, direction))
            if (std::optional<Orbit> orbit = away(direction, -*least))
                return orbit;
        const std::optional<Rational> guess = guess_fixed_point(map_, term);
        if (const std::optional<Contraction> found = guess ? find_contraction(map_, term, *guess) : std::nullopt) {
            const Range at_limit = range_on(derivative(map_).value(), Range::around(found->fixed_point), work);
            // A later term has an interval on which the slope keeps its sign, if it has one at the limit.
            const auto keeps_sign = [](const Range& slopes) { return slopes.is_positive() || slopes.is_negative(); };
            if (keeps_sign(found->slopes) || !keeps_sign(at_limit) || is_last)
                return contracting(*found, index, term, -direction);
        }
        for (const Formula& limit : guess&& direction != 0 ? guess_closed_forms(*guess) : std::vector<Formula>())
            if (std::optional<Orbit> orbit =
                    limit != 0 && is_fixed(limit) ? towards(limit, -direction, term) : std::nullopt)
                return orbit;
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Orbit> by_numbers() {
        Terms terms(precision);
        Formula x = sequence_.starts[0];
        for (int step = 0; step < exact_terms; ++step, x = image_of(x)) {
            // Balls cannot show that a term is fixed, or that the next is undefined.
            const Ball move = evaluate(image_of(x) - x, 0, precision);
            if (!move.is_positive() && !move.is_negative() && unfolder_.sign_of(image_of(x) - x) == 0)
                return staying_at(tidy(x));
            if (x.size() > limits::separated_terms * limits::separated_terms)
                break;
            if (const std::optional<Rational> back = evaluate_exactly(image_of(image_of(x)) - x); back == 0)
                return alternating(tidy(x), sequence_.first + step);
        }
        for (int steps = 2; steps <= limits::orbit_steps; steps *= steps < 16 ? 2 : 4) {
            expander_.algebra().budget().spend(steps * std::ssize(map_.arguments()));
            const Rational index = sequence_.first + steps;
            const Ball term = terms.at(whole_, index);
            const Ball next = terms.at(whole_, index + 1);
            if (!next.is_finite())
                require_steps_defined(index);
            if (!next.is_finite() || !next.upper() || arb_rel_accuracy_bits(term.get()) < 0)
                break;
            if (std::optional<Orbit> orbit = from_term(term, next, index, steps >= limits::exact_steps))
                return orbit;
        }
        return std::nullopt;
    }
};

Unfolder::Orbit Unfolder::autonomous(const Recurrence& sequence) {
    return OrbitStudy(*this, sequence).run();
}

} // namespace stepcheck::detail
