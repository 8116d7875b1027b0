#pragma once

#include "engine/summation/integrals.hpp"
#include "engine/summation/kernel.hpp"

namespace stepcheck::detail::sums {

/// A term's values at the start and at the end, which is 0 at infinity.
struct Ends {
    ComplexBall start;
    ComplexBall end;

    [[nodiscard]] double size() const { return std::max(start.size(), end.size()); }
};

using Terms = std::map<TailMonomial, Ends>;

/// The derivatives of a term such as 1/(x*log x*log log x) have ever more terms. This takes such terms out, and returns
/// their part of the summation formula, without the integral, from Taylor series. It leaves those for which that would
/// not reach 2^cutoff.
[[nodiscard]] ComplexBall take_logarithmic_terms(Terms& terms, WaveKernel& kernel, TailScale& scale,
                                                 Integrals& integrals, const Rational& step, double cutoff);

} // namespace stepcheck::detail::sums
