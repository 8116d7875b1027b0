#include "cli/program.hpp"

#include <doctest/doctest.h>

#include <utility>
#include <vector>

using namespace stepcheck::testing;

namespace {

bool has(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

std::vector<std::string> lines_starting(const std::string& text, const std::string& prefix) {
    std::vector<std::string> found;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);)
        if (line.starts_with(prefix))
            found.push_back(line);
    return found;
}

std::vector<std::string> commands() {
    const std::string help = run("stepcheck --help").output;
    std::vector<std::string> names;
    for (const std::string& line : lines_starting(help.substr(0, help.find("Examples:")), "  "))
        names.push_back(line.substr(2, line.find(' ', 2) - 2));
    REQUIRE(names.size() >= 10);
    return names;
}

} // namespace

TEST_CASE("the exit status tells the answer") {
    const std::vector<std::pair<std::string, int>> cases{
        {"check --a 1/n", 0},
        {"check --alpha 'n^-0.602' --delta 'n^-0.101' --assumption D2,A3", 0},
        {"check --a 'n^-0.6' --delta 'n^-0.1' --assumption D2", 1},
        {"check --a 'n^-b' --delta 'n^-c' --set b=0.8,c=0.3 --assumption D2", 1},
        {"check --a 'n^-b'", 3},
        {"check --a 'n^-b' --where '1/2 < b <= 1'", 0},
        {"check --a 1/n --condition 'sum(a) < inf'", 1},
        {"check --a 'n^-0.6' --sequence slow=1/n --theorem two-timescale", 0},
        {"prove --a 1/n", 0},
        {"prove --a 1/n^2", 1},
        {"prove --a 'n^-b'", 3},
        {"region --a 'n^-b'", 0},
        {"region --a 'n^-b' --where 'b > 2'", 0},
        {"series 1/n", 0},
        {"series 'n^-b'", 0},
        {"series '1/(n^3*sin(n)^2)'", 3},
        {"limit '(-1)^n'", 0},
        {"sum 1/n", 0},
        {"sum '1/(n^3*sin(n)^2)'", 3},
    };
    for (const auto& item : cases) {
        CAPTURE(item.first);
        const Run result = run("stepcheck " + item.first);
        CHECK(result.status == item.second);
        CHECK(result.errors.empty());
        CHECK_FALSE(result.output.empty());
    }
}

TEST_CASE("bad input gets one message and status 2") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"serie 1/n", "unknown command 'serie'; did you mean series?"},
        {"check --a 1/n --asumption A3", "unknown option '--asumption'; did you mean --assumption?"},
        {"series 1/n + 1",
         "unexpected argument '+'; put each formula in quotes and each value after its own option (see "
         "`stepcheck series --help`)"},
        {"series", "FORMULA is missing"},
        {"check", "the step size a was not given"},
        {"check --a 1/n --delta --fragment", "--delta needs a value"},
        {"check -a 1/n", "unknown option '-a'; did you mean --a?"},
        {"series 1/n --fragment=false", "--fragment takes no value"},
        {"series 1/n --format pdf", "a PDF goes to a file; give -o FILE.pdf"},
        {"check --a", "--a needs a value"},
        {"check --a 1/n --a 1/n^2", "--a is given more than once"},
        {"check --a 'n^-b' --set b", "--set needs NAME=VALUE\n  b\n  ^"},
        {"check --a 'n^-b' --set b=1 --set b=2", "--set gives b twice"},
        {"series 1/n --set quux=1", "a value is set for quux, which occurs in no formula"},
        {"series 1/n --from 1.5", "from must be an integer\n  1.5\n  ^~~"},
        {"series 1/n --detail long", "unknown detail 'long'; the choices are brief, normal, full"},
        {"series 1/n --fragment", "--fragment is for LaTeX and HTML; add --format latex or -o FILE.tex"},
        {"series 1/n --format csv", "only a simulation can be written as CSV"},
        {"batch --jobs 0", "--jobs must be from 1 to 256"},
        {"batch absent.jsonl", "cannot read absent.jsonl: No such file or directory"},
    };
    for (const auto& item : cases) {
        CAPTURE(item.first);
        const Run result = run("stepcheck " + item.first);
        CHECK(result.status == 2);
        CHECK(result.errors == "stepcheck: " + item.second + "\n");
        CHECK(result.output.empty());
    }
}

TEST_CASE("a syntax error names its sequence and gets a caret") {
    const Run result = run("stepcheck check --a 1/n --delta 'α * lgo(n)'");
    CHECK(result.errors.starts_with("stepcheck: in delta: "));
    CHECK(result.errors.ends_with("\n  α * lgo(n)\n      ^~~\n"));
}

TEST_CASE("a formula may begin with a minus") {
    for (const std::string formula : {"-1/n", "-n", "-h/n", "-omega*n", "-exp(-n)"}) {
        CHECK(run("stepcheck parse '" + formula + "'").output == formula + "\n");
        CHECK(run("stepcheck parse --index n -- '" + formula + "'").output == formula + "\n");
    }
    CHECK(run("stepcheck check --a -1/n").status == 1);
    CHECK(has(run("stepcheck sum 2^-n --from -2 --format json").output, R"("from": -2)"));
}

TEST_CASE("the examples in the help run") {
    for (const std::string& command : commands()) {
        const std::vector<std::string> examples =
            lines_starting(run("stepcheck " + command + " --help").output, "  stepcheck " + command);
        CHECK(examples.size() >= 2);
        for (const std::string& example : examples) {
            CAPTURE(example);
            const std::string shorter = command == "simulate" ? " --runs 8 --steps 200" : "";
            CHECK(run("touch requests.jsonl\n" + example + (has(example, "--oracle") ? "" : shorter)).errors == "");
        }
    }
}

