#pragma once

#include "engine/ranges/coverage.hpp"
#include "language/formulas/formula.hpp"

#include <optional>
#include <string_view>

namespace stepcheck::detail {

/// The terms are defined from `start` on, as far as `coverage` says.
struct Domain {
    Rational start;
    Coverage coverage;
};

/// With a stated start, throws an InputError that names the first undefined term found at or after it; `name` is what
/// the message calls the sequence. Without one, finds the least start ≥ `least` past every undefined term that it
/// meets, and throws if it proves that they never end. A branch that is not taken does not count.
[[nodiscard]] Domain find_domain(const Formula& sequence, const std::optional<Rational>& start,
                                 std::string_view name = "the term", const Rational& least = 1);

/// The first run of consecutive indexes at which something happens.
struct Occurrence {
    Rational first;
    std::optional<Rational> last; ///< Empty if the run never ends, or its end was not found.
};

/// Without an occurrence, `coverage` says how far it was ruled out.
struct Search {
    std::optional<Occurrence> found;
    Coverage coverage;
};

/// Looks for the first n ≥ start at which a condition on n holds, such as `a > 1`.
[[nodiscard]] Search find_first(const Formula& condition, const Rational& start);

struct EarlySteps {
    Search negative;
    Search zero;
    Search above_one;
    bool ends_positive = false; ///< Whether a zero was found, and is proved to be an early accident.
};

/// `start` is one from which the steps are defined.
[[nodiscard]] EarlySteps find_early_steps(const Formula& step, const Rational& start);

/// The least N ≥ start such that, for all n ≥ N, the min, max, abs or if `choice` takes the branch that it ends in, or
/// the floor or ceiling `choice` has its final value. Empty if that was not proved.
[[nodiscard]] std::optional<Rational> find_final_branch(const Formula& choice, const Rational& start);

} // namespace stepcheck::detail
