#pragma once

#include "language/numbers/rational.hpp"

#include <compare>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace stepcheck::detail {

enum class Op {
    // Leaves. `index` is the integer n.
    number,
    index,
    parameter,
    pi,
    e,
    euler_gamma, ///< Only in answers, such as the limit of harmonic(n) - log(n).
    infinity,    ///< Only as a side of a comparison with a `series` or a limit, and as the end of a definition.
    exponent,    ///< The p for which the sequence `name` is of the order of n^-p.
    term,        ///< The term of the sequence `name` at the index that is its argument.
    variable,    ///< What `name` stands for inside a definition.
    // Sums and products take two or more arguments, so that a long one is not a deep tree:
    // x - y is sum(x, negate(y)), and x/y is product(x, reciprocal(y)).
    sum,
    product,
    negate,
    reciprocal,
    power,
    // Functions of one argument. Each has a row in functions.cpp.
    exp,
    log,
    sqrt,
    abs,
    floor,
    ceil,
    sin,
    cos,
    tan,
    atan,
    sinh,
    cosh,
    tanh,
    gamma,
    factorial,
    harmonic,
    digamma,
    erf,
    erfc,
    zeta,
    // `min` and `max` take two or more, `binomial` and `hurwitz_zeta` two, and `if_else` a condition and two branches.
    min,
    max,
    binomial,
    hurwitz_zeta,
    if_else,
    // Definitions that are no closed formulas: see definitions.hpp.
    partial_sum,
    partial_product,
    recurrence,
    list, ///< Only while a program is being read.
    // Over all large n. A `series` may have its first index as a second argument.
    series,
    limit,
    upper_limit,
    lower_limit,
    order, ///< Landau's symbol `name` of its argument, as in O(1/n).
    // Conditions: comparisons of two formulas, and `all` or `any` of two or more conditions.
    less,
    less_equal,
    equal,
    not_equal,
    greater_equal,
    greater,
    all,
    any,
    // Conditions on one sequence for large n.
    bounded,
    nonincreasing,
    nondecreasing,
    power_law,
    equivalent, ///< The quotient of its two arguments tends to 1.
    // The second argument holds for each value, or for some, of the parameter `name` that satisfies the first.
    for_every,
    for_some,
};

[[nodiscard]] constexpr bool is_definition(Op op) {
    return op >= Op::partial_sum && op <= Op::recurrence;
}

/// A formula as it was written: an immutable shared tree that nothing simplifies, so its domain is the user's.
class Formula {
public:
    /// The number 0.
    Formula() : Formula(Rational(0)) {}
    /// A number, which prints as a fraction.
    Formula(Rational value);
    Formula(int value) : Formula(Rational(value)) {}
    Formula(Op op, std::vector<Formula> arguments);

    /// A number that prints as a decimal where it has a finite one. It equals the same number as a fraction.
    [[nodiscard]] static Formula decimal(Rational value);
    [[nodiscard]] static Formula parameter(std::string name);
    /// Any other node with a name. A term that is `subscripted` prints as δ_n, and any other as a(n).
    [[nodiscard]] static Formula named(Op op, std::string name, std::vector<Formula> arguments,
                                       bool subscripted = false);
    [[nodiscard]] static Formula variable(std::string name) { return named(Op::variable, std::move(name), {}); }
    [[nodiscard]] static Formula infinity() { return {Op::infinity, {}}; }
    [[nodiscard]] static Formula index();
    [[nodiscard]] static Formula pi() { return {Op::pi, {}}; }
    [[nodiscard]] static Formula e() { return {Op::e, {}}; }

    [[nodiscard]] Op op() const { return node_->op; }
    [[nodiscard]] const std::vector<Formula>& arguments() const { return node_->arguments; }
    [[nodiscard]] const Formula& operator[](std::size_t position) const { return node_->arguments.at(position); }
    [[nodiscard]] const Rational& value() const { return node_->value; }
    [[nodiscard]] bool is_decimal() const { return node_->decimal; }
    [[nodiscard]] const std::string& name() const { return node_->name; }

