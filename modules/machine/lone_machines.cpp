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
[[gnu::noinline]] std::size_t plan(Storage& storage, std::span<const Slot> due, std::span<Turn> turns) {
    Mind* const minds = storage.minds.data();
    const std::uint32_t* const generations = storage.agents.generations.data();
    const std::uint64_t* const keys = storage.agents.keys.data();
    // Machines are the first States, so a Frame's `type` alone tells whether it is a Machine's.
    const Machine& first_machine = machine_at(storage.blueprint, 0);
    const std::size_t machine_count = first_machine.machine_count;
    const MachineState* const states = first_machine.states->data();
    const double now = storage.now, interval = storage.settings.update_interval;

    // One level of pointers at a time, so that no pass waits for a long chain of loads.
    Pool<Frame>* frames = nullptr;
    Slot chunk_end = 0;
    std::size_t count = 0;
    for (const std::size_t most = std::min(due.size(), turns.size()); count < most; ++count) {
        const Slot slot = due[count];
        const Mind& mind = minds[slot];
        if (mind.faculties != no_index || mind.traced || mind.interval != 0) break;
        if (slot >= chunk_end) [[unlikely]] {
            frames = &storage.chunk_of(slot).frames;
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
        const MachineFrame frame(top);
        if (top.type >= machine_count || !top.is_ready() || states[frame.state()].unmarked_machine != frame.machine()) {
            count = at;
            break;
        }
        turn.update = states[frame.state()].update_in_force;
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
        storage.schedule.sleep_until(slot, top, next_update);
    }
    return count;
}

struct Progress final : UntoldThink {
    const Turn* turn = nullptr;
    const Instruction* running = nullptr;

    explicit Progress(Thinker& thinker) : UntoldThink(thinker) {}

    void tell(Thinker& thinker) override {
        const Symbol label = turn->update->label;
        enter_list(thinker, slot_of(turn->agent), turn->last_think, label);
        if (turn->first != turn->last) thinker.spend(label);
        if (running != nullptr) thinker.set_where(running->where);
    }
};

[[gnu::noinline]] void finish_with_thinker(Thinker& thinker, Progress& progress, std::span<const Instruction> rest) {
    thinker.catch_up();
    run_instructions(thinker, rest);
    progress.end_think(thinker);
}

void fill(Command& row, const Turn& turn, const Instruction& command) {
    row.agent = turn.agent;
    row.key = turn.key;
    row.name = command.name;
    row.text = command.text;
    row.number = command.number;
}

[[gnu::noinline]] void take_turns(Thinker& thinker, std::span<const Turn> turns) {
    const CommandCallback* const callbacks = thinker.blueprint().callbacks.data();
    Command row;
    CommandContext ctx(thinker, row);
    Progress progress(thinker);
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
                if (Command* const added = thinker.outbox().commands.add_blank()) fill(*added, turn, *next);
                continue;
            }
            fill(row, turn, *next);
            progress.running = next;
            thinker.guarded([&] {
                const CommandCallback& callback = callbacks[next->index];
                if (!callback) __builtin_unreachable();
                callback(ctx);
            });
            is_plain = thinker.is_behind();
        }
        if (!is_plain) finish_with_thinker(thinker, progress, {next, turn.last});
    }
}

/// Planning looks far ahead, which would be wasted on each agent of a crowd that has other kinds of State, or marks.
bool has_plain_machine(const Storage& storage, Slot slot) {
    const Frame& top = *storage.top_of(slot);
    const Machine& first_machine = machine_at(storage.blueprint, 0);
    return top.type < first_machine.machine_count && top.is_ready() &&
           (*first_machine.states)[MachineFrame(top).state()].unmarked_machine != no_index;
}

} // namespace

std::span<const Slot> think_lone_machines(Thinker& thinker, std::span<const Slot> due) {
    if (thinker.storage().settings.rules == Rules::oolite || thinker.blueprint().states[0]->kind != StateKind::machine)
        return due;
    if (!has_plain_machine(thinker.storage(), due.front())) return due;
    std::array<Turn, 64> turns;
    for (std::size_t count = turns.size(); count == turns.size(); due = due.subspan(count)) {
        count = plan(thinker.storage(), due, turns);
        take_turns(thinker, std::span(turns).first(count));
    }
    return due;
}

} // namespace mindstack
