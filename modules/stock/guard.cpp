module mindstack.stock;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.library;

// The four lower rungs of the guard's ladder.
namespace mindstack::stock {
namespace {

constexpr Knob idle_pause{"idle_pause", 2}, idle_glance{"idle_glance", 0};
constexpr Knob search_radius{"search_radius", 6}, search_pause{"search_pause", 1.2};

/// Walks its route, or stands at its post.
class Idle final : public Planner {
public:
    void resume(StateContext& ctx, Symbol /*outcome*/) override {
        next_point_ = no_index;
        astray_ = true;
        ctx.set_enemy(AgentId::none);
    }
    void think(StateContext& ctx) override {
        if (ctx.time_in_state() >= rest_until_) Planner::think(ctx);
    }
    void save(Writer& out) const override { out.write(next_point_, rest_until_, astray_); }
    void restore(Reader& in) override { in.read(next_point_, rest_until_, astray_); }

private:
    void plan(StateContext& ctx) override {
        const auto route = ctx.route();
        if (route.empty()) return stand_post(ctx);
        if (next_point_ >= route.size()) next_point_ = nearest_point(ctx, route);
        go(ctx, walk_to, route[next_point_]);
        next_point_ = static_cast<std::uint32_t>((next_point_ + 1) % route.size());
        pause(ctx, around(ctx, idle_pause(ctx), idle_pause(ctx) / 2));
    }

    void stand_post(StateContext& ctx) {
        constexpr double post_radius = 1;
        const Memory memory = ctx.memory();
        const double glance = idle_glance(ctx);
        if (metres_to(ctx, memory.home) > post_radius) {
            go(ctx, walk_to, memory.home);
            astray_ = true;
        }
        if (std::exchange(astray_, false) || glance > 0)
            face_bearing(ctx, around(ctx, bearing_of(ctx, memory.home_facing), glance));
        // A timer and not a task, so that a guard who only stands costs next to nothing.
        rest_until_ = ctx.time_in_state() + idle_pause(ctx) * (1 + ctx.random());
    }

    std::uint32_t next_point_ = no_index;
    double rest_until_ = 0;
    bool astray_ = false;
};

/// A State that attends to the alert's cause, and starts afresh when that moves.
class Attentive : public Planner {
public:
    void resume(StateContext& /*ctx*/, Symbol /*outcome*/) override { steps_ = 0; }
    void think(StateContext& ctx) override {
        constexpr double same_place = 1.5;
        const Memory memory = ctx.memory();
        if (steps_ > 0 && memory.cause && metres_between(ctx, memory.cause_position, place_) > same_place) {
            ctx.clear_tasks(movement);
            steps_ = 0;
        }
        Planner::think(ctx);
    }
    // What it sees or hears now is a better lead than what alerted it, whatever that weighed.
    void on_sight(StateContext& ctx, const Stimulus& sight) override { take_as_lead(ctx, sight); }
    void on_sound(StateContext& ctx, const Stimulus& sound) override { take_as_lead(ctx, sound); }
    void shift_origin(Vec3 by) override { shift(place_, by); }
    void save(Writer& out) const override { out.write(place_, steps_); }
    void restore(Reader& in) override { in.read(place_, steps_); }

protected:
    virtual void attend(StateContext& ctx, Vec3 place, bool first) = 0;

private:
    void plan(StateContext& ctx) final {
        if (steps_ == 0) place_ = alert_place(ctx);
        attend(ctx, place_, steps_++ == 0);
    }
    static void take_as_lead(StateContext& ctx, Stimulus lead) {
        lead.weight = std::max(lead.weight, ctx.memory().cause_weight);
        ctx.react(lead);
    }

    Vec3 place_;
    std::uint32_t steps_ = 0;
};

/// Stops, turns to the cause, and peers to either side of it.
class Suspicious final : public Attentive {
    void attend(StateContext& ctx, Vec3 place, bool first) override {
        constexpr double stare = 2, peer_degrees = 45, underfoot = 0.5;
        const bool is_here = metres_to(ctx, place) < underfoot;
        const Vec3 way = is_here ? ctx.facing(ctx.self()) : place - ctx.position(ctx.self());
        if (first && !is_here)
            face(ctx, place);
        else
            face_bearing(ctx, around(ctx, bearing_of(ctx, way), peer_degrees));
        pause(ctx, first ? stare : stare / 2);
    }
};

/// A searcher's part among the friends who are as alert as searchers are.
struct Share {
    std::uint32_t searchers = 1;
    std::uint32_t rank = 0;
    bool is_nearest = true;
};

Share share_of(StateContext& ctx, Vec3 place, double searching_level) {
    Share share;
    const double own = metres_to(ctx, place);
    for (const AgentId other : ctx.neighbors({.stance = Stance::friendly})) {
        if (ctx.alert_level(other) < searching_level) continue;
        const bool senior = other < ctx.self();
        const double theirs = metres_between(ctx, ctx.position(other), place);
        ++share.searchers;
        share.rank += senior ? 1 : 0;
        share.is_nearest = share.is_nearest && (own < theirs || (own == theirs && !senior));
    }
    return share;
}

/// The nearest searcher goes to the place itself. Then, and for the others, each sweeps its own sector around it.
void search(StateContext& ctx, Vec3 place, bool first, Name gait, std::uint32_t searching_rung) {
    const Share share = share_of(ctx, place, ctx.alert_threshold(std::max(searching_rung, 1U)));
    if (!first || !share.is_nearest) {
        const double sector = 360.0 / share.searchers;
        const double bearing = sector * (share.rank + around(ctx, 0.5, share.searchers == 1 ? 0.5 : 0.4));
        place = offset(ctx, place, bearing, search_radius(ctx) * around(ctx, 0.65, 0.35));
    }
    go(ctx, gait, place);
    face_bearing(ctx, 360 * ctx.random());
    pause(ctx, search_pause(ctx));
}

class Searching final : public Attentive {
    void attend(StateContext& ctx, Vec3 place, bool first) override {
        search(ctx, place, first, walk_to, ctx.alert_index());
    }
};

/// Searches at a run, and calls others in.
class AgitatedSearching final : public Attentive {
public:
    void think(StateContext& ctx) override {
        call_when_due(ctx, next_call_);
        Attentive::think(ctx);
    }
    void save(Writer& out) const override {
        Attentive::save(out);
        out.write(next_call_);
    }
    void restore(Reader& in) override {
        Attentive::restore(in);
        in.read(next_call_);
    }

private:
    void attend(StateContext& ctx, Vec3 place, bool first) override {
        search(ctx, place, first, run_to, std::max(ctx.alert_index(), 1U) - 1);
    }

    double next_call_ = 0;
};

} // namespace

void add_guard_states(Definitions& library) {
    add_state<Idle>(library, "Idle", {idle_pause, idle_glance});
    add_state<Suspicious>(library, "Suspicious", {});
    add_state<Searching>(library, "Searching", {search_radius, search_pause});
    add_state<AgitatedSearching>(library, "AgitatedSearching",
                                 {search_radius, search_pause, alarm_range, alarm_share, alarm_interval});
}

} // namespace mindstack::stock
