#include "language/reading/grammar.hpp"

#include "language/formulas/characters.hpp"
#include "language/formulas/greek.hpp"
#include "language/formulas/operations.hpp"
#include "language/formulas/print.hpp"
#include "language/reading/vocabulary.hpp"
#include "stepcheck/limits.hpp"

#include <fmt/core.h>

#include <utility>

namespace stepcheck::detail {
namespace {

std::string nesting_message() {
    return fmt::format("the formula is nested more than {} levels deep", limits::nesting);
}

bool takes_characters(const Token& token) {
    return token.is("\\frac") || token.is("\\binom");
}

bool is_word(const Token& token) {
    return token.is_name() && token.spelling != Token::Spelling::command && token.text.size() > 1 &&
           std::ranges::all_of(token.text, is_letter) && !is_greek(token.text) && token.text != "Pi" &&
           find_function(token.text) == nullptr;
}

} // namespace

Grammar::Nested::Nested(Grammar& grammar) : grammar_(grammar), was_in_bars_(grammar.in_bars_) {
    if (++grammar.depth_ > limits::nesting)
        grammar.source_.fail(grammar.ahead().extent, nesting_message());
}

Grammar::Nested::~Nested() {
    --grammar_.depth_;
    grammar_.in_bars_ = was_in_bars_;
}

Grammar::Grammar(const Tokens& tokens, const Source& source, const Scope& scope, std::string index)
    : own_tokens_(std::ranges::any_of(tokens.list, takes_characters) ? std::optional(tokens) : std::nullopt),
      tokens_(own_tokens_ ? *own_tokens_ : tokens), source_(source), scope_(scope), index_(std::move(index)) {}

Formula Grammar::whole_formula(std::optional<Op> leading) {
    if (ahead().is_end())
        source_.fail(ahead().extent, "the formula is empty");
    Formula formula = leading && operation_ahead() == leading ? operation(*leading) : expression();
    if (!ahead().is_end())
        fail_unexpected("an operator");
    if (const std::optional<Binder> binder = leading ? std::nullopt : binder_at(tokens_, 0);
        binder && binder->is_series && is_definition(formula.op()) && !about_sequences_ && !formula.has_index())
        fail_since(0, source_.quote(since(0)) +
                          " is a whole series or product, and not a sequence; give the term alone, such as 1/n^2");
    if (leading == Op::series && formula.op() == Op::partial_sum && !formula[1].has_index()) {
        const Accumulation whole = Accumulation::of(formula);
        if (whole.is_endless() && !formula.has_index())
            formula = {Op::series, {whole.term(), whole.low}};
        else if (!tokens_[0].is_name("sum") || !formula.has_index())
            fail_since(0, fmt::format("{} does not run to infinity, but only whole series are decided; `sum --to` "
                                      "gives a partial sum, and {} is one as a term",
                                      source_.quote(since(0)), to_canonical(formula)));
    }
    if (is_condition(formula.op()))
        fail_since(0, source_.quote(since(0)) + " is a comparison, where a formula such as 1/n is expected");
    return has_capital_e_power_ ? substitute(formula, {{"E", Formula::e()}}) : formula;
}

Formula Grammar::whole_condition() {
    if (ahead().is_end())
        source_.fail(ahead().extent, "the condition is empty");
    is_condition_ = true;
    std::vector<Formula> parts{condition()};
    while (!ahead().is_end()) {
        if (at(","))
            refuse_decimal_comma(position_);
        if (at(".") && ahead(1).is_end())
            break;
        if (!accept(",") && !accept(";") && !ahead().after_gap)
            fail_unexpected("an operator");
        accept("and");
        parts.push_back(condition());
    }
    return {Op::all, std::move(parts)};
}

bool Grammar::accept(std::string_view symbol) {
    const bool found = at(symbol);
    position_ += found ? 1 : 0;
    return found;
}

void Grammar::expect(std::string_view symbol) {
    if (!accept(symbol))
        fail_unexpected(fmt::format("'{}'", symbol));
}

void Grammar::close(std::size_t opener) {
    const Token& token = tokens_[opener];
    if (ahead().is_end())
        source_.fail(token.extent, source_.quote(token.extent) + " is never closed");
    expect(token.is("|") ? "|" : closer_of(token));
}

Extent Grammar::since(std::size_t first) const {
    return {tokens_[first].extent.begin, tokens_[std::max(position_, first + 1) - 1].extent.end};
}

void Grammar::fail_since(std::size_t first, const std::string& message) const {
    source_.fail(since(first), message);
}

void Grammar::fail_unexpected(std::string_view expected) const {
    const Token& token = ahead();
    if (token.is_end())
        source_.fail(token.extent, fmt::format("the formula ends where {} is expected", expected));
    if (token.is(","))
        refuse_decimal_comma(position_);
    const bool starts_statement =
        ((token.is(";") || token.is(",")) && ahead(2).is("=")) || (token.starts_line && ahead(1).is("="));
    if (starts_statement)
        source_.fail(token.extent, "give one formula, without further statements; --set gives a parameter its value");
    const bool is_unmatched = depth_ == 0 && (token.is(")") || token.is("]") || token.is("}"));
    source_.fail(token.extent, is_unmatched
                                   ? source_.quote(token.extent) + " closes no bracket"
                                   : fmt::format("expected {}, but found {}", expected, source_.quote(token.extent)));
}

std::string Grammar::as_typed(const Formula& reading) const {
    constexpr std::size_t longest = 120;
    const std::string text =
        to_canonical(index_.empty() ? reading : substitute_index(reading, Formula::parameter(index_)));
    return text.size() <= longest ? text : text.substr(0, longest) + "…";
}

void Grammar::fail_ambiguous(std::size_t first, const Formula& one, const Formula& other) const {
    fail_since(first, fmt::format("{} is ambiguous: write {} or {}", source_.quote(since(first)), as_typed(one),
                                  as_typed(other)));
}

void Grammar::refuse_decimal_comma(std::size_t comma) const {
    const Token& before = tokens_[comma - 1];
    const Token& after = tokens_[comma + 1];
    if (!before.is_integer() || !after.is_number() || tokens_[comma].after_space || after.after_space)
        return;
    const Extent extent{before.extent.begin, after.extent.end};
    const bool may_group_thousands = after.text.size() == 3 && before.text != "0";
    source_.fail(extent, fmt::format("{0} is ambiguous: write {1}.{2} for a decimal, or {1}{3}{2} for {4}",
                                     source_.quote(extent), before.text, after.text, may_group_thousands ? "" : ", ",
                                     may_group_thousands ? "an integer" : "two values"));
}

/// A chain such as n//2//2//2 deepens the tree without nesting in the text.
void Grammar::count_rewrapping() {
    if (++rewrappings_ > limits::nesting)
        source_.fail(ahead().extent, nesting_message());
}

Formula Grammar::sum() {
    const std::size_t start = position_;
    Formula first = product();
    if (!at("+") && !at("-"))
        return first;
    std::vector<Formula> terms{as_number(std::move(first))};
    while (accept("+") || accept("-")) {
        const int sign = previous().is("-") ? -1 : 1;
        const bool has_dots = accept("\\dots");
        if (has_dots && !at("+") && !at("-")) {
            // After the general term they go on for ever.
            if (terms.back().op() != Op::partial_sum || terms.back()[2] != Formula::index() ||
                has_leaf(terms.back()[0], Formula::index()))
                fail_since(start, "dots need the general term after them, as in 1 + 1/2 + ... + 1/n");
            terms.back() = terms.back().with({terms.back()[0], terms.back()[1], Formula::infinity()});
            break;
        }
        position_ += has_dots ? 1 : 0;
        const bool subtracts = previous().is("-");
        Formula term = as_number(product());
        term = subtracts ? -term : std::move(term);
        if (has_dots)
            fill_dots(Op::partial_sum, terms, term, sign, start);
        else
            terms.push_back(std::move(term));
    }
    return joined(Op::sum, std::move(terms));
}

Formula Grammar::product(bool body) {
    const std::size_t first = position_;
    Formula head = signed_power();
    if (ahead().is_end() || at(")") || at("+") || at("-") || at(","))
        return head;
    std::vector<Formula> factors;
    factors.reserve(4);
    factors.push_back(std::move(head));
    bool divided = false;
    bool wrapped = false;
    while (true) {
        if (at("\\dots") || (at("*") && ahead(1).is("\\dots"))) {
            position_ += at("*") ? 2 : 1;
            accept("*");
            std::vector<Formula> last{as_number(power())};
            while (!last.back().has_index() && (at_implicit_factor() || accept("*")))
                last.push_back(as_number(power()));
            fill_dots(Op::partial_product, factors, joined(Op::product, std::move(last)), 0, first);
            if (at("\\dots") || (at("*") && ahead(1).is("\\dots")))
                fail_since(first, "write an infinite product as prod(f, k, 1, inf)");
            continue;
        }
        if (const std::size_t next = position_ + (at("/") || at("*") ? 1 : 0); body && starts_another_body(next))
            return joined(Op::product, std::move(factors));
        const bool is_integer_operation = at("//") || at("%") || at("%/%") || at("%%") || ahead().is_name("mod");
        const bool is_implicit = !is_integer_operation && !is_condition(factors.back().op()) && at_implicit_factor();
        if (!is_integer_operation && !is_implicit && !at("*") && !at("/"))
            return joined(Op::product, std::move(factors));
        factors.back() = as_number(factors.back());
        if (is_implicit) {
            if (previous().is_integer() && at("\\frac") && ahead(2).is_integer() && ahead(3).is("}") &&
                ahead(5).is_integer() && ahead(6).is("}") && factors.back().op() != Op::power)
                fail_since(position_ - 1,
                           "a number before a fraction could be a product or a mixed number; write * or +");
            if (is_word(previous()) && is_word(ahead()))
                fail_unexpected("an operator between two words");
            const Formula factor = as_number(power());
            if (divided) {
                const Formula divisor = factors.back()[0];
                const Formula outside = joined(Op::product, factors) * factor;
                factors.pop_back();
                fail_ambiguous(first, joined(Op::product, factors) / (divisor * factor), outside);
            }
            factors.push_back(factor);
            continue;
        }
        const std::string symbol = tokens_[position_++].text;
        if (!is_integer_operation) {
            divided = symbol == "/";
            const std::size_t sign = position_ - 1;
            const Formula factor = as_number(signed_power());
            if (const auto quotient = divided ? integer_quotient(factors, factor, first, sign) : std::nullopt) {
                factors = {*quotient};
                divided = false;
            } else {
                factors.push_back(divided ? Formula(Op::reciprocal, {factor}) : factor);
            }
            continue;
        }
        if (std::exchange(wrapped, true))
            count_rewrapping();
        // R's operators bind tighter than * and /.
        if ((symbol != "%/%" && symbol != "%%") || factors.size() == 1)
            factors = {integer_operation(symbol, joined(Op::product, factors), first)};
        else if (divided)
            factors.back() = {Op::reciprocal, {integer_operation(symbol, factors.back()[0], first)}};
        else
            factors.back() = integer_operation(symbol, factors.back(), first);
    }
}

Formula Grammar::integer_operation(std::string_view symbol, const Formula& left, std::size_t first) {
    const bool is_division = symbol == "//" || symbol == "%/%";
    const std::string name = is_division ? "floordiv" : symbol == "%" ? in_dialect("%", first) : "mod";
    const Callable& function = *find_function(name);
    const bool between_integers = tokens_[position_ - 2].is_integer() && ahead().is_integer() && !ahead().after_space;
    const Formula right = as_number(signed_power());
    if (symbol == "//" && tokens_.dialect.is_c)
        fail_since(first, "'//' starts a comment in this language; remove it, or write floor()");
    // In Julia, 2//3 is a fraction.
    if (symbol == "//" && between_integers && !left.has_index() && !left.has_parameter())
        fail_ambiguous(first, left / right, function.apply({left, right}));
    if (at_implicit_factor()) {
        const Formula factor = as_number(power());
        fail_ambiguous(first, function.apply({left, right * factor}), function.apply({left, right}) * factor);
    }
    const Formula result = apply(name, {{"", left}, {"", right}}, first);
    return tokens_.dialect.is_c && std::min(typing_of(left), typing_of(right)) != Typing::real ? typed_integer(result)
                                                                                               : result;
}

bool Grammar::starts_another_body(std::size_t position) const {
    while (tokens_[position].is("(") || tokens_[position].is("\\sqrt") || tokens_[position].is("{"))
        ++position;
    const std::optional<Binder> binder = binder_at(tokens_, position);
    return binder && binder->form == Binder::Form::sign && locals_.contains(tokens_[binder->variable].text);
}

bool Grammar::at_implicit_factor() const {
    const Token& token = ahead();
    if (token.starts_line || token.is_end() || (token.after_gap && is_condition_))
        return false;
    if (token.is_name())
        return !is_listed(token.text, "mod is even odd as") && (token.text != "in" || code_ == nullptr) &&
               (!about_sequences_ || !is_listed(token.text, "in such with"));
    // Only as a base: `n 2` is more likely a lost superscript, and `10 000` one number.
    if (token.is_number())
        return (ahead(1).is("^") || ahead(1).is("**")) && (token.after_space || !previous().is_number());
    if (token.is("|"))
        return !in_bars_ && !ahead(1).is("|") && !ahead(1).after_space;
    return !closer_of(token).empty() || token.is("\\frac") || token.is("\\sqrt") || token.is("\\surd") ||
           token.is("\\binom") || token.is("\\sum") || token.is("\\prod");
}

/// Returns whether they come to a minus.
bool Grammar::accept_signs() {
    bool negative = false;
    while (accept("+") || accept("-")) {
        negative ^= previous().is("-");
        if (tokens_.dialect.is_c && at(previous().text) && !ahead().after_space)
            fail_since(position_ - 1, "++ and -- change a variable; write the value that is meant");
    }
    return negative;
}

Formula Grammar::signed_power() {
    return accept_signs() ? -as_number(power()) : power();
}

Formula Grammar::power() {
    const std::size_t first = position_;
    Formula base = postfix();
    if (!at_power())
        return base;
    const bool is_capital_e = position_ == first + 1 && previous().is_name("E") && !scope_.constants.contains("E");
    if (base.op() == Op::harmonic && ahead(1).is("{") && ahead(2).is("(") && ahead(4).is(")"))
        fail_since(first,
                   "a superscript in brackets gives a harmonic number of higher order; write zeta(s) - zeta(s, n + 1)");
    const std::size_t caret = position_++;
    base = as_number(base);
    const Formula raised_to = exponent(&base, first);
    if (is_capital_e && raised_to.has_index() && !base.has_index()) {
        base = Formula::e();
        has_capital_e_power_ = true;
    }
    if (tokens_[caret].is("^")) {
        refuse_loose_exponent(base, raised_to, first, caret);
        refuse_exclusive_or(caret);
    }
    return pow(base, raised_to);
}

Formula Grammar::exponent(const Formula* base, std::size_t first) {
    if (at("<")) {
        const Nested nested(*this);
        ++position_;
        Formula inside = as_number(sum());
        expect(">");
        return inside;
    }
    const bool negative = accept_signs();
    // In 2^{n}! the factorial is not in the exponent.
    Formula result = as_number(at("{") ? primary() : postfix());
    if (at_power()) {
        const Nested nested(*this);
        ++position_;
        const Formula top = exponent();
        if (base != nullptr && powers_may_group_left())
            fail_ambiguous(first, pow(pow(*base, negative ? -result : result), top),
                           pow(*base, negative ? -pow(result, top) : pow(result, top)));
        result = pow(result, top);
    }
    return negative ? -result : result;
}

/// People who type n^-2/3 or e^-2n often mean all of it to be the exponent.
void Grammar::refuse_loose_exponent(const Formula& base, const Formula& exponent, std::size_t first,
                                    std::size_t caret) {
    const bool negative = tokens_[caret + 1].is("-");
    if (position_ != caret + (negative ? 3 : 2))
        return;
    if (previous().is_integer() && (negative || previous().text == "1") && at("/") && ahead(1).is_integer()) {
        ++position_;
        const Formula divisor = number();
        fail_ambiguous(first, pow(base, exponent / divisor), pow(base, exponent) / divisor);
    }
    if (!ahead().is_name() || !at_implicit_factor() || at_function() || base == Formula(10))
        return;
    const bool looks_joined = !ahead().after_space && !source_.is_typeset();
    const bool would_be_constant = !base.has_index() && !exponent.has_index() && (negative || base.op() == Op::e);
    if (looks_joined || would_be_constant) {
        const Formula factor = as_number(postfix());
        fail_ambiguous(first, pow(base, exponent * factor), pow(base, exponent) * factor);
    }
}

Formula Grammar::postfix() {
    const std::size_t first = position_;
    Formula result = primary();
    const auto at_cast = [&] { return ahead().is_name("as") && ahead(1).is_name() && is_type_name(ahead(1).text); };
    for (bool wrapped = false; at("!") || (at(".") && ahead(1).is_name()) || at_cast(); wrapped = true) {
        if (wrapped)
            count_rewrapping();
        if (at_cast()) {
            position_ += 2;
            result = apply(cast_to(previous().text), {{"", result}}, first);
        } else if (!accept("!"))
            result = method(result, first);
        else if (!ahead().after_space && accept("!"))
            result = double_factorial(as_number(result), first);
        else
            result = Formula(Op::factorial, {as_number(result)});
    }
    return result;
}

} // namespace stepcheck::detail
