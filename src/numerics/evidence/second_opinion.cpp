#include "numerics/evidence/second_opinion.hpp"

#include "language/formulas/operations.hpp"
#include "numerics/evidence/samples.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace stepcheck::detail {
namespace {

constexpr int last_tabulated_power = 32;
constexpr int last_power = 128;
/// Three slopes show a drift and whether it fades.
constexpr std::size_t window = 4;
constexpr long double noise = 1e-12L;

using Window = std::span<const Sample, window>;
using Slopes = std::array<long double, window - 1>;

/// How fast a level falls against log n, log log n or log log log n. For 1/(n^p·log(n)^q) the slopes at level 0 tend
/// to p and, if that is 1, those at level 1 tend to q.
Slopes slopes_of(Window samples, std::size_t level) {
    const auto position = [level](const Sample& sample) {
        long double logarithm = sample.power_of_ten * std::log(10.0L);
        for (std::size_t depth = 0; depth < level; ++depth)
            logarithm = std::log(logarithm);
        return logarithm;
    };
    Slopes slopes{};
    for (std::size_t step = 0; step < slopes.size(); ++step)
        slopes[step] = (samples[step].levels[level] - samples[step + 1].levels[level]) /
                       (position(samples[step + 1]) - position(samples[step]));
    return slopes;
}

/// The side of the threshold on which the slopes end, or 0 if their drift could still carry them across. A power of
/// log n makes a drift that halves at each sample. One that fades more slowly, or grows towards the threshold, may
/// come from a factor that wins in the end.
int settled_side(const Slopes& slopes, long double threshold, bool is_rough) {
    const long double margin = slopes[2] - threshold;
    const long double drift = slopes[2] - slopes[1];
    const long double earlier_drift = slopes[1] - slopes[0];
    const int side = margin > 0 ? 1 : -1;
    if (drift * side > noise && earlier_drift * side > noise && std::abs(drift) > 1.5L * std::abs(earlier_drift))
        return std::abs(margin) > noise ? side : 0;
    const bool fades = std::abs(drift) < noise || std::abs(drift) < 0.62L * std::abs(earlier_drift);
    const long double needed = is_rough ? 0.05L : 1000 * noise;
    return (fades || is_rough) && std::abs(margin) > 4 * std::abs(drift) + needed ? side : 0;
}

/// The side of 1 for the exponent of a logarithm. There a slight power of n and a further logarithm drift in opposite
/// ways and can pass for a fading drift, so the slopes must stand still.
int steady_side(const Slopes& slopes) {
    const long double margin = slopes[2] - 1;
    if (std::abs(slopes[2] - slopes[1]) > noise || std::abs(margin) < 1000 * noise)
        return 0;
    return margin > 0 ? 1 : -1;
}

/// An exponent of 1 + 10^-15 looks like 1 at every index that is sampled.
bool has_long_number(const Formula& formula) {
    constexpr std::int64_t most_bits = 40;
    return formula.value().bits() > most_bits || std::ranges::any_of(formula.arguments(), has_long_number);
}

/// Past the local exponent of any power, the ratio says more.
Statistic statistic_for(const Slopes& slopes, bool is_rough) {
    const bool is_geometric = std::abs(slopes[2]) > 1e6L * (1 + std::abs(slopes[1]));
    if (!is_geometric)
        return Statistic::local_exponent;
    return is_rough ? Statistic::root : Statistic::ratio;
}

/// Whether the table itself shows the statistic at rest on that side of 1. The slopes look at several indexes at once,
/// and can settle where a statistic at one index swings.
bool settles(const std::vector<EvidenceRow>& rows, Statistic statistic, Leaning leaning) {
    if (rows.size() < 2 || !rows.back()[statistic] || !rows.end()[-2][statistic])
        return false;
    const auto value = [&](const EvidenceRow& row) { return Rational::from_decimal(*row[statistic]).value_or(1); };
    const Rational margin = (value(rows.back()) - 1) * (leaning == Leaning::converges ? 1 : -1);
    const Rational drift = (value(rows.back()) - value(rows.end()[-2])).abs();
    return drift * 4 < margin && drift * 4 < 1;
}

struct Impression {
    Leaning leaning;
    Statistic telling;
    const char* reason;
};

Impression read(Window samples, bool is_rough) {
    if (std::ranges::all_of(samples, [](const Sample& sample) { return sample.levels.empty(); }))
        return {Leaning::converges, Statistic::term, "the sampled terms far out are 0"};
    if (std::ranges::any_of(samples, [](const Sample& sample) { return sample.levels.empty(); }))
        return {Leaning::inconclusive, Statistic::term, "some sampled terms are 0 and others are not"};
    const Slopes slopes = slopes_of(samples, 0);
    const Statistic telling = statistic_for(slopes, is_rough);
    const int side_of_one = settled_side(slopes, 1, is_rough);
    const int side_of_zero = settled_side(slopes, 0, is_rough);
    if (side_of_one > 0)
        return {Leaning::converges, telling,
                telling == Statistic::local_exponent ? "the local exponent settles above 1"
                                                     : "the terms fall faster than any power of n"};
    if (side_of_zero < 0 || (std::abs(slopes[1]) < noise && std::abs(slopes[2]) < noise))
        return {Leaning::diverges, Statistic::term, "the terms do not tend to 0"};
    if (std::ranges::all_of(samples, &Sample::alternates) && side_of_zero > 0)
        return {Leaning::converges, Statistic::term, "the sampled terms alternate in sign and shrink towards 0"};
    const int sign = samples.front().common_sign;
    if (sign == 0 || !std::ranges::all_of(samples, [&](const Sample& sample) { return sample.common_sign == sign; }))
        return {Leaning::inconclusive, Statistic::term, "the terms change sign, and their sizes alone do not decide"};
    if (side_of_one < 0)
        return {Leaning::diverges, telling, "the local exponent settles below 1"};
    for (std::size_t level = 1; level < samples.front().levels.size(); ++level) {
        const int side = steady_side(slopes_of(samples, level));
        if (side > 0)
            return {Leaning::converges, Statistic::bertrand, "Bertrand's statistic settles above 1"};
        if (side < 0)
            return {Leaning::diverges, Statistic::bertrand, "Bertrand's statistic settles below 1"};
    }
    return {Leaning::inconclusive, telling, "the statistics have not settled on one side of 1"};
}

} // namespace

