#include "interfaces/api/accounts.hpp"
#include "stepcheck/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace stepcheck {
namespace {

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text + separator);
    for (std::string part; std::getline(stream >> std::ws, part, separator);)
        parts.push_back(part);
    return parts;
}

void refuse_with(const Request& request, const char* key, std::initializer_list<const char*> others,
                 std::string_view advice = {}) {
    for (const char* other : others)
        if (request.has(key) && request.has(other))
            throw InputError(
                fmt::format("{} cannot be used with {}{}", request.spelling(other), request.spelling(key), advice));
}

} // namespace

void Request::add(std::string_view key, std::string text, std::string name) {
    const auto option = std::ranges::find(command_->options, key, &Option::key);
    if (option == command_->options.end())
        throw InputError(fmt::format("{} has no option {}", command_->name, key));
    if (has(key) && !option->repeats())
        throw InputError(spelling(key) + " is given more than once");
    values_[option->key].emplace_back(std::move(name), std::move(text));
}

void Request::check_complete() const {
    for (const Option& option : command_->options)
        if (option.is_required && !has(option.key))
            throw InputError(interface_ == Interface::batch ? "the request has no " + spelling(option.key)
                                                            : spelling(option.key) + " is missing");
}

std::string Request::spelling(std::string_view key) const {
    const auto option = std::ranges::find(command_->options, key, &Option::key);
    const std::string name(
        option == command_->options.end() || option->name(interface_).empty() ? key : option->name(interface_));
    return interface_ == Interface::batch ? '"' + name + '"' : name;
}

std::optional<std::string> Request::text(std::string_view key) const {
    return has(key) ? std::optional(values_.at(key).back().second) : std::nullopt;
}

std::vector<std::string> Request::texts(std::string_view key) const {
    std::vector<std::string> result;
    if (has(key))
        for (const auto& [name, text] : values_.at(key))
            result.push_back(text);
    return result;
}

std::optional<std::int64_t> Request::integer(std::string_view key) const {
    return has(key) ? std::optional(to_integer(*text(key), spelling(key))) : std::nullopt;
}

Values Request::values(std::string_view key) const {
    Values result;
    if (has(key))
        for (const auto& [name, text] : values_.at(key))
            if (!result.emplace(name, text).second)
                throw InputError(fmt::format("{} gives {} twice", spelling(key), name));
    return result;
}

Query Request::query() const {
    refuse_with(*this, "a", {"alpha"});
    Query query{.a = text("a"),
                .delta = text("delta"),
                .sequences = values("sequences"),
                .conditions = texts("conditions"),
                .theorem = text("theorem"),
                .set = values("set"),
                .where = texts("where"),
                .from = text("from"),
                .index = text("index").value_or(""),
                .theory = theory,
                .to = text("to")};
    if (has("alpha") && !query.sequences.emplace("alpha", *text("alpha")).second)
        throw InputError("the sequence alpha is given twice");
    for (const std::string& list : texts("assumptions"))
        std::ranges::move(split(list, ','), std::back_inserter(query.assumptions));
    return query;
}

FormulaOptions Request::formula_options() const {
    return {values("set"), texts("where"), text("from"), text("index").value_or("")};
}

SumOptions Request::sum_options() const {
    return {text("from"), text("to"), integer("digits").value_or(SumOptions().digits), values("set"),
            text("index").value_or("")};
}

BoundQuery Request::bound_query() const {
    Query given = query();
    for (const auto& [name, formula] : given.sequences) {
        if (name != "a" && name != "alpha" && name != "delta")
            throw unknown_name("sequence", name, {"a", "delta"});
        (name == "delta" ? given.delta : given.a) = formula;
    }
    if (!given.a)
        throw InputError("the step size a was not given");
    return {*given.a,  given.delta, text("variance").value(), text("eps").value(), text("prob"), given.from,
            given.set, given.index};
}

SimulationOptions Request::simulation_options() const {
    refuse_with(*this, "field", {"problem"});
    refuse_with(*this, "oracle", {"sweep", "theorem", "from", "solution"});
    const auto point = [&](const char* key) {
        return has(key) ? std::vector<Expression>{*text(key)} : std::vector<Expression>();
    };
    const std::optional<Method> method = has("method") ? std::optional(method_named(*text("method"))) : std::nullopt;
    if (has("field") && method.value_or(Method::sa) != Method::sa)
        throw InputError(fmt::format("{} is for the method sa; give an objective or a map with {}", spelling("field"),
                                     spelling("problem")));
    return {has("field") ? Method::sa : method,
            text("problem").value_or(text("field").value_or("")),
            text("bias").value_or(""),
            text("noise"),
            integer("dimension"),
            point("start"),
            point("solution"),
            integer("steps"),
            integer("runs"),
            integer("seed").value_or(SimulationOptions().seed),
            integer("threads").value_or(0),
            progress};
}

std::vector<SweepRange> Request::sweep_ranges() const {
    std::vector<SweepRange> ranges;
    for (const auto& [name, range] : values("ranges")) {
        const std::vector<std::string> parts = split(range.text(), ':');
        if (parts.size() != 2 && parts.size() != 3)
            throw InputError(spelling("ranges") + " needs NAME=LOW:HIGH or NAME=LOW:HIGH:COUNT");
        ranges.push_back(
            {name, parts[0], parts[1],
             parts.size() == 3 ? std::optional(to_integer(parts[2], "the count of a range")) : std::nullopt});
    }
    return ranges;
}

Report Request::answer(Format format, Detail detail) const {
    using namespace detail;
    check_complete();
    const std::string_view name = command_->name;
    const Working working = format == Format::json ? working_for(detail) : Working::document;
    if (name == "check" || name == "region" || name == "prove")
        return assessment_of(query(),
                             name == "check"    ? Purpose::check
                             : name == "region" ? Purpose::region
                                                : Purpose::prove,
                             working);
    if (name == "series" || name == "limit")
        return (name == "series" ? series_of : limit_of)(*text("expr"), formula_options(), working);
    if (name == "sum")
        return sum(*text("expr"), sum_options());
    if (name == "bound")
        return bound(bound_query());
    if (name == "parse")
        return parse(*text("expr"), text("index").value_or(""));
    if (name == "theorems") {
        refuse_with(*this, "theorem", {"a", "alpha", "delta", "sequences", "set", "where", "from", "index"},
                    "; to apply a theorem to sequences, use prove");
        return has("theorem") ? theorem(*text("theorem"), theory) : survey_of(query());
    }
    if (name != "simulate")
        throw InputError("a batch cannot be a request");
    if (has("ranges") && !has("sweep"))
        throw InputError(spelling("ranges") + " needs " + spelling("sweep"));
    if (has("oracle"))
        return simulate_oracle(simulation_options(), values("set"));
    return has("sweep") ? Report(simulate_sweep(query(), simulation_options(), sweep_ranges()))
                        : simulate(query(), simulation_options());
}

} // namespace stepcheck
