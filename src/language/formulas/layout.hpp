#pragma once

#include "language/formulas/operations.hpp"

#include <span>
#include <string>
#include <string_view>

namespace stepcheck::detail {

/// How tightly printed text holds together, loosest first.
enum class Binding {
    any,
    all,
    comparison,
    sum,
    negation,
    product,
    application, ///< `\log n`, which takes in a factor that follows it.
    fraction,    ///< With a horizontal bar.
    power,
    atom,
};

/// Whether two comparisons read as one chain, as in 0 < b ≤ 1.
[[nodiscard]] bool continues_chain(const Formula& first, const Formula& second);

/// The signs, chains and brackets that every notation shares. Formulas are in written form, and `Out` is joined by `+`.
template <class Out>
class Layout {
public:
    struct Printed {
        Out text;
        Binding binding = Binding::atom;
    };

    virtual ~Layout() = default;

    [[nodiscard]] Printed print(const Formula& formula) {
        const std::span<const Formula> arguments = formula.arguments();
        switch (formula.op()) {
        case Op::sum: return sum(formula);
        case Op::negate: return {sign("-") + operand(formula[0], Binding::product), Binding::negation};
        case Op::power: return power(formula[0], formula[1]);
        case Op::product:
            if (arguments.back().op() == Op::reciprocal)
                return quotient(arguments.first(arguments.size() - 1), arguments.back()[0]);
            return product(arguments);
        case Op::all:
        case Op::any: return connected(formula);
        case Op::for_every:
        case Op::for_some: return quantified(formula);
        default: break;
        }
        if (!is_comparison(formula.op()) && formula.op() != Op::equivalent)
            return term(formula);
        return {print(formula[0]).text + connective(formula.op()) + print(formula[1]).text, Binding::comparison};
    }

protected:
    /// The text of a formula, in brackets if it holds together less tightly than `least`.
    [[nodiscard]] Out operand(const Formula& formula, Binding least) { return at_least(print(formula), least); }
    [[nodiscard]] Out at_least(Printed printed, Binding least) {
        return printed.binding < least ? bracketed(std::move(printed.text)) : std::move(printed.text);
    }

    [[nodiscard]] Out list(std::span<const Formula> formulas) {
        Out text = print(formulas[0]).text;
        for (const Formula& formula : formulas.subspan(1))
            text = std::move(text) + sign(", ") + print(formula).text;
        return text;
    }

    /// `numerator/denominator` on one line.
    [[nodiscard]] Printed slashed(std::span<const Formula> numerator, const Formula& denominator) {
        return {product(numerator).text + sign("/") + operand(denominator, Binding::application), Binding::product};
    }

    /// A number, a name or a function of its arguments.
    [[nodiscard]] virtual Printed term(const Formula& formula) = 0;
    [[nodiscard]] virtual Printed power(const Formula& base, const Formula& exponent) = 0;
    [[nodiscard]] virtual Printed product(std::span<const Formula> factors) = 0;
    [[nodiscard]] virtual Printed quotient(std::span<const Formula> numerator, const Formula& denominator) = 0;
    [[nodiscard]] virtual Out bracketed(Out text) = 0;
    /// A plus, a minus, a slash or a comma, given as in the canonical spelling.
    [[nodiscard]] virtual Out sign(std::string_view canonical) = 0;
    /// What stands between the arguments of a condition. For `variable`, between a quantified name and its range.
    [[nodiscard]] virtual Out connective(Op op) = 0;
    /// How tightly the parts of `all` or `any` must hold together.
    [[nodiscard]] virtual Binding connected_part() = 0;

private:
    [[nodiscard]] Printed sum(const Formula& formula) {
        Out text = operand(formula[0], Binding::negation);
        for (const Formula& addend : std::span(formula.arguments()).subspan(1)) {
            const bool subtracted = addend.op() == Op::negate;
            text = std::move(text) + sign(subtracted ? " - " : " + ") +
                   operand(subtracted ? addend[0] : addend, Binding::product);
        }
        return {std::move(text), Binding::sum};
    }

    /// A range that holds always is not printed, and one that does not show the name is put after it.
    [[nodiscard]] Printed quantified(const Formula& formula) {
        const Formula name = Formula::parameter(formula.name());
        const Formula& range = formula[0];
        Out text = print(formula[1]).text + connective(formula.op());
        if (parameters_of(range) != std::set{formula.name()})
            text = std::move(text) + print(name).text + (range.arguments().empty() ? Out() : connective(Op::variable));
        return {range.arguments().empty() ? std::move(text) : std::move(text) + print(range).text, Binding::comparison};
    }

    [[nodiscard]] Printed connected(const Formula& formula) {
        const std::vector<Formula>& parts = formula.arguments();
        std::vector<Printed> chains;
        for (std::size_t position = 0; position < parts.size(); ++position) {
            if (formula.op() == Op::all && position > 0 && continues_chain(parts[position - 1], parts[position]))
                chains.back().text =
                    std::move(chains.back().text) + connective(parts[position].op()) + print(parts[position][1]).text;
            else
                chains.push_back(print(parts[position]));
        }
        if (chains.size() == 1)
            return chains.front();
        Out text = at_least(chains.at(0), connected_part());
        for (Printed& chain : std::span(chains).subspan(1))
            text = std::move(text) + connective(formula.op()) + at_least(std::move(chain), connected_part());
        return {std::move(text), formula.op() == Op::all ? Binding::all : Binding::any};
    }
};

/// A number as digits times a power of ten, which is 0 unless it saves a long run of zeros.
struct Numeral {
    std::string digits;
    std::int64_t power_of_ten = 0;
};

[[nodiscard]] Numeral numeral_of(const Formula& number);

} // namespace stepcheck::detail
