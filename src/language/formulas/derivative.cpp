#include "language/formulas/derivative.hpp"

#include "language/formulas/definitions.hpp"
#include "language/formulas/functions.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

/// A sum, product or negation without the parts that are plainly neutral.
Formula tidy(Op op, std::vector<Formula> parts) {
    if (op != Op::sum && std::ranges::count(parts, Formula(0)) > 0)
        return 0;
    if (op == Op::negate)
        return -parts[0];
    const Formula neutral = op == Op::sum ? 0 : 1;
    std::erase(parts, neutral);
    return parts.empty() ? neutral : joined(op, std::move(parts));
}

bool depends_on(const Formula& formula, const Formula& leaf) {
    if (leaf.op() != Op::parameter)
        return has_leaf(formula, leaf);
    const auto depends = [&](const Formula& part) { return depends_on(part, leaf); };
    return formula.has_parameter() && (formula == leaf || std::ranges::any_of(formula.arguments(), depends));
}

Formula of_power(const Formula& power, const Formula& base_rate, const Formula& exponent_rate) {
    const Formula& base = power[0];
    const Formula& exponent = power[1];
    const Formula lowered = plus(exponent, -1);
    const Formula less = lowered == 0 ? 1 : lowered == 1 ? base : pow(base, lowered);
    const Formula logarithm = base.op() == Op::e ? 1 : call(Op::log, base);
    return tidy(Op::sum,
                {tidy(Op::product, {exponent, less, base_rate}), tidy(Op::product, {power, logarithm, exponent_rate})});
}

} // namespace

std::optional<Formula> derivative(const Formula& formula, const Formula& leaf) {
    if (formula == leaf || !depends_on(formula, leaf))
        return formula == leaf ? 1 : 0;
    const Op op = formula.op();
    if (op == Op::abs || op == Op::floor || op == Op::ceil || op >= Op::min)
        return std::nullopt;
    std::vector<Formula> rates;
    for (const Formula& argument : formula.arguments()) {
        const std::optional<Formula> rate = derivative(argument, leaf);
        if (!rate)
            return std::nullopt;
        rates.push_back(*rate);
    }
    switch (op) {
    case Op::sum:
    case Op::negate: return tidy(op, std::move(rates));
    case Op::reciprocal: return tidy(Op::negate, {tidy(Op::product, {rates[0], call(op, pow(formula[0], 2))})});
    case Op::power: return of_power(formula, rates[0], rates[1]);
    case Op::product:
        for (std::size_t position = 0; position < rates.size(); ++position) {
            std::vector<Formula> factors = formula.arguments();
            factors[position] = rates[position];
            rates[position] = tidy(op, std::move(factors));
        }
        return tidy(Op::sum, std::move(rates));
    default: break;
    }
    const Definition outer = is_function(op) ? function_of(op).derivative : nullptr;
    return outer == nullptr ? std::nullopt : std::optional(tidy(Op::product, {outer(formula[0]), rates[0]}));
}

Formula at_zero(const Formula& formula, const Formula& variable) {
    const Op op = formula.op();
    if ((op != Op::sum && op != Op::product && op != Op::negate) || !has_leaf(formula, variable))
        return replace_leaf(formula, variable, 0);
    return tidy(op, map_arguments(formula, [&](const Formula& part) { return at_zero(part, variable); }).arguments());
}

} // namespace stepcheck::detail
