#pragma once

#include "engine/proof/answers.hpp"
#include "numerics/domain/early_terms.hpp"

#include <string_view>

namespace stepcheck::detail::sums {

/// Each of these throws InputError. `name` is what the message calls the thing.
void require_no_parameter(const Formula& formula, std::string_view name);
void require_integer(const std::optional<Rational>& index, std::string_view name);

/// The verdict on a term without parameters. Throws if it is undefined for large n.
[[nodiscard]] SeriesAnswer decide_defined_series(const Formula& term);

/// The term with the closed forms of its definitions, if each of those has a term to add or multiply from `first` on.
[[nodiscard]] Formula closed_from(const Formula& term, const Rational& first);

/// A sentence, unless the terms are proved to be defined up to `last`, or for ever. A bound on a tail cannot tell.
[[nodiscard]] std::string assumption_about(const Domain& domain, const std::optional<Rational>& last = std::nullopt);

} // namespace stepcheck::detail::sums
