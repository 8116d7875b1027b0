#include "interfaces/python/bindings.hpp"

#include <thread>

namespace stepcheck::python {
namespace {

template <class... Arguments>
void raise(const char* name, const Arguments&... arguments) {
    const py::object type = py::module_::import("stepcheck._errors").attr(name);
    PyErr_SetObject(type.ptr(), type(arguments...).ptr());
}

void translate(std::exception_ptr exception) {
    try {
        std::rethrow_exception(std::move(exception));
    } catch (const InputError& error) {
        raise("InputError", with_caret(error));
    }
}

} // namespace
} // namespace stepcheck::python

void stepcheck::python::RunningCall::await_all() {
    for (is_exiting_ = true; count_ > 0;) {
        const py::gil_scoped_release released;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

PYBIND11_MODULE(_core, module) {
    pybind11::module_::import("atexit").attr("register")(
        pybind11::cpp_function(stepcheck::python::RunningCall::await_all));
    using namespace stepcheck::python;
    // Each docstring starts with its own signature, in the form that `inspect` reads.
    py::options options;
    options.disable_function_signatures();
    py::register_local_exception_translator(translate);
    module.attr("__version__") = stepcheck::version();
    bind_reports(module);
    bind_checks(module);
    bind_series(module);
    bind_simulation(module);
    bind_values();
}
