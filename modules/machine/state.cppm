export module mindstack.machine:state;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.expressions;
import mindstack.commands;

// Plist machines: states, messages and command lists.
namespace mindstack {

struct StateTimeout {
    double seconds = 0;
    std::optional<Expression> expression; ///< It stands in for `seconds`.
    Symbol message, where;
};

/// A handler that only moves between two states of a plain machine, of which one has no EXIT and the other no ENTER.
struct PlainMove {
    Symbol message, label;
    std::uint32_t state = 0;
};

struct MachineState {
    static constexpr std::uint32_t max_parents = 7;

    CommandList enter, update, exit;
    const CommandList* update_in_force = nullptr; ///< Its own, or else that of the nearest parent that has one.
    std::uint32_t machine = no_index;             ///< The machine that has it, if any does.
    /// The same, unless it or a parent has marks. So one comparison tells whether its think is only its UPDATE.
    std::uint32_t unmarked_machine = no_index;
    std::uint32_t parent = no_index;
    std::uint32_t depth = 0; ///< How many parents it has.
    Symbol name;
    Handlers handlers;
    std::vector<PlainMove> plain_moves;
    std::unique_ptr<const StateTimeout> timeout; ///< Null if it has none.
    bool has_clock = false;                      ///< Its machine reads `time_in_state`.
    bool owns_tasks = false;
};

using MachineStates = std::vector<MachineState>;

/// The Frame of a Machine. `F` is Frame or const Frame.
template <class F>
class MachineFrame {
public:
    explicit MachineFrame(F& frame) : frame_(frame) {}

    /// The active one, as its place among the Blueprint's States.
    auto& machine() const { return frame_.own_half_word; }
    /// Its place in `Machine::states`. It may be a state of another machine, and then has no handlers.
    auto& state() const { return frame_.own_words[0]; }
    /// The time of the next update, unless a mark of the role `update` holds that, since a timeout comes first.
    auto& wake_time() const { return frame_.time; }
    /// The first MachineNode, or `no_index`.
    auto& nodes() const { return frame_.own_words[1]; }
    auto& suspended_count() const { return frame_.own_byte; }

private:
    F& frame_;
};

/// What a Frame has no room for. Its list holds the marks of the active machine, the youngest first; then the machine
/// below it, to which `exitAI` goes back; then that one's marks, and so on. A mark is one fact about a state that has
/// been entered and not left.
struct MachineNode {
    enum class Role : std::uint8_t {
        suspended, ///< A machine.
        update,    ///< The time of the active machine's next update.
        entry,     ///< When the state was entered.
        timeout,   ///< When that is due.
        /// A scope of Tasks, for a state that owns its tasks. One that has no state only keeps the tasks of its machine
        /// apart from those of the machines below.
        scope,
    };
    enum class Phase : std::uint8_t {
        running,
        unstarted, ///< The state has gained the setting since it was entered, and loading cannot start it.
        over,      ///< The timeout will not come, or not again; or no state owns the scope any more.
    };

    std::uint32_t next = no_index;
    std::uint32_t state = no_index;
    std::uint16_t machine = 0; ///< Of a suspended machine.
    Role role = Role::suspended;
    Phase phase = Phase::running;
    /// A mark's time, or the copy of the inbox that the oolite rules keep for a suspended machine. They share their
    /// room, so that marks cost nothing to a machine that has none.
    std::array<std::uint32_t, 2> held{};

    inline double time() const { return std::bit_cast<double>(held); }
    inline List inbox() const { return std::bit_cast<List>(held); }
    inline void hold(double time) { held = std::bit_cast<decltype(held)>(time); }
    inline void hold(List inbox) { held = std::bit_cast<decltype(held)>(inbox); }
    inline bool is_open_scope() const { return role == Role::scope && phase != Phase::unstarted; }
};
static_assert(sizeof(MachineNode) == 20);

template <>
struct KindNode<StateKind::machine> {
    using Node = MachineNode;
};

class Machine final : public StateType {
public:
    static constexpr std::uint32_t max_suspended = 32;

    /// The states of all the machines of a Blueprint, in one numbering.
    std::shared_ptr<const MachineStates> states;
    std::size_t machine_count = 0; ///< How many machines share them.
    IndexMap state_index;          ///< Its own.
    std::uint32_t global = 0;      ///< A stand-in that belongs to no machine, if it has no GLOBAL.
    bool is_plain = true;          ///< None of its states has a parent or marks.

