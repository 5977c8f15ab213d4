export module mindstack.mind:nodes;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :state;

// An agent's running state. It is plain data in pools, linked by index, so that a snapshot is a copy of bytes.
export namespace mindstack {

inline constexpr std::uint8_t no_rung = 0xff;

/// Why a State that is not a rung may be ended by the ladder.
enum class Watch : std::uint8_t {
    nothing,
    index, ///< It opted in.
    rung,  ///< It runs in a Flow that is a rung.
};

/// One State on a Mind's stack.
struct Frame {
    std::uint32_t next = no_index; ///< The one below.
    std::uint32_t payload = no_index;
    /// Code: its object. Machine: its state. Brain: the running behaviour. Flow: the running child.
    std::uint32_t place = no_index;
    std::uint32_t suspended = no_index; ///< Machine: the stack below the active machine.
    double time = 0;                    ///< Machine: when its update is due. Others: when it was entered.
    std::uint16_t type = 0;
    std::uint16_t machine = 0; ///< Machine: the active one.
    std::uint8_t rung = no_rung;
    std::uint8_t watched_index = 0;
    std::uint8_t depth = 0; ///< Machine: how many are suspended.
    Watch watch : 2 = Watch::nothing;
    bool entered : 1 = false;
    bool covered : 1 = false;
    bool sleeps : 1 = false; ///< It has nothing to do before `time`.
    bool scored : 1 = false; ///< Brain: this tick's Score step made a choice for it.

    constexpr bool is_ready() const { return entered && !covered; }
};

struct MessageNode {
    std::uint32_t next = no_index;
    bool is_own = false; ///< The agent posted it to itself as it thought.
    Message message;
};

struct SuspendedMachine {
    std::uint32_t next = no_index;
    std::uint32_t state = 0;
    std::uint16_t machine = 0;
    List inbox; ///< The copy that the oolite rules keep.
};

struct TaskNode {
    std::uint32_t next = no_index;
    std::uint32_t owner = no_index;   ///< A Frame.
    std::uint32_t factory = no_index; ///< `no_index` for a host task.
    std::uint32_t object = no_index;
    TaskId id = TaskId::none;
    Symbol name;
    Symbol text;
    AgentId subject = AgentId::none;
    std::optional<Vec3> position;
    double number = 0;
    double timeout = 0;
    double clock = 0; ///< While it runs, the time at which it would have had to start; while suspended, its age.
    Symbol where;
    std::uint8_t lane = 0;
    bool keep = false;
    bool started = false;
    bool suspended = false;
    TaskOutcome outcome = TaskOutcome::succeeded;
};

/// A signal that waits for the agent's next think, for its delay, or for the host's answer.
struct PendingSignal {
    std::uint32_t next = no_index;
    Signal signal = Signal::stimulus;
    Message message;
    double due = 0;
    std::uint64_t query = 0; ///< Not 0 while the host has yet to answer.
    float weight = 0;
    /// A noise: decibels above the listener's threshold. A call: the fraction that must get through.
    float margin = 0;
};

/// An agent that is in another's cone and range.
struct Sighting {
    std::uint32_t next = no_index;
    float clearness = 0; ///< The host's latest answer.
    AgentId subject = AgentId::none;
    std::uint64_t query = 0;
    double ask_again = 0;
    Vec3 position; ///< Where it was last seen.
    bool seen = false;
};

struct HandledIncident {
    std::uint32_t next = no_index;
    IncidentId incident = IncidentId::none;
    double level = 0; ///< Of the gravest alarm about it that the agent has heard or raised.
};

/// When a Brain last used a behaviour that has a cooldown.
struct LastUse {
    std::uint32_t next = no_index;
    std::uint16_t brain = 0;
    std::uint32_t behaviour = 0;
    double time = 0;
};

struct Waypoint {
    std::uint32_t next = no_index;
    Vec3 position;
};

/// The parts of a Mind that are made when first needed, so that a simple agent does not pay for them: its alert level,
/// its tasks, what it senses and what it remembers.
struct Faculties {
    std::uint32_t next = no_index;
    std::uint8_t alert_index = 0;
    std::uint8_t barred_rung = no_rung; ///< It left during this think, and may not be made again before the next.
    std::uint16_t task_count = 0;       ///< Open, and ended but not yet heard of.
    double alert_level = 0;
    double decay_start = 0; ///< The end of the dead time.
    double decay_time = 0;  ///< The rung's, with its fuzz.
    List tasks;             ///< Of all lanes; a lane's first is its front.
    List ended_tasks;
    List signals;
    List sightings;
    List incidents; ///< The most recently met first.
    List last_uses;
    List route;
    double behaviour_start = 0;
    AgentId grace_source = AgentId::none;
    double grace_end = 0;
    double grace_limit = 0;
    std::uint32_t grace_left = 0;
    bool was_told_of_incident = false; ///< The one that it is dealing with came with a message or a stimulus.
    double incident_time = 0;          ///< When it took that one up, or last called about it.
    Memory memory;
};

struct Mind {
    static constexpr std::uint32_t max_depth = 64;
    static constexpr std::uint32_t max_tasks = 256;
    static constexpr std::uint32_t max_signals = 64;
    static constexpr std::uint32_t max_incidents = 256;
    static constexpr std::uint32_t max_route = 1024;

    std::uint32_t top = no_index;
    std::uint32_t faculties = no_index;
    List inbox;
    Random random;
    double last_think = 0;
    double interval = 0;
    float phase = 0;          ///< A fraction of the interval.
    std::uint32_t serial = 0; ///< Numbers tasks and queries. It starts from the Lineage's.
    std::uint16_t archetype = 0;
    std::uint8_t depth = 0;
    std::uint8_t inbox_count = 0;
    bool fresh = true; ///< It has not thought yet, and does so in the next tick whatever its phase.
    bool dormant = false;
    bool traced = false;
    bool leaving : 1 = false;           ///< Its States have exited, and this Commit removes it.
    bool has_host_interval : 1 = false; ///< The host set the interval, so a reload keeps it.
};

} // namespace mindstack
