#include "output/reports/advice_words.hpp"

#include "engine/regions/geometry.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/operations.hpp"
#include "numerics/domain/schedules.hpp"
#include "output/reports/clause_words.hpp"
#include "output/reports/region_words.hpp"
#include "theory/assessment/rate.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

Text symbol_of(const Assessment& assessment, const std::string& sequence) {
    return find_sequence(assessment, sequence)->role.symbol;
}

Text equations_of(const Assessment& assessment, const std::vector<NamedSequence>& sequences) {
    std::vector<Text> items;
    items.reserve(sequences.size());
    for (const auto& [name, formula] : sequences)
        items.push_back(equation_as_read(symbol_of(assessment, name), formula));
    return listing(items);
}

/// The range in the user's own notation: in decimals beside a decimal.
Text range_of(const Repair& repair) {
    const auto is_decimal = [](const Formula& value) {
        return value.op() == Op::number && value.is_decimal() && !value.value().is_integer();
    };
    const bool in_decimals = is_decimal(repair.current) || std::ranges::any_of(repair.kept, [&](const auto& kept) {
                                 return is_decimal(kept.second);
                             });
    if (!in_decimals || !repair.range.is_linear() || is_everything(repair.range))
        return conditions_of(repair.range);
    std::vector<Text> pieces;
    for (const auto& [lower, upper] : intervals_of(repair.range, repair.exponent)) {
        const Formula name = Formula::parameter(repair.exponent);
        if (!upper || lower == upper) {
            const Op relation = upper ? Op::equal : lower->belongs ? Op::greater_equal : Op::greater;
            pieces.emplace_back(Formula(relation, {name, Formula::decimal(lower->value)}));
            continue;
        }
        const Text below = Formula(upper->belongs ? Op::less_equal : Op::less, {name, Formula::decimal(upper->value)});
        pieces.push_back(
            lower ? markup(lower->belongs ? R"($#1 \le #2$)" : "$#1 < #2$", {Formula::decimal(lower->value), below})
                  : below);
    }
    return join(pieces, " or ");
}

Text explain_gain(const Assessment& assessment) {
    const Rate& rate = *assessment.theorem->rate;
    std::vector<Text> cases;
    cases.reserve(rate.gain_when.size());
    for (const Condition& condition : rate.gain_when)
        cases.push_back(statement_of(assessment, condition));
    return markup("#1 bound also needs the gain condition #2.",
                  {cases.empty() ? "The" : "When " + listing(cases) + ", the", markup(rate.gain)});
}

Text explain_best(const Assessment& assessment, const RateFinding& finding) {
    if (!finding.best)
        return {};
    const BestRate& best = *finding.best;
    const Text point = values_of(Point(best.point.begin(), best.point.end()));
    if (finding.value && best.attained && evaluate_exactly(*finding.value) == best.rate)
        return markup("No power laws that satisfy the theorem give a higher $r$.");
    const Text among = assessment.parameters.empty() ? "Among power laws that satisfy the theorem" : "In the region";
    if (best.point.empty())
        return markup("#1 the rate is $r = #2$.", {among, readable(best.rate)});
    if (best.attained)
        return markup("#1 the best rate is $r = #2$, reached at #3.", {among, readable(best.rate), point});
    return markup("#1 $r$ comes as close as one likes to $#2$, towards #3, but does not reach it.",
                  {among, readable(best.rate), point});
}

Text indexes_of(const Occurrence& run) {
    if (run.last == run.first)
        return markup("at $n = #1$", {Formula(run.first)});
    return run.last ? markup(R"(for $#1 \le n \le #2$)", {Formula(run.first), Formula(*run.last)})
                    : markup("at $n = #1$ (and perhaps later)", {Formula(run.first)});
}

