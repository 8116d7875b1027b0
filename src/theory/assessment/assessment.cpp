#include "theory/assessment/assessment.hpp"

#include "engine/search/decide.hpp"
#include "language/formulas/definitions.hpp"
#include "language/formulas/nearest_name.hpp"
#include "language/formulas/operations.hpp"
#include "language/formulas/print.hpp"
#include "numerics/domain/schedules.hpp"
#include "stepcheck/error.hpp"
#include "theory/assessment/judge.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stepcheck::detail {
namespace {

/// A finding before it is decided.
struct Demand {
    Finding::Kind kind = Finding::Kind::assumption;
    std::string name;
    std::vector<Condition> conditions;
};

std::string described(const Demand& demand) {
    return fmt::format(fmt::runtime(demand.kind == Finding::Kind::assumption ? "({})" : "the condition {}"),
                       demand.name);
}

void append_parameters(const Formula& formula, std::vector<std::string>& names, Names& seen) {
    if (formula.op() == Op::parameter && seen.insert(formula.name()).second)
        names.push_back(formula.name());
    if (formula.has_parameter())
        for (const Formula& argument : formula.arguments())
            append_parameters(argument, names, seen);
}

/// Whether the customary name of the sequence's exponent means that exponent in `typed`, as b does in A/(n + 1)^b.
bool names_its_exponent(const SequenceRole& role, const Formula& typed) {
    return typed == power_law_of(role) || std::ranges::all_of(decide_power_law(typed), [&](const auto& part) {
               return part.answer.verdict() != PowerLawVerdict::yes ||
                      part.answer.exponent() == decay_exponent_of(role) ||
                      compare(part.answer.exponent(), Op::equal, decay_exponent_of(role), part.cell).fails.is_empty();
           });
}

class Assessor {
public:
    explicit Assessor(Question question) : typed_set_(question.set), result_{.question = std::move(question)} {}

    Assessment run(Working working) {
        result_.question.set = resolved(question().set);
        read_sequences();
        gather_demands();
        check_sequences_fit();
        bind_parameters();
        Judge judge(result_, working);
        find_domains(judge);
        for (const Demand& demand : demands_)
            result_.findings.push_back(decide(judge, demand));
        for (const Demand& demand : optional_demands_)
            result_.optional_findings.push_back(decide(judge, demand));
        conclude();
        return std::move(result_);
    }

private:
    Bindings typed_set_;
    Assessment result_;
    Names given_;
    std::vector<Demand> demands_;
    std::vector<Demand> optional_demands_;
    std::vector<TheoremConstant> constants_;

    [[nodiscard]] const Question& question() const { return result_.question; }
    [[nodiscard]] const Library& library() const { return result_.question.library; }

    void read_sequences() {
        Bindings typed;
        for (const auto& [name, formula] : question().sequences)
            typed[*given_.insert(name).first] = formula;
        for (const auto& [name, formula] : question().sequences)
            result_.sequences.push_back(
                {role_of(name, library()), formula, substitute(substitute_terms(formula, typed), question().set)});
    }

    void add_demand(std::vector<Demand>& demands, const Assumption& assumption) {
        if (std::ranges::find(demands, assumption.name, &Demand::name) == demands.end())
            demands.push_back({Finding::Kind::assumption, assumption.name, assumption.conditions});
        constants_.insert(constants_.end(), assumption.constants.begin(), assumption.constants.end());
    }

    void gather_demands() {
        if (question().theorem) {
            result_.theorem = &library().theorem(*question().theorem);
            constants_ = result_.theorem->constants;
            for (const Assumption& assumption : result_.theorem->decided)
                add_demand(demands_, assumption);
            for (const Route& route : result_.theorem->routes)
                if (route.decided)
                    add_demand(optional_demands_, *route.decided);
        }
        for (const std::string& name : question().assumptions)
            add_demand(demands_, library().assumption(name));
        if (!question().conditions.empty()) {
            Scope scope = question().scope;
            scope.sequences.merge(scope_of(given_).sequences);
            scope.sequences.merge(scope_of(library().sequence_names()).sequences);
            for (const std::string& text : question().conditions)
                demands_.push_back({Finding::Kind::condition, text, parse_conditions(text, scope)});
        }
        result_.by_default = demands_.empty();
        if (result_.by_default)
            for (const Assumption* assumption : library().default_assumptions(given_))
                add_demand(demands_, *assumption);
    }

    void require_sequence(const std::string& name, const std::string& user) const {
        if (!given_.contains(name))
            throw InputError(fmt::format("{} needs the sequence {}, which was not given", user, name));
    }

