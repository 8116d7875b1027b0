#pragma once

#include <cstdint>
#include <exception>

namespace stepcheck::detail::sums {

/// A method does not apply on the range where it was tried. It may on a later or a shorter one.
struct Unsuitable : std::exception {};

struct OutOfWork : std::exception {};

/// Counts work in multiplications of short balls, so that every machine gives the same answer.
class Budget {
public:
    explicit Budget(std::int64_t work) : left_(work) {}

    void spend(std::int64_t multiplications, std::int64_t precision) {
        left_ -= multiplications * (1 + precision / 800 + precision * precision / 20'000'000);
        if (is_spent())
            throw OutOfWork();
    }
    [[nodiscard]] bool is_spent() const { return left_ < 0; }

private:
    std::int64_t left_;
};

} // namespace stepcheck::detail::sums
