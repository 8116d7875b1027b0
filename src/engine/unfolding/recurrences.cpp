#include "engine/algebra/outcomes.hpp"
#include "engine/algebra/powers.hpp"
#include "engine/algebra/to_formula.hpp"
#include "engine/asymptotics/growth.hpp"
#include "engine/ranges/faults.hpp"
#include "engine/unfolding/throughout.hpp"
#include "engine/unfolding/unfolder.hpp"
#include "language/formulas/derivative.hpp"
#include "language/formulas/polynomial.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stepcheck::detail {
namespace {

constexpr int nearby = 4;

/// The coefficient of a variable, if the formula is written as a constant plus multiples of the earlier terms.
std::optional<Formula> coefficient_of(const Formula& step, std::size_t lag, std::size_t order) {
    // The slope of 0/x is 0, but the step is undefined at 0.
    for (const Fault& fault : faults_of(step))
        if (has_leaf(fault.condition, Recurrence::earlier(lag)))
            return std::nullopt;
    std::optional<Formula> slope = derivative(step, Recurrence::earlier(lag));
    for (std::size_t other = 0; slope && other < order; ++other)
        if (has_leaf(*slope, Recurrence::earlier(other)))
            return std::nullopt;
    return slope;
}

Formula with_reciprocal_replaced(const Formula& formula, const Formula& x, const Formula& image) {
    return formula == call(Op::reciprocal, x)
               ? image
               : map_arguments(formula, [&](const Formula& part) { return with_reciprocal_replaced(part, x, image); });
}

/// The step of y = 1/x, if that of x is c·x/(p + q·x) or c/(p + q/x).
std::optional<Formula> step_of_reciprocal(const Formula& step) {
    const Formula x = Recurrence::earlier();
    if (step.op() != Op::product)
        return std::nullopt;
    std::vector<Formula> free{1};
    std::vector<Formula> bound;
    std::ranges::partition_copy(step.arguments(), std::back_inserter(bound), std::back_inserter(free),
                                [&](const Formula& factor) { return has_leaf(factor, x); });
    if (bound.empty() || bound.back().op() != Op::reciprocal || bound.size() > (bound[0] == x ? 2U : 1U))
        return std::nullopt;
    const Formula gain = joined(Op::product, std::move(free));
    const Formula& below = bound.back()[0];
    if (bound.size() == 1) {
        const Formula stand_in = Recurrence::earlier(1);
        const Formula linear = with_reciprocal_replaced(below, x, stand_in);
        return has_leaf(linear, x) ? std::nullopt : std::optional(replace_leaf(linear, stand_in, x) / gain);
    }
    const std::optional<Formula> slope = coefficient_of(below, 0, 1);
    if (!slope)
        return std::nullopt;
    const Formula next = at_zero(below, x) * x + *slope;
    return gain == 1 ? next : next / gain;
}

Formula steps_since(const Rational& first) {
    return plus(Formula::index(), -first);
}

} // namespace

Expr Unfolder::recurrence(Lowering& lowering, const Formula& definition) {
    const Recurrence sequence = Recurrence::of(definition);
    const bool is_limit = sequence.place.op() == Op::infinity;
    const Formula place = is_limit ? Formula::index() : settled_end(lowering, sequence.place, Op::floor);
    if (!place.has_index()) {
        const Expr count = lowering.lower(place) + -sequence.first;
        if (!count.is_integer() || count.rational_part() > limits::spelled_terms)
            return constant(definition);
        if (count.rational_part() < 0)
            throw Undefined(fmt::format("{} has no term before {}", sequence.name, sequence.first.to_string()));
        if (count.rational_part() < sequence.starts.size())
            return lowering.lower(
                sequence.starts[static_cast<std::size_t>(count.rational_part().to_integer().value())]);
    }
    const auto by_step = [&] {
        Formula step = substitute_index(sequence.step, plus(place, -1));
        for (std::size_t lag = 0; lag < sequence.starts.size(); ++lag)
            step = replace_leaf(step, Recurrence::earlier(lag), sequence.at(plus(place, -1 - Rational(lag))));
        return lowering.lower(step);
    };
    if (!place.has_index())
        return by_step();

    const Formula whole = sequence.at(Formula::index());
    if (!orbits_.contains(whole))
        orbits_.emplace(whole, solved(sequence));
    const Orbit& orbit = orbits_.at(whole);
    if (is_limit) {
        const std::optional<Expr> limit =
            orbit.limit != Expr() ? orbit.limit : bounded_profile(expander_, orbit.at(lowering, place));
        if (!limit || limit->traits().varies)
            throw Blocked(sequence.name + " is not proved to have a finite limit");
        return *limit;
    }
    if (orbit.fact)
        lowering.note(orbit.fact->kind, orbit.fact->from, orbit.fact->to);
    // A term that follows by a step shares its remainder with the one before, so that their difference is exact.
    const Rational offset = lowering.lower(place).rational_part();
    const bool steps = !closed_forms_.contains(whole) && sequence.starts.size() == 1 && offset.is_integer() &&
                       offset > 0 && offset <= nearby;
    return steps ? by_step() : orbit.at(lowering, place);
}