/// Steps that break a sign condition early on, although it holds in the end.
Text explain_early_signs(const Assessment& assessment, const AssessedSequence& sequence, const Rational& start,
                         Detail depth) {
    const auto holds = [&](const Condition& sign) {
        const auto clause = find_clause(assessment, sign);
        return clause && assessment.clauses[*clause].outcome.verdict == Verdict::holds;
    };
    if (sequence.formula.has_parameter() || !std::ranges::all_of(sequence.role.sign, holds))
        return {};
    const EarlySteps steps = find_early_steps(sequence.formula, start);
    const Text symbol = sequence.role.symbol;
    std::vector<Text> faults;
    if (steps.negative.found)
        faults.push_back("negative " + indexes_of(*steps.negative.found));
    // Zeros that go on for ever are no early accident.
    if (steps.zero.found && steps.ends_positive)
        faults.push_back("zero " + indexes_of(*steps.zero.found));
    if (!faults.empty())
        return markup("Although $#1$ is #2, only large $n$ matters here.", {symbol, listing(faults)});
    const bool is_proved =
        steps.negative.coverage.kind == Coverage::Kind::all && steps.zero.coverage.kind == Coverage::Kind::all;
    return depth == Detail::full && is_proved ? markup(R"($#1 > 0$ for every $n \ge #2$.)", {symbol, Formula(start)})
                                              : Text();
}

/// A bound that the theorem's source asks of every term, such as a(n) ≤ 1.
Text explain_early_bound(const Assessment& assessment, const Condition& bound, const Rational& start) {
    if (bound.kind != Condition::Kind::eventually || bound.relation == Op::equal || bound.relation == Op::not_equal)
        return {};
    const bool is_strict = bound.relation == Op::less || bound.relation == Op::greater;
    const bool is_upper = bound.relation == Op::less || bound.relation == Op::less_equal;
    const Formula subject = instance_of(assessment, bound.subject);
    const Formula limit = instance_of(assessment, bound.bound);
    const Formula breach(is_strict ? Op::greater_equal : Op::greater,
                         is_upper ? std::vector{subject, limit} : std::vector{limit, subject});
    const std::optional<Occurrence> run = breach.has_parameter() ? std::nullopt : find_first(breach, start).found;
    if (!run)
        return {};
    const auto symbols = [&](const Formula& part) { return in_symbols(part, assessment); };
    return markup("As published, the theorem asks for #1 at every step, and this fails #2.",
                  {Formula(bound.relation, {symbols(bound.subject), symbols(bound.bound)}), indexes_of(*run)});
}

} // namespace

Text advice_of(const Repair& repair) {
    const Text change = is_everything(repair.range) ? markup("take any $#1$", {Formula::parameter(repair.exponent)})
                                                    : "take " + range_of(repair);
    return repair.kept.empty()
               ? change
               : markup("keep #1 and #2", {values_of(Bindings(repair.kept.begin(), repair.kept.end())), change});
}

Text explain_repairs(const Assessment& assessment, const Finding& finding) {
    constexpr std::size_t largest_example = 30;
    const AssessedSequence* step = finding.outcome.verdict == Verdict::fails ? find_sequence(assessment, "a") : nullptr;
    if (const std::optional<Rational> end = step != nullptr ? find_end_of_schedule(step->formula) : std::nullopt)
        return markup("This looks like a schedule for a run that ends near $n = #1$, and the conditions are about runs "
                      "that never end. To check the run itself, give its last index: #2.",
                      {Formula(*end), code("--to " + end->to_string())});
    const Repairs found = find_repairs(assessment, finding);
    std::vector<Text> options;
    std::vector<Text> examples;
    for (const Repair& repair : found.repairs) {
        options.push_back(
            markup("#1 in #2", {advice_of(repair), equations_of(assessment, {{repair.sequence, repair.family}})}));
        if (repair.example.size() <= largest_example)
            examples.push_back(equations_of(assessment, {{repair.sequence, repair.example}}));
    }
    if (!options.empty())
        return sentences({"To mend it, " + join(options, ", or ") + ".",
                          examples.empty() ? Text() : "For example, take " + listing(examples, "or") + "."});
    if (!found.replacement)
        return {};
    const Replacement& replacement = *found.replacement;
    return markup(
        "No change to one exponent was found that mends it. A power law would: take #1 with #2, for example #3.",
        {equations_of(assessment, replacement.families),
         is_everything(replacement.range) ? Text("any exponent") : conditions_of(replacement.range),
         equations_of(assessment, replacement.example)});
}

Paragraph example_note(const Assessment& assessment) {
    return {
        Text("No sequence was given. This is the simplest example that was found among powers, logarithms and signs") +
        (assessment.question.takes_any_sign ? "; none was found that keeps its sign." : ".")};
}

