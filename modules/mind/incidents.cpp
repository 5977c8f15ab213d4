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

void Runtime::note_arrivals(std::span<const AgentId> group) {
    Lineage& lineage = agents.lineage;
    for (const AgentId agent : group)
        if (const Extras* more = extras_of(slot_of(agent)))
            chunk_of(slot_of(agent)).incidents.each(more->incidents, [&](const HandledIncident& known) {
                lineage.remember(static_cast<std::uint64_t>(known.incident));
            });
    lineage.era = lineage.history;
}

IncidentId Runtime::new_incident(Slot slot) {
    return as_incident(
        hash_of({settings.seed, agents.lineage.history, next_serial(slot), hash_of(now, agents.positions[slot])}));
}

IncidentId Runtime::lasting_incident(Symbol kind, AgentId subject) {
    // A key means the same in every World, and an id only in this one. Saves hold the result, so it must stay as it is.
    if (const std::uint64_t key = agents.key_of(subject); key != 0) return as_incident(mix(kind.value + key));
    Lineage& lineage = agents.lineage;
    if (!lineage.identity) lineage.identity = hash_of({settings.seed, lineage.history, hash_of(now, {})});
    return as_incident(mix(kind.value + static_cast<std::uint64_t>(subject) + *lineage.identity));
}

IncidentId Runtime::topic(Symbol kind, AgentId subject, Vec3 place, double time) const {
    return as_topic(IncidentId{hash_of(
        {settings.seed, agents.lineage.era, kind.value, static_cast<std::uint64_t>(subject), hash_of(time, place)})});
}

IncidentId Runtime::topic_of_sight(Symbol kind, AgentId subject) const {
    constexpr double seconds = 2;
    return topic(kind, subject, {}, std::floor(now / seconds));
}

bool Runtime::has_met(Slot slot, IncidentId incident, double level) const {
    const Extras* more = extras_of(slot);
    const auto matches = [&](const HandledIncident& known) {
        return is_repeat(incident, level, known.incident, known.level);
    };
    return more != nullptr && chunk_of(slot).incidents.find(more->incidents, matches) != no_index;
}

bool Thinker::meet_incident(IncidentId incident, double level) {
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
    pool[node].level = std::max(is_new ? 0 : pool[node].level, level);
    pool.push_front(handled, node);
    return is_new;
}

bool Thinker::will_calm_down() {
    const Extras& more = extras();
    const Ladder& ladder = archetype().ladder;
    // From a higher rung it is enough to fall to rung 0, and losing the enemy ends the rungs that need one.
    for (std::uint32_t rung = more.alert_index > 0 ? 1 : 0; rung <= more.alert_index && rung < ladder.enemy_rung;
         ++rung)
        if (ladder.rungs[rung].decay_time == 0) return false;
    return more.alert_level > 0;
}

void Thinker::take_up(IncidentId incident, bool was_told) {
    Extras& more = extras();
    more.memory.incident = incident;
    more.was_told_of_incident = was_told;
    more.incident_time = world.now;
}

void Thinker::notice(IncidentId topic) {
    const Extras& more = extras();
    const IncidentId present = more.memory.incident;
    const bool is_busy =
        present != IncidentId::none && will_calm_down() && (more.was_told_of_incident || world.has_met(slot, present));
    if (!is_busy) take_up(topic, false);
}

IncidentId Thinker::own_incident() {
    Extras& more = extras();
    const Prompter prompter = world.in_think_step                                      ? prompter_
                              : message != nullptr && message->sender != AgentId::none ? Prompter::agent
                                                                                       : Prompter::host;
    // The host's message, such as a tripwire's, tells of something new. Another agent's may be an echo of the last
    // call.
    const double quiet_time = prompter == Prompter::host                                  ? 0
                              : prompter == Prompter::itself && more.was_told_of_incident ? told_quiet_time
                                                                                          : own_quiet_time;
    if (more.memory.incident == IncidentId::none || (world.now - more.incident_time > quiet_time && !will_calm_down()))
        take_up(world.new_incident(slot), false);
    more.incident_time = world.now;
    meet_incident(more.memory.incident, more.alert_level);
    return more.memory.incident;
}

bool Thinker::claim_message_incident() {
    if (message == nullptr || message->incident == IncidentId::none) return true;
    if (message->incident != claimed_incident_ && !meet_incident(message->incident)) return false;
    claimed_incident_ = message->incident;
    // Hearsay is passed on as the same incident, so it cannot renew itself.
    take_up(message->incident, true);
    return true;
}

} // namespace mindstack
