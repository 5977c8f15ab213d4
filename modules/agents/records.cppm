export module mindstack.agents:records;

import mindstack.std;
import mindstack.core;

// What passes between agents, and between a World and its host.
export namespace mindstack {

/// The data that a message can carry. An agent that has been removed reads as `AgentId::none`.
struct Payload {
    AgentId sender = AgentId::none;
    AgentId subject = AgentId::none; ///< The agent that the message is about.
    std::optional<Vec3> position;
    double number = 0;
    IncidentId incident = IncidentId::none;

    /// Returns whether every field has its default.
    inline bool empty() const {
        return subject == AgentId::none && !position && sender == AgentId::none && number == 0 &&
               incident == IncidentId::none;
    }
};

/// Whether it points at someone or somewhere.
inline bool aims(const Payload& payload) { return payload.subject != AgentId::none || payload.position.has_value(); }

/// A message to an agent, such as "ATTACKED", with its payload.
struct Message : Payload {
    Symbol name;
};

/// How one faction or agent regards another.
enum class Stance : std::uint8_t { neutral, friendly, enemy };
inline constexpr std::array<std::string_view, 3> stance_words{"neutral", "friendly", "enemy"};

/// What a file may write where it picks agents by their stance. `friend` is another word for `friendly`.
inline constexpr std::array<std::string_view, 5> stance_filter_words{stance_words[0], stance_words[1], stance_words[2],
                                                                     "any", "friend"};
inline constexpr std::uint32_t any_stance = 3;
/// For a position among those words: the number of its Stance, or `any_stance`.
constexpr std::uint32_t stance_filter(std::size_t word) {
    return word > any_stance ? static_cast<std::uint32_t>(Stance::friendly) : static_cast<std::uint32_t>(word);
}

/// The kinds of State: code, a state machine, a utility Brain, a Flow of child States, or a behaviour Tree. Saves and
/// recordings hold these numbers, so a new kind goes at the end.
enum class StateKind : std::uint8_t { code, machine, brain, flow, tree };
inline constexpr std::array<std::string_view, 5> state_kind_words{"code", "machine", "brain", "flow", "tree"};
inline constexpr auto last_state_kind = static_cast<StateKind>(state_kind_words.size() - 1);

/// Describes one State on an agent's stack.
struct StateInfo {
    Symbol name;
    StateKind kind = StateKind::code;
    std::int32_t rung = -1; ///< Its rung on the alert ladder, or -1 if it is not a rung.
    bool entered = false;   ///< It is false for a rung that the agent climbed past without stopping.
    Symbol machine;         ///< For a Machine, the machine that it is running now.
    Symbol activity;        ///< A Machine's machine state, a Brain's behaviour, a Flow's child or a Tree's node.
    std::uint32_t suspended_machines = 0; ///< For a Machine, how many machines wait under the running one.
    AgentId target = AgentId::none;       ///< The agent that the State is acting on, if any.
};

/// Describes one node of a Tree. Nodes are listed in the order in which they are written, so a parent comes first.
struct NodeInfo {
    Symbol state;             ///< The name of the Tree.
    Symbol path;              ///< Unique in the Tree, such as "retreat/task runTo". Traces use it to name the node.
    Symbol name;              ///< The name that the author gave the node, if any.
    Symbol kind;              ///< The kind of node, such as "sequence" or "task".
    Symbol text;              ///< What is written after the kind, if anything, such as "movement runTo".
    Symbol decorators;        ///< The node's decorators, if any, such as "if health < 30; cooldown 20".
    Symbol where;             ///< The node's "file:line", if it is known.
    std::int32_t index = 0;   ///< The node's place in the Tree's list of nodes.
    std::int32_t parent = -1; ///< The parent's `index`, or -1 for the root.
};

/// The kinds of Command. A host task is a command that takes time, such as a walk, and whose outcome the host reports.
enum class CommandKind : std::uint16_t {
    command,      ///< Carry out the host command `name`.
    task_start,   ///< Start the host task `name`. Report its end by passing `task` to `World::finish_task`.
    task_suspend, ///< Pause the task, because another task has been pushed over it.
    task_resume,  ///< Continue the task that was paused.
    task_cancel,  ///< Stop the task, which was cancelled or timed out. Do not report it.
    removed,      ///< A State or a callback has removed the agent.
    spawned,      ///< `subject` has spawned the agent at `position`, from the archetype `name`.
};

/// A row that asks the host to do something for an agent. See `World::drain_commands`.
struct Command {
    AgentId agent = AgentId::none;
    std::uint64_t key = 0; ///< The host's own id for the agent.
    Symbol name; ///< The command or task, as it was written. A command's name includes its colon, if it has one.
    Symbol text; ///< The argument, as it was written.
    TaskId task = TaskId::none;      ///< The id with which to report a host task.
    AgentId subject = AgentId::none; ///< The agent to act on, if any.
    std::uint64_t subject_key = 0;
    double number = 0; ///< For a command in a file, the number that the argument starts with, or 0.
    Vec3 position;     ///< The place to act on, if `has_position` is set.
    CommandKind kind = CommandKind::command;
    bool has_position = false;
    std::uint8_t lane = 0; ///< A task's lane, where 1 is the first in `World::lanes`. It is 0 in other rows.

