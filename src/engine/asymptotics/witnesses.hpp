#pragma once

#include "engine/asymptotics/expander.hpp"

namespace stepcheck::detail {

/// What a profile is proved to do along subsequences. A loose range proves none of this; only dense phases do
/// (lemma "Dense phases").
struct Spread {
    bool negative = false; ///< It has a negative limit point.
    bool positive = false; ///< It has a positive limit point.
    bool varies = false;   ///< It has two limit points.
};

[[nodiscard]] Spread spread_of(Expander& expander, Expr profile);
/// The same for the leading profile of any function, which then takes those signs for infinitely many n.
[[nodiscard]] Spread leading_spread(Expander& expander, Expr x);

/// The greatest limit point of a profile, if it is affine in one symbol, or is one wave, and its phase is dense.
[[nodiscard]] std::optional<Expr> greatest_limit_point(Expander& expander, Expr profile);

/// Whether the mean of a profile is proved not to be zero, on phases for which lemma "Means" holds.
[[nodiscard]] bool has_nonzero_mean(Expander& expander, Expr profile);

} // namespace stepcheck::detail
