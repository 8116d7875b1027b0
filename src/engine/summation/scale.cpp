#include "engine/summation/scale.hpp"

namespace stepcheck::detail::sums {
namespace {

/// One part for each monomial, in order, and none that is proved to be zero.
std::vector<Part> collected(const std::vector<Part>& parts) {
    std::map<TailMonomial, ExactComplex> totals;
    for (const Part& part : parts)
        totals[part.monomial] = totals[part.monomial] + part.coefficient;
    std::vector<Part> result;
    for (const auto& [monomial, total] : totals)
        if (ExactComplex coefficient = total.settled(); !coefficient.is_zero())
            result.push_back({monomial, std::move(coefficient)});
    return result;
}

bool has_only_falling_powers(const TailMonomial& x) {
    return x.factor == 0 && std::ranges::all_of(x.powers, [](const Rational& power) { return power.sign() <= 0; });
}

TailMonomial with_powers_of(TailMonomial x, const TailMonomial& y) {
    for (std::size_t level = 0; level < level_count; ++level)
        if (!y.powers[level].is_zero())
            x.powers[level] += y.powers[level];
    return x;
}

} // namespace

TailMonomial TailMonomial::level(std::size_t level, Rational power) {
    TailMonomial result;
    result.powers[level] = std::move(power);
    return result;
}

TailMonomial TailMonomial::levels(std::size_t count, const Rational& power) {
    TailMonomial result;
    std::fill_n(result.powers.begin(), count, power);
    return result;
}

bool operator<(const TailMonomial& x, const TailMonomial& y) {
    if (x.factor != y.factor)
        return x.factor < y.factor;
    for (std::size_t level = 0; level < level_count; ++level)
        if (x.powers[level] != y.powers[level])
            return x.powers[level] < y.powers[level];
    return false;
}

LevelValues::LevelValues(ComplexBall value, std::size_t level, std::size_t depth)
    : levels_(level_count + 1, Ball::not_finite(value.precision())) {
    levels_[level] = std::move(value);
    for (std::size_t next = level + 1; next <= std::min(level + depth, level_count); ++next)
        acb_log_analytic(levels_[next].get(), levels_[next - 1].get(), 1, precision());
    if (level > 0)
        levels_[level - 1] = levels_[level].apply(acb_exp);
}

TailScale::TailScale(Rational start, long precision, Budget& budget)
    : start_(std::move(start)), precision_(precision), budget_(budget), start_point_(Ball(start_, precision)),
      factors_(1) {}

TailMonomial TailScale::multiply(const TailMonomial& x, const TailMonomial& y) {
    if (x.factor == 0 || y.factor == 0)
        return y.factor == 0 ? with_powers_of(x, y) : with_powers_of(y, x);
    auto found = products_.find({x.factor, y.factor});
    if (found == products_.end()) {
        std::vector<Part> parts = factor_logarithm(x);
        parts.insert(parts.end(), factor_logarithm(y).begin(), factor_logarithm(y).end());
        found = products_.emplace(std::pair(x.factor, y.factor), exponential(parts)).first;
    }
    return with_powers_of(with_powers_of(found->second, x), y);
}

TailMonomial TailScale::map_factor(const TailMonomial& x,
                                   const std::function<ExactComplex(const ExactComplex&)>& image) {
    std::vector<Part> parts = factor_logarithm(x);
    for (Part& part : parts)
        part.coefficient = image(part.coefficient);
    return exponential(parts);
}

TailMonomial TailScale::raise(const TailMonomial& x, const ExactReal& exponent) {
    if (!exponent.is_rational()) {
        std::vector<Part> parts = logarithm(x);
        for (Part& part : parts)
            part.coefficient = part.coefficient * ExactComplex{exponent};
        return exponential(parts);
    }
    TailMonomial result;
    for (std::size_t level = 0; level < level_count; ++level)
        if (!x.powers[level].is_zero())
            result.powers[level] = x.powers[level] * exponent.rational_part();
    if (x.factor == 0)
        return result;
    if (exponent.rational_part() != -1)
        return multiply(result, map_factor(x, [&](const ExactComplex& c) { return c * ExactComplex{exponent}; }));
    Factor& factor = factors_[x.factor];
    if (!factor.reciprocal)
        factor.reciprocal = map_factor(x, std::negate());
    return multiply(result, *factor.reciprocal);
}

TailMonomial TailScale::modulus(const TailMonomial& x) {
    if (x.factor == 0)
        return x;
    Factor& factor = factors_[x.factor];
    if (!factor.modulus)
        factor.modulus = map_factor(x, [](const ExactComplex& c) { return ExactComplex{c.real}; });
    return with_powers_of(*factor.modulus, x);
}

TailMonomial TailScale::conjugate(const TailMonomial& x) {
    return with_powers_of(map_factor(x, [](const ExactComplex& c) { return ExactComplex{c.real, -c.imaginary}; }), x);
}

TailMonomial TailScale::exponential(const std::vector<Part>& parts) {
    TailMonomial result;
    std::vector<Part> rest;
    for (Part& part : collected(parts)) {
        // A rational multiple of a level is the logarithm of a power of the level before.
        for (std::size_t level = 1; level < level_count; ++level)
            if (part.monomial == TailMonomial::level(level)) {
                result.powers[level - 1] = part.coefficient.real.rational_part();
                part.coefficient.real = part.coefficient.real - result.powers[level - 1];
            }
        if (!part.coefficient.is_zero())
            rest.push_back(std::move(part));
    }
    result.factor = intern(std::move(rest));
    return result;
}

std::size_t TailScale::intern(std::vector<Part> logarithm) {
    budget_.spend(20 + static_cast<std::int64_t>(factors_.size()) / 8, 0);
    Factor factor{.logarithm = std::move(logarithm)};
    for (const Part& part : factor.logarithm)
        factor.coefficients.push_back(part.coefficient.enclose(precision_));
    const auto is_same = [&](const Factor& other) {
        const auto overlap = [](const ComplexBall& x, const ComplexBall& y) { return acb_overlaps(x.get(), y.get()); };
        const auto equal = [](const Part& x, const Part& y) {
            return x.monomial == y.monomial && (x.coefficient + -y.coefficient).settled().is_zero();
        };
        return std::ranges::equal(factor.coefficients, other.coefficients, overlap) &&
               std::ranges::equal(factor.logarithm, other.logarithm, equal);
    };
    if (const auto found = std::ranges::find_if(factors_, is_same); found != factors_.end())
        return static_cast<std::size_t>(found - factors_.begin());
    for (const Part& part : factor.logarithm)
        for (const Part& inner : slope(part.monomial))
            factor.slope.push_back({multiply(part.monomial, inner.monomial), part.coefficient * inner.coefficient});
    factor.slope = collected(factor.slope);
    factors_.push_back(std::move(factor));
    return factors_.size() - 1;
}

std::vector<Part> TailScale::logarithm(const TailMonomial& x) const {
    if (!x.powers.back().is_zero())
        throw Unsuitable();
    std::vector<Part> parts = factor_logarithm(x);
    for (std::size_t level = 0; level + 1 < level_count; ++level)
        if (!x.powers[level].is_zero())
            parts.push_back({TailMonomial::level(level + 1), {x.powers[level]}});
    return parts;
}

std::vector<Part> TailScale::slope(const TailMonomial& x) const {
    std::vector<Part> parts = factors_[x.factor].slope;
    for (std::size_t level = 0; level < level_count; ++level) {
        if (x.powers[level].is_zero())
            continue;
        TailMonomial monomial = TailMonomial::levels(level + 1, -1);
        monomial.powers[0] = 0;
        const auto same = std::ranges::find(parts, monomial, &Part::monomial);
        if (same == parts.end())
            parts.push_back({monomial, {x.powers[level]}});
        else
            same->coefficient.real = same->coefficient.real + x.powers[level];
    }
    std::erase_if(parts, [](const Part& part) { return part.coefficient.is_zero(); });
    return parts;
}

ComplexBall TailScale::value(const TailMonomial& x, const LevelValues& point) const {
    const long precision = point.precision();
    ComplexBall product = Ball(1, precision);
    ComplexBall exponent(precision);
    for (std::size_t level = 0; level < level_count; ++level) {
        const Rational& power = x.powers[level];
        if (power == 1 || power == -1)
            product = power == 1 ? product * point[level] : product / point[level];
        else if (!power.is_zero())
            exponent += Ball(power, precision) * point[level + 1];
    }
    const Factor& factor = factors_[x.factor];
    for (std::size_t k = 0; k < factor.logarithm.size(); ++k) {
        const Part& part = factor.logarithm[k];
        const ComplexBall coefficient =
            precision > precision_ ? part.coefficient.enclose(precision) : factor.coefficients[k];
        exponent += coefficient.apply(acb_mul, value(part.monomial, point), precision);
    }
    return product * exponent.apply(acb_exp);
}

const Part& TailScale::leader(const std::vector<Part>& parts) {
    return *std::ranges::max_element(parts,
                                     [&](const Part& x, const Part& y) { return compare(x.monomial, y.monomial) < 0; });
}

int TailScale::trend(const TailMonomial& x) {
    const TailMonomial size = modulus(x);
    if (size.factor == 0) {
        const auto* first = std::ranges::find_if(size.powers, [](const Rational& power) { return !power.is_zero(); });
        return first == size.powers.end() ? 0 : first->sign();
    }
    const std::vector<Part> parts = slope(size);
    const Ball coefficient = parts.empty() ? Ball(precision_) : leader(parts).coefficient.real.enclose(precision_);
    if (!coefficient.is_positive() && !coefficient.is_negative())
        throw Unsuitable();
    return coefficient.is_positive() ? 1 : -1;
}

int TailScale::compare(const TailMonomial& x, const TailMonomial& y) {
    if (x.factor == y.factor)
        return x < y ? -1 : static_cast<int>(y < x);
    return trend(divide(x, y));
}

// Lemma "Monotone monomials": the leading part of the slope is negative and outweighs the positive ones at the point,
// and their ratios to it never increase.
std::optional<TailScale::Descent> TailScale::descent(const TailMonomial& x, const LevelValues& point) {
    const std::vector<Part> parts = slope(modulus(x));
    if (parts.empty())
        return std::nullopt;
    budget_.spend(10, 0);
    const Part& first = leader(parts);
    Ball margin = -first.coefficient.real.enclose(bound_precision);
    for (const Part& part : parts) {
        const Ball coefficient = part.coefficient.real.enclose(bound_precision);
        if (&part == &first || coefficient.is_negative())
            continue;
        const TailMonomial ratio = divide(part.monomial, first.monomial);
        if (!margin.is_positive() || !never_increases(ratio, point))
            return std::nullopt;
        margin = margin - magnitude(coefficient) * value(ratio, point).magnitude();
    }
    return margin.is_positive() ? std::optional(Descent{first.monomial, margin}) : std::nullopt;
}

bool TailScale::never_increases(const TailMonomial& x, const LevelValues& point) {
    return has_only_falling_powers(modulus(x)) || descent(x, point).has_value();
}

bool TailScale::never_increases(const TailMonomial& x) {
    if (has_only_falling_powers(x))
        return true;
    if (x.factor == 0 && trend(x) > 0)
        return false;
    auto found = never_increases_.find(x);
    if (found == never_increases_.end())
        found = never_increases_.emplace(x, never_increases(x, start_point_)).first;
    return found->second;
}

std::optional<Ball> TailScale::decay_rate(const TailMonomial& x, std::size_t level, const LevelValues& point) {
    const std::optional<Descent> falling = descent(x, point);
    if (!falling)
        return std::nullopt;
    const TailMonomial speed =
        multiply(falling->leader, multiply(TailMonomial::levels(level), TailMonomial::level(0, -1)));
    if (!never_increases(raise(speed, -1), point))
        return std::nullopt;
    const Ball rate = falling->margin * value(speed, point).real();
    return rate.is_positive() ? std::optional(rate) : std::nullopt;
}

} // namespace stepcheck::detail::sums
