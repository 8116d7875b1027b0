// What the engine says of sums, products and recurrences is held against terms computed here in floating point.

#include "engine/search/decide.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/reading/parse.hpp"
#include "soundness/generator.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <fmt/format.h>

using namespace stepcheck::detail;
using namespace stepcheck::detail::testing;

namespace {

using Real = long double;
using Sequence = std::function<Real(int)>;

/// A function of one letter, as text with `@` for the letter and as code.
struct Piece {
    std::string text;
    std::function<Real(Real)> at;

    [[nodiscard]] std::string of(const std::string& letter) const {
        std::string written;
        for (const char character : text)
            written += character == '@' ? letter : std::string(1, character);
        return "(" + written + ")";
    }
};

/// gain·(k + shift)^(-halves/2), bare or disturbed in a way that keeps its order.
Piece power(Generator& random, int halves) {
    const int gain = 1 + random.below(5);
    const int shift = 6 + random.below(3);
    const std::string text = fmt::format("{}/2*(@ + {})^({}/2)", gain, shift, -halves);
    const auto plain = [=](Real k) { return gain / 2.0L * std::pow(k + shift, -halves / 2.0L); };
    switch (random.below(4)) {
    case 0: return {text + "*(1 - 1/(2*@))", [=](Real k) { return plain(k) * (1 - 1 / (2 * k)); }};
    case 1: return {text + "*cos(1/@)", [=](Real k) { return plain(k) * std::cos(1 / k); }};
    default: return {text, plain};
    }
}

Real value_at(const Formula& formula, int n) {
    return arf_get_d(arb_midref(evaluate(formula, n, 128).get()), ARF_RND_NEAR);
}

Sequence iterated(Real first, const std::function<Real(Real, Real)>& step) {
    return [=](int n) {
        Real term = first;
        for (int k = 1; k < n; ++k)
            term = step(term, k);
        return term;
    };
}

class Tally {
public:
    /// The order of growth must fit the terms, and fit them better further out. A closed form must equal them.
    void check(const std::string& text, const Sequence& terms) {
        INFO(text);
        const Formula formula = parse_formula(text);
        CHECK(value_at(with_closed_forms(formula), 9) == doctest::Approx(terms(9)).epsilon(1e-11).scale(1e-6));
        ++asked_;
        const LimitAnswer answer = decide_limit(formula, {}, Working::document).at(0).answer;
        decided_ += answer.is_decided() ? 1 : 0;
        const std::optional<Growth> growth = answer.is_decided() ? answer.growth() : std::nullopt;
        if (!growth || growth->kind == Predicate::big_o)
            return;
        const bool is_rough = growth->kind == Predicate::theta || growth->coefficient.has_definition();
        const auto ratio = [&](int n) {
            const Formula order = is_rough ? growth->order : growth->coefficient * growth->order;
            return std::log(std::abs(terms(n))) - value_at(call(Op::log, call(Op::abs, order)), n);
        };
        const Real near = ratio(400);
        const Real middle = ratio(4000);
        const Real far = ratio(40'000);
        if (!std::isfinite(far))
            return;
        ++compared_;
        INFO(near, " ", middle, " ", far);
        if (is_rough)
            CHECK(std::abs(far - middle) < std::max(0.02L, 0.8L * std::abs(middle - near)));
        else
            CHECK(std::abs(far) < std::max(0.02L, 0.7L * std::abs(near)));
    }

    void check_that_most_were_compared() const {
        CHECK(decided_ * 10 >= asked_ * 9);
        CHECK(compared_ * 3 >= asked_ * 2);
    }

private:
    int asked_ = 0;
    int decided_ = 0;
    int compared_ = 0;
};

} // namespace

TEST_CASE("partial sums grow as their terms do") {
    Generator random(141);
    Tally tally;
    for (int round = rounds(40); round > 0; --round) {
        const Piece body = power(random, random.below(9) - 4);
        const int low = random.below(3);
        const int high = low + 1 + random.below(2);
        tally.check(fmt::format("sum({}, k, {}*n + 1, {}*n)", body.of("k"), low, high), [&](int n) {
            Real total = 0;
            for (int k = low * n + 1; k <= high * n; ++k)
                total += body.at(k);
            return total;
        });
    }
    tally.check_that_most_were_compared();
}

TEST_CASE("a tail falls by its first term") {
    Generator random(142);
    for (int round = rounds(20); round > 0; --round) {
        const Piece body = power(random, 3 + random.below(4));
        const std::string text = fmt::format("sum({}, k, n, inf)", body.of("k"));
        INFO(text);
        const Growth growth = decide_limit(parse_formula(text), {}, Working::document).at(0).answer.growth().value();
        const Formula tail = growth.coefficient * growth.order;
        constexpr int n = 1'000'000;
        CHECK(value_at(tail - substitute_index(tail, Formula::index() + 1), n) / body.at(n) ==
              doctest::Approx(1).epsilon(1e-3));
    }
}

TEST_CASE("products grow as their factors do") {
    Generator random(143);
    Tally tally;
    for (int round = rounds(40); round > 0; --round) {
        const Piece step = power(random, 1 + random.below(3));
        const int side = round % 2 == 0 ? 1 : -1;
        tally.check(fmt::format("prod(1 + ({})*{}, k, 1, n - 1)", side, step.of("k")),
                    iterated(1, [&](Real product, Real k) { return product * (1 + side * step.at(k)); }));
    }
    tally.check_that_most_were_compared();
}

TEST_CASE("linear recurrences grow as their terms do") {
    Generator random(144);
    Tally tally;
    for (int round = rounds(40); round > 0; --round) {
        const Piece rate = power(random, 1 + random.below(2));
        const Piece forcing = power(random, 1 + random.below(4));
        tally.check(fmt::format("u(n + 1) = (1 - {})*u(n) + {}, u(1) = 1", rate.of("n"), forcing.of("n")),
                    iterated(1, [&](Real u, Real k) { return (1 - rate.at(k)) * u + forcing.at(k); }));
    }
    tally.check_that_most_were_compared();
}

TEST_CASE("orbits end where their terms do, and as fast") {
    const std::vector<Piece> steps{
        {"sin(@)", [](Real x) { return std::sin(x); }},
        {"@ - @^2/3", [](Real x) { return x - x * x / 3; }},
        {"@/(1 + 2*@)", [](Real x) { return x / (1 + 2 * x); }},
        {"@/(1 + @ - 1/4)", [](Real x) { return x / (0.75L + x); }},
        {"log(1 + @)", [](Real x) { return std::log1p(x); }},
        {"@*exp(-@^2)", [](Real x) { return x * std::exp(-x * x); }},
        {"@ + 1/@", [](Real x) { return x + 1 / x; }},
        {"@ + sqrt(@)", [](Real x) { return x + std::sqrt(x); }},
        {"(1 + sqrt(1 + 4*@^2))/2", [](Real x) { return (1 + std::sqrt(1 + 4 * x * x)) / 2; }},
        {"sqrt(2 + @)", [](Real x) { return std::sqrt(2 + x); }},
        {"1 + 1/@", [](Real x) { return 1 + 1 / x; }},
        {"(@ + 3/@)/2", [](Real x) { return (x + 3 / x) / 2; }}};
    Generator random(145);
    Tally tally;
    for (int round = rounds(36); round > 0; --round) {
        const Piece& step = steps[static_cast<std::size_t>(round) % steps.size()];
        const int tenths = 1 + random.below(25);
        tally.check(fmt::format("x(n + 1) = {}, x(1) = {}/10", step.of("x(n)"), tenths),
                    iterated(tenths / 10.0L, [&](Real x, Real) { return step.at(x); }));
    }
    tally.check_that_most_were_compared();
}
