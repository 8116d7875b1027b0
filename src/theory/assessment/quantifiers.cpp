#include "theory/assessment/quantifiers.hpp"

#include "engine/search/decide.hpp"
#include "language/formulas/derivative.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <optional>
#include <span>

namespace stepcheck::detail {
namespace {

/// slope·variable + offset is in the relation to 0.
struct LinearBound {
    Formula slope;
    Formula offset;
    Relation relation = Relation::positive;
};

std::optional<LinearBound> line_of(const Constraint& constraint, const std::string& variable) {
    const Formula form = to_formula(constraint.form);
    const std::optional<Formula> slope = derivative(form, Formula::parameter(variable));
    if (!slope || parameters_of(*slope).contains(variable))
        return std::nullopt;
    return LinearBound{*slope, substitute(form, {{variable, 0}}), constraint.relation};
}

/// Fourier–Motzkin elimination, after a split on the sign of each slope.
class Projection {
public:
    Region found;

    [[nodiscard]] bool add(const Cell& cell, std::span<const LinearBound> lines,
                           const std::vector<LinearBound>& lower = {}, const std::vector<LinearBound>& upper = {}) {
        if (lines.empty())
            return add_pairs(cell, lower, upper);
        const LinearBound& line = lines.front();
        return std::ranges::all_of(decide_sign(line.slope, cell), [&](const Case<SignAnswer>& part) {
            const SignVerdict sign = part.answer.verdict();
            std::array bounds{lower, upper};
            if (sign == SignVerdict::positive || sign == SignVerdict::negative) {
                bounds[sign == SignVerdict::positive ? 0 : 1].push_back(line);
                return add(part.cell, lines.subspan(1), bounds[0], bounds[1]);
            }
            const Split free = split_by_sign(decide_sign(line.offset, part.cell), line.relation);
            return sign == SignVerdict::undefined || (sign == SignVerdict::zero && free.unknown.is_empty() &&
                                                      std::ranges::all_of(free.holds.cells(), [&](const Cell& rest) {
                                                          return add(rest, lines.subspan(1), lower, upper);
                                                      }));
        });
    }

private:
    [[nodiscard]] bool add_pairs(const Cell& cell, const std::vector<LinearBound>& lower,
                                 const std::vector<LinearBound>& upper) {
        Region region(cell);
        for (const LinearBound& low : lower)
            for (const LinearBound& high : upper) {
                const Split apart = split_by_sign(
                    decide_on(region, decide_sign, high.offset * low.slope - low.offset * high.slope, Working::none),
                    std::min(low.relation, high.relation));
                if (!apart.unknown.is_empty())
                    return false;
                region = apart.holds;
            }
        found.add(region);
        return true;
    }
};

/// Exactly where some value of the variable lies in the cell, if each constraint is linear in it.
std::optional<Region> projected(const std::string& variable, const Cell& cell) {
    if (std::optional<Region> linear = for_some(variable, Region(cell)))
        return linear;
    Cell free;
    std::vector<LinearBound> lines;
    for (const Constraint& constraint : cell.constraints()) {
        const std::optional<LinearBound> line = line_of(constraint, variable);
        if (!line)
            return std::nullopt;
        if (line->slope == 0)
            free = free.with(constraint);
        else if (line->relation != Relation::zero)
            lines.push_back(*line);
        else
            for (const int side : {1, -1})
                lines.push_back({side * line->slope, side * line->offset, Relation::nonnegative});
    }
    Projection projection;
    return projection.add(free, lines) ? std::optional(projection.found) : std::nullopt;
}

/// A subset of that: where the cell contains, for all large n, a path to infinity or to one of its plain bounds.
Region witnessed(const std::string& variable, const Cell& cell) {
    const Formula n = Formula::index();
    std::vector<Formula> paths{n, -n};
    for (const Constraint& constraint : cell.constraints())
        if (const std::optional<LinearBound> line = line_of(constraint, variable);
            line && line->slope != 0 && !line->slope.has_parameter())
            paths.push_back(((line->relation == Relation::positive ? 1 / n : 0) - line->offset) / line->slope);
    Region found;
    for (const Formula& path : paths) {
        Region region = Region::everything();
        for (const Constraint& constraint : cell.constraints())
            region =
                split_by_sign(decide_on(region, decide_sign,
                                        substitute(to_formula(constraint.form), {{variable, path}}), Working::none),
                              constraint.relation)
                    .holds;
        found.add(region);
    }
    return found;
}

} // namespace

Split eliminated(const std::string& variable, bool for_some, const Split& statement, const Region& allowed) {
    Region proved;
    Region possible;
    for (const Region* region : {for_some ? &statement.holds : &statement.fails, &statement.unknown})
        for (const Region tidy = simplified(*region); const Cell& cell : tidy.cells()) {
            const std::optional<Region> exact = projected(variable, cell);
            possible.add(exact ? *exact : shadow_of(variable, Region(cell)));
            if (region != &statement.unknown)
                proved.add(exact ? *exact : witnessed(variable, cell));
        }
    possible = simplified(intersect(possible, allowed));
    proved = simplified(intersect(proved, allowed));
    Split split{proved, subtract(allowed, possible), subtract(possible, proved), statement.reason};
    if (!for_some)
        std::swap(split.holds, split.fails);
    if (statement.unknown.is_empty() && !split.unknown.is_empty())
        split.reason = fmt::format("cannot tell whether it holds for {} {}; fix some parameters",
                                   for_some ? "some" : "every", variable);
    return split;
}

} // namespace stepcheck::detail
