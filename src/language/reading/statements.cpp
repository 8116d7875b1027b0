#include "language/formulas/characters.hpp"
#include "language/formulas/functions.hpp"
#include "language/formulas/operations.hpp"
#include "language/formulas/polynomial.hpp"
#include "language/reading/grammar.hpp"

#include <fmt/format.h>

#include <utility>

namespace stepcheck::detail {
namespace {

struct QuantifierWords {
    Op op;
    std::size_t end;
};

/// `for every`, `for some`, `there is` or their signs. `for large n` is none.
std::optional<QuantifierWords> quantifier_at(const Tokens& tokens, std::size_t position) {
    const Token& next = tokens[position + 1];
    if (tokens[position].is("\\exists"))
        return QuantifierWords{Op::for_some, position + 1};
    if ((tokens[position].is("for") && next.is_name("some")) ||
        (tokens[position].is_name("there") && is_listed(next.text, "is exists")))
        return QuantifierWords{Op::for_some, position + 2};
    const std::size_t end = position + (is_listed(next.text, "every all each any") ? 2 : 1);
    return tokens[position].is("for") && !is_listed(tokens[end].text, "large sufficiently")
               ? std::optional(QuantifierWords{Op::for_every, end})
               : std::nullopt;
}

/// Whether the range of a quantifier after a comma is followed by a statement of its own.
bool starts_statement(const Tokens& tokens, std::size_t position) {
    while (!tokens[position].is_end() && !tokens[position].is(",") && !tokens[position].is(":") &&
           !tokens[position].is_name("such"))
        ++position;
    return tokens[position].is(":") || tokens[position].is_name("such");
}

/// The name in a range that is quantified: the only new one, or the middle of a chain, or else the first.
std::optional<std::string> quantified_name(const Formula& range, const Scope& scope) {
    std::set<std::string> names = parameters_of(range);
    std::erase_if(names, [&](const std::string& name) {
        return scope.parameters.contains(name) || scope.constants.contains(name);
    });
    if (names.size() == 1)
        return *names.begin();
    for (const Formula& side : range.op() == Op::all ? std::vector{range[0][1]} : range.arguments())
        if (side.op() == Op::parameter)
            return side.name();
    return std::nullopt;
}

} // namespace

Grammar& Grammar::about_sequences() {
    about_sequences_ = true;
    indexes_ = scope_.indexes;
    indexes_.insert({"n", std::exchange(index_, std::string("n"))});
    indexes_.erase("");
    bool binds_index = false;
    for (std::size_t position = 0; position < tokens_.list.size(); ++position) {
        const std::string& text = tokens_[position].text;
        binds_index |= text.starts_with("sum_") || text.starts_with("lim_") ||
                       (is_listed(text, "\\sum \\lim sum lim") && tokens_[position + 1].is("_"));
    }
    // Unless a sum or a limit names its own, a usual letter in a sequence's subscript, as in a_k or a_{k+1}, is the
    // index too.
    for (std::size_t position = 0; position < tokens_.list.size(); ++position) {
        const std::string& text = tokens_[position].text;
        const bool is_joined = text.size() > 2 && text[text.size() - 2] == '_';
        const std::string letter = is_joined                       ? text.substr(text.size() - 1)
                                   : tokens_[position + 1].is("_") ? tokens_[position + 3].text
                                                                   : "";
        if (is_listed(letter, "k t i j") &&
            scope_.sequences.contains(is_joined ? text.substr(0, text.size() - 2) : text) &&
            !scope_.constants.contains(letter) && !scope_.parameters.contains(letter) && !binds_index)
            indexes_.insert(letter);
    }
    // The letter at which a sum ends is the index, unless it is known as something else.
    const Names bound = bound_names(tokens_);
    for (std::size_t position = 0; position < tokens_.list.size(); ++position) {
        const std::optional<Binder> binder = binder_at(tokens_, position);
        if (!binder || binder->is_series)
            continue;
        std::size_t end = tokens_.after_group(position + (binder->form == Binder::Form::sign ? 2 : 1));
        end = binder->form == Binder::Form::sign && tokens_[end].is("^") ? tokens_.after(end + 1) : end;
        for (std::size_t inside = binder->variable + 1; inside < end; ++inside)
            if (const std::string& name = tokens_[inside].text;
                is_listed(name, "k t i j m N T K M") && !bound.contains(name) && !scope_.constants.contains(name) &&
                !scope_.parameters.contains(name))
                indexes_.insert(name);
    }
    for (std::size_t position = 0; position < tokens_.list.size(); ++position)
        if (const auto words = quantifier_at(tokens_, position);
            words && !tokens_[words->end].is_name("n") && tokens_[words->end + 1].is(">"))
            indexes_.erase(tokens_[words->end].text);
    return *this;
}

Grammar& Grammar::in_recurrence(std::string own) {
    recurrence_ = std::move(own);
    return *this;
}

/// Reads the range, and then asks for the statement.
Formula Grammar::quantified(Op op, const std::function<Formula()>& body) {
    count_rewrapping();
    const std::size_t first = position_;
    Formula range = comparison();
    std::optional<std::string> name = range.op() == Op::parameter ? range.name() : quantified_name(range, scope_);
    if (range.op() == Op::parameter) {
        const bool has_range = ahead().is_name("with");
        position_ += has_range ? 1 : 0;
        range = has_range ? as_condition(comparison(), first) : Formula(Op::all, {});
    }
    if (range.has_index() || range.has_sequence())
        fail_since(first, "a condition is about all large n, so a quantifier cannot range over the index");
    if (!name || !is_condition(range.op()))
        fail_since(first, "a quantifier needs a name and its range, as in for some 1/2 < p <= 1");
    return Formula::named(op, *name, {range, body()});
}

Formula Grammar::statement() {
    const std::size_t first = position_;
    if (const std::optional<QuantifierWords> words = quantifier_at(tokens_, position_)) {
        const Nested nested(*this);
        position_ = words->end;
        return quantified(words->op, [&] {
            if (ahead().is_name("such") && ahead(1).is_name("that"))
                position_ += 2;
            else if (!accept(":"))
                accept(",");
            std::vector<Formula> parts{condition()};
            while (accept(","))
                parts.push_back(condition());
            return joined(Op::all, std::move(parts));
        });
    }
    Formula result = comparison();
    if (!is_condition(result.op()) && accept("->"))
        result = {Op::equal, {call(Op::limit, result), as_number(sum())}};
    while (is_condition(result.op())) {
        const std::size_t start = position_ + (at(",") ? 1 : 0);
        if (tokens_[start].is_name("as") && is_index(tokens_[start + 1].text) && tokens_[start + 2].is("->")) {
            position_ = start + 3;
            expect_infinity(start, "a condition is about large n");
        } else if (tokens_[start].is("for") && tokens_[start + 1].is_name("large") &&
                   is_index(tokens_[start + 2].text)) {
            position_ = start + 3;
        } else if (const std::optional<QuantifierWords> words = quantifier_at(tokens_, start);
                   words && (start == position_ || !starts_statement(tokens_, words->end))) {
            position_ = words->end;
            result = quantified(words->op, [&] { return result; });
        } else {
            break;
        }
    }
    if (at("->"))
        fail_since(first, "a limit needs a formula before its arrow, and a condition of its own");
    return result;
}

void Grammar::expect_infinity(std::size_t first, std::string_view advice) {
    accept("+");
    if (!tokens_[position_++].is_infinity())
        fail_since(first, fmt::format("{} does not run to infinity, but {}", source_.quote(since(first)), advice));
}

std::optional<Op> Grammar::operation_ahead() const {
    const Token& token = ahead();
    if (const std::optional<Binder> binder = binder_at(tokens_, position_);
        binder && (!binder->is_series || binder->op != Op::partial_sum))
        return std::nullopt;
    if (about_sequences_ && (token.is("\\lim") || token.is_name("lim")) && is_listed(ahead(1).text, "sup inf"))
        return ahead(1).text == "sup" ? Op::upper_limit : Op::lower_limit;
    const std::string_view head = std::string_view(token.text).substr(0, token.text.find('_'));
    const Token& next = ahead(1);
    const bool takes_term = next.is_name() || next.is_number() || next.is("_") || next.is("|") ||
                            !closer_of(next).empty() || next.text.starts_with('\\');
    const bool is_sign = token.is_name() && takes_term && (head == token.text || token.text.size() == head.size() + 2);
    if (token.is("\\sum") ||
        (is_sign && (head == "sum" || (head == "Sigma" && (position_ == 0 || !previous().is("*"))))))
        return Op::series;
    if (about_sequences_ && is_sign && is_listed(head, "limsup liminf sup") && !scope_.parameters.contains(token.text))
        return head == "liminf" ? Op::lower_limit : Op::upper_limit;
    if (about_sequences_ && (token.is("\\prod") || (is_sign && head == "prod")))
        return Op::partial_product;
    return token.is("\\lim") || (is_sign && head == "lim") ? std::optional(Op::limit) : std::nullopt;
}

/// Reads `_{k=1}^\infty`, `_{k \ge 1}`, `_k` or `_{k \to \infty}`, if there is one.
std::string Grammar::bound_index(Op op, std::vector<Formula>& first_index) {
    const std::size_t first = position_ - 1;
    const std::size_t underscore = previous().text.find('_');
    std::string name = underscore == std::string::npos ? "" : previous().text.substr(underscore + 1);
    if (name.empty() && accept("_")) {
        const bool is_braced = accept("{");
        if (!ahead().is_name())
            fail_unexpected("the name of the index");
        name = tokens_[position_++].text;
        if (is_braced && op != Op::series && accept("->")) {
            expect_infinity(first, "only limits for a large index are decided");
        } else if (is_braced && op != Op::limit && (accept("=") || accept(">=") || accept(">"))) {
            const bool is_strict = previous().is(">");
            first_index.push_back(is_strict ? as_number(sum()) + 1 : as_number(sum()));
            if (first_index.back().has_index())
                fail_since(first, "the first index of a series must be a number");
        }
        if (is_braced)
            expect("}");
    }
    if (op == Op::series && accept("^")) {
        const bool is_braced = accept("{");
        expect_infinity(first, "only whole series are decided; `sum --to` gives a partial sum");
        if (is_braced)
            expect("}");
    }
    return name;
}

/// The term of a sum or a limit is in brackets after the word, or else runs up to the comparison.
Formula Grammar::operation(Op op) {
    const Nested nested(*this);
    const bool is_supremum = ahead().text.starts_with("sup");
    position_ += op >= Op::upper_limit && is_listed(ahead(1).text, "sup inf") ? 1 : 0;
    const bool is_word = tokens_[position_++].is_name(function_name(op));
    const auto node = [&](std::vector<Formula> parts) {
        if (op == Op::partial_product)
            return Accumulation::over(op, parts[0], 1, Formula::infinity()).formula();
        parts.resize(op == Op::series ? parts.size() : 1);
        return Formula::named(op, is_supremum ? "sup" : "", std::move(parts));
    };
    if (is_word && at("(") && !ahead().after_space) {
        const std::size_t first = position_ - 1;
        const std::vector<Formula> values = values_of(arguments(), first);
        if (values.size() != 1)
            fail_since(first, fmt::format("{0} takes one formula in brackets, as in {0}(a)", function_name(op)));
        return node(values);
    }
    std::vector<Formula> parts(1);
    const std::string name = bound_index(op, parts);
    if (name.empty() || is_index(name)) {
        parts[0] = as_number(sum());
        return node(std::move(parts));
    }
    const std::string outer_index = std::exchange(index_, name);
    const Names outer_indexes = std::exchange(indexes_, {});
    const bool was_under_sum = std::exchange(is_under_sum_, true);
    parts[0] = as_number(sum());
    std::tie(index_, indexes_, is_under_sum_) = std::tie(outer_index, outer_indexes, was_under_sum);
    return node(std::move(parts));
}

std::optional<Formula> Grammar::about_a_sequence() {
    const std::size_t first = position_;
    if (const std::optional<Op> op = operation_ahead())
        return operation(*op);
    if (ahead().is_infinity()) {
        ++position_;
        return Formula::infinity();
    }
    if (std::optional<Formula> order = order_symbol())
        return order;
    for (const Op op : {Op::exponent, Op::bounded, Op::nonincreasing, Op::nondecreasing, Op::power_law}) {
        if (!ahead().is_name(function_name(op)))
            continue;
        ++position_;
        const std::vector<Formula> values = at("(") ? values_of(arguments(), first) : std::vector<Formula>();
        if (values.size() != 1)
            fail_since(first, fmt::format("{0} takes one formula in brackets, as in {0}(a)", function_name(op)));
        if (op != Op::exponent)
            return Formula(op, values);
        if (values[0].op() != Op::term || values[0][0].op() != Op::index)
            fail_since(first, "exponent takes the name of a sequence, as in exponent(a)");
        return Formula::named(op, values[0].name(), {});
    }
    return std::nullopt;
}

std::optional<Formula> Grammar::order_symbol() {
    const std::size_t first = position_;
    const std::string& name = ahead().text;
    if (!ahead().is_name() || !is_listed(name, "o O Theta Omega omega") || !ahead(1).is("(") ||
        scope_.parameters.contains(name) || scope_.constants.contains(name) || scope_.sequences.contains(name))
        return std::nullopt;
    ++position_;
    const std::vector<Formula> values = values_of(arguments(), first);
    if (values.size() != 1)
        fail_since(first, fmt::format("{0} takes one formula in brackets, as in a = {0}(1/n)", name));
    return Formula::named(Op::order, name, values);
}

/// What the subscript in a name such as a_k stands for.
std::optional<Formula> Grammar::place_named(const std::string& name) const {
    if (const auto local = locals_.find(name); local != locals_.end())
        return local->second;
    if (recurrence_ && std::ranges::all_of(name, is_digit))
        return Rational::from_decimal(name);
    return is_index(name) ? std::optional(Formula::index()) : std::nullopt;
}

Formula Grammar::checked_place(const std::vector<Formula>& places, const std::string& sequence,
                               std::size_t first) const {
    const auto line = places.size() == 1 ? coefficients_of(places[0]) : std::nullopt;
    const bool is_whole = places.size() == 1 && !places[0].has_sequence() &&
                          is_integer_valued(places[0], [](const Formula&) { return true; });
    if (is_whole && line && line->size() == 2 && (*line)[1] >= 1)
        return plus((*line)[1] == 1 ? Formula::index() : (*line)[1] * Formula::index(), (*line)[0]);
    if (is_whole && (places[0].has_index() ? !line || line->back() > 0 : recurrence_.has_value()))
        return places[0];
    fail_since(
        first,
        fmt::format("write a term of {0} as {0}, {0}(n+1), {0}(2*n) or {0}(floor(n/2)), and a product as {0}*(...)",
                    sequence));
}

/// `a`, `a_n`, `a(n+1)` or `a_{2n}`.
std::optional<Formula> Grammar::sequence_term() {
    if (scope_.sequences.empty())
        return std::nullopt;
    const std::size_t first = position_;
    const std::string& text = ahead().text;
    const std::size_t underscore = text.rfind('_');
    const std::optional<Formula> subscript =
        underscore != std::string::npos ? place_named(text.substr(underscore + 1)) : std::nullopt;
    const auto found = scope_.sequences.find(subscript ? text.substr(0, underscore) : text);
    const bool is_raised = recurrence_ && ahead(1).is("^") && ahead(2).is("{") && ahead(3).is("(");
    const bool has_argument =
        !subscript && (ahead(1).is("_") || ahead(1).is("(") || is_raised || (recurrence_ && ahead(1).is("[")));
    const bool is_bare = !subscript && !has_argument;
    if (found == scope_.sequences.end() || is_index(text) ||
        (is_bare && (text == recurrence_ || (!about_sequences_ && scope_.constants.contains(text)))))
        return std::nullopt;
    position_ += is_raised ? 2 : 1;
    if (!has_argument)
        return Formula::named(
            Op::term, found->second,
            {subscript.value_or(open_variables_.empty() ? Formula::index() : open_variables_.back())});
    if (recurrence_ && at("(") && ahead(1).is_infinity() && ahead(2).is(")")) {
        position_ += 3;
        return Formula::named(Op::term, found->second, {Formula::infinity()});
    }
    const std::vector<Formula> places =
        is_raised || accept("_") ? std::vector{script()} : values_of(arguments(), first);
    return Formula::named(Op::term, found->second, {checked_place(places, found->first, first)});
}

} // namespace stepcheck::detail
