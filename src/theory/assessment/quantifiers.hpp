#pragma once

#include "theory/library/where.hpp"

#include <string>

namespace stepcheck::detail {

/// Where, among `allowed`, a statement holds for some value of a variable, or else for every one. `statement` says
/// where it holds for the values that are in range (lemma "Quantifiers").
[[nodiscard]] Split eliminated(const std::string& variable, bool for_some, const Split& statement,
                               const Region& allowed);

} // namespace stepcheck::detail
