#include "engine/unfolding/separation.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/polynomial.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

/// outer·inner, where the first has no variable and the second no n.
struct Pair {
    Formula outer = 1;
    Formula inner = 1;
};

using Pairs = std::vector<Pair>; ///< A sum of them, or empty if there is none.

Formula times(const Formula& x, const Formula& y) {
    return x == 1 ? y : y == 1 ? x : x * y;
}

Pairs times(const Pairs& x, const Pairs& y) {
    Pairs product;
    if (x.size() * y.size() <= limits::separated_terms)
        for (const Pair& left : x)
            for (const Pair& right : y)
                product.push_back({times(left.outer, right.outer), times(left.inner, right.inner)});
    return product;
}

class Separator {
public:
    Separator(const Accumulation& whole, const Positivity& is_positive)
        : whole_(whole), variable_(Formula::variable(whole.variable)), is_positive_(is_positive) {}

    [[nodiscard]] Pairs of(const Formula& formula) const {
        if (!has_leaf(formula, Formula::index()))
            return {{.inner = formula}};
        if (!has_leaf(formula, variable_))
            return {{.outer = formula}};
        switch (formula.op()) {
        case Op::sum: return of_sum(formula);
        case Op::negate: return times({{.outer = -1}}, of(formula[0]));
        case Op::reciprocal: return of_power(formula[0], -1);
        case Op::sqrt: return of_power(formula[0], Rational(1, 2));
        case Op::exp: return of_exponential(Formula::e(), formula[0]);
        case Op::power:
            return formula[1].has_index() ? of_exponential(formula[0], formula[1]) : of_power(formula[0], formula[1]);
        case Op::log:
            if (const Pairs inside = of(formula[0]); inside.size() == 1 && is_positive_(inside[0].outer, {}))
                return {{.outer = call(Op::log, inside[0].outer)}, {.inner = call(Op::log, inside[0].inner)}};
            return {};
        case Op::partial_sum:
        case Op::partial_product: return of_remainder(Accumulation::of(formula));
        case Op::product: break;
        default: return {};
        }
        Pairs product(1);
        for (const Formula& factor : formula.arguments())
            product = times(product, of(factor));
        return product;
    }

private:
    const Accumulation& whole_;
    Formula variable_;
    const Positivity& is_positive_;

    /// What runs from k to the outer end is what runs all the way, less what runs up to k.
    [[nodiscard]] Pairs of_remainder(Accumulation rest) const {
        const auto offset = [](const Formula& x, const Formula& base) -> std::optional<int> {
            for (const int shift : {0, 1, -1})
                if (x == plus(base, shift))
                    return shift;
            return std::nullopt;
        };
        const std::optional<int> low = offset(rest.low, variable_);
        const std::optional<int> high = offset(rest.high, whole_.high);
        if (!low || !high || *low > *high + 1 || whole_.low.has_index() || rest.variable == whole_.variable ||
            has_leaf(rest.body, variable_) || has_leaf(rest.body, Formula::index()))
            return {};
        rest.low = plus(whole_.low, *low);
        Accumulation start = rest;
        start.high = plus(variable_, *low - 1);
        if (rest.op == Op::partial_sum)
            return {{.outer = rest.formula()}, {-1, start.formula()}};
        return is_positive_(rest.term(), rest.low) ? Pairs{{rest.formula(), 1 / start.formula()}} : Pairs();
    }

    [[nodiscard]] Pairs of_sum(const Formula& sum) const {
        Pairs all;
        for (const Formula& addend : sum.arguments()) {
            const Pairs part = of(addend);
            if (part.empty() || all.size() > limits::separated_terms)
                return {};
            all.insert(all.end(), part.begin(), part.end());
        }
        return all;
    }

    [[nodiscard]] Pairs of_power(const Formula& base, const Formula& exponent) const {
        const Pairs inside = of(base);
        const std::optional<Rational> value = exponent.has_parameter() ? std::nullopt : evaluate_exactly(exponent);
        const bool is_integer = value && value->is_integer();
        if (inside.size() == 1 && (is_integer || is_positive_(inside[0].outer, {})))
            return {{pow(inside[0].outer, exponent), pow(inside[0].inner, exponent)}};
        if (!is_integer || *value < 1)
            return {};
        Pairs product = inside;
        for (Rational count = 1; count < *value && !product.empty(); count += 1)
            product = times(product, inside);
        return product;
    }

