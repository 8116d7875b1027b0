#include "engine/unfolding/constants.hpp"
#include "engine/ranges/block_truth.hpp"
#include "engine/ranges/faults.hpp"
#include "engine/summation/summation.hpp"
#include "language/formulas/derivative.hpp"
#include "language/formulas/evaluate.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace stepcheck::detail {
namespace {

std::optional<Rational> middle_of(Ball x) {
    mag_zero(arb_radref(x.get()));
    return x.lower();
}

Ball limit_of(const Recurrence& sequence, long precision) {
    const Formula map = replace_leaf(sequence.step, Recurrence::earlier(), Formula::index());
    const bool is_autonomous = sequence.starts.size() == 1 && !has_leaf(sequence.step, Formula::index());
    Terms terms(precision + 32);
    for (int steps = 2; is_autonomous && steps <= limits::orbit_steps; steps *= 2) {
        const Ball term = terms.at(sequence.at(Formula::index()), sequence.first + steps);
        const std::optional<Rational> guess = guess_fixed_point(map, term);
        if (const std::optional<Contraction> found = guess ? find_contraction(map, term, *guess) : std::nullopt)
            return found->fixed_point;
    }
    return Ball::not_finite(precision);
}

Ball enclose_endless(const Formula& definition, long precision) {
    if (definition.op() == Op::recurrence)
        return limit_of(Recurrence::of(definition), precision);
    const Accumulation whole = Accumulation::of(definition);
    const std::optional<Rational> low = evaluate_exactly(call(Op::ceil, whole.low));
    if (!low || definition.has_parameter())
        return Ball::not_finite(precision);
    const bool adds = whole.op == Op::partial_sum;
    const Ball total =
        sums::enclose_sum({adds ? whole.term() : call(Op::log, whole.term()), *low}, precision, sums::Care::glance)
            .value;
    return adds ? total : total.apply(arb_exp);
}

/// The fraction with a small denominator that is within a rounding of the value, if there is one.
std::optional<Rational> short_fraction(double value, int denominators) {
    constexpr double tolerance = 1e-11;
    constexpr double largest = 1e6;
    for (int below = 1; below <= denominators && std::abs(value) < largest; ++below)
        if (const double above = std::round(value * below); std::abs(above / below - value) < tolerance)
            return Rational(static_cast<std::int64_t>(above), below);
    return std::nullopt;
}

} // namespace

Ball enclose_constant(const Formula& constant, long precision) {
    return Terms(precision, enclose_endless).at(constant, 0);
}

std::optional<Rational> guess_fixed_point(const Formula& map, const Ball& start) {
    constexpr int most_steps = 120;
    const std::optional<Formula> slope = derivative(map);
    const long precision = start.precision();
    std::optional<Rational> x = slope ? middle_of(start) : std::nullopt;
    for (int step = 0; x && step < most_steps; ++step) {
        const Ball here(*x, precision);
        const Ball move =
            (evaluate(map, *x, precision) - here) / (Ball(1, precision) - evaluate(*slope, *x, precision));
        // At a multiple root the slope is lost in the rounding first.
        if (!move.is_positive() && !move.is_negative())
            break;
        x = middle_of(here + move);
        if (x && x->bits() > 4 * precision)
            return x->abs() < 1 ? std::optional<Rational>(0) : std::nullopt;
    }
    return x;
}

std::optional<Contraction> find_contraction(const Formula& map, const Ball& term, const Rational& guess) {
    const long precision = term.precision();
    const Ball centre(guess, precision);
    const Range miss = absolute(Range::around(evaluate(map, guess, precision) - centre));
    const Range distance = absolute(Range::around(term - centre));
    const std::optional<Formula> slope = derivative(map);
    if (!slope || !miss.is_bounded() || !distance.is_bounded())
        return std::nullopt;
    const Rational radius = distance.upper.value + miss.upper.value * (1 << 20);
    const Range interval{{guess - radius}, {guess + radius}};
    std::int64_t work = 0;
    // The faults of a formula in n leave out what cannot happen at an integer.
    const Formula real = Formula::parameter("x");
    for (const Fault& fault : faults_of(substitute_index(map + *slope, real)))
        if (truth_on(substitute(fault.condition, {{real.name(), Formula::index()}}), interval, work) != false)
            return std::nullopt;
    const Range slopes = range_on(*slope, interval, work);
    const Range factor = absolute(slopes);
    if (!factor.is_bounded() || factor.upper.value >= 1 || miss.upper.value > (1 - factor.upper.value) * radius)
        return std::nullopt;
    Ball fixed_point = centre;
    arb_add_error(fixed_point.get(), Ball(miss.upper.value / (1 - factor.upper.value), precision).get());
    return Contraction{interval, slopes, fixed_point};
}

std::vector<Formula> guess_closed_forms(const Rational& number) {
    constexpr int denominators = 1000;
    constexpr int largest_mean = 64; // In twelfths.
    const double value = number.to_double();
    if (const auto fraction = short_fraction(value, denominators))
        return {*fraction};
    std::vector<Formula> guesses;
    if (const auto turns = short_fraction(value / std::numbers::pi, 12))
        guesses.push_back(*turns * Formula::pi());
    if (const auto cube = short_fraction(std::pow(std::abs(value), 3), 12))
        guesses.push_back(number.sign() * pow(*cube, Rational(1, 3)));
    for (int twelfths = 0; twelfths <= largest_mean && guesses.empty();
         twelfths = twelfths > 0 ? -twelfths : 1 - twelfths) {
        const Rational mean(twelfths, 12);
        if (const auto square = short_fraction(std::pow(value - mean.to_double(), 2), 144))
            guesses.push_back(mean + (number - mean).sign() * call(Op::sqrt, *square));
    }
    return guesses;
}

} // namespace stepcheck::detail
