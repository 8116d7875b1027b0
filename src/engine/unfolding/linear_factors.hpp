#pragma once

#include "engine/asymptotics/expander.hpp"

#include <optional>
#include <vector>

namespace stepcheck::detail {

/// A term as a constant times powers of n + shift, with different shifts.
struct LinearFactors {
    struct Power {
        Expr shift;
        Expr exponent;
    };

    Expr constant;
    std::vector<Power> powers;
};

/// The form holds for large n. Given a `low`, it is proved to hold from there on, with every base positive.
[[nodiscard]] std::optional<LinearFactors> linear_factors(Expander& expander, const Formula& term,
                                                          const std::optional<Formula>& low);

} // namespace stepcheck::detail
