module mindstack.mind;

import mindstack.std;

namespace mindstack {

Storage::Storage(const Blueprint& linked, const Settings& chosen)
    : blueprint(linked), settings(chosen), names(linked.names), agents{linked.schema, linked.stances},
      head_counts(linked.archetypes.size()) {
    agents.values.resize(agents.schema.values.size());
    for (const Archetype& archetype : blueprint.archetypes) {
        NeighborRule rule = archetype.neighbors;
        rule.radius *= settings.units_per_metre;
        rule.landmark_radius *= settings.units_per_metre;
        neighbor_rules.push_back(rule);
    }
}

bool Storage::has_faculties() const {
    for (Slot first = next_chunk(0); first < agents.slots(); first = next_chunk(first + Chunk::slots))
        if (!chunk_of(first).faculties.empty()) return true;
    return false;
}

bool Storage::sees(Slot slot, AgentId other) const {
    const Faculties* faculties = faculties_of(slot);
    const auto matches = [&](const Sighting& sighting) { return sighting.seen && sighting.subject == other; };
    return faculties != nullptr && agents.is_alive(other) &&
           chunk_of(slot).sightings.find(faculties->sightings, matches) != no_index;
}

std::uint32_t Storage::alert_index_of(Slot slot) const {
    const Faculties* faculties = faculties_of(slot);
    return faculties == nullptr ? 0 : faculties->alert_index;
}

Memory Storage::memory_of(Slot slot) const {
    const Faculties* faculties = faculties_of(slot);
    Memory memory = faculties == nullptr ? Memory{} : faculties->memory;
    memory.enemy = agents.if_alive(memory.enemy);
    memory.cause_subject = agents.if_alive(memory.cause_subject);
    return memory;
}

Message Storage::as_known(Message message) const {
    message.sender = agents.if_alive(message.sender);
    message.subject = agents.if_alive(message.subject);
    return message;
}

std::uint64_t Storage::seed_of(Slot slot) const {
    const std::uint64_t key = agents.keys[slot];
    return mix(mix(settings.seed) + (key != 0 ? mix(key) : static_cast<std::uint64_t>(agents.id(slot))));
}

float Storage::seeded_phase(Slot slot) const { return static_cast<float>(mix(seed_of(slot)) >> 40) * 0x1p-24F; }

void Storage::read_route(Slot slot, std::vector<Vec3>& out) const {
    out.clear();
    if (const Faculties* faculties = faculties_of(slot))
        chunk_of(slot).waypoints.each(faculties->route,
                                      [&](const RoutePoint& point) { out.push_back(point.position); });
}

void Storage::update_schedule(Slot slot) { schedule.update(slot, minds[slot], top_of(slot), chunk_of(slot)); }

bool Storage::is_schedule_right(Slot slot) const {
    return schedule.is_right(slot, minds[slot], top_of(slot), chunk_of(slot));
}

void Storage::fit_slots() {
    minds.reserve(agents.tags.capacity());
    minds.resize(agents.slots());
    schedule.fit(agents);
    while (chunks.size() * Chunk::slots < agents.slots()) chunks.emplace_back(std::make_unique<Chunk>());
}

void Storage::free_slots(std::span<const Slot> slots) {
    if (slots.empty()) return;
    for (const Slot slot : slots) {
        if (blueprint.entry_names.size() != 0) note_departure(*this, slot);
        agents.lineage.retire(agents.generations[slot], std::exchange(minds[slot], {}).serial);
        agents.remove(slot);
        chunk_of(slot).labels.clear(slot);
        neighborhood.note_change(slot);
    }
    agents.trim();
    fit_slots();
    // A tick does this too. A host that only spawns and removes must not fill memory meanwhile.
    if (departures.positions.size() > agents.count() + Chunk::slots) settle_departures(*this);
}

void Storage::apply(std::vector<SelfWrite>& writes) {
    for (const SelfWrite& write : writes) {
        switch (write.column) {
        case SelfWrite::Column::value: agents.values[write.which][write.slot] = write.number; continue;
        case SelfWrite::Column::alert_level: agents.alert_levels[write.slot] = write.number; continue;
        case SelfWrite::Column::add_tags: agents.tags[write.slot] |= write.which; break;
        case SelfWrite::Column::remove_tags: agents.tags[write.slot] &= ~write.which; break;
        }
        neighborhood.note_change(write.slot);
    }
    writes.clear();
}

void Storage::find_neighbors(Slot slot, std::vector<Slot>& out) {
    const NeighborRule& rule = neighbor_rules[minds[slot].archetype];
    if (in_think_step) return neighborhood.find_in_tick(slot, rule, out);
    neighborhood.find(agents.positions[slot], slot, rule, out);
    sort_slots(out);
}

} // namespace mindstack
