#include "language/reading/code_statements.hpp"

#include "stepcheck/limits.hpp"

#include <fmt/format.h>

#include <optional>

namespace stepcheck::detail {
namespace {

class StatementSplitter {
public:
    StatementSplitter(const Tokens& tokens, const Source& source)
        : tokens_(tokens), source_(source), by_indentation_(source.has_def() || tokens[0].is_name("lambda")) {}

    std::vector<Statement> all() {
        std::vector<Statement> statements = by_indentation_ ? lines(column()) : suite(0);
        if (!ahead().is_end())
            source_.fail(ahead().extent,
                         source_.quote(ahead().extent) + (by_indentation_ ? " is not indented like the lines before it"
                                                                          : " comes after the end of the function"));
        return statements;
    }

private:
    const Tokens& tokens_;
    const Source& source_;
    bool by_indentation_;
    std::size_t position_ = 0;
    int depth_ = 0;

    [[nodiscard]] const Token& ahead() const { return tokens_[position_]; }

    [[nodiscard]] std::size_t column() const {
        const std::size_t line = source_.ascii().substr(0, ahead().extent.begin).rfind('\n');
        return ahead().extent.begin - (line == std::string_view::npos ? 0 : line + 1);
    }

    /// The statements that follow on this line, and on later ones that start in this column.
    std::vector<Statement> lines(std::optional<std::size_t> indentation) {
        std::vector<Statement> statements;
        while (!ahead().is_end() && !ahead().is("else") && !ahead().is("elif") &&
               (!ahead().starts_line || column() == indentation))
            statements.push_back(statement());
        return statements;
    }

    std::vector<Statement> suite(std::size_t outer_column) {
        if (++depth_ > limits::nesting)
            source_.fail(ahead().extent,
                         fmt::format("the program is nested more than {} levels deep", limits::nesting));
        std::vector<Statement> statements;
        if (by_indentation_) {
            position_ += ahead().is(":") ? 1 : 0;
            if (ahead().starts_line && column() <= outer_column)
                source_.fail(ahead().extent, source_.quote(ahead().extent) + " must be indented");
            statements = lines(ahead().starts_line ? std::optional(column()) : std::nullopt);
        } else if (ahead().is("{")) {
            for (++position_; !ahead().is("}") && !ahead().is_end();)
                statements.push_back(statement());
            ++position_;
        } else {
            statements.push_back(statement());
        }
        --depth_;
        return statements;
    }

    Statement simple() {
        Statement result{.begin = position_};
        for (int open_ifs = 0; !ahead().is_end(); position_ = tokens_.after(position_)) {
            open_ifs += static_cast<int>(ahead().is("if")) - static_cast<int>(ahead().is("else"));
            const bool continues =
                !by_indentation_ && position_ > 0 && is_listed(tokens_[position_ - 1].text, "= + - * / ? :");
            if (position_ > result.begin &&
                ((ahead().starts_line && !continues) || open_ifs < 0 || is_listed(ahead().text, "; } return elif")))
                break;
        }
        result.end = position_;
        position_ += ahead().is(";") ? 1 : 0;
        return result;
    }

    Statement statement() {
        using enum Statement::Kind;
        const Token& keyword = ahead();
        const bool branches = keyword.is("if") || keyword.is("elif");
        if (!branches && !keyword.is("for") && !keyword.is_name("while") && !keyword.is_name("def"))
            return this->simple();
        const std::size_t own_column = column();
        Statement result{branches                 ? branch
                         : keyword.is("for")      ? for_loop
                         : keyword.is_name("def") ? function
                                                  : while_loop,
                         ++position_};
        if (!by_indentation_ && ahead().is("("))
            position_ = tokens_.after_group(position_);
        else
            while (!ahead().is_end() && !ahead().is(by_indentation_ ? ":" : "{"))
                position_ = tokens_.after(position_);
        result.end = position_;
        result.body = suite(own_column);
        if (branches && (!by_indentation_ || !ahead().starts_line || column() == own_column)) {
            if (ahead().is("elif")) {
                if (++depth_ > limits::nesting)
                    source_.fail(ahead().extent,
                                 fmt::format("the program has more than {} branches in a row", limits::nesting));
                result.otherwise.push_back(statement());
                --depth_;
            } else if (ahead().is("else")) {
                ++position_;
                result.otherwise = suite(own_column);
            }
        }
        result.body_end = position_;
        return result;
    }
};

} // namespace

std::vector<Statement> statements_of(const Tokens& tokens, const Source& source) {
    return StatementSplitter(tokens, source).all();
}

std::size_t assignment_sign(const Tokens& tokens, std::size_t begin, std::size_t end) {
    for (std::size_t position = begin; position < end; ++position) {
        const Token& token = tokens[position];
        if (position > begin && (token.is("=") || token.is(":=") || token.is("*=") ||
                                 (token.is("<") && tokens[position + 1].is("-") && !tokens[position + 1].after_space &&
                                  position == begin + 1)))
            return position;
        if ((!token.is_name() && !token.is(",") && !token.is(":")) || token.is_name("lambda") ||
            (position > begin && token.starts_line))
            break;
    }
    return 0;
}

} // namespace stepcheck::detail