    /// Whether it varies: with n, or with the variable of a definition around it.
    [[nodiscard]] bool has_index() const { return node_->has_index; }
    [[nodiscard]] bool has_parameter() const { return node_->has_parameter; }
    [[nodiscard]] bool has_sequence() const { return node_->has_sequence; }
    [[nodiscard]] bool has_definition() const { return node_->has_definition; }
    [[nodiscard]] bool is_subscripted() const { return node_->subscripted; }
    /// Whether `written_form` returned it.
    [[nodiscard]] bool is_written() const { return node_->written; }
    /// The number of nodes, with a shared one counted each time, up to 2^30.
    [[nodiscard]] std::size_t size() const { return node_->size; }
    [[nodiscard]] int depth() const { return node_->depth; }
    [[nodiscard]] std::size_t hash() const { return node_->hash; }

    /// The same node with other arguments.
    [[nodiscard]] Formula with(std::vector<Formula> arguments) const;

    friend Formula written_form(const Formula& formula);

    /// Structural: equal formulas are the same tree. Parameters are ordered by name.
    friend std::strong_ordering operator<=>(const Formula& x, const Formula& y);
    friend bool operator==(const Formula& x, const Formula& y) { return x.hash() == y.hash() && (x <=> y) == 0; }

private:
    struct Node {
        Op op = Op::number;
        std::vector<Formula> arguments;
        Rational value;
        std::string name;
        bool decimal = false;
        bool subscripted = false;
        bool written = false;
        bool has_index = false;
        bool has_parameter = false;
        bool has_sequence = false;
        bool has_definition = false;
        int depth = 0;
        std::size_t size = 1;
        std::size_t hash = 0;
    };
    std::shared_ptr<const Node> node_;

    explicit Formula(Node&& node);
};

// These build the tree as written. A sum or product on the left is extended instead of nested.
[[nodiscard]] Formula operator+(const Formula& x, const Formula& y);
[[nodiscard]] Formula operator-(const Formula& x, const Formula& y);
[[nodiscard]] Formula operator*(const Formula& x, const Formula& y);
[[nodiscard]] Formula operator/(const Formula& x, const Formula& y);
[[nodiscard]] Formula operator-(const Formula& x);
[[nodiscard]] Formula pow(const Formula& base, const Formula& exponent);
[[nodiscard]] Formula call(Op function, const Formula& argument);
/// A sum, product, `all` or `any` of one or more arguments.
[[nodiscard]] Formula joined(Op op, std::vector<Formula> arguments);

using Names = std::set<std::string, std::less<>>;
using Bindings = std::map<std::string, Formula, std::less<>>;

[[nodiscard]] std::set<std::string> parameters_of(const Formula& formula);
[[nodiscard]] bool contains(const Formula& formula, Op op);
/// Replaces parameters by name.
[[nodiscard]] Formula substitute(const Formula& formula, const Bindings& bindings);
[[nodiscard]] Formula substitute_index(const Formula& formula, const Formula& replacement);
/// The names of the sequences whose terms or exponents occur.
[[nodiscard]] Names sequences_of(const Formula& formula);
/// Replaces each `term` and `exponent` by its image.
[[nodiscard]] Formula map_sequences(const Formula& formula, const std::function<Formula(const Formula&)>& image);
/// Replaces each term by the formula of its sequence at that index, and so on within those formulas.
[[nodiscard]] Formula substitute_terms(const Formula& formula, const Bindings& sequences);

/// The same operation on the images of its arguments.
[[nodiscard]] Formula map_arguments(const Formula& formula, const std::function<Formula(const Formula&)>& image);

} // namespace stepcheck::detail

template <>
struct std::hash<stepcheck::detail::Formula> {
    std::size_t operator()(const stepcheck::detail::Formula& formula) const { return formula.hash(); }
};
