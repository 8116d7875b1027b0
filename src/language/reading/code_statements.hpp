#pragma once

#include "language/reading/tokens.hpp"

#include <vector>

namespace stepcheck::detail {

/// One statement of a program. Its tokens are read only if it is run.
struct Statement {
    enum class Kind { simple, branch, for_loop, while_loop, function };

    Kind kind = Kind::simple;
    /// Its tokens or, if it has a body, those between its keyword and that body.
    std::size_t begin = 0;
    std::size_t end = 0;
    std::vector<Statement> body;
    std::vector<Statement> otherwise;
    std::size_t body_end = 0;
};

/// Splits a text by its indentation, braces and semicolons.
[[nodiscard]] std::vector<Statement> statements_of(const Tokens& tokens, const Source& source);

/// The position of the `=`, `<-`, `:=` or `*=` of a statement that starts here, or 0 if it assigns nothing.
[[nodiscard]] std::size_t assignment_sign(const Tokens& tokens, std::size_t begin, std::size_t end);

} // namespace stepcheck::detail
