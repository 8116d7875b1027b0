#include "engine/asymptotics/constant_signs.hpp"

#include "engine/algebra/enclose.hpp"
#include "engine/algebra/outcomes.hpp"
#include "engine/algebra/polynomial_factors.hpp"
#include "engine/algebra/to_formula.hpp"
#include "engine/algebra/zero_test.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

constexpr long first_precision = 64;
constexpr std::int64_t steps_per_linear_constraint = 10;
constexpr std::int64_t steps_per_other_constraint = 1000;

bool has_open_constant(Expr x) {
    return std::ranges::any_of(x.terms(), [](const Term& term) {
        return has_open_constant(term.monomial->exponential) ||
               std::ranges::any_of(term.monomial->factors, [](const Factor& factor) {
                   return factor.atom->kind == AtomKind::constant ||
                          (factor.atom->argument != Expr() && has_open_constant(factor.atom->argument));
               });
    });
}

std::optional<int> sign_of_number(Expr x) {
    for (long precision = first_precision; precision <= limits::sign_precision; precision *= 4) {
        const Ball value = enclose(x, precision);
        if (value.is_positive() || value.is_negative())
            return value.is_positive() ? 1 : -1;
        if (precision == first_precision && is_identically_zero(x))
            return 0;
        // A constant that has no enclosure gets none from more bits.
        if (!value.is_finite() && precision >= limits::endless_precision && has_open_constant(x))
            break;
    }
    return std::nullopt;
}

// x = constant + the sum of coefficient*unknown, where only the unknowns hold parameters.
struct Combination {
    struct Part {
        Expr unknown;
        Expr coefficient;
    };
    std::vector<Part> parts;
    Expr constant;
};

Combination combination_of(Expr x) {
    Algebra& algebra = x.algebra();
    Combination result{{}, algebra.zero()};
    for (const Term& term : x.terms()) {
        std::vector<Factor> factors(term.monomial->factors.begin(), term.monomial->factors.end());
        std::erase_if(factors, [](const Factor& factor) {
            return !factor.atom->traits.parametric && !factor.exponent.traits().parametric;
        });
        const Expr exponential = term.monomial->exponential;
        const Expr unknown =
            algebra.product(std::move(factors), exponential.traits().parametric ? exponential : algebra.zero());
        const Expr coefficient = algebra.term(term) / unknown;
        const auto same = std::ranges::find(result.parts, unknown, &Combination::Part::unknown);
        if (unknown == algebra.one())
            result.constant = result.constant + coefficient;
        else if (same == result.parts.end())
            result.parts.push_back({unknown, coefficient});
        else
            same->coefficient = same->coefficient + coefficient;
    }
    return result;
}

bool is_atom(Expr x, AtomKind kind) {
    return x.as_atom() != nullptr && x.as_atom()->kind == kind;
}

} // namespace

int ConstantSigns::sign(Expr x) {
    if (const auto found = of(x, Split::if_needed))
        return *found;
    throw Blocked("cannot tell whether " + describe(x) + " is zero; if it is, write the formula without it");
}

std::optional<int> ConstantSigns::known_sign(Expr x) {
    return of(x, Split::never);
}

std::optional<int> ConstantSigns::of(Expr x, Split split) {
    if (x.is_rational())
        return x.rational_part().sign();
    if (const auto found = settled_.find(x); found != settled_.end())
        return found->second;
    const std::size_t constraints = splitter_.cell().constraints().size();
    if (const auto open = left_open_.find(x);
        open != left_open_.end() && open->second == constraints && split == Split::never)
        return std::nullopt;
    std::optional<int> result;
    if (x.is_single_term())
        result = of_term(x.terms()[0], split);
    else if (result = has_open_constant(x) ? of_like_terms(x) : std::nullopt; !result)
        result = x.traits().parametric ? of_sum(x, split) : sign_of_number(x);
    if (result)
        settled_[x] = *result;
    else
        left_open_[x] = constraints;
    return result;
}

