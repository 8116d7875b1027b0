#include "interfaces/api/replies.hpp"

#include "engine/regions/comparisons.hpp"
#include "engine/regions/geometry.hpp"
#include "interfaces/api/prepared_region.hpp"
#include "language/formulas/print.hpp"
#include "numerics/evidence/second_opinion.hpp"

#include <array>

namespace stepcheck::detail {
namespace {

void add_coverage(Json& json, const Coverage& coverage) {
    const bool is_partial = coverage.kind == Coverage::Kind::up_to;
    json.add("proved", is_partial ? "up_to" : coverage.kind == Coverage::Kind::all ? "all" : "depends");
    if (is_partial)
        json.add("up_to", index_to_json(coverage.last));
}

Json end_to_json(const std::optional<IntervalEnd>& end) {
    return end ? Json::object().add("value", end->value.to_string()).add("belongs", end->belongs) : Json();
}

Json plane_point_to_json(const PlanePoint& point, const Plane& plane) {
    return Json::object().add(plane.x, point.x.to_string()).add(plane.y, point.y.to_string());
}

void add_outline(Json& reply, const Region& region, const Plane& plane) {
    const Outline outline = outline_of(region, plane);
    reply.add("bounded", outline.bounded);
    reply.add(
        "corners", Json::array(outline.corners, [&](const Corner& corner) {
            return Json::object().add("point", plane_point_to_json(corner.point, plane)).add("belongs", corner.belongs);
        }));
    reply.add("edges", Json::array(outline.edges, [&](const Edge& edge) {
                  return Json::object()
                      .add("line", to_json(to_comparison({edge.constraint.form, Relation::zero})))
                      .add("from", edge.from_is_cut ? Json() : plane_point_to_json(edge.from, plane))
                      .add("to", edge.to_is_cut ? Json() : plane_point_to_json(edge.to, plane))
                      .add("belongs", edge.belongs);
              }));
}

Json evidence_to_json(const EvidenceRow& row) {
    // In the order of `Statistic`.
    constexpr std::array names{"term", "ratio", "root", "local_exponent", "raabe", "bertrand"};
    Json json = Json::object().add("log10_n", row.power_of_ten);
    for (std::size_t i = 0; i < names.size(); ++i)
        json.add(names[i], row.values[i] ? Json(*row.values[i]) : Json());
    return json;
}

} // namespace

stepcheck::Verdict publish(Verdict verdict) {
    switch (verdict) {
    case Verdict::holds: return stepcheck::Verdict::holds;
    case Verdict::fails: return stepcheck::Verdict::fails;
    case Verdict::depends: return stepcheck::Verdict::depends;
    default: return stepcheck::Verdict::unknown;
    }
}

std::optional<stepcheck::Enclosure> publish(const std::optional<Enclosure>& enclosure) {
    if (!enclosure)
        return std::nullopt;
    return stepcheck::Enclosure{enclosure->lower, enclosure->upper, enclosure->value, enclosure->digits};
}

Json to_json(const Formula& formula) {
    return to_canonical(formula);
}

Json to_json(const Cell& cell) {
    return Json::array(comparisons_of(cell), [](const Formula& comparison) { return to_json(comparison); });
}

Json to_json(const Region& region) {
    return Json::array(region.cells(), [](const Cell& cell) { return to_json(cell); });
}

Json to_json(const Point& point) {
    Json json = Json::object();
    for (const auto& [name, value] : point)
        json.add(name, value.to_string());
    return json;
}

Json to_json(const Bindings& values) {
    Json json = Json::object();
    for (const auto& [name, value] : values)
        json.add(name, to_json(value));
    return json;
}

Json to_json(const Domain& domain) {
    Json json = Json::object().add("from", index_to_json(domain.start));
    add_coverage(json, domain.coverage);
    return json;
}

Json to_json(const Search& search) {
    Json json = Json::object().add("found", search.found.has_value());
    if (search.found)
        json.add("first", index_to_json(search.found->first))
            .add("last", search.found->last ? index_to_json(*search.found->last) : Json());
    else
        add_coverage(json, search.coverage);
    return json;
}

void add_enclosure(Json& reply, const Enclosure& enclosure) {
    reply.add("lower", enclosure.lower).add("upper", enclosure.upper);
    reply.add_text("value", enclosure.value).add("digits", enclosure.digits);
}

Json to_json(const Enclosure& enclosure) {
    Json json = Json::object();
    add_enclosure(json, enclosure);
    return json;
}

Json index_to_json(const Rational& index) {
    constexpr std::int64_t bits_of_a_double = 53;
    return index.bits() <= bits_of_a_double ? Json(Json::Number{index.to_string()}) : Json(index.to_string());
}

Cell tidied(const Cell& cell) {
    if (cell.constraints().size() <= 1)
        return cell;
    const Region region = simplified(Region(cell));
    return region.cells().size() == 1 ? region.cells().front() : cell;
}

void add_outcome(Json& reply, const Outcome& outcome, bool with_regions) {
    reply.add("verdict", to_string(publish(outcome.verdict)));
    if (with_regions)
        reply.add("holds", to_json(outcome.holds))
            .add("fails", to_json(outcome.fails))
            .add("unknown", to_json(outcome.unknown))
            .add("undefined", to_json(outcome.undefined));
}

void add_shape(Json& reply, const Region& region, const std::vector<std::string>& parameters) {
    if (parameters.empty() || region.is_empty())
        return;
    if (const std::optional<Point> point = example_point(region, {parameters.begin(), parameters.end()}))
        reply.add("example", to_json(*point));
    if (parameters.size() == 1 && region.is_linear())
        reply.add("intervals", Json::array(intervals_of(region, parameters[0]), [](const ParameterInterval& interval) {
                      return Json::object()
                          .add("lower", end_to_json(interval.lower))
                          .add("upper", end_to_json(interval.upper));
                  }));
    if (parameters.size() == 2 && region.is_linear())
        add_outline(reply, region, {parameters[0], parameters[1]});
}

void add_second_opinion(Json& reply, const Formula& term) {
    const SecondOpinion opinion = second_opinion(term);
    const bool converges = opinion.leaning == Leaning::converges;
    reply.add("second_opinion", Json::object()
                                    .add("leaning", converges                              ? "converges"
                                                    : opinion.leaning == Leaning::diverges ? "diverges"
                                                                                           : "inconclusive")
                                    .add("reason", opinion.reason)
                                    .add("rows", Json::array(opinion.rows, evidence_to_json)));
}

void add_numbers(Json& reply, const Formula& term, const SeriesAnswer& answer, const Rational& from) {
    if (term.has_parameter() || answer.verdict() == SeriesVerdict::undefined)
        return;
    add_second_opinion(reply, term);
    if (answer.verdict() == SeriesVerdict::converges)
        if (const std::optional<Enclosure> sum = enclose_convergent_sum(term, from, default_sum_digits))
            reply.add("sum", to_json(*sum));
}

} // namespace stepcheck::detail
