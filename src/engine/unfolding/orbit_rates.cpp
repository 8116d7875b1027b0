#include "engine/unfolding/orbit_rates.hpp"
#include "engine/algebra/outcomes.hpp"
#include "engine/algebra/powers.hpp"
#include "engine/algebra/to_formula.hpp"
#include "engine/asymptotics/growth.hpp"
#include "language/formulas/definitions.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>
#include <memory>

namespace stepcheck::detail {
namespace {

[[noreturn]] void give_up() {
    throw Blocked("the recurrence has a limit, but approaches it at a rate of an unusual kind");
}

/// The engine takes n for an integer, which matters only to a wave with an unbounded argument.
void require_no_wave(Expander& expander, const Formula& formula) {
    const Op op = formula.op();
    if ((op == Op::sin || op == Op::cos || op == Op::tan) &&
        !bounded_profile(expander, Lowering(expander).lower(formula[0])))
        give_up();
    for (const Formula& part : formula.arguments())
        require_no_wave(expander, part);
}

/// The p of n^p, if that is all that the order is.
std::optional<Expr> plain_power(const LeadingMonomial& lead) {
    if (lead.powers.empty())
        return lead.profile.algebra().zero();
    return lead.powers.size() == 1 && lead.powers[0].scale->log_depth == 0 ? std::optional(lead.powers[0].exponent)
                                                                           : std::nullopt;
}

/// A new symbol for each place.
class Symbols {
public:
    explicit Symbols(Expr (*make)(Algebra&)) : make_(make) {}

    [[nodiscard]] Expr at(Expr place) const {
        Expr& symbol = (*made_)[place];
        return symbol == Expr() ? symbol = make_(place.algebra()) : symbol;
    }

private:
    Expr (*make_)(Algebra&);
    std::shared_ptr<std::unordered_map<Expr, Expr>> made_ = std::make_shared<std::unordered_map<Expr, Expr>>();
};

/// map(v) = ratio·v·(1 + O(v^-η)) gives v = K·ratio^n·(1 + O(ratio^(-η·n))).
AtPlace geometric(Expander& expander, Expr growth, Expr ratio) {
    Algebra& algebra = expander.algebra();
    const LeadingMonomial error = leading_monomial(expander, growth - ratio);
    if (!error.powers.empty() && error.powers[0].scale->log_depth > 0)
        give_up();
    const bool is_power = !error.powers.empty() && !error.powers[0].scale->is_exponential();
    const Expr decay = !is_power ? -algebra.one()
                                 : error.powers[0].exponent * (error.powers.size() == 1 ? Rational(1) : Rational(1, 2));
    return [gain = algebra.fresh(AtomKind::constant), rate = log(ratio), decay,
            errors = Symbols(some_bounded)](Lowering& lowering, const Formula& place) {
        const Expr n = lowering.lower(place);
        return gain * exp(rate * n) * as_single_term(errors.at(n) * exp(rate * decay * n) + 1);
    };
}

/// map(v) of the order of v^d gives log v = K·d^n + O(1).
AtPlace doubly_exponential(Expander& expander, Expr degree) {
    return [gain = expander.algebra().fresh(AtomKind::constant), rate = log(degree),
            factors = Symbols(some_between_positive_bounds)](Lowering& lowering, const Formula& place) {
        const Expr n = lowering.lower(place);
        return exp(gain * exp(rate * n)) * as_single_term(factors.at(n));
    };
}

/// In w = scale(v) the steps tend to a constant, so w is about a multiple of n. Putting what is known of w into its
/// steps, and summing them, tells more of it each time.
AtPlace by_increments(Expander& expander, const Formula& map, const Formula& scale, const Formula& inverse, int terms) {
    Algebra& algebra = expander.algebra();
    const int rounds = std::min(terms, 2) + (terms > 3 ? 1 : 0);
    Expr rest = Lowering(expander).lower(substitute_index(scale, substitute_index(map, inverse))) - algebra.index();
    const std::optional<Expr> speed = bounded_profile(expander, rest);
    if (!speed || speed->traits().varies || expander.sign(*speed).value() != 1)
        give_up();
    Solution step;
    for (int taken = 0; !step.remainder; ++taken) {
        const auto [powers, profile] = leading_monomial(expander, rest);
        if (profile.is_zero())
            break;
        // Only a power of w or of its logarithm keeps its order when w is known roughly.
        const bool is_steep = !powers.empty() && powers[0].scale->is_exponential();
        const Expr order = is_steep ? power(algebra.index(), -limits::summed_terms) : to_expr(algebra, powers);
        if (taken < rounds && !is_steep)
            step.parts.push_back({profile, to_formula(order)});
        else
            step.remainder = {to_formula(order), is_steep ? algebra.zero() : profile * Rational(1, 2), profile};
        rest = rest - profile * order;
    }
    auto w = std::make_shared<Solution>(Solution{
        .remainder = Solution::Remainder{Formula::index(), *speed * Rational(1, 2), *speed}, .keeps_constant = false});
    const auto value = [constant = some_bounded(algebra)](Solution& known, Lowering& lowering, const Formula& place) {
        return known.at(lowering, place) + (known.keeps_constant ? constant : constant.algebra().zero());
    };
    for (int round = 1; round <= rounds && w->remainder && !w->keeps_constant; ++round) {
        Lowering plain(expander);
        Lowering at_w(expander, value(*w, plain, Formula::index() - 1));
        step.symbols.clear();
        *w = solve(expander, {step.at(at_w, Formula::index())}, round);
    }
    return [&expander, w, value, inverse](Lowering& lowering, const Formula& place) {
        return Lowering(expander, value(*w, lowering, place)).lower(inverse);
    };
}

} // namespace

AtPlace rate_of_growth(Expander& expander, const Formula& map, int terms) {
    require_no_wave(expander, map);
    const Formula n = Formula::index();
    const Expr index = expander.algebra().index();
    const Expr next = Lowering(expander).lower(map);
    if (next.traits().oscillates)
        give_up();
    const LeadingMonomial growth = leading_monomial(expander, next);
    const std::optional<Expr> degree = plain_power(growth);
    if (!degree)
        give_up();
    if (expander.order(*degree, expander.algebra().one()) > 0)
        return doubly_exponential(expander, *degree);
    if (expander.order(growth.profile, expander.algebra().one()) > 0)
        return geometric(expander, next / index, growth.profile);
    const LeadingMonomial rise = leading_monomial(expander, next - index);
    if (const std::optional<Expr> exponent = plain_power(rise)) {
        const Formula p = to_formula(-*exponent + 1);
        return by_increments(expander, map, pow(n, p), pow(n, 1 / p), terms);
    }
    const Expr steepness = -log(to_expr(expander.algebra(), rise.powers)) / index;
    if (steepness.traits().varies)
        give_up();
    return by_increments(expander, map, call(Op::exp, to_formula(steepness) * n),
                         call(Op::log, n) / to_formula(steepness), terms);
}

} // namespace stepcheck::detail
