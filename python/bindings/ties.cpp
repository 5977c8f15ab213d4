#include "bindings.hpp"

// The host's calls for blackboards, world values, relations, claims and expressions.
namespace mindstack::python {
namespace {

Skipped recall_many(const World& world, std::span<const AgentId> agents, Name entry, std::span<RecollectionRow> out) {
    std::vector<Recollection> held(out.size());
    Skipped skipped = world.recall(agents, entry, held);
    // Member by member, so that the padding stays zero and equal rows have equal bytes.
    for (std::size_t row = 0; row < out.size(); ++row) {
        out[row].agent = held[row].agent;
        out[row].time = held[row].time;
        out[row].position = held[row].position.value_or(Vec3{});
        out[row].has_position = held[row].position.has_value();
    }
    return skipped;
}

Skipped remember_many(World& world, std::span<const AgentId> agents, Name entry,
                      std::span<const RecollectionRow> rows) {
    std::vector<Recollection> held(rows.size());
    std::ranges::transform(rows, held.begin(), [](const RecollectionRow& row) {
        return Recollection{row.agent, row.has_position ? std::optional(row.position) : std::nullopt};
    });
    return world.remember(agents, entry, held);
}

void set_world_values(World& world, const std::vector<Name>& names, std::span<const double> numbers) {
    world.set_world_values(names, numbers);
}

} // namespace

void bind_ties(py::class_<WorldBox>& type) {
    using Many = std::span<const AgentId>;
    type.def("blackboard_names", quick(&World::blackboard_names))
        .def("recall", quick(py::overload_cast<AgentId, Name>(&World::recall, py::const_)))
        .def("recall_many", quick(recall_many))
        .def("remember", quick(py::overload_cast<AgentId, Name, AgentId, const std::optional<Vec3>&>(&World::remember)))
        .def("remember_many", quick(remember_many))
        .def("world_value_names", quick(&World::world_value_names))
        .def("world_value", quick(&World::world_value))
        .def("set_world_values", quick(set_world_values))
        .def("relation_names", quick(&World::relation_names))
        .def("relation", quick(&World::relation))
        .def("relations", quick(&World::relations))
        .def("relations_of", quick(&World::relations_of))
        .def("set_relation", quick(&World::set_relation))
        .def("set_relations", quick(&World::set_relations))
        .def("stance_towards", quick(&World::stance_towards))
        .def("stances_towards", quick(&World::stances_towards))
        .def("set_stance_towards", quick(&World::set_stance_towards))
        .def("set_stances_towards", quick(&World::set_stances_towards))
        .def("claims", quick(&World::claims))
        .def("claims_on", quick(&World::claims_on))
        .def("capacity", quick(&World::capacity))
        .def("claim", quick(&World::claim))
        .def("release_claims", quick(&World::release_claims))
        .def("evaluate", quick(py::overload_cast<AgentId, std::string_view, AgentId>(&World::evaluate)))
        .def("evaluate_many",
             quick(py::overload_cast<Many, std::string_view, Many, std::span<double>>(&World::evaluate)));
}

} // namespace mindstack::python
