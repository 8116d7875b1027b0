#include "interfaces/python/bindings.hpp"

#include <pybind11/stl/filesystem.h>

namespace stepcheck::python {
namespace {

std::string type_name(py::handle object) {
    return py::str(py::type::handle_of(object).attr("__name__"));
}

py::object member(const char* enumeration, std::string_view word) {
    return py::module_::import("stepcheck._verdicts").attr(enumeration)(word);
}

std::string to_text(py::handle text) {
    if (!py::isinstance<py::str>(text))
        throw py::type_error("expected a str, not " + type_name(text));
    return py::str(text);
}

} // namespace

Expression to_expression(py::handle value) {
    if (py::isinstance<py::float_>(value))
        return value.cast<double>();
    if (py::isinstance<py::str>(value))
        return to_text(value);
    if (type_name(value) == "float32") // NumPy's.
        return py::float_(py::reinterpret_borrow<py::object>(value)).cast<float>();
    return to_text(py::module_::import("stepcheck._input").attr("spelling")(value));
}

Values to_values(py::handle mapping) {
    Values values;
    if (mapping.is_none())
        return values;
    if (!py::hasattr(mapping, "keys"))
        throw py::type_error("expected a mapping from names to values, not " + type_name(mapping));
    // A name may be a SymPy symbol.
    for (const auto& [name, value] : py::dict(py::reinterpret_borrow<py::object>(mapping)))
        values.insert_or_assign(py::str(name), to_expression(value));
    return values;
}

Theory to_theory(py::handle theory) {
    if (py::isinstance<Theory>(theory))
        return theory.cast<Theory>();
    Theory result;
    if (!theory.is_none())
        result.add_file(py::module_::import("os").attr("fspath")(theory).cast<std::filesystem::path>());
    return result;
}

std::vector<std::string> to_strings(py::handle strings) {
    if (py::isinstance<py::str>(strings) || !py::isinstance<py::iterable>(strings))
        return {to_expression(strings).text()};
    std::vector<std::string> result;
    for (const py::handle item : strings)
        result.push_back(to_expression(item).text());
    return result;
}

namespace {

/// Python handles Ctrl-C only when it is asked to. The callback must outlive the result of this function.
Progress to_progress(py::handle callback) {
    return [callback](double fraction) {
        const py::gil_scoped_acquire acquired;
        if (PyErr_CheckSignals() != 0)
            throw py::error_already_set();
        if (callback.is_none() || RunningCall::is_awaited())
            return !RunningCall::is_awaited();
        const py::object answer = callback(fraction);
        return answer.is_none() || py::bool_(answer).cast<bool>();
    };
}

std::string joined(py::handle items, const char* separator) {
    return py::str(py::str(separator).attr("join")(to_strings(items)));
}

void add_argument(Request& request, const Option& option, py::handle value) {
    using Kind = Option::Kind;
    if (option.key == "theory")
        request.theory = to_theory(value);
    else if (option.kind == Kind::texts)
        std::ranges::for_each(to_strings(value), [&](const std::string& text) { request.add(option.key, text); });
    else if (option.kind == Kind::ranges)
        for (const auto& [name, range] : py::dict(py::reinterpret_borrow<py::object>(value)))
            request.add(option.key, joined(range, ":"), py::str(name));
    else if (option.kind >= Kind::formulas)
        for (const auto& [name, formula] : to_values(value))
            request.add(option.key, formula.text(), name);
    else
        request.add(option.key, option.kind == Kind::text         ? to_text(value)
                                : option.kind == Kind::components ? joined(value, ", ")
                                                                  : to_expression(value).text());
}

/// A SymPy symbol that is declared positive restricts the parameter.
void add_declared_signs(Request& request, const py::args& positional, const py::kwargs& keywords) {
    const auto is_plain = [](py::handle value) {
        return py::isinstance<py::str>(value) || py::isinstance<py::list>(value);
    };
    if ((std::all_of(positional.begin(), positional.end(), is_plain) &&
         std::all_of(keywords.begin(), keywords.end(), [&](const auto& item) { return is_plain(item.second); })) ||
        std::ranges::count(request.command().options, "where", &Option::key) == 0)
        return;
    for (const py::handle sign : py::module_::import("stepcheck._input").attr("declared_signs")(positional, keywords))
        request.add("where", py::str(sign));
}

py::dict to_keywords(const Request& request) {
    py::dict keywords;
    for (const Option& option : request.command().options) {
        if (!request.has(option.key))
            continue;
        py::dict by_name;
        for (const auto& [name, value] : option.kind >= Option::Kind::formulas ? request.values(option.key) : Values())
            by_name[name.c_str()] = value.text();
        keywords[py::str(option.name(Interface::python))] = option.kind >= Option::Kind::formulas ? py::object(by_name)
                                                            : option.repeats() ? py::cast(request.texts(option.key))
                                                                               : py::cast(request.text(option.key));
    }
    if (!request.theory.sources().empty())
        keywords["theory"] = request.theory;
    return keywords;
}

using Call = std::pair<const char*, Request>;

} // namespace

Request to_request(const Command& command, const py::args& positional, const py::kwargs& keywords) {
    const py::dict left = keywords.attr("copy")();
    if (positional.size() > (command.options[0].key == "expr" && !left.contains("formula") ? 1 : 0))
        throw py::type_error("too many positional arguments");
    if (!positional.empty())
        left["formula"] = positional[0];
    if (command.name == "bound")
        left.attr("setdefault")("variance", 1);
    Request request(command, Interface::python);
    if (command.name == "simulate")
        request.progress = to_progress(left.attr("pop")("progress", py::none()));
    for (const Option& option : command.options) {
        const std::string name(option.name(Interface::python));
        if (const py::object value = name.empty() ? py::none() : left.attr("pop")(name, py::none()); !value.is_none())
            add_argument(request, option, value);
        else if (option.is_required)
            throw py::type_error("missing argument '" + name + "'");
    }
    add_declared_signs(request, positional, keywords);
    if (!left.empty())
        throw py::type_error("unexpected keyword argument '" + std::string(py::str(left.begin()->first)) + "'");
    return request;
}

py::object with_origin(py::object result, const char* function, Request request) {
    request.progress = {};
    static PyObject* const attribute = py::str("_origin").release().ptr();
    py::setattr(result, attribute, py::capsule(new Call(function, std::move(request)), [](void* call) {
                    delete static_cast<Call*>(call);
                }));
    return result;
}

py::object origin_of(py::handle result) {
    py::object origin = result.attr("_origin");
    if (!py::isinstance<py::capsule>(origin))
        return origin;
    const Call& call = *origin.cast<py::capsule>().get_pointer<Call>();
    return py::make_tuple(call.first, to_keywords(call.second));
}

std::string help_of(std::string_view function, const Command& command, std::string_view summary) {
    std::string signature = function == "require" ? "*names" : command.options[0].key == "expr" ? "formula, *" : "*";
    std::string lines;
    for (const Option& option : command.options)
        if (const std::string name(option.name(Interface::python)); !name.empty()) {
            signature += option.key == "expr" ? "" : ", " + name + "=None";
            lines.append("\n  " + name + ": ").append(option.help);
        }
    if (command.name == "simulate") {
        signature += ", progress=None";
        lines += "\n  progress: Called with the fraction done. Returning False stops the work";
    }
    return std::string(function).append("(" + signature + ")\n--\n\n").append(summary) + "\n" + lines;
}

py::object to_python(Verdict verdict) {
    return member("Verdict", to_string(verdict));
}

py::object to_python(Convergence verdict) {
    return member("Convergence", to_string(verdict));
}

py::object to_python(LimitKind verdict) {
    return member("LimitKind", to_string(verdict));
}

std::string describe(py::handle object, const std::string& summary) {
    return "<" + type_name(object) + ": " + summary + ">";
}

} // namespace stepcheck::python
