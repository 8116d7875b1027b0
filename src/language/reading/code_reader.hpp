#pragma once

#include "language/reading/code_statements.hpp"
#include "language/reading/grammar.hpp"

#include <deque>
#include <functional>
#include <optional>
#include <span>

namespace stepcheck::detail {

/// Reads a schedule that is given as a function, by running it on formulas. Expressions are left to the grammar.
/// A list is a node of the tree, and a string, None or a function is a parameter whose name no formula can have.
class CodeReader {
public:
    /// Whether the text needs this reader: it has Python's `def`, or a lambda over a list.
    [[nodiscard]] static bool is_python(const Tokens& tokens, const Source& source);
    /// Whether a function's body in braces has variables of its own.
    [[nodiscard]] static bool has_locals(const Tokens& body);

    CodeReader(const Tokens& tokens, const Source& source, const Scope& scope, const std::string& index);

    struct Schedule {
        Formula formula;
        std::string name;
        std::string index;
    };

    /// The last function of a Python text, or the one that it returns.
    [[nodiscard]] Schedule schedule();
    /// The value of a body in braces.
    [[nodiscard]] Formula value();

    // For the grammar.

    /// Reads a variable, a list, a string, a lambda or a call of one, if that is what comes next.
    [[nodiscard]] std::optional<Formula> operand();
    /// Reads `is None` or `in milestones`.
    [[nodiscard]] std::optional<Formula> test_of(const Formula& left);
    [[nodiscard]] static Formula truth_of(const Formula& value);
    /// With the branches taken that constants decide, and whole numbers worked out.
    [[nodiscard]] static Formula folded(const Formula& formula);

private:
    struct Parameter {
        std::string name;
        std::optional<Formula> fallback;
    };

    struct Function {
        std::string name;
        std::vector<Parameter> parameters;
        std::vector<Statement> body;
        Bindings captured;
    };

    struct Arguments {
        std::vector<Formula> positional;
        Bindings named;
    };

    /// What is left to run. Its value is empty if it ends without a `return`.
    using Rest = std::function<std::optional<Formula>()>;

    struct Exits {
        Rest next;
        Rest on_break;
        Rest on_continue;
    };

    Grammar grammar_;
    const Tokens& tokens_;
    std::vector<Statement> statements_;
    std::deque<Function> functions_;
    Names captured_names_; ///< Those that functions of the running one use.
    std::int64_t statements_run_ = 0;
    int calls_ = 0;
    int recurrences_ = 0;
    std::optional<Formula> place_; ///< Which of a generator's values is asked for.
    std::optional<Formula> yielded_;

    [[nodiscard]] Bindings& locals() { return grammar_.locals_; }
    [[noreturn]] void fail(const Statement& statement, const std::string& cause) const;

    // code_reader.cpp: statements.
    [[nodiscard]] std::optional<Formula> run(std::span<const Statement> statements, const Exits& exits);
    [[nodiscard]] std::optional<Formula> branch(const Statement& statement, const Exits& exits);
    [[nodiscard]] std::optional<Formula> loop(const Statement& statement, const Exits& exits);
    [[nodiscard]] std::optional<Formula> each_item(const Statement& statement, std::size_t in,
                                                   std::span<const Formula> items, const Exits& exits);
    void repeat(const Statement& statement, const std::optional<std::pair<std::string, Formula>>& counter,
                const Formula& times);
    void simple(const Statement& statement);
    void check_declaration(const Statement& statement, std::size_t name) const;
    void assign(const Statement& statement, std::size_t begin, std::size_t end, const Formula& value);
    [[nodiscard]] Formula read(std::size_t begin, std::size_t end);
    [[nodiscard]] bool has_word(const Statement& statement, const Words& words) const;
    [[nodiscard]] Formula checked(const Formula& result) const;

    // code_values.cpp: lists and functions.
    [[nodiscard]] Formula list();
    [[nodiscard]] Formula subscript(const Formula& list);
    [[nodiscard]] Arguments arguments();
    [[nodiscard]] std::optional<Formula> built_in();
    [[nodiscard]] std::vector<Formula> items_of(const Formula& list, std::size_t first) const;
    [[nodiscard]] Formula define(std::string name, std::size_t begin, std::size_t end, std::vector<Statement> body,
                                 std::size_t body_end);
    [[nodiscard]] Formula lambda();
    [[nodiscard]] const Function* function_in(const Formula& value) const;
    [[nodiscard]] Formula call(const Function& function, Arguments given, std::size_t first);
};

} // namespace stepcheck::detail