    friend bool operator==(const Command&, const Command&) = default;
};

/// The arguments of a host command or a task.
struct Arguments {
    Name text; ///< The text is not copied, so it must outlive the Arguments.
    double number = 0;
    AgentId subject = AgentId::none; ///< The agent to act on, if any.
    std::optional<Vec3> position;    ///< If it is not set, the host's row has the subject's position instead.
};

/// Options for a new task.
struct TaskOptions {
    double timeout = 0; ///< The task times out after this many seconds at the front of its lane. 0 means never.
    bool keep = false;  ///< Whether the task continues while its State is covered. If not, it is cancelled then.
};

/// The ways in which a task can end.
enum class TaskOutcome : std::uint8_t { succeeded, failed, timed_out, cancelled };

/// Tells a State how one of its tasks has ended.
struct TaskResult {
    TaskId task = TaskId::none;
    Symbol name;
    Symbol lane;
    TaskOutcome outcome = TaskOutcome::succeeded;
};

/// The agents for which a host input is needed, with one row for each. `targets` and `target_keys` are empty if the
/// input takes no target.
struct InputBatch {
    std::span<const AgentId> agents, targets;
    std::span<const std::uint64_t> keys, target_keys;
};
/// Computes a host input, by writing a number to `out` for each row. It must have no side effects, because which rows
/// it is asked for is unspecified.
using InputCallback = std::function<void(const InputBatch& batch, std::span<float> out)>;

/// The kinds of Query. Only a host that sets `HostOptions::path_queries` is asked about paths.
enum class QueryKind : std::uint32_t { sight, sound, path };

/// A question for the host about its level. A sight or sound query asks how much gets from `from` to the agent at `to`,
/// from 0 for nothing to 1 for everything. A path query asks whether the agent at `from` can walk to `to`.
struct Query {
    std::uint64_t id = 0;          ///< Pass this to `World::answer_queries`. It is 0 in a callback.
    AgentId agent = AgentId::none; ///< The agent that is looking, listening or walking.
    std::uint64_t key = 0;
    AgentId subject = AgentId::none; ///< The agent that is looked at, made the sound, or stands at the path's end.
    std::uint64_t subject_key = 0;
    Vec3 from;
    Vec3 to;
    QueryKind kind = QueryKind::sight;
};

/// A full answer to a Query. Lengths and positions are in the host's units.
struct QueryAnswer {
    float fraction = 1; ///< From 0 for blocked to 1 for clear. For a path, 0 means that its end cannot be reached.
    float length = 0;   ///< The walking length of a path. With 0, the path counts as a straight line.
    /// For a sound, where it seemed to come from, such as a doorway. For a path, the reachable point nearest to its
    /// end.
    Vec3 position;
    bool has_position = false; ///< Whether `position` is set.
};

/// What an agent knows about the path to a place.
struct PathInfo {
    double metres = 0; ///< The walking distance. Until the host has answered, it is the straight-line distance.
    Vec3 end;          ///< The reachable point nearest to the place, as far as the agent knows.
    bool is_reachable = true;
    bool is_known = false; ///< Whether the host has answered recently, or the agent has given up on the place.
};

/// One point of a route, and what the agent does there.
struct WaypointInfo {
    Vec3 position;
    std::optional<double> wait; ///< The seconds to wait here. If it is not set, the State uses its usual pause.
    std::optional<Vec3> facing; ///< The direction to face here. It may have any length except 0.
    Name action; ///< A task to run during the wait. Its text is not copied, and must outlive this struct.
};

/// Selects some of an agent's neighbors. An empty field matches every neighbor.
struct NeighborFilter {
    Name tag; ///< A tag that the neighbor must have. Its text is not copied, and must outlive the filter.
    std::optional<Stance> stance; ///< The stance that the agent must have towards the neighbor.
};

/// The kinds of change that a TransitionInfo reports.
enum class TransitionKind : std::uint32_t {
    state, ///< A different State is on top, and has entered or resumed.
    rung,  ///< The alert index has changed. The stack follows in the same think, unless a State holds the Mind.
    enemy, ///< The agent has a new enemy, or has lost its enemy.
};
inline constexpr std::array<std::string_view, 3> transition_kind_words{"state", "rung", "enemy"};

/// A row that reports a change in an agent, so that speech, music and animation can react without polling.
struct TransitionInfo {
    double time = 0;
    AgentId agent = AgentId::none;
    std::uint64_t key = 0;
    Symbol name;        ///< The new State, or the State of the new rung. It is empty in a row about an enemy.
    Symbol previous;    ///< What `name` was before the change. It is empty for an agent's first State.
    Symbol cause;       ///< The stimulus, handler or hook that was running, such as "sight", "decay" or "host".
    Symbol alert_cause; ///< The kind of stimulus behind the agent's alert, if there is one.
    /// In a row about an enemy, the new enemy. Otherwise the subject of the alert's cause.
    AgentId subject = AgentId::none;
    std::uint64_t subject_key = 0;
    Vec3 position;          ///< The enemy's last known position, or that of the alert's cause, or else the agent's own.
    std::uint32_t rung = 0; ///< The alert index after the change.
    std::uint32_t previous_rung = 0; ///< It differs from `rung` only in a row about the rung.
    TransitionKind kind = TransitionKind::state;

