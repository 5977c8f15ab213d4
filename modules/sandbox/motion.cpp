module mindstack.sandbox;

import mindstack.std;
import :map;
import :scene;
import :parts;

// Turning and moving one body.
namespace mindstack::sandbox {
namespace {

/// Metres within which a place, or an agent that is followed, counts as reached.
constexpr double at_place = 0.1, at_waypoint = 0.5, at_subject = 1;
/// Seconds between two searches for the way to an agent that moves.
constexpr double replanning_interval = 0.4;
/// A body that steers swings wide, and so may come nearer to walls than a path does.
constexpr double steering_margin = 0.1;

double bearing_of(Vec3 direction) { return atan2_degrees(direction.y, direction.x); }

/// Gives the degrees that are still to turn.
double turn(Pose& pose, Vec3 place, double most) {
    if (place.x == pose.position.x && place.y == pose.position.y) return 0;
    const double bearing = bearing_of(pose.facing);
    double wanted = bearing_of(place - pose.position) - bearing;
    wanted -= 360 * std::floor((wanted + 180) / 360);
    const double turned = std::clamp(wanted, -most, most);
    pose.facing = direction_of(bearing + turned);
    return std::abs(wanted - turned);
}

/// Along the path, and the slower the further it still has to turn.
Vec3 stride(const Role& role, const Chore& chore, Pose& pose, double dt) {
    const Vec3 corner = chore.path.back();
    const double askew = turn(pose, corner, role.turn_rate * dt);
    const bool climbs = corner.x == pose.position.x && corner.y == pose.position.y;
    const double metres =
        speed_of(role, chore.work) * dt * (climbs ? 1 / Map::stair_length : std::max(0.0, cos_degrees(askew)));
    return metres >= distance(corner, pose.position)
               ? corner
               : pose.position + normalized(corner - pose.position) * static_cast<float>(metres);
}

/// Straight ahead while it turns, and slowly enough not to circle the corner for ever.
Vec3 steer(const Map& map, const Role& role, const Chore& chore, Pose& pose, double dt) {
    constexpr double radians_per_degree = 0.017453292519943295;
    const Vec3 corner = chore.path.back();
    const double rate = chore.number > 0 ? chore.number : role.turn_rate, apart = distance(corner, pose.position);
    const double sideways = sin_degrees(std::min(turn(pose, corner, rate * dt), 90.0));
    const double tightest = sideways > 0 ? rate * radians_per_degree * apart / (2 * sideways) : role.walk_speed;
    const double metres = std::min(std::min(role.walk_speed, tightest) * dt, apart);
    const Vec3 ahead = pose.position + pose.facing * static_cast<float>(metres);
    if (sideways == 0 && metres == apart) return corner;
    // Before a wall it turns on the spot.
    return sideways == 0 || map.is_passable(ahead, corner, steering_margin) ? ahead : pose.position;
}

/// Whether the body is on a stair, or its next corner is an end of the one that it will take.
bool is_at_stair(const Map& map, const Chore& chore, const Pose& pose) {
    const std::size_t left = chore.path.size();
    return map.has_storeys() &&
           (chore.path.back().z != pose.position.z || (left > 1 && chore.path[left - 2].z != pose.position.z));
}

bool has_arrived(const Map& map, const Chore& chore, Vec3 position) {
    const bool steers = chore.work == Work::steer;
    const double near = !steers && chore.number > 0      ? chore.number
                        : chore.subject != AgentId::none ? at_subject
                        : steers                         ? at_waypoint
                                                         : at_place;
    // Nobody stops on a stair, unless the goal is there.
    return distance(position, chore.goal) <= near && map.is_clear(position, chore.goal) &&
           (!map.is_on_stair(position) || map.is_on_stair(chore.goal));
}

} // namespace

double speed_of(const Role& role, Work work) {
    constexpr double sneaking_share = 0.7;
    if (is_running(work)) return role.run_speed;
    return role.walk_speed * (work == Work::walk || work == Work::steer ? 1 : sneaking_share);
}

Vec3 direction_of(double degrees) {
    return {static_cast<float>(cos_degrees(degrees)), static_cast<float>(sin_degrees(degrees)), 0};
}

TaskStatus move(Map& map, const Role& role, Chore& chore, Pose& pose, double dt) {
    chore.goal =
        map.has_storeys() ? map.footing(map.as_goal(chore.goal)) : Vec3{chore.goal.x, chore.goal.y, pose.position.z};
    if (chore.work == Work::turn)
        return turn(pose, chore.goal, role.turn_rate * dt) == 0 ? TaskStatus::succeeded : TaskStatus::running;

    if (has_arrived(map, chore, pose.position)) return TaskStatus::succeeded;
    const bool follows = chore.subject != AgentId::none;
    if (chore.path.empty() || (follows && chore.elapsed >= chore.plan_at)) {
        chore.path = map.find_path(pose.position, chore.goal);
        chore.plan_at = chore.elapsed + replanning_interval;
        if (chore.path.empty()) return TaskStatus::failed;
    }
    const bool steers = chore.work == Work::steer && !is_at_stair(map, chore, pose);
    if (steers && chore.path.size() > 1 && map.is_passable(pose.position, chore.path[chore.path.size() - 2]))
        chore.path.pop_back();

    const Vec3 next = steers ? steer(map, role, chore, pose, dt) : stride(role, chore, pose, dt);
    if (map.meets_wall(pose.position, next)) {
        // The body was put somewhere else, or the map has changed since a save.
        chore.path.clear();
        return TaskStatus::running;
    }
    pose.position = next;
    if (next == chore.path.back()) chore.path.pop_back();
    return chore.path.empty() && !follows ? TaskStatus::succeeded : TaskStatus::running;
}

} // namespace mindstack::sandbox
