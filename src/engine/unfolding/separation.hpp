#pragma once

#include "language/formulas/definitions.hpp"

#include <functional>
#include <optional>

namespace stepcheck::detail {

/// For a sum or product whose body has n: an equal formula in which no body has, by taking out factors or by a shift
/// of the variable (lemma "Taking n out"). `is_positive` is asked about formulas in n, for large n.
[[nodiscard]] std::optional<Formula> separated(const Accumulation& whole,
                                               const std::function<bool(const Formula&)>& is_positive);

} // namespace stepcheck::detail
