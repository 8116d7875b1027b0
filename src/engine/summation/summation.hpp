#pragma once

#include "engine/summation/rearrange.hpp"
#include "engine/summation/tail.hpp"

namespace stepcheck::detail::sums {

/// How much work a sum may take: a moment for a figure in a report, or seconds for one that was asked for.
enum class Care { glance, full };

/// An enclosure with `bits` correct bits, or the best that the work allowed, which may not be finite.
/// The terms must be defined, and an infinite series must converge.
[[nodiscard]] TailSum enclose_sum(const Piece& piece, long bits, Care effort);

} // namespace stepcheck::detail::sums
