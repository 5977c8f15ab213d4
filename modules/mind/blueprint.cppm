export module mindstack.mind:blueprint;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import mindstack.agents;
import :state;

// Definitions once they are linked: immutable, and shared by Worlds.
export namespace mindstack {

struct Chunk;
struct Frame;

/// How to make the objects of a code State or Task, in storage that the World pools.
struct Factory {
    std::size_t size = 0;
    std::size_t alignment = alignof(std::max_align_t);
    std::function<Persistent*(void* storage)> create_instance;
};

using CommandCallback = std::function<void(CommandContext& ctx)>;

enum class StateKind : std::uint8_t { code, machine, brain, flow };
enum class Sense : std::uint8_t { sight, sight_lost, sound, other };

/// A State's definition. It holds no running state: its hooks work on the Thinker's top Frame.
class StateType {
public:
    StateKind kind = StateKind::code;
    Symbol name;
    Symbol where;
    bool checks_alert_level = false;

    virtual ~StateType();
    virtual void enter(Thinker& thinker) const = 0;
    /// Returns whether the inbox is to be delivered now.
    virtual bool think(Thinker& thinker) const = 0;
    virtual void suspend(Thinker& thinker) const;
    virtual void resume(Thinker& thinker, Symbol outcome) const;
    virtual void exit(Thinker& thinker) const;
    /// For a State that is written as handlers: runs that of "MESSAGE qualifier" or else that of "MESSAGE".
    virtual void dispatch(Thinker& thinker, Symbol message, Symbol qualifier) const;
    // Unless overridden, these three dispatch, after the default reaction to a stimulus.
    virtual void on_message(Thinker& thinker, const Message& message) const;
    virtual void on_task_finished(Thinker& thinker, const TaskResult& result) const;
    virtual void on_stimulus(Thinker& thinker, Sense sense, const Stimulus& stimulus) const;
    /// Frees what an entered Frame holds, without running hooks.
    virtual void release(Chunk& chunk, Frame& frame) const;
};

class CodeState final : public StateType {
public:
    std::uint32_t factory = 0;

    void enter(Thinker& thinker) const override;
    bool think(Thinker& thinker) const override;
    void suspend(Thinker& thinker) const override;
    void resume(Thinker& thinker, Symbol outcome) const override;
    void exit(Thinker& thinker) const override;
    void on_message(Thinker& thinker, const Message& message) const override;
    void on_task_finished(Thinker& thinker, const TaskResult& result) const override;
    void on_stimulus(Thinker& thinker, Sense sense, const Stimulus& stimulus) const override;
    void release(Chunk& chunk, Frame& frame) const override;
};

struct Rung {
    std::uint32_t state = no_index;
    double threshold = 0;
    double decay_time = 0; ///< Seconds to fall from the next threshold to this one; 0 for no decay.
    double decay_fuzz = 0;
    double grace_time = 0;
    double grace_fraction = 1;
    std::uint32_t grace_count = 0;
    Symbol where;
};

/// An agent without a ladder has this default one, with a single rung that has no State.
struct Ladder {
    static constexpr std::size_t max_rungs = 32;

    std::vector<Rung> rungs{Rung{}};
    double maximum = 1e30;
    double dead_time = 0;
    double hysteresis = 0;
    std::uint32_t enemy_rung = no_index; ///< The lowest that needs a known enemy.

    inline bool has_states() const { return rungs.front().state != no_index; }
    inline double threshold(std::size_t rung) const { return rung < rungs.size() ? rungs[rung].threshold : maximum; }
};

/// Distances are in metres.
struct Sight {
    float range = 0; ///< 0 for a blind agent.
    float full_range = 0;
    float field_of_view = 0;
    float cosine = 0; ///< Of half the field of view.
    float acuity = 1;
    float rate = 0; ///< Alert a second, in plain view.
};

struct Hearing {
    float acuity = 0; ///< 0 for a deaf agent.
    float threshold = 0;
    float factor = 0;
    float maximum = 0;
};

struct StimulusKind {
    float weight = 0;
    double add = 0;
    double raise_to = 0;
    double delay = 0;
    bool makes_enemy = false;
    bool once = false; ///< Each subject is one incident.
};

struct Archetype {
    Symbol name;
    Symbol where;
    std::uint32_t first_state = no_index;
    Symbol script; ///< A script named as `ai_type`.
    Ladder ladder;
    std::vector<std::pair<Symbol, std::uint32_t>> interrupts;
    std::uint64_t tags = 0;
    std::uint8_t faction = 0;
    std::vector<std::pair<std::uint32_t, float>> values;
    std::vector<std::pair<std::uint32_t, double>> tuning;
    double think_interval = 0;
    NeighborRule neighbors{}; ///< In metres.
    Sight sight;
    Hearing hearing;
    std::uint64_t watched_tags = 0; ///< Those who have one are threats, unless they are friends.

