#pragma once

namespace stepcheck::detail {

/// What closed a sum. Each is a lemma of theory/engine/sums.md.
enum class SumMethod { none, closed_form, term_by_term, comparison, wave_expansion, euler_maclaurin };

} // namespace stepcheck::detail
