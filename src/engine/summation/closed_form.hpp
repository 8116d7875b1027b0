#pragma once

#include "engine/summation/rearrange.hpp"

namespace stepcheck::detail::sums {

using Simplify = Formula (*)(const Formula&);

/// For a convergent series: a zeta value, a geometric, exponential, logarithmic or telescoping series. For a short
/// finite sum: its value, if that is a short fraction. The enclosure never relies on this.
[[nodiscard]] std::optional<Formula> closed_form_of(const Piece& piece, Simplify simplify);

} // namespace stepcheck::detail::sums
