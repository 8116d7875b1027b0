#include "engine/regions/cell.hpp"

#include "engine/regions/evident_facts.hpp"
#include "engine/regions/simplex.hpp"

#include <algorithm>

namespace stepcheck::detail {

namespace {

bool takes_all_values(const LinearForm& form) {
    return !form.terms().empty() && form.is_linear();
}

} // namespace

Cell Cell::with(Constraint constraint) const {
    Cell result;
    result.constraints_.reserve(constraints_.size() + 1);
    result.constraints_ = constraints_;
    result.constraints_.push_back(std::move(constraint));
    return result;
}

Cell Cell::with(const Cell& other) const {
    Cell result = *this;
    for (const Constraint& constraint : other.constraints_)
        if (std::ranges::find(constraints_, constraint) == constraints_.end())
            result.constraints_.push_back(constraint);
    return result;
}

PossibleSigns Cell::possible_signs(const LinearForm& form) const {
    if (std::ranges::none_of(form.terms(), &Formula::has_parameter, &LinearForm::Term::quantity))
        if (const std::optional<int> sign = sign_of_constant_form(form))
            return PossibleSigns::only(*sign);
    if (constraints_.empty() && takes_all_values(form))
        return PossibleSigns::any();
    Simplex system(constraints_);
    if (!system.is_feasible())
        return {};
    const PossibleSigns signs = system.signs_of(form);
    if (detail::is_linear(system))
        return signs;
    return {signs.negative && !is_refuted(system.with({-form, Relation::positive})),
            signs.zero && !is_refuted(system.with({form, Relation::zero})),
            signs.positive && !is_refuted(system.with({form, Relation::positive}))};
}

bool Cell::is_empty() const {
    if (constraints_.empty() || (constraints_.size() == 1 && takes_all_values(constraints_[0].form)))
        return false;
    return is_refuted(Simplex(constraints_));
}

bool Cell::implies(const Constraint& constraint) const {
    const PossibleSigns signs = possible_signs(constraint.form);
    return !signs.negative && (!signs.zero || satisfies(0, constraint.relation)) &&
           (!signs.positive || satisfies(1, constraint.relation));
}

bool Cell::is_linear() const {
    return std::ranges::all_of(constraints_, &LinearForm::is_linear, &Constraint::form);
}

std::size_t Cell::count_equations() const {
    return std::ranges::count(constraints_, Relation::zero, &Constraint::relation);
}

} // namespace stepcheck::detail
