#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace stepcheck::detail {

struct GreekLetter {
    std::string_view name;
    char32_t code_point;
};

/// The Greek letters that LaTeX has a command of this name for. The rest look like Latin ones.
inline constexpr auto greek_letters = std::to_array<GreekLetter>({
    {"alpha", U'α'},   {"beta", U'β'},  {"gamma", U'γ'},  {"delta", U'δ'}, {"epsilon", U'ε'}, {"zeta", U'ζ'},
    {"eta", U'η'},     {"theta", U'θ'}, {"iota", U'ι'},   {"kappa", U'κ'}, {"lambda", U'λ'},  {"mu", U'μ'},
    {"nu", U'ν'},      {"xi", U'ξ'},    {"pi", U'π'},     {"rho", U'ρ'},   {"sigma", U'σ'},   {"tau", U'τ'},
    {"upsilon", U'υ'}, {"phi", U'φ'},   {"chi", U'χ'},    {"psi", U'ψ'},   {"omega", U'ω'},   {"Gamma", U'Γ'},
    {"Delta", U'Δ'},   {"Theta", U'Θ'}, {"Lambda", U'Λ'}, {"Xi", U'Ξ'},    {"Pi", U'Π'},      {"Sigma", U'Σ'},
    {"Upsilon", U'Υ'}, {"Phi", U'Φ'},   {"Psi", U'Ψ'},    {"Omega", U'Ω'},
});

[[nodiscard]] inline bool is_greek(std::string_view name) {
    return name.size() > 1 && std::ranges::find(greek_letters, name, &GreekLetter::name) != greek_letters.end();
}

/// A single letter, Latin or Greek.
[[nodiscard]] inline bool is_letter_name(std::string_view name) {
    return name.size() == 1 || is_greek(name);
}

} // namespace stepcheck::detail
