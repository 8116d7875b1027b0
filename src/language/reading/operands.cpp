#include "language/formulas/characters.hpp"
#include "language/formulas/greek.hpp"
#include "language/reading/advice.hpp"
#include "language/reading/code_reader.hpp"
#include "language/reading/grammar.hpp"
#include "language/reading/vocabulary.hpp"
#include "stepcheck/error.hpp"
#include "stepcheck/limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace stepcheck::detail {
namespace {

bool is_within_digit_limit(std::string_view number) {
    const std::size_t mark = std::min(number.find('e'), number.size());
    std::size_t power = 0;
    if (mark < number.size()) {
        const std::string_view digits = number.substr(number.find_first_not_of("e+-", mark));
        if (std::from_chars(digits.data(), digits.data() + digits.size(), power).ec != std::errc())
            return false;
    }
    return power <= limits::number_digits && mark + power <= limits::number_digits + (number.find('.') < mark ? 1 : 0);
}

} // namespace

Formula Grammar::primary() {
    if (auto node = about_sequences_ ? about_a_sequence() : std::nullopt)
        return *node;
    if (const std::optional<Binder> binder = binder_at(tokens_, position_))
        return accumulation(*binder);
    if (std::optional<Formula> value = code_ != nullptr ? code_->operand() : std::nullopt)
        return *value;
    if (at("\\sum") || at("\\prod"))
        source_.fail(ahead().extent, source_.quote(ahead().extent) +
                                         " needs its limits inside a formula, as in \\sum_{k=1}^n; for a "
                                         "whole series give the term alone, such as 1/n^2");
    if (at("\\lim"))
        source_.fail(ahead().extent,
                     source_.quote(ahead().extent) + " is not part of a formula; give the term alone, such as 1/n^2");
    if (ahead().is_number())
        return number();
    if (ahead().is_name())
        return named();
    if (at("\\frac") || at("\\binom")) {
        const bool is_fraction = tokens_[position_++].is("\\frac");
        const Formula top = latex_argument();
        const Formula bottom = latex_argument();
        return is_fraction ? top / bottom : Formula(Op::binomial, {top, bottom});
    }
    if (at("\\sqrt") || at("\\surd"))
        return root();
    if (at("\\begin"))
        return cases();
    if (at("if") && ahead(1).is("("))
        return if_call();
    if (at("(") && ahead(1).is_name() && is_type_name(ahead(1).text) && ahead(2).is(")")) { // A cast in C.
        const Nested nested(*this);
        const std::size_t first = position_;
        position_ += 3;
        const bool negative = accept_signs();
        const Formula value = as_number(postfix());
        const std::string& type = tokens_[first + 1].text;
        return apply(cast_to(type), {{"", negative ? -value : value}}, first);
    }
    if (!at("|") && closer_of(ahead()).empty())
        fail_unexpected("a number, a name or a bracket");
    return group();
}

Formula Grammar::number() {
    const Token& token = tokens_[position_++];
    const auto value = is_within_digit_limit(token.text) ? Rational::from_decimal(token.text) : std::nullopt;
    if (!value)
        source_.fail(token.extent, fmt::format("the number {} has more than {} digits when written out",
                                               source_.quote(token.extent), limits::number_digits));
    if (tokens_.dialect.is_c && ahead().is_name() && !ahead().after_space &&
        is_listed(lower_case(ahead().text), "l u lu ull i32 i64 u32 u64"))
        ++position_;
    if (tokens_.dialect.is_c && token.is_integer() && token.text.front() == '0' && *value > 7)
        source_.fail(token.extent, source_.quote(token.extent) + " is octal in this language; remove the leading zero");
    return token.is_integer() || (value->is_integer() && !tokens_.dialect.is_c) ? Formula(*value)
                                                                                : Formula::decimal(*value);
}

Formula Grammar::group() {
    const Nested nested(*this);
    const std::size_t opener = position_++;
    const Token& bracket = tokens_[opener];
    in_bars_ = bracket.is("|");
    Formula inside = expression();
    if (accept("\\over"))
        inside = as_number(inside) / as_number(sum());
    else if (accept("\\choose"))
        inside = Formula(Op::binomial, {as_number(inside), as_number(sum())});
    close(opener);
    if (bracket.is("\\lfloor") || bracket.is("\\lceil"))
        return {bracket.is("\\lfloor") ? Op::floor : Op::ceil, {as_number(inside)}};
    if (bracket.is("|") || bracket.is("\\lvert"))
        return {Op::abs, {as_number(inside)}};
    if ((at("_") || at("^")) && !bracket.is("{")) { // The positive part, (x)_+.
        const bool braced = ahead(1).is("{") && ahead(2).is("+") && ahead(3).is("}");
        if (braced || (at("_") && ahead(1).is("+"))) {
            position_ += braced ? 4 : 2;
            return {Op::max, {as_number(inside), 0}};
        }
    }
    return inside;
}

