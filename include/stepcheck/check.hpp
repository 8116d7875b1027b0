#pragma once

#include "stepcheck/error.hpp"
#include "stepcheck/expression.hpp"
#include "stepcheck/region.hpp"
#include "stepcheck/report.hpp"
#include "stepcheck/sum.hpp"
#include "stepcheck/theory.hpp"
#include "stepcheck/verdict.hpp"

#include <optional>
#include <string>
#include <vector>

namespace stepcheck {

/// Sequences, and what to ask about them. With no assumption, condition or theorem, the usual assumptions are checked.
/// With conditions and no sequence, an example is sought.
struct Query {
    std::optional<Expression> a{};          ///< The step size.
    std::optional<Expression> delta{};      ///< The perturbation size.
    Values sequences{};                     ///< Others that a theorem needs, such as `slow`.
    std::vector<std::string> assumptions{}; ///< Such as `D2`.
    std::vector<std::string> conditions{};  ///< Such as `sum(a*delta) < inf`.
    std::optional<std::string> theorem{};   ///< Such as `zo-sgd`.
    Values set{};                           ///< Values of parameters and of the theorem's constants.
    std::vector<std::string> where{};       ///< What is known of the free parameters, such as `A > 0`.
    std::optional<Expression> from{};       ///< The first index.
    std::string index{};                    ///< The name of the index, where the formulas do not make it plain.
    Theory theory{};
    /// The last index of a run that ends. Then `check` and `require` look at its terms alone.
    std::optional<Expression> to{};
};

/// Where something holds. The four regions are disjoint, and cover all that `where` allows.
struct Outcome {
    Verdict verdict = Verdict::unknown;
    std::string message; ///< One line that says why.
    Region holds;
    Region fails;
    Region unknown;
    Region undefined; ///< Where a sequence is undefined for large n.
};

struct ClauseResult : Outcome {
    std::string condition; ///< Such as `sum((a/delta)^2) < inf`.
};

struct AssumptionResult : Outcome {
    std::string name; ///< An assumption's name, or a one-off condition as it was typed.
    std::vector<ClauseResult> clauses;
};

/// Other sequences, which satisfy all that was asked wherever their exponents lie in `holds`.
struct Repair {
    std::map<std::string, std::string> sequences;
    Region holds;
    std::map<std::string, std::string> example; ///< Checked.
};

/// The theorem bounds the error by O(n^-r).
struct Rate {
    std::string formula;              ///< r, in the names of the exponents.
    std::optional<std::string> value; ///< For power laws without free parameters.
    bool needs_gain = false;          ///< Whether that value needs the theorem's gain condition.
    std::optional<Fraction> best;     ///< The supremum of r where the theorem applies.
    bool best_is_attained = false;
    std::map<std::string, Fraction> best_point;
};

/// A sequence before n is large. Indexes are decimal integers. A missing one was not found, which is no proof.
struct EarlyTerms {
    std::string defined_from;
    bool is_proved_defined = false; ///< For all n from there on.
    std::optional<std::string> first_negative;
    std::optional<std::string> first_zero;
};

/// The terms of a run that ends, if they are sound. A figure that was not proved is missing.
struct Run {
    std::optional<Enclosure> largest_step;
    std::string largest_at;
    std::map<std::string, Enclosure> sums; ///< Under `a`, `a^2`, `(a/delta)^2` and `a*delta^4`.
};

/// Its own outcome is that of everything asked, taken together.
struct CheckResult : Report, Outcome {
    using Report::Report;

    std::vector<std::string> parameters; ///< Those left free.
    std::vector<AssumptionResult> assumptions;
    std::map<std::string, std::string> example; ///< The sequences that were found, if none was given.
    std::optional<Run> run;                     ///< With `to`.

    /// Throws InputError if nothing of this name was checked.
    [[nodiscard]] const AssumptionResult& operator[](std::string_view name) const;
    // These take further work, which each call does.
    /// Empty unless what was asked fails and no parameter is free.
    [[nodiscard]] std::vector<Repair> repairs() const;
    /// Empty unless a theorem with a rate was asked about.
    [[nodiscard]] std::optional<Rate> rate() const;
    [[nodiscard]] std::map<std::string, EarlyTerms> early_terms() const;

    /// Short for `holds.contains(point)`.
    [[nodiscard]] bool contains(const Values& point) const { return holds.contains(point); }
};

// These three decide the same things and differ in their reports. They throw InputError for bad input.

/// Reports each assumption clause by clause.
[[nodiscard]] CheckResult check(const Query& query);
/// Reports the parameter values at which the assumptions hold.
[[nodiscard]] CheckResult region(const Query& query);
/// Reports how a theorem applies, step by step. If the query names none, one is chosen for its sequences.
[[nodiscard]] CheckResult prove(const Query& query);

/// What `require` throws. `what()` names the clause and, where it can, a change that would mend it.
class UnmetAssumption : public std::invalid_argument {
public:
    UnmetAssumption(const std::string& message, Verdict verdict, CheckResult result)
        : std::invalid_argument(message), verdict_(verdict),
          result_(std::make_shared<const CheckResult>(std::move(result))) {}

    /// Anything but `holds`.
    [[nodiscard]] Verdict verdict() const noexcept { return verdict_; }

    /// What `check` gives. It holds if only an early term or a rounding is at fault.
    [[nodiscard]] const CheckResult& result() const noexcept { return *result_; }

private:
    Verdict verdict_;
    std::shared_ptr<const CheckResult> result_;
};

/// Throws UnmetAssumption unless everything asked is proved to hold. It also throws for a term from the first index on
/// that is undefined or has the wrong sign, and for a verdict that turns on the last digits of a rounded double.
void require(const Query& query);

struct TheoremResult {
    std::string id;
    std::string title;
    std::vector<std::string> missing; ///< Sequences that it needs and the query lacks.
    std::optional<Outcome> outcome;   ///< Present if none is missing.
};

struct TheoremsResult : Report {
    using Report::Report;

    std::vector<TheoremResult> theorems;
};

/// Every theorem, and whether it applies to the query's sequences if it has any.
[[nodiscard]] TheoremsResult theorems(const Query& query = {});
/// One theorem's statement, hypotheses and proof.
[[nodiscard]] Report theorem(std::string_view id, const Theory& theory = {});

} // namespace stepcheck
