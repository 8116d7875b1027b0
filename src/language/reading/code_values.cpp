#include "language/formulas/evaluate.hpp"
#include "language/formulas/operations.hpp"
#include "language/reading/code_reader.hpp"
#include "language/reading/vocabulary.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace stepcheck::detail {
namespace {

Formula none() {
    return Formula::parameter("@None");
}

bool is_object(const Formula& value) {
    return value.op() == Op::list || (value.op() == Op::parameter && !is_letter(value.name()[0]));
}

std::optional<Rational> number_in(const Formula& value) {
    return value.has_index() || value.has_parameter() || value.op() == Op::list ? std::nullopt
                                                                                : evaluate_exactly(value);
}

std::optional<bool> decided(const Formula& test) {
    if (test.op() == Op::all || test.op() == Op::any)
        return connective_holds(test, decided);
    const bool is_equality = test.op() == Op::equal || test.op() == Op::not_equal;
    // A free parameter is a number, but may have been meant as a choice between strings.
    const auto is_open = [](const Formula& side) {
        return side.op() == Op::if_else || (side.op() == Op::parameter && !is_object(side));
    };
    if (is_equality && (is_object(test[0]) || is_object(test[1])) &&
        (test[1] == none() || (!is_open(test[0]) && !is_open(test[1]))) && test[0].op() != Op::if_else)
        return (test[0] == test[1]) == (test.op() == Op::equal);
    return test.has_index() || test.has_parameter() || contains(test, Op::list) ? std::nullopt
                                                                                : evaluate_condition(test, 0, 128);
}

} // namespace

Formula CodeReader::truth_of(const Formula& value) {
    if (is_condition(value.op()))
        return value;
    if (value.op() == Op::if_else && value[1] == 1 && value[2] == 0)
        return value[0];
    const bool is_false = value == none() || value == Formula(Op::list, {}) || value == Formula::parameter("' ");
    return {Op::not_equal, {is_object(value) ? Formula(is_false ? 0 : 1) : value, 0}};
}

Formula CodeReader::folded(const Formula& formula) {
    if (formula.op() == Op::if_else)
        if (const std::optional<bool> truth = decided(folded(formula[0])))
            return folded(formula[*truth ? 1 : 2]);
    Formula result = map_arguments(formula, folded);
    if (result.op() == Op::all || result.op() == Op::any) {
        std::vector<Formula> open = result.arguments();
        std::erase_if(open, [&](const Formula& part) { return decided(part) == (result.op() == Op::all); });
        return open.empty() ? result : joined(result.op(), std::move(open));
    }
    // Libraries add offsets of 0 and raise to powers of 1. In C, a power or a 0.0 may be what makes a value real.
    if (result.op() == Op::power && result[1] == 1 && contains(result[0], Op::reciprocal))
        return result[0];
    if (std::vector<Formula> terms = result.op() == Op::sum ? result.arguments() : std::vector<Formula>();
        std::erase_if(terms, [](const Formula& term) {
            return (term == 0 && !term.is_decimal()) || (term == -Formula(0) && !term[0].is_decimal());
        }) > 0)
        return terms.empty() ? 0 : folded(joined(Op::sum, std::move(terms)));
    // In C a real number must stay one.
    const auto is_whole_real = [](const Formula& part) { return part.is_decimal() && part.value().is_integer(); };
    if (is_condition(result.op()) || result.arguments().empty() || result.op() == Op::reciprocal ||
        result.op() == Op::product || std::ranges::any_of(result.arguments(), is_whole_real) ||
        !std::ranges::all_of(result.arguments(), [](const Formula& part) {
            return (part.op() == Op::negate ? part[0] : part).op() == Op::number;
        }))
        return result;
    const std::optional<Rational> value = number_in(result);
    if (!value || value->bits() > limits::closed_form_bits || value->sign() < 0 || !value->to_decimal())
        return result;
    return value->is_integer() ? Formula(*value) : Formula::decimal(*value);
}

const CodeReader::Function* CodeReader::function_in(const Formula& value) const {
    const bool is_one = value.op() == Op::parameter && value.name()[0] == '@' && is_digit(value.name()[1]);
    return is_one ? &functions_[std::stoul(value.name().substr(1))] : nullptr;
}

std::vector<Formula> CodeReader::items_of(const Formula& list, std::size_t first) const {
    if (list.op() != Op::list)
        grammar_.fail_since(first,
                            grammar_.source_.quote(grammar_.since(first)) +
                                " is not a list with known items; give them as a default, such as milestones=[30, 80]");
    if (list.arguments().size() > limits::program_items)
        grammar_.fail_since(first, fmt::format("a list or loop may have at most {} items", limits::program_items));
    return list.arguments();
}

