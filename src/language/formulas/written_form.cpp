#include "language/formulas/definitions.hpp"
#include "language/formulas/print.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

bool is_one(const Formula& formula) {
    return formula.op() == Op::number && formula.value() == 1;
}

bool is_written_number(const Formula& number) {
    return number.value().is_integer() || (number.is_decimal() && number.value().to_decimal());
}

void append_flat(Op op, std::vector<Formula>& arguments, Formula more) {
    if (more.op() == op)
        arguments.insert(arguments.end(), more.arguments().begin(), more.arguments().end());
    else
        arguments.push_back(std::move(more));
}

/// Whether `Quotient` would leave each factor of a product where it is.
bool is_in_order(const std::vector<Formula>& factors) {
    const bool is_quotient = factors.back().op() == Op::reciprocal;
    const auto stays = [&](const Formula& factor) {
        if (factor.op() == Op::number)
            return factor.value().sign() > 0 && is_written_number(factor) &&
                   (!is_one(factor) || (is_quotient && factors.size() == 2));
        return factor.op() != Op::product && factor.op() != Op::negate && factor.op() != Op::reciprocal;
    };
    return factors.size() > 1 && std::all_of(factors.begin(), factors.end() - (is_quotient ? 1 : 0), stays);
}

Formula gathered(const Formula& formula);

/// Gathers the factors of nested products above and below one fraction bar.
class Quotient {
public:
    void multiply(const Formula& factor) {
        switch (factor.op()) {
        case Op::product:
            for (const Formula& argument : factor.arguments())
                multiply(argument);
            break;
        case Op::negate:
            negative_ = !negative_;
            multiply(factor[0]);
            break;
        case Op::reciprocal: below_.push_back(factor[0]); break;
        case Op::number: multiply_by_number(factor); break;
        default: above_.push_back(gathered(factor));
        }
    }

    [[nodiscard]] Formula result() && {
        if (above_.empty())
            above_.emplace_back(1);
        if (!below_.empty())
            above_.emplace_back(Op::reciprocal, std::vector{gathered(joined(Op::product, std::move(below_)))});
        const Formula magnitude = joined(Op::product, std::move(above_));
        return negative_ ? -magnitude : magnitude;
    }

private:
    bool negative_ = false;
    std::vector<Formula> above_;
    std::vector<Formula> below_;

    void multiply_by_number(const Formula& number) {
        negative_ ^= number.value().sign() < 0;
        const Rational magnitude = number.value().abs();
        Formula numerator = number;
        if (!is_written_number(number)) {
            numerator = magnitude.numerator();
            below_.emplace_back(magnitude.denominator());
        } else if (number.value().sign() < 0) {
            numerator = number.is_decimal() ? Formula::decimal(magnitude) : Formula(magnitude);
        }
        if (!is_one(numerator))
            above_.push_back(std::move(numerator));
    }
};

Formula gathered(const Formula& formula) {
    if (formula.is_written() || formula.op() == Op::index || formula.op() == Op::parameter)
        return formula;
    if (formula.op() == Op::product && !formula.arguments().empty() && is_in_order(formula.arguments()))
        return map_arguments(formula, [](const Formula& factor) {
            return factor.op() == Op::reciprocal ? map_arguments(factor, gathered) : gathered(factor);
        });
    switch (formula.op()) {
    case Op::number:
        if (formula.value().sign() >= 0 && is_written_number(formula))
            return formula;
        [[fallthrough]];
    case Op::product:
    case Op::negate:
    case Op::reciprocal: {
        Quotient quotient;
        quotient.multiply(formula);
        return std::move(quotient).result();
    }
    case Op::sum:
    case Op::all:
    case Op::any: {
        const auto is_nested = [&](const Formula& part) { return part.op() == formula.op(); };
        Formula inside = map_arguments(formula, gathered);
        if (inside.arguments().size() > 1 && std::ranges::none_of(inside.arguments(), is_nested))
            return inside;
        std::vector<Formula> arguments;
        arguments.reserve(formula.arguments().size());
        for (const Formula& argument : inside.arguments())
            append_flat(formula.op(), arguments, argument);
        return joined(formula.op(), std::move(arguments));
    }
    case Op::partial_sum:
    case Op::partial_product: {
        const bool is_taken =
            formula.name() == "n" || formula.name() == "e" || parameters_of(formula).contains(formula.name());
        return map_arguments(is_taken ? with_fresh_variable(formula) : formula, gathered);
    }
    default: return map_arguments(formula, gathered);
    }
}

} // namespace

Formula written_form(const Formula& formula) {
    Formula result = gathered(formula);
    if (result.is_written() || result.arguments().empty())
        return result;
    auto marked = std::make_shared<Formula::Node>(*result.node_);
    marked->written = true;
    result.node_ = std::move(marked);
    return result;
}

} // namespace stepcheck::detail
