#include "theory/library/theory_file.hpp"

#include "language/formulas/nearest_name.hpp"
#include "language/formulas/print.hpp"
#include "language/reading/parse.hpp"
#include "theory/library/toml_section.hpp"
#include "theory/library/where.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stepcheck::detail {
namespace {

constexpr std::string_view format_version = "1";

template <class Item>
const Item* named(const std::vector<Item>& items, std::string Item::* key, std::string_view name) {
    const auto found = std::ranges::find(items, name, key);
    return found == items.end() ? nullptr : &*found;
}

template <class Item>
void append_new(std::vector<Item>& items, const std::vector<Item>& more) {
    for (const Item& item : more)
        if (std::ranges::find(items, item) == items.end())
            items.push_back(item);
}

/// What the steps of one proof may refer to, besides lemmas and theorems.
struct ProofScope {
    Names hypotheses;
    std::vector<Condition> clauses;
};

class FileReader {
public:
    FileReader(const Library& earlier, const ReadOptions& options)
        : earlier_(earlier), options_(options), sequences_(earlier.sequence_names()) {}

    TheoryFile read(const TomlSection& root) {
        const std::optional<TomlString> version = root.optional("format");
        if (!version)
            root.start().refuse(fmt::format("a theory file must start with: format = {}", format_version));
        if (version->text != format_version)
            version->refuse(
                fmt::format("this version of stepcheck reads format {}, not {}", format_version, version->text));
        if (options_.is_users)
            root.allow_only({"format", "sequence", "constant", "assumption", "hypothesis", "lemma", "theorem", "step",
                             "route", "remark", "rate"});
        for (const TomlSection& section : root.sections("sequence"))
            file_.sequences.push_back(sequence(section));
        for (const TomlSection& section : root.sections("constant"))
            constants_.push_back(constant(section));
        for (const TomlSection& section : root.sections("assumption"))
            file_.assumptions.push_back(assumption(section));
        for (const TomlSection& section : root.sections("hypothesis"))
            file_.hypotheses.push_back(hypothesis(section));
        for (const TomlSection& section : root.sections("lemma"))
            file_.lemmas.push_back(lemma(section));
        read_theorem(root);
        if (const auto defaults = root.section("defaults")) {
            file_.default_assumptions = texts(defaults->strings("assumptions"));
            file_.default_theorems = texts(defaults->strings("theorems"));
        }
        return std::move(file_);
    }

private:
    const Library& earlier_;
    const ReadOptions& options_;
    TheoryFile file_;
    std::vector<TheoremConstant> constants_;
    /// The sequences that conditions and prose may mention at this point.
    Names sequences_;

    static std::vector<std::string> texts(const std::vector<TomlString>& strings) {
        std::vector<std::string> result;
        std::ranges::transform(strings, std::back_inserter(result), &TomlString::text);
        return result;
    }

    [[nodiscard]] Prose prose(const std::optional<TomlString>& source) const {
        if (!source)
            return {};
        if (options_.check_prose)
            source->read([&](const std::string& text) { options_.check_prose(text, sequences_); });
        return source->text.substr(0, source->text.find_last_not_of(" \n") + 1);
    }

    /// `is_taken` is called only where names are checked against other files.
    std::string new_name(const TomlString& name, bool is_here, const std::function<bool()>& is_taken) const {
        if (is_here || (options_.is_users && is_taken()))
            name.refuse(fmt::format("the name {} is taken already", name.text));
        return name.text;
    }

    void require_known(const TomlString& source, const auto& parameters) const {
        for (const std::string& name : parameters)
            if (named(constants_, &TheoremConstant::name, name) == nullptr)
                source.refuse(fmt::format("{} is neither a sequence in use here nor a [[constant]]{}", name,
                                          suggestion(name, sequences_)));
    }

    [[nodiscard]] std::vector<Condition> conditions(const TomlSection& section, std::string_view key) const {
        std::vector<Condition> result;
        for (const TomlString& source : section.strings(key))
            for (Condition& condition :
                 source.read([&](const auto& text) { return parse_conditions(text, scope_of(sequences_)); })) {
                require_known(source, parameters_of(condition));
                result.push_back(std::move(condition));
            }
        return result;
    }

