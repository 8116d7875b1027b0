#pragma once

#include "engine/unfolding/solution.hpp"
#include "language/formulas/definitions.hpp"

#include <functional>
#include <map>
#include <optional>

namespace stepcheck::detail {

/// Turns sums, products and recurrences into normal forms: closed ones where they exist, and else some terms of an
/// expansion with a bounded symbol for the rest. It serves its expander for as long as it lives.
class Unfolder final : public Definitions {
public:
    /// `terms` is how far an expansion goes.
    explicit Unfolder(Expander& expander, int terms = 1)
        : expander_(expander), algebra_(expander.algebra()), terms_(terms) {
        expander.definitions = this;
    }
    Unfolder(const Unfolder&) = delete;
    Unfolder& operator=(const Unfolder&) = delete;
    ~Unfolder() { expander_.definitions = nullptr; }

    [[nodiscard]] Expr lower(Lowering& lowering, const Formula& definition) override;

    /// Whether an expansion was cut short, so that a longer one may tell more.
    [[nodiscard]] bool was_cut_short() const { return was_cut_short_; }
    /// Formulas that equal definitions wherever those are defined and have a term to add or multiply.
    [[nodiscard]] const std::map<Formula, Formula>& closed_forms() const { return closed_forms_; }

private:
    /// What was found for a recurrence.
    struct Orbit {
        std::function<Expr(Lowering&, const Formula& place)> at;
        std::optional<Rewrite> fact;
        Expr limit; ///< If it is finite and was found on the way.
    };

    Expander& expander_;
    Algebra& algebra_;
    int terms_;
    bool was_cut_short_ = false;
    std::map<Formula, Formula> closed_forms_;
    std::map<Formula, Solution> solutions_;
    std::map<Formula, Expr> constants_;
    std::map<Formula, Orbit> orbits_;

    // unfolder.cpp
    [[nodiscard]] Expr accumulation(Lowering& lowering, Accumulation whole);
    [[nodiscard]] Formula settled_end(Lowering& lowering, const Formula& end, Op rounding);
    [[nodiscard]] Expr finite(const Accumulation& whole);
    [[nodiscard]] Expr closed(Lowering& lowering, const Formula& definition, const Formula& form);
    [[nodiscard]] Expr constant(const Formula& definition);
    [[nodiscard]] Expr whole_form(const Formula& formula) { return Lowering(expander_).lower(formula); }
    [[nodiscard]] std::optional<int> sign_of(const Formula& formula) {
        return expander_.sign(whole_form(formula)).value();
    }

    // sums.cpp and products.cpp. The ends are integers: constant, or tending to infinity. The body has no n.
    [[nodiscard]] Expr sum(Lowering& lowering, const Accumulation& whole, bool until_fading = false);
    [[nodiscard]] Solution& solution_of(const Formula& term, bool until_fading);
    [[nodiscard]] Expr sum_without_constant(Lowering& lowering, const Formula& term, const Formula& high,
                                            bool until_fading);
    [[nodiscard]] Expr constant_of_sum(const Accumulation& whole, const Solution& solution);
    [[nodiscard]] Expr product(Lowering& lowering, const Accumulation& whole);
    /// A positive function whose ratios are the terms, which are positive for large n.
    [[nodiscard]] Expr product_without_constant(Lowering& lowering, const Formula& term, const Formula& high);

    // recurrences.cpp
    [[nodiscard]] Expr recurrence(Lowering& lowering, const Formula& definition);
    [[nodiscard]] Orbit solved(const Recurrence& sequence);
    [[nodiscard]] Orbit in_closed_form(const Recurrence& sequence, const Formula& form);
    [[nodiscard]] Orbit linear(const Recurrence& sequence, const Formula& rate, const Formula& forcing);
    [[nodiscard]] std::optional<Orbit> by_reciprocals(const Recurrence& sequence);
    [[nodiscard]] Orbit second_order(const Recurrence& sequence);

    // orbits.cpp, for steps without n.
    friend class OrbitStudy;
    [[nodiscard]] Orbit autonomous(const Recurrence& sequence);
};

} // namespace stepcheck::detail
