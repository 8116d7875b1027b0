#pragma once

#include "engine/ranges/range.hpp"
#include "language/formulas/formula.hpp"

namespace stepcheck::detail {

/// The range of a function of one argument.
[[nodiscard]] Range apply_function(Op function, const Range& x, long precision);
[[nodiscard]] Range power(const Range& base, const Range& exponent, long precision);

/// Every positive number.
[[nodiscard]] Range positive();

} // namespace stepcheck::detail
