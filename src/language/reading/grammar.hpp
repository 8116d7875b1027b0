#pragma once

#include "language/formulas/definitions.hpp"
#include "language/reading/binders.hpp"
#include "language/reading/parse.hpp"
#include "language/reading/tokens.hpp"

#include <optional>

namespace stepcheck::detail {

struct Callable;
class CodeReader;

/// Recursive descent over every accepted spelling. From the loosest binding to the tightest:
///
///     expression   x if c else y,  c ? x : y,  if (c) x else y           branches.cpp
///     condition    or, and, not, chains of comparisons
///     statement    f -> c,  for every k > 0,  Σ f,  lim f,  a(n+1)       statements.cpp
///     sum          + -                                                  grammar.cpp
///     product      * / // % and factors side by side
///     signed       a leading + or -
///     power        ^ ** to the right
///     postfix      n!  x.sqrt()
///     primary      numbers, names, brackets, \frac, \sqrt, cases        operands.cpp
///                  f(x), log n, log^2 n                                 calls.cpp
///                  sums and products with limits                        accumulations.cpp
///                  1 + 2 + … + n                                        dots.cpp
///
/// A condition that is used as a number is 1 or 0. Where a programming language differs, dialects.cpp has its say.
class Grammar {
public:
    Grammar(const Tokens& tokens, const Source& source, const Scope& scope, std::string index);

    /// Admits sums, limits, predicates and quantifiers, and n as the index beside the scope's own.
    [[nodiscard]] Grammar& about_sequences();

    /// Admits the terms of a recurrence at fixed places and in square brackets. The bare name `own` is a parameter.
    [[nodiscard]] Grammar& in_recurrence(std::string own);
    /// It may start with the sign of a `series` or `limit`.
    [[nodiscard]] Formula whole_formula(std::optional<Op> leading = std::nullopt);
    [[nodiscard]] Formula whole_condition();

private:
    friend class CodeReader;

    /// One more level of nesting, for as long as it lives.
    class Nested {
    public:
        explicit Nested(Grammar& grammar);
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;
        ~Nested();

    private:
        Grammar& grammar_;
        bool was_in_bars_;
    };

    /// A value and its condition, which the last row may lack.
    struct Row {
        Formula value;
        std::optional<Formula> condition;
    };

    struct Argument {
        std::string keyword;
        std::optional<Formula> value; ///< Empty for `None`.
    };

    /// What a value would be in C, where a name need not show its type.
    enum class Typing { real, either, integer };

    /// A copy, if there is a command that may take one character off a token.
    std::optional<Tokens> own_tokens_;
    const Tokens& tokens_;
    const Source& source_;
    const Scope& scope_;
    std::string index_;
    std::size_t position_ = 0;
    int depth_ = 0;
    int rewrappings_ = 0;
    std::size_t copied_nodes_ = 0;
    bool in_bars_ = false;

    bool is_under_sum_ = false;
    bool is_condition_ = false;
    bool about_sequences_ = false;
    /// The names of the index in a condition on sequences. Under a sum they may give way to its own.
    Names indexes_;
    std::map<std::string, std::string> owners_;
    std::vector<Formula> integers_; ///< The nodes that are integers in C, although their form does not show it.
    bool has_capital_e_power_ = false;
    std::optional<std::string> recurrence_;
    Bindings locals_; ///< The variables of sums and of programs.
    std::vector<Formula> open_variables_;
    Names closed_variables_;
    CodeReader* code_ = nullptr;

    [[nodiscard]] const Token& ahead(std::size_t distance = 0) const { return tokens_[position_ + distance]; }
    [[nodiscard]] const Token& previous() const { return tokens_[position_ - 1]; }
    [[nodiscard]] bool at(std::string_view symbol) const { return ahead().is(symbol); }
    [[nodiscard]] bool at_power() const { return at("^") || at("**"); }
    bool accept(std::string_view symbol);
    void expect(std::string_view symbol);
    void close(std::size_t opener);
    /// From the token at `first` to the last one that was read.
    [[nodiscard]] Extent since(std::size_t first) const;
    [[noreturn]] void fail_since(std::size_t first, const std::string& message) const;
    [[noreturn]] void fail_unexpected(std::string_view expected) const;
    [[noreturn]] void fail_ambiguous(std::size_t first, const Formula& one, const Formula& other) const;
    [[nodiscard]] std::string as_typed(const Formula& reading) const;
    void refuse_decimal_comma(std::size_t comma) const;
    void count_rewrapping();

