#pragma once

#include "engine/asymptotics/expander.hpp"
#include "engine/ranges/range.hpp"
#include "engine/regions/region.hpp"

#include <optional>

namespace stepcheck::detail {

/// The values of n from `low` on, up to `high` if there is one. The ends are constants.
struct Stretch {
    Formula low;
    std::optional<Formula> high;
    bool is_real = false; ///< Otherwise only the integers count.
    bool omits_low = false;
};

/// Proves things of a formula on a whole stretch, where the rest of the engine knows only large n (lemma "All terms").
/// False means "not proved". With parameters it may split the cell.
class Throughout {
public:
    Throughout(Expander& expander, Stretch stretch);

    [[nodiscard]] bool never(const Formula& condition);
    [[nodiscard]] bool is_positive(const Formula& formula) { return is_positive(formula, 0); }
    [[nodiscard]] bool is_defined(const Formula& formula);
    /// Throws Undefined or Blocked, with a message about the terms of `whole`.
    void require_defined(const Formula& formula, const Formula& whole);

private:
    Expander& expander_;
    Stretch stretch_;
    std::optional<Range> range_; ///< If the ends are fractions.
    Formula unknown_;            ///< The parameter that stands for n in runs of the engine.

    [[nodiscard]] std::optional<bool> never_by_numbers(const Formula& condition) const;
    [[nodiscard]] Region where_it_may_hold(const Formula& condition, bool or_be_undefined = false);
    [[nodiscard]] bool misses(const Region& region) const;
    [[nodiscard]] bool leaves(const Region& region);
    [[nodiscard]] bool is_positive(const Formula& formula, int derivatives);
    [[nodiscard]] bool is_positive_by_slope(const Formula& formula);
    [[nodiscard]] std::optional<int> sign_at(const Formula& formula, const Formula& place);
};

} // namespace stepcheck::detail
