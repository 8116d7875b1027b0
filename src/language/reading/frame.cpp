#include "language/reading/frame.hpp"

#include "language/formulas/characters.hpp"
#include "language/formulas/greek.hpp"
#include "language/reading/advice.hpp"
#include "language/reading/binders.hpp"
#include "language/reading/vocabulary.hpp"

#include <fmt/core.h>

namespace stepcheck::detail {
namespace {

bool is_declarer(const Token& token) {
    return token.is_name() && (is_type_name(token.text) ||
                               is_listed(token.text, "def function const constexpr auto static inline let mut var val "
                                                     "final local fn public private Dtype"));
}

/// `a`, `a_k`, `a(k)`, `a[k]` or `a^{(k)}`.
struct LeftSide {
    std::string name;
    std::string owner;
    std::string opener; ///< What stands between the name and its index, if that is not a plain subscript.
    Frame frame;
    bool passes_last_rate = false; ///< Keras calls a schedule with the epoch and the rate that it returned last.
};

class FrameReader {
public:
    FrameReader(Tokens& tokens, const Source& source, const Scope& scope)
        : tokens_(tokens), source_(source), scope_(scope) {}

    Frame run(const std::string& stated_index) {
        remove_punctuation();
        remove_wrapper();
        while (read_anonymous_head() || read_left_side()) {
        }
        tokens_.list.erase(tokens_.list.begin(), tokens_.list.begin() + static_cast<std::ptrdiff_t>(body_));
        remove_restriction();
        remove_range();
        if (scope_.without_index)
            return {.restriction = left_.frame.restriction};
        Frame frame = left_.frame;
        if (!stated_index.empty() && (frame.index.empty() || occurs(stated_index)))
            frame.index = stated_index;
        else if (frame.index.empty() || !occurs(frame.index))
            frame.index = guess_index(frame.index);
        refuse_recurrence(frame.index);
        if (stated_index.empty() && !occurs(frame.index))
            refuse_hidden_index(frame.index);
        return frame;
    }

private:
    Tokens& tokens_;
    const Source& source_;
    const Scope& scope_;
    std::size_t body_ = 0;
    LeftSide left_;

    [[nodiscard]] bool occurs(std::string_view name) const { return tokens_.find(name) != nullptr; }

    [[nodiscard]] bool occurs_symbol(std::string_view symbol) const {
        return std::ranges::any_of(tokens_.list, [&](const Token& token) { return token.is(symbol); });
    }

    void remove_punctuation() {
        std::vector<Token>& list = tokens_.list;
        while (list.size() > 1 && (list.end()[-2].is(",") || list.end()[-2].is(";") || list.end()[-2].is(".")))
            list.erase(list.end() - 2);
    }

    /// Quotation marks, or the braces that Wikipedia puts around a whole equation.
    void remove_wrapper() {
        std::vector<Token>& list = tokens_.list;
        if (list.size() <= 3)
            return;
        const bool is_quoted = (list.front().is("\"") || list.front().is("'")) && list.end()[-2].is(list.front().text);
        const bool is_braced = list.front().is("{") && tokens_[1].is_name() && list.end()[-2].is("}") &&
                               tokens_.after_group(0) == list.size() - 1 &&
                               std::ranges::any_of(list, [](const Token& token) { return token.is("="); });
        if (is_quoted || is_braced) {
            list.erase(list.end() - 2);
            body_ = 1;
            remove_punctuation();
        }
    }

    /// Returns the position after it.
    std::size_t read_default(const std::string& name, std::size_t position, std::size_t end, LeftSide& left) const {
        const auto first = tokens_.list.begin() + static_cast<std::ptrdiff_t>(position);
        while (position < end && !tokens_[position].is(",") && !tokens_[position].is(")"))
            position = tokens_.after(position);
        Tokens value{{first, tokens_.list.begin() + static_cast<std::ptrdiff_t>(std::min(position, end))}};
        value.list.push_back(tokens_.list.back());
        value.dialect = tokens_.dialect;
        if (!is_listed(value[0].text, "None NULL nothing"))
            left.frame.defaults.emplace_back(name, std::move(value));
        return position;
    }

