module mindstack.stock;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.library;

// The two children of the Flow `enemy`.
namespace mindstack::stock {
namespace {

constexpr Knob patrol_radius{"patrol_radius", 8}, patrol_turn_rate{"patrol_turn_rate", 120};
constexpr Knob chase_patience{"chase_patience", 2};
constexpr Name spotted = "spotted", lost = "lost";

/// Steers from waypoint to waypoint until it sees someone.
class Patrol final : public Planner {
public:
    void think(StateContext& ctx) override {
        const AgentId seen = ctx.nearest_seen();
        if (seen == AgentId::none) return Planner::think(ctx);
        ctx.end_state(spotted, Payload{.subject = seen});
    }
    void save(Writer& out) const override { out.write(point_); }
    void restore(Reader& in) override { in.read(point_); }

private:
    void plan(StateContext& ctx) override {
        const Vec3 place = pick_waypoint(ctx);
        if (is_given_up(ctx, place)) return pause(ctx, retry_pause);
        go(ctx, steer_to, place, patrol_turn_rate(ctx));
    }

    void on_walk_ended(StateContext& ctx, TaskOutcome outcome) override {
        if (const auto route = ctx.route(); outcome != TaskOutcome::succeeded && point_ < route.size())
            give_up(ctx, route[point_]);
    }

    /// Any point of the route but the last one picked; with no route, somewhere near home.
    Vec3 pick_waypoint(StateContext& ctx) {
        const auto route = ctx.route();
        if (route.size() < 2) {
            const double bearing = 360 * ctx.random();
            return offset(ctx, route.empty() ? ctx.memory().home : route.front(), bearing,
                          patrol_radius(ctx) * std::sqrt(ctx.random()));
        }
        const auto others = static_cast<double>(route.size() - 1);
        point_ = point_ >= route.size() ? nearest_point(ctx, route)
                                        : (point_ + 1 + static_cast<std::uint32_t>(ctx.random() * others)) %
                                              static_cast<std::uint32_t>(route.size());
        return route[point_];
    }

    std::uint32_t point_ = no_index;
};

/// Follows the subject of its payload, until that has been out of sight for a while.
class Chase final : public Planner {
public:
    void think(StateContext& ctx) override {
        const AgentId quarry = ctx.payload().subject;
        if (ctx.sees(quarry)) last_seen_ = ctx.time_in_state();
        if (ctx.is_alive(quarry) && ctx.time_in_state() - last_seen_ <= chase_patience(ctx)) return Planner::think(ctx);
        ctx.end_state(lost, Payload{});
    }
    void save(Writer& out) const override { out.write(last_seen_); }
    void restore(Reader& in) override { in.read(last_seen_); }

private:
    void plan(StateContext& ctx) override {
        constexpr double breath = 0.25;
        const AgentId quarry = ctx.payload().subject;
        if (is_given_up(ctx, ctx.position(quarry)))
            face(ctx, ctx.position(quarry));
        else
            follow(ctx, quarry);
        pause(ctx, breath);
    }

    void on_walk_ended(StateContext& ctx, TaskOutcome outcome) override {
        if (outcome == TaskOutcome::failed) ctx.give_up(ctx.position(ctx.payload().subject), chase_retry_time);
    }

    double last_seen_ = 0;
};

} // namespace

void add_enemy_states(Definitions& library) {
    add_state<Patrol>(library, "Patrol", {patrol_radius, patrol_turn_rate});
    add_state<Chase>(library, "Chase", {chase_patience});
}

} // namespace mindstack::stock
