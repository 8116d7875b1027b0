#pragma once

#include "language/formulas/formula.hpp"

#include <string>
#include <vector>

namespace stepcheck::detail {

/// A sum or product over the integers k with low ≤ k ≤ high, of which there may be none. `high` may be infinite.
struct Accumulation {
    Op op = Op::partial_sum;
    Formula body; ///< In the variable, and perhaps in n.
    Formula low;
    Formula high;
    std::string variable = "k";

    [[nodiscard]] static Accumulation of(const Formula& node);
    /// Of the terms of a sequence in n.
    [[nodiscard]] static Accumulation over(Op op, const Formula& term, Formula low, Formula high);

    [[nodiscard]] Formula formula() const { return Formula::named(op, variable, {body, low, high}); }
    [[nodiscard]] Formula body_at(const Formula& place) const;
    /// The body as a sequence in n. It must have no n of its own.
    [[nodiscard]] Formula term() const { return body_at(Formula::index()); }
    [[nodiscard]] bool is_endless() const { return high.op() == Op::infinity; }
};

/// The term at `place` of a sequence in which each term follows from those before it. At infinity, its limit.
struct Recurrence {
    std::string name;
    Formula step; ///< Term n + 1, in n and the `earlier` terms.
    Rational first;
    std::vector<Formula> starts; ///< The terms from `first` on that the step does not give.
    Formula place = Formula::index();
    bool subscripted = false;

    [[nodiscard]] static Recurrence of(const Formula& node);
    /// What stands for term n − lag in a step.
    [[nodiscard]] static Formula earlier(std::size_t lag = 0);

    [[nodiscard]] Formula formula() const { return at(place); }
    [[nodiscard]] Formula at(const Formula& other_place) const;
    [[nodiscard]] Rational last_start() const { return first + starts.size() - 1; }
    /// The step and the starts, as equations between terms.
    [[nodiscard]] std::vector<Formula> equations() const;
};

/// Whether a definition with these parts depends on n or on a variable that it does not bind.
[[nodiscard]] bool varies(Op op, const std::string& name, const std::vector<Formula>& arguments);
/// Whether the index or a variable occurs where nothing binds it.
[[nodiscard]] bool has_leaf(const Formula& formula, const Formula& leaf);
/// Replaces it there. A variable that would catch one of the replacement is renamed.
[[nodiscard]] Formula replace_leaf(const Formula& formula, const Formula& leaf, const Formula& replacement);
/// The same sum or product, with a variable whose name nothing else in it has, nor anything in `other`.
[[nodiscard]] Formula with_fresh_variable(const Formula& accumulation, const Formula& other = {});

/// The definitions that lie in no other, each once.
[[nodiscard]] std::vector<Formula> definitions_in(const Formula& formula);
/// The recurrences at any depth, each once and at n.
[[nodiscard]] std::vector<Recurrence> recurrences_in(const Formula& formula);

/// The formula at n + shift, in which n − 1 becomes n and not n + 1 − 1.
[[nodiscard]] Formula shifted(const Formula& formula, const Rational& shift);
/// x + shift, with the shift merged into a number that ends x.
[[nodiscard]] Formula plus(const Formula& x, const Rational& shift);

} // namespace stepcheck::detail
