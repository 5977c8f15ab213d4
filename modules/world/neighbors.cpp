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

/// Adds the lists of the table's agents.
void fill(NeighborTable& table, Storage& storage, Jobs& jobs) {
    std::vector<Slot> slots(table.agents.size());
    std::vector<std::uint16_t> rule_of(slots.size());
    std::ranges::transform(table.agents, slots.begin(), slot_of);
    std::ranges::transform(slots, rule_of.begin(), [&](Slot slot) { return storage.minds[slot].archetype; });
    NeighborLists lists;
    storage.neighborhood.find_all(slots, rule_of, storage.settings.max_neighbor_entries, jobs, lists);
    table.neighbors.resize(lists.entries());
    table.offsets.reserve(slots.size() + 1);
    for (std::size_t row = 0; row < slots.size(); ++row) {
        std::ranges::transform(lists[row], table.neighbors.begin() + table.offsets.back(),
                               [&](Slot slot) { return storage.agents.id(slot); });
        table.offsets.push_back(table.offsets.back() + static_cast<std::uint32_t>(lists[row].size()));
    }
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
    NeighborTable table{.agents = agents(), .offsets = {0}};
    gate_.change([&](Simulation& simulation) { fill(table, simulation.storage(), simulation.host().jobs); });
    return table;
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
