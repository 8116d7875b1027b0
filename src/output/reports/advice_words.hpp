#pragma once

#include "numerics/domain/early_terms.hpp"
#include "output/documents/document.hpp"
#include "output/reports/derivation_words.hpp"
#include "theory/assessment/repair.hpp"

namespace stepcheck::detail {

/// "keep b = 0.6 and take 0 < c < 0.1"
[[nodiscard]] Text advice_of(const Repair& repair);

// Each of these gives whole sentences, or nothing if there is nothing to say.

/// What would mend a finding that fails.
[[nodiscard]] Text explain_repairs(const Assessment& assessment, const Finding& finding);
/// The theorem's rate for these sequences, the best one, and what they assume.
[[nodiscard]] Text explain_rate(const Assessment& assessment, Detail depth);
/// From where the terms of the sequence `symbol` are defined, if that is late or not fully proved.
[[nodiscard]] Text explain_domain(const Text& symbol, const Domain& domain, bool start_is_stated, Detail depth);
/// A late start, and zero or negative early steps. `full` also says how far that was proved when all is well.
[[nodiscard]] Text explain_early_terms(const Assessment& assessment, Detail depth);

[[nodiscard]] Paragraph negative_bases_note(const Formula& granted);

/// What a report opens with when its sequences were sought and not given.
[[nodiscard]] Paragraph example_note(const Assessment& assessment);

} // namespace stepcheck::detail
