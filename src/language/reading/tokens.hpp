#pragma once

#include "language/formulas/characters.hpp"
#include "language/reading/source.hpp"

#include <map>

namespace stepcheck::detail {

struct Token {
    /// Operators, brackets, keywords and LaTeX's structural commands are symbols, each in one spelling.
    enum class Kind { number, name, symbol, end };
    /// A `plain` name may still turn out to be several letters. A `command` is a Greek letter or has a backslash.
    enum class Spelling { plain, command, whole };

    Kind kind = Kind::end;
    std::string text;
    Extent extent;
    Spelling spelling = Spelling::plain;
    bool after_space = false;
    bool starts_line = false;
    bool is_operator = false; ///< In `\operatorname`.
    bool after_gap = false;   ///< After `\quad`, which parts two conditions.
    std::string owner;        ///< What was left off a name: `self.` or an underscore.
    bool in_library = false;  ///< As in `math.e`, which no variable can hide.

    [[nodiscard]] bool is(std::string_view symbol) const { return kind == Kind::symbol && text == symbol; }
    [[nodiscard]] bool is_name() const { return kind == Kind::name; }
    [[nodiscard]] bool is_name(std::string_view name) const { return is_name() && text == name; }
    [[nodiscard]] bool is_number() const { return kind == Kind::number; }
    [[nodiscard]] bool is_integer() const {
        return is_number() && text.find_first_not_of("0123456789") == std::string::npos;
    }
    [[nodiscard]] bool is_infinity() const {
        return is_name() && is_listed(text, "inf Inf infty infinity Infinity oo");
    }
    [[nodiscard]] bool is_end() const { return kind == Kind::end; }
};

/// The marks of a programming language in a text.
struct Dialect {
    bool is_c = false; ///< Or another language that divides integers as C does: C++, Java, C# or Rust.
    bool may_be_javascript = false;
    bool is_python = false;
    bool is_wolfram = false;
    bool is_matlab = false;
    bool may_be_julia = false;
    std::map<std::string, bool, std::less<>> is_integer; ///< For each name whose type is declared.
};

/// The last token is the end, and so is every position past it.
struct Tokens {
    std::vector<Token> list;
    Dialect dialect;

    [[nodiscard]] const Token& operator[](std::size_t position) const {
        return list[std::min(position, list.size() - 1)];
    }
    /// The first token that is this name, or null.
    [[nodiscard]] const Token* find(std::string_view name) const;
    /// The same, without a subscript or an argument.
    [[nodiscard]] const Token* find_bare(std::string_view name) const;

    /// The position after the bracket that closes the one at `position`, or that of the end.
    [[nodiscard]] std::size_t after_group(std::size_t position) const;
    /// The position after this token, or after its group if it opens one.
    [[nodiscard]] std::size_t after(std::size_t position) const;
    /// The tokens from `begin` up to `end`, with an end of their own.
    [[nodiscard]] Tokens slice(std::size_t begin, std::size_t end) const;
};

/// The symbol that closes this bracket. Empty for any other token.
[[nodiscard]] std::string_view closer_of(const Token& token);

/// Drops comments, spacing and fonts. Only a statement `about_sequences` may have the signs of orders.
[[nodiscard]] Tokens scan(const Source& source, bool about_sequences = false);

/// Makes each name one token: joins `self.lr`, `\alpha_{0}` and `group['lr']`, and splits `nlogn` and typeset `bn`.
[[nodiscard]] Tokens resolve_names(Tokens tokens, const Source& source);

} // namespace stepcheck::detail
