#pragma once

#include "language/formulas/formula.hpp"

#include <optional>
#include <set>

namespace stepcheck::detail {

/// Where a schedule without parameters seems to end: the last step of its plan, after which it is constant, or the last
/// before it turns negative or undefined, or its first return to 0. It is a guess, for advice.
[[nodiscard]] std::optional<Rational> find_end_of_schedule(const Formula& step);

/// Indexes from 0 to `last` at which to compare a reading with the code that it was read from: a spread of them, and
/// those beside its numbers and its changes of branch.
[[nodiscard]] std::set<std::int64_t> telling_indexes(const Formula& schedule, std::int64_t last);

} // namespace stepcheck::detail