Unfolder::Orbit Unfolder::solved(const Recurrence& sequence) {
    for (const Formula& start : sequence.starts)
        (void)whole_form(start);
    if (sequence.starts.size() > 1)
        return second_order(sequence);
    if (const std::optional<Formula> rate = coefficient_of(sequence.step, 0, 1)) {
        Throughout(expander_, {sequence.first})
            .require_defined(replace_leaf(sequence.step, Recurrence::earlier(), 1), sequence.formula());
        return linear(sequence, *rate, at_zero(sequence.step, Recurrence::earlier()));
    }
    if (std::optional<Orbit> orbit = by_reciprocals(sequence))
        return *std::move(orbit);
    if (has_leaf(sequence.step, Formula::index()))
        throw Blocked("a recurrence whose step has n in it is solved only if it is linear in " + sequence.name +
                      " or in 1/" + sequence.name);
    return autonomous(sequence);
}

Unfolder::Orbit Unfolder::in_closed_form(const Recurrence& sequence, const Formula& form) {
    const Formula whole = sequence.at(Formula::index());
    Lowering lowering(expander_);
    const Expr value = closed(lowering, whole, form);
    Orbit orbit{[form](Lowering& outer, const Formula& place) { return outer.lower(substitute_index(form, place)); }};
    if (!lowering.rewrites().empty() && lowering.rewrites().back().from == whole)
        orbit.fact = lowering.rewrites().back();
    else
        orbit.fact = {Rewrite::Kind::closed_form, whole,
                      value.traits().oscillates || to_formula(value).has_definition() ? form : to_formula(value)};
    return orbit;
}

// Lemma "Linear recurrences".
Unfolder::Orbit Unfolder::linear(const Recurrence& sequence, const Formula& rate, const Formula& forcing) {
    const Formula& start = sequence.starts[0];
    const auto so_far = [&](Op op, const Formula& term) {
        return Accumulation::over(op, term, sequence.first, Formula::index() - 1).formula();
    };
    const auto is_always = [&](const Formula& part, int value) {
        return !part.has_index() && sign_of(part - value) == 0;
    };
    if (is_always(rate, 1))
        return in_closed_form(sequence, start + so_far(Op::partial_sum, forcing));
    if (!rate.has_index() && !forcing.has_index()) {
        const Expr level = whole_form(forcing / (1 - rate));
        const Formula moving = to_formula(whole_form(start) - level, Numerals::decimals) *
                               pow(to_formula(whole_form(rate), Numerals::decimals), steps_since(sequence.first));
        return in_closed_form(sequence, level.is_zero() ? moving : to_formula(level, Numerals::decimals) + moving);
    }
    if (is_always(forcing, 0))
        return in_closed_form(sequence, start * so_far(Op::partial_product, rate));

    const Formula before = shifted(rate, -1);
    const std::optional<int> sign = sign_of(before);
    if (!sign)
        throw Blocked("the factor " + describe(rate) + " of the recurrence is not proved to keep its sign");
    if (*sign == 0)
        return {[forcing](Lowering& lowering, const Formula& place) {
            return lowering.lower(substitute_index(forcing, plus(place, -1)));
        }};
    const Formula size = *sign > 0 ? before : -before;
    Lowering plain(expander_);
    const auto solution = std::make_shared<Solution>(solve(
        expander_,
        {whole_form(shifted(forcing, -1)), before, *sign, product_without_constant(plain, size, Formula::index())},
        terms_));
    was_cut_short_ = was_cut_short_ || solution->remainder;

    Expr constant = solution->keeps_constant ? some_bounded(algebra_) : algebra_.zero();
    const int side = sign_of(forcing).value_or(0);
    if (Throughout all(expander_, {sequence.first}); *sign > 0 && side != 0 && solution->fades() &&
                                                     sign_of(start) != -side && all.is_positive(rate) &&
                                                     all.never({Op::less, {side * forcing, 0}}))
        constant = algebra_.fresh(AtomKind::constant) * side;
    return {[this, solution, constant, size, alternates = *sign < 0](Lowering& lowering, const Formula& place) {
        const Expr free = constant.is_zero() ? constant : constant * product_without_constant(lowering, size, place);
        return solution->at(lowering, place) + (alternates ? free * lowering.lower(pow(Formula(-1), place)) : free);
    }};
}

