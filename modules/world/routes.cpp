module mindstack.world;

import mindstack.std;
import mindstack.navigation;
import :calls;

// The routes that the host gives agents.
namespace mindstack {

void World::set_route(AgentId agent, std::span<const Vec3> route) {
    check_route(route);
    gate_.change([&](Simulation& simulation) {
        visit(simulation, agent, [&](Thinker& thinker) { mindstack::set_route(thinker, route); });
    });
}

std::vector<Vec3> World::route(AgentId agent) const {
    const Storage& storage = gate_.storage();
    std::vector<Vec3> points;
    storage.read_route(storage.agents.checked_slot(agent), points);
    return points;
}

void World::set_waypoints(AgentId agent, std::span<const WaypointInfo> waypoints, bool turns_back) {
    gate_.storage().agents.checked_slot(agent);
    std::vector<Vec3> points;
    std::vector<Name> actions;
    for (const auto& [position, wait, facing, action] : waypoints) {
        if (wait && (!is_finite(*wait) || *wait < 0))
            refuse_argument(cat("the wait at waypoint ", points.size(), " must be finite, and at least 0"));
        if (facing && !columns::facing.accepts(*facing))
            refuse_argument(cat("the facing at waypoint ", points.size(), " must be ", columns::facing.rule));
        points.push_back(position);
        if (action) actions.push_back(action);
    }
    check_route(points);
    gate_.change([&](Simulation& simulation) {
        admit_names(simulation.storage(), actions);
        visit(simulation, agent, [&](Thinker& thinker) { mindstack::set_waypoints(thinker, waypoints, turns_back); });
    });
}

std::vector<WaypointInfo> World::waypoints(AgentId agent) const {
    const Storage& storage = gate_.storage();
    return waypoints_of(storage, storage.agents.checked_slot(agent));
}

std::optional<std::uint32_t> World::waypoint_index(AgentId agent) const {
    const Storage& storage = gate_.storage();
    return waypoint_index_of(storage, storage.agents.checked_slot(agent));
}

} // namespace mindstack
