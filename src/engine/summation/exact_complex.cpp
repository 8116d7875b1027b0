#include "engine/summation/exact_complex.hpp"

#include "engine/asymptotics/lowering.hpp"

namespace stepcheck::detail::sums {

ExactReal settled(const ExactReal& x) {
    if (x.is_monomial())
        return x;
    if (const auto exact = exact_value(x.to_formula()))
        return *exact;
    const Ball value = x.enclose(128);
    return !value.is_positive() && !value.is_negative() && sign_of_constant(x.to_formula()) == 0 ? ExactReal() : x;
}

} // namespace stepcheck::detail::sums
