#include "output/reports/clause_words.hpp"

#include "language/formulas/greek.hpp"
#include "output/reports/region_words.hpp"
#include "theory/assessment/boundaries.hpp"
#include "theory/assessment/case_groups.hpp"
#include "theory/assessment/margin.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

using Kind = Condition::Kind;

using InSymbols = std::function<Formula(const Formula&)>;

Text statement_with(const Condition& condition, const InSymbols& in_symbols, bool terse) {
    if (condition.is_quantified()) {
        std::vector<Text> parts;
        parts.reserve(condition.parts.size());
        for (const Condition& part : condition.parts)
            parts.push_back(statement_with(part, in_symbols, terse));
        const Formula& range = condition.bound;
        const Text values = range.arguments().empty()          ? Text(condition.subject)
                            : parameters_of(range).size() == 1 ? Text(range)
                                                               : markup("#1 with #2", {condition.subject, range});
        return markup(parts.size() > 1 ? "#1, together, for #2 #3" : "#1 for #2 #3",
                      {listing(parts), condition.kind == Kind::for_some ? "some" : "every", values});
    }
    const Formula subject = in_symbols(condition.subject);
    const Formula bound = in_symbols(condition.bound);
    const auto comparison = [&] { return Text(to_formula({condition.kind, subject, condition.relation, bound})); };
    switch (condition.kind) {
    case Kind::unbounded: return markup(R"($#1 \to \infty$)", {subject});
    case Kind::bounded: return markup("$#1$ is bounded", {subject});
    case Kind::nonincreasing: return markup("$#1$ is #2non-increasing", {subject, terse ? "" : "eventually "});
    case Kind::nondecreasing: return markup("$#1$ is #2non-decreasing", {subject, terse ? "" : "eventually "});
    case Kind::power_law: return markup("$#1$ is a power law", {subject});
    case Kind::eventually: return terse ? comparison() : markup("#1 for large $n$", {comparison()});
    default: break;
    }
    return condition.kind == Kind::limit && condition.relation == Op::equal ? markup(R"($#1 \to #2$)", {subject, bound})
                                                                            : comparison();
}

bool is_series(const Condition& condition) {
    return condition.kind == Kind::sum_finite || condition.kind == Kind::sum_infinite;
}

/// Whether the engine was asked about the subject itself, as opposed to a difference.
bool asks_about_subject(const Clause& clause) {
    const Condition& condition = clause.asked;
    if (!std::holds_alternative<Cases<SignAnswer>>(clause.answers))
        return condition.kind != Kind::exponents;
    return condition.kind == Kind::eventually && condition.bound == Formula(0) &&
           (condition.relation == Op::greater || condition.relation == Op::greater_equal);
}

bool is_undefined(const Clause& clause) {
    const auto everywhere = [](const auto& cases) {
        return !cases.empty() &&
               std::ranges::all_of(cases, [](const auto& item) { return item.answer.is_undefined(); });
    };
    return std::visit(everywhere, clause.answers);
}

/// For a condition on exponents that fails because a sequence has none.
Text lack_of_exponent(const Assessment& assessment, const Clause& clause) {
    const auto sequence = std::ranges::find(assessment.sequences, clause.instance, &AssessedSequence::formula);
    return markup("$#1$ is no power law", {sequence->role.symbol});
}

/// What is so instead. It never starts with a negation, which would seem to cover the next item of a list too.
Text failure_of(const Assessment& assessment, std::size_t position) {
    const Clause& clause = assessment.clauses[position];
    const Condition& condition = clause.asked;
    const Formula subject = in_symbols(condition.subject, assessment);
    const Formula bound = in_symbols(condition.bound, assessment);
    if (const Condition& whole = clause.condition; whole.kind == Kind::for_every)
        return markup("#1 fails for some #2", {statement_of(assessment, whole.parts[0]),
                                               whole.bound.arguments().empty() ? whole.subject : whole.bound});
    if (clause.condition.is_quantified())
        return "“" + statement_of(assessment, position) + "” is false";
    if (is_undefined(clause) && clause.condition.compares_orders())
        return statement_of(assessment, position) + " is false";
    if (is_undefined(clause))
        return markup("#1 has no meaning, some terms being undefined", {statement_of(assessment, position)});
    if (const auto* series = std::get_if<Cases<SeriesAnswer>>(&clause.answers); series && series->size() == 1)
        return markup(series->front().answer.verdict() == SeriesVerdict::converges ? R"($\sum #1$ converges)"
                      : condition.kind == Kind::sum_finite                         ? R"($\sum #1$ diverges)"
                                                                                   : R"($\sum #1 = -\infty$)",
                      {subject});
    if (condition.kind == Kind::exponents && std::holds_alternative<Cases<PowerLawAnswer>>(clause.answers))
        return lack_of_exponent(assessment, clause);
    if (condition.kind == Kind::limit && condition.relation == Op::equal)
        return markup("$#1$ does not tend to $#2$", {subject, bound});
    switch (condition.kind) {
    case Kind::unbounded: return markup(R"($#1$ does not tend to $\infty$)", {subject});
    case Kind::bounded: return markup("$#1$ is unbounded", {subject});
    case Kind::power_law: return markup("$#1$ is no power law", {subject});
    case Kind::nonincreasing: return markup("$#1$ rises infinitely often", {subject});
    case Kind::nondecreasing: return markup("$#1$ falls infinitely often", {subject});
    case Kind::eventually:
        return markup("$#1$ fails for infinitely many $n$", {Formula(condition.relation, {subject, bound})});
    default: return statement_of(assessment, position) + " is false";
    }
}

