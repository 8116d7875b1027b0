#pragma once

#include "engine/proof/step.hpp"
#include "language/formulas/rewrite.hpp"

namespace stepcheck::detail {

// An answer holds steps and nothing else that could say what is so. All that follows only reads them.

/// How a sequence compares with `coefficient * order`.
struct Growth {
    Predicate kind = Predicate::equal; ///< `equal`, `equivalent`, `theta` or `big_o`.
    Formula coefficient;               ///< Without n. It is 1 for the last two.
    Formula order;
    Formula leading; ///< Their product.
};

/// A limit that is known to exist.
struct ExtendedReal {
    int infinite_sign = 0; ///< 0 if the limit is `value`, else +1 or -1.
    Formula value;

    friend bool operator==(const ExtendedReal&, const ExtendedReal&) = default;
};

[[nodiscard]] std::optional<Growth> growth_in(const Step& step);
[[nodiscard]] std::optional<ExtendedReal> limit_in(const Step& step);

/// The kind of test that a step on a series is, such as `ratio`.
[[nodiscard]] std::string_view test_in(const Step& step);
/// That test's exact limit or exponent.
[[nodiscard]] std::optional<ExtendedReal> statistic_in(const Step& step);
/// The step on the standard series that the term is, or is compared with. Null if there is none.
[[nodiscard]] const Step* benchmark_in(const Step& step);
/// What is left of an oscillating term without its waves, if anything.
[[nodiscard]] std::optional<Formula> steady_part_in(const Step& step);

struct Derivation {
    std::optional<Step> proof; ///< Empty if the answer is unknown.
    /// Where a divergent sum goes, whether the sequence is bounded, or its upper or lower limit, if that was asked.
    std::optional<Step> corollary;
    std::optional<Step> order;
    std::vector<Rewrite> rewrites;
    /// For `unknown`, what blocked the proof and what would help. For `undefined`, the cause.
    std::string reason;

    [[nodiscard]] bool is_undefined() const { return proof && proof->says(Predicate::undefined); }
    [[nodiscard]] bool is_decided() const { return proof && !is_undefined(); }
    [[nodiscard]] std::optional<Growth> growth() const { return order ? growth_in(*order) : std::nullopt; }
};

enum class LimitVerdict { finite, plus_infinity, minus_infinity, none, unknown, undefined };

struct LimitAnswer : Derivation {
    using Verdict = LimitVerdict;
    [[nodiscard]] Verdict verdict() const;
    /// For `finite`: exact and without n. It is the number 0 if it is zero.
    [[nodiscard]] const Formula& value() const { return proof.value().claim().value.value(); }
};

/// `nonnegative` leaves open whether the zeros end.
enum class SignVerdict { positive, zero, negative, nonnegative, touches_zero, sometimes_negative, unknown, undefined };

struct SignAnswer : Derivation {
    using Verdict = SignVerdict;
    [[nodiscard]] Verdict verdict() const;
};

enum class SeriesVerdict { converges, diverges, unknown, undefined };

struct SeriesAnswer : Derivation {
    using Verdict = SeriesVerdict;
    [[nodiscard]] Verdict verdict() const;
};

enum class PowerLawVerdict { yes, no, unknown, undefined };

/// Whether f*n^exponent tends to a finite positive gain for some exponent.
struct PowerLawAnswer : Derivation {
    using Verdict = PowerLawVerdict;
    [[nodiscard]] Verdict verdict() const;
    [[nodiscard]] const Formula& exponent() const { return proof.value().witness().exponents.at(0); }
    [[nodiscard]] const Formula& gain() const { return proof.value().claim().value.value(); }
};

template <class Answer>
struct Case {
    Cell cell;
    Answer answer;
};

/// Disjoint cells that cover the cell asked about, not merged. Without parameters there is exactly one.
/// Where a cell has an equality, its answer has one parameter eliminated.
template <class Answer>
using Cases = std::vector<Case<Answer>>;

} // namespace stepcheck::detail