std::optional<int> ConstantSigns::of_term(const Term& term, Split split) {
    std::optional<int> product = term.coefficient.sign();
    for (const Factor& factor : term.monomial->factors) {
        const Expr base = factor.atom->self;
        const auto sign = base.terms()[0] == term ? of_atom(*factor.atom, split) : of(base, split);
        if (sign == 0)
            return 0;
        if (!sign)
            product.reset();
        else if (product && *sign < 0 && !is_even(factor.exponent))
            product = -*product;
    }
    return product;
}

std::optional<int> ConstantSigns::of_atom(const Atom& atom, Split split) {
    switch (atom.kind) {
    case AtomKind::pi:
    case AtomKind::euler_gamma:
    case AtomKind::integer: return 1;
    case AtomKind::bracket:
    case AtomKind::function: return of(atom.argument, split);
    case AtomKind::log: return of(multiplied_out(atom.argument) + -1, split);
    case AtomKind::constant:
        if (const std::optional<int> sign = atom.known ? atom.known->sign() : 1)
            return sign;
        return atom.traits.parametric ? of_linear(atom.self, split) : sign_of_number(atom.self);
    case AtomKind::floor: {
        const auto from_one = of(atom.argument + -1, split);
        if (!from_one || *from_one >= 0)
            return from_one ? std::optional(1) : std::nullopt;
        const auto from_zero = of(atom.argument, split);
        return from_zero ? std::optional(std::min(*from_zero, 0)) : std::nullopt;
    }
    default: return atom.traits.parametric ? of_linear(atom.self, split) : sign_of_number(atom.self);
    }
}

std::optional<int> ConstantSigns::of_product(Expr x, Expr y, Split split) {
    const auto first = of(x, split);
    if (!first || *first == 0)
        return first;
    const auto second = of(y, split);
    return second ? std::optional(*first * *second) : std::nullopt;
}

// Reduces a sum to the signs of simpler constants where it can, so that conditions come out linear.
std::optional<int> ConstantSigns::of_sum(Expr x, Split split) {
    const auto is_linear = [](const Term& term) {
        const Expr unknown = term.monomial->exponential.algebra().monomial(term.monomial);
        return unknown.is_rational() || is_atom(unknown, AtomKind::parameter);
    };
    if (std::ranges::all_of(x.terms(), is_linear))
        return of_linear(x, split);
    if (const auto [common, rest] = factor_out(x); !common.is_rational())
        return of_product(common, rest, split);
    if (const auto fraction = over_common_denominator(x); fraction && fraction->rest != x)
        return of_product(fraction->common, fraction->rest, split);
    for (const Term& term : x.terms())
        for (const Factor& factor : term.monomial->factors)
            if (factor.exponent.is_integer() && factor.exponent.rational_part() < 0 && factor.atom->traits.parametric &&
                factor.atom->kind != AtomKind::bracket)
                return of_product(algebra_.factor(factor), x / algebra_.factor(factor), split);
    if (const auto sign = of_like_terms(x))
        return sign;
    if (const auto factors = polynomial_factors(x); !factors.empty()) {
        Expr product = algebra_.one();
        for (const auto& [base, multiplicity] : factors)
            product = product * power(as_single_term(base), multiplicity);
        return of(product, split);
    }
    if (const auto simpler = by_monotonicity(x, split))
        return of(*simpler, split);
    return is_identically_zero(x) ? 0 : of_linear(x, split);
}

// The sign of a sum such as b^2 + 1, whose terms never disagree.
std::optional<int> ConstantSigns::of_like_terms(Expr x) {
    int shared = 0;
    bool is_strict = false;
    for (const Term& term : x.terms()) {
        const auto known = known_sign(algebra_.term(term));
        const auto is_square = [](const Factor& factor) {
            return is_even(factor.exponent) || !factor.exponent.is_integer();
        };
        if (!known && !std::ranges::all_of(term.monomial->factors, is_square))
            return std::nullopt;
        const int sign = known.value_or(term.coefficient.sign());
        if (sign * shared < 0)
            return std::nullopt;
        shared = sign == 0 ? shared : sign;
        is_strict = is_strict || known.value_or(0) != 0;
    }
    return is_strict ? std::optional(shared) : std::nullopt;
}

