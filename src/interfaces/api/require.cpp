#include "interfaces/api/accounts.hpp"
#include "interfaces/api/assessment_reply.hpp"
#include "interfaces/api/replies.hpp"
#include "interfaces/api/rounding.hpp"
#include "language/formulas/print.hpp"
#include "output/documents/render.hpp"
#include "output/reports/advice_words.hpp"
#include "stepcheck/check.hpp"
#include "stepcheck/limits.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stepcheck {
namespace detail {
namespace {

struct Objection {
    std::string message;
    stepcheck::Verdict verdict = stepcheck::Verdict::fails;
};

/// The conditions are about large n, but an optimiser takes every step from the first.
std::optional<Objection> objection_to_start(const AssessedSequence& sequence, const Rational& start) {
    const std::string& name = sequence.role.name;
    const auto refusal = [&](std::string_view state, const Rational& index) {
        return Objection{fmt::format("The conditions hold for large n, but {} is {} at n = {}. If the optimiser starts "
                                     "later, give its first index as `from`.",
                                     name, state, index.to_string())};
    };
    if (sequence.domain.start > start)
        return refusal("undefined", sequence.domain.start - 1);
    const std::optional<Formula> wrong = wrong_sign_of(sequence);
    const Search search = wrong ? find_first(*wrong, start) : Search();
    if (search.found)
        return refusal(wrong->op() == Op::less ? "negative" : "not positive", search.found->first);
    for (const Coverage& coverage : {sequence.domain.coverage, search.coverage})
        if (coverage.kind == Coverage::Kind::up_to && coverage.last < start + limits::required_steps)
            return Objection{
                fmt::format("The conditions hold for large n, but the terms of {} could not be checked beyond n = {}.",
                            name, coverage.last.to_string()),
                stepcheck::Verdict::unknown};
    return std::nullopt;
}

void collect_decimals(const Formula& formula, std::set<Rational>& found) {
    if (formula.is_decimal())
        found.insert(formula.value());
    for (const Formula& argument : formula.arguments())
        collect_decimals(argument, found);
}

Formula with_number(const Formula& formula, const Rational& old, const Rational& value) {
    return formula.is_decimal() && formula.value() == old
               ? Formula(value)
               : map_arguments(formula, [&](const Formula& part) { return with_number(part, old, value); });
}

std::optional<Objection> objection_to_rounding(const Assessment& assessment) {
    std::set<Rational> decimals;
    for (const AssessedSequence& sequence : assessment.sequences)
        collect_decimals(sequence.formula, decimals);
    for (const Rational& decimal : decimals)
        for (const Rational& neighbour : rounding_neighbours(decimal)) {
            Question moved = assessment.question;
            for (NamedSequence& sequence : moved.sequences)
                sequence.formula = with_number(sequence.formula, decimal, neighbour);
            for (auto& [name, value] : moved.set)
                value = with_number(value, decimal, neighbour);
            if (assess(std::move(moved)).overall.outcome.verdict != Verdict::holds)
                return Objection{
                    fmt::format("The verdict turns on the last digits of {}, which looks like a rounded double. Give "
                                "the exact value as text, such as \"1/6\", or move it off the boundary.",
                                decimal.to_decimal().value()),
                    stepcheck::Verdict::unknown};
        }
    return std::nullopt;
}

std::optional<Objection> objection_to(const Assessment& assessment) {
    if (const stepcheck::Verdict verdict = publish(assessment.overall.outcome.verdict);
        verdict != stepcheck::Verdict::holds) {
        const std::string repairs = to_plain(explain_repairs(assessment, assessment.overall));
        return Objection{overall_message(assessment) + (repairs.empty() ? "" : " " + repairs), verdict};
    }
    for (const AssessedSequence& sequence : assessment.sequences)
        if (std::optional<Objection> objection =
                objection_to_start(sequence, first_index_of(assessment.question, sequence.role.name)))
            return objection;
    return objection_to_rounding(assessment);
}

} // namespace
} // namespace detail

void require(const Query& query) {
    if (query.to) {
        if (const CheckResult run = check(query); run.verdict != Verdict::holds)
            throw UnmetAssumption(run.message, run.verdict, run);
    } else if (const auto objection =
                   detail::objection_to(detail::assess_for(detail::Purpose::check, query, detail::Working::none))) {
        throw UnmetAssumption(objection->message, objection->verdict, check(query));
    }
}

} // namespace stepcheck
