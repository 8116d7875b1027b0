#include "numerics/sums/sum.hpp"

#include "engine/search/decide.hpp"
#include "engine/summation/closed_form.hpp"
#include "engine/summation/summation.hpp"
#include "engine/unfolding/constants.hpp"
#include "language/formulas/evaluate.hpp"
#include "numerics/domain/early_terms.hpp"
#include "numerics/sums/enclosure.hpp"
#include "numerics/sums/request_checks.hpp"
#include "stepcheck/limits.hpp"

#include <fmt/core.h>
#include <stepcheck/error.hpp>

namespace stepcheck::detail {
namespace {

void check(const SumRequest& request) {
    if (request.digits < 1 || request.digits > limits::sum_digits)
        throw InputError(
            fmt::format("the number of digits must be between 1 and {}, not {}", limits::sum_digits, request.digits));
    sums::require_no_parameter(request.term, "the term");
    sums::require_integer(request.from, "the first index");
    sums::require_integer(request.to, "the last index");
}

/// Terms past the end of a partial sum may be undefined.
Domain domain_of(const SumRequest& request) {
    const Formula counted =
        request.to ? Formula(Op::if_else, {Formula(Op::less_equal, {Formula::index(), *request.to}), request.term, 0})
                   : request.term;
    Domain domain = find_domain(counted, request.from);
    const Rational& first = domain.start;
    if (request.to && *request.to < first)
        throw InputError(fmt::format("the last index, {}, comes before the first{}, {}", request.to->to_string(),
                                     request.from ? "" : " at which the terms are defined", first.to_string()));
    return domain;
}

std::string shortfall_of(const std::optional<Enclosure>& enclosure, std::int64_t asked) {
    if (!enclosure)
        return "No digit is proved: no bound on the remaining terms was found within the limit on work.";
    if (enclosure->digits == asked)
        return {};
    if (enclosure->lower.starts_with('-') && !enclosure->upper.starts_with('-'))
        return "No significant digit is proved, since the bounds have 0 between them. The sum may be exactly 0.";
    return fmt::format("{} of the {} digits asked for {} proved: the bounds came no closer within the limit on work.",
                       enclosure->digits == 0 ? "None" : fmt::format("Only {}", enclosure->digits), asked,
                       enclosure->digits <= 1 ? "is" : "are");
}

} // namespace

SumAnswer certified_sum(const SumRequest& request) {
    check(request);
    SumAnswer answer{request};
    const Domain domain = domain_of(request);
    answer.request.from = domain.start;
    answer.series = request.to ? decide_series(request.term, {}, Working::growth).front().answer
                               : sums::decide_defined_series(request.term);
    if (!request.to && answer.series.verdict() != SeriesVerdict::converges)
        return answer;

    const sums::Piece piece{sums::closed_from(request.term, domain.start), *answer.request.from, request.to};
    answer.closed_form = sums::closed_form_of(piece, simplify);
    const long bits = sums::bits_for(request.digits);
    sums::TailSum found = answer.closed_form == 0 ? sums::TailSum{Ball(2), SumMethod::closed_form}
                                                  : sums::enclose_sum(piece, bits, sums::Care::full);
    // Terms that cancel can leave few digits.
    if (answer.closed_form && arb_rel_accuracy_bits(found.value.get()) < bits)
        if (Ball exact = evaluate(*answer.closed_form, 0, 4 * bits); arb_rel_accuracy_bits(exact.get()) >= bits)
            found = {std::move(exact), SumMethod::closed_form};
    answer.enclosure = sums::to_enclosure(found.value, request.digits);
    answer.method = found.method;
    answer.shortfall = !answer.enclosure && piece.term.has_definition()
                           ? "No digit is proved: the terms come from a sum, product or recurrence without a closed "
                             "form, so they can only be added one by one. Give a last index of moderate size."
                           : shortfall_of(answer.enclosure, request.digits);
    answer.assumption = sums::assumption_about(domain, request.to);
    return answer;
}

Ball value_of_constant(const Formula& constant, long precision) {
    return enclose_constant(constant,
                            constant.has_definition() ? std::min(precision, limits::endless_precision) : precision);
}

std::optional<Enclosure> enclose_convergent_sum(const Formula& term, const Rational& from, std::int64_t digits) {
    return sums::to_enclosure(
        sums::enclose_sum({sums::closed_from(term, from), from}, sums::bits_for(digits), sums::Care::glance).value,
        digits);
}

} // namespace stepcheck::detail
