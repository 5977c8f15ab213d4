module mindstack.machine:running;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import :state;

// What the files that run and save a Machine share. Whatever takes a Thinker works on its top Frame.
namespace mindstack::machine {

using Role = MachineNode::Role;
using Phase = MachineNode::Phase;

inline MachineFrame<Frame> top_of(Thinker& thinker) { return MachineFrame(*thinker.top()); }
inline bool is_oolite(const Thinker& thinker) { return thinker.storage().settings.rules == Rules::oolite; }
inline const MachineStates& states_of(Thinker& thinker) {
    return *machine_at(thinker.blueprint(), thinker.top()->type).states;
}
inline Pool<MachineNode>& nodes_of(Chunk& chunk) { return chunk.kinds.of<StateKind::machine>(); }
inline const Pool<MachineNode>& nodes_of(const Chunk& chunk) { return chunk.kinds.of<StateKind::machine>(); }

/// Runs a list for the present state. A state's name may outlive a change of machine, and then has no handlers.
[[gnu::always_inline]] inline void run(Thinker& thinker, const MachineState& state, const CommandList& list,
                                       Pausing pausing = Pausing::no) {
    if (list.instructions.empty() || state.machine != top_of(thinker).machine()) return;
    const auto nesting = thinker.inbox().nest_replies();
    run_commands(thinker, list, pausing);
}

/// Runs its ENTER or EXIT.
[[gnu::always_inline]] inline void run(Thinker& thinker, const MachineStates& states,
                                       CommandList MachineState::* handler) {
    const MachineState& state = states[top_of(thinker).state()];
    run(thinker, state, state.*handler);
}

inline void note_state(Thinker& thinker, const MachineStates& states) {
    if (!thinker.mind().traced) return;
    const auto frame = top_of(thinker);
    thinker.trace(TraceKind::machine_state, states[frame.state()].name,
                  thinker.blueprint().states[frame.machine()]->name, frame.suspended_count());
}

// parents.cpp: changes of state in a machine that is not plain.

/// For a machine that is in no state yet.
void enter_with_parents(Thinker& thinker, std::uint32_t state);
void move_with_parents(Thinker& thinker, std::uint32_t state);
void exit_with_parents(Thinker& thinker);

// marks.cpp: the marks of the states that have been entered. `first` is where one machine's begin.

inline constexpr std::array roles_of_states{Role::entry, Role::scope, Role::timeout};
bool needs_mark(const MachineState& state, Role role);

template <class Visitor>
void each_mark(const Chunk& chunk, std::uint32_t first, Visitor visit) {
    const Pool<MachineNode>& nodes = nodes_of(chunk);
    for (auto at = first; at != no_index && nodes[at].role != Role::suspended; at = nodes[at].next) visit(nodes[at]);
}
/// Null if there is none.
const MachineNode* find_mark(const Chunk& chunk, std::uint32_t first, Role role, std::uint32_t state = no_index);
/// The link that follows the active machine's marks.
std::uint32_t& link_to_suspended(Chunk& chunk, MachineFrame<Frame> frame);

/// Sets the time of the next update, and has the Frame wake then or for an earlier timeout.
void schedule(Chunk& chunk, MachineFrame<Frame> frame, double update);
void drop_update_mark(Chunk& chunk, MachineFrame<Frame> frame);

[[gnu::always_inline]] inline double update_time(Thinker& thinker) {
    const auto frame = top_of(thinker);
    if (frame.nodes() == no_index) return frame.wake_time();
    const MachineNode* const mark = find_mark(thinker.chunk(), frame.nodes(), Role::update);
    return mark != nullptr ? mark->time() : frame.wake_time();
}

[[gnu::always_inline]] inline void set_update_time(Thinker& thinker, double time) {
    if (top_of(thinker).nodes() == no_index)
        top_of(thinker).wake_time() = time;
    else
        schedule(thinker.chunk(), top_of(thinker), time);
}

/// For a state that is being entered.
void start_marks(Thinker& thinker, std::uint32_t state);
/// Does for the active machine what loading could not.
void start_loaded_marks(Thinker& thinker);
// These three cancel the tasks that the states own. The last two are for the active machine.
void drop_marks(Thinker& thinker, std::uint32_t state);
void drop_marks_of_states(Thinker& thinker);
void drop_all_marks(Thinker& thinker);

/// For a machine that has just been pushed: its tasks are to outlast those of the suspended ones, if they are dropped.
void fence_off_tasks(Thinker& thinker);
/// Those that the states of the suspended machines own.
void cancel_suspended_tasks(Thinker& thinker);
/// Also cancels them. The suspended machines must be released next.
void close_suspended_scopes(Thinker& thinker);

// timeouts.cpp

/// Sends those that are due, and settles after each. Says whether the top State is still a Machine.
bool send_timeouts(Thinker& thinker);

} // namespace mindstack::machine
