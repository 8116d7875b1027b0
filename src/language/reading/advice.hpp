#pragma once

#include <string_view>

namespace stepcheck::detail {

// What to write instead, for the kinds of input that more than one stage refuses.

inline constexpr std::string_view recurrence_advice =
    "give a formula in the index, or a recurrence with its first term, such as a(n+1) = 0.9*a(n), a(1) = 0.1";
inline constexpr std::string_view count_advice =
    "a random count or a table cannot be checked, so give a formula in the index, such as 1/n for visit n";
inline constexpr std::string_view order_advice =
    "gives only the order of a sequence; write an equation with a constant, such as C/n";

} // namespace stepcheck::detail