    /// A mistyped sequence would otherwise pass for a free parameter.
    void check_for_slips(const Demand& demand) const {
        for (const Condition& condition : demand.conditions)
            for (const std::string& name : parameters_of(condition)) {
                const auto has_it = [&](const NamedSequence& sequence) {
                    return parameters_of(sequence.formula).contains(name);
                };
                const std::string hint = name.size() > 3 ? suggestion(name, given_) : "";
                if (!hint.empty() && !question().set.contains(name) &&
                    std::ranges::none_of(question().sequences, has_it))
                    throw InputError(fmt::format("there is no sequence called {}{}", name, hint));
            }
    }

    void check_sequences_fit() const {
        Names used;
        if (result_.theorem != nullptr)
            for (const std::string& name : result_.theorem->sequences)
                require_sequence(name, "the theorem " + result_.theorem->id);
        for (const Demand& demand : demands_)
            for (const Condition& condition : demand.conditions)
                for (const std::string& name : sequences_of(condition))
                    if (used.insert(name).second)
                        require_sequence(name, described(demand));
        for (const NamedSequence& sequence : question().sequences)
            used.merge(sequences_of(sequence.formula));
        for (const Demand& demand : demands_)
            if (demand.kind == Finding::Kind::condition)
                check_for_slips(demand);
        for (const std::string& name : given_)
            if (!used.contains(name) && library().find_sequence(name) == nullptr)
                throw InputError(fmt::format("no condition mentions a sequence called {}{}", name,
                                             suggestion(name, library().sequence_names())));
    }

    /// The names to which `set` may give a value, in order of appearance.
    [[nodiscard]] std::vector<std::string> settable_names() const {
        std::vector<std::string> names;
        Names seen;
        for (const AssessedSequence& sequence : result_.sequences)
            append_parameters(sequence.typed, names, seen);
        for (const TheoremConstant& constant : constants_)
            append_parameters(Formula::parameter(constant.name), names, seen);
        for (const Demand& demand : demands_)
            if (demand.kind == Finding::Kind::condition)
                for (const Condition& condition : demand.conditions)
                    for (const std::string& name : parameters_of(condition))
                        append_parameters(Formula::parameter(name), names, seen);
        // A value may bring in a parameter of its own.
        for (std::size_t position = 0; position < names.size(); ++position)
            if (const auto value = typed_set_.find(names[position]); value != typed_set_.end())
                append_parameters(value->second, names, seen);
        return names;
    }

    void bind_parameters() {
        const std::vector<std::string> names = settable_names();
        const std::set<std::string> known(names.begin(), names.end());
        // In c/n^gamma the letter c is taken, and a report must not give it a second meaning.
        for (AssessedSequence& sequence : result_.sequences)
            if (known.contains(sequence.role.exponent) &&
                (sequence.typed.has_sequence() || !names_its_exponent(sequence.role, sequence.typed)))
                sequence.role.exponent = "p_" + sequence.role.name;
        for (const auto& [name, value] : question().set)
            require_known(name, known, "a value is set for");

        Bindings values = question().set;
        std::vector<Formula> restrictions;
        for (const TheoremConstant& constant : constants_) {
            result_.constants[constant.name] = values.try_emplace(constant.name, constant.default_value).first->second;
            if (constant.range)
                restrictions.push_back(checked_range(constant, values));
        }
        for (const Formula& condition : question().where) {
            for (const std::string& name : parameters_of(condition))
                require_known(name, known, "a condition restricts");
            restrictions.push_back(substitute(condition, values));
        }
        std::ranges::copy_if(names, std::back_inserter(result_.parameters),
                             [&](const std::string& name) { return !values.contains(name); });
        result_.allowed = region_where(restrictions);
    }

    static Formula checked_range(const TheoremConstant& constant, const Bindings& values) {
        Formula range = substitute(*constant.range, values);
        if (!can_hold(range)) {
            throw InputError(fmt::format("{} = {} is out of range: it must satisfy {}", constant.name,
                                         to_canonical(values.at(constant.name)), to_canonical(*constant.range)));
        }
        return range;
    }

    void find_domains(Judge& judge) {
        for (AssessedSequence& sequence : result_.sequences) {
            const std::string& name = sequence.role.name;
            const Split undefined = judge.undefined_part(name);
            if (!undefined.fails.is_empty() && includes(undefined.fails, result_.allowed))
                throw InputError(fmt::format(
                    "{} is undefined or not real for large n: {}{}",
                    sequence.formula.op() == Op::recurrence ? name : name + " = " + to_canonical(sequence.formula),
                    undefined.reason,
                    find_end_of_schedule(sequence.formula)
                        ? "; if the run ends before that, give its last index with --to"
                        : ""));
            sequence.domain = find_domain(sequence.formula, question().from, name, first_index_of(question(), name));
        }
    }

    std::size_t clause_for(Judge& judge, const Condition& condition, bool is_sign) {
        if (const auto known = find_clause(result_, condition))
            return *known;
        result_.clauses.push_back(judge.decide(condition));
        result_.clauses.back().is_sign = is_sign;
        return result_.clauses.size() - 1;
    }

