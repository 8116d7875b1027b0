#pragma once

#include "language/numbers/rational.hpp"
#include "language/reading/parse.hpp"
#include "language/reading/tokens.hpp"

namespace stepcheck::detail {

/// What the text around a formula says about it.
struct Frame {
    std::string index; ///< Empty if there is none.
    Rational shift;    ///< 1 for the left side `a_{k+1}`.
    std::string name;  ///< What the left side calls the sequence.
    /// The arguments of a function's head that have a default, in order.
    std::vector<std::pair<std::string, Tokens>> defaults;
    bool is_integer = false;           ///< Whether the value is declared to be.
    std::optional<Tokens> restriction; ///< What follows a closing "where".
};

/// Removes a left side, a function's head, a closing range such as `, k ≥ 1` and final punctuation, and finds the
/// index. Refuses code that updates the last value, and several names that could each be the index.
[[nodiscard]] Frame remove_frame(Tokens& tokens, const Source& source, const std::string& stated_index,
                                 const Scope& scope);

} // namespace stepcheck::detail
