#include "theory/assessment/example.hpp"

#include "engine/regions/points.hpp"
#include "engine/search/decide.hpp"
#include "language/formulas/print.hpp"
#include "stepcheck/error.hpp"
#include "stepcheck/limits.hpp"
#include "theory/assessment/judge.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace stepcheck::detail {
namespace {

struct Family {
    std::string_view formula; ///< In p and q.
    bool changes_sign = false;
};

/// The simplest first.
constexpr auto families = std::to_array<Family>({{"n^-p"},
                                                 {"1/(n^p*log(n + 1)^q)"},
                                                 {"2^(-p*n)"},
                                                 {"2/n^p"},
                                                 {"1/(2*n^p)"},
                                                 {"(2 + (-1)^n)/n^p"},
                                                 {"1/(n*log(n + 1)*log(log(n + 2))^q)"},
                                                 {"1/log(log(n + 2))^q"},
                                                 {"(1 + (-1)^n)/n^p + 1/n^q"},
                                                 {"(-1)^n/n^p", true},
                                                 {"(-1)^n/(n^p*log(n + 1)^q)", true},
                                                 {"(-1)^n/n^p + 1/n^q", true}});

const std::vector<Rational>& plain_values() {
    static const std::vector<Rational> values{1,      0,      2,      {1, 2}, -1,      3,  {1, 3},
                                              {2, 3}, {1, 4}, {3, 4}, {3, 2}, {-1, 2}, -2, {1, 6}};
    return values;
}

/// Gives each parameter in turn the plainest value that leaves the rest a choice.
std::optional<Bindings> plainest_point(Region region, const std::set<std::string>& parameters) {
    Bindings point;
    for (const std::string& name : parameters) {
        const auto leaves_choice = [&](const Rational& value) {
            return example_point(substitute(region, {{name, value}})).has_value();
        };
        const auto plain = std::ranges::find_if(plain_values(), leaves_choice);
        const std::optional<Point> any =
            plain == plain_values().end() ? example_point(region, parameters) : Point{{name, *plain}};
        if (!any)
            return std::nullopt;
        point[name] = any->at(name);
        region = substitute(region, point);
    }
    return point;
}

/// Without the powers 0 and 1, and with a negative power below the bar.
Formula tidied(const Formula& formula) {
    const Formula result = map_arguments(formula, tidied);
    if (result.op() == Op::reciprocal && result[0] == 1)
        return 1;
    const Formula exponent = result.op() == Op::power ? simplify(result[1]) : Formula();
    if (result.op() != Op::power || exponent.has_index())
        return written_form(result.op() == Op::power ? pow(result[0], exponent) : result);
    const Formula written = written_form(exponent);
    const Formula size = written.op() == Op::negate ? written[0] : written;
    const Formula power = size == 0                ? 1
                          : size == 1              ? result[0]
                          : size == Formula(1) / 2 ? call(Op::sqrt, result[0])
                                                   : pow(result[0], size);
    return written_form(written.op() == Op::negate ? 1 / power : power);
}

class ExampleSearch {
public:
    explicit ExampleSearch(Question question) : question_(std::move(question)) {
        const Library& library = question_.library;
        for (const std::string& text : question_.conditions)
            question_.scope.sequences.merge(scope_of(names_of_terms(text)).sequences);
        Scope scope = question_.scope;
        scope.sequences.merge(scope_of(library.sequence_names()).sequences);
        std::vector<Assumption> named =
            question_.theorem ? library.theorem(*question_.theorem).decided : std::vector<Assumption>();
        for (const std::string& name : question_.assumptions)
            named.push_back(library.assumption(name));
        for (const std::string& text : question_.conditions)
            named.push_back({.conditions = parse_conditions(text, scope)});
        may_change_sign_ = named.size() == question_.conditions.size();
        for (const Assumption& assumption : named)
            for (const Condition& condition : assumption.conditions)
                names_.merge(sequences_of(condition));
    }

    /// Tries the choices of families in the order of the sum of their places.
    std::optional<Question> run() {
        for (const bool any_sign : {false, true})
            for (std::size_t total = 0; total < families.size() * names_.size() && (!any_sign || may_change_sign_);
                 ++total) {
                question_.takes_any_sign = any_sign;
                if (std::optional<Question> found = choose({}, total))
                    return found;
            }
        return std::nullopt;
    }

private:
    Question question_;
    Names names_;
    bool may_change_sign_ = false;
    std::array<std::size_t, 2> tried_{};

    std::optional<Question> choose(std::vector<const Family*> chosen, std::size_t left) {
        if (chosen.size() == names_.size()) {
            const bool is_new = std::ranges::any_of(chosen, &Family::changes_sign) == question_.takes_any_sign;
            return left == 0 && is_new && tried_[question_.takes_any_sign ? 1 : 0]++ < limits::example_families
                       ? solved(chosen)
                       : std::nullopt;
        }
        chosen.push_back(nullptr);
        for (std::size_t place = chosen.size() == names_.size() ? left : 0;
             place <= left && place < families.size() &&
             tried_[question_.takes_any_sign ? 1 : 0] < limits::example_families;
             ++place) {
            chosen.back() = &families[place];
            if (std::optional<Question> found = choose(chosen, left - place))
                return found;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Question> solved(const std::vector<const Family*>& chosen) const {
        Question question = question_;
        std::set<std::string> exponents;
        for (const std::string& name : names_) {
            const Bindings own{{"p", Formula::parameter(name + "'p")}, {"q", Formula::parameter(name + "'q")}};
            question.sequences.push_back(
                {name, substitute(parse_formula(chosen[question.sequences.size()]->formula), own)});
            exponents.merge(parameters_of(question.sequences.back().formula));
        }
        const Assessment general = assess(question);
        for (const std::string& name : general.parameters)
            if (!exponents.contains(name))
                throw InputError(fmt::format(
                    "an example can be sought only when {0} has a value; give it with --set {0}=...", name));
        const std::optional<Bindings> point = plainest_point(general.overall.outcome.holds, exponents);
        if (!point)
            return std::nullopt;
        for (NamedSequence& sequence : question.sequences)
            sequence.formula = tidied(substitute(sequence.formula, *point));
        return assess(question).overall.outcome.verdict == Verdict::holds ? std::optional(question) : std::nullopt;
    }
};

} // namespace

std::optional<Question> with_example(Question question) {
    return ExampleSearch(std::move(question)).run();
}

} // namespace stepcheck::detail
