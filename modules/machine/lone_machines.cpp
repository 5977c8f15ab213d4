module mindstack.machine;

import mindstack.std;

// The think of an agent that has only a Machine. It does what begin_think, Machine::think and end_think would, but
// leaves the Thinker out for as long as the update holds only host commands that do not use their context. Traced
// agents never come this way, so the tests that compare traced and untraced Worlds compare the two.
namespace mindstack {
namespace {

/// An agent's pointers, followed ahead of time so that the waits for them overlap.
struct Turn {
    Frame* top;
    const CommandList* update;
    const Instruction *first, *last;
    AgentId agent;
    std::uint64_t key;
    double last_think;
    bool is_plain; ///< It has no target and no messages.
};

/// Starts the thinks of the first of `due`, up to one that must take the general way, and gives their number.
[[gnu::noinline]] std::size_t plan(Runtime& world, std::span<const Slot> due, std::span<Turn> turns) {
    Mind* const minds = world.minds.data();
    const std::uint32_t* const generations = world.agents.generations.data();
    const std::uint64_t* const keys = world.agents.keys.data();
    double* const wake_times = world.wake_times.data();
    const MachineState* const states = machine_at(world.blueprint, 0).states->data(); // Machines are the first States.
    const double now = world.now, interval = world.settings.update_interval;

    // One level of pointers at a time, so that no pass waits for a long chain of loads.
    Pool<Frame>* frames = nullptr;
    Slot chunk_end = 0;
    std::size_t count = 0;
    for (const std::size_t most = std::min(due.size(), turns.size()); count < most; ++count) {
        const Slot slot = due[count];
        const Mind& mind = minds[slot];
        if (mind.extras != no_index || mind.traced || mind.interval != 0) break;
        if (slot >= chunk_end) [[unlikely]] {
            frames = &world.chunk_of(slot).frames;
            chunk_end = (slot / Chunk::slots + 1) * Chunk::slots;
        }
        Turn& turn = turns[count];
        turn.top = &(*frames)[mind.top];
        turn.agent = make_agent_id(slot, generations[slot]);
        turn.key = keys[slot];
        turn.is_plain = mind.inbox_count == 0;
    }
    for (std::size_t at = 0; at < count; ++at) {
        Turn& turn = turns[at];
        const Frame& top = *turn.top;
        if (!top.sleeps || !top.is_ready() || states[top.place].machine != top.machine) {
            count = at;
            break;
        }
        turn.update = &states[top.place].update;
        if (top.payload != no_index) turn.is_plain = false;
    }
    for (Turn& turn : turns.first(count)) {
        const Slot slot = slot_of(turn.agent);
        Frame& top = *turn.top;
        const double next_update = machine::next_update(top.time, now, interval);
        turn.first = turn.update->instructions.data();
        turn.last = turn.first + turn.update->instructions.size();
        turn.last_think = std::exchange(minds[slot].last_think, now);
        minds[slot].fresh = false;
        wake_times[slot] = top.time = next_update;
    }
    return count;
}

struct Progress final : UntoldThink {
    const Turn* turn = nullptr;
    const Instruction* running = nullptr;

    void tell(Thinker& thinker) override {
        const Symbol label = turn->update->label;
        thinker.begin(slot_of(turn->agent), label);
        thinker.dt = thinker.world.now - turn->last_think;
        thinker.nesting = 1;
        thinker.nests_replies = true;
        if (turn->first != turn->last) thinker.spend(label);
        if (running != nullptr) thinker.where = running->where;
    }
};

[[gnu::noinline]] void finish_with_thinker(Thinker& thinker, std::span<const Instruction> rest) {
    thinker.catch_up();
    run_instructions(thinker, rest);
    thinker.nesting = 0;
    thinker.nests_replies = false;
    thinker.cause = words::think.symbol;
    thinker.where = {};
    thinker.end_think(true);
}

void fill(Command& row, const Turn& turn, const Instruction& command) {
    row.agent = turn.agent;
    row.key = turn.key;
    row.name = command.name;
    row.text = command.text;
    row.number = command.number;
}

[[gnu::noinline]] void take_turns(Thinker& thinker, std::span<const Turn> turns) {
    const CommandCallback* const callbacks = thinker.blueprint.callbacks.data();
    Command row;
    CommandContext ctx(thinker, row);
    Progress progress;
    const Scoped<UntoldThink*> untold(thinker.untold, &progress);
    for (const Turn& turn : turns) {
        progress.turn = &turn;
        const Instruction* next = turn.first;
        bool is_plain = turn.is_plain;
        for (; is_plain && next != turn.last; ++next) {
            if (next->run != nullptr) {
                is_plain = false;
                break;
            }
            if (next->index == no_index) {
                if (Command* const added = thinker.out.commands.add_blank()) fill(*added, turn, *next);
                continue;
            }
            fill(row, turn, *next);
            progress.running = next;
            thinker.guarded([&] {
                const CommandCallback& callback = callbacks[next->index];
                if (!callback) __builtin_unreachable();
                callback(ctx);
            });
            is_plain = thinker.untold != nullptr;
        }
        if (is_plain) continue;
        finish_with_thinker(thinker, {next, turn.last});
        thinker.untold = &progress;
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
