#pragma once

#include "language/formulas/formula.hpp"

#include <optional>

namespace stepcheck::detail {

/// Where a schedule without parameters seems to end: the last step of its plan, after which it is constant, or the last
/// before it turns negative or undefined, or its first return to 0. It is a guess, for advice.
[[nodiscard]] std::optional<Rational> find_end_of_schedule(const Formula& step);

} // namespace stepcheck::detail
