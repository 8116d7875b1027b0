#include "language/reading/code_reader.hpp"

#include "language/formulas/derivative.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/operations.hpp"
#include "language/formulas/print.hpp"
#include "language/reading/advice.hpp"
#include "language/reading/vocabulary.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace stepcheck::detail {
namespace {

/// if(test, x, y), in which a value that one branch only scales or shifts is written once.
Formula merged(const Formula& test, const Formula& x, const Formula& y) {
    if (x == y)
        return x;
    for (const Op op : {Op::product, Op::sum}) {
        const std::vector<Formula> old = y.op() == op ? y.arguments() : std::vector{y};
        if (x.op() == op && x.arguments().size() == old.size() + 1 &&
            std::equal(old.begin(), old.end(), x.arguments().begin())) {
            const Formula change(Op::if_else, {test, x.arguments().back(), op == Op::sum ? 0 : 1});
            return op == Op::sum ? y + change : y * change;
        }
    }
    return {Op::if_else, {test, x, y}};
}

/// What a function that raises an exception gives.
Formula undefined() {
    return Formula(1) / 0;
}

} // namespace

bool CodeReader::is_python(const Tokens& tokens, const Source& source) {
    return source.has_def() ||
           (tokens[0].is_name("lambda") && std::ranges::any_of(tokens.list, [](const Token& token) {
                return token.is_name() && (token.text == "in" || token.text.find("bisect") != std::string::npos);
            }));
}

bool CodeReader::has_locals(const Tokens& body) {
    for (std::size_t position = 1; body[0].is("{") && position < body.list.size(); ++position)
        if ((position == 1 || body[position].starts_line || body[position - 1].is(";")) &&
            assignment_sign(body, position, body.list.size()) > 0)
            return true;
    return false;
}

CodeReader::CodeReader(const Tokens& tokens, const Source& source, const Scope& scope, const std::string& index)
    : grammar_(tokens, source, scope, index), tokens_(grammar_.tokens_), statements_(statements_of(tokens, source)) {
    grammar_.code_ = this;
}

void CodeReader::fail(const Statement& statement, const std::string& cause) const {
    const std::size_t first = statement.begin - (statement.kind == Statement::Kind::simple ? 0 : 1);
    const Extent extent{tokens_[first].extent.begin, tokens_[std::max(statement.end, first + 1) - 1].extent.end};
    grammar_.source_.fail(extent, grammar_.source_.quote(extent) + " " + cause);
}

Formula CodeReader::checked(const Formula& result) const {
    Formula value = folded(Grammar::as_number(result));
    const std::set<std::string> names = parameters_of(value);
    if (contains(value, Op::list) ||
        std::ranges::any_of(names, [](const std::string& name) { return !is_letter(name[0]); }))
        fail(statements_.back(), "does not give a number: a list, a string, None or a function is left in its value");
    return value;
}

Formula CodeReader::value() {
    return checked(run(statements_, {}).value_or(Formula::parameter("@None")));
}

