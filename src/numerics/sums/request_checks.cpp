#include "numerics/sums/request_checks.hpp"

#include "engine/search/decide.hpp"
#include "language/formulas/definitions.hpp"

#include <fmt/core.h>
#include <stepcheck/error.hpp>

namespace stepcheck::detail::sums {

void require_no_parameter(const Formula& formula, std::string_view name) {
    if (formula.has_parameter())
        throw InputError(
            fmt::format("{0} has the free parameter {1}, so it has no numerical value; set it, as in {1}=2", name,
                        *parameters_of(formula).begin()));
}

void require_integer(const std::optional<Rational>& index, std::string_view name) {
    if (index && !index->is_integer())
        throw InputError(
            fmt::format("{} must be an integer, not {}", name, index->to_decimal().value_or(index->to_string())));
}

SeriesAnswer decide_defined_series(const Formula& term) {
    SeriesAnswer answer = decide_series(term, {}, Working::growth).front().answer;
    if (answer.verdict() == SeriesVerdict::undefined)
        throw InputError("the term is undefined for large n: " + answer.reason);
    return answer;
}

Formula closed_from(const Formula& term, const Rational& first) {
    for (const Formula& definition : definitions_in(term))
        if (definition.op() != Op::recurrence && definition[2].op() != Op::infinity)
            if (const Search empty = find_first({Op::less, {definition[2] + 1, definition[1]}}, first);
                empty.found || empty.coverage.kind != Coverage::Kind::all)
                return term;
    return with_closed_forms(term);
}

std::string assumption_about(const Domain& domain, const std::optional<Rational>& last) {
    const Rational unchecked = std::max(domain.start, domain.coverage.last + 1);
    if (domain.coverage.kind == Coverage::Kind::all || (last && *last < unchecked))
        return {};
    return fmt::format("This assumes that the terms from n = {} on are defined, which was not proved.",
                       unchecked.to_string());
}

} // namespace stepcheck::detail::sums
