#include "engine/unfolding/linear_factors.hpp"
#include "engine/algebra/polynomial_factors.hpp"
#include "engine/algebra/powers.hpp"
#include "engine/algebra/to_formula.hpp"
#include "engine/algebra/zero_test.hpp"
#include "engine/asymptotics/lowering.hpp"
#include "engine/unfolding/throughout.hpp"
#include "language/formulas/polynomial.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

/// The normal form of such a formula equals it wherever it is defined.
bool is_rational_function(const Formula& formula) {
    const Op op = formula.op();
    if (!formula.has_index() || op == Op::index)
        return true;
    if (op == Op::power)
        return !formula[1].has_index() && is_integer_valued(formula[1], [](const Formula&) { return false; }) &&
               is_rational_function(formula[0]);
    return op >= Op::sum && op <= Op::reciprocal && std::ranges::all_of(formula.arguments(), is_rational_function);
}

/// So does that of a product of these and of powers of rising lines, which are defined only where they are not
/// negative.
bool keeps_its_form(const Formula& formula) {
    const Op op = formula.op();
    if (op == Op::product || op == Op::reciprocal || op == Op::negate)
        return std::ranges::all_of(formula.arguments(), keeps_its_form);
    if (op == Op::sqrt || (op == Op::power && !formula[1].has_index()))
        if (const auto line = coefficients_of(formula[0]); line && line->size() == 2 && line->back() > 0)
            return true;
    return is_rational_function(formula);
}

class Factoriser {
public:
    LinearFactors found;

    explicit Factoriser(Expander& expander)
        : found{expander.algebra().one()}, expander_(expander), algebra_(expander.algebra()) {}

    /// Multiplies by x^exponent.
    [[nodiscard]] bool include(Expr x, Expr exponent) {
        if (!x.traits().varies) {
            const std::optional<int> sign = expander_.sign(x).value();
            if (sign == 0 || (sign == -1 && !exponent.is_integer()))
                return false;
            found.constant = found.constant * power(x, exponent);
            return true;
        }
        if (x.is_single_term())
            return include(x.terms()[0], exponent);
        if (const auto [common, rest] = factor_out(x); common.traits().varies)
            return include(common, exponent) && include(rest, exponent);
        const Expr offset = terms_where(x, [](const Term& term) { return !term.monomial->traits.varies; });
        if (const Expr slope = (x - offset) * power(algebra_.index(), -1); !slope.traits().varies)
            return include(slope, exponent) && include_line(offset / slope, exponent);
        if (const auto fraction = over_common_denominator(x); fraction && fraction->rest != x)
            return include(fraction->common, exponent) && include(fraction->rest, exponent);
        const std::vector<PolynomialFactor> factors = polynomial_factors(x);
        return !factors.empty() && std::ranges::all_of(factors, [&](const PolynomialFactor& factor) {
            return include(factor.base, exponent * factor.multiplicity);
        });
    }

private:
    Expander& expander_;
    Algebra& algebra_;

    [[nodiscard]] bool include(const Term& term, Expr exponent) {
        Expr constant = algebra_.term(term);
        for (const auto& [atom, own] : term.monomial->factors) {
            if (!atom->traits.varies)
                continue;
            constant = without(constant.terms()[0], atom);
            if (atom->kind == AtomKind::index
                    ? !include_line(algebra_.zero(), own * exponent)
                    : atom->kind != AtomKind::bracket || !include(atom->argument, own * exponent))
                return false;
        }
        return !constant.traits().varies && include(constant, exponent);
    }

    [[nodiscard]] bool include_line(Expr shift, Expr exponent) {
        const auto same = std::ranges::find(found.powers, shift, &LinearFactors::Power::shift);
        if (same == found.powers.end())
            found.powers.push_back({shift, exponent});
        else
            same->exponent = same->exponent + exponent;
        return true;
    }
};

} // namespace

std::optional<LinearFactors> linear_factors(Expander& expander, const Formula& term,
                                            const std::optional<Formula>& low) {
    Lowering lowering(expander);
    const Expr x = lowering.lower(term);
    Factoriser factoriser(expander);
    if (x.traits().oscillates || !factoriser.include(x, expander.algebra().one()))
        return std::nullopt;
    LinearFactors& found = factoriser.found;
    std::erase_if(found.powers, [](const LinearFactors::Power& power) { return power.exponent.is_zero(); });
    if (!low)
        return found;
    for (const LinearFactors::Power& power : found.powers)
        if (expander.sign(lowering.lower(*low) + power.shift).value() != 1)
            return std::nullopt;
    if (keeps_its_form(term))
        return found;
    Formula form = to_formula(found.constant);
    for (const auto& [shift, exponent] : found.powers)
        form = form * pow(Formula::index() + to_formula(shift), to_formula(exponent));
    return Throughout(expander, {*low}).never({Op::not_equal, {term, form}}) ? std::optional(found) : std::nullopt;
}

} // namespace stepcheck::detail