CodeReader::Schedule CodeReader::schedule() {
    const Statement& last = statements_.back();
    std::optional<Formula> value = run(statements_, {});
    if (!value && !functions_.empty())
        value = locals().contains(tokens_[last.begin].text) ? locals().at(tokens_[last.begin].text) : Formula();
    const Function* function = value ? function_in(*value) : nullptr;
    if (function == nullptr)
        fail(last, "is not a function; the schedule must come last");
    Schedule schedule{.name = function->name};
    const Scope& scope = grammar_.scope_;
    for (int depth = 0; function != nullptr && depth < limits::nesting; ++depth, function = function_in(*value)) {
        const auto returns_function = [&](const Statement& part) {
            return part.kind == Statement::Kind::function ||
                   (tokens_[part.begin].is("return") && tokens_[part.begin + 1].is_name("lambda"));
        };
        const bool is_generator =
            std::ranges::any_of(function->body, [&](const Statement& part) { return has_word(part, "yield"); });
        const bool is_factory = std::ranges::any_of(function->body, returns_function) &&
                                tokens_[function->body.back().begin].is("return") &&
                                (tokens_[function->body.back().begin + 1].is_name("lambda") ||
                                 function->body.back().end == function->body.back().begin + 2);
        const auto rank = [&](const Parameter& parameter) {
            return std::tuple(parameter.name == scope.index,
                              parameter.name != "self" && !scope.constants.contains(parameter.name),
                              !parameter.fallback, index_likeness(parameter.name));
        };
        const auto index = is_generator || is_factory ? function->parameters.end()
                                                      : std::ranges::max_element(function->parameters, {}, rank);
        Arguments given;
        for (const auto& [name, fallback] : function->parameters)
            if (!fallback || scope.constants.contains(name))
                given.named[name] = Formula::parameter(name);
        if (index != function->parameters.end())
            given.named[schedule.index = index->name] = Formula::index();
        place_ = is_generator ? std::optional(Formula::index()) : std::nullopt;
        value = call(*function, given, last.begin);
        if (index != function->parameters.end() && index + 1 != function->parameters.end() && index[1].name == "lr" &&
            !index[1].fallback && parameters_of(*value).contains("lr"))
            fail(last, fmt::format("is called with the rate that it gave last: {}", recurrence_advice));
    }
    schedule.formula = checked(*value);
    for (const std::string& name : parameters_of(schedule.formula))
        if (is_listed(name, "n e pi"))
            fail(last, fmt::format("has a constant called {}, which is how {} is printed; rename it", name,
                                   name == "n" ? "the index" : "a number"));
    return schedule;
}

Formula CodeReader::read(std::size_t begin, std::size_t end) {
    grammar_.position_ = begin;
    std::vector<Formula> items{grammar_.expression()};
    while (grammar_.position_ < end && grammar_.accept(","))
        items.push_back(grammar_.expression());
    if (grammar_.position_ != end)
        grammar_.fail_unexpected("the end of the statement");
    Formula value = items.size() == 1 ? items[0] : Formula(Op::list, std::move(items));
    if (value.size() > limits::formula_bytes || value.depth() > limits::tree_depth / 2)
        grammar_.fail_since(begin,
                            fmt::format("written out in full, the formula is longer than {} KiB or nested too deeply",
                                        limits::formula_bytes / 1024));
    return folded(value);
}

bool CodeReader::has_word(const Statement& statement, const Words& words) const {
    const auto has = [&](const Statement& part) { return has_word(part, words); };
    if (statement.kind == Statement::Kind::simple || statement.kind == Statement::Kind::function)
        return statement.kind == Statement::Kind::simple && words.has(tokens_[statement.begin].text);
    return std::ranges::any_of(statement.body, has) || std::ranges::any_of(statement.otherwise, has);
}

void CodeReader::assign(const Statement& statement, std::size_t begin, std::size_t end, const Formula& value) {
    if (tokens_[begin].is("(") && tokens_.after_group(begin) == end)
        return assign(statement, begin + 1, end - 1, value);
    if (end == begin + 1 && tokens_[begin].is_name()) {
        const std::string name = tokens_[begin].owner + tokens_[begin].text;
        if (captured_names_.contains(name))
            fail(statement,
                 fmt::format("gives {} a value after a function that uses it; move it before that function", name));
        if (calls_ > 0 && tokens_[begin].owner.ends_with('.') && tokens_[begin].owner != "_.")
            fail(statement, fmt::format("changes an object, so the schedule is no function of the step alone: {}",
                                        recurrence_advice));
        const bool is_set = calls_ == 0 && grammar_.index_.empty() && grammar_.scope_.constants.contains(name);
        locals().insert_or_assign(name, is_set ? Formula::parameter(name) : value);
        return;
    }
    std::size_t count = 0;
    for (std::size_t position = begin; position < end; position = tokens_.after(position) + 1, ++count) {
        const std::size_t after = tokens_.after(position);
        if (value.op() != Op::list || count == value.arguments().size() ||
            (after < end ? !tokens_[after].is(",") : position == begin))
            fail(statement, "needs one value for each name");
        assign(statement, position, after, value[count]);
    }
    if (count != value.arguments().size())
        fail(statement, "needs one value for each name");
}

