module mindstack.machine;

import mindstack.std;

// The think of an agent that has only a Machine. It repeats the common case of begin_think, Machine::think,
// run_commands and end_think, with all that is the same for every agent taken out of the loop. Traced agents never come
// this way, so the tests that compare traced and untraced Worlds compare the two.
namespace mindstack {
namespace {

/// An agent's pointers, followed ahead of time so that the waits for them overlap.
struct Turn {
    Mind* mind;
    Chunk* chunk;
    Frame* top;
    const Instruction *first, *last;
    const Symbol* label;
    AgentId agent;
    std::uint64_t key;
};

/// Fills turns for the first of `due`, up to one that must take the general way, and gives their number.
std::size_t plan(Runtime& world, std::span<const Slot> due, std::span<Turn> turns) {
    const MachineState* states = nullptr;
    std::size_t count = 0;
    for (; count < std::min(due.size(), turns.size()); ++count) {
        const Slot slot = due[count];
        Mind& mind = world.minds[slot];
        Chunk& chunk = world.chunk_of(slot);
        Frame& top = chunk.frames[mind.top];
        if (mind.extras != no_index || mind.traced || mind.interval != 0 || !top.sleeps || !top.is_ready()) break;
        if (states == nullptr) states = machine_at(world.blueprint, top.type).states->data();
        const MachineState& state = states[top.place];
        if (state.machine != top.machine) break;
        const auto& update = state.update.instructions;
        turns[count] = {&mind,
                        &chunk,
                        &top,
                        update.data(),
                        update.data() + update.size(),
                        &state.update.label,
                        world.agents.id(slot),
                        world.agents.keys[slot]};
    }
    return count;
}

[[gnu::noinline]] void run_aimed(Thinker& thinker, const Instruction& command) {
    thinker.run_host_command(thinker.row(command.name, command.text, command.number, thinker.target()), command.index);
}

void take_turns(Thinker& thinker, std::span<const Turn> turns) {
    Runtime& world = thinker.world;
    const double now = world.now, interval = world.settings.update_interval;
    double* const wake_times = world.wake_times.data();
    const CommandCallback* const callbacks = thinker.blueprint.callbacks.data();
    Command row;
    CommandContext ctx(thinker, row);
    bool disturbed = true; // Something that `begin` resets has been used.
    for (const Turn& turn : turns) {
        Mind& mind = *turn.mind;
        Frame& top = *turn.top;
        const Slot slot = slot_of(turn.agent);
        if (disturbed) [[unlikely]]
            thinker.begin(slot, {});
        thinker.slot = slot;
        thinker.mind = &mind;
        thinker.chunk = turn.chunk;
        thinker.top = &top;
        thinker.dt = now - std::exchange(mind.last_think, now);
        mind.fresh = false;
        top.time = machine::next_update(top.time, now, interval);

        thinker.steps = thinker.nesting = 0;
        if (turn.first != turn.last) thinker.spend(*turn.label);
        thinker.cause = *turn.label;
        thinker.nesting = 1;
        thinker.nests_replies = true;
        row.agent = turn.agent;
        row.key = turn.key;
        for (const Instruction& instruction : std::span(turn.first, turn.last)) {
            thinker.where = instruction.where;
            if (instruction.run != nullptr) {
                instruction.run(thinker, instruction);
                if (std::exchange(thinker.abandon_list, false)) break;
            } else if (top.payload != no_index) [[unlikely]] {
                run_aimed(thinker, instruction);
            } else {
                row.name = instruction.name;
                row.text = instruction.text;
                row.number = instruction.number;
                if (instruction.index == no_index)
                    thinker.out.commands.add(row);
                else
                    thinker.guarded([&] { callbacks[instruction.index](ctx); });
            }
        }
        thinker.nesting = 0;
        thinker.nests_replies = false;
        thinker.settle();
        disturbed = thinker.is_cut_short() || thinker.known_neighbors || mind.inbox_count != 0 ||
                    mind.extras != no_index || thinker.top != &top || !top.sleeps;
        if (disturbed) [[unlikely]] {
            thinker.cause = words::think.symbol;
            thinker.where = {};
            thinker.end_think(true);
        } else {
            wake_times[slot] = top.time;
        }
    }
}

} // namespace

std::span<const Slot> think_lone_machines(Thinker& thinker, std::span<const Slot> due) {
    if (thinker.world.settings.rules == Rules::oolite) return due;
    std::array<Turn, 64> turns;
    for (std::size_t count = turns.size(); count == turns.size(); due = due.subspan(count)) {
        count = plan(thinker.world, due, turns);
        take_turns(thinker, std::span(turns).first(count));
    }
    return due;
}

} // namespace mindstack
