#include "stepcheck/theory.hpp"

#include "output/reports/theory_prose.hpp"
#include "theory/library/library.hpp"

namespace stepcheck {

void Theory::add_file(const std::filesystem::path& path) {
    add_text(detail::text_of_theory_file(path), path.string());
}

void Theory::add_text(std::string_view toml, const std::string& name) {
    detail::Library extended = library();
    extended.add(toml, name, detail::check_prose);
    library_ = std::make_shared<const detail::Library>(std::move(extended));
    sources_.emplace_back(toml, name);
}

std::vector<std::string> Theory::assumption_names() const {
    std::vector<std::string> names;
    for (const detail::Assumption* assumption : library().assumptions())
        names.push_back(assumption->name);
    return names;
}

std::vector<std::string> Theory::theorem_ids() const {
    std::vector<std::string> ids;
    for (const detail::Theorem* theorem : library().theorems())
        ids.push_back(theorem->id);
    return ids;
}

detail::Library Theory::library() const {
    return library_ ? *library_ : detail::Library();
}

} // namespace stepcheck
