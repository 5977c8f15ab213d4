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

double seconds_for(const AgentContext& ctx, double metres) {
    return std::max(0.0, task_timeout(ctx) + metres * task_timeout_per_metre(ctx));
}

/// The metres that one is above the other; 0 if they are on one floor.
double climb_between(const AgentContext& ctx, Vec3 a, Vec3 b) {
    constexpr double body_height = 2;
    const double metres = std::abs(dot(a - b, ctx.up())) / ctx.units_per_metre();
    return metres > body_height ? metres : 0;
}

bool is_gait(Symbol task) { return task == walk_to.symbol || task == run_to.symbol || task == steer_to.symbol; }

} // namespace

void Planner::think(StateContext& ctx) {
    if (!ctx.front_task(movement)) plan(ctx);
}

void Planner::on_task_finished(StateContext& ctx, const TaskResult& result) {
    if (result.lane != movement.symbol || result.outcome == TaskOutcome::cancelled) return;
    if (is_gait(result.name)) on_walk_ended(ctx, result.outcome);
    if (result.outcome == TaskOutcome::succeeded) return;
    ctx.clear_tasks(movement);
    pause(ctx, retry_pause);
}

void Planner::on_walk_ended(StateContext& /*ctx*/, TaskOutcome /*outcome*/) {}

void go(StateContext& ctx, Name gait, Vec3 place, double number) {
    ctx.queue_task(movement, gait, {.number = number, .position = place}, {.timeout = seconds_to(ctx, place)});
}

void follow(StateContext& ctx, AgentId subject, double reach) {
    ctx.queue_task(movement, run_to, {.number = reach, .subject = subject},
                   {.timeout = seconds_to(ctx, ctx.position(subject))});
}

void face(StateContext& ctx, Vec3 place) {
    ctx.queue_task(movement, turn_to, {.position = place}, {.timeout = seconds_for(ctx, 0)});
}

void face_bearing(StateContext& ctx, double degrees) {
    // So far off that the way to it hardly depends on where a walk before it has ended.
    constexpr double horizon = 1000;
    face(ctx, offset(ctx, ctx.position(ctx.self()), degrees, horizon));
}

void pause(StateContext& ctx, double seconds) { ctx.queue_task(movement, wait, {.number = seconds}); }

double seconds_to(const AgentContext& ctx, Vec3 place) {
    return seconds_for(ctx, walking_metres(ctx, ctx.position(ctx.self()), place));
}

void give_up(AgentContext& ctx, Vec3 place) {
    constexpr double seconds = 20;
    ctx.give_up(place, seconds);
}

bool is_given_up(const AgentContext& ctx, Vec3 place) { return !ctx.path_to(place).is_reachable; }

bool is_on_own_floor(const AgentContext& ctx, Vec3 place) {
    return climb_between(ctx, place, ctx.position(ctx.self())) == 0;
}

Vec3 at_own_height(const AgentContext& ctx, Vec3 place) {
    return place - ctx.up() * dot(place - ctx.position(ctx.self()), ctx.up());
}

double metres_between(const AgentContext& ctx, Vec3 a, Vec3 b) {
    const Vec3 apart = a - b, up = ctx.up();
    return length(climb_between(ctx, a, b) > 0 ? apart : apart - up * dot(apart, up)) / ctx.units_per_metre();
}

double walking_metres(const AgentContext& ctx, Vec3 from, Vec3 to) {
    constexpr double detour_per_metre_climbed = 4;
    return metres_between(ctx, from, to) + detour_per_metre_climbed * climb_between(ctx, from, to);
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

bool stand_down(AgentContext& ctx, AgentId former) {
    const auto is_threat = [&](AgentId other) { return other != former && ctx.sees(other); };
    if (ctx.alert_index() <= 1 || std::ranges::any_of(ctx.neighbors(), is_threat)) return false;
    ctx.set_alert_level((ctx.alert_threshold(1) + ctx.alert_threshold(2)) / 2);
    return true;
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