/// Words one clause of one finding.
class ClauseWorker {
public:
    ClauseWorker(const Assessment& assessment, const Finding& finding, std::size_t position, Detail depth)
        : assessment_(assessment), finding_(finding), position_(position), clause_(assessment.clauses[position]),
          depth_(depth) {}

    Text work() const {
        return std::visit(
            [&](const auto& cases) {
                if (clause_.condition.is_quantified() &&
                    (clause_.condition.parts.size() > 1 || depth_ == Detail::brief))
                    return depth_ == Detail::brief ? quantified_in_brief()
                           : clause_.outcome.verdict == Verdict::unknown
                               ? explain_obstacle(false, clause_.reason, depth_)
                               : conclusion();
                if (clause_.condition.compares_orders() && is_undefined(clause_) && assessment_.parameters.empty() &&
                    clause_.outcome.verdict == Verdict::holds)
                    return markup(depth_ == Detail::brief ? "both sides are $0$ for large $n$"
                                                          : "Both sides are $0$ for large $n$.");
                const bool is_single =
                    cases.size() == 1 && assessment_.parameters.empty() && !clause_.condition.is_quantified();
                if (!is_single) {
                    const Region open = intersect(clause_.outcome.unknown, granted());
                    return open.is_empty() || depth_ == Detail::brief ? with_parameters(cases) : partly_decided(open);
                }
                if (!cases[0].answer.proof && clause_.outcome.verdict != Verdict::unknown)
                    return depth_ == Detail::brief ? Text("by bounds on the terms")
                                                   : markup("#1. Bounds on the terms place their limit points. #2",
                                                            {opening(), conclusion()});
                if (clause_.outcome.verdict == Verdict::unknown)
                    return sentences({depth_ == Detail::brief ? Text() : opening() + ".",
                                      explain_obstacle(false, clause_.reason, depth_)});
                return worked(cases[0].answer);
            },
            clause_.answers);
    }

private:
    const Assessment& assessment_;
    const Finding& finding_;
    std::size_t position_;
    const Clause& clause_;
    Detail depth_;

    [[nodiscard]] Text opening() const { return instance_in_words(assessment_, position_, shown_instance_of(clause_)); }

    [[nodiscard]] Text quantified_in_brief() const {
        if (clause_.outcome.verdict == Verdict::unknown)
            return explain_obstacle(false, clause_.reason, depth_);
        return clause_.condition.parts.size() > 1
                   ? Text()
                   : std::visit([&](const auto& cases) { return with_parameters(cases); }, clause_.answers);
    }

    /// Where orders are compared, the limit is that of a quotient that the statement does not show.
    [[nodiscard]] Text of_subject(const Text& phrase) const {
        const Condition& stated = clause_.condition.is_quantified() ? clause_.condition.parts[0] : clause_.condition;
        return stated.compares_orders() && stated.bound != 1 ? "the ratio " + phrase : phrase;
    }

    [[nodiscard]] Text worked(const SeriesAnswer& answer) const {
        const Text reason =
            explain_series(depth_ == Detail::brief ? clause_.instance : shown_instance_of(clause_), answer, depth_);
        const bool falls = clause_.asked.kind == Kind::sum_infinite && answer.verdict() == SeriesVerdict::diverges &&
                           clause_.outcome.verdict == Verdict::fails;
        if (depth_ == Detail::brief)
            return falls ? markup(R"(the sum is $-\infty$)") : reason;
        return sentences({opening() + ".", reason,
                          falls ? markup(R"(But its terms are negative, so the sum is $-\infty$.)") : Text()});
    }