Formula CodeReader::define(std::string name, std::size_t begin, std::size_t end, std::vector<Statement> body,
                           std::size_t body_end) {
    Function function{std::move(name), {}, std::move(body), locals()};
    Names own;
    for (std::size_t position = begin; position < end; ++position) {
        const std::size_t first = position;
        std::size_t sign = 0;
        for (; position < end && !tokens_[position].is(","); position = tokens_.after(position))
            sign = tokens_[position].is("=") && sign == 0 ? position : sign;
        if (tokens_[first].is_name() || tokens_[first].is("_")) {
            const std::string& parameter = *own.insert(tokens_[first].owner + tokens_[first].text).first;
            function.parameters.push_back(
                {parameter, sign > 0 ? std::optional(read(sign + 1, position)) : std::nullopt});
        }
    }
    bool introduces = false;
    for (std::size_t position = end; position < body_end; ++position) {
        const Token& token = tokens_[position];
        introduces =
            (introduces && !token.is_name("in") &&
             (!token.is(":") || tokens_[position + 1].is_name("float") || tokens_[position + 1].is_name("int"))) ||
            token.is("for") || token.is_name("def") || token.is_name("lambda");
        if (introduces || tokens_[position + 1].is("="))
            own.insert(token.owner + token.text);
    }
    for (std::size_t position = end; position < body_end; ++position)
        if (const std::string used = tokens_[position].owner + tokens_[position].text;
            tokens_[position].is_name() && !tokens_[position].in_library && !own.contains(used) &&
            !tokens_[position + 1].is("'"))
            captured_names_.insert(used);
    functions_.push_back(std::move(function));
    return Formula::parameter(fmt::format("@{}", functions_.size() - 1));
}

Formula CodeReader::lambda() {
    const std::size_t first = grammar_.position_;
    std::size_t colon = first;
    while (!tokens_[colon].is(":") && !tokens_[colon].is_end())
        colon = tokens_.after(colon);
    std::size_t end = tokens_.after(colon + 1);
    while (!tokens_[end].is_end() && !tokens_[end].starts_line && !is_listed(tokens_[end].text, ", ) ] } ;"))
        end = tokens_.after(end);
    Formula function =
        define("", first + 1, colon, {{.begin = colon + 1, .end = std::min(end, tokens_.list.size() - 1)}}, end);
    grammar_.position_ = std::min(end, tokens_.list.size() - 1);
    return function;
}

CodeReader::Arguments CodeReader::arguments() {
    const Grammar::Nested nested(grammar_);
    const std::size_t opener = grammar_.position_;
    grammar_.expect("(");
    Arguments given;
    while (!grammar_.at(")")) {
        const Token& name = grammar_.ahead();
        const bool is_named = name.is_name() && grammar_.ahead(1).is("=");
        grammar_.position_ += is_named ? 2 : 0;
        const Formula value = folded(grammar_.expression());
        if (is_named)
            given.named[name.owner + name.text] = value;
        else
            given.positional.push_back(value);
        if (!grammar_.accept(","))
            break;
    }
    grammar_.close(opener);
    return given;
}

Formula CodeReader::call(const Function& function, Arguments given, std::size_t first) {
    const Grammar::Nested nested(grammar_);
    const std::size_t after = grammar_.position_;
    const auto refuse = [&](const std::string& cause) {
        grammar_.fail_since(
            first, fmt::format("in this call of {}, {}", function.name.empty() ? "a lambda" : function.name, cause));
    };
    Bindings inner = function.captured;
    if (given.positional.size() > function.parameters.size())
        refuse("there are too many arguments");
    for (std::size_t position = 0; position < function.parameters.size(); ++position) {
        const auto& [name, fallback] = function.parameters[position];
        auto named = given.named.extract(name);
        if (position >= given.positional.size() && !named && !fallback)
            refuse(name + " has no value");
        inner.insert_or_assign(name, position < given.positional.size() ? given.positional[position]
                                     : named                            ? named.mapped()
                                                                        : *fallback);
    }
    if (!given.named.empty())
        refuse("there is no argument called " + given.named.begin()->first);
    Bindings outer = std::exchange(locals(), std::move(inner));
    Names outer_captured = std::exchange(captured_names_, {});
    ++calls_;
    const bool is_lambda = function.name.empty();
    const std::optional<Formula> value = is_lambda ? read(function.body[0].begin, function.body[0].end)
                                                   : run(function.body, {[] { return std::nullopt; }});
    --calls_;
    locals() = std::move(outer);
    captured_names_ = std::move(outer_captured);
    grammar_.position_ = after;
    return grammar_.count_copy(value.value_or(none()), first);
}

