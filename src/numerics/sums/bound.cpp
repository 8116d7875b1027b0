#include "numerics/sums/bound.hpp"

#include "engine/search/decide.hpp"
#include "engine/summation/closed_form.hpp"
#include "engine/summation/summation.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/print.hpp"
#include "numerics/domain/early_terms.hpp"
#include "numerics/sums/enclosure.hpp"
#include "numerics/sums/request_checks.hpp"
#include "stepcheck/limits.hpp"

#include <fmt/core.h>
#include <stepcheck/error.hpp>

namespace stepcheck::detail {
namespace {

constexpr std::int64_t shown_digits = 10;
constexpr std::int64_t magnitude_digits = 6;

Formula compare(const Formula& x, Op comparison, const Formula& y) {
    return {comparison, {x, y}};
}

void require_positive_constant(const Formula& value, std::string_view name) {
    sums::require_no_parameter(value, name);
    if (value.has_index() || evaluate_condition(compare(value, Op::greater, 0), 0, 256) != true)
        throw InputError(fmt::format("{} must be a positive number, not {}", name, to_canonical(value)));
}

void check(const BoundRequest& request) {
    sums::require_no_parameter(request.a, "the step size");
    sums::require_no_parameter(request.delta.value_or(1), "the perturbation");
    require_positive_constant(request.variance, "the variance");
    require_positive_constant(request.eps, "eps");
    sums::require_integer(request.from, "the first index");
    if (request.probability.has_value() == request.from.has_value())
        throw InputError(
            "give either a probability, to find the first index, or a first index, to find the probability");
    if (!request.probability)
        return;
    require_positive_constant(*request.probability, "the probability");
    if (evaluate_condition(compare(*request.probability, Op::less_equal, 1), 0, 256) != true)
        throw InputError(fmt::format("the probability must be at most 1, not {}", to_canonical(*request.probability)));
}

Rational power_of_two(std::int64_t exponent) {
    const std::int64_t half = exponent / 2;
    return *Rational(2).pow(half) * *Rational(2).pow(exponent - half);
}

/// The tail of a series of squares never increases, so bisection finds where it first falls to the threshold.
class FirstIndexSearch {
public:
    FirstIndexSearch(Formula term, Formula threshold, const Rational& start)
        : term_(std::move(term)), threshold_(std::move(threshold)), start_(start), low_(start - 1), too_early_(low_) {}

    [[nodiscard]] std::optional<FirstIndex> run() {
        if (!bracket())
            return too_early_ == low_ ? std::optional(FirstIndex{FirstIndex::Kind::beyond, 0, logarithm(low_, low_)})
                                      : std::nullopt;
        while (!is_narrow())
            visit(middle());
        if (enough_->bits() > limits::exact_index_bits && too_early_ == low_)
            return FirstIndex{FirstIndex::Kind::magnitude, 0, logarithm(low_, *enough_)};
        if (enough_->bits() > limits::exact_index_bits)
            return std::nullopt;
        return FirstIndex{too_early_ + 1 == *enough_ ? FirstIndex::Kind::exact : FirstIndex::Kind::sufficient,
                          *enough_};
    }

private:
    Formula term_;
    Formula threshold_;
    Rational start_;
    Rational low_;       ///< The last index that is not proved to be enough.
    Rational too_early_; ///< The last one that is proved not to be.
    std::optional<Rational> enough_;
    int full_efforts_left_ = 2;

    [[nodiscard]] std::optional<bool> is_enough(const Rational& index, long bits, sums::Care effort) const {
        const Ball excess = sums::enclose_sum({term_, index}, bits, effort).value - evaluate(threshold_, 0, bits + 32);
        if (excess.is_positive() || arb_is_nonpositive(excess.get()) != 0)
            return !excess.is_positive();
        // No precision settles a tie, but a geometric tail has an exact value.
        const std::optional<Formula> exact =
            index.bits() < 16 ? sums::closed_form_of({term_, index}, simplify) : std::nullopt;
        return exact ? evaluate_condition(compare(*exact, Op::less_equal, threshold_), 0, bits) : std::nullopt;
    }

