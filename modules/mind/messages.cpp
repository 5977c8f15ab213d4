module mindstack.mind;

import mindstack.std;

namespace mindstack {

void Thinker::post(const Message& posted) {
    if (top == nullptr) return;
    // Neither a pause nor a full inbox may hold back an interrupt.
    if (interrupt_of(posted.name) != no_index) {
        add_signal({.signal = Signal::interrupt, .message = posted});
        return;
    }
    const bool oolite = world.settings.rules == Rules::oolite;
    const auto repeats = [&](const MessageNode& node) { return node.message.name == posted.name; };
    if (oolite && chunk->messages.find(mind->inbox, repeats) != no_index) return;
    if (mind->inbox_count >= Mind::inbox_size + (oolite ? 1 : 0))
        return report(EventKind::dropped, cat("the inbox is full, so '", text(posted.name), "' is dropped"));
    chunk->messages.push_back(mind->inbox, chunk->messages.add({.is_own = world.in_think_step, .message = posted}));
    ++mind->inbox_count;
    trace(TraceKind::post, posted.name, {}, 0, posted.sender);
}

void Thinker::send_priority(const Message& sent) {
    if (top == nullptr) return;
    if (nests_replies && interrupt_of(sent.name) == no_index) return deliver(sent, true);
    deferred_.push_back(sent);
    unsettled_ = true;
}

void Thinker::send(AgentId to, Name name, const Payload& payload, bool priority) {
    if (!accepts("a message", payload.number, payload.position)) return;
    Message sent{payload, intern(name)};
    if (to == self()) return priority ? send_priority(sent) : post(sent);
    if (sent.sender == AgentId::none) sent.sender = self();
    if (world.agents.is_alive(to)) out.envelopes.push_back({to, sent, priority, chain});
}

void Thinker::call_out(Signal signal, Name name, float range, std::optional<Stance> audience, Payload payload) {
    if (!accepts("a broadcast", payload.number, payload.position)) return;
    if (!(range >= 0)) return report(EventKind::refused, "a broadcast needs a range of at least 0");
    payload.sender = self();
    if (payload.incident == IncidentId::none)
        payload.incident =
            message != nullptr && message->incident != IncidentId::none ? message->incident : own_incident();
    const Sound call{.signal = signal,
                     .message = {payload, intern(name)},
                     .origin = world.agents.positions[slot],
                     .range = range * world.settings.units_per_metre,
                     .faction = world.agents.factions[slot],
                     .audience = audience};
    out.sounds.add(call);
    trace(TraceKind::sound, call.message.name, {}, call.range, AgentId::none, call.origin);
}

void Thinker::drop_messages(Symbol name) {
    List waiting = std::exchange(mind->inbox, {});
    while (!waiting.empty()) {
        const MessageNode node = chunk->messages.pop_front(waiting);
        if (node.message.name == name)
            --mind->inbox_count;
        else
            chunk->messages.push_back(mind->inbox, chunk->messages.add(node));
    }
}

void Thinker::replace_inbox(List messages) {
    chunk->messages.clear(mind->inbox);
    mind->inbox = messages;
    mind->inbox_count = static_cast<std::uint8_t>(chunk->messages.count(messages));
}

void Thinker::deliver_inbox() {
    List batch = std::exchange(mind->inbox, {});
    mind->inbox_count = 0;
    while (!batch.empty()) {
        const MessageNode node = chunk->messages.pop_front(batch);
        const Scoped prompt(prompter_, node.is_own                            ? Prompter::itself
                                       : node.message.sender != AgentId::none ? Prompter::agent
                                                                              : Prompter::host);
        deliver(node.message, false);
        settle();
    }
}

void Thinker::deliver(const Message& delivered, bool priority) {
    std::optional<Message> checked;
    if (delivered.sender != AgentId::none || delivered.subject != AgentId::none) checked = world.as_known(delivered);
    const Message& known = checked ? *checked : delivered;
    trace(TraceKind::message, known.name, {}, priority ? 1 : 0, known.sender);
    const Scoped handling(message, &known);
    const Scoped aim(retargeted_, false);
    const Scoped claim(claimed_incident_, IncidentId::none);
    const Scoped why(cause, known.name);
    if (const std::uint32_t state = interrupt_of(known.name); state != no_index) {
        const Scoped place(where, archetype().where);
        interrupt(state, known);
    } else {
        top_type().on_message(*this, known);
    }
}

void Thinker::deliver_stimulus(Sense sense, const Stimulus& stimulus, IncidentId topic) {
    if (topic != IncidentId::none) notice(topic);
    if (stimulus.is_new)
        trace(TraceKind::stimulus, stimulus.kind, {}, sense == Sense::sight_lost ? 0 : 1, stimulus.subject,
              stimulus.position);
    {
        const Message about{{.subject = stimulus.subject, .position = stimulus.position, .incident = stimulus.incident},
                            stimulus.kind};
        const Scoped handling(message, &about);
        const Scoped aim(retargeted_, false);
        const Scoped claim(claimed_incident_, stimulus.incident);
        const Scoped why(cause, stimulus.kind);
        top_type().on_stimulus(*this, sense, stimulus);
    }
    settle();
}

Message Thinker::payload_of_top() const {
    return top == nullptr || top->payload == no_index ? Message{}
                                                      : world.as_known(chunk->messages[top->payload].message);
}

void Thinker::set_target(AgentId subject, const std::optional<Vec3>& position) {
    if (top->payload == no_index) top->payload = chunk->messages.add({});
    Message& payload = chunk->messages[top->payload].message;
    payload.subject = subject;
    payload.position = position;
    retargeted_ = true;
}

} // namespace mindstack
