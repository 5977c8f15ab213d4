module mindstack.stock;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.library;

namespace mindstack::stock {
namespace {

constexpr Knob task_timeout{"task_timeout", 5}, task_timeout_per_metre{"task_timeout_per_metre", 3};

TaskOptions time_for(const AgentContext& ctx, double metres) {
    return {.timeout = std::max(0.0, task_timeout(ctx) + metres * task_timeout_per_metre(ctx))};
}

} // namespace

void Planner::think(StateContext& ctx) {
    if (!ctx.front_task(movement)) plan(ctx);
}

void Planner::on_task_finished(StateContext& ctx, const TaskResult& result) {
    // Without it, a host that fails every task would be asked again at every tick.
    constexpr double retry_pause = 0.25;
    if (result.lane != movement.symbol || result.outcome == TaskOutcome::succeeded ||
        result.outcome == TaskOutcome::cancelled)
        return;
    ctx.clear_tasks(movement);
    pause(ctx, retry_pause);
}

void go(StateContext& ctx, Name gait, Vec3 place, double number) {
    ctx.queue_task(movement, gait, {.number = number, .position = place}, time_for(ctx, metres_to(ctx, place)));
}

void follow(StateContext& ctx, AgentId subject) {
    ctx.queue_task(movement, run_to, {.subject = subject}, time_for(ctx, metres_to(ctx, ctx.position(subject))));
}

void face(StateContext& ctx, Vec3 place) { ctx.queue_task(movement, turn_to, {.position = place}, time_for(ctx, 0)); }

void face_bearing(StateContext& ctx, double degrees) {
    // So far off that the way to it hardly depends on where a walk before it has ended.
    constexpr double horizon = 1000;
    face(ctx, offset(ctx, ctx.position(ctx.self()), degrees, horizon));
}

void pause(StateContext& ctx, double seconds) { ctx.queue_task(movement, wait, {.number = seconds}); }

double metres_between(const AgentContext& ctx, Vec3 a, Vec3 b) {
    const Vec3 apart = a - b, up = ctx.up();
    return length(apart - up * dot(apart, up)) / ctx.units_per_metre();
}

double metres_to(const AgentContext& ctx, Vec3 place) { return metres_between(ctx, place, ctx.position(ctx.self())); }

double bearing_of(const AgentContext& ctx, Vec3 direction) {
    return atan2_degrees(dot(direction, ctx.heading(90)), dot(direction, ctx.heading(0)));
}

Vec3 offset(const AgentContext& ctx, Vec3 from, double bearing, double metres) {
    return from + ctx.heading(bearing) * static_cast<float>(metres * ctx.units_per_metre());
}

double around(AgentContext& ctx, double middle, double spread) { return middle + spread * (2 * ctx.random() - 1); }

Vec3 alert_place(const AgentContext& ctx) {
    const Memory memory = ctx.memory();
    return memory.cause ? memory.cause_position : ctx.position(ctx.self());
}

std::uint32_t nearest_point(const AgentContext& ctx, std::span<const Vec3> route) {
    const Vec3 here = ctx.position(ctx.self());
    const auto nearest = std::ranges::min_element(route, {}, [&](Vec3 point) { return distance(point, here); });
    return static_cast<std::uint32_t>(nearest - route.begin());
}

void call_when_due(StateContext& ctx, double& due) {
    if (ctx.time_in_state() < due) return;
    const double interval = alarm_interval(ctx);
    due = ctx.time_in_state() + around(ctx, interval, interval / 5);
    if (const double range = alarm_range(ctx); range > 0) ctx.raise_alarm(static_cast<float>(range), alarm_share(ctx));
}

CodeOptions options_with(std::initializer_list<Knob> knobs) {
    CodeOptions options{.thread_safe = true, .file = std::string(source_name)};
    for (const auto& some : {knobs, {task_timeout, task_timeout_per_metre}})
        for (const Knob& knob : some) options.tuning.emplace_back(knob.key.text, knob.fallback);
    return options;
}

} // namespace mindstack::stock