    /// Takes the index from arguments such as `(int k)`, `(epoch, lr)` or `{k+1}`, unless it is known already.
    void read_arguments(std::size_t begin, std::size_t end, LeftSide& left) const {
        std::size_t chosen = end;
        std::size_t named = end;
        std::vector<std::size_t> constants;
        for (std::size_t position = begin; position < end; ++position) {
            const Token& token = tokens_[position];
            if (token.is("=") && named != end)
                position = read_default(tokens_[named].text, position + 1, end, left) - 1;
            if (!token.is_name() || is_declarer(token) || token.text == "self" || tokens_[position - 1].is(":"))
                continue;
            named = position;
            if (is_listed(token.text, "e pi") && (tokens_[position - 1].is(",") || tokens_[position - 1].is_name()))
                constants.push_back(position);
            left.passes_last_rate |= token.text == "lr" && chosen != end;
            if (chosen == end || index_likeness(token.text) > index_likeness(tokens_[chosen].text))
                chosen = position;
        }
        for (const std::size_t position : constants)
            if (position != chosen)
                source_.fail(tokens_[position].extent, "an argument called " + tokens_[position].text +
                                                           " would be taken for that number; rename it");
        if (chosen == end || (!left.frame.index.empty() && !left.opener.empty()))
            return;
        left.frame.index = tokens_[chosen].text;
        const bool is_shifted = tokens_[chosen + 1].is("+") || tokens_[chosen + 1].is("-");
        const auto shift = Rational::from_decimal(tokens_[chosen + 1].text + tokens_[chosen + 2].text);
        const bool is_plain = !tokens_[chosen - 1].is_number() && !tokens_[chosen - 1].is("*") &&
                              !tokens_[chosen - 1].is("+") && !tokens_[chosen - 1].is("-");
        if (is_shifted && tokens_[chosen + 2].is_integer() && shift)
            left.frame.shift = *shift;
        else if (is_shifted || !is_plain)
            left.frame.index = "?";
    }

    /// `lambda t:`, `function(t)`, `@(t)`, `t ->`, `(t) =>` and `[](int t)`.
    bool read_anonymous_head() {
        std::size_t begin = body_;
        std::size_t end = body_;
        std::size_t next = body_;
        if (tokens_[body_].is_name("lambda")) {
            for (end = ++begin; tokens_[begin].is_name() && !tokens_[end].is(":") && !tokens_[end].is("?") &&
                                !tokens_[end].is("if") && !tokens_[end].is_end();)
                ++end;
            next = tokens_[end].is(":") ? end + 1 : body_;
        }
        if (next == body_) {
            const bool is_marked = tokens_[body_].is("@") || tokens_[body_].is_name("function");
            const bool has_captures = tokens_[body_].is("[") && tokens_.after_group(body_) <= body_ + 3 &&
                                      !tokens_[body_ + 1].is_number() &&
                                      index_likeness(tokens_[body_ + 1].text) == IndexLikeness::unlikely;
            begin = has_captures ? tokens_.after_group(body_) : body_ + (is_marked ? 1 : 0);
            end = tokens_[begin].is("(") ? tokens_.after_group(begin) : begin + 1;
            if (tokens_[end].is("->") && (tokens_[begin].is("(") || tokens_[begin].is_name()))
                next = end + (has_captures ? 2 : 1);
            else if ((is_marked || (has_captures && tokens_[end].is("{"))) && tokens_[begin].is("("))
                next = end;
        }
        if (next == body_)
            return false;
        left_ = {.frame = {.name = left_.frame.name}};
        if (tokens_[body_].is("[")) {
            tokens_.dialect.is_c = true;
            left_.frame.is_integer = tokens_[end].is("->") && is_integer_type(tokens_[end + 1].text);
        }
        read_arguments(begin, end, left_);
        body_ = std::min(next, tokens_.list.size() - 1);
        return true;
    }

