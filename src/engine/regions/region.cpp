#include "engine/regions/region.hpp"

#include "engine/regions/cover.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

/// Adds disjoint pieces that make up `cell` without `hole`.
void add_difference(Cell cell, const Cell& hole, Region& result) {
    if (cell.with(hole).is_empty()) {
        result.add(std::move(cell));
        return;
    }
    for (const Constraint& constraint : hole.constraints()) {
        const std::size_t before = result.cells().size();
        for (Constraint& negation : negations_of(constraint))
            result.add(cell.with(std::move(negation)));
        if (result.cells().size() > before)
            cell = cell.with(constraint);
    }
}

bool occurs_inside_quantity(const std::string& parameter, const Constraint& constraint) {
    return std::ranges::any_of(constraint.form.terms(), [&](const LinearForm::Term& term) {
        return term.quantity.op() != Op::parameter && parameters_of(term.quantity).contains(parameter);
    });
}

/// The multiple of `pivot` that removes a quantity, added to `form`.
LinearForm cancel(const Formula& quantity, const LinearForm& form, const LinearForm& pivot) {
    return form - (form.coefficient(quantity) / pivot.coefficient(quantity)) * pivot;
}

/// Fourier-Motzkin elimination: solve an equation for the quantity, or else pair each lower bound with each upper one.
Cell eliminate(const Formula& quantity, const Cell& cell) {
    const auto side = [&](const Constraint& constraint) { return constraint.form.coefficient(quantity).sign(); };
    const auto equation = std::ranges::find_if(cell.constraints(), [&](const Constraint& constraint) {
        return constraint.relation == Relation::zero && side(constraint) != 0;
    });
    std::vector<Constraint> result;
    for (const Constraint& constraint : cell.constraints()) {
        if (equation != cell.constraints().end()) {
            result.push_back({cancel(quantity, constraint.form, equation->form), constraint.relation});
        } else if (side(constraint) == 0) {
            result.push_back(constraint);
        } else if (side(constraint) > 0) {
            for (const Constraint& upper : cell.constraints())
                if (side(upper) < 0)
                    result.push_back({cancel(quantity, constraint.form, upper.form),
                                      upper.relation == Relation::positive ? upper.relation : constraint.relation});
        }
    }
    return Cell(std::move(result));
}

} // namespace

Region Region::of_nonempty(std::vector<Cell> cells) {
    Region region;
    region.cells_ = std::move(cells);
    return region;
}

void Region::add(Cell cell) {
    if (!cell.is_empty())
        cells_.push_back(std::move(cell));
}

void Region::add(const Region& other) {
    cells_.insert(cells_.end(), other.cells_.begin(), other.cells_.end());
}

bool Region::is_linear() const {
    return std::ranges::all_of(cells_, &Cell::is_linear);
}

Region unite(Region x, const Region& y) {
    x.add(y);
    return x;
}

Region intersect(const Region& x, const Region& y) {
    Region result;
    for (const Cell& first : x.cells())
        for (const Cell& second : y.cells())
            result.add(first.with(second));
    return result;
}

Region subtract(const Region& x, const Region& y) {
    Region rest = x;
    for (const Cell& hole : y.cells()) {
        Region pieces;
        for (const Cell& cell : rest.cells())
            add_difference(cell, hole, pieces);
        rest = std::move(pieces);
    }
    return rest;
}

Region complement(const Region& region) {
    return subtract(Region::everything(), region);
}

bool includes(const Region& outer, const Region& inner) {
    return std::ranges::all_of(
        inner.cells(), [&](const Cell& cell) { return is_covered(Simplex(cell.constraints()), outer.cells()); });
}

bool same_set(const Region& x, const Region& y) {
    return includes(x, y) && includes(y, x);
}

std::set<std::string> parameters_of(const Region& region) {
    std::set<std::string> names;
    for (const Cell& cell : region.cells())
        for (const Constraint& constraint : cell.constraints())
            for (const LinearForm::Term& term : constraint.form.terms())
                names.merge(parameters_of(term.quantity));
    return names;
}

Region substitute(const Region& region, const Bindings& bindings) {
    Region result;
    for (const Cell& cell : region.cells()) {
        std::vector<Constraint> constraints;
        for (const auto& [form, relation] : cell.constraints())
            if (LinearForm image = substitute(form, bindings);
                !image.terms().empty() || !satisfies(image.constant().sign(), relation))
                constraints.push_back({std::move(image), relation});
        result.add(Cell(std::move(constraints)));
    }
    return result;
}

std::optional<Region> for_some(const std::string& parameter, const Region& region) {
    Region result;
    for (const Cell& cell : region.cells()) {
        if (std::ranges::any_of(cell.constraints(),
                                [&](const Constraint& part) { return occurs_inside_quantity(parameter, part); }))
            return std::nullopt;
        result.add(eliminate(Formula::parameter(parameter), cell));
    }
    return simplified(result);
}

Region shadow_of(const std::string& parameter, const Region& region) {
    Region relaxed;
    for (const Cell& cell : region.cells()) {
        std::vector<Constraint> constraints = cell.constraints();
        std::erase_if(constraints, [&](const Constraint& part) { return occurs_inside_quantity(parameter, part); });
        relaxed.add(Cell(std::move(constraints)));
    }
    return for_some(parameter, relaxed).value();
}

std::optional<Region> for_every(const std::string& parameter, const Region& range, const Region& region) {
    const std::optional<Region> exceptions = for_some(parameter, subtract(range, simplified(region)));
    if (!exceptions)
        return std::nullopt;
    return simplified(complement(*exceptions));
}

} // namespace stepcheck::detail