    SequenceRole sequence(const TomlSection& section) {
        section.allow_only({"name", "symbol", "exponent", "grows", "meaning", "sign"});
        const TomlString name = section.required("name");
        SequenceRole role{.name = name.read(parse_name), .grows = section.flag("grows")};
        if (!sequences_.insert(role.name).second)
            name.refuse(fmt::format("the name {} is taken already", name.text));
        const TomlString symbol = section.optional("symbol").value_or(TomlString{role.name + "(n)"});
        const std::size_t suffix = symbol.text.ends_with("(n)") ? 3 : symbol.text.ends_with("_n") ? 2 : 0;
        if (suffix == 0)
            symbol.refuse("a symbol ends in (n) or _n");
        const std::size_t stem = symbol.text.size() - suffix;
        role.symbol = symbol.read([&](const auto& text) {
            return Formula::named(Op::term, parse_name(text.substr(0, stem)), {Formula::index()}, suffix == 2);
        });
        const TomlString exponent = section.required("exponent");
        role.exponent = exponent.read(parse_name);
        for (const std::string& other : sequences_)
            if (other != role.name && role_named(other).exponent == role.exponent)
                exponent.refuse(fmt::format("{} is the exponent of {} already", role.exponent, other));
        role.meaning = prose(section.optional("meaning"));
        role.sign = conditions(section, "sign");
        for (const Condition& condition : role.sign)
            if (sequences_of(condition) != Names{role.name} || !parameters_of(condition).empty())
                section.start().refuse(fmt::format("the sign of {0} can mention only {0}", role.name));
        return role;
    }

    [[nodiscard]] TheoremConstant constant(const TomlSection& section) const {
        section.allow_only({"name", "symbol", "meaning", "default", "range"});
        const TomlString name = section.required("name");
        TheoremConstant result{.name = name.read(parse_name)};
        if (sequences_.contains(result.name) || named(constants_, &TheoremConstant::name, result.name) != nullptr)
            name.refuse(fmt::format("the name {} is taken already", name.text));
        result.symbol = section.optional("symbol").value_or(name).read(parse_name);
        result.meaning = prose(section.optional("meaning"));
        const TomlString value = section.required("default");
        result.default_value =
            value.read([](const auto& text) { return parse_formula(text, {.without_index = true}); });
        if (result.default_value.has_parameter())
            value.refuse("a default is a number");
        if (const auto range = section.optional("range")) {
            result.range = range->read([](const auto& text) { return parse_condition(text); });
            if (parameters_of(*result.range) != std::set{result.name})
                range->refuse(fmt::format("the range of {0} is a condition on {0} alone", result.name));
            if (!can_hold(substitute(*result.range, {{result.name, result.default_value}})))
                value.refuse("the default is out of range");
        }
        return result;
    }

    [[nodiscard]] const Assumption& assumption_named(const TomlString& name) const {
        const Assumption* own = named(file_.assumptions, &Assumption::name, name.text);
        return own != nullptr ? *own : *name.read([&](const auto& text) { return &earlier_.assumption(text); });
    }

    [[nodiscard]] const Hypothesis& hypothesis_named(const TomlString& name) const {
        const Hypothesis* found = named(file_.hypotheses, &Hypothesis::name, name.text);
        found = found != nullptr ? found : earlier_.find_hypothesis(name.text);
        if (found == nullptr)
            name.refuse(fmt::format("there is no [[hypothesis]] called {}", name.text));
        return *found;
    }

    static void adopt(std::vector<TheoremConstant>& constants, const TheoremConstant& constant) {
        if (named(constants, &TheoremConstant::name, constant.name) == nullptr)
            constants.push_back(constant);
    }

    [[nodiscard]] Assumption assumption(const TomlSection& section) const {
        section.allow_only({"name", "includes", "conditions"});
        const TomlString name = section.required("name");
        Assumption result{new_name(name, named(file_.assumptions, &Assumption::name, name.text) != nullptr,
                                   [&] { return earlier_.find_assumption(name.text) != nullptr; })};
        for (const TomlString& included : section.strings("includes")) {
            append_new(result.conditions, assumption_named(included).conditions);
            for (const TheoremConstant& constant : assumption_named(included).constants)
                adopt(result.constants, constant);
        }
        for (const Condition& condition : conditions(section, "conditions")) {
            append_new(result.conditions, {condition});
            for (const std::string& constant : parameters_of(condition))
                adopt(result.constants, *named(constants_, &TheoremConstant::name, constant));
        }
        if (result.conditions.empty())
            name.refuse(fmt::format("the assumption {} has no conditions", name.text));
        return result;
    }

    /// A hypothesis may hide one of an earlier file, since every paper has its own (A1).
    [[nodiscard]] Hypothesis hypothesis(const TomlSection& section) const {
        section.allow_only({"name", "same_as", "text", "note"});
        const TomlString name = section.required("name");
        const auto original = section.optional("same_as");
        Hypothesis result = original ? hypothesis_named(*original)
                                     : Hypothesis{"", prose(section.required("text")), prose(section.optional("note"))};
        result.name =
            new_name(name, named(file_.hypotheses, &Hypothesis::name, name.text) != nullptr, [] { return false; });
        return result;
    }

    [[nodiscard]] bool is_result(std::string_view id) const {
        return named(file_.lemmas, &Lemma::id, id) != nullptr || earlier_.find_theorem(id) != nullptr ||
               earlier_.find_lemma(id) != nullptr;
    }

