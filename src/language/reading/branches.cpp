#include "language/formulas/operations.hpp"
#include "language/reading/code_reader.hpp"
#include "language/reading/grammar.hpp"
#include "language/reading/vocabulary.hpp"

#include <array>

namespace stepcheck::detail {
namespace {

std::optional<Op> comparison_of(const Token& token) {
    static constexpr auto comparisons = std::to_array<std::pair<std::string_view, Op>>({{"<", Op::less},
                                                                                        {"<=", Op::less_equal},
                                                                                        {"=", Op::equal},
                                                                                        {"==", Op::equal},
                                                                                        {"!=", Op::not_equal},
                                                                                        {">=", Op::greater_equal},
                                                                                        {">", Op::greater}});
    for (const auto& [symbol, op] : comparisons)
        if (token.is(symbol))
            return op;
    return std::nullopt;
}

/// Whether the last row of some cases can stand for "otherwise": it holds for all large n, or where another does not.
bool completes(const Formula& last, const Formula& before) {
    const bool index_exceeds = (last.op() == Op::greater || last.op() == Op::greater_equal) &&
                               last[0].op() == Op::index && !last[1].has_index();
    const bool exceeded_by_index =
        (last.op() == Op::less || last.op() == Op::less_equal) && last[1].op() == Op::index && !last[0].has_index();
    return index_exceeds || exceeded_by_index || last == opposite(before);
}

} // namespace

Formula Grammar::expression() {
    accept("return");
    if (at("if") && !ahead(1).is("("))
        return if_statement();
    const std::size_t first = position_;
    Formula head = connected(Op::any);
    if (accept("?")) {
        const Nested nested(*this);
        const Formula test = as_condition(head, first);
        const Formula then = as_number(expression());
        expect(":");
        return {Op::if_else, {test, then, as_number(expression())}};
    }
    if (ahead().starts_line || !accept("if"))
        return head;
    const Nested nested(*this);
    const Formula test = condition();
    accept(",");
    if (!accept(";"))
        expect("else");
    const Formula rest = as_number(expression());
    accept("otherwise");
    return {Op::if_else, {test, as_number(head), rest}};
}

Formula Grammar::if_statement() {
    const Nested nested(*this);
    ++position_;
    return if_then_else(condition());
}

/// What follows the condition in R, in Python's and C's statements, and in pseudocode.
Formula Grammar::if_then_else(const Formula& test) {
    if (!accept(":"))
        accept("then");
    const Formula then = as_number(expression());
    accept(";");
    if (at("elif"))
        return {Op::if_else, {test, then, if_statement()}};
    if (!at("return") && !at("if")) {
        expect("else");
        accept(":");
    }
    return {Op::if_else, {test, then, as_number(expression())}};
}

Formula Grammar::condition() {
    const std::size_t first = position_;
    Formula formula = connected(Op::any);
    if (at(",") && !is_condition(formula.op()))
        refuse_decimal_comma(position_);
    return as_condition(std::move(formula), first);
}

bool Grammar::accept_connective(Op op) {
    if (op == Op::all)
        return accept("and") || accept("&") || accept("\\wedge");
    if (in_bars_ || !accept("|"))
        return accept("or") || accept("\\vee");
    accept("|");
    return true;
}

/// Between numbers, ∧ and ∨ are the minimum and the maximum.
Formula Grammar::connected(Op op) {
    const auto part = [&] { return op == Op::any ? connected(Op::all) : negation(); };
    std::size_t first = position_;
    Formula head = part();
    const std::string_view lattice_symbol = op == Op::all ? "\\wedge" : "\\vee";
    const bool between_numbers = at(lattice_symbol) && !is_condition(head.op());
    if (code_ != nullptr && accept(op == Op::all ? "and" : "or")) {
        const Nested nested(*this);
        const Formula rest = connected(op);
        // Those of Python and JavaScript give an operand.
        if ((is_condition(head.op()) && is_condition(rest.op())) ||
            (tokens_.dialect.is_c && !tokens_.dialect.may_be_javascript))
            return {op, {CodeReader::truth_of(head), CodeReader::truth_of(rest)}};
        return CodeReader::folded({Op::if_else,
                                   {CodeReader::truth_of(head), as_number(op == Op::all ? rest : head),
                                    as_number(op == Op::all ? head : rest)}});
    }
    if (!between_numbers && !is_condition(head.op()))
        return head;
    std::vector<Formula> parts{std::move(head)};
    while (between_numbers ? accept(lattice_symbol) : accept_connective(op)) {
        first = position_;
        parts.push_back(between_numbers ? as_number(product()) : as_condition(part(), first));
    }
    if (between_numbers)
        return {op == Op::all ? Op::min : Op::max, std::move(parts)};
    return joined(op, std::move(parts));
}

Formula Grammar::negation() {
    if (!accept("not") && !accept("!"))
        return about_sequences_ ? statement() : comparison();
    const Nested nested(*this);
    const std::size_t first = position_;
    const Formula denied = as_condition(negation(), first);
    if (about_sequences_ && denied.has_sequence() && depth_ == 1)
        fail_since(first, "a condition for large n cannot be denied with 'not'; state what should hold");
    return opposite(denied);
}

Formula Grammar::comparison() {
    const std::size_t first = position_;
    Formula left = sum();
    if (std::optional<Formula> test = code_ != nullptr ? code_->test_of(left) : std::nullopt)
        return *test;
    if (about_sequences_ && (accept("~") || accept("\\asymp"))) {
        const bool is_sharp = previous().is("~");
        const Formula right = as_number(sum());
        return {is_sharp ? Op::equivalent : Op::equal,
                {as_number(left), is_sharp ? right : Formula::named(Op::order, "Theta", {right})}};
    }
    position_ += ahead().is_name("is") ? 1 : 0;
    if (ahead().is_name("even") || ahead().is_name("odd")) {
        const Op op = tokens_[position_++].text == "even" ? Op::equal : Op::not_equal;
        return {op, {apply(*find_function("mod"), {as_number(left), 2}, first), 0}};
    }
    if (about_sequences_ && ahead().is_name("in"))
        ++position_;
    if (accept("\\in") || (position_ > 0 && previous().is_name("in"))) {
        const std::optional<Formula> order = about_sequences_ ? order_symbol() : std::nullopt;
        return order ? Formula(Op::equal, {as_number(left), *order}) : interval(as_number(left));
    }
    std::vector<Formula> links;
    while (const auto op = comparison_of(ahead())) {
        if (code_ != nullptr && at("="))
            source_.fail(ahead().extent,
                         "this '=' assigns inside an expression; give each variable a statement of its own");
        ++position_;
        if (!links.empty() && (tokens_.dialect.is_c || powers_may_group_left()) && !is_condition_)
            fail_since(first, "in this language a chain of comparisons compares a truth value; join two with &&");
        if (!links.empty())
            count_copy(left, first);
        Formula right = as_number(sum());
        links.emplace_back(*op, std::vector{as_number(left), right});
        left = std::move(right);
    }
    if (links.empty())
        return left;
    if (tokens_.dialect.is_python && !in_bars_ &&
        (at("&") || at("|") || (first > 0 && (tokens_[first - 1].is("&") || tokens_[first - 1].is("|")))))
        fail_since(first, "in Python, & and | bind more tightly than a comparison; put it in brackets");
    return joined(Op::all, std::move(links));
}

/// Such as `(0.5, 1]`.
Formula Grammar::interval(const Formula& member) {
    const Nested nested(*this);
    const auto accept_infinity = [&](std::string_view sign) {
        const std::size_t length = at(sign) ? 2 : 1;
        const bool found = ahead(length - 1).is_infinity() && (length == 2 || sign == "+");
        position_ += found ? length : 0;
        return found;
    };
    std::vector<Formula> bounds;
    const bool is_closed = accept("[");
    if (!is_closed && !accept("("))
        fail_unexpected("an interval such as (0, 1]");
    if (!accept_infinity("-"))
        bounds.emplace_back(is_closed ? Op::less_equal : Op::less, std::vector{as_number(sum()), member});
    expect(",");
    if (const auto end = accept_infinity("+") ? std::nullopt : std::optional(as_number(sum())))
        bounds.emplace_back(at("]") ? Op::less_equal : Op::less, std::vector{member, *end});
    if (!accept("]"))
        expect(")");
    return bounds.empty() ? Formula(Op::less, {0, 1}) : joined(Op::all, std::move(bounds));
}

Formula Grammar::as_condition(Formula formula, std::size_t first) const {
    if (code_ != nullptr)
        return CodeReader::truth_of(formula);
    if (!is_condition(formula.op()))
        fail_since(first, source_.quote(since(first)) + " is not a condition; compare it with <, <=, =, >= or >");
    return formula;
}

Formula Grammar::as_number(Formula formula) {
    return is_condition(formula.op()) ? Formula(Op::if_else, {formula, 1, 0}) : std::move(formula);
}

Formula Grammar::cases() {
    const Nested nested(*this);
    const std::size_t first = position_++;
    in_bars_ = false;
    const auto skip_filler = [&] {
        while (accept(",") || accept(";") || accept(".") || accept(":") || accept("&") || accept("if") ||
               accept("for") || accept("when")) {
        }
    };
    std::vector<Row> rows;
    do {
        if (at("\\end") && !rows.empty())
            break;
        Row row{as_number(sum())};
        if (at(","))
            refuse_decimal_comma(position_);
        skip_filler();
        if (!accept("otherwise") && !accept("else"))
            row.condition = condition();
        skip_filler();
        rows.push_back(std::move(row));
    } while (accept("\\\\"));
    close(first);
    return from_rows(rows, first);
}

/// SymPy's Piecewise((x, c), (y, True)) and Wolfram's Piecewise[{{x, c}}, y].
Formula Grammar::piecewise() {
    const Nested nested(*this);
    const std::size_t first = position_++;
    const std::size_t opener = position_++;
    const bool is_list = accept("{");
    std::vector<Row> rows;
    do {
        const std::size_t pair = position_;
        expect(is_list ? "{" : "(");
        Row row{as_number(expression())};
        expect(",");
        if (ahead().is_name("True"))
            ++position_;
        else
            row.condition = condition();
        close(pair);
        rows.push_back(std::move(row));
    } while (accept(","));
    if (is_list) {
        close(opener + 1);
        if (rows.back().condition)
            rows.push_back({accept(",") ? as_number(expression()) : 0});
    }
    close(opener);
    return from_rows(rows, first);
}

Formula Grammar::from_rows(const std::vector<Row>& rows, std::size_t first) {
    const auto& last = rows.back().condition;
    if (std::any_of(rows.begin(), rows.end() - 1, [](const Row& row) { return !row.condition; }))
        fail_since(first, "only the last case can go without a condition");
    if (last && (rows.size() == 1 || !completes(*last, *rows.end()[-2].condition)))
        fail_since(first, "the cases may not cover every large index; end with an 'otherwise' case");
    Formula result = rows.back().value;
    for (auto row = rows.rbegin() + 1; row != rows.rend(); ++row) {
        count_rewrapping();
        result = Formula(Op::if_else, {*row->condition, row->value, result});
    }
    return result;
}

} // namespace stepcheck::detail
