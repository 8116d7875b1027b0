#include "theory/assessment/finite_run.hpp"

#include "engine/ranges/block_truth.hpp"
#include "engine/summation/summation.hpp"
#include "language/formulas/evaluate.hpp"
#include "numerics/sums/enclosure.hpp"
#include "numerics/sums/request_checks.hpp"
#include "stepcheck/error.hpp"
#include "stepcheck/limits.hpp"
#include "theory/library/where.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace stepcheck::detail {
namespace {

constexpr std::int64_t digits = 10;
constexpr std::int64_t bound_digits = 4;
constexpr long precision = 96;

/// Bisects the run, always where the step may be largest. A recurrence has no bounds on a block, so it is walked.
std::pair<Ball, Rational> largest_of(const Formula& step, const Rational& first, const Rational& last) {
    Terms terms(precision);
    Ball best = terms.at(step, first);
    Rational place = first;
    const auto visit = [&](const Rational& n) {
        const Ball value = terms.at(step, n);
        place = (value - best).is_positive() ? n : place;
        best = best.apply(arb_max, value);
    };
    if (step.has_definition()) {
        const bool is_short = (last - first) * step.size() <= limits::evaluated_nodes;
        for (Rational n = first + 1; is_short && n <= last; n += 1)
            visit(n);
        return {is_short ? best : Ball::not_finite(precision), place};
    }
    std::multimap<std::pair<int, Rational>, std::pair<Rational, Rational>> blocks;
    const auto add = [&](const Rational& low, const Rational& high) {
        std::int64_t work = 0;
        visit(low);
        visit(high);
        if (const RangeEnd top = range_on(step, {{low}, {high}}, work).upper; high - low > 1)
            blocks.emplace(std::pair(top.infinite_sign, top.value), std::pair(low, high));
    };
    const auto excess = [&] {
        return blocks.rbegin()->first.first > 0 ? Ball::not_finite(precision)
                                                : Ball(blocks.rbegin()->first.second, precision);
    };
    const Ball slack(1 + Rational(1, 1 << 24), precision);
    add(first, last);
    for (int tried = 0;
         !blocks.empty() && tried < limits::boxes_for_largest_step && !(best * slack - excess()).is_positive();
         ++tried) {
        const auto [low, high] = blocks.extract(std::prev(blocks.end())).mapped();
        add(low, ((low + high) / 2).floor());
        add(((low + high) / 2).floor(), high);
    }
    return {blocks.empty() ? best : best.apply(arb_union, best.apply(arb_max, excess())), place};
}

class RunChecker {
public:
    RunChecker(Question question, const Rational& last) : run_{.question = std::move(question), .last = last} {}

    FiniteRun check() && {
        read();
        for (const AssessedSequence& sequence : run_.sequences)
            if (!is_sound(sequence))
                return std::move(run_);
        measure();
        return std::move(run_);
    }

private:
    FiniteRun run_;
    Bindings formulas_;

    void read() {
        const Question& question = run_.question;
        if (!question.assumptions.empty() || !question.conditions.empty() || question.theorem)
            throw InputError(
                "assumptions, conditions and theorems are about large n, so they cannot be checked on a run that ends");
        Bindings typed;
        std::set<std::string> names;
        for (const auto& [name, formula] : question.sequences)
            names.merge(parameters_of(typed[name] = formula));
        if (!typed.contains("a"))
            throw InputError("the step size a was not given");
        for (const auto& [name, value] : question.set)
            names.merge(parameters_of(value));
        const Bindings values = resolved(question.set);
        for (const auto& [name, value] : values)
            require_known(name, names, "a value is set for");
        for (const Formula& condition : question.where)
            (void)region_where({substitute(condition, values)});
        for (const auto& [name, formula] : question.sequences) {
            sums::require_no_parameter(formulas_[name] = substitute(substitute_terms(formula, typed), values), name);
            run_.sequences.push_back({role_of(name, question.library), formula, formulas_[name]});
        }
        run_.first = first_index_of(question, "a");
        if (run_.last < run_.first)
            throw InputError(fmt::format("the last index, {}, comes before the first, {}", run_.last.to_string(),
                                         run_.first.to_string()));
    }

    bool is_covered(const Coverage& coverage, const std::string& name) {
        if (coverage.kind == Coverage::Kind::all || coverage.last >= run_.last)
            return true;
        run_.verdict = Verdict::unknown;
        run_.fault = fmt::format("the terms of {} could not be checked beyond n = {}", name, coverage.last.to_string());
        return false;
    }

    bool fails(std::string fault) {
        run_.verdict = Verdict::fails;
        run_.fault = std::move(fault);
        return false;
    }

    bool is_sound(const AssessedSequence& sequence) {
        const std::string& name = sequence.role.name;
        const Formula in_run(Op::less_equal, {Formula::index(), run_.last});
        try {
            if (!is_covered(find_domain({Op::if_else, {in_run, sequence.formula, 0}}, run_.first, name).coverage, name))
                return false;
        } catch (const InputError& undefined) {
            return fails(undefined.what());
        }
        const std::optional<Formula> wrong = wrong_sign_of(sequence);
        const Search search = wrong ? find_first({Op::all, {in_run, *wrong}}, run_.first) : Search();
        if (search.found)
            return fails(fmt::format("{} is {} at n = {}", name, wrong->op() == Op::less ? "negative" : "not positive",
                                     search.found->first.to_string()));
        return is_covered(search.coverage, name);
    }

    void measure() {
        const auto [largest, place] = largest_of(formulas_.at("a"), run_.first, run_.last);
        run_.largest_step = sums::to_enclosure(largest, digits);
        run_.largest_at = place;
        run_.is_largest_reached = arb_rel_accuracy_bits(largest.get()) >= precision / 2;
        const Formula a = Formula::named(Op::term, "a", {Formula::index()});
        const Formula delta = Formula::named(Op::term, "delta", {Formula::index()});
        const bool has_delta = formulas_.contains("delta");
        std::vector<Ball> totals;
        for (const Formula& term :
             has_delta ? std::vector{a, pow(a, 2), pow(a / delta, 2), a * pow(delta, 4)} : std::vector{a, pow(a, 2)}) {
            totals.push_back(sums::enclose_sum({substitute_terms(term, formulas_), run_.first, run_.last},
                                               sums::bits_for(digits), sums::Care::full)
                                 .value);
            if (totals.back().is_finite())
                arb_nonnegative_part(totals.back().get(), totals.back().get());
            run_.sums.push_back({term, sums::to_enclosure(totals.back(), digits)});
        }
        const auto lipschitz = sums::to_enclosure(Ball(1, precision) / largest, bound_digits);
        for (const Ball& part : has_delta ? std::vector{Ball(2, precision), totals[2], totals[3]}
                                          : std::vector{Ball(2, precision), totals[1]}) {
            const std::optional<Enclosure> share = sums::to_enclosure(part / totals[0], bound_digits);
            if (!share || !lipschitz || !totals[0].is_positive())
                return run_.bound.clear();
            run_.bound.push_back(share->upper);
        }
        run_.largest_lipschitz = lipschitz->lower;
    }
};

} // namespace

FiniteRun check_run(Question question, const Rational& last) {
    return RunChecker(std::move(question), last).check();
}

} // namespace stepcheck::detail