    std::string new_result_id(const TomlString& id) const {
        return new_name(id, named(file_.lemmas, &Lemma::id, id.text) != nullptr, [&] { return is_result(id.text); });
    }

    [[nodiscard]] ProofStep step(const TomlSection& section, const ProofScope& scope) const {
        for (const TomlString& used : section.strings("uses"))
            if (!scope.hypotheses.contains(used.text) && !is_result(used.text))
                used.refuse(fmt::format("the step uses {}, which is not a hypothesis of this result, a lemma or an "
                                        "earlier theorem{}",
                                        used.text, suggestion(used.text, scope.hypotheses)));
        std::vector<Condition> needs = conditions(section, "needs");
        for (const Condition& condition : needs)
            if (std::ranges::find(scope.clauses, condition) == scope.clauses.end())
                section.strings("needs")[0].refuse(
                    fmt::format("the step needs {}, which is not written so in any assumption that is decided",
                                to_canonical(condition)));
        append_new(needs, conditions(section, "derives"));
        return {section.optional("proves").value_or(TomlString{}).text,
                prose(section.required("text")),
                texts(section.strings("uses")),
                needs,
                prose(section.optional("breaks")),
                prose(section.optional("full"))};
    }

    [[nodiscard]] std::vector<ProofStep> steps(const TomlSection& parent, const ProofScope& scope) const {
        std::vector<ProofStep> result;
        for (const TomlSection& section : parent.sections("step")) {
            section.allow_only({"proves", "text", "uses", "needs", "derives", "breaks", "full"});
            result.push_back(step(section, scope));
        }
        return result;
    }

    [[nodiscard]] Lemma lemma(const TomlSection& section) const {
        section.allow_only({"id", "title", "statement", "source", "step"});
        return {new_result_id(section.required("id")), prose(section.required("title")),
                prose(section.required("statement")), steps(section, {}), prose(section.optional("source"))};
    }

    [[nodiscard]] const SequenceRole& role_named(const std::string& name) const {
        const SequenceRole* own = named(file_.sequences, &SequenceRole::name, name);
        return own != nullptr ? *own : *earlier_.find_sequence(name);
    }

    std::vector<Hypothesis> assumed(const TomlSection& section, ProofScope& scope) const {
        std::vector<Hypothesis> result;
        for (const TomlString& name : section.strings("assumed")) {
            result.push_back(hypothesis_named(name));
            scope.hypotheses.insert(name.text);
        }
        return result;
    }

    /// Brings an assumption into a theorem.
    const Assumption& decided(const TomlString& name, ProofScope& scope) {
        const Assumption& result = assumption_named(name);
        scope.hypotheses.insert(result.name);
        append_new(scope.clauses, result.conditions);
        for (const TheoremConstant& constant : result.constants)
            adopt(constants_, constant);
        return result;
    }

    void require_in_use(const TomlString& name, const std::vector<Condition>& borrowed) const {
        for (const Condition& condition : borrowed)
            if (!std::ranges::includes(sequences_, sequences_of(condition)))
                name.refuse(fmt::format("{} mentions a sequence that this theorem does not use", name.text));
    }

    Route route(const TomlSection& section, ProofScope scope) {
        section.allow_only({"decided", "assumed", "text", "uses", "needs", "full"});
        Route result{.assumed = assumed(section, scope)};
        if (const auto name = section.optional("decided")) {
            result.decided = decided(*name, scope);
            require_in_use(*name, result.decided->conditions);
        }
        if (!result.decided && result.assumed.empty())
            section.start().refuse("a route needs decided or assumed");
        result.step = step(section, scope);
        return result;
    }

    Remark remark(const TomlSection& section) {
        if (const auto name = section.optional("same_as")) {
            section.allow_only({"same_as"});
            const Remark* earlier = earlier_.find_remark(name->text);
            if (earlier == nullptr)
                name->refuse(fmt::format("there is no [[remark]] called {}", name->text));
            require_in_use(*name, earlier->when);
            require_in_use(*name, earlier->unless);
            return *earlier;
        }
        section.allow_only({"name", "text", "when", "unless"});
        Remark result{prose(section.required("text")), conditions(section, "when"), conditions(section, "unless")};
        if (const auto name = section.optional("name")) {
            result.name = new_name(*name, named(file_.remarks, &Remark::name, name->text) != nullptr,
                                   [&] { return earlier_.find_remark(name->text) != nullptr; });
            file_.remarks.push_back(result);
        }
        return result;
    }

