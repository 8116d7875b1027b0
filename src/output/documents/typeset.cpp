#include "output/documents/typeset.hpp"

#include "language/formulas/characters.hpp"
#include "language/formulas/functions.hpp"
#include "language/formulas/greek.hpp"
#include "language/formulas/layout.hpp"
#include "language/formulas/print.hpp"
#include "output/documents/math_layout.hpp"
#include "output/documents/symbols.hpp"

#include <algorithm>
#include <utility>

namespace stepcheck::detail {

static MathRow operator+(MathRow left, MathRow right) {
    constexpr std::size_t usual_length = 8;
    if (left.empty())
        return right;
    if (left.capacity() < usual_length)
        left.reserve(usual_length);
    left.insert(left.end(), std::make_move_iterator(right.begin()), std::make_move_iterator(right.end()));
    return left;
}

namespace {

using Kind = Math::Kind;

MathRow leaf(Kind kind, std::string_view text) {
    MathRow result;
    result.push_back({kind, std::string(text)});
    return result;
}

/// Copying a list of nodes would take quadratic time on a deep formula.
template <class... Parts>
MathRow node(Kind kind, Parts... parts) {
    MathRow result = leaf(kind, "");
    result[0].parts.reserve(sizeof...(parts));
    (result[0].parts.push_back(row_of(std::move(parts))), ...);
    return result;
}

/// The script goes on the last item. Slot 1 is below it and slot 2 above.
MathRow scripted(MathRow base, std::size_t slot, MathRow script) {
    Math& last = base.back();
    if (last.kind != Kind::scripts || !last.parts[slot].empty()) {
        MathRow parts(3);
        parts[0] = std::move(last);
        last = {Kind::scripts, "", std::move(parts)};
    }
    last.parts[slot] = row_of(std::move(script));
    return base;
}

MathRow word(std::string_view name, bool upright = false) {
    if (is_greek(name))
        return leaf(Kind::letter, symbol_named(name == "epsilon" ? "varepsilon" : name)->character);
    if (std::ranges::all_of(name, is_digit))
        return leaf(Kind::number, name);
    if (name.size() == 1 || !upright)
        return leaf(name.size() == 1 ? Kind::letter : Kind::name, name);
    MathRow letters;
    for (const char character : name)
        letters.push_back({is_letter(character)  ? Kind::letter
                           : is_digit(character) ? Kind::number
                                                 : Kind::words,
                           {character}});
    return {Math{Kind::styled, "mathrm", {row_of(std::move(letters))}}};
}

MathRow symbol(std::string_view name) {
    const std::string_view head = name.substr(0, name.find_first_of("_0123456789"));
    std::string_view rest = name.substr(head.size());
    const bool underscored = rest.starts_with('_');
    rest.remove_prefix(underscored ? 1 : 0);
    const bool short_subscript = rest.size() == 1 || std::ranges::all_of(rest, is_digit);
    if (head.empty() || rest.empty() || !(short_subscript || (underscored && is_letter_name(head))))
        return word(name);
    return scripted(word(head), 1, word(rest, true));
}

bool is_prefix(Op op) {
    return is_function(op) && function_of(op).notation.form == Notation::Form::prefix;
}

bool is_usual_base(const Formula& divisor) {
    return divisor.op() == Op::log && (divisor[0] == Formula(2) || divisor[0] == Formula(10));
}

bool is_single_symbol(const Formula& formula) {
    return formula.arguments().empty() && (formula.op() != Op::number || numeral_of(formula).power_of_ten == 0);
}

class Typesetter final : public Layout<MathRow> {
    /// Inside an exponent or a subscript, where fractions take a slash.
    bool in_script_ = false;

    MathRow script(const Formula& formula) {
        const bool outer = std::exchange(in_script_, true);
        MathRow text = print(formula).text;
        in_script_ = outer;
        return text;
    }

    Printed number(const Formula& formula) {
        const auto [digits, power_of_ten] = numeral_of(formula);
        if (power_of_ten == 0)
            return {leaf(Kind::number, digits)};
        const MathRow scale = scripted(leaf(Kind::number, "10"), 2, script(written_form(Rational(power_of_ten))));
        return digits == "1" ? Printed{scale, Binding::power}
                             : Printed{leaf(Kind::number, digits) + leaf(Kind::binary, "·") + scale, Binding::product};
    }

