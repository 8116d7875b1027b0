#include "engine/summation/logarithmic_terms.hpp"

#include "engine/summation/power_series.hpp"

namespace stepcheck::detail::sums {
namespace {

/// The terms x^a*logarithms that share their logarithms, by a.
using Family = std::map<Rational, Ends>;

bool has_long_derivatives(const TailMonomial& monomial) {
    return monomial.factor == 0 &&
           std::any_of(monomial.powers.begin() + 1, monomial.powers.end(),
                       [](const Rational& power) { return power.sign() < 0 || !power.is_integer(); });
}

std::size_t depth_of(const TailMonomial& monomial) {
    std::size_t depth = level_count;
    while (depth > 1 && monomial.powers[depth - 1].is_zero())
        --depth;
    return depth;
}

/// Lemma "Derivatives of logarithmic terms": a bound on |m(x*(1 + t))/m(x)| for |t| <= 1/2 and x from the point on.
Ball swing(const TailMonomial& monomial, const LevelValues& point) {
    Ball change = rough(2).apply(arb_log);
    Ball total = change * rough(monomial.powers[0].abs());
    for (std::size_t level = 1; level < depth_of(monomial); ++level) {
        change = -(rough(1) - change * (rough(1) / point[level]).magnitude()).apply(arb_log);
        total = total + change * rough(monomial.powers[level].abs());
    }
    return total.apply(arb_exp);
}

/// Multiplies the series in t by logarithms(x*(1 + t))/logarithms(x).
void multiply_by(PowerSeries& series, const TailMonomial& logarithms, const LevelValues& point, long length,
                 long precision) {
    PowerSeries change(length, precision);
    PowerSeries factor(length, precision);
    change.set(1, Ball(1, precision));
    change.apply(acb_poly_log1p_series);
    for (std::size_t level = 1; level < depth_of(logarithms); ++level) {
        change.scale(point[level].apply(acb_inv));
        change.apply(acb_poly_log1p_series);
        PowerSeries part(length, precision);
        part.set(0, Ball(logarithms.powers[level], precision));
        part.apply(acb_poly_mullow, change);
        factor.apply(acb_poly_add_series, part);
    }
    factor.apply(acb_poly_exp_series);
    series.apply(acb_poly_mullow, factor);
}

class FamilySummer {
public:
    FamilySummer(WaveKernel& kernel, TailScale& scale, Integrals& integrals, const Rational& step, double cutoff)
        : kernel_(kernel), scale_(scale), integrals_(integrals), step_(step), cutoff_(cutoff) {}

    [[nodiscard]] std::optional<ComplexBall> sum(const TailMonomial& logarithms, const Family& family) {
        Ball error = remainder_scale(logarithms, family);
        const Ball radius = rough(scale_.start()) / rough(2 * step_);
        error = error / radius;
        double smallest = std::numeric_limits<double>::infinity();
        for (long length = 2; error.is_finite(); ++length) {
            error = error * rough(length) / radius;
            const Ball remainder = error * kernel_.remainder_weight(length);
            if (size_in_bits(remainder.get()) < cutoff_) {
                ComplexBall total = at(logarithms, family, &Ends::start, scale_.start_point(), length);
                if (integrals_.end())
                    total += -at(logarithms, family, &Ends::end, integrals_.end_point(), length);
                acb_add_error_arb(total.get(), remainder.get());
                return total;
            }
            if (size_in_bits(remainder.get()) > smallest)
                break;
            smallest = size_in_bits(remainder.get());
        }
        return std::nullopt;
    }

private:
    WaveKernel& kernel_;
    TailScale& scale_;
    Integrals& integrals_;
    const Rational& step_;
    double cutoff_;

    /// The integral of the J-th derivative is at most this times J!/radius^J, for J >= 2.
    [[nodiscard]] Ball remainder_scale(TailMonomial monomial, const Family& family) {
        Ball total(bound_precision);
        for (const auto& [power, ends] : family) {
            monomial.powers[0] = power;
            const Ball size = ends.start.magnitude() * swing(monomial, scale_.start_point());
            monomial.powers[0] -= 2;
            total = total + size * integrals_.bound(monomial);
        }
        return total / rough(step_);
    }

    [[nodiscard]] ComplexBall at(const TailMonomial& logarithms, const Family& family, ComplexBall Ends::* side,
                                 const LevelValues& point, long length) {
        long precision = bound_precision;
        std::vector<ComplexBall> powers(length, ComplexBall(precision));
        for (const auto& [power, ends] : family) {
            const long bits = precision_for((ends.*side).size(), cutoff_, scale_.precision());
            precision = std::max(precision, bits);
            scale_.budget().spend(length, bits);
            ComplexBall term = ends.*side;
            for (long k = 0; k < length; ++k) {
                powers[k] += term;
                term = term.apply(acb_mul, Ball((power - k) / (k + 1), bits), bits);
            }
        }
        scale_.budget().spend(30 * length, precision);
        PowerSeries series(length, precision);
        for (long k = length; k-- > 0;)
            series.set(k, powers[k]);
        multiply_by(series, logarithms, point, length, precision);

        ComplexBall total(precision);
        ComplexBall derivative_scale = Ball(1, precision);
        const ComplexBall ratio = Ball(step_, precision) / point[0];
        for (long k = 0; k < length; ++k) {
            total += kernel_.coefficient(k) * derivative_scale * series[k];
            derivative_scale = derivative_scale * ratio * Ball(k + 1, precision);
        }
        return total;
    }
};

} // namespace

ComplexBall take_logarithmic_terms(Terms& terms, WaveKernel& kernel, TailScale& scale, Integrals& integrals,
                                   const Rational& step, double cutoff) {
    std::map<TailMonomial, Family> families;
    for (const auto& [monomial, ends] : terms)
        if (has_long_derivatives(monomial)) {
            TailMonomial logarithms = monomial;
            logarithms.powers[0] = 0;
            families[logarithms].emplace(monomial.powers[0], ends);
        }
    FamilySummer summer(kernel, scale, integrals, step, cutoff);
    ComplexBall total(scale.precision());
    for (const auto& [logarithms, family] : families)
        if (const std::optional<ComplexBall> part = summer.sum(logarithms, family)) {
            total += *part;
            for (const auto& member : family)
                terms.erase(scale.multiply(logarithms, TailMonomial::level(0, member.first)));
        }
    return total;
}

} // namespace stepcheck::detail::sums