    void read_subscript(LeftSide& left) const {
        const std::size_t underscore = left.name.rfind('_');
        if (underscore == std::string::npos)
            return;
        const std::string subscript = left.name.substr(underscore + 1);
        const bool after_letter = is_letter_name(left.name.substr(0, underscore));
        if (subscript.size() == 1 && is_letter(subscript[0]) && after_letter)
            left.opener = "_";
        if ((after_letter && subscript.size() == 1 && occurs(subscript)) ||
            (index_likeness(subscript) != IndexLikeness::unlikely && (!left.opener.empty() || occurs(subscript))))
            left.frame.index = subscript;
    }

    bool read_left_side() {
        std::size_t position = body_;
        while (is_declarer(tokens_[position]) && tokens_[position + 1].is_name())
            ++position;
        const bool is_declared = position > body_;
        if (!tokens_[position].is_name())
            return false;
        if (is_listed(tokens_[position].text, "sum lim prod") || binder_at(tokens_, position))
            return false;
        LeftSide left{.name = tokens_[position].text, .owner = tokens_[position].owner};
        ++position;
        left.frame.is_integer = is_declared && is_integer_type(tokens_[position - 2].text);
        // Copying from a PDF flattens a subscript: αk = 1/k.
        if (is_greek(left.name) && tokens_[position].is_name() && !tokens_[position].after_space)
            left.name += "_" + tokens_[position++].text;
        const std::size_t first_group = position;
        std::vector<Extent> groups;
        while (true) {
            const std::size_t open = position + (tokens_[position].is("_") || tokens_[position].is("^") ? 1 : 0);
            const bool is_group = tokens_[open].is("(") || tokens_[open].is("[") ||
                                  (open > position && (tokens_[open].is("{") || tokens_[open].is_name()));
            if (!is_group)
                break;
            position = tokens_[open].is_name() ? open + 1 : tokens_.after_group(open);
            groups.push_back({open, position});
        }
        if ((tokens_[position].is("->") || tokens_[position].is(":")) && is_declarer(tokens_[position + 1]))
            position += 2;
        const auto next = after_definer(position, is_declared && !groups.empty());
        if (!next)
            return false;
        read_subscript(left);
        for (const Extent& group : groups) {
            read_arguments(group.begin, group.end, left);
            left.opener = left.opener.empty() ? tokens_[first_group].text : left.opener;
        }
        if (left.frame.index == "?")
            source_.fail({tokens_[body_].extent.begin, tokens_[position - 1].extent.end},
                         "the left side must name the index, or the index plus or minus an integer");
        left.frame.name = left.opener == "_" && groups.empty() && !left.frame.index.empty()
                              ? left.name.substr(0, left.name.rfind('_'))
                              : left.name;
        left_ = std::move(left);
        body_ = *next;
        return true;
    }

    [[nodiscard]] std::optional<std::size_t> after_definer(std::size_t position, bool defines_function) const {
        const Token& token = tokens_[position];
        if (token.is("*="))
            source_.fail(token.extent,
                         fmt::format("{} updates the last value: {}", source_.quote(token.extent), recurrence_advice));
        if (token.is("=") || token.is(":=") || (defines_function && token.is(":")))
            return position + 1;
        if (token.is("<") && tokens_[position + 1].is("-") && !tokens_[position + 1].after_space &&
            (tokens_[position + 2].after_space ||
             index_likeness(tokens_[position - 1].text) == IndexLikeness::unlikely))
            return position + 2;
        return defines_function && token.is("{") ? std::optional(position) : std::nullopt;
    }

