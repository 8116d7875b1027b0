#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace stepcheck {

namespace detail {
class Library;
}

/// The built-in assumptions and theorems, with any of your own. Copies are cheap and independent.
class Theory {
public:
    /// These add a TOML file, and throw InputError with its name, line and the cause.
    void add_file(const std::filesystem::path& path);
    void add_text(std::string_view toml, const std::string& name = "theory");

    [[nodiscard]] std::vector<std::string> assumption_names() const;
    [[nodiscard]] std::vector<std::string> theorem_ids() const;
    /// What was added, in order: each text with its name.
    [[nodiscard]] const std::vector<std::pair<std::string, std::string>>& sources() const { return sources_; }

    /// For the library's own use.
    [[nodiscard]] detail::Library library() const;

private:
    std::shared_ptr<const detail::Library> library_;
    std::vector<std::pair<std::string, std::string>> sources_;
};

} // namespace stepcheck
