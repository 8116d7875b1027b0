#include "output/reports/finding_words.hpp"

#include "output/reports/region_words.hpp"
#include "theory/assessment/boundaries.hpp"
#include "theory/assessment/case_groups.hpp"
#include "theory/assessment/margin.hpp"
#include "theory/assessment/rate.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

Text numeric_answer(const Assessment& assessment, const Finding& finding, const Text& name) {
    const Verdict verdict = finding.outcome.verdict;
    if (verdict == Verdict::holds)
        return markup("#1 **holds**.", {name});
    if (verdict != Verdict::fails)
        return markup("#1 is **not decided**, because #2 could be neither proved nor refuted.",
                      {name, listing(clauses_with(verdict, assessment, finding))});
    const auto fails_itself = [&](std::size_t position) {
        return !assessment.clauses[position].is_sign && assessment.clauses[position].outcome.verdict == Verdict::fails;
    };
    if (finding.kind == Finding::Kind::condition && std::ranges::none_of(finding.clauses, fails_itself))
        return markup("The sign that #1 takes for granted **fails**: #2.", {name, failures_of(assessment, finding)});
    return markup("#1 **fails**, because #2.", {name, failures_of(assessment, finding)});
}

Text impossible(const Assessment& assessment, const Finding& finding, const Text& name) {
    std::vector<Text> clauses;
    for (const std::size_t clause : contradiction(assessment, finding))
        clauses.push_back(statement_of(assessment, clause));
    const Text reason = clauses.empty() ? Text()
                                        : ", because " + listing(clauses) +
                                              (clauses.size() == 1 ? " never holds" : " cannot hold together");
    return markup("#1 holds for **no** #2values of the parameters#3.",
                  {name, is_everything(assessment.allowed) ? "" : "allowed ", reason});
}

/// The part of a face that is clear of the cell's other faces.
Cell inside_face(const Cell& cell, const Constraint& face) {
    std::vector<Constraint> constraints = cell.constraints();
    for (Constraint& constraint : constraints) {
        if (constraint.relation != Relation::zero)
            constraint.relation = constraint.form == face.form ? Relation::zero : Relation::positive;
    }
    return Cell(std::move(constraints));
}

/// Why the clause that makes a face holds or fails on it.
Text reason_on_face(const Assessment& assessment, std::size_t position, const Cell& face, bool allowed) {
    const Clause& clause = assessment.clauses[position];
    const Condition::Kind kind = clause.condition.kind;
    if (kind == Condition::Kind::exponents ||
        !includes(allowed ? clause.outcome.holds : clause.outcome.fails, Region(face)))
        return {};
    const Text statement = statement_of(assessment, position);
    if (clause.condition != clause.asked)
        return markup(", since #1 then #2", {statement, allowed ? "holds" : "fails"});
    const Text instance = instance_in_words(assessment, position, on_cell(clause.instance, face));
    if (kind == Condition::Kind::sum_finite)
        return markup(", since then #1, which #2", {instance, allowed ? "converges" : "diverges"});
    if (kind == Condition::Kind::limit && clause.condition.relation == Op::equal &&
        !clause.condition.bound.has_parameter())
        return markup(", since then #1, which #2 to $#3$",
                      {instance, allowed ? "tends" : "does not tend", clause.condition.bound});
    if (clause.is_sign)
        return ", since then " + instance;
    if (kind == Condition::Kind::sum_infinite && allowed)
        return markup(", since then #1, which diverges", {instance});
    return markup(", since then #1, so #2 #3", {instance, statement, allowed ? "holds" : "fails"});
}

Text explain_face(const Assessment& assessment, const Finding& finding, const Cell& face, const LinearForm& form) {
    const std::optional<std::size_t> clause = clause_of_face(assessment, finding, form);
    const Region on_face(face);
    if (!clause || on_face.is_empty())
        return {};
    const Outcome& outcome = finding.outcome;
    const Text line = equation_of(form);
    if (includes(outcome.holds, on_face))
        return line + " is allowed" + reason_on_face(assessment, *clause, face, true);

    if (!intersect(outcome.unknown, on_face).is_empty())
        return line + " is not decided";
    const auto fails_there = [&](std::size_t other) {
        return includes(assessment.clauses[other].outcome.fails, on_face);
    };
    const auto other = std::ranges::find_if(finding.clauses, fails_there);
    return line + " is not allowed" +
           reason_on_face(assessment, fails_there(*clause) || other == finding.clauses.end() ? *clause : *other, face,
                          false);
}

