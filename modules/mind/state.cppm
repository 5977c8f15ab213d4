export module mindstack.mind:state;

import mindstack.std;
import mindstack.core;
import mindstack.agents;

// States, Tasks and the contexts through which they act.
export namespace mindstack {

class Thinker;
class AgentContext;
Thinker& thinker_of(AgentContext& ctx);

/// The fraction of an agent's alert level that `AgentContext::raise_alarm` passes on by default.
inline constexpr double default_alarm_share = 0.9;

/// One agent's access to its World during a hook or callback. It is valid until that function returns. Other agents
/// appear as they were at the start of the tick, and a removed agent reads as zeros. Positions are in the host's units,
/// and ranges are in metres. No function here throws: a call that breaks a rule does nothing, and reports an Event.
class AgentContext {
public:
    inline explicit AgentContext(Thinker& thinker) : thinker_(thinker) {}
    AgentContext(const AgentContext&) = delete;
    AgentContext& operator=(const AgentContext&) = delete;

    /// Returns the id of the agent that the hook or callback runs for.
    AgentId self() const;
    /// Returns the time on the World's clock, in seconds.
    double time() const;
    /// Returns the seconds since the agent's last think, or 0 outside a think.
    double dt() const;
    /// Draws a number that is at least 0 and less than 1 from the agent's own deterministic random stream.
    double random();
    /// Returns the archetype's number for a tuning key. A State or Task must have declared it in `CodeOptions::tuning`.
    double tuning(Name key) const;
    /// Returns the name of a Symbol. The text is valid until the hook returns.
    std::string_view text(Symbol symbol) const;
    /// Returns the unit vector that points up.
    Vec3 up() const;
    /// Returns the number of the host's units in one metre.
    float units_per_metre() const;
    /// Returns the horizontal unit vector at an angle around the up axis. An angle of 0 gives the default facing.
    Vec3 heading(double degrees) const;

    /// Returns whether an agent exists.
    bool is_alive(AgentId agent) const;
    /// Returns an agent's key, which is the host's own id for it, or 0 if it has none.
    std::uint64_t key(AgentId agent) const;
    /// Returns the position of any agent.
    Vec3 position(AgentId agent) const;
    /// Returns the direction that any agent faces.
    Vec3 facing(AgentId agent) const;
    /// Returns whether the given agent has `tag`.
    bool has_tag(AgentId agent, Name tag) const;
    /// Returns how this agent regards another. That is its own stance if it has one, or else its faction's.
    Stance stance_towards(AgentId agent) const;
    /// Returns the value `name` of any agent.
    float value(AgentId agent, Name name) const;
    /// Returns the alert level of any agent.
    double alert_level(AgentId agent) const;
    /// Sets one of this agent's values. A definition must name the value, or the host must have set it before.
    void set_value(Name name, float number);
    /// Adds a tag to this agent, or removes it. A definition must name the tag, or the host must have set it before.
    void set_tag(Name tag, bool present);

    /// Lists the neighbors that match `filter`, in a reproducible order. The next neighbor search reuses the list.
    std::span<const AgentId> neighbors(NeighborFilter filter = {});
    /// Returns the nearest neighbor that matches `filter`, or `AgentId::none` if there is none.
    AgentId nearest_neighbor(NeighborFilter filter = {});
    /// Returns a random neighbor that matches `filter`, or `AgentId::none` if there is none.
    AgentId random_neighbor(NeighborFilter filter = {});
    /// Lists the neighbors that have all of `tags` and none of `without_tags`, and that match `stance` if it is given.
    /// The list is valid until the next neighbor search.
    std::span<const AgentId> neighbors_with(std::span<const Name> tags, std::span<const Name> without_tags = {},
                                            std::optional<Stance> stance = {});
    /// Returns whether this agent has another agent in sight.
    bool sees(AgentId agent) const;
    /// Returns the nearest agent that this agent has in sight, or `AgentId::none` if there is none.
    AgentId nearest_seen() const;
    /// Returns the agent's awareness of a target, from 0 to 1, as `World::awareness` does.
    float awareness(AgentId target) const;
    /// Scales the agent's sight and hearing until this is called again. These scales are multiplied by the host's.
    void scale_senses(SenseScales scales);

