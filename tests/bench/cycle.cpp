// 10,000 agents cycle through three states. Each update calls one host action and one host condition, which changes
// the state one time in eight: on a plist machine and on a Tree through the C API, in a hand-written switch, and in
// Boost.Statechart.
#include <boost/statechart/custom_reaction.hpp>
#include <boost/statechart/event.hpp>
#include <boost/statechart/simple_state.hpp>
#include <boost/statechart/state_machine.hpp>
#include <malloc.h>
#include <mindstack.h>

#include <numeric>
#include <string_view>

#include "cycle_host.hpp"
#include "harness.hpp"

namespace {

constexpr std::size_t agent_count = 10000;
constexpr int ticks = 200;

using Entities = std::vector<CycleEntity>;

Entities make_entities() {
    Entities entities(agent_count);
    for (std::size_t index = 0; index < agent_count; ++index) entities[index].random = index * 0x9e3779b97f4a7c15;
    return entities;
}

std::uint64_t checksum(const Entities& entities) {
    std::uint64_t sum = 0;
    for (const CycleEntity& entity : entities) sum = sum * 1000003 + entity.work;
    return sum;
}

std::size_t heap_in_use() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

// By hand

void update_by_switch(CycleEntity& entity) {
    switch (entity.state) {
    case 0:
        cycle_act(&entity, 0);
        if (cycle_is_done(&entity)) entity.state = 1;
        break;
    case 1:
        cycle_act(&entity, 1);
        if (cycle_is_done(&entity)) entity.state = 2;
        break;
    default:
        cycle_act(&entity, 2);
        if (cycle_is_done(&entity)) entity.state = 0;
    }
}

// Boost.Statechart

namespace sc = boost::statechart;

struct Update : sc::event<Update> {};
template <std::uint32_t state>
struct Phase;
struct Chart : sc::state_machine<Chart, Phase<0>> {
    CycleEntity* entity = nullptr;
};

template <std::uint32_t state>
struct Phase : sc::simple_state<Phase<state>, Chart> {
    using reactions = sc::custom_reaction<Update>;

    sc::result react(const Update& /*update*/) {
        CycleEntity* const entity = this->outermost_context().entity;
        cycle_act(entity, state);
        return cycle_is_done(entity) ? this->template transit<Phase<(state + 1) % 3>>() : this->discard_event();
    }
};

// Mindstack

constexpr std::string_view machine = R"({
    GLOBAL = { ENTER = ("setStateTo: PATROL"); };
    PATROL = { UPDATE = ("act: 0", checkDone); DONE = ("setStateTo: CHASE"); };
    CHASE = { UPDATE = ("act: 1", checkDone); DONE = ("setStateTo: REST"); };
    REST = { UPDATE = ("act: 2", checkDone); DONE = ("setStateTo: PATROL"); };
})";

// A Tree would go on to the next leaf in the same think, so each waits for the tick after its own.
constexpr std::string_view tree = R"({ mindstack = 1; trees = { "cycle.plist" = { repeat = forever; sequence = (
    { wait = 0; }, { do = ("act: 0", checkDone); until = DONE; },
    { wait = 0; }, { do = ("act: 1", checkDone); until = DONE; },
    { wait = 0; }, { do = ("act: 2", checkDone); until = DONE; });
}; }; })";

// The same with no leaf that runs in every think, so that each update starts and ends three nodes.
constexpr std::string_view looping_tree = R"({ mindstack = 1; trees = { "cycle.plist" = { repeat = forever; sequence = (
    { until = any; parallel = (
        { repeat = forever; sequence = ({ wait = 0.125; }, { do = ("act: 0", checkDone); }); }, { wait_for = DONE; }); },
    { until = any; parallel = (
        { repeat = forever; sequence = ({ wait = 0.125; }, { do = ("act: 1", checkDone); }); }, { wait_for = DONE; }); },
    { until = any; parallel = (
        { repeat = forever; sequence = ({ wait = 0.125; }, { do = ("act: 2", checkDone); }); }, { wait_for = DONE; }); });
}; }; })";

void check(mst_status status) {
    if (status != MST_OK) bench::require(false, mst_last_error());
}

/// A host whose agents have for keys their indices plus 1.
class Game {
public:
    Entities entities = make_entities();

