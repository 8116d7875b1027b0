#include "stepcheck/region.hpp"

#include "engine/regions/comparisons.hpp"
#include "interfaces/api/input.hpp"
#include "interfaces/api/prepared_region.hpp"
#include "interfaces/api/rounding.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/print.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stepcheck {
namespace detail {
namespace {

/// The slow way, for a point with a coordinate that is no plain decimal.
bool contains_formulas(const PreparedRegion& prepared, const Values& point) {
    Bindings values;
    for (const auto& [name, value] : point) {
        const Formula formula = read_constant(value, "the value of " + name);
        if (formula.has_parameter() || !evaluate(formula, 0, 256).is_finite())
            throw InputError(fmt::format("the value of {} is not a number", name));
        values.emplace(name, formula);
    }
    return locate({}, substitute(prepared.region, values)) == Membership::inside;
}

bool holds_despite_rounding(const PreparedRegion& prepared, const Values& point) {
    constexpr std::size_t short_text = 14;
    for (const auto& [name, value] : point) {
        const auto number = value.text().size() > short_text ? Rational::from_decimal(value.text()) : std::nullopt;
        for (const Rational& neighbour : number ? rounding_neighbours(*number) : std::vector<Rational>()) {
            Values moved = point;
            moved.at(name) = neighbour.to_string();
            if (!contains_formulas(prepared, moved))
                return false;
        }
    }
    return true;
}

std::shared_ptr<const PreparedRegion> prepare(const Region& region, const std::vector<std::string>& parameters) {
    const std::set<std::string> restricted = parameters_of(region);
    return std::make_shared<const PreparedRegion>(
        PreparedRegion{region, parameters, PointTest(region, {restricted.begin(), restricted.end()})});
}

} // namespace

stepcheck::Region publish(const Region& region, const std::vector<std::string>& parameters) {
    return region.is_empty() && parameters.empty() ? stepcheck::Region()
                                                   : stepcheck::Region(prepare(region, parameters));
}

Fraction publish(const Rational& number) {
    return {number.numerator().to_string(), number.denominator().to_string()};
}

std::vector<stepcheck::Comparison> publish(const Cell& cell) {
    std::vector<Constraint> constraints = cell.constraints();
    std::ranges::stable_sort(constraints, reads_before);
    std::vector<stepcheck::Comparison> comparisons;
    for (const Constraint& constraint : constraints) {
        const char* relation = constraint.relation == Relation::zero       ? "="
                               : constraint.relation == Relation::positive ? ">"
                                                                           : ">=";
        comparisons.push_back(
            {{}, publish(constraint.form.constant()), relation, to_canonical(to_comparison(constraint))});
        for (const auto& [quantity, coefficient] : constraint.form.terms())
            comparisons.back().coefficients[to_canonical(quantity)] = publish(coefficient);
    }
    return comparisons;
}

std::string to_condition_text(const Region& region) {
    std::string text;
    for (const Cell& cell : region.cells()) {
        const std::vector<Formula> items = chained_comparisons_of(cell);
        if (items.empty())
            return "everywhere";
        std::string conjunction;
        for (const Formula& item : items)
            conjunction += (conjunction.empty() ? "" : " and ") + to_canonical(item);
        text += text.empty() ? "" : " or ";
        text += items.size() > 1 && region.cells().size() > 1 ? "(" + conjunction + ")" : conjunction;
    }
    return text.empty() ? "nowhere" : text;
}

} // namespace detail

Region::Region() {
    static const std::shared_ptr<const detail::PreparedRegion> empty = detail::prepare({}, {});
    region_ = empty;
}

Region::Region(const std::vector<std::string>& parameters, const std::vector<std::vector<Comparison>>& cells) {
    using detail::Relation;
    const auto number = [](const Fraction& value) {
        return detail::read_integer(value.numerator, "a numerator") /
               detail::read_integer(value.denominator, "a denominator");
    };
    std::vector<detail::Cell> exact;
    for (const std::vector<Comparison>& cell : cells) {
        detail::Cell& whole = exact.emplace_back();
        for (const auto& [coefficients, constant, relation, text] : cell) {
            detail::LinearForm form(number(constant));
            for (const auto& [quantity, coefficient] : coefficients)
                form.add(detail::read_constant(quantity, "a quantity"), number(coefficient));
            whole = whole.with({form, relation == ">"   ? Relation::positive
                                      : relation == "=" ? Relation::zero
                                                        : Relation::nonnegative});
        }
    }
    *this = detail::publish(detail::Region::of_nonempty(std::move(exact)), parameters);
}

const std::vector<std::string>& Region::parameters() const {
    return region_->parameters;
}

std::vector<std::vector<Comparison>> Region::comparisons() const {
    std::vector<std::vector<Comparison>> cells;
    for (const detail::Cell& cell : region_->region.cells())
        cells.push_back(detail::publish(cell));
    return cells;
}

std::vector<std::vector<std::string>> Region::cells() const {
    std::vector<std::vector<std::string>> cells;
    for (const std::vector<Comparison>& cell : comparisons())
        std::ranges::transform(cell, std::back_inserter(cells.emplace_back()), &Comparison::text);
    return cells;
}

std::string Region::to_string() const {
    return detail::to_condition_text(region_->region);
}

bool Region::is_empty() const {
    return region_->region.is_empty();
}

std::optional<Values> Region::example() const {
    const std::optional<detail::Point> point =
        example_point(region_->region, {parameters().begin(), parameters().end()});
    if (!point)
        return std::nullopt;
    Values values;
    for (const auto& [name, value] : *point)
        values.emplace(name, value.to_string());
    return values;
}

bool Region::contains(const Values& point) const {
    const std::vector<std::string>& needed = region_->test.parameters();
    std::vector<detail::Rational> coordinates;
    coordinates.reserve(needed.size());
    for (const std::string& name : needed)
        if (!point.contains(name))
            throw InputError(fmt::format("the point has no value for {}", name));
    bool all_decimal = true;
    // The point and `needed` are both in order of name.
    for (const auto& [name, value] : point) {
        if (std::ranges::find(parameters(), name) == parameters().end())
            throw unknown_name("parameter", name, {parameters().begin(), parameters().end()});
        std::optional<detail::Rational> number = detail::Rational::from_decimal(value.text());
        all_decimal = all_decimal && number.has_value();
        if (all_decimal && coordinates.size() < needed.size() && needed[coordinates.size()] == name)
            coordinates.push_back(*std::move(number));
    }
    const bool is_inside = all_decimal ? region_->test(coordinates) == detail::Membership::inside
                                       : detail::contains_formulas(*region_, point);
    return is_inside && detail::holds_despite_rounding(*region_, point);
}

} // namespace stepcheck
