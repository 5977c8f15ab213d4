module mindstack.mind;

import mindstack.std;

namespace mindstack {

void Stack::start() {
    const Archetype& archetype = thinker_.archetype();
    thinker_.set_where(archetype.where);
    if (archetype.has_memory() || thinker_.has_faculties()) thinker_.own().make_home();
    if (archetype.notice) thinker_.report(archetype.notice->first, archetype.notice->second);
    if (archetype.first_state != no_index) push(archetype.first_state, archetype.ladder.has_states() ? 0 : no_rung, {});
}

void Stack::end_all(Symbol outcome) {
    while (thinker_.top() != nullptr) pop(outcome);
}

void Stack::dismantle() {
    Mind& mind = thinker_.mind();
    Chunk& chunk = thinker_.chunk();
    end_all();
    if (chunk.has_ties()) {
        thinker_.claims().release(no_index);
        thinker_.ties().clear();
    }
    chunk.clear_bearings(thinker_.slot());
    thinker_.trace(TraceKind::remove, {});
    thinker_.inbox().forget_deferred();
    leave_agent();
    chunk.messages.clear(mind.inbox);
    if (Faculties* faculties = thinker_.storage().faculties_of(thinker_.slot())) {
        chunk.last_uses.clear(faculties->last_uses);
        each_plain_list([&](const auto& list) { (chunk.*list.pool).clear(faculties->*list.nodes); });
        chunk.faculties.release(mind.faculties);
    }
    mind = Mind{.serial = mind.serial};
}

bool Stack::request(Change change, std::uint32_t state, Symbol outcome, const std::optional<Payload>& payload) {
    const auto refuse = [&](std::string_view reason) {
        const std::string action = change == Change::end
                                       ? std::string("ending the State")
                                       : cat(change == Change::push ? "pushing '" : "switching to '",
                                             thinker_.text(thinker_.blueprint().states[state]->name), '\'');
        thinker_.report(EventKind::refused, cat(action, " is refused: ", reason));
        return false;
    };
    const auto& rungs = thinker_.archetype().ladder.rungs;
    if (requests_closed_) return refuse("a State that is exiting or being covered cannot ask for a change");
    if (request_.change != Change::none) return refuse("a change has already been asked for, and the first wins");
    if (change != Change::end && std::ranges::find(rungs, state, &Rung::state) != rungs.end())
        return refuse("it is a rung of the agent's ladder; set the alert level instead");
    if (change != Change::push && thinker_.top()->rung == 0)
        return refuse("rung 0 stays at the bottom, and may only push");
    if (change == Change::end && thinker_.top()->is_final())
        return refuse("a final interrupt's State stays for good, and may only push or switch");
    if (change == Change::push && thinker_.mind().depth >= Mind::max_depth)
        return refuse(cat("the stack already holds ", Mind::max_depth, " States"));
    if (payload && !thinker_.accepts("a State's payload", payload->number, payload->position)) return false;

    request_ = {.change = change,
                .state = state,
                .asker = thinker_.mind().top,
                .outcome = outcome,
                .cause = thinker_.cause(),
                .where = thinker_.where()};
    if (payload)
        request_.payload = {*payload, {}};
    else if (const Message* handled = thinker_.inbox().message_in_force(); handled != nullptr && !handled->empty())
        request_.payload = *handled;
    else
        request_.payload = this->payload();
    unsettled_ = true;
    return true;
}

void Stack::request_child(std::uint32_t state) {
    if (request(Change::push, state))
        request_.watch = thinker_.top()->rung != no_rung ? Watch::rung : thinker_.top()->watch;
}

void Stack::follow_ladder() {
    const Faculties* faculties = thinker_.storage().faculties_of(thinker_.slot());
    if (faculties == nullptr || thinker_.top()->rung == faculties->alert_index ||
        !thinker_.archetype().ladder.has_states())
        return;
    checking_ladder_ = true;
    settle_fully();
}

void Stack::start_mending() {
    ending_ = {};
    ended_interrupt_ = {};
    ended_rung_ = unsettled_ = checking_ladder_ = true;
}

void Stack::settle_fully() {
    const auto keep_cause = thinker_.because(thinker_.cause());
    const auto keep_where = thinker_.at(thinker_.where());
    while (Frame* const top = thinker_.top()) {
        if (ends_child_ != no_index) {
            thinker_.set_cause(preemption_cause_);
            thinker_.set_where(preemption_place_);
            preempt_above(std::exchange(ends_child_, no_index));
        } else if (request_.change != Change::none) {
            const Request wanted = request_;
            drop_request();
            apply(wanted);
        } else if (checking_ladder_) {
            checking_ladder_ = step_ladder();
        } else if (!top->entered) {
            top->entered = true;
            top->time = thinker_.storage().now;
            tell_of_arrival();
            thinker_.set_cause(words::enter.symbol);
            thinker_.set_where(thinker_.top_type().where);
            thinker_.top_type().enter(thinker_);
            if (top->rung != no_rung && thinker_.archetype().ladder.rungs[top->rung].has_commands())
                arrive_at_rung(true);
        } else if (top->covered) {
            top->covered = false;
            tell_of_arrival();
            if (top->supervises) stop_supervising(*top);
            thinker_.set_cause(words::resume.symbol);
            thinker_.set_where(thinker_.top_type().where);
            const Message ending = thinker_.storage().as_known(ending_);
            const auto handling = thinker_.inbox().handle(ending, ending.incident);
            thinker_.top_type().resume(thinker_, ending.name);
            if (top->was_outranked) arrive_at_rung(false);
        } else if (!thinker_.inbox().deliver_deferred() && !thinker_.tasks().deliver_ending() &&
                   !(thinker_.mind().has_open_claims && thinker_.claims().deliver_news())) {
            break;
        }
    }
    thinker_.inbox().forget_deferred();
    unsettled_ = false;
}

void Stack::apply(const Request& wanted) {
    thinker_.set_cause(wanted.cause);
    thinker_.set_where(wanted.where);
    if (wanted.interrupt != nullptr && wanted.interrupt->is_final) return apply_final(wanted);
    preempt_above(wanted.asker);
    const Frame asker = *thinker_.top();
    const Symbol inherited = interrupt_behind(thinker_.chunk(), asker);
    if (!thinker_.spend(wanted.change == Change::end ? thinker_.top_type().name
                                                     : thinker_.blueprint().states[wanted.state]->name))
        return;
    const std::uint8_t watched = asker.rung != no_rung ? asker.rung : asker.watched_index;
    if (wanted.change == Change::push) {
        cover(wanted.is_supervised);
    } else {
        if (asker.rung != no_rung) thinker_.faculties().barred_rung = asker.rung;
        pop(wanted.outcome);
        static_cast<Payload&>(ending_) = wanted.payload;
    }
    if (wanted.change != Change::end)
        push(wanted.state, no_rung, wanted.payload);
    else if (thinker_.top() == nullptr)
        push(thinker_.blueprint().null_state, no_rung, {});
    if (wanted.watch != Watch::nothing) {
        thinker_.top()->watch = wanted.watch;
        thinker_.top()->watched_index = watched;
    }
    if (wanted.change == Change::end) return;

    Frame& pushed = *thinker_.top();
    if (wanted.change == Change::push ? wanted.interrupt != nullptr : asker.is_interrupt) {
        mark_as_interrupt(thinker_.chunk(), pushed,
                          wanted.interrupt != nullptr ? wanted.interrupt->message : inherited);
        note_senses(thinker_.storage(), thinker_.slot());
    }
    if (wanted.change == Change::replace && asker.is_final()) pushed.watch = Watch::never;
    // A State that takes the place of a supervised child is that child from now on.
    if (wanted.change == Change::replace && pushed.next != no_index && asker.watch != Watch::nothing &&
        thinker_.chunk().frames[pushed.next].supervises) {
        pushed.watch = asker.watch;
        pushed.watched_index = watched;
    }
}

void Stack::arrive_at_rung(bool is_entering) {
    Frame& top = *thinker_.top();
    const Rung& rung = thinker_.archetype().ladder.rungs[top.rung];
    const std::uint32_t routine = top.was_outranked ? rung.on_fall : is_entering ? rung.on_rise : no_index;
    top.was_outranked = false;
    if (routine == no_index) return;
    const auto own_target = thinker_.inbox().set_message_aside();
    thinker_.blueprint().routines[routine](thinker_);
}

bool Stack::step_ladder() {
    Frame& top = *thinker_.top();
    const Ladder& ladder = thinker_.archetype().ladder;
    if (!ladder.has_states()) return false;
    const std::uint8_t index = thinker_.faculties().alert_index;
    const auto reachable = static_cast<std::uint8_t>(std::min<int>(index, thinker_.faculties().barred_rung - 1));
    const auto why = thinker_.because(words::ladder.symbol);
    const auto place = thinker_.at(ladder.rungs[index].where);
    if (top.rung != no_rung && top.rung < reachable) {
        const auto next = static_cast<std::uint8_t>(top.rung + 1);
        thinker_.set_where(ladder.rungs[next].where);
        cover();
        top.was_outranked = ladder.rungs[top.rung].has_commands();
        push(ladder.rungs[next].state, next, {});
        return true;
    }
    const bool ends = top.rung != no_rung         ? top.rung > index
                      : top.watch == Watch::index ? top.watched_index != index
                                                  : top.watch == Watch::rung && top.watched_index != reachable;
    if (ends) pop(words::alert_changed.symbol);
    return ends;
}

void Stack::note_leaving() {
    if (!thinker_.storage().wishes.transitions || std::exchange(has_left_, true)) return;
    left_ = thinker_.top() != nullptr ? thinker_.top_type().name : Symbol{};
    leaving_cause_ = thinker_.cause();
}

void Stack::tell_of_arrival() {
    if (std::exchange(has_left_, false))
        thinker_.tell_host({.name = thinker_.top_type().name, .previous = left_, .cause = leaving_cause_});
}

void Stack::push(std::uint32_t state, std::uint8_t rung, const Message& payload) {
    note_leaving();
    Frame frame{.next = thinker_.mind().top, .rung = rung, .type = static_cast<std::uint16_t>(state)};
    if (payload.name || !payload.empty()) frame.payload = thinker_.chunk().messages.add({.message = payload});
    if (thinker_.blueprint().states[state]->checks_alert_level && thinker_.has_faculties()) {
        frame.watch = Watch::index;
        frame.watched_index = thinker_.faculties().alert_index;
    }
    thinker_.mind().top = thinker_.chunk().frames.add(frame);
    thinker_.find_top();
    ++thinker_.mind().depth;
    unsettled_ = checking_ladder_ = true;
    thinker_.trace(TraceKind::push, thinker_.top_type().name, {}, rung == no_rung ? -1 : rung, payload.subject);
}

void Stack::cover(bool supervises) {
    Frame& top = *thinker_.top();
    if (!top.entered || (top.covered && !top.supervises)) return;
    if (top.supervises) stop_supervising(top);
    if (supervises) top.supervises = thinker_.mind().is_supervised = true;
    {
        const Scoped closed(requests_closed_, true);
        const auto why = thinker_.because(words::suspend.symbol);
        const auto place = thinker_.at(thinker_.top_type().where);
        top.covered ? thinker_.top_type().lose_child(thinker_) : thinker_.top_type().suspend(thinker_);
    }
    top.covered = true;
    if (!supervises) return thinker_.tasks().cancel(thinker_.mind().top, false);
    // Only an agent with Faculties thinks while its top State sleeps.
    thinker_.faculties();
}

void Stack::pop(Symbol outcome) {
    note_leaving();
    Mind& mind = thinker_.mind();
    Chunk& chunk = thinker_.chunk();
    Frame& top = *thinker_.top();
    const StateType& type = thinker_.top_type();
    if (top.supervises) stop_supervising(top);
    if (top.entered) {
        {
            const Scoped closed(requests_closed_, true);
            const auto why = thinker_.because(words::exit.symbol);
            const auto place = thinker_.at(type.where);
            type.exit(thinker_);
        }
        thinker_.tasks().cancel(mind.top, true);
        thinker_.tasks().forget_endings(mind.top);
        if (!chunk.claims.is_unused()) thinker_.claims().release(mind.top);
        type.release(chunk, top);
    }
    thinker_.trace(TraceKind::pop, type.name, outcome);
    ending_ = {{}, outcome};
    ended_rung_ = top.rung != no_rung;
    const bool was_interrupt = top.is_interrupt;
    ended_interrupt_ = was_interrupt ? interrupt_behind(chunk, top) : Symbol{};
    for (std::uint32_t node = top.payload; node != no_index;)
        chunk.messages.release(std::exchange(node, chunk.messages[node].next));
    chunk.frames.release(std::exchange(mind.top, top.next));
    thinker_.find_top();
    --mind.depth;
    if (was_interrupt) note_senses(thinker_.storage(), thinker_.slot());
    unsettled_ = checking_ladder_ = true;
}

Message Stack::payload() const {
    const Frame* const top = thinker_.top();
    return top == nullptr || top->payload == no_index
               ? Message{}
               : thinker_.storage().as_known(thinker_.chunk().messages[top->payload].message);
}

void Stack::set_target(AgentId subject, const std::optional<Vec3>& position) {
    if (thinker_.top()->payload == no_index) thinker_.top()->payload = thinker_.chunk().messages.add({});
    Message& held = thinker_.chunk().messages[thinker_.top()->payload].message;
    held.subject = subject;
    held.position = position;
    thinker_.inbox().note_new_target();
}

void Stack::note_use(std::uint32_t part) {
    auto& pool = thinker_.chunk().last_uses;
    List& uses = thinker_.faculties().last_uses;
    const std::uint16_t state = thinker_.top()->type;
    std::uint32_t use =
        pool.find(uses, [&](const LastUse& known) { return known.state == state && known.part == part; });
    if (use == no_index) {
        use = pool.add({.state = state, .part = part});
        pool.push_back(uses, use);
    }
    pool[use].time = thinker_.storage().now;
}

} // namespace mindstack
