#pragma once

#include "engine/algebra/outcomes.hpp"
#include "engine/algebra/to_formula.hpp"
#include "engine/asymptotics/harmonics.hpp"
#include "engine/asymptotics/lowering.hpp"
#include "engine/proof/step.hpp"
#include "engine/unfolding/unfolder.hpp"
#include "language/numbers/invariant.hpp"

namespace stepcheck::detail {

/// A real function of large n in normal form. Only a `Prover` can tie one to a formula, by proving them equal.
class Sequence {
public:
    [[nodiscard]] Expr form() const {
        ensure(form_ != Expr(), "a sequence that is known only class by class has no one form");
        return form_;
    }
    [[nodiscard]] const std::optional<Formula>& formula() const { return formula_; }
    [[nodiscard]] const Indexes& along() const { return along_; }

    /// Another function, on the same residue class.
    [[nodiscard]] Sequence beside(Expr form) const { return {form, std::nullopt, {along_.modulus, along_.residue}}; }

    friend bool operator==(const Sequence&, const Sequence&) = default;

private:
    friend class Prover;

    Expr form_;
    std::optional<Formula> formula_;
    Indexes along_;

    Sequence(Expr form, std::optional<Formula> formula, Indexes along)
        : form_(form), formula_(std::move(formula)), along_(std::move(along)) {}
};

/// A step, with the normal forms that later rules check it by. It lives only as long as its `Prover`.
class Fact {
public:
    [[nodiscard]] const Step& step() const { return step_; }
    [[nodiscard]] const Sequence& subject() const { return subject_; }
    /// A limit or a coefficient. For a divergent series, a part of the term that differs from it by a convergent one.
    [[nodiscard]] Expr value() const { return value_; }
    [[nodiscard]] Expr order() const { return order_; }
    [[nodiscard]] Predicate predicate() const { return step_.claim().predicate; }
    [[nodiscard]] bool says(Predicate predicate) const { return step_.says(predicate); }
    [[nodiscard]] bool tends_to_zero() const { return says(Predicate::tends_to_value) && value_.is_zero(); }

private:
    friend class Prover;

    Step step_;
    Sequence subject_;
    Expr value_;
    Expr order_;

    Fact(Step step, Sequence subject, Expr value, Expr order)
        : step_(std::move(step)), subject_(std::move(subject)), value_(value), order_(order) {}
};

/// Empty where a rule's conditions are not met.
using Proved = std::optional<Fact>;

/// A formula on all the residue classes of a modulus, or on a sample of them. It is proved to be defined.
class Classes {
public:
    [[nodiscard]] const Sequence& whole() const { return whole_; }
    [[nodiscard]] const std::vector<Sequence>& members() const { return members_; }
    [[nodiscard]] std::int64_t modulus() const { return members_.at(0).along().modulus; }
    [[nodiscard]] bool are_all() const { return std::ssize(members_) == modulus(); }

private:
    friend class Prover;

    Sequence whole_;
    std::vector<Sequence> members_;

    Classes(Sequence whole, std::vector<Sequence> members) : whole_(std::move(whole)), members_(std::move(members)) {}
};

/// For a formula that only helps a proof, being undefined is one more obstacle.
class ProvedUndefined : public Blocked {
public:
    explicit ProvedUndefined(Step step) : Blocked(step.witness().cause), step_(std::move(step)) {}
    [[nodiscard]] const Step& step() const { return step_; }

private:
    Step step_;
};

/// The rules, for one run of the engine. Each checks its own conditions and chooses nothing. One that cannot tell
/// throws Blocked, and one that is handed a premise about something else reports a broken invariant.
class Prover {
public:
    /// `terms` is how far sums, products and recurrences are expanded.
    Prover(Splitter& splitter, WorkBudget& budget, Working working, Numerals numerals, int terms = 1)
        : expander_(splitter, budget), unfolder_(expander_, terms), lowering_(expander_), working_(working),
          numerals_(numerals) {}
    /// The cell only ever narrows, so every step holds on the one that the run ends with.
    ~Prover() { *cell_ = expander_.splitter().cell(); }

