// Every step of a proof is checked twice: its premises must have the shape that its lemma asks for, and its claim must
// survive both a fresh question to the engine and the values of its subject.

#include "engine/regions/points.hpp"
#include "engine/search/decide.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/print.hpp"
#include "language/reading/parse.hpp"
#include "soundness/generator.hpp"
#include "soundness/numeric_check.hpp"
#include "support/generated.hpp"

#include <filesystem>

using namespace stepcheck::detail;
using namespace stepcheck::detail::testing;
using enum Predicate;

namespace {

bool is_among(const Step& step, std::initializer_list<Predicate> predicates) {
    return std::ranges::count(predicates, step.claim().predicate) > 0;
}

bool says_the_same(const Step& x, const Step& y) {
    return x.claim().predicate == y.claim().predicate;
}

class StepChecker {
public:
    std::set<Rule> rules_seen;
    bool values_show_the_trend = true;

    void check_all(const Formula& formula) {
        INFO(to_canonical(formula));
        check_cases(decide_total(formula, {}, Working::steps));
        check_cases(decide_bounded(formula, {}, Working::steps));
        check_cases(decide_sign(formula, {}, Working::steps));
        check_cases(decide_power_law(formula, {}, Working::steps));
        check_cases(decide_upper_limit(formula, {}, Working::steps));
    }

private:
    Bindings point_;

    template <class Answer>
    void check_cases(const Cases<Answer>& cases) {
        for (const auto& [cell, answer] : cases)
            if (const auto point = answer.is_decided() ? example_point(Region(cell), {"b", "c"}) : std::nullopt) {
                point_ = to_bindings(*point);
                for (const auto& step : {answer.proof, answer.corollary, answer.order})
                    if (step)
                        check(*step, cell);
            }
    }

    void check(const Step& step, const Cell& cell) {
        INFO(facts_of(step.rule()).name, " concludes ", name_of(step.claim().predicate), " of ",
             to_canonical(step.claim().subject.value_or(0)));
        rules_seen.insert(step.rule());
        CHECK(step.cell() == cell);
        CHECK(follows(step));
        if (step.claim().subject)
            CHECK_FALSE(is_refuted(step));
        constexpr std::size_t most_premises = 4;
        for (const Step& premise : std::span(step.premises()).first(std::min(most_premises, step.premises().size())))
            check(premise, cell);
    }

    /// Whether the constant is proved to be on the other side of the threshold than `converges` asks.
    [[nodiscard]] bool is_on_wrong_side(const Formula& excess, bool is_wanted_positive) const {
        const Ball value = evaluate(substitute(excess, point_), 1, 128);
        return is_wanted_positive ? arb_is_nonpositive(value.get()) != 0 : value.is_positive();
    }

