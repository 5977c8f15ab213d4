module mindstack.senses;

import mindstack.std;

namespace mindstack {

std::span<const Slot> LandmarksInSight::join(const Storage& storage, Slot looker, std::span<const Slot> own,
                                             std::span<const Slot> shared) {
    const std::span<const Slot> picked = shared.empty() ? shared : pick(storage, looker, shared);
    if (picked.empty()) return own;
    joined_.assign(own.begin(), own.end());
    joined_.insert(joined_.end(), picked.begin(), picked.end());
    return joined_;
}

std::span<const Slot> LandmarksInSight::pick(const Storage& storage, Slot looker, std::span<const Slot> landmarks) {
    const Population& agents = storage.agents;
    // Any of them may be this looker's own enemy.
    const AgentId enemy = storage.faculties_of(looker)->memory.enemy;
    if (storage.has_relations(looker) || (agents.is_alive(enemy) && (agents.tags[slot_of(enemy)] & landmark_bit) != 0))
        return landmarks;

    const std::uint8_t faction = agents.factions[looker];
    if (const std::pair kind(storage.minds[looker].archetype, faction); std::exchange(picked_for_, kind) != kind) {
        const Archetype& archetype = storage.archetype_of(looker);
        picked_.clear();
        for (const Slot landmark : landmarks)
            if ((agents.tags[landmark] & (archetype.watched_tags | archetype.noticed_tags)) != 0 ||
                agents.stances.of(faction, agents.factions[landmark]) == Stance::enemy)
                picked_.push_back(landmark);
    }
    return picked_;
}

} // namespace mindstack
