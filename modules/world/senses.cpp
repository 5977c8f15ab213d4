module mindstack.world;

import mindstack.std;
import mindstack.impressions;
import :calls;

// What agents see and are aware of, and how keen their senses are.
namespace mindstack {

std::vector<AgentId> World::seen(AgentId agent) const {
    const Storage& storage = gate_.storage();
    return seen_by(storage, storage.agents.checked_slot(agent));
}

SightReport World::why_not_seen(AgentId observer, AgentId target) {
    return gate_.change([&](Simulation& simulation) {
        Storage& storage = simulation.storage();
        const Slot own = storage.agents.checked_slot(observer), other = storage.agents.checked_slot(target);
        std::vector<Slot> neighbors;
        storage.find_neighbors(own, neighbors);
        return report_on_sight(storage, own, other, neighbors);
    });
}

float World::awareness(AgentId observer, AgentId target) const {
    const Storage& storage = gate_.storage();
    storage.agents.checked_slot(target);
    return mindstack::awareness_of(storage, storage.agents.checked_slot(observer), target);
}

Skipped World::awareness(std::span<const AgentId> observers, AgentId target, std::span<float> out) const {
    const Storage& storage = gate_.storage();
    return gather(storage.agents, observers, out,
                  [&](Slot slot) { return mindstack::awareness_of(storage, slot, target); });
}

std::vector<AwarenessInfo> World::awareness_of(AgentId observer) const {
    const Storage& storage = gate_.storage();
    std::vector<AwarenessInfo> rows;
    list_awareness(storage, storage.agents.checked_slot(observer), rows);
    return rows;
}

SenseScales World::sense_scales(AgentId agent) const {
    const Storage& storage = gate_.storage();
    return scaling_of(storage, storage.agents.checked_slot(agent)).by_host;
}

void World::set_sense_scales(AgentId agent, SenseScales scales) {
    set_sense_scales(just(gate_.storage(), agent), {&scales, 1});
}

Skipped World::set_sense_scales(std::span<const AgentId> agents, std::span<const SenseScales> scales) {
    static_assert(max_sense_scale == 1000);
    check_rows(gate_.storage().agents, agents, scales, "scales of the senses", "from 0 to 1000", is_valid);
    return gate_.change([&](Simulation& simulation) {
        Storage& storage = simulation.storage();
        return each_alive(storage.agents, agents, [&](std::size_t row, Slot slot) {
            set_scales(storage, slot, &SenseScaling::by_host, scales[row]);
        });
    });
}

} // namespace mindstack
