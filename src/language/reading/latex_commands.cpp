#include "language/formulas/characters.hpp"
#include "language/formulas/greek.hpp"
#include "language/reading/advice.hpp"
#include "language/reading/scanner.hpp"

namespace stepcheck::detail {
namespace {

struct CommandGroup {
    Words names;
    std::string_view symbol;
};

constexpr auto symbol_commands = std::to_array<CommandGroup>({
    {"frac dfrac tfrac cfrac nicefrac sfrac", "\\frac"},
    {"sqrt", "\\sqrt"},
    {"surd", "\\surd"},
    {"cdot times ast cdotp", "*"},
    {"div slash", "/"},
    {"binom dbinom tbinom", "\\binom"},
    {"over", "\\over"},
    {"choose", "\\choose"},
    {"le leq leqslant leqq", "<="},
    {"ge geq geqslant geqq", ">="},
    {"lt", "<"},
    {"gt", ">"},
    {"ne neq", "!="},
    {"coloneqq coloneq triangleq equiv doteq defeq gets leftarrow", ":="},
    {"to mapsto rightarrow longrightarrow", "->"},
    {"sum", "\\sum"},
    {"prod", "\\prod"},
    {"exists", "\\exists"},
    {"lim", "\\lim"},
    {"lfloor", "\\lfloor"},
    {"rfloor", "\\rfloor"},
    {"lceil", "\\lceil"},
    {"rceil", "\\rceil"},
    {"lvert", "\\lvert"},
    {"rvert", "\\rvert"},
    {"vert", "|"},
    {"lbrace", "\\{"},
    {"rbrace", "\\}"},
    {"lbrack", "["},
    {"rbrack", "]"},
    {"land wedge", "\\wedge"},
    {"lor vee", "\\vee"},
    {"neg lnot", "not"},
    {"bmod mod", "%"},
    {"forall", "for"},
    {"in", "\\in"},
    {"dots ldots cdots dotsc dotsb dotsm", "\\dots"},
    {"star", "\\star"},
    {"hat widehat", "\\hat"},
    {"bar overline", "\\bar"},
    {"tilde widetilde", "\\tilde"},
});

constexpr Words sizes = "left right big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr middle "
                        "mleft mright";
constexpr Words fonts = "mathrm text operatorname mathit textrm textit texttt textsf textbf textnormal mbox "
                        "mathsf mathtt mathbf boldsymbol bm mathcal mathop mathnormal";
constexpr Words styles = "displaystyle textstyle scriptstyle limits nolimits nonumber notag rm it bf quad "
                         "qquad enspace thinspace space mathopen mathclose boxed ensuremath";

bool is_space(char character) {
    return is_one_of(character, " \t\r\n");
}

} // namespace

void Scanner::command() {
    ++position_;
    std::string_view name = take_while(is_letter);
    if (name.empty()) {
        escaped_character();
        return;
    }
    if ((name.starts_with("var") && is_greek(name.substr(3))) || (name.starts_with("up") && is_greek(name.substr(2))))
        name.remove_prefix(name.front() == 'v' ? 3 : 2);
    const auto* group = std::ranges::find_if(
        symbol_commands, [&](const CommandGroup& candidate) { return is_listed(name, candidate.names); });
    if (is_greek(name)) {
        // As in α0. Before a power the digits are its base.
        const std::size_t end = position_;
        std::string text = std::string(name) + std::string(take_while(is_digit));
        if (is_one_of(peek(), "^.") && text[name.size()] != '0') {
            position_ = end;
            text = name;
        }
        emit(Token::Kind::name, text, Token::Spelling::command);
    } else if (group != symbol_commands.end()) {
        emit(group->symbol);
    } else if (is_listed(name, sizes)) {
        sized_delimiter(name);
    } else if (is_listed(name, fonts)) {
        is_operator_font_ = name == "operatorname";
        font();
    } else if (is_listed(name, styles)) {
        after_space_ = true;
        after_gap_ |= name.ends_with("quad");
    } else if (name == "begin" || name == "end") {
        environment(name == "begin");
    } else if (is_listed(name, "label tag hspace color")) {
        braced_text();
    } else if (is_listed(name, "mathbb mathds mathbbm")) {
        const std::string_view letter = braced_text();
        emit(Token::Kind::name, letter == "1" || letter == "I" ? "indicator" : "mathbb", Token::Spelling::command);
    } else if (name == "int") {
        fail(quoted() + " is not part of a formula; give the term alone, such as 1/n^2");
    } else if (about_sequences_ && is_listed(name, "sim asymp")) {
        emit(name == "sim" ? "~" : "\\asymp");
    } else if (is_listed(name, "varlimsup varliminf")) {
        emit(Token::Kind::name, name.substr(3), Token::Spelling::command);
    } else if (is_listed(name, "sim propto approx asymp simeq")) {
        fail(quoted() + " " + std::string(order_advice));
    } else {
        emit(Token::Kind::name, name, Token::Spelling::command);
    }
}

void Scanner::escaped_character() {
    const char character = peek();
    position_ = std::min(position_ + 1, text_.size());
    if (character == '(' && !has_math_delimiters_) { // R's \(n) is a function of n.
        emit(Token::Kind::name, "function");
        --position_;
    } else if (is_one_of(character, ",;:! \n\r()[]")) {
        after_space_ = true;
    } else if (character == '{' || character == '}' || (character == '\\' && in_cases_)) {
        emit(text_.substr(token_begin_, 2));
        if (character == '\\' && peek() == '[' && is_digit(peek(1)))
            skip_past("]");
    } else if (character == '\\') {
        // A backslash is doubled inside a string of code, and a line break means nothing.
        position_ -= is_letter(peek()) || is_one_of(peek(), ",;{}") ? 1 : 0;
    } else if (character == '%' || character == '_') {
        emit(text_.substr(token_begin_ + 1, 1));
    } else {
        fail("unknown LaTeX command " + quoted());
    }
}

void Scanner::sized_delimiter(std::string_view size) {
    take_while(is_space);
    const bool opens = size.ends_with("left") || size.ends_with('l');
    const bool closes = size.ends_with("right") || size.ends_with('r');
    if (!accept(".") && (opens || closes) && (accept("|") || accept("\\vert")))
        emit(opens ? "\\lvert" : "\\rvert");
}

/// Words inside a font keep their letters together. The braces stay, as a group, only around more than words.
void Scanner::font() {
    accept("*");
    take_while(is_space);
    if (peek() != '{')
        return;
    const std::size_t end = text_.find_first_of("{}+/^", position_ + 1);
    if (end != std::string_view::npos && text_[end] == '}') {
        ++position_;
        font_end_ = end;
    }
}

void Scanner::environment(bool begins) {
    const std::string_view name = braced_text();
    if (is_listed(name, "equation equation* align align* aligned gather gather* displaymath math split"))
        return;
    if (!is_listed(name, "cases dcases cases* dcases* array matrix"))
        fail("the environment " + quoted() + " is not part of a formula");
    if (begins && name == "array")
        braced_text();
    if (begins && !tokens_.empty() && tokens_.back().is("\\{") && (name == "array" || name == "matrix"))
        tokens_.pop_back();
    in_cases_ |= begins;
    emit(begins ? "\\begin" : "\\end");
}

std::string_view Scanner::braced_text() {
    take_while(is_space);
    const std::size_t begin = position_;
    if (!accept("{")) {
        position_ = std::min(position_ + 1, text_.size());
        return text_.substr(begin, 1);
    }
    skip_past("}");
    return text_.substr(begin + 1, position_ - begin - 2);
}

} // namespace stepcheck::detail
