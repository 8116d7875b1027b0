#include "engine/algebra/outcomes.hpp"
#include "engine/algebra/powers.hpp"
#include "engine/algebra/to_formula.hpp"
#include "engine/summation/closed_form.hpp"
#include "engine/unfolding/linear_factors.hpp"
#include "engine/unfolding/throughout.hpp"
#include "engine/unfolding/unfolder.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/polynomial.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

constexpr int nearby = 4;

Formula offset_by(const Formula& x, Expr shift) {
    return shift.is_integer() ? plus(x, shift.rational_part()) : x + to_formula(shift);
}

std::optional<Formula> fixed_low(const Accumulation& whole) {
    return whole.low.has_index() ? std::nullopt : std::optional(whole.low);
}

/// Lemma "Closed forms": a whole power of 1/(k + s), or a fraction with simple poles, by its residues.
std::optional<Formula> closed_fraction(Expander& expander, const Accumulation& whole) {
    const std::optional<LinearFactors> factors = linear_factors(expander, whole.term(), fixed_low(whole));
    Rational degree = 0;
    for (const auto& [shift, exponent] : factors ? factors->powers : std::vector<LinearFactors::Power>()) {
        if (!exponent.is_integer() || (exponent.rational_part() < -1 && factors->powers.size() > 1))
            return std::nullopt;
        degree += exponent.rational_part();
    }
    if (degree > (whole.is_endless() ? -2 : -1) || degree < -limits::gamma_shift_of_number)
        return std::nullopt;
    std::vector<Formula> terms;
    Expr start = expander.algebra().zero();
    for (const auto& [shift, exponent] : factors->powers) {
        if (exponent.rational_part() > 0)
            continue;
        Expr residue = factors->constant;
        for (const auto& other : factors->powers)
            if (other.shift != shift) {
                if (expander.sign(other.shift - shift).is_zero())
                    return std::nullopt;
                residue = residue * power(other.shift - shift, other.exponent);
            }
        // Up to a constant, the sum of the terms as far as an end.
        const bool is_simple = exponent.rational_part() == -1;
        const auto up_to = [&, &shift = shift, &exponent = exponent](const Formula& end) {
            return is_simple ? call(Op::harmonic, offset_by(end, shift))
                             : Formula(Op::hurwitz_zeta, {-exponent.rational_part(), offset_by(end, shift + 1)});
        };
        const auto add = [&](Expr multiple, const Formula& part) {
            if (!part.has_index())
                start = start + multiple * Lowering(expander).lower(part);
            else
                terms.push_back(multiple == multiple.algebra().one() ? part : to_formula(multiple) * part);
        };
        if (!whole.is_endless())
            add(is_simple ? residue : -residue, up_to(whole.high));
        add(is_simple ? -residue : residue, up_to(plus(whole.low, -1)));
    }
    if (!start.is_zero() || terms.empty())
        terms.insert(terms.begin(), to_formula(start));
    return joined(Op::sum, std::move(terms));
}

Formula polynomial_at(const Coefficients& coefficients, const Formula& x) {
    std::vector<Formula> parts;
    for (std::size_t degree = coefficients.size(); degree-- > 0;)
        if (!coefficients[degree].is_zero())
            parts.push_back(coefficients[degree] * (degree == 1 ? x : pow(x, Rational(degree))));
    return parts.empty() ? 0 : joined(Op::sum, std::move(parts));
}

Formula polynomial_sum(Coefficients terms, const Accumulation& whole) {
    Coefficients sums(terms.size() + 1);
    for (std::size_t degree = terms.size(); degree > 0; --degree) {
        Rational share = sums[degree] = terms[degree - 1] / Rational(degree);
        // Takes away the steps of that power, by the binomial theorem.
        for (std::size_t power = degree; power-- > 0;) {
            share = -share * Rational(power + 1) / Rational(degree - power);
            terms[power] += share;
        }
    }
    if (whole.low == 1 && whole.high == Formula::index())
        return polynomial_at(sums, whole.high);
    const Formula form = polynomial_at(sums, whole.high) - polynomial_at(sums, plus(whole.low, -1));
    const std::optional<Coefficients> gathered = coefficients_of(form);
    return gathered ? polynomial_at(*gathered, Formula::index()) : form;
}