Region closure_of(const Region& region) {
    Region closure;
    for (const Cell& cell : region.cells()) {
        std::vector<Constraint> constraints = cell.constraints();
        for (Constraint& constraint : constraints)
            constraint.relation = constraint.relation == Relation::zero ? Relation::zero : Relation::nonnegative;
        closure.add(Cell(std::move(constraints)));
    }
    return closure;
}

/// A face of one cell may lie inside another, or go on in it, so a region of several is explained line by line.
std::vector<Text> explain_lines(const Outcome& outcome) {
    const Region outside = closure_of(unite(unite(outcome.fails, outcome.unknown), outcome.undefined));
    std::vector<Text> lines;
    for (const Cell& cell : outcome.holds.cells()) {
        for (const Constraint& face : cell.constraints()) {
            const Region line(Cell({{face.form, Relation::zero}}));
            if (cell.count_equations() > 0 && face.relation != Relation::zero)
                continue;
            if (intersect(outside, Region(inside_face(cell, face))).is_empty() ||
                !intersect(outcome.unknown, line).is_empty())
                continue;
            const Region part = simplified(outcome.holds, line);
            Text words = equation_of(face.form) + (part.is_empty()       ? " is not allowed"
                                                   : is_everything(part) ? " is allowed"
                                                                         : " is allowed " + when(part));
            if (std::ranges::find(lines, words) == lines.end())
                lines.push_back(std::move(words));
        }
    }
    return lines;
}

std::vector<Explorer::Condition> conditions_to_explore(const Assessment& assessment,
                                                       const std::vector<const Finding*>& findings) {
    const Region excluded = complement(assessment.allowed);
    std::vector<Explorer::Condition> conditions;
    std::set<std::size_t> listed;
    const auto add = [&](const Text& label, const Outcome& outcome, bool is_summary) {
        conditions.push_back({label, outcome.holds, unite(outcome.unknown, excluded), is_summary});
    };
    for (const Finding* finding : findings) {
        for (const std::size_t position : finding->clauses) {
            const Clause& clause = assessment.clauses[position];
            if (listed.insert(position).second && (!clause.is_sign || clause.outcome.verdict != Verdict::holds))
                add(short_statement_of(assessment, position), clause.outcome, false);
        }
        add(name_of(*finding), finding->outcome, true);
    }
    return conditions;
}

std::optional<MarkedPoint> best_point(const Assessment& assessment) {
    const std::optional<RateFinding> rate = find_rate(assessment);
    if (!rate || !rate->best)
        return std::nullopt;
    const BestRate& best = *rate->best;
    return MarkedPoint{
        {best.point.begin(), best.point.end()},
        MarkerShape::star,
        markup(best.attained ? "best rate, $r = #1$" : R"(best rate, $r \to #1$)", {readable(best.rate)})};
}

std::optional<Figure> draw(const Assessment& assessment, const Finding& finding,
                           const std::vector<NamedRegion>& overlays, std::vector<MarkedPoint> points) {
    std::vector<const Finding*> findings{&finding};
    for (const Finding& optional : assessment.optional_findings)
        findings.push_back(&optional);
    RegionPlot plot{.unknown = finding.outcome.unknown,
                    .points = std::move(points),
                    .conditions = conditions_to_explore(assessment, findings)};
    for (const Finding* drawn : findings)
        plot.regions.push_back({name_of(*drawn), drawn->outcome.holds});
    for (const NamedRegion& overlay : overlays) {
        plot.regions.push_back(overlay);
        plot.conditions.push_back({overlay.name, overlay.region, {}, true});
    }
    if (auto best = best_point(assessment))
        plot.points.push_back(*std::move(best));
    plot.clause_at = [&](const LinearForm& form) {
        for (const Finding* drawn : findings) {
            if (const auto clause = clause_of_face(assessment, *drawn, form))
                return assessment.clauses[*clause].condition.kind == Condition::Kind::exponents
                           ? Text()
                           : short_statement_of(assessment, *clause);
        }
        return Text();
    };
    return region_figure(plot);
}