// A constant of the same sign, by the monotonicity of exp and log: log(r) - log(2) becomes r/2 - 1, and 2^b - 4
// becomes (b - 2)*log(2).
std::optional<Expr> ConstantSigns::by_monotonicity(Expr x, Split split) {
    const Combination sum = combination_of(x);
    const auto is_log = [](const Combination::Part& part) { return is_atom(part.unknown, AtomKind::log); };
    if (std::ranges::all_of(sum.parts, is_log)) {
        const Expr scale = sum.parts[0].coefficient;
        const auto direction = known_sign(scale);
        if (!direction || *direction == 0)
            return std::nullopt;
        if (sum.parts.size() == 1)
            return (multiplied_out(sum.parts[0].unknown.as_atom()->argument) - exp(-sum.constant / scale)) * *direction;
        return (exp(x / scale) + -1) * *direction;
    }
    if (sum.parts.size() + (sum.constant.is_zero() ? 0 : 1) != 2 ||
        (sum.parts.size() == 1 && sum.parts[0].unknown.as_atom()))
        return std::nullopt;
    const Expr first = sum.parts[0].coefficient * sum.parts[0].unknown;
    const Expr second = x - first;
    // A polynomial in several parameters, such as b*p - 1, is already as plain as it gets.
    const auto is_power = [](const Combination::Part& part) {
        const Monomial& monomial = *part.unknown.terms()[0].monomial;
        return !monomial.exponential.is_zero() || !std::ranges::all_of(monomial.factors, [](const Factor& factor) {
            return factor.exponent.is_integer();
        });
    };
    const bool is_one_power = sum.parts.size() == 1 && sum.parts[0].unknown.terms()[0].monomial->factors.size() == 1;
    if (!is_one_power && !std::ranges::any_of(sum.parts, is_power))
        return std::nullopt;
    const auto first_sign = of(first, split);
    const auto second_sign = of(second, split);
    if (!first_sign || !second_sign)
        return std::nullopt;
    if (*first_sign * *second_sign >= 0)
        return algebra_.number(*first_sign + *second_sign);
    const Expr difference = (log(first * *first_sign) - log(second * *second_sign)) * *first_sign;
    const Combination logs = combination_of(difference);
    // With several logs the first rule would undo this one.
    if (logs.parts.size() > 1 && std::ranges::all_of(logs.parts, is_log))
        return std::nullopt;
    return difference;
}

std::optional<int> ConstantSigns::of_linear(Expr x, Split split) {

    const Combination sum = combination_of(x);
    // Dividing by one coefficient turns log(2)*b - log(8) into b - 3.
    const Expr scale = sum.parts[0].coefficient;
    const auto direction = of(scale, split);
    if (!direction || *direction == 0)
        return direction ? of(x - scale * sum.parts[0].unknown, split) : std::nullopt;
    LinearForm form;
    const auto add = [&](Expr coefficient, Expr unknown) {
        const Expr ratio = coefficient / scale;
        if (unknown == algebra_.one())
            form.add(ratio.rational_part());
        else if (!ratio.rational_part().is_zero())
            form.add(to_formula(unknown), ratio.rational_part());
        const Expr irrational = ratio + -ratio.rational_part();
        if (!irrational.is_zero()) {
            const Rational& multiple = irrational.terms()[0].coefficient;
            form.add(to_formula(irrational * (1 / multiple) * unknown), multiple);
        }
    };
    for (const auto& [unknown, coefficient] : sum.parts)
        add(coefficient, unknown);
    add(sum.constant, algebra_.one());
    const Cell& cell = splitter_.cell();
    algebra_.budget().spend((1 + std::ssize(cell.constraints())) * (form.is_linear() && cell.is_linear()
                                                                        ? steps_per_linear_constraint
                                                                        : steps_per_other_constraint));
    const auto sign = split == Split::never ? splitter_.known_sign(form) : splitter_.sign(form);
    return sign ? std::optional(*sign * *direction) : std::nullopt;
}

} // namespace stepcheck::detail
