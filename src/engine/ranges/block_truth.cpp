#include "engine/ranges/block_truth.hpp"

#include "engine/ranges/range_functions.hpp"
#include "language/formulas/definitions.hpp"
#include "language/formulas/derivative.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/polynomial.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

constexpr std::int64_t bits_per_unit_of_work = 1024;

/// n^power · log(n)^log_power
struct LogPower {
    Rational power;
    Rational log_power;

    friend auto operator<=>(const LogPower&, const LogPower&) = default;
    friend LogPower operator+(const LogPower& x, const LogPower& y) {
        return {x.power + y.power, x.log_power + y.log_power};
    }
    friend LogPower operator*(const LogPower& x, const Rational& times) {
        return {x.power * times, x.log_power * times};
    }
};

/// A sequence that is its scale times a value in `factor`. On an endless block this settles ∞ − ∞ and ∞/∞: from
/// n = 10 on, n² − n is n² times [0.9, 1).
struct Scaled {
    Range factor;
    LogPower scale;
};

std::optional<bool> truth_of_signs(Op comparison, const Range& difference) {
    bool may_hold = false;
    bool may_fail = false;
    const auto allow = [&](bool possible, int sign) {
        (comparison_holds(comparison, sign) ? may_hold : may_fail) |= possible;
    };
    allow(difference.may_be_negative(), -1);
    allow(!difference.is_negative() && !difference.is_positive(), 0);
    allow(difference.may_be_positive(), 1);
    return may_hold == may_fail ? std::nullopt : std::optional(may_hold);
}

/// Expands about the first index, which keeps the range sharp beside a multiple root.
Range polynomial_range(Coefficients coefficients, const Range& indexes) {
    const Rational& first = indexes.lower.value;
    for (std::size_t done = 0; done + 1 < coefficients.size(); ++done)
        for (std::size_t degree = coefficients.size() - 1; degree > done; --degree)
            coefficients[degree - 1] += first * coefficients[degree];
    const Range offset = indexes + Range::point(-first);
    Range result = Range::point(0);
    for (; !coefficients.empty(); coefficients.pop_back())
        result = result * offset + Range::point(coefficients.back());
    return result;
}

class RangeEvaluator {
public:
    /// Scales need log n > 1 on the block.
    RangeEvaluator(const Range& indexes, bool uses_scales, std::int64_t& work)
        : indexes_(indexes), uses_scales_(uses_scales), work_(work),
          precision_(28 + std::max(indexes.lower.value.bits(), indexes.upper.value.bits())) {}

    std::optional<bool> truth(const Formula& condition) {
        if (condition.op() != Op::all && condition.op() != Op::any)
            return compare(condition);
        return connective_holds(condition, [&](const Formula& part) { return truth(part); });
    }

    Range range(const Formula& formula) { return flat(value(formula)); }

private:
    std::vector<std::pair<Formula, Range>> variables_;
    const Range& indexes_;
    bool uses_scales_;
    std::int64_t& work_;
    long precision_;

    std::optional<bool> compare(const Formula& comparison) {
        const Scaled difference = subtract(value(comparison[0]), value(comparison[1]));
        return truth_of_signs(comparison.op(), difference.factor);
    }

    /// Term by term, a polynomial seems to reach 0 long before it does.
    Scaled sharpened(const Formula& sum, Scaled termwise) {
        if (uses_scales_ || termwise.factor.is_positive() || termwise.factor.is_negative())
            return termwise;
        const auto coefficients = coefficients_of(sum);
        if (!coefficients)
            return termwise;
        work_ += std::ssize(*coefficients);
        return {polynomial_range(*coefficients, indexes_)};
    }

    [[nodiscard]] Range apply(Op function, const Range& x) const { return apply_function(function, x, precision_); }

    /// With L = log n, a scale is exp(pL)·L^q. For p < 0 < q it rises until L = −q/p, and then falls to 0.
    Range range_of(const LogPower& scale) {
        work_ += 4;
        if (scale.power.sign() > 0 && scale.log_power.sign() < 0)
            return reciprocal(range_of(scale * -1));
        if (scale.log_power.is_zero())
            return power(indexes_, Range::point(scale.power), precision_);
        Range logarithm = apply(Op::log, indexes_);
        const bool peaks = scale.power.sign() < 0 && scale.log_power.sign() > 0;
        if (peaks)
            logarithm = Range::point(std::max(logarithm.lower.value, -scale.log_power / scale.power));
        const Range result = apply(Op::exp, logarithm * Range::point(scale.power)) *
                             power(logarithm, Range::point(scale.log_power), precision_);
        return peaks ? Range{positive().lower, result.upper} : result;
    }

    Range factor_at(const Scaled& x, const LogPower& scale) {
        return x.scale == scale ? x.factor : x.factor * range_of(x.scale + scale * -1);
    }

