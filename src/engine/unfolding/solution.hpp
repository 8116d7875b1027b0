#pragma once

#include "engine/asymptotics/lowering.hpp"

#include <optional>
#include <unordered_map>
#include <vector>

namespace stepcheck::detail {

/// x(n) = rate(n)·x(n − 1) + forcing(n) for large n. With the rate 1, x is a partial sum.
struct LinearEquation {
    Expr forcing;
    Formula rate = 1;
    int rate_sign = 1;
    Expr homogeneous; ///< A positive solution without the forcing and with the size of the rate. Missing for a sum.
};

/// Every solution is the sum of the parts, a remainder, and a constant times the homogeneous solution.
struct Solution {
    struct Part {
        Expr coefficient;
        Formula shape;
        bool fades = false; ///< Beside the homogeneous solution.
    };

    /// It lies between `least` and `least + span` times its order.
    struct Remainder {
        Formula order;
        Expr least;
        Expr span;
        bool fades = false;
    };

    std::vector<Part> parts;
    std::optional<Remainder> remainder;
    bool keeps_constant = true;             ///< False if the remainder takes in the homogeneous solution.
    std::unordered_map<Expr, Expr> symbols; ///< Where in its range the remainder is, for each place.

    /// Whether x over the homogeneous solution tends to that constant.
    [[nodiscard]] bool fades() const;
    /// Without the constant's part, at an integer place that tends to infinity.
    [[nodiscard]] Expr at(Lowering& lowering, const Formula& place);
};

/// Takes this many terms of the expansion into the parts, or fewer if they end (lemma "Summing an expansion"). With
/// `until_fading` it goes on until the remainder fades, if a few more terms do that.
[[nodiscard]] Solution solve(Expander& expander, const LinearEquation& equation, int terms, bool until_fading = false);

/// A new symbol for a sequence of which only that much is known.
[[nodiscard]] Expr some_bounded(Algebra& algebra);
[[nodiscard]] Expr some_between_positive_bounds(Algebra& algebra);

} // namespace stepcheck::detail
