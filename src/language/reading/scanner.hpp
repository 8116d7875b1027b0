#pragma once

#include "language/reading/tokens.hpp"

namespace stepcheck::detail {

/// Turns text into tokens. LaTeX's commands are in latex_commands.cpp.
class Scanner {
public:
    Scanner(const Source& source, bool about_sequences);
    [[nodiscard]] Tokens run() &&;

private:
    const Source& source_;
    std::string_view text_;
    std::vector<Token> tokens_;
    std::size_t position_ = 0;
    std::size_t token_begin_ = 0;
    std::size_t font_end_ = 0; ///< The brace that closes the last `\text{` or `\mathrm{`.
    int open_brackets_ = 0;
    bool is_operator_font_ = false;
    bool has_type_suffix_ = false;
    bool in_cases_ = false;
    bool after_space_ = false;
    bool starts_line_ = false;
    bool after_gap_ = false;
    std::string owner_;
    bool has_r_arrow_ = false;
    bool has_math_delimiters_ = false;
    bool about_sequences_ = false;

    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return position_ + ahead < text_.size() ? text_[position_ + ahead] : '\0';
    }
    [[nodiscard]] bool at(std::string_view text) const { return text_.substr(position_).starts_with(text); }
    bool accept(std::string_view text);
    std::string_view take_while(bool (*belongs)(char));
    void skip_past(std::string_view text);
    void emit(Token::Kind kind, std::string_view text, Token::Spelling spelling = Token::Spelling::plain);
    void emit(std::string_view symbol) { emit(Token::Kind::symbol, symbol); }
    [[noreturn]] void fail(const std::string& message) const;
    [[nodiscard]] std::string quoted() const { return source_.quote({token_begin_, position_}); }

    void step();
    bool skip_comment();
    [[nodiscard]] bool is_comment_marker(std::size_t length);
    void number();
    [[nodiscard]] std::string digits();
    [[nodiscard]] std::string exponent(bool has_point);
    void skip_type_suffix(std::string_view number);
    void word();
    void python_string();
    void symbol();

    void command();
    void escaped_character();
    void sized_delimiter(std::string_view size);
    void font();
    void environment(bool begins);
    std::string_view braced_text();
};

} // namespace stepcheck::detail
