#include "language/formulas/characters.hpp"
#include "language/formulas/greek.hpp"
#include "language/reading/tokens.hpp"
#include "language/reading/vocabulary.hpp"

#include <fmt/core.h>

namespace stepcheck::detail {
namespace {

constexpr Words libraries = "np numpy math Math std torch tf tensorflow jnp jax lax nn F K keras backend ops "
                            "scipy special sp sympy sym mp mpmath Base MathConstants numbers consts boost "
                            "f32 f64 Mathf cp xp functional";
constexpr Words holders = "self this cls obj args cfg config conf opt opts scope params param hparams hp "
                          "FLAGS flags state group param_group optimizer optim trainer model control settings "
                          "scheduler schedule";

/// Whether `prefix.member` is a field of an object. In R the point is part of a name, as in `max.iter`.
bool holds(std::string_view prefix, std::string_view member, bool is_call) {
    if (is_listed(prefix, holders))
        return true;
    if (is_call ||
        is_listed(prefix, "S n N max min num nb total tot first final end start init burn burnin warmup decay"))
        return false;
    return prefix.size() == 1 || is_listed(member, holders) ||
           (member.size() > 1 && index_likeness(member) == IndexLikeness::likely);
}

bool is_index_letter(char character) {
    return is_one_of(character, "nkt");
}

/// Whether a typeset run of letters such as `bn` or `LKt` is a product. Longer runs and syllables are words.
bool is_product_of_letters(std::string_view name) {
    if (name.size() < 2 || name.size() > 3 || !std::ranges::all_of(name, is_letter) || is_greek(name) ||
        find_function(name) != nullptr ||
        is_listed(name, "sup lim lr LR wd bs lg PI eps std dim itr inf Inf oo all end odd avg err"))
        return false;
    return name.size() == 2 || name.find_first_of("aeiou", 1) == std::string_view::npos ||
           (name.back() == 'e' && !is_one_of(name[1], "aeiou"));
}

class NameResolver {
public:
    NameResolver(Tokens input, const Source& source) : input_(std::move(input)), source_(source) {
        output_.reserve(input_.list.size());
    }

    Tokens run() && {
        while (position_ < input_.list.size()) {
            note_marks();
            if (ahead().is("<") && is_type_name(ahead(1).text) && ahead(2).is(">") && !output_.empty()) {
                if (output_.back().is_name("static_cast"))
                    output_.back().text = cast_to(ahead(1).text);
                position_ += 3;
            } else if (ahead().is("{") && ahead(1).is_name() && is_operator_name(ahead(1).text) && ahead(2).is("}")) {
                output_.push_back(ahead(1));
                position_ += 3;
            } else if (ahead().is_name() &&
                       (!source_.has_def() || !ahead(1).is("'") || output_.empty() || !output_.back().is("'"))) {
                name(take());
            } else if (!accent() && !is_idle_semicolon()) {
                output_.push_back(take());
            }
        }
        Dialect& dialect = input_.dialect;
        for (std::size_t position = 1; position < output_.size(); ++position)
            if (const Token& name = output_[position - 1];
                output_[position].is("[") && name.is_name() && name.text.front() <= 'Z')
                dialect.is_wolfram |= find_function(name.text) != nullptr || is_listed(name.text, "Sum Product");
        dialect.is_c &= !source_.has_def();
        dialect.is_wolfram &= !source_.has_def();
        return {std::move(output_), std::move(dialect)};
    }

private:
    Tokens input_;
    const Source& source_;
    std::size_t position_ = 0;
    std::vector<Token> output_;

    [[nodiscard]] const Token& ahead(std::size_t distance = 0) const { return input_[position_ + distance]; }
    Token take() { return std::move(input_.list[position_++]); }