    void remove_bracketed_range() {
        constexpr std::size_t length = 5; // (n ≥ 1)
        if (tokens_.list.size() < length + 2)
            return;
        const auto range = tokens_.list.end() - length - 1;
        const bool follows_operand = range[-1].kind != Token::Kind::symbol || is_listed(range[-1].text, ") } ] , !");
        if (follows_operand && range[0].is("(") && range[0].after_space && range[1].is_name() &&
            index_likeness(range[1].text) == IndexLikeness::likely && range[2].is(">=") && range[3].is_integer() &&
            range[4].is(")")) {
            tokens_.list.erase(range, range + length);
            remove_punctuation();
        }
    }

    /// A closing "where α ∈ (0.5, 1]" restricts the parameters.
    void remove_restriction() {
        std::vector<Token>& list = tokens_.list;
        for (std::size_t position = 1; position + 1 < list.size(); ++position) {
            if (list[position].text.size() < 3 && !list[position].is(","))
                continue;
            const Token& next = tokens_[position + 1];
            const bool is_word = list[position].is_name("where") || list[position].is_name("with");
            const bool is_for =
                (list[position].is("for") || (list[position].is(",") && tokens_[position + 2].is("\\in"))) &&
                next.is_name() && index_likeness(next.text) != IndexLikeness::likely &&
                next.text != left_.frame.index && next.text != "all" && !tokens_[position + 2].is_name("in") &&
                !in_cases(position);
            if ((!is_word && !is_for) || !closer_of(next).empty() || tokens_[position - 1].is("."))
                continue;
            const auto word = list.begin() + static_cast<std::ptrdiff_t>(position);
            left_.frame.restriction = Tokens{{word + (next.is_name("some") ? 2 : 1), list.end()}};
            list.erase(word, list.end() - 1);
            return remove_punctuation();
        }
    }

    [[nodiscard]] bool in_cases(std::size_t position) const {
        return std::any_of(tokens_.list.begin() + static_cast<std::ptrdiff_t>(position), tokens_.list.end(),
                           [](const Token& token) { return token.is("\\end"); });
    }

    /// Whether a list such as `1, 2, …` that starts here has every integer from some one on.
    [[nodiscard]] bool lists_all_indexes(std::size_t position) const {
        std::optional<Rational> last;
        for (; tokens_[position].is_integer() && tokens_[position + 1].is(","); position += 2) {
            const auto value = Rational::from_decimal(tokens_[position].text);
            if (last && value != *last + 1)
                return false;
            last = value;
        }
        return tokens_[position + (tokens_[position].is_integer() ? 1 : 0)].is("\\dots") &&
               tokens_.list.end()[-2].is("\\dots");
    }

    /// `, k ≥ 1` and `for k = 1, 2, …` say nothing about large k.
    void remove_range() {
        remove_bracketed_range();
        std::size_t position = 0;
        while (!tokens_[position].is_end() && !tokens_[position].is(",") && !tokens_[position].is("for"))
            position = tokens_.after(position);
        std::size_t name = position;
        while (tokens_[name].is(",") || tokens_[name].is("for") || tokens_[name].is_name("all"))
            ++name;
        if (!tokens_[name].is_name() ||
            (index_likeness(tokens_[name].text) != IndexLikeness::likely && tokens_[name].text != left_.frame.index))
            return;
        const Token& relation = tokens_[name + 1];
        const bool lists_indexes = relation.is("=") && lists_all_indexes(name + 2);
        const bool bounds_index =
            (relation.is(">=") || relation.is(">") ||
             (relation.is("\\in") && is_listed(tokens_[name + 2].text, "mathbb mathbb_0 N N_0 Z"))) &&
            tokens_[name + 3].is_end();
        if (!lists_indexes && !bounds_index && !relation.is_end())
            return;
        if (left_.frame.index.empty())
            left_.frame.index = tokens_[name].text;
        tokens_.list.erase(tokens_.list.begin() + static_cast<std::ptrdiff_t>(position), tokens_.list.end() - 1);
    }

