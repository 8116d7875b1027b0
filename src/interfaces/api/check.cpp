#include "stepcheck/check.hpp"

#include "interfaces/api/assessment_reply.hpp"
#include "interfaces/api/input.hpp"
#include "interfaces/api/prepared_region.hpp"
#include "interfaces/api/replies.hpp"
#include "language/formulas/print.hpp"
#include "output/reports/advice_words.hpp"
#include "output/reports/check_report.hpp"
#include "output/reports/clause_words.hpp"
#include "output/reports/finding_words.hpp"
#include "output/reports/prove_report.hpp"
#include "theory/assessment/example.hpp"
#include "theory/assessment/negative_bases.hpp"
#include "theory/assessment/rate.hpp"

#include <algorithm>

namespace stepcheck {
namespace detail {
namespace {

class AssessmentAccount : public Account {
public:
    AssessmentAccount(Assessment assessment, Purpose purpose, bool is_example = false)
        : purpose_(purpose), is_example_(is_example), assessment_(std::move(assessment)) {}

    [[nodiscard]] const Assessment& assessment() const { return assessment_; }

    /// What `use` makes of the assessment with at least this working.
    template <class Use>
    [[nodiscard]] auto with(Working working, const Use& use) const {
        if (std::ranges::all_of(assessment_.clauses, [&](const Clause& clause) { return clause.working >= working; }))
            return use(assessment_);
        Assessment worked = assessment_;
        add_working(worked, working);
        return use(worked);
    }

    [[nodiscard]] Json reply(Detail depth) const override {
        Json json = with(working_for(depth),
                         [&](const Assessment& worked) { return assessment_reply(worked, purpose_, depth); });
        if (is_example_) {
            Json example = Json::object();
            for (const auto& [name, formula] : assessment_.question.sequences)
                example.add(name, to_json(formula));
            json.add("example", std::move(example));
        }
        if (depth == Detail::full)
            json.add("steps", to_json(steps()));
        return json;
    }

    [[nodiscard]] std::vector<stepcheck::Step> steps() const override {
        return with(Working::steps, [](const Assessment& worked) {
            std::vector<stepcheck::Step> all;
            for (const Clause& clause : worked.clauses)
                std::visit([&](const auto& cases) { add_steps(all, cases, to_canonical(clause.condition)); },
                           clause.answers);
            return all;
        });
    }

    [[nodiscard]] Document document(Detail depth) const override {
        const auto report = purpose_ == Purpose::prove   ? prove_report
                            : purpose_ == Purpose::check ? check_report
                                                         : region_report;
        const std::optional<Question> narrower = without_negative_bases(assessment_);
        Document document =
            narrower ? report(assess(*narrower, Working::document), depth)
                     : with(Working::document, [&](const Assessment& worked) { return report(worked, depth); });
        if (narrower)
            document.blocks.push_back({negative_bases_note(narrower->where.back())});
        if (is_example_)
            document.blocks.insert(document.blocks.begin(), {example_note(assessment_)});
        return document;
    }

