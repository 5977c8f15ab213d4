// Awareness, reports on sight and the scales of the senses, for the host and for its hooks.
#include "bulk.hpp"
#include "context.hpp"

using namespace mindstack;
using namespace mindstack::capi;

// An obstacle is cast, so one that is put anywhere but at the end of the C++ enum must fail the build.
static_assert(MST_OBSTACLE_BLOCKED == static_cast<std::uint32_t>(SightObstacle::blocked));

mst_status mst_world_get_awareness(mst_world* world, const mst_agent* agents, size_t count, mst_agent target,
                                   float* out, size_t stride) {
    return get_rows<float>(world, agents, count, out, stride, [&](World& it, Agents ids, std::span<float> column) {
        return it.awareness(ids, AgentId{target}, column);
    });
}

mst_status mst_world_awareness_of(mst_world* world, mst_agent agent, mst_awareness* out, size_t capacity,
                                  size_t* count) {
    return with_world(world, [&](World& it) {
        ListOut(out, capacity, count).give(it.awareness_of(AgentId{agent}), [](const AwarenessInfo& row) {
            return mst_awareness{to_c(row.observer), to_c(row.target), row.level, row.is_seen};
        });
    });
}

mst_status mst_world_why_not_seen(mst_world* world, mst_agent agent, mst_agent target, mst_sight_report* out,
                                  size_t out_size) {
    thread_local auto& text = lasting<std::string>([] {});
    return with_world(world, [&](World& it) {
        // The World's call ends with a Commit, which must not come before a refusal.
        need(out, "out");
        check_out_size(out_size, sizeof *out);
        const SightReport report = it.why_not_seen(AgentId{agent}, AgentId{target});
        text = report.text;
        give_struct(out, out_size,
                    {.text = text.c_str(),
                     .obstacle = static_cast<std::uint32_t>(report.obstacle),
                     .distance = report.distance,
                     .range = report.range,
                     .angle = report.angle,
                     .elevation = report.elevation,
                     .light = report.light,
                     .acuity = report.acuity,
                     .periphery = report.periphery,
                     .visibility = report.visibility,
                     .clearness = report.clearness,
                     .awareness = report.awareness});
    });
}

mst_status mst_world_get_sense_scales(mst_world* world, mst_agent agent, mst_sense_scales* out) {
    return with_world(world, [&](World& it) {
        const SenseScales scales = it.sense_scales(AgentId{agent});
        need(out, "out") = {scales.sight, scales.hearing};
    });
}

mst_status mst_world_set_sense_scales(mst_world* world, const mst_agent* agents, size_t count,
                                      const mst_sense_scales* scales, size_t stride) {
    return with_world(world, [&](World& it) {
        const Agents ids = ids_of(agents, count);
        return it.set_sense_scales(ids, packed<SenseScales>(scales, count, stride, "scales", world->scratch[0]));
    });
}

// In a hook

mst_status mst_context_get_awareness(mst_context* context, mst_agent target, float* out) {
    return with_agent(context, target,
                      [&](AgentContext& ctx, AgentId other) { need(out, "out") = ctx.awareness(other); });
}

mst_status mst_context_scale_senses(mst_context* context, float sight, float hearing) {
    return with_context(context, [&](AgentContext& ctx) { ctx.scale_senses({sight, hearing}); });
}

mst_status mst_context_hold_alert(mst_context* context, double seconds) {
    return with_context(context, [&](AgentContext& ctx) { ctx.hold_alert(seconds); });
}
