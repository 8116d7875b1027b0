#pragma once

#include "engine/summation/method.hpp"
#include "engine/summation/model.hpp"

namespace stepcheck::detail::sums {

/// The points x = start, start + step, ... before `end`.
struct Lattice {
    Rational step;
    std::optional<Rational> end;
};

struct TailSum {
    Ball value;
    SumMethod method = SumMethod::none;
};

/// The sum of a model over the lattice, to the algebra's accuracy or down to 2^negligible, where the range allows.
/// It is not finite if the model is not proved summable.
[[nodiscard]] TailSum sum_tail(const ModelRing& algebra, const Model& model, const Lattice& lattice, double negligible);

/// The sum of the model's error bounds alone.
[[nodiscard]] Ball sum_errors(const ModelRing& algebra, const Model& model, const Lattice& lattice);

/// The sum of a window's model over `count` equally spaced points, the midpoints of equal parts of [-1, 1].
[[nodiscard]] Ball sum_window(const ModelRing& algebra, const Model& model, const Rational& count);

} // namespace stepcheck::detail::sums
