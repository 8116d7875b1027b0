#pragma once

#include "engine/asymptotics/expander.hpp"
#include "engine/asymptotics/phases.hpp"
#include "language/formulas/rewrite.hpp"

#include <unordered_map>

namespace stepcheck::detail {

/// Turns formulas into normal forms that equal them for all large n in one residue class, and proves on the way that
/// they are defined there. Throws Undefined or Blocked.
class Lowering {
public:
    /// Splitting sin(n + 1/n) by the addition formula lets it be expanded, but hides that it is at most 1.
    enum class Waves { split, whole };

    Lowering(Expander& expander, ResidueClass indexes = {}, Waves waves = Waves::split)
        : expander_(expander), algebra_(expander.algebra()), index_(algebra_.index()), indexes_(indexes),
          waves_(waves) {}
    /// With another function in the place of n. The formulas must not rely on its being an integer.
    Lowering(Expander& expander, Expr index) : Lowering(expander) { index_ = index; }

    [[nodiscard]] Expr lower(const Formula& formula);

    /// A modulus on whose classes the periodic symbols met so far would be constant. 1 if there were none.
    [[nodiscard]] const Rational& period() const { return period_; }
    [[nodiscard]] const std::vector<Rewrite>& rewrites() const { return rewrites_; }
    void note(Rewrite::Kind rule, const Formula& from, const Formula& to);

private:
    Expander& expander_;
    Algebra& algebra_;
    Expr index_;
    ResidueClass indexes_;
    Waves waves_;
    Rational period_ = 1;
    std::vector<Rewrite> rewrites_;
    std::unordered_map<Formula, Expr> lowered_;

    // lowering.cpp: arithmetic, and the domains of division, logs and powers.
    [[nodiscard]] Expr compute(const Formula& formula);
    [[nodiscard]] Expr product(const Formula& formula);
    [[nodiscard]] Expr nonzero(const Formula& formula);
    [[nodiscard]] Expr positive(const Formula& argument, const Formula& whole);
    [[nodiscard]] Expr raise(const Formula& base, const Formula& exponent, const Formula& whole);
    [[nodiscard]] Expr raise_negative(Expr base, const Formula& exponent, const Formula& whole);
    [[nodiscard]] Expr raise_oscillating(Expr base, const Formula& whole);
    [[nodiscard]] bool is_integer_valued(const Formula& formula);
    /// A symbol for a value in [0, 1] that depends on the formula.
    [[nodiscard]] Expr opaque(const Formula& formula);

    // lowering_functions.cpp: the functions of the table, and binomial coefficients.
    [[nodiscard]] Expr sine(Expr x, const Rational& quarter_turns);
    [[nodiscard]] Expr function(const Formula& formula);
    [[nodiscard]] Expr erfc(Expr x);
    [[nodiscard]] Expr zeta(const Formula& exponent, const Formula& shift, const Formula& whole);
    [[nodiscard]] bool is_near_gamma_poles(const Formula& argument, const Formula& whole);
    [[nodiscard]] bool is_wild(Expr x);
    [[nodiscard]] bool is_whole_turns(const Formula& angle);
    [[nodiscard]] Expr gamma(const Formula& argument);
    [[nodiscard]] Expr digamma(const Formula& formula);
    [[nodiscard]] Expr binomial(const Formula& top, const Formula& bottom);
    [[nodiscard]] std::optional<Expr> shifted_polygamma(int order, Expr x);

    // lowering_pieces.cpp: functions defined piece by piece.
    [[nodiscard]] Expr rounded(const Formula& formula);
    [[nodiscard]] Expr floor(Expr x);
    [[nodiscard]] std::optional<Expr> bounded_floor(Expr x, Expr profile);
    [[nodiscard]] std::optional<Rational> periodic_fraction(Expr periodic);
    [[nodiscard]] Expr absolute(const Formula& formula);
    [[nodiscard]] Expr extremum(const Formula& formula);
    [[nodiscard]] Expr branch(const Formula& formula);
    [[nodiscard]] Expr truth(const Formula& condition);
    [[nodiscard]] Expr step(Expr x, bool includes_zero);
    [[nodiscard]] Expr piecewise_symbol(AtomKind kind, Expr x);
};

/// The sign of a formula without n or parameters, if it is defined and that can be proved.
[[nodiscard]] std::optional<int> sign_of_constant(const Formula& constant);

} // namespace stepcheck::detail
