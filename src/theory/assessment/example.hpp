#pragma once

#include "theory/assessment/assessment.hpp"

#include <optional>

namespace stepcheck::detail {

/// For a question without sequences: the same question with the simplest ones among powers, logarithms and signs that
/// are proved to satisfy it. Empty if the search finds none, which does not show that there are none.
[[nodiscard]] std::optional<Question> with_example(Question question);

} // namespace stepcheck::detail
