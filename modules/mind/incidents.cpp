module mindstack.mind;

import mindstack.std;

// Incidents: their ids, which one an agent is dealing with, and which it has met.
namespace mindstack {
namespace {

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

} // namespace

void Runtime::fix_identity() {
    Lineage& lineage = agents.lineage;
    if (!lineage.identity) lineage.identity = hash_of({settings.seed, lineage.history, hash_of(now, {})});
}

IncidentId Runtime::new_incident(Slot slot) {
    return as_incident(
        hash_of({settings.seed, agents.lineage.history, next_serial(slot), hash_of(now, agents.positions[slot])}));
}

IncidentId Runtime::lasting_incident(Symbol kind, AgentId subject) const {
    // A key means the same in every World, and an id only in this one. Saves hold the result, so it must stay as it is.
    const std::uint64_t key = agents.key_of(subject);
    return as_incident(
        mix(kind.value + (key != 0 ? key : static_cast<std::uint64_t>(subject) + agents.lineage.identity.value_or(0))));
}

bool Thinker::has_met(IncidentId incident) {
    return chunk->incidents.find(extras().incidents,
                                 [&](const HandledIncident& known) { return known.incident == incident; }) != no_index;
}

bool Thinker::meet_incident(IncidentId incident) {
    List& handled = extras().incidents;
    auto& pool = chunk->incidents;
    std::uint32_t node = pool.find(handled, [&](const HandledIncident& known) { return known.incident == incident; });
    const bool is_new = node == no_index;
    if (is_new && pool.count(handled) >= Mind::max_incidents) node = handled.last;
    if (node == no_index)
        node = pool.add({});
    else
        pool.unlink(handled, node);
    pool[node].incident = incident;
    pool.push_front(handled, node);
    return is_new;
}

IncidentId Thinker::own_incident() {
    IncidentId& incident = extras().memory.incident;
    if (incident == IncidentId::none) {
        incident = world.new_incident(slot);
        meet_incident(incident);
    }
    return incident;
}

bool Thinker::claim_message_incident() {
    if (message == nullptr || message->incident == IncidentId::none) return true;
    if (message->incident != claimed_incident_ && !meet_incident(message->incident)) return false;
    claimed_incident_ = message->incident;
    // Hearsay is passed on as the same incident, so it cannot renew itself.
    extras().memory.incident = message->incident;
    return true;
}

} // namespace mindstack
