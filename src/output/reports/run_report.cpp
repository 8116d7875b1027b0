#include "output/reports/run_report.hpp"

#include "output/reports/clause_words.hpp"
#include "output/reports/region_words.hpp"

namespace stepcheck::detail {
namespace {

Text value_text(const std::optional<Enclosure>& enclosure) {
    constexpr std::int64_t enough_digits = 4;
    if (!enclosure)
        return "not found within the limit on work";
    return enclosure->digits >= enough_digits
               ? number_text(enclosure->value)
               : markup("between #1 and #2", {number_text(enclosure->lower), number_text(enclosure->upper)});
}

Text bound_text(const FiniteRun& run) {
    std::vector<Text> numbers{Formula(run.first), Formula(run.last), number_text(run.largest_lipschitz)};
    for (const std::string& share : run.bound)
        numbers.push_back(number_text(share));
    const bool has_delta = run.bound.size() > 2;
    return markup(
               R"(Suppose that each step is $x_{n+1} = x_n - a(n) g_n$, that $\nabla f$ is Lipschitz with a constant $L \le #3$, and that $f$ starts at most $\Delta$ above its infimum. )",
               numbers) +
           markup(
               has_delta
                   ? R"(Suppose also that, given the past, $g_n$ estimates $\nabla f(x_n)$ with a bias of at most $C_1 \delta_n^2$ and a variance of at most $C_2/\delta_n^2$. Then $$\min_{#1 \le n \le #2} E\|\nabla f(x_n)\|^2 \le #4\,\Delta + #5\,L C_2 + #6\,C_1^2.$$)"
                   : R"(Suppose also that, given the past, $g_n$ estimates $\nabla f(x_n)$ without bias and with a variance of at most $\sigma^2$. Then $$\min_{#1 \le n \le #2} E\|\nabla f(x_n)\|^2 \le #4\,\Delta + #5\,L \sigma^2.$$)",
               numbers);
}

} // namespace

Text answer_of(const FiniteRun& run) {
    const Text range = markup(R"($#1 \le n \le #2$)", {Formula(run.first), Formula(run.last)});
    if (run.verdict == Verdict::holds)
        return markup(
            "For #1 the terms are **sound**: all are defined, and #2.",
            {range, run.sums.size() > 2 ? markup(R"($a(n) \ge 0$ and $\delta_n > 0$)") : "no step is negative"});
    return markup(run.verdict == Verdict::fails ? "For #1 the terms are **not sound**: #2."
                                                : "For #1 the terms are **not decided**: #2.",
                  {range, run.fault});
}

Document run_report(const FiniteRun& run, Detail depth) {
    using Role = Paragraph::Role;
    Blocks blocks;
    append(blocks, sequences_of(Assessment{.question = run.question, .sequences = run.sequences}), Role::body);
    append(blocks, verdict_mark(run.verdict, false) + " " + answer_of(run), Role::answer);
    if (run.verdict == Verdict::holds) {
        Table table{.rows = {{"the largest step", value_text(run.largest_step),
                              run.largest_step
                                  ? markup("#1at $n = #2$",
                                           {run.is_largest_reached ? "" : "nearly reached ", Formula(run.largest_at)})
                                  : Text()}}};
        for (const auto& [term, value] : run.sums)
            table.rows.push_back({call(Op::series, in_symbols(term, run.question.library)), value_text(value), Text()});
        blocks.push_back({std::move(table)});
    }
    if (depth != Detail::brief && !run.bound.empty())
        append(blocks, bound_text(run), Role::body);
    if (depth != Detail::brief)
        append(blocks,
               markup(R"(#1Nothing is claimed about $n \to \infty$.)",
                      {run.bound.empty()
                           ? ""
                           : "These suppositions are assumed, and the bound says nothing of the last iterate. "}),
               Role::note);
    return {"A finite run", std::move(blocks), false};
}

} // namespace stepcheck::detail