    [[nodiscard]] bool follows(const Step& step) const {
        const std::vector<Step>& premises = step.premises();
        const auto all = [&](const auto& test) { return std::ranges::all_of(premises, test); };
        const auto same = [&](const Step& premise) { return says_the_same(premise, step); };
        const auto is_zero = [](const Step& limit) {
            return limit.says(tends_to_value) && limit.claim().value == Formula(0);
        };
        const auto is_leaf = [](const Step& premise) {
            return std::ranges::count(
                       std::array{Rule::normal_form, Rule::partial_sum, Rule::partial_product, Rule::recurrence},
                       premise.rule()) > 0;
        };
        const auto covers_classes = [&](std::span<const Step> parts) {
            return std::ssize(parts) == parts[0].claim().along.modulus;
        };
        const bool wins = step.says(converges);
        switch (step.rule()) {
        case Rule::normal_form:
        case Rule::partial_sum:
        case Rule::partial_product:
        case Rule::recurrence:
        case Rule::expansion:
        case Rule::equidistribution:
        case Rule::exponential_sum: return all(is_leaf);
        case Rule::order_limit:
            return same(premises.at(1)) || (premises[0].says(theta) && premises[1].says(tends_to_infinity));
        case Rule::approach: return step.says(tends_to_value) && is_zero(premises.at(0));
        case Rule::exponential_rate:
            return step.says(tends_to_infinity) == premises.at(0).says(tends_to_infinity) &&
                   is_zero(step) == premises[0].says(tends_to_minus_infinity);
        case Rule::minorant_limit:
        case Rule::logarithm:
        case Rule::minorant: return same(premises.at(0)) && !wins && !step.says(tends_to_value);
        case Rule::composition: return all([](const Step& rise) { return is_among(rise, {positive, zero, negative}); });
        case Rule::increments:
            return premises.at(0).says(monotone) && premises.size() == (step.says(nonnegative) ? 1 : 2);
        case Rule::reciprocal: return is_zero(premises.at(0)) || (premises[0].says(has_no_limit) && same(premises[0]));
        case Rule::all_classes:
            return covers_classes(premises) && (all(same) || (step.says(nonnegative) && all([](const Step& part) {
                                                                  return is_among(part, {zero, positive, nonnegative});
                                                              })));
        case Rule::one_subsequence:
            return !premises.at(0).claim().along.are_all() && premises[0].claim().subject == step.claim().subject &&
                   !is_zero(premises[0]);
        case Rule::two_subsequences:
            return !says_the_same(premises.at(0), premises.at(1)) ||
                   premises[0].claim().value != premises[1].claim().value;
        case Rule::limit_points:
            return all([&](const Step& premise) {
                return is_leaf(premise) || same(premise) ||
                       (premise.claim().value == step.claim().value && !premise.says(has_no_limit));
            });
        case Rule::power_law:
            return step.says(power_law) == (premises.at(0).says(tends_to_value) && !is_zero(premises[0]));
        case Rule::boundedness: return step.says(bounded) == premises.at(0).says(tends_to_value);
        case Rule::vanishing: return wins && premises.at(0).says(zero);
        case Rule::nth_term:
            return !wins && !is_zero(premises.at(0)) && premises[0].claim().subject == step.claim().subject;
        case Rule::p_series:
        case Rule::bertrand: {
            const std::vector<Formula>& exponents = step.witness().exponents;
            const auto deciding = std::ranges::find_if(
                exponents, [&](const Formula& p) { return evaluate_exactly(substitute(p, point_)) != 1; });
            return premises.at(0).says(equal) &&
                   (deciding == exponents.end() ? !wins : !is_on_wrong_side(*deciding - 1, wins));
        }
        case Rule::geometric:
            return premises.at(0).says(equal) && !is_on_wrong_side(1 - step.witness().exponents.at(0), wins);
        case Rule::limit_comparison:
            return same(premises.at(1)) &&
                   (wins ? is_among(premises[0], {equivalent, tends_to_value}) : !is_zero(premises[0]));
        case Rule::comparison:
            return same(premises.back()) &&
                   (wins ? premises[0].says(big_o) && premises[0].claim().order == premises[1].claim().subject
                         : is_among(premises[0], {positive, negative}) &&
                               premises.at(1).claim().subject == premises.at(2).claim().subject);
        case Rule::ratio:
        case Rule::root:
            return premises.at(0).says(tends_to_infinity)
                       ? !wins
                       : !is_on_wrong_side(1 - premises[0].claim().value.value(), wins);
        case Rule::leibniz: return wins && premises.at(0).says(monotone) && is_zero(premises.at(1));
        case Rule::dirichlet: return wins && all(is_zero);
        case Rule::slow_wave: return wins == all(is_zero);
        case Rule::blocks: return wins == is_zero(premises.at(0)) && (!wins || same(premises.at(1)));
        case Rule::sum_of_series:
            return std::ranges::count_if(premises, [](const Step& part) { return part.says(diverges); }) ==
                   (wins ? 0 : 1);
        case Rule::mean_value: return !wins && premises.at(0).says(nonzero_mean) && same(premises.at(1));
        case Rule::oscillating_exponent:
            return !wins && is_among(premises.at(0), {positive, negative}) && premises.at(1).says(nonzero_mean);
        case Rule::staircase_amplitude: return wins && premises.at(0).says(monotone) && is_zero(premises.back());
        case Rule::convergent_classes: return wins && all(same) && covers_classes(premises);
        case Rule::divergent_class:
            return !wins && same(premises.at(0)) && premises[0].claim().subject == step.claim().subject;
        case Rule::class_mean:
            return same(premises.at(0)) && covers_classes(std::span(premises).subspan(1)) &&
                   std::all_of(premises.begin() + 1, premises.end(), is_zero);
        case Rule::one_sign:
            return premises.at(0).says(diverges) && step.says(sums_to_minus_infinity) == premises.at(1).says(negative);
        }
        return false;
    }

    [[nodiscard]] bool is_refuted(const Step& step) const {
        const auto& [predicate, subject, along, value, order] = step.claim();
        const Formula place =
            along.place.value_or(Rational(along.modulus) * Formula::index() + Rational(along.residue));
        const auto at_point = [&, &along = along](const Formula& part) {
            return substitute(along.are_all() ? part : substitute_index(part, place), point_);
        };
        const Formula f = at_point(*subject);
        const auto differs = [&](const auto& cases) {
            return cases.at(0).answer.is_decided() && !says_the_same(*cases[0].answer.proof, step);
        };
        if (step.rule() == Rule::normal_form) {
            const SignAnswer gap = decide_sign(f - at_point(*value)).at(0).answer;
            return gap.is_decided() && !is_among(*gap.proof, {zero, nonnegative});
        }
        if (const std::optional<Growth> growth = growth_in(step); growth && growth->coefficient != 0)
            return values_show_the_trend &&
                   values_contradict(f, Growth{growth->kind, at_point(growth->coefficient), at_point(growth->order)});
        if (is_among(step, {converges, diverges}))
            return differs(decide_series(f));
        if (is_among(step, {positive, zero, negative}))
            return values_show_the_trend && values_contradict(f, SignAnswer{{step}});
        if (!is_among(step, {tends_to_value, tends_to_infinity, tends_to_minus_infinity, has_no_limit}))
            return false;
        const Cases<LimitAnswer> again = decide_limit(f);
        if (differs(again) || (values_show_the_trend && values_contradict(f, again[0].answer)))
            return true;
        return value && again[0].answer.is_decided() &&
               evaluate(call(Op::abs, at_point(*value) - again[0].answer.value()), 1, 128).is_positive();
    }
};

} // namespace

