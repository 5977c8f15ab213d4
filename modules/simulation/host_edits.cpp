module mindstack.simulation;

import mindstack.std;

namespace mindstack {

void set_think_interval(Mind& mind, double interval, float phase) {
    mind.interval = interval;
    mind.has_host_interval = true;
    mind.phase = phase;
    mind.fresh = false;
}

void set_dormant(Thinker& thinker, bool dormant) {
    Mind& mind = thinker.mind();
    // The time asleep must not count as time spent looking at someone.
    if (mind.dormant && !dormant) mind.last_think = thinker.storage().now;
    mind.dormant = dormant;
}

void set_shared_alert_level(Thinker& thinker, double level, IncidentId& topic) {
    if (level > thinker.faculties().alert_level) {
        if (topic == IncidentId::none) topic = as_topic(new_incident(thinker.storage(), thinker.slot()));
        thinker.incidents().notice(topic);
    }
    thinker.alert().set_level(level);
}

void add_host_sound(const Storage& storage, Outbox& outbox, const Sound& noise, bool is_traced) {
    outbox.sounds.add(noise);
    if (!is_traced) return;
    outbox.trace.push_back({.time = storage.now,
                            .agent = noise.message.subject,
                            .key = storage.agents.key_of(noise.message.subject),
                            .name = noise.message.name,
                            .cause = words::host.symbol,
                            .number = noise.range,
                            .position = noise.origin,
                            .kind = TraceKind::sound});
}

void report_losses(Storage& storage, Backlog<Event>& events) {
    const auto report = [&](std::string message) {
        const Scoped room(events.limit, events.waiting().size() + 1);
        events.add({.kind = EventKind::dropped, .time = storage.now, .message = std::move(message)});
    };
    if (NameTable& names = storage.names; names.has_untold_loss()) {
        names.mark_loss_told();
        report(cat("a World keeps at most ", NameTable::max_bytes >> 20,
                   " MiB of names, so new ones now have a Symbol but no text; put what varies in a number"));
    }
    if (const std::size_t dropped = std::exchange(events.dropped, 0); dropped != 0)
        report(cat(dropped, " more events were dropped; drain them more often, or raise max_events"));
}

} // namespace mindstack
