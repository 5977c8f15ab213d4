module mindstack.machine;

import mindstack.std;
import :running;

// Leaving and entering states one level at a time. While a parent's ENTER or EXIT runs, the parent is the present
// state, so a change that it makes starts from a true account of what has been entered.
namespace mindstack::machine {
namespace {

/// Which of the Machine's machines is active.
std::pair<std::uint32_t, std::uint32_t> active_of(Thinker& thinker) {
    return {top_of(thinker).machine(), top_of(thinker).suspended_count()};
}

/// The state itself, or its parent at that depth.
std::uint32_t level_of(const MachineStates& states, std::uint32_t state, std::uint32_t depth) {
    while (states[state].depth > depth) state = states[state].parent;
    return state;
}

bool is_above(const MachineStates& states, std::uint32_t upper, std::uint32_t lower) {
    return states[upper].depth < states[lower].depth && level_of(states, lower, states[upper].depth) == upper;
}

/// Leaves states until the present one is above `goal`, which may be `no_index`, or until none is left. Gives how many
/// remain; or nothing, if an EXIT has changed the machine.
std::optional<std::uint32_t> leave_towards(Thinker& thinker, std::uint32_t goal) {
    const MachineStates& states = states_of(thinker);
    const auto frame = top_of(thinker);
    const auto active = active_of(thinker);
    while (states[frame.state()].machine == frame.machine()) {
        const std::uint32_t state = frame.state();
        if (goal != no_index && is_above(states, state, goal)) return states[state].depth + 1;
        run(thinker, states, &MachineState::exit);
        if (active_of(thinker) != active) return std::nullopt;
        // EXIT has entered another state, which must be left in turn. The step budget bounds this.
        if (frame.state() != state) continue;
        drop_marks(thinker, state);
        if (states[state].parent == no_index) break;
        frame.state() = states[state].parent;
    }
    return 0;
}

void enter_from(Thinker& thinker, std::uint32_t depth, std::uint32_t goal) {
    const MachineStates& states = states_of(thinker);
    const auto active = active_of(thinker);
    // This is done once, so that a pause in a parent's ENTER holds.
    if (!is_oolite(thinker))
        set_update_time(thinker, thinker.storage().now + thinker.storage().settings.update_interval);
    for (; depth <= states[goal].depth; ++depth) {
        const std::uint32_t state = top_of(thinker).state() = level_of(states, goal, depth);
        note_state(thinker, states);
        start_marks(thinker, state);
        run(thinker, states, &MachineState::enter);
        if (active_of(thinker) != active || top_of(thinker).state() != state) return;
    }
}

} // namespace

void enter_with_parents(Thinker& thinker, std::uint32_t state) { enter_from(thinker, 0, state); }

void move_with_parents(Thinker& thinker, std::uint32_t state) {
    if (const auto remaining = leave_towards(thinker, state)) enter_from(thinker, *remaining, state);
}

void exit_with_parents(Thinker& thinker) { leave_towards(thinker, no_index); }

} // namespace mindstack::machine
