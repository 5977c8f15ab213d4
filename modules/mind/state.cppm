export module mindstack.mind:state;

import mindstack.std;
import mindstack.core;
import mindstack.agents;

// States, Tasks and the contexts through which they act.
export namespace mindstack {

class Thinker;
class AgentContext;
Thinker& thinker_of(AgentContext& ctx);

inline constexpr double default_alarm_share = 0.9;

/// One agent's view of the World during a hook or a callback, and valid only there. Others read as they stood when
/// the tick began; one that has been removed reads as zeros. Nothing here throws: a call that is refused does nothing,
/// and raises an Event. Positions are in the host's units, and ranges in metres.
class AgentContext {
public:
    inline explicit AgentContext(Thinker& thinker) : thinker_(thinker) {}
    AgentContext(const AgentContext&) = delete;
    AgentContext& operator=(const AgentContext&) = delete;

    AgentId self() const;
    double time() const;
    /// Seconds since the agent's last think; 0 outside a think.
    double dt() const;
    /// The next draw from the agent's own stream, in [0, 1).
    double random();
    /// The archetype's number for a tuning key that a State has declared.
    double tuning(Name key) const;
    std::string_view text(Symbol symbol) const;
    Vec3 up() const;
    float units_per_metre() const;
    /// The level unit vector at `degrees` around the up axis; 0 is the default facing.
    Vec3 heading(double degrees) const;

    bool is_alive(AgentId agent) const;
    std::uint64_t key(AgentId agent) const;
    Vec3 position(AgentId agent) const;
    Vec3 facing(AgentId agent) const;
    bool has_tag(AgentId agent, Name tag) const;
    Stance stance_towards(AgentId agent) const;
    float value(AgentId agent, Name name) const;
    double alert_level(AgentId agent) const;
    /// The value or tag must be known: named by a definition, or set once by the host.
    void set_value(Name name, float number);
    void set_tag(Name tag, bool present);

    /// In a reproducible order; valid until the next call for neighbors.
    std::span<const AgentId> neighbors(NeighborFilter filter = {});
    AgentId nearest_neighbor(NeighborFilter filter = {});
    AgentId random_neighbor(NeighborFilter filter = {});
    /// Those that have all of `tags` and none of `without_tags`; valid until the next call for neighbors.
    std::span<const AgentId> neighbors_with(std::span<const Name> tags, std::span<const Name> without_tags = {},
                                            std::optional<Stance> stance = {});
    bool sees(AgentId agent) const;
    AgentId nearest_seen() const;
    /// From 0 to 1, as `World::awareness` gives it.
    float awareness(AgentId target) const;
    /// They hold until they are set again, and are multiplied with the host's.
    void scale_senses(SenseScales scales);

    std::uint32_t alert_index() const;
    /// The level at which a rung of the agent's ladder starts; past the top rung, the maximum.
    double alert_threshold(std::uint32_t rung) const;
    void set_alert_level(double level);
    /// Never lowers the level. While a message with an incident is handled, this and `add_alert` act once per incident.
    void raise_alert_to(double level);
    /// A grace period may swallow small amounts that come from the same `source`.
    void add_alert(double amount, AgentId source = AgentId::none);
    /// The level does not decay for so many seconds from now. With 0, it decays again.
    void hold_alert(double seconds);
    Memory memory() const;
    /// Also notes where the enemy is now. `AgentId::none` forgets the enemy.
    void set_enemy(AgentId enemy);
    void set_alert_cause(Name kind, Vec3 position, float weight = 0);
    /// The default reaction: raises the alert and remembers.
    void react(const Stimulus& stimulus);
    /// The points that the host gave with `World::set_route`; valid until the hook returns.
    std::span<const Vec3> route();
    /// The point of the route that the agent is bound for, which at first is the nearest; nothing if it has no route.
    std::optional<WaypointInfo> waypoint();
    /// Makes the next point of the route the one that it is bound for.
    void pass_waypoint();

