#include "engine/summation/kernel.hpp"
#include "engine/summation/modeller.hpp"

#include <algorithm>
#include <utility>

namespace stepcheck::detail::sums {
namespace {

double size_of(const Model& x) {
    double size = x.terms.empty() ? -std::numeric_limits<double>::infinity() : x.terms[0].size();
    for (const Bound& bound : x.error)
        size = std::max(size, size_in_bits(bound.size.get()));
    return size;
}

} // namespace

/// A series whose error is at most the first term left out, wherever it is cut. `next` gives term k from term k − 1.
/// Unless the series `converges`, it is cut where its terms start to grow.
Model Modeller::enveloping_sum(Model term, const std::function<Model(const Model&, std::int64_t)>& next,
                               bool converges) const {
    const double cutoff = size_of(term) - static_cast<double>(algebra_.accuracy());
    Model total;
    for (std::int64_t k = 1; size_of(term) > cutoff; ++k) {
        Model following = next(term, k);
        if (!converges && size_of(following) > size_of(term) + 1)
            break;
        total = algebra_.add(std::move(total), std::exchange(term, std::move(following)));
    }
    return algebra_.add(std::move(total), algebra_.within(term));
}

/// Lemma "The error function".
Model Modeller::erfc(const Formula& x) {
    const Formula root_of_pi = call(Op::sqrt, Formula::pi());
    const std::optional<Ball> size = algebra_.supremum(expand(x));
    if (size && (*size * *size - rough(algebra_.accuracy() / 4)).is_negative()) {
        const Model& square = expand(pow(x, 2));
        const auto next = [&](const Model& term, std::int64_t k) {
            return algebra_.times(algebra_.multiply(term, square), {Rational(1 - 2 * k, k * (2 * k + 1))});
        };
        return algebra_.subtract(algebra_.constant({1}), enveloping_sum(expand(2 * x / root_of_pi), next, true));
    }
    const std::optional<int> side = algebra_.sign(expand(x));
    if (side == -1)
        return expand(2 - call(Op::erfc, -x));
    if (side != 1)
        return between({}, algebra_.constant({2}));
    const Model& step = expand(pow(x, -2));
    const auto next = [&](const Model& term, std::int64_t k) {
        return algebra_.times(algebra_.multiply(term, step), {Rational(1 - 2 * k, 2)});
    };
    return algebra_.multiply(expand(call(Op::exp, -pow(x, 2)) / root_of_pi),
                             enveloping_sum(expand(1 / x), next, false));
}

/// Lemma "The zeta function": the first terms, and Euler and Maclaurin's formula for the rest.
Model Modeller::zeta(const Formula& s, const Formula& shift) {
    if (algebra_.sign(expand(s + 1)) != 1 || algebra_.sign(expand(shift)) != 1)
        throw Unsuitable();
    const bool is_bounded = algebra_.supremum(expand(s)).has_value();
    const std::int64_t count = !algebra_.supremum(expand(shift)) ? 0 : is_bounded ? algebra_.accuracy() / 4 + 8 : 4;
    Model total;
    for (std::int64_t k = 0; k < count; ++k)
        total = algebra_.add(std::move(total), expand(pow(shift + Rational(k), -s)));
    const Formula edge = shift + Rational(count);
    Model rest = expand(edge / (s - 1) + Rational(1, 2));
    // Term k is B(2k + 2)/(2k + 2)! times s(s + 1)⋯(s + 2k)/edge^(2k + 1).
    const auto next = [&](const Model& term, std::int64_t k) {
        const long precision = algebra_.precision();
        const Ball ratio = bernoulli(2 * k + 2, precision) / bernoulli(2 * k, precision);
        const Model factor = expand((s + Rational(2 * k - 1)) * (s + Rational(2 * k)) * pow(edge, -2) /
                                    Rational((2 * k + 1) * (2 * k + 2)));
        return algebra_.multiply(algebra_.multiply(term, factor), {{{{}, {ratio}}}});
    };
    const Model& first = expand(s / (12 * edge));
    rest = algebra_.add(std::move(rest), is_bounded ? enveloping_sum(first, next, false) : algebra_.within(first));
    return algebra_.add(std::move(total), algebra_.multiply(expand(pow(edge, -s)), rest));
}

} // namespace stepcheck::detail::sums
