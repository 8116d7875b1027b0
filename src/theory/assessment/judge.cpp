#include "theory/assessment/judge.hpp"

#include "engine/search/decide.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/operations.hpp"
#include "language/formulas/print.hpp"
#include "stepcheck/limits.hpp"
#include "theory/assessment/quantifiers.hpp"

#include <algorithm>
#include <span>

namespace stepcheck::detail {
namespace {

using Kind = Condition::Kind;

/// Sorts out the cases that are unknown or undefined, and leaves the others to `decide`.
template <class Answer, class Sort>
Split split_cases(const Cases<Answer>& cases, const Sort& decide) {
    using AnswerVerdict = typename Answer::Verdict;
    Split split;
    for (const auto& [cell, answer] : cases) {
        if (answer.verdict() == AnswerVerdict::unknown)
            split.add_unknown(cell, answer.reason);
        else if (answer.verdict() == AnswerVerdict::undefined)
            split.add_undefined(cell, answer.reason);
        else
            decide(split, cell, answer);
    }
    return split;
}

template <class Answer>
Split where_verdict_is(const Cases<Answer>& cases, typename Answer::Verdict wanted) {
    return split_cases(cases, [&](Split& split, const Cell& cell, const Answer& answer) {
        split.add(cell, answer.verdict() == wanted);
    });
}

Split extended_compares(const ExtendedReal& value, Op relation, const Formula& bound, const Cell& cell) {
    const int bound_side = bound.op() == Op::infinity ? 1 : bound == -Formula::infinity() ? -1 : 0;
    if (value.infinite_sign == 0 && bound_side == 0)
        return compare(value.value, relation, bound, cell);
    Split split;
    split.add(cell, comparison_holds(relation, value.infinite_sign - bound_side));
    return split;
}

Split limit_compares(const Cases<LimitAnswer>& cases, Op relation, const Formula& bound) {
    return split_cases(cases, [&](Split& split, const Cell& cell, const LimitAnswer& limit) {
        if (limit.verdict() == LimitVerdict::none)
            split.add(cell, false);
        else
            split.merge(extended_compares(limit.verdict() == LimitVerdict::finite ? ExtendedReal{.value = limit.value()}
                                                                                  : limit_in(*limit.proof).value(),
                                          relation, bound, cell));
    });
}

/// Where both hold. One that fails outweighs one that is unknown.
Split both(const Split& x, const Split& y) {
    const Region fails = unite(x.fails, y.fails);
    return {intersect(x.holds, y.holds), fails, subtract(unite(x.unknown, y.unknown), fails),
            x.unknown.is_empty() && !y.reason.empty() ? y.reason : x.reason};
}

Split denied(Split split) {
    std::swap(split.holds, split.fails);
    return split;
}

Split is_bounded(const Cases<LimitAnswer>& cases) {
    return split_cases(cases, [](Split& split, const Cell& cell, const LimitAnswer& limit) {
        if (limit.corollary)
            split.add(cell, limit.corollary->says(Predicate::bounded));
        else
            split.add_unknown(cell, "the sequence oscillates, and no bound on it was found");
    });
}

Split sum_is_infinite(const Cases<SeriesAnswer>& cases) {
    return split_cases(cases, [](Split& split, const Cell& cell, const SeriesAnswer& series) {
        if (series.corollary || series.verdict() == SeriesVerdict::converges)
            split.add(cell, series.corollary && series.corollary->says(Predicate::sums_to_infinity));
        else
            split.add_unknown(cell, "the series diverges, but its terms were not shown to keep one sign");
    });
}

Region tidy(Region region) {
    const bool is_plain =
        region.is_empty() || (region.cells().size() == 1 && region.cells()[0].constraints().size() < 2);
    return is_plain ? std::move(region) : simplified(region);
}

Outcome outcome_from(Region holds, Region fails, Region unknown, Region undefined) {
    Outcome outcome{Verdict::depends, tidy(std::move(holds)), tidy(std::move(fails)), tidy(std::move(unknown)),
                    tidy(std::move(undefined))};
    if (outcome.holds.is_empty() && outcome.unknown.is_empty())
        outcome.verdict = Verdict::fails;
    else if (outcome.holds.is_empty())
        outcome.verdict = outcome.fails.is_empty() ? Verdict::unknown : Verdict::depends;
    else if (outcome.fails.is_empty() && outcome.unknown.is_empty() && outcome.undefined.is_empty())
        outcome.verdict = Verdict::holds;
    return outcome;
}

} // namespace

Judge::Judge(const Assessment& assessment, Working working)
    : values_(assessment.constants), allowed_(assessment.allowed), working_(working) {
    values_.insert(assessment.question.set.begin(), assessment.question.set.end());
    for (const AssessedSequence& sequence : assessment.sequences)
        sequences_[sequence.role.name] = sequence.formula;
}

const Cases<SignAnswer>& Judge::sign_of(const Formula& formula) {
    const auto [place, is_new] = signs_.try_emplace(formula);
    return is_new ? place->second = decide_on(allowed_, decide_sign, formula, working_) : place->second;
}

const Cases<PowerLawAnswer>& Judge::power_law_of(const Formula& formula) {
    const auto [place, is_new] = power_laws_.try_emplace(formula);
    return is_new ? place->second = decide_on(allowed_, decide_power_law, formula, working_) : place->second;
}

Split Judge::undefined_part(const std::string& sequence) {
    Split split;
    for (const auto& [cell, answer] : sign_of(sequences_.at(sequence)))
        if (answer.verdict() == SignVerdict::undefined)
            split.add_undefined(cell, answer.reason);
    return split;
}

std::vector<Judge::PowerLaws> Judge::power_laws(const Names& sequences, Split& others) {
    std::vector<PowerLaws> parts;
    for (const Cell& cell : allowed_.cells())
        parts.push_back({cell, {}});
    for (const std::string& name : sequences) {
        const Cases<PowerLawAnswer>& cases = power_law_of(sequences_.at(name));
        const Split own = where_verdict_is(cases, PowerLawVerdict::yes);
        others.merge({.fails = own.fails, .unknown = own.unknown, .reason = own.reason});
        std::vector<PowerLaws> refined;
        for (const PowerLaws& part : parts)
            for (const auto& [cell, law] : cases)
                if (Cell both = part.cell.with(cell); law.verdict() == PowerLawVerdict::yes && !both.is_empty()) {
                    refined.push_back({std::move(both), part.exponents});
                    refined.back().exponents[name] = law.exponent();
                }
        parts = std::move(refined);
    }
    others.unknown = subtract(others.unknown, others.fails);
    return parts;
}

Split Judge::decide_sign_clause(Clause& clause, const SignQuestion& question) {
    clause.instance = question.difference;
    return split_by_sign(clause.answers.emplace<Cases<SignAnswer>>(sign_of(question.difference)), question.relation);
}

Split Judge::decide_exponents(Clause& clause) {
    const Condition& condition = clause.asked;
    const SignQuestion question = sign_question(condition.subject, condition.relation, condition.bound);
    Split split;
    Cases<SignAnswer> signs;
    for (const PowerLaws& part : power_laws(sequences_of(condition), split)) {
        clause.instance = with_exponents(substitute(question.difference, values_), part.exponents);
        std::ranges::move(decide_sign(clause.instance, part.cell), std::back_inserter(signs));
    }
    split.merge(split_by_sign(signs, question.relation));
    // Without any power law there is nothing to compare, and the derivation is that of a sequence that is none.
    for (const std::string& name : sequences_of(condition))
        if (const auto& laws = power_law_of(sequences_.at(name));
            signs.empty() && laws.front().answer.verdict() != PowerLawVerdict::yes) {
            clause.instance = sequences_.at(name);
            clause.answers = laws;
            return split;
        }
    clause.answers = std::move(signs);
    return split;
}

/// The allowed region, with the part on which the sequences are positive in cells of its own. There the engine can name
/// the plain test for A/n^b, which it cannot where A may be 0.
Region Judge::parted_by_sign(const Condition& condition) {
    Region positive = allowed_;
    for (const std::string& name : sequences_of(condition))
        if (const Cases<SignAnswer>& signs = sign_of(sequences_.at(name)); signs.size() > 1)
            positive = simplified(intersect(positive, split_by_sign(signs, Relation::positive).holds));
    const bool keep_whole = positive.cells() == allowed_.cells() || positive.cells().size() > limits::parted_cells;
    return keep_whole ? allowed_ : unite(positive, subtract(allowed_, positive));
}

/// Without the limit points themselves, bounds on the sequence may still place them.
Split Judge::by_bounds(const Formula& subject, Op relation, const Formula& bound, const Cell& cell) {
    const auto is_bounded_on = [&](const Formula& formula) {
        return is_bounded(decide_bounded(formula, cell, Working::none));
    };
    Split split;
    if (bound.op() == Op::infinity && (relation == Op::less || relation == Op::equal)) {
        split = is_bounded_on({Op::max, {subject, 0}});
        return relation == Op::less ? split : denied(split);
    }
    if (contains(bound, Op::infinity) && !bound.has_definition()) {
        split = where_verdict_is(decide_limit(subject, cell), LimitVerdict::minus_infinity);
        if (relation != Op::greater && relation != Op::equal)
            split = {.unknown = Region(cell), .reason = "compare an upper or lower limit with infinity by <, > or ="};
        return relation == Op::greater ? denied(split) : split;
    }
    Split at_most = limit_compares(decide_limit({Op::max, {subject - bound, 0}}, cell), Op::equal, 0);
    const Split below = both(compare(subject, Op::less, bound, cell), is_bounded_on(1 / (bound - subject)));
    switch (relation) {
    case Op::less: return both(at_most.unknown.is_empty() ? at_most : Split{.holds = Region(cell)}, below);
    case Op::less_equal: return at_most;
    case Op::greater: return denied(at_most);
    case Op::greater_equal: return denied(below);
    default: return both(at_most, denied(below));
    }
}

Split Judge::outer_limit_compares(const Clause& clause, Op relation, const Formula& bound) {
    Split split;
    for (const auto& [cell, limit] : std::get<Cases<LimitAnswer>>(clause.answers)) {
        const std::optional<Step>& step = limit.corollary ? limit.corollary : limit.proof;
        if (limit.is_undefined())
            split.add_undefined(cell, limit.reason);
        else if (const std::optional<ExtendedReal> value = step ? limit_in(*step) : std::nullopt)
            split.merge(extended_compares(*value, relation, bound, cell));
        else if (clause.asked.kind == Kind::upper_limit)
            split.merge(by_bounds(clause.instance, relation, bound, cell));
        else
            split.merge(by_bounds(-clause.instance, mirrored(relation), written_form(-bound), cell));
    }
    return split;
}

/// Where g is 0 for large n, f/g is undefined, but f is still of its order if it is 0 too.
Split Judge::decide_orders(Clause& clause, const Condition& condition) {
    Split split = decide_plain(clause);
    for (const auto& [cell, limit] : std::get<Cases<LimitAnswer>>(clause.answers)) {
        if (!limit.is_undefined())
            continue;
        split.fails = subtract(split.fails, Region(cell));
        for (const auto& [part, sign] : decide_sign(instance_of(condition.bound), cell))
            if (sign.verdict() == SignVerdict::zero)
                split.merge(compare(instance_of(condition.subject), Op::equal, 0, part));
            else if (sign.is_undefined() || sign.verdict() == SignVerdict::positive ||
                     sign.verdict() == SignVerdict::negative)
                split.add_undefined(part, limit.reason);
            else
                split.add_unknown(part,
                                  "the two sides cannot be divided, as the second may be 0 for infinitely many n");
    }
    return split;
}

Formula Judge::instance_of(const Formula& part) const {
    return substitute_terms(substitute(part, values_), sequences_);
}

Split Judge::decide_plain(Clause& clause) {
    const Condition& condition = clause.asked;
    if (condition.kind == Kind::exponents)
        return decide_exponents(clause);
    const Formula subject = instance_of(condition.subject);
    const Formula bound = instance_of(condition.bound);
    clause.instance = subject;
    const auto ask = [&]<class Answer>(Decide<Answer> decide) -> const Cases<Answer>& {
        return clause.answers.emplace<Cases<Answer>>(
            decide_on(working_ == Working::none || !subject.has_parameter() ? allowed_ : parted_by_sign(condition),
                      decide, subject, working_));
    };
    const auto next_is = [&](Op relation) {
        return decide_sign_clause(clause,
                                  sign_question(substitute_index(subject, Formula::index() + 1), relation, subject));
    };
    switch (condition.kind) {
    case Kind::sum_finite: return where_verdict_is(ask(decide_series), SeriesVerdict::converges);
    case Kind::sum_infinite: return sum_is_infinite(ask(decide_total));
    case Kind::limit: return limit_compares(ask(decide_limit), condition.relation, bound);
    case Kind::unbounded: return where_verdict_is(ask(decide_limit), LimitVerdict::plus_infinity);
    case Kind::upper_limit:
    case Kind::lower_limit:
        (void)ask(condition.kind == Kind::upper_limit ? decide_upper_limit : decide_lower_limit);
        return outer_limit_compares(clause, condition.relation, bound);
    case Kind::bounded: return is_bounded(ask(decide_bounded));
    case Kind::nonincreasing: return next_is(Op::less_equal);
    case Kind::nondecreasing: return next_is(Op::greater_equal);
    case Kind::power_law:
        return where_verdict_is(clause.answers.emplace<Cases<PowerLawAnswer>>(power_law_of(subject)),
                                PowerLawVerdict::yes);
    default: return decide_sign_clause(clause, sign_question(subject, condition.relation, bound));
    }
}

Split Judge::decide_quantified(Clause& clause, const Condition& condition) {
    std::set<std::string> taken = parameters_of(allowed_);
    for (const Bindings* formulas : {&sequences_, &values_})
        for (const auto& [name, formula] : *formulas)
            taken.merge(parameters_of(formula));
    const std::string& name = condition.subject.name();
    std::string variable = name;
    for (int suffix = 1; taken.contains(variable); ++suffix)
        variable = name + "_" + std::to_string(suffix);
    Bindings values = values_;
    values[name] = Formula::parameter(variable);
    const Region range = condition.bound.arguments().empty() ? Region::everything()
                                                             : region_where({substitute(condition.bound, values)});
    Judge inner(sequences_, std::move(values), intersect(allowed_, range), working_);
    Split all = inner.decide(clause, condition.parts.front());
    for (const Condition& part : std::span(condition.parts).subspan(1)) {
        Clause other;
        all = both(all, inner.decide(other, part));
    }
    return eliminated(variable, condition.kind == Kind::for_some, all, allowed_);
}

Split Judge::decide(Clause& clause, const Condition& condition) {
    if (condition.is_quantified())
        return decide_quantified(clause, condition);
    clause.asked = asked_for(condition);
    return condition.compares_orders() ? decide_orders(clause, condition) : decide_plain(clause);
}

Clause Judge::decide(const Condition& condition) {
    Clause clause{.condition = condition, .working = working_};
    Split split = decide(clause, condition);
    Region undefined;
    for (const std::string& sequence : sequences_of(condition))
        undefined = unite(std::move(undefined), undefined_part(sequence).fails);
    if (!undefined.is_empty())
        for (Region* part : {&split.holds, &split.fails, &split.unknown})
            *part = subtract(*part, undefined);
    clause.reason = std::move(split.reason);
    clause.outcome =
        outcome_from(std::move(split.holds), std::move(split.fails), std::move(split.unknown), std::move(undefined));
    return clause;
}

decltype(Clause::answers) Judge::answers_to(const Condition& condition) {
    Clause clause{.condition = condition};
    (void)decide(clause, condition);
    return std::move(clause.answers);
}

Outcome Judge::decide_all(const std::vector<Condition>& conditions) {
    std::vector<Outcome> outcomes;
    std::vector<const Outcome*> pointers;
    outcomes.reserve(conditions.size());
    pointers.reserve(conditions.size());
    for (const Condition& condition : conditions)
        pointers.push_back(&outcomes.emplace_back(decide(condition).outcome));
    return conjunction(std::move(pointers), allowed_);
}

Outcome conjunction(std::vector<const Outcome*> outcomes, const Region& allowed) {
    std::erase_if(outcomes, [](const Outcome* outcome) { return outcome->verdict == Verdict::holds; });
    if (outcomes.size() == 1)
        return *outcomes[0];
    Region holds = allowed;
    Region fails;
    Region unknown;
    Region undefined;
    for (const Outcome* outcome : outcomes) {
        unknown =
            unite(intersect(unknown, unite(outcome->holds, outcome->unknown)), intersect(holds, outcome->unknown));
        holds = intersect(holds, outcome->holds);
        // Cells multiply in an intersection unless they are merged along the way.
        for (Region* region : {&holds, &unknown})
            if (region->cells().size() > 4)
                *region = simplified(*region);
        fails = unite(std::move(fails), outcome->fails);
        undefined = unite(std::move(undefined), outcome->undefined);
    }
    if (!undefined.is_empty())
        fails = subtract(fails, undefined = simplified(undefined));
    return outcome_from(std::move(holds), std::move(fails), std::move(unknown), std::move(undefined));
}

} // namespace stepcheck::detail
