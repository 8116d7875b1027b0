#pragma once

#include "engine/unfolding/solution.hpp"

#include <functional>

namespace stepcheck::detail {

/// A sequence's normal form at an integer place that tends to infinity.
using AtPlace = std::function<Expr(Lowering&, const Formula& place)>;

/// For a sequence v that tends to infinity with v(n + 1) = map(v(n)), by how the map grows (lemma "Rates of orbits").
/// The map is a formula in n, which is real. Throws Blocked.
[[nodiscard]] AtPlace rate_of_growth(Expander& expander, const Formula& map, int terms);

} // namespace stepcheck::detail
