#pragma once

#include "stepcheck/expression.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace stepcheck {

namespace detail {
struct PreparedRegion;
}

/// An exact number in lowest terms. Its parts are decimal integers, which may be of any length.
struct Fraction {
    std::string numerator = "0";
    std::string denominator = "1";

    friend bool operator==(const Fraction&, const Fraction&) = default;
};

/// `constant` plus the sum of each coefficient times its quantity is `relation` 0.
struct Comparison {
    /// A quantity is nearly always a parameter, but may be a formula such as `b*p` or `log(2)`.
    std::map<std::string, Fraction> coefficients;
    Fraction constant;
    std::string relation; ///< `>`, `>=` or `=`.
    std::string text;     ///< As a person writes it: `b - c > 1/2`.
};

/// An exact set of parameter values. It is immutable and cheap to copy.
class Region {
public:
    /// The empty set.
    Region();
    explicit Region(std::shared_ptr<const detail::PreparedRegion> region) : region_(std::move(region)) {}

    /// The region that has these `comparisons()`.
    Region(const std::vector<std::string>& parameters, const std::vector<std::vector<Comparison>>& cells);

    /// The free parameters of the question, whether or not they restrict the region.
    [[nodiscard]] const std::vector<std::string>& parameters() const;
    /// The region is the union of these cells, in each of which all the comparisons hold.
    [[nodiscard]] std::vector<std::vector<Comparison>> comparisons() const;
    /// The same as text: {{"b > 1/2", "b <= 1"}}.
    [[nodiscard]] std::vector<std::vector<std::string>> cells() const;
    /// Such as `1/2 < b <= 1`, or `nowhere` or `everywhere`.
    [[nodiscard]] std::string to_string() const;
    /// Whether it is proved empty.
    [[nodiscard]] bool is_empty() const;
    /// A point that is checked to lie inside. A linear region that is not empty always has one.
    [[nodiscard]] std::optional<Values> example() const;

    /// Whether the point is proved to lie in the region. Throws InputError if it names something that is not a
    /// parameter, or lacks one that the region restricts.
    [[nodiscard]] bool contains(const Values& point) const;

private:
    std::shared_ptr<const detail::PreparedRegion> region_;
};

} // namespace stepcheck
