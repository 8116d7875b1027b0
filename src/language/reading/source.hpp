#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stepcheck::detail {

/// A stretch of `Source::ascii()`.
struct Extent {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// If the text starts with what JSON, TOML or a program's string makes of a LaTeX command, as a tab and `heta`, that
/// command with its backslash. Otherwise empty.
[[nodiscard]] std::string eaten_command(std::string_view text);

/// The user's text, respelled in ASCII with LaTeX's names: `αₖ⁻¹` is `\alpha_{k}^{-1}`.
class Source {
public:
    /// Refuses text that is too long, is not UTF-8 or has a character without a meaning in formulas.
    explicit Source(std::string_view original);

    [[nodiscard]] std::string_view ascii() const { return origins_.empty() ? original_ : respelled_; }
    /// Whether this is mathematics as printed, where `bn` is a product, and not code, where it is a name.
    [[nodiscard]] bool is_typeset() const { return typeset_; }

    /// Whether a line starts with Python's `def`.
    [[nodiscard]] bool has_def() const { return has_def_; }
    /// What the user typed there, in quotation marks, and shortened if it is long.
    [[nodiscard]] std::string quote(Extent extent) const;
    [[noreturn]] void fail(Extent extent, const std::string& message) const;

private:
    std::string_view original_;
    std::string respelled_;
    std::vector<std::size_t> origins_; ///< For each byte of `respelled_`, where its character starts in `original_`.
    bool typeset_ = false;
    bool has_def_ = false;

    void respell();
    [[nodiscard]] Extent in_original(Extent extent) const;
};

} // namespace stepcheck::detail
