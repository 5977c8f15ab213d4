module;
#include <cassert>
module mindstack.simulation;

import mindstack.std;

// The Commit, which ends a tick and every other call that may change a World. It runs on the calling thread.
// After a tick it first gathers the jobs' outboxes. Then it delivers messages and removes agents, in turns until
// neither is left. Then it writes world values, answers claims and spawns, and starts again if that has led to more.
// Last it keeps the trace. Even a drain is followed by one, so each step must cost next to nothing
// when it has no work.
namespace mindstack {
namespace {

void hand_over(const Envelope& envelope, Thinker& thinker) {
    if (!envelope.is_overheard) return thinker.inbox().post(envelope.message);
    if (thinker.top() != nullptr) thinker.ties().rest({}, envelope.message.name, {}, envelope.message.number);
}

} // namespace

void Simulation::gather_outboxes() {
    Outbox& out = outbox();
    for (std::uint32_t job = 1; job < jobs_in_use_; ++job) out.take_from(jobs_[job]->thinker().outbox());
    storage_.apply(out.writes);
    if (!out.new_names.empty()) storage_.names.add_all(std::exchange(out.new_names, {}));
}

void Simulation::deliver_envelopes() {
    while (!outbox().envelopes.empty()) {
        round_.assign(outbox().envelopes.begin(), outbox().envelopes.end());
        outbox().envelopes.clear();
        for (Envelope& envelope : round_) {
            if (!storage_.agents.is_alive(envelope.to)) continue;
            if (!envelope.priority) {
                visit(
                    slot_of(envelope.to), [&](Thinker& thinker) { hand_over(envelope, thinker); },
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

void Simulation::deliver_and_remove() {
    Outbox& out = outbox();
    for (deliver_envelopes(); !out.removals.empty(); deliver_envelopes()) {
        removing_.assign(out.removals.begin(), out.removals.end());
        out.removals.clear();
        for (const AgentId agent : removing_) {
            if (!storage_.agents.is_alive(agent) || storage_.minds[slot_of(agent)].leaving) continue;
            remove(slot_of(agent));
            out.commands.add({.agent = agent, .key = storage_.agents.key_of(agent), .kind = CommandKind::removed});
        }
    }
    for (const Slot slot : leaving_)
        if (!storage_.chunk_of(slot).holds.is_unused()) claims_.lose_target(thinker(), slot);
    storage_.free_slots(leaving_);
    leaving_.clear();
}

void Simulation::settle_shared_changes() {
    Outbox& out = outbox();
    std::optional<std::size_t> room_to_spawn;
    while (out.has_shared_changes() || claims_.has_news()) {
        for (const WorldWrite& write : out.world_writes) {
            double& value = storage_.world_values[write.index];
            if (const double written = write.adds ? value + write.number : write.number; is_finite(written))
                value = std::max(write.lowest, std::min(written, write.highest));
        }
        out.world_writes.clear();
        claims_.settle(thinker());
        // An agent that asks again as soon as it is refused would otherwise never let the Commit end.
        const Scoped answered(storage_.has_answered_claims, true);
        for (const AgentId agent : claims_.take_news())
            if (storage_.agents.is_alive(agent))
                visit(slot_of(agent), [](Thinker& thinker) { thinker.stack().unsettle(); });
        spawn_requested(room_to_spawn);
        deliver_and_remove();
    }
}

void Simulation::commit() {
    Outbox& out = outbox();
    deliver_and_remove();
    if (out.has_shared_changes() || claims_.has_news()) settle_shared_changes();
    if (!out.trace.empty() || !out.watched_events.waiting().empty()) host_->tracing.take(out);
    report_overflow();
    assert_settled();
}

void Simulation::report_overflow() {
    Outbox& out = outbox();
    const auto report_dropped = [&](std::size_t& dropped, std::string_view what) {
        if (dropped == 0) return;
        out.events.add(
            {.kind = EventKind::dropped,
             .time = storage_.now,
             .message = cat(std::exchange(dropped, 0), ' ', what, " were dropped, since ",
                            storage_.settings.max_commands, " are waiting; drain them, or raise max_commands")});
    };
    report_dropped(out.commands.dropped, "commands");
    report_dropped(out.queries.dropped, "queries");
    report_dropped(out.sounds.dropped, "sounds");
    report_dropped(out.transitions.dropped, "transitions");
}

void Simulation::assert_settled() {
#ifndef NDEBUG
    for (const auto& job : jobs_) assert(job->thinker().outbox().is_settled());
    // A large World has one Chunk checked after each call, so that many small calls do not cost its size squared.
    const Slot slots = storage_.agents.slots(), first = next_checked_ < slots ? next_checked_ : 0;
    next_checked_ = first + Chunk::slots;
    for (Slot slot = first; slot < std::min(slots, next_checked_); ++slot) assert(storage_.is_schedule_right(slot));
#endif
}

} // namespace mindstack