    [[nodiscard]] Working working() const { return working_; }
    /// For searches, which may compute what they like. It is set to the indexes of the sequence.
    [[nodiscard]] Expander& on(const Sequence& x);
    [[nodiscard]] Expander& expander() { return expander_; }
    [[nodiscard]] const Unfolder& unfolder() const { return unfolder_; }
    [[nodiscard]] const Lowering& lowering() const { return lowering_; }
    [[nodiscard]] Formula write(Expr x) const;

    // sequences.cpp. These throw ProvedUndefined.
    [[nodiscard]] Sequence sequence(const Formula& formula);
    /// The same, with each wave kept whole.
    [[nodiscard]] Sequence with_whole_waves(const Formula& formula);
    /// On one class. `period` becomes a multiple of every period that the class leaves open.
    [[nodiscard]] Sequence on_class(const Formula& formula, std::int64_t modulus, std::int64_t residue,
                                    Rational& period);
    /// A sample needs the `whole`, which alone shows that the other classes are defined.
    [[nodiscard]] static std::optional<Classes> classes(std::vector<Sequence> members,
                                                        const std::optional<Sequence>& whole);
    /// At integer places that tend to infinity.
    [[nodiscard]] std::optional<Sequence> subsequence(const Sequence& whole, const Formula& place);

    // limit_rules.cpp
    /// The leading term, or a bound where that oscillates.
    [[nodiscard]] Fact order(const Sequence& x);
    /// By the leading term, and where that oscillates by its values at dense phases.
    [[nodiscard]] Proved limit(const Sequence& x);
    [[nodiscard]] Proved no_limit_by_values(const Sequence& x);
    [[nodiscard]] Proved misses_zero(const Sequence& x);
    /// The limit of a sequence is that of its leading term, and is 0 if it has a bound that tends to 0.
    [[nodiscard]] Proved limit_by_order(const Fact& order);
    /// x − value has an order that tends to 0.
    [[nodiscard]] Proved limit_by_approach(const Sequence& x, Expr value);
    [[nodiscard]] Proved limit_by_minorant(const Sequence& x, Expr minorant);
    [[nodiscard]] Proved no_limit_by_logarithm(const Sequence& x);
    [[nodiscard]] Proved limit_by_reciprocal(const Sequence& x);
    /// One limit or sign on every class, in order.
    [[nodiscard]] Proved by_all_classes(const Classes& classes, const std::vector<Fact>& facts);
    /// A subsequence that has no limit, misses 0, or is negative infinitely often shows the same of the whole.
    [[nodiscard]] Proved by_subsequence(const Sequence& whole, Predicate predicate, const Fact& part);
    [[nodiscard]] Proved no_limit_by_subsequences(const Sequence& whole, const Fact& first, const Fact& second);
    [[nodiscard]] Proved sign(const Sequence& x);
    /// A sequence that is not negative, with one class on which it is 0 and one on which it is positive.
    [[nodiscard]] Proved touches_zero(const Fact& nonnegative, const Fact& zero, const Fact& positive);
    /// The premise is the limit of `times_power(whole, exponent)`, for the exponent that a firm `part` has.
    [[nodiscard]] Proved power_law(const Sequence& whole, const Sequence& part, const Fact& limit);
    [[nodiscard]] Proved no_power_law(const Sequence& whole, const Sequence& part);
    /// The p of the order n^-p of a firm sequence, or nothing if a faster scale leads.
    [[nodiscard]] std::optional<Expr> decay_exponent(const Sequence& sequence);
    [[nodiscard]] Formula times_power(const Sequence& x, Expr exponent) const;
    /// Bounded or unbounded: from the limit, from the limits along subsequences, or from the order.
    [[nodiscard]] Proved boundedness(const Fact& limit);
    /// The greatest limit point, or for the `side` −1 the least: from the limit or the leading term.
    [[nodiscard]] Proved outer_limit(const Sequence& x, int side);
    /// From the same on every class, in order.
    [[nodiscard]] Proved outer_limit(const Classes& classes, const std::vector<Fact>& facts);

