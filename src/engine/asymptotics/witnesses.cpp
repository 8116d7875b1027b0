#include "engine/asymptotics/witnesses.hpp"

#include "engine/algebra/functions.hpp"
#include "engine/algebra/zero_test.hpp"
#include "engine/asymptotics/growth.hpp"
#include "engine/asymptotics/harmonics.hpp"
#include "engine/asymptotics/phases.hpp"
#include "engine/asymptotics/torus.hpp"
#include "engine/asymptotics/weak_signs.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

constexpr int sample_count = 96;

std::optional<Angle> angle_of(Expander& expander, const Atom& symbol) {
    const auto split = split_phase(expander, turns_of(symbol));
    const auto offset = split ? bounded_profile(expander, split->rest) : std::nullopt;
    if (!offset || offset->traits().varies || split->phase.is_zero())
        return std::nullopt;
    return Angle{split->phase, *offset};
}

std::optional<Torus> dense_torus(Expander& expander, Expr profile) {
    if (profile.traits().parametric || profile.traits().explicit_n)
        return std::nullopt;
    Torus torus(profile, [&](const Atom& symbol) {
        const auto angle = angle_of(expander, symbol);
        return angle && !angle->offset.traits().parametric ? angle : std::nullopt;
    });
    const auto directions = torus.directions();
    return directions && are_jointly_dense(expander, *directions) ? std::optional(std::move(torus)) : std::nullopt;
}

// A wave whose frequency is no multiple of pi takes both signs, dense or not: nobody knows whether e/pi is irrational.
bool keeps_turning(Expander& expander, const Atom& symbol, const Angle& angle) {
    const Expr frequency = angle.phase * expander.algebra().pi() * 2 / expander.algebra().index();
    return symbol.kind != AtomKind::fraction && !frequency.traits().varies && !frequency.traits().parametric &&
           !expander.sign(sin(frequency * expander.stride())).is_zero();
}

// With parameters nothing can be sampled, but offset + slope*symbol still comes close to its values at both ends.
Spread spread_of_affine(Expander& expander, Expr profile) {
    const auto form = affine_form(multiplied_out(profile));
    if (!form || form->offset.traits().varies || form->slope.traits().varies)
        return {};
    const Atom& symbol = *form->symbol.terms()[0].monomial->factors[0].atom;
    const bool has_angle = is_wave(symbol.kind) || symbol.kind == AtomKind::fraction;
    const auto angle = has_angle ? angle_of(expander, symbol) : std::nullopt;
    if (!angle || expander.sign(form->slope).is_zero())
        return {};
    if (are_jointly_dense(expander, {angle->phase})) {
        const int low = *expander.sign(form->offset + form->slope * form->least).value();
        const int high = *expander.sign(form->offset + form->slope * form->greatest).value();
        return {low < 0 || high < 0, low > 0 || high > 0, true};
    }
    if (form->least.is_zero() || !keeps_turning(expander, symbol, *angle))
        return {};
    const int offset = *expander.sign(form->offset).value();
    return {offset <= 0, offset >= 0, true};
}

// Divides a profile by its constant factor, and gives that factor's sign.
int remove_constant_factor(Expander& expander, Expr& profile) {
    const Term common = factor_out(profile).common.terms()[0];
    std::vector<Factor> factors(common.monomial->factors.begin(), common.monomial->factors.end());
    std::erase_if(factors, [](const Factor& factor) { return factor.atom->traits.varies; });
    const Expr exponential = common.monomial->exponential;
    Algebra& algebra = expander.algebra();
    const Expr constant =
        algebra.product(std::move(factors), exponential.traits().varies ? algebra.zero() : exponential);
    const int sign = *expander.sign(constant).value();
    profile = sign == 0 ? algebra.zero() : profile / constant;
    return sign;
}

} // namespace