    /// Whether it must think even while a Machine on top has nothing due.
    inline bool is_restless() const { return ladder.has_states() || sight.range > 0; }
    inline bool has_memory() const { return is_restless() || hearing.acuity > 0 || neighbors.radius > 0; }
};

/// The rows for which a host input is wanted. `targets` is empty if the input takes none.
struct InputBatch {
    std::span<const AgentId> agents, targets;
    std::span<const std::uint64_t> keys, target_keys;
};
/// Writes a number for each row. It must be a pure function: which rows it is asked for is not specified.
using InputCallback = std::function<void(const InputBatch& batch, std::span<float> out)>;

struct HostInput {
    InputCallback callback;
    bool takes_target = false;
    bool thread_safe = false;
};

struct Blueprint {
    static constexpr std::uint32_t max_definitions = 30000;
    static constexpr std::uint32_t max_lanes = 32;

    NameTable names;
    Schema schema{names};
    StanceTable stances;
    std::vector<std::unique_ptr<StateType>> states;
    IndexMap state_index; ///< A machine is also found by its name without the suffix, or with ".plist".
    std::uint32_t null_state = no_index;
    std::vector<Factory> factories;
    IndexMap task_factory;
    NameList lanes;
    /// The first has no Mind. After the defined ones, every State has one of its own name.
    std::vector<Archetype> archetypes;
    NameList archetype_names;
    std::vector<StimulusKind> stimuli; ///< "sound" is first.
    NameList stimulus_names;
    std::vector<double> tuning_defaults;
    NameList tuning_names;
    std::vector<CommandCallback> callbacks;
    IndexMap callback_index;
    std::uint32_t fallback_callback = no_index;
    bool thread_safe = true;       ///< Every callback, code State and code Task is declared so.
    std::vector<HostInput> inputs; ///< One that is only declared has no callback.
    bool inputs_are_thread_safe = true;
    std::vector<Diagnostic> warnings;

    /// "; did you mean 'x'?", or nothing.
    std::string suggest_state(std::string_view wrong) const;
    /// A kind that is not defined is a plain sound.
    inline const StimulusKind& stimulus(Symbol kind) const {
        const std::uint32_t found = stimulus_names.find(kind);
        return stimuli[found != no_index ? found : 0];
    }
    inline std::uint32_t callback_of(Symbol command) const {
        const std::uint32_t own = callback_index.find(command);
        return own != no_index ? own : fallback_callback;
    }
};

/// Names that the library itself gives to things. Linking enters them all in the name table.
namespace words {
inline constexpr Name enter = "enter", think = "think", suspend = "suspend", resume = "resume", exit = "exit";
inline constexpr Name spawn = "spawn", removal = "removal", host = "host", ladder = "ladder", decay = "decay";
inline constexpr Name sight = "sight", sound = "sound", alarm = "alarm", enemy = "enemy", enemy_lost = "enemy lost";
inline constexpr Name alert_changed = "alert_changed", otherwise = "default";
inline constexpr Name seen = "SEEN", lost = "LOST", heard = "HEARD", noticed = "NOTICED", restarted = "RESTARTED";
inline constexpr Name task_outcomes[] = {"succeeded", "failed", "timed_out", "cancelled"};
inline constexpr Name task_messages[] = {"TASK_SUCCEEDED", "TASK_FAILED", "TASK_TIMED_OUT", "TASK_CANCELLED"};
void add_all(NameTable& names);
} // namespace words

} // namespace mindstack
