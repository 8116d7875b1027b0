#include "language/reading/recurrences.hpp"

#include "language/formulas/evaluate.hpp"
#include "language/formulas/greek.hpp"
#include "language/formulas/polynomial.hpp"
#include "language/formulas/print.hpp"
#include "language/reading/grammar.hpp"
#include "language/reading/vocabulary.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace stepcheck::detail {
namespace {

/// `a_n`, `a_{n+1}`, `a(1)`, `a[k]` or `a^{(k)}`.
struct TermTokens {
    std::string name;
    std::string opener;
    std::string index; ///< The name that its place starts with, or empty for a number.
    std::size_t end = 0;
};

std::optional<TermTokens> term_at(const Tokens& tokens, std::size_t position) {
    const Token& token = tokens[position];
    if (!token.is_name())
        return std::nullopt;
    const Token& next = tokens[position + 1];
    if (const std::size_t underscore = token.text.rfind('_'); underscore != std::string::npos) {
        const std::string subscript = token.text.substr(underscore + 1);
        if (const bool is_number = std::ranges::all_of(subscript, is_digit);
            (is_number || index_likeness(subscript) != IndexLikeness::unlikely) && !next.is("_"))
            return TermTokens{token.text.substr(0, underscore), "_", is_number ? "" : subscript, position + 1};
    }
    const std::size_t group = position + (next.is("_") || (next.is("^") && tokens[position + 3].is("(")) ? 2 : 1);
    if (!tokens[group].is("(") && !tokens[group].is("[") && (group == position + 1 || !tokens[group].is("{")))
        return std::nullopt;
    const Token& inside = tokens[group + (next.is("^") ? 2 : 1)];
    return TermTokens{token.text, next.text, inside.is_name() ? inside.text : "", tokens.after_group(group)};
}

/// Spall's a(k + A) is a product.
bool has_other_name(const Tokens& tokens, std::size_t position, const TermTokens& term) {
    for (; position < term.end; ++position)
        if (tokens[position].is_name() && tokens[position].text != term.index)
            return true;
    return false;
}

/// The position after `=`, `:=` or `<-`, or 0.
std::size_t after_definer(const Tokens& tokens, std::size_t position) {
    if (tokens[position].is("<") && tokens[position + 1].is("-") && !tokens[position + 1].after_space)
        return position + 2;
    return tokens[position].is("=") || tokens[position].is(":=") ? position + 1 : 0;
}

std::vector<Tokens> pieces_of(const Tokens& tokens) {
    const std::size_t last = tokens.list.size() - 1;
    const bool is_in_cases = tokens[0].is("\\begin") && tokens.after_group(0) == last;
    const std::size_t end = last - (is_in_cases || tokens[last - 1].is(".") ? 1 : 0);
    std::vector<Tokens> pieces;
    std::size_t begin = is_in_cases ? 1 : 0;
    const auto cut = [&](std::size_t position, std::size_t next) {
        if (position > begin)
            pieces.push_back(tokens.slice(begin, position));
        begin = next;
    };
    for (std::size_t position = begin; position < end;) {
        const Token& token = tokens[position];
        const bool is_range =
            token.is("(") && token.after_space && tokens[position + 2].is(">=") && tokens[position + 4].is(")");
        if (!token.is_number() && is_listed(token.text, ", ; and for where with \\\\ &"))
            cut(position, position + 1);
        else if (token.starts_line || token.after_gap || is_range)
            cut(position, position);
        // The brackets of an interval need not match.
        if (token.is("\\in") && !closer_of(tokens[position + 1]).empty())
            while (position < end && !tokens[position].is(")") && !tokens[position].is("]"))
                ++position;
        position = tokens.after(position);
    }
    cut(end, end);
    return pieces;
}

/// `n ≥ 1`, `all n`, or a part of `n = 1, 2, …`.
bool is_range(const Tokens& piece, const std::string& index) {
    const std::size_t name = piece[0].is_name("all") || piece[0].is("(") ? 1 : 0;
    if (piece[0].is("\\dots") || piece[0].is_integer())
        return piece[1].is_end();
    return piece[name].is_name(index) && (piece[name + 1].is_end() || is_listed(piece[name + 1].text, ">= > = \\in")) &&
           piece.list.size() <= 2 * name + 4;
}

} // namespace

std::optional<RecurrenceText> RecurrenceText::find(const Tokens& tokens, const Source& source) {
    if (source.ascii().find_first_of("=<") == std::string_view::npos)
        return std::nullopt;
    RecurrenceText text;
    std::vector<Tokens> others;
    for (Tokens& piece : pieces_of(tokens)) {
        const std::optional<TermTokens> left = term_at(piece, 0);
        const std::size_t right = left && !left->index.empty() ? after_definer(piece, left->end) : 0;
        bool recurs = false;
        for (std::size_t position = right; right > 0 && position < piece.list.size(); ++position)
            if (const std::optional<TermTokens> term = term_at(piece, position))
                recurs |= term->name == left->name && term->opener == left->opener && term->index == left->index &&
                          !has_other_name(piece, position + 1, *term);
        if (recurs)
            text.steps_.push_back(
                {left->name, left->index, piece.slice(0, left->end), piece.slice(right, piece.list.size() - 1)});
        else
            others.push_back(std::move(piece));
    }
    if (text.steps_.empty())
        return std::nullopt;
    for (Tokens& piece : others) {
        if (text.add_start(piece) || is_range(piece, text.index()))
            continue;
        bool compares = false;
        for (std::size_t position = 0; position < piece.list.size() - 1; position = piece.after(position))
            compares |= is_listed(piece[position].text, "< <= = > >= \\in");
        if (piece[0].extent.begin == tokens[0].extent.begin && !compares)
            text.subject_ = std::move(piece);
        else
            text.restrictions_.push_back(std::move(piece));
    }
    return text;
}

