#include "engine/algebra/outcomes.hpp"
#include "engine/algebra/powers.hpp"
#include "engine/algebra/to_formula.hpp"
#include "engine/asymptotics/growth.hpp"
#include "engine/ranges/index_search.hpp"
#include "engine/unfolding/linear_factors.hpp"
#include "engine/unfolding/throughout.hpp"
#include "engine/unfolding/unfolder.hpp"

namespace stepcheck::detail {
namespace {

/// With parameters, this many first factors are taken one by one in the hope that the rest are positive.
constexpr int first_factors = 2;

Formula raised(const Formula& base, Expr exponent) {
    return exponent == exponent.algebra().one() ? base : pow(base, to_formula(exponent));
}

/// Lemma "Closed forms": Γ(n + 1 + s) has the ratios n + s.
Formula gamma_product(const LinearFactors& factors, const Formula& count, const Formula& high) {
    std::vector<Formula> parts;
    if (factors.constant != factors.constant.algebra().one())
        parts.push_back(pow(to_formula(factors.constant), count));
    for (const auto& [shift, exponent] : factors.powers)
        parts.push_back(raised(
            call(Op::gamma, shift.is_integer() ? plus(high, shift.rational_part() + 1) : high + to_formula(shift + 1)),
            exponent));
    return parts.empty() ? 1 : joined(Op::product, std::move(parts));
}

} // namespace

Expr Unfolder::product_without_constant(Lowering& lowering, const Formula& term, const Formula& high) {
    if (const std::optional<LinearFactors> factors = linear_factors(expander_, term, std::nullopt))
        return lowering.lower(gamma_product(*factors, high, high));
    return exp(sum_without_constant(lowering, call(Op::log, term), high, true));
}

// Lemma "Products".
Expr Unfolder::product(Lowering& lowering, const Accumulation& whole) {
    const Formula node = whole.formula();
    const Formula term = whole.term();
    const bool is_fixed = !whole.low.has_index();
    if (is_fixed)
        Throughout(expander_, {whole.low}).require_defined(term, node);
    const std::optional<int> sign = sign_of(term);
    if (sign == 0)
        return algebra_.zero();
    if (!sign || (sign == -1 && whole.is_endless()))
        throw Blocked("the factors of " + describe(node) + " are not proved to be positive in the end");
    Accumulation rest = whole;
    if (sign == -1) {
        rest.body = -whole.body;
        return lowering.lower(pow(Formula(-1), whole.high - whole.low + 1)) * product(lowering, rest);
    }

    Expr head = algebra_.one();
    for (int taken = 0; is_fixed && !Throughout(expander_, {rest.low}).is_positive(term); ++taken) {
        Rational next = 1;
        if (!term.has_parameter() && rest.low.op() == Op::number) {
            const IndexSearch::Ending ending = IndexSearch().after_last({Op::less_equal, {term, 0}}, rest.low.value());
            if (IndexSearch().first({Op::equal, {term, 0}}, true, rest.low.value(), ending.start).index)
                return algebra_.zero();
            next = std::max(next, ending.start - rest.low.value());
        }
        if (taken == first_factors && whole.is_endless())
            throw Blocked("the factors of " + describe(node) + " are not all proved to be positive");
        if (taken == first_factors)
            return some_bounded(algebra_) * product_without_constant(lowering, term, whole.high);
        head = head *
               whole_form(
                   Accumulation{whole.op, whole.body, rest.low, plus(rest.low, next - 1), whole.variable}.formula());
        if (expander_.sign(head).is_zero())
            return algebra_.zero();
        rest.low = plus(rest.low, next);
    }

    if (const auto factors = linear_factors(expander_, term, is_fixed ? std::optional(rest.low) : std::nullopt)) {
        const Formula before = plus(rest.low, -1);
        const Formula high = whole.is_endless() ? Formula::index() : whole.high;
        const Formula start = gamma_product(*factors, 0, before);
        const Formula end = gamma_product(*factors, before == 0 ? high : high - before, high);
        if (!whole.is_endless()) {
            const Formula form = is_fixed ? to_formula(power(whole_form(start), -1)) * end : end / start;
            return rest.low == whole.low ? closed(lowering, node, form) : head * lowering.lower(form);
        }
        if (const std::optional<Expr> limit =
                bounded_profile(expander_, whole_form(gamma_product(*factors, high, high))))
            return head * *limit / lowering.lower(gamma_product(*factors, before, before));
    }
    try {
        return head * exp(sum(lowering,
                              {Op::partial_sum, call(Op::log, whole.body), rest.low, rest.high, whole.variable}, true));
    } catch (const Undefined&) {
        throw Blocked("the logarithms of the factors of " + describe(node) + " have no finite sum");
    }
}

} // namespace stepcheck::detail
