module mindstack.world;

import mindstack.std;
import mindstack.space;

// Who is near whom. These change no result, but they bring the index up to date.
namespace mindstack {
namespace {

std::vector<AgentId> ids_of(const Population& agents, std::span<const Slot> slots) {
    std::vector<AgentId> ids(slots.size());
    std::ranges::transform(slots, ids.begin(), [&](Slot slot) { return agents.id(slot); });
    return ids;
}

} // namespace

std::vector<AgentId> World::neighbors(AgentId agent) {
    return gate_.change([&](Simulation& simulation) {
        Storage& storage = simulation.storage();
        std::vector<Slot> found;
        storage.find_neighbors(storage.agents.checked_slot(agent), found);
        return ids_of(storage.agents, found);
    });
}

NeighborTable World::all_neighbors() {
    NeighborTable table{.agents = agents()};
    table.offsets.resize(table.agents.size() + 1);
    write_all_neighbors(table.offsets, [&](std::size_t entries) {
        table.neighbors.resize(entries);
        return std::span(table.neighbors);
    });
    return table;
}

void World::write_all_neighbors(std::span<std::uint32_t> offsets, const NeighborRoom<AgentId>& room) {
    gate_.change([&](Simulation& simulation) {
        listing_.write_all(simulation.storage(), simulation.host().jobs, offsets, room);
    });
}

Skipped World::neighbor_rows(std::span<const AgentId> agents, std::span<std::uint32_t> offsets,
                             const NeighborRoom<std::uint32_t>& room) {
    return gate_.change([&](Simulation& simulation) {
        return listing_.write_rows(simulation.storage(), simulation.host().jobs, agents, offsets, room);
    });
}

std::vector<AgentId> World::agents_around(Vec3 position, float radius, Name tag) {
    return gate_.change([&](Simulation& simulation) {
        Storage& storage = simulation.storage();
        if (!is_finite(position) || !(radius >= 0))
            refuse_argument("the position must be finite, and the radius at least 0");
        const std::uint64_t wanted = tag ? storage.agents.schema.known_tag_bit(tag.symbol) : 0;
        std::vector<Slot> found;
        if (!tag || wanted != 0)
            storage.neighborhood.find(position, no_index, {.radius = radius, .landmark_radius = 0, .any_tags = wanted},
                                      found);
        std::ranges::sort(found);
        return ids_of(storage.agents, found);
    });
}

} // namespace mindstack
