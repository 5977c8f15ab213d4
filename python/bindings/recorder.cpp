#include "bindings.hpp"

namespace mindstack::python {

void bind_recorder(py::module_& module) {
    py::class_<Recorder>(module, "Recorder")
        .def(py::init([](double interval, double score_interval, std::size_t max_bytes, std::size_t trace_capacity,
                         const std::string& title) {
            return Recorder({interval, score_interval, max_bytes, trace_capacity, title});
        }))
        .def("set_map", [](Recorder& recorder, const std::vector<std::string>& rows, float tile_size, Vec3 origin,
                           Rows<const float> light) { recorder.set_map(rows, tile_size, origin, light); })
        .def("add_floor", [](Recorder& recorder, const std::vector<std::string>& rows, float height,
                             Rows<const float> light) { recorder.add_floor(rows, height, light); })
        .def("set_lamp_radius", &Recorder::set_lamp_radius)
        .def("set_walls", [](Recorder& recorder, Rows<const Wall> walls, float height) { recorder.set_walls(walls, height); })
        .def("set_label", &Recorder::set_label)
        .def("add_note", &Recorder::add_note)
        .def("sample",
             [](Recorder& recorder, WorldBox& box) {
                 return box.run([&](World& world) { return to_python([&] { recorder.sample(world); }); });
             })
        .def("lost_records", &Recorder::lost_records)
        .def("save", [](const Recorder& recorder) { return to_python([&] { return recorder.save(); }); })
        .def("save_file", &Recorder::save_file);
}

} // namespace mindstack::python
