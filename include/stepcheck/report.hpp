#pragma once

#include "stepcheck/step.hpp"

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace stepcheck {

namespace detail {
class Account;
}

/// `svg` is the figure alone, and `csv` the data of a simulation.
enum class Format { text, json, markdown, latex, html, svg, csv };

enum class Detail { brief, normal, full };

/// These take an enumerator's name, and throw InputError for any other.
[[nodiscard]] Format format_named(std::string_view name);
[[nodiscard]] Detail detail_named(std::string_view name);

struct RenderOptions {
    Detail detail = Detail::normal;
    bool fragment = false; ///< LaTeX to `\input`, or HTML to embed, instead of a whole document.
    bool colour = false;   ///< ANSI colours in text.
    int width = 80;        ///< Of text, in columns.
};

/// What the command line makes its exit status from.
enum class Status {
    answered,  ///< For `check` and `prove`, everything asked holds.
    fails,     ///< Something asked of `check` or `prove` fails.
    undecided, ///< Something is unknown or, for `check` and `prove`, depends on free parameters.
};

/// The base of every result. It is immutable and cheap to copy. The working is written out only when it is rendered.
class Report {
public:
    explicit Report(std::shared_ptr<const detail::Account> account) : account_(std::move(account)) {}

    /// A report that is made only when it is first used, from any thread.
    [[nodiscard]] static Report deferred(std::function<Report()> make);

    /// Ends in a newline. Throws InputError if the report has no figure for `svg` or no data for `csv`.
    [[nodiscard]] std::string render(Format format = Format::text, const RenderOptions& options = {}) const;
    [[nodiscard]] Status status() const;

    /// The proofs of the verdicts: one for each cell of the parameters and, for a query, each clause.
    [[nodiscard]] std::vector<Step> steps() const;

    /// For the library's own use.
    [[nodiscard]] const detail::Account& account() const;

private:
    std::shared_ptr<const detail::Account> account_;
};

} // namespace stepcheck
