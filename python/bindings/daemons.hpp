// Once Python is shutting down, it ends each other thread that asks for the GIL by unwinding its stack, and running any
// Python code may ask for it. C++ cannot be unwound in that way: its destructors would touch Python without the GIL,
// and the core catches what must not be caught. So these calls put such a thread to sleep, as Python 3.14 does by
// itself.
#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <exception>
#include <functional>
#include <initializer_list>
#include <thread>

namespace mindstack::python {

/// The ways to call Python code.
pybind11::object call_python(pybind11::handle function, const pybind11::tuple& arguments);
pybind11::object call_with(pybind11::handle function, pybind11::handle argument);
/// The object comes first among the arguments.
pybind11::object call_method(pybind11::handle name, std::initializer_list<pybind11::handle> arguments);

/// Drops a reference to a user's object, whose finalizer may run.
void let_go(pybind11::object object);

/// For work in which Python code may run unasked, as a finalizer does.
void run_or_sleep(const std::function<void()>& work);

/// Lets other threads run for as long as it lives.
class WithoutGil {
public:
    WithoutGil() = default;
    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;
    ~WithoutGil();

private:
    PyThreadState* const thread_ = PyEval_SaveThread();
};

} // namespace mindstack::python
