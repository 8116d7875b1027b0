#include "language/reading/scanner.hpp"

#include "language/formulas/characters.hpp"
#include "language/formulas/greek.hpp"
#include "language/reading/advice.hpp"

#include <fmt/core.h>

#include <span>
#include <utility>

namespace stepcheck::detail {
namespace {

struct Synonym {
    std::string_view typed;
    std::string_view symbol;
};

/// Where one starts another, the longer comes first. The forms with a point are MATLAB's and Julia's.
constexpr auto long_symbols = std::to_array<Synonym>({
    {"...", "\\dots"}, {"***", "\\dots"}, {"..", ".."}, {"**", "**"},  {"//", "//"},  {"%/%", "%/%"}, {"%%", "%%"},
    {"<<-", ":="},     {"<=", "<="},      {">=", ">="}, {"===", "=="}, {"==", "=="},  {"!=", "!="},   {"~=", "!="},
    {":=", ":="},      {"::", "."},       {"->", "->"}, {"=>", "->"},  {"&&", "and"}, {"*=", "*="},   {"/=", "*="},
    {"+=", "*="},      {"-=", "*="},      {".^", "^"},  {".*", "*"},   {"./", "/"},   {".+", "+"},    {".-", "-"},
    {".<=", "<="},     {".>=", ">="},     {".<", "<"},  {".>", ">"},   {"{,}", ","},
});

bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

bool is_alphanumeric(char character) {
    return is_letter(character) || is_digit(character);
}

bool is_word_character(char character) {
    return is_alphanumeric(character) || character == '_';
}

} // namespace

std::string_view closer_of(const Token& token) {
    static constexpr auto brackets = std::to_array<Synonym>({{"(", ")"},
                                                             {"[", "]"},
                                                             {"{", "}"},
                                                             {"\\{", "\\}"},
                                                             {"\\lfloor", "\\rfloor"},
                                                             {"\\lceil", "\\rceil"},
                                                             {"\\lvert", "\\rvert"},
                                                             {"\\begin", "\\end"}});
    if (token.kind != Token::Kind::symbol || !is_one_of(token.text.front(), "([{\\"))
        return {};
    for (const auto& [opener, closer] : brackets)
        if (token.text == opener)
            return closer;
    return {};
}

std::size_t Tokens::after_group(std::size_t position) const {
    const Token& opener = (*this)[position];
    const std::string_view closer = closer_of(opener);
    for (int depth = 0; !(*this)[position].is_end(); ++position) {
        depth += list[position].is(opener.text) ? 1 : 0;
        if (list[position].is(closer) && --depth == 0)
            return position + 1;
    }
    return position;
}

const Token* Tokens::find(std::string_view name) const {
    const auto found = std::ranges::find_if(list, [&](const Token& token) { return token.is_name(name); });
    return found == list.end() ? nullptr : &*found;
}

const Token* Tokens::find_bare(std::string_view name) const {
    for (std::size_t position = 0; position < list.size(); ++position)
        if (list[position].is_name(name) && !(*this)[position + 1].is("(") && !(*this)[position + 1].is("_"))
            return &list[position];
    return nullptr;
}

std::size_t Tokens::after(std::size_t position) const {
    return closer_of((*this)[position]).empty() ? position + 1 : after_group(position);
}

Tokens Tokens::slice(std::size_t begin, std::size_t end) const {
    Tokens part{{list.begin() + static_cast<std::ptrdiff_t>(begin), list.begin() + static_cast<std::ptrdiff_t>(end)},
                dialect};
    part.list.push_back({.extent = {(*this)[end].extent.begin, (*this)[end].extent.begin}});
    return part;
}

Tokens scan(const Source& source, bool about_sequences) {
    return Scanner(source, about_sequences).run();
}

Scanner::Scanner(const Source& source, bool about_sequences)
    : source_(source), text_(source.ascii()), has_r_arrow_(text_.find("<- ") != std::string_view::npos),
      has_math_delimiters_(text_.find("\\)") != std::string_view::npos), about_sequences_(about_sequences) {
    tokens_.reserve(std::min<std::size_t>(text_.size() + 1, 64));
}

Tokens Scanner::run() && {
    while (position_ < text_.size())
        step();
    token_begin_ = position_ = tokens_.empty() ? 0 : tokens_.back().extent.end;
    emit(Token::Kind::end, "");
    const auto has = [&](std::string_view symbol) {
        return std::ranges::any_of(tokens_, [&](const Token& token) {
            return token.kind == Token::Kind::symbol && text_.substr(token.extent.begin).starts_with(symbol);
        });
    };
    const bool is_matlab =
        text_.find_first_of(".@") != std::string_view::npos && (has(".^") || has(".*") || has("./") || has("@("));
    const bool may_be_julia = text_.find('>') != std::string_view::npos && has("->");
    return {std::move(tokens_),
            {.is_c = has_type_suffix_ && !has_r_arrow_, .is_matlab = is_matlab, .may_be_julia = may_be_julia}};
}

bool Scanner::accept(std::string_view text) {
    const bool found = at(text);
    position_ += found ? text.size() : 0;
    return found;
}

std::string_view Scanner::take_while(bool (*belongs)(char)) {
    const std::size_t begin = position_;
    while (belongs(peek()))
        ++position_;
    return text_.substr(begin, position_ - begin);
}

void Scanner::skip_past(std::string_view text) {
    const std::size_t found = text_.find(text, position_);
    if (found == std::string_view::npos)
        fail(fmt::format("{} is never closed by '{}'", quoted(), text));
    position_ = found + text.size();
}

void Scanner::emit(Token::Kind kind, std::string_view text, Token::Spelling spelling) {
    tokens_.push_back({kind,
                       std::string(text),
                       {token_begin_, position_},
                       spelling,
                       after_space_,
                       starts_line_ && open_brackets_ == 0 && !source_.is_typeset(),
                       is_operator_font_ && position_ <= font_end_,
                       after_gap_,
                       std::exchange(owner_, {})});
    after_space_ = starts_line_ = after_gap_ = false;
}

void Scanner::fail(const std::string& message) const {
    source_.fail({token_begin_, position_}, message);
}

void Scanner::step() {
    token_begin_ = position_;
    const char character = peek();
    if (const std::string eaten = character < ' ' ? eaten_command(text_.substr(position_)) : ""; !eaten.empty()) {
        position_ += eaten.size() - 1;
        fail(fmt::format("this may be {0} with its backslash lost in a quoted string; write \\{0}, or use a raw string",
                         eaten));
    } else if (is_digit(character) || (character == '.' && is_digit(peek(1)))) {
        number();
    } else if (is_letter(character)) {
        word();
    } else if (source_.has_def() && (at("\\\n") || at("\\\r\n"))) {
        skip_past("\n");
    } else if (source_.has_def() && is_one_of(character, "'\"")) {
        python_string();
    } else if (character == '~' && about_sequences_ && (!source_.is_typeset() || (after_space_ && peek(1) == ' ')) &&
               peek(1) != '=') {
        ++position_;
        emit("~");
    } else if (character == '\\') {
        command();
    } else if (is_one_of(character, " \t\r\n") || (character == '~' && peek(1) != '=' && source_.is_typeset())) {
        after_space_ = true;
        starts_line_ |= character == '\n';
        ++position_;
    } else if (character == '$' && !tokens_.empty() && tokens_.back().is_name() && !after_space_ &&
               is_letter(peek(1)) && text_.front() != '$') {
        ++position_;
        emit("."); // A member of an R list.
    } else if (is_one_of(character, "$`") || (position_ == font_end_ && position_ > 0) || at(".(")) {
        ++position_;
    } else if (!is_one_of(character, "/(#%") || !skip_comment()) {
        symbol();
    }
}

bool Scanner::skip_comment() {
    if (!source_.has_def() && (accept("/*") || accept("(*"))) {
        skip_past(text_[token_begin_] == '/' ? "*/" : "*)");
        return true;
    }
    if (peek() != '#' && !(at("//") && is_comment_marker(2)) && !(at("%") && is_comment_marker(1)))
        return false;
    position_ = std::min(text_.find('\n', position_), text_.size());
    return true;
}

/// `//` and `%` are operators in Python and start comments in C++, MATLAB and LaTeX. Two words in a row are prose.
bool Scanner::is_comment_marker(std::size_t length) {
    if (source_.has_def())
        return false;
    if (tokens_.empty() || tokens_.back().is(";") || tokens_.back().is(",") || tokens_.back().is("\\\\") ||
        (position_ > 0 && text_[position_ - 1] == '$'))
        return true;
    if (!after_space_)
        return false;
    position_ += length;
    take_while(is_blank);
    const std::string_view first = take_while(is_word_character);
    accept(":");
    take_while(is_blank);
    const std::string_view second = take_while(is_word_character);
    const bool ends_line = second.empty() && (position_ == text_.size() || is_one_of(peek(), "\r\n"));
    const bool is_plain_word = first.size() > 2 && std::ranges::all_of(first, is_letter) && !is_greek(first);
    if (is_plain_word && ends_line && open_brackets_ == 0 && tokens_.size() > 1 && !tokens_.end()[-2].is(":"))
        fail(fmt::format("{} could be a comment or an operation on {}; remove the comment, or add brackets", quoted(),
                         first));
    position_ = token_begin_;
    return !first.empty() && is_letter(first.front()) && !second.empty() && !is_listed(second, "if else and or") &&
           open_brackets_ == 0;
}

std::string Scanner::digits() {
    std::string result(take_while(is_digit));
    while (!result.empty()) {
        const bool thin_space = at("\\,") && is_digit(peek(2)) && is_digit(peek(3)) && is_digit(peek(4)) &&
                                !is_digit(peek(5)) && peek(5) != '^';
        if (!thin_space && !(is_one_of(peek(), "_'") && is_digit(peek(1))))
            break;
        position_ += thin_space ? 2 : 1;
        result += take_while(is_digit);
    }
    return result;
}

/// Beside `e` there are Wolfram's `*^`, Julia's `1f-3` and Fortran's `1.0d0`.
std::string Scanner::exponent(bool has_point) {
    const std::size_t mark = at("*^") ? 2 : 1;
    const bool is_signed = is_one_of(peek(mark), "+-");
    if (!is_digit(peek(mark + (is_signed ? 1 : 0))) || at("f32") || at("f64"))
        return {};
    // Nobody writes 1d for d, but 2d-1 may well be about a dimension.
    const bool is_fortran = is_one_of(peek(), "dD");
    const bool is_one = text_.substr(token_begin_, position_ - token_begin_) == "1";
    const bool may_be_fortran = is_fortran && (has_point || is_one || (peek(1) == '-' && !source_.is_typeset()));
    if (mark == 1 && !is_one_of(peek(), "eEf") && !may_be_fortran)
        return {};
    const bool is_ambiguous = is_signed && (is_fortran ? !is_one : has_point && peek() == 'f');
    if (is_ambiguous && peek(mark) == '+')
        return {};
    position_ += mark + (is_signed ? 1 : 0);
    const std::string sign(is_signed ? text_.substr(position_ - 1, 1) : "");
    const std::string power = digits();
    if (is_ambiguous)
        fail(quoted() + " could be one number or a difference; write the exponent with e, or put spaces around '-'");
    return "e" + sign + power;
}

/// `2L` is twice the Lipschitz constant, but `1L` and `2.0f` are numbers with a type.
void Scanner::skip_type_suffix(std::string_view number) {
    const std::size_t begin = position_;
    const std::string_view suffix = take_while(is_word_character);
    if (suffix.empty())
        return;
    const bool is_type =
        is_listed(suffix, "f32 f64 _f32 _f64 _dp ul UL ll LL") ||
        (is_listed(suffix, "f F") && number.find_first_of(".e") != std::string_view::npos) ||
        (is_listed(suffix, "L u U l") && (number.find('e') != std::string_view::npos || number.ends_with('.'))) ||
        (is_listed(suffix, "L u") && (number == "1" || number.ends_with(".0") || has_r_arrow_));
    if (number == "0" && suffix.size() > 1 && is_one_of(suffix.front(), "xXb"))
        fail("write " + quoted() + " as a decimal number");
    if (!is_type || (source_.is_typeset() && !has_r_arrow_))
        position_ = begin;
    else
        has_type_suffix_ |= suffix != "L" && suffix != "_dp";
}

void Scanner::number() {
    std::string text = digits();
    const bool has_point = peek() == '.' && peek(1) != '.' && !(is_letter(peek(1)) && is_letter(peek(2)));
    if (has_point) {
        ++position_;
        text += "." + digits();
    }
    text += exponent(has_point);
    skip_type_suffix(text);
    emit(Token::Kind::number, text);
}

void Scanner::word() {
    std::string text(take_while(is_alphanumeric));
    // After one letter, as in c_1n or log_2n, a subscript is a token of its own, unless another follows: beta_1_power.
    std::size_t past_digits = 1;
    while (is_digit(peek(past_digits)))
        ++past_digits;
    const bool has_subscript =
        peek() == '_' && past_digits > 1 && peek(past_digits) != '_' && (is_letter_name(text) || text == "log");
    while (!has_subscript && (at("\\_") || (peek() == '_' && is_word_character(peek(1))))) {
        position_ += at("\\_") ? 2 : 1;
        text += "_" + std::string(take_while(is_alphanumeric));
    }
    // A final underscore marks a member in C++ and scikit-learn, and a pattern in Wolfram.
    const bool subscript_follows = is_word_character(peek(1)) || is_one_of(peek(1), "{\\") ||
                                   (source_.is_typeset() && peek(1) == ' ') || (peek(1) == '(' && is_letter_name(text));
    if (peek() == '_' && !subscript_follows)
        text += text_[position_++];
    for (; text.ends_with('_'); text.pop_back())
        owner_ += '_';
    if (is_listed(text, "if else elif then and or not return for otherwise when"))
        emit(text);
    else
        emit(Token::Kind::name, text, position_ <= font_end_ ? Token::Spelling::whole : Token::Spelling::plain);
}

/// Its contents are one name between two quotation marks, as in group['lr'].
void Scanner::python_string() {
    const std::string mark(text_.substr(position_, at("\"\"\"") || at("'''") ? 3 : 1));
    position_ += mark.size();
    emit("'");
    const std::size_t begin = position_;
    while (position_ < text_.size() && !at(mark))
        position_ = std::min(position_ + (peek() == '\\' ? 2 : 1), text_.size());
    const std::string_view contents = text_.substr(begin, position_ - begin);
    skip_past(mark);
    emit(Token::Kind::name, contents.empty() ? " " : contents, Token::Spelling::whole);
    emit("'");
}

void Scanner::symbol() {
    const bool takes_subscript =
        !tokens_.empty() && (tokens_.back().is("\\sum") || tokens_.back().is("\\prod") || tokens_.back().is("\\lim") ||
                             (!after_space_ && (tokens_.back().kind != Token::Kind::symbol ||
                                                is_listed(tokens_.back().text, ") ] } \\} \\rfloor \\rceil \\rvert"))));
    if (peek() == '_' && is_word_character(peek(1)) && !is_digit(peek(1)) && !takes_subscript) {
        ++position_; // The mark of a private name.
        owner_ += "_.";
        return;
    }
    if (!in_cases_ && (at("&=") || at("& =")) && accept("&"))
        return;
    const bool may_be_long = peek(1) > ' ' && !is_alphanumeric(peek(1)) && !is_one_of(peek(), "()^");
    for (const auto& [typed, symbol] : std::span(long_symbols).first(may_be_long ? long_symbols.size() : 0)) {
        if (typed.front() == peek() && accept(typed)) {
            emit(symbol);
            return;
        }
    }
    const char character = text_[position_++];
    if (character == '~')
        fail("'~' " + std::string(order_advice));
    if (character < ' ' || character == '\x7F')
        fail(character < ' ' ? fmt::format("the control character U+{:04X} has no meaning in a formula", int{character})
                             : quoted() + " has no meaning here");
    open_brackets_ += static_cast<int>(is_one_of(character, "([")) - static_cast<int>(is_one_of(character, ")]"));
    emit(text_.substr(token_begin_, 1));
}

} // namespace stepcheck::detail
