#include "engine/proof/step.hpp"

namespace stepcheck::detail {

RuleFacts facts_of(Rule rule) {
    switch (rule) {
    case Rule::normal_form: return {"normal_form", "Normal forms"};
    case Rule::expansion: return {"expansion", "Leading terms", "comparison"};
    case Rule::equidistribution: return {"equidistribution", "Dense phases"};
    case Rule::partial_sum: return {"partial_sum", "Summing an expansion"};
    case Rule::partial_product: return {"partial_product", "Products"};
    case Rule::recurrence: return {"recurrence", "Recurrences"};
    case Rule::limit_points: return {"limit_points", "Limit points"};
    case Rule::order_limit: return {"order_limit", "Limits"};
    case Rule::approach: return {"approach", "Limits"};
    case Rule::exponential_rate: return {"exponential_rate", "Textbook tests"};
    case Rule::minorant_limit: return {"minorant_limit", "Limits"};
    case Rule::logarithm: return {"logarithm", "Limits"};
    case Rule::reciprocal: return {"reciprocal", "Limits"};
    case Rule::all_classes: return {"all_classes", "Subsequences"};
    case Rule::one_subsequence: return {"one_subsequence", "Subsequences"};
    case Rule::two_subsequences: return {"two_subsequences", "Subsequences"};
    case Rule::composition: return {"composition", "Monotone sequences"};
    case Rule::increments: return {"increments", "Monotone sequences"};
    case Rule::power_law: return {"power_law", "Limits"};
    case Rule::boundedness: return {"boundedness", "Limits"};
    case Rule::vanishing: return {"vanishing", "Textbook tests", "vanishing"};
    case Rule::nth_term: return {"nth_term", "Textbook tests", "nth_term"};
    case Rule::p_series: return {"p_series", "Bertrand's scale", "p_series"};
    case Rule::bertrand: return {"bertrand", "Bertrand's scale", "bertrand"};
    case Rule::geometric: return {"geometric", "Textbook tests", "geometric"};
    case Rule::limit_comparison: return {"limit_comparison", "Textbook tests", "limit_comparison"};
    case Rule::comparison: return {"comparison", "Textbook tests", "comparison"};
    case Rule::minorant: return {"minorant", "Textbook tests", "comparison"};
    case Rule::ratio: return {"ratio", "Textbook tests", "ratio"};
    case Rule::root: return {"root", "Textbook tests", "root"};
    case Rule::leibniz: return {"leibniz", "Dirichlet's test", "leibniz"};
    case Rule::dirichlet: return {"dirichlet", "Dirichlet's test", "dirichlet"};
    case Rule::exponential_sum: return {"exponential_sum", "Exponential sums", "dirichlet"};
    case Rule::slow_wave: return {"slow_wave", "Dirichlet's test", "slow_wave"};
    case Rule::sum_of_series: return {"sum_of_series", "Dirichlet's test", "dirichlet"};
    case Rule::mean_value: return {"mean_value", "Means", "mean_value"};
    case Rule::oscillating_exponent: return {"oscillating_exponent", "Means", "comparison"};
    case Rule::staircase_amplitude: return {"staircase_amplitude", "Staircase amplitudes", "dirichlet"};
    case Rule::blocks: return {"blocks", "Blocks of one sign", "slow_wave"};
    case Rule::convergent_classes: return {"convergent_classes", "Residue classes", "comparison"};
    case Rule::divergent_class: return {"divergent_class", "Residue classes", "subseries"};
    case Rule::class_mean: return {"class_mean", "Residue classes", "dirichlet"};
    case Rule::one_sign: return {"one_sign", "Textbook tests"};
    }
    return {};
}

std::string_view name_of(Predicate predicate) {
    switch (predicate) {
    case Predicate::undefined: return "undefined";
    case Predicate::equal: return "equal";
    case Predicate::equivalent: return "equivalent";
    case Predicate::theta: return "theta";
    case Predicate::big_o: return "big_o";
    case Predicate::power_law: return "power_law";
    case Predicate::no_power_law: return "no_power_law";
    case Predicate::positive: return "positive";
    case Predicate::zero: return "zero";
    case Predicate::negative: return "negative";
    case Predicate::nonnegative: return "nonnegative";
    case Predicate::touches_zero: return "touches_zero";
    case Predicate::sometimes_negative: return "sometimes_negative";
    case Predicate::monotone: return "monotone";
    case Predicate::tends_to_value: return "tends_to_value";
    case Predicate::tends_to_infinity: return "tends_to_infinity";
    case Predicate::tends_to_minus_infinity: return "tends_to_minus_infinity";
    case Predicate::has_no_limit: return "has_no_limit";
    case Predicate::misses_zero: return "misses_zero";
    case Predicate::bounded: return "bounded";
    case Predicate::unbounded: return "unbounded";
    case Predicate::upper_limit: return "upper_limit";
    case Predicate::lower_limit: return "lower_limit";
    case Predicate::nonzero_mean: return "nonzero_mean";
    case Predicate::converges: return "converges";
    case Predicate::diverges: return "diverges";
    case Predicate::sums_to_infinity: return "sums_to_infinity";
    case Predicate::sums_to_minus_infinity: return "sums_to_minus_infinity";
    }
    return {};
}

} // namespace stepcheck::detail
