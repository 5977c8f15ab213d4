module mindstack.simulation;

import mindstack.std;
import mindstack.navigation;

// Making and removing agents.
namespace mindstack {

void Simulation::add_agents(std::uint16_t number, const Spawn& common, std::span<AgentId> out,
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
                                .traced = host_->tracing.marks_all()};
        ++storage_.head_counts[number];
        agents.lineage.remember(archetype.name.value + key);
    }
    storage_.neighborhood.note_changes(out);
}

void Simulation::start_agent(Slot slot, std::span<const Vec3> route) {
    visit(
        slot,
        [&](Thinker& thinker) {
            thinker.trace(TraceKind::spawn, thinker.archetype().name, {}, 0, AgentId::none,
                          storage_.agents.positions[slot]);
            if (!route.empty()) set_route(thinker, route);
            thinker.stack().start();
        },
        words::spawn.symbol);
}

void Simulation::spawn(std::uint16_t number, const Spawn& common, std::span<AgentId> out,
                       std::span<const Vec3> positions, std::span<const Vec3> facings,
                       std::span<const std::uint64_t> keys) {
    add_agents(number, common, out, positions, facings, keys);
    // No State is entered before all of the agents are there.
    for (const AgentId agent : out) start_agent(slot_of(agent), common.route);
}

void Simulation::spawn_requested(std::optional<std::size_t>& room) {
    // Agents that spawn as they are spawned must not fill the World in one Commit.
    constexpr std::size_t family = 16;
    Outbox& out = outbox();
    if (out.spawns.empty()) return;
    if (!room) room = storage_.settings.step_budget + family * out.spawns.size();
    spawning_.assign(out.spawns.begin(), out.spawns.end());
    out.spawns.clear();

    const Population& agents = storage_.agents;
    for (const SpawnRequest& request : spawning_) {
        const Symbol name = blueprint_->archetypes[request.archetype].name;
        if (*room == 0 || agents.count() == Population::max_agents) {
            out.spawns.clear();
            return out.report(
                {.time = storage_.now,
                 .agent = request.parent,
                 .key = agents.key_of(request.parent),
                 .message = cat("no more of '", storage_.names.text(name), "' are spawned, since ",
                                *room == 0 ? "spawns keep leading to more spawns" : "the World is full")});
        }
        --*room;
        AgentId child = AgentId::none;
        add_agents(request.archetype, {.position = request.position, .facing = request.facing}, {&child, 1}, {}, {},
                   {});
        const Payload origin{.subject = request.parent, .position = request.position};
        Command row = make_row(agents, slot_of(child), name, {}, 0, &origin);
        row.kind = CommandKind::spawned;
        out.commands.add(row);
        start_agent(slot_of(child), {});
        out.envelopes.push_back({request.parent, {{.subject = child}, words::spawned.symbol}, true});
    }
}

void Simulation::remove(Slot slot) {
    if (storage_.minds[slot].leaving) return;
    --storage_.head_counts[storage_.minds[slot].archetype];
    visit(slot, [](Thinker& thinker) { thinker.stack().dismantle(); }, words::removal.symbol);
    storage_.minds[slot].leaving = true;
    leaving_.push_back(slot);
}

} // namespace mindstack