    [[nodiscard]] Text worked(const LimitAnswer& answer) const {
        const Text phrase = explain_limit(clause_.instance, answer, Detail::brief);
        const std::optional<Growth> growth = answer.growth();
        const bool shows_growth = growth && growth->order != Formula(1) && growth->kind != Predicate::equal;
        if (depth_ == Detail::brief && answer.verdict() == LimitVerdict::none && !answer.corollary &&
            (clause_.asked.kind == Kind::upper_limit || clause_.asked.kind == Kind::lower_limit))
            return "by bounds on the terms";
        if (depth_ == Detail::brief && answer.corollary && answer.verdict() == LimitVerdict::none &&
            clause_.asked.kind == Kind::bounded)
            return of_subject(clause_.outcome.verdict == Verdict::holds ? "has no limit, but is bounded"
                                                                        : "is unbounded");
        if (depth_ == Detail::brief)
            return answer.corollary && answer.verdict() == LimitVerdict::none
                       ? phrase
                       : of_subject(shows_growth && growth->kind == Predicate::equivalent
                                        ? markup("#1 like $#2$", {phrase, growth->leading})
                                        : phrase);
        const bool is_evident =
            growth && growth->kind == Predicate::equal && !answer.corollary && answer.rewrites.empty();
        const Condition& condition = clause_.asked;
        const bool says_it_all =
            condition == clause_.condition &&
            (condition.kind == Kind::unbounded || (condition.kind == Kind::limit && condition.relation == Op::equal));
        return sentences({is_evident ? opening() + " " + phrase + "."
                                     : opening() + ". " + explain_limit(clause_.instance, answer, depth_),
                          says_it_all ? Text() : conclusion()});
    }

    [[nodiscard]] Text worked(const SignAnswer& answer) const {
        if (clause_.asked.kind == Kind::exponents)
            return depth_ == Detail::brief
                       ? Text()
                       : markup("Here $#1 = #2$, so #3 #4.",
                                {difference(), tidy_value(clause_.instance), statement_of(assessment_, position_),
                                 clause_.outcome.verdict == Verdict::holds ? "holds" : "fails"});
        const Text phrase = explain_sign(clause_.instance, answer, Detail::brief);
        if (depth_ == Detail::brief)
            return asks_about_subject(clause_) ? phrase : markup("the difference $#1$ is #2", {difference(), phrase});
        return depth_ == Detail::full && !answer.rewrites.empty()
                   ? opening() + ". " + explain_sign(clause_.instance, answer, depth_)
                   : opening() + " is " + phrase + ".";
    }

    [[nodiscard]] Text worked(const PowerLawAnswer& answer) const {
        Text phrase = explain_power_law(answer, Detail::brief);
        if (depth_ == Detail::brief)
            return phrase;
        return clause_.asked.kind == Kind::exponents
                   ? markup("#1 has no meaning, since #2.",
                            {statement_of(assessment_, position_), lack_of_exponent(assessment_, clause_)})
                   : opening() + " is " + phrase + ".";
    }

    [[nodiscard]] Formula difference() const { return difference_in_symbols(assessment_, position_); }

    /// Where the finding's sign conditions hold, which the other clauses take for granted.
    [[nodiscard]] Region granted() const {
        return clause_.is_sign ? assessment_.allowed : granted_region(assessment_, finding_);
    }

    [[nodiscard]] Text extent() const {
        const Region region = clause_region(assessment_, finding_, position_);
        if (is_everything(granted()) || !(region.is_empty() || is_everything(region)))
            return when(region);
        return region.is_empty() ? "for none of these values of the parameters"
                                 : "for all these values of the parameters";
    }

    [[nodiscard]] Text partly_decided(const Region& open) const {
        const Text statement = statement_of(assessment_, position_);
        const Region proved = clause_region(assessment_, finding_, position_);
        const Region rest = simplified(open, granted());
        return sentences({opening() + ".",
                          proved.is_empty() ? Text() : markup("We have #1 #2.", {statement, when(proved, false)}),
                          markup("Whether #1 is not decided#2#3.",
                                 {statement, is_everything(rest) ? Text() : " " + when(rest, false),
                                  clause_.reason.empty() ? "" : ": " + clause_.reason})});
    }

    [[nodiscard]] Text conclusion() const {
        const Text statement = statement_of(assessment_, position_);
        if (!assessment_.parameters.empty())
            return markup("So #1 #2.", {statement, extent()});
        return "So " + (clause_.outcome.verdict == Verdict::holds ? statement : failure_of(assessment_, position_)) +
               ".";
    }

