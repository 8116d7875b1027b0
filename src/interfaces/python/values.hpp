#pragma once

#include "interfaces/python/bindings.hpp"

#include <type_traits>

namespace stepcheck::python {

/// The report that a call of this module gives, made when it is first used. `origin` is the name and the arguments.
[[nodiscard]] Report deferred_report(py::handle origin, bool was_interrupted);

/// Gives a class `==`, a hash, `pickle` and `copy`, from a state and a way back. A report also compares what was asked.
template <class Value, class State, class Restore>
void by_state(State state, Restore restore, bool is_hashable = true) {
    auto type = py::reinterpret_borrow<py::class_<Value>>(py::type::of<Value>());
    const auto key = [state](py::handle self) {
        const py::object frozen = py::module_::import("stepcheck._values").attr("frozen");
        const auto& value = self.cast<const Value&>();
        if constexpr (std::is_base_of_v<Report, Value> && !requires { value.interrupted; })
            return frozen(py::make_tuple(state(value), value.render(Format::json, {.detail = Detail::brief})));
        else
            return frozen(state(value));
    };
    type.attr("__eq__") = py::cpp_function(
        [key](py::handle self, py::handle other) {
            return py::type::handle_of(self).is(py::type::handle_of(other))
                       ? py::object(py::bool_(key(self).equal(key(other))))
                       : py::reinterpret_borrow<py::object>(Py_NotImplemented);
        },
        py::is_method(type));
    type.attr("__hash__") =
        is_hashable
            ? py::object(py::cpp_function([key](py::handle self) { return py::hash(key(self)); }, py::is_method(type)))
            : py::none();
    type.attr("_restore") = py::staticmethod(py::cpp_function([restore](const py::tuple& saved, py::handle origin) {
        py::object restored = py::cast(restore(saved, origin));
        if (!origin.is_none())
            restored.attr("_origin") = origin;
        return restored;
    }));
    type.attr("__reduce__") = py::cpp_function(
        [state](py::handle self) {
            const py::object origin = std::is_base_of_v<Report, Value> ? origin_of(self) : py::none();
            return py::make_tuple(
                py::module_::import("stepcheck._values").attr("restored"),
                py::make_tuple(py::type::handle_of(self).attr("__name__"), state(self.cast<const Value&>()), origin));
        },
        py::is_method(type));
}

/// The same for a class whose value is that of these members.
template <class Value, class... Members>
void by_value(Members... members) {
    by_state<Value>([=](const Value& value) { return py::make_tuple(value.*members...); },
                    [=](const py::tuple& saved, py::handle origin) {
                        Value value = [] {
                            if constexpr (std::is_base_of_v<Report, Value>)
                                return Value(nullptr);
                            else
                                return Value();
                        }();
                        [[maybe_unused]] std::size_t position = 0;
                        ((value.*members = saved[position++].template cast<std::decay_t<decltype(value.*members)>>()),
                         ...);
                        if constexpr (requires { value.interrupted; })
                            static_cast<Report&>(value) = deferred_report(origin, value.interrupted);
                        else if constexpr (std::is_base_of_v<Report, Value>)
                            static_cast<Report&>(value) = deferred_report(origin, false);
                        return value;
                    });
}

} // namespace stepcheck::python
