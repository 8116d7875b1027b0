#include <doctest/doctest.h>

#include <stepcheck/stepcheck.hpp>

using namespace stepcheck;

TEST_CASE("conditions without a sequence get the simplest example, which satisfies them") {
    const auto example = [](const std::vector<std::string>& conditions) {
        const CheckResult found = check({.conditions = conditions});
        REQUIRE(found.verdict == Verdict::holds);
        return found.example.at("a");
    };
    CHECK(example({"sum(a) = inf", "sum(a^2) < inf"}) == "1/n");
    CHECK(example({"sum(a^2) = inf", "sum(a^3) < inf"}) == "1/sqrt(n)");
    CHECK(example({"sum(a) = inf", "a = o(1/n)"}) == "1/(n*log(n + 1))");
    CHECK(example({"sum(a) < inf", "sum(a^2) = inf"}).find("(-1)^n") != std::string::npos);

    const CheckResult pair = check({.assumptions = {"D2"}});
    CHECK(check({.a = pair.example.at("a"), .delta = pair.example.at("delta")})["D2"].verdict == Verdict::holds);
}

TEST_CASE("a search that finds no example does not say that there is none") {
    const CheckResult none = check({.conditions = {"sum(a) < inf", "n*a -> 1"}});
    CHECK(none.verdict == Verdict::unknown);
    CHECK(none.example.empty());
}

TEST_CASE("a finite run is judged by its terms alone") {
    const CheckResult sound = check({.a = "max(0, 1 - n/100)", .delta = "1/2", .to = "100"});
    CHECK(sound.verdict == Verdict::holds);
    const Run& run = sound.run.value();
    CHECK(std::stod(run.largest_step.value().value) == doctest::Approx(0.99));
    CHECK(run.largest_at == "1");
    CHECK(std::stod(run.sums.at("a").value) == doctest::Approx(49.5));
    CHECK(std::stod(run.sums.at("a^2").value) == doctest::Approx(32.835));
    CHECK(std::stod(run.sums.at("(a/delta)^2").value) == doctest::Approx(4 * 32.835));

    CHECK(check({.a = "1 - n/100", .to = "100"}).verdict == Verdict::holds);
    CHECK(check({.a = "1 - n/100", .to = "101"}).verdict == Verdict::fails);
    CHECK(check({.a = "1/(n - 5)^2", .to = "4"}).verdict == Verdict::holds);
    CHECK(check({.a = "1/(n - 5)^2", .to = "5"}).verdict == Verdict::fails);
}

TEST_CASE("sums and bounds take a recurrence that has a closed form") {
    const std::string harmonic = "a(n+1) = a(n)/(1 + a(n)), a(1) = 1";
    CHECK(sum("a(n)^2 where " + harmonic).closed_form == "pi^2/6");
    CHECK(bound({.a = harmonic, .variance = 1, .eps = "0.1", .prob = "0.05"}).first_index ==
          bound({.a = "1/n", .variance = 1, .eps = "0.1", .prob = "0.05"}).first_index);
}
