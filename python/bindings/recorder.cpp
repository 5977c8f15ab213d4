#include "bindings.hpp"

import mindstack.debugger;

namespace mindstack::python {
namespace {

/// The calls that a Recorder and a Monitor share.
template <class Watcher>
py::class_<Watcher> bind_scenery(py::module_& module, const char* name) {
    using Tiles = const std::vector<std::string>&;
    return py::class_<Watcher>(module, name)
        .def("set_map", [](Watcher& it, Tiles rows, float tile_size, Vec3 origin,
                           Rows<const float> light) { it.set_map(rows, tile_size, origin, light); })
        .def("add_floor",
             [](Watcher& it, Tiles rows, float height, Rows<const float> light) { it.add_floor(rows, height, light); })
        .def("set_lamp_radius", &Watcher::set_lamp_radius)
        .def("set_walls", [](Watcher& it, Rows<const WallSegment> walls, float height) { it.set_walls(walls, height); })
        .def("add_note", &Watcher::add_note);
}

void bind_monitor(py::module_& module) {
    bind_scenery<Monitor>(module, "Monitor")
        .def(py::init([](const std::string& title, std::size_t max_bytes, std::uint32_t full_detail_agents) {
            return Monitor({title, max_bytes, full_detail_agents});
        }))
        .def("serve",
             [](Monitor& monitor, WorldBox& box) {
                 return box.run([&](World& world) { return py::bool_(monitor.serve(world)); });
             })
        .def("reloads", &Monitor::reloads)
        .def("request", &Monitor::request)
        .def("take_reply", &Monitor::take_reply)
        .def("withdraw", &Monitor::withdraw)
        .def("read", [](const Monitor& monitor, std::uint64_t cursor) {
            const py::bytes entries = monitor.read(cursor);
            return py::make_tuple(entries, cursor);
        });
    py::class_<Debugger, Monitor>(module, "Debugger")
        .def(py::init(
            [](std::uint32_t port, const std::string& title, std::size_t max_bytes, std::uint32_t full_detail_agents) {
                return std::make_unique<Debugger>(port, MonitorOptions{title, max_bytes, full_detail_agents});
            }))
        .def("address", &Debugger::address)
        .def("stop", &Debugger::stop);
    const MonitorOptions usual;
    module.attr("default_monitor_options") = py::make_tuple(usual.title, usual.max_bytes, usual.full_detail_agents);
}

} // namespace

void bind_recorder(py::module_& module) {
    bind_scenery<Recorder>(module, "Recorder")
        .def(py::init([](double interval, double score_interval, std::size_t max_bytes, std::size_t trace_capacity,
                         const std::string& title) {
            return Recorder({interval, score_interval, max_bytes, trace_capacity, title});
        }))
        .def("set_label", &Recorder::set_label)
        .def("sample",
             [](Recorder& recorder, WorldBox& box) {
                 return box.run([&](World& world) { return to_python([&] { recorder.sample(world); }); });
             })
        .def("lost_records", &Recorder::lost_records)
        .def("save", [](const Recorder& recorder) { return to_python([&] { return recorder.save(); }); })
        .def("save_file", &Recorder::save_file);
    bind_monitor(module);
}

} // namespace mindstack::python
