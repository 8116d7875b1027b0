// Where a programming language gives text another value than mathematics does.

#include "language/formulas/characters.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/print.hpp"
#include "language/reading/grammar.hpp"
#include "language/reading/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

namespace stepcheck::detail {
namespace {

bool has_any(const Source& source, std::initializer_list<std::string_view> marks) {
    return std::ranges::any_of(
        marks, [&](std::string_view mark) { return source.ascii().find(mark) != std::string_view::npos; });
}

/// Whether code would usually keep this name in an integer.
bool names_a_count(std::string_view name) {
    const std::string word = lower_case(name);
    const auto has = [&](std::string_view stem) { return word.find(stem) != std::string::npos; };
    const bool is_rate = has("lr") || has("rate") || has("init") || has("base") || word.starts_with("step_size");
    return is_listed(name, "N K T M m") || index_likeness(name) != IndexLikeness::unlikely ||
           (!is_rate &&
            std::ranges::any_of(
                std::array{"step", "epoch", "iter", "period", "warmup", "batch", "total", "count", "every"}, has));
}

} // namespace

Grammar::Typing Grammar::typing_of(const Formula& value) const {
    if (std::ranges::any_of(integers_, [&](const Formula& known) { return &known.arguments() == &value.arguments(); }))
        return tokens_.dialect.may_be_javascript && tokens_.dialect.is_integer.empty() ? Typing::either
                                                                                       : Typing::integer;
    const Dialect& dialect = tokens_.dialect;
    const std::string& name = value.op() == Op::index ? index_ : value.name();
    std::span<const Formula> parts = value.arguments();
    switch (value.op()) {
    case Op::number: return value.is_decimal() ? Typing::real : Typing::integer;
    case Op::index:
    case Op::parameter:
        if (const auto declared = dialect.is_integer.find(name); declared != dialect.is_integer.end())
            return declared->second ? Typing::integer : Typing::real;
        return !dialect.may_be_javascript && (value.op() == Op::index || names_a_count(name)) ? Typing::either
                                                                                              : Typing::real;
    case Op::if_else: parts = parts.subspan(1); break;
    case Op::sum:
    case Op::product:
    case Op::negate:
    case Op::abs:
    case Op::min:
    case Op::max: break;
    default: return Typing::real;
    }
    Typing least = Typing::integer;
    for (auto part = parts.begin(); part != parts.end() && least != Typing::real; ++part)
        least = std::min(least, typing_of(*part));
    return least;
}

Formula Grammar::typed_integer(Formula value) {
    if (tokens_.dialect.is_c)
        integers_.push_back(value);
    return value;
}

Formula Grammar::typed_real(const Formula& value) const {
    return tokens_.dialect.is_c && typing_of(value) != Typing::real ? Formula(Op::product, {Formula::decimal(1), value})
                                                                    : value;
}

std::optional<Formula> Grammar::integer_quotient(const std::vector<Formula>& factors, const Formula& divisor,
                                                 std::size_t first, std::size_t slash) {
    // Beside the signs of code, ÷ is Julia's.
    if (source_.ascii()[tokens_[slash].extent.begin] == '\\' && source_.quote(tokens_[slash].extent) == "'÷'" &&
        !source_.is_typeset() && has_any(source_, {"->", "*", "/"}) && !is_condition_ &&
        (factors.back().has_index() || factors.back().has_parameter()))
        fail_ambiguous(first, joined(Op::product, factors) / divisor,
                       call(Op::floor, joined(Op::product, factors) / divisor));
    if (!tokens_.dialect.is_c || has_any(source_, {"=>", "function"}))
        return std::nullopt;
    Typing typing = typing_of(divisor);
    for (auto factor = factors.rbegin(); factor != factors.rend() && typing != Typing::real; ++factor)
        typing = std::min(typing, typing_of(*factor));
    const bool is_floored_anyway = first > 1 && at(")") && tokens_[first - 1].is("(") &&
                                   is_listed(tokens_[first - 2].text, "floor floorf trunc int");
    if (typing == Typing::real || (typing == Typing::either && is_floored_anyway))
        return std::nullopt;
    count_rewrapping();
    const Formula dividend = joined(Op::product, factors);
    const Formula exact = dividend / divisor;
    Formula whole = apply("int", {{"", exact}}, first);
    const auto value = exact.has_index() || exact.has_parameter() ? std::nullopt : evaluate_exactly(exact);
    if (typing == Typing::integer &&
        (dividend.has_index() || dividend.has_parameter() || (value && value->is_integer())))
        return whole;
    const Formula truncated = value ? Formula(value->sign() < 0 ? value->ceil() : value->floor()) : whole;
    fail_since(first, fmt::format(
                          "{} is ambiguous: between integers this language gives {}, and not {}; write floor() for the "
                          "first, or make one side real, as in 1.0, for the second",
                          source_.quote(since(first)), as_typed(truncated), as_typed(exact)));
}

/// Between integers, ^ is the exclusive or of C and Python. It binds more loosely than anything else in its brackets.
void Grammar::refuse_exclusive_or(std::size_t caret) const {
    if (!tokens_.dialect.is_c && !tokens_.dialect.is_python)
        return;
    for (const int direction : {-1, 1}) {
        int depth = 0;
        for (std::size_t position = caret; position < tokens_.list.size();
             position += static_cast<std::size_t>(direction)) {
            const Token& token = tokens_[position];
            depth += direction * (token.is("(") ? 1 : token.is(")") ? -1 : 0);
            if (depth < 0 || token.is_end() ||
                (depth == 0 && token.kind == Token::Kind::symbol && is_listed(token.text, ", { } return")))
                break;
            const auto declared = tokens_.dialect.is_integer.find(token.text);
            const bool is_integer = declared != tokens_.dialect.is_integer.end()
                                        ? declared->second
                                        : token.is_integer() || token.is_name(index_);
            if (!is_integer && !is_listed(token.text, "( ) + - * ^ % //"))
                return;
        }
    }
    source_.fail(tokens_[caret].extent,
                 "'^' could be a power or, as in this language, an exclusive or; write ** or pow()");
}

bool Grammar::powers_may_group_left() const {
    return tokens_.dialect.is_matlab && !tokens_.dialect.is_python;
}

std::string Grammar::in_dialect(const std::string& name, std::size_t first) const {
    const Dialect& dialect = tokens_.dialect;
    const bool is_julia = !is_condition_ && !dialect.is_python && dialect.may_be_julia;
    if (name == "%")
        return dialect.is_c || is_julia ||
                       (!dialect.is_python && !is_condition_ && has_any(source_, {"function", "=>"}))
                   ? "fmod"
                   : "mod";
    const std::string_view typed = source_.ascii().substr(tokens_[first].extent.begin);
    if (name == "remainder" && (dialect.is_c || typed.starts_with("math.")))
        return "ieeeremainder";
    if (name == "frac" && has_any(source_, {"torch.frac", ").frac"}))
        return "fractionalpart";
    if (lower_case(name) != "round" || dialect.may_be_javascript)
        return name;
    if (dialect.is_c || has_any(source_, {"@("}))
        return "lround";
    return dialect.is_python || tokens_.dialect.is_wolfram || is_julia ||
                   has_any(source_, {"**", "<- ", "function", "%%", "%/%"})
               ? "rint"
               : name;
}

} // namespace stepcheck::detail