bool SecondOpinion::contradicts(SeriesVerdict verdict) const {
    return is_firm && ((verdict == SeriesVerdict::converges && leaning == Leaning::diverges) ||
                       (verdict == SeriesVerdict::diverges && leaning == Leaning::converges));
}

SecondOpinion second_opinion(const Formula& term) {
    if (term.has_parameter())
        return {.reason = "the term has free parameters"};
    if (term.has_definition())
        return {.reason = "the terms of a sum, product or recurrence cannot be computed far out"};
    if (term.size() > limits::sampled_nodes)
        return {.reason = "the formula is too long to sample"};
    SecondOpinion opinion;
    std::vector<Sample> samples;
    for (int power = 1; power <= last_power; power *= 2) {
        auto sample = sample_at(term, power, power <= last_tabulated_power);
        if (sample && sample->row)
            opinion.rows.push_back(*sample->row);
        if (sample)
            samples.push_back(std::move(*sample));
    }
    if (samples.size() < window) {
        opinion.reason = "too few terms could be computed reliably";
        return opinion;
    }
    const Window last = std::span<const Sample>(samples).last<window>();
    const bool is_rough = std::ranges::any_of(last, &Sample::is_rough);
    const Impression reading = read(last, is_rough);
    opinion.leaning = reading.leaning;
    opinion.telling = reading.telling;
    opinion.reason = reading.reason;
    if (reading.leaning != Leaning::inconclusive && opinion.reason.find("settles") != std::string::npos &&
        !settles(opinion.rows, reading.telling, reading.leaning)) {
        opinion.telling = Statistic::term;
        opinion.reason = reading.leaning == Leaning::converges
                             ? "far out, the sampled terms fall like those of a convergent series"
                             : "far out, the sampled terms fall like those of a divergent series";
    }
    opinion.is_firm = reading.leaning != Leaning::inconclusive && !is_rough &&
                      last.back().power_of_ten > last_tabulated_power && !has_long_number(term);
    return opinion;
}

} // namespace stepcheck::detail