/// The ratio of a term that is written as a geometric one.
std::optional<Formula> constant_ratio(const Formula& term) {
    const Op op = term.op();
    if (!term.has_index())
        return 1;
    if (op == Op::exp || (op == Op::power && !term[0].has_index())) {
        const auto line = coefficients_of(term.arguments().back());
        if (!line || line->size() != 2)
            return std::nullopt;
        return pow(op == Op::exp ? Formula::e() : term[0], line->back());
    }
    if (op != Op::product && op != Op::reciprocal && op != Op::negate)
        return std::nullopt;
    std::vector<Formula> ratios;
    for (const Formula& part : term.arguments()) {
        const std::optional<Formula> ratio = constant_ratio(part);
        if (!ratio)
            return std::nullopt;
        ratios.push_back(*ratio);
    }
    return op == Op::negate ? ratios[0] : term.with(std::move(ratios));
}

std::optional<Formula> closed_sum(Expander& expander, const Accumulation& whole) {
    const Formula& body = whole.body;
    if (!body.has_index() && !whole.is_endless())
        return body * (whole.low.has_index() ? whole.high - whole.low + 1
                                             : offset_by(whole.high, -Lowering(expander).lower(whole.low) + 1));
    if (const std::optional<Coefficients> terms = whole.is_endless() ? std::nullopt : coefficients_of(whole.term()))
        return polynomial_sum(*terms, whole);
    if (const std::optional<Formula> ratio = whole.is_endless() ? std::nullopt : constant_ratio(whole.term()))
        if (const Expr rest = -Lowering(expander).lower(*ratio) + 1; !expander.sign(rest).is_zero())
            return (whole.body_at(whole.low) - whole.body_at(plus(whole.high, 1))) / to_formula(rest);
    const Accumulation product{Op::partial_product, body.op() == Op::log ? body[0] : body, whole.low, whole.high,
                               whole.variable};
    if (body.op() == Op::log && !whole.is_endless())
        return linear_factors(expander, product.term(), fixed_low(whole))
                   ? std::optional(call(Op::log, product.formula()))
                   : std::nullopt;
    if (std::optional<Formula> form = closed_fraction(expander, whole);
        form || (body.op() != Op::sum && body.op() != Op::negate))
        return form;
    std::vector<Formula> forms;
    for (const Formula& part : body.arguments()) {
        const std::optional<Formula> form =
            closed_sum(expander, {whole.op, part, whole.low, whole.high, whole.variable});
        if (!form)
            return std::nullopt;
        forms.push_back(*form);
    }
    return Formula(body.op(), std::move(forms));
}

/// The constant in the expansion of a sum of one power is a value of ζ, and some convergent series are known.
std::optional<Formula> closed_constant(Expander& expander, const Accumulation& whole, bool converges) {
    if (const auto factors = linear_factors(expander, whole.term(), whole.low);
        factors && factors->powers.size() == 1) {
        const auto [shift, exponent] = factors->powers[0];
        const Expr start = Lowering(expander).lower(whole.low) + shift;
        const bool is_plain = exponent.is_rational()
                                  ? !exponent.is_integer()
                                  : expander.sign(exponent).value() == -1 && !expander.sign(exponent + 1).is_zero();
        if (is_plain && start.is_integer() && start.rational_part() <= limits::gamma_shift_of_number)
            return to_formula(factors->constant) *
                   Formula(Op::hurwitz_zeta, {to_formula(-exponent), start.rational_part()});
    }
    if (!converges || whole.low.op() != Op::number || whole.body.has_definition())
        return std::nullopt;
    return sums::closed_form_of({whole.term(), whole.low.value()}, [](const Formula& same) { return same; });
}

Formula formula_of(const std::vector<Solution::Part>& parts, bool with_fading) {
    std::vector<Formula> terms;
    for (const auto& [coefficient, shape, fades] : parts)
        if (with_fading || !fades)
            terms.push_back(to_formula(coefficient) * shape);
    return terms.empty() ? 0 : joined(Op::sum, std::move(terms));
}

} // namespace

