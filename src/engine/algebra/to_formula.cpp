#include "engine/algebra/to_formula.hpp"

#include "engine/algebra/functions.hpp"
#include "engine/algebra/outcomes.hpp"
#include "engine/algebra/powers.hpp"
#include "language/formulas/print.hpp"

#include <algorithm>
#include <map>
#include <optional>

namespace stepcheck::detail {
namespace {

Formula joined(Op op, std::vector<Formula> parts, int identity) {
    if (parts.size() <= 1)
        return parts.empty() ? Formula(identity) : parts[0];
    return {op, std::move(parts)};
}

// One side of a fraction. Square roots share one sign: sqrt(2*pi), not sqrt(2)*sqrt(pi).
struct Side {
    std::vector<Formula> factors;
    std::optional<std::size_t> root;

    void add_root(const Formula& base) {
        if (root) {
            factors[*root] = Formula(Op::sqrt, {factors[*root][0] * base});
        } else {
            root = factors.size();
            factors.emplace_back(Op::sqrt, std::vector{base});
        }
    }
};

struct WrittenTerm {
    Side above;
    Side below;

    [[nodiscard]] Formula formula() const {
        const Formula top = joined(Op::product, above.factors, 1);
        return below.factors.empty() ? top : top / joined(Op::product, below.factors, 1);
    }
};

bool looks_negative(Expr x) {
    return std::ranges::all_of(x.terms(), [](const Term& term) { return term.coefficient.sign() < 0; });
}

bool is_log_gamma(const Factor& factor) {
    return factor.atom->kind == AtomKind::polygamma && factor.atom->number == -1 &&
           factor.exponent == factor.exponent.algebra().one();
}

struct Radical {
    Rational base;
    Expr exponent;
};
using Radicals = std::map<std::size_t, Radical>;

// 2^c*5^c is 10^c. A radical other than a square root also takes back its share of the coefficient's denominator,
// so that 2^0.9/2 is 1/2^0.1.
Radicals radicals_of(const Monomial& monomial, Rational& coefficient) {
    Radicals radicals;
    for (auto [atom, exponent] : monomial.factors) {
        if (atom->kind != AtomKind::integer)
            continue;
        if (exponent.is_rational() && exponent.rational_part() != Rational(1, 2) &&
            (coefficient.denominator() / atom->number).is_integer()) {
            coefficient *= atom->number;
            exponent = exponent + -1;
        }
        radicals.try_emplace(exponent.id(), Radical{1, exponent}).first->second.base *= atom->number;
    }
    return radicals;
}

class Writer {
public:
    explicit Writer(Numerals numerals) : numerals_(numerals) {}

    [[nodiscard]] Formula write(Expr x) const {
        if (x.terms().size() <= 1)
            return x.is_zero() ? Formula(0) : write(x.terms()[0]);
        x.algebra().budget().spend(std::ssize(x.terms()));
        if (const auto logarithm = as_one_logarithm(x))
            return *logarithm;
        Rational content = 0;
        for (const Term& term : x.terms())
            content = gcd(content, term.coefficient);
        if (content > 1 && content.is_integer() && x.rational_part().is_zero())
            return Formula(content) * write(x * (1 / content));
        if (content.numerator() == 1 && content != 1 && !is_decimal(content) &&
            std::ranges::none_of(x.terms(), [](const Term& term) { return term.coefficient.is_integer(); }))
            return write(x * (1 / content)) / content.denominator();
        // b - 1 and 1 - b, not -1 + b and -b + 1; and high powers of n first.
        std::vector<Term> terms(x.terms().begin(), x.terms().end());
        std::ranges::stable_sort(terms, {}, [&](const Term& term) {
            const Rational degree = exponent_of(*term.monomial, x.algebra().index().as_atom()).rational_part();
            return std::tuple(term.coefficient.sign() < 0, -degree, term.monomial->id == 0,
                              !term.monomial->traits.varies);
        });
        std::vector<Formula> parts;
        parts.reserve(terms.size());
        for (const Term& term : terms)
            parts.push_back(write(term));
        return {Op::sum, std::move(parts)};
    }

private:
    Numerals numerals_;

    [[nodiscard]] bool is_decimal(const Rational& value) const {
        return numerals_ == Numerals::decimals && (value * 1'000'000'000'000'000'000).is_integer();
    }

    [[nodiscard]] Formula numeral(const Rational& value) const {
        return is_decimal(value) ? Formula::decimal(value) : Formula(value);
    }

    // log(2) + log(5) is log(10).
    [[nodiscard]] std::optional<Formula> as_one_logarithm(Expr x) const {
        const auto is_small = [](const Term& term) { return term.coefficient.abs() < 64; };
        if (x.traits().varies || !std::ranges::all_of(x.terms(), is_small))
            return std::nullopt;
        const Expr inside = exp(x);
        return inside.is_rational() && inside.rational_part() != 1
                   ? std::optional(Formula(Op::log, {numeral(inside.rational_part())}))
                   : std::nullopt;
    }

    [[nodiscard]] Formula write(const Term& term) const {
        if (term.coefficient.sign() < 0)
            return -write(Term{-term.coefficient, term.monomial});
        if (term.monomial->id == 0)
            return numeral(term.coefficient);
        Rational coefficient = term.coefficient;
        const Radicals radicals = radicals_of(*term.monomial, coefficient);
        WrittenTerm quotient;
        const Rational top = is_decimal(coefficient) ? coefficient : coefficient.numerator();
        if (top != 1)
            quotient.above.factors.push_back(numeral(top));
        if (top != coefficient)
            quotient.below.factors.emplace_back(coefficient.denominator());
        for (const auto& [id, radical] : radicals)
            add_power(radical.base, radical.exponent, quotient);
        std::vector<Factor> factors(term.monomial->factors.begin(), term.monomial->factors.end());
        std::ranges::sort(factors, {}, [](const Factor& factor) {
            return std::tie(factor.atom->traits.varies, factor.atom->name, factor.atom->id);
        });
        for (const Factor& factor : factors)
            if (factor.atom->kind != AtomKind::integer)
                add_power(write(*factor.atom), factor.exponent, quotient);
        add_exponential(term.monomial->exponential, quotient);
        return quotient.formula();
    }

