#include "engine/summation/integrals.hpp"

#include "stepcheck/limits.hpp"

#if __FLINT_VERSION >= 3
#include <flint/acb_calc.h>
#include <flint/acb_hypgeom.h>
#else
#include <acb_calc.h>
#include <acb_hypgeom.h>
#endif

namespace stepcheck::detail::sums {
namespace {

const ExactComplex one{1};

struct Integrand {
    const TailScale& scale;
    TailMonomial monomial;
    std::size_t level;
    ComplexBall divisor;
    std::int64_t evaluations = 0;

    [[nodiscard]] ComplexBall at(const LevelValues& point) const { return scale.value(monomial, point) / divisor; }
};

// Arb may ask for a proof that the integrand is analytic. `LevelValues` always gives one.
int integrand_callback(acb_ptr result, acb_srcptr place, void* data, long /*order*/, long precision) {
    auto& integrand = *static_cast<Integrand*>(data);
    ++integrand.evaluations;
    ComplexBall variable(precision);
    acb_set(variable.get(), place);
    acb_set(result, integrand.at(LevelValues(std::move(variable), integrand.level)).get());
    return 0;
}

} // namespace

Integrals::Integrals(TailScale& scale, std::optional<Rational> end) : scale_(scale), end_(std::move(end)) {
    if (end_)
        end_point_.emplace(Ball(*end_, scale.precision()));
}

ComplexBall Integrals::at_end(const TailMonomial& monomial) const {
    scale_.budget().spend(25, scale_.precision());
    return scale_.value(monomial, *end_point_) / scale_.value(monomial, scale_.start_point());
}

Integrals::Shape Integrals::shape_of(const TailMonomial& monomial) const {
    Shape shape;
    for (std::size_t level = 0; level < level_count; ++level)
        shape.powers[level] = {monomial.powers[level]};
    for (const Part& part : scale_.factor_logarithm(monomial)) {
        std::size_t level = 1;
        while (level < level_count && part.monomial != TailMonomial::level(level))
            ++level;
        if (level < level_count)
            shape.powers[level - 1] = shape.powers[level - 1] + part.coefficient;
        else
            shape.exponentials.push_back(part);
    }
    const auto is_absent = [&](const Part& part) {
        return part.monomial.factor == 0 && part.monomial.powers[shape.level].is_zero();
    };
    while (shape.level + 1 < level_count && (shape.powers[shape.level] + one).is_zero() &&
           std::ranges::all_of(shape.exponentials, is_absent))
        ++shape.level;
    return shape;
}

std::optional<Integrals::GammaShape> Integrals::gamma_shape_of(const Shape& shape) {
    const std::size_t level = shape.level;
    const auto ends_before = [&](std::size_t end) {
        return std::all_of(shape.powers.begin() + static_cast<std::ptrdiff_t>(end), shape.powers.end(),
                           std::mem_fn(&ExactComplex::is_zero));
    };
    if (shape.exponentials.empty() && ends_before(level + 1))
        return GammaShape{level, shape.powers[level]};
    if (shape.exponentials.empty() && ends_before(level + 2))
        return GammaShape{level + 1, shape.powers[level + 1], shape.powers[level] + one, 1};
    if (shape.exponentials.size() != 1 || !ends_before(level + 1))
        return std::nullopt;
    const auto& [monomial, rate] = shape.exponentials[0];
    if (monomial != TailMonomial::level(level, monomial.powers[level]))
        return std::nullopt;
    return GammaShape{level, shape.powers[level], rate, monomial.powers[level]};
}

// Lemma "Integrals of monomials": a primitive of the monomial, divided by its value at x.
ComplexBall Integrals::gamma_primitive(const GammaShape& shape, const Rational& x, long bits) const {
    const TailMonomial jacobian = TailMonomial::levels(shape.level + 1);
    const ExactComplex raised = shape.power + one;
    ComplexBall result(bits);
    for (long attempt = 0, precision = bits + 24; attempt < limits::integral_attempts;
         ++attempt, precision += precision / 2 + 64) {
        const LevelValues point(Ball(x, precision), 0, shape.rate.is_zero() ? shape.level : shape.level + 1);
        if (shape.rate.is_zero()) {
            scale_.budget().spend(4, precision);
            return scale_.value(jacobian, point) / raised.enclose(precision);
        }
        scale_.budget().spend(precision, precision);
        const ComplexBall z =
            -shape.rate.enclose(precision) * scale_.value(TailMonomial::level(shape.level, shape.root), point);
        const ComplexBall order = (one + raised * ExactComplex{-1 / shape.root}).enclose(precision);
        result = -scale_.value(jacobian, point) * z.apply(acb_exp) * order.apply(acb_hypgeom_expint, z) /
                 Ball(shape.root, precision);
        if (result.is_finite() && acb_rel_accuracy_bits(result.get()) >= bits - 8)
            break;
    }
    return result;
}

ComplexBall Integrals::integral(const TailMonomial& monomial, long bits) {
    const Shape shape = shape_of(monomial);
    const std::optional<GammaShape> gamma = gamma_shape_of(shape);
    if (!gamma)
        return quadrature(monomial, shape.level + 1, bits);
    // The primitive is about this monomial, so it is the one that vanishes at infinity if this does.
    TailMonomial primitive = scale_.multiply(monomial, TailMonomial::levels(gamma->level + 1));
    primitive.powers[gamma->level] -= gamma->root;
    if (!end_ && scale_.trend(primitive) >= 0)
        return Ball::not_finite(bits);
    const ComplexBall from = gamma_primitive(*gamma, scale_.start(), bits);
    return end_ ? gamma_primitive(*gamma, *end_, bits) * at_end(monomial) - from : -from;
}

/// With the level as the variable the integrand falls at least exponentially, so a short range holds nearly all.
ComplexBall Integrals::quadrature(const TailMonomial& monomial, std::size_t level, long bits) {
    const LevelValues& start = scale_.start_point();
    const TailMonomial jacobian = TailMonomial::levels(level);
    const TailMonomial weighted = scale_.multiply(monomial, jacobian);
    Integrand integrand{scale_, weighted, level, scale_.value(weighted, start)};
    ComplexBall stop = end_ ? (*end_point_)[level] : start[level];
    Ball rest = end_ ? Ball(bits) : Ball::not_finite(bits);
    Rational stride(1, 4);
    for (int step = 0; step < limits::integral_steps && size_in_bits(rest.get()) > static_cast<double>(-bits); ++step) {
        stop = start[level] + Ball(stride, bits);
        stride = stride < 4 ? stride * 2 : (stride * Rational(3, 2)).ceil();
        const LevelValues point(stop, level);
        if (const auto rate = scale_.decay_rate(integrand.monomial, level, point))
            rest = integrand.at(point).magnitude() / *rate;
    }
    if (!rest.is_finite())
        return rest;

    acb_calc_integrate_opt_t options;
    acb_calc_integrate_opt_init(options);
    options->eval_limit = 100 * bits + 2000;
    Ball tolerance(bits);
    mag_set_ui_2exp_si(arb_radref(tolerance.get()), 1, -bits);
    ComplexBall result(bits + 24);
    acb_calc_integrate(result.get(), integrand_callback, &integrand, start[level].get(), stop.get(), bits,
                       arb_radref(tolerance.get()), options, result.precision());
    scale_.budget().spend(20 * integrand.evaluations, bits);
    acb_add_error_arb(result.get(), rest.get());
    return result * scale_.value(jacobian, start);
}

std::optional<Ball> Integrals::bound_to_infinity(const TailMonomial& modulus) {
    const auto& powers = modulus.powers;
    if (modulus.factor == 0 && powers[0] < -1 && std::ranges::max(powers).sign() <= 0)
        return rough(scale_.start()) / rough(-powers[0] - 1);
    const std::size_t level = shape_of(modulus).level + 1;
    const TailMonomial jacobian = TailMonomial::levels(level);
    const auto rate = scale_.decay_rate(scale_.multiply(modulus, jacobian), level, scale_.start_point());
    return rate ? std::optional(scale_.value(jacobian, scale_.start_point()).magnitude() / *rate) : std::nullopt;
}

Ball Integrals::bound(const TailMonomial& monomial) {
    const TailMonomial modulus = scale_.modulus(monomial);
    if (std::optional<Ball> whole = bound_to_infinity(modulus))
        return std::move(*whole);
    if (end_) {
        Ball length = rough(*end_ - scale_.start());
        if (scale_.never_increases(modulus))
            return length;
        if (scale_.never_increases(scale_.raise(modulus, -1)))
            return length * at_end(modulus).magnitude();
    } else if (scale_.trend(scale_.multiply(modulus, TailMonomial::levels(level_count))) >= 0) {
        return Ball::not_finite(bound_precision);
    }
    return integral(modulus, 24).magnitude();
}

} // namespace stepcheck::detail::sums
