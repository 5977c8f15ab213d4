// Waypoints and paths, for the host and for its hooks.
#include "context.hpp"

using namespace mindstack;
using namespace mindstack::capi;

namespace {

WaypointInfo waypoint_of(const mst_waypoint& row) {
    return {.position = from_c(row.position),
            .wait = row.has_wait != 0 ? std::optional(row.wait) : std::nullopt,
            .facing = optional_vector(row.has_facing != 0 ? &row.facing : nullptr),
            .action = optional_text(row.action, "a waypoint's action")};
}

mst_waypoint row_of(const WaypointInfo& waypoint) {
    return {.action = terminated(waypoint.action.text),
            .wait = waypoint.wait.value_or(0),
            .position = to_c(waypoint.position),
            .facing = to_c(waypoint.facing.value_or(Vec3{})),
            .has_wait = waypoint.wait.has_value(),
            .has_facing = waypoint.facing.has_value()};
}

} // namespace

mst_status mst_world_set_waypoints(mst_world* world, mst_agent agent, const mst_waypoint* waypoints, size_t count,
                                   size_t stride, mst_bool turns_back) {
    return with_world(world, [&](World& it) {
        std::vector<WaypointInfo> route;
        for (const mst_waypoint& row : packed<mst_waypoint>(waypoints, count, stride, "waypoints", world->scratch[0]))
            route.push_back(waypoint_of(row));
        it.set_waypoints(AgentId{agent}, route, turns_back != 0);
    });
}

mst_status mst_world_waypoints(mst_world* world, mst_agent agent, mst_waypoint* out, size_t capacity, size_t* count) {
    return with_world(world,
                      [&](World& it) { ListOut(out, capacity, count).give(it.waypoints(AgentId{agent}), row_of); });
}

mst_status mst_world_get_waypoint_index(mst_world* world, mst_agent agent, int32_t* out) {
    return with_world(world, [&](World& it) {
        const std::optional<std::uint32_t> index = it.waypoint_index(AgentId{agent});
        need(out, "out") = index ? static_cast<std::int32_t>(*index) : -1;
    });
}

// In a hook

mst_status mst_context_waypoint(mst_context* context, mst_waypoint* out, mst_bool* found) {
    return with_context(context, [&](AgentContext& ctx) {
        need(out, "out");
        need(found, "found");
        const std::optional<WaypointInfo> waypoint = ctx.waypoint();
        *out = row_of(waypoint.value_or(WaypointInfo{}));
        *found = waypoint.has_value();
    });
}

mst_status mst_context_pass_waypoint(mst_context* context) {
    return with_context(context, [](AgentContext& ctx) { ctx.pass_waypoint(); });
}

mst_status mst_context_ask_path(mst_context* context, const mst_vec3* place) {
    return with_context(context, [&](AgentContext& ctx) { ctx.ask_path(from_c(need(place, "place"))); });
}

mst_status mst_context_path_to(mst_context* context, const mst_vec3* place, mst_path_info* out, size_t out_size) {
    return with_context(context, [&](AgentContext& ctx) {
        // A place that is not finite raises an event, which must not come before a refusal.
        need(out, "out");
        check_out_size(out_size, sizeof *out);
        const PathInfo path = ctx.path_to(from_c(need(place, "place")));
        give_struct(out, out_size, {path.metres, to_c(path.end), path.is_reachable, path.is_known});
    });
}

mst_status mst_context_give_up(mst_context* context, const mst_vec3* place, double seconds) {
    return with_context(context, [&](AgentContext& ctx) { ctx.give_up(from_c(need(place, "place")), seconds); });
}
