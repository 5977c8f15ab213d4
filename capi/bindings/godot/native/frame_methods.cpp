// One frame: bodies move, the World ticks, and its rows go to the methods of a Relay (internal/relay.gd).
#include "binder.hpp"

namespace mindstack::godot {
namespace {

mst_world_info info_of(const Runtime& runtime) {
    runtime.require_idle();
    mst_world_info info{};
    check(mst_world_get_info(runtime.world(), &info, sizeof info));
    return info;
}

/// Takes one row at a time, so that a save or a load in a signal's handler neither loses rows nor replays them. Rows
/// that handlers give rise to wait for the next frame, so this always ends.
template <class Row, class Drain, class Deliver>
void drain(Runtime& runtime, std::uint64_t waiting, Drain take, Deliver deliver) {
    for (; waiting > 0; --waiting) {
        Row row{};
        std::size_t count = 0;
        check(take(runtime.world(), &row, 1, &count));
        if (count == 0) return;
        deliver(row);
    }
}

void deliver(const Runtime& runtime, const mst_command& row, Any relay) {
    static const Name on_row("_on_row");
    relay.call(on_row, {row.kind, row.agent, row.task, runtime.text_of(row.name), runtime.text_of(row.text), row.number,
                        row.subject, place_or_null(row.position, row.has_position)});
}

void tick(Runtime& runtime, double dt) {
    runtime.require_idle();
    Stage& stage = runtime.stage;
    mst_world* const world = runtime.world();
    runtime.perception.measure_light(static_cast<float>(dt));
    if (!stage.bodies.empty()) {
        const Body& first = stage.bodies.front();
        check(mst_world_set_positions(world, stage.agents.data(), stage.agents.size(), &first.position, sizeof(Body)));
        check(mst_world_set_facings(world, stage.agents.data(), stage.agents.size(), &first.facing, sizeof(Body)));
        check(mst_world_set_lights(world, stage.agents.data(), stage.agents.size(), &first.light, sizeof(Body)));
    }
    const EngineCosts& costs = stage.space.costs;
    runtime.thinking_cost = costs.physics + costs.navigation;
    {
        const Stopwatch stopwatch(runtime.thinking_cost);
        check(mst_world_tick(world, dt));
    }
    runtime.thinking_cost -= costs.physics + costs.navigation;
}

void bind_steps() {
    bind("is_busy", [](Runtime& runtime) { return runtime.is_busy(); });
    bind("get_time", [](Runtime& runtime) {
        mst_context_info info{};
        mst_context* const context = runtime.hook.context;
        check(context ? mst_context_get_info(context, &info, sizeof info)
                      : mst_world_get_time(runtime.world(), &info.time));
        return info.time;
    });
    bind("move", [](Runtime& runtime, float dt, Any relay) {
        static const Name on_chore_finished("_on_chore_finished");
        runtime.require_idle();
        runtime.stage.space.begin_frame();
        {
            const Runtime::Busy busy(runtime);
            runtime.motion.advance(dt);
        }
        std::deque<FinishedChore>& finished = runtime.motion.finished;
        while (!finished.empty()) {
            const FinishedChore chore = finished.front();
            finished.pop_front();
            relay.call(on_chore_finished, {chore.agent, chore.task, chore.has_succeeded});
        }
    });
    bind("tick", [](Runtime& runtime, double dt) { tick(runtime, dt); });
    bind("get_costs", [](Runtime& runtime) {
        const EngineCosts& costs = runtime.stage.space.costs;
        return List{runtime.thinking_cost, costs.physics, costs.navigation, costs.rays, costs.paths};
    });
}

void bind_rows() {
    bind("drain", [](Runtime& runtime, Any relay) {
        static const Name on_transition("_on_transition"), on_event("_on_event");
        const mst_world_info info = info_of(runtime);
        drain<mst_transition>(runtime, info.waiting_transitions, mst_world_drain_transitions,
                              [&](const mst_transition& row) {
                                  relay.call(on_transition, {row.kind, row.agent, runtime.text_of(row.name),
                                                             runtime.text_of(row.previous), row.rung, row.previous_rung,
                                                             runtime.text_of(row.cause), row.subject});
                              });
        drain<mst_command>(runtime, info.waiting_commands, mst_world_drain_commands,
                           [&](const mst_command& row) { deliver(runtime, row, relay); });
        drain<mst_event>(runtime, info.waiting_events, mst_world_drain_events,
                         [&](const mst_event& event) { relay.call(on_event, {event.kind, event.agent, event.text}); });
    });
    bind("list_open_tasks", [](Runtime& runtime, Any relay) {
        runtime.require_idle();
        for (const mst_command& row : list_of<mst_command>(mst_world_open_host_tasks, runtime.world()))
            deliver(runtime, row, relay);
    });
}

void bind_debugger() {
    bind("start_debugger", [](Runtime& runtime, std::uint32_t port) {
        runtime.require_idle();
        runtime.debugger.reset();
        runtime.debugger = start_debugger(port);
        return runtime.debugger->address();
    });
    bind("stop_debugger", [](Runtime& runtime) {
        runtime.require_idle();
        runtime.debugger.reset();
    });
    bind("serve_debugger", [](Runtime& runtime) {
        runtime.require_idle();
        return runtime.debugger == nullptr || runtime.debugger->serve(runtime.world());
    });
}

} // namespace

void bind_frame() {
    bind_steps();
    bind_rows();
    bind_debugger();
}

} // namespace mindstack::godot
