#pragma once

#include "theory/library/theorem.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>

namespace stepcheck::detail {

struct TheoryFile;

/// Throws InputError if prose that may mention these sequences cannot be typeset. See reports/theory_prose.hpp.
using ProseCheck = std::function<void(const Prose&, const Names& sequences)>;

/// The built-in theory, which is read as it is needed, and the user's files. Cheap to make and to copy.
/// Const members are safe from many threads. What they return lives as long as the library or any copy of it.
class Library {
public:
    /// Adds a file, which may refer to everything before it. Throws InputError with the file's name, line and cause.
    void add(std::string_view text, const std::string& file_name, const ProseCheck& check_prose = {});

    /// These throw InputError, with the nearest name, if there is none. `(d2)`, `A3′` and `D2⁺` are understood.
    [[nodiscard]] const Assumption& assumption(std::string_view name) const;
    [[nodiscard]] const Theorem& theorem(std::string_view id) const;

    /// These return null if there is none.
    [[nodiscard]] const Assumption* find_assumption(std::string_view name) const;
    [[nodiscard]] const Theorem* find_theorem(std::string_view id) const;
    [[nodiscard]] const Hypothesis* find_hypothesis(std::string_view name) const;
    [[nodiscard]] const Lemma* find_lemma(std::string_view id) const;
    [[nodiscard]] const Remark* find_remark(std::string_view name) const;
    [[nodiscard]] const SequenceRole* find_sequence(std::string_view name) const;

    [[nodiscard]] std::vector<const Assumption*> assumptions() const;
    [[nodiscard]] std::vector<const Theorem*> theorems() const;
    [[nodiscard]] Names sequence_names() const;

    /// What is checked, and what is proved, when the user names nothing and gives these sequences.
    [[nodiscard]] std::vector<const Assumption*> default_assumptions(const Names& sequences) const;
    [[nodiscard]] const Theorem& default_theorem(const Names& sequences) const;

private:
    std::vector<std::shared_ptr<const TheoryFile>> files_;
    /// While a built-in file is read, it sees only those before it.
    std::size_t visible_built_ins_ = SIZE_MAX;

    [[nodiscard]] static const TheoryFile& built_in(std::size_t position);
    [[nodiscard]] std::vector<const SequenceRole*> sequence_roles() const;
    /// Calls `visit` on each file in turn, reading no more of them than it takes for one call to return true.
    void visit_files(const std::function<bool(const TheoryFile&)>& visit) const;
    template <class Item>
    [[nodiscard]] const Item* find(std::vector<Item> TheoryFile::* items, std::string Item::* key,
                                   std::string_view name) const;
};

/// At most one byte more than a theory file may have. Throws InputError if it cannot be read.
[[nodiscard]] std::string text_of_theory_file(const std::filesystem::path& path);

} // namespace stepcheck::detail
