#include "engine/summation/tail.hpp"

#include "engine/summation/logarithmic_terms.hpp"

#include <utility>

namespace stepcheck::detail::sums {
namespace {

/// Sums the terms of a model by parts (lemma "Summation formula"): it differentiates them again and again, adds their
/// values at the ends with the kernel's weights, and bounds each term once it has become negligible.
class Summer {
public:
    Summer(const ModelRing& algebra, const Lattice& lattice)
        : scale_(algebra.scale()), accuracy_(algebra.accuracy()), precision_(algebra.precision()), step_(lattice.step),
          integrals_(scale_, lattice.end), reach_(size_in_bits((rough(scale_.start()) / rough(step_)).get())) {}

    [[nodiscard]] Ball sum_errors(const Majorant& error) {
        Ball total(bound_precision);
        for (const Bound& bound : error)
            total = total + bound.size * sum_bound(bound.monomial);
        return total;
    }

    [[nodiscard]] TailSum sum(const Model& model, double negligible) {
        Terms terms;
        double largest = -std::numeric_limits<double>::infinity();
        for (const auto& [monomial, coefficient] : model.terms) {
            if (!integrals_.end() && scale_.trend(monomial) >= 0)
                return {Ball::not_finite(precision_)};
            Ends ends{coefficient.value,
                      integrals_.end() ? coefficient.value * integrals_.at_end(monomial) : ComplexBall(precision_)};
            largest = std::max(largest, ends.size());
            terms.emplace(monomial, std::move(ends));
        }
        error_ = sum_errors(model.error);
        if (!error_.is_finite())
            return {error_};
        constexpr double finer_than_error = 12;
        cutoff_ = std::max(
            {negligible, largest - static_cast<double>(accuracy_), size_in_bits(error_.get()) - finer_than_error});
        bound_negligible(terms, rough(1), cutoff_, [&](const TailMonomial& monomial) { return sum_bound(monomial); });

        TailSum result{Ball(precision_), SumMethod::comparison};
        for (auto& [angle, group] : by_wave(terms)) {
            if (result.method != SumMethod::euler_maclaurin)
                result.method = angle.is_zero() ? SumMethod::euler_maclaurin : SumMethod::wave_expansion;
            result.value = result.value + sum_by_parts(angle, std::move(group)).real();
        }
        result.value = widened(std::move(result.value), error_);
        return result;
    }

private:
    TailScale& scale_;
    long accuracy_;
    long precision_;
    Rational step_;
    Integrals integrals_;
    double reach_; ///< log2 of the number of steps over which a power of x changes much.
    double cutoff_ = 0;
    Ball error_{bound_precision};
    std::map<TailMonomial, Ends> steps_;

    /// The derivative of log m with respect to n is a sum of multiples of slope*step/x. This is the reciprocal.
    const Ends& steps_for(const TailMonomial& slope) {
        auto found = steps_.find(slope);
        if (found == steps_.end()) {
            const auto at = [&](const LevelValues& point) {
                return point[0] / (scale_.value(slope, point) * Ball(step_, precision_));
            };
            Ends ends{at(scale_.start_point()),
                      integrals_.end() ? at(integrals_.end_point()) : ComplexBall(precision_)};
            found = steps_.emplace(slope, std::move(ends)).first;
        }
        return found->second;
    }

    /// Most terms are plain powers, whose derivative is worth taking in place.
    void differentiate_power(Terms::node_type& term, long bits) {
        scale_.budget().spend(1, bits);
        Rational& power = term.key().powers[0];
        const Ends& steps = steps_for({});
        for (const auto side : {&Ends::start, &Ends::end})
            if (ComplexBall& value = term.mapped().*side; !value.is_zero()) {
                acb_mul_si(value.get(), value.get(), *power.numerator().to_integer(), bits);
                acb_div_si(value.get(), value.get(), *power.denominator().to_integer(), bits);
                acb_div_arb(value.get(), value.get(), acb_realref((steps.*side).get()), bits);
            }
        power -= 1;
    }

