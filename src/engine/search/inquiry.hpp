#pragma once

#include "engine/proof/answers.hpp"
#include "engine/proof/prover.hpp"

namespace stepcheck::detail {

/// Ends a run whose own formula is undefined. Unlike ProvedUndefined, it is no obstacle that an attempt may pass over.
struct Settled {
    Step step;
};

/// The search for a proof about one formula, on one cell.
class Inquiry {
public:
    Inquiry(Prover& prover, const Formula& formula);

    [[nodiscard]] Prover& prover() { return prover_; }
    [[nodiscard]] const Formula& formula() const { return formula_; }

    /// The formula for all large n, in which whatever is periodic is a bounded symbol. Empty if it is not proved
    /// defined.
    [[nodiscard]] const std::optional<Sequence>& envelope() const { return envelope_; }
    /// On all residue classes if there are at most `most`, else on a sample. Empty if nothing in it is periodic.
    [[nodiscard]] std::optional<Classes> classes(std::int64_t most);
    /// Tries a few classes, and then many.
    [[nodiscard]] Proved on_classes(const std::function<Proved(const Classes&)>& study);

    /// Runs one way to an answer. If it is Blocked, gives nothing and remembers the first reason.
    template <class Attempt>
    [[nodiscard]] auto attempt(const Attempt& run) -> decltype(run()) {
        try {
            return run();
        } catch (const Blocked& blocked) {
            if (obstacle_.empty())
                obstacle_ = blocked.what();
            return {};
        }
    }

    /// The same for what only adds to the working, which must not split the cell.
    template <class Attempt>
    [[nodiscard]] auto explain(const Attempt& run) {
        const Splitter::Freeze freeze(prover_.expander().splitter());
        return attempt(run);
    }

    /// The order of the envelope, found once.
    [[nodiscard]] const Proved& order();

    /// The answer that a fact about the formula gives. Without one, throws Blocked with the first reason that an
    /// attempt gave, or else with this one.
    [[nodiscard]] Derivation answer(const Proved& fact, const char* reason);
    /// Adds the order, and the equivalents that lead to it, if the working has them.
    void add_growth(Derivation& derivation);

private:
    Prover& prover_;
    Formula formula_;
    std::optional<Sequence> envelope_;
    Rational period_;
    std::vector<Rewrite> rewrites_;
    std::optional<Proved> order_;
    std::string obstacle_;
};

// Each of these proves what it can of the inquiry's formula. They are in limit_search.cpp and series_search.cpp.
[[nodiscard]] Proved find_limit(Inquiry& inquiry);
[[nodiscard]] Proved find_outer_limit(Inquiry& inquiry, int side);
[[nodiscard]] Proved find_sign(Inquiry& inquiry);
[[nodiscard]] Proved find_power_law(Inquiry& inquiry);
[[nodiscard]] Proved find_convergence(Inquiry& inquiry);

/// The limit of one form of it, by any rule.
[[nodiscard]] Proved find_limit(Prover& prover, const Sequence& x);
/// The limits that can be decided at and beside the steps of the formula's staircases.
[[nodiscard]] std::vector<Fact> limits_at_steps(Inquiry& inquiry);

// textbook.cpp. The same conclusion by the simplest rule that a textbook has for it, or else the fact itself.
[[nodiscard]] Fact textbook_limit(Inquiry& inquiry, const Fact& fact);
[[nodiscard]] Fact textbook_series(Inquiry& inquiry, const Fact& fact);

} // namespace stepcheck::detail
