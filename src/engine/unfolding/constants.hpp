#pragma once

#include "engine/ranges/range.hpp"
#include "language/formulas/definitions.hpp"
#include "language/numbers/ball.hpp"

#include <optional>
#include <vector>

namespace stepcheck::detail {

/// An enclosure of a formula without n or parameters, in which convergent sums and recurrences may run to infinity.
[[nodiscard]] Ball enclose_constant(const Formula& constant, long precision);

/// An interval that a map takes into itself and contracts (lemma "Orbits").
struct Contraction {
    Range interval;
    Range slopes;
    Ball fixed_point;
};

// In these the map is a formula in n, which is real.

/// Where Newton's method for map(x) = x leads from a start. Nothing is proved of it.
[[nodiscard]] std::optional<Rational> guess_fixed_point(const Formula& map, const Ball& start);
/// One about a guess that holds a term.
[[nodiscard]] std::optional<Contraction> find_contraction(const Formula& map, const Ball& term, const Rational& guess);
/// Fractions, roots and multiples of π that a number may be.
[[nodiscard]] std::vector<Formula> guess_closed_forms(const Rational& number);

} // namespace stepcheck::detail
