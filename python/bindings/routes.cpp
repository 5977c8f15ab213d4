#include "bindings.hpp"

// The host's calls for routes and their waypoints.
namespace mindstack::python {
namespace {

void set_waypoints(World& world, AgentId agent, const std::vector<WaypointInfo>& waypoints, bool turns_back) {
    world.set_waypoints(agent, waypoints, turns_back);
}

/// One call, so that a hook which raises at the spawn leaves nobody without the waypoints. They cannot be refused
/// once the agents are there: `common` has their points, and the package's Waypoint has checked the rest.
void spawn_with_waypoints(World& world, Name archetype, const Spawn& common, std::span<AgentId> out,
                          std::span<const Vec3> positions, std::span<const Vec3> facings,
                          std::span<const std::uint64_t> keys, const std::vector<WaypointInfo>& waypoints,
                          bool turns_back) {
    world.spawn(archetype, common, out, positions, facings, keys);
    for (const AgentId agent : out)
        if (world.is_alive(agent)) world.set_waypoints(agent, waypoints, turns_back);
}

} // namespace

void bind_routes(py::class_<WorldBox>& type) {
    type.def("route", quick(&World::route))
        .def("set_route", quick(&World::set_route))
        .def("waypoints", quick(&World::waypoints))
        .def("set_waypoints", quick(set_waypoints))
        .def("waypoint_index", quick(&World::waypoint_index))
        .def("spawn_with_waypoints", quick(spawn_with_waypoints));
}

} // namespace mindstack::python