Paragraph negative_bases_note(const Formula& granted) {
    return {markup(
        "This account takes for granted that $#1$. Elsewhere a power has a negative base, and is real only at isolated "
        "exponents. Those are not decided until the exponent has a value.",
        {granted})};
}

Text explain_rate(const Assessment& assessment, Detail depth) {
    const std::optional<RateFinding> finding = find_rate(assessment);
    if (!finding || (!assessment.parameters.empty() && !finding->best))
        return {};
    const Rate& rate = *assessment.theorem->rate;
    const bool is_numeric = assessment.parameters.empty();
    if (is_numeric && !finding->value)
        return depth == Detail::brief
                   ? Text()
                   : sentences({"No rate is given, because the known bound is for true power laws in "
                                "a certain range, which these sequences were not shown to be.",
                                explain_best(assessment, *finding)});
    std::vector<Text> laws;
    laws.reserve(assessment.theorem->sequences.size());
    for (const std::string& name : assessment.theorem->sequences)
        laws.push_back(markup("$#1$ of order $#2$",
                              {symbol_of(assessment, name), power_law_of(find_sequence(assessment, name)->role)}));
    const Text value =
        finding->value ? markup("$#1 = #2$", {finding->formula, *finding->value}) : Text(finding->formula);
    const Text claim = markup("#1 is $O(n^{-r})$ with $r = #2$, for #3.", {markup(rate.error), value, listing(laws)});
    // Where these very sequences need the gain condition, the claim would be false without it.
    std::vector<Text> premises{markup(rate.assumes), finding->needs_gain
                                                         ? markup("the gain condition #1 holds", {markup(rate.gain)})
                                                         : Text()};
    std::erase(premises, Text());
    const bool others_need_gain =
        is_numeric ? !finding->needs_gain && finding->best && finding->best->needs_gain : !rate.gain.empty();
    return sentences({premises.empty() ? claim : markup("If #1, then #2", {join(premises, ", and if "), claim}),
                      explain_best(assessment, *finding), others_need_gain ? explain_gain(assessment) : Text()});
}

Text explain_domain(const Text& symbol, const Domain& domain, bool start_is_stated, Detail depth) {
    const Formula start(domain.start);
    const Coverage& coverage = domain.coverage;
    if (coverage.kind == Coverage::Kind::up_to && coverage.last >= domain.start)
        return markup(
            R"(#1 is proved to be defined for $#2 \le n \le #3$ only; terms beyond that were not checked one by one.)",
            {symbol, start, Formula(coverage.last)});
    if (coverage.kind == Coverage::Kind::up_to)
        return markup(R"(#1 could not be proved to be defined at $n = #2$.)", {symbol, start});
    if (coverage.kind == Coverage::Kind::parameters)
        return depth == Detail::full
                   ? markup("#1 may have undefined early terms for some values of the parameters.", {symbol})
                   : Text();
    if (!start_is_stated && domain.start > 1)
        return markup("#1 is undefined at $n = #2$, and defined from $n = #3$ on.",
                      {symbol, Formula(domain.start - 1), start});
    return depth == Detail::full ? markup(R"(#1 is defined for every $n \ge #2$.)", {symbol, start}) : Text();
}

Text explain_early_terms(const Assessment& assessment, Detail depth) {
    std::vector<Text> items;
    Rational start = assessment.question.from.value_or(1);
    for (const AssessedSequence& sequence : assessment.sequences) {
        start = std::max(start, sequence.domain.start);
        if (sequence.domain.start == 1 && first_index_of(assessment.question, sequence.role.name) < 1)
            items.push_back(markup("$#1$ is undefined at $n = 0$, where code usually starts.", {sequence.role.symbol}));
        items.push_back(
            explain_domain(sequence.role.symbol, sequence.domain, assessment.question.from.has_value(), depth));
        items.push_back(explain_early_signs(assessment, sequence, sequence.domain.start, depth));
    }
    if (assessment.theorem != nullptr && assessment.overall.outcome.verdict == Verdict::holds) {
        for (const Condition& bound : assessment.theorem->every_term)
            items.push_back(explain_early_bound(assessment, bound, start));
    }
    return sentences(std::move(items));
}

} // namespace stepcheck::detail
