export module mindstack.mind:runtime;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import mindstack.agents;
import :blueprint;
import :state;

// The running state of a World. All but the objects of code States and Tasks is plain data, linked by index.
export namespace mindstack {

enum class Rules : std::uint8_t {
    standard, ///< The documented behaviour of machines.
    oolite,   ///< What that game's code does.
};
enum class Axis : std::uint8_t { x, y, z };

/// What decides how a World behaves. It is part of a save.
struct Settings {
    std::uint64_t seed = 0;
    Rules rules = Rules::standard;
    Axis up = Axis::z;
    float units_per_metre = 1;      ///< From 1e-6 to 1e6.
    double update_interval = 0.125; ///< Seconds between a Machine's updates.
    /// Handlers and State changes allowed in one think, spawn or chain of priority messages.
    std::uint32_t step_budget = 10000;
    /// Undrained rows, and likewise queries and sounds. Later ones are dropped, and an Event says so.
    std::uint32_t max_commands = 4000000;
    std::uint32_t max_events = 10000;
    /// Entries of all the neighbor lists of one tick.
    std::uint32_t max_neighbor_entries = 200000000;
    /// Sight and sound queries wait for the host as rows, unless a callback answers them.
    bool buffered_queries = false;
};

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

/// Marks an id as a topic's: that of an incident which many agents may have noticed, each for itself.
IncidentId as_topic(IncidentId incident);
/// Whether a call with that alert level tells no more than one that came before it. One who barely heard a noise may
/// call first, so a graver call about a topic is news.
bool is_repeat(IncidentId incident, double level, IncidentId earlier, double earlier_level);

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

/// The parts of a Mind that an agent with only a Machine does not pay for.
struct Extras {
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
    static constexpr std::uint32_t inbox_size = 32;
    static constexpr std::uint32_t max_tasks = 256;
    static constexpr std::uint32_t max_signals = 64;
    static constexpr std::uint32_t max_incidents = 256;
    static constexpr std::uint32_t max_route = 1024;

    std::uint32_t top = no_index;
    std::uint32_t extras = no_index;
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

/// The objects of one code State or Task.
class ObjectPool {
public:
    explicit ObjectPool(const Factory& factory);
    ObjectPool(const ObjectPool&) = delete;
    ObjectPool& operator=(const ObjectPool&) = delete;
    ~ObjectPool();

    std::uint32_t create();
    void destroy(std::uint32_t index);
    /// Null if the object could not be made again after a rollback.
    inline Persistent* operator[](std::uint32_t index) const { return objects_[index]; }
    void dump(Writer& out) const;
    /// Goes on past an object that fails, and then throws the first failure.
    void undump(Reader& in);
    void clear();

private:
    void* storage_for(std::uint32_t index);

    const Factory& factory_;
    std::vector<std::vector<std::byte>> pages_;
    std::vector<Persistent*> objects_;
    std::vector<std::uint32_t> free_;
};

/// The storage of a run of consecutive slots. A job works on whole chunks, so thinking needs no locks.
struct Chunk {
    static constexpr std::uint32_t slots = 256;

    Pool<Frame> frames;
    Pool<MessageNode> messages;
    Pool<Extras> extras;
    Pool<SuspendedMachine> machines;
    Pool<TaskNode> tasks;
    Pool<PendingSignal> signals;
    Pool<Sighting> sightings;
    Pool<HandledIncident> incidents;
    Pool<LastUse> last_uses;
    Pool<Waypoint> waypoints;
    std::vector<std::unique_ptr<ObjectPool>> objects; ///< By factory; made when first needed.

    inline auto pools() {
        return std::tie(frames, messages, extras, machines, tasks, signals, sightings, incidents, last_uses, waypoints);
    }
    ObjectPool& objects_of(const Blueprint& blueprint, std::uint32_t factory);
};

/// Draws that a test has fixed.
struct FixedDraws {
    std::optional<std::uint32_t> roll; ///< `rollD: n` gives 1 + roll mod n.
    std::optional<double> fraction;    ///< `randomPauseAI: a b` pauses for a + (b - a) * fraction.
};

struct Runtime {
    const Blueprint& blueprint;
    const Settings settings;
    double now = 0;
    bool in_think_step = false;
    FixedDraws draws;
    NameTable names;
    Population agents;
    std::vector<Mind> minds;
    std::vector<double> wake_times;
    std::vector<std::unique_ptr<Chunk>> chunks;
    std::vector<NeighborRule> neighbor_rules; ///< By archetype, in the host's units.
    std::vector<std::uint32_t> head_counts;   ///< By archetype.
    Neighborhood neighborhood{agents, neighbor_rules, head_counts};

