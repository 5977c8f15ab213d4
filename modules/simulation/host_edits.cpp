module mindstack.simulation;

import mindstack.std;
import mindstack.impressions;

namespace mindstack {
namespace {

/// An agent gets a facing with its home, and no facing is zero.
bool has_home(const Storage& storage, Slot slot) {
    const Faculties* const faculties = storage.faculties_of(slot);
    return faculties != nullptr && faculties->memory.home_facing != Vec3{};
}

/// All that it has perceived, and its alert. Its home, route and cooldowns stay, and so do messages if it can hear
/// them.
void forget_alert(Chunk& chunk, Faculties& faculties, bool keeps_messages) {
    List messages;
    while (!faculties.signals.empty())
        if (const PendingSignal signal = chunk.signals.pop_front(faculties.signals);
            keeps_messages && signal.signal >= Signal::broadcast)
            chunk.signals.push_back(messages, chunk.signals.add(signal));
    chunk.sightings.clear(faculties.sightings);
    chunk.incidents.clear(faculties.incidents);
    faculties = {.signals = messages,
                 .last_uses = faculties.last_uses,
                 .route = faculties.route,
                 .progress = faculties.progress,
                 .memory = {.home = faculties.memory.home, .home_facing = faculties.memory.home_facing}};
}

} // namespace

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

void set_home(Thinker& thinker, Vec3 position, const std::optional<Vec3>& facing) {
    Memory& memory = thinker.faculties().memory;
    memory.home = position;
    if (facing)
        memory.home_facing = normalized(*facing);
    else if (!has_home(thinker.storage(), thinker.slot()))
        memory.home_facing = thinker.storage().agents.facings[thinker.slot()];
}

void change_archetype(Storage& storage, Slot slot, std::uint16_t number) {
    Population& agents = storage.agents;
    Mind& mind = storage.minds[slot];
    const Archetype &before = storage.archetype_of(slot), &after = storage.blueprint.archetypes[number];
    agents.tags[slot] = (agents.tags[slot] & ~before.tags) | after.tags;
    if (agents.factions[slot] == before.faction) agents.factions[slot] = after.faction;
    for (const auto& [column, value] : after.values) {
        const auto is_same = [&](const auto& listed) { return listed.first == column; };
        if (agents.values[column][slot] == 0 && std::ranges::none_of(before.values, is_same))
            agents.values[column][slot] = value;
    }
    agents.alert_levels[slot] = 0;
    storage.neighborhood.note_change(slot);

    --storage.head_counts[std::exchange(mind.archetype, number)];
    ++storage.head_counts[number];
    if (!mind.has_host_interval) mind.interval = after.think_interval;
    mind.last_think = storage.now;
    mind.fresh = true;

    storage.chunk_of(slot).impressions.clear(slot);
    storage.chunk_of(slot).ways.clear(slot);
    set_scales(storage, slot, &SenseScaling::by_states, {});

    const bool has_mind = after.first_state != no_index;
    if (Faculties* const faculties = storage.faculties_of(slot))
        forget_alert(storage.chunk_of(slot), *faculties, has_mind);
    if (has_mind) return;
    storage.chunk_of(slot).messages.clear(mind.inbox);
    mind.inbox_count = 0;
}

void start_again(Thinker& thinker) {
    // A bulk call may name an agent twice.
    if (thinker.top() != nullptr) return;
    const bool had_home = has_home(thinker.storage(), thinker.slot());
    const Memory before = thinker.storage().memory_of(thinker.slot());
    thinker.stack().start();
    if (!had_home) return;
    thinker.faculties().memory.home = before.home;
    thinker.faculties().memory.home_facing = before.home_facing;
}

void set_shared_alert_level(Thinker& thinker, double level, IncidentId& topic) {
    if (level > thinker.faculties().alert_level) {
        if (topic == IncidentId::none) topic = as_topic(new_incident(thinker.storage(), thinker.slot()));
        thinker.incidents().notice(topic);
    }
    thinker.alert().set_level(level);
}

void add_host_sound(const Storage& storage, Outbox& outbox, const Sound& noise, Tracing& tracing) {
    outbox.sounds.add(noise);
    tracing.add_for_no_one({.time = storage.now,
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