Spread spread_of(Expander& expander, Expr profile) {
    if (!profile.traits().oscillates)
        return {expander.sign(profile).value() == -1, expander.sign(profile).value() == 1, false};
    const int scale = remove_constant_factor(expander, profile);
    if (scale == 0)
        return {};
    // A factor of one sign, which may have parameters, leaves the changes of sign to the rest.
    if (const auto [common, rest] = factor_out(multiplied_out(profile));
        common.traits().parametric && rest.traits().oscillates && expander.sign(common).firm) {
        const Spread others = spread_of(expander, rest * (scale * *expander.sign(common).value()));
        return {others.negative, others.positive, others.negative && others.positive};
    }
    Spread spread;
    if (const auto torus = dense_torus(expander, profile)) {
        const std::vector<Ball> values = torus->samples(sample_count);
        const auto differs = [&](const Ball& value) { return arb_overlaps(value.get(), values[0].get()) == 0; };
        spread = {std::ranges::any_of(values, &Ball::is_negative), std::ranges::any_of(values, &Ball::is_positive),
                  std::ranges::any_of(values, differs)};
    }
    if (!spread.negative || !spread.positive) {
        const Spread ends = spread_of_affine(expander, profile);
        spread = {spread.negative || ends.negative, spread.positive || ends.positive, spread.varies || ends.varies};
    }
    if (scale < 0)
        std::swap(spread.negative, spread.positive);
    return spread;
}

Spread leading_spread(Expander& expander, Expr x) {
    return spread_of(expander, x.traits().explicit_n ? leading_monomial(expander, x).profile : x);
}

std::optional<Expr> greatest_limit_point(Expander& expander, Expr profile) {
    const auto is_dense = [&](const Atom* symbol) {
        // |s| and max(s, 0) come close to 0 and to 1 when the wave s comes close to all its values.
        if (symbol->kind == AtomKind::abs || symbol->kind == AtomKind::ramp)
            symbol = symbol->argument.as_atom();
        const bool has_angle = symbol != nullptr && (is_wave(symbol->kind) ||
                                                     (symbol->kind == AtomKind::fraction && symbol->number.is_zero()));
        const auto angle = has_angle ? angle_of(expander, *symbol) : std::nullopt;
        return angle && are_jointly_dense(expander, {angle->phase});
    };
    if (const auto form = affine_form(multiplied_out(profile));
        form && !form->offset.traits().varies && !form->slope.traits().varies) {
        if (!is_dense(form->symbol.terms()[0].monomial->factors[0].atom))
            return std::nullopt;
        return form->offset + form->slope * (expander.sign(form->slope).value() == 1 ? form->greatest : form->least);
    }
    const auto sum = harmonics_of(profile);
    if (!sum || sum->waves.size() > 1)
        return std::nullopt;
    for (const auto& [phase, sine, cosine] : sum->waves) {
        const Expr square = sine * sine + cosine * cosine;
        if (!are_jointly_dense(expander, {phase / (expander.algebra().pi() * 2)}))
            return std::nullopt;
        return sum->steady +
               (expander.sign(square).is_zero() ? expander.algebra().zero() : power(square, Rational(1, 2)));
    }
    return sum->steady;
}

bool has_nonzero_mean(Expander& expander, Expr profile) {
    if (remove_constant_factor(expander, profile) == 0)
        return false;
    const auto torus = dense_torus(expander, profile);
    if (!torus)
        return false;
    // Several phases must be equidistributed together, which is known if each outgrows a power of n.
    const std::vector<Expr> phases = *torus->directions();
    const auto is_fast = [&](Expr phase) {
        return leading_monomial(expander, phase).powers[0].scale == expander.basis().iterated_log(0);
    };
    if (phases.size() > 1 && !std::ranges::all_of(phases, is_fast))
        return false;
    // A profile of one sign needs no grid: being continuous at a sample, it keeps that sign nearby.
    if (!expander.sign(profile).is_mixed()) {
        const Spread spread = spread_of(expander, profile);
        if (spread.negative || spread.positive)
            return true;
    }
    return torus->sign_of_mean().has_value();
}

} // namespace stepcheck::detail