    [[nodiscard]] Status status() const override {
        if (purpose_ == Purpose::region) {
            const auto is_exact = [](const Finding& finding) { return finding.outcome.unknown.is_empty(); };
            const bool exact = assessment_.by_default ? std::ranges::all_of(assessment_.findings, is_exact)
                                                      : is_exact(assessment_.overall);
            return exact ? Status::answered : Status::undecided;
        }
        const Verdict verdict = assessment_.overall.outcome.verdict;
        return verdict == Verdict::holds   ? Status::answered
               : verdict == Verdict::fails ? Status::fails
                                           : Status::undecided;
    }

private:
    Purpose purpose_;
    bool is_example_;
    Assessment assessment_;
};

/// A finite run and a search that found no example have no clauses and no sequences.
const Assessment& assessment_in(const CheckResult& result) {
    static const Assessment none;
    const auto* account = dynamic_cast<const AssessmentAccount*>(&result.account());
    return account != nullptr ? account->assessment() : none;
}

bool asks_for_example(const Query& query) {
    return !query.a && !query.delta && query.sequences.empty() &&
           !(query.conditions.empty() && query.assumptions.empty());
}

/// Only a clause that does not hold is worth the time that wording its cause takes.
ClauseResult publish_clause(const Assessment& assessment, const Finding& finding, std::size_t position) {
    const Clause& clause = assessment.clauses[position];
    std::string condition = to_canonical(clause.condition);
    std::string message = condition;
    switch (clause.outcome.verdict) {
    case Verdict::holds: message += " holds"; break;
    case Verdict::depends: message += " holds when " + to_condition_text(clause.outcome.holds); break;
    case Verdict::unknown: message += " is unknown: " + clause.reason; break;
    case Verdict::fails:
        const std::string cause = to_plain(work_clause(assessment, finding, position, Detail::brief));
        message += cause.empty() ? " fails" : " fails: " + cause;
    }
    return {publish(clause.outcome, assessment, std::move(message)), std::move(condition)};
}

class NoExampleAccount : public Account {
public:
    static constexpr const char* message =
        "No example was found among powers, logarithms and signs. That does not show that there is none.";

