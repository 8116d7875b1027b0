#include "engine/ranges/faults.hpp"

#include "language/formulas/definitions.hpp"
#include "language/formulas/functions.hpp"
#include "language/formulas/operations.hpp"
#include "language/formulas/polynomial.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

Formula compared_with_zero(Op comparison, const Formula& formula) {
    return {comparison, {with_same_sign(formula), 0}};
}

bool is_natural_number(const Formula& formula) {
    return formula.op() == Op::number && formula.value().is_integer() && formula.value().sign() >= 0;
}

bool is_algebraic(const Formula& formula) {
    const Op op = formula.op();
    if (op == Op::power)
        return is_algebraic(formula[0]) && !formula[1].has_index() && coefficients_of(formula[1]);
    return (op == Op::number || op == Op::index || op == Op::variable || op == Op::sum || op == Op::product ||
            op == Op::negate || op == Op::reciprocal || op == Op::sqrt) &&
           std::ranges::all_of(formula.arguments(), is_algebraic);
}

Formula never() {
    return {Op::any, {}};
}

Formula is_whole(const Formula& formula) {
    return is_integer_valued(formula, is_natural_number) ? Formula(Op::all, {})
                                                         : Formula(Op::equal, {formula, {Op::floor, {formula}}});
}

class FaultCollector {
public:
    std::vector<Fault> faults;

    void visit(const Formula& formula) {
        if (is_definition(formula.op()))
            return visit_definition(formula);
        if (formula.op() == Op::if_else) {
            visit(formula[0]);
            visit_where(formula[0], formula[1]);
            visit_where(opposite(formula[0]), formula[2]);
            return;
        }
        const std::size_t depth = path_.size();
        for (const Formula& argument : formula.arguments()) {
            visit(argument);
            // As in code, a later part of a condition is not looked at once an earlier one has decided it.
            if ((formula.op() == Op::all || formula.op() == Op::any) && path_.size() < limits::provisos)
                path_.push_back(formula.op() == Op::all ? argument : opposite(argument));
        }
        path_.resize(depth);
        add_own_faults(formula);
    }

private:
    static constexpr std::string_view pole = "{} has a pole";

    std::vector<Formula> path_;
    Names within_; ///< The recurrences whose steps these are.

    /// A fault inside a definition is one of the whole if some step meets it, which a count of those steps shows.
    void visit_definition(const Formula& node) {
        Accumulation steps;
        FaultCollector inner;
        inner.within_ = within_;
        if (node.op() == Op::recurrence) {
            if (!inner.within_.insert(node.name()).second)
                return;
            const Recurrence sequence = Recurrence::of(node);
            std::ranges::for_each(sequence.starts, [&](const Formula& start) { visit(start); });
            if (sequence.place.op() == Op::infinity)
                return;
            visit(sequence.place);
            add({Op::less, {sequence.place, sequence.first}}, Formula::named(Op::term, sequence.name, {sequence.first}),
                "it comes before the first term, {}");
            Formula step = sequence.step;
            for (std::size_t lag = 0; lag < sequence.starts.size(); ++lag)
                step =
                    replace_leaf(step, Recurrence::earlier(lag), sequence.at(plus(Formula::index(), -Rational(lag))));
            steps = Accumulation::over(Op::partial_sum, step, sequence.last_start(), plus(sequence.place, -1));

        } else {
            steps = Accumulation::of(node);
            visit(steps.low);
            visit(steps.high);
        }

        inner.visit(steps.body);
        for (const Fault& fault : inner.faults) {
            const Accumulation count{
                Op::partial_sum, {Op::if_else, {whole_condition(fault), 1, 0}}, steps.low, steps.high, steps.variable};
            add({Op::greater, {count.formula(), 0}}, fault.part, fault.cause);
        }
    }

    void visit_where(const Formula& condition, const Formula& branch) {
        path_.push_back(condition);
        visit(branch);
        path_.pop_back();
    }

    void add(Formula condition, const Formula& part, std::string_view cause,
             const std::optional<Formula>& proviso = {}) {
        faults.push_back({std::move(condition), path_, part, cause});
        if (proviso)
            faults.back().provisos.push_back(*proviso);
    }

    /// Each factor is searched on its own, so that a hard one does not hide the zeros of another.
    void add_zeros(const Formula& divisor, const std::optional<Formula>& proviso = {}) {
        if (divisor.op() == Op::product) {
            for (const Formula& factor : divisor.arguments())
                add_zeros(factor, proviso);
        } else if (divisor.op() == Op::power && !proviso) {
            add_zeros(divisor[0], compared_with_zero(Op::greater, divisor[1]));
        } else if (divisor.op() != Op::number || divisor.value().is_zero()) {
            add(where_zero(divisor), divisor,
                divisor.op() == Op::number ? "it divides by {}" : "it divides by {}, which is 0", proviso);
        }
    }