    friend bool operator==(const TransitionInfo&, const TransitionInfo&) = default;
};

/// The kinds of Event.
enum class EventKind : std::uint32_t {
    fault,   ///< A hook or callback failed, or an endless cycle was stopped.
    refused, ///< A request broke a rule, and did nothing.
    missing, ///< An agent named a State, machine, lane or value that does not exist.
    dropped, ///< An inbox or one of the World's queues was full.
    script,  ///< A machine asks the host to start the script that `message` names.
};
inline constexpr std::array<std::string_view, 5> event_kind_words{"fault", "refused", "missing", "dropped", "script"};

/// A report of a problem that an agent ran into. The World keeps running, so log these for the AI's author.
struct Event {
    EventKind kind = EventKind::fault;
    double time = 0;
    AgentId agent = AgentId::none;
    std::uint64_t key = 0;
    std::string state; ///< The agent's top State.
    std::string file;  ///< With `line`, the place in the definitions that was running.
    std::uint32_t line = 0;
    std::string message;
    std::string label; ///< The agent's label, if it has one.

    /// Not public. "file:line", "file", or nothing.
    std::string place() const;
    /// Returns the whole event as one line for a log.
    std::string to_string() const;
};

/// The kinds of TraceRecord. Each comment says what the record's fields hold.
enum class TraceKind : std::uint32_t {
    spawn,         ///< The agent was spawned from the archetype `name`.
    remove,        ///< The agent was removed.
    push,          ///< The State `name` was pushed. `number` is its rung, or -1.
    pop,           ///< The State `name` ended, with the outcome `detail`.
    machine_state, ///< The machine `detail` entered the machine state `name`. `number` machines are suspended.
    post,          ///< The message `name` from `subject` was put in the inbox.
    /// The message `name` from `subject` was delivered. `number` is 1 for a priority message. If an interrupt holds the
    /// message off, `detail` names that interrupt.
    message,
    command, ///< The agent gave the host command `name`, with the argument `detail`.
    alert,   ///< The alert level became `number`. Decay is recorded only when it changes the alert index.
    enemy,   ///< The enemy became `subject`, which may be none.
    /// A stimulus of the kind `name` came from `subject` at `position`. `number` is 0 if a sight has ended, or else 1.
    stimulus,
    sound,      ///< A sound of the kind `name` was made at `position`. `number` is its range, in the host's units.
    task_start, ///< The task `name` started in the lane `detail`.
    task_end,   ///< The task `name` ended, with the outcome `detail`.
    decision,   ///< A Brain chose the behaviour `name`, if any, with the target `subject` and the score `number`.
    event,      ///< An Event of the kind `name` was reported.
    /// A claim on `subject` for the purpose `name` was "granted", "refused", "released" or "lost", as `detail` says. If
    /// it was granted or refused, `number` is the target's capacity, or -1 if the target has been removed.
    claim,
    /// The condition `name` failed, or the argument `name` had no known value. `detail` is the part that decided this.
    /// `number` is 0 if that part was false, and -1 if it was unknown. It is 1 if the part was a false comparison,
    /// whose two sides are then in `position.x` and `position.y`.
    condition,
    /// The blackboard entry `name` was set to `subject` and `position`. `number` is 0 if it was cleared, or else 1.
    remember,
    relation,    ///< The relation `name` towards `subject` became `number`. With no `name`, the stance became `detail`.
    world_value, ///< The world value `name` was set to `number`. If `detail` is "add", `number` was added to it.
    /// The Tree node with the path `name` and the index `number` changed status. `detail` is "started", and in a later
    /// record "succeeded", "failed" or "aborted". It is "skipped" if the node was not allowed to start.
    node,
};

/// Whether it says what a State is now doing, as `StateInfo::activity` does.
constexpr bool starts_activity(TraceKind kind) {
    return kind == TraceKind::machine_state || kind == TraceKind::decision;
}

/// One step in a trace. The meaning of `name`, `detail`, `subject`, `number` and `position` depends on `kind`.
struct TraceRecord {
    double time = 0;
    AgentId agent = AgentId::none;
    std::uint64_t key = 0;
    Symbol name;
    Symbol detail;
    Symbol cause; ///< The handler, hook, behaviour or stimulus that was running.
    Symbol where; ///< The "file:line" that was running, if it is known.
    AgentId subject = AgentId::none;
    double number = 0;
    Vec3 position;
    TraceKind kind = TraceKind::spawn;
};

} // namespace mindstack
