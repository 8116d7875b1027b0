#include "language/formulas/evaluate.hpp"
#include "language/formulas/functions.hpp"
#include "language/formulas/polynomial.hpp"
#include "language/formulas/print.hpp"
#include "language/reading/grammar.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace stepcheck::detail {
namespace {

constexpr int least_start = -2;
constexpr int greatest_start = 24;
constexpr std::size_t most_candidates = 24;
constexpr long precision = 128;

const Formula& variable() {
    thread_local const Formula leaf = Formula::variable("'k");
    return leaf;
}

/// The value at a sample of n and of the other names. Samples only tell which reading was meant.
Ball sampled(const Formula& formula, int n) {
    Bindings values;
    for (const std::string& name : parameters_of(formula))
        values[name] = Rational(static_cast<std::int64_t>(std::hash<std::string>{}(name) % 89) + 101, 67);
    return evaluate(substitute(formula, values), n, precision);
}

bool agree(const Formula& x, const Formula& y) {
    return std::ranges::all_of(std::array{5, 8}, [&](int n) {
        const Ball gap = sampled(x - y, n);
        return gap.is_finite() && !gap.is_positive() && !gap.is_negative();
    });
}

/// The last term as a body at an end, and what the term before the dots has in that place.
struct Pattern {
    Formula body;
    Formula end;
    const Formula* counterpart = nullptr;
};

Formula with_all_replaced(const Formula& formula, const Formula& part) {
    return formula == part
               ? variable()
               : map_arguments(formula, [&](const Formula& inner) { return with_all_replaced(inner, part); });
}

/// Each part with n, replaced everywhere or only where it stands.
void collect_patterns(const Formula& last, const Formula& part, const Formula* shown,
                      const std::function<Formula(const Formula&)>& rebuilt, std::vector<Pattern>& found) {
    if (!part.has_index() || found.size() >= most_candidates)
        return;

    // Beside 3^2, the progression is that of the base.
    const bool goes_deeper =
        shown != nullptr && shown->op() == part.op() && !shown->has_index() && part.op() == Op::power;
    if (!goes_deeper && is_integer_valued(part, [](const Formula&) { return true; })) {
        found.push_back({with_all_replaced(last, part), part, shown});
        if (Formula body = rebuilt(variable()); body != found.back().body)
            found.push_back({std::move(body), part, shown});
    }
    const bool matches =
        shown != nullptr && shown->op() == part.op() && shown->arguments().size() == part.arguments().size();
    for (std::size_t position = 0; position < part.arguments().size() && !is_definition(part.op()); ++position)
        collect_patterns(
            last, part[position], matches ? &(*shown)[position] : nullptr,
            [&](const Formula& inner) {
                std::vector<Formula> arguments = part.arguments();
                arguments[position] = inner;
                return rebuilt(part.with(std::move(arguments)));
            },
            found);
}

struct Progression {
    Accumulation whole;
    std::size_t shown = 0;   ///< How many of the terms before the dots it takes in.
    Formula next;            ///< The first term that is not shown.
    bool is_literal = false; ///< Whether the term before the dots is spelled like the body.
};

/// The run in which the term before the dots is the body at `place`, and the terms step by this much.
std::optional<Progression> run_of(Op op, const std::vector<Formula>& shown, const Pattern& pattern,
                                  const Formula& place, int step) {
    const auto at = [&](const Formula& where) { return replace_leaf(pattern.body, variable(), where); };
    std::size_t count = 1;
    while (count < shown.size() &&
           agree(at(plus(place, -step * static_cast<int>(count))), shown[shown.size() - 1 - count]))
        ++count;
    const Formula start = plus(place, -step * static_cast<int>(count - 1));
    const Formula steps = (pattern.end - start) / step;
    const auto line = coefficients_of(steps);
    if (!is_integer_valued(step == 1 ? pattern.end - start : steps, [](const Formula&) { return true; }) ||
        !(sampled(steps, 1000) - Ball(2, precision)).is_positive())
        return std::nullopt;
    const Formula& k = variable();
    Accumulation whole{op, pattern.body, start, pattern.end, k.name()};
    if (step != 1) {
        whole.body = at(start.op() == Op::number ? plus(step * k, start.value() - step) : start + step * (k - 1));
        whole.low = 1;
        whole.high =
            line && line->size() == 2
                ? plus(line->back() == 1 ? Formula::index() : line->back() * Formula::index(), line->front() + 1)
                : steps + 1;
    }
    return Progression{whole, count, at(plus(place, step)), at(place) == shown.back()};
}

std::vector<Progression> runs_of(Op op, const std::vector<Formula>& shown, const Formula& last) {
    std::vector<Pattern> patterns;
    collect_patterns(last, last, &shown.back(), [](const Formula& whole) { return whole; }, patterns);
    std::vector<Progression> runs;
    for (const Pattern& pattern : patterns) {
        const auto places_of = [&](const Formula& term) {
            std::vector<Formula> places;
            for (int place = least_start; place <= greatest_start; ++place)
                if (agree(replace_leaf(pattern.body, variable(), place), term))
                    places.emplace_back(place);
            return places;
        };
        std::vector<Formula> places = places_of(shown.back());
        if (places.empty() && pattern.counterpart != nullptr &&
            agree(replace_leaf(pattern.body, variable(), *pattern.counterpart), shown.back()))
            places.push_back(*pattern.counterpart);
        for (const Formula& place : places)
            for (int step = -greatest_start; step <= greatest_start; ++step) {
                const bool is_shown =
                    step != 0 && shown.size() > 1 &&
                    agree(replace_leaf(pattern.body, variable(), plus(place, -step)), shown.end()[-2]);
                // One term fixes no step but 1, and that only if the end has no other.
                const auto line = coefficients_of(pattern.end);
                const bool is_implied =
                    step == 1 && shown.size() == 1 && line && (place.has_index() || line->back() == 1);
                if (const std::optional<Progression> run =
                        is_shown || is_implied ? run_of(op, shown, pattern, place, step) : std::nullopt)
                    runs.push_back(*run);
            }
    }
    return runs;
}

} // namespace

