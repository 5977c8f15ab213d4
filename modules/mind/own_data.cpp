module mindstack.mind;

import mindstack.std;
import mindstack.space;

namespace mindstack {

std::span<const SelfWrite> OwnData::writes() const {
    const std::span<const SelfWrite> all = std::as_const(thinker_).outbox().writes;
    std::size_t first = all.size();
    while (first > 0 && all[first - 1].slot == thinker_.slot()) --first;
    return all.subspan(first);
}

float OwnData::value(std::uint32_t column) const {
    float number = thinker_.storage().agents.values[column][thinker_.slot()];
    for (const SelfWrite& write : writes())
        if (write.sets_value(column)) number = write.number;
    return number;
}

void OwnData::set_value(std::uint32_t column, double number) {
    if (!thinker_.accepts("a value", std::abs(number) <= std::numeric_limits<float>::max() ? number : infinity)) return;
    thinker_.outbox().writes.push_back({thinker_.slot(), SelfWrite::Column::value, static_cast<float>(number), column});
}

std::uint64_t OwnData::tags() const {
    std::uint64_t tags = thinker_.storage().agents.tags[thinker_.slot()];
    for (const SelfWrite& write : writes()) {
        if (write.column == SelfWrite::Column::add_tags) tags |= write.which;
        if (write.column == SelfWrite::Column::remove_tags) tags &= ~write.which;
    }
    return tags;
}

void OwnData::set_tags(std::uint64_t bits, bool present) {
    thinker_.outbox().writes.push_back(
        {thinker_.slot(), present ? SelfWrite::Column::add_tags : SelfWrite::Column::remove_tags, 0, bits});
}

std::span<const Slot> OwnData::neighbors() {
    if (!neighbors_) {
        thinker_.storage().find_neighbors(thinker_.slot(), neighbor_slots_);
        // In a crowd their order depends on earlier questions, and a host's input would see that in its rows.
        if (thinker_.storage().neighborhood.is_crowd()) sort_slots(neighbor_slots_);
        neighbors_ = neighbor_slots_;
    }
    return *neighbors_;
}

void OwnData::make_home() {
    Faculties& faculties = thinker_.faculties();
    faculties.memory.home = thinker_.storage().agents.positions[thinker_.slot()];
    faculties.memory.home_facing = thinker_.storage().agents.facings[thinker_.slot()];
    faculties.decay_time = thinker_.archetype().ladder.rungs.front().decay_time;
}

std::span<const Vec3> OwnData::route() {
    thinker_.storage().read_route(thinker_.slot(), route_);
    return route_;
}

std::span<const AgentId> OwnData::neighbors(NeighborFilter filter) {
    const std::uint64_t wanted = thinker_.storage().agents.schema.known_tag_bit(filter.tag.symbol);
    if (filter.tag && wanted == 0) return {};
    return neighbors({.required = wanted}, filter.stance);
}

std::span<const AgentId> OwnData::neighbors(TagFilter filter, std::optional<Stance> stance) {
    const Storage& storage = thinker_.storage();
    picked_.clear();
    for (const Slot other : neighbors())
        if (filter.passes(storage.agents.tags[other]) && (!stance || storage.stance(thinker_.slot(), other) == *stance))
            picked_.push_back(other);
    if (storage.neighborhood.is_crowd()) sort_slots(picked_);
    neighbor_ids_.clear();
    for (const Slot other : picked_) neighbor_ids_.push_back(storage.agents.id(other));
    return neighbor_ids_;
}

} // namespace mindstack
