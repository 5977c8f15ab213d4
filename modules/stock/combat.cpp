module mindstack.stock;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.library;

// Fighting, and losing the enemy.
namespace mindstack::stock {
namespace {

constexpr Knob attack_range{"attack_range", 1.5}, attack_interval{"attack_interval", 1};
constexpr Knob combat_patience{"combat_patience", 6}, lost_track_time{"lost_track_time", 1.5};
constexpr Name lost_track = "LostTrackOfEnemy", enemy_cause = "enemy", projectile = "projectile", attacked = "ATTACKED";

/// The level that lies `fraction` of the way through the agent's present rung.
double within_rung(const AgentContext& ctx, double fraction) {
    const double bottom = ctx.alert_threshold(ctx.alert_index());
    return bottom + fraction * (ctx.alert_threshold(ctx.alert_index() + 1) - bottom);
}

bool is_in_reach(const AgentContext& ctx, Vec3 place) {
    // A host that stops at exactly the reach in the row may round either way.
    constexpr double rounding = 1.001;
    return metres_to(ctx, place) <= attack_range(ctx) * rounding;
}

/// Whether it can strike its enemy from where it stands.
bool can_strike(const AgentContext& ctx) {
    const Memory memory = ctx.memory();
    return ctx.sees(memory.enemy) && is_in_reach(ctx, memory.enemy_position);
}

/// Whether another should take the place of an enemy that it cannot strike.
bool is_better_enemy(const AgentContext& ctx, AgentId other) {
    const Memory memory = ctx.memory();
    if (other == memory.enemy || !ctx.is_alive(other) || ctx.stance_towards(other) == Stance::friendly) return false;
    // After so many seconds, where the enemy was last known to be says little about how near it is.
    constexpr double stale = 1;
    return !can_strike(ctx) && (ctx.time() - memory.enemy_time > stale ||
                                metres_to(ctx, ctx.position(other)) < metres_to(ctx, memory.enemy_position));
}

/// Chases the enemy while it is seen, attacks it within reach, and runs to where it was last seen.
class Combat final : public Planner {
public:
    void enter(StateContext& ctx) override {
        // Room to decay in, or a rung that was barely reached would be left as soon as the enemy turned a corner.
        if (ctx.alert_index() > 0) ctx.raise_alert_to(within_rung(ctx, 0.2));
        if (ctx.memory().enemy == AgentId::none) ctx.set_enemy(ctx.payload().subject);
        note_enemy(ctx);
    }

    void think(StateContext& ctx) override {
        answer_nearer_threat(ctx);
        const Memory memory = ctx.memory();
        const double unseen = std::min(ctx.time() - memory.enemy_time, ctx.time_in_state());
        if (memory.enemy == AgentId::none || unseen > combat_patience(ctx)) {
            ctx.switch_state(lost_track);
            return;
        }
        note_enemy(ctx);
        call_when_due(ctx, next_call_);
        const bool sees = ctx.sees(memory.enemy), strikes = can_strike(ctx);
        if (sees != std::exchange(sees_, sees)) start_afresh(ctx);
        // It neither runs on when it is near enough, nor finishes a turn while the enemy gets away.
        const Symbol doing = ctx.front_task(movement);
        if (strikes ? doing == run_to.symbol : doing == turn_to.symbol && sees && !is_blocked(ctx))
            ctx.clear_tasks(movement);
        if (strikes) strike(ctx, memory.enemy);
        Planner::think(ctx);
    }

    void on_stimulus(StateContext& ctx, const Stimulus& stimulus) override {
        if (stimulus.makes_enemy || stimulus.kind == projectile.symbol) answer_attack(ctx, stimulus.subject);
        ctx.react(stimulus);
    }
    void on_message(StateContext& ctx, const Message& message) override {
        if (message.name == attacked.symbol) answer_attack(ctx, message.subject);
    }

    void resume(StateContext& /*ctx*/, Symbol /*outcome*/) override { on_trail_ = false; }
    /// After a truce there is nobody to search for.
    void exit(StateContext& ctx) override {
        const Stance now = ctx.stance_towards(foe_);
        const bool is_truce = now != stance_ && (now == Stance::friendly || stance_ == Stance::enemy);
        if (is_truce && ctx.is_alive(foe_) && ctx.memory().enemy == AgentId::none) stand_down(ctx, foe_);
    }

    void save(Writer& out) const override {
        out.write(next_call_, sees_, on_trail_, foe_, stance_, misses_, retry_at_);
    }
    void restore(Reader& in) override {
        in.read(next_call_, sees_, on_trail_);
        if (in.remaining() > 0) in.read(foe_, stance_, misses_, retry_at_);
    }

private:
    void plan(StateContext& ctx) override {
        constexpr double breath = 0.2;
        const Memory memory = ctx.memory();
        if (!sees_)
            follow_trail(ctx, memory.enemy_position);
        else if (can_strike(ctx) || is_blocked(ctx))
            face(ctx, memory.enemy_position);
        else
            return follow(ctx, memory.enemy, attack_range(ctx));
        pause(ctx, breath);
    }

