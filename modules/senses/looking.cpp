module mindstack.senses;

import mindstack.std;
import mindstack.impressions;

// What lies in an agent's range and cone, before the host has been asked what blocks it.
namespace mindstack {
namespace {

float degrees_between(Vec3 a, Vec3 b) {
    const double across = length(cross(a, b)), along = dot(a, b);
    return is_finite(across) && is_finite(along) ? static_cast<float>(atan2_degrees(across, along)) : 0;
}

/// Nothing if the other is out of the agent's range or cone.
std::optional<float> visibility_of(const Storage& storage, Slot agent, Slot other, float brightness) {
    const Population& agents = storage.agents;
    const Sight& sight = storage.archetype_of(agent).sight;
    if (sight.is_plain()) {
        const Vec3 apart = agents.positions[other] - agents.positions[agent];
        const float units = length(apart);
        if (sight.field_of_view < 360 && dot(apart, agents.facings[agent]) < sight.cosine * units) return std::nullopt;
        const float visibility = visibility_at(sight, units / storage.settings.units_per_metre, brightness);
        return visibility > 0 ? std::optional(visibility) : std::nullopt;
    }
    const View view = view_of(storage, agent, other);
    if (obstacle_in(sight, view, brightness) == SightObstacle::none)
        return visibility_at(sight, view.distance, brightness) * periphery_at(sight, view.angle);
    const bool is_held = sight.margin > 0 && storage.sees(agent, agents.id(other)) &&
                         obstacle_in(sight, view, brightness, 1 + sight.margin) == SightObstacle::none;
    return is_held ? std::optional(0.0F) : std::nullopt;
}

void look_for_things(const Storage& storage, Slot agent, std::span<const Slot> neighbors, float acuity,
                     std::vector<Glimpse>& out) {
    const Population& agents = storage.agents;
    const Archetype& archetype = storage.archetype_of(agent);
    for (const Slot other : neighbors) {
        if ((agents.tags[other] & archetype.noticed_tags) == 0) continue;
        const std::uint32_t index = notice_for(storage, agent, other);
        if (index == no_index) continue;
        const Notice& notice = archetype.notices[index];
        const float light = std::max(agents.lights[other], notice.least_light);
        if (const float visibility = visibility_of(storage, agent, other, light * acuity).value_or(0); visibility > 0)
            out.push_back({.agent = agent, .subject = other, .visibility = visibility, .notice = index});
    }
}

} // namespace

View view_of(const Storage& storage, Slot agent, Slot other) {
    const Population& agents = storage.agents;
    const Sight& sight = storage.archetype_of(agent).sight;
    const float scale = storage.settings.units_per_metre;
    const Vec3 up = up_vector(storage.settings.up), facing = agents.facings[agent];
    const Vec3 to_feet = agents.positions[other] - agents.positions[agent];
    const Vec3 level = to_feet - up * dot(to_feet, up), level_facing = facing - up * dot(facing, up);
    // It looks at the point of the target that is nearest to the height of its eyes.
    const float lowest = dot(to_feet, up) - sight.eye_height * scale;
    const float rise = std::max(lowest, std::min(0.0F, lowest + sight.target_height * scale));
    const Vec3 apart = level + up * rise;
    if (!is_finite(length(apart))) return {.distance = std::numeric_limits<float>::max()};
    return {
        length(apart) / scale,
        sight.vertical_field > 0 ? degrees_between(level_facing, level) : degrees_between(facing, apart),
        static_cast<float>(atan2_degrees(rise, length(level)) - atan2_degrees(dot(facing, up), length(level_facing)))};
}

SightObstacle obstacle_in(const Sight& sight, const View& view, float brightness, float widening) {
    if (2 * view.angle > sight.field_of_view * widening) return SightObstacle::outside_field;
    if (sight.vertical_field > 0 && 2 * std::abs(view.elevation) > sight.vertical_field * widening)
        return SightObstacle::outside_vertical_field;
    if (view.distance >= sight.range * widening) return SightObstacle::too_far;
    return view.distance >= sight.range * widening * brightness ? SightObstacle::too_dark : SightObstacle::none;
}

float periphery_at(const Sight& sight, float angle) {
    if (2 * angle <= sight.central_field || sight.field_of_view <= sight.central_field) return 1;
    const float outwards =
        std::min((2 * angle - sight.central_field) / (sight.field_of_view - sight.central_field), 1.0F);
    return 1 + (sight.periphery - 1) * outwards;
}

float visibility_at(const Sight& sight, float metres, float brightness) {
    const float reach = std::min(brightness, 1.0F), near = sight.full_range * reach, far = sight.range * reach;
    if (metres >= far) return 0;
    return metres <= near ? brightness : brightness * (far - metres) / (far - near);
}

// conspicuous.cpp and landmarks.cpp pick out all who could pass this, so a new kind of foe needs a line in each.
bool is_foe(const Storage& storage, Slot agent, Slot other) {
    const Stance stance = storage.stance(agent, other);
    return stance == Stance::enemy ||
           (stance == Stance::neutral &&
            (storage.agents.tags[other] & storage.archetype_of(agent).watched_tags) != 0) ||
           storage.faculties_of(agent)->memory.enemy == storage.agents.id(other);
}

bool is_threat(const Storage& storage, Slot agent, Slot other) {
    return is_foe(storage, agent, other) &&
           (storage.agents.tags[other] & storage.archetype_of(agent).ignored_tags) == 0;
}

std::uint32_t notice_for(const Storage& storage, Slot agent, Slot other) {
    if (is_foe(storage, agent, other)) return no_index;
    const Population& agents = storage.agents;
    const std::vector<Notice>& notices = storage.archetype_of(agent).notices;
    const float metres = distance(agents.positions[agent], agents.positions[other]) / storage.settings.units_per_metre;
    const auto found = std::ranges::find_if(notices, [&](const Notice& notice) {
        return (agents.tags[other] & notice.tag) != 0 && metres <= notice.range &&
               !has_noticed(storage, agent, agents.id(other), notice.stimulus);
    });
    return found == notices.end() ? no_index : static_cast<std::uint32_t>(found - notices.begin());
}

void look(const Storage& storage, Slot agent, std::span<const Slot> neighbors, std::vector<Glimpse>& out) {
    if (neighbors.empty() || storage.minds[agent].is_senseless) return;
    const Population& agents = storage.agents;
    const Archetype& archetype = storage.archetype_of(agent);
    const float acuity = archetype.sight.acuity * scales_of(storage, agent).sight;
    const std::size_t first = out.size();
    const Stance* const stances = agents.stances.data() + std::size_t{agents.factions[agent]} * Schema::max_factions;
    const AgentId remembered = storage.faculties_of(agent)->memory.enemy;
    const Slot enemy = agents.is_alive(remembered) ? slot_of(remembered) : no_index;
    const bool goes_by_faction = !storage.has_relations(agent);
    for (const Slot other : neighbors) {
        // Most neighbors are friends, and this tells so from one byte.
        if ((stances[agents.factions[other]] == Stance::friendly && other != enemy && goes_by_faction) ||
            !is_threat(storage, agent, other))
            continue;
        if (const auto visibility = visibility_of(storage, agent, other, agents.lights[other] * acuity))
            out.push_back({agent, other, *visibility});
    }
    if (archetype.noticed_tags != 0) look_for_things(storage, agent, neighbors, acuity, out);
    if (out.size() - first > max_glimpses) {
        const auto own = std::span(out).subspan(first);
        // Things take turns, a second at a time, or those behind a wall would keep their places for ever.
        const std::uint64_t turn = std::bit_cast<std::uint64_t>(std::floor(storage.now));
        std::ranges::nth_element(own, own.begin() + max_glimpses, {}, [&](const Glimpse& glimpse) {
            const std::uint64_t place = glimpse.notice == no_index ? 0 : mix(turn + glimpse.subject) | 1;
            return std::tuple(glimpse.subject != enemy, place, -glimpse.visibility, glimpse.subject);
        });
        out.resize(first + max_glimpses);
    }
    std::ranges::sort(std::span(out).subspan(first), {}, &Glimpse::subject);
}

} // namespace mindstack