    [[nodiscard]] Terms derivative(Terms terms, double cutoff) {
        // Different powers have different derivatives, so these need no merging.
        const bool only_powers = std::ranges::all_of(terms, [](const auto& term) { return term.first.is_power(); });
        Terms result;
        while (!terms.empty()) {
            Terms::node_type term = terms.extract(terms.begin());
            const TailMonomial& monomial = term.key();
            const Ends& ends = term.mapped();
            const long bits = precision_for(ends.size() + reach_, cutoff, precision_);
            if (only_powers && monomial.powers[0].sign() < 0 && monomial.powers[0].bits() < 64) {
                differentiate_power(term, bits);
                result.insert(result.end(), std::move(term));
                continue;
            }
            for (const Part& part : scale_.slope(monomial)) {
                scale_.budget().spend(3, bits);
                // Whole numbers are short, and multiplying or dividing by one takes linear time.
                const Rational denominator = part.coefficient.real.rational_part().denominator();
                const ComplexBall numerator = (part.coefficient * ExactComplex{denominator}).enclose(bits);
                const auto scaled = [&](const ComplexBall& value, const ComplexBall& steps) {
                    return value.is_zero()
                               ? value
                               : value.apply(acb_mul, numerator, bits)
                                     .apply(acb_div, steps.apply(acb_mul, Ball(denominator, bits), bits), bits);
                };
                const Ends& factor = steps_for(part.monomial);
                TailMonomial next = scale_.multiply(monomial, part.monomial);
                next.powers[0] -= 1;
                Ends& total = result.try_emplace(std::move(next), ComplexBall(bits), ComplexBall(bits)).first->second;
                total.start += scaled(ends.start, factor.start);
                total.end += scaled(ends.end, factor.end);
            }
        }
        return result;
    }

    /// Lemma "Comparison with an integral": the sum is at most the first term, the integral and the variation.
    [[nodiscard]] Ball sum_bound(const TailMonomial& monomial) {
        const TailMonomial modulus = scale_.modulus(monomial);
        Ball total = integrals_.bound(modulus);
        if (total.is_finite() && !scale_.never_increases(modulus))
            for (const auto& [slope, ends] : derivative({{modulus, {rough(1), rough(0)}}}, 0))
                total = total + ends.start.magnitude() * integrals_.bound(slope);
        return rough(1) + total / rough(step_);
    }

    /// Moves into the error each term for which weight*|term|*extent(monomial) is below 2^limit.
    template <class Extent>
    void bound_negligible(Terms& terms, const Ball& weight, double limit, const Extent& extent) {
        std::erase_if(terms, [&](const auto& term) {
            if (term.second.size() + size_in_bits(weight.get()) + reach_ > limit)
                return false;
            const Ball bound = weight * term.second.start.magnitude() * extent(term.first);
            if (size_in_bits(bound.get()) > limit + 4)
                return false;
            error_ = error_ + bound;
            return true;
        });
    }

    /// The angle in [-pi, pi] through which exp(i*frequency*x) turns in one step.
    [[nodiscard]] ExactReal angle_of(const ExactReal& frequency) const {
        const ExactReal turn = ExactReal::of(Formula::pi()) * 2;
        const ExactReal angle = frequency * step_;
        const auto turns = (angle.enclose(precision_) / turn.enclose(precision_)).lower();
        if (!turns)
            throw Unsuitable();
        return settled(angle - turn * (*turns + Rational(1, 2)).floor());
    }

    /// Groups the terms by angle and takes their waves out. A very slow wave on a summable power stays in.
    [[nodiscard]] std::vector<std::pair<ExactReal, Terms>> by_wave(const Terms& terms) {
        const TailMonomial x = TailMonomial::level(0);
        const auto wave_of = [&](const ExactReal& frequency) { return scale_.exponential({{x, {0, frequency}}}); };
        std::map<TailMonomial, std::pair<ExactReal, Terms>> groups;
        for (const auto& [monomial, ends] : terms) {
            const std::vector<Part>& parts = scale_.factor_logarithm(monomial);
            const auto linear = std::ranges::find(parts, x, &Part::monomial);
            TailMonomial steady = monomial;
            ExactReal angle;
            if (linear != parts.end() && !linear->coefficient.imaginary.is_zero()) {
                steady = scale_.divide(monomial, wave_of(linear->coefficient.imaginary));
                angle = angle_of(linear->coefficient.imaginary);
                const double speed = size_in_bits(angle.enclose(precision_).get());
                if (speed < -2 && speed + reach_ < size_in_bits(rough(accuracy_).get()) && steady.is_power() &&
                    steady.powers[0] < -1)
                    steady = scale_.multiply(steady, wave_of(std::exchange(angle, 0) * (1 / step_)));
            }
            auto& group = groups[angle.is_zero() ? TailMonomial{} : wave_of(angle)];
            group.first = angle;
            Ends& total =
                group.second.try_emplace(steady, ComplexBall(precision_), ComplexBall(precision_)).first->second;
            total.start += ends.start;
            total.end += ends.end;
        }
        std::vector<std::pair<ExactReal, Terms>> result;
        result.reserve(groups.size());
        for (auto& group : groups)
            result.push_back(std::move(group.second));
        return result;
    }

