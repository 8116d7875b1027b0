#pragma once

#include "engine/summation/scale.hpp"

namespace stepcheck::detail::sums {

/// The multiple c of a monomial m. The ball holds c*m(start), so its size says how much the term matters.
/// The first few terms also know c exactly, which proves cancellation and gives exact exponents.
struct Coefficient {
    ComplexBall value;
    std::optional<ExactComplex> exact;

    [[nodiscard]] static Coefficient of(const ExactComplex& exact, long precision) {
        return {exact.enclose(precision), exact};
    }
    [[nodiscard]] Coefficient times(const Coefficient& other, long precision) const;
    Coefficient& operator+=(const Coefficient& other);
};

struct ModelTerm {
    TailMonomial monomial;
    Coefficient coefficient;

    [[nodiscard]] double size() const { return coefficient.value.size(); }
};

/// size*m(x)/m(start), for a positive monomial m.
struct Bound {
    TailMonomial monomial;
    Ball size;
};

/// A sum of bounds, few of which are comparable.
using Majorant = std::vector<Bound>;

/// A sequence that differs from the sum of `terms` by at most `error`, on the whole range of its `ModelRing`.
struct Model {
    std::vector<ModelTerm> terms; ///< The largest at the start first.
    Majorant error;

    [[nodiscard]] bool is_zero() const { return terms.empty() && error.empty(); }
};

/// On a `tail` the variable is x >= start. On a `window` the only monomials are the powers of one variable in [-1, 1],
/// written as 1/x, for which the same bounds hold.
enum class Reach { tail, window };

/// Arithmetic on models, which keeps `accuracy` bits of each result and bounds the rest. An operation throws Unsuitable
/// if the range does not allow it.
class ModelRing {
public:
    ModelRing(TailScale& scale, Reach range, long accuracy) : scale_(&scale), range_(range), accuracy_(accuracy) {}

    [[nodiscard]] TailScale& scale() const { return *scale_; }
    [[nodiscard]] Reach range() const { return range_; }
    [[nodiscard]] long accuracy() const { return accuracy_; }
    [[nodiscard]] long precision() const { return scale_->precision(); }

    [[nodiscard]] Model constant(const ExactComplex& value) const;
    [[nodiscard]] Model add(Model x, const Model& y) const;
    [[nodiscard]] Model subtract(Model x, const Model& y) const { return add(std::move(x), times(y, {-1})); }
    [[nodiscard]] Model times(Model x, const ExactComplex& factor) const;
    [[nodiscard]] Model multiply(const Model& x, const Model& y) const;
    [[nodiscard]] Model real_part(const Model& x) const;
    /// Any sequence whose modulus is at most that of x.
    [[nodiscard]] Model within(const Model& x) const;

    /// Of a real sequence, if it is proved to be the same on the whole range.
    [[nodiscard]] std::optional<int> sign(const Model& x) const;
    /// The supremum of the modulus, if no term or bound ever increases.
    [[nodiscard]] std::optional<Ball> supremum(const Model& x) const;

    /// Of a real sequence.
    [[nodiscard]] Model power(const Model& x, const ExactReal& exponent) const;
    [[nodiscard]] Model exp(const Model& x) const;
    /// Of a sequence with a positive real part.
    [[nodiscard]] Model log(const Model& x) const;

private:
    TailScale* scale_;
    Reach range_;
    long accuracy_;

    using Totals = std::map<TailMonomial, Coefficient>;
    enum class Series { exp, power, log };
    /// leader*(1 + rest)
    struct Factored {
        ModelTerm leader;
        Model rest;
    };

    static void accumulate(Totals& totals, const TailMonomial& monomial, Coefficient coefficient);
    [[nodiscard]] Model collect(Totals totals, Majorant error) const;
    void absorb(Majorant& majorant, Bound bound) const;
    void absorb_product(Majorant& majorant, const Majorant& x, const Majorant& y) const;
    [[nodiscard]] Bound bound_of(const ModelTerm& term) const;
    /// Entry k bounds the terms from the k-th on.
    [[nodiscard]] std::vector<Majorant> bounds_of_rests(const std::vector<ModelTerm>& terms) const;
    [[nodiscard]] Model times_term(Model x, const ModelTerm& factor) const;
    [[nodiscard]] std::optional<Factored> factor_leader(const Model& x) const;

    [[nodiscard]] Model natural_power(const Model& x, std::int64_t exponent) const;
    [[nodiscard]] Model bound_decay(const Model& exponent) const;
    [[nodiscard]] Ball amplification(Series series, const Model& small, const Ball& exponent) const;
    [[nodiscard]] Model expand_series(Series series, const Model& small, const ExactReal& exponent) const;
};

} // namespace stepcheck::detail::sums