    [[nodiscard]] Text with_parameters(const Cases<SeriesAnswer>& cases) const {
        constexpr std::size_t most_groups = 4;
        const auto groups = group_by_test(clause_.instance, cases, granted());
        const auto phrase = [&](const auto& group) {
            return explain_group(group.answer, {assessment_.parameters.begin(), assessment_.parameters.end()});
        };
        if (groups.empty() || (groups.size() > most_groups && depth_ != Detail::full))
            return depth_ == Detail::brief ? Text() : opening() + ". " + conclusion();
        std::vector<Text> reasons;
        reasons.reserve(groups.size());
        for (const auto& group : groups)
            reasons.push_back(groups.size() == 1 ? phrase(group)
                                                 : markup(group.region.cells().size() > 1 ? "#1 (if #2)" : "#1 if #2",
                                                          {phrase(group), conditions_of(group.region)}));
        if (depth_ == Detail::brief)
            return join(reasons, "; ");
        if (groups.size() > 1 || assessment_.parameters.empty())
            return markup(groups.size() > 1 ? "#1 is judged case by case: #2. #3" : "#1: #2. #3",
                          {opening(), join(reasons, "; "), conclusion()});
        const Text outcome = clause_.asked.kind == Kind::sum_finite ? Text("converges")
                             : diverges_upwards()                   ? Text("diverges")
                                                                    : markup(R"(is $\infty$)");
        return markup("#1#2. It #3 #4.",
                      {opening(), introduce_test(groups[0].answer, phrase(groups[0])), outcome, extent()});
    }

    /// Whether diverging and summing to +∞ come to the same here.
    [[nodiscard]] bool diverges_upwards() const {
        const Region failing = intersect(clause_.outcome.fails, granted());
        return std::ranges::none_of(std::get<Cases<SeriesAnswer>>(clause_.answers), [&](const auto& item) {
            return item.answer.verdict() == SeriesVerdict::diverges &&
                   !intersect(Region(item.cell), failing).is_empty();
        });
    }

    [[nodiscard]] Text with_parameters(const Cases<LimitAnswer>& cases) const {
        const std::optional<Growth> growth = common_growth(clause_.instance, cases, granted());
        const bool shows_growth = growth && growth->kind != Predicate::equal;
        if (depth_ == Detail::brief)
            return shows_growth && growth->kind == Predicate::equivalent
                       ? of_subject(markup("behaves like $#1$", {growth->leading}))
                       : Text();
        const Text subject = shows_growth ? markup("$#1 #2$", {opening(), relation_to(*growth)}) : opening();
        const Condition& condition = clause_.asked;
        if (condition.kind == Kind::limit && condition.relation == Op::equal && !condition.bound.has_parameter() &&
            condition == clause_.condition)
            return markup("#1 tends to $#2$ #3.", {subject, condition.bound, extent()});
        return subject + ". " + conclusion();
    }

    template <class Answer>
    [[nodiscard]] Text with_parameters(const Cases<Answer>& /*cases*/) const {
        if (depth_ == Detail::brief)
            return {};
        if (clause_.asked.kind == Kind::exponents && !assessment_.parameters.empty()) {
            const Text statement = statement_of(assessment_, position_);
            return markup(extent() == "exactly when " + statement ? "The exponents must satisfy #1."
                                                                  : "The exponents satisfy #1 #2.",
                          {statement, extent()});
        }
        const Condition& condition = clause_.asked;
        if (assessment_.parameters.empty() || clause_.condition.is_quantified())
            return opening() + ". " + conclusion();
        if (condition.kind == Kind::power_law)
            return markup("#1 is a power law #2.", {opening(), extent()});
        const bool is_strict =
            condition.kind == Kind::eventually && (condition.relation == Op::less || condition.relation == Op::greater);
        if (condition.kind == Kind::eventually &&
            (condition.relation == Op::equal || condition.relation == Op::not_equal))
            return opening() + ". " + conclusion();
        return markup("#1 is #2 for large $n$ #3.", {opening(), is_strict ? "positive" : "non-negative", extent()});
    }
};

} // namespace

Formula difference_in_symbols(const Assessment& assessment, std::size_t clause) {
    const Condition& condition = assessment.clauses[clause].asked;
    const Formula subject = in_symbols(condition.subject, assessment);
    if (condition.kind == Kind::eventually || condition.kind == Kind::exponents) {
        const Formula bound = in_symbols(condition.bound, assessment);
        return condition.relation == Op::less || condition.relation == Op::less_equal ? bound - subject
                                                                                      : subject - bound;
    }
    const Formula next = in_symbols(substitute_index(condition.subject, Formula::index() + 1), assessment);
    return condition.kind == Kind::nonincreasing ? subject - next : next - subject;
}