TEST_CASE("each option is in the manuals") {
    const std::string guide = contents_of("docs/options.md");
    std::string manual = contents_of("docs/stepcheck.1");
    std::erase(manual, '\\');
    for (const std::string& command : commands())
        for (const std::string& line : lines_starting(run("stepcheck " + command + " --help").output, "  -")) {
            const std::string option = line.substr(2, line.find_first_of(" ,", 2) - 2);
            CAPTURE(option);
            CHECK(has(guide, option));
            CHECK(has(manual, option));
        }
}

TEST_CASE("a file's ending picks the format") {
    const Workspace space;
    const Run result = space.run("for ending in txt json md tex html svg; do\n"
                                 "  stepcheck region --a n^-b --delta n^-c --assumption D2 -o out.$ending\n"
                                 "done");
    CHECK(result.output + result.errors == "");
    CHECK(has(space.file("out.txt"), "b − c > 1/2"));
    CHECK_FALSE(has(space.file("out.txt"), "\x1b"));
    CHECK(has(space.file("out.json"), R"("holds": [["b <= 1", "c > 0", "b - c > 1/2"]])"));
    CHECK(has(space.file("out.tex"), "\\documentclass"));
    CHECK(has(space.file("out.html"), "<math"));
    CHECK(has(space.file("out.svg"), "<svg"));
    CHECK(space.run("stepcheck series 1/n -o out.docx").status == 2);
}

TEST_CASE("a failed write gets a message and leaves the old file") {
    const Workspace space;
    const Run too_large = space.run("echo old > out.tex; ulimit -f 1; stepcheck prove --a 1/n -o out.tex");
    CHECK(too_large.status == 2);
    CHECK(too_large.errors == "stepcheck: cannot write out.tex: File too large\n");
    CHECK(space.run("stepcheck series '1/(n' -o out.tex").status == 2);
    CHECK(space.file("out.tex") == "old\n");
    CHECK(space.run("ls -A").output == "out.tex\n");
    CHECK(space.run("stepcheck series 1/n -o absent/out.txt").errors ==
          "stepcheck: cannot write absent/out.txt: No such file or directory\n");
    CHECK(space.run("stepcheck series 1/n > /dev/full").errors ==
          "stepcheck: cannot write the output: No space left on device\n");
    const Run closed =
        space.run(R"(yes '{"op": "parse", "expr": "n"}' | stepcheck batch -j 3 | head -1; exit ${PIPESTATUS[1]})");
    CHECK(closed.status == 2);
    CHECK(has(closed.errors, "stepcheck: cannot write the output: Broken pipe\n"));
}

TEST_CASE("a replaced file keeps its mode and its links") {
    const Run result =
        run("echo old > real.json; chmod 640 real.json; ln -s real.json link.json\n"
            "stepcheck parse n --detail brief -o link.json; stat -c '%a %F' real.json link.json; cat real.json");
    CHECK(result.output == "640 regular file\n777 symbolic link\n{\"canonical\": \"n\"}\n");
}

TEST_CASE("a link to no file is followed") {
    CHECK(run("ln -s new.json link.json; stepcheck parse n -o link.json; stat -c %F new.json link.json").output ==
          "regular file\nsymbolic link\n");
}

TEST_CASE("a PDF comes from the LaTeX on the path, or a message says why not") {
    const Workspace space;
    const std::string install = "mkdir -p bin; cat > bin/pdflatex; chmod +x bin/pdflatex; PATH=$PWD/bin:$PATH\n";
    CHECK(space.run(install + "stepcheck series 1/n -o 'a b;$x.pdf'", "#!/bin/sh\necho \"$@\" > report.pdf").status ==
          0);
    CHECK(space.file("a b;$x.pdf") == "-interaction=nonstopmode -halt-on-error -no-shell-escape report.tex\n");
    CHECK(space.run(install + "stepcheck series 1/n -o out.pdf", "#!/bin/sh\necho '! No tikz.' > report.log; exit 1")
              .errors.starts_with("stepcheck: pdflatex failed: No tikz.\n"));
    const Run absent = space.run("program=$(command -v stepcheck); PATH=$PWD $program series 1/n -o out.pdf");
    CHECK(absent.status == 2);
    CHECK(absent.errors.starts_with("stepcheck: a PDF needs LaTeX"));
}

TEST_CASE("colour needs a terminal and no NO_COLOR") {
    const auto is_coloured = [](const std::string& environment) {
        return has(run(environment + " script -qec 'stepcheck check --a 1/n' /dev/null").output, "\x1b[");
    };
    CHECK(is_coloured("TERM=xterm NO_COLOR="));
    CHECK_FALSE(is_coloured("TERM=xterm NO_COLOR=1"));
    CHECK_FALSE(is_coloured("TERM=dumb NO_COLOR="));
    CHECK_FALSE(has(run("TERM=xterm stepcheck check --a 1/n").output, "\x1b["));
}

TEST_CASE("the transcripts in the manual of sequences are the real ones") {
    const std::string page = contents_of("docs/sequences.md");
    const std::vector<std::string> examples = lines_starting(page, "$ stepcheck ");
    CHECK(examples.size() > 5);
    for (const std::string& example : examples)
        CHECK_MESSAGE(has(page, example + "\n" + run(example.substr(2)).output + "```"), example);
}
