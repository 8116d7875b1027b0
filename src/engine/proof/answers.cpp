#include "engine/proof/answers.hpp"

#include "language/numbers/invariant.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

using enum Predicate;

/// `predicates` are those of the verdicts, in order, up to `unknown`.
template <class Verdict>
Verdict verdict_of(const Derivation& answer, std::initializer_list<Predicate> predicates) {
    if (!answer.is_decided())
        return answer.proof ? Verdict::undefined : Verdict::unknown;
    const auto* found = std::ranges::find(predicates, answer.proof->claim().predicate);
    ensure(found != predicates.end(), "a proof answers the question that was asked");
    return static_cast<Verdict>(found - predicates.begin());
}

} // namespace

LimitVerdict LimitAnswer::verdict() const {
    return verdict_of<Verdict>(*this, {tends_to_value, tends_to_infinity, tends_to_minus_infinity, has_no_limit});
}

SignVerdict SignAnswer::verdict() const {
    return verdict_of<Verdict>(*this, {positive, zero, negative, nonnegative, touches_zero, sometimes_negative});
}

SeriesVerdict SeriesAnswer::verdict() const {
    return verdict_of<Verdict>(*this, {converges, diverges});
}

PowerLawVerdict PowerLawAnswer::verdict() const {
    return verdict_of<Verdict>(*this, {power_law, no_power_law});
}

std::optional<Growth> growth_in(const Step& step) {
    const Claim& claim = step.claim();
    const bool is_sharp = step.says(equal) || step.says(equivalent);
    if (!claim.order || (is_sharp ? !claim.value || !step.witness().formula : !step.says(theta) && !step.says(big_o)))
        return std::nullopt;
    // The constant of a product is a long series that tells a reader no more than that it is not 0.
    constexpr std::size_t longest_telling = 12;
    if (is_sharp && claim.value->has_definition() && claim.value->size() > longest_telling && *claim.order != 1)
        return Growth{theta, 1, *claim.order, *claim.order};
    return is_sharp ? Growth{claim.predicate, *claim.value, *claim.order, *step.witness().formula}
                    : Growth{claim.predicate, 1, *claim.order, *claim.order};
}

std::optional<ExtendedReal> limit_in(const Step& step) {
    if (step.says(upper_limit) || step.says(lower_limit)) {
        const Formula& value = step.witness().formula.value();
        return contains(value, Op::infinity) && !value.has_definition()
                   ? ExtendedReal{.infinite_sign = value.op() == Op::negate ? -1 : 1}
                   : ExtendedReal{.value = value};
    }
    if (step.says(tends_to_infinity) || step.says(tends_to_minus_infinity))
        return ExtendedReal{.infinite_sign = step.says(tends_to_infinity) ? 1 : -1};
    const bool has_value =
        (step.says(tends_to_value) || step.says(equivalent) || step.says(equal)) && step.claim().value;
    return has_value ? std::optional(ExtendedReal{.value = *step.claim().value}) : std::nullopt;
}

std::string_view test_in(const Step& step) {
    const std::vector<Step>& premises = step.premises();
    if (step.rule() == Rule::class_mean && premises.back().claim().along.modulus == 2)
        return facts_of(Rule::leibniz).test;
    // These take the name of the part that needs the most.
    if (step.rule() == Rule::sum_of_series || step.rule() == Rule::convergent_classes)
        for (const Rule rule : {Rule::dirichlet, Rule::exponential_sum, Rule::sum_of_series, Rule::slow_wave})
            for (const Step& premise : premises)
                if (premise.rule() == rule && premise.claim().predicate == step.claim().predicate)
                    return test_in(premise);
    return facts_of(step.rule()).test;
}

std::optional<ExtendedReal> statistic_in(const Step& step) {
    switch (step.rule()) {
    case Rule::p_series:
    case Rule::geometric: return ExtendedReal{.value = step.witness().exponents.at(0)};
    case Rule::nth_term:
    case Rule::limit_comparison:
    case Rule::ratio:
    case Rule::root: return limit_in(step.premises().at(0));
    default: return test_in(step) == "slow_wave" && step.says(converges) ? std::optional(ExtendedReal()) : std::nullopt;
    }
}

const Step* benchmark_in(const Step& step) {
    const Rule rule = step.rule();
    if (rule == Rule::limit_comparison || rule == Rule::comparison || rule == Rule::minorant ||
        rule == Rule::mean_value)
        return benchmark_in(step.premises().back());
    return rule == Rule::p_series || rule == Rule::bertrand ? &step : nullptr;
}

std::optional<Formula> steady_part_in(const Step& step) {
    return step.rule() == Rule::sum_of_series || step.rule() == Rule::class_mean ? step.witness().formula
                                                                                 : std::nullopt;
}

} // namespace stepcheck::detail
