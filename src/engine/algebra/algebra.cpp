#include "engine/algebra/algebra.hpp"

#include "engine/algebra/outcomes.hpp"
#include "language/numbers/hash.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

Traits traits_of(const Atom& atom) {
    if (atom.kind == AtomKind::index)
        return {.varies = true, .explicit_n = true};
    if (atom.kind == AtomKind::parameter)
        return {.parametric = true};
    if (atom.known)
        return {.parametric = atom.known->formula.has_parameter()};
    if (is_bounded_symbol(atom.kind))
        return {.varies = true,
                .parametric = atom.profile != Expr() && atom.profile.traits().parametric,
                .oscillates = true};
    return atom.argument == Expr() ? Traits() : atom.argument.traits();
}

// 2^(5/2) is 4*2^(1/2).
void move_whole_power(Factor& factor, Rational& coefficient) {
    const auto whole = factor.exponent.rational_part().floor().to_integer();
    if (!whole || *whole == 0 || std::abs(*whole) > limits::power_bits / factor.atom->number.bits())
        return;
    coefficient *= *factor.atom->number.pow(*whole);
    factor.exponent = factor.exponent + -Rational(*whole);
}

bool precedes(const Factor& x, const Factor& y) {
    return x.atom->id < y.atom->id;
}

} // namespace

void WorkBudget::give_up() {
    throw Blocked("the work budget ran out; a shorter formula, or values for some parameters, would help");
}

Algebra::Algebra(SignOracle& oracle, WorkBudget& budget)
    : oracle_(oracle), budget_(budget), zero_(store({})), unit_(store({}, zero_)), one_(number(1)),
      index_(atom({.kind = AtomKind::index})) {}

Expr Algebra::store(std::span<const Term> terms) {
    std::size_t hash = 0;
    std::int64_t work = 1;
    for (const Term& term : terms) {
        hash = mix_hash(mix_hash(hash, term.coefficient.hash()), term.monomial->id);
        work += 1 + term.coefficient.bits() / 64;
    }
    budget_.spend(work);
    if (const auto* found =
            polynomials_.find(hash, [&](const auto& node) { return std::ranges::equal(node.terms, terms); }))
        return Expr(found);
    Polynomial& node = polynomials_.add(hash, {.terms = {terms.begin(), terms.end(), &arena_}, .algebra = this});
    node.id = polynomials_.count;
    if (!terms.empty() && terms[0].monomial->id == 0)
        node.rational_part = terms[0].coefficient;
    for (const Term& term : terms)
        node.traits |= term.monomial->traits;
    return Expr(&node);
}

const Monomial* Algebra::store(std::span<const Factor> factors, Expr exponential) {
    budget_.spend(1 + std::ssize(factors));
    std::size_t hash = mix_hash(0, exponential.id());
    for (const Factor& factor : factors)
        hash = mix_hash(mix_hash(hash, factor.atom->id), factor.exponent.id());
    const auto matches = [&](const Monomial& node) {
        return node.exponential == exponential && std::ranges::equal(node.factors, factors);
    };
    if (const auto* found = monomials_.find(hash, matches))
        return found;
    Monomial& node = monomials_.add(hash, {.factors = {factors.begin(), factors.end(), &arena_},
                                           .exponential = exponential,
                                           .id = monomials_.count,
                                           .traits = exponential.traits()});
    for (const Factor& factor : factors) {
        node.traits |= factor.atom->traits;
        node.traits |= factor.exponent.traits();
    }
    return &node;
}

Expr Algebra::atom(Atom description) {
    const std::size_t hash = mix_hash(mix_hash(static_cast<std::size_t>(description.kind), description.argument.id()),
                                      description.number.hash() ^ std::hash<std::string>{}(description.name));
    const auto matches = [&](const Atom& node) {
        return node.kind == description.kind && node.argument == description.argument &&
               node.number == description.number && node.name == description.name &&
               node.function == description.function;
    };
    if (const auto* found = atoms_.find(hash, matches))
        return found->self;
    description.id = atoms_.nodes.size();
    description.traits = traits_of(description);
    Atom& node = atoms_.nodes.emplace_back(std::move(description));
    const Factor power{&node, one_};
    node.self = monomial(store({&power, 1}, zero_));
    atoms_.enter(hash, node);
    return node.self;
}

Expr Algebra::number(const Rational& value) {
    return term({value, unit_});
}