    /// Asks the host for the way there, unless it is known. The agent is sent PATH_KNOWN within half a second.
    void ask_path(Vec3 place);
    /// What the agent knows of the way there now. It asks nothing.
    PathInfo path_to(Vec3 place) const;
    /// Counts the place as unreachable for so many seconds, whatever the host says.
    void give_up(Vec3 place, double seconds);

    // The blackboard, world values and relations. Each name must be one that the definitions declare.
    Recollection recall(Name entry) const;
    /// With neither an agent nor a position, it clears the entry.
    void remember(Name entry, AgentId agent, const std::optional<Vec3>& position = {});
    /// As it stood when the tick began, whatever has been written since.
    double world_value(Name name) const;
    /// These two take effect in the Commit, in agent order.
    void set_world_value(Name name, double number);
    void add_world_value(Name name, double amount);
    /// The agent's own number about another; 0 if it has none.
    float relation(AgentId other, Name name) const;
    /// An agent keeps up to 1,024 relations and stances that are not 0.
    void set_relation(AgentId other, Name name, float number);
    /// It overrides the stance of their factions, until it is set to nothing.
    void set_stance_towards(AgentId other, std::optional<Stance> stance);
    /// How many claims other agents held on the target when the tick began, for one purpose or for any.
    std::uint32_t claims_on(AgentId target, Name purpose = {}) const;
    bool holds_claim(AgentId target, Name purpose = {}) const;
    /// Makes an agent in the Commit, by default where this one stands. This one is sent SPAWNED, with the new one as
    /// its subject, and the host gets a row of the kind `spawned`.
    void spawn(Name archetype, const std::optional<Vec3>& position = {});

    /// To an inbox: at once to its own, in this tick's Commit to another's. The sender is filled in.
    void post(AgentId to, Name message, const Payload& payload = {});
    /// To a top State: its own as soon as the running hook allows, another's in this tick's Commit.
    void send_priority(AgentId to, Name message, const Payload& payload = {});
    /// A priority message to the agent itself, with no payload: the cheapest way for a command to answer.
    void reply(const Name& message);
    /// Posts, in the next tick, to all within `range` who have that stance towards the agent and can hear it. Unless
    /// the payload has an incident, the one that the agent is dealing with goes along.
    void broadcast(Name message, float range, std::optional<Stance> audience = Stance::friendly,
                   const Payload& payload = {});
    /// Gives friends within `range` an "alarm" stimulus: the alert's place, and `share` (0 to 1) of its level.
    void raise_alarm(float range, double share = default_alarm_share);
    /// A noise at the agent's position; `loudness` is in decibels.
    void make_sound(float loudness, Name kind = "sound");
    /// A host command: its callback runs at once, or else a row is added.
    void command(Name name, const Arguments& arguments = {});
    /// Removes an agent at the end of the Commit.
    void remove(AgentId agent);
    /// Reports a fault, without ending the hook.
    void fail(std::string_view reason);

private:
    friend class StateContext;
    friend class TaskContext;
    friend Thinker& thinker_of(AgentContext& ctx);

    Thinker& thinker() const;

    Thinker& thinker_;
};

/// The context of a State: it alone can switch States and hand out Tasks.
class StateContext : public AgentContext {
public:
    using AgentContext::AgentContext;

    /// What the State was entered with: the payload given, or else the message that was being handled, or else the
    /// payload of the State that asked for it.
    Message payload() const;
    double time_in_state() const;
    /// Whether this State, if it is not a rung, ends when the alert index changes.
    void check_alert_level(bool check = true);

    // A request takes effect when the hook returns. The first wins; each says whether it was accepted.
    bool push_state(Name state, const std::optional<Payload>& payload = {});
    bool switch_state(Name state, const std::optional<Payload>& payload = {});
    /// Pushes a child, about which `State::child_goes_on` is asked in each think. The State's tasks go on under it.
    bool supervise(Name state, const std::optional<Payload>& payload = {});
    /// The payload goes to the State that a Flow runs next.
    bool end_state(Name outcome = {}, const std::optional<Payload>& payload = {});

