#include "interfaces/python/bindings.hpp"

#include <pybind11/stl/filesystem.h>

namespace stepcheck::python {
namespace {

using namespace py::literals;

std::string render(const Report& report, Format format, const RenderOptions& options = {}) {
    return without_gil([&] { return report.render(format, options); });
}

void bind_steps(py::module_& module) {
    py::class_<Comparison>(module, "Comparison",
                           "The constant plus each coefficient times its quantity is `relation` 0.")
        .def_readonly("coefficients", &Comparison::coefficients)
        .def_readonly("constant", &Comparison::constant)
        .def_readonly("relation", &Comparison::relation)
        .def_readonly("text", &Comparison::text)
        .def("__repr__", [](py::handle self) { return describe(self, self.cast<const Comparison&>().text); });
    py::class_<Step> step(module, "Step",
                          "For the parameters in `cell`, `predicate` holds of `subject` for all large n.");
    for (const auto& [name, member] : {std::pair{"clause", &Step::clause},
                                       {"rule", &Step::rule},
                                       {"lemma", &Step::lemma},
                                       {"predicate", &Step::predicate},
                                       {"subject", &Step::subject},
                                       {"place", &Step::place},
                                       {"value", &Step::value},
                                       {"order", &Step::order},
                                       {"witness", &Step::witness}})
        step.def_readonly(name, member);
    step.def_readonly("modulus", &Step::modulus)
        .def_readonly("residue", &Step::residue)
        .def_readonly("exponents", &Step::exponents)
        .def_readonly("cell", &Step::cell)
        .def_readonly("premises", &Step::premises);
}

void bind_report(py::module_& module) {
    py::class_<Report>(module, "Report", py::dynamic_attr(),
                       "The base of every result. str() gives the working, and Jupyter typesets it.")
        .def(
            "render",
            [](const Report& report, const std::string& format, const std::string& detail, bool fragment, int width) {
                return render(report, format_named(format),
                              {.detail = detail_named(detail), .fragment = fragment, .width = width});
            },
            "format"_a = "text", py::kw_only(), "detail"_a = "normal", "fragment"_a = false,
            "width"_a = RenderOptions().width,
            "render(self, format='text', *, detail='normal', fragment=False, width=80)\n--\n\n"
            "The report as text, json, markdown, latex, html, svg or csv, in brief, normal or full detail.\n"
            "A fragment is LaTeX to input, or HTML to embed, instead of a whole document.")
        .def("steps", &Report::steps, "steps(self)\n--\n\nThe proofs of the verdicts.")
        .def("__str__", [](const Report& report) { return render(report, Format::text); })
        .def("_repr_html_", [](const Report& report) { return render(report, Format::html, {.fragment = true}); })
        .def("__bool__",
             [](const Report&) -> bool { throw py::type_error("a result is not a bool: compare its verdict"); });
}

std::optional<py::dict> example(const Region& region) {
    const std::optional<Values> point = region.example();
    if (!point)
        return std::nullopt;
    py::dict result;
    for (const auto& [name, value] : *point)
        result[name.c_str()] = value.text();
    return result;
}

void bind_region(py::module_& module) {
    const auto contains = [](const Region& region, const py::object& point) {
        return region.contains(to_values(point));
    };
    py::class_<Region>(module, "Region", "An exact set of parameter values.")
        .def_property_readonly("parameters", &Region::parameters, "The free parameters of the question.")
        .def_property_readonly("cells", &Region::cells, "The region is the union of these lists of conditions.")
        .def_property_readonly("comparisons", &Region::comparisons, "The same, with exact coefficients.")
        .def("is_empty", &Region::is_empty, "is_empty(self)\n--\n\nWhether the region is proved empty.")
        .def("example", example,
             "example(self)\n--\n\nA point that is checked to lie inside, with exact values, or None.")
        .def(
            "contains", [contains](const Region& region, const py::kwargs& point) { return contains(region, point); },
            "contains(self, /, **point)\n--\n\nWhether the point is proved to lie inside: region.contains(b=0.6, "
            "c=0.1).")
        .def("__contains__", contains)
        .def("__bool__", [](const Region& region) { return !region.is_empty(); })
        .def("__str__", &Region::to_string)
        .def("__repr__", [](py::handle region) { return describe(region, py::str(region)); });
}

void bind_theory(py::module_& module) {
    py::class_<Theory>(module, "Theory", "The built-in assumptions and theorems, with any of your own.")
        .def(py::init())
        .def("add_file", &Theory::add_file, "path"_a,
             "add_file(self, path)\n--\n\nAdds the definitions in a TOML file.")
        .def("add_text", &Theory::add_text, "toml"_a, "name"_a = "theory",
             "add_text(self, toml, name='theory')\n--\n\nAdds definitions in TOML. Error messages call them `name`.")
        .def_property_readonly("assumption_names", &Theory::assumption_names)
        .def_property_readonly("theorem_ids", &Theory::theorem_ids);
}

} // namespace

void bind_reports(py::module_& module) {
    bind_steps(module);
    bind_report(module);
    bind_region(module);
    bind_theory(module);
    module.def(
        "canonical",
        [](py::handle formula, const std::string& index) { return canonical(to_expression(formula), index); },
        "formula"_a, py::kw_only(), "index"_a = "",
        "canonical(formula, *, index='')\n--\n\nHow a formula is read, in the canonical spelling.");
    module.def("_sample_terms", [](const std::string& text, std::int64_t last, py::handle set) {
        return sample_terms(text, last, to_values(set));
    });
    module.def("_parameters", [](const std::string& text, const std::string& index) {
        return py::module_::import("json")
            .attr("loads")(parse(text, index).render(Format::json))["parameters"]
            .cast<py::list>();
    });
    module.def(
        "power_law",
        [](py::handle gain, py::handle offset, py::handle exponent) {
            return Expression(PowerLaw{to_expression(gain), to_expression(offset), to_expression(exponent)}).text();
        },
        py::kw_only(), "gain"_a = 1, "offset"_a = 0, "exponent"_a = 1,
        "power_law(*, gain=1, offset=0, exponent=1)\n--\n\nThe formula gain/(n + offset)^exponent.");
}

} // namespace stepcheck::python
