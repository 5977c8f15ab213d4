// The calls about senses, answers, waypoints, paths and transitions, by the host and by its hooks.
#include "host.hpp"

namespace fuzz::c_api {

namespace {

mst_status give_answers(Host& host, mst_world* world) {
    Choices& in = host.in;
    if (!in.rarely()) host.caller.list_into(host.queries, 8, mst_world_drain_queries, world);
    const std::vector<mst_query> asked = host.queries;
    const auto [answers, stride] = host.caller.rows<mst_answer>(
        asked.size(), [&] { return mst_answer{1 - in.number<float>(), in.number<float>(), in.vector(), in.below(3)}; });
    return mst_world_give_answers(world, asked.empty() ? nullptr : &asked[0].id, sizeof(mst_query), answers.data(),
                                  stride, asked.size());
}

mst_status finish_tasks(Host& host, mst_world* world) {
    std::vector<mst_command> open;
    host.caller.list_into(open, 16, mst_world_open_host_tasks, world);
    std::size_t lanes = 0;
    mst_world_lanes(world, nullptr, 0, &lanes);
    for (const mst_command& row : open)
        host.promises.expect(mst_command_lane(&row) >= 1 && mst_command_lane(&row) <= lanes, "a task has a lane");
    std::vector<std::uint32_t> outcomes(host.in.among<std::size_t>({open.size(), open.size(), 1, 2}));
    for (std::uint32_t& outcome : outcomes) outcome = host.in.choice(2);
    return mst_world_finish_tasks(world, open.empty() ? nullptr : &open[0].task, open.size(), sizeof(mst_command),
                                  outcomes.data(), outcomes.size());
}

mst_status set_waypoints(Host& host, mst_world* world) {
    Choices& in = host.in;
    const std::size_t count = in.below(4);
    const auto [points, stride] = host.caller.rows<mst_waypoint>(count, [&] {
        return mst_waypoint{
            in.name({"", "work", "walk"}), in.number(), in.vector(), in.vector(), in.below(3), in.below(2)};
    });
    return mst_world_set_waypoints(world, host.caller.agent(), points.data(), count, stride, in.below(3));
}

} // namespace

mst_status change_bearings(Host& host, mst_world* world) {
    Choices& in = host.in;
    Caller& caller = host.caller;
    switch (in.below(8)) {
    case 0: return mst_world_set_query_budget(world, in.among({1U, 2U, 5U, 0U, ~0U}));
    case 1: {
        const auto chosen = caller.some_agents();
        const auto [scales, stride] = caller.rows<mst_sense_scales>(
            chosen.size(), [&] { return mst_sense_scales{in.number<float>(), in.number<float>()}; });
        return mst_world_set_sense_scales(world, chosen.data(), chosen.size(), scales.data(), stride);
    }
    case 2: return finish_tasks(host, world);
    case 3: return caller.list<mst_transition>(mst_world_drain_transitions, world);
    case 4:
    case 5: return give_answers(host, world);
    case 6: {
        const auto chosen = caller.some_agents();
        return mst_world_set_archetype(world, chosen.data(), chosen.size(), "sentinel");
    }
    default: return set_waypoints(host, world);
    }
}

mst_status read_bearings(Host& host, mst_world* world) {
    Caller& caller = host.caller;
    const mst_agent one = caller.agent();
    switch (host.in.below(8)) {
    case 0: return caller.get_rows<float>(mst_world_get_awareness, world, one);
    case 1: return caller.list<mst_awareness>(mst_world_awareness_of, world, one);
    case 2: return caller.get<mst_sense_scales>(mst_world_get_sense_scales, world, one);
    case 3: return caller.list<mst_waypoint>(mst_world_waypoints, world, one);
    case 4: return caller.get<std::int32_t>(mst_world_get_waypoint_index, world, one);
    case 5: return caller.list<mst_symbol>(mst_world_lanes, world);
    default: return caller.get_sized<mst_sight_report>(mst_world_why_not_seen, world, one, caller.agent());
    }
}

mst_status call_bearings_of_context(Host& host, mst_context* context, const mst_payload& load) {
    Choices& in = host.in;
    const mst_vec3* const place = in.or_null(&load.position);
    mst_waypoint waypoint{};
    switch (in.below(10)) {
    case 0: return host.caller.get<float>(mst_context_get_awareness, context, host.caller.agent());
    case 1: return mst_context_scale_senses(context, in.number<float>(), in.number<float>());
    case 2: return mst_context_hold_alert(context, in.number());
    case 3: return host.caller.get<mst_bool>(mst_context_waypoint, context, in.or_null(&waypoint));
    case 4: return mst_context_pass_waypoint(context);
    case 5: return host.caller.get_sized<mst_path_info>(mst_context_path_to, context, place);
    case 6: return mst_context_give_up(context, place, in.number());
    default: return mst_context_ask_path(context, place);
    }
}

} // namespace fuzz::c_api
