#pragma once

#include "language/formulas/formula.hpp"
#include "language/reading/tokens.hpp"

#include <optional>

namespace stepcheck::detail {

/// The start of a sum or product that names its variable.
struct Binder {
    enum class Form {
        sign,         ///< Σ_{k=1}^n
        call,         ///< sum(f, k, 1, n), Sum(f, (k, 1, n)), Sum[f, {k, 1, n}], sum(f, k=1..n)
        comprehension ///< sum(f for k in range(n))
    };

    Op op = Op::partial_sum;
    Form form = Form::sign;
    std::size_t variable = 0; ///< The position of its name.
    bool is_series = false;   ///< A sign whose limits are those of a whole series.
};

[[nodiscard]] std::optional<Binder> binder_at(const Tokens& tokens, std::size_t position);

/// The variables of the sums and products, but for a whole series that the tokens start with.
[[nodiscard]] Names bound_names(const Tokens& tokens);

} // namespace stepcheck::detail
