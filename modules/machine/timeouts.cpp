module mindstack.machine;

import mindstack.std;
import :running;

// Telling a state that its time is up.
namespace mindstack::machine {
namespace {

bool is_due(const MachineNode& mark, double now) {
    return mark.role == Role::timeout && mark.phase == Phase::running && mark.time() <= now;
}

/// Ends a timeout that is due, and gives its state, or `no_index`. A parent's comes before its child's, which it may
/// make needless.
std::uint32_t take_due(Thinker& thinker) {
    Pool<MachineNode>& nodes = nodes_of(thinker.chunk());
    const MachineStates& states = states_of(thinker);
    MachineNode* outermost = nullptr;
    for (auto at = top_of(thinker).nodes(); at != no_index && nodes[at].role != Role::suspended; at = nodes[at].next)
        if (is_due(nodes[at], thinker.storage().now) &&
            (outermost == nullptr || states[nodes[at].state].depth < states[outermost->state].depth))
            outermost = &nodes[at];
    if (outermost == nullptr) return no_index;
    outermost->phase = Phase::over;
    const std::uint32_t state = outermost->state;
    set_update_time(thinker, update_time(thinker));
    return state;
}

/// The nearest handler, but for those of children that have a timeout of their own with the same message.
const CommandList* handler_for(const MachineStates& states, std::uint32_t present, std::uint32_t timed) {
    const Symbol message = states[timed].timeout->message;
    for (std::uint32_t at = present; at != no_index; at = states[at].parent) {
        const MachineState& state = states[at];
        if (state.depth > states[timed].depth && state.timeout != nullptr && state.timeout->message == message)
            continue;
        if (const CommandList* const handler = state.handlers.find(message)) return handler;
    }
    return nullptr;
}

void send_timeout(Thinker& thinker, std::uint32_t timed) {
    const MachineStates& states = states_of(thinker);
    const Message message{{}, states[timed].timeout->message};
    const auto place = thinker.at(states[timed].timeout->where);
    if (thinker.archetype().interrupt_of(message.name) != nullptr) return thinker.inbox().deliver(message, true);

    thinker.trace(TraceKind::message, message.name, {}, 1);
    const auto handling = thinker.inbox().handle(message, IncidentId::none);
    const auto why = thinker.because(message.name);
    const std::uint32_t present = top_of(thinker).state();
    if (const CommandList* const handler = handler_for(states, present, timed))
        run(thinker, states[present], *handler);
    else if (thinker.mind().is_supervised)
        thinker.stack().pass_down(message.name, {});
}

} // namespace

bool send_timeouts(Thinker& thinker) {
    // They are counted first, so that a state that starts again with a timeout of 0 waits for the next think.
    std::uint32_t left = 0;
    each_mark(thinker.chunk(), top_of(thinker).nodes(),
              [&](const MachineNode& mark) { left += is_due(mark, thinker.storage().now) ? 1 : 0; });
    for (; left > 0; --left) {
        const std::uint32_t timed = take_due(thinker);
        if (timed == no_index) break;
        send_timeout(thinker, timed);
        thinker.stack().settle();
        if (thinker.top_type().kind != StateKind::machine) return false;
    }
    return true;
}

} // namespace mindstack::machine