    void follow_trail(StateContext& ctx, Vec3 last_known) {
        const bool is_fresh = !std::exchange(on_trail_, true), is_near = metres_to(ctx, last_known) <= same_place;
        // An enemy so near has only got behind it.
        if (is_fresh && (is_near || is_blocked(ctx))) face(ctx, last_known);
        if ((is_fresh || !is_near) && !is_blocked(ctx))
            go(ctx, run_to, last_known);
        else if (!is_fresh)
            face_bearing(ctx, 360 * ctx.random());
    }

    void strike(StateContext& ctx, AgentId enemy) {
        constexpr double longest_attack = 5;
        misses_ = 0;
        if (ctx.front_task(action)) return;
        ctx.queue_task(action, attack, {.subject = enemy}, {.timeout = longest_attack});
        ctx.queue_task(action, wait, {.number = attack_interval(ctx)});
    }

    /// Whether it has found no way to the enemy, which has not moved since or has only just done so.
    bool is_blocked(const StateContext& ctx) const {
        return ctx.time_in_state() < retry_at_ || is_given_up(ctx, ctx.memory().enemy_position);
    }

    void on_walk_ended(StateContext& ctx, TaskOutcome outcome) override {
        constexpr double retry_time = 2;
        constexpr std::uint8_t most_misses = 3;
        const Vec3 goal = ctx.memory().enemy_position;
        // A chase that times out has only been long, but a host may call it success to have come as near as it can.
        const bool fell_short =
            outcome == TaskOutcome::succeeded && !can_strike(ctx) && metres_to(ctx, goal) > same_place;
        if (outcome != TaskOutcome::failed && !(fell_short && ++misses_ >= most_misses)) return;
        misses_ = 0;
        retry_at_ = ctx.time_in_state() + retry_time;
        ctx.give_up(goal, chase_retry_time);
    }

    /// Turns on one whom it sees within reach, or on any nearer one if there is no way to the enemy.
    void answer_nearer_threat(StateContext& ctx) const {
        const AgentId seen = ctx.nearest_seen();
        if (ctx.memory().enemy == AgentId::none || !is_better_enemy(ctx, seen)) return;
        if (is_in_reach(ctx, ctx.position(seen)) || is_blocked(ctx)) ctx.set_enemy(seen);
    }

    void answer_attack(StateContext& ctx, AgentId attacker) {
        const bool is_unseen_enemy = attacker == ctx.memory().enemy && ctx.is_alive(attacker) && !ctx.sees(attacker);
        if (!is_unseen_enemy && !is_better_enemy(ctx, attacker)) return;
        ctx.set_enemy(attacker);
        start_afresh(ctx);
    }

    /// The host may have given it another enemy too, and what it was doing about the last one then ends.
    void note_enemy(StateContext& ctx) {
        const AgentId enemy = ctx.memory().enemy, before = std::exchange(foe_, enemy);
        stance_ = ctx.stance_towards(enemy);
        if (before == enemy || before == AgentId::none) return;
        misses_ = 0;
        retry_at_ = 0;
        start_afresh(ctx);
        if (ctx.front_task(action) == attack.symbol) ctx.clear_tasks(action);
    }

    void start_afresh(StateContext& ctx) {
        ctx.clear_tasks(movement);
        on_trail_ = false;
    }

    double next_call_ = 0;
    bool sees_ = false;
    bool on_trail_ = false;           ///< It has set out for the place where it last saw the enemy.
    AgentId foe_ = AgentId::none;     ///< The enemy at its last think.
    Stance stance_ = Stance::neutral; ///< Towards the enemy, at its last think.
    std::uint8_t misses_ = 0;         ///< Runs that have ended short of the enemy since it was last in reach.
    double retry_at_ = 0;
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
    void on_sight(StateContext& ctx, const Stimulus& sight) override {
        ctx.react(sight);
        if (sight.is_new) ctx.clear_tasks(movement);
    }

private:
    void plan(StateContext& ctx) override {
        constexpr double look = 0.3;
        if (const AgentId seen = ctx.nearest_seen(); seen != AgentId::none)
            face(ctx, ctx.position(seen));
        else
            face_bearing(ctx, around(ctx, bearing_of(ctx, ctx.facing(ctx.self())), 120));
        pause(ctx, look);
    }
};

} // namespace

void add_combat_states(Definitions& library) {
    add_state<Combat>(library, "Combat",
                      {attack_range, attack_interval, combat_patience, alarm_range, alarm_share, alarm_interval});
    add_state<LostTrackOfEnemy>(library, lost_track.text, {lost_track_time});
}

} // namespace mindstack::stock
