module mindstack.mind;

import mindstack.std;

namespace mindstack {

Thinker::Thinker(Storage& storage) : storage_(storage), blueprint_(storage.blueprint) {
    outbox_.commands.limit = outbox_.queries.limit = outbox_.sounds.limit = outbox_.transitions.limit =
        storage_.settings.max_commands;
    outbox_.events.limit = storage_.settings.max_events;
    outbox_.watched_events.limit = Outbox::max_watched_events;
}

void Thinker::end_pause(std::uint32_t steps, double period) {
    steps_ = steps;
    period_ = period;
    // The labels of its earlier steps are lost, and those that lie here are other agents'.
    recent_[(steps - 1) % recent_.size()] = {};
}

Symbol Thinker::intern(Name name) {
    if (name.text.empty() || storage_.names.contains(name.symbol)) return name.symbol;
    return (storage_.in_think_step ? outbox_.new_names : storage_.names).add(name);
}

std::string_view Thinker::text(Name name) const {
    if (!name.text.empty()) return name.text;
    return (storage_.names.contains(name.symbol) ? storage_.names : outbox_.new_names).text(name.symbol);
}

void Thinker::report(EventKind kind, std::string what) {
    trace(TraceKind::event, Symbol::of(event_kind_words.at(static_cast<std::size_t>(kind))));
    Event event{.kind = kind,
                .time = storage_.now,
                .agent = self(),
                .key = storage_.agents.keys[slot_],
                .message = std::move(what),
                .label = std::string(chunk_->label_of(slot_))};
    if (top_ != nullptr) event.state = text(top_type().name);
    std::string_view place = text(where_ || top_ == nullptr ? where_ : top_type().where);
    if (const auto colon = place.rfind(':');
        colon != std::string_view::npos &&
        std::from_chars(place.data() + colon + 1, place.data() + place.size(), event.line).ptr ==
            place.data() + place.size())
        place = place.substr(0, colon);
    else
        event.line = 0;
    event.file = place;
    outbox().report(event, storage_.wishes.is_watched && (mind_->traced || kind == EventKind::fault));
}

void Thinker::tell_host(TransitionInfo row) {
    const Memory memory = storage_.memory_of(slot_);
    const bool is_of_enemy = row.kind == TransitionKind::enemy;
    row.time = storage_.now;
    row.agent = self();
    row.key = storage_.agents.keys[slot_];
    row.alert_cause = memory.cause;
    row.subject = is_of_enemy ? memory.enemy : memory.cause_subject;
    row.subject_key = storage_.agents.key_of(row.subject);
    row.position = is_of_enemy    ? memory.enemy_position
                   : memory.cause ? memory.cause_position
                                  : storage_.agents.positions[slot_];
    row.rung = storage_.alert_index_of(slot_);
    if (row.kind != TransitionKind::rung) row.previous_rung = row.rung;
    outbox().transitions.add(row);
}

void Thinker::report_exception() {
    catch_up();
    report_failure(describe_exception());
}

void Thinker::report_failure(std::string_view why) { report(EventKind::fault, cat(text(cause_), " failed: ", why)); }

bool Thinker::accepts(std::string_view what, double number, const std::optional<Vec3>& position) {
    if (is_finite(number) && (!position || is_finite(*position))) return true;
    report(EventKind::refused,
           cat(what, " was given a ", is_finite(number) ? "position" : "number", " that is not finite"));
    return false;
}

void Thinker::record(TraceRecord entry) {
    entry.time = storage_.now;
    entry.agent = self();
    entry.key = storage_.agents.keys[slot_];
    entry.cause = cause_;
    entry.where = where_;
    outbox().trace.push_back(entry);
}

void Thinker::report_cycle(Symbol label) {
    if (std::exchange(cycle_reported_, true)) return;
    std::string path(text(label));
    const std::size_t remembered = std::min<std::size_t>(steps_, recent_.size());
    bool closed = false;
    for (std::size_t back = 1; back <= remembered && !closed; ++back) {
        const Symbol earlier = recent_[(steps_ - back) % recent_.size()];
        if (!earlier) break;
        path = cat(text(earlier), " -> ", path);
        closed = earlier == label;
    }
    report(EventKind::fault,
           cat(nesting_ >= max_nesting ? cat("handlers nest more than ", max_nesting, " deep")
                                       : cat("the budget of ", storage_.settings.step_budget, " steps is spent"),
               closed ? ", in the cycle " : ", at ", path));
}

} // namespace mindstack
