module mindstack.stock;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.library;

// The lowest rung of the guard's ladder.
namespace mindstack::stock {
namespace {

constexpr Knob idle_pause{"idle_pause", 2}, idle_glance{"idle_glance", 0};
/// Metres within which a guard is at his post.
constexpr double post_radius = 1;

/// Walks its route, or stands at its post.
class Idle final : public Planner {
public:
    void resume(StateContext& ctx, Symbol /*outcome*/) override {
        // It goes back to a point only if there is something to do there.
        if (const auto point = ctx.waypoint(); point && has_reached(*point) && !point->wait && !point->action)
            ctx.pass_waypoint();
        stage_ = Stage::setting_out;
        astray_ = true;
        ctx.set_enemy(AgentId::none);
    }
    void think(StateContext& ctx) override {
        if (ctx.time_in_state() >= rest_until_) Planner::think(ctx);
    }
    void shift_origin(Vec3 by) override { shift(goal_, by); }
    void save(Writer& out) const override { out.write(saved_point_, rest_until_, astray_, stage_, goal_); }
    void restore(Reader& in) override {
        in.read(saved_point_, rest_until_, astray_);
        if (in.remaining() > 0) in.read(stage_, goal_);
    }

private:
    /// How far it has got with `goal_`.
    enum class Stage : std::uint8_t { setting_out, walking, arrived, turning, waiting };

    /// False too if the host has given it another route meanwhile.
    bool has_reached(const WaypointInfo& point) const { return stage_ > Stage::walking && point.position == goal_; }

    void plan(StateContext& ctx) override {
        if (saved_point_ != no_index) take_up_saved_point(ctx);
        const std::optional<WaypointInfo> point = ctx.waypoint();
        if (!point) return stand_post(ctx);
        if (!has_reached(*point)) return set_out(ctx, point->position);
        if (const std::optional<Vec3> facing = point->facing; facing && stage_ == Stage::arrived) {
            stage_ = Stage::turning;
            face_bearing(ctx, bearing_of(ctx, *facing));
        } else if (stage_ != Stage::waiting) {
            stage_ = Stage::waiting;
            stop_at(ctx, *point);
        } else {
            ctx.pass_waypoint();
            set_out(ctx, ctx.waypoint().value_or(*point).position);
        }
    }

    void set_out(StateContext& ctx, Vec3 place) {
        stage_ = Stage::setting_out;
        if (!is_given_up(ctx, place)) return walk(ctx, place);
        ctx.pass_waypoint();
        rest_until_ = ctx.time_in_state() + retry_pause;
    }

    void walk(StateContext& ctx, Vec3 place) {
        stage_ = Stage::walking;
        goal_ = place;
        go(ctx, walk_to, place);
    }

    static void stop_at(StateContext& ctx, const WaypointInfo& point) {
        // A timeout of 0 would be none.
        constexpr double shortest_action = 0.1;
        const double seconds = point.wait ? *point.wait : around(ctx, idle_pause(ctx), idle_pause(ctx) / 2);
        if (point.action)
            ctx.queue_task(action, point.action, {.number = seconds, .position = point.position},
                           {.timeout = std::max(seconds, shortest_action)});
        pause(ctx, seconds);
    }

    void on_walk_ended(StateContext& ctx, TaskOutcome outcome) override {
        if (stage_ != Stage::walking) return;
        stage_ = outcome == TaskOutcome::succeeded ? Stage::arrived : Stage::setting_out;
        // A host may call it success to have come as near to the post as it can.
        const bool missed_post = !ctx.waypoint() && metres_to(ctx, goal_) > post_radius;
        if (stage_ != Stage::arrived || missed_post) give_up(ctx, goal_);
    }

    void stand_post(StateContext& ctx) {
        const Memory memory = ctx.memory();
        const double glance = idle_glance(ctx);
        if (metres_to(ctx, memory.home) > post_radius && !is_given_up(ctx, memory.home)) {
            walk(ctx, memory.home);
            astray_ = true;
        }
        if (std::exchange(astray_, false) || glance > 0)
            face_bearing(ctx, around(ctx, bearing_of(ctx, memory.home_facing), glance));
        // A timer and not a task, so that a guard who only stands costs next to nothing.
        rest_until_ = ctx.time_in_state() + idle_pause(ctx) * (1 + ctx.random());
    }

    void take_up_saved_point(StateContext& ctx) {
        const std::uint32_t next = std::exchange(saved_point_, no_index);
        const auto route = ctx.route();
        if (next >= route.size()) return;
        const std::uint32_t nearest = nearest_point(ctx, route);
        for (std::size_t left = (next + route.size() - nearest) % route.size(); left > 0; --left) ctx.pass_waypoint();
    }

    /// The next point, in a save from before routes kept their own place.
    std::uint32_t saved_point_ = no_index;
    double rest_until_ = 0;
    bool astray_ = false;
    Stage stage_ = Stage::setting_out;
    Vec3 goal_;
};

} // namespace

void add_idle_state(Definitions& library) { add_state<Idle>(library, "Idle", {idle_pause, idle_glance}); }

} // namespace mindstack::stock
