#include "perception.hpp"

namespace mindstack::godot {

// A sound with no maker is lifted a little, since a ray along the floor would hit it.
Vec3 Perception::top_of(mst_agent agent, Vec3 feet) {
    constexpr float off_the_floor = 0.3F;
    const Body* const body = stage_.find(agent);
    return raised(feet, stage_.units(body == nullptr ? off_the_floor : body->height));
}

void Perception::answer(const mst_query& query, mst_answer& answer) {
    if (query.kind == MST_QUERY_PATH) return answer_path(query, answer);
    const Body* const subject = stage_.find(query.subject);
    const ObjectId target = subject == nullptr ? 0 : subject->node;
    if (query.kind == MST_QUERY_SIGHT) {
        // The target's own height counts, so that one who crouches behind a table is hidden.
        const Vec3 seen = subject == nullptr ? query.from : top_of(query.subject, subject->position);
        const Body* const observer = stage_.find(query.agent);
        // An archetype with no eye height would look along the floor.
        const bool has_eyes = observer == nullptr || query.to.y > observer->position.y + stage_.units(0.01F);
        answer.fraction =
            stage_.space.is_clear(has_eyes ? query.to : top_of(query.agent, query.to), seen, target) ? 1 : 0;
    } else if (query.kind == MST_QUERY_SOUND) {
        // It is cast from the source, so that a source inside a shape, such as a bell, is not muffled by it.
        const bool is_clear = stage_.space.is_clear(top_of(query.subject, query.from), top_of(query.agent, query.to),
                                                    stage_.node_of(query.agent));
        answer.fraction = is_clear ? 1 : through_walls;
    }
}

void Perception::answer_path(const mst_query& query, mst_answer& answer) {
    if (stage_.space.find_path(query.from, query.to, corners_) != Mesh::ready) return;
    for (std::size_t at = 1; at < corners_.size(); ++at) answer.length += length(corners_[at] - corners_[at - 1]);
    answer.position = raised(corners_.back(), query.from.y - corners_.front().y);
    answer.has_position = 1;
    answer.fraction = stage_.arrives(answer.position, query.to, query.subject) ? 1 : 0;
}

void Perception::measure_light(float dt) {
    for (Body& body : stage_.bodies) {
        body.until_light -= dt;
        if (body.light_interval > 0 && body.until_light <= 0) {
            body.until_light = std::max(body.until_light + body.light_interval, 0.0F);
            body.illumination = light_on(body);
        }
        body.light = body.illumination * body.exposure;
    }
}

float Perception::light_on(const Body& body) {
    const float chest = stage_.space.is_2d() ? 0 : 0.7F * stage_.units(body.height);
    return light_at(raised(body.position, chest), body.node);
}

float Perception::light_at(Vec3 place, ObjectId target) {
    // In metres. A ray stops short of the lamp, whose own housing would shade it.
    constexpr float sky = 200, housing = 0.3F;
    float light = ambient_light;
    for (const Lamp& lamp : lamps) {
        if (light >= 1) break;
        float share = lamp.energy;
        Vec3 source = place - lamp.direction * stage_.units(sky);
        if (std::isfinite(lamp.range)) {
            const Vec3 beam = place - lamp.position;
            const float distance = length(beam);
            if (distance >= lamp.range || dot(beam, lamp.direction) < lamp.cone_cosine * distance) continue;
            share *= 1 - distance / lamp.range;
            source = lamp.position + beam * (stage_.units(housing) / std::max(distance, stage_.units(housing)));
        }
        if (!lamp.casts_shadows || stage_.space.is_clear(place, source, target)) light += share;
    }
    return std::clamp(light, 0.0F, 1.0F);
}

} // namespace mindstack::godot