    void add_power(const Formula& base, Expr exponent, WrittenTerm& quotient) const {
        const bool inverted = looks_negative(exponent);
        const Expr size = inverted ? -exponent : exponent;
        auto& side = inverted ? quotient.below : quotient.above;
        if (size == size.algebra().one())
            side.factors.push_back(base);
        else if (size.is_rational() && size.rational_part() == Rational(1, 2))
            side.add_root(base);
        else if (size.terms().size() > 1 && size.terms()[size.rational_part().is_zero() ? 0 : 1].coefficient.sign() < 0)
            quotient.below.factors.push_back(pow(base, write(-size)));
        else
            side.factors.push_back(pow(base, write(size)));
    }

    // exp(log Γ(x)) is Γ(x), and exp(n*log(x)) is x^n.
    void add_exponential(Expr argument, WrittenTerm& quotient) const {
        Algebra& algebra = argument.algebra();
        Expr rate = algebra.zero();
        Expr rest = algebra.zero();
        for (const Term& term : argument.terms()) {
            const auto& factors = term.monomial->factors;
            const auto gamma = std::ranges::find_if(factors, is_log_gamma);
            const bool is_geometric = factors.size() == 2 &&
                                      factors[0] == Factor{algebra.index().as_atom(), algebra.one()} &&
                                      factors[1].atom->kind == AtomKind::log && factors[1].exponent == algebra.one() &&
                                      term.monomial->exponential.is_zero();
            if (gamma != factors.end())
                add_power({Op::gamma, {write(gamma->atom->argument)}}, without(term, gamma->atom), quotient);
            else if (is_geometric)
                rate = rate + without(term, factors[0].atom);
            else
                rest = rest + algebra.term(term);
        }
        if (!rate.is_zero()) {
            const bool inverted = looks_negative(rate);
            add_power(write(exp(inverted ? -rate : rate)), algebra.index() * (inverted ? -1 : 1), quotient);
        }
        if (rest == algebra.one() || rest == -algebra.one())
            add_power(Formula::e(), rest, quotient);
        else if (!rest.is_zero())
            quotient.above.factors.emplace_back(Op::exp, std::vector{write(rest)});
    }

    [[nodiscard]] Formula write(const Atom& atom) const {
        const auto applied = [&](Op op) { return Formula(op, {write(atom.argument)}); };
        switch (atom.kind) {
        case AtomKind::index: return Formula::index();
        case AtomKind::parameter: return Formula::parameter(atom.name);
        case AtomKind::pi: return Formula::pi();
        case AtomKind::euler_gamma: return {Op::euler_gamma, {}};
        case AtomKind::integer: return atom.number;
        case AtomKind::bracket: return write(atom.argument);
        case AtomKind::log: return applied(Op::log);
        case AtomKind::sin:
        case AtomKind::sin_wave: return applied(Op::sin);
        case AtomKind::cos:
        case AtomKind::cos_wave: return applied(Op::cos);
        case AtomKind::function: return applied(atom.function);
        case AtomKind::scaled_erfc: return call(Op::exp, write(atom.argument * atom.argument)) * applied(Op::erfc);
        case AtomKind::zeta:
        case AtomKind::zeta_near_pole:
            if (atom.number == 0)
                return atom.kind == AtomKind::zeta ? applied(Op::zeta)
                                                   : applied(Op::zeta) - 1 / write(atom.argument + -1);
            break;
        case AtomKind::floor: return applied(Op::floor);
        case AtomKind::fraction: return write(atom.argument) - applied(Op::floor);
        case AtomKind::abs: return applied(Op::abs);
        case AtomKind::ramp: return {Op::max, {write(atom.argument), 0}};
        case AtomKind::polygamma:
            if (atom.number == -1)
                return {Op::log, {applied(Op::gamma)}};
            if (atom.number == 0)
                return applied(Op::digamma);
            // The m-th derivative of ψ is (-1)^(m + 1)*m!*ζ(m + 1, x).
            return written_form(
                Formula(factorial_of(*atom.number.to_integer()) * ((atom.number / 2).is_integer() ? -1 : 1)) *
                Formula(Op::hurwitz_zeta, {atom.number + 1, write(atom.argument)}));
        case AtomKind::step:
            return {Op::if_else,
                    {Formula(atom.number == 1 ? Op::greater_equal : Op::greater, {write(atom.argument), 0}), 1, 0}};
        case AtomKind::constant:
            if (atom.known)
                return atom.known->formula;
            throw Blocked("the answer needs a constant that is known to exist, but has no formula");
        case AtomKind::opaque: break;
        }
        throw Blocked("the answer needs a function, such as the derivative of zeta, that formulas cannot spell");
    }
};

} // namespace

Formula to_formula(Expr x, Numerals numerals) {
    return Writer(numerals).write(x);
}

std::string describe(const Formula& formula) {
    constexpr std::size_t longest = 120;
    const std::string text = to_canonical(formula);
    return text.size() <= longest ? text : text.substr(0, text.find_last_of("+-*/(", longest)) + "...";
}

std::string describe(Expr x) {
    try {
        return describe(to_formula(x));
    } catch (const Blocked&) {
        return "a part of the formula";
    }
}

} // namespace stepcheck::detail
