#include "language/formulas/evaluate.hpp"

#include "language/formulas/definitions.hpp"
#include "language/formulas/functions.hpp"
#include "language/formulas/operations.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>
#include <span>

namespace stepcheck::detail {
namespace {

constexpr long long_precision = 2000;
constexpr long guard_bits = 32; ///< For the rounding errors of many steps.

bool is_integer(const Ball& x) {
    return arb_is_int(x.get()) != 0;
}

Ball with_sign_of_parity(const Ball& x, const Ball& integer) {
    return arf_is_int_2exp_si(arb_midref(integer.get()), 1) != 0 ? x : -x;
}

Ball power(const Ball& base, const Ball& exponent) {
    if (base.is_negative() && is_integer(exponent))
        return with_sign_of_parity((-base).apply(arb_pow, exponent), exponent);
    return is_integer(exponent) ? base.power_by_modulus(exponent) : base.apply(arb_pow, exponent);
}

Ball binomial(const Ball& top, const Ball& bottom) {
    const Ball one(1, top.precision());
    if (is_integer(bottom) && bottom.is_negative())
        return Ball(top.precision());
    // At a negative integer the gamma functions have poles that cancel.
    if (is_integer(top) && top.is_negative() && is_integer(bottom))
        return with_sign_of_parity(binomial(bottom - top - one, bottom), bottom);
    return (top + one).apply(arb_gamma) * (bottom + one).apply(arb_rgamma) * (top - bottom + one).apply(arb_rgamma);
}

Ball apply_function(Op op, const Ball& x) {
    return op == Op::negate ? -x : op == Op::reciprocal ? x.apply(arb_inv) : function_of(op).enclosure(x);
}

Ball combine(Op op, const Ball& x, const Ball& y) {
    switch (op) {
    case Op::sum: return x + y;
    case Op::product: return x * y;
    case Op::power: return power(x, y);
    case Op::min: return x.apply(arb_min, y);
    case Op::max: return x.apply(arb_max, y);
    case Op::hurwitz_zeta: return y.is_positive() ? x.apply(arb_hurwitz_zeta, y) : Ball::not_finite(x.precision());
    default: return binomial(x, y);
    }
}

} // namespace

/// Balls come first because they are cheap. Exact arithmetic settles what they leave open: a jump of floor, the edge of
/// a domain, the parity of an exponent.
class Evaluator {
public:
    /// `earlier` has the terms that the step of a recurrence uses, the latest last.
    Evaluator(Terms& terms, const Rational& n, long precision, std::span<const Ball> earlier = {})
        : terms_(terms), n_(n), precision_(precision), earlier_(earlier) {}

    [[nodiscard]] Ball value(const Formula& formula) const {
        switch (formula.op()) {
        case Op::number: return {formula.value(), precision_};
        case Op::index: return {n_, precision_};
        case Op::infinity:
        case Op::parameter: return undefined();
        case Op::variable: return earlier(formula);
        case Op::partial_sum:
        case Op::partial_product: return terms_.accumulation(formula, n_);
        case Op::recurrence: return terms_.recurrence(formula, n_);
        case Op::pi: return Ball::pi(precision_);
        case Op::euler_gamma: return Ball::euler_gamma(precision_);
        case Op::e: return Ball(1, precision_).apply(arb_exp);
        case Op::if_else: return branch(formula);
        case Op::floor:
        case Op::ceil: return step(formula);
        case Op::power: return precision_ > long_precision ? long_power(formula) : operation(formula);
        default: return operation(formula);
        }
    }

    [[nodiscard]] std::optional<bool> holds(const Formula& condition) const {
        if (condition.op() != Op::all && condition.op() != Op::any)
            return compare(condition);
        return connective_holds(condition, [&](const Formula& part) { return holds(part); });
    }

private:
    Terms& terms_;
    const Rational& n_;
    long precision_;
    std::span<const Ball> earlier_;

    [[nodiscard]] Ball undefined() const { return Ball::not_finite(precision_); }

