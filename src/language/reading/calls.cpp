#include "language/formulas/characters.hpp"
#include "language/formulas/greek.hpp"
#include "language/formulas/operations.hpp"
#include "language/formulas/polynomial.hpp"
#include "language/reading/grammar.hpp"
#include "language/reading/vocabulary.hpp"
#include "stepcheck/limits.hpp"

#include <fmt/core.h>

#include <utility>

namespace stepcheck::detail {
namespace {

/// True only if the form shows it, for an index that is not negative.
bool is_plainly_nonnegative(const Formula& formula) {
    switch (formula.op()) {
    case Op::number: return formula.value().sign() >= 0;
    case Op::index:
    case Op::pi:
    case Op::e:
    case Op::sqrt:
    case Op::exp:
    case Op::abs: return true;
    case Op::power: return is_plainly_nonnegative(formula[0]);
    case Op::max: return std::ranges::any_of(formula.arguments(), is_plainly_nonnegative);
    case Op::sum:
    case Op::product:
    case Op::reciprocal:
    case Op::floor:
    case Op::ceil:
    case Op::factorial:
    case Op::min: return std::ranges::all_of(formula.arguments(), is_plainly_nonnegative);
    default: return false;
    }
}

/// (2n)!! is 2^n n!, and (2n − 1)!! is (2n)!/(2^n n!).
Formula double_factorial_of(const Formula& half, bool is_even) {
    const Formula even = pow(2, half) * call(Op::factorial, half);
    return is_even ? even : call(Op::factorial, 2 * half) / even;
}

Formula log_to_base(const Formula& argument, const Formula& base) {
    const Formula natural(Op::log, {argument});
    return base.op() == Op::e ? natural : natural / Formula(Op::log, {base});
}

bool opens_arguments(const Token& token) {
    return token.is("(") || token.is("[") || token.is("{") || token.is("\\{");
}

/// The name `log_gamma` is a function of its own, where `\log_\gamma` has a base.
bool has_base(std::string_view name, const Source& source) {
    return name.starts_with("log_") &&
           (find_function(name) == nullptr || source.ascii().find("\\gamma") != std::string_view::npos) &&
           (is_letter_name(name.substr(4)) || std::ranges::all_of(name.substr(4), is_digit));
}

} // namespace

bool Grammar::at_function() const {
    const Token& token = ahead();
    if (!token.is_name() || token.text.size() == 1 || token.text == index_)
        return false;
    // The letter γ multiplies a bracket, and the word gamma is the function.
    if (token.text == "gamma" && token.spelling == Token::Spelling::command)
        return false;
    const bool is_logarithm_to_base = has_base(token.text, source_);
    if (is_operator_name(token.text) || is_logarithm_to_base) {
        const Token& next = ahead(1);
        return next.is_name() || next.is_number() || !closer_of(next).empty() || next.text.starts_with('\\') ||
               next.is("|") || next.is("^") || next.is("_") || (!is_logarithm_to_base && next.is("-"));
    }
    if (ahead(1).is("^") && token.text != "gamma" && find_function(token.text) != nullptr) { // Γ²(n)
        const std::size_t end = ahead(2).is("{") ? tokens_.after_group(position_ + 2) : position_ + 3;
        return tokens_[end].is("(") && !tokens_[end].after_space && is_greek(token.text) &&
               !ahead(ahead(2).is("{") ? 3 : 2).is_name();
    }
    if (token.text == "indicator" && ahead(1).is("_"))
        return true;
    return opens_arguments(ahead(1)) &&
           (find_function(token.text) != nullptr || is_conversion(token.text) || token.text == "Piecewise");
}

Formula Grammar::function_call() {
    if (ahead().text == "Piecewise")
        return piecewise();
    const std::size_t first = position_++;
    const std::string name = tokens_[first].text;
    if (has_base(name, source_)) {
        const auto digits = Rational::from_decimal(name.substr(4));
        return operator_call("log", digits ? Formula(*digits) : leaf(name.substr(4), first), first);
    }
    if (name == "log" && accept("_"))
        return operator_call(name, script(), first);
    if (is_operator_name(name) || at("^"))
        return operator_call(name, std::nullopt, first);
    accept("_");
    return apply(name, arguments(), first);
}

/// `log(n)`, `log n`, `log^2 n` and `log_2 n`.
Formula Grammar::operator_call(const std::string& name, const std::optional<Formula>& base, std::size_t first) {
    const bool is_logarithm = name.starts_with('l');
    std::optional<Formula> raised_to;
    std::string meant = name;
    if (accept("^")) {
        const bool may_iterate = at("{") && ahead(1).is("(") && ahead(3).is(")") && ahead(4).is("}");
        const bool negative = accept_signs();
        raised_to = negative ? -script() : script();
        if (!may_iterate && *raised_to == -Formula(1) && find_function("arc" + name) != nullptr) {
            meant = "arc" + name;
            raised_to.reset();
        } else if (may_iterate || (!is_logarithm && *raised_to == -Formula(1)))
            fail_since(first, fmt::format("{} could be a power, or an {} function; write it out",
                                          source_.quote(since(first)), may_iterate ? "iterated" : "inverse"));
    }
    const auto applied = [&](std::vector<Argument> given) {
        const Formula value = base && given.size() == 1 ? log_to_base(as_number(values_of(given, first)[0]), *base)
                                                        : apply(meant, std::move(given), first);
        return raised_to ? pow(value, *raised_to) : value;
    };
    const auto of = [&](const Formula& argument) { return applied({{"", argument}}); };
    const bool is_invisible_group = at("{") && ahead(2).is("}") && ahead(3).is("^");
    if (opens_arguments(ahead()) && !is_invisible_group)
        return applied(arguments());
    return of(bare_argument(of, is_logarithm, first));
}

/// An argument without brackets runs over a product such as 2πn, and ends at an operator, a bracket or a function.
Formula Grammar::bare_argument(const std::function<Formula(const Formula&)>& of, bool is_logarithm, std::size_t first) {
    const Nested nested(*this);
    const bool negative = accept_signs();
    const auto signed_as_typed = [&](const Formula& value) { return negative ? -value : value; };
    std::vector<Formula> factors;
    bool constant_so_far = true;
    do {
        const Formula factor = as_number(postfix());
        const Formula before = factors.empty() ? Formula(1) : Formula(Op::product, factors);
        if (at_power()) {
            ++position_;
            const Formula raised_to = exponent();
            fail_ambiguous(first, of(signed_as_typed(before * pow(factor, raised_to))),
                           pow(of(signed_as_typed(before * factor)), raised_to));
        }
        const bool is_constant = !factor.has_index() && !factor.has_parameter();
        if (!constant_so_far && (is_logarithm || factors.size() > 3))
            fail_ambiguous(first, of(signed_as_typed(before * factor)), of(signed_as_typed(before)) * factor);
        constant_so_far = constant_so_far && is_constant && factors.size() < 3;
        factors.push_back(factor);
    } while (ahead().is_name() && at_implicit_factor() && !at_function());
    const Formula argument = signed_as_typed(joined(Op::product, factors));
    // log n/n is a quotient of two terms, but sin 1/n and cos πn/T are not.
    if (at("/") && (factors.size() > 1 || !argument.has_index() || (!is_logarithm && ahead(1).is_number()))) {
        ++position_;
        if (is_logarithm && at_function()) {
            --position_;
            return argument;
        }
        const Formula divisor = as_number(signed_power());
        fail_ambiguous(first, of(argument / divisor), of(argument) / divisor);
    }
    return argument;
}

/// `if(c, x, y)`, or the start of `if (c) x else y`.
Formula Grammar::if_call() {
    const std::size_t first = position_++;
    std::vector<Argument> given = arguments();
    if (given.size() != 1 || !given[0].value || ahead().is_end())
        return apply("if", std::move(given), first);
    const Nested nested(*this);
    return if_then_else(as_condition(*given[0].value, first));
}

Formula Grammar::method(const Formula& object, std::size_t first) {
    position_ += 2;
    const std::string name = previous().text;
    if (!at("(") || (find_function(name) == nullptr && !is_conversion(name)))
        fail_unknown_function(position_ - 1);
    std::vector<Argument> given = arguments();
    given.insert(given.begin(), {"", object});
    return apply(name, std::move(given), first);
}

/// A list inside the brackets, as in min([x, y]) or Clip[x, {0, 1}], counts as its items.
std::vector<Grammar::Argument> Grammar::arguments() {
    const Nested nested(*this);
    const std::size_t opener = position_++;
    in_bars_ = false;
    std::vector<Argument> given;
    for (bool more = !at(closer_of(tokens_[opener])); more; more = accept(",") && !at(closer_of(tokens_[opener]))) {
        Argument argument;
        if (ahead().is_name() && ahead(1).is("=") &&
            is_listed(ahead().text, "base min max a_min a_max dtype "
                                    "clip_value_min clip_value_max")) {
            argument.keyword = ahead().text;
            position_ += 2;
        }
        const bool is_whole = ahead(1).is(",") || ahead(1).is(")");
        const std::size_t quotes = (at("'") || at("\"")) && ahead(2).is(ahead().text) ? 1 : 0;
        if (const Token& type = ahead(quotes); (is_whole || quotes > 0) && type.is_name() && is_type_name(type.text)) {
            argument.keyword = is_integer_type(type.text) ? "integer" : "dtype";
            position_ += 1 + 2 * quotes;
        } else if ((at("'") || at("\"")) && code_ == nullptr) { // As in mpf('0.995').
            const std::string quote = tokens_[position_++].text;
            argument.value = expression();
            expect(quote);
        } else if (is_whole && type.is_name("None")) {
            ++position_;
        } else if (at_list() && code_ == nullptr) {
            for (Argument& item : arguments())
                given.push_back(std::move(item));
            continue;
        } else {
            argument.value = expression();
        }
        if (at(",") && ahead(1).is_integer() && ahead(1).text.size() > 1 && ahead(1).text.front() == '0')
            refuse_decimal_comma(position_);
        if (argument.value && argument.value->op() == Op::list)
            for (const Formula& item : argument.value->arguments())
                given.push_back({"", item});
        else if (argument.keyword != "dtype")
            given.push_back(std::move(argument));
    }
    close(opener);
    return given;
}

bool Grammar::at_list() const {
    if (!at("[") && !at("{") && !at("\\{"))
        return false;
    std::size_t position = position_ + 1;
    while (!tokens_[position].is_end() && !tokens_[position].is(",") && !tokens_[position].is(closer_of(ahead())))
        position = tokens_.after(position);
    return tokens_[position].is(",");
}

std::vector<Formula> Grammar::values_of(const std::vector<Argument>& given, std::size_t first) const {
    std::vector<Formula> values;
    for (const Argument& argument : given) {
        if (!argument.value || !argument.keyword.empty())
            fail_since(first, source_.quote(since(first)) + " has an argument that this function does not take");
        values.push_back(as_number(*argument.value));
    }
    return values;
}

Formula Grammar::apply(const std::string& name, std::vector<Argument> given, std::size_t first) {
    if (is_conversion(name) && given.size() == 2 && given[1].keyword == "integer")
        return apply("int", {given[0]}, first);
    if ((is_conversion(name) || is_listed(name, "Fraction Rational S")) && given.size() == 1)
        return typed_real(values_of(given, first)[0]);
    const bool has_shift = given.size() == 2 && lower_case(name) == "zeta";
    const Callable* function = find_function(is_conversion(name) ? "boole"
                                             : has_shift         ? "hurwitz_zeta"
                                                                 : in_dialect(name, first));
    const std::string_view usual_name = function->names.substr(0, function->names.find(' '));
    if (usual_name == "factorial2" && given.size() == 1)
        return double_factorial(values_of(given, first)[0], first);
    if (usual_name == "log" && given.size() == 2)
        return logarithm(given, first);
    if (usual_name == "clip" && !given.empty())
        return clipped(std::move(given), first);
    std::vector<Formula> values = values_of(given, first);
    const bool is_surplus = values.size() > function->arity();
    if (is_surplus && (!function->takes_any_number() || has_spaced_comma(first)))
        for (std::size_t position = first; position < position_; ++position)
            if (tokens_[position].is(","))
                refuse_decimal_comma(position);
    if (values.size() < function->arity() || (is_surplus && !function->takes_any_number()))
        fail_since(first, fmt::format("{} takes {}{} argument{}, not {}", name,
                                      function->takes_any_number() ? "at least " : "", function->arity(),
                                      function->arity() == 1 ? "" : "s", values.size()));
    if (function->op == Op::if_else)
        values[0] = as_condition(*given[0].value, first);
    if (name == "unsigned" && !is_plainly_nonnegative(values[0]))
        fail_since(first, "a cast to an unsigned type changes a negative value; write max(…, 0) inside it");
    if (usual_name == "trunc" && is_digit(name.back()) && powers_may_group_left())
        fail_since(first, "MATLAB's integer types round every result; write round(), fix() or floor()");
    const bool is_integer_power = name == "pow" && tokens_.dialect.is_c && !tokens_[first].is_name("pow") &&
                                  typing_of(values[0]) == Typing::integer;
    const bool gives_integer = (usual_name == "trunc" && name != "trunc") || is_integer_power ||
                               is_listed(name, "lround llround floorDiv floorMod") ||
                               (name == "round" && tokens_.dialect.may_be_javascript);
    Formula result = with_signs(*function, std::move(values), first);
    if (gives_integer)
        return typed_integer(result);
    return is_listed(name, "abs min max clamp if") ? result : typed_real(result);
}

/// Functions that treat negative arguments apart have a simpler form where there are none.
Formula Grammar::with_signs(const Callable& function, std::vector<Formula> values, std::size_t first) {
    if (function.names.starts_with("trunc") && is_integer_valued(values[0], is_plainly_nonnegative))
        return values[0];
    const bool is_odd_root =
        values.size() == 2 && values[1].op() == Op::number && ((values[1].value() + 1) / 2).is_integer();
    if (!function.unless_negative.empty() &&
        (std::ranges::all_of(values, is_plainly_nonnegative) || (function.names.starts_with("surd") && !is_odd_root)))
        return apply({function.names, function.unless_negative}, std::move(values), first);
    if (function.names.starts_with("acot"))
        fail_ambiguous(first, Formula::pi() / 2 - call(Op::atan, values[0]), call(Op::atan, 1 / values[0]));
    return apply(function, std::move(values), first);
}

Formula Grammar::double_factorial(const Formula& value, std::size_t first) {
    if (!is_integer_valued(value, is_plainly_nonnegative))
        fail_since(first, "a double factorial needs an integer; for a factorial twice, write (n!)!");
    const auto line = coefficients_of(value);
    if (!line || line->size() > 2 || (line->size() == 2 && !(line->back() / 2).is_integer()))
        return apply({"", "if(x == 2*floor(x/2), 2^floor(x/2)*floor(x/2)!, (2*ceil(x/2))!/(2^ceil(x/2)*ceil(x/2)!))"},
                     {value}, first);
    const Rational offset = (line->front() / 2).ceil();
    const Formula multiple = line->back() == 2 ? Formula::index() : line->back() / 2 * Formula::index();
    const Formula half = line->size() == 1 ? Formula(offset) : offset.is_zero() ? multiple : multiple + offset;
    return double_factorial_of(half, (line->front() / 2).is_integer());
}

/// Beside a comma with a space, as in min(0,5, x), one without is likely a decimal comma.
bool Grammar::has_spaced_comma(std::size_t first) const {
    for (std::size_t position = first; position < position_; ++position)
        if (tokens_[position].is(",") && tokens_[position + 1].after_space)
            return true;
    return false;
}

Formula Grammar::apply(const Callable& function, std::vector<Formula> values, std::size_t first) {
    const auto uses = [&](std::size_t position) { return std::ranges::count(function.definition, "xyz"[position]); };
    for (std::size_t position = 0; position < values.size() && !function.definition.empty(); ++position)
        for (auto use = uses(position); use > 1; --use)
            count_copy(values[position], first);
    return function.apply(std::move(values));
}

/// Nested definitions that use an argument twice would grow exponentially.
Formula Grammar::count_copy(Formula copy, std::size_t first) {
    copied_nodes_ += copy.size();
    if (copied_nodes_ > limits::formula_bytes)
        fail_since(first,
                   fmt::format("written out in full, the formula is longer than {} KiB", limits::formula_bytes / 1024));
    return copy;
}

/// Python and R put the base second, and Julia and Wolfram first. Failing other signs, it is the one without the index.
Formula Grammar::logarithm(std::vector<Argument> given, std::size_t first) {
    const bool base_is_named = given[1].keyword == "base";
    if (base_is_named)
        given[1].keyword.clear();
    const std::vector<Formula> values = values_of(given, first);
    const bool is_python = tokens_[first].spelling == Token::Spelling::whole || !tokens_[first].is_name("log");
    if (tokens_[first + 1].is("["))
        return log_to_base(values[1], values[0]);
    if (tokens_[position_ - 3].is(",") && tokens_[position_ - 4].text == "0")
        refuse_decimal_comma(position_ - 3);
    if (base_is_named || is_python || (values[0].has_index() && !values[1].has_index()))
        return log_to_base(values[0], values[1]);
    if (values[0].has_index() || !values[1].has_index())
        fail_ambiguous(first, log_to_base(values[0], values[1]), log_to_base(values[1], values[0]));
    return log_to_base(values[1], values[0]);
}

/// Either bound may be named, or be None.
Formula Grammar::clipped(std::vector<Argument> given, std::size_t first) {
    if (given.size() > 3 || (given.size() < 3 && given.back().keyword.empty()))
        fail_since(first, "clip takes a value, a lower bound and an upper bound");
    Formula result = values_of({given[0]}, first)[0];
    for (const Op op : {Op::max, Op::min}) {
        for (std::size_t position = 1; position < given.size(); ++position) {
            const auto& [keyword, bound] = given[position];
            const bool is_lower = keyword.empty() ? position == 1 : keyword.ends_with("min");
            if (bound && is_lower == (op == Op::max))
                result = Formula(op, {result, as_number(*bound)});
        }
    }
    return result;
}

void Grammar::fail_unknown_function(std::size_t name) const {
    const Token& token = tokens_[name];
    const std::string quoted = source_.quote(token.extent);
    if (is_random(token.text))
        source_.fail(token.extent, quoted + " is random, and only a deterministic sequence can be checked");
    if (token.text == "lg")
        source_.fail(token.extent, quoted + " is ambiguous: write log2 or log10");
    if (find_function(token.text) != nullptr)
        source_.fail(token.extent, quoted + " needs its arguments in brackets");
    const bool is_command = token.spelling == Token::Spelling::command;
    std::string advice = suggest_function(token.text);
    if (advice.empty() && !is_command && !token.is_operator && !is_other_function(token.text))
        advice = "; for a product, write * before the bracket";
    source_.fail(token.extent, (is_command ? "unknown LaTeX command " : "unknown function ") + quoted + advice);
}

} // namespace stepcheck::detail
