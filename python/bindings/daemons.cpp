#include "daemons.hpp"

namespace mindstack::python {
namespace {

/// Never lets its scope be left, except after `pass` or by a C++ exception.
class Barrier {
public:
    Barrier() = default;
    Barrier(const Barrier&) = delete;
    Barrier& operator=(const Barrier&) = delete;
    ~Barrier() {
        while (!passed_ && std::uncaught_exceptions() == exceptions_)
            std::this_thread::sleep_for(std::chrono::hours(1));
    }
    void pass() { passed_ = true; }

private:
    const int exceptions_ = std::uncaught_exceptions();
    bool passed_ = false;
};

template <class Call>
pybind11::object result_of(const Call& call) {
    Barrier barrier;
    PyObject* const result = call();
    barrier.pass();
    if (result == nullptr) throw pybind11::error_already_set();
    return pybind11::reinterpret_steal<pybind11::object>(result);
}

} // namespace

// Inlined into a destructor, which may not throw, the Barrier's own destructor could be left out.
[[gnu::noinline]] void run_or_sleep(const std::function<void()>& work) {
    Barrier barrier;
    work();
    barrier.pass();
}

pybind11::object call_python(pybind11::handle function, const pybind11::tuple& arguments) {
    return result_of([&] { return PyObject_CallObject(function.ptr(), arguments.ptr()); });
}

pybind11::object call_with(pybind11::handle function, pybind11::handle argument) {
    return result_of([&] { return PyObject_CallOneArg(function.ptr(), argument.ptr()); });
}

pybind11::object call_method(pybind11::handle name, std::initializer_list<pybind11::handle> arguments) {
    static_assert(sizeof(pybind11::handle) == sizeof(PyObject*));
    const auto* const first = reinterpret_cast<PyObject* const*>(arguments.begin());
    return result_of([&] { return PyObject_VectorcallMethod(name.ptr(), first, arguments.size(), nullptr); });
}

void let_go(pybind11::object object) {
    if (Py_REFCNT(object.ptr()) == 1) run_or_sleep([&] { object.release().dec_ref(); });
}

WithoutGil::~WithoutGil() {
    run_or_sleep([this] { PyEval_RestoreThread(thread_); });
}

} // namespace mindstack::python
