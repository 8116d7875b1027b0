#include "engine/summation/model.hpp"
#include "stepcheck/limits.hpp"

namespace stepcheck::detail::sums {
namespace {

constexpr std::size_t exact_orders = 8;

/// Any positive weight is correct. This one adds up as monomials multiply, so that equal monomials meet.
Rational weight_of(const TailMonomial& monomial) {
    const auto* first = std::ranges::find_if(monomial.powers, [](const Rational& power) { return !power.is_zero(); });
    return first == monomial.powers.end() ? 1 : first->abs();
}

std::optional<ExactComplex> exact_exp(const std::optional<ExactComplex>& x) {
    if (!x)
        return std::nullopt;
    const ExactComplex modulus{x->real.apply(Op::exp)};
    return x->imaginary.is_zero() ? modulus
                                  : modulus * ExactComplex{x->imaginary.apply(Op::cos), x->imaginary.apply(Op::sin)};
}

std::optional<ExactComplex> exact_log(const Coefficient& x) {
    if (!x.exact)
        return std::nullopt;
    const auto& [real, imaginary] = *x.exact;
    if (imaginary.is_zero())
        return ExactComplex{real.apply(Op::log)};
    const ExactReal modulus = (real * real + imaginary * imaginary).apply(Op::log) * Rational(1, 2);
    if (real.is_zero())
        return ExactComplex{modulus,
                            ExactReal::of(Formula::pi()) * Rational(x.value.imaginary().is_positive() ? 1 : -1, 2)};
    if (x.value.real().is_positive())
        return ExactComplex{modulus, (imaginary * real.apply(Op::reciprocal)).apply(Op::atan)};
    return std::nullopt;
}

} // namespace

/// What the lemma "Series of a small quantity" multiplies each neglected product by. Throws if the series would
/// converge too slowly to be worth expanding on this range.
Ball ModelRing::amplification(Series series, const Model& small, const Ball& exponent) const {
    const std::optional<Ball> spread = supremum(small);
    if (!spread)
        throw Unsuitable();
    Ball decaying(bound_precision);
    for (const ModelTerm& term : small.terms)
        if (scale_->trend(term.monomial) < 0)
            decaying = decaying + term.coefficient.value.magnitude();
    const Ball strength = magnitude(exponent).apply(arb_max, rough(1));
    if (!(decaying * strength - rough(4)).is_negative())
        throw Unsuitable();
    if (series == Series::exp)
        return (*spread + *spread).apply(arb_exp);
    const Ball gap = rough(1) - *spread;
    if (!gap.is_positive() || !(decaying - rough(Rational(1, 4))).is_negative())
        throw Unsuitable();
    return strength * gap.apply(arb_pow, -(strength + strength + rough(1)));
}

// exp(u), (1 + u)^exponent or log(1 + u). With D the derivation that multiplies each term by its weight, they solve
// Dy = y*Du, (1 + u)*Dy = exponent*y*Du and (1 + u)*Dy = Du, which give each term of y from the lighter ones.
Model ModelRing::expand_series(Series series, const Model& small, const ExactReal& exponent) const {
    const Coefficient one = Coefficient::of({1}, precision());
    if (small.is_zero())
        return series == Series::log ? Model{} : Model{{{{}, one}}};
    const Coefficient strength = Coefficient::of({exponent}, precision());
    const Ball amplified = amplification(series, small, strength.value.real());
    const std::vector<Majorant> rests = bounds_of_rests(small.terms);
    const double cutoff = (small.terms.empty() ? 0 : small.terms[0].size()) - static_cast<double>(accuracy_);
    std::vector<std::pair<Rational, Coefficient>> weights;
    for (const ModelTerm& term : small.terms) {
        const Rational weight = weight_of(term.monomial);
        weights.emplace_back(weight, strength.times(Coefficient::of({weight}, precision()), precision()));
    }

    Totals totals;
    Majorant error = small.error;
    std::map<Rational, Totals> pending{{0, {{TailMonomial{}, one}}}};
    for (std::size_t order = 0; !pending.empty(); ++order) {
        auto layer = pending.extract(pending.begin());
        const Rational& weight = layer.key();
        Coefficient divisor = order == 0 ? one : Coefficient::of({1 / weight}, precision());
        Coefficient drag = Coefficient::of({series == Series::exp ? 0 : -weight}, precision());
        if (order >= exact_orders) {
            divisor.exact.reset();
            drag.exact.reset();
        }
        for (auto& [monomial, pushed] : layer.mapped()) {
            ModelTerm found{monomial, pushed.times(divisor, pushed.value.precision())};
            std::size_t kept = 0;
            for (; kept < small.terms.size() && found.size() + small.terms[kept].size() >= cutoff; ++kept) {
                const ModelTerm& term = small.terms[kept];
                const long bits = precision_for(found.size() + term.size(), cutoff, precision());
                scale_->budget().spend(2, bits);
                Coefficient factor = drag;
                if (series != Series::log || order == 0)
                    factor += weights[kept].second;
                accumulate(pending[weight + weights[kept].first], scale_->multiply(monomial, term.monomial),
                           found.coefficient.times(term.coefficient, bits).times(factor, bits));
            }
            if (kept < small.terms.size() && !found.coefficient.value.is_zero())
                absorb_product(error, {bound_of(found)}, rests[kept]);
            if (series != Series::log || order > 0)
                accumulate(totals, monomial, std::move(found.coefficient));
        }
    }
    for (Bound& bound : error)
        bound.size = bound.size * amplified;
    return collect(std::move(totals), std::move(error));
}

Model ModelRing::natural_power(const Model& x, std::int64_t exponent) const {
    if (exponent <= 1)
        return exponent == 1 ? x : constant({1});
    const Model root = natural_power(x, exponent / 2);
    const Model square = multiply(root, root);
    return exponent % 2 == 0 ? square : multiply(square, x);
}

Model ModelRing::power(const Model& x, const ExactReal& exponent) const {
    const Rational& whole = exponent.rational_part();
    if (exponent.is_integer() && whole.sign() >= 0 && whole <= limits::model_power)
        return natural_power(x, *whole.to_integer());
    const Ball strength = exponent.enclose(precision());
    const std::optional<int> side = sign(x);
    if (side == -1 && exponent.is_integer())
        return times(power(times(x, {-1}), exponent), {(whole / 2).is_integer() ? 1 : -1});
    if (side != 1) {
        const Majorant size = within(x).error;
        if (range_ == Reach::window || side == -1 || size.size() > 1 || !strength.is_positive())
            throw Unsuitable();
        if (size.empty())
            return {};
        return {
            .error = {{scale_->raise(size[0].monomial, exponent), magnitude(size[0].size).apply(arb_pow, strength)}}};
    }
    const auto [leader, rest] = *factor_leader(x);
    Coefficient raised{leader.coefficient.value.apply(acb_pow, strength)};
    if (const auto& exact = leader.coefficient.exact; exact && exact->imaginary.is_zero())
        raised.exact = ExactComplex{exact->is_rational() && exact->real.rational_part() == 1
                                        ? 1
                                        : ExactReal::of(pow(exact->real.to_formula(), exponent.to_formula()))};
    return times_term(expand_series(Series::power, rest, exponent), {scale_->raise(leader.monomial, exponent), raised});
}

Model ModelRing::log(const Model& x) const {
    const std::optional<Factored> factored = factor_leader(x);
    if (!factored)
        throw Unsuitable();
    Coefficient offset{factored->leader.coefficient.value.apply(acb_log)};
    // With an angle below 2 here and below pi/2 in the rest, the logarithms add without a multiple of 2*pi*i.
    if (!(magnitude(offset.value.imaginary()) - rough(2)).is_negative())
        throw Unsuitable();
    offset.exact = exact_log(factored->leader.coefficient);
    const Model rest = expand_series(Series::log, factored->rest, 1);
    Totals totals;
    for (const Part& part : scale_->logarithm(factored->leader.monomial)) {
        const ComplexBall value =
            part.coefficient.enclose(precision()) * scale_->value(part.monomial, scale_->start_point());
        offset.value += -value;
        accumulate(totals, part.monomial, {value, part.coefficient});
    }
    accumulate(totals, {}, std::move(offset));
    return add(collect(std::move(totals), {}), rest);
}

/// exp(x) for an x that tends to minus infinity but is known only roughly: x <= -rate*leader for a rational rate.
Model ModelRing::bound_decay(const Model& exponent) const {
    const Model real = real_part(exponent);
    if (sign(real) != -1)
        throw Unsuitable();
    const auto [leader, rest] = *factor_leader(real);
    const Ball depth = -leader.coefficient.value.real() * (rough(1) - *supremum(rest));
    const Ball rate = depth / scale_->value(leader.monomial, scale_->start_point()).real();
    const std::optional<Rational> least_rate = (-magnitude(rough(1) / rate).apply(arb_inv)).upper();
    if (!rate.is_positive() || !least_rate || !scale_->never_increases(scale_->raise(leader.monomial, -1)) ||
        leader.monomial.is_one())
        throw Unsuitable();
    return {.error = {{scale_->exponential({{leader.monomial, {*least_rate}}}), magnitude((-depth).apply(arb_exp))}}};
}

Model ModelRing::exp(const Model& x) const {
    Model small{.error = x.error};
    std::vector<Part> growing;
    ComplexBall at_start(precision());
    std::optional<ExactComplex> offset = ExactComplex{};
    for (const ModelTerm& term : x.terms) {
        const auto& [value, exact] = term.coefficient;
        if (term.monomial.is_one()) {
            offset = exact;
        } else if (scale_->trend(term.monomial) <= 0) {
            small.terms.push_back(term);
            continue;
        } else if (!exact || !scale_->is_real(term.monomial)) {
            return bound_decay(x);
        } else if (!exact->imaginary.is_zero() && scale_->compare(term.monomial, TailMonomial::level(0)) > 0) {
            throw Unsuitable(); // No summation formula follows a phase that turns ever faster.
        } else {
            growing.push_back({term.monomial, *exact});
        }
        at_start += value;
    }
    if (std::ranges::any_of(x.error, [&](const Bound& bound) { return scale_->trend(bound.monomial) > 0; }))
        return bound_decay(x);
    const ModelTerm leader{growing.empty() ? TailMonomial{} : scale_->exponential(growing),
                           {at_start.apply(acb_exp), exact_exp(offset)}};
    return times_term(expand_series(Series::exp, small, 1), leader);
}

} // namespace stepcheck::detail::sums