/// Variables have one scope here, and no memory, so a declaration that needs more is refused.
void CodeReader::check_declaration(const Statement& statement, std::size_t name) const {
    if (tokens_[statement.begin].is_name("static") &&
        !is_listed(tokens_[statement.begin + 1].text, "const constexpr final"))
        fail(statement, fmt::format("keeps a value between calls: {}", recurrence_advice));
    std::size_t position = statement.end;
    while (!tokens_[position].is("}") && !tokens_[position].is_end())
        position = tokens_.after(position);
    while (!tokens_[position].is_end() && !tokens_[position].is_name(tokens_[name].text))
        ++position;
    if (!tokens_[position].is_end() && !(tokens_[position - 1].is_name() && tokens_[position + 1].is("=")))
        fail(statement, fmt::format("declares {} in an inner block, and that name is also used after it; rename one",
                                    tokens_[name].text));
}

void CodeReader::simple(const Statement& statement) {
    const Grammar::Nested nested(grammar_);
    const Token& first = tokens_[statement.begin];
    const bool is_decorator = first.is("@") && is_listed(tokens_[statement.begin + 1].text,
                                                         "jit staticmethod njit function cache lru_cache no_grad");
    const bool only_reports =
        is_listed(first.text, "print warnings logging logger") && tokens_[statement.end - 1].is(")");
    if (first.is("'") || tokens_[statement.begin + 1].is("'") || is_decorator || only_reports ||
        is_listed(first.text, "import from pass assert del ;"))
        return;
    if (first.is_name("yield")) {
        if (yielded_)
            fail(statement, "is a second yield, and only a generator with one is read");
        yielded_ = read(statement.begin + 1, statement.end);
        return;
    }
    const std::size_t sign = assignment_sign(tokens_, statement.begin, statement.end);
    if (sign == 0)
        fail(statement, is_listed(first.text, "nonlocal global")
                            ? fmt::format("keeps a value between calls: {}", recurrence_advice)
                            : "is not a statement that a schedule is read with");
    std::size_t begin = statement.begin;
    std::size_t end = begin;
    while (end < sign && !tokens_[end].is(":"))
        ++end;
    while (tokens_[begin + 1].is_name() && begin + 1 < end)
        ++begin;
    if (begin > statement.begin)
        check_declaration(statement, begin);
    const std::size_t right = sign + (tokens_[sign].is("<") ? 2 : 1);
    // In a = b = 2 the later name has the value first.
    const bool is_chained = tokens_[right].is_name() && tokens_[right + 1].is("=");
    if (is_chained)
        simple({.begin = right, .end = statement.end});
    Formula value = is_chained ? locals().at(tokens_[right].owner + tokens_[right].text) : read(right, statement.end);
    if (tokens_[sign].is("*=")) {
        const Formula old = read(begin, end);
        const char operation = grammar_.source_.ascii()[tokens_[sign].extent.begin];
        value = Grammar::as_number(value);
        if (operation == '/' && tokens_.dialect.is_c && grammar_.typing_of(old) != Grammar::Typing::real)
            fail(statement, "may divide integers; write the quotient out");
        value = folded(operation == '*'   ? old * value
                       : operation == '/' ? old / value
                       : operation == '+' ? old + value
                                          : old - value);
    }
    if (const auto declared = tokens_.dialect.is_integer.find(tokens_[begin].text);
        tokens_.dialect.is_c && declared != tokens_.dialect.is_integer.end())
        value = grammar_.apply(declared->second ? "int" : "double", {{"", value}}, begin);
    assign(statement, begin, end, value);
}

