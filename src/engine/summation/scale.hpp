#pragma once

#include "engine/summation/budget.hpp"
#include "engine/summation/exact_complex.hpp"

#include <array>
#include <deque>
#include <map>
#include <vector>

namespace stepcheck::detail::sums {

/// The levels are x, log x, log log x and log log log x. All are positive from `least_start` on.
inline constexpr std::size_t level_count = 4;
inline constexpr int least_start = 16;

/// A product of rational powers of the levels and one of its `TailScale`'s exponential factors. Factor 0 is 1.
struct TailMonomial {
    std::array<Rational, level_count> powers;
    std::size_t factor = 0;

    [[nodiscard]] static TailMonomial level(std::size_t level, Rational power = 1);
    /// The product of the first `count` levels: the derivative of level `count` is its reciprocal.
    [[nodiscard]] static TailMonomial levels(std::size_t count, const Rational& power = 1);
    [[nodiscard]] bool is_one() const { return *this == TailMonomial{}; }
    /// Whether it is a power of x alone.
    [[nodiscard]] bool is_power() const {
        return factor == 0 && std::all_of(powers.begin() + 1, powers.end(), std::mem_fn(&Rational::is_zero));
    }

    friend bool operator==(const TailMonomial&, const TailMonomial&) = default;
    friend bool operator<(const TailMonomial& x, const TailMonomial& y);
};

/// coefficient*monomial, exactly.
struct Part {
    TailMonomial monomial;
    ExactComplex coefficient;
};

/// The values of the levels at one x, followed by the logarithm of the last. Those not asked for are not finite.
class LevelValues {
public:
    /// From the value of one level, and with `depth` further logarithms. Off the real line they are finite only where
    /// they are analytic.
    LevelValues(ComplexBall value, std::size_t level = 0, std::size_t depth = level_count);

    [[nodiscard]] const ComplexBall& operator[](std::size_t level) const { return levels_[level]; }
    [[nodiscard]] long precision() const { return levels_.back().precision(); }

private:
    std::vector<ComplexBall> levels_;
};

/// The monomials of one expansion on x >= start, and how they compare there. An exponential factor is exp of a sum of
/// parts whose monomials tend to infinity, such as exp(-x*log x + x) or exp(i*pi*x).
class TailScale {
public:
    TailScale(Rational start, long precision, Budget& budget);

    [[nodiscard]] const Rational& start() const { return start_; }
    [[nodiscard]] const LevelValues& start_point() const { return start_point_; }
    [[nodiscard]] long precision() const { return precision_; }
    [[nodiscard]] Budget& budget() const { return budget_; }

    [[nodiscard]] TailMonomial multiply(const TailMonomial& x, const TailMonomial& y);
    [[nodiscard]] TailMonomial divide(const TailMonomial& x, const TailMonomial& y) {
        return multiply(x, raise(y, -1));
    }
    [[nodiscard]] TailMonomial raise(const TailMonomial& x, const ExactReal& exponent);
    [[nodiscard]] TailMonomial modulus(const TailMonomial& x);
    [[nodiscard]] TailMonomial conjugate(const TailMonomial& x);
    [[nodiscard]] bool is_real(const TailMonomial& x) { return modulus(x).factor == x.factor; }
    [[nodiscard]] TailMonomial exponential(const std::vector<Part>& parts);
    [[nodiscard]] std::vector<Part> logarithm(const TailMonomial& x) const;
    [[nodiscard]] const std::vector<Part>& factor_logarithm(const TailMonomial& x) const {
        return factors_[x.factor].logarithm;
    }
    /// x*m'/m for the monomial m.
    [[nodiscard]] std::vector<Part> slope(const TailMonomial& x) const;

    [[nodiscard]] ComplexBall value(const TailMonomial& x, const LevelValues& point) const;
    /// -1, 0 or 1 as the modulus tends to 0, is 1, or tends to infinity.
    [[nodiscard]] int trend(const TailMonomial& x);
    [[nodiscard]] int compare(const TailMonomial& x, const TailMonomial& y);
    /// Whether the modulus is proved never to increase from the start on.
    [[nodiscard]] bool never_increases(const TailMonomial& x);
    /// A proved r > 0 such that from `point` on log|x| falls at a rate of at least r with respect to that level.
    [[nodiscard]] std::optional<Ball> decay_rate(const TailMonomial& x, std::size_t level, const LevelValues& point);

private:
    struct Factor {
        std::vector<Part> logarithm;
        std::vector<ComplexBall> coefficients;
        std::vector<Part> slope;
        std::optional<TailMonomial> modulus;
        std::optional<TailMonomial> reciprocal;
    };
    /// A negative slope is at most -margin*leader from some point on.
    struct Descent {
        TailMonomial leader;
        Ball margin;
    };

    Rational start_;
    long precision_;
    Budget& budget_;
    LevelValues start_point_;
    std::deque<Factor> factors_;
    std::map<std::pair<std::size_t, std::size_t>, TailMonomial> products_;
    std::map<TailMonomial, bool> never_increases_;

    [[nodiscard]] std::size_t intern(std::vector<Part> logarithm);
    [[nodiscard]] TailMonomial map_factor(const TailMonomial& x,
                                          const std::function<ExactComplex(const ExactComplex&)>& image);
    [[nodiscard]] const Part& leader(const std::vector<Part>& parts);
    [[nodiscard]] std::optional<Descent> descent(const TailMonomial& x, const LevelValues& point);
    [[nodiscard]] bool never_increases(const TailMonomial& x, const LevelValues& point);
};

} // namespace stepcheck::detail::sums