    /// c^(f(n) + g(k)) is c^f(n)·c^g(k), if c is positive or both are integers.
    [[nodiscard]] Pairs of_exponential(const Formula& base, const Formula& exponent) const {
        const Pairs parts = base.has_index() ? Pairs() : of(exponent);
        Pair product;
        for (const auto& [outer, inner] : parts) {
            const Formula part = times(outer, inner);
            const bool is_whole = is_integer_valued(part, [](const Formula&) { return false; });
            if ((outer.has_index() && inner.has_index()) || !is_positive_(is_whole ? pow(base, 2) : base, {}))
                return {};
            Formula& side = inner.has_index() ? product.inner : product.outer;
            side = times(side, pow(base, part));
        }
        return parts.empty() ? Pairs() : Pairs{product};
    }
};

/// The variable k, or its negative, with some addends in n: a candidate for a new variable.
struct Shift {
    Formula signed_variable;
    std::vector<Formula> addends;

    [[nodiscard]] bool is_in(const Formula& sum) const {
        const auto has = [&](const Formula& part) { return std::ranges::count(sum.arguments(), part) == 1; };
        return sum.op() == Op::sum && has(signed_variable) && std::ranges::all_of(addends, has);
    }

    /// The formula in the new variable, which has the old one's name.
    [[nodiscard]] Formula applied(const Formula& formula, const Formula& variable) const {
        if (formula == variable)
            return signed_variable == variable ? variable - joined(Op::sum, addends)
                                               : joined(Op::sum, addends) - variable;
        if (!is_in(formula))
            return is_definition(formula.op())
                       ? replace_leaf(formula, variable, applied(variable, variable))
                       : map_arguments(formula, [&](const Formula& part) { return applied(part, variable); });
        std::vector<Formula> parts{variable};
        for (const Formula& part : formula.arguments())
            if (part != signed_variable && std::ranges::count(addends, part) == 0)
                parts.push_back(applied(part, variable));
        return joined(Op::sum, std::move(parts));
    }
};

std::optional<Shift> find_shift(const Formula& formula, const Formula& variable) {
    if (formula.op() == Op::sum) {
        Shift shift{std::ranges::count(formula.arguments(), variable) > 0 ? variable : -variable};
        std::ranges::copy_if(formula.arguments(), std::back_inserter(shift.addends),
                             [&](const Formula& part) { return part.has_index() && !has_leaf(part, variable); });
        if (!shift.addends.empty() && shift.is_in(formula) &&
            is_integer_valued(joined(Op::sum, shift.addends), [](const Formula&) { return false; }))
            return shift;
    }
    for (const Formula& part : is_definition(formula.op()) ? std::vector<Formula>() : formula.arguments())
        if (std::optional<Shift> shift = find_shift(part, variable))
            return shift;
    return std::nullopt;
}

std::optional<Formula> by_factors(const Accumulation& whole, const Positivity& is_positive) {
    const Pairs pairs = Separator(whole, is_positive).of(whole.body);
    const bool multiplies = whole.op == Op::partial_product;
    // The parts of a convergent series may diverge.
    if (pairs.empty() || ((multiplies || whole.is_endless()) && pairs.size() > 1) || (multiplies && whole.is_endless()))
        return std::nullopt;
    std::vector<Formula> terms;
    for (const auto& [outer, inner] : pairs) {
        Accumulation part = whole;
        part.body = inner;
        terms.push_back(
            times(multiplies && outer != 1 ? pow(outer, whole.high - whole.low + 1) : outer, part.formula()));
    }
    return joined(Op::sum, std::move(terms));
}

} // namespace

std::optional<Formula> separated(const Accumulation& whole, const Positivity& is_positive) {
    if (std::optional<Formula> apart = by_factors(whole, is_positive))
        return apart;
    const Formula variable = Formula::variable(whole.variable);
    const std::optional<Shift> shift = find_shift(whole.body, variable);
    if (!shift || (whole.is_endless() && shift->signed_variable != variable))
        return std::nullopt;
    const Formula offset = joined(Op::sum, shift->addends);
    Accumulation moved = whole;
    moved.body = shift->applied(whole.body, variable);
    if (shift->signed_variable == variable)
        std::tie(moved.low, moved.high) =
            std::pair(offset + whole.low, whole.is_endless() ? whole.high : offset + whole.high);
    else
        std::tie(moved.low, moved.high) = std::pair(offset - whole.high, offset - whole.low);
    return has_leaf(moved.body, Formula::index()) ? by_factors(moved, is_positive) : moved.formula();
}

} // namespace stepcheck::detail
