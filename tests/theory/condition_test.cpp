#include "theory/support.hpp"

using namespace stepcheck::detail;
using namespace stepcheck::detail::testing;

namespace {

std::vector<Condition> read(const std::string& text) {
    return parse_conditions(text, scope_of({"a", "delta", "slow"}));
}

std::string canonical(const std::string& text) {
    std::string result;
    for (const Condition& condition : read(text)) {
        result += (result.empty() ? "" : " and ") + to_canonical(condition);
        CHECK(read(to_canonical(condition)) == std::vector{condition});
    }
    return result;
}

Verdict verdict(const std::string& condition, const std::string& a) {
    INFO(condition, " for ", a);
    return assess_condition(condition, {{"a", a}}).overall.outcome.verdict;
}

void check_where(const std::string& condition, const std::string& a, const std::string& expected) {
    INFO(condition, " for ", a);
    const Outcome outcome = assess_condition(condition, {{"a", a}}).overall.outcome;
    check_region(outcome.holds, expected);
    check_region(outcome.unknown, "never");
}

} // namespace

TEST_CASE("conditions are read as people type and paste them") {
    for (const char* text :
         {"sum((a/delta)^2) < inf", "Σ (a/δ)² < ∞", "∑(a(n)/δ_n)^2<∞", "sum (a_n/delta_n)^2 < infinity",
          R"($\sum_{n=1}^\infty \left(\frac{a(n)}{\delta_n}\right)^2 < \infty$)", "inf > sum((a/delta)**2)",
          R"(\sum_n (a_n/\delta_n)^2 < +\infty)", "Σₙ (aₙ/δₙ)² < ∞", "sum_n (a/delta)^2 < Inf",
          R"(\sum\limits_{n \ge 1} (a/\delta)^2 < \infty)"}) {
        INFO(text);
        CHECK(canonical(text) == "sum((a/delta)^2) < inf");
    }
    for (const char* text : {"a -> 0", "a(n) → 0", R"(a_n \to 0)", R"(a_n\to0)", "lim(a) = 0", "0 == lim(a)",
                             "lim a(n) = 0", R"(\lim_{n \to \infty} a_n = 0)", "a -> 0 as n -> inf"}) {
        INFO(text);
        CHECK(canonical(text) == "lim(a) = 0");
    }
    CHECK(canonical("0 < a <= 1") == "a > 0 and a <= 1");
    CHECK(canonical("a -> 0 and sum(a) = inf; bounded(n*a)") == "lim(a) = 0 and sum(a) = inf and bounded(n*a)");
    CHECK(canonical("sum(a) = inf, sum(a^2) < inf") == "sum(a) = inf and sum(a^2) < inf");
    CHECK(canonical("n*a -> inf") == "lim(n*a) = inf");
    CHECK(canonical("a(1+n)/a_n -> 1") == "lim(a(n + 1)/a) = 1");
    CHECK(canonical("sum(exp(-k/a)) < inf, for all k > 0") == "sum(exp(-k/a)) < inf for every k > 0");
    CHECK(canonical("exponent(a) <= 6*exponent(delta)") == "exponent(a) <= 6*exponent(delta)");
}

TEST_CASE("a malformed condition is refused with its cause") {
    const Texts cases = {{"", "the condition is empty"},
                         {"sum(a) < 5", "a sum is compared with inf"},
                         {"sum(a)^2 < inf", "whole side"},
                         {"sum(a) + sum(delta) = inf", "whole side"},
                         {"sum(a, delta) < inf", "one formula"},
                         {"b > 0", "mentions no sequence"},
                         {"sum(a(k)) = inf", "write a term of a as"},
                         {"sum(a_x) = inf", "its subscript is not the index"},
                         {"a(n/2) > 0", "write a term of a as"},
                         {"a > 0 or a < 1", "cannot use"},
                         {"a -> delta", "compared with a constant"},
                         {"lim(a) < inf", "bounded"},
                         {"exponent(a) > a", "exponents can be compared only"},
                         {"exponent(a^2) > 1", "name of a sequence"},
                         {"bounded(a) + 1", "is not a condition"},
                         {"sum(a^k) < inf for every", "a name"}};
    for (const auto& [text, cause] : cases) {
        const std::string message = error_of([text = text] { (void)read(text); });
        INFO(text, ": ", message);
        CHECK(message.find(cause) != std::string::npos);
    }
}

TEST_CASE("an error in a later condition points into the whole text") {
    try {
        (void)read("Σ a = ∞ and sum(lgo(a)) < inf");
        FAIL("accepted");
    } catch (const stepcheck::InputError& error) {
        CHECK(error.place()->text.substr(error.place()->offset, 3) == "lgo");
    }
}

TEST_CASE("an infinite sum means plus infinity") {
    CHECK(verdict("sum(a) = inf", "1/n") == Verdict::holds);
    CHECK(verdict("sum(-a) = inf", "1/n") == Verdict::fails);
    CHECK(verdict("sum(a + (-1)^n/sqrt(n)) = inf", "1/n") == Verdict::holds);
    CHECK(verdict("sum((-1)^n/sqrt(n) - a) = inf", "1/n") == Verdict::fails);
    CHECK(verdict("sum((-1)^n*a) = inf", "1") != Verdict::holds);
    check_where("sum(g*a) = inf", "n^-b", "g > 0 and b <= 1");
}