std::optional<Formula> CodeReader::run(std::span<const Statement> statements, const Exits& exits) {
    for (std::size_t position = 0; position < statements.size(); ++position) {
        const Statement& statement = statements[position];
        if (++statements_run_ > limits::program_statements)
            fail(statement, fmt::format("comes after {} statements have been run, which is the limit",
                                        limits::program_statements));
        const Token& first = tokens_[statement.begin];
        if (statement.kind == Statement::Kind::function) {
            const Formula function =
                define(first.text, statement.begin + 2, tokens_.after_group(statement.begin + 1) - 1, statement.body,
                       statement.body_end);
            locals().insert_or_assign(first.owner + first.text, function);
        } else if (statement.kind != Statement::Kind::simple) {
            // Without a jump, what follows need not be run once for each way through.
            const bool is_last = position + 1 == statements.size() && !exits.next && !grammar_.source_.has_def();
            const Rest rest = [&] { return run(statements.subspan(position + 1), exits); };
            const bool jumps = has_word(statement, "return raise break continue yield") || is_last;
            const Exits onward{jumps && !is_last ? rest : Rest(), exits.on_break, exits.on_continue};
            const Grammar::Nested nested(grammar_);
            if (std::optional<Formula> value =
                    statement.kind == Statement::Kind::branch ? branch(statement, onward) : loop(statement, onward);
                jumps)
                return value;
        } else if (first.is("return")) {
            return statement.end == statement.begin + 1 ? Formula::parameter("@None")
                                                        : read(statement.begin + 1, statement.end);
        } else if (first.is_name("raise")) {
            return undefined();
        } else if (const Rest& jump = first.is_name("break") ? exits.on_break : exits.on_continue;
                   is_listed(first.text, "break continue") && jump) {
            return jump();
        } else if (position + 1 == statements.size() && !exits.next && calls_ == 0 && !first.is("'") &&
                   assignment_sign(tokens_, statement.begin, statement.end) == 0) {
            return read(statement.begin, statement.end);
        } else {
            simple(statement);
        }
    }
    return exits.next ? exits.next() : std::nullopt;
}

std::optional<Formula> CodeReader::branch(const Statement& statement, const Exits& exits) {
    const Formula test = truth_of(read(statement.begin, statement.end));
    if (const Formula known = folded({Op::if_else, {test, 1, 0}}); known.op() == Op::number)
        return run(known == 1 ? statement.body : statement.otherwise, exits);
    if (has_word(statement, "yield"))
        fail(statement, "decides whether to yield, and only a generator that yields once in each round is read");
    const Bindings before = locals();
    const std::optional<Formula> then = run(statement.body, exits);
    const Bindings after = std::exchange(locals(), before);
    const std::optional<Formula> otherwise = run(statement.otherwise, exits);
    if (then || otherwise)
        return Formula(Op::if_else, {test, Grammar::as_number(then.value_or(undefined())),
                                     Grammar::as_number(otherwise.value_or(undefined()))});
    for (const auto& [name, value] : after) {
        const auto other = locals().find(name);
        const Formula rest = other == locals().end() ? undefined() : other->second;
        locals().insert_or_assign(
            name, value == rest ? value : merged(test, Grammar::as_number(value), Grammar::as_number(rest)));
    }
    for (auto& [name, value] : locals())
        if (!after.contains(name))
            value = {Op::if_else, {test, undefined(), Grammar::as_number(value)}};
    return std::nullopt;
}

std::optional<Formula> CodeReader::each_item(const Statement& statement, std::size_t in, std::span<const Formula> items,
                                             const Exits& exits) {
    const Rest after = exits.next ? exits.next : [] { return std::nullopt; };
    for (; !items.empty(); items = items.subspan(1)) {
        assign(statement, statement.begin, in, items[0]);
        const Rest next = [&] { return each_item(statement, in, items.subspan(1), exits); };
        if (has_word(statement, "return raise break continue"))
            return run(statement.body, {next, after, next});
        (void)run(statement.body, {[] { return std::nullopt; }});
    }
    return after();
}

