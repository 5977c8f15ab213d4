// A host whose agents take time to walk and to turn, for tests of how the stock guard conducts himself.
#pragma once

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

import mindstack;

namespace stock_tests {

using namespace mindstack;

/// Open space, in which agents go straight to any goal, up and down too.
struct Level {
    struct Call : Command {
        double time = 0;
    };
    static constexpr double tick_length = 0.1;

    World world;
    std::function<bool(Vec3)> is_reachable = [](Vec3) { return true; };
    /// Whether a walk to a place that cannot be reached succeeds where the agent stands, or else fails.
    bool comes_as_near_as_it_can = false;
    /// Whether it stops at the reach that a row gives.
    bool heeds_reach = true;
    std::set<std::string> ignored_tasks;
    std::vector<Call> started, cancelled;

    explicit Level(const std::string& guard = "")
        : world(Library().variant("{ archetypes = { guard = {" + guard + "}; }; }")) {}

    AgentId guard(Vec3 position = {}) { return world.spawn("guard", {.position = position}); }
    AgentId player(Vec3 position) { return world.spawn({}, {.position = position, .tags = {"Player"}}); }
    std::string top(AgentId agent) const { return std::string(world.text(world.stack(agent).back().name)); }

    void fight(AgentId agent, AgentId enemy) {
        world.set_enemy(agent, enemy);
        world.set_alert_level(agent, 30);
    }

    void run(double seconds) {
        run_until([] { return false; }, seconds);
    }

    bool run_until(const std::function<bool()>& is_done, double seconds) {
        for (const double end = world.time() + seconds; world.time() < end - 1e-6 && !is_done();) step();
        return is_done();
    }

    std::vector<Call> calls(AgentId agent, const char* task, double since = 0) const {
        std::vector<Call> found;
        for (const Call& call : started)
            if (call.agent == agent && call.name == task && call.time > since) found.push_back(call);
        return found;
    }

    /// How often it has been asked to walk or run to within half a metre of the place.
    std::ptrdiff_t walks_to(Vec3 place) const {
        return std::ranges::count_if(started, [&](const Call& call) {
            return (call.name == "walkTo" || call.name == "runTo") && distance(call.position, place) < 0.5F;
        });
    }

private:
    void step() {
        world.tick(tick_length);
        for (const Command& row : world.drain_commands()) {
            if (row.kind == CommandKind::task_start) started.push_back({row, world.time()});
            if (row.kind == CommandKind::task_cancel) cancelled.push_back({row, world.time()});
        }
        for (const Command& row : world.open_host_tasks())
            if (!ignored_tasks.contains(std::string(world.text(row.name))))
                if (const auto outcome = advance(row)) world.finish_task(row.task, *outcome);
    }

    std::optional<TaskOutcome> advance(const Command& row) {
        const bool runs = row.name == "runTo", walks = runs || row.name == "walkTo";
        if (!walks && row.name != "turnTo") return TaskOutcome::succeeded;
        const bool follows = world.is_alive(row.subject);
        const Vec3 here = world.position(row.agent), goal = follows ? world.position(row.subject) : row.position;
        if (walks && !is_reachable(goal)) return comes_as_near_as_it_can ? TaskOutcome::succeeded : TaskOutcome::failed;
        if (const Vec3 level{goal.x - here.x, goal.y - here.y, 0}; length(level) > 0)
            world.set_facing(row.agent, level);
        const float left = distance(here, goal) - (heeds_reach ? static_cast<float>(row.number) : 0);
        if (!walks || left <= 0) return TaskOutcome::succeeded;
        const auto stride = static_cast<float>((runs ? 3.5 : 1.4) * tick_length);
        world.set_position(row.agent, here + normalized(goal - here) * std::min(stride, left));
        return left <= stride ? std::optional(TaskOutcome::succeeded) : std::nullopt;
    }
};

inline bool is_downstairs(Vec3 place) { return place.z < 1; }

} // namespace stock_tests
