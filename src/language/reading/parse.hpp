#pragma once

#include "language/formulas/formula.hpp"
#include "stepcheck/error.hpp"

#include <string>
#include <string_view>

namespace stepcheck::detail {

/// What the names in a question mean. All its formulas and conditions are read in one scope.
struct Scope {
    /// The name of the index, if it is stated. Otherwise a formula's left side or the names in it show it.
    std::string index;
    /// For constants and vector fields: no name is the index, and `n` is refused.
    bool without_index = false;
    /// Names that are set or restricted, and so are never taken for the index.
    Names constants;
    /// Those that the sequences have.
    Names parameters;
    /// The names that the question's formulas were found to use for the index.
    Names indexes;
    /// From each name that the user has for a sequence to the one that the question knows it by.
    std::map<std::string, std::string, std::less<>> sequences;
    /// What the formulas say of their parameters after a closing "where".
    std::vector<Formula> restrictions;
    /// The sequences that were given as Python functions, which are usually called from step 0.
    Names programs;
};

/// The scope in which these names are sequences and the index is n.
[[nodiscard]] Scope scope_of(const Names& sequences);

// Each of these takes any accepted spelling, and throws InputError, with the place, if it is malformed or ambiguous.

[[nodiscard]] Formula parse_formula(std::string_view text, const Scope& scope = {});

/// The formula that `series` or `limit` is asked about. Failing any other sign, its only name is the index. It may
/// start with the sign of that `operation`, which is then the root of the tree.
[[nodiscard]] Formula parse_subject(std::string_view text, Op operation, Scope& scope);

struct SequenceText {
    std::string name;       ///< As the question knows it: `a`.
    std::string typed_name; ///< As the user gave it: `alpha`.
    std::string_view text;
};

/// The sequences of one question, which may be written in terms of each other but not in a circle. Their names and
/// their indexes join the scope.
[[nodiscard]] std::vector<Formula> parse_sequences(const std::vector<SequenceText>& texts, Scope& scope);

/// A condition on parameters, such as `0 < b <= 1 and c > 0`. There is no index unless the scope states one.
[[nodiscard]] Formula parse_condition(std::string_view text, const Scope& scope = {});

/// Conditions on sequences for large n, such as `sum(a^2) < inf, a -> 0`. Here n is always the index.
[[nodiscard]] Formula parse_statement(std::string_view text, const Scope& scope);

/// A part of such a condition, such as `(a/delta)^2` or `2*exponent(a)`.
[[nodiscard]] Formula parse_part(std::string_view text, const Scope& scope);

/// The letters that such a condition writes as terms of sequences, as in x_n or x(n).
[[nodiscard]] Names names_of_terms(std::string_view statement);

/// Where a request has several formulas, an error says which one it is about.
template <class Read>
auto naming(std::string_view name, Read read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw InputError("in " + std::string(name) + ": " + error.what(), error.place());
    }
}

/// The canonical name of a parameter in any spelling: `alpha_0` for `α₀` or `\alpha_{0}`.
[[nodiscard]] std::string parse_name(std::string_view text);

} // namespace stepcheck::detail
