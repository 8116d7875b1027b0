#pragma once

#include "engine/proof/answers.hpp"
#include "engine/summation/method.hpp"
#include "language/formulas/formula.hpp"
#include "language/numbers/ball.hpp"
#include "stepcheck/limits.hpp"

#include <optional>
#include <string>

namespace stepcheck::detail {

inline constexpr std::int64_t default_sum_digits = 30;

struct SumRequest {
    Formula term;                 ///< Parameters have been replaced by their values.
    std::optional<Rational> from; ///< An integer. If empty, the first index from 1 on from which the terms are defined.
    std::optional<Rational> to;   ///< The last index of a partial sum.
    std::int64_t digits = default_sum_digits;
};

/// Decimals such as `1.6449` or `2.5e-40`, with lower <= the true value <= upper.
struct Enclosure {
    std::string lower;
    std::string upper;
    /// The true value correctly rounded to `digits` significant digits, or to within one unit of the last if it lies
    /// too near a tie. Empty if not even one digit is proved.
    std::string value;
    std::int64_t digits = 0; ///< At most as many as were asked for.
};

struct SumAnswer {
    SumRequest request;  ///< With `from` filled in.
    SeriesAnswer series; ///< About the infinite series, also for a partial sum. Never `undefined` without `to`.
    /// Empty if nothing is proved, and so for an infinite series that is not proved to converge.
    std::optional<Enclosure> enclosure;
    std::optional<Formula> closed_form;
    SumMethod method = SumMethod::none;
    /// A sentence, if fewer digits are proved than were asked for although the sum exists.
    std::string shortfall;
    std::string assumption; ///< A sentence, if the terms are not all proved to be defined.
};

/// Throws InputError for a free parameter, an undefined term, an index that is no integer, `to` before `from`, or a
/// digit count outside 1 to `limits::sum_digits`.
[[nodiscard]] SumAnswer certified_sum(const SumRequest& request);

/// A formula without n or parameters, which may have infinite sums and the limits of recurrences in it.
[[nodiscard]] Ball value_of_constant(const Formula& constant, long precision);

/// The infinite sum alone, for a series already proved to converge whose terms are defined from `from` on.
[[nodiscard]] std::optional<Enclosure> enclose_convergent_sum(const Formula& term, const Rational& from,
                                                              std::int64_t digits);

} // namespace stepcheck::detail
