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

} // namespace

// Inlined into a destructor, which may not throw, the Barrier's own destructor could be left out.
[[gnu::noinline]] void run_or_sleep(const std::function<void()>& work) {
    Barrier barrier;
    work();
    barrier.pass();
}

pybind11::object call_python(pybind11::handle function, const pybind11::tuple& arguments) {
    Barrier barrier;
    PyObject* const result = PyObject_CallObject(function.ptr(), arguments.ptr());
    barrier.pass();
    if (result == nullptr) throw pybind11::error_already_set();
    return pybind11::reinterpret_steal<pybind11::object>(result);
}

WithoutGil::~WithoutGil() {
    run_or_sleep([this] { PyEval_RestoreThread(thread_); });
}

} // namespace mindstack::python
