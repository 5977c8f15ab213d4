module mindstack.mind;

import mindstack.std;

// Incidents: their ids, which one an agent is dealing with, and which it has met.
namespace mindstack {
namespace {

/// For an agent that will not calm down: the seconds without a call after which its incident is over. One that it was
/// told of lasts longer than the pauses between any stock State's calls, or it would pass hearsay on as news.
constexpr double own_quiet_time = 3, told_quiet_time = 30;

/// The top bit keeps it apart from the host's own.
IncidentId as_incident(std::uint64_t hash) { return IncidentId{hash | std::uint64_t{1} << 63}; }

std::uint64_t hash_of(std::initializer_list<std::uint64_t> parts) {
    std::uint64_t hash = 0;
    for (const std::uint64_t part : parts) hash = Random{hash + part}.next();
    return hash;
}

std::uint64_t hash_of(double time, Vec3 place) {
    const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number); };
    return hash_of({std::bit_cast<std::uint64_t>(time), bits(place.x), bits(place.y), bits(place.z)});
}

/// So many bits that hardly any other id has them all, and one that does is merely treated as a topic.
constexpr std::uint64_t topic_mark = ~std::uint64_t{0} << 44;

} // namespace

IncidentId as_topic(IncidentId incident) { return IncidentId{static_cast<std::uint64_t>(incident) | topic_mark}; }

bool is_repeat(IncidentId incident, double level, IncidentId earlier, double earlier_level) {
    return incident == earlier && (level <= earlier_level || incident != as_topic(incident));
}

void note_arrivals(Storage& storage, std::span<const AgentId> group) {
    Lineage& lineage = storage.agents.lineage;
    for (const AgentId agent : group)
        if (const Faculties* faculties = storage.faculties_of(slot_of(agent)))
            storage.chunk_of(slot_of(agent)).incidents.each(faculties->incidents, [&](const HandledIncident& known) {
                lineage.remember(static_cast<std::uint64_t>(known.incident));
            });
    lineage.era = lineage.history;
}

IncidentId new_incident(Storage& storage, Slot slot) {
    return as_incident(hash_of({storage.settings.seed, storage.agents.lineage.history, storage.next_serial(slot),
                                hash_of(storage.now, storage.agents.positions[slot])}));
}

IncidentId lasting_incident(Storage& storage, Symbol kind, AgentId subject) {
    // A key means the same in every World, and an id only in this one. Saves hold the result, so it must stay as it is.
    if (const std::uint64_t key = storage.agents.key_of(subject); key != 0) return as_incident(mix(kind.value + key));
    Lineage& lineage = storage.agents.lineage;
    if (!lineage.identity)
        lineage.identity = hash_of({storage.settings.seed, lineage.history, hash_of(storage.now, {})});
    return as_incident(mix(kind.value + static_cast<std::uint64_t>(subject) + *lineage.identity));
}

IncidentId topic_of(const Storage& storage, Symbol kind, AgentId subject, Vec3 place, double time) {
    return as_topic(IncidentId{hash_of({storage.settings.seed, storage.agents.lineage.era, kind.value,
                                        static_cast<std::uint64_t>(subject), hash_of(time, place)})});
}

IncidentId topic_of_sight(const Storage& storage, Symbol kind, AgentId subject) {
    constexpr double seconds = 2;
    return topic_of(storage, kind, subject, {}, std::floor(storage.now / seconds));
}

bool has_met(const Storage& storage, Slot slot, IncidentId incident, double level) {
    const Faculties* faculties = storage.faculties_of(slot);
    const auto matches = [&](const HandledIncident& known) {
        return is_repeat(incident, level, known.incident, known.level);
    };
    return faculties != nullptr && storage.chunk_of(slot).incidents.find(faculties->incidents, matches) != no_index;
}

bool Incidents::meet(IncidentId incident, double level) {
    List& handled = thinker_.faculties().incidents;
    auto& pool = thinker_.chunk().incidents;
    std::uint32_t node = pool.find(handled, [&](const HandledIncident& known) { return known.incident == incident; });
    const bool is_new = node == no_index;
    if (is_new && pool.count(handled) >= Mind::max_incidents) node = handled.last;
    if (node == no_index)
        node = pool.add({});
    else
        pool.unlink(handled, node);
    pool[node].incident = incident;
    pool[node].level = std::max(is_new ? 0 : pool[node].level, level);
    pool.push_front(handled, node);
    return is_new;
}

void Incidents::take_up(IncidentId incident, bool was_told) {
    Faculties& faculties = thinker_.faculties();
    faculties.memory.incident = incident;
    faculties.was_told_of_incident = was_told;
    faculties.incident_time = thinker_.storage().now;
}

void Incidents::notice(IncidentId topic) {
    const Faculties& faculties = thinker_.faculties();
    const IncidentId present = faculties.memory.incident;
    const bool is_busy = present != IncidentId::none && thinker_.alert().will_calm_down() &&
                         (faculties.was_told_of_incident || has_met(thinker_.storage(), thinker_.slot(), present));
    if (!is_busy) take_up(topic, false);
}

IncidentId Incidents::for_call() {
    Faculties& faculties = thinker_.faculties();
    const Prompter prompter = thinker_.inbox().prompter();
    // The host's message, such as a tripwire's, tells of something new. Another agent's may be an echo of the last
    // call.
    const double quiet_time = prompter == Prompter::host                                       ? 0
                              : prompter == Prompter::itself && faculties.was_told_of_incident ? told_quiet_time
                                                                                               : own_quiet_time;
    if (faculties.memory.incident == IncidentId::none ||
        (thinker_.storage().now - faculties.incident_time > quiet_time && !thinker_.alert().will_calm_down()))
        take_up(new_incident(thinker_.storage(), thinker_.slot()), false);
    faculties.incident_time = thinker_.storage().now;
    meet(faculties.memory.incident, faculties.alert_level);
    return faculties.memory.incident;
}

} // namespace mindstack
