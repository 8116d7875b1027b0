#include "engine/summation/polynomial.hpp"

#include "language/formulas/polynomial.hpp"
#include "stepcheck/limits.hpp"

namespace stepcheck::detail::sums {

std::optional<ExactPolynomial> polynomial_of(const Formula& formula) {
    const auto constant_of = [](const Formula& constant) { return std::optional(ExactReal::of(constant)); };
    return PolynomialReader<ExactReal>{limits::summed_degree, constant_of}.read(formula);
}

Formula formula_of(const ExactPolynomial& polynomial) {
    Formula result = polynomial.back().to_formula();
    for (std::size_t k = polynomial.size() - 1; k-- > 0;) {
        result = result == 1 ? Formula::index() : result * Formula::index();
        if (!polynomial[k].is_zero())
            result = result + polynomial[k].to_formula();
    }
    return result;
}

std::optional<LinearMap> line_of(const Formula& formula) {
    const auto polynomial = formula.has_index() ? polynomial_of(formula) : std::nullopt;
    if (!polynomial || polynomial->size() != 2 || !std::ranges::all_of(*polynomial, &ExactReal::is_rational))
        return std::nullopt;
    return LinearMap{(*polynomial)[1].rational_part(), (*polynomial)[0].rational_part()};
}

} // namespace stepcheck::detail::sums
