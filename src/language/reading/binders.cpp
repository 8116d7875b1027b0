#include "language/reading/binders.hpp"

#include "language/reading/vocabulary.hpp"

namespace stepcheck::detail {
namespace {

std::optional<Binder> sign_at(const Tokens& tokens, std::size_t position, Op op) {
    const std::size_t end = tokens.after_group(position + 2);
    std::vector<std::size_t> relations;
    bool starts_at_index = false;
    for (std::size_t inside = position + 3; inside + 1 < end; ++inside) {
        if (tokens[inside].kind == Token::Kind::symbol && is_listed(tokens[inside].text, "= < <= > >="))
            relations.push_back(inside);
        starts_at_index |=
            !relations.empty() && tokens[inside].is_name() &&
            (tokens[inside].text == "N" || index_likeness(tokens[inside].text) != IndexLikeness::unlikely);
    }
    if (relations.empty() || relations.size() > 2)
        return std::nullopt;
    const std::size_t variable = relations.back() - 1;
    if (!tokens[variable].is_name() || variable != (relations.size() == 1 ? position + 3 : relations[0] + 1))
        return std::nullopt;
    const std::size_t top = end + (tokens[end + 1].is("{") ? 2 : 1);
    const bool has_end = tokens[relations.back()].text[0] == '<' ||
                         (tokens[end].is("^") && !tokens[top + (tokens[top].is("+") ? 1 : 0)].is_infinity());
    return Binder{op, Binder::Form::sign, variable, !has_end && !starts_at_index};
}

std::optional<Binder> call_at(const Tokens& tokens, std::size_t position, Op op) {
    const bool is_listed = tokens[position + 2].is("[") && tokens[tokens.after_group(position + 2)].is(")");
    const std::size_t opener = position + (is_listed ? 2 : 1);
    const std::size_t end = tokens.after_group(opener);
    for (std::size_t inside = opener + 1; inside < end; inside = tokens.after(inside)) {
        if (tokens[inside].is("for") && tokens[inside + 2].is_name("in"))
            return Binder{op, Binder::Form::comprehension, inside + 1};
        if (!tokens[inside].is(",") || is_listed)
            continue;
        const std::size_t variable = inside + (closer_of(tokens[inside + 1]).empty() ? 1 : 2);
        const bool names_it =
            tokens[variable].is_name() && (tokens[variable + 1].is(",") || tokens[variable + 1].is("="));
        return names_it ? std::optional(Binder{op, Binder::Form::call, variable}) : std::nullopt;
    }
    return std::nullopt;
}

} // namespace

std::optional<Binder> binder_at(const Tokens& tokens, std::size_t position) {
    const Token& token = tokens[position];
    if (token.text.size() < 2 || token.is_number())
        return std::nullopt;
    if (tokens[position + 1].is("_") && tokens[position + 2].is("{") &&
        is_listed(token.text, "\\sum \\prod sum prod Sigma Pi"))
        return sign_at(tokens, position,
                       is_listed(token.text, "\\sum sum Sigma") ? Op::partial_sum : Op::partial_product);
    if ((tokens[position + 1].is("(") || tokens[position + 1].is("[")) &&
        is_listed(token.text, "sum Sum summation fsum prod Product product"))
        return call_at(tokens, position,
                       is_listed(token.text, "prod Product product") ? Op::partial_product : Op::partial_sum);
    return std::nullopt;
}

Names bound_names(const Tokens& tokens) {
    Names names;
    for (std::size_t position = 0; position < tokens.list.size(); ++position)
        if (const std::optional<Binder> binder = binder_at(tokens, position);
            binder && (position > 0 || !binder->is_series))
            names.insert(tokens[binder->variable].text);
    return names;
}

} // namespace stepcheck::detail
