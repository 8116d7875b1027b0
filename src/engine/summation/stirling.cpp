#include "engine/summation/stirling.hpp"

#include "engine/summation/kernel.hpp"

namespace stepcheck::detail::sums {
namespace {

/// The sum over k >= 1 of B(2k)/(2k*(2k - 1)*x^(2k - 1)), or of B(2k)/(2k*x^(2k)). By the lemma "Stirling's series"
/// the first term left out bounds the error.
Model bernoulli_series(const ModelRing& algebra, const Model& x, bool for_factorial) {
    const std::array<Rational, 3> first_numbers{Rational(1, 6), Rational(-1, 30), Rational(1, 42)};
    const Model reciprocal = algebra.power(x, -1);
    const double step = reciprocal.terms.at(0).size();
    // The series is measured against its first term, since the terms before that may cancel.
    const double cutoff = (for_factorial ? step : 2 * step) - static_cast<double>(algebra.accuracy());
    Model total;
    double smallest = std::numeric_limits<double>::infinity();
    for (std::int64_t k = 1;; ++k) {
        const std::int64_t exponent = for_factorial ? 2 * k - 1 : 2 * k;
        const Rational divisor = for_factorial ? 2 * k * exponent : exponent;
        const Coefficient factor =
            k <= std::ssize(first_numbers)
                ? Coefficient::of({first_numbers[static_cast<std::size_t>(k - 1)] / divisor}, algebra.precision())
                : Coefficient{bernoulli(2 * k, algebra.precision()) / Ball(divisor, algebra.precision())};
        const double size = factor.value.size() + step * static_cast<double>(exponent);
        const ModelRing enough(algebra.scale(), algebra.range(), precision_for(size, cutoff + 24, algebra.accuracy()));
        const Model term = enough.multiply({{{{}, factor}}}, enough.power(x, Rational(-exponent)));
        const double found = term.terms.at(0).size();
        if (found < cutoff || found > smallest + 2)
            return algebra.add(std::move(total), algebra.within(term));
        smallest = std::min(smallest, found);
        total = algebra.add(std::move(total), term);
    }
}

/// How far a bounded argument must be raised for the series to reach the accuracy.
std::int64_t lift_for(const ModelRing& algebra, const Model& x) {
    if (algebra.sign(algebra.add(x, algebra.constant({1}))) != 1)
        throw Unsuitable();
    const std::int64_t lift = algebra.accuracy() / 4 + 4;
    const std::optional<Ball> size = algebra.supremum(x);
    return size && (*size - rough(lift)).is_negative() ? lift : 0;
}

} // namespace

Model log_factorial(const ModelRing& algebra, const Model& x) {
    Model total = algebra.constant({ExactReal::of(Formula(Op::log, {2 * Formula::pi()})) * Rational(1, 2)});
    Model lifted = x;
    for (std::int64_t left = lift_for(algebra, x); left > 0; --left) {
        lifted = algebra.add(std::move(lifted), algebra.constant({1}));
        total = algebra.subtract(std::move(total), algebra.log(lifted));
    }
    const Model series = bernoulli_series(algebra, lifted, true);
    const Model main = algebra.multiply(algebra.add(lifted, algebra.constant({Rational(1, 2)})), algebra.log(lifted));
    return algebra.add(algebra.add(algebra.subtract(main, lifted), total), series);
}

Model digamma(const ModelRing& algebra, const Model& x) {
    Model total;
    Model lifted = algebra.add(x, algebra.constant({-1}));
    for (std::int64_t left = lift_for(algebra, lifted); left > 0; --left) {
        lifted = algebra.add(std::move(lifted), algebra.constant({1}));
        total = algebra.subtract(std::move(total), algebra.power(lifted, -1));
    }
    total = algebra.subtract(std::move(total), bernoulli_series(algebra, lifted, false));
    total = algebra.add(std::move(total), algebra.times(algebra.power(lifted, -1), {Rational(1, 2)}));
    return algebra.add(std::move(total), algebra.log(lifted));
}

} // namespace stepcheck::detail::sums
