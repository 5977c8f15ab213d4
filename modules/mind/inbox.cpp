module mindstack.mind;

import mindstack.std;

namespace mindstack {
namespace {

Prompter outsider_behind(const Message* handled) {
    return handled != nullptr && handled->sender != AgentId::none ? Prompter::agent : Prompter::host;
}

} // namespace

void Inbox::post(const Message& posted) {
    Mind& mind = thinker_.mind();
    Pool<MessageNode>& pool = thinker_.chunk().messages;
    if (thinker_.top() == nullptr) return;
    // Neither a pause nor a full inbox may hold back an interrupt.
    if (thinker_.archetype().interrupt_of(posted.name) != nullptr) {
        add_signal({.signal = Signal::interrupt, .message = posted});
        return;
    }
    const CommonRules rules = common_rules(thinker_.storage().settings.rules);
    const auto repeats = [&](const MessageNode& node) { return node.message.name == posted.name; };
    if (rules.inbox_ignores_repeats && pool.find(mind.inbox, repeats) != no_index) return;
    if (mind.inbox_count >= rules.inbox_size)
        return thinker_.report(EventKind::dropped,
                               cat("the inbox is full, so '", thinker_.text(posted.name), "' is dropped"));
    pool.push_back(mind.inbox, pool.add({.is_own = thinker_.storage().in_think_step, .message = posted}));
    ++mind.inbox_count;
    thinker_.trace(TraceKind::post, posted.name, {}, 0, posted.sender);
    if (thinker_.top()->sleeps) thinker_.top_type().on_post(thinker_);
}

void Inbox::send_priority(const Message& sent) {
    if (thinker_.top() == nullptr) return;
    if (nests_replies_ && thinker_.archetype().interrupt_of(sent.name) == nullptr) return deliver(sent, true);
    deferred_.push_back({sent, thinker_.is_in_list() && thinker_.archetype().interrupt_of(sent.name) == nullptr});
    thinker_.stack().unsettle();
}

void Inbox::drop(Symbol name) {
    Mind& mind = thinker_.mind();
    Pool<MessageNode>& pool = thinker_.chunk().messages;
    List waiting = std::exchange(mind.inbox, {});
    while (!waiting.empty()) {
        const MessageNode node = pool.pop_front(waiting);
        if (node.message.name == name)
            --mind.inbox_count;
        else
            pool.push_back(mind.inbox, pool.add(node));
    }
}

void Inbox::replace(List messages) {
    Mind& mind = thinker_.mind();
    Pool<MessageNode>& pool = thinker_.chunk().messages;
    pool.clear(mind.inbox);
    mind.inbox = messages;
    mind.inbox_count = static_cast<std::uint8_t>(pool.count(messages));
}

void Inbox::deliver_all() {
    List batch = std::exchange(thinker_.mind().inbox, {});
    thinker_.mind().inbox_count = 0;
    while (!batch.empty()) {
        const MessageNode node = thinker_.chunk().messages.pop_front(batch);
        const Scoped poster(poster_, node.is_own ? Prompter::itself : outsider_behind(&node.message));
        deliver(node.message, false);
        thinker_.stack().settle();
    }
}

void Inbox::deliver(const Message& delivered, bool priority) {
    std::optional<Message> checked;
    if (delivered.sender != AgentId::none || delivered.subject != AgentId::none)
        checked = thinker_.storage().as_known(delivered);
    const Message& known = checked ? *checked : delivered;
    const Interrupt* const interrupt = thinker_.archetype().interrupt_of(known.name);
    const Frame* const obstacle = interrupt != nullptr ? thinker_.stack().obstacle_to(*interrupt) : nullptr;
    thinker_.trace(TraceKind::message, known.name,
                   obstacle != nullptr ? interrupt_behind(thinker_.chunk(), *obstacle) : Symbol{}, priority ? 1 : 0,
                   known.sender);
    const auto handling = handle(known, IncidentId::none);
    const auto why = thinker_.because(known.name);
    if (interrupt != nullptr && obstacle == nullptr) {
        const auto place = thinker_.at(thinker_.archetype().where);
        thinker_.stack().interrupt(*interrupt, known);
    } else {
        thinker_.top_type().on_message(thinker_, known);
    }
}

void Inbox::deliver_stimulus(Sense sense, const Stimulus& stimulus, IncidentId topic) {
    if (topic != IncidentId::none) thinker_.incidents().notice(topic);
    if (stimulus.is_new && sense <= Sense::sight_lost) thinker_.own().note_change();
    if (stimulus.is_new)
        thinker_.trace(TraceKind::stimulus, stimulus.kind, {}, sense == Sense::sight_lost ? 0 : 1, stimulus.subject,
                       stimulus.position);
    {
        const Message about{{.subject = stimulus.subject, .position = stimulus.position, .incident = stimulus.incident},
                            stimulus.kind};
        const auto handling = handle(about, stimulus.incident);
        const auto why = thinker_.because(stimulus.kind);
        thinker_.top_type().on_stimulus(thinker_, sense, stimulus);
    }
    thinker_.stack().settle();
}

bool Inbox::deliver_deferred() {
    if (next_deferred_ == deferred_.size()) return false;
    const Deferred waiting = deferred_[next_deferred_++];
    const Scoped reply(is_reply_, waiting.is_reply);
    if (thinker_.spend(waiting.message.name)) deliver(waiting.message, true);
    return true;
}

Prompter Inbox::prompter() const {
    return thinker_.storage().in_think_step ? poster_ : outsider_behind(handling_.message);
}

bool Inbox::claim_incident() {
    const IncidentId incident = handling_.message != nullptr ? handling_.message->incident : IncidentId::none;
    if (incident == IncidentId::none) return true;
    if (incident != handling_.claimed && !thinker_.incidents().meet(incident)) return false;
    handling_.claimed = incident;
    // What the agent was told is passed on as the same incident, so an alarm cannot come back to it as news.
    thinker_.incidents().take_up(incident, true);
    return true;
}

} // namespace mindstack
