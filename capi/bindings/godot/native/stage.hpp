// The bodies that the default host looks after, and the space that they stand in.
#pragma once

#include "space.hpp"

#include <unordered_map>

namespace mindstack::godot {

/// These are the values of _Work, in default_tasks.gd.
enum class Work : std::uint8_t { walk, run, steer, turn, look, wait };

/// A path that is being followed.
struct Way {
    /// They are empty until there is a path.
    std::vector<Vec3> corners;
    std::size_t next = 0;
    Vec3 goal{};
    bool arrives = false;
    /// In seconds: since it was planned, and since the walker last came nearer to its next corner.
    float age = 0, stall = 0;
    float nearest = INFINITY;
    /// To which it veers first if it is blocked: 1 for its right, or -1.
    float side = 1;
};

/// A host task that the default host carries out.
struct Chore {
    mst_task task = 0;
    Work work = Work::wait;
    mst_agent subject = 0;
    Vec3 goal{};
    float number = 0, elapsed = 0;
    bool is_suspended = false;
    Way way;
};

/// How a body moves, in metres, radians and seconds.
struct Gait {
    float walk_speed = 0, run_speed = 0, turn_rate = 0;
    bool slides = false, falls_when_idle = false, turns_node = true;
    /// From the node's own forward to the way that it faces.
    float front = 0;
    /// Whether the node's pitch tilts its sight. A character that leans or lies down still looks level.
    bool looks_along_tilt = false;
};

struct Body {
    ObjectId node = 0;
    /// Of its feet, which are `feet` above the node's origin.
    Vec3 position{};
    float feet = 0;
    /// In metres above its feet: the point that others must see.
    float height = 0;
    /// The body's heading, and the head's turn from that.
    float heading = 0, gaze = 0;
    /// What the World is told: where it looks, and `illumination` times `exposure`.
    Vec3 facing{1, 0, 0};
    float light = 1;
    float illumination = 1, exposure = 1;
    /// In seconds. With an interval of 0 the light is not measured.
    float light_interval = 0, until_light = 0;

    Gait gait;
    Vec3 velocity{};
    bool is_falling = false;
    /// How far the navigation mesh floats above its feet.
    std::optional<float> mesh_height;
    std::vector<Chore> chores;
};

struct Stage {
    Space space;
    float units_per_metre = 1;
    /// These two have a row for each agent, so that the World reads poses straight from them.
    std::vector<mst_agent> agents;
    std::vector<Body> bodies;

    /// Null if the agent has no body.
    Body* find(mst_agent agent);
    ObjectId node_of(mst_agent agent);
    /// It replaces any body that the agent had.
    Body& add(mst_agent agent, ObjectId node);
    void remove(mst_agent agent);
    void clear();

    /// Takes the body's place and heading from its node, and returns the node's pose.
    std::optional<Pose> read_pose(Body& body) const;
    float units(float metres) const { return metres * units_per_metre; }
    /// Whether one who stands at `from` could touch what is at `to`, if it were near enough. `subject` may be 0.
    bool is_open_between(Vec3 from, Vec3 to, mst_agent subject);
    /// Whether a path that ends at `end` counts as reaching `goal`, which may be in a cupboard or against a wall.
    bool arrives(Vec3 end, Vec3 goal, mst_agent subject);

private:
    std::unordered_map<mst_agent, std::size_t> rows_;
};

/// In metres. Places that differ by more in height are on different floors.
inline constexpr float floor_tolerance = 1.5F;

} // namespace mindstack::godot