    void add_power_faults(const Formula& base, const Formula& exponent) {
        if (is_natural_number(exponent) || base.op() == Op::e || (base.op() == Op::number && base.value().sign() > 0))
            return;
        if (exponent.op() != Op::number || exponent.value().sign() < 0)
            add_zeros(base, compared_with_zero(Op::less, exponent));
        if (!is_integer_valued(exponent, is_natural_number))
            add(compared_with_zero(Op::less, base), base, "it takes a fractional power of {}, which is negative",
                opposite(is_whole(exponent)));
    }

    void add_own_faults(const Formula& formula) {
        switch (formula.op()) {
        case Op::reciprocal: return add_zeros(formula[0]);
        case Op::power: return add_power_faults(formula[0], formula[1]);
        case Op::binomial:
            return add(compared_with_zero(Op::less, formula[0]), formula, pole,
                       Formula(Op::all, {is_whole(formula[0]), opposite(is_whole(formula[1]))}));
        case Op::hurwitz_zeta:
            add(compared_with_zero(Op::less_equal, formula[1]), formula, "{} needs a positive second argument");
            return add(where_zero(formula[0] - 1), formula, pole);
        default: break;
        }
        if (!is_function(formula.op()))
            return;
        const Formula& x = formula[0];
        switch (function_of(formula.op()).domain) {
        case Defined::everywhere: return;
        case Defined::if_positive:
            return add(compared_with_zero(Op::less_equal, x), x, "it takes the logarithm of {}, which is not positive");
        case Defined::unless_negative:
            return add(compared_with_zero(Op::less, x), x, "it takes the square root of {}, which is negative");
        case Defined::unless_one: return add(where_zero(x - 1), formula, pole);
        case Defined::unless_cosine_vanishes: return add(where_zero(call(Op::cos, x)), formula, pole);
        case Defined::unless_nonpositive_integer:
            return add(compared_with_zero(Op::less_equal, x), formula, pole, is_whole(x));
        case Defined::unless_negative_integer: return add(compared_with_zero(Op::less, x), formula, pole, is_whole(x));
        }
    }
};

/// n·log 2 for 2^n.
std::optional<Formula> natural_exponent(const Formula& formula) {
    if (formula.op() == Op::exp)
        return formula[0];
    if (formula.op() != Op::power || !formula[1].has_index() ||
        (formula[0].op() != Op::e && formula[0].value().sign() <= 0))
        return std::nullopt;
    return formula[1] * Formula(Op::log, {formula[0]});
}

} // namespace

std::vector<Fault> faults_of(const Formula& formula) {
    FaultCollector collector;
    collector.visit(formula);
    return std::move(collector.faults);
}

Formula whole_condition(const Fault& fault) {
    std::vector<Formula> parts = fault.provisos;
    parts.push_back(fault.condition);
    return joined(Op::all, std::move(parts));
}

Formula where_zero(const Formula& formula) {
    switch (formula.op()) {
    case Op::product: return {Op::any, map_arguments(formula, where_zero).arguments()};
    case Op::negate:
    case Op::abs:
    case Op::sqrt: return where_zero(formula[0]);
    case Op::power: return {Op::all, {where_zero(formula[0]), compared_with_zero(Op::greater, formula[1])}};
    case Op::reciprocal:
    case Op::exp:
    case Op::erfc:
    case Op::gamma:
    case Op::factorial: return never();
    // π is transcendental, so 0 is the only algebraic multiple of π/2.
    case Op::sin:
    case Op::tan: return is_algebraic(formula[0]) ? where_zero(formula[0]) : compared_with_zero(Op::equal, formula);
    case Op::cos: return is_algebraic(formula[0]) ? never() : compared_with_zero(Op::equal, formula);
    default: return compared_with_zero(Op::equal, formula);
    }
}

Formula with_same_sign(const Formula& formula) {
    if (formula.op() != Op::sum || formula.arguments().size() != 2 || formula[1].op() != Op::negate)
        return formula;
    const Formula& first = formula[0];
    const Formula& second = formula[1][0];
    if (first.op() == second.op() && is_function(first.op()) &&
        function_of(first.op()).behaviour.increases_everywhere())
        return with_same_sign(Formula(Op::sum, {first[0], -second[0]}));
    const auto first_exponent = natural_exponent(first);
    const auto second_exponent = first_exponent ? natural_exponent(second) : std::nullopt;
    return second_exponent ? Formula(Op::sum, {*first_exponent, -*second_exponent}) : formula;
}

} // namespace stepcheck::detail
