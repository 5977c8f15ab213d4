export module mindstack.mind:blueprint;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.chunks;
import :instruction;
import :state;

// Definitions once they are linked: immutable, and shared by Worlds.
export namespace mindstack {

// A StateType stands beside the Blueprint, since each names the other, and g++ 16 cannot use a type's fields inline if
// one partition declares it and another defines it.
struct Blueprint;
struct Storage;

/// One State on an agent's stack, for `why()`.
struct RunningState {
    const Chunk& chunk;
    const Frame& frame;
    const StateInfo& info;
    /// The record that began its activity, if the trace has one of a kind that `starts_activity`; or null.
    const TraceRecord* start;
    Thinker& thinker; ///< It points at the agent, for working out expressions. Nothing may be changed through it.
};

/// A State's definition, once it is linked. Each kind of State derives from it, and nothing outside a kind's folder
/// knows more of it than this. It is shared by all agents and Worlds, and so holds no running state.
class StateType {
public:
    StateKind kind = StateKind::code;
    Symbol name;
    Symbol where;
    bool checks_alert_level = false;
    std::vector<NodeInfo> nodes; ///< Empty for most kinds.

    virtual ~StateType();

    // Running. These hooks work on the Thinker's top Frame.

    virtual void enter(Thinker& thinker) const = 0;
    /// Returns whether the inbox is to be delivered now.
    virtual bool think(Thinker& thinker) const = 0;
    /// If all that this think does is to run one list, this starts it without a Thinker, and gives the list. Otherwise
    /// it changes nothing and gives null, and `think` follows.
    virtual const CommandList* start_list(Chunk& chunk, Frame& frame, double now) const;
    /// Handles a reply in such a list without a Thinker, if that changes only the Frame, and gives the handler's label.
    /// Otherwise it changes nothing and gives none.
    virtual Symbol absorb(const Storage& storage, Frame& frame, Symbol reply) const;
    /// The Thinker has come into such a list, or back into one that has paused. Says whether its replies nest.
    virtual bool reopen(Thinker& thinker, const CommandList& list) const;
    /// Runs the rest of that list, and of the think.
    virtual void go_on(Thinker& thinker, const CommandList& list, std::span<const Instruction> rest) const;
    virtual void suspend(Thinker& thinker) const;
    virtual void resume(Thinker& thinker, Symbol outcome) const;
    virtual void exit(Thinker& thinker) const;
    /// For a State that is written as handlers: runs that of "MESSAGE qualifier" or else that of "MESSAGE". False if
    /// it has neither.
    virtual bool dispatch(Thinker& thinker, Symbol message, Symbol qualifier) const;
    /// Whether `dispatch` would find one for the message alone.
    virtual bool has_handler(const Frame& frame, Symbol message) const;
    // Unless overridden, these three dispatch, after the default reaction to a stimulus.
    virtual void on_message(Thinker& thinker, const Message& message) const;
    virtual void on_task_finished(Thinker& thinker, const TaskResult& result) const;
    virtual void on_stimulus(Thinker& thinker, Sense sense, const Stimulus& stimulus) const;
    /// The message is CLAIMED, CLAIM_REFUSED or CLAIM_LOST, about the target. Unless overridden, it dispatches.
    virtual void on_claim(Thinker& thinker, const Message& message, Symbol purpose) const;
    /// A message has been posted. A kind that sleeps, and is woken by one, brings its Frame's time forward.
    virtual void on_post(Thinker& thinker) const;
    /// Asked of a supervisor in each think. While it runs, the Thinker's top Frame is the supervisor's.
    virtual bool child_goes_on(Thinker& thinker) const;
    /// Its supervised child has ended, and another State covers it before it can resume.
    virtual void lose_child(Thinker& thinker) const;
    /// When an entered State began, for the input `time_in_state`; nothing if that is not kept.
    virtual std::optional<double> entered_at(const Chunk& chunk, const Frame& frame) const;
    /// Frees what an entered Frame holds, without running hooks.
    virtual void release(Chunk& chunk, Frame& frame) const;
    /// Adds to the places that an entered Frame holds outside the Chunk's messages. It may throw what user code does.
    virtual void shift_origin(Chunk& chunk, Frame& frame, Vec3 offset) const;