    Formula expression();
    Formula if_statement();
    Formula if_then_else(const Formula& test);
    Formula condition();
    Formula connected(Op op);
    bool accept_connective(Op op);
    Formula negation();
    Formula comparison();
    Formula interval(const Formula& member);
    [[nodiscard]] Formula as_condition(Formula formula, std::size_t first) const;
    [[nodiscard]] static Formula as_number(Formula formula);
    Formula cases();
    Formula piecewise();
    [[nodiscard]] Formula from_rows(const std::vector<Row>& rows, std::size_t first);

    Formula statement();
    Formula quantified(Op op, const std::function<Formula()>& body);
    [[nodiscard]] std::optional<Op> operation_ahead() const;
    Formula operation(Op op);
    [[nodiscard]] std::string bound_index(Op op, std::vector<Formula>& first_index);
    void expect_infinity(std::size_t first, std::string_view advice);
    [[nodiscard]] std::optional<Formula> about_a_sequence();
    [[nodiscard]] std::optional<Formula> order_symbol();
    [[nodiscard]] std::optional<Formula> sequence_term();
    [[nodiscard]] std::optional<Formula> place_named(const std::string& name) const;
    [[nodiscard]] Formula checked_place(const std::vector<Formula>& places, const std::string& sequence,
                                        std::size_t first) const;
    [[nodiscard]] bool is_index(std::string_view name) const { return name == index_ || indexes_.contains(name); }

    Formula accumulation(const Binder& binder);
    Formula signed_accumulation(const Binder& binder);
    Formula called_accumulation(const Binder& binder);
    Formula comprehension(const Binder& binder);
    Formula upper_limit();
    /// Reads a body in which a name is a variable.
    Formula over(Accumulation whole, const std::string& name, const std::function<Formula()>& body);
    /// Replaces the last of some terms or factors by the sum or product that they start and `last` ends.
    void fill_dots(Op op, std::vector<Formula>& shown, const Formula& last, int sign, std::size_t first) const;

    Formula sum();
    /// The `body` of a sum or product ends before another that uses the same letter.
    Formula product(bool body = false);
    Formula integer_operation(std::string_view symbol, const Formula& left, std::size_t first);
    [[nodiscard]] bool at_implicit_factor() const;
    [[nodiscard]] bool starts_another_body(std::size_t position) const;
    Formula signed_power();
    bool accept_signs();
    Formula power();
    /// With the `base`, a second ^ can be refused where it is ambiguous.
    Formula exponent(const Formula* base = nullptr, std::size_t first = 0);
    void refuse_loose_exponent(const Formula& base, const Formula& exponent, std::size_t first, std::size_t caret);
    Formula postfix();

    [[nodiscard]] Typing typing_of(const Formula& value) const;
    Formula typed_integer(Formula value);
    [[nodiscard]] Formula typed_real(const Formula& value) const;
    /// The value of `factors / divisor`, if the text's language does not divide them exactly.
    std::optional<Formula> integer_quotient(const std::vector<Formula>& factors, const Formula& divisor,
                                            std::size_t first, std::size_t slash);
    void refuse_exclusive_or(std::size_t caret) const;
    [[nodiscard]] bool powers_may_group_left() const;
    /// The name, in the vocabulary, of what a function or `%` means in the text's language.
    [[nodiscard]] std::string in_dialect(const std::string& name, std::size_t first) const;

    Formula primary();
    Formula number();
    Formula group();
    Formula latex_argument();
    Formula root();
    Formula script();
    Formula named();

    Formula subscripted(const std::string& head, const Formula& subscript, std::size_t first);
    Formula name_before_bracket();
    [[nodiscard]] bool has_index_subscript(const std::string& name) const;
    Formula leaf(const std::string& name, std::size_t first);

    [[nodiscard]] bool at_function() const;
    Formula function_call();
    Formula operator_call(const std::string& name, const std::optional<Formula>& base, std::size_t first);
    Formula bare_argument(const std::function<Formula(const Formula&)>& of, bool is_logarithm, std::size_t first);
    Formula if_call();
    Formula method(const Formula& object, std::size_t first);
    std::vector<Argument> arguments();
    [[nodiscard]] bool at_list() const;
    [[nodiscard]] bool has_spaced_comma(std::size_t first) const;
    [[nodiscard]] std::vector<Formula> values_of(const std::vector<Argument>& given, std::size_t first) const;
    Formula apply(const std::string& name, std::vector<Argument> given, std::size_t first);
    Formula apply(const Callable& function, std::vector<Formula> values, std::size_t first);
    Formula with_signs(const Callable& function, std::vector<Formula> values, std::size_t first);
    Formula double_factorial(const Formula& value, std::size_t first);
    Formula count_copy(Formula copy, std::size_t first);
    Formula logarithm(std::vector<Argument> given, std::size_t first);
    Formula clipped(std::vector<Argument> given, std::size_t first);
    [[noreturn]] void fail_unknown_function(std::size_t name) const;
};

} // namespace stepcheck::detail
