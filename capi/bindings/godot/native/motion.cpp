#include "motion.hpp"

#include <utility>

namespace mindstack::godot {
namespace {

/// In metres: how near counts as there, if the task does not say; and how far a goal moves before a new path is found.
constexpr float reach_of_place = 0.3F, reach_of_subject = 1.2F, goal_drift = 0.5F;
/// In metres, for a body that collides: how far off its path counts as pushed; how near it must come to a corner; and
/// how near, if something is in the way.
constexpr float least_push = 0.05F, corner_radius = 0.25F, crowded_radius = 1.5F;
/// In metres: how much room there must be on top of a step.
constexpr float step_depth = 0.2F;
/// A body that is found this many metres from where it was left has been moved by the game.
constexpr float teleport_distance = 1;
/// In seconds. A body that makes no headway veers to one side, then to the other, and at last gives up.
constexpr float replan_interval = 0.25F, veer_after = 0.3F, veer_time = 1.5F, give_up_after = 4.5F;
constexpr float veer_angle = 75 * radians_per_degree, least_bend = 2 * radians_per_degree,
                widest_gaze = 80 * radians_per_degree;

float limited(float turn, float most) { return std::clamp(turn, -most, most); }

/// How far the body must turn to face a place.
float turn_towards(const Body& body, Vec3 place) {
    const Vec3 offset = place - body.position;
    return level_length(offset) < 1e-3F ? 0 : turn_between(body.heading, heading_of(offset));
}

/// How far the way turns at its next corner, or 0 at its end.
float bend_of(const Way& way) {
    if (way.next == 0 || way.next + 1 >= way.corners.size()) return 0;
    const Vec3 corner = way.corners[way.next];
    return turn_between(heading_of(corner - way.corners[way.next - 1]), heading_of(way.corners[way.next + 1] - corner));
}

/// Whether a body has got round the next corner, which it may be unable to stand on: that may be the very edge of a
/// wall, or lie under another guard.
bool has_rounded_corner(const Way& way, Vec3 position, float radius) {
    if (way.next == 0 || way.next + 1 >= way.corners.size()) return false;
    const Vec3 corner = way.corners[way.next];
    const Vec3 onward = direction_of(heading_of(corner - way.corners[way.next - 1]) + bend_of(way) / 2);
    return level_length(position - corner) < radius && dot(position - corner, onward) >= 0;
}

/// 1 for its right, or -1. A body that is blocked goes on the way that it has been pushed, or else round the outside
/// of a bend, or else to its right, so that two who meet pass one another.
float side_to_veer(const Way& way, Vec3 position, float least_push) {
    const Vec3 corner = way.corners[way.next], leg = corner - way.corners[way.next == 0 ? 0 : way.next - 1];
    const float push = dot(position - corner, direction_of(heading_of(leg) + half_turn / 2));
    if (std::abs(push) > least_push) return std::copysign(1.0F, push);
    return bend_of(way) < least_bend ? 1 : -1;
}

} // namespace

void Motion::advance(float dt) {
    dt_ = dt;
    paths_left_ = path_budget;
    const std::size_t count = stage_.bodies.size(), first = first_row_;
    for (std::size_t visited = 0; visited < count; ++visited) {
        const std::size_t row = (first + visited) % count;
        const bool had_paths = paths_left_ > 0;
        advance(stage_.agents[row], stage_.bodies[row]);
        if (had_paths && paths_left_ == 0) first_row_ = row + 1;
    }
}

void Motion::advance(mst_agent agent, Body& body) {
    const Vec3 left_at = body.position;
    const std::optional<Pose> pose = stage_.read_pose(body);
    const bool was_moved = length(body.position - left_at) > stage_.units(teleport_distance);
    if (was_moved) body.mesh_height.reset();
    if (body.gait.slides && body.gait.falls_when_idle) body.is_falling = true;
    const bool has_work = !body.chores.empty() || body.is_falling || body.gaze != 0 || length(body.velocity) > 0;
    if (pose && has_work && dt_ > 0 && stage_.space.is_running(body.node)) {
        Intent intent;
        // Of several chores that would move the legs, the latest does.
        for (std::size_t at = body.chores.size(); at-- > 0;) {
            Chore& chore = body.chores[at];
            if (was_moved || chore.is_suspended) chore.way.corners.clear();
            const Status status = chore.is_suspended ? Status::running : advance(body, chore, intent);
            if (status == Status::running) continue;
            finished.push_back({agent, chore.task, status == Status::succeeded});
            body.chores.erase(body.chores.begin() + static_cast<std::ptrdiff_t>(at));
        }
        move(body, *pose, intent);
    }
    body.facing = direction_of(body.heading + body.gaze);
    if (pose && body.gait.looks_along_tilt && pose->forward.y != 0) {
        const float rise = std::cos(body.gait.front) * pose->forward.y;
        const float pitch = std::atan2(rise, level_length(pose->forward));
        body.facing = raised(body.facing * std::cos(pitch), std::sin(pitch));
    }
}

Motion::Status Motion::advance(Body& body, Chore& chore, Intent& intent) {
    chore.elapsed += dt_;
    const Status timed = chore.elapsed >= chore.number ? Status::succeeded : Status::running;
    if (chore.work == Work::wait) return timed;
    if (chore.subject != 0) {
        const Body* const subject = stage_.find(chore.subject);
        if (subject == nullptr) return Status::failed;
        chore.goal = subject->position;
    }
    if (chore.work == Work::look) {
        intent.gaze = limited(turn_towards(body, chore.goal), widest_gaze);
        return timed;
    }
    if (std::exchange(intent.has_legs, true)) return Status::running;
    if (chore.work != Work::turn) return travel(body, chore, intent);
    const float wanted = turn_towards(body, chore.goal);
    intent.turn = limited(wanted, body.gait.turn_rate * dt_);
    return intent.turn == wanted ? Status::succeeded : Status::running;
}

Motion::Status Motion::travel(Body& body, Chore& chore, Intent& intent) {
    const bool has_reach = chore.work != Work::steer && chore.number > 0;
    const float reach = has_reach ? chore.number : chore.subject != 0 ? reach_of_subject : reach_of_place;
    const Vec3 offset = chore.goal - body.position;
    if (level_length(offset) <= stage_.units(reach) && std::abs(offset.y) <= stage_.units(floor_tolerance) &&
        stage_.is_open_between(body.position, chore.goal, chore.subject))
        return Status::succeeded;

    Way& way = chore.way;
    way.age += dt_;
    const bool is_stale = length(chore.goal - way.goal) > stage_.units(goal_drift);
    const bool is_at_end = way.next >= way.corners.size();
    if (way.corners.empty() || (is_stale && (is_at_end || way.age >= replan_interval)))
        plan(body, chore);
    else if (is_at_end)
        return way.arrives ? Status::succeeded : Status::failed;
    return way.next < way.corners.size() ? follow(body, chore, intent) : Status::running;
}

void Motion::plan(Body& body, Chore& chore) {
    if (paths_left_ == 0) return;
    --paths_left_;
    Way& way = chore.way;
    const Mesh mesh = stage_.space.find_path(body.position, chore.goal, way.corners);
    if (mesh == Mesh::loading) return;
    if (mesh == Mesh::ready) {
        // One that collides finds the floor by itself, and may have been in the air the last time.
        if (!body.mesh_height || body.gait.slides) body.mesh_height = way.corners.front().y - body.position.y;
        for (Vec3& corner : way.corners) corner.y -= *body.mesh_height;
    } else {
        // With no mesh to lead up the stairs, it stays on its own floor.
        way.corners.back().y = body.position.y;
    }
    way.goal = chore.goal;
    way.arrives = stage_.arrives(way.corners.back(), chore.goal, chore.subject);
    way.next = way.corners.size() > 1 ? 1 : 0;
    way.age = way.stall = 0;
    way.nearest = INFINITY;
}

Motion::Status Motion::follow(const Body& body, Chore& chore, Intent& intent) const {
    Way& way = chore.way;
    const Gait& gait = body.gait;
    const float speed = stage_.units(chore.work == Work::run ? gait.run_speed : gait.walk_speed);
    const float rate =
        chore.work == Work::steer && chore.number > 0 ? chore.number * radians_per_degree : gait.turn_rate;
    const std::size_t was_next = way.next;
    if (way.stall >= veer_after && has_rounded_corner(way, body.position, stage_.units(crowded_radius))) ++way.next;
    const float near = stage_.units(gait.slides ? corner_radius : 0.01F);
    while (way.next + 1 < way.corners.size() && level_length(way.corners[way.next] - body.position) <= near) ++way.next;

    const float wanted = turn_towards(body, way.corners[way.next]);
    const float distance = level_length(way.corners[way.next] - body.position);
    intent.turn = limited(wanted, rate * dt_);
    // It slows down for a sharp turn, so that it does not walk backwards.
    float stride = speed * dt_ * std::max(std::cos(wanted - intent.turn), 0.25F);
    Vec3 place = body.position;
    for (; way.next < way.corners.size(); ++way.next) {
        const Vec3 leg = way.corners[way.next] - place;
        const float span = level_length(leg);
        place = place + leg * (span > stride ? stride / span : 1);
        stride -= span;
        if (stride < 0) break;
    }
    intent.step = place - body.position;
    if (!gait.slides) return Status::running;

    way.stall += dt_;
    if (way.next != was_next || distance < way.nearest - 0.05F * speed) {
        way.nearest = way.next != was_next ? INFINITY : distance;
        way.stall = 0;
    }
    // It has passed under a corner, or over it, so it has lost the way to another floor.
    if (way.next != was_next && !body.is_falling &&
        std::abs(way.corners[way.next - 1].y - body.position.y) > stage_.units(floor_tolerance))
        return Status::failed;
    if (way.next >= way.corners.size()) return Status::running;
    if (way.stall < veer_after || speed <= 0) {
        way.side = side_to_veer(way, body.position, stage_.units(least_push));
        return Status::running;
    }
    if (way.arrives && length(way.corners.back() - body.position) < stage_.units(crowded_radius))
        return Status::succeeded;
    const float side = static_cast<int>((way.stall - veer_after) / veer_time) % 2 == 0 ? way.side : -way.side;
    intent.step = direction_of(heading_of(intent.step) + side * veer_angle) * (speed * dt_);
    return way.stall < give_up_after ? Status::running : Status::failed;
}

void Motion::move(Body& body, Pose pose, const Intent& intent) {
    const Gait& gait = body.gait;
    Space& space = stage_.space;
    body.heading += intent.turn;
    body.gaze += limited(intent.gaze - body.gaze, gait.turn_rate * dt_);
    const bool steps = length(intent.step) > 0, turns = gait.turns_node && intent.turn != 0;
    const bool was_moving = length(body.velocity) > 0;
    const Vec3 start = body.position;
    if (!gait.slides) pose.origin = pose.origin + intent.step;
    if (turns || (steps && !gait.slides)) space.place(body.node, pose, turns ? intent.turn : 0);
    if (!gait.slides) {
        body.position = start + intent.step;
    } else if (steps || body.is_falling) {
        const bool was_falling = body.is_falling && !gait.falls_when_idle;
        body.is_falling = space.slide(body.node, Vec3{intent.step.x, 0, intent.step.z} * (1 / dt_), dt_);
        // A path that was planned in the air may be on the wrong floor.
        if (was_falling && !body.is_falling)
            for (Chore& chore : body.chores)
                if (!chore.way.arrives) chore.way.corners.clear();
        stage_.read_pose(body);
        const Vec3 ahead = direction_of(heading_of(intent.step));
        if (steps && !body.is_falling && dot(body.position - start, ahead) < 0.5F * level_length(intent.step))
            body.is_falling = space.step_up(body.node, ahead * stage_.units(step_depth));
    } else if (was_moving) {
        space.halt(body.node);
    }
    body.velocity = (body.position - start) * (1 / dt_);
}

} // namespace mindstack::godot
