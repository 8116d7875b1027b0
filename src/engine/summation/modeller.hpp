#pragma once

#include "engine/summation/model.hpp"

#include <unordered_map>

namespace stepcheck::detail::sums {

/// Turns formulas into models, given the model of n. It takes them to be defined on the range.
class Modeller {
public:
    /// `natural` says that the range has no negative n.
    Modeller(ModelRing algebra, Model index, bool natural) : algebra_(algebra), natural_(natural) {
        models_.emplace(Formula::index(), std::move(index));
    }

    /// Throws Unsuitable if no model is found.
    [[nodiscard]] const Model& expand(const Formula& formula);

private:
    ModelRing algebra_;
    bool natural_;
    std::unordered_map<Formula, Model> models_;

    [[nodiscard]] Model expand_new(const Formula& formula);
    [[nodiscard]] Model function(const Formula& formula);
    // special_functions.cpp
    [[nodiscard]] Model erfc(const Formula& x);
    [[nodiscard]] Model zeta(const Formula& s, const Formula& shift);
    [[nodiscard]] Model enveloping_sum(Model term, const std::function<Model(const Model&, std::int64_t)>& next,
                                       bool converges) const;

    [[nodiscard]] bool is_integer(const Formula& formula) const;
    [[nodiscard]] Model raised(const Formula& formula, const Rational& exponent);
    [[nodiscard]] Model raised_power(const Formula& formula, const Rational& exponent);
    [[nodiscard]] Model raised_binomial(const Formula& formula, const Rational& exponent);
    [[nodiscard]] Model log_factorial_of(const Formula& formula);
    [[nodiscard]] Rational half_turns_in(const Formula& phase);
    [[nodiscard]] Model wave(const Formula& phase, const ExactComplex& factor);
    [[nodiscard]] Model extremum(const Formula& formula);
    [[nodiscard]] Model floor(const Model& x) const;
    [[nodiscard]] Model between(const Model& x, const Model& y) const;
    [[nodiscard]] std::optional<bool> holds(const Formula& condition);
};

} // namespace stepcheck::detail::sums
