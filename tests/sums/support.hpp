#pragma once

#include "engine/summation/summation.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/reading/parse.hpp"
#include "numerics/sums/enclosure.hpp"

#include <doctest/doctest.h>

namespace stepcheck::detail::testing {

inline Rational number(std::string_view text) {
    return evaluate_exactly(parse_formula(text)).value();
}

inline Ball enclose(const sums::Piece& piece, long bits) {
    return sums::enclose_sum(piece, bits, sums::Care::full).value;
}

/// A ball that is not finite overlaps everything, so the test is only as strong as both are narrow.
inline void check_agreement(const Ball& x, const Ball& y, long bits) {
    CHECK(arb_rel_accuracy_bits(x.get()) >= bits);
    CHECK(arb_rel_accuracy_bits(y.get()) >= bits);
    CHECK(arb_overlaps(x.get(), y.get()) != 0);
}

} // namespace stepcheck::detail::testing
