module mindstack.stock;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.library;

// The three middle rungs of the guard's ladder, which attend to the alert's cause.
namespace mindstack::stock {
namespace {

constexpr Knob search_radius{"search_radius", 6}, search_pause{"search_pause", 1.2};
constexpr Name sight_cause = "sight";

bool sees_cause(const AgentContext& ctx) { return ctx.sees(ctx.memory().cause_subject); }

/// A State that attends to the alert's cause, and starts afresh when that moves or comes into view.
class Attentive : public Planner {
public:
    void resume(StateContext& /*ctx*/, Symbol /*outcome*/) override { steps_ = 0; }
    void think(StateContext& ctx) override {
        const Memory memory = ctx.memory();
        if (memory.cause && metres_between(ctx, memory.cause_position, place_) > same_place) start_afresh(ctx);
        Planner::think(ctx);
    }
    // What it sees or hears now is a better lead than what alerted it, whatever that weighed.
    void on_sight(StateContext& ctx, const Stimulus& sight) override {
        take_as_lead(ctx, sight);
        if (sight.is_new && !is_bound_for_cause()) start_afresh(ctx);
    }
    void on_sound(StateContext& ctx, const Stimulus& sound) override { take_as_lead(ctx, sound); }
    void shift_origin(Vec3 by) override { shift(place_, by); }
    void save(Writer& out) const override { out.write(place_, steps_); }
    void restore(Reader& in) override { in.read(place_, steps_); }

protected:
    virtual void attend(StateContext& ctx, bool first) = 0;
    virtual bool is_bound_for_cause() const { return false; }
    /// Where the cause was when it last started afresh.
    Vec3 place() const { return place_; }

private:
    void plan(StateContext& ctx) final {
        if (steps_ == 0) place_ = alert_place(ctx);
        attend(ctx, steps_++ == 0);
    }
    void start_afresh(StateContext& ctx) {
        if (std::exchange(steps_, 0) > 0) ctx.clear_tasks(movement);
    }
    static void take_as_lead(StateContext& ctx, Stimulus lead) {
        lead.weight = std::max(lead.weight, ctx.memory().cause_weight);
        ctx.react(lead);
    }

    Vec3 place_;
    std::uint32_t steps_ = 0;
};

/// Stops, turns to the cause, and peers to either side of it unless it can see it.
class Suspicious final : public Attentive {
    void attend(StateContext& ctx, bool first) override {
        constexpr double stare = 2, peer_degrees = 45, peer_metres = 3, underfoot = 0.5;
        if (metres_to(ctx, place()) < underfoot && !sees_cause(ctx))
            face_bearing(ctx, around(ctx, bearing_of(ctx, ctx.facing(ctx.self())), peer_degrees));
        else if (first || sees_cause(ctx))
            face(ctx, alert_place(ctx));
        else if (is_on_own_floor(ctx, place()))
            face_bearing(ctx, around(ctx, bearing_of(ctx, place() - ctx.position(ctx.self())), peer_degrees));
        else
            face(ctx, offset(ctx, place(), 360 * ctx.random(), peer_metres));
        pause(ctx, first ? stare : stare / 2);
    }
};

/// A searcher's part among the friends who are as alert as searchers are.
struct Share {
    std::uint32_t searchers = 1;
    std::uint32_t rank = 0;
    bool is_nearest = true;
    double nearest_other = std::numeric_limits<double>::infinity(); ///< Metres from the place.
};

Share share_of(StateContext& ctx, Vec3 place, double searching_level) {
    Share share;
    const double own = walking_metres(ctx, ctx.position(ctx.self()), place);
    for (const AgentId other : ctx.neighbors({.stance = Stance::friendly})) {
        if (ctx.alert_level(other) < searching_level) continue;
        const bool senior = other < ctx.self();
        const double theirs = walking_metres(ctx, ctx.position(other), place);
        ++share.searchers;
        share.rank += senior ? 1 : 0;
        share.is_nearest = share.is_nearest && (own < theirs || (own == theirs && !senior));
        share.nearest_other = std::min(share.nearest_other, theirs);
    }
    return share;
}

/// Whoever sees the cause goes to it, and so does the nearest searcher. Then, and for the others, each sweeps its own
/// sector around it. The alert does not decay until the searcher has got there, or has given up.
class Searcher : public Attentive {
public:
    void think(StateContext& ctx) override {
        const Memory memory = ctx.memory();
        if (memory.cause == sight_cause.symbol && ctx.stance_towards(memory.cause_subject) == Stance::friendly &&
            stand_down(ctx, memory.cause_subject))
            return;
        // Friends who are alerted in the same tick show as searchers only in the next.
        if (ctx.time_in_state() == 0 && !sees_cause(ctx) && !ctx.neighbors({.stance = Stance::friendly}).empty())
            return hold(ctx, alert_place(ctx));
        Attentive::think(ctx);
    }
    void suspend(StateContext& ctx) override { let_go(ctx); }
    void exit(StateContext& ctx) override { let_go(ctx); }

protected:
    virtual Name gait() const = 0;
    /// The lowest rung on which friends count as searchers.
    virtual std::uint32_t searching_rung(const AgentContext& ctx) const = 0;

    // These go at the end of a record, since older saves lack them.
    void save_progress(Writer& out) const { out.write(goal_, misses_, is_on_its_way_, has_tried_cause_, holds_); }
    void restore_progress(Reader& in) {
        if (in.remaining() > 0) in.read(goal_, misses_, is_on_its_way_, has_tried_cause_, holds_);
    }

private:
    enum class Goal : std::uint8_t { none, cause, spot };
    /// After so many walks in a row that do not get there, it takes the cause's surroundings to be out of reach.
    static constexpr std::uint8_t most_misses = 3;