/// A list, a tuple, or a dictionary as its pairs.
Formula CodeReader::list() {
    const Grammar::Nested nested(grammar_);
    const std::size_t opener = grammar_.position_++;
    std::vector<Formula> items;
    while (!grammar_.at(closer_of(tokens_[opener]))) {
        items.push_back(grammar_.expression());
        if (tokens_[opener].is("{") && grammar_.accept(":"))
            items.back() = {Op::list, {items.back(), grammar_.expression()}};
        else if (tokens_[opener].is("{") && std::any_of(items.begin(), items.end() - 1, [&](const Formula& item) {
                     return decided({Op::equal, {item, items.back()}}).value_or(item == items.back());
                 }))
            items.pop_back(); // A set has it once.
        if (!grammar_.accept(","))
            break;
    }
    grammar_.close(opener);
    return folded({Op::list, std::move(items)});
}

Formula CodeReader::subscript(const Formula& list) {
    const Grammar::Nested nested(grammar_);
    const std::size_t opener = grammar_.position_++;
    const std::vector<Formula> items = items_of(list, opener);
    const auto count = static_cast<std::int64_t>(items.size());
    const auto place_of = [&](const Formula& end) {
        const std::optional<Rational> value = number_in(end);
        if (!value || !value->to_integer())
            grammar_.fail_since(opener, "a slice needs constant integers");
        return *value->to_integer() + (value->sign() < 0 ? count : 0);
    };
    const Formula place = grammar_.at(":") ? 0 : Grammar::as_number(grammar_.expression());
    if (grammar_.accept(":")) {
        const std::int64_t end =
            std::clamp<std::int64_t>(grammar_.at("]") ? count : place_of(grammar_.expression()), 0, count);
        grammar_.close(opener);
        return {Op::list, {items.begin() + std::clamp<std::int64_t>(place_of(place), 0, end), items.begin() + end}};
    }
    grammar_.close(opener);
    if (!place.has_index() && !place.has_parameter()) {
        if (place_of(place) < 0 || place_of(place) >= count)
            grammar_.fail_since(opener, fmt::format("the list has only {} items", count));
        return items[static_cast<std::size_t>(place_of(place))];
    }
    // A place past either end makes the value undefined, and a negative one counts from the end.
    Formula chosen = Formula(1) / 0;
    const bool may_be_negative = tokens_.dialect.is_python && (contains(place, Op::negate) || place.has_parameter());
    for (std::int64_t position = count; position-- > (may_be_negative ? -count : 0);)
        chosen = {Op::if_else,
                  {{Op::equal, {grammar_.count_copy(place, opener), Rational(position)}},
                   Grammar::as_number(items[static_cast<std::size_t>((position + count) % count)]),
                   chosen}};
    return chosen;
}

std::optional<Formula> CodeReader::built_in() {
    const std::size_t first = grammar_.position_;
    const std::size_t position = first + (tokens_[first].is_name("bisect") && tokens_[first + 1].is(".") ? 2 : 0);
    const std::string& name = tokens_[position].text;
    if (!tokens_[position + 1].is("(") ||
        !is_listed(name, "len list tuple sorted reversed enumerate zip range sum prod bool bisect bisect_right "
                         "bisect_left searchsorted array asarray"))
        return std::nullopt;
    grammar_.position_ = position + 1;
    Arguments given = arguments();
    const bool is_right = given.named.contains("side") ? given.named.extract("side").mapped().name() == "'right"
                                                       : !is_listed(name, "bisect_left searchsorted");
    given.named.erase("dtype");
    std::vector<Formula>& values = given.positional;
    const bool searches = name.starts_with("bisect") || name == "searchsorted";
    if (!given.named.empty() || values.empty() ||
        (name != "zip" && name != "range" && values.size() != (searches ? 2 : 1)))
        grammar_.fail_since(first, name + " is not read with these arguments");
    if (name == "bool" || name.ends_with("array"))
        return name == "bool" ? truth_of(values[0]) : values[0];
    std::vector<Formula> items;
    if (name == "range") {
        const auto at = [&](std::size_t place, int otherwise) {
            return place < values.size() ? number_in(values[place]) : otherwise;
        };
        const auto [start, stop, step] =
            std::tuple(values.size() > 1 ? at(0, 0) : 0, at(values.size() > 1 ? 1 : 0, 0), at(2, 1));
        for (std::optional<Rational> k = start;
             k && stop && step && (*stop - *k) * *step > 0 && items.size() <= limits::program_items; *k += *step)
            items.emplace_back(*k);
        return Formula(Op::list, items_of(start && stop && step ? Formula(Op::list, items) : Formula(), first));
    }
    items = items_of(values[0], first);
    const auto key = [&](const Formula& item) {
        const std::optional<Rational> number =
            number_in(item.op() == Op::list && !item.arguments().empty() ? item[0] : item);
        if (!number)
            grammar_.fail_since(first, name + " needs a list of numbers");
        return *number;
    };
    if (name == "len")
        return Rational(items.size());
    if (searches) {
        if (std::ranges::none_of(items, &Formula::has_parameter) && !std::ranges::is_sorted(items, {}, key))
            grammar_.fail_since(first, name + " needs a sorted list");
        for (Formula& item : items)
            item = {Op::if_else, {{is_right ? Op::greater_equal : Op::greater, {values[1], item}}, 1, 0}};
    }
    if (searches || name == "sum" || name == "prod")
        return items.empty() ? Formula(name == "prod" ? 1 : 0)
                             : joined(name == "prod" ? Op::product : Op::sum, std::move(items));
    if (name == "sorted")
        std::ranges::stable_sort(items, {}, key);
    if (name == "reversed")
        std::ranges::reverse(items);
    for (const Formula& other : values)
        items.resize(std::min(items.size(), items_of(other, first).size()));
    for (std::size_t place = 0; place < items.size() && is_listed(name, "enumerate zip"); ++place)
        items[place] = name == "zip"
                           ? map_arguments({Op::list, values}, [&](const Formula& each) { return each[place]; })
                           : Formula(Op::list, {Rational(place), items[place]});
    return Formula(Op::list, std::move(items));
}