    [[nodiscard]] ComplexBall integrate(const Terms& terms) {
        ComplexBall total(precision_);
        for (const auto& [monomial, ends] : terms) {
            const long bits = precision_for(ends.size() + reach_, cutoff_ + 16, precision_);
            total += ends.start * integrals_.integral(monomial, bits);
        }
        return total / Ball(step_, precision_);
    }

    /// The values at the end carry the wave's phase there, which differentiation leaves alone.
    [[nodiscard]] ComplexBall sum_by_parts(const ExactReal& angle, Terms terms) {
        const auto integral_bound = [&](const TailMonomial& monomial) {
            return integrals_.bound(monomial) / rough(step_);
        };
        WaveKernel kernel(angle, precision_, scale_.budget());
        ComplexBall total = angle.is_zero() ? integrate(terms) : ComplexBall(precision_);
        total += take_logarithmic_terms(terms, kernel, scale_, integrals_, step_, cutoff_);
        double best = std::numeric_limits<double>::infinity();
        for (std::int64_t order = 0; !terms.empty() && total.is_finite(); ++order) {
            const Ball weight = kernel.remainder_weight(order);
            const double weight_size = size_in_bits(weight.get());
            if (order >= 2) {
                double size = -std::numeric_limits<double>::infinity();
                for (const auto& term : terms)
                    size = std::max(size, term.second.size() + weight_size);
                best = std::min(best, size);
                // The series is asymptotic. Once its terms grow again, or are tiny, all of them are bounded.
                const bool is_over = size > best + 4 || size + reach_ < cutoff_ - static_cast<double>(accuracy_);
                const double limit = is_over ? std::numeric_limits<double>::infinity() : cutoff_;
                bound_negligible(terms, weight, limit, integral_bound);
            }
            if (const ComplexBall coefficient = kernel.coefficient(order); !coefficient.is_zero()) {
                ComplexBall difference(precision_);
                for (const auto& term : terms) {
                    difference += term.second.start;
                    if (integrals_.end())
                        difference += -term.second.end;
                }
                total += coefficient * difference;
            }
            terms = derivative(std::move(terms), cutoff_ - weight_size);
        }
        return total;
    }
};

} // namespace

TailSum sum_tail(const ModelRing& algebra, const Model& model, const Lattice& lattice, double negligible) {
    return Summer(algebra, lattice).sum(model, negligible);
}

Ball sum_errors(const ModelRing& algebra, const Model& model, const Lattice& lattice) {
    return Summer(algebra, lattice).sum_errors(model.error);
}

Ball sum_window(const ModelRing& algebra, const Model& model, const Rational& count) {
    const auto degree_of = [](const ModelTerm& term) {
        return static_cast<std::size_t>(-*term.monomial.powers[0].to_integer());
    };
    std::size_t degree = 0;
    for (const ModelTerm& term : model.terms)
        degree = std::max(degree, degree_of(term));
    const std::vector<Ball> moments = window_moments(count, degree, algebra.precision(), algebra.scale().budget());
    Ball total(algebra.precision());
    for (const ModelTerm& term : model.terms)
        total = total + term.coefficient.value.real() * moments[degree_of(term)];
    for (const Bound& bound : model.error)
        total = widened(std::move(total), bound.size * rough(count));
    return total;
}

} // namespace stepcheck::detail::sums