/// `a(1) = 1`, or `a_1 = a_2 = 1`.
bool RecurrenceText::add_start(const Tokens& piece) {
    const std::size_t known = starts_.size();
    std::size_t position = 0;
    while (const std::optional<TermTokens> term = term_at(piece, position)) {
        if (!term->index.empty() || after_definer(piece, term->end) == 0 ||
            std::ranges::count(steps_, term->name, &Equation::name) == 0)
            break;
        starts_.push_back({term->name, "", piece.slice(position, term->end)});
        position = after_definer(piece, term->end);
    }
    for (std::size_t added = known; added < starts_.size(); ++added)
        starts_[added].right = piece.slice(position, piece.list.size() - 1);
    return starts_.size() > known;
}

Formula RecurrenceText::recurrence(const Equation& equation, const Source& source, const Scope& scope,
                                   const Bindings& known) const {
    const std::string& name = equation.name;
    const auto read = [&](const Tokens& tokens) {
        return Grammar(tokens, source, scope, equation.index).in_recurrence(name).whole_formula();
    };
    const Extent extent{equation.left[0].extent.begin, equation.right.list.back().extent.end};
    const auto offset_of = [&](const Formula& term) {
        const std::optional<Coefficients> line = coefficients_of(term[0]);
        if (!line || line->size() != 2 || line->back() != 1)
            source.fail(extent,
                        fmt::format("a recurrence may use only the terms just before, such as {0}({1}) and {0}({1}-1)",
                                    name, equation.index));
        return line->front();
    };
    std::map<Rational, Formula> starts;
    for (const Equation& start : starts_)
        if (start.name == name) {
            const Formula value = read(start.right);
            if (value.has_index() || value.has_sequence() ||
                !starts.emplace(evaluate_exactly(read(start.left)[0]).value_or(0), value).second)
                source.fail(start.left[0].extent, "a first term must be a constant, and be given once");
        }
    // A first term of which only a range is given, as in a_1 > 0, is a parameter.
    for (const Tokens& restriction : starts.empty() ? restrictions_ : std::vector<Tokens>())
        for (const int place : {0, 1})
            if (const std::string start = fmt::format("{}_{}", name, place); restriction.find(start) != nullptr)
                starts.emplace(place, Formula::parameter(start));

    const Rational lead = offset_of(read(equation.left));
    std::size_t order = 1;
    Recurrence sequence{.name = name, .subscripted = is_greek(name)};
    sequence.step = shifted(
        map_sequences(
            read(equation.right),
            [&](const Formula& term) {
                if (term.name() != name &&
                    (known.contains(term.name()) || std::ranges::count(steps_, term.name(), &Equation::name) > 0)) {
                    if (!known.contains(term.name()))
                        source.fail(extent, fmt::format("{} uses {}, whose recurrence must come before its own", name,
                                                        term.name()));
                    return substitute_index(known.at(term.name()), term[0]);
                }
                if (term.name() != name)
                    return term;
                if (const auto start =
                        term[0].has_index() ? starts.end() : starts.find(evaluate_exactly(term[0]).value_or(0));
                    start != starts.end())
                    return start->second;
                const Rational lag = lead - 1 - offset_of(term);
                if (lag < 0 || lag >= limits::recurrence_order)
                    source.fail(
                        extent,
                        fmt::format("the left side must be the latest term, and the right side may go back {} terms",
                                    limits::recurrence_order));
                order = std::max(order, static_cast<std::size_t>(lag.to_integer().value()) + 1);
                return Recurrence::earlier(static_cast<std::size_t>(lag.to_integer().value()));
            }),
        1 - lead);

    sequence.first = starts.empty() ? 1 : starts.begin()->first;
    for (Rational place = sequence.first; sequence.starts.size() < order; place += 1) {
        if (!starts.contains(place))
            source.fail(extent, fmt::format("the recurrence needs {0} {1}({2}), which can change the answer; add it "
                                            "after a comma, as in {1}({2}) = 1",
                                            order == 1 ? "its first term" : "the term", name, place.to_string()));
        sequence.starts.push_back(starts.at(place));
    }
    if (starts.size() > order)
        source.fail(extent, fmt::format("the recurrence needs {} first term{}, but {} are given", order,
                                        order == 1 ? "" : "s", starts.size()));
    return sequence.formula();
}

Formula RecurrenceText::formula(const Source& source, const Scope& scope, const std::string& known_as) const {
    Scope inner = scope;
    for (const Equation& step : steps_)
        inner.sequences.insert_or_assign(step.name, step.name);
    Bindings known;
    for (const Equation& step : steps_)
        if (!known.emplace(step.name, recurrence(step, source, inner, known)).second)
            source.fail(step.left[0].extent, step.name + " has two recurrences");
    if (subject_)
        return map_sequences(
            Grammar(*subject_, source, inner, index()).in_recurrence("").whole_formula(), [&](const Formula& term) {
                return known.contains(term.name()) ? Recurrence::of(known.at(term.name())).at(term[0]) : term;
            });
    Recurrence last = Recurrence::of(known.at(steps_.back().name));
    if (!known_as.empty() && steps_.size() == 1)
        std::tie(last.name, last.subscripted) = std::pair(known_as, is_greek(known_as));
    return last.formula();
}

} // namespace stepcheck::detail
