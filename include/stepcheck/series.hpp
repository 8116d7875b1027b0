#pragma once

#include "stepcheck/expression.hpp"
#include "stepcheck/region.hpp"
#include "stepcheck/report.hpp"
#include "stepcheck/verdict.hpp"

#include <optional>
#include <string>
#include <vector>

namespace stepcheck {

struct FormulaOptions {
    Values set{};                     ///< Values of parameters.
    std::vector<std::string> where{}; ///< What is known of the free parameters, such as `b > 0`.
    std::optional<Expression> from{}; ///< The first index.
    std::string index{};              ///< The name of the index, where the formula does not make it plain.
};

/// The four regions are disjoint, and cover all that `where` allows.
struct SeriesResult : Report {
    using Report::Report;

    Convergence verdict = Convergence::unknown;
    std::string message; ///< One line that says why.
    Region converges;
    Region diverges;
    Region unknown;
    Region undefined;
};

/// Decides whether the series with this term converges.
[[nodiscard]] SeriesResult series(const Expression& term, const FormulaOptions& options = {});

struct Limit {
    LimitKind verdict = LimitKind::unknown;
    std::string exact; ///< For a finite limit, a formula: `e`.
    std::string value; ///< For a finite limit without parameters, 30 significant digits.
};

struct LimitCase : Limit {
    Region region;
};

struct LimitResult : Report, Limit {
    using Report::Report;

    std::string message;
    /// One for each different answer. Parameters at which the sequence is undefined are in none.
    std::vector<LimitCase> cases;

    /// The order of growth, such as `~ log(n)/sqrt(n)`, `Theta(1/n)` or `O(1/n)`. Empty if it has none for all values
    /// of the parameters. It takes further work.
    [[nodiscard]] std::string growth() const;
};

/// Finds the limit as the index tends to infinity.
[[nodiscard]] LimitResult limit(const Expression& sequence, const FormulaOptions& options = {});

/// How a formula is read: its report gives the canonical spelling, and typesets it in the other formats.
[[nodiscard]] Report parse(const Expression& formula, const std::string& index = {});

} // namespace stepcheck