    /// Notes what the next token shows of the language that the text is in.
    void note_marks() {
        const std::string& word = ahead().text;
        if (!ahead().is_name() || word.size() == 1 || ahead().spelling != Token::Spelling::plain)
            return;
        Dialect& dialect = input_.dialect;
        const Token* before = output_.empty() ? nullptr : &output_.back();
        dialect.is_c |= word == "this" && ahead(1).is("->");
        if (ahead(1).is(".")) {
            dialect.may_be_javascript |= word == "Math";
            dialect.is_c |= is_listed(word, "std boost Math Mathf f32 f64");
            dialect.is_python |= is_listed(word, "np numpy math torch tf jnp jax scipy self");
        } else if (!is_type_name(word)) {
            dialect.is_c |=
                is_listed(word, "static_cast M_PI M_E powf powi sqrtf logf expf floorf ceilf fabs constexpr");
            dialect.is_python |=
                word == "def" || (word == "lambda" && ahead(1).is_name() && (ahead(2).is(":") || ahead(2).is(",")));
        } else if (const Token& declared = ahead(ahead(1).is("&") ? 2 : 1); declared.is_name()) {
            dialect.is_c = true;
            dialect.is_integer[declared.text] = is_integer_type(word);
        } else if (before != nullptr && before->is(":") && output_.size() > 1 && !ahead(1).is("(")) {
            dialect.is_c |= is_digit(word.back()) || word.ends_with("size"); // Rust's types, and not Python's.
            dialect.is_integer[output_.end()[-2].text] = is_integer_type(word);
        } else {
            dialect.is_c |= before != nullptr && (before->is_name("as") ||
                                                  (before->is("(") && ahead(1).is(")") && !is_call_before(*before)));
        }
    }

    [[nodiscard]] bool is_call_before(const Token& bracket) const {
        return output_.size() > 1 && output_.end()[-2].is_name() && !bracket.after_space;
    }

    /// Skips a semicolon that only ends a `return` statement.
    bool is_idle_semicolon() {
        const bool idle = ahead().is(";") && (ahead(1).is("}") || ahead(1).is("else") || ahead(1).is("return"));
        position_ += idle ? 1 : 0;
        return idle;
    }

    /// `\hat\alpha` is `alpha_hat`.
    bool accent() {
        const bool braced = ahead(1).is("{") && ahead(3).is("}");
        if (!(ahead().is("\\hat") || ahead().is("\\bar") || ahead().is("\\tilde")) || !ahead(braced ? 2 : 1).is_name())
            return false;
        Token token = ahead(braced ? 2 : 1);
        token.text += "_" + ahead().text.substr(1);
        token.spelling = Token::Spelling::whole;
        token.extent = {ahead().extent.begin, ahead(braced ? 3 : 1).extent.end};
        position_ += braced ? 4 : 2;
        name(std::move(token));
        return true;
    }

    void name(Token token) {
        const bool is_method = !output_.empty() && output_.back().is(".");
        if (!is_method)
            join_members(token);
        if (!is_method)
            split_letters(token);
        join_subscript(token);
        output_.push_back(std::move(token));
    }

    /// A module or an object is dropped, and any other prefix becomes part of the name.
    void join_members(Token& token) {
        std::string holder;
        while (true) {
            const bool is_key = ahead().is("[") && (ahead(1).is("'") || ahead(1).is("\"")) && ahead(2).is_name() &&
                                ahead(3).is(ahead(1).text) && ahead(4).is("]");
            const bool is_member = (ahead().is(".") || (ahead().is("->") && token.text == "this")) &&
                                   !ahead().after_space && ahead(1).is_name() && !ahead(1).after_space;
            const bool is_library = is_member && is_listed(token.text, libraries);
            const bool is_holder = is_key || (is_member && holds(token.text, ahead(1).text, ahead(2).is("(")));
            if (!is_key && (!is_member || (ahead(2).is("(") && !is_library && !is_holder && token.text != "as")))
                break;
            const std::string& member = ahead(is_key ? 2 : 1).text;
            if (is_holder)
                holder = token.text;
            token.owner += (is_holder ? holder + "." : "") + ahead(is_key ? 2 : 1).owner;
            token.in_library = is_library;
            token.text = is_library || is_holder ? member : token.text + "_" + member;
            if (is_library && (member == "E" || member == "PI"))
                token.text = lower_case(member);
            token.spelling = Token::Spelling::whole;
            token.extent.end = ahead(is_key ? 4 : 1).extent.end;
            position_ += is_key ? 5 : 2;
        }
        if (!holder.empty() && ahead().is("(") && ahead(1).is(")") && !is_random(token.text)) // A getter.
            position_ += 2;
    }

