#pragma once

#include "language/reading/parse.hpp"
#include "language/reading/tokens.hpp"

#include <optional>
#include <vector>

namespace stepcheck::detail {

/// A text with recurrences: their equations and first terms, in any order, and perhaps a formula in their terms.
class RecurrenceText {
public:
    /// Empty unless some equation gives a term by an earlier one.
    [[nodiscard]] static std::optional<RecurrenceText> find(const Tokens& tokens, const Source& source);

    /// The name of the sequence, if the text is one recurrence and no more.
    [[nodiscard]] std::string name() const { return subject_ || steps_.size() > 1 ? "" : steps_[0].name; }
    [[nodiscard]] const std::string& index() const { return steps_[0].index; }
    /// What the text says of the parameters.
    [[nodiscard]] const std::vector<Tokens>& restrictions() const { return restrictions_; }
    /// One recurrence and no more takes the name `known_as`, if there is one.
    [[nodiscard]] Formula formula(const Source& source, const Scope& scope, const std::string& known_as) const;

private:
    struct Equation {
        std::string name;
        std::string index; ///< Empty for a first term.
        Tokens left;
        Tokens right;
    };

    std::vector<Equation> steps_;
    std::vector<Equation> starts_;
    std::optional<Tokens> subject_;
    std::vector<Tokens> restrictions_;

    [[nodiscard]] bool add_start(const Tokens& piece);
    [[nodiscard]] Formula recurrence(const Equation& equation, const Source& source, const Scope& scope,
                                     const Bindings& known) const;
};

} // namespace stepcheck::detail
