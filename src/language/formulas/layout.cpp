#include "language/formulas/layout.hpp"

namespace stepcheck::detail {

bool continues_chain(const Formula& first, const Formula& second) {
    const auto is_rising = [](Op op) { return op == Op::less || op == Op::less_equal; };
    const bool same_way = (is_rising(first.op()) && is_rising(second.op())) ||
                          (is_rising(mirrored(first.op())) && is_rising(mirrored(second.op())));
    return same_way && first[1] == second[0];
}

Numeral numeral_of(const Formula& number) {
    constexpr std::size_t most_leading_zeros = 5;
    constexpr std::size_t most_trailing_zeros = 6;
    std::string digits = *number.value().to_decimal();
    if (digits.size() <= most_leading_zeros)
        return {std::move(digits)};
    const std::size_t first = digits.find_first_not_of("0.");
    if (first == std::string::npos)
        return {"0"};
    std::int64_t power_of_ten = 0;
    if (first > most_leading_zeros + 1) {
        power_of_ten = 1 - static_cast<std::int64_t>(first);
        digits.erase(0, first);
    } else if (const std::size_t kept = digits.find_last_not_of('0') + 1; digits.size() - kept > most_trailing_zeros) {
        power_of_ten = std::ssize(digits) - 1;
        digits.resize(kept);
    }
    if (power_of_ten != 0 && digits.size() > 1)
        digits.insert(1, 1, '.');
    return {std::move(digits), power_of_ten};
}

} // namespace stepcheck::detail