Expr Algebra::term(const Term& term) {
    return term.coefficient.is_zero() ? zero_ : store({&term, 1});
}

Expr Algebra::sum(std::vector<Term> terms) {
    budget_.spend(std::ssize(terms));
    std::ranges::sort(terms, {}, [](const Term& term) { return term.monomial->id; });
    std::size_t kept = 0;
    for (std::size_t next = 0; next < terms.size();) {
        Term total = std::move(terms[next]);
        for (++next; next < terms.size() && terms[next].monomial == total.monomial; ++next)
            total.coefficient += terms[next].coefficient;
        if (!total.coefficient.is_zero())
            terms[kept++] = std::move(total);
    }
    return store({terms.data(), kept});
}

Term Algebra::normal_term(std::vector<Factor>& sorted_factors, Expr exponential, Rational coefficient) {
    std::size_t kept = 0;
    for (std::size_t next = 0; next < sorted_factors.size();) {
        Factor total = sorted_factors[next];
        for (++next; next < sorted_factors.size() && sorted_factors[next].atom == total.atom; ++next)
            total.exponent = total.exponent + sorted_factors[next].exponent;
        if (total.atom->kind == AtomKind::integer)
            move_whole_power(total, coefficient);
        if (!total.exponent.is_zero())
            sorted_factors[kept++] = total;
    }
    return {std::move(coefficient), store({sorted_factors.data(), kept}, exponential)};
}

Expr Algebra::product(std::vector<Factor> factors, Expr exponential, const Rational& coefficient) {
    std::ranges::sort(factors, precedes);
    return term(normal_term(factors, exponential, coefficient));
}

Term Algebra::multiply(const Term& x, const Term& y) {
    if (x.monomial == unit_ || y.monomial == unit_)
        return {x.coefficient * y.coefficient, x.monomial == unit_ ? y.monomial : x.monomial};
    std::vector<Factor> factors(x.monomial->factors.size() + y.monomial->factors.size());
    std::ranges::merge(x.monomial->factors, y.monomial->factors, factors.begin(), precedes);
    return normal_term(factors, x.monomial->exponential + y.monomial->exponential, x.coefficient * y.coefficient);
}

Expr terms_where(Expr x, const std::function<bool(const Term&)>& wanted) {
    std::vector<Term> terms;
    std::ranges::copy_if(x.terms(), std::back_inserter(terms), wanted);
    return x.algebra().sum(std::move(terms));
}

Expr operator+(Expr x, Expr y) {
    if (x.is_zero() || y.is_zero())
        return x.is_zero() ? y : x;
    if (x.is_single_term() && y.is_single_term() && x.terms()[0].monomial == y.terms()[0].monomial)
        return x.algebra().term({x.terms()[0].coefficient + y.terms()[0].coefficient, x.terms()[0].monomial});
    std::vector<Term> terms;
    terms.reserve(x.terms().size() + y.terms().size());
    terms.insert(terms.end(), x.terms().begin(), x.terms().end());
    terms.insert(terms.end(), y.terms().begin(), y.terms().end());
    return x.algebra().sum(std::move(terms));
}

Expr operator+(Expr x, const Rational& y) {
    return x.is_rational() ? x.algebra().number(x.rational_part() + y) : x + x.algebra().number(y);
}

Expr operator*(Expr x, const Rational& y) {
    if (x.is_zero() || y == 1)
        return x;
    if (x.is_single_term())
        return x.algebra().term({x.terms()[0].coefficient * y, x.terms()[0].monomial});
    std::vector<Term> terms(x.terms().begin(), x.terms().end());
    for (Term& term : terms)
        term.coefficient *= y;
    return x.algebra().sum(std::move(terms));
}

Expr operator*(Expr x, Expr y) {
    if (x.is_rational() || y.is_rational())
        return x.is_rational() ? y * x.rational_part() : x * y.rational_part();
    Algebra& algebra = x.algebra();
    if (x.is_single_term() && y.is_single_term())
        return algebra.term(algebra.multiply(x.terms()[0], y.terms()[0]));
    algebra.budget().spend(std::ssize(x.terms()) * std::ssize(y.terms()));
    std::vector<Term> terms;
    terms.reserve(x.terms().size() * y.terms().size());
    for (const Term& left : x.terms())
        for (const Term& right : y.terms())
            terms.push_back(algebra.multiply(left, right));
    return algebra.sum(std::move(terms));
}

} // namespace stepcheck::detail
