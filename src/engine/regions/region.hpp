#pragma once

#include "engine/regions/cell.hpp"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace stepcheck::detail {

/// A union of cells, which may overlap. No cell is provably empty. Operations do not tidy: see `simplified`.
class Region {
public:
    /// The empty set.
    Region() = default;
    explicit Region(Cell cell) { add(std::move(cell)); }
    [[nodiscard]] static Region everything() { return Region(Cell()); }
    /// For cells that are known not to be provably empty, which spares the test.
    [[nodiscard]] static Region of_nonempty(std::vector<Cell> cells);

    /// These add to the union.
    void add(Cell cell);
    void add(const Region& other);
    [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
    /// True only if proved. A region that is not linear may be empty all the same: see `example_point`.
    [[nodiscard]] bool is_empty() const { return cells_.empty(); }
    /// Whether every quantity is a plain parameter.
    [[nodiscard]] bool is_linear() const;

private:
    std::vector<Cell> cells_;
};

[[nodiscard]] Region unite(Region x, const Region& y);
[[nodiscard]] Region intersect(const Region& x, const Region& y);
[[nodiscard]] Region subtract(const Region& x, const Region& y);
[[nodiscard]] Region complement(const Region& region);

/// True only if proved, which for linear regions is whenever it is so.
[[nodiscard]] bool includes(const Region& outer, const Region& inner);
[[nodiscard]] bool same_set(const Region& x, const Region& y);

[[nodiscard]] std::set<std::string> parameters_of(const Region& region);
/// The slice at some parameter values, or the region in other parameters.
[[nodiscard]] Region substitute(const Region& region, const Bindings& bindings);

/// Where some value of the parameter is in the region. Empty if the parameter occurs inside another quantity.
[[nodiscard]] std::optional<Region> for_some(const std::string& parameter, const Region& region);
/// A superset of that, from the constraints in which it does not.
[[nodiscard]] Region shadow_of(const std::string& parameter, const Region& region);
/// Where every value of the parameter that `range` allows, such as k > 0, is in the region. Empty likewise.
[[nodiscard]] std::optional<Region> for_every(const std::string& parameter, const Region& range, const Region& region);

/// The same set within `given`, as a person would write it: few cells, each as large as it can be, without redundant
/// conditions or those that `given` implies, and in reading order. Outside `given` it may differ.
[[nodiscard]] Region simplified(const Region& region, const Region& given = Region::everything());

} // namespace stepcheck::detail
