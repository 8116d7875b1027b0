#include "language/reading/parse.hpp"

#include "language/formulas/definitions.hpp"
#include "language/formulas/greek.hpp"
#include "language/formulas/polynomial.hpp"
#include "language/formulas/print.hpp"
#include "language/reading/code_reader.hpp"
#include "language/reading/frame.hpp"
#include "language/reading/grammar.hpp"
#include "language/reading/recurrences.hpp"
#include "language/reading/vocabulary.hpp"
#include "stepcheck/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

namespace stepcheck::detail {
namespace {

Tokens tokens_of(const Source& source, bool about_sequences = false) {
    return resolve_names(scan(source, about_sequences), source);
}

std::string stated_index(const Scope& scope) {
    return scope.index.empty() || scope.index == "n" ? scope.index : parse_name(scope.index);
}

/// One formula's text, without the frame around it.
struct Reading {
    Source source;
    Tokens tokens;
    Frame frame;
    std::optional<Formula> restriction;
    bool is_program;
    std::optional<RecurrenceText> recurrence;

    Reading(std::string_view text, const Scope& scope)
        : source(text), tokens(tokens_of(source)),
          is_program(!scope.without_index && CodeReader::is_python(tokens, source)),
          recurrence(is_program || scope.without_index ? std::nullopt : RecurrenceText::find(tokens, source)) {
        if (is_program) {
            const CodeReader::Schedule schedule = CodeReader(tokens, source, scope, "").schedule();
            frame = {.index = schedule.index.empty() ? "n" : schedule.index, .name = schedule.name};
        } else if (recurrence) {
            frame = {.index = recurrence->index(), .name = recurrence->name()};
            std::ranges::for_each(recurrence->restrictions(),
                                  [&](const Tokens& part) { add_restriction(part, scope); });
        } else if (frame = remove_frame(tokens, source, stated_index(scope), scope); frame.restriction) {
            add_restriction(*frame.restriction, scope);
        }
    }

    void add_restriction(const Tokens& part, const Scope& scope) {
        const Formula condition = Grammar(part, source, scope, frame.index).whole_condition();
        if (condition.has_index())
            source.fail(part[0].extent, "a closing condition may restrict the parameters, but not the index");
        restriction = written_form(restriction ? Formula(Op::all, {*restriction, condition}) : condition);
    }

    /// A recurrence takes the name that the question knows the sequence by.
    [[nodiscard]] Formula formula(const Scope& scope, std::optional<Op> operation = std::nullopt,
                                  const std::string& known_as = {}) const {
        if (is_program || recurrence)
            return written_form(within_limits(is_program ? CodeReader(tokens, source, scope, "").schedule().formula
                                                         : recurrence->formula(source, scope, known_as)));
        Formula result = CodeReader::has_locals(tokens)
                             ? within_limits(CodeReader(tokens, source, scope, frame.index).value())
                             : Grammar(tokens, source, scope, frame.index).whole_formula(operation);
        // A default may be written in terms of an earlier argument.
        for (std::size_t position = frame.defaults.size(); position-- > 0;)
            if (const auto& [name, value] = frame.defaults[position];
                !scope.constants.contains(name) && parameters_of(result).contains(name))
                result = within_limits(substitute(result, {{name, Grammar(value, source, scope, "").whole_formula()}}));
        if (frame.is_integer && tokens.dialect.is_c && !is_integer_valued(result, [](const Formula&) { return false; }))
            result = within_limits(find_function("trunc")->apply({result}));
        return written_form(shifted(result, -frame.shift));
    }

    void restrict(Scope& scope) const {
        if (!restriction)
            return;
        scope.restrictions.push_back(*restriction);
        std::ranges::copy(parameters_of(*restriction), std::inserter(scope.constants, scope.constants.end()));
    }

    [[nodiscard]] Formula within_limits(Formula written_out) const {
        if (written_out.size() > limits::formula_bytes || written_out.depth() > limits::tree_depth)
            throw InputError(fmt::format("written out in full, the formula is longer than {} KiB or nested too deeply",
                                         limits::formula_bytes / 1024));
        return written_out;
    }

