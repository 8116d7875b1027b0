#pragma once

#include "engine/proof/answers.hpp"
#include "engine/regions/points.hpp"
#include "interfaces/api/json.hpp"
#include "numerics/domain/early_terms.hpp"
#include "numerics/sums/sum.hpp"
#include "stepcheck/step.hpp"
#include "stepcheck/sum.hpp"
#include "stepcheck/verdict.hpp"
#include "theory/assessment/assessment.hpp"

namespace stepcheck::detail {

// The parts that replies share. docs/batch.md describes them.

[[nodiscard]] stepcheck::Verdict publish(Verdict verdict);
/// An undefined term counts as unknown here.
[[nodiscard]] Convergence publish(SeriesVerdict verdict);
[[nodiscard]] LimitKind publish(LimitVerdict verdict);

/// Thirty significant digits of a constant. Empty if it has a parameter or no enclosure.
[[nodiscard]] std::string decimal_value(const Formula& constant);

[[nodiscard]] std::optional<stepcheck::Enclosure> publish(const std::optional<Enclosure>& enclosure);
[[nodiscard]] Json to_json(const Formula& formula);
[[nodiscard]] Json to_json(const Cell& cell);
[[nodiscard]] Json to_json(const Region& region);
[[nodiscard]] Json to_json(const Point& point);
[[nodiscard]] Json to_json(const Bindings& values);
[[nodiscard]] Json to_json(const Domain& domain);
[[nodiscard]] Json to_json(const Search& search);
[[nodiscard]] Json to_json(const Enclosure& enclosure);
/// A number if every reader of JSON would keep it exact, else a string.
[[nodiscard]] Json index_to_json(const Rational& index);

/// The cell without its redundant conditions.
[[nodiscard]] Cell tidied(const Cell& cell);

/// A proof with its premises.
[[nodiscard]] stepcheck::Step publish(const Step& step);
[[nodiscard]] Json to_json(const std::vector<stepcheck::Step>& steps);

/// Appends the proof of each case, or its corollary, of which that proof is a premise.
template <class Answer>
void add_steps(std::vector<stepcheck::Step>& steps, const Cases<Answer>& cases, const std::string& clause = {}) {
    for (const auto& [cell, answer] : cases)
        if (answer.proof)
            steps.emplace_back(publish(answer.corollary.value_or(*answer.proof))).clause = clause;
}

// Each of these appends a verdict and its derivation to an object.
void add_answer(Json& reply, const SeriesAnswer& answer);
void add_answer(Json& reply, const LimitAnswer& answer);
void add_answer(Json& reply, const SignAnswer& answer);
void add_answer(Json& reply, const PowerLawAnswer& answer);
void add_derivation(Json& reply, const LimitAnswer& answer);

template <class Answer>
[[nodiscard]] Json to_json(const Cases<Answer>& cases) {
    return Json::array(cases, [](const Case<Answer>& item) {
        Json json = Json::object().add("where", to_json(tidied(item.cell)));
        add_answer(json, item.answer);
        return json;
    });
}

/// Appends the verdict, and if `with_regions` also the four regions.
void add_outcome(Json& reply, const Outcome& outcome, bool with_regions);
/// Appends an example point and, in one or two parameters, the intervals or the corners and edges.
void add_shape(Json& reply, const Region& region, const std::vector<std::string>& parameters);
void add_enclosure(Json& reply, const Enclosure& enclosure);
void add_second_opinion(Json& reply, const Formula& term);
/// Appends the numerical second opinion and, if the series converges, its certified sum.
void add_numbers(Json& reply, const Formula& term, const SeriesAnswer& answer, const Rational& from);

} // namespace stepcheck::detail