    [[nodiscard]] Rate rate(const TomlSection& section) {
        if (const auto id = section.optional("same_as")) {
            section.allow_only({"same_as"});
            const Theorem& other = *id->read([&](const auto& text) { return &earlier_.theorem(text); });
            if (!other.rate ||
                !std::ranges::includes(sequences_, Names(other.sequences.begin(), other.sequences.end())))
                id->refuse(fmt::format("{} has no rate in this theorem's sequences", other.id));
            for (const TheoremConstant& constant : other.constants)
                adopt(constants_, constant);
            return *other.rate;
        }
        section.allow_only({"least_of", "valid", "error", "assumes", "gain_when", "gain"});
        Rate result{{},
                    conditions(section, "valid"),
                    prose(section.required("error")),
                    prose(section.optional("assumes")),
                    conditions(section, "gain_when"),
                    prose(section.optional("gain"))};
        for (const TomlString& source : section.strings("least_of")) {
            const Formula term = source.read([&](const auto& text) { return parse_part(text, scope_of(sequences_)); });
            require_known(source, parameters_of(term));
            if (term.has_index() || contains(term, Op::infinity))
                source.refuse("a rate is a formula in exponent(...), and cannot contain n");
            result.terms.push_back(term);
        }
        if (result.terms.empty())
            section.start().refuse("least_of is missing");
        return result;
    }

    /// Narrows `sequences_` to those that the theorem's clauses mention, and adds their signs to the scope.
    std::vector<std::string> sequences_in_use(ProofScope& scope) {
        sequences_.clear();
        for (const Condition& condition : scope.clauses)
            sequences_.merge(sequences_of(condition));
        for (const std::string& name : sequences_)
            append_new(scope.clauses, role_named(name).sign);
        return {sequences_.begin(), sequences_.end()};
    }

    void read_statement(const TomlSection& section, Theorem& theorem, ProofScope& scope) {
        for (const TomlString& name : section.strings("decided")) {
            if (scope.hypotheses.contains(assumption_named(name).name))
                name.refuse(fmt::format("{} is listed twice", name.text));
            theorem.decided.push_back(decided(name, scope));
        }
        if (theorem.decided.empty())
            section.start().refuse("decided is missing: name at least one [[assumption]]");
        theorem.sequences = sequences_in_use(scope);
        theorem.assumed = assumed(section, scope);
        theorem.title = prose(section.required("title"));
        theorem.source = prose(section.optional("source"));
        theorem.summarised = section.flag("summarised");
        theorem.recursion = prose(section.required("recursion"));
        theorem.conclusion = prose(section.required("conclusion"));
        theorem.addendum = prose(section.optional("addendum"));
        theorem.every_term = conditions(section, "every_term");
        for (const Condition& condition : theorem.every_term)
            if (condition.kind != Condition::Kind::eventually)
                section.strings("every_term")[0].refuse("every_term takes comparisons, such as a <= 1");
        if (const auto labels = section.section("also_labelled"))
            for (const std::string& name : labels->keys()) {
                if (!scope.hypotheses.contains(name))
                    labels->required(name).refuse(fmt::format("{} is not a hypothesis of this theorem", name));
                theorem.also_labelled[name] = labels->required(name).text;
            }
    }

    void read_theorem(const TomlSection& root) {
        const std::optional<TomlSection> section = root.section("theorem");
        if (!section) {
            for (const std::string& key : root.keys())
                if (key == "step" || key == "route" || key == "remark" || key == "rate")
                    root.start().refuse(fmt::format("the file has a {} but no [theorem]", key));
            return;
        }
        section->allow_only({"id", "title", "source", "summarised", "recursion", "decided", "assumed", "also_labelled",
                             "every_term", "conclusion", "addendum", "proof_title", "setup", "background"});
        Theorem theorem{.id = new_result_id(section->required("id"))};
        ProofScope scope;
        read_statement(*section, theorem, scope);
        theorem.proof_title = prose(section->optional("proof_title"));
        theorem.setup = prose(section->optional("setup"));
        theorem.steps = steps(root, scope);
        for (const TomlSection& part : root.sections("route"))
            theorem.routes.push_back(route(part, scope));
        for (const TomlSection& part : root.sections("remark"))
            theorem.remarks.push_back(remark(part));
        if (!theorem.routes.empty() && theorem.routes.back().decided)
            root.sections("route").back().start().refuse(
                "the last route must be open whenever the theorem applies, so it cannot have decided");
        if (const auto part = root.section("rate"))
            theorem.rate = rate(*part);
        for (const TomlString& id : section->strings("background")) {
            if (named(file_.lemmas, &Lemma::id, id.text) == nullptr && earlier_.find_lemma(id.text) == nullptr)
                id.refuse(fmt::format("there is no [[lemma]] called {}", id.text));
            theorem.background.push_back(id.text);
        }
        theorem.constants = constants_;
        file_.theorem = std::move(theorem);
    }
};

} // namespace

TheoryFile read_theory_file(const TheorySource& source, const Library& earlier, const ReadOptions& options) {
    return FileReader(earlier, options).read(TomlSection::parse(source.text, source.name));
}

} // namespace stepcheck::detail
