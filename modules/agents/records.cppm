export module mindstack.agents:records;

import mindstack.std;
import mindstack.core;

// What passes between agents, and between a World and its host.
export namespace mindstack {

/// What a message may carry. An agent that has been removed reads as `AgentId::none`.
struct Payload {
    AgentId sender = AgentId::none;
    AgentId subject = AgentId::none;
    std::optional<Vec3> position;
    double number = 0;
    IncidentId incident = IncidentId::none;

    inline bool empty() const {
        return subject == AgentId::none && !position && sender == AgentId::none && number == 0 &&
               incident == IncidentId::none;
    }
};

/// Whether it points at someone or somewhere.
inline bool aims(const Payload& payload) { return payload.subject != AgentId::none || payload.position.has_value(); }

struct Message : Payload {
    Symbol name;
};

/// How one faction regards another.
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

/// Saves and recordings hold these numbers, so a new kind goes at the end.
enum class StateKind : std::uint8_t { code, machine, brain, flow, tree };
inline constexpr std::array<std::string_view, 5> state_kind_words{"code", "machine", "brain", "flow", "tree"};
inline constexpr auto last_state_kind = static_cast<StateKind>(state_kind_words.size() - 1);

/// One State on an agent's stack.
struct StateInfo {
    Symbol name;
    StateKind kind = StateKind::code;
    std::int32_t rung = -1;
    bool entered = false; ///< False for a rung that was only passed through.
    Symbol machine;       ///< A Machine's active machine.
    Symbol activity;      ///< A Machine's state, a Brain's behaviour, a Flow's child or a Tree's node.
    std::uint32_t suspended_machines = 0;
    AgentId target = AgentId::none;
};

/// One node of a State that is made of nodes, as a Tree is. A State's nodes are in the order in which they are written,
/// so each comes after its parent.
struct NodeInfo {
    Symbol state;
    Symbol path;       ///< It is unique in the State, as in "retreat/task runTo". Traces name the node by it.
    Symbol name;       ///< The one that it was given, or nothing.
    Symbol kind;       ///< As in "sequence" or "task".
    Symbol text;       ///< What is written after its kind, as in "movement runTo"; or nothing.
    Symbol decorators; ///< As in "if health < 30; cooldown 20"; or nothing.
    Symbol where;      ///< "file:line", where known.
    std::int32_t index = 0;
    std::int32_t parent = -1; ///< An `index`; -1 for the root.
};

enum class CommandKind : std::uint16_t {
    command,      ///< Carry out the host command `name`.
    task_start,   ///< Start the host task `name`, and report its outcome by `task`.
    task_suspend, ///< Another task has covered it.
    task_resume,
    task_cancel, ///< It was cancelled or timed out; no report is needed.
    removed,     ///< A State or a callback removed the agent.
    spawned,     ///< The agent has just been made by `subject`, from the archetype `name`, at `position`.
};

/// One row for the host.
struct Command {
    AgentId agent = AgentId::none;
    std::uint64_t key = 0;
    Symbol name; ///< As written, with its colon if it has one.
    Symbol text; ///< The argument.
    TaskId task = TaskId::none;
    AgentId subject = AgentId::none;
    std::uint64_t subject_key = 0;
    double number = 0; ///< In a plist: the number that the argument starts with, or 0.
    Vec3 position;
    CommandKind kind = CommandKind::command;
    bool has_position = false;
    std::uint8_t lane = 0; ///< Of a task: one more than its lane's place in `World::lanes`. Otherwise 0.

