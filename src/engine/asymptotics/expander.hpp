#pragma once

#include "engine/asymptotics/basis.hpp"
#include "engine/asymptotics/constant_signs.hpp"
#include "engine/asymptotics/series.hpp"
#include "engine/asymptotics/sign.hpp"

namespace stepcheck::detail {

/// An expansion of a function in its fastest scale, and what it shows.
struct Lead {
    enum class Kind {
        zero,       ///< The function is zero for large n.
        found,      ///< The first term is not zero, and strictly dominates the others and the remainders.
        negligible, ///< Every exponent and remainder is below the floor that was given.
        stuck,      ///< Everything cancelled as deep as the search goes.
    };
    Kind kind = Kind::stuck;
    Series series;

    [[nodiscard]] Expr exponent() const { return series.terms[0].exponent; }
    [[nodiscard]] Expr coefficient() const { return series.terms[0].coefficient; }
};

class Lowering;

/// Finds the normal forms of sums, products and recurrences. That takes the parts of the engine above this one.
class Definitions {
public:
    [[nodiscard]] virtual Expr lower(Lowering& lowering, const Formula& definition) = 0;

protected:
    ~Definitions() = default;
};

/// Asymptotic expansion of normal forms, on one parameter cell. Its four jobs call each other, and each has a file:
/// levels.cpp, expansions.cpp, leads.cpp and signs.cpp.
class Expander final : public SignOracle, public ExponentOrder {
public:
    Expander(Splitter& splitter, WorkBudget& budget);

    Definitions* definitions = nullptr; ///< Without it, a definition is Blocked.

    [[nodiscard]] Algebra& algebra() { return algebra_; }
    [[nodiscard]] Basis& basis() { return basis_; }
    [[nodiscard]] Splitter& splitter() { return splitter_; }

    /// The step between the indexes now under study: 1, or the modulus of a residue class.
    [[nodiscard]] std::int64_t stride() const { return stride_; }
    void set_stride(std::int64_t stride) { stride_ = stride; }

    /// The fastest scale that x involves, or null if it has only constants and bounded symbols.
    /// Throws Blocked if x divides by a symbol that comes close to zero.
    [[nodiscard]] const Scale* level(Expr x);

    /// x in powers of w, a scale at or above its level.
    [[nodiscard]] Series expand(Expr x, const Scale* w, int depth);

    /// Expands x at its level until `depth` terms are left after cancellation. With a floor it stops early once
    /// everything is below w^floor.
    [[nodiscard]] Lead try_lead(Expr x, int depth = 1, Expr floor = {});
    /// The same, but Blocked instead of stuck.
    [[nodiscard]] Lead lead(Expr x, int depth = 1, Expr floor = {});

    [[nodiscard]] Sign sign(Expr x);
    [[nodiscard]] PossibleSigns signs(Expr x) override { return sign(x).possible; }
    /// The sign of x - y, for exponents. It splits the cell if need be.
    [[nodiscard]] int order(Expr x, Expr y);

private:
    /// exp(g) = scale^exponent * exp(rest), where exp(rest) is slower. If g itself is of that level, there is no
    /// exponent: exp(g) needs Taylor's formula.
    struct Exponential {
        const Scale* scale = nullptr;
        Expr exponent;
        Expr rest;
    };
    struct Expansion {
        int depth = 0;
        Series series;
        int extra_depth = 0; ///< How much deeper than asked the last search for a lead had to go.
        Expr replacement;    ///< An equal form in which less cancels.
        bool was_rewritten = false;
    };
    template <class Value>
    using Memo = std::pmr::unordered_map<Expr, Value>;

    Splitter& splitter_;
    Algebra algebra_;
    ConstantSigns constants_;
    Basis basis_;
    Memo<const Scale*> levels_;
    Memo<Exponential> exponentials_;
    Memo<Expansion> expansions_;
    Memo<Sign> signs_;
    int nested_leads_ = 0;
    std::int64_t stride_ = 1;

    [[nodiscard]] std::optional<int> known_sign(Expr x) override;

    // levels.cpp
    [[nodiscard]] const Scale* level(const Monomial& monomial);
    [[nodiscard]] const Scale* level(const Factor& factor);
    [[nodiscard]] const Scale* level(const Atom& atom);
    [[nodiscard]] Exponential exponential(Expr g);
    [[nodiscard]] Exponential place_in_basis(Expr g);

    // expansions.cpp
    [[nodiscard]] Series expand(const Term& term, const Scale* w, const SeriesRing& ring);
    [[nodiscard]] Series expand(const Factor& factor, const Scale* w, const SeriesRing& ring);
    [[nodiscard]] Series expand_exponential(Expr g, const Scale* w, const SeriesRing& ring);
    [[nodiscard]] Expr exp_below(Expr g, const Scale* w);

    // leads.cpp
    [[nodiscard]] Lead::Kind pick_lead(Series& series, Expr floor, bool is_last_try);
    [[nodiscard]] bool try_rewriting(Expr x);

    // signs.cpp
    [[nodiscard]] Sign sign(const Term& term);
    [[nodiscard]] Sign sign(const Atom& atom);
    [[nodiscard]] Sign sign_by_size(Expr x);
};

} // namespace stepcheck::detail
