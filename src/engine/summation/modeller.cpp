#include "engine/summation/modeller.hpp"

#include "engine/summation/polynomial.hpp"
#include "engine/summation/stirling.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/functions.hpp"
#include "language/formulas/polynomial.hpp"

namespace stepcheck::detail::sums {
namespace {

const ExactComplex imaginary_unit{0, 1};

} // namespace

const Model& Modeller::expand(const Formula& formula) {
    auto found = models_.find(formula);
    if (found == models_.end())
        found = models_.emplace(formula, expand_new(formula)).first;
    return found->second;
}

Model Modeller::expand_new(const Formula& formula) {
    if (!formula.has_index())
        return algebra_.constant({ExactReal::of(formula)});
    const Formula& x = formula[0];
    switch (formula.op()) {
    case Op::sum: {
        Model total;
        for (const Formula& argument : formula.arguments())
            total = algebra_.add(std::move(total), expand(argument));
        return total;
    }
    case Op::negate: return algebra_.times(expand(x), {-1});
    case Op::hurwitz_zeta: return zeta(x, formula[1]);
    case Op::min:
    case Op::max: return extremum(formula);
    case Op::if_else: {
        const std::optional<bool> truth = holds(x);
        return truth ? expand(formula[*truth ? 1 : 2]) : between(expand(formula[1]), expand(formula[2]));
    }
    default: return is_function(formula.op()) ? function(formula) : raised(formula, 1);
    }
}

Model Modeller::function(const Formula& formula) {
    const Formula& x = formula[0];
    const auto& expansion = function_of(formula.op()).expansion;
    if (const auto* definition = std::get_if<Definition>(&expansion))
        return formula.op() == Op::factorial ? raised(formula, 1) : expand((*definition)(x));
    switch (std::get<Primitive>(expansion)) {
    case Primitive::log: return algebra_.log(expand(x));
    case Primitive::cos: return wave(x, {1});
    case Primitive::sin: return wave(x, -imaginary_unit);
    case Primitive::atan: {
        const Model slope = algebra_.add(algebra_.constant({1}), algebra_.times(expand(x), imaginary_unit));
        return algebra_.real_part(algebra_.times(algebra_.log(slope), -imaginary_unit));
    }
    case Primitive::abs: {
        const std::optional<int> side = algebra_.sign(expand(x));
        return side ? algebra_.times(expand(x), {*side}) : between(expand(x), expand(-x));
    }
    case Primitive::floor: return is_integer(x) ? expand(x) : floor(expand(x));
    case Primitive::ceil: return expand(-call(Op::floor, -x));
    case Primitive::digamma: return digamma(algebra_, expand(x));
    case Primitive::erfc: return erfc(x);
    case Primitive::zeta: return zeta(x, 1);
    case Primitive::sqrt:
    case Primitive::exp:
    case Primitive::gamma: break;
    }
    return raised(formula, 1);
}

bool Modeller::is_integer(const Formula& formula) const {
    return is_integer_valued(formula, [&](const Formula& exponent) {
        const auto coefficients = natural_ || !exponent.has_index() ? coefficients_of(exponent) : std::nullopt;
        return coefficients && std::ranges::min(*coefficients).sign() >= 0;
    });
}

/// An integer exponent is passed down to the factors, whose models are shorter and sharper than the product's.
Model Modeller::raised(const Formula& formula, const Rational& exponent) {
    if (!formula.has_index())
        return expand(pow(formula, exponent));
    switch (formula.op()) {
    case Op::product: {
        Model product = raised(formula[0], exponent);
        for (std::size_t k = 1; k < formula.arguments().size(); ++k)
            product = algebra_.multiply(product, raised(formula[k], exponent));
        return product;
    }
    case Op::reciprocal: return raised(formula[0], -exponent);
    case Op::sqrt: return algebra_.power(expand(formula[0]), exponent / 2);
    case Op::power: return raised_power(formula, exponent);
    case Op::exp: return algebra_.exp(algebra_.times(expand(formula[0]), {exponent}));
    case Op::factorial: return algebra_.exp(algebra_.times(log_factorial_of(formula[0]), {exponent}));
    case Op::gamma: return algebra_.exp(algebra_.times(log_factorial_of(formula[0] - 1), {exponent}));
    case Op::binomial: return raised_binomial(formula, exponent);
    default: return algebra_.power(expand(formula), exponent);
    }
}

Model Modeller::raised_power(const Formula& formula, const Rational& exponent) {
    if (!formula[1].has_index()) {
        const ExactReal whole = ExactReal::of(formula[1]) * exponent;
        if (whole.is_integer() && ExactReal::of(formula[1]).is_integer())
            return raised(formula[0], whole.rational_part());
        return algebra_.power(expand(formula[0]), whole);
    }
    const Model& base = expand(formula[0]);
    const std::optional<int> side = algebra_.sign(base);
    if (side == 0 && exponent.sign() > 0 && algebra_.sign(expand(formula[1])) == 1)
        return {};
    if (side != 1 && !(side == -1 && is_integer(formula[1])))
        throw Unsuitable();
    Model logarithm = algebra_.log(algebra_.times(base, {*side}));
    const Model scaled = algebra_.times(expand(formula[1]), {exponent});
    Model size = algebra_.exp(algebra_.multiply(logarithm, scaled));
    if (side == 1)
        return size;
    return (exponent / 2).is_integer() ? size : algebra_.multiply(size, wave(Formula::pi() * formula[1], {1}));
}

Model Modeller::log_factorial_of(const Formula& formula) {
    if (const auto polynomial = polynomial_of(formula); polynomial && polynomial->size() == 1)
        return expand(call(Op::log, call(Op::factorial, formula_of(*polynomial))));
    return log_factorial(algebra_, expand(formula));
}

Model Modeller::raised_binomial(const Formula& formula, const Rational& exponent) {
    const Formula& top = formula[0];
    const Formula& bottom = formula[1];
    // Until the top nears the square of the bottom, Stirling's series cancel too much, but top^bottom/bottom! is a
    // bound.
    constexpr int large_bottom = 32;
    if (const auto count = bottom.has_index() ? std::nullopt : evaluate_exactly(bottom);
        count && count->is_integer() && *count > large_bottom && exponent.sign() > 0 &&
        algebra_.range() == Reach::tail && algebra_.sign(expand(top - bottom)) == 1 &&
        algebra_.sign(expand(top - *count * *count / large_bottom)) != 1)
        return algebra_.within(raised(pow(top, bottom) / call(Op::factorial, bottom), exponent));
    if (top.has_index() || algebra_.sign(expand(bottom - top)) != 1) {
        const Model below = algebra_.add(log_factorial_of(bottom), log_factorial_of(top - bottom));
        return algebra_.exp(algebra_.times(algebra_.subtract(log_factorial_of(top), below), {exponent}));
    }
    if (!is_integer(bottom))
        throw Unsuitable();
    if (const ExactReal count = ExactReal::of(top); count.is_integer() && count.rational_part().sign() >= 0)
        return algebra_.power({}, exponent);
    return raised(pow(Formula(-1), bottom) * call(Op::gamma, bottom - top) / call(Op::gamma, -top) /
                      call(Op::factorial, bottom),
                  exponent);
}

/// The integer k for which a phase that is not a polynomial has the term k*pi*n, or 0.
Rational Modeller::half_turns_in(const Formula& phase) {
    const auto slope_of = [&](const Formula& formula) {
        const std::vector<ModelTerm>& terms = expand(formula).terms;
        const auto linear = std::ranges::find(terms, TailMonomial::level(0), &ModelTerm::monomial);
        return linear != terms.end() && linear->coefficient.exact ? linear->coefficient.exact->real.to_formula() : 0;
    };
    const auto count = evaluate_exactly(slope_of(phase) / slope_of(Formula::index()) / Formula::pi());
    return count && count->is_integer() && !polynomial_of(phase) ? *count : 0;
}

/// The real part of factor*exp(i*phase), where |factor| = 1.
Model Modeller::wave(const Formula& phase, const ExactComplex& factor) {
    try {
        // Whole half turns are only a sign. Left in, they would hide that sin(pi*sqrt(n^2 + 1)) tends to 0.
        if (const Rational half_turns = half_turns_in(phase); !half_turns.is_zero()) {
            const Formula turning = Formula::pi() * half_turns * Formula::index();
            return algebra_.multiply(wave(turning, {1}), wave(phase - turning, factor));
        }
        return algebra_.real_part(algebra_.times(algebra_.exp(algebra_.times(expand(phase), imaginary_unit)), factor));
    } catch (const Unsuitable&) {
        return between(algebra_.constant({-1}), algebra_.constant({1}));
    }
}

Model Modeller::extremum(const Formula& formula) {
    Model best = expand(formula[0]);
    for (std::size_t k = 1; k < formula.arguments().size(); ++k) {
        const Model& next = expand(formula[k]);
        const std::optional<int> side = algebra_.sign(algebra_.subtract(next, best));
        if (!side)
            best = between(best, next);
        else if ((*side > 0) == (formula.op() == Op::max))
            best = next;
    }
    return best;
}

Model Modeller::floor(const Model& x) const {
    Model rest = x;
    const auto steady = std::ranges::find(rest.terms, TailMonomial{}, &ModelTerm::monomial);
    Ball centre(algebra_.precision());
    if (steady != rest.terms.end()) {
        centre = steady->coefficient.value.real();
        rest.terms.erase(steady);
    }
    if (const std::optional<Ball> spread = algebra_.supremum(rest)) {
        // The floor is k if k <= x < k + 1. Signs prove it also when x tends to one of the two.
        const std::optional<Rational> lowest = widened(centre, *spread).lower();
        for (int step = 0; lowest && step < 2; ++step) {
            const Model level = algebra_.constant({lowest->floor() + step});
            const Model above = algebra_.subtract(x, level);
            if (algebra_.sign(above).value_or(-1) >= 0 &&
                algebra_.sign(algebra_.subtract(above, algebra_.constant({1}))) == -1)
                return level;
        }
    }
    return between(x, algebra_.subtract(x, algebra_.constant({1})));
}

/// Any sequence between x and y. A window would rather be cut than lose its accuracy so.
Model Modeller::between(const Model& x, const Model& y) const {
    if (algebra_.range() == Reach::window)
        throw Unsuitable();
    const Model doubled = algebra_.add(algebra_.add(x, y), algebra_.within(algebra_.subtract(x, y)));
    return algebra_.times(doubled, {Rational(1, 2)});
}

std::optional<bool> Modeller::holds(const Formula& condition) {
    if (condition.op() != Op::all && condition.op() != Op::any) {
        const std::optional<int> side = algebra_.sign(expand(condition[0] - condition[1]));
        return side ? std::optional(comparison_holds(condition.op(), *side)) : std::nullopt;
    }
    return connective_holds(condition, [&](const Formula& part) { return holds(part); });
}

} // namespace stepcheck::detail::sums
