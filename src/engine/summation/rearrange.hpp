#pragma once

#include "language/formulas/formula.hpp"

#include <optional>
#include <vector>

namespace stepcheck::detail::sums {

/// The sum of a term from `first` to `last`, or to infinity.
struct Piece {
    Formula term;
    Rational first;
    std::optional<Rational> last;

    [[nodiscard]] Rational count() const { return *last - first + 1; }
};

/// Pieces with the same total, of which only the last may be infinite. Empty if the method does not apply.
using Pieces = std::vector<Piece>;

/// Whether a wave such as (-1)^n counts as periodic where it only multiplies the rest of a term.
enum class WaveFactors { keep, resolve };

/// Makes one term of each period, so that floor(n/k), (-1)^n and sin(pi*n/k) become smooth.
[[nodiscard]] Pieces group_by_period(const Piece& piece, WaveFactors waves);

/// Makes one term of each step of a staircase such as floor(log(n)), if the sum over a step has a formula.
[[nodiscard]] Pieces group_by_step(const Piece& piece);

/// Makes one piece of each step of a staircase, if the range is finite and the steps are few and long.
[[nodiscard]] Pieces split_into_steps(const Piece& piece);

/// How many classes `group_by_period` would sum side by side, each with its own work.
[[nodiscard]] std::int64_t summed_period_of(const Formula& term);

} // namespace stepcheck::detail::sums