    bool is_bound_for_cause() const override { return goal_ == Goal::cause; }

    void attend(StateContext& ctx, bool first) final {
        if (first) {
            misses_ = 0;
            is_on_its_way_ = true;
            has_tried_cause_ = false;
        }
        goal_ = Goal::none;
        if (sees_cause(ctx)) return close_in(ctx);
        const Share share = share_of(ctx, place(), ctx.alert_threshold(std::max(searching_rung(ctx), 1U)));
        if (is_due_at_cause(ctx, share, first)) return set_out(ctx, Goal::cause, place());
        set_out(ctx, Goal::spot, pick_spot(ctx, share));
    }

    bool is_due_at_cause(const AgentContext& ctx, const Share& share, bool first) const {
        constexpr double just_now = 1;
        if (has_tried_cause_ || is_given_up(ctx, place())) return false;
        // The nearest may have had other business, which shows in that nobody else has come.
        if (!first) return misses_ < most_misses && share.nearest_other > search_radius(ctx) + same_place;
        const Memory memory = ctx.memory();
        return share.is_nearest || (memory.cause == sight_cause.symbol && ctx.time() - memory.cause_time < just_now);
    }

    Vec3 pick_spot(StateContext& ctx, const Share& share) const {
        const double sector = 360.0 / share.searchers;
        const double bearing = sector * (share.rank + around(ctx, 0.5, share.searchers == 1 ? 0.5 : 0.4));
        // With no way to the cause's floor, it searches its own, right above or below.
        const bool is_cut_off = misses_ >= most_misses && !is_on_own_floor(ctx, place());
        const Vec3 middle = is_cut_off ? at_own_height(ctx, place()) : place();
        return offset(ctx, middle, bearing, search_radius(ctx) * around(ctx, 0.65, 0.35));
    }

    /// Walks up to what it sees, and keeps its eyes on it.
    void close_in(StateContext& ctx) {
        constexpr double watch = 0.3;
        if (metres_to(ctx, place()) > same_place && !is_given_up(ctx, place()))
            return set_out(ctx, Goal::cause, place());
        let_go(ctx);
        face(ctx, alert_place(ctx));
        pause(ctx, watch);
    }

    void set_out(StateContext& ctx, Goal goal, Vec3 to) {
        goal_ = goal;
        has_tried_cause_ = has_tried_cause_ || goal == Goal::cause;
        if (is_on_its_way_) hold(ctx, to);
        go(ctx, gait(), to);
    }

    void on_walk_ended(StateContext& ctx, TaskOutcome outcome) final {
        const Goal goal = std::exchange(goal_, Goal::none);
        if (goal == Goal::none) return;
        // A host may call it success to have come as near as it can.
        const bool succeeded = outcome == TaskOutcome::succeeded, is_there = succeeded && is_on_own_floor(ctx, place());
        if (goal == Goal::cause && !(is_there && metres_to(ctx, place()) <= same_place)) give_up(ctx, place());
        misses_ = is_there ? 0 : std::min<std::uint8_t>(misses_ + 1, most_misses);
        if (is_there || outcome == TaskOutcome::timed_out || misses_ == most_misses) {
            is_on_its_way_ = false;
            let_go(ctx);
        }
        if (!succeeded || sees_cause(ctx)) return;
        face_bearing(ctx, 360 * ctx.random());
        pause(ctx, search_pause(ctx));
    }

    /// For as long as the walk may take.
    void hold(StateContext& ctx, Vec3 to) {
        if (!ctx.memory().cause) return;
        holds_ = true;
        ctx.hold_alert(seconds_to(ctx, to));
    }
    void let_go(StateContext& ctx) {
        if (std::exchange(holds_, false)) ctx.hold_alert(0);
    }

    Goal goal_ = Goal::none;
    std::uint8_t misses_ = 0;
    bool is_on_its_way_ = false;
    bool has_tried_cause_ = true;
    bool holds_ = false;
};

class Searching final : public Searcher {
public:
    void save(Writer& out) const override {
        Attentive::save(out);
        save_progress(out);
    }
    void restore(Reader& in) override {
        Attentive::restore(in);
        restore_progress(in);
    }

private:
    Name gait() const override { return walk_to; }
    std::uint32_t searching_rung(const AgentContext& ctx) const override { return ctx.alert_index(); }
};

/// Searches at a run, and calls others in.
class AgitatedSearching final : public Searcher {
public:
    void think(StateContext& ctx) override {
        const std::uint32_t rung = ctx.alert_index();
        Searcher::think(ctx);
        // One who has just stood down has nothing to call about.
        if (ctx.alert_index() == rung) call_when_due(ctx, next_call_);
    }
    void save(Writer& out) const override {
        Attentive::save(out);
        out.write(next_call_);
        save_progress(out);
    }
    void restore(Reader& in) override {
        Attentive::restore(in);
        in.read(next_call_);
        restore_progress(in);
    }

private:
    Name gait() const override { return run_to; }
    std::uint32_t searching_rung(const AgentContext& ctx) const override { return std::max(ctx.alert_index(), 1U) - 1; }

    double next_call_ = 0;
};

} // namespace

void add_searching_states(Definitions& library) {
    add_state<Suspicious>(library, "Suspicious", {});
    add_state<Searching>(library, "Searching", {search_radius, search_pause});
    add_state<AgitatedSearching>(library, "AgitatedSearching",
                                 {search_radius, search_pause, alarm_range, alarm_share, alarm_interval});
}

} // namespace mindstack::stock