Solution& Unfolder::solution_of(const Formula& term, bool until_fading) {
    auto found = solutions_.find(term);
    if (found == solutions_.end())
        found = solutions_.emplace(term, solve(expander_, {whole_form(term)}, terms_, until_fading)).first;
    was_cut_short_ = was_cut_short_ || found->second.remainder;
    return found->second;
}

/// Sums to nearby ends share their remainder, so that their difference is exact.
Expr Unfolder::sum_without_constant(Lowering& lowering, const Formula& term, const Formula& high, bool until_fading) {
    Solution& solution = solution_of(term, until_fading);
    const Rational offset = lowering.lower(high).rational_part();
    if (!solution.remainder || !offset.is_integer() || offset.abs() > nearby)
        return solution.at(lowering, high);
    const Formula base = plus(high, -offset);
    Expr total = solution.at(lowering, base);
    for (Rational step = std::min(offset, Rational(0)) + 1; step <= std::max(offset, Rational(0)); step += 1)
        total = total + lowering.lower(substitute_index(term, plus(base, step))) * offset.sign();
    return total;
}

/// The limit of the sum without the parts that do not fade (lemma "The constant of a sum").
Expr Unfolder::constant_of_sum(const Accumulation& whole, const Solution& solution) {
    const Formula term = whole.term();
    const auto up_to = [&](const Formula& end) {
        return Accumulation{whole.op, whole.body, whole.low, end, whole.variable}.formula();
    };
    try {
        if (const std::optional<Formula> form =
                solution.remainder ? closed_constant(expander_, whole, solution.fades()) : std::nullopt)
            return whole_form(*form);
        const Formula known = formula_of(solution.parts, !solution.remainder);
        if (known == 0 && solution.remainder)
            return constant(up_to(Formula::infinity()));
        for (int skipped = 0; skipped <= nearby; ++skipped) {
            const Formula last = plus(whole.low, skipped - 1);
            if (!Throughout(expander_, {last}).is_defined(known))
                continue;
            const Formula rest = term - known + shifted(known, -1);
            const Expr head = whole_form(up_to(last) - substitute_index(known, last));
            if (!solution.remainder && Throughout(expander_, {plus(last, 1)}).never({Op::not_equal, {rest, 0}}))
                return head;
            return head + constant(Accumulation::over(whole.op, rest, plus(last, 1), Formula::infinity()).formula());
        }
    } catch (const Blocked&) {
        algebra_.budget().spend(1); // This throws again if the budget was the cause.
    }
    return solution.fades() ? constant(up_to(Formula::infinity())) : some_bounded(algebra_);
}

Expr Unfolder::sum(Lowering& lowering, const Accumulation& whole, bool until_fading) {
    const Formula node = whole.formula();
    const Formula term = whole.term();
    if (!whole.low.has_index())
        Throughout(expander_, {whole.low}).require_defined(term, node);
    if (const std::optional<Formula> form = closed_sum(expander_, whole))
        return closed(lowering, node, *form);
    const Solution& solution = solution_of(term, until_fading);
    if (whole.is_endless() && !solution.fades()) {
        if (!solution.parts.empty() && !solution.parts[0].fades &&
            !whole_form(solution.parts[0].shape).traits().oscillates)
            throw Undefined(describe(node) + " diverges");
        throw Blocked("cannot prove that " + describe(node) + " converges");
    }
    const Expr end =
        whole.is_endless() ? algebra_.zero() : sum_without_constant(lowering, term, whole.high, until_fading);
    if (whole.low.has_index())
        return end - sum_without_constant(lowering, term, plus(whole.low, -1), until_fading);
    if (!solution.keeps_constant)
        return end;
    const Formula key = Accumulation::over(whole.op, term, whole.low, 0).formula();
    if (!constants_.contains(key))
        constants_.emplace(key, constant_of_sum(whole, solution));
    return end + constants_.at(key);
}

} // namespace stepcheck::detail
