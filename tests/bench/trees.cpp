// 100,000 agents on one Tree: while it watches two conditions, and while it only waits.
#include "stage.hpp"

namespace {

constexpr std::size_t agent_count = 100'000;
constexpr int ticks = 20;

constexpr const char* definitions = R"({
    mindstack = 1;
    vocabulary = { values = (fear, hunger); };
    trees = {
        Stroll = { sequence = ({ wait = "1 + 2 * random"; }, { do = step; }); };
        Watcher = { selector = (
            { if = "fear > 0.5"; sequence = ({ do = flee; }, { wait = 5; }); },
            { while = "hunger > 0.5"; sequence = ({ do = eat; }, { wait = 5; }); },
            { tree = Stroll; }); };
    };
})";

struct Herd {
    bench::Stage stage{{.text = definitions}};
    std::size_t steps = 0;

    explicit Herd(const char* tree) { stage.spawn(tree, std::vector<mst_vec3>(agent_count)); }

    void play() {
        for (int tick = 0; tick < ticks; ++tick) {
            stage.tick();
            steps += stage.drain_commands().size();
        }
    }
};

void trees(bench::Report& report) {
    Herd watching("Watcher"), waiting("Stroll");
    // By then their waits have drifted apart.
    for (int round = 0; round < 10; ++round) {
        watching.play();
        waiting.play();
    }
    const bench::Timings times = bench::race({{[&] { watching.play(); }}, {[&] { waiting.play(); }}});
    // Their draws differ, since those go by each node's path.
    const double share = static_cast<double>(watching.steps) / static_cast<double>(waiting.steps);
    bench::require(waiting.steps > agent_count && share > 0.98 && share < 1.02,
                   "the two herds did not take as many steps");
    report.add("trees_watching_ns", times.nanoseconds(0, agent_count * ticks), "ns",
               "an agent's share of a tick, while its Tree watches two conditions");
    report.add("trees_waiting_ns", times.nanoseconds(1, agent_count * ticks), "ns",
               "the same, while it only waits, about two seconds at a time");
    report.add("trees_watching_vs_waiting", times.ratio(0, 1), "x", "the first over the second");
}

const bench::Registrar registered("trees", trees);

} // namespace