    explicit Game(std::string_view text) {
        const mst_file file{file_name, text.data(), text.size()};
        check(mst_library_create(&library_));
        check(mst_library_load_memory(library_, &file, 1));
        add_command("act:", [](void* game, mst_context*, const mst_command* row) {
            cycle_act(&static_cast<Game*>(game)->entities[row->key - 1], static_cast<std::uint32_t>(row->number));
        });
        add_command("checkDone", [](void* user, mst_context* context, const mst_command* row) {
            Game& game = *static_cast<Game*>(user);
            if (cycle_is_done(&game.entities[row->key - 1])) mst_context_reply(context, game.done_);
        });
        check(mst_world_create(library_, nullptr, nullptr, &world_));
    }
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game() {
        mst_world_destroy(world_);
        mst_library_destroy(library_);
    }

    /// Gives the bytes that the World gains for each agent. What it needs only once it ticks counts too.
    double start() {
        const std::size_t heap_before = heap_in_use();
        spawn();
        run();
        return static_cast<double>(heap_in_use() - heap_before) / agent_count;
    }
    /// Every agent is due at every tick.
    void run() {
        for (int tick = 0; tick < ticks; ++tick) check(mst_world_tick(world_, 0.125));
    }

private:
    static constexpr const char* file_name = "cycle.plist";

    void spawn() {
        std::vector<mst_agent> agents(agent_count);
        std::vector<std::uint64_t> keys(agent_count);
        std::iota(keys.begin(), keys.end(), 1);
        mst_spawn_def def;
        check(mst_spawn_def_init(&def, sizeof def));
        def.keys = keys.data();
        check(mst_world_spawn(world_, file_name, &def, agents.data(), agent_count));
        // A Tree starts at its first think, where a machine has started on spawning.
        check(mst_world_tick(world_, 0));
    }

    void add_command(const char* name, mst_command_fn callback) {
        mst_command_def def;
        check(mst_command_def_init(&def, sizeof def));
        def.run = callback;
        def.user = this;
        check(mst_library_add_command(library_, name, &def));
    }

    const mst_symbol done_ = mst_symbol_of("DONE");
    mst_library* library_ = nullptr;
    mst_world* world_ = nullptr;
};

void cycle(bench::Report& report) {
    Game game(machine), forest(tree), loops(looping_tree);
    Entities switched = make_entities(), charted = make_entities();
    std::vector<Chart> charts(agent_count);
    for (std::size_t index = 0; index < agent_count; ++index) {
        charts[index].entity = &charted[index];
        charts[index].initiate();
    }
    const auto run_switch = [&] {
        for (int tick = 0; tick < ticks; ++tick)
            for (CycleEntity& entity : switched) update_by_switch(entity);
    };
    const auto run_charts = [&] {
        for (int tick = 0; tick < ticks; ++tick)
            for (Chart& chart : charts) chart.process_event(Update());
    };

    const double bytes = game.start(), tree_bytes = forest.start();
    loops.start();
    run_switch();
    run_charts();

    const bench::Timings times = bench::race(
        {{[&] { game.run(); }}, {run_switch}, {run_charts}, {[&] { forest.run(); }}, {[&] { loops.run(); }}});
    bench::require(checksum(game.entities) == checksum(switched) && checksum(charted) == checksum(switched),
                   "the three machines did different work");
    bench::require(checksum(forest.entities) == checksum(switched) && checksum(loops.entities) == checksum(switched),
                   "a Tree did different work");
    constexpr std::size_t updates = agent_count * ticks;
    report.add("cycle_ns", times.nanoseconds(0, updates), "ns", "an update of a plist machine, through the C API");
    report.add("cycle_switch_ns", times.nanoseconds(1, updates), "ns", "an update of a hand-written switch");
    report.add("cycle_statechart_ns", times.nanoseconds(2, updates), "ns", "an update in Boost.Statechart");
    report.add("cycle_vs_switch", times.ratio(0, 1), "x", "our time over the switch's");
    report.add("cycle_vs_statechart", times.ratio(0, 2), "x", "our time over Boost.Statechart's");
    report.add("cycle_bytes_per_agent", bytes, "bytes", "heap that the World gains for each agent, with its key");
    report.add("cycle_tree_ns", times.nanoseconds(3, updates), "ns", "the same update of a Tree, through the C API");
    report.add("cycle_tree_vs_switch", times.ratio(3, 1), "x", "the Tree's time over the switch's");
    report.add("cycle_tree_loops_vs_switch", times.ratio(4, 1), "x", "the same for a Tree of parallels and loops");
    report.add("cycle_tree_bytes_per_agent", tree_bytes, "bytes", "the same heap, for an agent with a Tree");
}

const bench::Registrar registered("cycle", cycle);

} // namespace