    friend bool operator==(const Command&, const Command&) = default;
};

/// What goes with a host command or a task.
struct Arguments {
    Name text; ///< It borrows its text, which must outlast the Arguments.
    double number = 0;
    AgentId subject = AgentId::none;
    std::optional<Vec3> position; ///< In a row, the subject's position stands in for an absent one.
};

struct TaskOptions {
    double timeout = 0; ///< Seconds at the front of its lane, after which it ends as timed out; 0 for none.
    bool keep = false;  ///< It goes on while its State is covered.
};

enum class TaskOutcome : std::uint8_t { succeeded, failed, timed_out, cancelled };

struct TaskResult {
    TaskId task = TaskId::none;
    Symbol name;
    Symbol lane;
    TaskOutcome outcome = TaskOutcome::succeeded;
};

/// The rows for which a host input is wanted. `targets` is empty if the input takes none.
struct InputBatch {
    std::span<const AgentId> agents, targets;
    std::span<const std::uint64_t> keys, target_keys;
};
/// Writes a number for each row. It must be a pure function: which rows it is asked for is not specified.
using InputCallback = std::function<void(const InputBatch& batch, std::span<float> out)>;

enum class QueryKind : std::uint32_t { sight, sound, path };

/// A question for the host: how much of a sight or a sound gets from `from` to the agent at `to`, from 0 to 1; or
/// whether the agent at `from` can walk to `to`.
struct Query {
    std::uint64_t id = 0; ///< For `World::answer_queries`; 0 in a callback.
    AgentId agent = AgentId::none;
    std::uint64_t key = 0;
    AgentId subject = AgentId::none; ///< Who is looked at, who made the sound, or who stands at the path's end.
    std::uint64_t subject_key = 0;
    Vec3 from;
    Vec3 to;
    QueryKind kind = QueryKind::sight;
};

/// All that the host can say to a Query. Lengths and places are in the host's units.
struct QueryAnswer {
    float fraction = 1; ///< From 0 to 1. For a path, 0 says that its end cannot be reached.
    float length = 0;   ///< Of a path, on foot. With 0, it counts as a straight line.
    /// Where a noise seemed to come from, such as a doorway; or the nearest point to a path's end that can be reached.
    Vec3 position;
    bool has_position = false;
};

/// What an agent knows of the way to a place.
struct PathInfo {
    double metres = 0; ///< On foot; or in a straight line, until the host has answered.
    Vec3 end;          ///< The nearest point that can be reached, as far as it knows.
    bool is_reachable = true;
    bool is_known = false; ///< The host has answered lately, or the agent has given the place up.
};

/// One point of a route, and what is done there.
struct WaypointInfo {
    Vec3 position;
    std::optional<double> wait; ///< Seconds. Without it, the State pauses as it usually does.
    std::optional<Vec3> facing; ///< Of any length but 0.
    Name action;                ///< A task for the time of the wait. It borrows its text, which must outlast this.
};

/// Which neighbors are meant. An empty field allows any.
struct NeighborFilter {
    Name tag;                     ///< It borrows its text, which must outlast the filter.
    std::optional<Stance> stance; ///< The asker's, towards the neighbor.
};

enum class TransitionKind : std::uint32_t {
    state, ///< Another State is on top, and has entered or resumed.
    rung,  ///< The alert index has changed. The stack follows in the same think, unless a State holds the Mind.
    enemy, ///< The agent has another enemy, or none.
};
inline constexpr std::array<std::string_view, 3> transition_kind_words{"state", "rung", "enemy"};

/// A row that tells the host of a change in an agent, so that barks, music and animation need no polling.
struct TransitionInfo {
    double time = 0;
    AgentId agent = AgentId::none;
    std::uint64_t key = 0;
    Symbol name;        ///< The new State, or that of the new rung. Empty for an enemy.
    Symbol previous;    ///< The same from before the change; empty for an agent's first State.
    Symbol cause;       ///< The stimulus, handler or hook that was running, such as "sight", "decay" or "host".
    Symbol alert_cause; ///< The kind of stimulus behind the agent's alert, if there is one.
    /// The new enemy, in a row about that; otherwise the subject of the alert's cause.
    AgentId subject = AgentId::none;
    std::uint64_t subject_key = 0;
    Vec3 position;          ///< Where the enemy was last known to be, or where the alert's cause is; or else the agent.
    std::uint32_t rung = 0; ///< The alert index.
    std::uint32_t previous_rung = 0; ///< It differs only in a row about the rung.
    TransitionKind kind = TransitionKind::state;