std::optional<Formula> CodeReader::operand() {
    const std::size_t first = grammar_.position_;
    const Token& token = tokens_[first];
    const auto has_comma = [&] {
        std::size_t position = first + 1;
        while (!tokens_[position].is_end() && !tokens_[position].is(",") && !tokens_[position].is(")"))
            position = tokens_.after(position);
        return tokens_[position].is(",") || position == first + 1;
    };
    std::optional<Formula> value;
    if (const auto local = locals().find(token.owner + token.text);
        token.is_name() && !token.in_library && local != locals().end()) {
        ++grammar_.position_;
        value = grammar_.count_copy(local->second, first);
    } else if (token.is("'") && tokens_[first + 2].is("'")) {
        grammar_.position_ += 3;
        return Formula::parameter("'" + tokens_[first + 1].text);
    } else if (token.is_name() && is_listed(token.text, "None True False")) {
        ++grammar_.position_;
        return token.text == "None" ? none() : Formula(token.text == "True" ? 1 : 0);
    } else if (token.is_name("lambda") && tokens_.dialect.is_python) {
        return lambda();
    } else if (token.is("[") || (token.is("{") && tokens_.dialect.is_python) || (token.is("(") && has_comma())) {
        value = list();
    } else if (token.is("(") && tokens_[first + 1].is_name("lambda")) {
        value = grammar_.group();
    } else if (token.is_name()) {
        value = built_in();
    }
    while (value && !grammar_.ahead().starts_line) {
        if (const Function* function = function_in(*value); function != nullptr && grammar_.at("("))
            value = call(*function, arguments(), first);
        else if (grammar_.at("["))
            value = subscript(*value);
        else if (value->op() == Op::list && grammar_.at(".") && grammar_.ahead(1).is_name("items") &&
                 grammar_.ahead(3).is(")"))
            grammar_.position_ += 4;
        else if (grammar_.at("("))
            grammar_.fail_since(first, grammar_.source_.quote(grammar_.since(first)) +
                                           " is called, but its definition is not given");
        else
            break;
    }
    return value;
}

std::optional<Formula> CodeReader::test_of(const Formula& left) {
    const bool is_identity = grammar_.ahead().is_name("is");
    const bool is_denied = grammar_.ahead(is_identity ? 1 : 0).is("not");
    if (!is_identity && !grammar_.ahead(is_denied ? 1 : 0).is_name("in"))
        return std::nullopt;
    grammar_.position_ += is_denied ? 2 : 1;
    const std::size_t first = grammar_.position_;
    const Formula right = grammar_.sum();
    std::vector<Formula> cases = is_identity ? std::vector{right} : items_of(right, first);
    for (Formula& item : cases)
        item = {Op::equal, {Grammar::as_number(left), item}};
    const Formula test = cases.empty() ? Formula(Op::equal, {0, 1}) : joined(Op::any, std::move(cases));
    return is_denied ? opposite(test) : test;
}

} // namespace stepcheck::detail
