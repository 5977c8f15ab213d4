module mindstack.stock;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.library;

// Running away.
namespace mindstack::stock {
namespace {

constexpr Knob flee_distance{"flee_distance", 10}, flee_calm_time{"flee_calm_time", 8};
constexpr Name calm = "calm";

/// Runs from a threat, calling for help, until it has seen none for a while.
class Flee final : public Planner {
public:
    void enter(StateContext& ctx) override {
        const Message from = ctx.payload();
        const Memory memory = ctx.memory();
        threat_ = from.position                   ? *from.position
                  : ctx.is_alive(from.subject)    ? ctx.position(from.subject)
                  : memory.enemy != AgentId::none ? memory.enemy_position
                                                  : alert_place(ctx);
    }

    void think(StateContext& ctx) override {
        if (const AgentId seen = ctx.nearest_seen(); seen != AgentId::none) {
            threat_ = ctx.position(seen);
            last_fright_ = ctx.time_in_state();
        }
        if (ctx.time_in_state() - last_fright_ >= flee_calm_time(ctx)) return calm_down(ctx);
        call_when_due(ctx, next_call_);
        Planner::think(ctx);
    }

    void on_task_finished(StateContext& ctx, const TaskResult& result) override {
        if (result.name == run_to.symbol) dead_ends_ = result.outcome == TaskOutcome::succeeded ? 0 : dead_ends_ + 1;
        Planner::on_task_finished(ctx, result);
    }
    void shift_origin(Vec3 by) override { shift(threat_, by); }
    void save(Writer& out) const override { out.write(threat_, last_fright_, next_call_, dead_ends_); }
    void restore(Reader& in) override { in.read(threat_, last_fright_, next_call_, dead_ends_); }

private:
    void plan(StateContext& ctx) override {
        const Vec3 here = ctx.position(ctx.self());
        // Each dead end widens the choice, so that one who is cornered slips out sideways.
        const double spread = std::min(30.0 * (1 + dead_ends_), 150.0);
        const double bearing = around(ctx, bearing_of(ctx, here - threat_), spread);
        go(ctx, run_to, offset(ctx, here, bearing, flee_distance(ctx) * around(ctx, 0.75, 0.25)));
    }

    /// It also steps off the present rung, which would otherwise send it running again.
    static void calm_down(StateContext& ctx) {
        const std::uint32_t index = ctx.alert_index();
        ctx.set_enemy(AgentId::none);
        const double below = index == 0 ? 0 : (ctx.alert_threshold(index - 1) + ctx.alert_threshold(index)) / 2;
        ctx.set_alert_level(std::min(ctx.alert_level(ctx.self()), below));
        ctx.end_state(calm);
    }

    Vec3 threat_;
    double last_fright_ = 0;
    double next_call_ = 0;
    std::uint32_t dead_ends_ = 0;
};

} // namespace

void add_flee_state(Definitions& library) {
    add_state<Flee>(library, "Flee", {flee_distance, flee_calm_time, alarm_range, alarm_share, alarm_interval});
}

} // namespace mindstack::stock
