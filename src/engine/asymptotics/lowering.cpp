#include "engine/asymptotics/lowering.hpp"

#include "engine/algebra/functions.hpp"
#include "engine/algebra/outcomes.hpp"
#include "engine/algebra/to_formula.hpp"
#include "engine/algebra/zero_test.hpp"
#include "engine/asymptotics/growth.hpp"
#include "engine/asymptotics/torus.hpp"
#include "engine/asymptotics/witnesses.hpp"
#include "language/formulas/polynomial.hpp"
#include "language/formulas/print.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

constexpr int samples_for_bound = 64;

[[noreturn]] void refuse(const Formula& whole, const std::string& fault, const Formula& part, const std::string& state,
                         const char* when) {
    if (part.op() == Op::number)
        throw Undefined(describe(whole) + " is " + fault);
    throw Undefined(describe(whole) + " is " + fault + ": " + describe(part) + " is " + state +
                    (part.has_index() ? when : ""));
}

/// What holds on a residue class holds only for some n.
const char* how_often(const Expander& expander) {
    return expander.stride() == 1 ? " for all large n" : " for infinitely many n";
}

// 1 - n/(T*ceil(n/T)) cancels to a coefficient that may vanish. As one fraction it shows its sign and its order.
Expr as_one_fraction(Expr x) {
    const auto divides = [](const Term& term) {
        return std::ranges::any_of(term.monomial->factors, [](const Factor& factor) {
            return factor.atom->kind == AtomKind::bracket && factor.atom->traits.oscillates &&
                   factor.exponent.is_integer() && factor.exponent.rational_part() < 0;
        });
    };
    const auto fraction = x.traits().oscillates && x.terms().size() == 2 && std::ranges::any_of(x.terms(), divides)
                              ? over_common_denominator(x)
                              : std::nullopt;
    return fraction && fraction->rest.is_single_term() ? fraction->common * fraction->rest : x;
}

// Throws for an argument that was not proved to lie in the domain.
[[noreturn]] void refuse_sign(Expander& expander, Expr x, const Formula& part, const Formula& whole) {
    const Sign sign = expander.sign(x);
    if (!sign.possible.positive && !sign.possible.zero)
        refuse(whole, "not real", part, "negative", how_often(expander));
    if (sign.is_zero())
        refuse(whole, "undefined", part, "zero", " for infinitely many n");
    if (sign.possible.negative && leading_spread(expander, x).negative)
        refuse(whole, "not real", part, "negative", " for infinitely many n");
    throw Blocked("cannot prove that " + describe(whole) + " is defined, as " + describe(part) +
                  " oscillates near zero");
}

} // namespace

Expr Lowering::lower(const Formula& formula) {
    if (formula.arguments().empty())
        return compute(formula);
    if (const auto found = lowered_.find(formula); found != lowered_.end())
        return found->second;
    const Expr result = compute(formula);
    lowered_.emplace(formula, result);
    return result;
}

void Lowering::note(Rewrite::Kind rule, const Formula& from, const Formula& to) {
    if (from.has_index())
        rewrites_.push_back({rule, from, to});
}

Expr Lowering::compute(const Formula& formula) {

    switch (formula.op()) {
    case Op::number: return algebra_.number(formula.value());
    case Op::index: return index_;
    case Op::variable: throw Blocked(formula.name() + " has a meaning only inside its sum or product");
    case Op::partial_sum:
    case Op::partial_product:
    case Op::recurrence:
        if (expander_.definitions == nullptr)
            throw Blocked(describe(formula) + " has no closed form here");
        return expander_.definitions->lower(*this, formula);
    case Op::parameter: return algebra_.atom({.kind = AtomKind::parameter, .name = formula.name()});
    case Op::pi: return algebra_.pi();
    case Op::e: return exp(algebra_.one());
    case Op::euler_gamma: return algebra_.atom({.kind = AtomKind::euler_gamma});
    case Op::sum: {
        std::vector<Term> terms;
        for (const Formula& part : formula.arguments())
            std::ranges::copy(lower(part).terms(), std::back_inserter(terms));
        return as_one_fraction(algebra_.sum(std::move(terms)));
    }
    case Op::product: return product(formula);
    case Op::negate: return -lower(formula[0]);
    case Op::reciprocal: return power(nonzero(formula[0]), -1);
    case Op::power: return raise(formula[0], formula[1], formula);
    case Op::binomial: return binomial(formula[0], formula[1]);
    case Op::hurwitz_zeta: return zeta(formula[0], formula[1], formula);
    case Op::min:
    case Op::max: return extremum(formula);
    case Op::if_else: return branch(formula);
    default: return function(formula);
    }
}

// Sums that vary stay in brackets: the leading term of a product is then the product of the leading terms, where
// multiplying out would pile up their cancellations.
Expr Lowering::product(const Formula& formula) {
    std::vector<Expr> factors;
    factors.reserve(formula.arguments().size());
    for (const Formula& part : formula.arguments())
        factors.push_back(lower(part));
    const bool several_vary = std::ranges::count_if(factors, [](Expr factor) { return factor.traits().varies; }) > 1;
    Expr sums = algebra_.one();
    std::vector<Factor> powers;
    Expr exponential = algebra_.zero();
    Rational coefficient = 1;
    for (Expr factor : factors) {
        if ((several_vary && factor.traits().varies) ||
            sums.terms().size() * factor.terms().size() > limits::distributed_terms)
            factor = as_single_term(factor);
        if (!factor.is_single_term()) {
            sums = sums * factor;
            continue;
        }
        const Term& term = factor.terms()[0];
        powers.insert(powers.end(), term.monomial->factors.begin(), term.monomial->factors.end());
        exponential = exponential + term.monomial->exponential;
        coefficient *= term.coefficient;
        algebra_.budget().spend(coefficient.bits() / 64);
    }
    return sums * algebra_.product(std::move(powers), exponential, coefficient);
}