    Finding decide(Judge& judge, const Demand& demand) {
        std::vector<std::size_t> clauses;
        for (const AssessedSequence& sequence : result_.sequences) {
            const auto uses = [&](const Condition& condition) {
                return sequences_of(condition).contains(sequence.role.name);
            };
            if (!question().takes_any_sign && std::ranges::any_of(demand.conditions, uses))
                for (const Condition& sign : sequence.role.sign)
                    clauses.push_back(clause_for(judge, sign, true));
        }
        for (const Condition& condition : demand.conditions)
            clauses.push_back(clause_for(judge, condition, false));
        return finding_of(demand.kind, demand.name, clauses);
    }

    [[nodiscard]] Finding finding_of(Finding::Kind kind, std::string name,
                                     const std::vector<std::size_t>& clauses) const {
        Finding finding{kind, std::move(name)};
        std::vector<const Outcome*> outcomes;
        for (const std::size_t clause : clauses)
            if (std::ranges::find(finding.clauses, clause) == finding.clauses.end()) {
                finding.clauses.push_back(clause);
                outcomes.push_back(&result_.clauses[clause].outcome);
            }
        const auto same = std::ranges::find(result_.findings, finding.clauses, &Finding::clauses);
        finding.outcome =
            same != result_.findings.end() ? same->outcome : conjunction(std::move(outcomes), result_.allowed);
        return finding;
    }

    void conclude() {
        std::vector<std::size_t> clauses;
        for (const bool signs : {true, false})
            for (const Finding& finding : result_.findings)
                std::ranges::copy_if(finding.clauses, std::back_inserter(clauses),
                                     [&](std::size_t clause) { return result_.clauses[clause].is_sign == signs; });
        result_.overall = result_.theorem != nullptr ? finding_of(Finding::Kind::theorem, result_.theorem->id, clauses)
                                                     : finding_of(Finding::Kind::assumption, "", clauses);
    }
};

} // namespace

Assessment assess(Question question, Working working) {
    return Assessor(std::move(question)).run(working);
}

Rational first_index_of(const Question& question, const std::string& sequence) {
    const auto named = std::ranges::find(question.sequences, sequence, &NamedSequence::name);
    if (!question.from && named != question.sequences.end() && named->formula.op() == Op::recurrence)
        if (const Recurrence terms = Recurrence::of(named->formula); terms.place == Formula::index())
            return terms.first;
    return question.from.value_or(question.scope.programs.contains(sequence) ? 0 : 1);
}

void add_working(Assessment& assessment, Working working, bool only_if_failing) {
    Judge judge(assessment, working);
    for (Clause& clause : assessment.clauses)
        if (clause.working < working && (!only_if_failing || clause.outcome.verdict == Verdict::fails)) {
            clause.answers = judge.answers_to(clause.condition);
            clause.working = working;
        }
}

std::optional<Formula> wrong_sign_of(const AssessedSequence& sequence) {
    for (const Condition& sign : sequence.role.sign)
        if (sign.kind == Condition::Kind::eventually && sign.subject.op() == Op::term && sign.bound == 0 &&
            (sign.relation == Op::greater || sign.relation == Op::greater_equal))
            return opposite({sign.relation, {sequence.formula, 0}});
    return std::nullopt;
}

const AssessedSequence* find_sequence(const Assessment& assessment, std::string_view name) {
    const auto found = std::ranges::find(assessment.sequences, name,
                                         [](const AssessedSequence& sequence) -> auto& { return sequence.role.name; });
    return found == assessment.sequences.end() ? nullptr : &*found;
}

std::optional<std::size_t> find_clause(const Assessment& assessment, const Condition& condition) {
    const auto found = std::ranges::find(assessment.clauses, condition, &Clause::condition);
    if (found == assessment.clauses.end())
        return std::nullopt;
    return static_cast<std::size_t>(found - assessment.clauses.begin());
}

Outcome outcome_of(const Assessment& assessment, const std::vector<Condition>& conditions) {
    Judge judge(assessment);
    std::vector<Outcome> fresh;
    std::vector<const Outcome*> outcomes;
    fresh.reserve(conditions.size());
    for (const Condition& condition : conditions) {
        const auto known = find_clause(assessment, condition);
        outcomes.push_back(known ? &assessment.clauses[*known].outcome
                                 : &fresh.emplace_back(judge.decide(condition).outcome));
    }
    return conjunction(std::move(outcomes), assessment.allowed);
}

Formula instance_of(const Assessment& assessment, const Formula& expression) {
    Bindings sequences;
    for (const AssessedSequence& sequence : assessment.sequences)
        sequences[sequence.role.name] = sequence.formula;
    return substitute_terms(substitute(expression, assessment.constants), sequences);
}

} // namespace stepcheck::detail