    Printed applied(MathRow name, const Formula& argument) {
        Printed inside = print(argument);
        if (is_single_symbol(argument) || (argument.op() == Op::log && inside.binding == Binding::application))
            return {std::move(name) + std::move(inside.text), Binding::application};
        return {std::move(name) + bracketed(std::move(inside.text)), Binding::power};
    }

    Printed function(const Notation& notation, const Formula& argument) {
        constexpr std::size_t largest_exponent = 20;
        const MathRow name =
            leaf(is_letter(notation.symbol[0]) && notation.symbol.size() > 1 ? Kind::function : Kind::letter,
                 notation.symbol);
        switch (notation.form) {
        case Notation::Form::prefix: return applied(name, argument);
        case Notation::Form::fences:
            return {node(Kind::fenced, leaf(Kind::open, notation.symbol), print(argument).text,
                         leaf(Kind::close, notation.closing))};
        case Notation::Form::radical: return {node(Kind::root, print(argument).text, MathRow()), Binding::power};
        case Notation::Form::exponent:
            return argument.size() <= largest_exponent ? power(Formula::e(), argument)
                                                       : Printed{name + bracketed(script(argument)), Binding::power};
        case Notation::Form::postfix: return {operand(argument, Binding::atom) + name, Binding::power};
        case Notation::Form::subscript: return {scripted(name, 1, script(argument))};
        case Notation::Form::call: break;
        }
        return {name + bracketed(print(argument).text)};
    }

    Printed cases(const Formula& formula) {
        MathRow result{Math{Kind::cases}};
        const Formula* rest = &formula;
        for (; rest->op() == Op::if_else; rest = &(*rest)[2]) {
            result[0].parts.push_back(row_of(print((*rest)[1]).text));
            result[0].parts.push_back(row_of(leaf(Kind::words, "if ") + print((*rest)[0]).text));
        }
        result[0].parts.push_back(row_of(print(*rest).text));
        result[0].parts.push_back({Kind::words, "otherwise"});
        return {std::move(result), Binding::comparison};
    }

    Printed accumulation(const Formula& formula) {
        const MathRow sign = leaf(Kind::large, formula.op() == Op::partial_sum ? "∑" : "∏");
        const MathRow from = symbol(formula.name()) + leaf(Kind::relation, "=") + script(formula[1]);
        return {scripted(scripted(sign, 1, from), 2, script(formula[2])) + operand(formula[0], Binding::product),
                Binding::product};
    }

    Printed term(const Formula& formula) override {
        const Op op = formula.op();
        switch (op) {
        case Op::number: return number(formula);
        case Op::index: return {word("n")};
        case Op::variable:
        case Op::parameter: return {symbol(formula.name())};
        case Op::pi: return {word("pi")};
        case Op::e: return {word("e")};
        case Op::euler_gamma: return {scripted(word("gamma"), 1, {Math{Kind::styled, "mathrm", word("E")}})};
        case Op::infinity: return {leaf(Kind::letter, "∞")};
        case Op::recurrence:
        case Op::term:
            return {formula.is_subscripted() ? scripted(word(formula.name()), 1, script(formula[0]))
                                             : symbol(formula.name()) + bracketed(print(formula[0]).text)};
        case Op::exponent: return {leaf(Kind::function, function_name(op)) + bracketed(symbol(formula.name()))};
        case Op::order: return {word(formula.name()) + bracketed(print(formula[0]).text)};
        case Op::partial_sum:
        case Op::partial_product: return accumulation(formula);
        case Op::series:
        case Op::limit:
        case Op::upper_limit:
        case Op::lower_limit:
            return {(op == Op::series ? leaf(Kind::large, "∑") : leaf(Kind::limit, function_name(op))) +
                        operand(formula[0], Binding::negation),
                    Binding::negation};
        case Op::binomial: return {node(Kind::binomial, print(formula[0]).text, print(formula[1]).text)};
        case Op::hurwitz_zeta: return {word("zeta") + bracketed(list(formula.arguments()))};
        case Op::if_else: return cases(formula);
        default: break;
        }
        if (is_function(op))
            return function(function_of(op).notation, formula[0]);
        return {leaf(op == Op::min || op == Op::max ? Kind::limit : Kind::function, function_name(op)) +
                bracketed(list(formula.arguments()))};
    }