TEST_CASE("limits, bounds and monotonicity") {
    check_where("lim(n*a) > 1/2", "A/n^b", "(A > 0 and b < 1) or (b = 1 and A > 1/2)");
    check_where("n*a -> 2", "A/n^b", "A = 2 and b = 1");
    check_where("n*a -> inf", "n^-b", "b < 1");
    check_where("a <= 1", "A/n^b", "(A >= 0 and b > 0) or A = 0 or (b = 0 and 0 <= A <= 1)");
    check_where("bounded(a)", "n^-b*log(n)^p", "b > 0 or (b = 0 and p <= 0)");
    check_where("nonincreasing(a)", "n^-b*log(n)^p", "b > 0 or (b = 0 and p <= 0)");
    check_where("nondecreasing(n*a)", "n^-b", "b <= 1");
    check_where("a(2*n)/a(n) -> 1/2", "n^-b", "b = 1");
    CHECK(verdict("nonincreasing(a)", "(2 + (-1)^n)/n") == Verdict::fails);
    CHECK(verdict("a -> 0", "2 + sin(n)") == Verdict::fails);
    CHECK(verdict("bounded(a)", "2 + sin(n)") == Verdict::holds);
    CHECK(verdict("bounded(a)", "(1 + cos(pi*n/5))/4") == Verdict::holds);
    CHECK(verdict("bounded(a)", "n*(1 + (-1)^n)") == Verdict::fails);
    CHECK(verdict("bounded(a)", "n*(2 + sin(n))") == Verdict::fails);
    CHECK(verdict("a > 0", "(1 + (-1)^n)/n") == Verdict::fails);
    CHECK(verdict("a >= 0", "(1 + (-1)^n)/n") == Verdict::holds);
}

TEST_CASE("only a true power law has an exponent") {
    CHECK(verdict("exponent(a) = 1", "3/(n + log(n))") == Verdict::holds);
    CHECK(verdict("exponent(a) = 1", "1/(n*log(n))") == Verdict::fails);
    CHECK(verdict("power_law(a)", "(2 + (-1)^n)/n") == Verdict::fails);
    check_where("exponent(a) > 1/2", "n^-b + n^-c", "b > 1/2 and c > 1/2");
}

TEST_CASE("for every k > 0 is decided where k is entangled with a parameter, and apart from the user's own k") {
    check_where("sum(exp(-k/a)) < inf for every k > 0", "A/log(n)", "never");
    check_where("sum(a*n^-k) < inf for every k > 0", "n^-k", "k >= 1");
    check_where("a*n^k -> 0 for every k > 0", "exp(-n^b)", "b > 0");
    check_where("sum(a^k) < inf for every k > 0", "n^-b", "never");
}

TEST_CASE("orders are compared as in papers") {
    check_where("a = o(1/n)", "n^-b", "b > 1");
    check_where("a = O(1/n)", "n^-b*log(n)^p", "b > 1 or (b = 1 and p <= 0)");
    check_where("a = Theta(1/n)", "n^-b", "b = 1");
    check_where("a ~ 2/n", "A/(n + 1)^b", "A = 2 and b = 1");
    check_where("a(n+1)/a(n) = 1 + o(a)", "n^-b", "b < 1");
    CHECK(verdict("a = O(1/n)", "(2 + sin(n))/n") == Verdict::holds);
    CHECK(verdict("a ~ 2/n", "(2 + (-1)^n)/n") == Verdict::fails);
    CHECK(verdict("limsup n*a < 3", "(2 + (-1)^n)/n") == Verdict::fails);
    CHECK(verdict("limsup n*a <= 3", "(2 + sin(n))/n") == Verdict::holds);
    CHECK(verdict("liminf n*a > 1", "(2 + sin(n))/n") == Verdict::fails);
    CHECK(verdict("liminf n*a > 0", "(2 + (-1)^n)/n") == Verdict::holds);
}

TEST_CASE("a quantified name is eliminated") {
    check_where("sum(a^d) < inf for some d > 0", "n^-b", "b > 0");
    check_where("sum(a^d) < inf for some 1 < d <= 3", "n^-b", "b > 1/3");
    check_where("sum(a^d) < inf for every d > 2", "n^-b", "b >= 1/2");
    check_where("sum(a^d) < inf for every d >= 2", "n^-b", "b > 1/2");
    check_where("sum(a^d) = inf and sum(a^(d + 1)) < inf for some d >= 2", "n^-b", "0 < b <= 1/2");
    check_where("sup a(floor(x*n))/a(n) < inf for every x in (0, 1)", "exp(-n^b)", "b <= 0");
    check_where("sum(a(k), k, 1, floor(x*n))/sum(a(k), k, 1, n) -> 1 for every 0 < x < 1", "n^-b", "b >= 1");
    check_where("sum(a(k)^2, k, 1, n)/sqrt(sum(a(k), k, 1, n)) -> 0", "n^-b", "1/3 < b <= 1");
}
