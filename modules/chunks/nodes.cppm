export module mindstack.chunks:nodes;

import mindstack.std;
import mindstack.core;
import mindstack.agents;

// An agent's running state. It is plain data in pools, linked by index, so that a snapshot is a copy of bytes.
export namespace mindstack {

inline constexpr std::uint8_t no_rung = 0xff;

/// Why a State that is not a rung may be ended by the ladder.
enum class Watch : std::uint8_t {
    nothing,
    index, ///< It opted in.
    rung,  ///< It is the child of a rung.
    never, ///< It is a final interrupt's State, or the child of one, and cannot opt in.
};

/// One State on a Mind's stack.
struct Frame {
    std::uint32_t next = no_index; ///< The one below.
    std::uint32_t payload =
        no_index;    ///< A MessageNode. That of an interrupt's State leads to one that names the interrupt.
    double time = 0; ///< When it was entered; or, if it sleeps, when it next has something to do.

    // These three belong to the kind of State, which names them in a view of its own, such as CodeFrame.
    std::array<std::uint32_t, 2> own_words{no_index, no_index};
    std::uint16_t own_half_word = 0;
    std::uint8_t own_byte = 0;

    std::uint8_t rung = no_rung;
    std::uint16_t type = 0; ///< Its place among the Blueprint's States.
    std::uint8_t watched_index = 0;
    Watch watch : 2 = Watch::nothing;
    bool entered : 1 = false;
    bool covered : 1 = false;
    bool sleeps : 1 = false; ///< It need not think before `time`. A kind that sets it does so again when it is loaded.
    bool supervises : 1 = false;    ///< The State above it is its child, or was until just now.
    bool is_interrupt : 1 = false;  ///< An interrupt pushed it, or the State whose place it took.
    bool was_outranked : 1 = false; ///< It is a rung with commands, and a higher rung has come since it last ran.

    constexpr bool is_final() const { return watch == Watch::never && next == no_index; }
    constexpr bool is_ready() const { return entered && !covered; }
};
static_assert(sizeof(Frame) == 32,
              "Every agent pays for a Frame. A kind of State that needs more has a pool of its own.");

struct MessageNode {
    std::uint32_t next = no_index;
    bool is_own = false; ///< The agent posted it to itself as it thought.
    Message message;
};

/// It stands here, and not with the other records of a save, since a State may keep messages of its own.
template <class Fields>
constexpr void transfer(Fields& fields, MessageNode& node) {
    fields.not_saved(node.next);
    fields.record(node.message);
    if (fields.version() >= 2) fields.field("message is the agent's own", node.is_own);
}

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
    std::uint16_t later_scopes = 0; ///< How many of its owner's open scopes are younger than it is.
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
    double ask_again = 0; ///< Under a budget of queries, a time that has passed says how long it has waited.
    Vec3 position;        ///< Where it was last seen.
    bool seen = false;
};

struct HandledIncident {
    std::uint32_t next = no_index;
    IncidentId incident = IncidentId::none;
    double level = 0; ///< Of the gravest alarm about it that the agent has heard or raised.
};

/// When a State last used one of its parts that has a cooldown. It outlasts the State's Frame.
struct LastUse {
    std::uint32_t next = no_index;
    std::uint16_t state = 0;
    std::uint32_t part = 0;
    double time = 0;
};

struct RoutePoint {
    std::uint32_t next = no_index;
    Vec3 position;
};

/// How far an agent has come along its route.
struct RouteProgress {
    static constexpr std::uint16_t not_begun = 0xffff;

    /// The point that it is bound for. On a route that turns back, the count goes on along the way back.
    std::uint16_t leg = not_begun;
    bool turns_back = false;

    friend bool operator==(RouteProgress, RouteProgress) = default;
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
    double activity_start = 0; ///< When the top State began what it is doing, for a kind that asks.
    AgentId grace_source = AgentId::none;
    double grace_end = 0;
    double grace_limit = 0;
    std::uint32_t grace_left = 0;
    bool was_told_of_incident = false;     ///< The one that it is dealing with came with a message or a stimulus.
    Stance enemy_stance = Stance::neutral; ///< Towards its enemy, when it last thought. A friendlier one is a truce.
    RouteProgress progress;
    double incident_time = 0; ///< When it took that one up, or last called about it.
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
    // These three follow from its Frames and its Claims. They spare other agents the looking.
    bool is_supervised : 1 = false;
    bool has_open_claims : 1 = false; ///< One has yet to be asked, or its answer to be heard.
    bool is_senseless : 1 = false;    ///< An interrupt has switched its senses off.

    /// Gives the seconds since its last think.
    inline double start_think(double now) {
        fresh = false;
        return now - std::exchange(last_think, now);
    }
};

} // namespace mindstack