void Grammar::fill_dots(Op op, std::vector<Formula>& shown, const Formula& last, int sign, std::size_t first) const {
    std::vector<Progression> runs = shown.empty() ? std::vector<Progression>() : runs_of(op, shown, last);
    std::erase_if(runs, [&](const Progression& run) {
        const Ball next = sampled(run.next, greatest_start) * Ball(sign, precision);
        if (next.is_negative() || run.shown == shown.size())
            return next.is_negative();
        // What stands before the run must be of another kind, unless the run is long enough to be unmistakable.
        const Formula& before = shown[shown.size() - run.shown - 1];
        return run.shown < 3 && before.has_index() == shown.back().has_index() &&
               before.has_parameter() == shown.back().has_parameter();
    });
    if (runs.empty())
        fail_since(first, fmt::format("the terms around the dots in {} do not lead up to the last one; show two "
                                      "before the dots and the general one after, or write {}(f, k, low, high)",
                                      source_.quote(since(first)), function_name(op)));
    // Beside 1/2!, the last term 1/n! is no reciprocal of the integer n!.
    std::erase_if(runs, [all = runs](const Progression& run) {
        return std::ranges::any_of(all, [&](const Progression& other) {
            return other.is_literal && !run.is_literal && other.shown == run.shown &&
                   other.whole.body.size() > run.whole.body.size();
        });
    });
    const auto rank = [](const Progression& run) {
        return std::pair(-static_cast<int>(run.shown), run.whole.formula().size());
    };
    const Progression& best = *std::ranges::min_element(runs, {}, rank);
    const Formula reading = with_fresh_variable(best.whole.formula());
    for (const Progression& other : runs)
        if (other.shown == best.shown && !agree(other.whole.formula(), reading))
            fail_ambiguous(first, reading, with_fresh_variable(other.whole.formula()));
    shown.resize(shown.size() - best.shown);
    shown.push_back(reading);
}

} // namespace stepcheck::detail