    void enter(Thinker& thinker) const override;
    bool think(Thinker& thinker) const override;
    Symbol absorb(const Storage& storage, Frame& frame, Symbol reply) const override;
    bool reopen(Thinker& thinker, const CommandList& list) const override;
    void go_on(Thinker& thinker, const CommandList& list, std::span<const Instruction> rest) const override;
    void exit(Thinker& thinker) const override;
    bool has_handler(const Frame& frame, Symbol message) const override;
    bool dispatch(Thinker& thinker, Symbol message, Symbol qualifier) const override;
    std::optional<double> entered_at(const Chunk& chunk, const Frame& frame) const override;
    void release(Chunk& chunk, Frame& frame) const override;

    void save(FieldWriter& fields, const Blueprint& blueprint, const Chunk& chunk, const Frame& frame) const override;
    bool load(FieldReader& fields, const Blueprint& blueprint, Chunk& chunk, Frame& frame) const override;
    std::string_view name_of_time() const override;
    std::string_view title() const override;
    void describe(const Blueprint& blueprint, const Chunk& chunk, const Frame& frame, StateInfo& info) const override;
    std::string why(const RunningState& state) const override;
};

/// When updates run, under a World's rules and at its present time.
class UpdateClock {
public:
    inline explicit UpdateClock(const Storage& storage)
        : interval_(storage.settings.update_interval), afresh_(storage.now + interval_), latest_due_(storage.now),
          earliest_next_(storage.now) {
        if (storage.settings.rules != Rules::oolite) return;
        // Oolite runs an update once its time has passed, or is 0, and keeps to no grid.
        if (storage.now > 0) latest_due_ = std::bit_cast<double>(std::bit_cast<std::uint64_t>(storage.now) - 1);
        earliest_next_ = infinity;
    }

    /// Moves `due` on, if an update is to run now. The standard rules keep to a grid, and make up for no update that
    /// was missed.
    [[gnu::always_inline]] inline bool starts_update(double& due) const {
        if (due > latest_due_) return false;
        due = due + interval_ > earliest_next_ ? due + interval_ : afresh_;
        return true;
    }
    /// For a state that is being entered.
    inline void restart(double& due) const {
        if (earliest_next_ != infinity) due = afresh_;
    }

private:
    double interval_, afresh_, latest_due_, earliest_next_;
};

inline const Machine& machine_at(const Blueprint& blueprint, std::uint32_t state) {
    return static_cast<const Machine&>(*blueprint.states[state]);
}

} // namespace mindstack

// All that other folders may know of Machines, besides their descriptor.
export namespace mindstack {

inline constexpr std::uint32_t max_suspended_machines = Machine::max_suspended;

/// What `StateType::start_list` is for other kinds. It is made once for many agents, and has no virtual call.
class MachineUpdates {
public:
    explicit MachineUpdates(const Storage& storage);

    /// Machines are the first States, so a Frame's `type` alone tells.
    inline bool is_machine(const Frame& frame) const { return frame.type < machine_count_; }
    /// The list is empty if no update is due.
    [[gnu::always_inline]] inline const CommandList* start_list(Frame& top) const {
        const MachineFrame frame(top);
        const MachineState& state = states_[frame.state()];
        if (state.unmarked_machine != frame.machine()) [[unlikely]]
            return nullptr;
        // The first state is the stand-in for GLOBAL, which has no commands.
        if (!clock_.starts_update(frame.wake_time())) [[unlikely]]
            return &states_->update;
        return state.update_in_force;
    }

private:
    UpdateClock clock_;
    const MachineState* states_ = nullptr;
    std::size_t machine_count_ = 0;
};

/// Throws an Error unless the agent's top State is a Machine.
void require_machine_on_top(const Storage& storage, Slot slot);
/// Compiles one of the built-ins that steer a machine, for the host to run on an agent whose top State is a Machine.
/// Throws an Error for any other command.
std::function<void(Thinker&)> compile_control(const Storage& storage, std::string_view command);

} // namespace mindstack

// The built-ins' functions.
namespace mindstack::machine {

void set_state(Thinker& thinker, const Instruction& it);
void push_machine(Thinker& thinker, const Instruction& it);
void pop_machine(Thinker& thinker, const Instruction& it);
void clear_stack(Thinker& thinker, const Instruction& it);
void pause(Thinker& thinker, const Instruction& it);
void random_pause(Thinker& thinker, const Instruction& it);
void end_pause(Thinker& thinker, const Instruction& it);

/// The instruction that pushes a machine, or switches to it. It has no `index` if there is no such machine.
Instruction push_instruction(const Blueprint& blueprint, std::string_view name, bool switches);

} // namespace mindstack::machine
