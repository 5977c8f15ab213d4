module mindstack.persist;

import mindstack.std;
import mindstack.navigation;
import :agent_loader;
import :records;
import :world_writer;

// The end of an agent's additions: its place on its route, the ways that it knows, its meters and its scales.
namespace mindstack::persist {
namespace {

/// Nothing if it has no live enemy.
std::optional<Stance> present_enemy_stance(const Storage& storage, Slot slot) {
    const AgentId enemy = storage.memory_of(slot).enemy;
    return enemy != AgentId::none ? std::optional(storage.stance(slot, slot_of(enemy))) : std::nullopt;
}

/// The stance towards its enemy that the agent last knew of, if that is not the one that it has now.
std::optional<Stance> outdated_enemy_stance(const Storage& storage, Slot slot) {
    const std::optional<Stance> present = present_enemy_stance(storage, slot);
    if (!present || *present == storage.faculties_of(slot)->enemy_stance) return std::nullopt;
    return storage.faculties_of(slot)->enemy_stance;
}

RouteProgress progress_of(const Storage& storage, Slot slot) {
    const Faculties* const faculties = storage.faculties_of(slot);
    return faculties != nullptr ? faculties->progress : RouteProgress{};
}

} // namespace

bool WorldWriter::has_bearings(Slot slot) const {
    const Chunk& chunk = storage_.chunk_of(slot);
    return progress_of(storage_, slot) != RouteProgress{} || outdated_enemy_stance(storage_, slot) ||
           !chunk.stops.of(slot).empty() || !chunk.scalings.of(slot).empty() ||
           std::ranges::any_of(chunk.ways.of(slot), [&](const Way& way) { return is_remembered(storage_, way); }) ||
           std::ranges::any_of(chunk.impressions.of(slot),
                               [&](const Impression& it) { return storage_.agents.is_alive(it.subject); });
}

void WorldWriter::bearings(Slot slot) {
    const Chunk& chunk = storage_.chunk_of(slot);
    const auto always = [](const auto& /*item*/) { return true; };
    fields_.record(progress_of(storage_, slot));
    fields_.optional("former stance towards the enemy", outdated_enemy_stance(storage_, slot));
    write_items(fields_, "the stops", chunk.stops.of(slot), always);
    write_items(fields_, "the scales of the senses", chunk.scalings.of(slot), always);
    write_items(fields_, "the ways", chunk.ways.of(slot), [&](const Way& way) { return is_remembered(storage_, way); });
    write_items(fields_, "the impressions", chunk.impressions.of(slot),
                [&](const Impression& it) { return storage_.agents.is_alive(it.subject); });
}

void AgentLoader::load_bearings() {
    RouteProgress progress;
    std::optional<Stance> enemy_stance;
    fields_.record(progress);
    fields_.optional("former stance towards the enemy", enemy_stance);
    FieldReader::require(enemy_stance <= Stance::enemy, "former stance towards the enemy");
    if (Faculties* const faculties = storage_.faculties_of(slot_)) {
        faculties->progress = progress;
        faculties->enemy_stance = enemy_stance.value_or(Stance::neutral);
        if (enemy_stance) with_enemy_stance_.insert(slot_);
    }
    read_items<Stop>(fields_, "stops", [&](const Stop& stop) {
        const std::span<const Stop> earlier = chunk_->stops.of(slot_);
        FieldReader::require((earlier.empty() || earlier.back().point < stop.point) && stop.wait.value_or(0) >= 0,
                             "stop");
        chunk_->stops.push_back(slot_, stop);
    });
    read_items<SenseScaling>(fields_, "scales", [&](const SenseScaling& scaling) {
        FieldReader::require(is_valid(scaling.by_host) && is_valid(scaling.by_states), "scale of a sense");
        chunk_->scalings.push_back(slot_, scaling);
    });
    read_items<Way>(fields_, "ways", [&](const Way& way) { chunk_->ways.push_back(slot_, way); });
    read_items<Impression>(fields_, "impressions", [&](const Impression& impression) {
        FieldReader::require(impression.awareness >= 0 && impression.awareness <= 1, "awareness");
        chunk_->impressions.push_back(slot_, impression);
    });
}

void AgentLoader::mend_enemy_stance() {
    if (const std::optional<Stance> present = present_enemy_stance(storage_, slot_);
        present && !with_enemy_stance_.contains(slot_))
        storage_.faculties_of(slot_)->enemy_stance = *present;
}

} // namespace mindstack::persist
