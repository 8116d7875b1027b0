#include "numerics/domain/schedules.hpp"

#include "engine/ranges/faults.hpp"
#include "engine/search/decide.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/operations.hpp"
#include "numerics/domain/early_terms.hpp"
#include "stepcheck/limits.hpp"

namespace stepcheck::detail {
namespace {

constexpr int shortest_run = 10;

std::optional<Rational> last_change(const Formula& formula) {
    const Op op = formula.op();
    std::optional<Rational> last = formula.has_index() && (op == Op::min || op == Op::max || op == Op::if_else)
                                       ? find_final_branch(formula, 1)
                                       : std::nullopt;
    for (const Formula& part : is_definition(op) ? std::vector<Formula>() : formula.arguments())
        last = std::max(last, last_change(part));
    return last;
}

void collect_marks(const Formula& formula, std::set<Rational>& marks, std::set<Formula>& seen) {
    constexpr int most_changes = 3;
    const Op op = formula.op();
    if (op == Op::number)
        marks.insert(formula.value().floor());
    if (!formula.has_index() || is_definition(op) || seen.size() > limits::program_items ||
        !seen.insert(formula).second) {
        if (const std::optional<Rational> value =
                formula.has_index() || is_condition(op) ? std::nullopt : evaluate_exactly(formula))
            marks.insert(value->floor());
        return;
    }
    Rational start = 0;
    for (int change = 0; change < most_changes && (is_comparison(op) || op == Op::min || op == Op::max ||
                                                   op == Op::abs || op == Op::floor || op == Op::ceil);
         ++change) {
        const Formula test = is_comparison(op) ? formula
                             : op == Op::abs   ? Formula(Op::less, {formula[0], 0})
                             : op == Op::min || op == Op::max
                                 ? Formula(Op::less, {formula[0], formula[1]})
                                 : Formula(Op::equal, {formula, substitute_index(formula, start)});
        const std::optional<Occurrence> run = find_first(test, start).found;
        if (run)
            marks.insert(run->first);
        if (!run || !run->last)
            break;
        marks.insert(start = *run->last + 1);
    }
    for (const Formula& part : formula.arguments())
        collect_marks(part, marks, seen);
}

} // namespace

std::set<std::int64_t> telling_indexes(const Formula& schedule, std::int64_t last) {
    constexpr std::int64_t longest_walk = 1000;
    last = schedule.has_definition() ? std::min(last, longest_walk) : last;
    std::set<Rational> marks;
    std::set<Formula> seen;
    collect_marks(schedule, marks, seen);
    for (Rational spread = 1; spread <= last; spread = 2 * spread + (spread / 3).floor() + 1)
        marks.insert(spread);
    std::set<std::int64_t> indexes;
    for (const Rational& mark : marks)
        for (const Rational& near : {mark - 1, mark, mark + 1})
            if (near >= 0 && near <= last)
                indexes.insert(near.to_integer().value());
    return indexes;
}

std::optional<Rational> find_end_of_schedule(const Formula& step) {
    if (step.has_parameter() || step.has_definition() || !step.has_index())
        return std::nullopt;
    const auto first = [](const Formula& condition, int before) {
        // A warm-up may start at 0.
        const std::optional<Occurrence> found = find_first(condition, 2).found;
        return found && found->first > shortest_run ? std::optional(found->first - before) : std::nullopt;
    };
    const SignVerdict sign = decide_sign(step).front().answer.verdict();
    for (const Fault& fault : sign == SignVerdict::undefined ? faults_of(step) : std::vector<Fault>())
        if (std::optional<Rational> end = first(fault.condition, 1))
            return end;
    if (sign == SignVerdict::negative || sign == SignVerdict::sometimes_negative)
        return first({Op::less, {step, 0}}, 1);
    if (sign == SignVerdict::zero || sign == SignVerdict::touches_zero || sign == SignVerdict::nonnegative)
        return first({Op::equal, {step, 0}}, 0);
    const std::optional<Growth> growth =
        sign == SignVerdict::positive ? decide_limit(step, {}, Working::growth).front().answer.growth() : std::nullopt;
    const std::optional<Rational> end =
        growth && growth->kind == Predicate::equal && growth->order == 1 ? last_change(step) : std::nullopt;
    return end > shortest_run ? end : std::nullopt;
}

} // namespace stepcheck::detail
