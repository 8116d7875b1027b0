#pragma once

#include <concepts>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace stepcheck {

/// A formula or a number. Text may be in any accepted spelling, and is read when it is used.
class Expression {
public:
    Expression(std::string text) : text_(std::move(text)) {}
    Expression(std::string_view text) : text_(text) {}
    Expression(const char* text) : text_(text) {}
    template <std::integral Integer>
    Expression(Integer value) : text_(std::to_string(value)) {}
    Expression(bool) = delete;
    Expression(std::nullptr_t) = delete;
    /// The shortest decimal that gives the same value, so 0.3 is exactly 3/10, or the simple fraction that a long one
    /// is
    /// the rounding of, so 1.0/6 is 1/6. NaN and infinity throw InputError.
    Expression(double value);
    Expression(float value);

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
};

/// Formulas or numbers by name.
using Values = std::map<std::string, Expression>;

/// The sequence gain/(n + offset)^exponent.
struct PowerLaw {
    Expression gain = 1;
    Expression offset = 0;
    Expression exponent = 1;

    operator Expression() const;
};

/// The canonical spelling of a formula. `index` names its index, where the formula does not make that plain.
[[nodiscard]] std::string canonical(const Expression& formula, const std::string& index = {});

/// The terms, as doubles, at a spread of indexes from 0 to `last` and on both sides of each place where the formula
/// changes its branch. NaN where it is undefined. Every parameter needs a value.
[[nodiscard]] std::map<std::int64_t, double> sample_terms(const Expression& formula, std::int64_t last,
                                                          const Values& set = {});

/// The value of an expression such as `1e6`. Throws InputError, calling it `name`, unless that is an integer that fits.
[[nodiscard]] std::int64_t to_integer(const Expression& number, std::string_view name);

} // namespace stepcheck
