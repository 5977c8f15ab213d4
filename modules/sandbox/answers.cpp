module mindstack.sandbox;

import mindstack.std;
import mindstack.core;
import :map;
import :scene;
import :parts;

// The sandbox's answers to the World's queries.
namespace mindstack::sandbox {
namespace {

/// What is left of a sound that goes straight through everything.
float through_walls(const Scene& scene, Vec3 from, Vec3 to) {
    constexpr int soundproof = 16;
    const auto along = [&](int floor) {
        const Obstacles met = scene.map.obstacles(from, to, floor, soundproof);
        float fraction = 1;
        for (int left = met.walls; left > 0; --left) fraction *= scene.wall_muffling;
        for (int left = met.doors; left > 0; --left) fraction *= scene.door_muffling;
        return fraction;
    };
    const int source = scene.map.floor_of(from), listener = scene.map.floor_of(to);
    float fraction = source == listener ? along(source) : std::max(along(source), along(listener));
    for (int left = std::abs(source - listener); left > 0; --left) fraction *= scene.floor_muffling;
    return fraction;
}

/// A sound that goes round is weaker by as much as its way is longer, so a call carries its range on foot.
QueryAnswer answer_sound(Scene& scene, Vec3 from, Vec3 to) {
    constexpr double longest_way = 100;
    const QueryAnswer straight{.fraction = through_walls(scene, from, to)};
    if (straight.fraction == 1 || !scene.map.has_openings()) return straight;
    const float apart = distance(from, to);
    const double worth_going = straight.fraction > 0 ? apart / straight.fraction : infinity;
    const auto walk = scene.map.measure_walk(from, to, std::min(worth_going, longest_way));
    if (!walk || walk->metres == 0) return straight;
    QueryAnswer round{.fraction = apart / walk->metres,
                      .position = walk->last_opening.value_or(from),
                      .has_position = scene.sounds_from_openings};
    for (int left = walk->shut_doors; left > 0; --left) round.fraction *= scene.door_muffling;
    return round.fraction > straight.fraction ? round : straight;
}

} // namespace

std::optional<float> walking_distance(Map& map, Vec3 from, Vec3 to) {
    to = map.as_goal(to);
    if (map.is_passable(from, to)) return distance(from, to);
    const auto walk = map.measure_walk(from, to);
    return walk ? std::optional(walk->metres) : std::nullopt;
}

QueryAnswer Stage::answer(const Query& query) {
    if (query.kind == QueryKind::sound) return answer_sound(scene, query.from, query.to);
    if (query.kind == QueryKind::sight) {
        if (!scene.map.is_in_view(query.from, query.to)) return {.fraction = 0};
        // Darkness alone would not hide it from an observer who notices things by their tags.
        const Body* const subject = scene.map.fixtures().empty() ? nullptr : body_of(query.subject);
        return {.fraction = subject != nullptr && subject->hides_at ? 0.0F : 1.0F};
    }
    const std::optional<float> metres = walking_distance(scene.map, query.from, query.to);
    return {.fraction = metres ? 1.0F : 0.0F,
            .length = metres.value_or(0),
            .position = scene.map.nearest_reachable(query.from, scene.map.as_goal(query.to)),
            .has_position = true};
}

} // namespace mindstack::sandbox
