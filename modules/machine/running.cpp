module mindstack.machine;

import mindstack.std;
import :running;

// A Machine's hooks and built-ins.
namespace mindstack {
namespace {

constexpr std::uint64_t switch_bit = 1, script_bit = 2;

using namespace machine;

/// For a plain machine.
[[gnu::always_inline]] inline void enter_state(Thinker& thinker, const MachineStates& states, std::uint32_t state) {
    top_of(thinker).state() = state;
    UpdateClock(thinker.storage()).restart(top_of(thinker).wake_time());
    note_state(thinker, states);
    run(thinker, states, &MachineState::enter);
}

void enter_global(Thinker& thinker) {
    const Machine& active = machine_at(thinker.blueprint(), top_of(thinker).machine());
    if (active.is_plain) return enter_state(thinker, *active.states, active.global);
    enter_with_parents(thinker, active.global);
}

void install(Thinker& thinker, std::uint32_t machine) {
    top_of(thinker).machine() = static_cast<std::uint16_t>(machine);
    top_of(thinker).state() = machine_at(thinker.blueprint(), machine).global;
    top_of(thinker).wake_time() = 0;
}

/// Frees a list from `first` on.
void release_nodes(Chunk& chunk, std::uint32_t& first) {
    while (first != no_index) {
        const MachineNode& node = nodes_of(chunk)[first];
        if (node.role == Role::suspended) {
            List inbox = node.inbox();
            chunk.messages.clear(inbox);
        }
        nodes_of(chunk).release(std::exchange(first, node.next));
    }
}

void pause_for(Thinker& thinker, double seconds) {
    const double due = (is_oolite(thinker) ? thinker.storage().now : update_time(thinker)) + seconds;
    if (is_finite(due)) set_update_time(thinker, due);
}

[[gnu::always_inline]] inline void run_update(Thinker& thinker, const MachineStates& states) {
    const MachineState& state = states[top_of(thinker).state()];
    run(thinker, state, *state.update_in_force, Pausing::yes);
}

[[gnu::always_inline]] inline const CommandList* handler_of(const MachineStates& states, const Frame& frame,
                                                            Symbol message, Symbol qualifier) {
    const MachineState* state = &states[MachineFrame(frame).state()];
    if (state->machine != MachineFrame(frame).machine()) return nullptr;
    const CommandList* handler = nullptr;
    while ((handler = state->handlers.find(message, qualifier)) == nullptr && state->parent != no_index)
        state = &states[state->parent];
    return handler;
}

[[gnu::noinline]] bool think_with_marks(Thinker& thinker, const MachineStates& states) {
    start_loaded_marks(thinker);
    if (!send_timeouts(thinker)) return false;
    const double was_due = update_time(thinker);
    double due = was_due;
    if (!UpdateClock(thinker.storage()).starts_update(due)) return false;
    set_update_time(thinker, due);
    const auto period = thinker.over_period(was_due == 0 ? thinker.storage().settings.update_interval : due - was_due);
    run_update(thinker, states);
    return true;
}

} // namespace

void Machine::enter(Thinker& thinker) const {
    thinker.top()->sleeps = true;
    install(thinker, thinker.top()->type);
    if (is_oolite(thinker)) run(thinker, *states, &MachineState::exit);
    // EXIT may have changed the machine, and then it is that one's GLOBAL that is entered.
    if (top_of(thinker).nodes() != no_index) drop_marks_of_states(thinker);
    enter_global(thinker);
}

bool Machine::think(Thinker& thinker) const {
    const MachineState& state = (*states)[top_of(thinker).state()];
    if (state.unmarked_machine != state.machine) return think_with_marks(thinker, *states);
    if (!UpdateClock(thinker.storage()).starts_update(top_of(thinker).wake_time())) return false;
    run_update(thinker, *states);
    return true;
}

Symbol Machine::absorb(const Storage& storage, Frame& top, Symbol reply) const {
    const MachineFrame frame(top);
    for (const PlainMove& move : (*states)[frame.state()].plain_moves) {
        if (move.message != reply) continue;
        frame.state() = move.state;
        UpdateClock(storage).restart(frame.wake_time());
        return move.label;
    }
    return {};
}

bool Machine::reopen(Thinker& thinker, const CommandList& list) const {
    thinker.set_cause(list.label);
    thinker.spend(list.label);
    return true;
}

void Machine::go_on(Thinker& thinker, const CommandList& list, std::span<const Instruction> rest) const {
    if (rest.empty()) return;
    const auto nesting = thinker.inbox().nest_replies();
    run_rest(thinker, list, rest, Pausing::yes);
}

MachineUpdates::MachineUpdates(const Storage& storage) : clock_(storage) {
    if (storage.blueprint.states.front()->kind != StateKind::machine) return;
    states_ = machine_at(storage.blueprint, 0).states->data();
    machine_count_ = machine_at(storage.blueprint, 0).machine_count;
}

void Machine::exit(Thinker& thinker) const {
    if (machine_at(thinker.blueprint(), top_of(thinker).machine()).is_plain)
        run(thinker, *states, &MachineState::exit);
    else
        exit_with_parents(thinker);
}

bool Machine::has_handler(const Frame& frame, Symbol message) const {
    return handler_of(*states, frame, message, {}) != nullptr;
}

bool Machine::dispatch(Thinker& thinker, Symbol message, Symbol qualifier) const {
    const CommandList* const handler = handler_of(*states, *thinker.top(), message, qualifier);
    if (handler == nullptr) return false;
    const auto nesting = thinker.inbox().nest_replies();
    run_commands(thinker, *handler);
    return true;
}

std::optional<double> Machine::entered_at(const Chunk& chunk, const Frame& frame) const {
    const MachineFrame running(frame);
    const MachineNode* const mark = find_mark(chunk, running.nodes(), Role::entry, running.state());
    return mark != nullptr && mark->phase == Phase::running ? std::optional(mark->time()) : std::nullopt;
}

void Machine::release(Chunk& chunk, Frame& frame) const {
    release_nodes(chunk, MachineFrame(frame).nodes());
    MachineFrame(frame).suspended_count() = 0;
}

void require_machine_on_top(const Storage& storage, Slot slot) {
    if (const Frame* top = storage.top_of(slot); top == nullptr || storage.type_of(*top).kind != StateKind::machine)
        refuse_argument(
            cat("the top State of ", storage.agents.describe(storage.agents.id(slot)), " is not a Machine"));
}

void machine::set_state(Thinker& thinker, const Instruction& it) {
    const Machine& active = machine_at(thinker.blueprint(), top_of(thinker).machine());
    const std::uint32_t state =
        it.second_index == top_of(thinker).machine() ? it.index : active.state_index.find(it.name);
    if (state == no_index)
        return thinker.report(EventKind::missing,
                              cat(thinker.text(active.name), " has no state '", thinker.text(it.name), '\''));
    if (!active.is_plain) return move_with_parents(thinker, state);
    run(thinker, *active.states, &MachineState::exit);
    // EXIT may have changed the machine. If that one is plain too, the name is set all the same.
    const Machine& after = machine_at(thinker.blueprint(), top_of(thinker).machine());
    if (!after.is_plain) return;
    const std::uint32_t renamed = &after == &active ? state : after.state_index.find(it.name);
    enter_state(thinker, *active.states, renamed != no_index ? renamed : state);
}

Instruction machine::push_instruction(const Blueprint& blueprint, std::string_view name, bool switches) {
    const bool script = name.ends_with(".js");
    const std::uint32_t found = script ? blueprint.null_state : blueprint.state_index.find(Symbol::of(name));
    return {.run = push_machine,
            .name = Symbol::of(name),
            .index = found != no_index && blueprint.states[found]->kind == StateKind::machine ? found : no_index,
            .bits = (switches ? switch_bit : 0) | (script ? script_bit : 0)};
}

void machine::push_machine(Thinker& thinker, const Instruction& it) {
    const auto frame = top_of(thinker);
    Chunk& chunk = thinker.chunk();
    if (it.index == no_index) {
        thinker.report(EventKind::missing, cat("there is no machine '", thinker.text(it.name), '\''));
    } else if (frame.suspended_count() == Machine::max_suspended) {
        thinker.abandon_list();
        return thinker.report(EventKind::fault, cat("cannot push '", thinker.text(it.name),
                                                    "': ", Machine::max_suspended, " machines are already suspended"));
    } else {
        List inbox;
        if (is_oolite(thinker))
            chunk.messages.each(thinker.mind().inbox, [&](const MessageNode& node) {
                chunk.messages.push_back(inbox, chunk.messages.add(node));
            });
        const bool has_nodes = frame.nodes() != no_index;
        if (has_nodes) drop_update_mark(chunk, frame);
        MachineNode below{.next = frame.nodes(), .state = frame.state(), .machine = frame.machine()};
        below.hold(inbox);
        frame.nodes() = nodes_of(chunk).add(below);
        ++frame.suspended_count();
        if (has_nodes) fence_off_tasks(thinker);
        // The new machine should find the lanes free.
        if (has_nodes && (it.bits & switch_bit) != 0) cancel_suspended_tasks(thinker);
        install(thinker, it.index);
        if ((it.bits & script_bit) != 0) thinker.report(EventKind::script, std::string(thinker.text(it.name)));
        enter_global(thinker);
    }
    if ((it.bits & switch_bit) != 0) clear_stack(thinker, it);
}

void machine::pop_machine(Thinker& thinker, const Instruction& it) {
    const auto frame = top_of(thinker);
    if (frame.suspended_count() == 0) return;
    const double due = update_time(thinker);
    drop_all_marks(thinker);
    const MachineNode below = nodes_of(thinker.chunk())[frame.nodes()];
    nodes_of(thinker.chunk()).release(std::exchange(frame.nodes(), below.next));
    --frame.suspended_count();
    frame.machine() = below.machine;
    frame.state() = below.state;
    set_update_time(thinker, due);
    if (is_oolite(thinker)) thinker.inbox().replace(below.inbox());
    note_state(thinker, states_of(thinker));
    thinker.top_type().dispatch(thinker, it.name ? it.name : words::restarted.symbol, {});
}

void machine::clear_stack(Thinker& thinker, const Instruction& /*it*/) {
    if (top_of(thinker).suspended_count() == 0) return;
    close_suspended_scopes(thinker);
    release_nodes(thinker.chunk(), link_to_suspended(thinker.chunk(), top_of(thinker)));
    top_of(thinker).suspended_count() = 0;
    note_state(thinker, states_of(thinker));
}

void machine::pause(Thinker& thinker, const Instruction& it) { pause_for(thinker, it.number); }

void machine::random_pause(Thinker& thinker, const Instruction& it) {
    const auto& fixed = thinker.storage().draws.fraction;
    pause_for(thinker,
              it.number + (it.second_number - it.number) * (fixed ? *fixed : thinker.mind().random.fraction()));
}

void machine::end_pause(Thinker& thinker, const Instruction& /*it*/) {
    set_update_time(thinker, is_oolite(thinker) ? 0 : thinker.storage().now);
}

} // namespace mindstack
