#include "output/reports/series_report.hpp"

#include "language/formulas/evaluate.hpp"
#include "numerics/sums/sum.hpp"
#include "output/reports/advice_words.hpp"
#include "output/reports/evidence_table.hpp"
#include "output/reports/region_figure.hpp"
#include "output/reports/region_words.hpp"
#include "theory/assessment/case_groups.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

using Role = Paragraph::Role;

constexpr int digits_shown = 15;

Blocks opening(const Text& role, const FormulaQuestion& question) {
    Text text = role + equation_as_read(markup("$f(n)$"), question.typed);
    if (!question.set.empty())
        text += ",  with " + values_of(question.set);
    if (!is_everything(question.allowed))
        text += ",  where " + conditions_of(question.allowed);
    return {{Paragraph{text}}};
}

template <class Answer>
bool is_single(const FormulaQuestion& question, const Cases<Answer>& cases) {
    return cases.size() == 1 && !question.formula.has_parameter();
}

/// Unlike the region of a `CaseGroup`, this says nothing outside the allowed values.
template <class Answer>
Region region_with(typename Answer::Verdict verdict, const Cases<Answer>& cases) {
    Region region;
    for (const auto& [cell, answer] : cases) {
        if (answer.verdict() == verdict)
            region.add(cell);
    }
    return simplified(region);
}

Text series_verdict(SeriesVerdict verdict) {
    switch (verdict) {
    case SeriesVerdict::converges: return markup("The series **converges**.");
    case SeriesVerdict::diverges: return markup("The series **diverges**.");
    default: return markup("Whether the series converges is **not decided**.");
    }
}

Text certified_value(const FormulaQuestion& question) {
    const Domain& domain = question.domain;
    const auto enclosure = domain.coverage.kind == Coverage::Kind::all
                               ? enclose_convergent_sum(question.formula, domain.start, digits_shown)
                               : std::nullopt;
    if (!enclosure || enclosure->value.empty())
        return {};
    return markup("Its sum from $n = #1$ is $#2$, to #3 proved #4.",
                  {Formula(domain.start), number_text(enclosure->value), std::to_string(enclosure->digits),
                   enclosure->digits == 1 ? "digit" : "digits"});
}

Blocks single_series(const FormulaQuestion& question, const SeriesAnswer& answer, Detail depth) {
    Blocks blocks;
    append(blocks, series_verdict(answer.verdict()), Role::answer);
    if (depth == Detail::brief) {
        append(blocks, capitalised(explain_series(question.formula, answer, depth)) + ".", Role::body);
        return blocks;
    }
    append(blocks, explain_series(question.formula, answer, depth), Role::body);
    append(blocks,
           sentences({explain_domain("The term", question.domain, question.start_is_stated, depth),
                      answer.verdict() == SeriesVerdict::converges ? certified_value(question) : Text()}),
           Role::body);
    append(blocks, second_opinion_blocks(question.formula, answer, depth));
    return blocks;
}

Text series_regions(const FormulaQuestion& question, const Cases<SeriesAnswer>& cases) {
    const auto extent = [&](SeriesVerdict verdict) {
        return simplified(region_with(verdict, cases), question.allowed);
    };
    const Region converges = extent(SeriesVerdict::converges);
    const Region diverges = extent(SeriesVerdict::diverges);
    const Region unknown = extent(SeriesVerdict::unknown);
    const Region undefined = extent(SeriesVerdict::undefined);
    std::vector<Text> parts;
    if (!converges.is_empty())
        parts.push_back(markup("The series **converges #1**.", {when(converges, unknown.is_empty())}));
    if (!diverges.is_empty() && (converges.is_empty() || !unknown.is_empty() || !undefined.is_empty()))
        parts.push_back(
            markup(parts.empty() ? "The series **diverges #1**." : "It diverges #1.", {when(diverges, false)}));
    if (!unknown.is_empty())
        parts.push_back(
            markup("#1 is **not decided** #2.", {parts.empty() ? "The series" : "It", when(unknown, false)}));
    if (!undefined.is_empty())
        parts.push_back(markup("The terms are undefined or not real for large $n$ #1.", {when(undefined, false)}));
    return sentences(std::move(parts));
}

