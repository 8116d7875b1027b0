// The names of a question mean the same in all of it, and no text is dropped that could change the answer.

#include "stepcheck/stepcheck.hpp"

#include <doctest/doctest.h>

using namespace stepcheck;

namespace {

Verdict verdict(const Query& query) {
    return check(query).verdict;
}

} // namespace

TEST_CASE("conditions share the index") {
    for (const char* index : {"t", ""})
        for (const char* condition : {"sum(t*a^2) < inf", "sum(n*a^2) < inf", R"(\sum_{t=1}^\infty t a_t^2 < \infty)",
                                      R"(\sum_k k a_k^2 < \infty)"})
            CHECK(verdict({.a = "1/t", .conditions = {condition}, .index = index}) == Verdict::fails);
    for (const char* condition : {R"(\sum_n a_n^2 < \infty)", R"(\sum _k a_k^2 < \infty)", R"(\lim_n a_n = 0)",
                                  R"(\sum\limits_t a_t^2 < \infty)"})
        CHECK(verdict({.a = "1/t", .conditions = {condition}}) == Verdict::holds);
    CHECK(verdict({.a = "1/n", .conditions = {R"(a_{k+1} \le a_k, k a_k \to 1)"}}) == Verdict::holds);
    for (const char* condition : {R"(\sup_n a_n < 1)", "sup_n a_n < 1", R"(\inf_n a_n > 0)", "max_n a_n < 1",
                                  R"(\sum_t a_t^2/c_t^2 < \infty)", "a_t/c_t -> 0", "k*a_k -> 1"})
        CHECK_THROWS_AS(verdict({.a = "k/n", .conditions = {condition}}), InputError);
    CHECK(verdict({.a = "1/k", .conditions = {"sum(exp(-k/a)) < inf for every k > 0"}}) == Verdict::holds);
    CHECK_THROWS_AS(verdict({.a = "1/t", .conditions = {R"(\sum_k t a_k^2 < \infty)"}}), InputError);
}

TEST_CASE("formulas share the index") {
    CHECK(verdict({.a = "a(x) = 1/x", .delta = "x^-0.1", .assumptions = {"D2"}}) == Verdict::holds);
    CHECK_THROWS_AS(verdict({.a = "1/(n + t)", .delta = "t^-0.1"}), InputError);
    CHECK(verdict({.a = "k/t", .assumptions = {"B4"}, .set = {{"k", 2}}}) == Verdict::holds);
}

TEST_CASE("sequences go by the user's names") {
    CHECK(verdict({.sequences = {{"alpha", "1/n"}, {"beta", "n^-0.6"}}, .conditions = {"alpha/beta -> 0"}}) ==
          Verdict::holds);
    CHECK(verdict(
              {.a = R"(\eta_k = 1/k)", .delta = "c_k = k^-0.1", .conditions = {R"(\sum_k \eta_k^2/c_k^2 < \infty)"}}) ==
          Verdict::holds);
    Theory theory;
    theory.add_text("format = 1\n[[sequence]]\nname = 'alpha'\nexponent = 'r'\n[[assumption]]\nname = 'H'\nconditions "
                    "= ['alpha -> 1']");
    CHECK(verdict({.sequences = {{"alpha", "1 - 1/n"}}, .assumptions = {"H"}, .theory = theory}) == Verdict::holds);
}

TEST_CASE("a sequence may be written in terms of another") {
    for (const char* delta : {"a(n)^(1/6)", "a^(1/6)", "a_{n+1}^{1/6}"})
        CHECK(verdict({.a = "1/n", .delta = delta, .assumptions = {"D2"}}) == Verdict::holds);
    CHECK(region({.a = "n^-b", .delta = "a^(1/4)", .assumptions = {"D2"}}).holds.to_string() == "2/3 < b <= 1");
    CHECK_THROWS_WITH(verdict({.a = "delta^2", .delta = "sqrt(a)"}),
                      "a cannot be written out, because sequences are given in terms of each other");
}

TEST_CASE("a sequence's own name in its formula is a parameter") {
    CHECK(check({.a = "a_k = a/(k+1+A)^0.602", .delta = "c_k = c/(k+1)^0.101"}).parameters ==
          std::vector<std::string>{"a", "A", "c"});
    CHECK_THROWS_AS(verdict({.a = "a/n", .delta = "a/n^0.1"}), InputError);
    CHECK(verdict({.a = "a/n", .delta = "a/n^0.1", .assumptions = {"D2"}, .set = {{"a", 2}}}) == Verdict::holds);
}

TEST_CASE("the limits of a sum or a limit are read") {
    for (const char* condition : {R"(\sum_{n=1}^{100} a_n = \infty)", R"(\lim_{n \to 0} a_n = 0)", "a -> 0 as n -> 5"})
        CHECK_THROWS_AS(verdict({.a = "1/n", .conditions = {condition}}), InputError);
    CHECK(sum(R"(\sum_{k=0}^\infty 2^{-k})").closed_form == "2");
    CHECK_THROWS_AS((void)series(R"(\sum_{n=1}^\infty \frac{1}{n \ln n})"), InputError);
    CHECK(limit(R"(\lim_{x \to \infty} x \sin(1/x))").exact == "1");
    CHECK(verdict({.a = "1/n", .conditions = {R"(a_n > 0 \quad n a_n < 1/2)"}}) == Verdict::fails);
}

TEST_CASE("names, casts and defaults are kept") {
    CHECK(verdict({.a = "1/n", .conditions = {"sum(Info*a^2) < inf"}, .set = {{"Info", 2}}}) == Verdict::holds);
    for (const char* formula : {"lr_/n - lr/n", "self.lr/n - lr/n", "_lr/n - lr/n"})
        CHECK_THROWS_WITH((void)canonical(formula), "two different things are called lr; rename one");
    for (const char* formula : {"(step/10).astype(int)", "tf.cast(step/10, tf.int32)",
                                "np.array(step/10, dtype='int64')", "(step/10).to(torch.long)"})
        CHECK(canonical(formula) == "floor(n/10)");
    for (const char* formula : {"def f(step, alpha=0.6): return step**-alpha", "lambda step, alpha=0.6: step**-alpha",
                                "def f(step: int, alpha: float = 0.6): return step**-alpha"}) {
        CHECK(canonical(formula) == "n^(-0.6)");
        CHECK(series(formula, {.set = {{"alpha", 2}}}).verdict == Convergence::converges);
    }
}

TEST_CASE("a lone name is the index of a series, and never silently a constant") {
    CHECK(series("1/x^2").verdict == Convergence::converges);
    CHECK_THROWS_AS((void)series("1/x^b"), InputError);
    CHECK_THROWS_AS(verdict({.a = "1/x"}), InputError);
    CHECK(check({.a = "1/L"}).parameters == std::vector<std::string>{"L"});
}