    Printed power(const Formula& base, const Formula& exponent) override {
        return {scripted(operand(base, Binding::atom), 2, script(exponent)), Binding::power};
    }

    /// Factors stand side by side, unless that would read as one number, one word or a longer argument.
    static MathRow between(const Formula& left, const Printed& left_printed, const Formula& right, const Math& next) {
        const bool repeats = left.arguments().empty() && left == (right.op() == Op::power ? right[0] : right);
        if (repeats || role_of(next) == Kind::number || role_of(left_printed.text.front()) == Kind::name ||
            role_of(next) == Kind::name || (left_printed.binding == Binding::application && !is_prefix(right.op())))
            return leaf(Kind::binary, "·");
        const Math& base = next.kind == Kind::scripts ? next.parts[0] : next;
        const bool bracket_follows = base.kind == Kind::fenced && base.parts[0].text == "(";
        return bracket_follows && left.op() == Op::parameter ? leaf(Kind::space, "\\,") : MathRow();
    }

    Printed product(std::span<const Formula> factors) override {
        MathRow text;
        Printed previous;
        for (std::size_t position = 0; position < factors.size(); ++position) {
            Printed factor = print(factors[position]);
            // log 2 · n would look like log(2n).
            const bool ends_in_number =
                factor.binding == Binding::application && factor.text.back().kind == Kind::number;
            const bool runs_on =
                ends_in_number || (factor.binding == Binding::product && factors[position].has_definition());
            if (factor.binding < Binding::product || (runs_on && position + 1 < factors.size()))
                factor = {bracketed(std::move(factor.text))};
            MathRow gap = position > 0
                              ? between(factors[position - 1], previous, factors[position], factor.text.front())
                              : MathRow();
            text = std::move(text) + std::move(previous.text) + std::move(gap);
            previous = std::move(factor);
        }
        return {std::move(text) + std::move(previous.text), Binding::product};
    }

    Printed quotient(std::span<const Formula> numerator, const Formula& denominator) override {
        if (numerator.size() == 1 && numerator[0].op() == Op::log && numerator[0].has_index() &&
            is_usual_base(denominator))
            return applied(scripted(leaf(Kind::function, "log"), 1, script(denominator[0])), numerator[0][0]);
        if (in_script_)
            return slashed(numerator, denominator);
        return {node(Kind::fraction, numerator.size() == 1 ? print(numerator[0]).text : product(numerator).text,
                     print(denominator).text),
                Binding::fraction};
    }

    MathRow bracketed(MathRow text) override {
        return node(Kind::fenced, leaf(Kind::open, "("), std::move(text), leaf(Kind::close, ")"));
    }

    MathRow sign(std::string_view canonical) override {
        if (canonical == "/" || canonical == ", ")
            return leaf(canonical == "/" ? Kind::letter : Kind::punctuation, canonical.substr(0, 1));
        return leaf(Kind::binary, canonical == " + " ? "+" : "−");
    }

    MathRow connective(Op op) override {
        switch (op) {
        case Op::less: return leaf(Kind::relation, "<");
        case Op::less_equal: return leaf(Kind::relation, "≤");
        case Op::equal: return leaf(Kind::relation, "=");
        case Op::not_equal: return leaf(Kind::relation, "≠");
        case Op::greater_equal: return leaf(Kind::relation, "≥");
        case Op::greater: return leaf(Kind::relation, ">");
        case Op::equivalent: return leaf(Kind::relation, "∼");
        case Op::for_every: return leaf(Kind::words, " for every ");
        case Op::for_some: return leaf(Kind::words, " for some ");
        case Op::variable: return leaf(Kind::words, " with ");
        default: return leaf(Kind::words, op == Op::all ? " and " : " or ");
        }
    }

    Binding connected_part() override { return Binding::comparison; }
};

} // namespace

Math typeset(const Formula& formula) {
    return row_of(Typesetter().print(written_form(formula)).text);
}

} // namespace stepcheck::detail
