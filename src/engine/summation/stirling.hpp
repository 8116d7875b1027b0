#pragma once

#include "engine/summation/model.hpp"

namespace stepcheck::detail::sums {

/// Stirling's series for log(x!) and for ψ(x), where the argument of Γ is positive.
[[nodiscard]] Model log_factorial(const ModelRing& algebra, const Model& x);
[[nodiscard]] Model digamma(const ModelRing& algebra, const Model& x);

} // namespace stepcheck::detail::sums
