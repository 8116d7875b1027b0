#pragma once

#include "language/formulas/formula.hpp"
#include "language/numbers/ball.hpp"
#include "language/numbers/rational.hpp"

#include <functional>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string>
#include <vector>

namespace stepcheck::detail {

class Algebra;
struct Atom;
struct Monomial;
struct Polynomial;
struct Term;

struct Traits {
    bool varies = false;     ///< Depends on n.
    bool parametric = false; ///< Depends on a parameter, other than inside a bounded symbol.
    bool oscillates = false; ///< Holds a bounded symbol.
    bool explicit_n = false; ///< Depends on n outside the bounded symbols.

    Traits& operator|=(const Traits& other) {
        varies |= other.varies;
        parametric |= other.parametric;
        oscillates |= other.oscillates;
        explicit_n |= other.explicit_n;
        return *this;
    }
};

/// A function of large n in normal form: a sum of rational multiples of monomials. Its `Algebra` stores each normal
/// form once, so `==` compares in constant time. Equal forms are equal functions; unequal forms may be too.
class Expr {
public:
    Expr() = default;
    explicit Expr(const Polynomial* node) : node_(node) {}

    [[nodiscard]] Algebra& algebra() const;
    [[nodiscard]] const std::pmr::vector<Term>& terms() const;
    [[nodiscard]] const Traits& traits() const;
    [[nodiscard]] std::size_t id() const;

    [[nodiscard]] bool is_zero() const;
    [[nodiscard]] bool is_rational() const;
    [[nodiscard]] bool is_integer() const { return is_rational() && rational_part().is_integer(); }
    [[nodiscard]] bool is_single_term() const;
    /// The term without atoms, or 0.
    [[nodiscard]] const Rational& rational_part() const;
    /// The atom that this is, or null.
    [[nodiscard]] const Atom* as_atom() const;

    friend bool operator==(Expr, Expr) = default;

private:
    const Polynomial* node_ = nullptr;
};

enum class AtomKind {
    index,
    parameter,
    pi,
    euler_gamma,
    integer,        ///< `number`, a prime or a factor too large to split, under an exponent that is not an integer.
    bracket,        ///< `argument`, kept whole.
    log,            ///< Of a positive atom.
    sin,            ///< Of a bounded argument.
    cos,            ///< Of a bounded argument.
    function,       ///< `function` of the argument: atan, or erf of a bounded one. Both have its sign.
    scaled_erfc,    ///< exp(x^2)*erfc(x), at an argument x that tends to infinity.
    zeta,           ///< Derivative `number` of ζ, at a bounded argument that stays away from 1.
    zeta_near_pole, ///< Derivative `number` of the entire function ζ(s) - 1/(s - 1), at an argument that tends to 1.
    polygamma,      ///< Derivative `number` + 1 of log Γ, at an argument that stays above a positive constant.
    floor,          ///< Of a constant with parameters.
    constant,       ///< One that has no closed form. `name` tells one from another.
                    // Bounded symbols. Expansions treat them as constants of which only the range is known.
    sin_wave,       ///< Of an unbounded argument.
    cos_wave,       ///< Of an unbounded argument.
    fraction, ///< argument - floor(argument). If `number` is not 0, this has that period and is a multiple of 1/period.
    abs,      ///< |argument|, where argument - `profile` tends to 0.
    ramp,     ///< max(argument, 0), likewise.
    step,     ///< 1 where argument > 0, or >= 0 if `number` is 1, and else 0; likewise.
    opaque,   ///< A number in [0, 1] of which nothing more is known. `name` tells one from another.
};

[[nodiscard]] constexpr bool is_bounded_symbol(AtomKind kind) {
    return kind >= AtomKind::sin_wave;
}

[[nodiscard]] constexpr bool is_wave(AtomKind kind) {
    return kind == AtomKind::sin_wave || kind == AtomKind::cos_wave;
}

/// What is known of a constant without a closed form.
struct KnownConstant {
    Formula formula;
    std::function<std::optional<int>()> sign;
    std::function<Ball(long precision)> enclosure;
};

struct Atom {
    AtomKind kind = AtomKind::index;
    Expr argument;
    Expr profile;
    Rational number;
    std::string name;
    Op function = Op::number;
    std::shared_ptr<const KnownConstant>
        known; ///< Of a `constant` without it, all that is known is that it is positive.

    std::size_t id = 0; ///< Greater than that of every atom inside it.
    Traits traits;
    Expr self;
};

/// The exponent is a constant, and not 0. Unless it is an integer, the atom is not negative for large n.
struct Factor {
    const Atom* atom = nullptr;
    Expr exponent;
    friend bool operator==(const Factor&, const Factor&) = default;
};

/// The product of the factors, in the order of their atoms, and exp(exponential).
struct Monomial {
    std::pmr::vector<Factor> factors;
    Expr exponential;
    std::size_t id = 0; ///< 0 for the empty product.
    Traits traits;
};

struct Term {
    Rational coefficient;
    const Monomial* monomial = nullptr;
    friend bool operator==(const Term&, const Term&) = default;
};

struct Polynomial {
    std::pmr::vector<Term> terms; ///< In the order of their monomials.
    Rational rational_part;
    Algebra* algebra = nullptr;
    std::size_t id = 0;
    Traits traits;
};

inline Algebra& Expr::algebra() const {
    return *node_->algebra;
}

inline const std::pmr::vector<Term>& Expr::terms() const {
    return node_->terms;
}

inline const Traits& Expr::traits() const {
    return node_->traits;
}

inline std::size_t Expr::id() const {
    return node_ == nullptr ? 0 : node_->id;
}

inline bool Expr::is_zero() const {
    return terms().empty();
}

inline bool Expr::is_single_term() const {
    return terms().size() == 1;
}

inline bool Expr::is_rational() const {
    return is_zero() || (is_single_term() && terms()[0].monomial->id == 0);
}

inline const Rational& Expr::rational_part() const {
    return node_->rational_part;
}

inline const Atom* Expr::as_atom() const {
    if (!is_single_term() || terms()[0].monomial->factors.size() != 1)
        return nullptr;
    const Atom* atom = terms()[0].monomial->factors[0].atom;
    return atom->self == *this ? atom : nullptr;
}

[[nodiscard]] inline bool is_even(Expr x) {
    return x.is_integer() && (x.rational_part() / 2).is_integer();
}

[[nodiscard]] inline bool is_odd(Expr x) {
    return x.is_integer() && !is_even(x);
}

[[nodiscard]] Expr operator+(Expr x, Expr y);
[[nodiscard]] Expr operator+(Expr x, const Rational& y);
[[nodiscard]] Expr operator*(Expr x, Expr y);
[[nodiscard]] Expr operator*(Expr x, const Rational& y);

[[nodiscard]] inline Expr operator-(Expr x) {
    return x * Rational(-1);
}

[[nodiscard]] inline Expr operator-(Expr x, Expr y) {
    return x + -y;
}

} // namespace stepcheck::detail

template <>
struct std::hash<stepcheck::detail::Expr> {
    std::size_t operator()(stepcheck::detail::Expr x) const noexcept { return x.id(); }
};
