#pragma once

#include "output/documents/document.hpp"
#include "stepcheck/report.hpp"
#include "theory/assessment/finite_run.hpp"

namespace stepcheck::detail {

/// One sentence on whether the terms are sound.
[[nodiscard]] Text answer_of(const FiniteRun& run);
[[nodiscard]] Document run_report(const FiniteRun& run, Detail depth);

} // namespace stepcheck::detail