    [[nodiscard]] Json reply(Detail /*depth*/) const override {
        return Json::object().add("verdict", "unknown").add("reason", message);
    }
    [[nodiscard]] Document document(Detail /*depth*/) const override {
        return {"An example", {{Paragraph{message, Paragraph::Role::answer}}}, false};
    }
    [[nodiscard]] Status status() const override { return Status::undecided; }
};

CheckResult answer(Assessment found, Purpose purpose, bool is_example) {
    add_working(found, Working::document, true);
    const auto account = std::make_shared<const AssessmentAccount>(std::move(found), purpose, is_example);
    const Assessment& assessment = account->assessment();
    CheckResult result(account);
    static_cast<stepcheck::Outcome&>(result) =
        publish(assessment.overall.outcome, assessment, overall_message(assessment));
    result.parameters = assessment.parameters;
    std::vector<std::optional<ClauseResult>> clauses(assessment.clauses.size());
    const auto add = [&](const Finding& finding) {
        const bool says_it_all = finding.kind == Finding::Kind::theorem ||
                                 (assessment.theorem == nullptr && assessment.findings.size() == 1);
        std::string message = says_it_all ? result.message : to_plain(answer_of(assessment, finding));
        AssumptionResult item{publish(finding.outcome, assessment, std::move(message)), finding.name};
        for (const std::size_t position : finding.clauses) {
            if (!clauses[position])
                clauses[position] = publish_clause(assessment, finding, position);
            item.clauses.push_back(*clauses[position]);
        }
        result.assumptions.push_back(std::move(item));
    };
    std::ranges::for_each(assessment.findings, add);
    if (assessment.theorem != nullptr)
        add(assessment.overall);
    return result;
}

CheckResult answer(const Query& query, Purpose purpose) {
    if (query.to && purpose == Purpose::check)
        return run_of(query);
    if (!asks_for_example(query) || purpose != Purpose::check)
        // `prove` is called for its report, and the others mostly for their verdicts.
        return answer(assess_for(purpose, query, purpose == Purpose::prove ? Working::document : Working::none),
                      purpose, false);
    const std::optional<Question> question = with_example(read_question(query));
    CheckResult result =
        question ? answer(assess(*question), purpose, true) : CheckResult(std::make_shared<NoExampleAccount>());
    if (!question)
        result.message = NoExampleAccount::message;
    for (const auto& [name, formula] : question ? question->sequences : std::vector<NamedSequence>())
        result.example[name] = to_canonical(formula);
    return result;
}

/// The finding that best explains why not everything holds: the first with the overall verdict.
const Finding& telling_finding(const Assessment& assessment) {
    const auto found = std::ranges::find(assessment.findings, assessment.overall.outcome.verdict,
                                         [](const Finding& finding) { return finding.outcome.verdict; });
    return found == assessment.findings.end() ? assessment.overall : *found;
}

} // namespace

stepcheck::Outcome publish(const Outcome& outcome, const Assessment& assessment, std::string message) {
    const auto prepared = [&](const Region& region) { return publish(region, assessment.parameters); };
    return {publish(outcome.verdict), std::move(message),        prepared(outcome.holds),
            prepared(outcome.fails),  prepared(outcome.unknown), prepared(outcome.undefined)};
}

std::string overall_message(const Assessment& assessment) {
    if (assessment.theorem != nullptr)
        return to_plain(answer_of(assessment, assessment.overall));
    const bool one_decides = assessment.findings.size() == 1 || assessment.overall.outcome.verdict == Verdict::fails;
    if (const Finding& finding = telling_finding(assessment); one_decides && &finding != &assessment.overall)
        return to_plain(answer_of(assessment, finding));
    std::vector<Text> answers;
    answers.reserve(assessment.findings.size());
    for (const Finding& finding : assessment.findings)
        answers.push_back(answer_of(assessment, finding));
    return to_plain(join(answers, " "));
}

Assessment assess_for(Purpose purpose, const Query& query, Working working) {
    Question question = read_question(query);
    if (query.to)
        throw InputError("only check takes the last index of a run");
    if (question.sequences.empty())
        throw InputError("the step size a was not given");
    if (purpose == Purpose::prove && !question.theorem) {
        Names names;
        for (const NamedSequence& sequence : question.sequences)
            names.insert(sequence.name);
        question.theorem = question.library.default_theorem(names).id;
    }
    return assess(std::move(question), working);
}

Report assessment_of(const Query& query, Purpose purpose, Working working) {
    if (query.to || asks_for_example(query))
        return Report(answer(query, purpose));
    return Report(std::make_shared<AssessmentAccount>(assess_for(purpose, query, working), purpose));
}

} // namespace detail

const AssumptionResult& CheckResult::operator[](std::string_view name) const {
    std::vector<std::string_view> names;
    for (const AssumptionResult& assumption : assumptions) {
        if (assumption.name == name)
            return assumption;
        names.push_back(assumption.name);
    }
    throw unknown_name("result", name, names);
}

std::vector<Repair> CheckResult::repairs() const {
    const detail::Assessment& assessment = detail::assessment_in(*this);
    return detail::repairs_of(assessment, assessment.overall);
}

std::optional<Rate> CheckResult::rate() const {
    const std::optional<detail::RateFinding> found = find_rate(detail::assessment_in(*this));
    if (!found)
        return std::nullopt;
    Rate rate{to_canonical(found->formula), found->value ? std::optional(to_canonical(*found->value)) : std::nullopt,
              found->needs_gain};
    if (const auto& best = found->best) {
        rate.best = detail::publish(best->rate);
        rate.best_is_attained = best->attained;
        for (const auto& [name, value] : best->point)
            rate.best_point[name] = detail::publish(value);
    }
    return rate;
}

std::map<std::string, EarlyTerms> CheckResult::early_terms() const {
    const auto first = [](const detail::Search& search) {
        return search.found ? std::optional(search.found->first.to_string()) : std::nullopt;
    };
    std::map<std::string, EarlyTerms> all;
    for (const auto& [role, typed, formula, domain] : detail::assessment_in(*this).sequences) {
        const detail::EarlySteps early = find_early_steps(formula, domain.start);
        all[role.name] = {domain.start.to_string(), domain.coverage.kind == detail::Coverage::Kind::all,
                          first(early.negative), first(early.zero)};
    }
    return all;
}

CheckResult check(const Query& query) {
    return detail::answer(query, detail::Purpose::check);
}

CheckResult region(const Query& query) {
    return detail::answer(query, detail::Purpose::region);
}

CheckResult prove(const Query& query) {
    return detail::answer(query, detail::Purpose::prove);
}

} // namespace stepcheck