    [[nodiscard]] Ball earlier(const Formula& variable) const {
        const std::size_t lag =
            variable.name().starts_with('\'') ? std::stoul(variable.name().substr(1)) : earlier_.size();
        return lag < earlier_.size() ? earlier_[earlier_.size() - 1 - lag] : undefined();
    }

    [[nodiscard]] std::optional<bool> compare(const Formula& condition) const {
        const Ball difference = value(condition[0]) - value(condition[1]);
        if (!difference.is_finite())
            return std::nullopt;
        if (difference.is_positive() || difference.is_negative())
            return comparison_holds(condition.op(), difference.is_positive() ? 1 : -1);
        if (arb_is_zero(difference.get()) != 0)
            return comparison_holds(condition.op(), 0);
        if (const auto exact = evaluate_exactly(condition[0] - condition[1], n_))
            return comparison_holds(condition.op(), exact->sign());
        return std::nullopt;
    }

    [[nodiscard]] Ball branch(const Formula& formula) const {
        const std::optional<bool> truth = holds(formula[0]);
        return truth ? value(formula[*truth ? 1 : 2]) : undefined();
    }

    [[nodiscard]] Ball step(const Formula& formula) const {
        Ball result = operation(formula);
        return result.is_finite() && !is_integer(result) ? sharpened(formula, std::move(result)) : result;
    }

    /// At high precision a root is several times quicker than a logarithm and an exponential.
    [[nodiscard]] Ball long_power(const Formula& formula) const {
        const auto exponent = formula[1].has_index() ? std::nullopt : evaluate_exactly(formula[1]);
        if (!exponent || exponent->is_integer() || exponent->bits() > 12)
            return operation(formula);
        Ball root = value(formula[0]);
        if (!root.is_positive())
            return combine(Op::power, sharpened(formula[0], root), value(formula[1]));
        arb_root_ui(root.get(), root.get(), *exponent->denominator().to_integer(), precision_);
        return root.apply(arb_pow, Ball(exponent->numerator(), precision_));
    }

    /// An integer keeps all its bits, so that its parity survives.
    [[nodiscard]] Ball sharpened(const Formula& formula, Ball enclosure) const {
        if (const auto exact = evaluate_exactly(formula, n_)) {
            const Ball full(*exact, std::max<long>(precision_, exact->is_integer() ? exact->bits() : 0));
            arb_set(enclosure.get(), full.get());
        }
        return enclosure;
    }

