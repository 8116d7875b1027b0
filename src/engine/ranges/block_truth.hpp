#pragma once

#include "engine/ranges/range.hpp"
#include "language/formulas/formula.hpp"

#include <optional>

namespace stepcheck::detail {

// Here n is any real number in `indexes`, which has a lower end, and a parameter may have any value. Both add the
// number of operations that they took to `work`.

/// The values of a formula where it is defined.
[[nodiscard]] Range range_on(const Formula& formula, const Range& indexes, std::int64_t& work);

/// Whether a condition holds wherever it is defined, or nowhere. Empty if neither was proved.
[[nodiscard]] std::optional<bool> truth_on(const Formula& condition, const Range& indexes, std::int64_t& work);

} // namespace stepcheck::detail
