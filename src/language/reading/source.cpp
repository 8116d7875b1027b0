#include "language/reading/source.hpp"

#include "language/formulas/characters.hpp"
#include "language/formulas/greek.hpp"
#include "language/reading/parse.hpp"
#include "stepcheck/error.hpp"
#include "stepcheck/limits.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>

namespace stepcheck::detail {
namespace {

struct Respelling {
    std::u32string_view characters;
    std::string_view ascii;
};

constexpr auto respellings = std::to_array<Respelling>({
    {U"−–—‐‑‒˗", "-"},  {U"·⋅×∙∗•⨯✕", "*"}, {U"∕⁄", "/"},        {U"÷", "\\div"},     {U"ˆ", "^"},
    {U"∣", "|"},        {U"≤⩽≦", "<="},     {U"≥⩾≧", ">="},      {U"≠", "!="},        {U"≔≜≝←", ":="},
    {U"→↦", "->"},      {U"√", "\\surd"},   {U"∛", "\\surd[3]"}, {U"∜", "\\surd[4]"}, {U"⌊", "\\lfloor"},
    {U"⌋", "\\rfloor"}, {U"⌈", "\\lceil"},  {U"⌉", "\\rceil"},   {U"∧", "\\wedge"},   {U"∨", "\\vee"},
    {U"¬", "\\neg"},    {U"∞", "\\infty"},  {U"∑", "\\sum"},     {U"∏", "\\prod"},    {U"∀", "\\forall"},
    {U"∈", "\\in"},     {U"∝", "\\propto"}, {U"∼", "\\sim"},     {U"≈", "\\approx"},  {U"≍", "\\asymp"},
    {U"⋯", "..."},      {U"∃", "\\exists"}, {U"ɑ", "\\alpha"},   {U"ɛ", "\\epsilon"}, {U"∆", "\\Delta"},
    {U"〖", "("},       {U"〗", ")"},       {U"‘’", "'"},        {U"“”", "\""},
});

enum class Script { baseline, raised, lowered };

struct TypedCharacter {
    char32_t code = 0;
    std::size_t offset = 0;
    const utf8proc_property_t* property = nullptr;

    [[nodiscard]] Script script() const {
        if (property->decomp_type == UTF8PROC_DECOMP_TYPE_SUPER)
            return Script::raised;
        return property->decomp_type == UTF8PROC_DECOMP_TYPE_SUB ? Script::lowered : Script::baseline;
    }
    [[nodiscard]] bool is_raised_digit() const {
        return script() == Script::raised && property->category == UTF8PROC_CATEGORY_NO;
    }
};

std::vector<TypedCharacter> decode(std::string_view text) {
    std::vector<TypedCharacter> characters;
    for (std::size_t offset = 0; offset < text.size();) {
        utf8proc_int32_t code = 0;
        const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data() + offset),
                                             static_cast<utf8proc_ssize_t>(text.size() - offset), &code);
        if (length < 0)
            throw InputError(fmt::format("the formula is not valid UTF-8 at byte {}", offset + 1));
        characters.push_back({static_cast<char32_t>(code), offset, utf8proc_get_property(code)});
        offset += static_cast<std::size_t>(length);
    }
    return characters;
}

std::optional<std::string> listed_spelling(char32_t code) {
    if (code < 0x80)
        return std::string(1, static_cast<char>(code));
    for (const auto& [characters, ascii] : respellings)
        if (characters.find(code) != std::u32string_view::npos)
            return std::string(ascii);
    const auto* letter = std::ranges::find(greek_letters, code, &GreekLetter::code_point);
    return letter == greek_letters.end() ? std::nullopt : std::optional("\\" + std::string(letter->name));
}

/// Compatibility decomposition takes italic letters, variant Greek ones, wide forms and odd spaces to plain ones.
std::optional<std::string> spelling(const TypedCharacter& character) {
    if (auto listed = listed_spelling(character.code))
        return listed;
    std::array<utf8proc_int32_t, 8> parts{};
    int unused_boundary = 0;
    const auto count = utf8proc_decompose_char(
        static_cast<utf8proc_int32_t>(character.code), parts.data(), parts.size(),
        static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE), &unused_boundary);
    if (count < 0 || count > std::ssize(parts))
        return std::nullopt;
    std::string text;
    for (utf8proc_ssize_t part = 0; part < count; ++part) {
        const auto listed = listed_spelling(static_cast<char32_t>(parts[static_cast<std::size_t>(part)]));
        if (!listed)
            return std::nullopt;
        text += *listed;
    }
    return character.property->decomp_type == UTF8PROC_DECOMP_TYPE_FRACTION ? "(" + text + ")" : text;
}

