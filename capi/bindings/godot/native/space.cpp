#include "space.hpp"

#include <stdexcept>

namespace mindstack::godot {
namespace {

struct Vec2 {
    float x, y;
};
struct Transform2D {
    Vec2 x, y, origin;
};
struct Transform3D {
    std::array<Vec3, 3> rows;
    Vec3 origin;
};

Vec2 flat(Vec3 place) { return {place.x, place.z}; }
Vec3 solid(Vec2 place) { return {place.x, 0, place.y}; }

/// Rounding keeps the error of each frame's turn from building up in the scale.
Vec3 steadied(Vec3 axis) {
    const float size = length(axis) * 1e4F;
    return size >= 1 ? axis * (std::rint(size) / size) : axis;
}

GDExtensionObjectPtr find_in_tree(ObjectId id) {
    static const Method is_inside_tree("Node", "is_inside_tree", 36873697);
    GDExtensionObjectPtr node = find_object(id);
    return node != nullptr && is_inside_tree.get<bool>(node) ? node : nullptr;
}

void set_velocity(GDExtensionObjectPtr body, Vec3 velocity, bool is_2d) {
    static const Method in_2d("CharacterBody2D", "set_velocity", 743155724),
        in_3d("CharacterBody3D", "set_velocity", 3460891852);
    if (is_2d) return in_2d(body, nullptr, flat(velocity));
    in_3d(body, nullptr, velocity);
}

} // namespace

void Space::set_up(Setup setup) {
    const bool is_object = setup.ray.type() == GDEXTENSION_VARIANT_TYPE_OBJECT;
    GDExtensionObjectPtr ray = is_object ? find_object(engine.variant_get_object_instance_id(&setup.ray)) : nullptr;
    if (!is_class(ray, setup.is_2d ? "PhysicsRayQueryParameters2D" : "PhysicsRayQueryParameters3D"))
        throw std::invalid_argument("the ray's parameters do not suit the space");
    ray_ = ray;
    setup_ = std::move(setup);
    physics_server_ = singleton(is_2d() ? "PhysicsServer2D" : "PhysicsServer3D");
    navigation_server_ = singleton(is_2d() ? "NavigationServer2D" : "NavigationServer3D");
}

std::optional<Pose> Space::pose_of(ObjectId id) const {
    static const Method in_2d("CanvasItem", "get_global_transform", 3814499831),
        in_3d("Node3D", "get_global_transform", 3229777777);
    GDExtensionObjectPtr node = find_in_tree(id);
    if (node == nullptr) return std::nullopt;
    Pose pose;
    if (is_2d()) {
        const auto transform = in_2d.get<Transform2D>(node);
        pose = {solid(transform.origin), solid(transform.x)};
    } else {
        const auto [rows, origin] = in_3d.get<Transform3D>(node);
        const Vec3 right{rows[0].x, rows[1].x, rows[2].x}, up{rows[0].y, rows[1].y, rows[2].y},
            back{rows[0].z, rows[1].z, rows[2].z};
        pose = {origin, back * -1, right, up};
    }
    return is_finite(pose.origin) && is_finite(pose.forward) ? std::optional(pose) : std::nullopt;
}

bool Space::is_running(ObjectId id) const {
    static const Method can_process("Node", "can_process", 36873697);
    GDExtensionObjectPtr node = find_in_tree(id);
    return node != nullptr && can_process.get<bool>(node);
}

void Space::place(ObjectId id, const Pose& pose, float turn) const {
    static const Method move_2d("Node2D", "set_global_position", 743155724),
        turn_2d("Node2D", "set_global_rotation", 373806689), move_3d("Node3D", "set_global_position", 3460891852),
        place_3d("Node3D", "set_global_transform", 2952846383);
    GDExtensionObjectPtr node = find_in_tree(id);
    if (node == nullptr) return;
    if (is_2d()) {
        move_2d(node, nullptr, flat(pose.origin));
        node = find_in_tree(id);
        if (turn != 0 && node != nullptr) turn_2d(node, nullptr, static_cast<double>(heading_of(pose.forward) + turn));
    } else if (turn != 0) {
        const Vec3 x = steadied(turned(pose.right, turn)), y = steadied(turned(pose.up, turn)),
                   z = steadied(turned(pose.forward * -1, turn));
        place_3d(node, nullptr,
                 Transform3D{{Vec3{x.x, y.x, z.x}, Vec3{x.y, y.y, z.y}, Vec3{x.z, y.z, z.z}}, pose.origin});
    } else {
        move_3d(node, nullptr, pose.origin);
    }
}

bool Space::slide(ObjectId id, Vec3 velocity, float dt) {
    static const Method slide_2d("CharacterBody2D", "move_and_slide", 2240911060),
        slide_3d("CharacterBody3D", "move_and_slide", 2240911060),
        get_velocity("CharacterBody3D", "get_velocity", 3360562783),
        is_on_floor("CharacterBody3D", "is_on_floor", 36873697),
        get_gravity("PhysicsBody3D", "get_gravity", 3360562783);
    GDExtensionObjectPtr body = find_in_tree(id);
    if (body == nullptr) return false;
    const Stopwatch stopwatch(costs.physics);
    if (!is_2d() && !is_on_floor.get<bool>(body))
        velocity.y = get_velocity.get<Vec3>(body).y + get_gravity.get<Vec3>(body).y * dt;
    set_velocity(body, velocity, is_2d());
    (is_2d() ? slide_2d : slide_3d).get<bool>(body);
    body = find_in_tree(id);
    return !is_2d() && body != nullptr && !is_on_floor.get<bool>(body);
}

// A navigation mesh leads over steps, but move_and_slide() does not climb them.
bool Space::step_up(ObjectId id, Vec3 stride) {
    static const Name test_move("test_move");
    static const Method get_transform("Node3D", "get_global_transform", 3229777777);
    constexpr float highest = 0.45F, increment = 0.075F;
    GDExtensionObjectPtr body = is_2d() ? nullptr : find_in_tree(id);
    if (body == nullptr) return false;
    const Stopwatch stopwatch(costs.physics);
    const auto transform = get_transform.get<Transform3D>(body);
    const auto is_blocked = [&](float height, Vec3 motion) {
        const Transform3D from{transform.rows, raised(transform.origin, height)};
        return Variant::object(body)
            .call(test_move, {Variant::from(GDEXTENSION_VARIANT_TYPE_TRANSFORM3D, &from), motion})
            .is_true();
    };
    if (is_blocked(highest, stride) || !is_blocked(0, stride)) return false;
    float height = increment;
    while (height < highest && is_blocked(height, stride)) height += increment;
    if (is_blocked(0, {0, height, 0})) return false;
    place(id, {.origin = raised(transform.origin, height)}, 0);
    return true;
}

void Space::halt(ObjectId id) const {
    if (GDExtensionObjectPtr body = find_object(id)) set_velocity(body, {}, is_2d());
}

bool Space::is_clear(Vec3 from, Vec3 to, ObjectId target) {
    static const Method state_2d("PhysicsServer2D", "space_get_direct_state", 3160173886),
        state_3d("PhysicsServer3D", "space_get_direct_state", 2048616813),
        from_2d("PhysicsRayQueryParameters2D", "set_from", 743155724),
        to_2d("PhysicsRayQueryParameters2D", "set_to", 743155724),
        from_3d("PhysicsRayQueryParameters3D", "set_from", 3460891852),
        to_3d("PhysicsRayQueryParameters3D", "set_to", 3460891852),
        cast_2d("PhysicsDirectSpaceState2D", "intersect_ray", 1590275562),
        cast_3d("PhysicsDirectSpaceState3D", "intersect_ray", 3957970750);
    static const Name is_ancestor_of("is_ancestor_of");
    if (physics_server_ == nullptr || level_length(to - from) + (is_2d() ? 0 : std::abs(to.y - from.y)) < 1e-3F)
        return true;
    const Stopwatch stopwatch(costs.physics);
    ++costs.rays;
    auto* const state = (is_2d() ? state_2d : state_3d).get<GDExtensionObjectPtr>(physics_server_, setup_.physics);
    if (state == nullptr) return true;
    if (is_2d()) {
        from_2d(ray_, nullptr, flat(from));
        to_2d(ray_, nullptr, flat(to));
    } else {
        from_3d(ray_, nullptr, from);
        to_3d(ray_, nullptr, to);
    }
    (is_2d() ? cast_2d : cast_3d)(state, hit_.contents(), ray_);
    if (!hit_.is_true()) return true;
    GDExtensionObjectPtr node = find_object(target);
    const Variant collider = hit_[collider_key_];
    if (node == nullptr || !collider.is_true()) return false;
    return engine.variant_get_object_instance_id(&collider) == target ||
           Variant::object(node).call(is_ancestor_of, {collider}).is_true();
}

Mesh Space::find_path(Vec3 from, Vec3 to, std::vector<Vec3>& corners) {
    static const Name map_get_path("map_get_path"), map_get_iteration_id("map_get_iteration_id");
    const Stopwatch stopwatch(costs.navigation);
    ++costs.paths;
    corners.clear();
    const Variant server = Variant::object(navigation_server_),
                  map = Variant::from(GDEXTENSION_VARIANT_TYPE_RID, &setup_.navigation);
    const auto place = [&](Vec3 it) {
        const Vec2 level = flat(it);
        return is_2d() ? Variant::from(GDEXTENSION_VARIANT_TYPE_VECTOR2, &level) : Variant(it);
    };
    // Godot complains of a query to a map that it has never brought up to date.
    if (server.call(map_get_iteration_id, {map}).is_true()) {
        const Variant path = server.call(map_get_path, {map, place(from), place(to), true, setup_.navigation_layers});
        for (const Variant& corner : path.items())
            corners.push_back(is_2d() ? solid(corner.read<Vec2>(GDEXTENSION_VARIANT_TYPE_VECTOR2)) : corner.vector());
    }
    if (!corners.empty()) {
        empty_since_.reset();
        return Mesh::ready;
    }
    if (diagnose_empty_path() == Mesh::loading) return Mesh::loading;
    has_missed_the_mesh_ = true;
    corners = {from, to};
    return Mesh::missing;
}

// A new region takes some frames to join the map, and then some time on another thread. Godot does not say which.
Mesh Space::diagnose_empty_path() {
    static const Name map_get_regions("map_get_regions");
    constexpr std::uint64_t frames_to_join = 10;
    constexpr std::chrono::seconds patience{3};
    const auto now = std::chrono::steady_clock::now();
    if (!empty_since_) {
        empty_since_ = now;
        frames_since_empty_ = 0;
    }
    if (frames_since_empty_ < frames_to_join) return Mesh::loading;
    const Variant map = Variant::from(GDEXTENSION_VARIANT_TYPE_RID, &setup_.navigation);
    const bool has_regions = Variant::object(navigation_server_).call(map_get_regions, {map}).is_true();
    return has_regions && now - *empty_since_ < patience ? Mesh::loading : Mesh::missing;
}

} // namespace mindstack::godot
