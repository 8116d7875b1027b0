#include "output/documents/text.hpp"

#include "language/formulas/definitions.hpp"
#include "language/formulas/print.hpp"
#include "output/documents/characters.hpp"
#include "output/documents/math_print.hpp"
#include "output/documents/typeset.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace stepcheck::detail {
namespace {

Span math_span(const Formula& formula) {
    return {.kind = Span::Kind::math, .math = typeset(formula)};
}

Text with_style(const Text& text, bool Span::* style) {
    Text result;
    for (Span span : text.spans()) {
        span.*style = true;
        result += Text(std::move(span));
    }
    return result;
}

} // namespace

Text::Text(const std::string& words) {
    if (!words.empty())
        spans_.push_back({.text = printable(words)});
}

Text::Text(const Formula& formula) {
    spans_.push_back(math_span(formula));
}

Text& Text::operator+=(const Text& more) {
    if (&more == this)
        return *this += Text(more);
    for (const Span& span : more.spans_) {
        const bool continues = !spans_.empty() && span.kind == Span::Kind::words && spans_.back().kind == span.kind &&
                               spans_.back().strong == span.strong && spans_.back().emphasis == span.emphasis;
        if (continues)
            spans_.back().text += span.text;
        else
            spans_.push_back(span);
    }
    return *this;
}

Text strong(const Text& text) {
    return with_style(text, &Span::strong);
}

Text emphasis(const Text& text) {
    return with_style(text, &Span::emphasis);
}

Text code(std::string_view text) {
    return Text(Span{.kind = Span::Kind::code, .text = printable(text)});
}

Text mark(Mark verdict) {
    return mark(verdict, "");
}

Text mark(Mark verdict, std::string_view word) {
    return Text(Span{.kind = Span::Kind::mark, .text = printable(word), .mark = verdict});
}

namespace {

bool is_whole_recurrence(const Formula& formula) {
    return formula.op() == Op::recurrence && formula[0].op() == Op::index;
}

/// The mathematics, and after it the equations of the formula's recurrences, which its canonical spelling has too.
Text with_recurrences(const Text& math, const Formula& formula, std::string spelling) {
    Text whole = is_whole_recurrence(formula) ? Text() : math;
    for (const Recurrence& recurrence : recurrences_in(formula))
        for (const Formula& equation : recurrence.equations())
            whole = whole.empty() ? Text(equation) : markup(R"($#1,\ #2$)", {whole, equation});
    Span span = whole.spans()[0];
    span.text = std::move(spelling);
    return Text(std::move(span));
}

} // namespace

Text reading(const Formula& formula) {
    return with_recurrences(formula, formula, to_canonical(formula));
}

Text equation_as_read(const Text& symbol, const Formula& formula) {
    return with_recurrences(markup("$#1 = #2$", {symbol, formula}), formula,
                            (is_whole_recurrence(formula) ? "" : to_plain(symbol) + " = ") + to_canonical(formula));
}

Text number_text(std::string_view decimal) {
    const std::size_t letter = decimal.find('e');
    if (letter == std::string_view::npos)
        return markup(fmt::format("${}$", decimal));
    const std::string_view exponent = decimal.substr(letter + 1);
    const std::string_view digits = exponent.substr(std::min(exponent.find_first_not_of("+-0"), exponent.size() - 1));
    return markup(fmt::format(R"(${} \cdot 10^{{{}{}}}$)", decimal.substr(0, letter),
                              exponent.starts_with('-') ? "-" : "", digits));
}

Text number_text(double value, int digits) {
    if (std::isfinite(value))
        return number_text(fmt::format("{:.{}g}", value, digits));
    return std::isnan(value) ? "undefined" : markup(value > 0 ? R"($\infty$)" : R"($-\infty$)");
}

Text join(const std::vector<Text>& items, const Text& separator) {
    Text result;
    for (const Text& item : items) {
        if (&item != &items.front())
            result += separator;
        result += item;
    }
    return result;
}

Text sentences(std::vector<Text> items) {
    std::erase(items, Text());
    return join(items, " ");
}

Text capitalised(const Text& text) {
    Text result;
    for (Span span : text.spans()) {
        if (result.empty() && span.kind == Span::Kind::words && span.text[0] >= 'a' && span.text[0] <= 'z')
            span.text[0] = static_cast<char>(span.text[0] - 'a' + 'A');
        result += Text(std::move(span));
    }
    return result;
}

Text listing(const std::vector<Text>& items, std::string_view conjunction) {
    if (items.size() < 2)
        return join(items, {});
    return join({items.begin(), items.end() - 1}, ", ") + (" " + std::string(conjunction) + " ") + items.back();
}

std::string_view sign_of(Mark verdict) {
    switch (verdict) {
    case Mark::holds: return "✓";
    case Mark::fails: return "✗";
    case Mark::unknown: return "?";
    case Mark::depends: return "◇";
    case Mark::assumed: return "○";
    }
    return "";
}

std::string to_plain(const Span& span) {
    switch (span.kind) {
    case Span::Kind::words:
    case Span::Kind::code: return span.text;
    case Span::Kind::math:
    case Span::Kind::display_math: return span.text.empty() ? math_to_unicode(span.math) : span.text;
    case Span::Kind::mark: return std::string(sign_of(span.mark)) + (span.text.empty() ? "" : " " + span.text);
    case Span::Kind::paragraph_break: return " ";
    }
    return "";
}

std::string to_plain(const Text& text) {
    std::string result;
    for (const Span& span : text.spans())
        result += to_plain(span);
    return result;
}

} // namespace stepcheck::detail
