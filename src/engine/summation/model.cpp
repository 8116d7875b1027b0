#include "engine/summation/model.hpp"

namespace stepcheck::detail::sums {
namespace {

constexpr std::size_t exact_terms = 8;

bool cancels(Coefficient& coefficient) {
    if (coefficient.exact && coefficient.value.contains_zero() && coefficient.exact->settled().is_zero())
        return true;
    return coefficient.value.is_zero();
}

/// Terms that do not decay may end up in an exponent, however small they are at the start.
bool may_be_exponent(const TailMonomial& monomial) {
    return monomial.powers[0].sign() >= 0 && (monomial.factor == 0 || monomial.powers[0].is_zero());
}

} // namespace

Coefficient Coefficient::times(const Coefficient& other, long precision) const {
    Coefficient product{value.apply(acb_mul, other.value, precision)};
    if (exact && other.exact)
        product.exact = *exact * *other.exact;
    return product;
}

Coefficient& Coefficient::operator+=(const Coefficient& other) {
    value += other.value;
    if (exact && other.exact)
        exact = *exact + *other.exact;
    else
        exact.reset();
    return *this;
}

void ModelRing::accumulate(Totals& totals, const TailMonomial& monomial, Coefficient coefficient) {
    const auto place = totals.lower_bound(monomial);
    if (place != totals.end() && place->first == monomial)
        place->second += coefficient;
    else
        totals.emplace_hint(place, monomial, std::move(coefficient));
}

Model ModelRing::collect(Totals totals, Majorant error) const {
    std::vector<std::pair<double, Totals::iterator>> order;
    for (auto entry = totals.begin(); entry != totals.end(); ++entry) {
        if (!entry->second.value.is_finite())
            throw Unsuitable();
        if (!cancels(entry->second))
            order.emplace_back(entry->second.value.size(), entry);
    }
    std::ranges::stable_sort(order, [](const auto& x, const auto& y) { return x.first > y.first; });
    Model result{.error = std::move(error)};
    result.terms.reserve(order.size());
    for (const auto& [size, entry] : order) {
        std::optional<ExactComplex>& exact = entry->second.exact;
        const bool wanted = result.terms.size() < exact_terms || may_be_exponent(entry->first);
        if (exact && !(wanted && exact->real.is_short() && exact->imaginary.is_short()))
            exact.reset();
        result.terms.push_back({entry->first, std::move(entry->second)});
    }
    scale_->budget().spend(static_cast<std::int64_t>(order.size()) + 4, 0);
    return result;
}

void ModelRing::absorb(Majorant& majorant, Bound bound) const {
    const auto covers = [&](const Bound& slow, const Bound& fast) {
        return slow.monomial == fast.monomial ||
               (scale_->compare(fast.monomial, slow.monomial) < 0 &&
                scale_->never_increases(scale_->divide(fast.monomial, slow.monomial)));
    };
    scale_->budget().spend(static_cast<std::int64_t>(majorant.size()), 0);
    for (Bound& other : majorant)
        if (covers(other, bound)) {
            other.size = other.size + bound.size;
            return;
        }
    std::erase_if(majorant, [&](const Bound& other) {
        const bool covered = covers(bound, other);
        if (covered)
            bound.size = bound.size + other.size;
        return covered;
    });
    majorant.push_back(std::move(bound));
}

void ModelRing::absorb_product(Majorant& majorant, const Majorant& x, const Majorant& y) const {
    for (const Bound& first : x)
        for (const Bound& second : y)
            absorb(majorant, {scale_->multiply(first.monomial, second.monomial), first.size * second.size});
}

Bound ModelRing::bound_of(const ModelTerm& term) const {
    return {scale_->modulus(term.monomial), term.coefficient.value.magnitude()};
}

std::vector<Majorant> ModelRing::bounds_of_rests(const std::vector<ModelTerm>& terms) const {
    std::vector<Majorant> rests(terms.size() + 1);
    for (std::size_t k = terms.size(); k-- > 0;) {
        rests[k] = rests[k + 1];
        absorb(rests[k], bound_of(terms[k]));
    }
    return rests;
}

Model ModelRing::constant(const ExactComplex& value) const {
    return collect({{TailMonomial{}, Coefficient::of(value, precision())}}, {});
}

Model ModelRing::add(Model x, const Model& y) const {
    if (x.is_zero())
        return y;
    Totals totals;
    for (ModelTerm& term : x.terms)
        totals.emplace(std::move(term.monomial), std::move(term.coefficient));
    for (const ModelTerm& term : y.terms)
        accumulate(totals, term.monomial, term.coefficient);
    for (const Bound& bound : y.error)
        absorb(x.error, bound);
    return collect(std::move(totals), std::move(x.error));
}

Model ModelRing::times(Model x, const ExactComplex& factor) const {
    return factor.is_zero() ? Model{} : times_term(std::move(x), {{}, Coefficient::of(factor, precision())});
}

Model ModelRing::times_term(Model x, const ModelTerm& factor) const {
    scale_->budget().spend(static_cast<std::int64_t>(x.terms.size()) + 1, accuracy_);
    for (ModelTerm& term : x.terms) {
        term.monomial = scale_->multiply(term.monomial, factor.monomial);
        term.coefficient = term.coefficient.times(factor.coefficient, term.coefficient.value.precision());
    }
    for (Bound& bound : x.error) {
        const Bound size = bound_of(factor);
        bound = {scale_->multiply(bound.monomial, size.monomial), bound.size * size.size};
    }
    return x;
}

Model ModelRing::multiply(const Model& x, const Model& y) const {
    if (x.terms.size() == 1 && x.error.empty())
        return times_term(y, x.terms[0]);
    if (y.terms.size() == 1 && y.error.empty())
        return times_term(x, y.terms[0]);
    const std::vector<Majorant> rests = bounds_of_rests(y.terms);
    Totals totals;
    Majorant error;
    for (const ModelTerm& first : x.terms) {
        std::size_t kept = 0;
        for (; kept < y.terms.size(); ++kept) {
            const ModelTerm& second = y.terms[kept];
            const double cutoff = x.terms[0].size() + y.terms[0].size() - static_cast<double>(accuracy_);
            const double size = first.size() + second.size();
            if (size < cutoff)
                break;
            const long bits = precision_for(size, cutoff, precision());
            scale_->budget().spend(1, bits);
            accumulate(totals, scale_->multiply(first.monomial, second.monomial),
                       first.coefficient.times(second.coefficient, bits));
        }
        absorb_product(error, {bound_of(first)}, rests[kept]);
    }
    absorb_product(error, x.error, rests[0]);
    if (!y.error.empty())
        absorb_product(error, within(x).error, y.error);
    return collect(std::move(totals), std::move(error));
}

Model ModelRing::real_part(const Model& x) const {
    const Coefficient half = Coefficient::of({Rational(1, 2)}, precision());
    Totals totals;
    for (const ModelTerm& term : x.terms) {
        const auto& [value, exact] = term.coefficient;
        if (scale_->is_real(term.monomial)) {
            accumulate(totals, term.monomial,
                       {value.real(), exact ? std::optional(ExactComplex{exact->real}) : std::nullopt});
            continue;
        }
        const Coefficient conjugate{{value.real(), -value.imaginary()},
                                    exact ? std::optional(ExactComplex{exact->real, -exact->imaginary}) : std::nullopt};
        accumulate(totals, term.monomial, term.coefficient.times(half, precision()));
        accumulate(totals, scale_->conjugate(term.monomial), conjugate.times(half, precision()));
    }
    return collect(std::move(totals), x.error);
}

Model ModelRing::within(const Model& x) const {
    Model result{.error = x.error};
    for (const ModelTerm& term : x.terms)
        absorb(result.error, bound_of(term));
    return result;
}

std::optional<Ball> ModelRing::supremum(const Model& x) const {
    Ball total(bound_precision);
    for (const ModelTerm& term : x.terms) {
        if (!scale_->never_increases(term.monomial))
            return std::nullopt;
        total = total + term.coefficient.value.magnitude();
    }
    for (const Bound& bound : x.error) {
        if (!scale_->never_increases(bound.monomial))
            return std::nullopt;
        total = total + bound.size;
    }
    return total;
}

std::optional<ModelRing::Factored> ModelRing::factor_leader(const Model& x) const {
    const auto leader = std::ranges::max_element(x.terms, [&](const ModelTerm& first, const ModelTerm& second) {
        return scale_->compare(first.monomial, second.monomial) < 0;
    });
    // A window's variable passes through 0, so only a constant can lead there.
    if (leader == x.terms.end() || leader->coefficient.value.contains_zero() || !scale_->is_real(leader->monomial) ||
        (range_ == Reach::window && !leader->monomial.is_one()))
        return std::nullopt;
    Model rest = x;
    rest.terms.erase(rest.terms.begin() + (leader - x.terms.begin()));
    if (rest.is_zero())
        return Factored{*leader, {}};
    Coefficient reciprocal{leader->coefficient.value.apply(acb_inv)};
    if (const auto& exact = leader->coefficient.exact) {
        const auto& [real, imaginary] = *exact;
        reciprocal.exact = imaginary.is_zero()
                               ? ExactComplex{real.apply(Op::reciprocal)}
                               : ExactComplex{real, -imaginary} *
                                     ExactComplex{(real * real + imaginary * imaginary).apply(Op::reciprocal)};
    }
    return Factored{*leader, times_term(std::move(rest), {scale_->raise(leader->monomial, -1), reciprocal})};
}

std::optional<int> ModelRing::sign(const Model& x) const {
    if (x.is_zero())
        return 0;
    const std::optional<Factored> factored = factor_leader(x);
    const std::optional<Ball> spread = factored ? supremum(factored->rest) : std::nullopt;
    if (!spread)
        return std::nullopt;
    const ComplexBall& leader = factored->leader.coefficient.value;
    const Ball range = widened(leader.real(), *spread * leader.magnitude());
    if (range.is_positive() || range.is_negative())
        return range.is_positive() ? 1 : -1;
    return std::nullopt;
}

} // namespace stepcheck::detail::sums
