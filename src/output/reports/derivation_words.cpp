#include "output/reports/derivation_words.hpp"

#include "language/formulas/definitions.hpp"
#include "numerics/domain/early_terms.hpp"

#include <algorithm>
#include <array>

namespace stepcheck::detail {
namespace {

Text from_when(const Formula& formula, const Formula& choice) {
    const auto first =
        formula.has_parameter() ? std::nullopt : find_final_branch(choice, find_domain(formula, std::nullopt).start);
    return first ? markup(R"(For $n \ge #1$)", {Formula(*first)}) : markup("For large $n$");
}

Text branch_taken(const Rewrite& rewrite) {
    constexpr std::array ordinals{"first", "second", "third", "fourth"};
    const Formula& choice = rewrite.from;
    const auto position =
        static_cast<std::size_t>(std::ranges::find(choice.arguments(), rewrite.to) - choice.arguments().begin());
    if (choice.op() == Op::if_else)
        return markup("the branch $#1$ is taken", {rewrite.to});
    if ((choice.op() == Op::min || choice.op() == Op::max) &&
        position < std::min(ordinals.size(), choice.arguments().size()))
        return markup("the #1 is its #2 argument, $#3$",
                      {choice.op() == Op::min ? "minimum" : "maximum", ordinals[position], rewrite.to});
    return markup("we have $#1 = #2$", {choice, rewrite.to});
}

Text explain_rewrite(const Formula& formula, const Rewrite& rewrite) {
    switch (rewrite.kind) {
    case Rewrite::Kind::closed_form:
        return markup(rewrite.from.op() == Op::recurrence ? "Solving the recurrence gives $#1 = #2$ for large $n$."
                      : rewrite.to.has_index()            ? "In closed form, $#1 = #2$."
                                                          : "For large $n$, $#1 = #2$.",
                      {rewrite.from, rewrite.to});
    case Rewrite::Kind::falls_to:
    case Rewrite::Kind::rises_to:
        return markup("From some term on, $#1$ lies in an interval on which each step is continuous and moves it #2#3. "
                      "So it tends to $#4$.",
                      {rewrite.from, rewrite.kind == Rewrite::Kind::falls_to ? "down" : "up",
                       contains(rewrite.to, Op::infinity) ? Text(", and no fixed point lies ahead")
                                                          : markup(" without reaching $#1$", {rewrite.to}),
                       rewrite.to});
    case Rewrite::Kind::contracts_to:
        return markup("The terms $#1$ enter an interval that the step maps into itself and contracts, so they tend to "
                      "its fixed point $#2$.",
                      {rewrite.from, rewrite.to});
    case Rewrite::Kind::settled:
        if (rewrite.from.op() == Op::recurrence)
            return markup("The terms $#1$ reach the fixed point $#2$ of the step, and stay there.",
                          {rewrite.from, rewrite.to});
        [[fallthrough]];
    case Rewrite::Kind::branch: return from_when(formula, rewrite.from) + " " + branch_taken(rewrite) + ".";
    case Rewrite::Kind::staircase:
        return markup("The staircase $#1$ stays within $1$ of $#2$.", {rewrite.from, rewrite.to});
    case Rewrite::Kind::bounded: return markup("The values of $#1$ stay between $-1$ and $1$.", {rewrite.from});
    case Rewrite::Kind::same_order:
    case Rewrite::Kind::equivalent: break;
    }
    if (is_definition(rewrite.from.op()))
        return markup(rewrite.kind == Rewrite::Kind::same_order ? R"(#1 $#2 = \Theta(#3)$.)" : R"(#1 $#2 \sim #3$.)",
                      {rewrite.from.op() == Op::recurrence    ? "Summing the expansion of its steps gives"
                       : rewrite.from.op() == Op::partial_sum ? "Summing the expansion of the terms gives"
                                                              : "Summing the logarithms of the factors gives",
                       rewrite.from, rewrite.to});
    const bool by_stirling = contains(rewrite.from, Op::factorial) || contains(rewrite.from, Op::gamma) ||
                             contains(rewrite.from, Op::binomial);
    return markup(R"(#1 $#2 \sim #3$.)",
                  {by_stirling ? "By Stirling's formula," : markup(R"(As $n \to \infty$,)"), rewrite.from, rewrite.to});
}

/// An equivalent helps if it is plainer than what it replaces, and more than a branch that is named anyway.
bool is_enlightening(const Rewrite& equivalent) {
    const Op op = equivalent.from.op();
    const bool is_plain_power =
        op == Op::power && equivalent.from[0].arguments().empty() && equivalent.from[1].arguments().empty();
    return is_definition(op) || (op != Op::min && op != Op::max && op != Op::if_else && !is_plain_power &&
                                 !contains(equivalent.to, Op::gamma));
}

Text limit_of(const Step& step) {
    const std::optional<ExtendedReal> limit = limit_in(step);
    return limit ? text_of(*limit) : markup("$L$");
}

Text by_order(const Step& step) {
    const Growth growth = growth_in(step.premises()[0]).value();
    if (growth.coefficient == Formula(0))
        return markup("The sequence is $0$ for all large $n$.");
    const char* order = growth.kind == Predicate::equal        ? "equals $#1$"
                        : growth.kind == Predicate::equivalent ? "is asymptotic to $#1$"
                        : growth.kind == Predicate::theta
                            ? "keeps one sign and is, in size, between two positive multiples of $#1$"
                            : "is at most a constant times $#1$ in size";
    return markup("For large $n$ the sequence #1, so it tends to $#2$.",
                  {markup(order, {growth.leading}), limit_of(step)});
}

Text by_approach(const Step& step) {
    const Growth gap = growth_in(step.premises()[0].premises()[0]).value();
    if (gap.coefficient == Formula(0))
        return markup("The sequence equals $#1$ for all large $n$.", {limit_of(step)});
    return markup(R"(Expanding for large $n$ gives $#1 #2 \to 0$, so the sequence tends to $#3$.)",
                  {step.claim().subject.value() - step.claim().value.value(), relation_to(gap), limit_of(step)});
}

Text explain_limit_step(const Step& step) {
    const std::vector<Step>& premises = step.premises();
    switch (step.rule()) {
    case Rule::order_limit: return by_order(step);
    case Rule::approach: return by_approach(step);
    case Rule::minorant_limit:
        return markup("For large $n$ the sequence has the sign of $#1$ and is no smaller in size, so it tends to $#2$.",
                      {step.witness().formula ? Text(*step.witness().formula) : markup("$g(n)$"), limit_of(step)});
    case Rule::logarithm:
        return "The sequence keeps one sign and the logarithm of its size has no limit, so it has none.";
    case Rule::reciprocal:
        if (premises[0].says(Predicate::has_no_limit))
            return "The reciprocal of the sequence is bounded and has no limit, so it has none.";
        return markup("The reciprocal of the sequence tends to $0$, and #1.",
                      {step.says(Predicate::has_no_limit)
                           ? "it takes both signs infinitely often, so the sequence has no limit"
                           : markup("it keeps one sign, so the sequence tends to $#1$", {limit_of(step)})});
    case Rule::all_classes:
        return markup("The sequence tends to $#1$ #2, and so as a whole.",
                      {limit_of(step), premises.size() == 2 ? listing({along(premises[0]), along(premises[1])})
                                                            : markup("along each residue class of $n$ modulo $#1$",
                                                                     {Formula(Rational(premises.size()))})});
    case Rule::one_subsequence:
        return markup("The sequence oscillates without settling even #1, so it has no limit.", {along(premises[0])});
    case Rule::two_subsequences:
        return markup("The sequence tends to $#1$ #2 and to $#3$ #4, so it has no limit.",
                      {limit_of(premises[0]), along(premises[0]), limit_of(premises[1]), along(premises[1])});
    case Rule::equidistribution: return "The sequence oscillates for ever without settling, so it has no limit.";
    default: return markup("Expanding for large $n$ shows that the sequence tends to $#1$.", {limit_of(step)});
    }
}

Text sign_phrase(SignVerdict verdict) {
    switch (verdict) {
    case SignVerdict::positive: return markup("positive for all large $n$");
    case SignVerdict::zero: return markup("zero for all large $n$");
    case SignVerdict::negative: return markup("negative for all large $n$");
    case SignVerdict::nonnegative: return markup("non-negative for all large $n$");
    case SignVerdict::touches_zero: return markup("non-negative for all large $n$, but zero infinitely often");
    default: return "negative infinitely often";
    }
}

} // namespace

Text along(const Step& step) {
    const auto& [modulus, residue, place] = step.claim().along;
    if (place)
        return markup("along the indexes $#1$", {*place});
    if (modulus == 2)
        return markup("along #1 $n$", {residue == 0 ? "even" : "odd"});
    return markup(residue == 0 ? "along $n = #1 k$" : "along $n = #1 k + #2$",
                  {Formula(Rational(modulus)), Formula(Rational(residue))});
}

Text relation_to(const Growth& growth) {
    switch (growth.kind) {
    case Predicate::equal: return markup("$= #1$", {growth.leading});
    case Predicate::equivalent: return markup(R"($\sim #1$)", {growth.leading});
    case Predicate::theta: return markup(R"($= \Theta(#1)$)", {growth.order});
    default: break;
    }
    return markup("$= O(#1)$", {growth.order});
}

Text text_of(const ExtendedReal& value) {
    return value.infinite_sign == 0 ? Text(value.value)
                                    : markup(value.infinite_sign > 0 ? R"($\infty$)" : R"($-\infty$)");
}

Text explain_rewrites(const Formula& formula, const Derivation& derivation, Detail depth) {
    constexpr std::size_t most_at_normal_depth = 3;
    std::vector<Text> items;
    for (const Rewrite& rewrite : derivation.rewrites) {
        if (rewrite.kind == Rewrite::Kind::equivalent && !is_enlightening(rewrite))
            continue;
        const auto says_as_much = [&](const Rewrite& other) {
            return &other != &rewrite && is_definition(other.from.op()) && other.from == rewrite.from &&
                   (other.kind == Rewrite::Kind::closed_form || other.to == rewrite.to);
        };
        if ((rewrite.kind == Rewrite::Kind::equivalent || rewrite.kind == Rewrite::Kind::same_order) &&
            std::ranges::any_of(derivation.rewrites, says_as_much))
            continue;
        // Solving a recurrence goes through sums and products that the reader never wrote.
        const bool is_auxiliary = (rewrite.from.op() == Op::partial_sum || rewrite.from.op() == Op::partial_product) &&
                                  contains(formula, Op::recurrence) &&
                                  std::ranges::count(definitions_in(formula), rewrite.from) == 0;
        const bool is_routine = is_auxiliary ||
                                (rewrite.kind == Rewrite::Kind::equivalent && !is_definition(rewrite.from.op())) ||
                                rewrite.kind == Rewrite::Kind::bounded;
        if (depth == Detail::full || (!is_routine && items.size() < most_at_normal_depth))
            if (Text item = explain_rewrite(formula, rewrite); std::ranges::find(items, item) == items.end())
                items.push_back(std::move(item));
    }
    return sentences(std::move(items));
}

Text explain_obstacle(bool is_undefined, const std::string& reason, Detail depth) {
    const Text state = is_undefined ? markup("undefined or not real for large $n$") : "not decided";
    Text phrase = reason.empty() ? state : state + ": " + reason;
    if (depth == Detail::brief)
        return phrase;
    return is_undefined || reason.empty() ? "This is " + phrase + "." : Text("No proof was found: " + reason + ".");
}

Text explain_limit(const Formula& sequence, const LimitAnswer& answer, Detail depth) {
    if (!answer.is_decided())
        return explain_obstacle(answer.is_undefined(), answer.reason, depth);
    const bool exists = answer.verdict() != LimitVerdict::none;
    const Text outer = answer.corollary && answer.corollary->rule() == Rule::limit_points
                           ? markup("#1 limit point is $#2$",
                                    {answer.corollary->says(Predicate::upper_limit) ? "its greatest" : "its least",
                                     limit_of(*answer.corollary)})
                           : Text();
    if (depth == Detail::brief)
        return exists ? markup("tends to $#1$", {limit_of(*answer.proof)}) : outer.empty() ? "has no limit" : outer;
    return sentences({explain_rewrites(sequence, answer, depth), explain_limit_step(*answer.proof),
                      outer.empty() ? outer : capitalised(outer) + "."});
}

Text explain_sign(const Formula& sequence, const SignAnswer& answer, Detail depth) {
    if (!answer.is_decided())
        return explain_obstacle(answer.is_undefined(), answer.reason, depth);
    if (depth == Detail::brief)
        return sign_phrase(answer.verdict());
    return sentences({explain_rewrites(sequence, answer, depth), markup("It is #1.", {sign_phrase(answer.verdict())})});
}

Text explain_power_law(const PowerLawAnswer& answer, Detail depth) {
    if (!answer.is_decided())
        return explain_obstacle(answer.is_undefined(), answer.reason, depth);
    const Text phrase = answer.verdict() == PowerLawVerdict::yes
                            ? markup("asymptotic to $#1$", {answer.proof->witness().formula.value()})
                            : markup("not asymptotic to a positive multiple of any power of $n$");
    return depth == Detail::brief ? phrase : "It is " + phrase + ".";
}

} // namespace stepcheck::detail
