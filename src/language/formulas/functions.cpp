#include "language/formulas/functions.hpp"

#include "language/numbers/flint_fraction.hpp"
#include "language/numbers/invariant.hpp"
#include "stepcheck/limits.hpp"

#include <array>

namespace stepcheck::detail {
namespace {

using X = const Formula&;
using Q = const Rational&;
using Value = std::optional<Rational>;
using Form = Notation::Form;
using enum Behaviour::Trend;

template <void (*function)(arb_ptr, arb_srcptr, long)>
Ball by_arb(const Ball& x) {
    return x.apply(function);
}

template <int argument, int value>
Value only_at(Q x) {
    return x == argument ? Value(value) : std::nullopt;
}

Value never_rational(Q /*x*/) {
    return std::nullopt;
}

Ball magnitude(const Ball& x) {
    Ball result = x;
    arb_abs(result.get(), x.get());
    return result;
}

Ball harmonic(const Ball& x) {
    // While the fraction is not much longer than the result, it is quicker than the digamma function.
    if (arb_is_int(x.get()) != 0 && !x.is_negative() && arf_cmp_si(arb_midref(x.get()), x.precision()) <= 0) {
        fmpq_t fraction;
        fmpq_init(fraction);
        fmpq_harmonic_ui(fraction, arf_get_si(arb_midref(x.get()), ARF_RND_DOWN));
        Ball result(x.precision());
        arb_set_fmpq(result.get(), fraction, x.precision());
        fmpq_clear(fraction);
        return result;
    }
    return (x + Ball(1, x.precision())).apply(arb_digamma) + Ball::euler_gamma(x.precision());
}

/// ζ(1 − k) = −B(k)/k for k ≥ 2.
Value exact_zeta(Q x) {
    if (!x.is_integer() || x > 0 || x < -limits::gamma_shift_of_number)
        return std::nullopt;
    return x.is_zero() ? Rational(-1, 2) : -bernoulli_number(static_cast<int>(*(1 - x).to_integer())) / (1 - x);
}

Formula gaussian(X x) {
    return 2 * call(Op::exp, -pow(x, 2)) / call(Op::sqrt, Formula::pi());
}

Formula trigamma(X x) {
    return {Op::hurwitz_zeta, {2, x}};
}

// In the order of `Op`: names, notation, domain; behaviour; derivative; enclosure, exact values; expansion.
auto make_table() {
    const Formula right_angle = Formula::pi() / 2;
    // clang-format off
    return std::array{
        Function(Op::exp, "exp expf", {Form::exponent, "exp"}, Defined::everywhere,
                 {.trend = increasing, .above = 0},
                 [](X x) { return call(Op::exp, x); },
                 by_arb<arb_exp>, only_at<0, 1>, Primitive::exp),
        Function(Op::log, "log ln logf", {Form::prefix, "log"}, Defined::if_positive,
                 {.trend = increasing, .root = 1},
                 [](X x) { return call(Op::reciprocal, x); },
                 by_arb<arb_log>, only_at<1, 0>, Primitive::log),
        Function(Op::sqrt, "sqrt sqrtf", {Form::radical, "√"}, Defined::unless_negative,
                 {.trend = increasing, .root = 0},
                 [](X x) { return Formula(Rational(1, 2)) / call(Op::sqrt, x); },
                 by_arb<arb_sqrt>, [](Q x) { return x.sign() < 0 ? std::nullopt : x.root(2); }, Primitive::sqrt),
        Function(Op::abs, "abs fabs fabsf absolute", {Form::fences, "|", "|"}, Defined::everywhere,
                 {.trend = increasing, .beyond = 0, .above = 0},
                 [](X x) { return Formula(Op::if_else, {{Op::greater, {x, 0}}, 1, {Op::if_else, {{Op::less, {x, 0}}, -1, 0}}}); },
                 magnitude, [](Q x) { return Value(x.abs()); }, Primitive::abs),
        Function(Op::floor, "floor floorf", {Form::fences, "⌊", "⌋"}, Defined::everywhere,
                 {.trend = nondecreasing},
                 [](X) { return Formula(0); },
                 by_arb<arb_floor>, [](Q x) { return Value(x.floor()); }, Primitive::floor),
        Function(Op::ceil, "ceil ceiling ceilf", {Form::fences, "⌈", "⌉"}, Defined::everywhere,
                 {.trend = nondecreasing},
                 [](X) { return Formula(0); },
                 by_arb<arb_ceil>, [](Q x) { return Value(x.ceil()); }, Primitive::ceil),
        Function(Op::sin, "sin sinf", {Form::prefix, "sin"}, Defined::everywhere,
                 {},
                 [](X x) { return call(Op::cos, x); },
                 by_arb<arb_sin>, only_at<0, 0>, Primitive::sin),
        Function(Op::cos, "cos cosf", {Form::prefix, "cos"}, Defined::everywhere,
                 {},
                 [](X x) { return -call(Op::sin, x); },
                 by_arb<arb_cos>, only_at<0, 1>, Primitive::cos),
        Function(Op::tan, "tan", {Form::prefix, "tan"}, Defined::unless_cosine_vanishes,
                 {},
                 [](X x) { return 1 + pow(call(Op::tan, x), 2); },
                 by_arb<arb_tan>, only_at<0, 0>, [](X x) { return call(Op::sin, x) / call(Op::cos, x); }),
        Function(Op::atan, "atan arctan", {Form::prefix, "arctan"}, Defined::everywhere,
                 {.trend = increasing, .above = -right_angle, .below = right_angle, .root = 0},
                 [](X x) { return call(Op::reciprocal, 1 + pow(x, 2)); },
                 by_arb<arb_atan>, only_at<0, 0>, Primitive::atan),
        Function(Op::sinh, "sinh", {Form::prefix, "sinh"}, Defined::everywhere,
                 {.trend = increasing, .root = 0},
                 [](X x) { return call(Op::cosh, x); },
                 by_arb<arb_sinh>, only_at<0, 0>, [](X x) { return (call(Op::exp, x) - call(Op::exp, -x)) / 2; }),
        Function(Op::cosh, "cosh", {Form::prefix, "cosh"}, Defined::everywhere,
                 {.trend = increasing, .beyond = 0, .above = 1},
                 [](X x) { return call(Op::sinh, x); },
                 by_arb<arb_cosh>, only_at<0, 1>, [](X x) { return (call(Op::exp, x) + call(Op::exp, -x)) / 2; }),
        Function(Op::tanh, "tanh tanhf", {Form::prefix, "tanh"}, Defined::everywhere,
                 {.trend = increasing, .above = -1, .below = 1, .root = 0},
                 [](X x) { return 1 - pow(call(Op::tanh, x), 2); },
                 by_arb<arb_tanh>, only_at<0, 0>, [](X x) { return 1 - 2 / (call(Op::exp, 2 * x) + 1); }),
        Function(Op::gamma, "gamma tgamma", {Form::call, "Γ"}, Defined::unless_nonpositive_integer,
                 {.trend = increasing, .beyond = Rational(3, 2), .above = 0},
                 [](X x) { return call(Op::gamma, x) * call(Op::digamma, x); },
                 by_arb<arb_gamma>, [](Q x) { return fold_exactly(x - 1, 1, std::multiplies()); }, Primitive::gamma),
        Function(Op::factorial, "factorial fact", {Form::postfix, "!"}, Defined::unless_negative_integer,
                 {.trend = increasing, .beyond = Rational(1, 2), .above = 0},
                 [](X x) { return call(Op::factorial, x) * call(Op::digamma, x + 1); },
                 [](const Ball& x) { return (x + Ball(1, x.precision())).apply(arb_gamma); },
                 [](Q x) { return fold_exactly(x, 1, std::multiplies()); }, [](X x) { return call(Op::gamma, x + 1); }),
        Function(Op::harmonic, "harmonic harmonicnumber", {Form::subscript, "H"}, Defined::unless_negative_integer,
                 {.trend = increasing, .beyond = -1},
                 [](X x) { return trigamma(x + 1); },
                 harmonic, [](Q x) { return fold_exactly(x, 0, [](Q total, Q k) { return total + 1 / k; }); },
                 [](X x) { return call(Op::digamma, x + 1) + Formula(Op::euler_gamma, {}); }),
        Function(Op::digamma, "digamma psi", {Form::call, "ψ"}, Defined::unless_nonpositive_integer,
                 {.trend = increasing, .beyond = 0},
                 trigamma,
                 by_arb<arb_digamma>, never_rational, Primitive::digamma),
        Function(Op::erf, "erf erff", {Form::call, "erf"}, Defined::everywhere,
                 {.trend = increasing, .above = -1, .below = 1, .root = 0},
                 gaussian,
                 by_arb<arb_hypgeom_erf>, only_at<0, 0>, [](X x) { return 1 - call(Op::erfc, x); }),
        Function(Op::erfc, "erfc erfcf", {Form::call, "erfc"}, Defined::everywhere,
                 {.trend = decreasing, .above = 0, .below = 2},
                 [](X x) { return -gaussian(x); },
                 by_arb<arb_hypgeom_erfc>, only_at<0, 1>, Primitive::erfc),
        Function(Op::zeta, "zeta", {Form::call, "ζ"}, Defined::unless_one,
                 {.trend = decreasing, .beyond = 1, .above = 1},
                 nullptr,
                 by_arb<arb_zeta>, exact_zeta, Primitive::zeta),
    };
    // clang-format on
}

constexpr std::size_t position_of(Op op) {
    return static_cast<std::size_t>(op) - static_cast<std::size_t>(Op::exp);
}

static_assert(std::tuple_size_v<decltype(make_table())> == position_of(Op::min), "each function needs a row");

} // namespace

std::span<const Function> all_functions() {
    static const auto table = make_table();
    return table;
}

const Function& function_of(Op op) {
    ensure(is_function(op) && all_functions()[position_of(op)].op == op, "a function has its row in the table");
    return all_functions()[position_of(op)];
}

std::string_view function_name(Op op) {
    switch (op) {
    case Op::min: return "min";
    case Op::max: return "max";
    case Op::binomial: return "binomial";
    case Op::hurwitz_zeta: return "zeta";
    case Op::if_else: return "if";
    case Op::partial_product: return "prod";
    case Op::partial_sum:
    case Op::series: return "sum";
    case Op::limit: return "lim";
    case Op::upper_limit: return "limsup";
    case Op::lower_limit: return "liminf";
    case Op::exponent: return "exponent";
    case Op::bounded: return "bounded";
    case Op::nonincreasing: return "nonincreasing";
    case Op::nondecreasing: return "nondecreasing";
    case Op::power_law: return "power_law";
    default: break;
    }
    const std::string_view names = function_of(op).names;
    return names.substr(0, names.find(' '));
}

Value fold_exactly(Q count, Rational start, const std::function<Rational(Q, Q)>& step) {
    if (!count.is_integer() || count.sign() < 0 || count > limits::exact_factors)
        return std::nullopt;
    for (std::int64_t k = 1; count >= k && start.bits() <= Rational::max_bits; ++k)
        start = step(start, k);
    return start.bits() <= Rational::max_bits ? Value(start) : std::nullopt;
}

} // namespace stepcheck::detail
