#include "numerics/machine/translate.hpp"

#include "language/formulas/evaluate.hpp"
#include "language/formulas/functions.hpp"
#include "stepcheck/error.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace stepcheck::detail {
namespace {

constexpr auto fast_functions = std::to_array<std::pair<Op, Code>>({{Op::exp, Code::exp},
                                                                    {Op::log, Code::log},
                                                                    {Op::sqrt, Code::sqrt},
                                                                    {Op::abs, Code::abs},
                                                                    {Op::floor, Code::floor},
                                                                    {Op::sin, Code::sin},
                                                                    {Op::cos, Code::cos},
                                                                    {Op::tan, Code::tan},
                                                                    {Op::atan, Code::atan},
                                                                    {Op::sinh, Code::sinh},
                                                                    {Op::cosh, Code::cosh},
                                                                    {Op::tanh, Code::tanh},
                                                                    {Op::gamma, Code::gamma},
                                                                    {Op::digamma, Code::digamma}});

Value negation(Value condition) {
    return 1 + -condition;
}

class Translator {
public:
    /// With `keep_divisions`, x/49 is not turned into a faster product, whose rounding would move a jump.
    Translator(const ValueList& point, bool keep_divisions)
        : point_(point), graph_(*point.front().graph), keep_divisions_(keep_divisions) {}

    Value operator()(const Formula& formula) const {
        if (!formula.has_parameter())
            return formula.has_index() ? graph_.sequence(formula) : graph_.constant(nearest_double(formula));
        const Translator& at = *this;
        switch (formula.op()) {
        case Op::parameter: return point_.at(std::stoul(formula.name().substr(1)) - 1);
        case Op::sum: return fold(formula, at, std::plus());
        case Op::product: return product(formula);
        case Op::negate: return -at(formula[0]);
        case Op::reciprocal: return reciprocal(at(formula[0]));
        case Op::power:
            return formula[0].op() == Op::e ? compute(Code::exp, at(formula[1]))
                                            : power(at(formula[0]), at(formula[1]));
        case Op::floor: return compute(Code::floor, exactly(formula[0]));
        case Op::ceil: return -compute(Code::floor, -exactly(formula[0]));
        case Op::binomial:
            return at(call(Op::factorial, formula[0]) /
                      (call(Op::factorial, formula[1]) * call(Op::factorial, formula[0] - formula[1])));
        case Op::hurwitz_zeta:
            if (formula[0] != 2)
                throw InputError("a simulation takes zeta(s, x) of a coordinate only with s = 2");
            return compute(Code::trigamma, at(formula[1]));
        case Op::min:
            return fold(formula, at, [](Value x, Value y) { return compute(Code::select, less(y, x), y, x); });
        case Op::max:
            return fold(formula, at, [](Value x, Value y) { return compute(Code::select, less(x, y), y, x); });
        case Op::partial_sum:
        case Op::partial_product:
        case Op::recurrence:
            throw InputError("a simulation takes no sum, product or recurrence of a coordinate; write it out");
        case Op::if_else: return compute(Code::select, condition(formula[0]), at(formula[1]), at(formula[2]));
        default: break;
        }
        if (const auto* fast = std::ranges::find(fast_functions, formula.op(), &std::pair<Op, Code>::first);
            fast != fast_functions.end())
            return compute(fast->second, at(formula[0]));
        if (const auto* definition = std::get_if<Definition>(&function_of(formula.op()).expansion))
            return at((*definition)(formula[0]));
        return compute(static_cast<Code>(static_cast<int>(Code::enclosed) + static_cast<int>(formula.op())),
                       at(formula[0]));
    }

private:
    const ValueList& point_;
    Graph& graph_;
    bool keep_divisions_;

    static Value less(Value x, Value y) { return compute(Code::less, x, y); }

    template <typename Image, typename Operation>
    static Value fold(const Formula& formula, const Image& image, Operation operation) {
        Value result = image(formula[0]);
        for (std::size_t position = 1; position < formula.arguments().size(); ++position)
            result = operation(result, image(formula[position]));
        return result;
    }

    [[nodiscard]] Value exactly(const Formula& formula) const { return Translator(point_, true)(formula); }

    /// The factors that all runs share are gathered into one.
    [[nodiscard]] Value product(const Formula& formula) const {
        std::vector<Formula> shared;
        Value result = graph_.constant(1);
        for (const Formula& factor : formula.arguments()) {
            if (!factor.has_parameter() && !keep_divisions_)
                shared.push_back(factor);
            else
                result = factor.op() == Op::reciprocal ? result / (*this)(factor[0]) : result * (*this)(factor);
        }
        if (shared.empty())
            return result;
        return (*this)(shared.size() == 1 ? shared[0] : Formula(Op::product, shared)) * result;
    }

    [[nodiscard]] Value condition(const Formula& formula) const {
        if (!formula.has_parameter())
            return (*this)(Formula(Op::if_else, {formula, 1, 0}));
        const auto part = [this](const Formula& argument) { return condition(argument); };
        if (formula.op() == Op::all)
            return fold(formula, part, std::multiplies());
        if (formula.op() == Op::any)
            return fold(formula, part, [](Value x, Value y) { return negation(negation(x) * negation(y)); });
        const Value x = exactly(formula[0]);
        const Value y = exactly(formula[1]);
        switch (formula.op()) {
        case Op::less: return less(x, y);
        case Op::greater: return less(y, x);
        case Op::less_equal: return compute(Code::less_equal, x, y);
        case Op::greater_equal: return compute(Code::less_equal, y, x);
        case Op::equal: return compute(Code::equal, x, y);
        default: return negation(compute(Code::equal, x, y));
        }
    }
};

} // namespace

std::string coordinate_name(std::size_t position) {
    return 'x' + std::to_string(position + 1);
}

std::optional<Op> op_of(Code code) {
    if (code >= Code::enclosed)
        return static_cast<Op>(static_cast<int>(code) - static_cast<int>(Code::enclosed));
    const auto* fast = std::ranges::find(fast_functions, code, &std::pair<Op, Code>::second);
    return fast == fast_functions.end() ? std::nullopt : std::optional(fast->first);
}

Value translate(const Formula& formula, const ValueList& point) {
    return Translator(point, false)(formula);
}

double nearest_double(const Formula& formula, std::int64_t n) {
    // At the last precision, a ball that still holds 0 is far narrower than the smallest double.
    constexpr long last_precision = 4096;
    for (long precision = 64;; precision *= 4) {
        const Ball ball = evaluate(formula, n, precision);
        const bool is_accurate = arb_rel_accuracy_bits(ball.get()) >= std::numeric_limits<double>::digits;
        if (ball.is_finite() && (is_accurate || precision == last_precision))
            return arf_get_d(arb_midref(ball.get()), ARF_RND_NEAR);
        if (precision == last_precision)
            return std::numeric_limits<double>::quiet_NaN();
    }
}

} // namespace stepcheck::detail