    /// Moves the first letters of a name to a token of their own.
    void split_off(Token& token, std::size_t length) {
        Token first = token;
        first.text.resize(length);
        first.extent.end = token.extent.begin = std::min(token.extent.begin + length, token.extent.end - 1);
        token.text.erase(0, length);
        token.after_space = token.starts_line = false;
        output_.push_back(std::move(first));
    }

    /// Reads `nlogn`, `nln` and `sqrtn`.
    bool split_functions(Token& token) {
        std::string_view rest = token.text;
        std::vector<std::size_t> lengths;
        bool has_function = false;
        while (!rest.empty()) {
            std::size_t length = is_index_letter(rest.front()) && (lengths.empty() || lengths.back() > 1) ? 1 : 0;
            for (const std::string_view function : {"log", "ln", "sqrt"})
                length = rest.starts_with(function) ? function.size() : length;
            if (length == 0 && has_function && rest.size() > 1 && is_digit(rest.front()) &&
                is_index_letter(rest.back()) && is_digit(rest[rest.size() - 2]))
                source_.fail(token.extent, source_.quote(token.extent) + " is ambiguous; put the argument in brackets");
            if (length == 0)
                return false;
            has_function |= length > 1;
            lengths.push_back(length);
            rest.remove_prefix(length);
        }
        for (std::size_t part = 0; has_function && part + 1 < lengths.size(); ++part)
            split_off(token, lengths[part]);
        return has_function;
    }

    void split_letters(Token& token) {
        constexpr std::size_t longest_run = 16;
        if (token.text.size() == 1 || token.text.size() > longest_run || split_functions(token) ||
            !source_.is_typeset() || token.spelling != Token::Spelling::plain)
            return;
        const std::string_view head = std::string_view(token.text).substr(0, token.text.find('_'));
        if (is_index_letter(head.front()) && ahead().is("^") && head.size() == token.text.size() && head[1] != '0' &&
            std::ranges::all_of(head.substr(1), is_digit)) { // n2^{-n}
            split_off(token, 1);
            token.kind = Token::Kind::number;
        } else if (head.size() == token.text.size() && is_product_of_letters(head) &&
                   !(head == "as" && ahead(1).is("->"))) {
            while (token.text.size() > 1)
                split_off(token, 1);
        }
    }

    /// A subscript that is an expression, such as `{n-1}`, is left to the grammar.
    void join_subscript(Token& token) {
        if (ahead().is("^") && (ahead(1).is("*") || ahead(1).is("\\star"))) {
            extend(token, "star", 2);
        } else if (ahead().is("^") && ahead(1).is("{") && (ahead(2).is("*") || ahead(2).is("\\star")) &&
                   ahead(3).is("}")) {
            extend(token, "star", 4);
        } else if (ahead().is("^") && ahead(1).is("{") && ahead(2).is("(") && ahead(3).text == "0" &&
                   ahead(4).is(")") && ahead(5).is("}")) {
            extend(token, "0", 6);
        }
        if (!ahead().is("_") || is_listed(token.text, "indicator sum prod lim sup inf limsup liminf max min"))
            return;
        if (ahead(1).is_name() || ahead(1).is_integer()) {
            extend(token, ahead(1).text, 2);
            return;
        }
        std::string subscript;
        std::size_t length = 2;
        for (; ahead(length).is_name() || ahead(length).is_integer() || ahead(length).is(","); ++length)
            subscript += ahead(length).is(",") ? "_" : ahead(length).text;
        const bool is_multiple = ahead(2).is_integer() && ahead(3).is_name();
        if (ahead(1).is("{") && ahead(length).is("}") && !subscript.empty() && !subscript.ends_with('_') &&
            !is_multiple)
            extend(token, subscript, length + 1);
    }

    void extend(Token& token, const std::string& subscript, std::size_t tokens_used) {
        token.text += "_" + subscript;
        token.extent.end = ahead(tokens_used - 1).extent.end;
        if (token.spelling == Token::Spelling::command)
            token.spelling = Token::Spelling::whole;
        position_ += tokens_used;
    }
};

} // namespace

Tokens resolve_names(Tokens tokens, const Source& source) {
    return NameResolver(std::move(tokens), source).run();
}

} // namespace stepcheck::detail
