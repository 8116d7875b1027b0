#include "engine/unfolding/throughout.hpp"
#include "engine/algebra/outcomes.hpp"
#include "engine/algebra/to_formula.hpp"
#include "engine/ranges/block_truth.hpp"
#include "engine/ranges/faults.hpp"
#include "engine/ranges/index_search.hpp"
#include "engine/unfolding/unfolder.hpp"
#include "language/formulas/derivative.hpp"
#include "language/formulas/evaluate.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace stepcheck::detail {
namespace {

bool never_on_boxes(const Formula& condition, const Range& whole) {
    std::int64_t work = 0;
    std::vector<Range> boxes{whole};
    for (int tried = 0; !boxes.empty(); ++tried) {
        const Range box = boxes.back();
        boxes.pop_back();
        const std::optional<bool> truth = truth_on(condition, box, work);
        if (truth == true || tried == limits::orbit_boxes)
            return false;
        if (truth)
            continue;
        const Rational& low = box.lower.value;
        const Rational cut = box.upper.is_finite() ? (low + box.upper.value) / 2 : 2 * low.abs().ceil() + 4;
        boxes.push_back({{cut}, box.upper});
        boxes.push_back({box.lower, {cut}});
    }
    return true;
}

} // namespace

Throughout::Throughout(Expander& expander, Stretch stretch) : expander_(expander), stretch_(std::move(stretch)) {
    const auto value = [](const Formula& end) { return end.has_parameter() ? std::nullopt : evaluate_exactly(end); };
    const std::optional<Rational> low = value(stretch_.low);
    const std::optional<Rational> high = stretch_.high ? value(*stretch_.high) : std::nullopt;
    if (low && (high || !stretch_.high))
        range_ = Range{{*low, 0, stretch_.omits_low}, high ? RangeEnd{*high} : RangeEnd::infinite(1)};
    // A run inside another has that one's in its cell.
    const std::set<std::string> taken = parameters_of(Region::of_nonempty({expander.splitter().cell()}));
    std::string name = "n'";
    while (taken.contains(name))
        name += '\'';
    unknown_ = Formula::parameter(name);
}

/// False if an integer is found at which it holds.
std::optional<bool> Throughout::never_by_numbers(const Formula& condition) const {
    if (std::int64_t work = 0; !range_ || truth_on(condition, *range_, work) == false)
        return range_ ? std::optional(true) : std::nullopt;
    if (condition.has_parameter())
        return std::nullopt;
    if (stretch_.is_real)
        return never_on_boxes(condition, *range_) ? std::optional(true) : std::nullopt;
    const std::optional<Rational> end = range_->is_bounded() ? std::optional(range_->upper.value + 1) : std::nullopt;
    const IndexSearch::Hit hit = IndexSearch().first(condition, true, range_->lower.value, end);
    if (hit.index)
        return end && *hit.index >= *end;
    const bool is_covered = hit.coverage.kind == Coverage::Kind::all || (end && hit.coverage.last + 1 >= *end);
    return is_covered ? std::optional(true) : std::nullopt;
}

/// Runs the engine with n as one more parameter, and projects the cells in which it does not refute the condition.
Region Throughout::where_it_may_hold(const Formula& condition, bool or_be_undefined) {
    Cell start = expander_.splitter().cell().with(
        {linear_form_of(unknown_ - stretch_.low), stretch_.omits_low ? Relation::positive : Relation::nonnegative});
    if (stretch_.high)
        start = start.with({linear_form_of(*stretch_.high - unknown_), Relation::nonnegative});
    const Formula test(Op::if_else, {substitute_index(condition, unknown_), 1, 0});
    WorkBudget& budget = expander_.algebra().budget();
    Region found;
    std::size_t runs = 0;
    for (std::vector<Cell> waiting{start}; !waiting.empty(); ++runs) {
        if (runs == limits::cells_throughout)
            return Region::everything();
        Cell cell = std::move(waiting.back());
        waiting.pop_back();
        Splitter splitter(std::move(cell), waiting);
        Expander inner(splitter, budget);
        const Unfolder unfolder(inner);
        bool may_hold = true;
        try {
            may_hold = !Lowering(inner).lower(test).is_zero();
        } catch (const Undefined&) {
            may_hold = or_be_undefined;
        } catch (const Blocked&) {
            budget.spend(1); // This throws again if the budget was the cause.
        }
        if (may_hold)
            found.add(splitter.cell());
    }
    return shadow_of(unknown_.name(), found);
}

