// Carries out the tasks that move bodies and heads.
#pragma once

#include "stage.hpp"

#include <deque>

namespace mindstack::godot {

struct FinishedChore {
    mst_agent agent;
    mst_task task;
    bool has_succeeded;
};

class Motion {
public:
    explicit Motion(Stage& stage) : stage_(stage) {}

    /// Reads every body's pose, and gives its chores `dt` seconds. Scripts may run meanwhile.
    void advance(float dt);

    /// The most paths that are planned in one frame. Other walkers wait for their turn.
    std::uint32_t path_budget = 32;
    std::deque<FinishedChore> finished;

private:
    enum class Status { running, succeeded, failed };

    /// What one body's chores ask of it in this frame.
    struct Intent {
        Vec3 step{};
        float turn = 0, gaze = 0;
        bool has_legs = false;
    };

    void advance(mst_agent agent, Body& body);
    Status advance(Body& body, Chore& chore, Intent& intent);
    Status travel(Body& body, Chore& chore, Intent& intent);
    void plan(Body& body, Chore& chore);
    Status follow(const Body& body, Chore& chore, Intent& intent) const;
    void move(Body& body, Pose pose, const Intent& intent);

    Stage& stage_;
    float dt_ = 0;
    std::uint32_t paths_left_ = 0;
    /// The frame begins where the last one ran out of paths, so that no walker starves.
    std::size_t first_row_ = 0;
};

} // namespace mindstack::godot
