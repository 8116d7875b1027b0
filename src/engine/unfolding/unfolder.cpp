#include "engine/unfolding/unfolder.hpp"
#include "engine/algebra/outcomes.hpp"
#include "engine/algebra/powers.hpp"
#include "engine/algebra/to_formula.hpp"
#include "engine/asymptotics/growth.hpp"
#include "engine/unfolding/constants.hpp"
#include "engine/unfolding/separation.hpp"
#include "engine/unfolding/throughout.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/polynomial.hpp"
#include "language/formulas/print.hpp"
#include "stepcheck/limits.hpp"

namespace stepcheck::detail {
namespace {

/// The terms of a sum run over all residue classes, whichever one its end is studied on.
class OnAllIndexes {
public:
    explicit OnAllIndexes(Expander& expander) : expander_(expander), stride_(expander.stride()) {
        expander.set_stride(1);
    }
    OnAllIndexes(const OnAllIndexes&) = delete;
    OnAllIndexes& operator=(const OnAllIndexes&) = delete;
    ~OnAllIndexes() { expander_.set_stride(stride_); }

private:
    Expander& expander_;
    std::int64_t stride_;
};

Op operation_of(const Accumulation& whole) {
    return whole.op == Op::partial_sum ? Op::sum : Op::product;
}

} // namespace

Expr Unfolder::lower(Lowering& lowering, const Formula& definition) {
    const OnAllIndexes all(expander_);
    return definition.op() == Op::recurrence ? recurrence(lowering, definition)
                                             : accumulation(lowering, Accumulation::of(definition));
}

/// An end as an integer that has no n, or else tends to infinity.
Formula Unfolder::settled_end(Lowering& lowering, const Formula& end, Op rounding) {
    Formula whole = is_integer_valued(end, [&](const Formula& exponent) { return sign_of(exponent) == 1; })
                        ? end
                        : call(rounding, end);
    const Expr x = lowering.lower(whole);
    if (!x.traits().varies)
        return to_formula(x);
    if (const Sign sign = expander_.sign(x); !sign.firm || sign.value() != 1 || bounded_profile(expander_, x))
        throw Blocked("the index " + describe(end) + " neither settles nor tends to infinity");
    return whole;
}

Expr Unfolder::accumulation(Lowering& lowering, Accumulation whole) {
    const Formula typed = whole.formula();
    const Expr identity = algebra_.number(whole.op == Op::partial_sum ? 0 : 1);
    whole.low = settled_end(lowering, whole.low, Op::ceil);
    if (!whole.is_endless()) {
        whole.high = settled_end(lowering, whole.high, Op::floor);
        const Expr count = lowering.lower(whole.high) - lowering.lower(whole.low) + 1;
        if (count.is_rational() && count.rational_part() <= limits::spelled_terms) {
            std::vector<Formula> terms;
            while (terms.size() < count.rational_part())
                terms.push_back(whole.body_at(plus(whole.low, terms.size())));
            return terms.empty() ? identity : lowering.lower(joined(operation_of(whole), std::move(terms)));
        }
        if (expander_.sign(count).is_weakly(-1))
            return identity;
        if (!expander_.sign(count).is_weakly(1))
            throw Blocked("cannot tell whether " + describe(typed) + " has any terms");
    }
    if (has_leaf(whole.body, Formula::index())) {
        const auto is_positive = [&](const Formula& part, const std::optional<Formula>& low) {
            return low ? Throughout(expander_, {*low}).is_positive(part)
                       : expander_.sign(lowering.lower(part)).value() == 1;
        };
        try {
            if (const std::optional<Formula> apart = separated(whole, is_positive))
                return lowering.lower(*apart);
        } catch (const Undefined& cause) {
            throw Undefined(std::string("with n taken out of the terms, ") + cause.what());
        }
        throw Blocked("the terms of " + describe(typed) + " depend on n in a way that cannot be taken out of it");
    }
    if (!whole.is_endless() && !whole.high.has_index())
        return finite(whole);
    return whole.op == Op::partial_sum ? sum(lowering, whole) : product(lowering, whole);
}

Expr Unfolder::finite(const Accumulation& whole) {
    const Formula node = whole.formula();
    Throughout(expander_, {whole.low, whole.high}).require_defined(whole.term(), node);
    const std::optional<Rational> exact = node.has_parameter() ? std::nullopt : evaluate_exactly(node);
    return exact ? algebra_.number(*exact) : constant(node);
}

Expr Unfolder::closed(Lowering& lowering, const Formula& definition, const Formula& form) {
    const Expr value = lowering.lower(form);
    closed_forms_.emplace(definition, form);
    if (!form.has_definition() && !value.traits().oscillates) {
        const Formula tidy = to_formula(value);
        lowering.note(Rewrite::Kind::closed_form, definition, tidy.size() <= form.size() ? tidy : form);
    } else if (!form.has_definition()) {
        lowering.note(Rewrite::Kind::closed_form, definition, form);
    }
    return value;
}

Expr Unfolder::constant(const Formula& definition) {
    const auto sign = [this, definition]() -> std::optional<int> {
        if (definition.op() == Op::recurrence)
            return std::nullopt;
        const Splitter::Freeze freeze(expander_.splitter());
        const Accumulation whole = Accumulation::of(definition);
        const Formula term = whole.term();
        try {
            Throughout all(expander_, {whole.low, whole.is_endless() ? std::nullopt : std::optional(whole.high)});
            if (whole.op == Op::partial_product)
                return all.is_positive(term) ? std::optional(1) : std::nullopt;
            const int side = sign_of(whole.is_endless() ? term : whole.body_at(whole.high)).value_or(0);
            return side != 0 && all.never({side > 0 ? Op::less : Op::greater, {term, 0}}) ? std::optional(side)
                                                                                          : std::nullopt;
        } catch (const Blocked&) {
            return std::nullopt;
        }
    };
    const auto enclosure = [definition, found = std::make_shared<std::optional<Ball>>()](long precision) {
        precision = std::min(precision, limits::endless_precision);
        if (!*found || (*found)->precision() < precision) {
            *found = Ball(precision);
            arb_set((*found)->get(), enclose_constant(definition, precision).get());
        }
        return **found;
    };
    return algebra_.atom({.kind = AtomKind::constant,
                          .name = to_canonical(definition),
                          .known = std::make_shared<KnownConstant>(KnownConstant{definition, sign, enclosure})});
}

} // namespace stepcheck::detail
