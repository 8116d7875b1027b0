#include "interfaces/python/bindings.hpp"

namespace stepcheck::python {
namespace {

using namespace py::literals;

void bind_advice(py::module_& module) {
    py::class_<Repair>(module, "Repair",
                       "Sequences that satisfy all that was asked, wherever their exponents lie in `holds`.")
        .def_readonly("sequences", &Repair::sequences)
        .def_readonly("holds", &Repair::holds)
        .def_readonly("example", &Repair::example);
    py::class_<Rate>(module, "Rate", "The r for which the theorem bounds the error by O(n^-r).")
        .def_readonly("formula", &Rate::formula)
        .def_readonly("value", &Rate::value)
        .def_readonly("needs_gain", &Rate::needs_gain)
        .def_readonly("best", &Rate::best)
        .def_readonly("best_is_attained", &Rate::best_is_attained)
        .def_readonly("best_point", &Rate::best_point);
    const auto index = [](auto member) {
        return [member](const EarlyTerms& terms) {
            const std::optional<std::string> digits = terms.*member;
            return digits ? py::object(py::int_(py::str(*digits))) : py::none();
        };
    };
    py::class_<Run>(module, "Run", "The terms of a run that ends. A figure that was not proved is missing.")
        .def_readonly("largest_step", &Run::largest_step)
        .def_property_readonly("largest_at", [](const Run& run) { return py::int_(py::str(run.largest_at)); })
        .def_readonly("sums", &Run::sums, "Under 'a', 'a^2', '(a/delta)^2' and 'a*delta^4'.");
    py::class_<EarlyTerms>(module, "EarlyTerms",
                           "A sequence before n is large. None means that no such term was found.")
        .def_property_readonly("defined_from", index(&EarlyTerms::defined_from))
        .def_readonly("is_proved_defined", &EarlyTerms::is_proved_defined)
        .def_property_readonly("first_negative", index(&EarlyTerms::first_negative))
        .def_property_readonly("first_zero", index(&EarlyTerms::first_zero));
}

void bind_outcomes(py::module_& module) {
    py::class_<Outcome>(module, "Outcome", "A verdict, and four disjoint regions of the free parameters.")
        .def_property_readonly("verdict", verdict_of<Outcome>)
        .def_readonly("message", &Outcome::message, "One line that says why.")
        .def_readonly("holds", &Outcome::holds)
        .def_readonly("fails", &Outcome::fails)
        .def_readonly("unknown", &Outcome::unknown)
        .def_readonly("undefined", &Outcome::undefined, "Where a sequence is undefined for large n.")
        .def(
            "contains",
            [](const Outcome& outcome, const py::kwargs& point) { return outcome.holds.contains(to_values(point)); },
            "contains(self, /, **point)\n--\n\nShort for holds.contains(**point).")
        .def("__bool__", [](const Outcome& outcome) { return py::bool_(to_python(outcome.verdict)); })
        .def("__repr__", [](py::handle outcome) { return describe(outcome, outcome.cast<const Outcome&>().message); });
    py::class_<ClauseResult, Outcome>(module, "ClauseResult", "The outcome of one clause of an assumption.")
        .def_readonly("condition", &ClauseResult::condition);
    py::class_<AssumptionResult, Outcome>(module, "AssumptionResult", "The outcome of one assumption or condition.")
        .def_readonly("name", &AssumptionResult::name)
        .def_readonly("clauses", &AssumptionResult::clauses);
    py::class_<CheckResult, Report, Outcome>(module, "CheckResult",
                                             "The outcome of all that was asked. Index it by name.")
        .def_readonly("parameters", &CheckResult::parameters, "Those left free.")
        .def_readonly("assumptions", &CheckResult::assumptions)
        .def_readonly("example", &CheckResult::example, "The sequences that were found, if none was given.")
        .def_readonly("run", &CheckResult::run, "With `to`, the figures of a sound run. Otherwise None.")
        .def("repairs", &CheckResult::repairs, "repairs(self)\n--\n\nChanges that mend what fails.")
        .def("rate", &CheckResult::rate, "rate(self)\n--\n\nThe theorem's rate, or None.")
        .def("early_terms", &CheckResult::early_terms, "early_terms(self)\n--\n\nFor each sequence, by name.")
        .def("__getitem__", [](const CheckResult& result, std::string_view name) { return result[name]; })
        .def("__iter__", [](py::handle result) { return py::iter(result.attr("assumptions")); });
}

void bind_theorems(py::module_& module) {
    py::class_<TheoremResult>(module, "TheoremResult", "A theorem, and whether it applies.")
        .def_readonly("id", &TheoremResult::id)
        .def_readonly("title", &TheoremResult::title)
        .def_readonly("missing", &TheoremResult::missing, "Sequences that it needs and the query lacks.")
        .def_readonly("outcome", &TheoremResult::outcome, "None if a sequence is missing.")
        .def("__repr__", [](py::handle result) { return describe(result, py::str(result.attr("id"))); });
    py::class_<TheoremsResult, Report>(module, "TheoremsResult", "Every theorem.")
        .def_readonly("theorems", &TheoremsResult::theorems);
    define(module, "theorems", "theorems", "Every theorem, and whether it applies to the sequences if any are given.",
           [](const Request& request) { return theorems(request.query()); });
    module.def(
        "theorem",
        [](std::string_view id, py::handle theory) {
            const Theory known = to_theory(theory);
            py::object report = py::cast(theorem(id, known));
            report.attr("_origin") = py::make_tuple("theorem", py::dict("id"_a = id, "theory"_a = known));
            return report;
        },
        "id"_a, py::kw_only(), "theory"_a = py::none(),
        "theorem(id, *, theory=None)\n--\n\nOne theorem's statement, hypotheses and proof.");
}

void require_named(const py::args& names, const py::kwargs& keywords) {
    Request request = to_request(command_named("check"), {}, keywords);
    for (const py::handle name : names)
        for (const std::string& text : to_strings(name))
            request.add("assumptions", text);
    try {
        without_gil([&] { require(request.query()); });
    } catch (const UnmetAssumption& unmet) {
        const py::object type = py::module_::import("stepcheck._errors").attr("UnmetAssumption");
        PyErr_SetObject(
            type.ptr(),
            type(unmet.what(), unmet.verdict(), with_origin(py::cast(unmet.result()), "check", request)).ptr());
        throw py::error_already_set();
    }
}

} // namespace

void bind_checks(py::module_& module) {
    bind_advice(module);
    bind_outcomes(module);
    bind_theorems(module);
    for (const auto& [name, function] : {std::pair{"check", &check}, {"region", &region}, {"prove", &prove}})
        define(module, name, name, command_named(name).summary,
               [function = function](const Request& request) { return function(request.query()); });
    module.def("require", require_named,
               help_of("require", command_named("check"),
                       "Raises UnmetAssumption, naming the clause, unless the named assumptions and all else that is "
                       "asked are proved to hold.")
                   .c_str());
}

} // namespace stepcheck::python
