#pragma once

#include "language/formulas/formula.hpp"

#include <optional>

namespace stepcheck::detail {

/// The derivative with respect to the index, a variable or a parameter, taken as real. It is right wherever both it and
/// the formula are defined on an open set. Empty if that leaf occurs in a function with kinks or jumps, in a
/// definition, or in a function whose derivative formulas cannot spell.
[[nodiscard]] std::optional<Formula> derivative(const Formula& formula, const Formula& leaf = Formula::index());

/// The value with 0 for a variable, without the terms that it makes vanish.
[[nodiscard]] Formula at_zero(const Formula& formula, const Formula& variable);

} // namespace stepcheck::detail
