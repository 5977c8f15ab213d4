module mindstack.stock;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.library;

// Fighting, losing the enemy, and running away.
namespace mindstack::stock {
namespace {

constexpr Knob attack_range{"attack_range", 1.5}, attack_interval{"attack_interval", 1};
constexpr Knob combat_patience{"combat_patience", 6}, lost_track_time{"lost_track_time", 1.5};
constexpr Knob flee_distance{"flee_distance", 10}, flee_calm_time{"flee_calm_time", 8};
constexpr Name lost_track = "LostTrackOfEnemy", enemy_cause = "enemy", calm = "calm";

/// The level that lies `fraction` of the way through the agent's present rung.
double within_rung(const AgentContext& ctx, double fraction) {
    const double bottom = ctx.alert_threshold(ctx.alert_index());
    return bottom + fraction * (ctx.alert_threshold(ctx.alert_index() + 1) - bottom);
}

/// Chases the enemy while it is seen, attacks it within reach, and runs to where it was last seen.
class Combat final : public Planner {
public:
    void enter(StateContext& ctx) override {
        // Room to decay in, or a rung that was barely reached would be left as soon as the enemy turned a corner.
        if (ctx.alert_index() > 0) ctx.raise_alert_to(within_rung(ctx, 0.2));
        if (ctx.memory().enemy == AgentId::none) ctx.set_enemy(ctx.payload().subject);
    }

    void think(StateContext& ctx) override {
        const Memory memory = ctx.memory();
        const double unseen = std::min(ctx.time() - memory.enemy_time, ctx.time_in_state());
        if (memory.enemy == AgentId::none || unseen > combat_patience(ctx)) {
            ctx.switch_state(lost_track);
            return;
        }
        call_when_due(ctx, next_call_);
        const bool sees = ctx.sees(memory.enemy);
        if (sees != std::exchange(sees_, sees)) {
            ctx.clear_tasks(movement);
            on_trail_ = false;
        }
        if (sees && metres_to(ctx, memory.enemy_position) <= attack_range(ctx) && !ctx.front_task(action)) {
            constexpr double longest_attack = 5;
            ctx.queue_task(action, attack, {.subject = memory.enemy}, {.timeout = longest_attack});
            ctx.queue_task(action, wait, {.number = attack_interval(ctx)});
        }
        Planner::think(ctx);
    }

    void resume(StateContext& /*ctx*/, Symbol /*outcome*/) override { on_trail_ = false; }
    void save(Writer& out) const override { out.write(next_call_, sees_, on_trail_); }
    void restore(Reader& in) override { in.read(next_call_, sees_, on_trail_); }

private:
    void plan(StateContext& ctx) override {
        constexpr double breath = 0.2;
        const Memory memory = ctx.memory();
        const bool in_reach = metres_to(ctx, memory.enemy_position) <= attack_range(ctx);
        if (sees_ && !in_reach) return follow(ctx, memory.enemy);
        if (sees_)
            face(ctx, memory.enemy_position);
        else if (!std::exchange(on_trail_, true) || !in_reach)
            go(ctx, run_to, memory.enemy_position);
        else
            face_bearing(ctx, 360 * ctx.random());
        pause(ctx, breath);
    }

    double next_call_ = 0;
    bool sees_ = false;
    bool on_trail_ = false; ///< It has set out for the place where it last saw the enemy.
};

/// Forgets the enemy, aims a search at where it was last known to be, and casts about for a moment.
class LostTrackOfEnemy final : public Planner {
public:
    void enter(StateContext& ctx) override {
        const Memory memory = ctx.memory();
        if (memory.enemy != AgentId::none) ctx.set_alert_cause(enemy_cause, memory.enemy_position, memory.cause_weight);
        ctx.set_enemy(AgentId::none);
        ctx.set_alert_level(std::min(ctx.alert_level(ctx.self()), within_rung(ctx, 0.5)));
        ctx.check_alert_level();
    }
    void think(StateContext& ctx) override {
        if (ctx.time_in_state() < lost_track_time(ctx)) return Planner::think(ctx);
        ctx.end_state();
    }

private:
    void plan(StateContext& ctx) override {
        constexpr double look = 0.3;
        face_bearing(ctx, around(ctx, bearing_of(ctx, ctx.facing(ctx.self())), 120));
        pause(ctx, look);
    }
};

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

void add_combat_states(Definitions& library) {
    add_state<Combat>(library, "Combat",
                      {attack_range, attack_interval, combat_patience, alarm_range, alarm_share, alarm_interval});
    add_state<LostTrackOfEnemy>(library, lost_track.text, {lost_track_time});
    add_state<Flee>(library, "Flee", {flee_distance, flee_calm_time, alarm_range, alarm_share, alarm_interval});
}

} // namespace mindstack::stock