/// Without braces, TeX takes one character: \frac12n is n/2.
Formula Grammar::latex_argument() {
    if (at("{"))
        return as_number(group());
    Token& token = own_tokens_.value().list[position_];
    const bool splits = token.is_integer() || (token.is_name() && token.spelling == Token::Spelling::plain &&
                                               token.text.size() == 2 && is_letter(token.text[1]));
    if (splits && token.text.size() > 1) {
        const std::string character = token.text.substr(0, 1);
        token.text.erase(0, 1);
        token.after_space = true;
        ++token.extent.begin;
        return token.is_number() ? Formula(character[0] - '0') : leaf(character, position_);
    }
    const Nested nested(*this);
    return as_number(primary());
}

Formula Grammar::root() {
    const std::size_t first = position_++;
    std::optional<Formula> degree;
    const auto root_of = [&](const Formula& radicand) {
        return degree ? apply("surd", {{"", radicand}, {"", degree}}, first) : Formula(Op::sqrt, {radicand});
    };
    if (at("[") && (tokens_[first].is("\\sqrt") || ahead(2).is("]")))
        degree = as_number(group());
    if (at("{"))
        return root_of(as_number(group()));
    if (tokens_[first].is("\\sqrt") && ahead().is_integer() && ahead().text.size() > 1)
        source_.fail(ahead().extent, "put the argument of \\sqrt in braces");
    const bool is_bracketed = !closer_of(ahead()).empty();
    const Nested nested(*this);
    const Formula radicand = as_number(primary());
    if (tokens_[first].is("\\surd") && !is_bracketed && ahead().is_name() && !ahead().after_space && !at_function()) {
        const Formula factor = as_number(power());
        fail_ambiguous(first, root_of(radicand * factor), root_of(radicand) * factor);
    }
    return root_of(radicand);
}

Formula Grammar::named() {
    if (const auto local = locals_.find(ahead().text);
        local != locals_.end() && code_ == nullptr && !ahead().in_library) {
        ++position_;
        return local->second;
    }
    if (auto term = sequence_term())
        return *term;
    if (at_function())
        return function_call();
    const std::size_t first = position_++;
    const Token& token = tokens_[first];
    const std::string head = token.text.substr(0, token.text.find('_'));
    if (token.spelling == Token::Spelling::command &&
        !is_greek(token.text.substr(0, token.text.find_first_of("0123456789"))) &&
        !is_listed(token.text, "ell eps infty"))
        fail_unknown_function(first);
    if (accept("_"))
        return subscripted(token.text, script(), first);
    if (const auto local = locals_.find(token.text.substr(std::min(head.size() + 1, token.text.size())));
        local != locals_.end() && local->second.op() == Op::variable && is_letter_name(head))
        return subscripted(head, local->second, first);
    if (token.text.size() == head.size() + 2 && token.text.back() >= 'a' && about_sequences_ &&
        scope_.sequences.contains(head))
        return subscripted(head, 0, first);
    if (!is_index(token.text) && is_letter_name(head) && has_index_subscript(token.text))
        return subscripted(token.text.size() == head.size() + 2 ? head : token.text, Formula::index(), first);
    if ((at("(") || at("[")) && !token.is_operator)
        return name_before_bracket();
    if (token.text.size() > 1 && at_implicit_factor() && !is_greek(token.text) && token.text != index_ &&
        (token.is_operator || is_other_function(head) ||
         (token.text.size() == 5 && is_listed(head, "inf max min") && has_index_subscript(token.text)) ||
         find_function(token.text) != nullptr))
        fail_unknown_function(first);
    if (token.text == "x" && token.after_space && first > 0 && tokens_[first - 1].is_number() && ahead().is_number())
        fail_since(first, "'x' could be a parameter or a multiplication sign; write * between factors");
    return leaf(token.text, first);
}

/// As in `a_k` and `\beta_{1,t}`. Where no index occurs, any usual letter counts.
bool Grammar::has_index_subscript(const std::string& name) const {
    const auto has = [&](std::string_view letter) {
        return (name + "_").find(fmt::format("_{}_", letter)) != std::string::npos;
    };
    if (name.find('_') == std::string::npos)
        return false;
    return has("n") || std::ranges::any_of(indexes_, has) ||
           (index_.empty() ? !scope_.without_index && (has("k") || has("t")) : has(index_));
}

/// A name in a script does not take the bracket that follows it: log^p(n).
Formula Grammar::script() {
    if (ahead().is_name()) {
        ++position_;
        return leaf(previous().text, position_ - 1);
    }
    const Nested nested(*this);
    return as_number(primary());
}