std::optional<Formula> CodeReader::loop(const Statement& statement, const Exits& exits) {
    const bool generates = has_word(statement, "yield");
    if (generates && (!place_ || yielded_))
        fail(statement, "yields, which is read only in the one loop of the function that is the schedule");
    std::size_t in = statement.begin;
    while (in < statement.end && !tokens_[in].is_name("in"))
        ++in;
    std::optional<std::pair<std::string, Formula>> counter;
    if (statement.kind == Statement::Kind::while_loop) {
        if (!generates || folded({Op::if_else, {truth_of(read(statement.begin, statement.end)), 1, 0}}) != 1)
            fail(statement, "is a loop that is read only as the endless one of a generator");
    } else if (in == statement.end) {
        fail(statement, "is a loop that is read only over a list or a range");
    } else if (const std::size_t name = in + (tokens_[in + 2].is(".") ? 3 : 1);
               is_listed(tokens_[name].text, "range count") && in == statement.begin + 1) {
        grammar_.position_ = name + 1;
        const std::vector<Formula> ends = arguments().positional;
        const bool is_range = tokens_[name].text == "range";
        if (is_range ? !ends.empty() && ends.size() <= 2 && ends.back().has_index() : generates && ends.size() <= 1)
            counter.emplace(tokens_[statement.begin].text, ends.size() > (is_range ? 1U : 0U) ? ends[0] : 0);
        if (counter && is_range && !generates) {
            repeat(statement, counter,
                   counter->second == 0 ? ends.back() : Formula(Op::max, {ends.back() - counter->second, 0}));
            return exits.next ? exits.next() : std::nullopt;
        }
    }
    if (!generates)
        return each_item(statement, in, items_of(read(in + 1, statement.end), in + 1), exits);
    if (statement.kind == Statement::Kind::for_loop && !counter)
        fail(statement, "ends, and only an endless generator is read");
    repeat(statement, counter, *place_);
    return std::exchange(yielded_, std::nullopt);
}

/// Runs the body once, with a placeholder for each variable that it changes. One that goes up by a constant is a
/// counter, and any other is a recurrence.
void CodeReader::repeat(const Statement& statement, const std::optional<std::pair<std::string, Formula>>& counter,
                        const Formula& times) {
    if (has_word(statement, "return raise break continue"))
        fail(statement, "may end early, so the number of its rounds is not known");
    const Formula round = Formula::variable("'round");
    const auto run_body = [&](const Bindings& start) {
        locals() = start;
        yielded_.reset();
        if (counter)
            locals().insert_or_assign(counter->first, counter->second == 0 ? round : round + counter->second);
        (void)run(statement.body, {[] { return std::nullopt; }});
    };
    const Bindings before = locals();
    Bindings open = before;
    for (std::size_t position = statement.end; position < statement.body_end; ++position)
        if (const std::string name = tokens_[position].owner + tokens_[position].text;
            before.contains(name) && is_listed(tokens_[position + 1].text, "= *= ,") &&
            !is_condition(before.at(name).op()) && function_in(before.at(name)) == nullptr &&
            before.at(name).op() != Op::list && (!counter || name != counter->first))
            open.at(name) = Formula::variable("'" + name + "'");
    run_body(open);

    std::vector<std::pair<Formula, Formula>> solved;
    const auto in_rounds = [&](Formula formula) {
        for (const auto& [placeholder, value] : solved)
            formula = replace_leaf(formula, placeholder, value);
        return formula;
    };
    for (const bool takes_counters : {true, false})
        for (const auto& [name, placeholder] : open) {
            if (placeholder == before.at(name) ||
                std::ranges::count(solved, placeholder, &std::pair<Formula, Formula>::first) > 0)
                continue;
            const Formula next = takes_counters ? locals().at(name) : in_rounds(locals().at(name));
            const Formula rise = folded(at_zero(next, placeholder));
            if (derivative(next, placeholder) == 1 && !rise.has_index()) {
                const Formula gained = rise == 1 ? round : rise * round;
                solved.emplace_back(placeholder, rise == 0              ? before.at(name)
                                                 : before.at(name) == 0 ? gained
                                                                        : gained + before.at(name));
            } else if (!takes_counters) {
                const Formula step = replace_leaf(next, placeholder, Recurrence::earlier());
                if (replace_leaf(replace_leaf(step, round, 0), Recurrence::earlier(), 0).has_index() ||
                    before.at(name).has_index())
                    fail(statement, "changes " + name + " by the step or by another variable, which is not read");
                const std::string unique = recurrences_++ == 0 ? name : fmt::format("{}{}", name, recurrences_);
                solved.emplace_back(placeholder, Recurrence{unique == "n" ? "m" : unique,
                                                            replace_leaf(step, round, Formula::index()),
                                                            0,
                                                            {before.at(name)}}
                                                     .at(round));
            }
        }
    if (yielded_)
        yielded_ = replace_leaf(in_rounds(*yielded_), round, times);
    locals() = before;
    for (const auto& [name, placeholder] : open)
        locals().at(name) = replace_leaf(in_rounds(placeholder), round, times);
}

} // namespace stepcheck::detail