    Range flat(const Scaled& x) { return factor_at(x, {}); }

    /// For operations that commute with a positive factor.
    Scaled at_larger_scale(Range (*operation)(const Range&, const Range&), const Scaled& x, const Scaled& y) {
        const auto is_zero = [](const Scaled& z) { return z.factor.is_point() && z.factor.lower.sign() == 0; };
        const LogPower& scale = is_zero(x) || (!is_zero(y) && x.scale < y.scale) ? y.scale : x.scale;
        return {operation(factor_at(x, scale), factor_at(y, scale)), scale};
    }

    Scaled add(const Scaled& x, const Scaled& y) { return at_larger_scale(operator+, x, y); }
    Scaled subtract(const Scaled& x, const Scaled& y) { return add(x, {-y.factor, y.scale}); }
    static Scaled multiply(const Scaled& x, const Scaled& y) { return {x.factor * y.factor, x.scale + y.scale}; }

    /// log(n^p·L^q·c) = pL + q·log L + log c, where 0 < log L < √L.
    Scaled logarithm(const Scaled& x) {
        if (x.scale.power.is_zero())
            return {apply(Op::log, flat(x))};
        const Scaled rest =
            add({apply(Op::log, x.factor)}, {hull(Range::point(0), Range::point(x.scale.log_power)), {0, {1, 2}}});
        return add({Range::point(x.scale.power), {0, 1}}, rest);
    }

    /// If x ≥ c·log n then exp x ≥ n^c, and likewise from above.
    Scaled exponential(const Scaled& x) {
        const LogPower log_scale{0, 1};
        if (x.scale < log_scale)
            return {apply(Op::exp, flat(x))};
        const Range exponent = factor_at(x, log_scale);
        if (exponent.is_positive())
            return {Range::from(1), {exponent.lower.value, 0}};
        if (exponent.is_negative())
            return {reciprocal(Range::from(1)), {exponent.upper.value, 0}};
        return {positive()};
    }

    Scaled raise(const Scaled& base, const Scaled& exponent) {
        if (uses_scales_ && exponent.scale == LogPower{} && exponent.factor.is_point())
            return {power(base.factor, exponent.factor, precision_), base.scale * exponent.factor.lower.value};
        if (uses_scales_ && base.factor.is_positive())
            return exponential(multiply(exponent, logarithm(base)));
        return {power(flat(base), flat(exponent), precision_)};
    }

    Scaled function(Op op, const Scaled& x) {
        switch (op) {
        case Op::negate: return {-x.factor, x.scale};
        case Op::reciprocal: return {reciprocal(x.factor), x.scale * -1};
        case Op::sqrt: return {apply(op, x.factor), x.scale * Rational(1, 2)};
        case Op::abs: return {absolute(x.factor), x.scale};
        case Op::log: return logarithm(x);
        case Op::exp: return exponential(x);
        default: break;
        }
        if ((op == Op::floor || op == Op::ceil) && x.scale > LogPower{})
            return add(x, {op == Op::floor ? Range{{-1}, {0}} : Range{{0}, {1}}});
        return {apply(op, flat(x))};
    }

    Scaled combine(Op op, const Scaled& x, const Scaled& y) {
        switch (op) {
        case Op::sum: return add(x, y);
        case Op::product: return multiply(x, y);
        case Op::power: return raise(x, y);
        case Op::hurwitz_zeta: return {(flat(x) + Range::point(-1)).is_positive() ? positive() : Range{}};
        default: break;
        }
        const Range difference = subtract(x, y).factor;
        // A binomial is a ratio of gamma functions, and is positive while all their arguments are.
        if (op == Op::binomial)
            return {y.factor.may_be_negative() || difference.may_be_negative() ? Range{} : positive()};
        if (!difference.may_be_negative() || !difference.may_be_positive())
            return difference.may_be_negative() == (op == Op::min) ? x : y;
        return at_larger_scale(op == Op::min ? minimum : maximum, x, y);
    }

    /// The formula's range while n is in `indexes` and each of some variables is in `values`.
    Range range_with(const Formula& formula, const Range& indexes, const std::vector<Formula>& variables,
                     const Range& values) {
        RangeEvaluator inner(indexes, false, work_);
        inner.variables_ = variables_;
        for (const Formula& variable : variables)
            inner.variables_.emplace_back(variable, values);
        return inner.range(formula);
    }

