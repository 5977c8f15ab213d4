#include "bindings.hpp"

// The host's calls for awareness, the scales of the senses, and answers to queries.
namespace mindstack::python {

void bind_senses(py::class_<WorldBox>& type) {
    using Many = std::span<const AgentId>;
    type.def("seen", quick(&World::seen))
        .def("why_not_seen", quick(&World::why_not_seen))
        .def("awareness", quick(py::overload_cast<AgentId, AgentId>(&World::awareness, py::const_)))
        .def("awareness_many", quick(py::overload_cast<Many, AgentId, std::span<float>>(&World::awareness, py::const_)))
        .def("awareness_of", quick(&World::awareness_of))
        .def("sense_scales", quick(&World::sense_scales))
        .def("set_sense_scales", quick(py::overload_cast<AgentId, SenseScales>(&World::set_sense_scales)))
        .def("set_sense_scales_many",
             quick(py::overload_cast<Many, std::span<const SenseScales>>(&World::set_sense_scales)))
        .def("answer_queries", quick(&World::answer_queries))
        .def("give_answers", quick(&World::give_answers))
        .def("set_query_budget", quick(&World::set_query_budget));
}

} // namespace mindstack::python
