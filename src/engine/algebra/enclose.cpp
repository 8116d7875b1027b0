#include "engine/algebra/enclose.hpp"

#include "language/formulas/functions.hpp"

namespace stepcheck::detail {
namespace {

constexpr std::int64_t steps_per_word = 4;

// x^exponent for a positive exponent, where x is known not to be negative although its ball may reach below 0.
Ball root_near_zero(const Ball& x, const Ball& exponent) {
    Ball top(x.precision());
    arb_get_abs_ubound_arf(arb_midref(top.get()), x.get(), x.precision());
    return x.is_finite() ? top.apply(arb_pow, exponent).apply(arb_union, Ball(x.precision())) : x;
}

Ball polygamma_value(std::int64_t order, const Ball& x) {
    if (order <= 0)
        return x.apply(order < 0 ? arb_lgamma : arb_digamma);
    // (-1)^(m + 1) * m! * zeta(m + 1, x)
    const Ball next(order + 1, x.precision());
    const Ball size = next.apply(arb_gamma) * next.apply(arb_hurwitz_zeta, x);
    return order % 2 == 0 ? -size : size;
}

Ball zeta_derivative(const Atom& atom, const Ball& s) {
    const std::int64_t order = *atom.number.to_integer();
    // Arb's ζ takes time of the order of the square of the precision.
    atom.self.algebra().budget().spend((order + 1) * s.precision() * s.precision() / 256);
    Ball result(s.precision());
    arb_poly_t series;
    arb_poly_init(series);
    arb_poly_set_coeff_arb(series, 0, s.get());
    arb_poly_set_coeff_si(series, 1, 1);
    arb_poly_zeta_series(series, series, Ball(1, s.precision()).get(), atom.kind == AtomKind::zeta ? 0 : 1, order + 1,
                         s.precision());
    arb_poly_get_coeff_arb(result.get(), series, order);
    arb_poly_clear(series);
    return result * Ball(order + 1, s.precision()).apply(arb_gamma);
}

class Encloser {
public:
    Encloser(long precision, const SymbolValues& symbols) : precision_(precision), symbols_(symbols) {}

    [[nodiscard]] Ball of(Expr x) const {
        Ball total(precision_);
        for (const Term& term : x.terms()) {
            x.algebra().budget().spend(steps_per_word * std::ssize(term.monomial->factors) * (precision_ / 64));
            Ball product(term.coefficient, precision_);
            for (const Factor& factor : term.monomial->factors)
                product = product * of(factor);
            if (!term.monomial->exponential.is_zero())
                product = product * of(term.monomial->exponential).apply(arb_exp);
            total = total + product;
        }
        return total;
    }

private:
    long precision_;
    const SymbolValues& symbols_;

    [[nodiscard]] Ball of(const Factor& factor) const {
        const Ball base = of(*factor.atom);
        const Ball exponent = of(factor.exponent);
        if (!factor.exponent.is_integer() && !base.is_positive() && exponent.is_positive())
            return root_near_zero(base, exponent);
        return base.power_by_modulus(exponent);
    }

    [[nodiscard]] Ball of(const Atom& atom) const {
        switch (atom.kind) {
        case AtomKind::pi: return Ball::pi(precision_);
        case AtomKind::euler_gamma: return Ball::euler_gamma(precision_);
        case AtomKind::integer: return {atom.number, precision_};
        case AtomKind::bracket: return of(atom.argument);
        case AtomKind::log: return of(atom.argument).apply(arb_log);
        case AtomKind::sin: return of(atom.argument).apply(arb_sin);
        case AtomKind::cos: return of(atom.argument).apply(arb_cos);
        case AtomKind::function: return function_of(atom.function).enclosure(of(atom.argument));
        case AtomKind::zeta:
        case AtomKind::zeta_near_pole: return zeta_derivative(atom, of(atom.argument));
        case AtomKind::polygamma: return polygamma_value(*atom.number.to_integer(), of(atom.argument));
        case AtomKind::abs: {
            const Ball inside = of(atom.profile);
            return inside.apply(arb_max, -inside);
        }
        case AtomKind::ramp: return of(atom.profile).apply(arb_max, Ball(precision_));
        case AtomKind::step: {
            const Ball inside = of(atom.profile);
            const Ball zero(precision_);
            const Ball one(1, precision_);
            return inside.is_positive() ? one : inside.is_negative() ? zero : zero.apply(arb_union, one);
        }
        case AtomKind::sin_wave:
        case AtomKind::cos_wave:
        case AtomKind::fraction:
        case AtomKind::opaque: return symbols_(atom);
        case AtomKind::constant:
            if (atom.known && !atom.traits.parametric)
                return atom.known->enclosure(precision_);
            break;
        case AtomKind::index:
        case AtomKind::parameter:
        case AtomKind::scaled_erfc:
        case AtomKind::floor: break;
        }
        return Ball::not_finite(precision_);
    }
};

} // namespace

Ball enclose(Expr x, long precision, const SymbolValues& symbols) {
    return Encloser(precision, symbols).of(x);
}

} // namespace stepcheck::detail
