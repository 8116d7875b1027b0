#pragma once

#include "engine/ranges/coverage.hpp"
#include "language/formulas/evaluate.hpp"

namespace stepcheck::detail {

/// Walks the indexes in blocks, which grow while a condition is settled on them and shrink where it is not.
/// All its searches share one budget of work.
class IndexSearch {
public:
    /// Where the condition first has the value `wanted`. Without an index, `coverage` says how far it never has.
    struct Hit {
        std::optional<Rational> index;
        Coverage coverage;
    };

    /// The condition fails from `start` on, as far as `coverage` says, unless it is proved to hold from there on.
    struct Ending {
        Rational start;
        Coverage coverage;
        bool holds_for_ever = false;
    };

    /// With `before`, the search stops there and covers no more.
    [[nodiscard]] Hit first(const Formula& condition, bool wanted, Rational start,
                            const std::optional<Rational>& before = std::nullopt);
    [[nodiscard]] Ending after_last(const Formula& condition, Rational start);

private:
    std::int64_t work_ = 0;
    Terms terms_{256};

    [[nodiscard]] std::optional<bool> truth_at(const Formula& condition, const Rational& index);
};

} // namespace stepcheck::detail
