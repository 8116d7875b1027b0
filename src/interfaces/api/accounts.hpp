#pragma once

#include "interfaces/api/account.hpp"
#include "stepcheck/commands.hpp"
#include "stepcheck/simulation_data.hpp"

#include <memory>

namespace stepcheck::detail {

// The commands without the plain values and messages of their public results, which batch has no use for.

enum class Purpose { check, region, prove };

[[nodiscard]] Report series_of(const Expression& term, const FormulaOptions& options, Working working);
[[nodiscard]] Report limit_of(const Expression& sequence, const FormulaOptions& options, Working working);

[[nodiscard]] Report assessment_of(const Query& query, Purpose purpose, Working working);
[[nodiscard]] CheckResult run_of(const Query& query);

[[nodiscard]] Report survey_of(const Query& query);

} // namespace stepcheck::detail
