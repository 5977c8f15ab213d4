module mindstack.brain;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;

namespace mindstack {
namespace {

/// The neighbor that the running behaviour was chosen for. It is kept as the sender of the State's payload, since the
/// subject may be the agent itself.
AgentId chosen_neighbor(const Storage& storage, const Chunk& chunk, const Frame& frame) {
    return frame.payload == no_index ? AgentId::none
                                     : storage.agents.if_alive(chunk.messages[frame.payload].message.sender);
}

} // namespace

void Brain::stop_by_command(Thinker& thinker, const Instruction& /*it*/) {
    // The job ends first, and the behaviour stops as the Brain resumes.
    if (thinker.stack().is_supervising()) return thinker.stack().end_child();
    static_cast<const Brain&>(thinker.top_type()).stop_behaviour(thinker);
}

ScoreRequest Brain::request(const Storage& storage, Slot slot, const Frame& frame, std::span<const Slot> neighbors,
                            std::span<double> last_used, bool as_if_stopped) const {
    const Chunk& chunk = storage.chunk_of(slot);
    const Faculties& faculties = *storage.faculties_of(slot);
    std::ranges::fill(last_used, -infinity);
    chunk.last_uses.each(faculties.last_uses, [&](const LastUse& use) {
        if (use.state == frame.type) last_used[compiled.behaviours[use.part].history_index] = use.time;
    });
    if (as_if_stopped)
        if (const std::uint32_t index = compiled.behaviours[BrainFrame(frame).behaviour()].history_index;
            index != no_index)
            last_used[index] = storage.now;
    const auto slot_if_alive = [&](AgentId agent) {
        return storage.agents.is_alive(agent) ? slot_of(agent) : no_index;
    };
    ScoreRequest made{
        .slot = slot,
        .has_own_stances = !chunk.relations.of(slot).empty(),
        .enemy = slot_if_alive(faculties.memory.enemy),
        .neighbors = neighbors,
        .running = as_if_stopped ? no_index : BrainFrame(frame).behaviour(),
        .running_target = slot_if_alive(chosen_neighbor(storage, chunk, frame)),
        .running_since = BrainFrame(frame).node() == no_index
                             ? faculties.activity_start
                             : chunk.kinds.of<StateKind::brain>()[BrainFrame(frame).node()].started_at,
        .entered_at = BrainFrame(frame).entered_at(),
        .last_used = last_used.data(),
        // Drawn without moving the stream, so that explaining a decision changes nothing. `think` moves it.
        .draw = Random(storage.minds[slot].random).next()};
    if (compiled.may_keep && made.running != no_index)
        made.is_kept = compiled.spec.keeps_choice || is_too_soon(made, storage.now);
    return made;
}

bool Brain::is_too_soon(const ScoreRequest& request, double now) const {
    return now - request.running_since < nearly(compiled.behaviours[request.running].spec.min_duration);
}

bool Brain::is_about_to_stop(const Storage& storage, Slot slot) const {
    const Chunk& chunk = storage.chunk_of(slot);
    const std::uint32_t top = storage.minds[slot].top;
    const auto stops = [&](const TaskNode& task) {
        const CommandList* const handler =
            handlers.find(words::task_messages[static_cast<std::size_t>(task.outcome)].symbol, task.name);
        return task.owner == top && handler != nullptr &&
               std::ranges::count(handler->instructions, &stop_by_command, &Instruction::run) != 0;
    };
    // Stopping may start a cooldown or end a claim, which the gates would not know of.
    return BrainFrame(chunk.frames[top]).behaviour() != no_index && !compiled.has_computed_inputs &&
           chunk.tasks.find(storage.faculties_of(slot)->ended_tasks, stops) != no_index;
}

bool Brain::is_outdated(Thinker& thinker, const Frame& frame, const Basis& scored) const {
    const OwnInputs& reads = compiled.own_inputs;
    const auto is_read = [&](const SelfWrite& write) {
        if (write.column == SelfWrite::Column::value) return reads.value_columns.contains(write.which);
        return write.column == SelfWrite::Column::alert_level ? reads.alert_level : (reads.tags & write.which) != 0;
    };
    const Basis now = Basis::of(thinker, frame);
    return now.running != scored.running || (reads.enemy && now.enemy != scored.enemy) ||
           (reads.ties && now.changes != scored.changes) ||
           (reads.stances && now.stance_changes != scored.stance_changes) ||
           std::ranges::any_of(std::span(thinker.outbox().writes).subspan(scored.writes), is_read);
}

bool Brain::can_be_outdated() const {
    return !compiled.spec.messages.empty() || compiled.own_inputs.ties || compiled.own_inputs.alert_level ||
           compiled.own_inputs.enemy;
}

void Brain::enter(Thinker& thinker) const { thinker.faculties(); }

// One that came to the top during this think has no choice yet, and waits for the next.
bool Brain::think(Thinker& /*thinker*/) const { return true; }

bool Brain::is_running(Thinker& thinker, const Decision& choice) const {
    const Frame& frame = *thinker.top();
    return choice.behaviour == BrainFrame(frame).behaviour() &&
           (choice.behaviour == no_index || !scores_neighbors(compiled.behaviours[choice.behaviour].spec.context) ||
            chosen_neighbor(thinker.storage(), thinker.chunk(), frame) == thinker.storage().agents.id(choice.target));
}

void Brain::act(Thinker& thinker, const Decision& choice) const {
    const BrainFrame frame(*thinker.top());
    frame.has_choice() = 0;
    if (compiled.spec.selection == Selection::weighted_random) thinker.mind().random.next();
    if (frame.behaviour() == no_index && std::exchange(frame.awaits_claim(), 0) != 0)
        thinker.claims().release(thinker.mind().top);
    const std::size_t replies = thinker.inbox().deferred_count();
    if (!is_running(thinker, choice)) {
        stop_behaviour(thinker);
        start_behaviour(thinker, choice);
        if (thinker.has_paused()) return thinker.pause().notes.push_back(choice.behaviour);
    }
    think_on(thinker, replies);
}

void Brain::think_on(Thinker& thinker, std::size_t replies) const {
    const BrainFrame frame(*thinker.top());
    const std::uint32_t running = frame.behaviour();
    if (running == no_index || frame.awaits_claim() != 0) return;
    run_commands(thinker, behaviours[running].on_think, Pausing::yes);
    if (thinker.has_paused()) return thinker.pause().notes.push_back(running);
    end_act(thinker, running, replies);
}

void Brain::end_act(Thinker& thinker, std::uint32_t behaviour, std::size_t replies) const {
    if (compiled.behaviours[behaviour].spec.duration == BehaviourDuration::instant) stop_behaviour(thinker);
    if (behaviours[behaviour].job != no_index) start_job(thinker, replies);
}

// No reply was waiting when it paused, so all that wait now are this act's.
void Brain::go_on(Thinker& thinker, const CommandList& list, std::span<const Instruction> rest) const {
    run_rest(thinker, list, rest, Pausing::yes);
    if (thinker.has_paused()) return;
    const auto behaviour = static_cast<std::uint32_t>(thinker.take_note());
    if (&list == &behaviours[behaviour].on_start) return think_on(thinker, 0);
    end_act(thinker, behaviour, 0);
}

void Brain::start_job(Thinker& thinker, std::size_t replies) const {
    thinker.inbox().deliver_replies(replies);
    const std::uint32_t running = BrainFrame(*thinker.top()).behaviour();
    if (running == no_index || thinker.stack().is_about_to_change()) return;
    const auto why = thinker.because(behaviours[running].name);
    const auto place = thinker.at(behaviours[running].where);
    const Message own = thinker.stack().payload();
    if (thinker.stack().request(Change::push, behaviours[running].job, {},
                                Payload{.subject = own.subject, .position = own.position}))
        thinker.stack().supervise_requested();
}

bool Brain::goes_on_with(Thinker& thinker, const Decision& choice) const {
    const BrainFrame frame(*thinker.top());
    if (choice.behaviour == no_index || !is_running(thinker, choice)) return false;
    frame.has_choice() = 0;
    if (compiled.spec.selection == Selection::weighted_random) thinker.mind().random.next();
    run_commands(thinker, behaviours[choice.behaviour].on_think);
    return true;
}

void Brain::start_behaviour(Thinker& thinker, const Decision& choice) const {
    if (choice.behaviour == no_index) return thinker.trace(TraceKind::decision, {});
    const BehaviourSpec& spec = compiled.behaviours[choice.behaviour].spec;
    const AgentId neighbor =
        scores_neighbors(spec.context) ? thinker.storage().agents.id(choice.target) : AgentId::none;
    const bool on_self =
        spec.context == BehaviourContext::self || spec.context == BehaviourContext::single_target_on_self;
    const bool at_place = spec.context == BehaviourContext::location_target;
    thinker.stack().set_target(on_self ? thinker.self() : neighbor,
                               at_place ? std::optional(thinker.storage().place_of(spec.location)) : std::nullopt);
    thinker.chunk().messages[thinker.top()->payload].message.sender = neighbor;
    BrainFrame(*thinker.top()).behaviour() = choice.behaviour;
    thinker.faculties().activity_start = thinker.storage().now;
    const Actions& actions = behaviours[choice.behaviour];
    const auto place = thinker.at(actions.where);
    thinker.trace(TraceKind::decision, actions.name, {}, choice.score, neighbor);
    const Symbol purpose = compiled.behaviours[choice.behaviour].purpose;
    if (!purpose) return run_commands(thinker, actions.on_start, Pausing::yes);

    const auto why = thinker.because(actions.name);
    BrainFrame(*thinker.top()).awaits_claim() = 1;
    if (!thinker.claims().ask(neighbor, purpose, choice.score)) stop_behaviour(thinker);
}

void Brain::on_claim(Thinker& thinker, const Message& message, Symbol purpose) const {
    const BrainFrame frame(*thinker.top());
    const std::uint32_t running = frame.behaviour();
    if (running != no_index && compiled.behaviours[running].purpose == purpose) {
        const auto own_target = thinker.inbox().set_message_aside();
        const AgentId target = chosen_neighbor(thinker.storage(), thinker.chunk(), *thinker.top());
        if (const bool holds = holds_claim(thinker.storage(), thinker.slot(), target, purpose);
            thinker.stack().is_supervising()) {
            if (!holds) thinker.stack().end_child();
        } else if (!holds) {
            stop_behaviour(thinker);
            thinker.trace(TraceKind::decision, {});
        } else if (std::exchange(frame.awaits_claim(), 0) != 0) {
            const std::size_t replies = thinker.inbox().deferred_count();
            run_commands(thinker, behaviours[running].on_start);
            if (behaviours[running].job != no_index) start_job(thinker, replies);
        }
    }
    dispatch(thinker, message.name, purpose);
}

void Brain::stop_behaviour(Thinker& thinker) const {
    const std::uint32_t running = std::exchange(BrainFrame(*thinker.top()).behaviour(), no_index);
    if (running == no_index) return;
    const CompiledBehaviour& behaviour = compiled.behaviours[running];
    // One that was still waiting for its claim has not started.
    if (std::exchange(BrainFrame(*thinker.top()).awaits_claim(), 0) != 0)
        return thinker.claims().release(thinker.mind().top);
    if (behaviour.history_index != no_index) thinker.stack().note_use(running);
    if (behaviour.spec.cooldown > 0)
        thinker.ties().rest(thinker.top_type().name, behaviour.name, std::nullopt, behaviour.spec.cooldown);
    if (behaviour.spec.target_cooldown > 0)
        thinker.ties().rest(thinker.top_type().name, behaviour.name,
                            chosen_neighbor(thinker.storage(), thinker.chunk(), *thinker.top()),
                            behaviour.spec.target_cooldown);
    // An instant behaviour stops in the think that starts it, before its tasks have had a turn.
    if (behaviour.spec.duration == BehaviourDuration::continuous) thinker.tasks().cancel(thinker.mind().top, false);
    const auto own_target = thinker.inbox().set_message_aside();
    run_commands(thinker, behaviours[running].on_stop);
    if (!thinker.chunk().claims.is_unused()) thinker.claims().release(thinker.mind().top);
}

void Brain::suspend(Thinker& thinker) const {
    BrainFrame(*thinker.top()).has_choice() = 0;
    if (!thinker.top()->supervises) return stop_behaviour(thinker);
    BrainFrame(*thinker.top()).node() =
        thinker.chunk().kinds.of<StateKind::brain>().add({.started_at = thinker.faculties().activity_start});
}

// A behaviour that is still running here had a job, which has ended.
void Brain::resume(Thinker& thinker, Symbol outcome) const {
    release(thinker.chunk(), *thinker.top());
    stop_behaviour(thinker);
    dispatch(thinker, words::restarted.symbol, outcome);
}

void Brain::lose_child(Thinker& thinker) const {
    BrainFrame(*thinker.top()).has_choice() = 0;
    release(thinker.chunk(), *thinker.top());
    stop_behaviour(thinker);
}

void Brain::release(Chunk& chunk, Frame& frame) const {
    if (const std::uint32_t node = std::exchange(BrainFrame(frame).node(), no_index); node != no_index)
        chunk.kinds.of<StateKind::brain>().release(node);
}

bool Brain::has_handler(const Frame& /*frame*/, Symbol message) const { return handlers.find(message) != nullptr; }

void Brain::exit(Thinker& thinker) const { stop_behaviour(thinker); }

bool Brain::dispatch(Thinker& thinker, Symbol message, Symbol qualifier) const {
    const CommandList* const handler = handlers.find(message, qualifier);
    if (handler != nullptr) run_commands(thinker, *handler);
    return handler != nullptr;
}

} // namespace mindstack