    Range accumulation(const Accumulation& whole) {
        const Range first = -floor(-range(whole.low));
        const Range places{first.lower, whole.is_endless() ? RangeEnd::infinite(1) : floor(range(whole.high)).upper};
        const bool adds = whole.op == Op::partial_sum;
        if (places.is_bounded() && places.upper.value < places.lower.value)
            return Range::point(adds ? 0 : 1);
        const Range terms = has_leaf(whole.body, Formula::index()) || !places.lower.is_finite()
                                ? range_with(whole.body, indexes_, {Formula::variable(whole.variable)}, places)
                                : range_with(whole.term(), places, {}, {});
        const auto is_whole = [](const Formula& end) {
            return is_integer_valued(end, [](const Formula&) { return false; });
        };
        const Range rounding = is_whole(whole.low) && is_whole(whole.high) ? Range::point(1) : Range{{-1}, {1}};
        const Range count =
            whole.is_endless() ? Range::from(1) : maximum(range(whole.high - whole.low) + rounding, Range::point(0));
        if (adds)
            return terms * count;
        if (terms.may_be_negative())
            return {};
        // An endless product of positive factors may still be 0.
        const Range size = power(terms, count, precision_);
        return whole.is_endless() && terms.lower.value < 1 ? hull(size, Range::point(0)) : size;
    }

    /// Whether a step takes terms in `values` to one in it. Where it is monotone, its values at the ends tell.
    bool keeps(const Recurrence& sequence, const Range& values) {
        std::vector<Formula> terms;
        while (terms.size() < sequence.starts.size())
            terms.push_back(Recurrence::earlier(terms.size()));
        const auto image = [&](const Formula& formula, const Range& given) {
            return range_with(formula, Range::from(sequence.last_start()), terms, given);
        };
        if (values.includes(image(sequence.step, values)))
            return true;
        const std::optional<Formula> slope =
            terms.size() == 1 && values.is_bounded() ? derivative(sequence.step, terms[0]) : std::nullopt;
        if (!slope || has_leaf(sequence.step, Formula::index()) || !image(sequence.step, values).is_bounded() ||
            !image(*slope, {{values.lower.value, 0, true}, {values.upper.value, 0, true}}).is_positive())
            return false;
        Range ends{image(sequence.step, Range::point(values.lower.value)).lower,
                   image(sequence.step, Range::point(values.upper.value)).upper};
        ends.lower.open |= values.lower.open;
        ends.upper.open |= values.upper.open;
        return values.includes(ends);
    }

    /// An interval that holds the starts, and that no step leaves.
    Range recurrence(const Recurrence& sequence) {
        Range starts = range(sequence.starts[0]);
        for (const Formula& start : sequence.starts)
            starts = hull(starts, range(start));
        if (sequence.place.op() == Op::infinity || starts.may_be_negative() == starts.may_be_positive())
            return {};
        const bool is_mirrored = starts.may_be_negative();
        const Range sizes = absolute(starts);
        for (const Range& size :
             {Range{positive().lower, sizes.upper}, Range{sizes.lower, positive().upper}, positive(), Range::from(0)})
            if (const Range values = is_mirrored ? -size : size; values.includes(starts) && keeps(sequence, values))
                return values;
        return {};
    }

    Scaled value(const Formula& formula) {
        ++work_;
        switch (formula.op()) {
        case Op::number: return {Range::point(formula.value())};
        case Op::index: return uses_scales_ ? Scaled{Range::point(1), {1, 0}} : Scaled{indexes_};
        case Op::infinity:
        case Op::parameter: return {};
        case Op::variable: {
            const auto found =
                std::ranges::find(variables_.rbegin(), variables_.rend(), formula, &std::pair<Formula, Range>::first);
            return {found == variables_.rend() ? Range{} : found->second};
        }
        case Op::partial_sum:
        case Op::partial_product: return {accumulation(Accumulation::of(formula))};
        case Op::recurrence: return {recurrence(Recurrence::of(formula))};
        case Op::if_else:
            if (const auto holds = truth(formula[0]))
                return value(formula[*holds ? 1 : 2]);
            return at_larger_scale(hull, value(formula[1]), value(formula[2]));
        default: break;
        }
        if (formula.arguments().empty())
            return {Range::around(evaluate(formula, 0, precision_))};
        Scaled result = value(formula[0]);
        if (formula.arguments().size() == 1)
            return function(formula.op(), result);
        for (std::size_t position = 1; position < formula.arguments().size(); ++position) {
            result = combine(formula.op(), result, value(formula[position]));
            work_ += (result.factor.lower.value.bits() + result.factor.upper.value.bits()) / bits_per_unit_of_work;
        }
        return formula.op() == Op::sum ? sharpened(formula, std::move(result)) : result;
    }
};

} // namespace

Range range_on(const Formula& formula, const Range& indexes, std::int64_t& work) {
    return RangeEvaluator(indexes, false, work).range(formula);
}

std::optional<bool> truth_on(const Formula& condition, const Range& indexes, std::int64_t& work) {
    const std::optional<bool> truth = RangeEvaluator(indexes, false, work).truth(condition);
    if (truth || indexes.upper.is_finite() || indexes.lower.value < 3)
        return truth;
    return RangeEvaluator(indexes, true, work).truth(condition);
}

} // namespace stepcheck::detail
