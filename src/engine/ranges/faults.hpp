#pragma once

#include "language/formulas/formula.hpp"

#include <vector>

namespace stepcheck::detail {

/// One way in which a formula can be undefined: it is, wherever `condition` and all the `provisos` hold.
struct Fault {
    Formula condition;
    /// The branches that lead to `part`, and conditions on an exponent.
    std::vector<Formula> provisos;
    Formula part;           ///< What a message quotes.
    std::string_view cause; ///< With {} for `part`.
};

/// Its condition and its provisos together.
[[nodiscard]] Formula whole_condition(const Fault& fault);

/// Every fault of a formula, with those of an argument before those of its function.
[[nodiscard]] std::vector<Fault> faults_of(const Formula& formula);

/// A condition that holds exactly where a formula is defined and zero, with cancelling parts taken away.
[[nodiscard]] Formula where_zero(const Formula& formula);

/// A simpler formula with the same sign where this one is defined: n + 1 − n for √(n + 1) − √n.
[[nodiscard]] Formula with_same_sign(const Formula& formula);

} // namespace stepcheck::detail
