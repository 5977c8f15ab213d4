#include "stage.hpp"

namespace mindstack::godot {

Body* Stage::find(mst_agent agent) {
    const auto found = rows_.find(agent);
    return found == rows_.end() ? nullptr : &bodies[found->second];
}

ObjectId Stage::node_of(mst_agent agent) {
    const Body* const body = find(agent);
    return body == nullptr ? 0 : body->node;
}

Body& Stage::add(mst_agent agent, ObjectId node) {
    remove(agent);
    rows_[agent] = bodies.size();
    agents.push_back(agent);
    return bodies.emplace_back(Body{.node = node});
}

void Stage::remove(mst_agent agent) {
    const auto found = rows_.find(agent);
    if (found == rows_.end()) return;
    const std::size_t row = found->second;
    rows_[agents.back()] = row;
    rows_.erase(agent);
    std::swap(agents[row], agents.back());
    std::swap(bodies[row], bodies.back());
    agents.pop_back();
    bodies.pop_back();
}

void Stage::clear() {
    rows_.clear();
    agents.clear();
    bodies.clear();
}

std::optional<Pose> Stage::read_pose(Body& body) const {
    const std::optional<Pose> pose = space.pose_of(body.node);
    if (!pose) return pose;
    body.position = raised(pose->origin, body.feet);
    // One that lies on its face keeps the heading that it had. So does a camera that looks straight down.
    const float least_level = body.gait.looks_along_tilt ? 1e-3F : 0.1F;
    if (body.gait.turns_node && level_length(pose->forward) > least_level * length(pose->forward))
        body.heading = heading_of(pose->forward) + body.gait.front;
    return pose;
}

bool Stage::is_open_between(Vec3 from, Vec3 to, mst_agent subject) {
    constexpr float hand_height = 1, touching = 0.35F;
    if (level_length(to - from) <= units(touching)) return true;
    const Vec3 hand = raised(from, units(hand_height)), goal = raised(to, units(hand_height));
    // A ray ignores the shape that it starts in, so the first one reaches out of a door or a cupboard.
    return space.is_clear(goal, hand, 0) || (subject != 0 && space.is_clear(hand, goal, node_of(subject)));
}

bool Stage::arrives(Vec3 end, Vec3 goal, mst_agent subject) {
    // A navigation mesh keeps half a metre from walls and furniture, and the goal may be a metre inside those.
    constexpr float widest_gap = 1.5F;
    return level_length(goal - end) <= units(widest_gap) && std::abs(goal.y - end.y) <= units(floor_tolerance) &&
           is_open_between(end, goal, subject);
}

} // namespace mindstack::godot
