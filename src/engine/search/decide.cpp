#include "engine/search/decide.hpp"

#include "engine/search/inquiry.hpp"
#include "language/formulas/functions.hpp"
#include "language/formulas/print.hpp"
#include "stepcheck/limits.hpp"

namespace stepcheck::detail {
namespace {

bool has_decimal(const Formula& formula) {
    return (formula.is_decimal() && !formula.value().is_integer()) ||
           std::ranges::any_of(formula.arguments(), has_decimal);
}

// Runs `study` on one cell after another until they cover `where` (lemma "Splitting the parameters"). After each run,
// `record` gets its cell and, if it did not reach its end, why.
void over_cells(const Formula& formula, const Cell& where, Working working, const std::function<void(Inquiry&)>& study,
                const std::function<void(const Cell&, const Derivation&)>& record) {
    const Numerals numerals = has_decimal(formula) ? Numerals::decimals : Numerals::fractions;
    std::int64_t work_left = limits::work_per_question;
    std::size_t runs = 0;
    int terms = 1;
    for (std::vector<Cell> waiting{where}; !waiting.empty(); ++runs) {
        Cell cell = std::move(waiting.back());
        waiting.pop_back();
        Splitter splitter(std::move(cell), waiting);
        WorkBudget budget(runs < limits::cells ? std::min(limits::work_per_run, work_left) : 0);
        work_left -= budget.left();
        Derivation failure;
        bool may_go_further = false;
        try {
            Prover prover(splitter, budget, working, numerals, terms);
            Inquiry inquiry(prover, formula);
            try {
                study(inquiry);
            } catch (const Blocked&) {
                may_go_further = prover.unfolder().was_cut_short() && terms < limits::summed_terms && budget.left() > 0;
                throw;
            }
        } catch (const Blocked& blocked) {
            failure.reason = blocked.what();
        } catch (const Settled& settled) {
            failure = {.proof = settled.step, .reason = settled.step.witness().cause};
        }
        work_left += budget.left();
        // Longer expansions of sums and recurrences cost more and split more, so they come only where short ones fail.
        terms = may_go_further ? std::min(3 * terms, limits::summed_terms) : 1;
        if (may_go_further)
            waiting.push_back(splitter.cell());
        else
            record(splitter.cell(), failure);
    }
}

template <class Answer>
Cases<Answer> cases_of(const Formula& formula, const Cell& where, Working working, Derivation (*answer)(Inquiry&)) {
    Cases<Answer> cases;
    Derivation found;
    over_cells(
        formula, where, working, [&](Inquiry& inquiry) { found = answer(inquiry); },
        [&](const Cell& cell, const Derivation& failure) {
            if (!failure.reason.empty())
                found = failure;
            cases.push_back({cell, {std::move(found)}});
        });
    return cases;
}

Proved no_corollary(Inquiry& /*inquiry*/, const Fact& /*limit*/) {
    return std::nullopt;
}

Proved boundedness(Inquiry& inquiry, const Fact& limit) {
    return inquiry.attempt([&] { return inquiry.prover().boundedness(limit); });
}

template <int side>
Proved outer_limit(Inquiry& inquiry, const Fact& limit) {
    return limit.says(Predicate::has_no_limit) ? find_outer_limit(inquiry, side) : std::nullopt;
}

template <Proved (*find_corollary)(Inquiry&, const Fact&)>
Derivation answer_limit(Inquiry& inquiry) {
    const Proved limit = find_limit(inquiry);
    const Proved corollary = limit ? find_corollary(inquiry, *limit) : std::nullopt;
    Derivation answer =
        inquiry.answer(limit ? Proved(textbook_limit(inquiry, *limit)) : limit,
                       "the sequence oscillates, and neither a limit nor two different limit points could be proved");
    if (corollary)
        answer.corollary = corollary->step();
    inquiry.add_growth(answer);
    return answer;
}

template <bool with_corollary>
Derivation answer_series(Inquiry& inquiry) {
    Prover& prover = inquiry.prover();
    Proved series = find_convergence(inquiry);
    // Waves that sum to something finite do not change where the partial sums go.
    const Proved sign = !with_corollary || !series || series->says(Predicate::converges) ? std::nullopt
                        : series->value() == Expr()
                            ? find_sign(inquiry)
                            : inquiry.attempt([&] { return prover.sign(series->subject().beside(series->value())); });
    if (series)
        series = textbook_series(inquiry, *series);
    Derivation answer = inquiry.answer(
        series, "the terms oscillate: their size does not prove convergence, and no test for signs applies");
    if (const Proved total = sign ? prover.one_sign(*series, *sign) : std::nullopt)
        answer.corollary = total->step();
    inquiry.add_growth(answer);
    return answer;
}

Derivation answer_sign(Inquiry& inquiry) {
    return inquiry.answer(find_sign(inquiry), "the sequence oscillates near zero, and its sign could not be settled");
}

Derivation answer_power_law(Inquiry& inquiry) {
    Derivation answer = inquiry.answer(find_power_law(inquiry),
                                       "the sequence oscillates, and its ratio to a power of n could not be decided");
    inquiry.add_growth(answer);
    return answer;
}

} // namespace

Cases<LimitAnswer> decide_limit(const Formula& sequence, const Cell& where, Working working) {
    return cases_of<LimitAnswer>(sequence, where, working, answer_limit<no_corollary>);
}

Cases<LimitAnswer> decide_bounded(const Formula& sequence, const Cell& where, Working working) {
    return cases_of<LimitAnswer>(sequence, where, working, answer_limit<boundedness>);
}

Cases<LimitAnswer> decide_upper_limit(const Formula& sequence, const Cell& where, Working working) {
    return cases_of<LimitAnswer>(sequence, where, working, answer_limit<outer_limit<1>>);
}

Cases<LimitAnswer> decide_lower_limit(const Formula& sequence, const Cell& where, Working working) {
    return cases_of<LimitAnswer>(sequence, where, working, answer_limit<outer_limit<-1>>);
}

Formula with_closed_forms(const Formula& formula) {
    std::map<Formula, Formula> forms;
    if (formula.has_definition())
        over_cells(
            formula, {}, Working::none, [&](Inquiry& inquiry) { forms = inquiry.prover().unfolder().closed_forms(); },
            [](const Cell&, const Derivation&) {});
    const auto replaced = [&](const auto& self, const Formula& part) -> Formula {
        const auto found = forms.find(part);
        if (found != forms.end() || is_definition(part.op()) || !part.has_definition())
            return found == forms.end() ? part : self(self, found->second);
        return map_arguments(part, [&](const Formula& inner) { return self(self, inner); });
    };
    return replaced(replaced, formula);
}

Cases<SeriesAnswer> decide_series(const Formula& term, const Cell& where, Working working) {
    return cases_of<SeriesAnswer>(term, where, working, answer_series<false>);
}

Cases<SeriesAnswer> decide_total(const Formula& term, const Cell& where, Working working) {
    return cases_of<SeriesAnswer>(term, where, working, answer_series<true>);
}

Cases<SignAnswer> decide_sign(const Formula& sequence, const Cell& where, Working working) {
    return cases_of<SignAnswer>(sequence, where, working, answer_sign);
}

Cases<PowerLawAnswer> decide_power_law(const Formula& sequence, const Cell& where, Working working) {
    return cases_of<PowerLawAnswer>(sequence, where, working, answer_power_law);
}

bool is_proved_zero(const Formula& formula, const Cell& where) {
    return std::ranges::all_of(decide_sign(formula, where),
                               [](const auto& part) { return part.answer.verdict() == SignVerdict::zero; });
}

Formula simplify(const Formula& formula) {
    if (formula.has_definition() || contains(formula, Op::variable))
        return formula;
    if (formula.has_sequence()) {
        // To the algebra, a term of a sequence is one more unknown.
        Bindings terms;
        const Formula form = simplify(map_sequences(formula, [&](const Formula& term) {
            return Formula::parameter(terms.emplace(to_canonical(term) + "'", term).first->first);
        }));
        return substitute(form, terms);
    }
    // The normal form spells these in other functions, which is no tidier.
    for (const Function& function : all_functions())
        if ((function.op >= Op::gamma || function.expansion.index() != 0) && contains(formula, function.op))
            return formula;
    if (contains(formula, Op::binomial) || contains(formula, Op::hurwitz_zeta))
        return formula;
    const auto is_equality = [](const Constraint& constraint) { return constraint.relation == Relation::zero; };
    std::optional<Formula> common;
    bool is_common = true;
    over_cells(
        formula, {}, Working::test,
        [&](Inquiry& inquiry) {
            const std::optional<Sequence>& x = inquiry.envelope();
            if (std::ranges::any_of(inquiry.prover().expander().splitter().cell().constraints(), is_equality))
                return;
            // Such a form holds only for large n.
            is_common =
                is_common && x && !x->form().traits().oscillates && inquiry.prover().lowering().rewrites().empty();
            const Formula form = is_common ? inquiry.prover().write(x->form()) : formula;
            is_common = is_common && common.value_or(form) == form;
            common = form;
        },
        [&](const Cell&, const Derivation& failure) {
            is_common = is_common && (failure.proof || failure.reason.empty());
        });
    return common && is_common && 2 * common->size() <= 3 * formula.size() ? *common : formula;
}

} // namespace stepcheck::detail
