#include "stepcheck/commands.hpp"

#include "stepcheck/error.hpp"

#include <algorithm>

namespace stepcheck {
namespace {

using enum Option::Kind;
using Options = std::vector<Option>;

Options operator+(Options some, const Options& more) {
    some.insert(some.end(), more.begin(), more.end());
    return some;
}

// clang-format off
constexpr Option step{"a", {"--a", "", "a"}, formula, "FORMULA", "The step size a(n)"};
constexpr Option alpha{"alpha", {"--alpha"}, formula, "FORMULA", "The same, under the name alpha"};
constexpr Option delta{"delta", {"--delta", "", "delta"}, formula, "FORMULA", "The perturbation size delta(n)"};
constexpr Option sequences{"sequences", {"--sequence", "sequences", "sequences"}, formulas, "NAME=FORMULA", "A sequence by name, such as slow=1/n"};
constexpr Option set{"set", {"--set", "set", "set"}, numbers, "NAME=VALUE", "The value of a parameter or of a theorem's constant, such as b=0.6"};
constexpr Option where{"where", {"--where", "where", "where"}, texts, "CONDITION", "What is known of the free parameters, such as 'A > 0'"};
constexpr Option from{"from", {"--from", "from", "from_"}, number, "N", "The first index (default: the first from which the terms are defined)"};
constexpr Option index{"index", {"--index", "index", "index"}, text, "NAME", "The name of the index, if the formula does not make it plain"};
constexpr Option theory{"theory", {"--theory", "", "theory"}, texts, "FILE", "A TOML file with assumptions and theorems of your own"};

Option subject(std::string_view help) {
    return {"expr", {"FORMULA", "expr", "formula"}, formula, "", help, true};
}

std::vector<Command> make_commands() {
    const Options output{
        {"detail", {"--detail", "detail"}, text, "LEVEL", "How much working to show: brief, normal or full"},
        {"format", {"--format", "format"}, text, "FORMAT", "text, json, markdown, latex, html, or svg for the figure alone"},
        {"output", {"-o,--output"}, text, "FILE", "Write a .txt, .json, .md, .tex, .pdf, .html or .svg file"},
        {"fragment", {"--fragment", "fragment"}, flag, "", "LaTeX to \\input or HTML to embed, not a whole document"},
        {"width", {"--width"}, integer, "COLUMNS", "The width of text (default: the terminal's)"}};
    const Options given{step, alpha, delta, sequences};
    const Options context{set, where, from, index};
    const Options query = given + Options{
        {"assumptions", {"--assumption", "assumptions", "assumptions"}, texts, "NAME", "An assumption to check, such as A3 or D2"},
        {"theorem", {"--theorem", "theorem", "theorem"}, text, "ID", "A theorem whose conditions to check; `stepcheck theorems` lists them"},
        {"conditions", {"--condition", "conditions", "conditions"}, texts, "CONDITION", "A condition of your own, such as 'sum(a*delta) < inf'"}} +
        context + Options{theory};
    const Options simulation{
        {"method", {"--method", "method", "method"}, text, "NAME", "sa, sgd, fixed-point or spsa (default: spsa given delta, else sgd)"},
        {"problem", {"--problem", "problem", "problem"}, components, "PROBLEM", "A formula in x1, x2, …, or quadratic, skewed, double-well, contraction or rotation"},
        {"field", {"--field", "field", "field"}, components, "FORMULAS", "The problem for the method sa, with commas between the components"},
        {"bias", {"--bias", "bias", "bias"}, components, "FORMULAS", "For sa, the bias: a formula in n and x1, x2, … for each coordinate, or one for all"},
        {"noise", {"--noise", "noise", "noise"}, number, "FORMULA", "The standard deviation of the noise (default: 0.1, or the problem's own)"},
        {"dimension", {"--dimension", "dimension", "dimension"}, integer, "D", "Of a built-in problem, or of a formula in a plain x"},
        {"start", {"--start", "start", "start"}, components, "POINT", "The first iterate, such as 1,0, or one number for all coordinates"},
        {"solution", {"--solution", "solution", "solution"}, components, "POINT", "Measure the error from this point, not as the size of the field"},
        {"steps", {"--steps", "steps", "steps"}, integer, "N", "The steps of each run (default: 100000)"},
        {"runs", {"--runs", "runs", "runs"}, integer, "N", "The number of runs (default: 1000)"},
        {"seed", {"--seed", "seed", "seed"}, integer, "N", "Chooses the random numbers (default: 1)"},
        {"threads", {"--threads", "threads", "threads"}, integer, "N", "Does not change the result (default: one for each core)"},
        {"oracle", {"--oracle", "oracle"}, flag, "", "Measure the bias and variance of the SPSA estimate against delta"},
        {"sweep", {"--sweep", "sweep"}, flag, "", "Fit the rate on a grid of the free parameters (default: of n^-b and n^-c)"},
        {"ranges", {"--range", "ranges", "ranges"}, ranges, "NAME=LOW:HIGH[:COUNT]", "One side of that grid, such as b=0.5:1:11"}};
    return {
        {"check", "Check assumptions on a step size, clause by clause",
         query + Options{{"to", {"--to", "to", "to"}, number, "N", "The last index of a run that ends: check its terms, and nothing about large n"}} + output,
         {"check --a '1/n'", "check --a '0.2/(k+10)^0.602' --delta '0.1/k^0.101' --assumption D2", "check --a 'n^-b' --set b=0.7 --condition 'sum(a^3) < inf'",
          "check --a 'a(n+1) = a(n)/(1 + a(n)), a(1) = 1'", "check --a 'min(n/100, (1 + cos(pi*n/10000))/2)' --to 10000", "check --condition 'sum(a) = inf, n*a -> 0'"}},
        {"region", "Find the parameter values at which assumptions hold", query + output,
         {"region --a 'n^-b' --delta 'n^-c' --assumption D2", "region --a 'A/(n^b*log(n)^p)' --where 'A > 0' --assumption B4",
          "region --a 'n^-b' --delta 'n^-c' --theorem zo-sgd -o region.svg"}},
        {"prove", "Show step by step how a convergence theorem applies", query + output,
         {"prove --a 'n^-b' --delta 'n^-c' -o answer.tex", "prove --a '1/(n+1)' --theorem sgd --detail full"}},
        {"theorems", "List the theorems, show one, or see which apply",
         Options{{"theorem", {"ID", "theorem"}, text, "", "The theorem to show"}} + given + context + Options{theory} + output,
         {"theorems", "theorems zo-sgd", "theorems --a '1/n' --delta 'n^(-1/6)'"}},
        {"series", "Decide whether a series converges", Options{subject("The term of the series")} + context + output,
         {"series '1/(n*log(n)^2)'", "series '1/(n^b*log(n)^p)'", "series '(-1)^n/sqrt(n)'"}},
        {"limit", "Find the limit of a sequence", Options{subject("The sequence")} + context + output,
         {"limit '(1+1/n)^n'", "limit '(1-n^-b)^n' --where 'b > 0'"}},
        {"sum", "Compute a sum to digits that are proved",
         Options{subject("The term of the series"), from, {"to", {"--to", "to", "to"}, number, "M", "The last index, for a partial sum"},
                 {"digits", {"--digits", "digits", "digits"}, integer, "D", "How many significant digits to prove (default: 30)"}, set, index} + output,
         {"sum 'n^-1.002' --digits 50", "sum '1/n' --to 10^12"}},
        {"bound", "Find from which index Doob's inequality keeps the noise small",
         Options{step, alpha, delta, {"sequences", {"", "sequences"}, formulas, "", "a and, if there is one, delta"},
                 {"variance", {"--variance", "variance", "variance"}, number, "C", "The noise has variance at most C, or C/delta^2 given delta", true},
                 {"eps", {"--eps", "eps", "eps"}, number, "E", "The size that the summed noise should stay below", true},
                 {"prob", {"--prob", "prob", "prob"}, number, "P", "Find the first index at which the bound is at most P"},
                 {"from", from.names, number, "N", "Find the bound from this index on, in place of a probability"}, set, index} + output,
         {"bound --a '1/n' --delta 'n^(-1/6)' --variance 1 --eps 0.1 --prob 0.05", "bound --a '1/n' --variance 1 --eps 0.1 --from 10000"}},
        {"simulate", "Run a recursion with your step size, and plot its error", query + simulation + output,
         {"simulate --a '1/n' --delta 'n^(-1/6)'", "simulate --a '1/n' --problem rotation",
          "simulate --a '0.3/n^0.7' --problem '(x1-1)^2 + (x1-x2)^2' -o data.csv", "simulate --oracle", "simulate --sweep -o rates.svg"}},
        {"parse", "Show how a formula is read", Options{subject("A formula in any accepted spelling"), index} + output,
         {R"(parse 'a_k = \frac{1}{\sqrt{k}}')", "parse 'lr / (1 + decay*step)' --format latex --fragment"}},
        {"batch", "Answer JSON requests, one a line, in order",
         {{"file", {"FILE"}, text, "", "The requests (default: standard input)"},
          {"jobs", {"--jobs,-j"}, integer, "N", "How many requests to work on at once (default: 1)"}, theory},
         {R"(batch <<< '{"op": "series", "expr": "1/n^2"}')", "batch --jobs 8 < requests.jsonl > replies.jsonl"}}};
}
// clang-format on

} // namespace

std::string_view Option::name(Interface interface) const {
    const std::string_view all = names[static_cast<std::size_t>(interface)];
    return all.substr(0, all.find(','));
}

const std::vector<Command>& commands() {
    static const std::vector<Command> table = make_commands();
    return table;
}

const Command& command_named(std::string_view name, std::string_view kind) {
    std::vector<std::string_view> names;
    for (const Command& command : commands()) {
        if (command.name == name)
            return command;
        names.push_back(command.name);
    }
    throw unknown_name(kind, name, names);
}

} // namespace stepcheck