    /// Asks for a claim, which the Commit grants to the highest scores while the target has room. The answer is the
    /// message CLAIMED or CLAIM_REFUSED, whose subject is the target. The claim ends with the State, or with CLAIM_LOST
    /// if the target is removed. An agent has up to 64.
    void claim(AgentId target, Name purpose, float score = 0);
    /// Gives up this State's claims: for one purpose or for all, and on one target or on all.
    void release_claims(AgentId target = AgentId::none, Name purpose = {});

    // A task is a registered Task, or else a host task. It starts at its lane's next turn.
    /// Covers the lane's front task, which resumes afterwards.
    TaskId push_task(Name lane, Name task, const Arguments& arguments = {}, TaskOptions options = {});
    TaskId queue_task(Name lane, Name task, const Arguments& arguments = {}, TaskOptions options = {});
    /// Cancels the lane's front task and takes its place.
    TaskId switch_task(Name lane, Name task, const Arguments& arguments = {}, TaskOptions options = {});
    void clear_tasks(Name lane);
    /// The name of the lane's front task, or nothing.
    Symbol front_task(Name lane) const;
};

class TaskContext : public AgentContext {
public:
    inline TaskContext(Thinker& thinker, std::uint32_t task) : AgentContext(thinker), task_(task) {}

    TaskId task() const;
    Arguments arguments() const;
    /// Seconds that the task has been at the front of its lane.
    double elapsed() const;

private:
    std::uint32_t task_;
};

/// The context of a host command's callback.
class CommandContext : public AgentContext {
public:
    inline CommandContext(Thinker& thinker, const Command& command) : AgentContext(thinker), command_(command) {}

    /// The row that the host would have drained, had the command been buffered.
    inline const Command& row() const { return command_; }

private:
    const Command& command_;
};

/// A State written in code. Hooks are never re-entered, and an exception from one is reported as a fault.
class State : public Persistent {
public:
    virtual void enter(StateContext& ctx);
    virtual void think(StateContext& ctx);
    /// It is about to be covered. Requests are refused here and in `exit`.
    virtual void suspend(StateContext& ctx);
    virtual void resume(StateContext& ctx, Symbol outcome);
    /// Runs once for each `enter`.
    virtual void exit(StateContext& ctx);
    virtual void on_message(StateContext& ctx, const Message& message);
    virtual void on_task_finished(StateContext& ctx, const TaskResult& result);
    // These three call `ctx.react` unless overridden.
    /// Each think, for each agent that is seen.
    virtual void on_sight(StateContext& ctx, const Stimulus& sight);
    virtual void on_sound(StateContext& ctx, const Stimulus& sound);
    /// An alarm, or a stimulus that the host raised.
    virtual void on_stimulus(StateContext& ctx, const Stimulus& stimulus);
    virtual void on_sight_lost(StateContext& ctx, const Stimulus& sight);
    /// Each think, while a child that it supervises runs. If it gives false, the States above it end, and it resumes
    /// with the outcome "preempted" and thinks at once. A request that is made here preempts them too.
    virtual bool child_goes_on(StateContext& ctx);
    /// The host has shifted the origin, so a State that keeps places in its own fields adds `offset` to each. A covered
    /// State hears of it too.
    virtual void shift_origin(Vec3 offset);
};

enum class TaskStatus : std::uint8_t { running, succeeded, failed };

/// A Task written in code. An exception from a hook is reported as a fault, and fails the task.
class Task : public Persistent {
public:
    virtual void start(TaskContext& ctx);
    /// Each think, while it is the front of its lane.
    virtual TaskStatus think(TaskContext& ctx) = 0;
    virtual void suspend(TaskContext& ctx);
    virtual void resume(TaskContext& ctx);
    /// Runs once for each `start`.
    virtual void stop(TaskContext& ctx, TaskOutcome outcome);
    /// As a State's. The position among its arguments is shifted for it.
    virtual void shift_origin(Vec3 offset);
};

} // namespace mindstack