bool Throughout::misses(const Region& region) const {
    return std::ranges::all_of(region.cells(),
                               [&](const Cell& cell) { return cell.with(expander_.splitter().cell()).is_empty(); });
}

/// Splits the cell until it lies inside the region or outside it.
bool Throughout::leaves(const Region& region) {
    Splitter& splitter = expander_.splitter();
    const auto holds = [&](const Constraint& constraint) {
        return splitter.cell().implies(constraint) || satisfies(splitter.sign(constraint.form), constraint.relation);
    };
    return std::ranges::none_of(region.cells(), [&](const Cell& cell) {
        return !cell.with(splitter.cell()).is_empty() && std::ranges::all_of(cell.constraints(), holds);
    });
}

bool Throughout::never(const Formula& condition) {
    const std::optional<bool> found = never_by_numbers(condition);
    return found ? *found : leaves(where_it_may_hold(condition));
}

std::optional<int> Throughout::sign_at(const Formula& formula, const Formula& place) {
    try {
        return expander_.sign(Lowering(expander_).lower(substitute_index(formula, place))).value();
    } catch (const Undefined&) {
        return std::nullopt;
    }
}

/// For a formula that is positive at the ends that belong: a monotone one is least at an end.
bool Throughout::is_positive_by_slope(const Formula& formula) {
    const std::optional<Formula> slope = derivative(formula);
    // The product with 0 asks for the formula's own domain too.
    const auto is_never = [&](Op side) { return misses(where_it_may_hold({side, {*slope + 0 * formula, 0}}, true)); };
    if (!slope || (!stretch_.omits_low && is_never(Op::less)))
        return slope.has_value();
    const bool ends_positive = stretch_.high || expander_.sign(Lowering(expander_).lower(formula)).value() == 1;
    return ends_positive && is_never(Op::greater);
}

bool Throughout::is_positive(const Formula& formula, int derivatives) {
    const Formula fault(Op::less_equal, {formula, 0});
    if (const std::optional<bool> found = never_by_numbers(fault))
        return *found;
    // What is 0 at the lower end, and rises from there, is positive although no enclosure shows it.
    if (stretch_.omits_low && range_ && !formula.has_parameter() && derivatives < limits::orbit_derivatives)
        if (const std::optional<Formula> slope = derivative(formula);
            slope && sign_at(formula, stretch_.low) == 0 && is_defined(*slope) && is_positive(*slope, derivatives + 1))
            return true;
    if (derivatives > 0 || (!stretch_.omits_low && sign_at(formula, stretch_.low) != 1) ||
        (stretch_.high && sign_at(formula, *stretch_.high) != 1))
        return false;
    const Region doubtful = where_it_may_hold(fault);
    return misses(doubtful) || is_positive_by_slope(formula) || leaves(doubtful);
}

bool Throughout::is_defined(const Formula& formula) {
    // The faults of a formula in n leave out what cannot happen at an integer.
    return std::ranges::all_of(
        faults_of(stretch_.is_real ? substitute_index(formula, unknown_) : formula), [&](const Fault& fault) {
            return never(substitute(whole_condition(fault), {{unknown_.name(), Formula::index()}}));
        });
}

void Throughout::require_defined(const Formula& formula, const Formula& whole) {
    for (const Fault& fault : faults_of(formula)) {
        const Formula condition = whole_condition(fault);
        if (never(condition))
            continue;
        const Formula variable = Formula::variable(whole.op() == Op::recurrence ? "n" : whole.name());
        const std::string cause =
            fmt::format(fmt::runtime(fault.cause), describe(substitute_index(fault.part, variable)));
        if (range_ && !condition.has_parameter() && never_by_numbers(condition) == false)
            throw Undefined(fmt::format(
                "{} is undefined at {} = {}: {}",
                whole.op() == Op::recurrence ? "its step" : "a term of " + describe(whole), variable.name(),
                IndexSearch().first(condition, true, range_->lower.value).index.value().to_string(), cause));
        throw Blocked(
            fmt::format("cannot prove that every term of {} is defined, as it may be that {}", describe(whole), cause));
    }
}

} // namespace stepcheck::detail
