#include "numerics/domain/schedule_end.hpp"

#include "engine/ranges/faults.hpp"
#include "engine/search/decide.hpp"
#include "language/formulas/evaluate.hpp"
#include "numerics/domain/early_terms.hpp"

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

} // namespace

std::optional<Rational> find_end_of_schedule(const Formula& step) {
    if (step.has_parameter() || step.has_definition() || !step.has_index())
        return std::nullopt;
    const auto first = [](const Formula& condition, int before) {
        const std::optional<Occurrence> found = find_first(condition, shortest_run).found;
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
