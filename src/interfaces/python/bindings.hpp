#pragma once

#include "stepcheck/stepcheck.hpp"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <utility>

namespace stepcheck::python {

namespace py = pybind11;

/// These take what a Python user would pass, and throw TypeError or InputError for the rest.
[[nodiscard]] Expression to_expression(py::handle value);
[[nodiscard]] Values to_values(py::handle mapping);
/// From one string or several.
[[nodiscard]] std::vector<std::string> to_strings(py::handle strings);
[[nodiscard]] Theory to_theory(py::handle theory);
/// From the arguments of a call, by the command's options. Any other is a TypeError.
[[nodiscard]] Request to_request(const Command& command, const py::args& positional, const py::kwargs& keywords);
/// A result remembers the call that gave it, so that a pickle of it can make its report again.
[[nodiscard]] py::object with_origin(py::object result, const char* function, Request request);
/// That call, as the function's name and its keywords.
[[nodiscard]] py::object origin_of(py::handle result);
/// A docstring that starts with the signature, in the form that `inspect` reads.
[[nodiscard]] std::string help_of(std::string_view function, const Command& command, std::string_view summary);

/// The member of the Python enumeration of the same name.
[[nodiscard]] py::object to_python(Verdict verdict);
[[nodiscard]] py::object to_python(Convergence verdict);
[[nodiscard]] py::object to_python(LimitKind verdict);

/// The getter of a result's `verdict`.
template <class Result>
py::object verdict_of(const Result& result) {
    return to_python(result.verdict);
}

/// `<Class: summary>`
[[nodiscard]] std::string describe(py::handle object, const std::string& summary);

/// A thread that waits for the GIL while Python shuts down aborts the process. So the exit waits for the calls that
/// have released it, and later calls keep it. Only the holder of the GIL touches these counts.
class RunningCall {
public:
    RunningCall() { ++count_; }
    RunningCall(const RunningCall&) = delete;
    RunningCall& operator=(const RunningCall&) = delete;
    ~RunningCall() { --count_; }

    [[nodiscard]] static bool is_exiting() { return is_exiting_; }
    [[nodiscard]] static bool is_awaited() { return is_exiting_ && count_ > 0; }
    static void await_all();

private:
    static inline int count_ = 0;
    static inline bool is_exiting_ = false;
};

/// Other Python threads run meanwhile, so `work` must not touch a Python object.
template <class Work>
auto without_gil(const Work& work) {
    if (RunningCall::is_exiting())
        return work();
    const RunningCall running;
    const py::gil_scoped_release released;
    return work();
}

/// Defines a function whose arguments are the options of a command.
template <class Answer>
void define(py::module_& module, const char* name, std::string_view command_name, std::string_view summary,
            Answer answer) {
    const Command& command = command_named(command_name);
    const auto call = [&command, name, answer](const py::args& positional, const py::kwargs& keywords) {
        Request request = to_request(command, positional, keywords);
        py::object result = py::cast(without_gil([&] { return answer(std::as_const(request)); }));
        return with_origin(std::move(result), name, std::move(request));
    };
    module.def(name, call, help_of(name, command, summary).c_str());
}

// Each adds its classes and functions to the module, and needs those before it.
void bind_reports(py::module_& module);
void bind_checks(py::module_& module);
void bind_series(py::module_& module);
void bind_simulation(py::module_& module);
void bind_values();

} // namespace stepcheck::python

template <>
struct pybind11::detail::type_caster<stepcheck::Fraction> {
    PYBIND11_TYPE_CASTER(stepcheck::Fraction, const_name("Fraction"));

    bool load(handle number, bool /*convert*/) {
        value = {str(number.attr("numerator")), str(number.attr("denominator"))};
        return true;
    }

    static handle cast(const stepcheck::Fraction& number, return_value_policy /*policy*/, handle /*parent*/) {
        return module_::import("fractions").attr("Fraction")(number.numerator + "/" + number.denominator).release();
    }
};

namespace pybind11::detail {

/// A verdict is a member of a Python enumeration, whose value is its word.
template <class Answer>
struct VerdictCaster {
    PYBIND11_TYPE_CASTER(Answer, const_name("Enum"));

    bool load(handle member, bool /*convert*/) {
        const std::size_t count = len(type::handle_of(member));
        for (std::size_t position = 0; position < count; ++position) {
            value = static_cast<Answer>(position);
            if (stepcheck::python::to_python(value).is(member))
                return true;
        }
        return false;
    }

    static handle cast(Answer answer, return_value_policy /*policy*/, handle /*parent*/) {
        return stepcheck::python::to_python(answer).release();
    }
};

template <>
struct type_caster<stepcheck::Verdict> : VerdictCaster<stepcheck::Verdict> {};
template <>
struct type_caster<stepcheck::Convergence> : VerdictCaster<stepcheck::Convergence> {};
template <>
struct type_caster<stepcheck::LimitKind> : VerdictCaster<stepcheck::LimitKind> {};

} // namespace pybind11::detail