    [[nodiscard]] Ball operation(const Formula& formula) const {
        const std::vector<Formula>& arguments = formula.arguments();
        if (is_condition(formula.op()))
            return undefined();
        const Ball first = value(arguments[0]);
        if (!first.is_finite())
            return undefined();
        if (arguments.size() == 1) {
            Ball result = apply_function(formula.op(), first);
            return result.is_finite() ? result : apply_function(formula.op(), sharpened(arguments[0], first));
        }
        Ball result = first;
        for (std::size_t position = 1; position < arguments.size() && result.is_finite(); ++position) {
            const Ball next = value(arguments[position]);
            if (!next.is_finite())
                return undefined();
            result = combine(formula.op(), result, next);
            if (!result.is_finite() && arguments.size() == 2)
                result = combine(formula.op(), sharpened(arguments[0], first), sharpened(arguments[1], next));
        }
        return result;
    }
};

bool comparison_holds(Op comparison, int sign) {
    switch (comparison) {
    case Op::less: return sign < 0;
    case Op::less_equal: return sign <= 0;
    case Op::equal: return sign == 0;
    case Op::not_equal: return sign != 0;
    case Op::greater_equal: return sign >= 0;
    default: return sign > 0;
    }
}

std::optional<bool> connective_holds(const Formula& condition,
                                     const std::function<std::optional<bool>(const Formula&)>& holds) {
    const bool decisive = condition.op() == Op::any;
    std::optional<bool> result = !decisive;
    for (const Formula& part : condition.arguments()) {
        const std::optional<bool> truth = holds(part);
        if (truth == decisive)
            return decisive;
        if (!truth)
            result.reset();
    }
    return result;
}

Ball evaluate(const Formula& formula, const Rational& n, long precision) {
    return Terms(precision).at(formula, n);
}

std::optional<bool> evaluate_condition(const Formula& condition, const Rational& n, long precision) {
    return Terms(precision).holds(condition, n);
}

Ball Terms::at(const Formula& formula, const Rational& n) {
    work_ = 0;
    return Evaluator(*this, n, precision_).value(formula);
}

std::optional<bool> Terms::holds(const Formula& condition, const Rational& n) {
    work_ = 0;
    return Evaluator(*this, n, precision_).holds(condition);
}

bool Terms::may_spend(const Rational& steps, const Formula& each, long precision) {
    const Rational work = steps * each.size() * (1 + precision / 1024);
    if (work > limits::evaluated_nodes - work_)
        return false;
    work_ += work.to_integer().value();
    return true;
}

Ball Terms::accumulation(const Formula& node, const Rational& n) {
    Accumulation whole = Accumulation::of(node);
    const bool is_fixed = !whole.low.has_index() && !has_leaf(whole.body, Formula::index());
    if (!is_fixed)
        whole = Accumulation::of(substitute_index(node, n));
    if (whole.is_endless())
        return endless_ == nullptr ? Ball::not_finite(precision_) : endless_(whole.formula(), precision_);
    const std::optional<Rational> low = evaluate_exactly(call(Op::ceil, whole.low), n);
    const std::optional<Rational> high = evaluate_exactly(call(Op::floor, whole.high), n);
    if (!low || !high)
        return Ball::not_finite(precision_);
    const bool adds = whole.op == Op::partial_sum;
    const long precision = precision_ + guard_bits;
    Progress fresh{*low - 1, {Ball(adds ? 0 : 1, precision)}};
    Progress& progress = is_fixed ? progress_.try_emplace(node, fresh).first->second : fresh;
    if (progress.reached > std::max(*high, *low - 1))
        progress = fresh;
    const Formula term = whole.term();
    if (!may_spend(std::max(*high - progress.reached, Rational(0)), term, precision))
        return Ball::not_finite(precision_);
    Ball total = progress.values[0];
    for (Rational k = progress.reached + 1; k <= *high && total.is_finite(); k += 1) {
        const Ball next = Evaluator(*this, k, precision).value(term);
        total = adds ? total + next : total * next;
    }
    if (total.is_finite())
        progress = {std::max(*high, *low - 1), {total}};
    return total;
}

/// Each step may widen the balls. Then the run is made again with more bits.
Ball Terms::recurrence(const Formula& node, const Rational& n) {
    if (node[0].op() == Op::infinity)
        return endless_ == nullptr ? Ball::not_finite(precision_) : endless_(node, precision_);
    const Recurrence sequence = Recurrence::of(node);
    const std::optional<Rational> place = evaluate_exactly(sequence.place, n);
    if (!place || !place->is_integer() || *place < sequence.first)
        return Ball::not_finite(precision_);
    if (*place <= sequence.last_start())
        return Evaluator(*this, n, precision_)
            .value(sequence.starts[static_cast<std::size_t>((*place - sequence.first).to_integer().value())]);
    Progress& progress = progress_[node];
    long precision = progress.values.empty() ? precision_ + guard_bits : progress.values[0].precision();
    for (bool restarts = progress.values.empty() || progress.reached > *place;; restarts = true, precision *= 4) {
        if (restarts) {
            progress = {sequence.last_start(), {}};
            for (const Formula& start : sequence.starts)
                progress.values.push_back(Evaluator(*this, n, precision).value(start));
        }
        if (!may_spend(*place - progress.reached, sequence.step, precision))
            return Ball::not_finite(precision_);
        std::vector<Ball>& values = progress.values;
        for (; progress.reached < *place && values.back().is_finite(); progress.reached += 1) {
            values.push_back(Evaluator(*this, progress.reached, precision, values).value(sequence.step));
            values.erase(values.begin());
        }
        if ((values.back().is_finite() && arb_rel_accuracy_bits(values.back().get()) >= precision_) ||
            precision >= std::max(limits::recurrence_precision, 4 * precision_))
            return values.back();
    }
}

} // namespace stepcheck::detail
