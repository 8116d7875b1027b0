#include "interfaces/python/values.hpp"

namespace stepcheck::python {
namespace {

template <class Value, class... Members>
void outcome_by_value(Members... members) {
    by_value<Value>(&Outcome::verdict, &Outcome::message, &Outcome::holds, &Outcome::fails, &Outcome::unknown,
                    &Outcome::undefined, members...);
}

template <class Value, class... Members>
void limit_by_value(Members... members) {
    by_value<Value>(&Limit::verdict, &Limit::exact, &Limit::value, members...);
}

template <class Value, class... Members>
void fit_by_value(Members... members) {
    by_value<Value>(&Fit::value, &Fit::lower, &Fit::upper, &Fit::from, &Fit::to, &Fit::last_value, members...);
}

void simulations_by_value() {
    fit_by_value<Fit>();
    fit_by_value<FittedRate>(&FittedRate::of_median, &FittedRate::early, &FittedRate::late, &FittedRate::settled);
    using Runs = SimulationResult;
    by_value<Runs>(&Runs::n, &Runs::mean, &Runs::q05, &Runs::q25, &Runs::median, &Runs::q75, &Runs::q95,
                   &Runs::blown_up, &Runs::rate, &Runs::final_points, &Runs::interrupted, &Runs::dimension,
                   &Runs::predicted_rate, &Runs::theorem, &Runs::verdict);
    using Oracle = OracleResult;
    by_value<Oracle>(&Oracle::delta, &Oracle::bias, &Oracle::resolution, &Oracle::variance, &Oracle::bias_slope,
                     &Oracle::variance_slope, &Oracle::interrupted);
    using Sweep = SweepResult;
    by_value<Sweep>(&Sweep::parameters, &Sweep::x, &Sweep::y, &Sweep::rate, &Sweep::lower, &Sweep::upper,
                    &Sweep::predicted, &Sweep::blown_up, &Sweep::holds, &Sweep::finished, &Sweep::interrupted,
                    &Sweep::settled);
}

} // namespace

Report deferred_report(py::handle origin, bool was_interrupted) {
    // As bytes it can outlive the interpreter, and be dropped without the GIL.
    const auto call = py::module_::import("pickle").attr("dumps")(origin).cast<std::string>();
    return Report::deferred([call, was_interrupted] {
        if (was_interrupted)
            throw InputError("a copy of an interrupted simulation has its numbers, but not its report");
        const py::gil_scoped_acquire acquired;
        const py::tuple saved = py::module_::import("pickle").attr("loads")(py::bytes(call));
        return py::module_::import("stepcheck._core").attr(saved[0])(**saved[1]).cast<Report>();
    });
}

void bind_values() {
    using Cells = std::vector<std::vector<Comparison>>;
    by_state<Region>([](const Region& region) { return py::make_tuple(region.parameters(), region.comparisons()); },
                     [](const py::tuple& saved, py::handle) {
                         return Region(saved[0].cast<std::vector<std::string>>(), saved[1].cast<Cells>());
                     });
    const auto theory_from = [](const py::tuple& saved, py::handle) {
        Theory theory;
        for (const auto& [text, name] : saved[0].cast<std::vector<std::pair<std::string, std::string>>>())
            theory.add_text(text, name);
        return theory;
    };
    by_state<Theory>([](const Theory& theory) { return py::make_tuple(theory.sources()); }, theory_from, false);
    by_value<Report>();
    by_value<Comparison>(&Comparison::coefficients, &Comparison::constant, &Comparison::relation, &Comparison::text);
    by_value<Step>(&Step::clause, &Step::rule, &Step::lemma, &Step::predicate, &Step::subject, &Step::modulus,
                   &Step::residue, &Step::place, &Step::value, &Step::order, &Step::witness, &Step::exponents,
                   &Step::cell, &Step::premises);
    by_value<Repair>(&Repair::sequences, &Repair::holds, &Repair::example);
    by_value<Rate>(&Rate::formula, &Rate::value, &Rate::needs_gain, &Rate::best, &Rate::best_is_attained,
                   &Rate::best_point);
    by_value<EarlyTerms>(&EarlyTerms::defined_from, &EarlyTerms::is_proved_defined, &EarlyTerms::first_negative,
                         &EarlyTerms::first_zero);
    by_value<Run>(&Run::largest_step, &Run::largest_at, &Run::sums);
    by_value<Enclosure>(&Enclosure::lower, &Enclosure::upper, &Enclosure::value, &Enclosure::digits);
    outcome_by_value<Outcome>();
    outcome_by_value<ClauseResult>(&ClauseResult::condition);
    outcome_by_value<AssumptionResult>(&AssumptionResult::name, &AssumptionResult::clauses);
    outcome_by_value<CheckResult>(&CheckResult::parameters, &CheckResult::assumptions, &CheckResult::example,
                                  &CheckResult::run);
    by_value<TheoremResult>(&TheoremResult::id, &TheoremResult::title, &TheoremResult::missing,
                            &TheoremResult::outcome);
    by_value<TheoremsResult>(&TheoremsResult::theorems);
    by_value<SeriesResult>(&SeriesResult::verdict, &SeriesResult::message, &SeriesResult::converges,
                           &SeriesResult::diverges, &SeriesResult::unknown, &SeriesResult::undefined);
    limit_by_value<Limit>();
    limit_by_value<LimitCase>(&LimitCase::region);
    limit_by_value<LimitResult>(&LimitResult::message, &LimitResult::cases);
    by_value<SumResult>(&SumResult::verdict, &SumResult::message, &SumResult::enclosure, &SumResult::closed_form);
    by_value<BoundResult>(&BoundResult::verdict, &BoundResult::message, &BoundResult::first_index, &BoundResult::tail,
                          &BoundResult::probability);
    simulations_by_value();
}

} // namespace stepcheck::python