/// McClain's rule and its kin, where 1/x is linear and keeps its sign.
std::optional<Unfolder::Orbit> Unfolder::by_reciprocals(const Recurrence& sequence) {
    const std::optional<Formula> step = step_of_reciprocal(sequence.step);
    const std::optional<Formula> rate = step ? coefficient_of(*step, 0, 1) : std::nullopt;
    const int side = rate ? sign_of(sequence.starts[0]).value_or(0) : 0;
    if (side == 0)
        return std::nullopt;
    const Formula forcing = at_zero(*step, Recurrence::earlier());
    if (Throughout all(expander_, {sequence.first}); !all.is_defined(replace_leaf(*step, Recurrence::earlier(), 1)) ||
                                                     !all.is_positive(*rate) ||
                                                     !all.never({Op::less, {side * forcing, 0}}))
        return std::nullopt;
    Recurrence inverse = sequence;
    inverse.name = "1/" + sequence.name;
    inverse.step = *step;
    inverse.starts = {1 / sequence.starts[0]};
    const Orbit orbit = linear(inverse, *rate, forcing);
    if (const auto form = closed_forms_.find(inverse.at(Formula::index())); form != closed_forms_.end())
        return in_closed_form(sequence, 1 / form->second);
    return Orbit{[this, orbit](Lowering& lowering, const Formula& place) {
        const Expr y = orbit.at(lowering, place);
        if (!expander_.sign(y).firm)
            throw Blocked("the reciprocal of the recurrence is known too roughly to be inverted");
        return power(y, -1);
    }};
}

// Lemma "Linear recurrences": by the roots of x² = p·x + q.
Unfolder::Orbit Unfolder::second_order(const Recurrence& sequence) {
    const std::optional<Formula> p = coefficient_of(sequence.step, 0, 2);
    const std::optional<Formula> q = coefficient_of(sequence.step, 1, 2);
    if (sequence.starts.size() > 2 || !p || !q || has_leaf(sequence.step, Formula::index()))
        throw Blocked("a recurrence that goes back several terms is solved only if it goes back two, linearly and with "
                      "constant coefficients");
    const auto tidy = [&](const Formula& constant) { return to_formula(whole_form(constant)); };
    const Formula forcing =
        replace_leaf(replace_leaf(sequence.step, Recurrence::earlier(0), 0), Recurrence::earlier(1), 0);
    const Formula m = steps_since(sequence.first);

    const bool has_level = sign_of(1 - *p - *q) != 0;
    const Formula particular = has_level              ? tidy(forcing / (1 - *p - *q))
                               : sign_of(1 + *q) != 0 ? tidy(forcing / (1 + *q)) * m
                                                      : tidy(forcing / 2) * m * (m - 1);
    const Formula x0 = sequence.starts[0] - substitute_index(particular, sequence.first);
    const Formula x1 = sequence.starts[1] - substitute_index(particular, sequence.first + 1);
    const Formula mean = tidy(*p / 2);
    const Formula spread = tidy(pow(mean, 2) + *q);
    const int roots = sign_of(spread).value();
    if (roots == 0 && sign_of(mean) == 0)
        return {[particular](Lowering& lowering, const Formula& place) {
            return lowering.lower(substitute_index(particular, place));
        }};
    const auto solution = [&](const std::vector<std::pair<Formula, Formula>>& multiples) {
        std::vector<Formula> terms;
        if (sign_of(forcing) != 0)
            terms.push_back(particular);
        for (const auto& [gain, shape] : multiples)
            if (const Formula plain = tidy(gain); plain != 0)
                terms.push_back(shape == 1 ? plain : plain == 1 ? shape : plain * shape);
        return in_closed_form(sequence, terms.empty() ? 0 : joined(Op::sum, std::move(terms)));
    };
    const auto powers_of = [&](const Formula& root) { return tidy(root) == 1 ? 1 : pow(tidy(root), m); };
    if (roots == 0)
        return solution({{x0, powers_of(mean)}, {x1 / mean - x0, tidy(mean) == 1 ? m : m * powers_of(mean)}});
    const Formula width = call(Op::sqrt, roots * spread);
    const Formula odd = (x1 - mean * x0) / width;
    if (roots > 0)
        return solution({{(x0 + odd) / 2, powers_of(mean + width)}, {(x0 - odd) / 2, powers_of(mean - width)}});
    const Formula angle = tidy(Formula::pi() / 2 - call(Op::atan, mean / width)) * m;
    const Formula size = powers_of(call(Op::sqrt, -*q));
    const auto wave = [&](Op op) { return size == 1 ? call(op, angle) : size * call(op, angle); };
    return solution({{x0, wave(Op::cos)}, {odd, wave(Op::sin)}});
}

} // namespace stepcheck::detail