    /// A letter on the left side binds, but `lr_t = 1/step` is still a function of the step.
    [[nodiscard]] std::string guess_index(const std::string& named) const {
        const Names bound = bound_names(tokens_);
        if (named.empty() && occurs("n") && !bound.contains("n"))
            return "n";
        for (const IndexLikeness likeness : {IndexLikeness::likely, IndexLikeness::possible}) {
            const Token* found = nullptr;
            for (std::size_t position = 0; !tokens_[position].is_end(); ++position) {
                const Token& token = tokens_[position];
                if (!token.is_name() || index_likeness(token.text) != likeness ||
                    scope_.constants.contains(token.text) || bound.contains(token.text) ||
                    (!named.empty() && (token.text.size() == 1 || likeness != IndexLikeness::likely)) ||
                    (tokens_[position + 1].is("(") && find_function(token.text) != nullptr))
                    continue;
                if (found != nullptr && found->text != token.text)
                    source_.fail(token.extent,
                                 fmt::format("either {0} or {1} could be the index; name it with --index, or with a "
                                             "left side such as a({1}) =",
                                             found->text, token.text));
                found = &token;
            }
            if (found != nullptr)
                return found->text;
        }
        return named;
    }

    /// Other sequences with the index as a subscript are refused by the grammar.
    void refuse_recurrence(const std::string& index) const {
        // A letter may be Spall's parameter, as in a = a/(k + 1). A word is a variable that code updates.
        if (left_.opener.empty() && !left_.passes_last_rate && occurs(index) && is_letter_name(left_.name) &&
            !tokens_.dialect.is_c && !tokens_.dialect.is_python && !occurs_symbol("if"))
            return;
        for (std::size_t position = 0; !tokens_[position].is_end(); ++position) {
            const Token& token = tokens_[position];
            if (token.is_name() &&
                ((left_.passes_last_rate && token.text == "lr") ||
                 (token.text == left_.name && token.owner == left_.owner && is_other_term(position + 1, index)) ||
                 (left_.opener == "_" && token.text == left_.name + "_" + index)))
                source_.fail(token.extent, fmt::format("{} is an earlier term of this sequence: {}",
                                                       source_.quote(token.extent), recurrence_advice));
        }
    }

    /// Whether what follows the sequence's own name makes it one of its terms.
    [[nodiscard]] bool is_other_term(std::size_t position, const std::string& index) const {
        if (left_.opener.empty())
            return true;
        if (!tokens_[position].is(left_.opener))
            return false;
        const std::size_t last_opener = position + 2;
        while (position < last_opener && !closer_of(tokens_[position + 1]).empty())
            ++position;
        const bool is_shifted =
            (tokens_[position + 2].is("-") || tokens_[position + 2].is("+")) && tokens_[position + 3].is_integer();
        return tokens_[position + 1].is_name(index) && !tokens_[position + (is_shifted ? 4 : 2)].is("+") &&
               (is_shifted || tokens_[position + 2].is(")"));
    }

    /// Without this, `exp(-kt)` and `1/n2` would pass for constants.
    void refuse_hidden_index(const std::string& index) const {
        const auto is_index = [&](char letter) {
            return index.size() == 1 ? letter == index[0] : is_one_of(letter, "nkt");
        };
        for (const Token& token : tokens_.list) {
            const std::string& name = token.text;
            if (!token.is_name() || token.spelling != Token::Spelling::plain || name.size() != 2 || is_greek(name) ||
                name == "ln" || name == "dt")
                continue;
            if (is_index(name[1]) || (is_index(name[0]) && name[1] != '0' && name[1] != '1'))
                source_.fail(token.extent,
                             fmt::format("the index does not occur, and {} could be one name or {}{}{}; "
                                         "write the operator, or rename the constant",
                                         source_.quote(token.extent), name[0], is_digit(name[1]) ? '^' : '*', name[1]));
        }
    }
};

} // namespace

Frame remove_frame(Tokens& tokens, const Source& source, const std::string& stated_index, const Scope& scope) {
    return FrameReader(tokens, source, scope).run(stated_index);
}

} // namespace stepcheck::detail