    friend bool operator==(const TransitionInfo&, const TransitionInfo&) = default;
};

enum class EventKind : std::uint32_t {
    fault,   ///< A hook or callback failed, or a cycle was cut short.
    refused, ///< A request broke a rule, and did nothing.
    missing, ///< A State, machine or value that was named does not exist.
    dropped, ///< An inbox or one of the World's queues was full.
    script,  ///< A machine asked for the script named in `message`, which is the host's to start.
};
inline constexpr std::array<std::string_view, 5> event_kind_words{"fault", "refused", "missing", "dropped", "script"};

/// Something that the host's programmer or the AI's author should hear of.
struct Event {
    EventKind kind = EventKind::fault;
    double time = 0;
    AgentId agent = AgentId::none;
    std::uint64_t key = 0;
    std::string state; ///< The agent's top State.
    std::string file;
    std::uint32_t line = 0;
    std::string message;
    std::string label; ///< The agent's, if it has one.

    /// Not public. "file:line", "file", or nothing.
    std::string place() const;
    /// One line for a log.
    std::string to_string() const;
};

/// What a TraceRecord says, and what its fields then hold.
enum class TraceKind : std::uint32_t {
    spawn,         ///< name: the archetype.
    remove,        ///<
    push,          ///< name: the State. number: its rung, or -1.
    pop,           ///< name: the State. detail: its outcome.
    machine_state, ///< name: the state. detail: the active machine. number: how many are suspended.
    post,          ///< name: a message put in the inbox. subject: its sender.
    /// name: a message delivered. subject: its sender. number: 1 if it is a priority message. detail: the interrupt
    /// that holds it off, if one does.
    message,
    command,    ///< name: a host command. detail: its argument.
    alert,      ///< number: the new level. Decay is recorded only where it changes the index.
    enemy,      ///< subject: the new enemy, or none.
    stimulus,   ///< name: its kind. subject, position: what was noticed. number: 0 where a sight ends, else 1.
    sound,      ///< name: its kind. position: its origin. number: its range, in the host's units.
    task_start, ///< name: the task. detail: its lane.
    task_end,   ///< name: the task. detail: its outcome.
    decision,   ///< name: the behaviour, or nothing. subject: its target. number: its score.
    event,      ///< name: the kind of an Event.
    /// name: the purpose. subject: the target. detail: "granted", "refused", "released" or "lost". number: the target's
    /// capacity when it is granted or refused, or -1 if the target has gone.
    claim,
    /// name: a condition that failed, or an argument that is unknown. detail: the part of it that decided so. number: 0
    /// if that part is false, 1 if it is a comparison of position.x with position.y that is false, and -1 if unknown.
    condition,
    remember,    ///< name: the entry. subject, position: what it holds. number: 0 if it is cleared, else 1.
    relation,    ///< name: the relation. subject: the other. number: its value. For a stance, detail in place of name.
    world_value, ///< name: the world value. number: what it is set to, or what is added if detail is "add".
    /// name: a node's path. number: its index. detail: "started", and then one of "succeeded", "failed" and "aborted";
    /// or "skipped" if it may not start.
    node,
};

/// Whether it says what a State is now doing, as `StateInfo::activity` does.
constexpr bool starts_activity(TraceKind kind) {
    return kind == TraceKind::machine_state || kind == TraceKind::decision;
}

struct TraceRecord {
    double time = 0;
    AgentId agent = AgentId::none;
    std::uint64_t key = 0;
    Symbol name;
    Symbol detail;
    Symbol cause; ///< The handler, hook, behaviour or stimulus that was running.
    Symbol where; ///< "file:line", where known.
    AgentId subject = AgentId::none;
    double number = 0;
    Vec3 position;
    TraceKind kind = TraceKind::spawn;
};

} // namespace mindstack
