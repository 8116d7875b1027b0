#include "engine/ranges/index_search.hpp"

#include "engine/asymptotics/lowering.hpp"
#include "engine/ranges/block_truth.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/operations.hpp"
#include "stepcheck/limits.hpp"

namespace stepcheck::detail {
namespace {

constexpr std::int64_t most_work = 10 * limits::work_per_index_search;
constexpr int growth = 4;

/// The engine proves ties between irrational numbers, such as 4000^(-1/2) = 4000·4000^(-3/2).
std::optional<bool> truth_of_constants(const Formula& condition) {
    if (is_comparison(condition.op())) {
        const std::optional<int> sign = sign_of_constant(condition[0] - condition[1]);
        return sign ? std::optional(comparison_holds(condition.op(), *sign)) : std::nullopt;
    }
    for (const Formula& part : condition.arguments())
        if (const auto holds = truth_of_constants(part); holds != (condition.op() == Op::all))
            return holds;
    return condition.op() == Op::all;
}

} // namespace

std::optional<bool> IndexSearch::truth_at(const Formula& condition, const Rational& index) {
    if (const auto truth = truth_on(condition, Range::point(index), work_); truth || condition.has_parameter())
        return truth;
    work_ += 4 * static_cast<std::int64_t>(condition.size());
    if (const auto truth = condition.has_definition() ? terms_.holds(condition, index)
                                                      : evaluate_condition(condition, index, 256 + 2 * index.bits()))
        return truth;
    work_ += limits::work_per_index_search / 8;
    return truth_of_constants(substitute_index(condition, index));
}

IndexSearch::Hit IndexSearch::first(const Formula& condition, bool wanted, Rational start,
                                    const std::optional<Rational>& before) {
    Rational width = 1;
    Rational next_endless_try = start;
    const std::int64_t last_bits = start.bits() + limits::searched_index_bits;
    const std::int64_t work_limit = std::min(most_work, work_ + limits::work_per_index_search);
    int crawls = 0;
    while ((!before || start < *before) && work_ < work_limit && crawls < limits::crawls && start.bits() < last_bits) {
        if (start >= next_endless_try) {
            if (const auto truth = truth_on(condition, Range::from(start), work_))
                return {*truth == wanted ? std::optional(start) : std::nullopt};
            next_endless_try = start.sign() > 0 ? start + (start / 2).ceil() : start / 2;
        }
        const auto truth =
            width == 1 ? truth_at(condition, start) : truth_on(condition, {{start}, {start + width - 1}}, work_);
        if (truth == wanted)
            return {start};
        if (truth && !condition.has_index())
            return {};
        if (truth) {
            start += width;
            width *= growth;
        } else if (width == 1) {
            break;
        } else {
            width /= growth;
            crawls += width == 1 ? 1 : 0;
        }
    }
    return {std::nullopt, {Coverage::Kind::up_to, start - 1}};
}

IndexSearch::Ending IndexSearch::after_last(const Formula& condition, Rational start) {
    for (int run = 0; run < limits::undefined_runs; ++run) {
        const Hit begin = first(condition, true, start);
        if (!begin.index)
            return {start, begin.coverage};
        const Hit end = first(condition, false, *begin.index + 1);
        if (!end.index && end.coverage.kind == Coverage::Kind::all)
            return {*begin.index, {}, true};
        if (!end.index)
            return {start, {Coverage::Kind::up_to, *begin.index - 1}};
        start = *end.index;
    }
    return {start, {Coverage::Kind::up_to, start}};
}

} // namespace stepcheck::detail
