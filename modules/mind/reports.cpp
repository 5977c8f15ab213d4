module mindstack.mind;

import mindstack.std;

namespace mindstack {

void words::add_all(NameTable& names) {
    for (const Name word :
         {enter, think, suspend, resume,     exit,          spawn,     removal, host, ladder, decay,   sight,
          sound, alarm, enemy,   enemy_lost, alert_changed, otherwise, seen,    lost, heard,  noticed, restarted})
        names.add(word);
    for (const Name word : task_outcomes) names.add(word);
    for (const Name word : task_messages) names.add(word);
    for (const Name word : event_kind_words) names.add(word);
}

Symbol Thinker::intern(Name name) {
    if (name.text.empty() || world.names.contains(name.symbol)) return name.symbol;
    return (world.in_think_step ? out.new_names : world.names).add(name);
}

std::string_view Thinker::text(Name name) const {
    if (!name.text.empty()) return name.text;
    return (world.names.contains(name.symbol) ? world.names : out.new_names).text(name.symbol);
}

void Thinker::report(EventKind kind, std::string what) {
    trace(TraceKind::event, Symbol::of(event_kind_words.at(static_cast<std::size_t>(kind))));
    Event event{
        .kind = kind, .time = world.now, .agent = self(), .key = world.agents.keys[slot], .message = std::move(what)};
    if (top != nullptr) event.state = text(top_type().name);
    std::string_view place = text(where || top == nullptr ? where : top_type().where);
    if (const auto colon = place.rfind(':');
        colon != std::string_view::npos &&
        std::from_chars(place.data() + colon + 1, place.data() + place.size(), event.line).ptr ==
            place.data() + place.size())
        place = place.substr(0, colon);
    else
        event.line = 0;
    event.file = place;
    out.events.add(event);
}

void Thinker::report_exception() { report(EventKind::fault, cat(text(cause), " failed: ", describe_exception())); }

bool Thinker::accepts(std::string_view what, double number, const std::optional<Vec3>& position) {
    if (is_finite(number) && (!position || is_finite(*position))) return true;
    report(EventKind::refused,
           cat(what, " was given a ", is_finite(number) ? "position" : "number", " that is not finite"));
    return false;
}

void Thinker::record(TraceRecord entry) {
    entry.time = world.now;
    entry.agent = self();
    entry.key = world.agents.keys[slot];
    entry.cause = cause;
    entry.where = where;
    out.trace.push_back(entry);
}

void Thinker::report_cycle(Symbol label) {
    if (std::exchange(cycle_reported_, true)) return;
    std::string path(text(label));
    const std::size_t remembered = std::min<std::size_t>(steps, recent_.size());
    bool closed = false;
    for (std::size_t back = 1; back <= remembered && !closed; ++back) {
        const Symbol earlier = recent_[(steps - back) % recent_.size()];
        if (!earlier) break;
        path = cat(text(earlier), " -> ", path);
        closed = earlier == label;
    }
    report(EventKind::fault,
           cat(nesting >= max_nesting ? cat("handlers nest more than ", max_nesting, " deep")
                                      : cat("the budget of ", world.settings.step_budget, " steps is spent"),
               closed ? ", in the cycle " : ", at ", path));
}

} // namespace mindstack
