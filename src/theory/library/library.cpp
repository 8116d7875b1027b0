#include "theory/library/library.hpp"

#include "language/formulas/nearest_name.hpp"
#include "stepcheck/error.hpp"
#include "stepcheck/limits.hpp"
#include "theory/library/theory_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <mutex>

namespace stepcheck::detail {
namespace {

/// A name without the differences of case, brackets and typography that people make.
std::string folded(std::string_view name) {
    static constexpr auto spellings = std::to_array<std::pair<std::string_view, std::string_view>>({{"′", "'"},
                                                                                                    {"’", "'"},
                                                                                                    {"prime", "'"},
                                                                                                    {"⁺", "+"},
                                                                                                    {"plus", "+"},
                                                                                                    {"–", "-"},
                                                                                                    {"_", "-"},
                                                                                                    {"(", ""},
                                                                                                    {")", ""},
                                                                                                    {" ", ""}});
    std::string result;
    while (!name.empty()) {
        const auto* known =
            std::ranges::find_if(spellings, [&](const auto& pair) { return name.starts_with(pair.first); });
        if (known != spellings.end())
            result += known->second;
        else
            result += name[0] >= 'A' && name[0] <= 'Z' ? static_cast<char>(name[0] - 'A' + 'a') : name[0];
        name.remove_prefix(known != spellings.end() ? known->first.size() : 1);
    }
    return result;
}

/// The item whose name differs only in spelling. Throws if there is none.
template <class Item>
const Item& loosely_named(const std::vector<const Item*>& items, std::string Item::* key, std::string_view name,
                          std::string_view kind) {
    Names names;
    std::string listed;
    for (const Item* item : items) {
        if (folded(item->*key) == folded(name))
            return *item;
        names.insert(item->*key);
        listed += (listed.empty() ? "" : ", ") + item->*key;
    }
    const std::string hint = suggestion(name, names);
    throw InputError(
        fmt::format("there is no {} called {}{}", kind, name, hint.empty() ? "; there are " + listed : hint));
}

bool includes_all(const Names& given, const auto& needed) {
    return std::ranges::all_of(needed, [&](const std::string& name) { return given.contains(name); });
}

} // namespace

const TheoryFile& Library::built_in(std::size_t position) {
    struct Slot {
        std::once_flag read;
        TheoryFile file;
    };
    static std::vector<Slot> slots(built_in_sources().size());
    Slot& slot = slots[position];
    std::call_once(slot.read, [&] {
        Library earlier;
        earlier.visible_built_ins_ = position;
        slot.file = read_theory_file(built_in_sources()[position], earlier, {});
    });
    return slot.file;
}

void Library::visit_files(const std::function<bool(const TheoryFile&)>& visit) const {
    for (std::size_t position = 0; position < std::min(visible_built_ins_, built_in_sources().size()); ++position)
        if (visit(built_in(position)))
            return;
    for (const auto& file : files_)
        if (visit(*file))
            return;
}

void Library::add(std::string_view text, const std::string& file_name, const ProseCheck& check_prose) {
    if (text.size() > limits::theory_file_bytes)
        throw InputError(
            fmt::format("{}: a theory file can have at most {} bytes", file_name, limits::theory_file_bytes));
    files_.push_back(
        std::make_shared<const TheoryFile>(read_theory_file({file_name, text}, *this, {true, check_prose})));
}

std::string text_of_theory_file(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::string text(limits::theory_file_bytes + 1, '\0');
    file.read(text.data(), static_cast<std::streamsize>(text.size()));
    if (!file.is_open() || file.bad())
        throw InputError(
            fmt::format("cannot read the theory file {}: {}", path.string(), std::generic_category().message(errno)));
    text.resize(static_cast<std::size_t>(file.gcount()));
    return text;
}

template <class Item>
const Item* Library::find(std::vector<Item> TheoryFile::* items, std::string Item::* key, std::string_view name) const {
    const Item* result = nullptr;
    visit_files([&](const TheoryFile& file) {
        const auto found = std::ranges::find(file.*items, name, key);
        result = found == (file.*items).end() ? nullptr : &*found;
        return result != nullptr;
    });
    return result;
}

const Assumption* Library::find_assumption(std::string_view name) const {
    return find(&TheoryFile::assumptions, &Assumption::name, name);
}

const Hypothesis* Library::find_hypothesis(std::string_view name) const {
    return find(&TheoryFile::hypotheses, &Hypothesis::name, name);
}

const Lemma* Library::find_lemma(std::string_view id) const {
    return find(&TheoryFile::lemmas, &Lemma::id, id);
}

const Remark* Library::find_remark(std::string_view name) const {
    return find(&TheoryFile::remarks, &Remark::name, name);
}

const SequenceRole* Library::find_sequence(std::string_view name) const {
    for (const SequenceRole* role : sequence_roles())
        if (role->name == name)
            return role;
    return nullptr;
}

const Theorem* Library::find_theorem(std::string_view id) const {
    const auto sources = built_in_sources().first(std::min(visible_built_ins_, built_in_sources().size()));
    for (std::size_t position = 0; position < sources.size(); ++position)
        if (sources[position].name == id && built_in(position).theorem)
            return &*built_in(position).theorem;
    for (const auto& file : files_)
        if (file->theorem && file->theorem->id == id)
            return &*file->theorem;
    return nullptr;
}

const Assumption& Library::assumption(std::string_view name) const {
    const Assumption* found = find_assumption(name);
    return found != nullptr ? *found : loosely_named(assumptions(), &Assumption::name, name, "assumption");
}

const Theorem& Library::theorem(std::string_view id) const {
    const Theorem* found = find_theorem(id);
    return found != nullptr ? *found : loosely_named(theorems(), &Theorem::id, id, "theorem");
}

std::vector<const Assumption*> Library::assumptions() const {
    std::vector<const Assumption*> all;
    visit_files([&](const TheoryFile& file) {
        for (const Assumption& assumption : file.assumptions)
            all.push_back(&assumption);
        return false;
    });
    return all;
}

std::vector<const Theorem*> Library::theorems() const {
    std::vector<const Theorem*> all;
    visit_files([&](const TheoryFile& file) {
        if (file.theorem)
            all.push_back(&*file.theorem);
        return false;
    });
    return all;
}

std::vector<const SequenceRole*> Library::sequence_roles() const {
    std::vector<const SequenceRole*> roles;
    const auto add_roles = [&](const TheoryFile& file) {
        for (const SequenceRole& role : file.sequences)
            roles.push_back(&role);
    };
    if (visible_built_ins_ > 0)
        add_roles(built_in(0));
    for (const auto& file : files_)
        add_roles(*file);
    return roles;
}

Names Library::sequence_names() const {
    Names names;
    for (const SequenceRole* role : sequence_roles())
        names.insert(role->name);
    return names;
}

std::vector<const Assumption*> Library::default_assumptions(const Names& sequences) const {
    std::vector<const Assumption*> chosen;
    for (const std::string& name : built_in(0).default_assumptions) {
        const Assumption& candidate = assumption(name);
        const auto is_covered = [&](const Condition& condition) {
            return includes_all(sequences, sequences_of(condition));
        };
        // The first is always taken, so that a question without the sequences for any is told what it lacks.
        if (chosen.empty() || std::ranges::all_of(candidate.conditions, is_covered))
            chosen.push_back(&candidate);
    }
    return chosen;
}

const Theorem& Library::default_theorem(const Names& sequences) const {
    const std::vector<std::string>& ids = built_in(0).default_theorems;
    const auto found = std::find_if(ids.begin(), ids.end() - 1, [&](const std::string& id) {
        return includes_all(sequences, theorem(id).sequences);
    });
    return theorem(*found);
}

} // namespace stepcheck::detail