    Runtime(const Blueprint& linked, const Settings& chosen);

    inline Chunk& chunk_of(Slot slot) const { return *chunks[slot / Chunk::slots]; }
    inline const Archetype& archetype_of(Slot slot) const { return blueprint.archetypes[minds[slot].archetype]; }
    /// Null if the agent has none.
    inline Extras* extras_of(Slot slot) const {
        return minds[slot].extras == no_index ? nullptr : &chunk_of(slot).extras[minds[slot].extras];
    }
    /// As it is now, where the column has it as it was when the tick began.
    inline double alert_level_of(Slot slot) const {
        const Extras* more = extras_of(slot);
        return more == nullptr ? 0 : more->alert_level;
    }
    /// The first slot of the first Chunk from `slot` on that has a live agent; past any slot if there is none.
    inline Slot next_chunk(Slot slot) const { return agents.live.next(slot) / Chunk::slots * Chunk::slots; }
    template <class Visitor>
    void each_chunk(Visitor visit) const {
        for (Slot first = next_chunk(0); first < agents.slots(); first = next_chunk(first + Chunk::slots))
            visit(chunk_of(first));
    }
    /// False only if no agent has Extras, and so none has senses or a Brain.
    bool has_extras() const;
    Memory memory_of(Slot slot) const;
    /// The payload, with removed agents read as none.
    Message as_known(Message message) const;
    /// What an agent's random stream starts from.
    std::uint64_t seed_of(Slot slot) const;
    /// The phase that an agent is spawned with, from 0 to 1.
    float seeded_phase(Slot slot) const;
    Vec3 up() const;
    Vec3 heading(double degrees) const;
    /// A noise of `loudness` decibels, with the range beyond which nobody hears it.
    Sound noise(Vec3 origin, float loudness, AgentId source, Symbol kind) const;

    /// An id that no other task or query of the World has had.
    inline std::uint64_t next_serial(Slot slot) {
        std::uint32_t& serial = minds[slot].serial;
        if (++serial == 0) ++serial;
        return (std::uint64_t{serial} << 32) | slot;
    }
    /// Sees to it that no new incident is one that these imported agents have met.
    void note_arrivals(std::span<const AgentId> group);
    /// An incident that begins with an agent, here and now.
    IncidentId new_incident(Slot slot);
    /// The incident that a kind of stimulus about a subject is, whenever it is raised. Not for the Think step.
    IncidentId lasting_incident(Symbol kind, AgentId subject);
    /// The incident that all who notice one thing, at one place and time, call about.
    IncidentId topic(Symbol kind, AgentId subject, Vec3 place, double time) const;
    /// The same for all who catch sight of an agent within about two seconds.
    IncidentId topic_of_sight(Symbol kind, AgentId subject) const;
    /// `level` is that of an alarm about it.
    bool has_met(Slot slot, IncidentId incident, double level = 0) const;
    /// A row for an agent, with the subject's key and position filled in.
    inline Command row(Slot slot, Symbol name, Symbol argument, double number, const Payload* aim) const {
        Command made{
            .agent = agents.id(slot), .key = agents.keys[slot], .name = name, .text = argument, .number = number};
        if (aim != nullptr) aim_row(made, *aim);
        return made;
    }
    Command task_row(Slot slot, const TaskNode& task, CommandKind kind) const;
    /// Replaces the contents of `out` with the agent's route.
    void read_route(Slot slot, std::vector<Vec3>& out) const;

    /// When a top State next has something to do.
    inline double first_need(const Frame& top) const {
        if (!top.sleeps || top.covered || top.time <= 0) return 0;
        // Under the oolite rules an update is due only after its time: at the next double.
        const std::uint64_t strictness = settings.rules == Rules::oolite ? 1 : 0;
        return std::bit_cast<double>(std::bit_cast<std::uint64_t>(top.time) + strictness);
    }
    /// When an agent, whose top Frame is given, next thinks.
    double next_wake(Slot slot, const Frame* top) const;
    /// A save holds no wake times, so each must follow from the rest of its Mind. A Thinker sees to that when it ends;
    /// whatever changes a Mind without one calls this.
    void update_wake_time(Slot slot);

    /// Gives every slot of the Population a Mind, a wake time and a Chunk.
    void fit_slots();
    /// Frees the slots of agents whose Minds have been dismantled.
    void free_slots(std::span<const Slot> slots);
    void apply(std::vector<SelfWrite>& writes);

    /// Replaces the contents of `out` with an agent's neighbors. During the Think step, any thread may call it.
    void find_neighbors(Slot slot, std::vector<Slot>& out);

private:
    void aim_row(Command& made, const Payload& aim) const;
};

} // namespace mindstack
