#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace stepcheck::detail {

// Unlike those of <cctype>, these do not depend on the locale.

[[nodiscard]] constexpr bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

[[nodiscard]] constexpr bool is_letter(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

[[nodiscard]] constexpr bool is_one_of(char character, std::string_view characters) {
    return std::ranges::find(characters, character) != characters.end();
}

/// Words that single spaces separate. A digest made by the compiler rules out most others at once.
class Words {
public:
    consteval Words(const char* words) : words_(words) {
        for (std::size_t first = 0; first < words_.size();) {
            const std::size_t end = std::min(words_.find(' ', first), words_.size());
            digest_ |= bit_of(words_.substr(first, end - first));
            first = end + 1;
        }
    }

    [[nodiscard]] constexpr bool has(std::string_view word) const {
        if (word.empty() || (digest_ & bit_of(word)) == 0)
            return false;
        for (std::size_t at = words_.find(word); at != std::string_view::npos; at = words_.find(word, at + 1))
            if ((at == 0 || words_[at - 1] == ' ') &&
                (at + word.size() == words_.size() || words_[at + word.size()] == ' '))
                return true;
        return false;
    }

private:
    std::string_view words_;
    std::uint64_t digest_ = 0;

    static constexpr std::uint64_t bit_of(std::string_view word) {
        return std::uint64_t{1} << (static_cast<std::size_t>(word.front()) * 7 + word.size() * 11) % 64;
    }
};

[[nodiscard]] constexpr bool is_listed(std::string_view word, const Words& words) {
    return words.has(word);
}

} // namespace stepcheck::detail
