#include "stepcheck/sum.hpp"

#include "interfaces/api/accounts.hpp"
#include "interfaces/api/input.hpp"
#include "interfaces/api/replies.hpp"
#include "language/formulas/print.hpp"
#include "numerics/sums/bound.hpp"
#include "output/reports/sum_report.hpp"
#include "theory/library/where.hpp"

#include <fmt/core.h>

namespace stepcheck {
namespace detail {
namespace {

void add_series(Json& json, const SeriesAnswer& series, Detail depth) {
    if (depth == Detail::brief)
        return;
    Json answer = Json::object();
    add_answer(answer, series);
    json.add("series", std::move(answer));
}

std::string with_assumption(const std::string& message, const std::string& assumption) {
    return assumption.empty() ? message : message + " " + assumption;
}

SumRequest read_sum(const Expression& text, const SumOptions& options) {
    const Subject subject =
        read_subject(text, Op::series, {.set = options.set, .from = options.from, .index = options.index});
    (void)region_where(subject.where); // Refuses values that a closing "where" rules out.
    return {
        .term = subject.formula, .from = subject.from, .to = read_index(options.to, "to"), .digits = options.digits};
}

class SumAccount : public Account {
public:
    SumAccount(const Expression& term, const SumOptions& options) : answer_(certified_sum(read_sum(term, options))) {}

    [[nodiscard]] const SumAnswer& answer() const { return answer_; }

    [[nodiscard]] Json reply(Detail depth) const override {
        Json json = Json::object().add("verdict", to_string(detail::publish(answer_.series.verdict())));
        if (answer_.enclosure)
            add_enclosure(json, *answer_.enclosure);
        if (answer_.closed_form)
            json.add("closed_form", to_canonical(*answer_.closed_form));
        json.add_text("reason", answer_.shortfall.empty() ? answer_.series.reason : answer_.shortfall);
        json.add_text("assumes", answer_.assumption);
        json.add("reading", to_json(answer_.request.term)).add("from", index_to_json(*answer_.request.from));
        if (answer_.request.to)
            json.add("to", index_to_json(*answer_.request.to));
        add_series(json, answer_.series, depth);
        if (depth == Detail::full)
            add_second_opinion(json, answer_.request.term);
        return json;
    }

    [[nodiscard]] Document document(Detail depth) const override { return sum_report(answer_, depth); }

    [[nodiscard]] Status status() const override {
        const bool has_no_sum = !answer_.request.to && answer_.series.verdict() == SeriesVerdict::diverges;
        return answer_.enclosure || has_no_sum ? Status::answered : Status::undecided;
    }

    [[nodiscard]] std::string message() const {
        if (const std::optional<Enclosure>& sum = answer_.enclosure)
            return sum->value.empty() ? fmt::format("The sum lies between {} and {}.", sum->lower, sum->upper)
                                      : fmt::format("The sum is {}, to {} proved digits.", sum->value, sum->digits);
        return answer_.shortfall.empty()
                   ? to_plain(explain_series(answer_.request.term, answer_.series, Detail::normal))
                   : answer_.shortfall;
    }

private:
    SumAnswer answer_;
};

BoundRequest read_bound(const BoundQuery& query) {
    const Question question =
        read_question({.a = query.a, .delta = query.delta, .set = query.set, .index = query.index});
    std::vector<Formula> formulas{read_constant(query.variance, "variance"), read_constant(query.eps, "eps")};
    Bindings sequences;
    for (const auto& [name, formula] : question.sequences)
        sequences[name] = formula;
    for (const NamedSequence& sequence : question.sequences)
        formulas.push_back(substitute_terms(sequence.formula, sequences));
    if (query.prob)
        formulas.push_back(read_constant(*query.prob, "prob"));
    const Bindings values = values_for(question.set, formulas);
    for (Formula& formula : formulas)
        formula = substitute(formula, values);
    return {.a = formulas[2],
            .delta = query.delta ? std::optional(formulas[3]) : std::nullopt,
            .variance = formulas[0],
            .eps = formulas[1],
            .probability = query.prob ? std::optional(formulas.back()) : std::nullopt,
            .from = read_index(query.from, "from")};
}

Json first_index_to_json(const FirstIndex& first) {
    Json json = Json::object().add("text", to_text(first));
    switch (first.kind) {
    case FirstIndex::Kind::exact: return json.add("kind", "exact").add("index", index_to_json(first.index));
    case FirstIndex::Kind::sufficient: return json.add("kind", "sufficient").add("index", index_to_json(first.index));
    case FirstIndex::Kind::magnitude: return json.add("kind", "magnitude").add("log10", to_json(first.log10));
    case FirstIndex::Kind::beyond: break;
    }
    return json.add("kind", "beyond").add("log10", Json::object().add("lower", first.log10.lower));
}

class BoundAccount : public Account {
public:
    explicit BoundAccount(const BoundQuery& query) : answer_(doob_bound(read_bound(query))) {}

    [[nodiscard]] const BoundAnswer& answer() const { return answer_; }

    [[nodiscard]] Json reply(Detail depth) const override {
        const bool diverges = answer_.verdict == BoundVerdict::diverges;
        Json json = Json::object().add("verdict", status() == Status::undecided ? "unknown"
                                                  : diverges                    ? "diverges"
                                                                                : "bounded");
        if (answer_.first)
            json.add("first", first_index_to_json(*answer_.first));
        if (answer_.probability)
            json.add("probability", to_json(*answer_.probability));
        if (answer_.tail)
            json.add("tail", to_json(*answer_.tail));
        json.add_text("reason", answer_.reason)
            .add_text("assumes", answer_.assumption)
            .add("term", to_json(answer_.term));
        add_series(json, answer_.series, depth);
        return json;
    }

    [[nodiscard]] Document document(Detail depth) const override { return bound_report(answer_, depth); }

    [[nodiscard]] Status status() const override {
        return answer_.verdict == BoundVerdict::unknown ? Status::undecided : Status::answered;
    }

    [[nodiscard]] std::string message() const {
        if (answer_.verdict == BoundVerdict::diverges)
            return "The series in Doob's inequality diverges, so it gives no bound.";
        if (answer_.verdict == BoundVerdict::unknown)
            return "No bound was proved: " + answer_.reason;
        return answer_.first
                   ? fmt::format("The first index from which the bound is small enough is {}.", to_text(*answer_.first))
                   : fmt::format("The probability is at most {}.", answer_.probability->upper);
    }

private:
    BoundAnswer answer_;
};

} // namespace

} // namespace detail

SumResult sum(const Expression& term, const SumOptions& options) {
    const auto account = std::make_shared<const detail::SumAccount>(term, options);
    const detail::SumAnswer& answer = account->answer();
    SumResult result(account);
    result.verdict = publish(answer.series.verdict());
    result.message = detail::with_assumption(account->message(), answer.assumption);
    result.enclosure = detail::publish(answer.enclosure);
    result.closed_form = answer.closed_form ? to_canonical(*answer.closed_form) : "";
    return result;
}

BoundResult bound(const BoundQuery& query) {
    const auto account = std::make_shared<const detail::BoundAccount>(query);
    const detail::BoundAnswer& answer = account->answer();
    BoundResult result(account);
    result.verdict = publish(answer.series.verdict());
    result.message = detail::with_assumption(account->message(), answer.assumption);
    result.first_index = answer.first ? to_text(*answer.first) : "";
    result.tail = detail::publish(answer.tail);
    result.probability = detail::publish(answer.probability);
    return result;
}

} // namespace stepcheck
