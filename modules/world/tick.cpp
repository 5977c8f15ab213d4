module mindstack.world;

import mindstack.std;

// The five steps of a tick: Index, Sense, Score, Think and Commit.
namespace mindstack {
namespace {

/// Slots whose agents go through the steps together, so that their data stays in the cache from one to the next.
constexpr Slot block_slots = 1024;
constexpr Slot run_slots = 32;

/// How many of a run of wake times have come. It is written for the compiler to vectorise.
inline std::int64_t count_due(const double* wake_times, double now) {
    std::int64_t count = 0;
    for (Slot at = 0; at < run_slots; ++at) count += wake_times[at] <= now ? 1 : 0;
    return count;
}

/// Calls `work(due, end)` for each block of a shift, with its slots that are due, if it has any.
template <class Work>
void each_block(const Storage& storage, const Shift& shift, double now, Work work) {
    std::array<Slot, block_slots> due;
    const double* const wake_times = storage.schedule.wake_times().data();
    const auto next_run = [&](Slot from) { return storage.agents.live.next(from) / run_slots * run_slots; };
    for (Slot run = next_run(shift.first); run < shift.last;) {
        const Slot end = std::min(shift.last, run + block_slots);
        std::size_t count = 0;
        for (; run < end; run = next_run(run + run_slots)) {
            // Sleepers lie together, and so do agents that think in step.
            const std::int64_t in_run = end - run >= run_slots ? count_due(wake_times + run, now) : -1;
            if (in_run == run_slots) {
                for (Slot at = 0; at < run_slots; ++at) due[count + at] = run + at;
                count += run_slots;
            } else if (in_run != 0) {
                // Without a branch, which staggered agents would defeat.
                for (Slot slot = run; slot < std::min(end, run + run_slots); ++slot) {
                    due[count] = slot;
                    count += wake_times[slot] <= now ? 1 : 0;
                }
            }
        }
        if (count != 0) work(std::span<const Slot>(due).first(count), end);
    }
}

template <class T>
void prefetch(const T& object) {
    constexpr std::size_t cache_line = 64;
    const auto* const bytes = reinterpret_cast<const char*>(&object);
    for (std::size_t at = 0; at < sizeof(T) - 1; at += cache_line) __builtin_prefetch(bytes + at);
    __builtin_prefetch(bytes + sizeof(T) - 1);
}

template <class Node>
void prefetch(const Pool<Node>& pool, std::uint32_t node) {
    if (node != no_index) prefetch(pool[node]);
}

template <class Node>
void prefetch(const Pool<Node>& pool, List nodes) {
    prefetch(pool, nodes.first);
    if (nodes.last != nodes.first) prefetch(pool, nodes.last);
}

/// What tells whether an agent is alive, and what a row says of it.
void prefetch_identity(const Population& columns, Slot slot) {
    if (slot >= columns.slots()) return;
    __builtin_prefetch(&columns.generations[slot]);
    __builtin_prefetch(&columns.tags[slot]);
    __builtin_prefetch(&columns.keys[slot]);
}

/// Few of a crowd are due in one tick, so their data lies far apart. Fetching it for all of them, a level of pointers
/// at a time, overlaps the waits for memory that would otherwise be most of a think.
void warm(const Storage& storage, std::span<const Prepared> agents, const NeighborLists& lists) {
    const Population& columns = storage.agents;
    for (const Prepared& agent : agents) {
        prefetch(storage.minds[agent.slot]);
        if (agent.list != no_index) __builtin_prefetch(lists[agent.list].data());
    }
    for (const Prepared& agent : agents) {
        const Mind& mind = storage.minds[agent.slot];
        const Chunk& chunk = storage.chunk_of(agent.slot);
        prefetch(chunk.frames, mind.top);
        prefetch(chunk.faculties, mind.faculties);
    }
    for (const Prepared& agent : agents) {
        const Mind& mind = storage.minds[agent.slot];
        const Chunk& chunk = storage.chunk_of(agent.slot);
        const Faculties& faculties = chunk.faculties[mind.faculties];
        prefetch(chunk.messages, chunk.frames[mind.top].payload);
        prefetch(chunk.tasks, faculties.tasks);
        prefetch(chunk.tasks, faculties.ended_tasks);
        prefetch(chunk.last_uses, faculties.last_uses);
        __builtin_prefetch(&columns.positions[agent.slot]);
        __builtin_prefetch(&columns.facings[agent.slot]);
        __builtin_prefetch(&columns.keys[agent.slot]);
        __builtin_prefetch(&columns.generations[agent.slot]);
    }
    for (const Prepared& agent : agents) {
        const Chunk& chunk = storage.chunk_of(agent.slot);
        const List uses = storage.faculties_of(agent.slot)->last_uses;
        if (uses.first != uses.last) prefetch(chunk.last_uses, chunk.last_uses[uses.first].next);
        if (const std::uint32_t payload = chunk.frames[storage.minds[agent.slot].top].payload; payload != no_index)
            prefetch_identity(columns, slot_of(chunk.messages[payload].message.subject));
        if (agent.list != no_index)
            for (const Slot other : lists[agent.list]) __builtin_prefetch(&columns.factions[other]);
    }
}

void list_needs(const Storage& storage, Shift& shift, double now) {
    each_block(storage, shift, now, [&](std::span<const Slot> due, Slot) {
        for (const Slot slot : due) prefetch(storage.minds[slot]);
        for (const Slot slot : due) {
            const Mind& mind = storage.minds[slot];
            if (mind.faculties == no_index) continue;
            bool needs_list = storage.archetype_of(slot).sight.range > 0;
            if (!needs_list) {
                const Brain* const brain = top_brain(storage, slot);
                if (brain == nullptr) continue;
                needs_list = brain->compiled.needs_neighbors;
            }
            shift.prepared.push_back(
                {.slot = slot, .list = needs_list ? static_cast<std::uint32_t>(shift.listed.size()) : no_index});
            if (!needs_list) continue;
            shift.listed.push_back(slot);
            shift.rule_of.push_back(mind.archetype);
        }
    });
}

void look_around(const Storage& storage, std::span<Prepared> agents, const NeighborLists& lists,
                 std::vector<Glimpse>& glimpses) {
    for (Prepared& agent : agents) {
        agent.first_glimpse = static_cast<std::uint32_t>(glimpses.size());
        if (storage.archetype_of(agent.slot).sight.range > 0) look(storage, agent.slot, lists[agent.list], glimpses);
        agent.glimpses = static_cast<std::uint32_t>(glimpses.size()) - agent.first_glimpse;
    }
}

/// All that comes before the top State's think.
void take_stock(Shift& shift, std::span<const Glimpse> glimpses, bool asks, bool scored_as_stopped) {
    Thinker& thinker = shift.thinker;
    Faculties& faculties = thinker.faculties();
    auto scored = Brain::Basis::of(thinker);
    if (scored_as_stopped) scored.running = no_index;
    const auto brain = [&]() -> const Brain& { return static_cast<const Brain&>(thinker.top_type()); };
    faculties.barred_rung = no_rung;
    if (!faculties.ended_tasks.empty()) thinker.stack().unsettle();
    thinker.stack().settle();
    perceive(thinker, glimpses, asks);
    // Decay is left out: it is slow and steady, and would have every alert agent scored twice in each think.
    const bool is_outdated = thinker.top()->scored && brain().is_outdated(thinker, scored);
    thinker.alert().decay();
    thinker.stack().follow_ladder();
    if (is_outdated && thinker.top()->scored) thinker.choice = shift.scoring.score_again(brain());
}

} // namespace

Shift::Shift(const Blueprint& blueprint, Storage& storage) : thinker(storage), scoring(blueprint, thinker) {}

void Simulation::divide_work() {
    // Several shifts for each thread even out the load when the busy agents lie together.
    constexpr std::uint32_t shifts_per_thread = 4;
    const std::uint32_t slots = storage.agents.slots(), threads = host->jobs.threads();
    const std::uint64_t chunks = (slots + Chunk::slots - 1) / Chunk::slots;
    shifts_in_use_ =
        threads == 1 ? 1
                     : static_cast<std::uint32_t>(std::clamp<std::uint64_t>(chunks, 1, threads * shifts_per_thread));
    while (shifts_.size() < shifts_in_use_) shifts_.push_back(std::make_unique<Shift>(*blueprint, storage));
    const auto boundary = [&](std::uint32_t shift) {
        return std::min(slots, static_cast<Slot>(chunks * shift / shifts_in_use_) * Chunk::slots);
    };
    for (std::uint32_t index = 0; index < shifts_in_use_; ++index) {
        Shift& shift = *shifts_[index];
        shift.first = boundary(index);
        shift.last = boundary(index + 1);
        shift.prepared.clear();
        shift.listed.clear();
        shift.rule_of.clear();
        shift.glimpses.clear();
    }
}

template <class Work>
void Simulation::each_shift(bool in_parallel, Work work) {
    if (in_parallel) return host->jobs.run(shifts_in_use_, [&](std::uint32_t shift) { work(*shifts_[shift]); });
    for (std::uint32_t shift = 0; shift < shifts_in_use_; ++shift) work(*shifts_[shift]);
}

void Simulation::find_neighbors(double now) {
    each_shift(true, [&](Shift& shift) { list_needs(storage, shift, now); });
    listed_.clear();
    rule_of_.clear();
    each_shift(false, [&](Shift& shift) {
        for (Prepared& agent : shift.prepared)
            if (agent.list != no_index) agent.list += static_cast<std::uint32_t>(listed_.size());
        listed_.insert(listed_.end(), shift.listed.begin(), shift.listed.end());
        rule_of_.insert(rule_of_.end(), shift.rule_of.begin(), shift.rule_of.end());
    });
    if (listed_.empty()) return;
    storage.neighborhood.find_all(listed_, rule_of_, storage.settings.max_neighbor_entries, host->jobs, lists_);
}

inline void Simulation::think(Shift& shift, Slot slot, const Prepared* prepared) {
    Thinker& thinker = shift.thinker;
    thinker.begin_think(slot);
    if (thinker.has_faculties()) {
        std::span<const Glimpse> glimpses;
        if (prepared != nullptr) {
            glimpses = std::span(shift.glimpses).subspan(prepared->first_glimpse, prepared->glimpses);
            if (prepared->list != no_index) thinker.own().set_neighbors(lists_[prepared->list]);
            thinker.top()->scored = prepared->scored && thinker.top()->is_ready();
            thinker.choice = prepared->choice;
        }
        take_stock(shift, glimpses, host->surroundings.asks_later(storage),
                   prepared != nullptr && prepared->scored_as_stopped);
    }
    thinker.stack().settle();
    thinker.end_think(thinker.top_type().think(thinker));
}

void Simulation::sense_score_and_think() {
    const Scoped reading_only(storage.in_think_step, true);
    const bool parallel_think = thinks_in_parallel_, parallel_score = blueprint->inputs_are_thread_safe;
    const bool one_thread = shifts_in_use_ == 1;
    // Nothing that an agent reads changes while others think, so the steps can be taken a block at a time. They are
    // taken whole only where they need different threads, or for a host that wants its queries in large batches.
    const bool looks_first = static_cast<bool>(host->surroundings.callback) || (!one_thread && !parallel_think);
    const bool scores_first = !one_thread && !(parallel_think && parallel_score);
    if (looks_first) {
        each_shift(true, [&](Shift& shift) { look_around(storage, shift.prepared, lists_, shift.glimpses); });
        each_shift(false, [&](Shift& shift) { host->surroundings.check_lines_of_sight(thinker(), shift.glimpses); });
    }
    if (scores_first && has_brains_)
        each_shift(parallel_score, [&](Shift& shift) { shift.scoring.score(shift.prepared, lists_); });
    each_shift(parallel_think, [&](Shift& shift) {
        std::span<Prepared> left = shift.prepared;
        each_block(storage, shift, storage.now, [&](std::span<const Slot> due, Slot end) {
            const std::span<Prepared> block(left.begin(), std::ranges::lower_bound(left, end, {}, &Prepared::slot));
            left = left.subspan(block.size());
            if (due.size() < block_slots / 2) warm(storage, block, lists_);
            if (!looks_first) look_around(storage, block, lists_, shift.glimpses);
            if (!scores_first && has_brains_) shift.scoring.score(block, lists_);
            for (const Prepared& agent : block) prefetch_identity(storage.agents, agent.choice.target);
            auto next = block.begin();
            for (; !due.empty(); due = due.subspan(1)) {
                if (storage.minds[due.front()].faculties == no_index) due = think_lone_machines(shift.thinker, due);
                if (due.empty()) break;
                think(shift, due.front(), next != block.end() && next->slot == due.front() ? &*next++ : nullptr);
            }
        });
    });
}

void Simulation::tick(double dt) {
    const double now = storage.now + dt;
    if (dt < 0 || !is_finite(now))
        refuse_argument(cat("a tick needs a finite number of seconds, at least 0, not ", dt));
    const Scoped busy(host->busy, true);
    divide_work();
    // This may meet the limit on entries, so it comes before anything changes.
    if (storage.has_faculties()) find_neighbors(now);
    if (storage.now == 0) storage.agents.lineage.era = storage.agents.lineage.history;
    storage.now = now;
    if (!outbox().sounds.waiting().empty())
        host->surroundings.carry(thinker(), outbox().sounds.drain(outbox().sounds.limit), host->jobs);
    sense_score_and_think();
    for (std::uint32_t shift = 1; shift < shifts_in_use_; ++shift) outbox().take_from(shifts_[shift]->thinker.outbox());
    storage.apply(outbox().writes);
    if (!outbox().new_names.empty()) storage.names.add_all(std::exchange(outbox().new_names, {}));
    commit();
}

void Simulation::deliver_envelopes() {
    while (!outbox().envelopes.empty()) {
        round_.assign(outbox().envelopes.begin(), outbox().envelopes.end());
        outbox().envelopes.clear();
        for (Envelope& envelope : round_) {
            if (!storage.agents.is_alive(envelope.to)) continue;
            if (!envelope.priority) {
                visit(
                    slot_of(envelope.to), [&](Thinker& thinker) { thinker.inbox().post(envelope.message); },
                    envelope.message.name);
                continue;
            }
            if (envelope.chain == no_index) {
                envelope.chain = static_cast<std::uint32_t>(chain_steps_.size());
                chain_steps_.push_back(0);
            }
            std::uint32_t& steps = chain_steps_[envelope.chain];
            if (steps == no_index) continue;
            const auto chain = thinker().in_chain(envelope.chain);
            visit(
                slot_of(envelope.to),
                [&](Thinker& thinker) {
                    thinker.take_over_chain(steps);
                    thinker.inbox().send_priority(envelope.message);
                },
                envelope.message.name);
            // One fault is enough for a chain that has spent its budget.
            steps = thinker().is_spent() ? no_index : thinker().steps();
        }
    }
    chain_steps_.clear();
}

void Simulation::remove(Slot slot) {
    if (storage.minds[slot].leaving) return;
    --storage.head_counts[storage.minds[slot].archetype];
    visit(slot, [](Thinker& thinker) { thinker.stack().dismantle(); }, words::removal.symbol);
    storage.minds[slot].leaving = true;
    leaving_.push_back(slot);
}

void Simulation::commit() {
    Outbox& out = outbox();
    for (deliver_envelopes(); !out.removals.empty(); deliver_envelopes()) {
        removing_.assign(out.removals.begin(), out.removals.end());
        out.removals.clear();
        for (const AgentId agent : removing_) {
            if (!storage.agents.is_alive(agent) || storage.minds[slot_of(agent)].leaving) continue;
            remove(slot_of(agent));
            out.commands.add({.agent = agent, .key = storage.agents.key_of(agent), .kind = CommandKind::removed});
        }
    }
    storage.free_slots(leaving_);
    leaving_.clear();
    for (const TraceRecord& record : out.trace) host->trace.add(record);
    out.trace.clear();
    report_overflow();
}

void Simulation::report_overflow() {
    Outbox& out = outbox();
    const auto report_dropped = [&](std::size_t& dropped, std::string_view what) {
        if (dropped == 0) return;
        out.events.add(
            {.kind = EventKind::dropped,
             .time = storage.now,
             .message = cat(std::exchange(dropped, 0), ' ', what, " were dropped, since ",
                            storage.settings.max_commands, " are waiting; drain them, or raise max_commands")});
    };
    report_dropped(out.commands.dropped, "commands");
    report_dropped(out.queries.dropped, "queries");
    report_dropped(out.sounds.dropped, "sounds");
}

} // namespace mindstack
