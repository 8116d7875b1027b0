#pragma once

#include "engine/proof/answers.hpp"
#include "engine/regions/region.hpp"

#include <algorithm>

namespace stepcheck::detail {

/// The engine's questions, each about the integer n tending to infinity, for parameters in `where`.
[[nodiscard]] Cases<LimitAnswer> decide_limit(const Formula& sequence, const Cell& where = {},
                                              Working working = Working::none);
[[nodiscard]] Cases<SeriesAnswer> decide_series(const Formula& term, const Cell& where = {},
                                                Working working = Working::none);
/// A formula without n is allowed, so this also turns any comparison of parameters into cells.
[[nodiscard]] Cases<SignAnswer> decide_sign(const Formula& sequence, const Cell& where = {},
                                            Working working = Working::none);
[[nodiscard]] Cases<PowerLawAnswer> decide_power_law(const Formula& sequence, const Cell& where = {},
                                                     Working working = Working::none);

/// The limit, with the corollary of whether the sequence is bounded.
[[nodiscard]] Cases<LimitAnswer> decide_bounded(const Formula& sequence, const Cell& where, Working working);
/// The limit or, where there is none, the corollary of its greatest or least limit point.
[[nodiscard]] Cases<LimitAnswer> decide_upper_limit(const Formula& sequence, const Cell& where, Working working);
[[nodiscard]] Cases<LimitAnswer> decide_lower_limit(const Formula& sequence, const Cell& where, Working working);
/// The series, with the corollary of where it goes if it diverges.
[[nodiscard]] Cases<SeriesAnswer> decide_total(const Formula& term, const Cell& where, Working working);

template <class Answer>
using Decide = Cases<Answer> (*)(const Formula&, const Cell&, Working);

/// The cases on each cell of a region.
template <class Answer>
[[nodiscard]] Cases<Answer> decide_on(const Region& where, Decide<Answer> decide, const Formula& formula,
                                      Working working) {
    Cases<Answer> cases;
    for (const Cell& cell : where.cells())
        std::ranges::move(decide(formula, cell, working), std::back_inserter(cases));
    return cases;
}

/// Whether the formula is proved to be 0 for all large n, on the whole cell.
[[nodiscard]] bool is_proved_zero(const Formula& formula, const Cell& where = {});

/// A formula without parameters, with the closed forms that its sums, products and recurrences have. It has the same
/// value wherever those are defined and have a term to add or multiply.
[[nodiscard]] Formula with_closed_forms(const Formula& formula);

/// A tidy equal form for display, such as n^(-2*(b - c)) for (n^-b/n^-c)^2, or the formula itself if that would be much
/// longer.
[[nodiscard]] Formula simplify(const Formula& formula);

} // namespace stepcheck::detail
