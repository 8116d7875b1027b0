#include "engine/search/inquiry.hpp"

#include "engine/asymptotics/growth.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

// Solves x = 0 for a parameter that occurs in one term only, and there linearly.
std::optional<std::pair<std::string, Formula>> solve_for_parameter(Expr x) {
    Algebra& algebra = x.algebra();
    for (const bool wants_unit : {true, false})
        for (const Term& term : x.terms()) {
            const Atom* atom = algebra.monomial(term.monomial).as_atom();
            if (atom == nullptr || atom->kind != AtomKind::parameter || (wants_unit && term.coefficient.abs() != 1))
                continue;
            Formula value = to_formula(atom->self - x * (1 / term.coefficient));
            if (!parameters_of(value).contains(atom->name))
                return std::pair{atom->name, std::move(value)};
        }
    return std::nullopt;
}

// Each equality of the cell removes a parameter, so that terms which it makes equal cancel in the normal form.
Formula with_equalities_applied(Formula formula, Expander& expander) {
    std::vector<Formula> equalities;
    const Cell& cell = expander.splitter().cell();
    for (const auto& [form, relation] : cell.constraints())
        if (relation == Relation::zero || (relation == Relation::nonnegative && !cell.possible_signs(form).positive))
            equalities.push_back(to_formula(form));
    const Splitter::Freeze freeze(expander.splitter());
    for (auto equality = equalities.begin(); equality != equalities.end(); ++equality) {
        std::optional<std::pair<std::string, Formula>> solution;
        try {
            solution = solve_for_parameter(Lowering(expander).lower(*equality));
        } catch (const Undefined&) {
            continue;
        } catch (const Blocked&) {
            continue; // The cell still answers for an equality that cannot be solved.
        }
        if (!solution)
            continue;
        const Bindings binding{std::move(*solution)};
        formula = substitute(formula, binding);
        std::transform(equality, equalities.end(), equality,
                       [&](const Formula& other) { return substitute(other, binding); });
    }
    return formula;
}

void collect_integers(const Formula& formula, std::int64_t modulus, std::set<std::int64_t>& found) {
    if (const auto value = formula.op() == Op::number ? formula.value().floor().to_integer() : std::nullopt;
        value && found.size() < limits::marked_residues)
        found.insert(*value % modulus);
    for (const Formula& argument : formula.arguments())
        collect_integers(argument, modulus, found);
}

/// Of a long period, only some classes are tried: those that part it evenly, and those beside the formula's numbers.
std::set<std::int64_t> residues_of(const Formula& formula, std::int64_t modulus, bool all) {
    std::set<std::int64_t> residues;
    for (std::int64_t residue = 0; all && residue < modulus; ++residue)
        residues.insert(residues.end(), residue);
    if (all)
        return residues;
    std::set<std::int64_t> marks{0, modulus / 2};
    collect_integers(formula, modulus, marks);
    residues = {modulus / 4, modulus / 3, 3 * modulus / 4};
    for (const std::int64_t mark : marks)
        for (const std::int64_t near : {mark - 1, mark, mark + 1, -mark})
            residues.insert((near % modulus + modulus) % modulus);
    return residues;
}

// The parts that a product is made of, without constant powers.
void collect_factors(const Formula& formula, std::vector<Formula>& factors) {
    const Op op = formula.op();
    if (op == Op::product)
        for (const Formula& part : formula.arguments())
            collect_factors(part, factors);
    else if (op == Op::reciprocal || op == Op::negate || op == Op::sqrt || (op == Op::power && !formula[1].has_index()))
        collect_factors(formula[0], factors);
    else if (formula.has_index() && op != Op::index && !is_definition(op) &&
             std::ranges::find(factors, formula) == factors.end())
        factors.push_back(formula);
}

template <class Lower>
Sequence unless_undefined(Lower lower) {
    try {
        return lower();
    } catch (const ProvedUndefined& fault) {
        throw Settled{fault.step()};
    }
}

} // namespace

Inquiry::Inquiry(Prover& prover, const Formula& formula)
    : prover_(prover), formula_(with_equalities_applied(formula, prover.expander())) {
    envelope_ = attempt([&] { return std::optional(unless_undefined([&] { return prover.sequence(formula_); })); });
    period_ = prover.lowering().period();
    if (prover.working() != Working::none)
        rewrites_ = prover.lowering().rewrites();
}

std::optional<Classes> Inquiry::classes(std::int64_t most) {
    Rational period = period_;
    for (int round = 0; round < limits::nested_periods && period > 1 && period <= limits::period; ++round) {
        const std::int64_t modulus = *period.to_integer();
        std::vector<Sequence> members;
        for (const std::int64_t residue : residues_of(formula_, modulus, modulus <= most)) {
            try {
                members.push_back(
                    unless_undefined([&] { return prover_.on_class(formula_, modulus, residue, period); }));
            } catch (const Blocked&) {
                if (period == modulus)
                    throw;
            }
            if (period != modulus)
                break;
        }
        if (period == modulus)
            return Prover::classes(std::move(members), envelope_);
    }
    return std::nullopt;
}

Proved Inquiry::on_classes(const std::function<Proved(const Classes&)>& study) {
    for (const std::int64_t most : {limits::few_classes, limits::many_classes}) {
        const std::optional<Classes> found = attempt([&] { return classes(most); });
        if (Proved fact = found ? attempt([&] { return study(*found); }) : std::nullopt)
            return fact;
        if (period_ == 1 || (found && (found->are_all() || found->modulus() > limits::many_classes)))
            break;
    }
    return std::nullopt;
}

const Proved& Inquiry::order() {
    if (!order_)
        order_ = explain([&] { return envelope_ ? Proved(prover_.order(*envelope_)) : std::nullopt; });
    return *order_;
}

Derivation Inquiry::answer(const Proved& fact, const char* reason) {
    if (!fact && envelope_ && (prover_.unfolder().was_cut_short() || (formula_.has_definition() && obstacle_.empty())))
        throw Blocked("the answer needs more of a sum, product or recurrence than its expansion gives");
    if (!fact)
        throw Blocked(obstacle_.empty() ? reason : obstacle_);
    ensure(fact->subject().formula() == formula_ && fact->subject().along().are_all(),
           "a proof is about the formula that was asked");
    return {.proof = fact->step(), .rewrites = rewrites_};
}

void Inquiry::add_growth(Derivation& derivation) {
    if (prover_.working() < Working::growth)
        return;
    for (const Formula& definition : definitions_in(formula_)) {
        const Proved part = explain([&] { return Proved(prover_.order(prover_.sequence(definition))); });
        if (const auto growth = part ? growth_in(part->step()) : std::nullopt;
            growth && (growth->kind == Predicate::equivalent || growth->kind == Predicate::theta) &&
            definition.has_index())
            derivation.rewrites.push_back(
                {growth->kind == Predicate::theta ? Rewrite::Kind::same_order : Rewrite::Kind::equivalent, definition,
                 growth->leading});
    }
    if (!order())
        return;
    derivation.order = order()->step();
    std::vector<Formula> factors;
    collect_factors(formula_, factors);
    std::erase(factors, formula_);
    for (const Formula& factor : factors.size() <= limits::equivalents ? factors : std::vector<Formula>()) {
        const Proved part = explain([&] { return Proved(prover_.order(prover_.sequence(factor))); });
        if (const auto growth = part ? growth_in(part->step()) : std::nullopt;
            growth && growth->kind == Predicate::equivalent)
            derivation.rewrites.push_back({Rewrite::Kind::equivalent, factor, growth->leading});
    }
}

} // namespace stepcheck::detail
