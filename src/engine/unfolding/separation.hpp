#pragma once

#include "language/formulas/definitions.hpp"

#include <functional>
#include <optional>

namespace stepcheck::detail {

/// Whether a formula in n is proved positive: for all n from `low` on or, without one, for large n.
using Positivity = std::function<bool(const Formula& formula, const std::optional<Formula>& low)>;

/// For a sum or product whose body has n: an equal formula in which no body has, by taking out factors or by a shift
/// of the variable (lemma "Taking n out").
[[nodiscard]] std::optional<Formula> separated(const Accumulation& whole, const Positivity& is_positive);

} // namespace stepcheck::detail
