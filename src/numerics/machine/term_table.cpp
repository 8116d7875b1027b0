#include "numerics/machine/term_table.hpp"

#include "language/formulas/print.hpp"
#include "numerics/machine/translate.hpp"
#include "stepcheck/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace stepcheck::detail {
namespace {

/// Here the lanes are consecutive indices.
std::vector<double> terms_in_doubles(const Program& program, std::int64_t first, std::size_t count) {
    Machine machine(program);
    std::vector<double> terms;
    while (terms.size() < count) {
        auto& indices = machine.inputs()[0].values;
        std::iota(std::begin(indices), std::end(indices), static_cast<double>(first + std::ssize(terms)));
        machine.execute();
        const double* values = machine.output(0).values;
        terms.insert(terms.end(), values, values + std::min(lane_count, count - terms.size()));
    }
    return terms;
}

/// Doubles overflow in n!/n^n and cancel in e - (1 + 1/n)^n. Both grow worse with n, so the last term shows them.
bool are_reliable(const std::vector<double>& terms, const Formula& sequence, std::int64_t last) {
    constexpr double tolerance = 1e-9;
    const double expected = nearest_double(sequence, last);
    return std::ranges::all_of(terms, [](double term) { return std::isfinite(term); }) &&
           std::abs(terms.back() - expected) <= tolerance * std::abs(expected);
}

std::vector<double> walked_terms(Terms& walker, const Formula& sequence, std::int64_t first, std::size_t count) {
    constexpr long least_bits = 30;
    std::vector<double> terms;
    for (std::int64_t n = first; terms.size() < count; ++n) {
        const Ball term = walker.at(sequence, n);
        if (!term.is_finite() || (arb_rel_accuracy_bits(term.get()) < least_bits &&
                                  mag_cmp_2exp_si(arb_radref(term.get()), -2 * least_bits) > 0))
            throw InputError(fmt::format(
                "{} cannot be computed at n = {}: it is undefined there, runs to infinity, or takes too long",
                to_canonical(sequence), n));
        terms.push_back(arf_get_d(arb_midref(term.get()), ARF_RND_NEAR));
    }
    return terms;
}

double defined_term(const Formula& sequence, std::int64_t n) {
    const double term = nearest_double(sequence, n);
    if (std::isnan(term))
        throw InputError(fmt::format("{} is undefined at n = {}; start from a later index", to_canonical(sequence), n));
    return term;
}

} // namespace

TermTable::TermTable(std::vector<Formula> sequences) : sequences_(std::move(sequences)) {
    for (const Formula& sequence : sequences_) {
        Graph graph(1);
        // The terms of a sum or a recurrence come from `walker_` instead.
        const Formula in_coordinate = substitute_index(sequence.has_definition() ? Formula::index() : sequence,
                                                       Formula::parameter(coordinate_name(0)));
        programs_.push_back(compile({translate(in_coordinate, graph.inputs())}));
    }
}

void TermTable::fill(std::int64_t first, std::int64_t count) {
    const auto rows = static_cast<std::size_t>(count);
    first_ = first;
    terms_.resize(rows * sequences_.size());
    for (std::size_t column = 0; column < sequences_.size(); ++column) {
        const Formula& sequence = sequences_[column];
        const bool is_walked = sequence.has_definition();
        const std::vector<double> terms =
            is_walked ? walked_terms(walker_, sequence, first, rows) : terms_in_doubles(programs_[column], first, rows);
        const bool reliable = is_walked || are_reliable(terms, sequence, first + count - 1);
        for (std::size_t row = 0; row < rows; ++row)
            terms_[row * sequences_.size() + column] =
                reliable ? terms[row] : defined_term(sequence, first + static_cast<std::int64_t>(row));
    }
}

} // namespace stepcheck::detail