    /// Returns the alert index, which is the number, from 0, of the highest rung that the alert level has reached.
    std::uint32_t alert_index() const;
    /// Returns the alert level at which a rung starts. Above the top rung, it returns the ladder's maximum.
    double alert_threshold(std::uint32_t rung) const;
    /// Sets the agent's alert level.
    void set_alert_level(double level);
    /// Raises the alert level to `level`, and never lowers it. In the handler of a message that has an incident, this
    /// and `add_alert` work only once for that incident.
    void raise_alert_to(double level);
    /// Adds to the alert level. During a rung's grace period, further small amounts from the same `source` are ignored.
    void add_alert(double amount, AgentId source = AgentId::none);
    /// Stops the alert level from decaying for `seconds` from now. Pass 0 to let it decay again.
    void hold_alert(double seconds);
    /// Returns what the agent remembers about its enemy, its alert and its home.
    Memory memory() const;
    /// Sets the agent's enemy, and remembers where that enemy is now. Pass `AgentId::none` to forget the enemy.
    void set_enemy(AgentId enemy);
    /// Sets the cause of the agent's alert, which is the thing to investigate. A later stimulus replaces the cause
    /// unless the stimulus weighs less than `weight`.
    void set_alert_cause(Name kind, Vec3 position, float weight = 0);
    /// Applies the default reaction to a stimulus, which raises the alert level and updates the agent's memory.
    void react(const Stimulus& stimulus);
    /// Lists the points of the route that the host gave the agent. The list is valid until the hook returns.
    std::span<const Vec3> route();
    /// Returns the waypoint that the agent is heading for, at first the nearest, or `std::nullopt` if it has no route.
    std::optional<WaypointInfo> waypoint();
    /// Makes the agent head for the next waypoint of its route.
    void pass_waypoint();

    /// Asks the host for the path to a place, unless the agent already knows it. The agent gets the message PATH_KNOWN
    /// within half a second.
    void ask_path(Vec3 place);
    /// Returns what the agent knows now about the path to a place, without asking the host.
    PathInfo path_to(Vec3 place) const;
    /// Makes the agent treat a place as unreachable for `seconds`, whatever the host answers.
    void give_up(Vec3 place, double seconds);

    /// Reads an entry of the agent's blackboard. The definitions must declare the entry.
    Recollection recall(Name entry) const;
    /// Writes a declared entry of the blackboard. With neither an agent nor a position, it clears the entry.
    void remember(Name entry, AgentId agent, const std::optional<Vec3>& position = {});
    /// Returns a world value as it was at the start of the tick. The definitions must declare the name.
    double world_value(Name name) const;
    /// Sets a world value at the end of this tick. The agents' changes are applied in the order of the agents.
    void set_world_value(Name name, double number);
    /// Adds to a world value at the end of this tick. The agents' changes are applied in the order of the agents.
    void add_world_value(Name name, double amount);
    /// Returns the agent's relation towards `other`, or 0 if it is not set. The definitions must declare the name.
    float relation(AgentId other, Name name) const;
    /// Sets the agent's relation towards `other`. An agent can have 1,024 stances and non-zero relations in all.
    void set_relation(AgentId other, Name name, float number);
    /// Overrides the stance of the agent's faction towards one other agent. `std::nullopt` removes the override.
    void set_stance_towards(AgentId other, std::optional<Stance> stance);
    /// Counts other agents' claims on a target at the start of the tick. An empty `purpose` matches any purpose.
    std::uint32_t claims_on(AgentId target, Name purpose = {}) const;
    /// Returns whether the agent holds a claim on a target. An empty `purpose` matches any purpose.
    bool holds_claim(AgentId target, Name purpose = {}) const;
    /// Spawns an agent at the end of this tick, by default at this agent's position. This agent then gets the message
    /// SPAWNED, whose subject is the new agent, and the host gets a `CommandKind::spawned` row.
    void spawn(Name archetype, const std::optional<Vec3>& position = {});