TEST_CASE("each rule's steps follow from their premises") {
    StepChecker checker;
    for (const char* text : {"1/n^2",
                             "1/(n*log(n)^2)",
                             "(-1/3)^n",
                             "(1 + 1/n)^n",
                             "1/(n^2 + 1)",
                             "n!/n^n",
                             "(n/(2*n + 1))^n",
                             "max(0, 1 - n/9)",
                             "(2 + sin(n))/n",
                             "(-1)^n/n",
                             "sin(n)/n",
                             "sin(n^2)/n",
                             "sin(sqrt(n))/n",
                             "sin(n)^2/n + sin(n)/sqrt(n)",
                             "abs(sin(n))/n",
                             "n^(-1 - sin(n))",
                             "(-1)^n/floor(sqrt(n))",
                             "(-1)^floor(sqrt(n))/n",
                             "sin(pi*sqrt(n^2 + 1))/n",
                             "(1 + (-1)^n)/n",
                             "(-1)^n/(sqrt(n) + (-1)^n)",
                             "n*abs(sin(n)) + sqrt(n)",
                             "n^sin(n)",
                             "n/sin(n)^2",
                             "(-1)^n",
                             "n*sin(pi*n)",
                             "floor(sqrt(n + 1)) - floor(sqrt(n))",
                             "(n*abs(sin(n!)) + 1)/n^(1/2)/n^(1/2)",
                             "sum(1/sqrt(k), k, 1, n)",
                             "prod(1 - 1/(2*k), k, 1, n)",
                             "x(n) where x(n+1) = x(n)/2 + 1, x(1) = 0",
                             "1/(n^b*log(n)^c)"})
        checker.check_all(parse_formula(text));
    for (int rule = 0; rule <= static_cast<int>(Rule::one_sign); ++rule)
        CHECK_MESSAGE(checker.rules_seen.contains(static_cast<Rule>(rule)), facts_of(static_cast<Rule>(rule)).name,
                      " was not used");
}

TEST_CASE("the steps for random formulas follow from their premises") {
    const std::array waves{"1",
                           "1/n",
                           "(-1)^n",
                           "sin(n)",
                           "(2 + cos(pi*n/3))/n",
                           "sin(pi*sqrt(n^2 + 1))",
                           "(-1)^n/n",
                           "sin(sqrt(n))/n",
                           "abs(sin(n))/n",
                           "mod(n, 3)",
                           "2*(mod(n, 5003) == 7)",
                           "2*(sin(n) > 1/2)",
                           "(sin(n)^2 + cos(n)^2 - 1)",
                           "1/(1 + floor(n/5000))"};
    Generator generator(12);
    StepChecker checker;
    for (int round = rounds(150); round > 0; --round) {
        const Formula wave = parse_formula(waves[static_cast<std::size_t>(generator.below(waves.size()))]);
        const Formula other = round % 4 == 0   ? generator.family(2)
                              : round % 4 == 1 ? generator.known_order().formula
                                               : generator.formula(2);
        // Asking again about each step of these takes seconds. The other properties cover them.
        if (std::ranges::any_of(std::array{Op::zeta, Op::binomial, Op::harmonic, Op::digamma},
                                [&](Op op) { return contains(other, op); }))
            continue;
        // Known orders are built to mislead numbers, with factors such as n^(10^-9).
        checker.values_show_the_trend = round % 4 != 1;
        checker.check_all(round % 3 == 0 ? wave + other : wave * other);
    }
    CHECK(checker.rules_seen.size() > 20);
}

TEST_CASE("each rule cites a lemma that exists, and is in the manual") {
    std::string pages;
    for (const auto& file : std::filesystem::directory_iterator("theory/engine"))
        pages += contents_of(file.path());
    const std::string manual = contents_of("docs/proofs.md");
    for (int rule = 0; rule <= static_cast<int>(Rule::one_sign); ++rule) {
        const auto [name, lemma, test] = facts_of(static_cast<Rule>(rule));
        CHECK_MESSAGE(pages.find("## " + std::string(lemma) + "\n") != std::string::npos, lemma);
        CHECK_MESSAGE(manual.find("`" + std::string(name) + "`") != std::string::npos, name);
    }
}
