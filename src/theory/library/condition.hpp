#pragma once

#include "language/formulas/formula.hpp"
#include "language/reading/parse.hpp"

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace stepcheck::detail {

/// One statement about sequences for large n. docs/writing-theorems.md describes the language.
struct Condition {
    enum class Kind {
        sum_finite,    ///< The series of `subject` converges.
        sum_infinite,  ///< Its partial sums tend to plus infinity.
        limit,         ///< `subject` has a limit, perhaps infinite, and that limit is `relation` `bound`.
        unbounded,     ///< `subject` tends to plus infinity.
        eventually,    ///< `subject` `relation` `bound` for all large n.
        bounded,       ///< |subject| is bounded.
        nonincreasing, ///< For all large n.
        nondecreasing, ///< For all large n.
        power_law,     ///< subject*n^p has a finite positive limit for some p, which is called its exponent.
        exponents,   ///< The sequences named are power laws, and their exponents satisfy `subject` `relation` `bound`.
        upper_limit, ///< The greatest limit point of `subject` is `relation` `bound`. Either may be infinite.
        lower_limit,
        little_o, ///< `subject` is o(`bound`).
        big_o,
        equivalent,
        for_every, ///< All the `parts` hold for each value of the parameter `subject` that satisfies `bound`.
        for_some,
    };
    Kind kind = Kind::sum_finite;
    Formula subject;
    Op relation = Op::equal;
    Formula bound;
    std::vector<Condition> parts;

    [[nodiscard]] bool is_quantified() const { return kind >= Kind::for_every; }
    [[nodiscard]] bool compares_orders() const { return kind >= Kind::little_o && kind <= Kind::equivalent; }
    friend bool operator==(const Condition&, const Condition&) = default;
};

/// Reads conditions joined by `and`; a chain such as `0 < a <= 1` gives two. Throws InputError, with the place.
[[nodiscard]] std::vector<Condition> parse_conditions(std::string_view text, const Scope& scope);

/// What the engine is asked in the end: the first part under the quantifiers, with a comparison of orders as a question
/// about a quotient.
[[nodiscard]] Condition asked_for(const Condition& condition);

/// The condition as one tree, whose canonical spelling `parse_conditions` reads back.
[[nodiscard]] Formula to_formula(const Condition& condition);
[[nodiscard]] std::string to_canonical(const Condition& condition);

[[nodiscard]] Names sequences_of(const Condition& condition);
/// The names that are neither sequences nor quantified.
[[nodiscard]] Names parameters_of(const Condition& condition);

} // namespace stepcheck::detail