template <class Answer>
Table table_of(const std::vector<CaseGroup<Answer>>& groups, const Text& title, const auto& phrase) {
    Table table{.header = {"when", title}};
    for (const CaseGroup<Answer>& group : groups)
        table.rows.push_back({conditions_of(group.region, true), phrase(group.answer)});
    return table;
}

Blocks parametric_series(const FormulaQuestion& question, const Cases<SeriesAnswer>& cases, Detail depth) {
    Blocks blocks;
    append(blocks, series_regions(question, cases), Role::answer);
    if (depth == Detail::brief)
        return blocks;
    const auto phrase = [&](const SeriesAnswer& answer) {
        return explain_group(answer, parameters_of(question.formula));
    };
    if (const auto groups = group_by_test(question.formula, cases, question.allowed); groups.size() == 1)
        append(blocks, "The series" + introduce_test(groups[0].answer, phrase(groups[0].answer)) + ".", Role::body);
    else
        blocks.push_back({table_of(groups, "test", phrase)});
    const std::set<std::string> names = parameters_of(question.formula);
    RegionPlot plot{.regions = {{"converges", region_with(SeriesVerdict::converges, cases)}},
                    .unknown = region_with(SeriesVerdict::unknown, cases)};
    const Region open =
        unite(unite(plot.unknown, region_with(SeriesVerdict::undefined, cases)), complement(question.allowed));
    plot.conditions = {{"converges", plot.regions[0].region, open, true}};
    append(blocks, describe_region(plot.regions[0].region, plot.unknown, {names.begin(), names.end()}), Role::body);
    if (std::optional<Figure> figure = region_figure(plot))
        blocks.push_back({*std::move(figure)});
    return blocks;
}

/// "= 2.718…", unless the limit is a plain number or too near a tie to print.
Text approximately(const Formula& value) {
    constexpr long precision = 256;
    if (value.has_parameter() || evaluate_exactly(value))
        return {};
    const Ball ball = value_of_constant(value, precision);
    return ball.is_positive() || ball.is_negative()
               ? markup(R"($\approx #1$)", {number_text(ball.to_string(digits_shown))})
               : Text();
}

Text limit_verdict(const LimitAnswer& answer) {
    switch (answer.verdict()) {
    case LimitVerdict::finite:
        return markup(
            "The limit is **$#1$**#2.",
            {answer.value(), approximately(answer.value()).empty() ? Text() : " " + approximately(answer.value())});
    case LimitVerdict::plus_infinity: return markup(R"(The limit is **$\infty$**.)");
    case LimitVerdict::minus_infinity: return markup(R"(The limit is **$-\infty$**.)");
    case LimitVerdict::none: return markup("The limit **does not exist**.");
    default: return markup("The limit is **not decided**.");
    }
}

} // namespace

Document series_report(const FormulaQuestion& question, const Cases<SeriesAnswer>& cases, Detail depth) {
    Blocks blocks = opening(markup(R"(The series $\sum f(n)$ with )"), question);
    append(blocks, is_single(question, cases) ? single_series(question, cases[0].answer, depth)
                                              : parametric_series(question, cases, depth));
    return {"Convergence of a series", std::move(blocks), false};
}

Document limit_report(const FormulaQuestion& question, const Cases<LimitAnswer>& cases, Detail depth) {
    Blocks blocks = opening(markup(R"(The limit as $n \to \infty$ of )"), question);
    const auto groups = group_by_limit(cases, question.allowed);
    if (groups.size() == 1) {
        const LimitAnswer& answer = groups[0].answer;
        append(blocks, limit_verdict(answer), Role::answer);
        if (depth != Detail::brief || answer.verdict() == LimitVerdict::unknown)
            append(blocks,
                   cases.size() == 1 ? explain_limit(question.formula, answer, std::max(depth, Detail::normal))
                                     : "This is so for all values of the parameters.",
                   Role::body);
    } else {
        append(blocks, markup("The limit **depends** on the parameters."), Role::answer);
        blocks.push_back({table_of(groups, "the sequence", [](const LimitAnswer& answer) {
            return explain_limit({}, answer, Detail::brief);
        })});
    }
    if (depth == Detail::full)
        append(blocks, explain_domain("The sequence", question.domain, question.start_is_stated, depth), Role::body);
    return {"The limit of a sequence", std::move(blocks), false};
}

} // namespace stepcheck::detail