/// Unicode has no raised point or slash, so people put look-alikes between raised digits: n⁻⁰·⁶, n⁻¹ᐟ².
std::optional<std::string> raised_separator(const std::vector<TypedCharacter>& characters, std::size_t position) {
    if (position + 1 == characters.size() || !characters[position + 1].is_raised_digit())
        return std::nullopt;
    const auto is_among = [&](std::u32string_view codes) {
        return codes.find(characters[position].code) != std::u32string_view::npos;
    };
    if (is_among(U".·⋅˙ᐧ"))
        return ".";
    return is_among(U"/⁄∕ᐟ") ? std::optional<std::string>("/") : std::nullopt;
}

bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

} // namespace

std::string eaten_command(std::string_view text) {
    if (text.size() < 2 || text[0] < '\a' || text[0] > '\r' || !is_letter(text[1]))
        return {};
    const std::string name = "abtnvfr"[text[0] - '\a'] +
                             std::string(text.begin() + 1, std::find_if_not(text.begin() + 1, text.end(), is_letter));
    const bool may_be_spacing = is_one_of(text[0], "\t\n\r");
    return !may_be_spacing ||
                   is_listed(name,
                             "theta times tau tan tanh text textrm textstyle textbf tfrac to tilde top nu neq nabla "
                             "rho right rfloor rceil rangle rvert rm rightarrow")
               ? "\\" + name
               : "";
}

Source::Source(std::string_view original) : original_(original) {
    if (original.size() > limits::formula_bytes)
        throw InputError(fmt::format("the formula has {} bytes, and the limit is {} KiB", original.size(),
                                     limits::formula_bytes / 1024));
    typeset_ = original.find_first_of("\\$") != std::string_view::npos || original.find("^{") != std::string_view::npos;
    if (std::ranges::any_of(original, [](char byte) { return static_cast<unsigned char>(byte) >= 0x80U; }))
        respell();
    for (std::size_t at = ascii().find("def "); at != std::string_view::npos && !has_def_;
         at = ascii().find("def ", at + 1)) {
        const std::size_t before = ascii().substr(0, at).find_last_not_of(" \t");
        has_def_ = before == std::string_view::npos || ascii()[before] == '\n';
    }
    typeset_ = typeset_ && !has_def_ && original.find('*') == std::string_view::npos;
}

void Source::respell() {
    const std::vector<TypedCharacter> characters = decode(original_);
    const auto append = [&](std::string_view text, std::size_t origin) {
        respelled_ += text;
        origins_.resize(respelled_.size(), origin);
    };
    Script script = Script::baseline;
    bool after_command = false;
    for (std::size_t position = 0; position < characters.size(); ++position) {
        const TypedCharacter& character = characters[position];
        auto text = script == Script::raised ? raised_separator(characters, position) : std::nullopt;
        if (!text && character.script() != script) {
            if (script != Script::baseline)
                append("}", origins_.back());
            script = character.script();
            if (script != Script::baseline)
                append(script == Script::raised ? "^{" : "_{", character.offset);
        }
        // The scanner refuses a character without a spelling, unless it is in a comment.
        if (!text)
            text = spelling(character).value_or("\x7F");
        const auto decomposition = character.property->decomp_type;
        if (decomposition == UTF8PROC_DECOMP_TYPE_FRACTION && !respelled_.empty() && is_digit(respelled_.back()))
            append("\x7F", character.offset); // 1½ is not 1·(1/2).
        if (text->empty())
            continue;
        if (is_letter(text->front())) {
            typeset_ |= decomposition == UTF8PROC_DECOMP_TYPE_FONT || script == Script::raised;
            if (after_command && is_letter(respelled_.back()))
                append("`", character.offset); // This ends the command without counting as a space.
        }
        append(*text, character.offset);
        after_command = character.code >= 0x80 && text->starts_with('\\');
    }
    append(script == Script::baseline ? " " : "}", script == Script::baseline ? original_.size() : origins_.back());
}

Extent Source::in_original(Extent extent) const {
    const auto origin = [&](std::size_t position) {
        if (position >= ascii().size())
            return original_.size();
        return origins_.empty() ? position : origins_[position];
    };
    const std::size_t begin = origin(extent.begin);
    std::size_t end = std::min(std::max(begin, origin(std::max<std::size_t>(extent.end, 1) - 1)) + 1, original_.size());
    while (end < original_.size() && is_continuation(original_[end]))
        ++end;
    return {begin, end};
}

std::string Source::quote(Extent extent) const {
    constexpr std::size_t longest = 60;
    const auto [begin, end] = in_original(extent);
    std::size_t cut = std::min(end, begin + longest);
    while (cut < end && is_continuation(original_[cut]))
        ++cut;
    std::string text(original_.substr(begin, cut - begin));
    std::ranges::replace_if(text, [](char byte) { return (byte >= 0 && byte < ' ') || byte == '\x7F'; }, ' ');
    return "'" + text + (cut < end ? "…'" : "'");
}

void Source::fail(Extent extent, const std::string& message) const {
    const auto [begin, end] = in_original(extent);
    throw InputError(message, SourcePlace{std::string(original_), begin, std::max<std::size_t>(end - begin, 1)});
}

} // namespace stepcheck::detail