    /// Puts a message in an inbox, with this agent as its sender. It reaches the agent's own inbox at once, and another
    /// agent's at the end of this tick.
    void post(AgentId to, Name message, const Payload& payload = {});
    /// Sends a priority message, which goes straight to a top State. The agent itself gets it as soon as the running
    /// hook allows, and another agent gets it at the end of this tick.
    void send_priority(AgentId to, Name message, const Payload& payload = {});
    /// Sends this agent a priority message with no payload. This is the cheapest way for a command to answer a Machine.
    void reply(const Name& message);
    /// Posts a message, in the next tick, to every agent that can hear it within `range` metres. `audience` is the
    /// stance that a listener must have towards this agent, or `std::nullopt` for any. If the payload has no incident,
    /// the World fills one in, usually the incident that this agent is dealing with.
    void broadcast(Name message, float range, std::optional<Stance> audience = Stance::friendly,
                   const Payload& payload = {});
    /// Gives friends within `range` metres an "alarm" stimulus about the place of this agent's alert. It raises their
    /// alert levels to `share` times this agent's level. `share` is from 0 to 1.
    void raise_alarm(float range, double share = default_alarm_share);
    /// Makes a sound of `loudness` decibels at the agent's position.
    void make_sound(float loudness, Name kind = "sound");
    /// Gives a host command. If the command has a callback, that runs at once. Otherwise a row is queued for the host.
    void command(Name name, const Arguments& arguments = {});
    /// Removes any agent at the end of this tick. The host gets a `CommandKind::removed` row.
    void remove(AgentId agent);
    /// Reports a fault Event with `reason`. The hook continues to run.
    void fail(std::string_view reason);

private:
    friend class StateContext;
    friend class TaskContext;
    friend Thinker& thinker_of(AgentContext& ctx);

    Thinker& thinker() const;

    Thinker& thinker_;
};

/// The context that a State's hook is given. Only this context can change States, make claims and start tasks.
///
/// Pushing, switching, supervising and ending are "requests". A request takes effect when the hook returns, and only
/// the first in a hook counts. A task's name is that of a registered Task, or else it is a host task. A new task starts
/// at its lane's next turn. If a task is refused, its id is `TaskId::none`.
class StateContext : public AgentContext {
public:
    using AgentContext::AgentContext;

    /// Returns the payload that the State was entered with. If its request gave none, this is the message that was
    /// being handled then, or else the payload of the State that made the request.
    Message payload() const;
    /// Returns the seconds since the State was entered.
    double time_in_state() const;
    /// Sets whether this State ends when the alert index changes. It has no effect on a rung.
    void check_alert_level(bool check = true);

    /// Requests that `state` cover this State, which resumes when that one ends. Returns false if that is refused.
    bool push_state(Name state, const std::optional<Payload>& payload = {});
    /// Requests that `state` replace this State. Returns false if that is refused.
    bool switch_state(Name state, const std::optional<Payload>& payload = {});
    /// Requests a push of `state` as a supervised child. This State's tasks continue, and its `child_goes_on` hook
    /// decides in each think whether the child may continue. Returns false if the request is refused.
    bool supervise(Name state, const std::optional<Payload>& payload = {});
    /// Requests that this State end, and returns false if that is refused. The State below gets `outcome`. If that
    /// State is a Flow, the child that it runs next gets `payload`.
    bool end_state(Name outcome = {}, const std::optional<Payload>& payload = {});

    /// Asks for a claim on a target. At the end of the tick, claims are granted from the highest `score` down while the
    /// target has room. The agent then gets the message CLAIMED or CLAIM_REFUSED, whose subject is the target. A claim
    /// ends when this State exits, or with the message CLAIM_LOST if the target is removed. An agent can hold 64
    /// claims.
    void claim(AgentId target, Name purpose, float score = 0);
    /// Ends this State's claims. By default it matches every target and every purpose.
    void release_claims(AgentId target = AgentId::none, Name purpose = {});

    /// Puts a task at the front of a lane, and returns its id. The task that was there is paused, and resumes later.
    TaskId push_task(Name lane, Name task, const Arguments& arguments = {}, TaskOptions options = {});
    /// Adds a task at the back of a lane, and returns its id.
    TaskId queue_task(Name lane, Name task, const Arguments& arguments = {}, TaskOptions options = {});
    /// Cancels the task at the front of a lane, puts a new task in its place, and returns the new task's id.
    TaskId switch_task(Name lane, Name task, const Arguments& arguments = {}, TaskOptions options = {});
    /// Cancels all the tasks in a lane.
    void clear_tasks(Name lane);
    /// Returns the name of the task at the front of a lane, or an empty Symbol if the lane is empty.
    Symbol front_task(Name lane) const;
};

/// The context that a Task's hook is given. It is valid until the hook returns.
class TaskContext : public AgentContext {
public:
    inline TaskContext(Thinker& thinker, std::uint32_t task) : AgentContext(thinker), task_(task) {}

