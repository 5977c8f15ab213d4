// What the tests of Trees share. Include it last: it imports the library.
#pragma once

#include "support/stage.hpp"

/// One agent that runs the Tree `T`, and some States for it to meet.
struct Grove : Stage {
    static constexpr double dt = 0.125;

    AgentId agent{};
    bool traces = false;

    /// `root` is the keys of T's root, and `others` is further Trees. They start on the file's first line.
    void plant(const std::string& root, const std::string& others = {}, const std::string& sections = {},
               const std::string& archetype = "ai_type = T;") {
        define("trees = { T = { " + root + " }; " + others + " }; " + sections + R"(
            machines = { Work = { GLOBAL = { ENTER = (begin, "pushTask: action toil", "pauseAI: 100"); EXIT = (end); PING = (pong);
                                             DONE = ("endState: done"); FAIL = ("endState: failed"); }; };
                         Rest = { GLOBAL = { ENTER = (rest); WAKE = (endState); }; }; };
            archetypes = { a = { )" +
               archetype + R"( neighbor_radius = 20; hearing = {}; interrupts = { HIT = Rest; };
                                 values = { x = 0; y = 0; }; }; };)");
    }
    template <class... Texts>
    void begin(const Texts&... texts) {
        plant(texts...);
        spawn();
    }
    void spawn(const Settings& settings = {}) {
        start(settings);
        if (traces) world->start_tracing();
        agent = world->spawn("a");
    }

    /// The rows that have come by the end of that many more ticks.
    std::string tick(int times = 1) {
        run(times * dt);
        return commands();
    }
    std::string with(Name value, float number) {
        world->set_value(agent, value, number);
        return tick();
    }
    std::string after(Name message, const Payload& payload = {}) {
        world->send_priority(agent, message, payload);
        return tick();
    }
    void report(Name task, TaskOutcome outcome = TaskOutcome::succeeded) {
        const std::vector<TaskInfo> tasks = world->tasks(agent);
        const auto found = std::ranges::find(tasks, task.symbol, &TaskInfo::name);
        BOOST_REQUIRE_MESSAGE(found != tasks.end(), "there is no task " << task.text);
        world->finish_task(found->task, outcome);
    }
    std::string succeed(Name task) {
        report(task);
        return tick();
    }
    std::string fail(Name task) {
        report(task, TaskOutcome::failed);
        return tick();
    }

    AgentId thing(float x = 1) { return world->spawn({}, {.position = {x, 0, 0}, .tags = {"Thing"}}); }
    AgentId target() const { return world->stack(agent).front().target; }
    std::string why() { return world->why(agent); }
    std::string paths(const std::vector<NodeInfo>& nodes) const {
        std::vector<std::string> found;
        found.reserve(nodes.size());
        for (const NodeInfo& node : nodes) found.push_back(text(node.path));
        return join(found);
    }
    std::string running() const { return paths(world->running_nodes(agent)); }
};

/// Runs `node` as the first child of a selector that tells how it ended, and then rests.
inline std::string judged(const std::string& node) {
    return "sequence = ({ reactive = no; selector = ({ sequence = ({ " + node +
           " }, { do = won; }); }, { do = lost; }); }, { wait = 1000; });";
}
