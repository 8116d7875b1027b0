#pragma once

#include "language/formulas/evaluate.hpp"
#include "numerics/machine/program.hpp"

namespace stepcheck::detail {

/// The terms of some sequences over a stretch of indices, computed once for all runs.
class TermTable {
public:
    explicit TermTable(std::vector<Formula> sequences);

    /// Replaces the stretch. Throws InputError if a term in it is undefined.
    void fill(std::int64_t first, std::int64_t count);
    /// One term of each sequence.
    [[nodiscard]] std::span<const double> at(std::int64_t n) const {
        return std::span(terms_).subspan(static_cast<std::size_t>(n - first_) * sequences_.size(), sequences_.size());
    }

private:
    std::vector<Formula> sequences_;
    std::vector<Program> programs_;
    Terms walker_{64};
    std::int64_t first_ = 0;
    std::vector<double> terms_;
};

} // namespace stepcheck::detail
