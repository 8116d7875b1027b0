#pragma once

#include "engine/regions/cell.hpp"

#include <memory>
#include <optional>

namespace stepcheck::detail {

/// What is claimed of a sequence f, for all large n.
enum class Predicate {
    undefined, ///< Or not real, for arbitrarily large n.
    // Orders.
    equal,      ///< f = value·order.
    equivalent, ///< f/order tends to a value that is not 0.
    theta,      ///< |f|/order stays between two positive constants.
    big_o,      ///< f/order is bounded.
    power_law,  ///< f/order tends to a positive value, and the order is a power of n.
    no_power_law,
    // Signs.
    positive,
    zero,
    negative,
    nonnegative,
    touches_zero,       ///< Not negative, and both zero and positive infinitely often.
    sometimes_negative, ///< Negative infinitely often.
    monotone,
    // Limits.
    tends_to_value,
    tends_to_infinity,
    tends_to_minus_infinity,
    has_no_limit,
    misses_zero, ///< It does not tend to 0.
    bounded,
    unbounded,
    upper_limit, ///< Its greatest limit point is the witness, which may be infinite.
    lower_limit,
    nonzero_mean, ///< f/order is within o(1) of a function of phases whose mean is not 0.
                  // Its series.
    converges,
    diverges,
    sums_to_infinity,
    sums_to_minus_infinity,
};

/// The n ≡ residue (mod modulus), or with a `place` the values that it takes.
struct Indexes {
    std::int64_t modulus = 1;
    std::int64_t residue = 0;
    std::optional<Formula> place;

    [[nodiscard]] bool are_all() const { return modulus == 1 && !place; }
    friend bool operator==(const Indexes&, const Indexes&) = default;
};

/// A formula is missing where the working that was asked for does without it, or formulas cannot spell it.
struct Claim {
    Predicate predicate = Predicate::undefined;
    std::optional<Formula> subject;
    Indexes along;
    std::optional<Formula> value;
    std::optional<Formula> order; ///< Positive.
};

/// rules.cpp gives each its name and its lemma, and prover.hpp says what it checks.
enum class Rule {
    // Leaves.
    normal_form,
    expansion,
    equidistribution,
    partial_sum,
    partial_product,
    recurrence,
    // Limits, signs and orders.
    order_limit,
    approach,
    exponential_rate,
    minorant_limit,
    logarithm,
    reciprocal,
    all_classes,
    one_subsequence,
    two_subsequences,
    composition,
    increments,
    power_law,
    boundedness,
    limit_points,
    // Series.
    vanishing,
    nth_term,
    p_series,
    bertrand,
    geometric,
    limit_comparison,
    comparison,
    minorant,
    ratio,
    root,
    leibniz,
    dirichlet,
    exponential_sum,
    slow_wave,
    sum_of_series,
    mean_value,
    oscillating_exponent,
    staircase_amplitude,
    blocks,
    convergent_classes,
    divergent_class,
    class_mean,
    one_sign,
};

struct RuleFacts {
    std::string_view name;
    std::string_view lemma; ///< A heading in theory/engine.
    std::string_view test;  ///< The kind of test for series that replies call it.
};

[[nodiscard]] RuleFacts facts_of(Rule rule);
[[nodiscard]] std::string_view name_of(Predicate predicate);

/// What a rule found that its premises do not state.
struct Witness {
    /// A leading term, a standard series, a minorant, or the part of a term without its waves.
    std::optional<Formula> formula;
    std::vector<Formula> exponents; ///< (p, q, …) of 1/(n^p·log(n)^q·…), or the ratio of a geometric series.
    std::string cause;              ///< Of being undefined.
};

/// One step of a proof, for the parameters in its cell. Only the rules of a `Prover` can make one.
class Step {
public:
    [[nodiscard]] Rule rule() const { return node_->rule; }
    [[nodiscard]] const Claim& claim() const { return node_->claim; }
    [[nodiscard]] const std::vector<Step>& premises() const { return node_->premises; }
    [[nodiscard]] const Cell& cell() const { return *node_->cell; }
    [[nodiscard]] const Witness& witness() const { return node_->witness; }

    [[nodiscard]] bool says(Predicate predicate) const { return claim().predicate == predicate; }

private:
    friend class Prover;

    struct Node {
        Rule rule;
        Claim claim;
        std::vector<Step> premises;
        std::shared_ptr<const Cell> cell;
        Witness witness;
    };

    std::shared_ptr<const Node> node_;

    explicit Step(Node node) : node_(std::make_shared<const Node>(std::move(node))) {}
};

/// How much is made beyond the verdict. Each level includes those before it.
enum class Working {
    none,
    test,     ///< The proof of a series takes the textbook's form where it has one.
    growth,   ///< The answer has the order of the sequence, and the rewritings that lead to it.
    document, ///< The proof of a limit takes the textbook's form too.
    steps,    ///< Every step spells its subject.
};

} // namespace stepcheck::detail