    /// The names that could be the index of a formula in which nothing shows one.
    [[nodiscard]] std::set<std::string> possible_indexes(const Formula& formula, const Scope& scope) const {
        std::set<std::string> names =
            formula.has_index() || !frame.index.empty() ? std::set<std::string>() : parameters_of(formula);
        // Where there is a sum, only a name in its limits can be.
        Names ends;
        for (const Formula& definition : definitions_in(formula))
            std::ranges::copy(parameters_of(definition[1] + definition[2]), std::inserter(ends, ends.end()));
        std::erase_if(names, [&](const std::string& name) {
            return scope.constants.contains(name) || (formula.has_definition() && !ends.contains(name));
        });
        return names;
    }

    [[noreturn]] void ask_for_index(const std::string& name) const {
        const Token* token = tokens.find(name);
        source.fail(token != nullptr ? token->extent : Extent(),
                    fmt::format("the formula has no n, so {0} could be the index or a constant; write --index {0} for "
                                "the first, or --index n for the second",
                                name));
    }
};

/// The scope of one of the sequences. Its own names mean parameters there, as in a_k = a/(k + 1).
Scope scope_within(const std::string& sequence, Reading& reading, const Scope& shared, const Names& own_parameters) {
    Scope scope = shared;
    std::erase_if(scope.sequences, [&](const auto& name) { return name.second == sequence; });
    if (reading.is_program)
        return scope;
    const Names bound = bound_names(reading.tokens);
    for (const std::string& index : shared.indexes) {
        if (bound.contains(index))
            continue;
        const Token* token = index == reading.frame.index ? nullptr : reading.tokens.find(index);
        if (token != nullptr && reading.tokens.find(reading.frame.index) != nullptr)
            reading.source.fail(
                token->extent,
                fmt::format(
                    "{} is the index of another sequence, and here the index is {}; rename one, or give --index", index,
                    reading.frame.index));
        if (token != nullptr)
            reading.frame.index = index;
    }
    for (const auto& [name, other] : scope.sequences)
        if (const Token* token = reading.tokens.find_bare(name);
            token != nullptr && own_parameters.contains(name) && !scope.constants.contains(name))
            reading.source.fail(token->extent,
                                fmt::format("{0} could be the sequence or the parameter in its formula; write {0}({1}) "
                                            "for the sequence, or rename the parameter",
                                            name, reading.frame.index.empty() ? "n" : reading.frame.index));
    return scope;
}

/// Writes the sequences out, each after those that it uses, to refuse a circle or a formula past the limits.
void check_dependencies(const std::vector<SequenceText>& texts, const std::deque<Reading>& readings,
                        const std::vector<Formula>& formulas) {
    Bindings written_out;
    while (written_out.size() < texts.size()) {
        const std::size_t known = written_out.size();
        const auto is_known = [&](const std::string& name) { return written_out.contains(name); };
        for (std::size_t i = 0; i < texts.size(); ++i)
            if (!is_known(texts[i].name) && std::ranges::all_of(sequences_of(formulas[i]), is_known))
                written_out[texts[i].name] =
                    map_sequences(formulas[i], [&](const Formula& term) { return written_out.at(term.name()); });
        for (std::size_t i = 0; i < texts.size(); ++i)
            if (is_known(texts[i].name))
                (void)readings[i].within_limits(written_out.at(texts[i].name));
            else if (written_out.size() == known)
                throw InputError(
                    fmt::format("{} cannot be written out, because sequences are given in terms of each other",
                                texts[i].typed_name));
    }
}

} // namespace

Scope scope_of(const Names& sequences) {
    Scope scope{.index = "n"};
    for (const std::string& name : sequences)
        scope.sequences.emplace(name, name);
    return scope;
}

Formula parse_formula(std::string_view text, const Scope& scope) {
    return Reading(text, scope).formula(scope);
}

Formula parse_subject(std::string_view text, Op operation, Scope& scope) {
    Reading reading(text, scope);
    reading.restrict(scope);
    Formula formula = reading.formula(scope, operation);
    const std::set<std::string> names = reading.possible_indexes(formula, scope);
    if (names.empty())
        return formula;
    if (names.size() > 1)
        reading.ask_for_index(names.contains("x") ? "x" : *names.begin());
    reading.frame.index = *names.begin();
    return reading.formula(scope, operation);
}

std::vector<Formula> parse_sequences(const std::vector<SequenceText>& texts, Scope& scope) {
    if (texts.size() > limits::sequences)
        throw InputError(fmt::format("there are {} sequences, and the limit is {}", texts.size(), limits::sequences));
    std::deque<Reading> readings;
    Names names;
    for (const auto& [name, typed_name, text] : texts) {
        if (!names.insert(name).second)
            throw InputError(fmt::format("the sequence {} is given twice", name));
        scope.sequences[typed_name] = name;
        const Reading& reading = *naming(name, [&, &text = text] { return &readings.emplace_back(text, scope); });
        reading.restrict(scope);
        if (reading.is_program)
            scope.programs.insert(name);
        if (reading.tokens.find(reading.frame.index) != nullptr)
            scope.indexes.insert(reading.frame.index);
    }
    Names own_parameters;
    for (std::size_t i = 0; i < texts.size(); ++i) {
        // Two functions that are both called f name neither.
        const std::string& left = readings[i].frame.name;
        if (!left.empty() && !names.contains(left) &&
            std::ranges::count(readings, left, [](const Reading& other) { return other.frame.name; }) == 1)
            scope.sequences.emplace(left, texts[i].name);
        for (const std::string& own : {left, texts[i].typed_name})
            if (readings[i].tokens.find_bare(own) != nullptr && !readings[i].is_program && !readings[i].recurrence)
                own_parameters.insert(own);
    }
    std::vector<Formula> formulas;
    for (std::size_t i = 0; i < texts.size(); ++i)
        naming(texts[i].name, [&] {
            formulas.push_back(readings[i].formula(scope_within(texts[i].name, readings[i], scope, own_parameters),
                                                   std::nullopt, texts[i].name));
            for (const std::string& name : readings[i].possible_indexes(formulas.back(), scope))
                if (name == "x" || name == "m")
                    readings[i].ask_for_index(name);
        });
    for (const Formula& formula : formulas)
        std::ranges::copy(parameters_of(formula), std::inserter(scope.parameters, scope.parameters.end()));
    Bindings recurrences;
    for (const Formula& formula : formulas)
        for (const Recurrence& recurrence : recurrences_in(formula))
            if (recurrences.emplace(recurrence.name, recurrence.formula()).first->second != recurrence.formula())
                throw InputError(fmt::format("two recurrences are called {}; rename one", recurrence.name));
    if (std::ranges::any_of(formulas, &Formula::has_sequence))
        check_dependencies(texts, readings, formulas);
    return formulas;
}

Formula parse_condition(std::string_view text, const Scope& scope) {
    const Source source(text);
    return written_form(Grammar(tokens_of(source), source, scope, stated_index(scope)).whole_condition());
}

Formula parse_statement(std::string_view text, const Scope& scope) {
    const Source source(text);
    return written_form(
        Grammar(tokens_of(source, true), source, scope, stated_index(scope)).about_sequences().whole_condition());
}

Formula parse_part(std::string_view text, const Scope& scope) {
    const Source source(text);
    return written_form(
        Grammar(tokens_of(source, true), source, scope, stated_index(scope)).about_sequences().whole_formula());
}

Names names_of_terms(std::string_view statement) {
    const Source source(statement);
    const Tokens tokens = tokens_of(source, true);
    Names names;
    for (std::size_t position = 0; position < tokens.list.size(); ++position) {
        const std::string& text = tokens[position].text;
        const std::string head = text.substr(0, text.find('_'));
        const bool has_index = head == text ? tokens[position + 1].is("(") && tokens[position + 2].is_name("n") &&
                                                  tokens[position + 3].is(")")
                                            : is_listed(text.substr(head.size() + 1), "n k t");
        if (tokens[position].is_name() && has_index && is_letter_name(head) &&
            !is_listed(head, "o O Theta Omega omega H n gamma zeta Gamma"))
            names.insert(head);
    }
    return names;
}

std::string parse_name(std::string_view text) {
    const Source source(text);
    const Tokens tokens = tokens_of(source);
    if (!tokens[0].is_name() || !tokens[1].is_end()) {
        const Extent all{0, source.ascii().size()};
        source.fail(all, source.quote(all) + " is not a name");
    }
    return tokens[0].text;
}

} // namespace stepcheck::detail
