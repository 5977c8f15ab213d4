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
    Symbol label;
    AgentId agent;
    std::uint64_t key;
    double dt;
};

/// Starts the thinks of the first of `due`, up to one that must take the general way, and gives their number.
[[gnu::noinline]] std::size_t plan(Runtime& world, std::span<const Slot> due, std::span<Turn> turns) {
    Mind* const minds = world.minds.data();
    const std::uint32_t* const generations = world.agents.generations.data();
    const std::uint64_t* const keys = world.agents.keys.data();

    Chunk* chunk = nullptr;
    Slot chunk_end = 0;
    std::size_t count = 0;
    const std::size_t most = std::min(due.size(), turns.size());
    for (; count < most; ++count) {
        const Slot slot = due[count];
        if (slot >= chunk_end) [[unlikely]] {
            chunk = &world.chunk_of(slot);
            chunk_end = (slot / Chunk::slots + 1) * Chunk::slots;
        }
        Mind& mind = minds[slot];
        if (mind.extras != no_index || mind.traced || mind.interval != 0) break;
        Turn& turn = turns[count];
        turn.mind = &mind;
        turn.chunk = chunk;
        turn.top = &chunk->frames[mind.top];
        turn.agent = make_agent_id(slot, generations[slot]);
        turn.key = keys[slot];
    }
    const MachineState* const states = machine_at(world.blueprint, 0).states->data(); // Machines are the first States.
    const double now = world.now, interval = world.settings.update_interval;
    for (std::size_t at = 0; at < count; ++at) {
        Turn& turn = turns[at];
        Mind& mind = *turn.mind;
        Frame& top = *turn.top;
        if (!top.sleeps || !top.is_ready()) return at;

        const MachineState& state = states[top.place];
        if (state.machine != top.machine) return at;
        turn.first = state.update.instructions.data();
        turn.last = turn.first + state.update.instructions.size();
        turn.label = state.update.label;
        turn.dt = now - std::exchange(mind.last_think, now);
        mind.fresh = false;
        top.time = machine::next_update(top.time, now, interval);
    }
    return count;
}

[[gnu::noinline]] void run_aimed(Thinker& thinker, const Instruction& command) {
    thinker.run_host_command(thinker.row(command.name, command.text, command.number, thinker.target()), command.index);
}

[[gnu::noinline]] void take_turns(Thinker& thinker, std::span<const Turn> turns) {
    Runtime& world = thinker.world;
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
        thinker.dt = turn.dt;

        thinker.steps = 0;
        if (turn.first != turn.last) thinker.spend(turn.label);
        thinker.cause = turn.label;
        thinker.nesting = 1;
        thinker.nests_replies = true;
        row.agent = turn.agent;
        row.key = turn.key;
        for (const Instruction *next = turn.first, *const last = turn.last; next != last; ++next) {
            const Instruction& instruction = *next;
            thinker.where = instruction.where;
            if (instruction.run != nullptr) [[unlikely]] {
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
                    thinker.guarded([&] {
                        const CommandCallback& callback = callbacks[instruction.index];
                        if (!callback) __builtin_unreachable();
                        callback(ctx);
                    });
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
    if (thinker.world.settings.rules == Rules::oolite || thinker.blueprint.states[0]->kind != StateKind::machine)
        return due;
    std::array<Turn, 64> turns;
    for (std::size_t count = turns.size(); count == turns.size(); due = due.subspan(count)) {
        count = plan(thinker.world, due, turns);
        take_turns(thinker, std::span(turns).first(count));
    }
    return due;
}

} // namespace mindstack
