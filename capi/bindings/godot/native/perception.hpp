// Tells the World what gets through: sight, sound, light and paths.
#pragma once

#include "stage.hpp"

namespace mindstack::godot {

struct Lamp {
    Vec3 position{};
    /// A unit vector, along which it shines.
    Vec3 direction{};
    /// In the game's units; infinite for the sun, which has no position.
    float range = 0;
    /// Of the angle from its axis to the edge of its cone; -1 if it shines all round.
    float cone_cosine = -1;
    float energy = 0;
    bool casts_shadows = false;
};

class Perception {
public:
    explicit Perception(Stage& stage) : stage_(stage) {}

    void answer(const mst_query& query, mst_answer& answer);
    /// Measures the light on the bodies whose turn has come.
    void measure_light(float dt);
    /// From 0 to 1, at a place. The nodes under `target`, which may be 0, cast no shadow on it.
    float light_at(Vec3 place, ObjectId target);
    float light_on(const Body& body);

    std::vector<Lamp> lamps;
    /// From 0 to 1: the light where no lamp shines, and the part of a sound that gets through a wall.
    float ambient_light = 1, through_walls = 0.3F;

private:
    Vec3 top_of(mst_agent agent, Vec3 feet);
    void answer_path(const mst_query& query, mst_answer& answer);

    Stage& stage_;
    std::vector<Vec3> corners_;
};

} // namespace mindstack::godot
