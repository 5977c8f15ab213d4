module mindstack.machine;

import mindstack.std;

namespace mindstack {
namespace {

constexpr std::uint64_t switch_bit = 1, script_bit = 2;

using States = std::vector<MachineState>;

inline MachineFrame<Frame> top_of(Thinker& thinker) { return MachineFrame(*thinker.top()); }
bool is_oolite(const Thinker& thinker) { return thinker.storage().settings.rules == Rules::oolite; }
const States& states_of(Thinker& thinker) { return *machine_at(thinker.blueprint(), thinker.top()->type).states; }

/// Runs ENTER, UPDATE or EXIT. A state's name may outlive a change of machine, and then has no handlers.
[[gnu::always_inline]] inline void run(Thinker& thinker, const States& states, CommandList MachineState::* handler) {
    const MachineState& state = states[top_of(thinker).state()];
    if ((state.*handler).instructions.empty() || state.machine != top_of(thinker).machine()) return;
    const auto nesting = thinker.inbox().nest_replies();
    run_commands(thinker, state.*handler);
}

inline void note_state(Thinker& thinker, const States& states) {
    if (!thinker.mind().traced) return;
    const auto frame = top_of(thinker);
    thinker.trace(TraceKind::machine_state, states[frame.state()].name,
                  thinker.blueprint().states[frame.machine()]->name, frame.suspended_count());
}

[[gnu::always_inline]] inline void enter_state(Thinker& thinker, const States& states, std::uint32_t state) {
    top_of(thinker).state() = state;
    if (!is_oolite(thinker))
        top_of(thinker).next_update() = thinker.storage().now + thinker.storage().settings.update_interval;
    note_state(thinker, states);
    run(thinker, states, &MachineState::enter);
}

void install(Thinker& thinker, std::uint32_t machine) {
    top_of(thinker).machine() = static_cast<std::uint16_t>(machine);
    top_of(thinker).state() = machine_at(thinker.blueprint(), machine).global;
    top_of(thinker).next_update() = 0;
}

void release_suspended(Chunk& chunk, MachineFrame<Frame> frame) {
    while (frame.suspended() != no_index) {
        SuspendedMachine& below = chunk.kinds.of<StateKind::machine>()[frame.suspended()];
        chunk.messages.clear(below.inbox);
        chunk.kinds.of<StateKind::machine>().release(std::exchange(frame.suspended(), below.next));
    }
    frame.suspended_count() = 0;
}

void pause_for(Thinker& thinker, double seconds) {
    const double due = (is_oolite(thinker) ? thinker.storage().now : top_of(thinker).next_update()) + seconds;
    if (is_finite(due)) top_of(thinker).next_update() = due;
}

} // namespace

void Machine::enter(Thinker& thinker) const {
    thinker.top()->sleeps = true;
    install(thinker, thinker.top()->type);
    if (is_oolite(thinker)) run(thinker, *states, &MachineState::exit);
    // EXIT may have changed the machine, and then it is that one's GLOBAL that is entered.
    enter_state(thinker, *states, machine_at(thinker.blueprint(), top_of(thinker).machine()).global);
}

// Most thinks take the loop in lone_machines.cpp instead, so a change here must be made there too.
bool Machine::think(Thinker& thinker) const {
    double& due = top_of(thinker).next_update();
    const double now = thinker.storage().now, interval = thinker.storage().settings.update_interval;
    if (is_oolite(thinker)) {
        if (now <= due && due != 0) return false;
        due = now + interval;
    } else {
        if (now < due) return false;
        due = machine::next_update(due, now, interval);
    }
    run(thinker, *states, &MachineState::update);
    return true;
}

void Machine::exit(Thinker& thinker) const { run(thinker, *states, &MachineState::exit); }

bool Machine::dispatch(Thinker& thinker, Symbol message, Symbol qualifier) const {
    const MachineState& state = (*states)[top_of(thinker).state()];
    const CommandList* const handler =
        state.machine == top_of(thinker).machine() ? state.handlers.find(message, qualifier) : nullptr;
    if (handler == nullptr) return false;
    const auto nesting = thinker.inbox().nest_replies();
    run_commands(thinker, *handler);
    return true;
}

void Machine::release(Chunk& chunk, Frame& frame) const { release_suspended(chunk, MachineFrame(frame)); }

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
    run(thinker, *active.states, &MachineState::exit);
    // EXIT may have changed the machine. The name is set all the same.
    const Machine& after = machine_at(thinker.blueprint(), top_of(thinker).machine());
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
        SuspendedMachine below{.next = frame.suspended(), .state = frame.state(), .machine = frame.machine()};
        if (is_oolite(thinker))
            chunk.messages.each(thinker.mind().inbox, [&](const MessageNode& node) {
                chunk.messages.push_back(below.inbox, chunk.messages.add(node));
            });
        frame.suspended() = chunk.kinds.of<StateKind::machine>().add(below);
        ++frame.suspended_count();
        install(thinker, it.index);
        if ((it.bits & script_bit) != 0) thinker.report(EventKind::script, std::string(thinker.text(it.name)));
        enter_state(thinker, states_of(thinker), frame.state());
    }
    if ((it.bits & switch_bit) != 0) clear_stack(thinker, it);
}

void machine::pop_machine(Thinker& thinker, const Instruction& it) {
    const auto frame = top_of(thinker);
    if (frame.suspended() == no_index) return;
    const SuspendedMachine below = thinker.chunk().kinds.of<StateKind::machine>()[frame.suspended()];
    thinker.chunk().kinds.of<StateKind::machine>().release(std::exchange(frame.suspended(), below.next));
    --frame.suspended_count();
    frame.machine() = below.machine;
    frame.state() = below.state;
    if (is_oolite(thinker)) thinker.inbox().replace(below.inbox);
    note_state(thinker, states_of(thinker));
    thinker.top_type().dispatch(thinker, it.name ? it.name : words::restarted.symbol, {});
}

void machine::clear_stack(Thinker& thinker, const Instruction& /*it*/) {
    if (top_of(thinker).suspended_count() == 0) return;
    release_suspended(thinker.chunk(), top_of(thinker));
    note_state(thinker, states_of(thinker));
}

void machine::pause(Thinker& thinker, const Instruction& it) { pause_for(thinker, it.number); }

void machine::random_pause(Thinker& thinker, const Instruction& it) {
    const auto& fixed = thinker.storage().draws.fraction;
    pause_for(thinker,
              it.number + (it.second_number - it.number) * (fixed ? *fixed : thinker.mind().random.fraction()));
}

void machine::end_pause(Thinker& thinker, const Instruction& /*it*/) {
    top_of(thinker).next_update() = is_oolite(thinker) ? 0 : thinker.storage().now;
}

} // namespace mindstack
