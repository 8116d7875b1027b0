#include "engine/algebra/powers.hpp"
#include "engine/asymptotics/growth.hpp"
#include "engine/search/inquiry.hpp"

namespace stepcheck::detail {
namespace {

using P = Predicate;
using Ways = std::initializer_list<std::function<Proved()>>;

Fact first_of(Inquiry& inquiry, const Fact& fact, Ways ways) {
    for (const auto& way : ways)
        if (const Proved other = inquiry.explain(way)) {
            ensure(other->predicate() == fact.predicate(), "two proofs agree");
            return *other;
        }
    return fact;
}

Proved order_of(Inquiry& inquiry, const Sequence& x) {
    return x == inquiry.envelope() ? inquiry.order()
                                   : inquiry.explain([&] { return Proved(inquiry.prover().order(x)); });
}

/// The series of a power of n and its logarithms.
Proved benchmark(Prover& prover, const Sequence& x) {
    Proved series = prover.standard_series(prover.order(x));
    return series && series->step().rule() != Rule::geometric ? series : std::nullopt;
}

/// A term of Bertrand's scale strictly between x and the boundary, against which x is negligible or dominant.
std::optional<Expr> beside_boundary(Expander& expander, Expr x, bool converges) {
    const auto [scale, exponent] = compare(expander, x, Yardstick::bertrand).departure;
    if (scale == nullptr)
        return std::nullopt;
    Algebra& algebra = expander.algebra();
    Expr term = algebra.one();
    int depth = 0;
    for (; is_slower(scale, expander.basis().iterated_log(depth)); ++depth)
        term = term / expander.basis().iterated_log(depth)->atom;
    const Scale* next = expander.basis().iterated_log(depth);
    if (!converges)
        return scale->is_exponential() && depth > 0 ? term : term / next->atom;
    if (scale->is_exponential())
        return term * to_expr({next, algebra.number(-2)});
    return exponent != Expr() && !exponent.traits().varies
               ? std::optional(term * to_expr({next, (exponent + -1) * Rational(1, 2)}))
               : std::nullopt;
}

Proved compared(Prover& prover, const Fact& fact, Expr measure, const Proved& order) {
    const Sequence& x = fact.subject();
    const Proved standard = benchmark(prover, x.beside(measure));
    if (!standard || standard->predicate() != fact.predicate())
        return std::nullopt;
    const bool has_limit = !x.form().traits().oscillates || (order && order->says(P::equivalent));
    const Proved by_limit = has_limit ? prover.limit_comparison(x, *standard, order) : std::nullopt;
    return by_limit ? by_limit : prover.comparison(x, *standard);
}

/// Whether the cell says if the leading power rises or falls. Trying for a limit without that only costs an exception.
bool is_ranked(Expander& expander, const Proved& order) {
    if (!order || !order->order().traits().parametric)
        return true;
    const std::vector<ScalePower> powers = leading_monomial(expander, order->order(), ZeroExponents::may_stay).powers;
    return powers.empty() || expander.known_order(powers[0].exponent, expander.algebra().zero());
}

/// A student takes ratios of factorials and of plain powers r^n, and roots of the rest.
bool suits_ratios(const Sequence& x) {
    const Formula& formula = *x.formula();
    const Expr exponential = x.form().terms().at(0).monomial->exponential;
    return contains(formula, Op::factorial) || contains(formula, Op::gamma) || contains(formula, Op::binomial) ||
           !exponential.traits().varies || !(exponential / exponential.algebra().index()).traits().varies;
}

} // namespace

Fact textbook_limit(Inquiry& inquiry, const Fact& fact) {
    Prover& prover = inquiry.prover();
    if (prover.working() < Working::document || fact.step().rule() != Rule::expansion)
        return fact;
    if (fact.says(P::tends_to_value) && !fact.tends_to_zero())
        return first_of(inquiry, fact, {[&] { return prover.limit_by_approach(fact.subject(), fact.value()); }});
    return first_of(inquiry, fact,
                    {[&] { return inquiry.order() ? prover.limit_by_order(*inquiry.order()) : std::nullopt; }});
}

Fact textbook_series(Inquiry& inquiry, const Fact& fact) {
    Prover& prover = inquiry.prover();
    const Sequence& x = fact.subject();
    if (prover.working() == Working::none || fact.step().rule() == Rule::vanishing)
        return fact;
    const bool converges = fact.says(P::converges);
    if (fact.step().rule() != Rule::expansion)
        return converges && x == inquiry.envelope() ? first_of(inquiry, fact, {[&] { return prover.leibniz_test(x); }})
                                                    : fact;
    const Proved order = order_of(inquiry, x);
    return first_of(inquiry, fact,
                    {[&] { return converges ? prover.vanishing(x) : std::nullopt; },
                     [&] {
                         const Proved limit = converges || !x.formula() || !is_ranked(prover.on(x), order)
                                                  ? std::nullopt
                                                  : find_limit(prover, x);
                         return limit ? prover.nth_term_test(*limit) : std::nullopt;
                     },
                     [&] { return order ? prover.standard_series(*order) : std::nullopt; },
                     [&] { return order ? compared(prover, fact, order->order(), order) : std::nullopt; },
                     [&] { return x.formula() && suits_ratios(x) ? prover.rate_test(Rule::ratio, x) : std::nullopt; },
                     [&] { return x.formula() ? prover.rate_test(Rule::root, x) : std::nullopt; },
                     [&] {
                         const std::optional<Expr> measure = beside_boundary(prover.on(x), x.form(), converges);
                         return measure ? compared(prover, fact, *measure, order) : std::nullopt;
                     }});
}

} // namespace stepcheck::detail
