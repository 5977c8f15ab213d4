export module mindstack.mind:state_type;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :state;

export namespace mindstack {

struct Blueprint;
struct Chunk;
struct Frame;
class Phrases;

enum class Sense : std::uint8_t { sight, sight_lost, sound, other };

/// One State on an agent's stack, for `why()`.
struct RunningState {
    const Chunk& chunk;
    const Frame& frame;
    const StateInfo& info;
    /// The record that began its activity, if the trace has one of a kind that `starts_activity`; or null.
    const TraceRecord* start;
};

/// A State's definition, once it is linked. Each kind of State derives from it, and nothing outside a kind's folder
/// knows more of it than this. It is shared by all agents and Worlds, and so holds no running state.
class StateType {
public:
    StateKind kind = StateKind::code;
    Symbol name;
    Symbol where;
    bool checks_alert_level = false;

    virtual ~StateType();

    // Running. These hooks work on the Thinker's top Frame.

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
    virtual void describe(const Blueprint& blueprint, const Frame& frame, StateInfo& info) const;
    /// What `why()` says of an entered State below its name, or nothing. Indent any further line by four spaces.
    virtual std::string why(const RunningState& state, const Phrases& say) const;
};

} // namespace mindstack
