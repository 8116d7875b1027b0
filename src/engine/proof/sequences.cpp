#include "engine/asymptotics/growth.hpp"
#include "engine/proof/answers.hpp"
#include "engine/proof/prover.hpp"
#include "language/formulas/polynomial.hpp"

#include <algorithm>

namespace stepcheck::detail {

Expander& Prover::on(const Sequence& x) {
    expander_.set_stride(x.along().modulus);
    return expander_;
}

Formula Prover::write(Expr x) const {
    const auto known = written_.find(x);
    return known != written_.end() ? known->second : written_.emplace(x, to_formula(x, numerals_)).first->second;
}

std::optional<Formula> Prover::spell(Expr x) const {
    try {
        return x == Expr() || working_ == Working::none ? std::nullopt : std::optional(write(x));
    } catch (const Blocked&) {
        return std::nullopt;
    }
}

Fact Prover::conclude(Rule rule, const Sequence& subject, Predicate predicate, const std::vector<Fact>& premises,
                      Findings found) {
    Claim claim{predicate, subject.formula_, subject.along_, std::nullopt, spell(found.order)};
    if (predicate < Predicate::converges)
        claim.value = spell(found.value);
    // Here the value is the answer itself.
    if (!claim.value && subject.formula_ && subject.along_.are_all() &&
        (predicate == Predicate::tends_to_value || predicate == Predicate::power_law))
        claim.value = write(found.value);
    std::vector<Step> steps;
    steps.reserve(premises.size() + 1);
    for (const Fact& premise : premises)
        steps.push_back(premise.step());
    if (working_ == Working::steps && !claim.subject)
        claim.subject = spell(subject.form_);
    if (working_ == Working::steps && premises.empty() && subject.formula_ && !subject.along_.place) {
        if (auto form = spell(subject.form_); form && form != subject.formula_)
            steps.push_back(
                Step({Rule::normal_form, {Predicate::equal, subject.formula_, subject.along_, form, 1}, {}, cell_}));
        std::ranges::move(steps_of_definitions(*subject.formula_), std::back_inserter(steps));
    }
    return {Step({rule, std::move(claim), std::move(steps), cell_, std::move(found.witness)}), subject, found.value,
            found.order};
}

/// The order of each sum, product and recurrence, where the cell settles it.
std::vector<Step> Prover::steps_of_definitions(const Formula& formula) {
    const Splitter::Freeze freeze(expander_.splitter());
    std::vector<Step> steps;
    for (const Formula& definition : definitions_in(formula)) {
        const Rule rule = definition.op() == Op::recurrence    ? Rule::recurrence
                          : definition.op() == Op::partial_sum ? Rule::partial_sum
                                                               : Rule::partial_product;
        try {
            const Step found = order(Sequence(lowering_.lower(definition), std::nullopt, {})).step();
            Claim claim = found.claim();
            claim.subject = definition;
            if (growth_in(found))
                steps.push_back(Step({rule, std::move(claim), {}, cell_, found.witness()}));
        } catch (const Blocked&) {
            continue; // The verdict did without it.
        } catch (const Undefined&) {
            continue; // It lies in a branch that is not taken.
        }
    }
    return steps;
}

// Lemma "Normal forms".
Sequence Prover::lowered(Lowering& lowering, const Formula& formula, Indexes along) {
    expander_.set_stride(along.modulus);
    try {
        return {lowering.lower(along.place ? substitute_index(formula, *along.place) : formula), formula, along};
    } catch (const Undefined& fault) {
        throw ProvedUndefined(
            Step({Rule::normal_form, {Predicate::undefined, formula, along}, {}, cell_, {.cause = fault.what()}}));
    }
}

Sequence Prover::sequence(const Formula& formula) {
    return lowered(lowering_, formula, {});
}

Sequence Prover::with_whole_waves(const Formula& formula) {
    Lowering lowering(expander_, {}, Lowering::Waves::whole);
    return lowered(lowering, formula, {});
}

Sequence Prover::on_class(const Formula& formula, std::int64_t modulus, std::int64_t residue, Rational& period) {
    ensure(residue >= 0 && residue < modulus, "a residue lies below its modulus");
    Lowering lowering(expander_, {modulus, residue});
    const auto note_period = [&] { period = period * lowering.period() / gcd(period, lowering.period()); };
    try {
        Sequence member = lowered(lowering, formula, {modulus, residue});
        note_period();
        return member;
    } catch (const Blocked&) {
        note_period();
        throw;
    }
}

std::optional<Classes> Prover::classes(std::vector<Sequence> members, const std::optional<Sequence>& whole) {
    const Sequence& first = members.at(0);
    const Sequence all = whole.value_or(Sequence({}, first.formula_, {}));
    for (std::size_t i = 0; i < members.size(); ++i) {
        require_part(members[i], all);
        ensure(members[i].along_.modulus == first.along_.modulus && !members[i].along_.place &&
                   (i == 0 || members[i - 1].along_.residue < members[i].along_.residue),
               "classes have one modulus, and rising residues");
    }
    if (!whole && std::ssize(members) < first.along_.modulus)
        return std::nullopt;
    return Classes(all, std::move(members));
}

// Lemma "Subsequences".
std::optional<Sequence> Prover::subsequence(const Sequence& whole, const Formula& place) {
    ensure(whole.formula_ && whole.along_.are_all(), "a subsequence is taken of a whole formula");
    Lowering lowering(expander_);
    const Expr x = lowered(lowering, place, {}).form();
    if (!is_integer_valued(place, [](const Formula&) { return false; }) || bounded_profile(expander_, x) ||
        !expander_.sign(x).firm || expander_.sign(x).value() != 1)
        return std::nullopt;
    return lowered(lowering, *whole.formula_, {.place = place});
}

void Prover::require_part(const Sequence& part, const Sequence& whole) {
    ensure(whole.formula_ && part.formula_ == whole.formula_ && whole.along_.are_all(),
           "a premise is about a subsequence of its conclusion's subject");
}

void Prover::require_each_class(const Classes& classes, const std::vector<Fact>& facts) {
    ensure(std::ranges::equal(facts, classes.members(), {}, &Fact::subject), "there is one premise for each class");
}

} // namespace stepcheck::detail