    /// Returns the id of the running task.
    TaskId task() const;
    /// Returns the arguments that the task was started with.
    Arguments arguments() const;
    /// Returns the seconds that the task has spent at the front of its lane.
    double elapsed() const;

private:
    std::uint32_t task_;
};

/// The context that a host command's callback is given. It is valid until the callback returns.
class CommandContext : public AgentContext {
public:
    inline CommandContext(Thinker& thinker, const Command& command) : AgentContext(thinker), command_(command) {}

    /// Returns the row that the host would have drained if the command had no callback.
    inline const Command& row() const { return command_; }

private:
    const Command& command_;
};

/// The base of a State that is written in code. Override the hooks that you need, and register the class with
/// `StateRegistrar`. Hooks are never re-entered, and an exception from a hook is reported as a fault.
class State : public Persistent {
public:
    /// Runs when the State starts.
    virtual void enter(StateContext& ctx);
    /// Runs in each think while the State is on top of the stack.
    virtual void think(StateContext& ctx);
    /// Runs before another State covers this one. It cannot request a change of State.
    virtual void suspend(StateContext& ctx);
    /// Runs when the State above this one has ended, with that State's `outcome`.
    virtual void resume(StateContext& ctx, Symbol outcome);
    /// Runs when the State ends, once for each `enter`. It cannot request a change of State.
    virtual void exit(StateContext& ctx);
    /// Runs for each message in the inbox, after `think`, and for each priority message.
    virtual void on_message(StateContext& ctx, const Message& message);
    /// Runs when a task that this State started has ended.
    virtual void on_task_finished(StateContext& ctx, const TaskResult& result);
    /// Runs in each think for each agent in sight. By default it calls `ctx.react`.
    virtual void on_sight(StateContext& ctx, const Stimulus& sight);
    /// Runs for each sound that the agent hears. By default it calls `ctx.react`.
    virtual void on_sound(StateContext& ctx, const Stimulus& sound);
    /// Runs for an alarm, or for a stimulus from the host. By default it calls `ctx.react`.
    virtual void on_stimulus(StateContext& ctx, const Stimulus& stimulus);
    /// Runs when an agent goes out of sight.
    virtual void on_sight_lost(StateContext& ctx, const Stimulus& sight);
    /// Runs in each think while a supervised child is running. If it returns false, the States above this one end, and
    /// this State resumes with the outcome "preempted" and thinks at once. Requesting a change of State here also ends
    /// those States. By default it returns true.
    virtual bool child_goes_on(StateContext& ctx);
    /// Runs during `World::shift_origin`, even if the State is covered. Add `offset` to each position that you keep.
    virtual void shift_origin(Vec3 offset);
};

/// What `Task::think` returns, to say whether the task continues or how it has ended.
enum class TaskStatus : std::uint8_t { running, succeeded, failed };

/// The base of a Task that is written in code. A Task is a job that a State starts, and that runs over several thinks.
/// Register the class with `TaskRegistrar`. An exception from a hook is reported as a fault, and fails the task.
class Task : public Persistent {
public:
    /// Runs when the Task starts.
    virtual void start(TaskContext& ctx);
    /// Runs in each think while the Task is at the front of its lane. Return `TaskStatus::running` to continue.
    virtual TaskStatus think(TaskContext& ctx) = 0;
    /// Runs when another task is pushed over this one.
    virtual void suspend(TaskContext& ctx);
    /// Runs when the Task is back at the front of its lane.
    virtual void resume(TaskContext& ctx);
    /// Runs once for each `start`, however the Task ends.
    virtual void stop(TaskContext& ctx, TaskOutcome outcome);
    /// Runs during `World::shift_origin`. Add `offset` to each position that you keep. The World itself shifts the
    /// position in the Task's arguments.
    virtual void shift_origin(Vec3 offset);
};

} // namespace mindstack
