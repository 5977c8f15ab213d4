module mindstack.world;

import mindstack.std;

// The five steps of a tick: Index, Sense, Score, Think and Commit.
namespace mindstack {
namespace {

/// Calls `visit` for each slot of a shift that is due, in order.
template <class Visit>
inline void each_due(const Runtime& world, const Shift& shift, double now, Visit visit) {
    const double* const wake_times = world.wake_times.data();
    for (Slot slot = shift.first, last = shift.last; slot < last; ++slot)
        if (wake_times[slot] <= now) visit(slot);
}

void list_needs(const Runtime& world, Shift& shift, double now) {
    each_due(world, shift, now, [&](Slot slot) {
        const Mind& mind = world.minds[slot];
        if (mind.extras == no_index) return;
        Prepared agent{.slot = slot};
        bool needs_list = world.archetype_of(slot).sight.range > 0;
        const std::uint16_t top = world.chunk_of(slot).frames[mind.top].type;
        if (const StateType& type = *world.blueprint.states[top]; type.kind == StateKind::brain) {
            agent.brain = top;
            needs_list = needs_list || static_cast<const Brain&>(type).compiled.needs_neighbors;
        }
        if (needs_list) {
            agent.list = static_cast<std::uint32_t>(shift.listed.size());
            shift.listed.push_back(slot);
        }
        if (needs_list || agent.brain != no_index) shift.prepared.push_back(agent);
    });
}

void look_around(const Runtime& world, Shift& shift, const NeighborLists& lists) {
    for (Prepared& agent : shift.prepared) {
        if (agent.list != no_index) agent.list += shift.first_list;
        if (world.archetype_of(agent.slot).sight.range > 0) look(world, agent.slot, lists[agent.list], shift.glimpses);
        agent.glimpses_end = static_cast<std::uint32_t>(shift.glimpses.size());
    }
}

/// All that comes before the top State's think.
void take_stock(Thinker& thinker, std::span<const Glimpse> glimpses, bool asks) {
    Extras& more = thinker.extras();
    more.barred_rung = no_rung;
    if (!more.ended_tasks.empty()) thinker.unsettle();
    thinker.settle();
    perceive(thinker, glimpses, asks);
    thinker.decay_alert();
    thinker.check_ladder();
}

} // namespace

Shift::Shift(const Program& program, Runtime& world) : thinker(world), scoring(program, thinker) {}

void Simulation::divide_work() {
    // Several shifts for each thread even out the load when the busy agents lie together.
    constexpr std::uint32_t shifts_per_thread = 4;
    const std::uint32_t slots = world.agents.slots(), threads = host->jobs.threads();
    const std::uint64_t chunks = (slots + Chunk::slots - 1) / Chunk::slots;
    shifts_in_use_ =
        threads == 1 ? 1
                     : static_cast<std::uint32_t>(std::clamp<std::uint64_t>(chunks, 1, threads * shifts_per_thread));
    while (shifts_.size() < shifts_in_use_) shifts_.push_back(std::make_unique<Shift>(*program, world));
    const auto boundary = [&](std::uint32_t shift) {
        return std::min(slots, static_cast<Slot>(chunks * shift / shifts_in_use_) * Chunk::slots);
    };
    for (std::uint32_t index = 0; index < shifts_in_use_; ++index) {
        Shift& shift = *shifts_[index];
        shift.first = boundary(index);
        shift.last = boundary(index + 1);
        shift.prepared.clear();
        shift.listed.clear();
        shift.glimpses.clear();
    }
}

template <class Work>
void Simulation::each_shift(bool in_parallel, Work work) {
    if (in_parallel) return host->jobs.run(shifts_in_use_, [&](std::uint32_t shift) { work(*shifts_[shift]); });
    for (std::uint32_t shift = 0; shift < shifts_in_use_; ++shift) work(*shifts_[shift]);
}

void Simulation::find_neighbors(double now) {
    each_shift(true, [&](Shift& shift) { list_needs(world, shift, now); });
    listed_.clear();
    each_shift(false, [&](Shift& shift) {
        shift.first_list = static_cast<std::uint32_t>(listed_.size());
        listed_.insert(listed_.end(), shift.listed.begin(), shift.listed.end());
    });
    if (listed_.empty()) return;
    rule_of_.resize(listed_.size());
    std::ranges::transform(listed_, rule_of_.begin(), [&](Slot slot) { return world.minds[slot].archetype; });
    world.grid(&host->jobs)
        .find_all(listed_, rule_of_, world.neighbor_rules, world.settings.max_neighbor_entries, host->jobs, lists_);
}

void Simulation::think(Shift& shift) {
    Thinker& thinker = shift.thinker;
    const double now = world.now;
    const bool asks = host->surroundings.asks_later(world);
    auto prepared = shift.prepared.begin();
    std::uint32_t glimpses_begin = 0;
    each_due(world, shift, now, [&](Slot slot) {
        thinker.begin(slot, words::think.symbol);
        Mind& mind = *thinker.mind;
        thinker.dt = now - std::exchange(mind.last_think, now);
        mind.fresh = false;
        if (mind.extras != no_index) {
            std::span<const Glimpse> glimpses;
            if (prepared != shift.prepared.end() && prepared->slot == slot) {
                glimpses = std::span(shift.glimpses).subspan(glimpses_begin, prepared->glimpses_end - glimpses_begin);
                glimpses_begin = prepared->glimpses_end;
                if (prepared->list != no_index) thinker.known_neighbors = lists_[prepared->list];
                thinker.top->scored = prepared->brain != no_index;
                thinker.choice = prepared->choice;
                ++prepared;
            }
            take_stock(thinker, glimpses, asks);
        }
        thinker.settle();
        thinker.think_top();
        if (mind.extras != no_index && !thinker.extras().tasks.empty()) thinker.run_tasks();
        thinker.end();
    });
}

void Simulation::tick(double dt) {
    const double now = world.now + dt;
    if (dt < 0 || !is_finite(now))
        refuse_argument(cat("a tick needs a finite number of seconds, at least 0, not ", dt));
    const Scoped busy(host->busy, true);
    divide_work();
    // This may meet the limit on entries, so it comes before anything changes.
    const bool prepares = world.has_extras();
    if (prepares) find_neighbors(now);
    world.now = now;
    if (!outbox().sounds.waiting().empty())
        host->surroundings.carry(thinker(), outbox().sounds.drain(outbox().sounds.limit), host->jobs);
    {
        const Scoped reading_only(world.in_think_step, true);
        if (prepares) {
            each_shift(true, [&](Shift& shift) { look_around(world, shift, lists_); });
            each_shift(false,
                       [&](Shift& shift) { host->surroundings.check_lines_of_sight(thinker(), shift.glimpses); });
            if (program->has_brains)
                each_shift(program->inputs_are_thread_safe,
                           [&](Shift& shift) { shift.scoring.score(shift.prepared, lists_); });
        }
        each_shift(world.blueprint.thread_safe, [&](Shift& shift) { think(shift); });
    }
    for (std::uint32_t shift = 1; shift < shifts_in_use_; ++shift) outbox().take_from(shifts_[shift]->thinker.out);
    world.apply(outbox().writes);
    if (!outbox().new_names.empty()) world.names.add_all(std::exchange(outbox().new_names, {}));
    commit();
}

void Simulation::deliver_envelopes() {
    while (!outbox().envelopes.empty()) {
        round_.assign(outbox().envelopes.begin(), outbox().envelopes.end());
        outbox().envelopes.clear();
        for (Envelope& envelope : round_) {
            if (!world.agents.is_alive(envelope.to)) continue;
            if (!envelope.priority) {
                visit(
                    slot_of(envelope.to), [&](Thinker& thinker) { thinker.post(envelope.message); },
                    envelope.message.name);
                continue;
            }
            if (envelope.chain == no_index) {
                envelope.chain = static_cast<std::uint32_t>(chain_steps_.size());
                chain_steps_.push_back(0);
            }
            std::uint32_t& steps = chain_steps_[envelope.chain];
            if (steps == no_index) continue;
            const Scoped chain(thinker().chain, envelope.chain);
            visit(
                slot_of(envelope.to),
                [&](Thinker& thinker) {
                    thinker.take_over_chain(steps);
                    thinker.send_priority(envelope.message);
                },
                envelope.message.name);
            // One fault is enough for a chain that has spent its budget.
            steps = thinker().is_spent() ? no_index : thinker().steps;
        }
    }
    chain_steps_.clear();
}

void Simulation::remove(Slot slot) {
    if (world.minds[slot].leaving) return;
    --world.head_counts[world.minds[slot].archetype];
    visit(slot, [](Thinker& thinker) { thinker.dismantle(); }, words::removal.symbol);
    world.minds[slot].leaving = true;
    world.invalidate_grid();
    leaving_.push_back(slot);
}

void Simulation::commit() {
    Outbox& out = outbox();
    for (deliver_envelopes(); !out.removals.empty(); deliver_envelopes()) {
        removing_.assign(out.removals.begin(), out.removals.end());
        out.removals.clear();
        for (const AgentId agent : removing_) {
            if (!world.agents.is_alive(agent) || world.minds[slot_of(agent)].leaving) continue;
            remove(slot_of(agent));
            out.commands.add({.agent = agent, .key = world.agents.key_of(agent), .kind = CommandKind::removed});
        }
    }
    for (const Slot slot : leaving_) {
        world.minds[slot].leaving = false;
        world.agents.remove(slot);
        world.invalidate_grid();
    }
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
             .time = world.now,
             .message = cat(std::exchange(dropped, 0), ' ', what, " were dropped, since ", world.settings.max_commands,
                            " are waiting; drain them, or raise max_commands")});
    };
    report_dropped(out.commands.dropped, "commands");
    report_dropped(out.queries.dropped, "queries");
    report_dropped(out.sounds.dropped, "sounds");
}

} // namespace mindstack
