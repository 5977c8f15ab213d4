export module mindstack.machine:state;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;

// Plist machines: states, messages and command lists.
namespace mindstack {

struct MachineState {
    CommandList enter, update, exit;
    std::uint32_t machine = no_index; ///< The machine that has it, if any does.
    Symbol name;
    Handlers handlers;
};

/// The Frame of a Machine. `F` is Frame or const Frame.
template <class F>
class MachineFrame {
public:
    explicit MachineFrame(F& frame) : frame_(frame) {}

    /// The active one, as its place among the Blueprint's States.
    auto& machine() const { return frame_.own_half_word; }
    /// Its place in `Machine::states`. It may be a state of another machine, and then has no handlers.
    auto& state() const { return frame_.own_words[0]; }
    auto& next_update() const { return frame_.time; }
    /// The topmost SuspendedMachine, or `no_index`.
    auto& suspended() const { return frame_.own_words[1]; }
    auto& suspended_count() const { return frame_.own_byte; }

private:
    F& frame_;
};

/// A machine below the active one, to which `exitAI` goes back.
struct SuspendedMachine {
    std::uint32_t next = no_index;
    std::uint32_t state = 0;
    std::uint16_t machine = 0;
    List inbox; ///< The copy that the oolite rules keep.
};

template <>
struct KindNode<StateKind::machine> {
    using Node = SuspendedMachine;
};

class Machine final : public StateType {
public:
    static constexpr std::uint32_t max_suspended = 32;

    /// The states of all the machines of a Blueprint, in one numbering.
    std::shared_ptr<const std::vector<MachineState>> states;
    std::size_t machine_count = 0; ///< How many machines share them.
    IndexMap state_index;          ///< Its own.
    std::uint32_t global = 0;      ///< A stand-in that belongs to no machine, if it has no GLOBAL.

    void enter(Thinker& thinker) const override;
    bool think(Thinker& thinker) const override;
    void exit(Thinker& thinker) const override;
    bool dispatch(Thinker& thinker, Symbol message, Symbol qualifier) const override;
    void release(Chunk& chunk, Frame& frame) const override;

    void save(FieldWriter& fields, const Blueprint& blueprint, const Chunk& chunk, const Frame& frame) const override;
    bool load(FieldReader& fields, const Blueprint& blueprint, Chunk& chunk, Frame& frame) const override;
    std::string_view name_of_time() const override;
    std::string_view title() const override;
    void describe(const Blueprint& blueprint, const Frame& frame, StateInfo& info) const override;
    std::string why(const RunningState& state, const Phrases& say) const override;
};

inline const Machine& machine_at(const Blueprint& blueprint, std::uint32_t state) {
    return static_cast<const Machine&>(*blueprint.states[state]);
}

} // namespace mindstack

// All that other folders may know of Machines, besides their descriptor.
export namespace mindstack {

/// Has the first of `due` think, for as long as they have a Machine on top and no Faculties, and gives the rest. It
/// does what a think does for any agent, in one loop with no virtual call.
std::span<const Slot> think_lone_machines(Thinker& thinker, std::span<const Slot> due);

/// Throws an Error unless the agent's top State is a Machine.
void require_machine_on_top(const Storage& storage, Slot slot);
/// Compiles one of the built-ins that steer a machine, for the host to run on an agent whose top State is a Machine.
/// Throws an Error for any other command.
std::function<void(Thinker&)> compile_control(const Storage& storage, std::string_view command);

} // namespace mindstack

// The built-ins' functions.
namespace mindstack::machine {

/// The standard rules keep to a grid, and make up for no update that was missed.
inline double next_update(double due, double now, double interval) {
    return due + interval > now ? due + interval : now + interval;
}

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