Text instance_in_words(const Assessment& assessment, std::size_t clause, const Formula& instance) {
    const Clause& worked = assessment.clauses[clause];
    const Condition& condition = worked.asked;
    if (condition.kind == Kind::exponents)
        return instance;
    const Formula subject = asks_about_subject(worked) ? in_symbols(condition.subject, assessment)
                                                       : difference_in_symbols(assessment, clause);
    if (to_plain(Text(subject)) == to_plain(Text(instance)) && instance.has_definition())
        return markup(is_series(condition) ? R"($\sum #1$)" : "$#1$", {subject});
    return markup(is_series(condition) ? R"($\sum #1 = \sum #2$)" : "$#1 = #2$", {subject, instance});
}

Text statement_of(const Condition& condition, const Library& library, const Bindings& constants) {
    return statement_with(condition, [&](const Formula& part) { return in_symbols(part, library, constants); }, false);
}

Text statement_of(const Assessment& assessment, const Condition& condition) {
    return statement_with(condition, [&](const Formula& part) { return in_symbols(part, assessment); }, false);
}

Text statement_of(const Assessment& assessment, std::size_t clause) {
    return statement_of(assessment, assessment.clauses[clause].condition);
}

Text short_statement_of(const Assessment& assessment, std::size_t clause) {
    const Condition& condition = assessment.clauses[clause].condition;
    // In a/(n + A)^alpha the gain has the name of the sequence.
    const bool has_short_names = std::ranges::all_of(assessment.sequences, [&](const AssessedSequence& sequence) {
        const std::string& stem = sequence.role.symbol.name();
        return is_letter_name(stem) && !parameters_of(sequence.typed).contains(stem) &&
               std::ranges::count(assessment.parameters, stem) == 0;
    });
    const auto without_index = [](const Formula& part) {
        return map_sequences(part, [](const Formula& term) {
            return term[0].op() == Op::index ? Formula::parameter(term.name()) : term;
        });
    };
    const auto symbols = [&](const Formula& part) { return in_symbols(part, assessment); };
    bool keeps_index = !has_short_names;
    const Text full = statement_with(
        condition,
        [&](const Formula& part) {
            keeps_index = keeps_index || part.has_definition() || without_index(symbols(part)).has_index();
            return symbols(part);
        },
        true);
    return keeps_index
               ? full
               : statement_with(condition, [&](const Formula& part) { return without_index(symbols(part)); }, true);
}

Text failures_of(const Assessment& assessment, const Finding& finding) {
    std::vector<Text> failures;
    for (const std::size_t clause : finding.clauses)
        if (assessment.clauses[clause].outcome.verdict == Verdict::fails)
            if (Text failure = failure_of(assessment, clause); std::ranges::count(failures, failure) == 0)
                failures.push_back(std::move(failure));
    return listing(failures);
}

Text name_of(const Finding& finding) {
    if (finding.kind != Finding::Kind::assumption)
        return code(finding.name);
    std::string name;
    for (const char character : finding.name)
        name += character == '\'' ? "′" : std::string(1, character);
    return name.empty() ? "all together" : "(" + name + ")";
}

Text verdict_mark(Verdict verdict, bool with_word) {
    switch (verdict) {
    case Verdict::holds: return mark(Mark::holds, with_word ? "holds" : "");
    case Verdict::fails: return mark(Mark::fails, with_word ? "fails" : "");
    case Verdict::depends: return mark(Mark::depends, with_word ? "depends" : "");
    case Verdict::unknown: break;
    }
    return mark(Mark::unknown, with_word ? "unknown" : "");
}

Text sequences_of(const Assessment& assessment) {
    std::vector<Text> items;
    items.reserve(assessment.sequences.size());
    for (const AssessedSequence& sequence : assessment.sequences)
        items.push_back(equation_as_read(sequence.role.symbol, sequence.typed));
    Text text = join(items, ",  ");
    if (!assessment.question.set.empty())
        text += ",  with " + values_of(assessment.question.set);
    if (!assessment.question.where.empty())
        text += ",  where " + listing({assessment.question.where.begin(), assessment.question.where.end()});
    return text;
}

Text work_clause(const Assessment& assessment, const Finding& finding, std::size_t clause, Detail depth) {
    return ClauseWorker(assessment, finding, clause, depth).work();
}

std::vector<Text> clauses_with(Verdict verdict, const Assessment& assessment, const Finding& finding) {
    std::vector<Text> statements;
    for (const std::size_t clause : finding.clauses) {
        if (assessment.clauses[clause].outcome.verdict == verdict)
            statements.push_back(statement_of(assessment, clause));
    }
    return statements;
}

} // namespace stepcheck::detail