Formula Grammar::subscripted(const std::string& head, const Formula& subscript, std::size_t first) {
    if (about_sequences_ && scope_.sequences.contains(head))
        fail_since(first, fmt::format("{} is not a term of a sequence, since its subscript is not the index",
                                      source_.quote(since(first))));
    if (head == "H" && !scope_.without_index)
        return {Op::harmonic, {subscript}};
    const std::string quoted = source_.quote(since(first));
    if (at("(") && (head == "N" || head == "n"))
        fail_since(first, fmt::format("{} counts visits: {}", quoted, count_advice));
    fail_since(first, fmt::format("{} is a term of a sequence that is not defined: {}", quoted, recurrence_advice));
}

/// A letter multiplies the bracket, unless that cannot be what was meant.
Formula Grammar::name_before_bracket() {
    const std::size_t first = position_ - 1;
    const Token& token = tokens_[first];
    const std::string head = token.text.substr(0, token.text.find_first_of("_0123456789"));
    const bool is_tight = !ahead().after_space;
    const bool has_one_token = !closer_of(ahead()).empty() && ahead(2).is(closer_of(ahead()));
    const bool lists_names = ahead(1).is_name() && ahead(2).is(",");
    const bool counts_state = has_one_token && (head == "N" || head == "n") && is_listed(ahead(1).text, "s a x state");
    const bool looks_up = at("[") && is_tight && !source_.is_typeset();
    if (looks_up && token.text.front() <= 'Z' && !is_letter_name(head))
        fail_unknown_function(first);
    if (looks_up || counts_state || (lists_names && (is_letter_name(head) || ahead(1).is_name("s")))) {
        const bool is_term = ahead(1).is_name(index_) && !lists_names;
        position_ = tokens_.after_group(position_);
        fail_since(first, fmt::format("{} is not a formula in the index: {}", source_.quote(since(first)),
                                      is_term ? recurrence_advice : count_advice));
    }
    if (token.text == "Phi" && is_tight && ahead(1).is("-"))
        fail_unknown_function(first);
    if (is_listed(token.text, "O o Theta") && is_tight)
        fail_since(first, fmt::format("{}(…) {}", token.text, order_advice));
    if (has_one_token && ahead(1).is_integer() && token.text == "S") // SymPy's exact number.
        return group();
    if (has_one_token && is_tight && is_letter_name(token.text) && ahead(1).text == "0") { // The first term, a(0).
        position_ += 3;
        return Formula::parameter(token.text + "_0");
    }
    if (has_one_token && is_tight && is_letter_name(head) && is_index(ahead(1).text) && !is_index(token.text) &&
        !tokens_.dialect.is_wolfram) {
        position_ += 3;
        fail_since(first, fmt::format("{} is no known function or other sequence; for a product, write {}*{}",
                                      source_.quote(since(first)), token.text, tokens_[first + 2].text));
    }
    const bool multiplies =
        is_letter_name(head) || is_index(token.text) || tokens_.dialect.is_wolfram ||
        (source_.is_typeset() && (!is_tight || token.spelling != Token::Spelling::plain) && !has_one_token);
    if (!multiplies)
        fail_unknown_function(first);
    return leaf(token.text, first);
}

Formula Grammar::leaf(const std::string& name, std::size_t first) {
    if (const auto local = locals_.find(name); local != locals_.end() && !tokens_[first].in_library)
        return local->second;
    if (is_index(name))
        return Formula::index();
    if (closed_variables_.contains(name) && !scope_.constants.contains(name))
        fail_since(first,
                   fmt::format("{} is used after its sum or product has ended; put all its terms in brackets", name));
    if (is_under_sum_ && scope_.indexes.contains(name))
        fail_since(first, fmt::format("the index is {} here, so {} has no meaning", index_, name));
    if (name == "n")
        fail_since(first, index_.empty() ? "the index n cannot occur here"
                                         : fmt::format("the index is {}, which is printed as n, so n cannot also be a "
                                                       "parameter; rename it",
                                                       index_));
    if (is_listed(name, "pi Pi PI M_PI"))
        return Formula::pi();
    if (name == "e" && !tokens_[first].owner.empty())
        fail_since(first, source_.quote(since(first)) + " would be read as Euler's number; rename it");
    if (name == "e" || name == "M_E" || (name == "E" && tokens_.dialect.is_wolfram))
        return Formula::e();
    if (is_listed(name, "euler_gamma EulerGamma"))
        return {Op::euler_gamma, {}};
    if (name == "S_Half")
        return Formula(1) / 2;
    if (is_type_name(name) ||
        is_listed(name, "inf Inf infty Infinity INFINITY oo zoo nan NaN NAN None NULL True False"))
        fail_since(first, source_.quote(since(first)) + " is not a real number");
    if (name.size() > 1 && name != "gamma" &&
        (is_operator_name(name) || is_listed(name, "abs ceil factorial binomial harmonic")))
        fail_since(first, fmt::format("{} is a function, and needs an argument", name));
    if (owners_.emplace(name, tokens_[first].owner).first->second != tokens_[first].owner)
        fail_since(first, fmt::format("two different things are called {}; rename one", name));
    return Formula::parameter(name);
}

} // namespace stepcheck::detail
