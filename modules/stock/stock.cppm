export module mindstack.stock;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.library;

namespace mindstack {

/// Adds the stock States, the Task `wait`, and the ladder, flow, archetypes and stimuli that go with them.
export void install_stock(Definitions& library);

// What the stock States share. They keep no World times in their fields, so that their records stay true when an agent
// is exported to another World. A new field goes at the end of a record, and is read only if bytes remain.
namespace stock {

inline constexpr Name movement = "movement", action = "action";
inline constexpr Name walk_to = "walkTo", run_to = "runTo", steer_to = "steerTo", turn_to = "turnTo", attack = "attack";
inline constexpr Name wait = "wait";
/// Stands for a file in traces and messages.
inline constexpr std::string_view source_name = stock_source;

/// A tuning key with its default.
struct Knob {
    Name key;
    double fallback = 0;

    inline double operator()(const AgentContext& ctx) const { return ctx.tuning(key); }
};
inline constexpr Knob alarm_range{"alarm_range", 20}, alarm_share{"alarm_share", 0.75};
inline constexpr Knob alarm_interval{"alarm_interval", 12};

/// Metres within which two places count as one.
inline constexpr double same_place = 1.5;
/// Without this many seconds between tries, a host that fails every task would be asked again at every tick.
inline constexpr double retry_pause = 0.25;
/// Seconds after which it tries again to get at someone who stands where there was no way to.
inline constexpr double chase_retry_time = 5;

/// A State that moves by a plan: a few tasks queued on the movement lane, and a new plan when they are done.
class Planner : public State {
public:
    void think(StateContext& ctx) override;
    /// A step that the host failed or never finished drops the rest of the plan.
    void on_task_finished(StateContext& ctx, const TaskResult& result) override;

protected:
    virtual void plan(StateContext& ctx) = 0;
    /// A step of `go` or `follow` has ended, and was not cancelled.
    virtual void on_walk_ended(StateContext& ctx, TaskOutcome outcome);
};

/// Each queues one step of a plan. `gait` is `walk_to`, `run_to` or `steer_to`.
void go(StateContext& ctx, Name gait, Vec3 place, double number = 0);
/// `reach` is the metres from the subject at which the host is to stop; 0 leaves that to the host.
void follow(StateContext& ctx, AgentId subject, double reach = 0);
void face(StateContext& ctx, Vec3 place);
void face_bearing(StateContext& ctx, double degrees);
void pause(StateContext& ctx, double seconds);

/// The timeout of a walk there.
double seconds_to(const AgentContext& ctx, Vec3 place);
/// No stock State sets out for that place again for a while.
void give_up(AgentContext& ctx, Vec3 place);
bool is_given_up(const AgentContext& ctx, Vec3 place);

/// Whether it is no further above or below the agent than a place given at the eyes is from one given at the feet.
bool is_on_own_floor(const AgentContext& ctx, Vec3 place);
Vec3 at_own_height(const AgentContext& ctx, Vec3 place);
/// In three dimensions; but on one floor level, so that a place at the feet or the eyes counts as reached.
double metres_between(const AgentContext& ctx, Vec3 a, Vec3 b);
double metres_to(const AgentContext& ctx, Vec3 place);
/// A guess at the length of the way, with a detour to the stairs if the two are on different floors.
double walking_metres(const AgentContext& ctx, Vec3 from, Vec3 to);
/// The degrees that `ctx.heading` takes.
double bearing_of(const AgentContext& ctx, Vec3 direction);
Vec3 offset(const AgentContext& ctx, Vec3 from, double bearing, double metres);
/// A place that would not stay finite is left as it is, since a save could not hold it.
inline void shift(Vec3& place, Vec3 by) {
    if (is_finite(place + by)) place = place + by;
}
/// Uniform, within `spread` either side of `middle`.
double around(AgentContext& ctx, double middle, double spread);
/// The place of the alert's cause, or else the agent's own.
Vec3 alert_place(const AgentContext& ctx);
/// The index of the point nearest to the agent. The route is not empty.
std::uint32_t nearest_point(const AgentContext& ctx, std::span<const Vec3> route);
/// Once `former` is no threat any more, lowers the level to the middle of rung 1, from where it soon decays. It does
/// nothing, and gives false, if the agent is not above that rung or sees another threat.
bool stand_down(AgentContext& ctx, AgentId former);
/// Raises the alarm if `due`, a time in the State, has come, and sets the next.
void call_when_due(StateContext& ctx, double& due);

CodeOptions options_with(std::initializer_list<Knob> knobs);

template <class T>
void add_state(Definitions& library, std::string_view name, std::initializer_list<Knob> knobs) {
    library.add_state(name, {sizeof(T), alignof(T), StateRegistrar<T>::create_instance}, options_with(knobs));
}

void add_idle_state(Definitions& library);
void add_searching_states(Definitions& library);
void add_combat_states(Definitions& library);
void add_flee_state(Definitions& library);
void add_enemy_states(Definitions& library);

} // namespace stock
} // namespace mindstack