    // Saving. To add a field, raise `save_version`, and read the field only from a save of that version or later.

    /// Writes what an entered Frame holds, by name and never by index. The hash and `first_difference` use it too.
    virtual void save(FieldWriter& fields, const Blueprint& blueprint, const Chunk& chunk,
                      const Frame& frame) const = 0;
    /// Reads that under definitions that may have changed, and notes what no longer fits. If it returns false, the
    /// Frame is released and the State starts again.
    virtual bool load(FieldReader& fields, const Blueprint& blueprint, Chunk& chunk, Frame& frame) const = 0;
    /// Whether an agent that has entered it always has Faculties.
    virtual bool needs_faculties() const;
    // For a kind that keeps a LastUse. The second gives `no_index` if no part of that name has a cooldown.
    virtual Symbol name_of_part(std::uint32_t part) const;
    virtual std::uint32_t part_with_cooldown(Symbol part) const;

    // Explaining

    /// What `first_difference` calls the Frame's `time`.
    virtual std::string_view name_of_time() const;
    /// What `why()` calls the kind.
    virtual std::string_view title() const = 0;
    /// Fills in what the State is doing. The Frame may not have been entered.
    virtual void describe(const Blueprint& blueprint, const Chunk& chunk, const Frame& frame, StateInfo& info) const;
    /// Adds those of `nodes` that are running in an entered Frame, in order.
    virtual void list_running(const Chunk& chunk, const Frame& frame, std::vector<NodeInfo>& out) const;
    /// What `why()` says of an entered State below its name, or nothing. Indent any further line by four spaces.
    virtual std::string why(const RunningState& state) const;
};

/// Carries out a host command at once, during the agent's think. Register it with `Library::add_command`.
using CommandCallback = std::function<void(CommandContext& ctx)>;

struct HostInput {
    InputCallback callback;
    bool takes_target = false;
    bool thread_safe = false;
};

struct LinkedBatch {
    BatchCallback callback;
    bool is_state = false; ///< Its replies are outcomes, and not messages.
};

struct Blueprint {
    static constexpr std::uint32_t max_definitions = 30000;
    static constexpr std::uint32_t max_lanes = 32;

    NameTable names;
    Schema schema{names};
    StanceTable stances;
    std::vector<DeepConst<StateType>> states;
    IndexMap state_index;                ///< A State may go by several names.
    std::uint32_t null_state = no_index; ///< It does nothing, for an agent whose last State has ended.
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
    std::vector<LinkedBatch> batch_callbacks; ///< One for each of those; empty unless it takes batches.
    std::uint32_t batch_sites = 0;            ///< How many Instructions are batched.
    IndexMap callback_index;
    std::uint32_t fallback_callback = no_index;
    bool thread_safe = true;       ///< Every callback, code State and code Task is declared so.
    std::vector<HostInput> inputs; ///< One that is only declared has no callback.
    NameList input_names;
    bool inputs_are_thread_safe = true;
    bool thinks_with_inputs = false; ///< A command may call a host input.

    NameList entry_names, relation_names;
    NameList purposes;        ///< Those that definitions declare. Code may claim for any other too.
    NameList spawned_names;   ///< The archetypes that the vocabulary lists for `spawn:`.
    NameList listed_builtins; ///< Those that the vocabulary's `builtins` lists.
    NameList world_names;
    std::vector<double> world_defaults;
    NameList constant_names;
    std::vector<double> constants;

    /// Compiled code that is too large for an Instruction, or that is run by a folder which knows nothing of commands.
    std::vector<std::function<void(Thinker&)>> routines;

    /// Each place at which a definition names a tag. It is kept only when linking for lint.
    std::optional<std::vector<std::pair<Symbol, Location>>> tag_mentions;

    std::vector<Diagnostic> warnings;
    std::map<std::string, std::shared_ptr<const Source>, std::less<>> sources; ///< The files of its places, by name.

    /// "; did you mean 'x'?", or nothing.
    std::string suggest_state(std::string_view wrong) const;
    /// The State of that name and kind, or `no_index`.
    std::uint32_t find_state(Symbol name, StateKind kind) const;
    /// The archetype of that name, or that of the State of that name; or `no_index`.
    std::uint32_t find_archetype(Symbol name) const;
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

} // namespace mindstack
