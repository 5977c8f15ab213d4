module mindstack.mind;

import mindstack.std;

namespace mindstack {

Thinker::Thinker(Runtime& runtime) : world(runtime), blueprint(runtime.blueprint) {
    out.commands.limit = out.queries.limit = out.sounds.limit = world.settings.max_commands;
    out.events.limit = world.settings.max_events;
}

void Thinker::make_home() {
    Extras& more = extras();
    more.memory.home = world.agents.positions[slot];
    more.memory.home_facing = world.agents.facings[slot];
    more.decay_time = archetype().ladder.rungs.front().decay_time;
}

void Thinker::start() {
    const Archetype& kind = archetype();
    where = kind.where;
    if (kind.has_memory() || mind->extras != no_index) make_home();
    if (kind.script) report(EventKind::script, std::string(text(kind.script)));
    if (kind.first_state != no_index)
        push(kind.first_state, kind.ladder.has_states() ? 0 : no_rung, {});
    else if (kind.name)
        report(EventKind::missing,
               cat("the machine of archetype '", text(kind.name), "' does not exist, so the agent will not think"));
}

void Thinker::dismantle() {
    while (top != nullptr) pop({});
    trace(TraceKind::remove, {});
    deferred_.clear();
    unsettled_ = checking_ladder_ = false;
    chunk->messages.clear(mind->inbox);
    if (Extras* more = world.extras_of(slot)) {
        chunk->signals.clear(more->signals);
        chunk->sightings.clear(more->sightings);
        chunk->incidents.clear(more->incidents);
        chunk->last_uses.clear(more->last_uses);
        chunk->waypoints.clear(more->route);
        chunk->extras.release(mind->extras);
    }
    *mind = Mind{.serial = mind->serial};
}

bool Thinker::request(Change change, std::uint32_t state, Symbol outcome, const std::optional<Payload>& payload) {
    const auto refuse = [&](std::string_view reason) {
        const std::string action = change == Change::end ? std::string("ending the State")
                                                         : cat(change == Change::push ? "pushing '" : "switching to '",
                                                               text(blueprint.states[state]->name), '\'');
        report(EventKind::refused, cat(action, " is refused: ", reason));
        return false;
    };
    const auto& rungs = archetype().ladder.rungs;
    if (requests_closed_) return refuse("a State that is exiting or being covered cannot ask for a change");
    if (request_.change != Change::none) return refuse("a change has already been asked for, and the first wins");
    if (change != Change::end && std::ranges::find(rungs, state, &Rung::state) != rungs.end())
        return refuse("it is a rung of the agent's ladder; set the alert level instead");
    if (change != Change::push && top->rung == 0) return refuse("rung 0 stays at the bottom, and may only push");
    if (change == Change::push && mind->depth >= Mind::max_depth)
        return refuse(cat("the stack already holds ", Mind::max_depth, " States"));
    if (payload && !accepts("a State's payload", payload->number, payload->position)) return false;

    request_ = {.change = change, .state = state, .outcome = outcome, .cause = cause, .where = where};
    if (payload)
        request_.payload = {*payload, {}};
    else if (message != nullptr && !message->empty() && !retargeted_)
        request_.payload = *message;
    else
        request_.payload = payload_of_top();
    unsettled_ = true;
    return true;
}

void Thinker::request_child(std::uint32_t state) {
    if (request(Change::push, state)) request_.watch = top->rung != no_rung ? Watch::rung : top->watch;
}

void Thinker::check_ladder() {
    const Extras* more = world.extras_of(slot);
    if (more == nullptr || top->rung == more->alert_index || !archetype().ladder.has_states()) return;
    checking_ladder_ = true;
    settle_fully();
}

void Thinker::start_mending() {
    ending_ = {};
    ended_rung_ = unsettled_ = checking_ladder_ = true;
}

void Thinker::settle_fully() {
    const Scoped keep_cause(cause, cause);
    const Scoped keep_where(where, where);
    std::size_t delivered = 0;
    while (top != nullptr) {
        if (request_.change != Change::none) {
            const Request wanted = request_;
            drop_request();
            apply(wanted);
        } else if (checking_ladder_) {
            checking_ladder_ = step_ladder();
        } else if (!top->entered) {
            top->entered = true;
            top->time = world.now;
            cause = words::enter.symbol;
            where = top_type().where;
            top_type().enter(*this);
        } else if (top->covered) {
            top->covered = false;
            cause = words::resume.symbol;
            where = top_type().where;
            const Message ending = world.as_known(ending_);
            const Scoped handling(message, &ending);
            const Scoped aim(retargeted_, false);
            const Scoped claim(claimed_incident_, ending.incident);
            top_type().resume(*this, ending.name);
        } else if (delivered < deferred_.size()) {
            const Message waiting = deferred_[delivered++];
            if (spend(waiting.name)) deliver(waiting, true);
        } else if (!deliver_task_ending()) {
            break;
        }
    }
    deferred_.clear();
    unsettled_ = false;
}

void Thinker::apply(const Request& wanted) {
    cause = wanted.cause;
    where = wanted.where;
    if (!spend(wanted.change == Change::end ? top_type().name : blueprint.states[wanted.state]->name)) return;
    const std::uint8_t watched = top->rung != no_rung ? top->rung : top->watched_index;
    if (wanted.change == Change::push) {
        cover();
    } else {
        if (top->rung != no_rung) extras().barred_rung = top->rung;
        pop(wanted.outcome);
        static_cast<Payload&>(ending_) = wanted.payload;
    }
    if (wanted.change != Change::end)
        push(wanted.state, no_rung, wanted.payload);
    else if (top == nullptr)
        push(blueprint.null_state, no_rung, {});
    if (wanted.watch != Watch::nothing) {
        top->watch = wanted.watch;
        top->watched_index = watched;
    }
}

bool Thinker::step_ladder() {
    const Ladder& ladder = archetype().ladder;
    if (!ladder.has_states()) return false;
    const std::uint8_t index = extras().alert_index;
    const auto reachable = static_cast<std::uint8_t>(std::min<int>(index, extras().barred_rung - 1));
    const Scoped why(cause, words::ladder.symbol);
    const Scoped place(where, ladder.rungs[index].where);
    if (top->rung != no_rung && top->rung < reachable) {
        const auto next = static_cast<std::uint8_t>(top->rung + 1);
        where = ladder.rungs[next].where;
        cover();
        push(ladder.rungs[next].state, next, {});
        return true;
    }
    const bool ends = top->rung != no_rung         ? top->rung > index
                      : top->watch == Watch::index ? top->watched_index != index
                                                   : top->watch == Watch::rung && top->watched_index != reachable;
    if (ends) pop(words::alert_changed.symbol);
    return ends;
}

void Thinker::push(std::uint32_t state, std::uint8_t rung, const Message& payload) {
    Frame frame{.next = mind->top, .type = static_cast<std::uint16_t>(state), .rung = rung};
    if (payload.name || !payload.empty()) frame.payload = chunk->messages.add({.message = payload});
    if (blueprint.states[state]->checks_alert_level && mind->extras != no_index) {
        frame.watch = Watch::index;
        frame.watched_index = extras().alert_index;
    }
    mind->top = chunk->frames.add(frame);
    top = &chunk->frames[mind->top];
    ++mind->depth;
    unsettled_ = checking_ladder_ = true;
    trace(TraceKind::push, top_type().name, {}, rung == no_rung ? -1 : rung, payload.subject);
}

void Thinker::cover() {
    top->scored = false;
    if (!top->entered || top->covered) return;
    {
        const Scoped closed(requests_closed_, true);
        const Scoped why(cause, words::suspend.symbol);
        const Scoped place(where, top_type().where);
        top_type().suspend(*this);
    }
    top->covered = true;

    cancel_tasks(mind->top, false);
}

void Thinker::pop(Symbol outcome) {
    const StateType& type = top_type();
    if (top->entered) {
        {
            const Scoped closed(requests_closed_, true);
            const Scoped why(cause, words::exit.symbol);
            const Scoped place(where, type.where);
            type.exit(*this);
        }
        cancel_tasks(mind->top, true);
        forget_task_endings(mind->top);
        type.release(*chunk, *top);
    }
    trace(TraceKind::pop, type.name, outcome);
    ending_ = {{}, outcome};
    ended_rung_ = top->rung != no_rung;
    if (top->payload != no_index) chunk->messages.release(top->payload);
    chunk->frames.release(std::exchange(mind->top, top->next));
    top = mind->top == no_index ? nullptr : &chunk->frames[mind->top];
    --mind->depth;
    unsettled_ = checking_ladder_ = true;
}

std::uint32_t Thinker::interrupt_of(Symbol name) const {
    for (const auto& [trigger, state] : archetype().interrupts)
        if (trigger == name) return state;
    return no_index;
}

void Thinker::interrupt(std::uint32_t state, const Message& reason) {
    // Being knocked out twice must not take two recoveries.
    if (top->type == state) return;
    if (request(Change::push, state)) {
        request_.payload = reason;
        cancel_tasks(no_index, true);
    }
}

} // namespace mindstack
