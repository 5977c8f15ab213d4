module mindstack.simulation;

import mindstack.std;

// Making and removing agents.
namespace mindstack {

void Simulation::spawn(std::uint16_t number, const Spawn& common, std::span<AgentId> out,
                       std::span<const Vec3> positions, std::span<const Vec3> facings,
                       std::span<const std::uint64_t> keys) {
    Population& agents = storage_.agents;
    const Archetype& archetype = blueprint_->archetypes[number];
    std::uint64_t tags = archetype.tags;
    for (const std::string& tag : common.tags) tags |= agents.schema.tag_bit(Symbol::of(tag));
    const std::uint8_t faction =
        common.faction.empty() ? archetype.faction : agents.schema.faction_number(Symbol::of(common.faction));
    for (const auto& value : common.values) agents.value_column(Symbol::of(value.first));

    if (const std::size_t needed = agents.count() + out.size(); needed > agents.tags.capacity())
        agents.reserve(std::max(needed, agents.tags.capacity() * 3 / 2));
    for (std::size_t row = 0; row < out.size(); ++row) {
        const std::uint64_t key = keys.empty() ? common.key : keys[row];
        const Slot slot = agents.add(key);
        storage_.fit_slots();
        out[row] = agents.id(slot);
        agents.positions[slot] = positions.empty() ? common.position : positions[row];
        agents.facings[slot] =
            normalized(facings.empty() ? common.facing.value_or(heading(storage_.settings.up, 0)) : facings[row]);
        agents.tags[slot] |= tags;
        agents.factions[slot] = faction;
        for (const auto& [column, value] : archetype.values) agents.values[column][slot] = value;
        for (const auto& [name, value] : common.values)
            agents.values[agents.schema.values.find(Symbol::of(name))][slot] = value;
        storage_.minds[slot] = {.random = {storage_.seed_of(slot)},
                                .last_think = storage_.now,
                                .interval = archetype.think_interval,
                                .phase = storage_.seeded_phase(slot),
                                .serial = agents.lineage.serial,
                                .archetype = number,
                                .traced = host_->tracing.traces_all()};
        ++storage_.head_counts[number];
        agents.lineage.remember(archetype.name.value + key);
    }
    storage_.neighborhood.note_changes(out);
    // No State is entered before all of the agents are there.
    for (const AgentId agent : out)
        visit(
            slot_of(agent),
            [&](Thinker& thinker) {
                thinker.trace(TraceKind::spawn, archetype.name, {}, 0, AgentId::none, agents.positions[thinker.slot()]);
                if (!common.route.empty()) thinker.own().set_route(common.route);
                thinker.stack().start();
            },
            words::spawn.symbol);
}

void Simulation::remove(Slot slot) {
    if (storage_.minds[slot].leaving) return;
    --storage_.head_counts[storage_.minds[slot].archetype];
    visit(slot, [](Thinker& thinker) { thinker.stack().dismantle(); }, words::removal.symbol);
    storage_.minds[slot].leaving = true;
    leaving_.push_back(slot);
}

} // namespace mindstack
