// Whatever lists commands, options or limits is written from their tables.

#include "stepcheck/stepcheck.hpp"
#include "support/generated.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <regex>

using namespace stepcheck;

namespace {

/// An option, with the commands that have it.
struct Row {
    Option option;
    std::vector<std::string_view> commands;
};

std::vector<Row> rows() {
    std::vector<Row> all;
    for (const Command& command : commands())
        for (const Option& option : command.options) {
            auto row = std::ranges::find_if(all, [&](const Row& known) {
                return known.option.key == option.key && known.option.help == option.help;
            });
            if (row == all.end())
                row = all.insert(row, {option});
            row->commands.push_back(command.name);
        }
    return all;
}

std::string replaced(std::string_view text, const char* pattern, const char* replacement) {
    return std::regex_replace(std::string(text), std::regex(pattern), replacement);
}

std::string usage(const Option& option) {
    return fmt::format("{}{}{}{}", replaced(option.names[0], ",", ", "), option.value_name.empty() ? "" : " ",
                       option.value_name, option.repeats() ? "..." : "");
}

std::string takers(const Row& row) {
    return row.commands.size() + 1 == commands().size() ? "all but batch"
                                                        : fmt::format("{}", fmt::join(row.commands, ", "));
}

std::string roff(std::string_view text) {
    return replaced(
        replaced(replaced(replaced(replaced(text, R"(\\)", R"(\e)"), "-", R"(\-)"), "'", R"(\(aq)"), "…", "..."), "`",
        "");
}

std::string_view python_type(const Option& option) {
    using enum Option::Kind;
    switch (option.kind) {
    case text: return "str";
    case integer: return "int";
    case texts: return option.key == "theory" ? "_TheorySource" : "_Strings";
    case components: return "_Formula | Iterable[_Formula]";
    case formulas:
    case numbers: return "_Values";
    case ranges: return "Mapping[str, tuple[_Formula, _Formula] | tuple[_Formula, _Formula, int]]";
    default: return "_Formula";
    }
}

std::string keywords(std::string_view name, std::string_view command, std::string_view base = {}) {
    std::string text = fmt::format("class _{}({}, total=False):\n", name, base.empty() ? "TypedDict" : "_Query");
    for (const Option& option : command_named(command).options) {
        const bool is_inherited =
            !base.empty() && std::ranges::count(command_named(base).options, option.key, &Option::key) > 0;
        if (const std::string_view keyword = option.name(Interface::python);
            !keyword.empty() && option.key != "expr" && !is_inherited)
            text += fmt::format("    {}: {} | None\n", keyword, python_type(option));
    }
    return text + (command == "simulate" ? "    progress: Callable[[float], object] | None\n\n" : "\n");
}

} // namespace

TEST_CASE("the table of options is current") {
    const auto cell = [](std::string_view name) { return name.empty() ? "" : fmt::format("`{}`", name); };
    std::string table = "| Command line | Batch | Python | Meaning | Commands |\n|---|---|---|---|---|\n";
    for (const Row& row : rows())
        table += fmt::format("| {} | {} | {} | {} | {} |\n", cell(row.option.names[0].empty() ? "" : usage(row.option)),
                             cell(row.option.names[1]), cell(row.option.names[2]),
                             replaced(row.option.help, R"('(.*)'$)", "`'$1'`"), takers(row));
    check_generated_part("docs/options.md", table);
}

TEST_CASE("the manual page is current") {
    std::string text;
    for (const Command& command : commands())
        text += fmt::format(".TP\n.B {}\n{}.\n", command.name, roff(command.summary));
    text += ".SH OPTIONS\n";
    for (const Row& row : rows())
        if (!row.option.names[0].empty())
            text += fmt::format(".TP\n.B \"{}\"\n{}.\nFor {}.\n", roff(usage(row.option)), roff(row.option.help),
                                takers(row));
    std::string page = contents_of("docs/stepcheck.1");
    const auto [offset, length] = between(page, ".SH COMMANDS\n", ".SH EXIT STATUS");
    check_file("docs/stepcheck.1", page.replace(offset, length, text));
}

TEST_CASE("the keywords in the Python stub are current") {
    std::string text = keywords("Query", "region") + keywords("Check", "check", "region") +
                       keywords("Survey", "theorems") + keywords("Series", "series") + keywords("Sum", "sum") +
                       keywords("Bound", "bound") + keywords("Simulation", "simulate", "region");
    const auto declare = [&](std::string_view name, std::string_view first, std::string_view options,
                             std::string_view result) {
        text += fmt::format("def {}({}**options: Unpack[_{}]) -> {}: ...\n", name, first, options, result);
    };
    declare("check", "", "Check", "CheckResult");
    for (const char* name : {"region", "prove"})
        declare(name, "", "Query", "CheckResult");
    declare("require", "*names: _Strings, ", "Check", "None");
    declare("theorems", "", "Survey", "TheoremsResult");
    declare("series", "formula: _Formula, ", "Series", "SeriesResult");
    declare("limit", "formula: _Formula, ", "Series", "LimitResult");
    declare("sum", "formula: _Formula, ", "Sum", "SumResult");
    declare("bound", "", "Bound", "BoundResult");
    declare("simulate", "", "Simulation", "SimulationResult");
    declare("simulate_oracle", "", "Simulation", "OracleResult");
    declare("simulate_sweep", "", "Simulation", "SweepResult");
    check_generated_part("src/interfaces/python/stepcheck/_core.pyi", text, "# Written from the table of commands.\n",
                         "# The end of that.");
}

TEST_CASE("the table of limits is current") {
    check_generated_part(
        "docs/command-line.md",
        fmt::format(
            "| What | Limit |\n|---|---|\n| A formula | {} KiB, nested {} deep |\n| A number, written out | {} digits "
            "|\n"
            "| Sequences in one question | {} |\n| Free parameters in one question | {} |\n| Digits of a sum | {} |\n"
            "| A batch request | {} MiB, nested {} deep |\n| Batch jobs | {} |\n| A theory file | {} MiB |\n",
            limits::formula_bytes >> 10U, limits::nesting, limits::number_digits, limits::sequences, limits::parameters,
            limits::sum_digits, limits::request_bytes >> 20U, limits::request_nesting, limits::batch_jobs,
            limits::theory_file_bytes >> 20U));
}

TEST_CASE("batch has the oracle and the sweep") {
    CHECK(serve(R"({"op": "simulate", "oracle": true, "steps": 10, "runs": 64})").find("bias_slope") !=
          std::string::npos);
    const std::string sweep = serve(
        R"({"op": "simulate", "sweep": true, "sequences": {"a": "n^-b"}, "ranges": {"b": [0.5, 1, 3]}, "steps": 200, "runs": 8})");
    CHECK(sweep.find(R"("b": [0.5, 0.75, 1, 0.5,)") != std::string::npos);
    CHECK(serve(R"({"op": "simulate", "ranges": {"b": "0:1"}})") ==
          R"({"error": {"message": "\"ranges\" needs \"sweep\""}})");
}
