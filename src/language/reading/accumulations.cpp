#include "language/formulas/polynomial.hpp"
#include "language/reading/grammar.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace stepcheck::detail {

namespace {

/// The first integer strictly above an end, or for the `side` −1 below it.
Formula past(const Formula& end, int side) {
    const bool is_whole = is_integer_valued(end, [](const Formula&) { return false; });
    return plus(is_whole ? end : call(side > 0 ? Op::floor : Op::ceil, end), side);
}

} // namespace

Formula Grammar::accumulation(const Binder& binder) {
    const Nested nested(*this);
    in_bars_ = in_bars_ && binder.form == Binder::Form::sign;
    switch (binder.form) {
    case Binder::Form::sign: return signed_accumulation(binder);
    case Binder::Form::call: return called_accumulation(binder);
    case Binder::Form::comprehension: break;
    }
    return comprehension(binder);
}

Formula Grammar::upper_limit() {
    const std::size_t sign = at("+") ? 1 : 0;
    if (!ahead(sign).is_infinity())
        return as_number(sum());
    position_ += sign + 1;
    return Formula::infinity();
}

Formula Grammar::over(Accumulation whole, const std::string& name, const std::function<Formula()>& body) {
    // A function that is called under one sum may have another with the same letter.
    for (whole.variable = name; std::ranges::count(open_variables_, Formula::variable(whole.variable)) > 0;)
        whole.variable += "_1";
    const Bindings outer = locals_;
    locals_.insert_or_assign(name, open_variables_.emplace_back(Formula::variable(whole.variable)));
    whole.body = body();
    open_variables_.pop_back();
    locals_ = outer;
    closed_variables_.insert(name);
    return whole.variable == "n" ? with_fresh_variable(whole.formula()) : whole.formula();
}

/// As in print, the body runs over a product, and ends at a plus or a minus.
Formula Grammar::signed_accumulation(const Binder& binder) {
    const std::size_t first = position_;
    Accumulation whole{.op = binder.op, .low = 1, .high = Formula::infinity()};
    position_ += 3;
    if (position_ != binder.variable) {
        whole.low = as_number(sum());
        if (!accept("<=")) {
            expect("<");
            whole.low = past(whole.low, 1);
        }
    }
    position_ = binder.variable + 2;
    const std::string relation = previous().text;
    const Formula end = upper_limit();
    if (relation[0] == '<')
        whole.high = relation == "<" && end != Formula::infinity() ? past(end, -1) : end;
    else
        whole.low = relation == ">" ? past(end, 1) : end;
    close(first + 2);
    if (relation[0] != '<' && accept("^")) {
        const bool is_braced = accept("{");
        whole.high = is_braced || ahead().is_infinity() ? upper_limit() : script();
        if (is_braced)
            expect("}");
    }
    const std::string& name = tokens_[binder.variable].text;
    const Formula result = over(whole, name, [&] { return as_number(product(true)); });
    // A factor that ends the body of a sum has the same effect outside it, but not that of a product.
    if (const Formula& body = result[0]; binder.op == Op::partial_product && body.op() == Op::product &&
                                         !previous().is("}") && has_leaf(body.arguments().back(), Formula::index()) &&
                                         !has_leaf(body.arguments().back(), Formula::variable(result.name())))
        fail_ambiguous(first, result,
                       result.with({joined(Op::product, {body.arguments().begin(), body.arguments().end() - 1}),
                                    result[1], result[2]}) *
                           body.arguments().back());
    return result;
}

Formula Grammar::called_accumulation(const Binder& binder) {
    const std::size_t opener = position_ + 1;
    const bool is_grouped = !tokens_[binder.variable - 1].is(",");
    Accumulation whole{.op = binder.op};
    position_ = binder.variable + 2;
    whole.low = upper_limit();
    if (accept(",") || accept("..") || accept("\\dots"))
        whole.high = upper_limit();
    else if (tokens_[binder.variable - 1].is("{"))
        whole.high = std::exchange(whole.low, 1);
    else
        fail_unexpected("the last index, as in sum(1/k, k, 1, n),");
    if (whole.low == Formula::infinity())
        fail_since(binder.variable, "the first index must be finite");
    if (is_grouped)
        close(binder.variable - 1);
    close(opener);
    const std::size_t end = std::exchange(position_, opener + 1);
    const Formula result = over(whole, tokens_[binder.variable].text, [&] { return as_number(expression()); });
    expect(",");
    position_ = end;
    return result;
}

Formula Grammar::comprehension(const Binder& binder) {
    const std::size_t opener = position_ + 1;
    const std::size_t body =
        opener + (tokens_[opener + 1].is("[") && tokens_.after_group(opener + 1) > binder.variable ? 2 : 1);
    const std::string& name = tokens_[binder.variable].text;
    position_ = binder.variable + 2;
    const bool is_range = ahead().is_name("range") && ahead(1).is("(");
    position_ += is_range ? 1 : 0;
    const Formula items = is_range ? Formula(Op::list, values_of(arguments(), binder.variable + 2)) : sum();
    if (items.op() != Op::list || (is_range && (items.arguments().empty() || items.arguments().size() > 2)))
        fail_since(binder.variable + 2, "a sum or product runs over a list, or over range() with one or two arguments");
    const std::size_t filter = position_;
    const auto item = [&] {
        position_ = body;
        Formula value = as_number(expression());
        expect("for");
        position_ = filter;
        return accept("if") ? Formula(Op::if_else, {condition(), value, binder.op == Op::partial_sum ? 0 : 1}) : value;
    };
    std::vector<Formula> values;
    if (is_range)
        values.push_back(over({.op = binder.op,
                               .low = items.arguments().size() == 2 ? items[0] : 0,
                               .high = plus(items.arguments().back(), -1)},
                              name, item));
    const Bindings outer = locals_;
    for (const Formula& value : is_range ? std::vector<Formula>() : items.arguments()) {
        locals_.insert_or_assign(name, value);
        values.push_back(count_copy(item(), opener));
    }
    locals_ = outer;
    if (values.empty()) {
        position_ = tokens_.after_group(opener);
        return binder.op == Op::partial_sum ? 0 : 1;
    }
    if (body > opener + 1)
        close(opener + 1);
    close(opener);
    return joined(binder.op == Op::partial_sum ? Op::sum : Op::product, std::move(values));
}

} // namespace stepcheck::detail