/// The same question about pure power laws. Empty if one of its conditions has a number of its own in it.
std::optional<Question> about_power_laws(const Assessment& assessment) {
    Question question = assessment.question;
    question.where.clear();
    question.from.reset();
    std::erase_if(question.set, [&](const auto& value) { return !assessment.constants.contains(value.first); });
    for (const Clause& clause : assessment.clauses) {
        for (const std::string& name : parameters_of(clause.condition)) {
            if (!assessment.constants.contains(name))
                return std::nullopt;
        }
    }
    question.sequences.clear();
    for (const AssessedSequence& sequence : assessment.sequences)
        question.sequences.push_back({sequence.role.name, power_law_of(sequence.role)});
    return question;
}

std::optional<Figure> among_power_laws(const Assessment& assessment, const Finding& finding,
                                       const std::vector<NamedRegion>& overlays) {
    const auto exponents = exponents_of(assessment);
    std::optional<Question> question = about_power_laws(assessment);
    if (exponents.size() != assessment.sequences.size() || !question || finding.outcome.verdict == Verdict::unknown)
        return std::nullopt;
    const Assessment general = assess(*std::move(question));
    const auto same = std::ranges::find(general.findings, finding.name, &Finding::name);
    const Finding& drawn = same != general.findings.end() ? *same : general.overall;
    const Bindings own(exponents.begin(), exponents.end());
    // A gain or a lower-order term can decide a clause, and the point would then mislead.
    if (substitute(drawn.outcome.holds, own).is_empty() == (finding.outcome.verdict == Verdict::holds))
        return std::nullopt;
    std::optional<Figure> figure = draw(general, drawn, overlays, {{own, MarkerShape::diamond, values_of(own)}});
    std::vector<Text> laws;
    laws.reserve(general.sequences.size());
    for (const AssessedSequence& sequence : general.sequences)
        laws.push_back(markup("$#1 = #2$", {sequence.role.symbol, sequence.typed}));
    if (figure)
        figure->caption = sentences({"The region for " + listing(laws) + ".", figure->caption});
    return figure;
}

} // namespace

Text answer_of(const Assessment& assessment, const Finding& finding) {
    const Text name = finding.kind == Finding::Kind::theorem
                          ? markup("What #1 asks of the sequences", {name_of(finding)})
                      : finding.name.empty() ? "Their conjunction"
                                             : name_of(finding);
    if (assessment.parameters.empty())
        return numeric_answer(assessment, finding, name);
    const Outcome& outcome = finding.outcome;
    if (outcome.verdict == Verdict::fails)
        return impossible(assessment, finding, name);
    const auto tidy = [&](const Region& region) { return simplified(region, assessment.allowed); };
    const Text given = is_everything(assessment.allowed) ? Text() : ", given " + conditions_of(assessment.allowed);
    if (outcome.holds.is_empty())
        return markup("#1 is **not decided** #2#3.#4",
                      {name, when(tidy(outcome.unknown), false), given,
                       outcome.fails.is_empty() ? "" : " Elsewhere it does not hold."});
    const Region holds = tidy(outcome.holds);
    if (is_everything(holds))
        return markup("#1 **holds** for all values of the parameters#2.", {name, given});
    if (outcome.unknown.is_empty())
        return markup("#1 holds exactly when **#2**#3.", {name, conditions_of(holds), given});
    return markup("#1 holds when **#2**#3. It is not decided #4.",
                  {name, conditions_of(holds), given, when(tidy(outcome.unknown), false)});
}

Text explain_boundary(const Assessment& assessment, const Finding& finding) {
    const std::vector<Cell>& cells = finding.outcome.holds.cells();
    std::vector<Text> faces = cells.size() > 1 ? explain_lines(finding.outcome) : std::vector<Text>();
    if (cells.size() == 1 && cells[0].count_equations() == 0) {
        for (const Constraint& face : cells[0].constraints())
            faces.push_back(explain_face(assessment, finding, inside_face(cells[0], face), face.form));
    }
    std::erase(faces, Text());
    constexpr std::size_t most_faces = 8;
    return faces.empty() || faces.size() > most_faces ? Text() : "On the boundary: " + join(faces, "; ") + ".";
}

std::optional<Figure> figure_of(const Assessment& assessment, const Finding& finding,
                                const std::vector<NamedRegion>& overlays) {
    return assessment.parameters.empty() ? among_power_laws(assessment, finding, overlays)
                                         : draw(assessment, finding, overlays, {});
}

} // namespace stepcheck::detail
