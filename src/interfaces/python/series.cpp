#include "interfaces/python/bindings.hpp"

namespace stepcheck::python {
namespace {

std::optional<std::string> unless_empty(const std::string& text) {
    return text.empty() ? std::nullopt : std::optional(text);
}

/// A result with a verdict and a one-line message.
template <class Result, class... Bases>
auto result_class(py::module_& module, const char* name, const char* help) {
    py::class_<Result, Report, Bases...> result(module, name, help);
    result.def_property_readonly("verdict", verdict_of<Result>)
        .def_readonly("message", &Result::message, "One line that says why.")
        .def("__repr__", [](py::handle self) { return describe(self, self.cast<const Result&>().message); });
    return result;
}

void bind_limit(py::module_& module) {
    py::class_<Limit>(module, "Limit", "A limit, or the reason why there is none.")
        .def_property_readonly("verdict", verdict_of<Limit>)
        .def_property_readonly(
            "exact", [](const Limit& limit) { return unless_empty(limit.exact); }, "A finite limit, as a formula.")
        .def_property_readonly(
            "value", [](const Limit& limit) { return unless_empty(limit.value); }, "The same to 30 digits.");
    py::class_<LimitCase, Limit>(module, "LimitCase", "The limit on one region of the parameters.")
        .def_readonly("region", &LimitCase::region);
    result_class<LimitResult, Limit>(module, "LimitResult", "What limit() returns.")
        .def("growth", &LimitResult::growth,
             "growth(self)\n--\n\nThe order of growth, such as '~ log(n)/sqrt(n)', or '' if none was found.")
        .def_readonly("cases", &LimitResult::cases, "One for each different answer.");
    define(module, "limit", "limit", "Finds the limit as the index tends to infinity.",
           [](const Request& request) { return limit(*request.text("expr"), request.formula_options()); });
}

void bind_sum(py::module_& module) {
    py::class_<Enclosure>(module, "Enclosure", "Decimals, as text, with lower <= the true value <= upper.")
        .def_readonly("lower", &Enclosure::lower)
        .def_readonly("upper", &Enclosure::upper)
        .def_property_readonly(
            "value", [](const Enclosure& sum) { return unless_empty(sum.value); }, "The digits that are proved.")
        .def_readonly("digits", &Enclosure::digits, "How many those are.")
        .def("__repr__", [](py::handle self) {
            const auto& sum = self.cast<const Enclosure&>();
            return describe(self, "[" + sum.lower + ", " + sum.upper + "]");
        });
    result_class<SumResult>(module, "SumResult", "What sum() returns. The verdict is about the infinite series.")
        .def_readonly("enclosure", &SumResult::enclosure)
        .def_property_readonly("closed_form", [](const SumResult& result) { return unless_empty(result.closed_form); });
    define(module, "sum", "sum", "A certified enclosure of the sum of a series, or with `to` of a partial sum.",
           [](const Request& request) { return sum(*request.text("expr"), request.sum_options()); });
}

void bind_bound(py::module_& module) {
    result_class<BoundResult>(module, "BoundResult",
                              "What bound() returns. The verdict is about the series of variances.")
        .def_property_readonly(
            "first_index", [](const BoundResult& result) { return unless_empty(result.first_index); },
            "Such as '164318' or 'about 10^3000'.")
        .def_readonly("tail", &BoundResult::tail, "The sum of a^2, or of (a/delta)^2, from the first index on.")
        .def_readonly("probability", &BoundResult::probability, "The bound, which may exceed 1.");
    define(module, "bound", "bound",
           "Doob's bound on the probability that the summed noise ever reaches eps. The variance is 1 by default.",
           [](const Request& request) { return bound(request.bound_query()); });
}

} // namespace

void bind_series(py::module_& module) {
    result_class<SeriesResult>(module, "SeriesResult", "A verdict, and four disjoint regions of the free parameters.")
        .def_readonly("converges", &SeriesResult::converges)
        .def_readonly("diverges", &SeriesResult::diverges)
        .def_readonly("unknown", &SeriesResult::unknown)
        .def_readonly("undefined", &SeriesResult::undefined);
    define(module, "series", "series", "Decides whether the series with this term converges.",
           [](const Request& request) { return series(*request.text("expr"), request.formula_options()); });
    bind_limit(module);
    bind_sum(module);
    bind_bound(module);
}

} // namespace stepcheck::python
