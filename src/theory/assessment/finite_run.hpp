#pragma once

#include "numerics/sums/sum.hpp"
#include "theory/assessment/assessment.hpp"

#include <optional>
#include <string>
#include <vector>

namespace stepcheck::detail {

/// The terms from `first` to `last`. Nothing in it is about large n.
struct FiniteRun {
    struct Sum {
        Formula term; ///< In the sequences' names.
        std::optional<Enclosure> value;
    };

    Question question;
    std::vector<AssessedSequence> sequences;
    Rational first;
    Rational last;
    /// `holds` if every term is proved to be defined and of its usual sign.
    Verdict verdict = Verdict::holds;
    std::string fault; ///< Otherwise, what is wrong or could not be told.

    // The rest is there only if it holds.
    std::optional<Enclosure> largest_step;
    Rational largest_at;             ///< An index at which the step is within that enclosure.
    bool is_largest_reached = false; ///< Otherwise another index may have a slightly larger step.
    std::vector<Sum> sums;           ///< Of a and a², and with δ of (a/δ)² and aδ⁴.
    /// The bound on the least mean squared gradient has these multiples of Δ, of the variance and of the squared bias,
    /// rounded up. Empty if the steps do not add up to a positive number.
    std::vector<std::string> bound;
    std::string largest_lipschitz; ///< Rounded down.
};

/// Throws InputError for a free parameter, for assumptions about large n, or if the run is empty.
[[nodiscard]] FiniteRun check_run(Question question, const Rational& last);

} // namespace stepcheck::detail
