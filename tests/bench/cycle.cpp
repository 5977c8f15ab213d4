// 10,000 agents cycle through three states. Each update calls one host action and one host condition, which changes
// the state one time in eight: on plist machines and Trees through the C API, in a hand-written switch, and in
// Boost.Statechart.
#include <boost/statechart/custom_reaction.hpp>
#include <boost/statechart/event.hpp>
#include <boost/statechart/simple_state.hpp>
#include <boost/statechart/state_machine.hpp>
#include <malloc.h>
#include <mindstack.h>

#include <array>
#include <deque>
#include <numeric>
#include <span>
#include <string_view>

#include "cycle_host.hpp"
#include "harness.hpp"
#include "stage.hpp"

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

// A move that has an ENTER to run takes the general way.
constexpr std::string_view entering_machine = R"({
    GLOBAL = { ENTER = ("setStateTo: PATROL"); };
    PATROL = { ENTER = (clearMessages); UPDATE = ("act: 0", checkDone); DONE = ("setStateTo: CHASE"); };
    CHASE = { ENTER = (clearMessages); UPDATE = ("act: 1", checkDone); DONE = ("setStateTo: REST"); };
    REST = { ENTER = (clearMessages); UPDATE = ("act: 2", checkDone); DONE = ("setStateTo: PATROL"); };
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

// The archetype "sentry" has the machine on rung 0, and "uneasy" has it on rung 1 with an alert level that decays.
constexpr std::string_view ladders = R"({ mindstack = 1;
    ladders = {
        calm = { maximum = 20; rungs = ({ state = "cycle.plist"; }, { state = "nullAI.plist"; threshold = 10; }); };
        wary = { maximum = 20; rungs = (
            { state = "nullAI.plist"; }, { state = "cycle.plist"; threshold = 10; decay_time = 100000; }); }; };
    archetypes = { sentry = { ladder = calm; }; uneasy = { ladder = wary; }; };
})";

struct Setup {
    std::string_view definition = machine;
    const char* archetype = "cycle.plist";
    bool is_batched = false;
    double alert_level = 0;
    std::uint32_t rules = MST_RULES_STANDARD;
};

constexpr auto check = bench::Stage::check;

/// A host whose agents have for keys their indices plus 1.
class Game {
public:
    Entities entities = make_entities();

    explicit Game(const Setup& setup) : setup_(setup) {
        const std::string_view text = setup.definition;
        const mst_file states{"cycle.plist", text.data(), text.size()};
        const mst_file rungs{"ladders.plist", ladders.data(), ladders.size()};
        const std::array files{states, rungs};
        check(mst_library_create(&library_));
        check(mst_library_load_memory(library_, files.data(), files.size()));
        setup.is_batched ? add_batched_commands() : add_commands();
        mst_settings_def def;
        check(mst_settings_def_init(&def, sizeof def));
        def.rules = setup.rules;
        check(mst_world_create(library_, &def, nullptr, &world_));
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
        // Oolite's rules run an update only once its time has passed.
        const double dt = setup_.rules == MST_RULES_OOLITE ? 0.126 : 0.125;
        for (int tick = 0; tick < ticks; ++tick) check(mst_world_tick(world_, dt));
    }

private:
    void spawn() {
        std::vector<mst_agent> agents(agent_count);
        std::vector<std::uint64_t> keys(agent_count);
        std::iota(keys.begin(), keys.end(), 1);
        mst_spawn_def def;
        check(mst_spawn_def_init(&def, sizeof def));
        def.keys = keys.data();
        check(mst_world_spawn(world_, setup_.archetype, &def, agents.data(), agent_count));
        if (setup_.alert_level != 0)
            for (const mst_agent agent : agents) check(mst_world_raise_alert_to(world_, agent, setup_.alert_level));
        // A Tree starts at its first think, where a machine has started on spawning.
        if (setup_.rules != MST_RULES_OOLITE) check(mst_world_tick(world_, 0));
    }

    void add_commands() {
        add_command("act:", [](void* game, mst_context*, const mst_command* row) {
            cycle_act(&static_cast<Game*>(game)->entities[row->key - 1], static_cast<std::uint32_t>(row->number));
        });
        add_command("checkDone", [](void* user, mst_context* context, const mst_command* row) {
            Game& game = *static_cast<Game*>(user);
            if (cycle_is_done(&game.entities[row->key - 1])) mst_context_reply(context, game.done_);
        });
    }

