#include "language/formulas/definitions.hpp"
#include "language/formulas/functions.hpp"
#include "language/formulas/layout.hpp"
#include "language/formulas/operations.hpp"
#include "language/formulas/print.hpp"

#include <array>
#include <utility>

namespace stepcheck::detail {
namespace {

/// With ^ read as ** and `if` as a function, a canonical formula is also a Python expression. Hence `==`, `&` and `|`
/// inside one, where a condition on its own has `=`, `and` and `or`.
class Canonical final : public Layout<std::string> {
public:
    bool spells_index = false; ///< Whether term n of a is a(n), and not a.

private:
    bool inside_formula_ = false;

    Printed term(const Formula& formula) override {
        switch (formula.op()) {
        case Op::number: {
            const auto [digits, power_of_ten] = numeral_of(formula);
            return {power_of_ten == 0 ? digits : digits + "e" + std::to_string(power_of_ten)};
        }
        case Op::index: return {"n"};
        case Op::variable:
        case Op::parameter: return {formula.name()};
        case Op::pi: return {"pi"};
        case Op::e: return {"e"};
        case Op::euler_gamma: return {"euler_gamma"};
        case Op::infinity: return {"inf"};
        case Op::exponent: return {"exponent(" + formula.name() + ")"};
        case Op::term:
            if (formula[0].op() == Op::index && !spells_index)
                return {formula.name()};
            [[fallthrough]];
        case Op::order:
        case Op::recurrence: return {formula.name() + bracketed(print(formula[0]).text)};
        default: break;
        }
        const bool outer = std::exchange(inside_formula_, true);
        // Under a sum a bare name would be the term at the sum's variable.
        const bool outer_spelling = std::exchange(spells_index, spells_index || is_definition(formula.op()));
        const auto parts = [&] {
            return is_definition(formula.op())
                       ? list(std::array{formula[0], Formula::variable(formula.name()), formula[1], formula[2]})
                       : list(formula.arguments());
        };
        std::string text = std::string(function_name(formula.op())) + bracketed(parts());
        inside_formula_ = outer;
        spells_index = outer_spelling;
        return {std::move(text)};
    }

    /// `n^1/2` is refused as ambiguous, `E^n` is Wolfram's exponential, and `log_b^2` starts a logarithm, so all get
    /// brackets.
    Printed power(const Formula& base, const Formula& exponent) override {
        const bool looks_like_function = base.op() == Op::parameter && ((base.name() == "E" && exponent.has_index()) ||
                                                                        base.name().starts_with("log_"));
        const bool is_first_power = exponent.op() == Op::number && exponent.value() == 1;
        std::string text = looks_like_function ? "(" + base.name() + ")" : operand(base, Binding::atom);
        text += "^";
        text += is_first_power ? "(1)" : operand(exponent, Binding::atom);
        return {std::move(text), Binding::power};
    }

    Printed product(std::span<const Formula> factors) override {
        std::string text;
        for (const Formula& factor : factors)
            text = text.empty() ? operand(factor, Binding::product)
                                : std::move(text) + '*' + operand(factor, Binding::product);
        return {std::move(text), Binding::product};
    }

    Printed quotient(std::span<const Formula> numerator, const Formula& denominator) override {
        return slashed(numerator, denominator);
    }

    std::string bracketed(std::string text) override { return std::move(text.insert(0, 1, '(') += ')'); }
    std::string sign(std::string_view canonical) override { return std::string(canonical); }

    std::string connective(Op op) override {
        switch (op) {
        case Op::less: return " < ";
        case Op::less_equal: return " <= ";
        case Op::equal: return inside_formula_ ? " == " : " = ";
        case Op::not_equal: return " != ";
        case Op::greater_equal: return " >= ";
        case Op::greater: return " > ";
        case Op::equivalent: return " ~ ";
        case Op::for_every: return " for every ";
        case Op::for_some: return " for some ";
        case Op::variable: return " with ";
        case Op::all: return inside_formula_ ? " & " : " and ";
        default: return inside_formula_ ? " | " : " or ";
        }
    }

    Binding connected_part() override { return inside_formula_ ? Binding::sum : Binding::all; }
};

} // namespace

std::string to_canonical(const Formula& formula) {
    Canonical printer;
    const Formula written = written_form(formula);
    if (!written.has_definition())
        return printer.print(written).text;
    const bool is_whole_recurrence = written.op() == Op::recurrence && written[0].op() == Op::index;
    std::string text = is_whole_recurrence ? "" : printer.print(written).text;
    std::string_view separator = is_whole_recurrence ? "" : " where ";
    printer.spells_index = true;
    for (const Recurrence& recurrence : recurrences_in(written))
        for (const Formula& equation : recurrence.equations())
            text.append(std::exchange(separator, ", ")).append(printer.print(written_form(equation)).text);
    return text;
}

} // namespace stepcheck::detail
