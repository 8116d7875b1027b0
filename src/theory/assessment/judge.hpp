#pragma once

#include "theory/assessment/assessment.hpp"
#include "theory/library/where.hpp"

namespace stepcheck::detail {

/// Decides conditions about some sequences, and remembers the answers that several of them need.
class Judge {
public:
    /// `values` are put into conditions; the sequences have them already.
    Judge(Bindings sequences, Bindings values, Region allowed, Working working)
        : sequences_(std::move(sequences)), values_(std::move(values)), allowed_(std::move(allowed)),
          working_(working) {}
    explicit Judge(const Assessment& assessment, Working working = Working::none);

    void replace(const std::string& sequence, Formula formula) { sequences_[sequence] = std::move(formula); }

    [[nodiscard]] Clause decide(const Condition& condition);
    [[nodiscard]] decltype(Clause::answers) answers_to(const Condition& condition);
    [[nodiscard]] Outcome decide_all(const std::vector<Condition>& conditions);
    /// Where the sequence is undefined for arbitrarily large n, as `fails`, with the cause.
    [[nodiscard]] Split undefined_part(const std::string& sequence);

    /// A part of the parameter space on which some sequences are power laws.
    struct PowerLaws {
        Cell cell;
        Bindings exponents;
    };
    /// The rest of the space goes to `others`.
    [[nodiscard]] std::vector<PowerLaws> power_laws(const Names& sequences, Split& others);

private:
    Bindings sequences_;
    Bindings values_;
    Region allowed_;
    Working working_;
    std::map<Formula, Cases<SignAnswer>> signs_;
    std::map<Formula, Cases<PowerLawAnswer>> power_laws_;

    const Cases<SignAnswer>& sign_of(const Formula& formula);
    const Cases<PowerLawAnswer>& power_law_of(const Formula& formula);
    [[nodiscard]] Region parted_by_sign(const Condition& condition);
    Split decide_plain(Clause& clause);
    Split decide(Clause& clause, const Condition& condition);
    Split decide_quantified(Clause& clause, const Condition& condition);
    Split decide_orders(Clause& clause, const Condition& condition);
    [[nodiscard]] Formula instance_of(const Formula& part) const;
    [[nodiscard]] static Split outer_limit_compares(const Clause& clause, Op relation, const Formula& bound);
    [[nodiscard]] static Split by_bounds(const Formula& subject, Op relation, const Formula& bound, const Cell& cell);
    Split decide_sign_clause(Clause& clause, const SignQuestion& question);
    Split decide_exponents(Clause& clause);
};

/// The formula with a value for each `exponent` of a sequence.
[[nodiscard]] inline Formula with_exponents(const Formula& formula, const Bindings& exponents) {
    return map_sequences(formula, [&](const Formula& exponent) { return exponents.at(exponent.name()); });
}

/// Where all hold. One that fails outweighs one that is unknown.
[[nodiscard]] Outcome conjunction(std::vector<const Outcome*> outcomes, const Region& allowed);

} // namespace stepcheck::detail
