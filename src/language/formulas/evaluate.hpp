#pragma once

#include "language/formulas/formula.hpp"
#include "language/numbers/ball.hpp"

#include <map>
#include <optional>
#include <vector>

namespace stepcheck::detail {

/// An enclosure of a formula without parameters at the index `n`. It is not finite where the formula is undefined,
/// or where this precision cannot tell.
[[nodiscard]] Ball evaluate(const Formula& formula, const Rational& n, long precision);

/// The exact value at the index `n`, if rational arithmetic of moderate size reaches it.
[[nodiscard]] std::optional<Rational> evaluate_exactly(const Formula& formula, const Rational& n = 0);

/// Whether a condition without parameters holds at the index `n`. Empty if it is undefined or this precision cannot
/// tell.
[[nodiscard]] std::optional<bool> evaluate_condition(const Formula& condition, const Rational& n, long precision);

/// Evaluates formulas at many indexes. A sum, product or recurrence goes on from where it last stopped, so that its
/// terms in rising order take one step each.
class Terms {
public:
    /// Encloses a definition without n that runs to infinity.
    using Endless = Ball (*)(const Formula& definition, long precision);

    explicit Terms(long precision, Endless endless = nullptr) : precision_(precision), endless_(endless) {}

    [[nodiscard]] Ball at(const Formula& formula, const Rational& n);
    [[nodiscard]] std::optional<bool> holds(const Formula& condition, const Rational& n);

private:
    friend class Evaluator;

    /// The latest values of a definition, the last of them at `reached`.
    struct Progress {
        Rational reached;
        std::vector<Ball> values;
    };

    long precision_;
    Endless endless_;
    std::int64_t work_ = 0; ///< For one value.
    std::map<Formula, Progress> progress_;

    [[nodiscard]] Ball accumulation(const Formula& node, const Rational& n);
    [[nodiscard]] Ball recurrence(const Formula& node, const Rational& n);
    [[nodiscard]] bool may_spend(const Rational& steps, const Formula& each, long precision);
};

/// Whether `x comparison y` holds when x - y has this sign.
[[nodiscard]] bool comparison_holds(Op comparison, int sign);

/// The truth of an `all` or `any`, from that of its parts, which may be unknown.
[[nodiscard]] std::optional<bool> connective_holds(const Formula& condition,
                                                   const std::function<std::optional<bool>(const Formula&)>& holds);

} // namespace stepcheck::detail
