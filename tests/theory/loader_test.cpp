#include "output/reports/theory_prose.hpp"
#include "theory/support.hpp"

using namespace stepcheck::detail;
using namespace stepcheck::detail::testing;

namespace {

const char* const sound_file = R"(format = 1

[[constant]]
name = "order"
default = 1.5
range = "order > 0"

[[assumption]]
name = "H"
includes = "A3"
conditions = ["sum(a^order) < inf"]

[[hypothesis]]
name = "N"
text = 'The noise is $small$.'

[theorem]
id = "mine"
title = "My theorem"
recursion = '$x_{n+1} = x_n$'
decided = ["H"]
assumed = ["N", "A5"]
conclusion = 'all is well'

[[step]]
uses = ["N", "doob", "kushner-clark"]
needs = ["sum(a^order) < inf"]
text = 'The sum $\sum #{a^order}$ is finite.'
)";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    REQUIRE(text.find(from) != std::string::npos);
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

Region region_of_file(const std::string& text, const Texts& set = {}) {
    Question question = question_for({{"a", "n^-b"}}, set);
    question.library.add(text, "mine.toml", check_prose);
    question.theorem = "mine";
    return assess(std::move(question)).overall.outcome.holds;
}

} // namespace

TEST_CASE("a user's theorem is decided like a built-in one, however the file was saved") {
    check_region(region_of_file(sound_file), "2/3 < b <= 1");
    check_region(region_of_file(sound_file, {{"order", "4"}}), "1/4 < b <= 1");
    check_region(region_of_file("\xEF\xBB\xBF" + replaced(sound_file, "\n", "\r\n\r\n")), "2/3 < b <= 1");
}

TEST_CASE("a file adds to its own library only, and later files may build on it") {
    Library library;
    library.add(sound_file, "mine.toml");
    library.add("format = 1\n[[assumption]]\nname = 'H2'\nincludes = 'H'\nconditions = 'nonincreasing(a)'",
                "more.toml");
    CHECK(library.assumption("H2").conditions.size() == 4);
    CHECK(library.assumption("H2").constants.at(0).name == "order");
    CHECK(Library().find_theorem("mine") == nullptr);
}

TEST_CASE("a bad file gets its name, line and cause") {
    struct Fault {
        std::string from;
        std::string to;
        std::string message;
    };
    const std::vector<Fault> faults = {
        {"format = 1", "", "1: a theory file must start with: format = 1"},
        {"format = 1", "format = 2", "1: this version of stepcheck reads format 1, not 2"},
        {"title = \"My theorem\"", "title = \"My theorem", "19: Error while parsing string"},
        {"title = \"My theorem\"", R"(title = "$\sum$")",
         "19: Error while parsing string: unknown escape sequence '\\s'; put text"},
        {"title = \"My theorem\"", "", "17: title is missing"},
        {"title = \"My theorem\"", "title = true", "19: the value of title must be text in quotes"},
        {"conclusion =", "conclusoin =", "23: unknown key conclusoin; did you mean conclusion?"},
        {"[[step]]", "[step]", "25: expected a table that starts with [[step]]"},
        {"[[step]]", "[[steps]]", "25: unknown key steps; did you mean step?"},
        {"\"mine\"", "\"sgd\"", "18: the name sgd is taken already"},
        {"name = \"H\"", "name = \"D2\"", "9: the name D2 is taken already"},
        {"\"A3\"", "\"Z99\"", "10: there is no assumption called Z99"},
        {"[\"H\"]", "[]", "17: decided is missing"},
        {"\"A5\"", "\"A55\"", "22: there is no [[hypothesis]] called A55"},
        {"\"doob\"", "\"A1\"", "26: the step uses A1, which is not a hypothesis of this result"},
        {"\"doob\"", "\"mine\"", "26: the step uses mine"},
        {"needs = [\"sum(a^order)", "needs = [\"sum(a^2)", "27: the step needs sum(a^2) < inf, which is not"},
        {"conditions = [\"sum(a^order)", "conditions = [\"sum(a*detla)", "11: detla is neither a sequence"},
        {"conditions = [\"sum(a^order) < inf", "conditions = [\"sum(a^order) < 3", "11: a sum is compared with inf"},
        {"format = 1", "format = 1\n[[sequence]]\nname = 'mu'\nexponent = 'c'",
         "4: c is the exponent of delta already"},
        {"default = 1.5", "default = -1", "5: the default is out of range"},
        {"$small$", "$small", "15: this $ is never closed"},
        {"$small$", "$\\input{x}$", "15: "},
        {"#{a^order}", "#{a^}", "28: "},
    };
    for (const Fault& fault : faults) {
        const std::string message = error_of([&] { (void)region_of_file(replaced(sound_file, fault.from, fault.to)); });
        INFO(fault.to, " gave ", message);
        CHECK(message.starts_with("mine.toml:" + fault.message));
    }
}

TEST_CASE("a file that cannot be read, or is too long, is refused") {
    CHECK(error_of([] {
              (void)text_of_theory_file("no/such.toml");
          }).starts_with("cannot read the theory file no/such.toml"));
    CHECK(error_of([] { (void)text_of_theory_file("theory"); }).starts_with("cannot read the theory file theory"));
    CHECK(error_of([] {
              Library().add(std::string(2'000'000, '\n'), "long.toml");
          }).starts_with("long.toml: a theory file can have at most"));
}
