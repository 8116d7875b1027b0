#pragma once

#include "language/formulas/formula.hpp"

namespace stepcheck::detail {

/// A fact that was used to rewrite part of a formula for large n.
struct Rewrite {
    enum class Kind {
        branch,       ///< `from`, a min, max, abs or if, equals `to` for large n.
        settled,      ///< `from`, a floor or ceiling, is the constant `to` for large n.
        staircase,    ///< `from`, a floor or ceiling, is within 1 of `to`.
        bounded,      ///< `from`, a sine, cosine or sign, stays in [-1, 1]. `to` is unused.
        equivalent,   ///< `from` ~ `to`, by Taylor's, Stirling's or Stolz's theorem.
        same_order,   ///< `from`, a sum, product or recurrence, lies between two multiples of `to`.
        closed_form,  ///< `from`, a sum, product or recurrence, equals `to`.
        falls_to,     ///< `from`, a recurrence, falls in the end, and tends to `to`, which may be infinite.
        rises_to,     ///< Likewise.
        contracts_to, ///< The step of the recurrence `from` contracts an interval that its terms enter, towards `to`.
    };
    Kind kind = Kind::branch;
    Formula from;
    Formula to;
};

} // namespace stepcheck::detail