    void add_batched_commands() {
        add_command("act:", [](void* game, const mst_batch* batch) {
            CycleEntity* const all = static_cast<Game*>(game)->entities.data();
            const auto state = static_cast<std::uint32_t>(batch->number);
            for (const std::uint64_t key : std::span(batch->keys, batch->count)) cycle_act(&all[key - 1], state);
        });
        add_command("checkDone", [](void* user, const mst_batch* batch) {
            CycleEntity* const all = static_cast<Game*>(user)->entities.data();
            const mst_symbol done = static_cast<Game*>(user)->done_;
            mst_symbol* reply = batch->replies;
            for (const std::uint64_t key : std::span(batch->keys, batch->count))
                *reply++ = cycle_is_done(&all[key - 1]) ? done : 0;
        });
    }

    void add_command(const char* name, mst_batch_fn callback) {
        mst_batch_def def;
        check(mst_batch_def_init(&def, sizeof def));
        def.run = callback;
        def.user = this;
        check(mst_library_add_batched_command(library_, name, &def));
    }

    void add_command(const char* name, mst_command_fn callback) {
        mst_command_def def;
        check(mst_command_def_init(&def, sizeof def));
        def.run = callback;
        def.user = this;
        check(mst_library_add_command(library_, name, &def));
    }

    const Setup setup_;
    const mst_symbol done_ = mst_symbol_of("DONE");
    mst_library* library_ = nullptr;
    mst_world* world_ = nullptr;
};

struct Variant {
    std::string figure; ///< What its figures' names begin with.
    std::string what;
    Setup setup;
};

std::vector<Variant> variants() {
    return {
        {"cycle", "a plist machine with a callback for each agent", {}},
        {"cycle_batched", "that machine with batched commands", {.is_batched = true}},
        {"cycle_entering", "that machine with a command in each ENTER", {entering_machine}},
        {"cycle_oolite", "that machine under Oolite's rules", {.rules = MST_RULES_OOLITE}},
        {"cycle_rung", "that machine on rung 0 of a ladder", {.archetype = "sentry"}},
        {"cycle_alerted", "that machine on rung 1, as its alert decays", {.archetype = "uneasy", .alert_level = 19}},
        {"cycle_tree", "a Tree", {tree}},
        {"cycle_tree_batched", "that Tree with batched commands", {.definition = tree, .is_batched = true}},
        {"cycle_tree_loops", "a Tree of parallels and loops", {looping_tree}},
    };
}

void cycle(bench::Report& report) {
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

    run_switch();
    run_charts();

    std::vector<bench::Contender> contenders{{run_switch}, {run_charts}};
    const std::size_t peers = contenders.size();
    const std::vector<Variant> ours = variants();
    std::deque<Game> games;
    std::vector<double> bytes;
    for (const Variant& variant : ours) {
        Game& game = games.emplace_back(variant.setup);
        bytes.push_back(game.start());
        contenders.push_back({[&game] { game.run(); }});
    }
    const bench::Timings times = bench::race(contenders);

    constexpr std::size_t updates = agent_count * ticks;
    bench::require(checksum(charted) == checksum(switched), "Boost.Statechart did different work");
    report.add("cycle_switch_ns", times.nanoseconds(0, updates), "ns", "an update of a hand-written switch");
    report.add("cycle_statechart_ns", times.nanoseconds(1, updates), "ns", "an update in Boost.Statechart");
    report.add("cycle_vs_statechart", times.ratio(peers, 1), "x", "a plist machine's time over Boost.Statechart's");
    for (std::size_t at = 0; at < ours.size(); ++at) {
        const auto& [figure, what, setup] = ours[at];
        bench::require(checksum(games[at].entities) == checksum(switched), what + " did different work");
        report.add(figure + "_ns", times.nanoseconds(peers + at, updates), "ns", "an update of " + what);
        report.add(figure + "_vs_switch", times.ratio(peers + at, 0), "x", "its time over the switch's");
        report.add(figure + "_bytes_per_agent", bytes[at], "bytes", "its heap for each agent, with the key");
    }
}

const bench::Registrar registered("cycle", cycle);

} // namespace