    void visit(const Rational& index) {
        const long bits = 32 + (index.bits() <= limits::exact_index_bits ? index.bits() : 32);
        std::optional<bool> enough = is_enough(index, bits, sums::Care::glance);
        if (!enough && full_efforts_left_-- > 0)
            enough = is_enough(index, 3 * bits, sums::Care::full);
        if (enough == true)
            enough_ = index;
        else
            low_ = index;
        if (enough == false)
            too_early_ = index;
    }

    [[nodiscard]] bool bracket() {
        visit(start_);
        for (std::int64_t bits = start_.bits(); !enough_ && bits < limits::rough_index_bits;) {
            bits = std::min(2 * bits + 2, limits::rough_index_bits);
            visit(power_of_two(bits));
        }
        return enough_.has_value();
    }

    [[nodiscard]] bool is_narrow() const {
        constexpr int relative_gap = 1000;
        return *enough_ - low_ == 1 ||
               (low_.bits() > limits::exact_index_bits && (*enough_ - low_) * relative_gap < low_);
    }

    [[nodiscard]] Rational middle() const {
        const std::int64_t low_bits = low_.bits();
        const std::int64_t high_bits = enough_->bits();
        return high_bits - low_bits > 2 ? power_of_two((low_bits + high_bits) / 2) : ((low_ + *enough_) / 2).floor();
    }

    [[nodiscard]] static Enclosure logarithm(const Rational& low, const Rational& high) {
        const Ball range = sums::rough(low).apply(arb_log).apply(arb_union, sums::rough(high).apply(arb_log));
        return *sums::to_enclosure(range / sums::rough(10).apply(arb_log), magnitude_digits);
    }
};

void add_values_at(BoundAnswer& answer, const Formula& term, const Rational& index) {
    const long bits = sums::bits_for(shown_digits);
    const Ball tail = sums::enclose_sum({term, index}, bits, sums::Care::full).value;
    answer.tail = sums::to_enclosure(tail, shown_digits);
    const Ball scale = evaluate(answer.request.variance / pow(answer.request.eps, 2), 0, 2 * bits);
    answer.probability = sums::to_enclosure(tail * scale, shown_digits);
}

} // namespace

Rational order_of_magnitude(const FirstIndex& first) {
    const Rational lower = Rational::from_decimal(first.log10.lower).value_or(0);
    return (first.kind == FirstIndex::Kind::magnitude ? lower + Rational(1, 2) : lower).floor();
}

std::string to_text(const FirstIndex& first) {
    switch (first.kind) {
    case FirstIndex::Kind::exact: return first.index.to_string();
    case FirstIndex::Kind::sufficient: return "at most " + first.index.to_string();
    case FirstIndex::Kind::magnitude: return "about 10^" + order_of_magnitude(first).to_string();
    default: return "more than 10^" + order_of_magnitude(first).to_string();
    }
}

BoundAnswer doob_bound(const BoundRequest& request) {
    check(request);
    BoundAnswer answer{request, pow(request.delta ? request.a / *request.delta : request.a, 2)};
    const Domain domain = find_domain(answer.term, request.from, request.delta ? "a/delta" : "the step size");
    const Rational& start = domain.start;
    answer.series = sums::decide_defined_series(answer.term);
    answer.tidy_term = simplify(answer.term);
    if (answer.series.verdict() != SeriesVerdict::converges) {
        answer.verdict =
            answer.series.verdict() == SeriesVerdict::diverges ? BoundVerdict::diverges : BoundVerdict::unknown;
        answer.reason = answer.series.reason;
        return answer;
    }
    answer.assumption = sums::assumption_about(domain);
    const Formula term = sums::closed_from(answer.term, start);
    if (request.probability)
        answer.first =
            FirstIndexSearch(term, *request.probability * pow(request.eps, 2) / request.variance, start).run();
    if (request.from || (answer.first && !answer.first->index.is_zero()))
        add_values_at(answer, term, request.from ? start : answer.first->index);
    if (answer.first || answer.probability)
        answer.verdict = BoundVerdict::bounded;
    else
        answer.reason = term.has_definition()
                            ? "the series converges, but its terms have no closed form by which to bound its tail"
                            : "the series converges, but no bound on its tail was close enough";
    return answer;
}

} // namespace stepcheck::detail
