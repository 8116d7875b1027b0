#include "numerics/domain/early_terms.hpp"

#include "engine/ranges/block_truth.hpp"
#include "engine/ranges/faults.hpp"
#include "engine/ranges/index_search.hpp"
#include "engine/search/decide.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/operations.hpp"
#include "language/formulas/print.hpp"
#include "stepcheck/error.hpp"
#include "stepcheck/limits.hpp"

#include <fmt/core.h>

#include <unordered_set>

namespace stepcheck::detail {
namespace {

Coverage weaker(const Coverage& x, const Coverage& y) {
    if (x.kind == y.kind)
        return x.last < y.last ? x : y;
    return x.kind > y.kind ? x : y;
}

/// A fault's whole condition. Provisos with parameters may hold, so they are left out.
struct FaultTest {
    Formula condition;
    bool is_certain = true;

    explicit FaultTest(const Fault& fault) : condition(fault.condition) {
        std::vector<Formula> parts{fault.condition};
        for (const Formula& proviso : fault.provisos) {
            if (proviso.has_parameter())
                is_certain = false;
            else
                parts.push_back(proviso);
        }
        if (parts.size() > 1)
            condition = Formula(Op::all, std::move(parts));
    }
};

[[noreturn]] void fail(std::string_view name, const std::string& where, const Fault& fault) {
    constexpr std::size_t longest = 80;
    std::string part = to_canonical(fault.part);
    if (part.size() > longest)
        part = part.substr(0, longest) + "…";
    throw InputError(fmt::format("{} is undefined {}: {}", name, where, fmt::format(fmt::runtime(fault.cause), part)));
}

class DomainFinder {
public:
    DomainFinder(const std::optional<Rational>& start, std::string_view name, const Rational& least)
        : domain_{start.value_or(least)}, is_stated_(start), name_(name) {}

    Domain run(const Formula& sequence) && {
        std::unordered_set<Formula> seen;
        const std::vector<Fault> faults = faults_of(sequence);
        std::int64_t work = 0;
        for (const Fault& fault : faults) {
            if (work > limits::work_on_endless_blocks) {
                limit({Coverage::Kind::up_to, domain_.start - 1});
                break;
            }
            const FaultTest test(fault);
            if (truth_on(test.condition, Range::from(domain_.start), work) == false ||
                (test.is_certain && !seen.insert(test.condition).second))
                continue;
            if (test.condition.has_parameter())
                limit({Coverage::Kind::parameters});
            else if (is_stated_)
                look_for(fault, test);
            else
                move_past(fault, test);
        }
        if (earliest_fault_ != nullptr)
            fail(name_, "at n = " + earliest_->to_string(), *earliest_fault_);
        return domain_;
    }

private:
    Domain domain_;
    bool is_stated_;
    std::string_view name_;
    IndexSearch search_;
    std::optional<Rational> earliest_;
    const Fault* earliest_fault_ = nullptr;

    void limit(const Coverage& coverage) { domain_.coverage = weaker(domain_.coverage, coverage); }

    void look_for(const Fault& fault, const FaultTest& test) {
        const IndexSearch::Hit hit = search_.first(test.condition, true, domain_.start, earliest_);
        if (hit.index && test.is_certain) {
            earliest_ = hit.index;
            earliest_fault_ = &fault;
        }
        limit(hit.index ? Coverage{Coverage::Kind::parameters} : hit.coverage);
    }

    void move_past(const Fault& fault, const FaultTest& test) {
        const IndexSearch::Ending ending = search_.after_last(test.condition, domain_.start);
        if (ending.holds_for_ever && test.is_certain)
            fail(name_, test.condition.has_index() ? "for all n ≥ " + ending.start.to_string() : "for every n", fault);
        if (ending.holds_for_ever) {
            limit({Coverage::Kind::parameters});
            return;
        }
        domain_.start = ending.start;
        limit(ending.coverage);
    }
};

/// For each branch, the condition under which it is not the value of `choice`.
std::vector<Formula> departures_of(const Formula& choice, const Rational& start) {
    const std::vector<Formula>& arguments = choice.arguments();
    switch (choice.op()) {
    case Op::if_else: return {choice[0], opposite(choice[0])};
    case Op::abs: return {{Op::less, {choice[0], 0}}, {Op::greater, {choice[0], 0}}};
    case Op::floor:
    case Op::ceil: {
        const auto far_value = evaluate_exactly(choice, start.abs() + *Rational(2).pow(100));
        return far_value ? std::vector{Formula(Op::not_equal, {choice, *far_value})} : std::vector<Formula>{};
    }
    default: break;
    }
    std::vector<Formula> departures;
    for (std::size_t taken = 0; taken < arguments.size() && taken < limits::branches; ++taken) {
        std::vector<Formula> beaten;
        for (std::size_t other = 0; other < arguments.size(); ++other)
            if (other != taken)
                beaten.emplace_back(choice.op() == Op::min ? Op::less : Op::greater,
                                    std::vector{arguments[other], arguments[taken]});
        departures.emplace_back(Op::any, std::move(beaten));
    }
    return departures;
}

} // namespace

Domain find_domain(const Formula& sequence, const std::optional<Rational>& start, std::string_view name,
                   const Rational& least) {
    return DomainFinder(start, name, least).run(sequence);
}

Search find_first(const Formula& condition, const Rational& start) {
    if (std::int64_t work = 0; condition.has_parameter()) {
        const auto truth = truth_on(condition, Range::from(start), work);
        if (truth == true)
            return {Occurrence{start}};
        return {std::nullopt, {truth ? Coverage::Kind::all : Coverage::Kind::parameters}};
    }
    IndexSearch search;
    const IndexSearch::Hit begin = search.first(condition, true, start);
    if (!begin.index)
        return {std::nullopt, begin.coverage};
    const IndexSearch::Hit end = search.first(condition, false, *begin.index + 1);
    return {Occurrence{*begin.index, end.index ? std::optional(*end.index - 1) : std::nullopt}};
}

EarlySteps find_early_steps(const Formula& step, const Rational& start) {
    EarlySteps steps{find_first({Op::less, {with_same_sign(step), 0}}, start), find_first(where_zero(step), start),
                     find_first({Op::greater, {step, 1}}, start)};
    steps.ends_positive = steps.zero.found && decide_sign(step).front().answer.verdict() == SignVerdict::positive;
    return steps;
}

std::optional<Rational> find_final_branch(const Formula& choice, const Rational& start) {
    if (choice.has_parameter())
        return std::nullopt;
    std::optional<Rational> least;
    for (const Formula& departure : departures_of(choice, start)) {
        const IndexSearch::Ending ending = IndexSearch().after_last(departure, start);
        if (!ending.holds_for_ever && ending.coverage.kind == Coverage::Kind::all && (!least || ending.start < *least))
            least = ending.start;
    }
    return least;
}

} // namespace stepcheck::detail
