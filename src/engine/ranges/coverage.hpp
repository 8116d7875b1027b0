#pragma once

#include "language/numbers/rational.hpp"

namespace stepcheck::detail {

/// How far a statement about all n from some start on was proved.
struct Coverage {
    enum class Kind {
        all,        ///< For every n.
        up_to,      ///< For n ≤ `last`, which is below the start if even the first term could not be told.
        parameters, ///< Whether it holds depends on free parameters, or could not be told without their values.
    };
    Kind kind = Kind::all;
    Rational last;
};

} // namespace stepcheck::detail