    // series_rules.cpp
    /// By the order of the terms, if that is enough.
    [[nodiscard]] Proved series(const Sequence& x);
    [[nodiscard]] Proved vanishing(const Sequence& x);
    [[nodiscard]] Proved nth_term_test(const Fact& limit);
    /// A term that is exactly a multiple of a p-series, of Bertrand's series or of a geometric one.
    [[nodiscard]] Proved standard_series(const Fact& given);
    /// In these two the `benchmark` is a verdict on a series of positive terms.
    [[nodiscard]] Proved limit_comparison(const Sequence& x, const Fact& benchmark, const Proved& order = {});
    [[nodiscard]] Proved comparison(const Sequence& x, const Fact& benchmark);
    [[nodiscard]] Proved by_minorant(const Sequence& x, const Fact& minorant);
    /// `Rule::ratio` or `Rule::root`.
    [[nodiscard]] Proved rate_test(Rule test, const Sequence& x);
    [[nodiscard]] Proved convergent_classes(const Classes& classes, const std::vector<Fact>& series);
    /// One class diverges, and the term keeps its sign or every divergent class has the same.
    [[nodiscard]] Proved divergent_class(const Classes& classes, const std::vector<Fact>& series);
    [[nodiscard]] Proved class_mean(const Classes& classes);
    /// A divergent series goes to the infinity of the sign of its term, or of its `value()`.
    [[nodiscard]] Proved one_sign(const Fact& series, const Fact& sign);

    // wave_rules.cpp
    [[nodiscard]] Proved leibniz_test(const Sequence& x);
    /// x is these products of waves, plus a rest that is summable or negligible beside their steady part.
    [[nodiscard]] Proved by_waves(const Sequence& x, Expr waves);
    [[nodiscard]] Proved by_mean(const Sequence& x);
    [[nodiscard]] Proved by_oscillating_exponent(const Sequence& x);
    /// These read the formula's factors, because a bounded symbol forgets that a floor is monotone.
    [[nodiscard]] Proved by_staircase_amplitude(const Sequence& x);
    [[nodiscard]] Proved by_blocks(const Sequence& x);
    [[nodiscard]] Proved monotone(const Formula& formula);
    /// For a steady amplitude times a periodic factor, whose mean is taken term by term.
    [[nodiscard]] Proved by_period_mean(const Sequence& x);
    /// For the difference between a monotone sequence and its next term.
    [[nodiscard]] Proved sign_of_increments(const Sequence& x);

private:
    Expander expander_;
    Unfolder unfolder_;
    Lowering lowering_;
    Working working_;
    Numerals numerals_;
    mutable std::unordered_map<Expr, Formula> written_;
    std::shared_ptr<Cell> cell_ = std::make_shared<Cell>();

    struct Findings {
        Expr value;
        Expr order;
        Witness witness;
    };

    [[nodiscard]] Fact conclude(Rule rule, const Sequence& subject, Predicate predicate,
                                const std::vector<Fact>& premises = {}, Findings found = {});
    /// For the working: empty where formulas cannot spell it.
    [[nodiscard]] std::optional<Formula> spell(Expr x) const;
    [[nodiscard]] std::vector<Step> steps_of_definitions(const Formula& formula);
    [[nodiscard]] Sequence lowered(Lowering& lowering, const Formula& formula, Indexes along);
    [[nodiscard]] Fact infinite(Rule rule, const Sequence& x, int sign, const std::vector<Fact>& premises = {});
    [[nodiscard]] bool is_minorant(const Sequence& x, Expr minorant);
    [[nodiscard]] Proved wave_series(const Sequence& x, const Harmonics::Wave& wave);
    [[nodiscard]] Expr alternating_sign();
    /// 1 if it never falls in the end, -1 if it never rises, and 0 if both. The premises are signs of its steady parts'
    /// steps.
    [[nodiscard]] std::optional<int> direction(const Formula& formula, std::vector<Fact>& premises);
    static void require_part(const Sequence& part, const Sequence& whole);
    static void require_each_class(const Classes& classes, const std::vector<Fact>& facts);
};

} // namespace stepcheck::detail