Expr Lowering::nonzero(const Formula& formula) {
    const Expr x = lower(formula);
    const Sign sign = expander_.sign(x);
    if (sign.is_zero() && formula.op() == Op::number)
        throw Undefined("division by zero");
    if (sign.is_zero()) {

        throw Undefined("division by zero: " + describe(formula) + " is zero" +
                        (formula.has_index() ? how_often(expander_) : ""));
    }
    if (sign.possible.zero)
        throw Blocked("cannot prove that the denominator " + describe(formula) + " stays away from zero");
    return x;
}

Expr Lowering::positive(const Formula& argument, const Formula& whole) {
    const Expr x = lower(argument);
    if (expander_.sign(x).value() != 1)
        refuse_sign(expander_, x, argument, whole);
    return x;
}

Expr Lowering::raise(const Formula& base, const Formula& exponent, const Formula& whole) {
    const Expr y = multiplied_out(lower(exponent));
    if (y.is_integer())
        return power(y.rational_part() < 0 ? nonzero(base) : lower(base), y);
    const Expr x = lower(base);
    const Sign sign = expander_.sign(x);
    if (sign.value() == 1 && (sign.firm || !y.traits().varies))
        return y.is_rational() ? power(x, y) : exp(y * log(x));
    if (sign.value() == -1)
        return raise_negative(x, exponent, whole);
    if (sign.is_weakly(1)) {
        const auto exponent_sign = expander_.sign(y).value();
        if (exponent_sign == 0)
            return algebra_.one();
        if (exponent_sign == 1 && (sign.is_zero() || !y.traits().varies))
            return sign.is_zero() ? algebra_.zero() : power(x, y);
        if (!exponent_sign)
            throw Blocked("cannot settle the sign of the exponent in " + describe(whole));
    }
    if (!y.is_rational() && !sign.is_zero()) {
        if (expander_.sign(y).value() != 1 || !(sign.is_weakly(1) || is_integer_valued(exponent)))
            throw Blocked("the base of " + describe(whole) + " oscillates near zero");
        return raise_oscillating(x, whole);
    }
    refuse_sign(expander_, x, base, whole);
}

// If |x| <= bound and y > 0, then x^y is bound^y times a number in [-1, 1]. A bound below 1 is what decides.
Expr Lowering::raise_oscillating(Expr base, const Formula& whole) {
    const auto [powers, profile] = leading_monomial(expander_, base);
    Rational largest = 0;
    if (!profile.traits().parametric)
        for (const Ball& value : Torus::enclosing(profile).samples(samples_for_bound))
            largest = std::max({largest, value.upper().value_or(0), -value.lower().value_or(0)});
    largest = (largest * samples_for_bound).ceil() / samples_for_bound;
    for (const Rational& size : {(largest + 1) / 2, Rational(1), largest * 2 + 1}) {
        const Expr bound = to_expr(algebra_, powers) * size;
        if (expander_.sign(bound - base).is_weakly(1) && expander_.sign(bound + base).is_weakly(1))
            return exp(lower(whole[1]) * log(bound)) *
                   (expander_.sign(base).is_weakly(1) ? opaque(whole) : opaque(whole) * 2 + -1);
    }
    throw Blocked("cannot bound the base of " + describe(whole));
}

Expr Lowering::opaque(const Formula& formula) {
    return algebra_.atom({.kind = AtomKind::opaque, .name = to_canonical(formula)});
}

// Lemma "Negative bases": x^k = cos(pi*k)*|x|^k for an integer k.
Expr Lowering::raise_negative(Expr base, const Formula& exponent, const Formula& whole) {
    const Expr k = multiplied_out(lower(exponent));
    if (!is_integer_valued(exponent)) {
        if (k.traits().parametric) {
            // The exponent is an integer for all large n only if this is one.
            Expr telling =
                k.traits().varies ? multiplied_out(lower(substitute_index(exponent, Formula::index() + 1)) - k) : k;
            if (!telling.is_zero() && telling.terms().back().coefficient < 0)
                telling = -telling;
            if (!telling.traits().varies && expander_.sign(telling - floor(telling)).value() == 1)
                throw Undefined(describe(whole) + " has a negative base and a fractional exponent");
            throw Blocked(describe(whole) + " has a negative base, so its exponent needs a value");
        }
        const Expr fraction = k - floor(k);
        if (!expander_.sign(fraction).is_zero()) {
            if (expander_.sign(fraction).value() == 1 || leading_spread(expander_, fraction).positive)
                refuse(whole, "not real", whole[0], "negative", how_often(expander_));
            throw Blocked("cannot tell whether the exponent of " + describe(whole) + " is an integer");
        }
    }
    const Expr sign = sine(k * algebra_.pi(), 1);
    if (sign.traits().oscillates)
        note(Rewrite::Kind::bounded, pow(-Formula(1), exponent), 0);
    return sign * exp(k * log(-base));
}

bool Lowering::is_integer_valued(const Formula& formula) {
    return detail::is_integer_valued(
        formula, [&](const Formula& exponent) { return expander_.sign(lower(exponent)).is_weakly(1); });
}

std::optional<int> sign_of_constant(const Formula& constant) {
    std::vector<Cell> set_aside;
    Splitter splitter({}, set_aside);
    const Splitter::Freeze freeze(splitter);
    WorkBudget budget(limits::work_per_run);
    try {
        Expander expander(splitter, budget);
        return expander.sign(Lowering(expander).lower(constant)).value();
    } catch (const Blocked&) {
        return std::nullopt;
    } catch (const Undefined&) {
        return std::nullopt;
    }
}

} // namespace stepcheck::detail
