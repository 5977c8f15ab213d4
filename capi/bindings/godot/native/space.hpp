// The game's scene, physics and navigation, which look the same from here in 2D as in 3D.
#pragma once

#include "engine.hpp"
#include "geometry.hpp"

#include <chrono>
#include <optional>

namespace mindstack::godot {

/// Where a node is. In 3D its forward is -z, and in 2D +x.
struct Pose {
    Vec3 origin{};
    /// It is not level, and not of any set length.
    Vec3 forward{1, 0, 0};
    /// The other two axes of a 3D node. All three include its scale.
    Vec3 right{}, up{};
};

/// What Godot's own work for the host has cost, in seconds since it was last cleared.
struct EngineCosts {
    double physics = 0, navigation = 0;
    std::uint32_t rays = 0, paths = 0;
};

enum class Mesh {
    /// A path was found.
    ready,
    /// Godot prepares a map over several frames.
    loading,
    /// There is no navigation mesh, so the way is a straight line.
    missing,
};

class Space {
public:
    struct Setup {
        bool is_2d = false;
        Rid physics, navigation;
        std::uint32_t navigation_layers = 1;
        /// A PhysicsRayQueryParameters3D or 2D, which has the mask and the bodies to leave out.
        Variant ray;
    };

    /// Throws if the ray is of the wrong class.
    void set_up(Setup setup);
    bool is_2d() const { return setup_.is_2d; }

    /// These two take any object, or null.
    bool can_place(GDExtensionObjectPtr node) const { return is_class(node, is_2d() ? "Node2D" : "Node3D"); }
    bool can_slide(GDExtensionObjectPtr node) const {
        return is_class(node, is_2d() ? "CharacterBody2D" : "CharacterBody3D");
    }

    /// The rest take a node that passed those tests. They do nothing if it has been freed, or has left the tree.
    std::optional<Pose> pose_of(ObjectId node) const;
    bool is_running(ObjectId node) const;
    /// Gives the node a pose, turned by `turn` about the vertical, which keeps its pitch, roll and scale. With a turn
    /// of 0, only the pose's origin is used. A script may run meanwhile.
    void place(ObjectId node, const Pose& pose, float turn) const;
    /// Moves a character at a level velocity, under gravity, and returns whether it is falling.
    bool slide(ObjectId node, Vec3 velocity, float dt);
    void halt(ObjectId node) const;
    /// Lifts a 3D character whose `stride` a low step blocks, and returns whether it did.
    bool step_up(ObjectId node, Vec3 stride);

    /// Whether nothing lies between two places but `target` and the nodes under it. `target` may be 0.
    bool is_clear(Vec3 from, Vec3 to, ObjectId target);
    /// The corners of the way, from where `from` meets the mesh to as near to `to` as it leads. Empty while loading.
    Mesh find_path(Vec3 from, Vec3 to, std::vector<Vec3>& corners);
    bool has_missed_the_mesh() const { return has_missed_the_mesh_; }

    void begin_frame() {
        costs = {};
        ++frames_since_empty_;
    }
    EngineCosts costs;

private:
    Mesh diagnose_empty_path();

    Setup setup_;
    GDExtensionObjectPtr ray_ = nullptr, physics_server_ = nullptr, navigation_server_ = nullptr;
    Variant hit_ = Variant::empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY), collider_key_ = "collider";
    std::optional<std::chrono::steady_clock::time_point> empty_since_;
    std::uint64_t frames_since_empty_ = 0;
    bool has_missed_the_mesh_ = false;
};

/// Adds the seconds of its life to a total.
class Stopwatch {
public:
    explicit Stopwatch(double& total) : total_(total) {}
    Stopwatch(const Stopwatch&) = delete;
    ~Stopwatch() { total_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

private:
    double& total_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

} // namespace mindstack::godot
