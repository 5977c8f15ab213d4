#include "support/allocations.hpp"

#include "grove.hpp"
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.library;
import mindstack.simulation;

// What a Tree costs, what it tells of itself, and how it is saved and reloaded.
namespace {

/// Every kind of node and decorator, all of which run within a few seconds.
constexpr const char* busy_root = R"plist(messages = { PING = ("addValue: y 1"); }; selector = (
    { name = flee; if = "x > 3"; cooldown = 0.5; timeout = 0.4; on_exit = "setValue: x 0"; retry = 2; task = "movement run"; },
    { name = use; while = "random < 0.9"; cooldown = "1 + random"; sequence = (
        { do = "findRandom: Thing"; }, { claim = use; claim_score = "random"; timeout = 0.5; state = Work; }); },
    { utility = (
        { score = "random"; tree = Sub; },
        { score = 0.5; until = first; parallel = ({ wait_for = PING; }, { do = pant; until = CALM; }, { repeat = 2; task = "action dig timeout=0.3"; }); }); });)plist";
constexpr const char* busy_subtree = R"(Sub = { random = (
    { weight = 2; parallel = ({ do = "addValue: x 1"; }, { wait = "random / 2"; }); },
    { sequence = ({ condition = "y > 2"; invert = yes; }, { wait = 0; force = failure; }); }); };)";

struct Thicket : Grove {
    Thicket() { plant(busy_root, busy_subtree); }

    World peopled(int count, HostOptions host = {}) const {
        World made(library, {.seed = 7}, std::move(host));
        for (int at = 0; at < count; ++at) {
            const Vec3 place{static_cast<float>(at) * 4, 0, 0};
            made.spawn("a", {.position = place, .key = static_cast<std::uint64_t>(at) + 1});
            if (at % 3 == 0) made.spawn({}, {.position = place, .tags = {"Thing"}});
        }
        return made;
    }

    /// Answers some of the rows of the last tick, and gives how many there were.
    static std::size_t play(World& played, AgentId poked, int tick) {
        const std::span<const Command> rows = played.drain_commands();
        for (std::size_t at = 0; at < rows.size(); ++at)
            if (rows[at].kind == CommandKind::task_start && (at + static_cast<std::size_t>(tick)) % 3 != 0)
                played.finish_task(rows[at].task, tick % 2 == 0 ? TaskOutcome::succeeded : TaskOutcome::failed);
        if (tick % 5 == 0) played.post(poked, "PING");
        played.tick(dt);
        return rows.size();
    }
};

struct Editing : Grove {
    /// Gives the notes of the load report.
    std::string edit(const std::string& root, const std::string& others = {}) {
        plant(root, others);
        return join(world->reload().notes);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(sleeping, Grove)

BOOST_AUTO_TEST_CASE(a_tree_that_only_waits_does_not_think_until_a_post_wakes_it) {
    plant(R"(timeout = 50; parallel = ({ wait = 40; }, { sequence = ({ wait_for = GO; }, { do = went; }); });)");
    // A World does not tell who has thought, so this looks at the time before which a tick passes over the agent.
    Simulation simulation(std::make_shared<Simulation::Host>(SharedCatalog::of(library), HostOptions{}), {});
    const Storage& storage = simulation.storage();
    const auto archetype = static_cast<std::uint16_t>(storage.blueprint.find_archetype(Symbol::of("T")));
    simulation.spawn(archetype, {}, std::span(&agent, 1), {}, {}, {});
    simulation.commit();
    simulation.tick(1);
    simulation.commit();
    BOOST_TEST(storage.schedule.wake_times()[slot_of(agent)] == 41, boost::test_tools::tolerance(1e-6));

    agent = start().spawn("T");
    tick();
    BOOST_TEST(tick(8) == "");
    world->post(agent, "GO");
    BOOST_TEST(tick() == "went");
}

BOOST_AUTO_TEST_CASE(a_watched_condition_is_looked_at_once_in_each_think) {
    int asked = 0;
    library.add_input("danger", [&](const InputBatch&, std::span<float> out) {
        ++asked;
        std::ranges::fill(out, 0.0F);
    });
    const auto looks = [&](const std::string& keys, const std::string& archetype) {
        begin(keys + R"(selector = ({ if = "danger > 0"; do = flee; }, { wait = 99; });)", "", "",
              "ai_type = T;" + archetype);
        tick(8);
        asked = 0;
        tick(16);
        return asked;
    };
    BOOST_TEST(looks("", "") == 16);
    BOOST_TEST(looks("", "think_interval = 0.5;") == 4);
    BOOST_TEST(looks("reactive = no;", "") == 0);
    world.reset();
}

BOOST_AUTO_TEST_CASE(the_answer_to_a_claim_and_its_loss_wake_it) {
    plant(
        R"(sequence = ({ wait_for = USE; }, { claim = use; on_exit = left; sequence = ({ do = got; }, { wait = 99; }); });)");
    define("archetypes = { a = { ai_type = T; }; };");
    spawn();
    const AgentId wanted = thing();
    tick(4);
    BOOST_TEST(after("USE", {.subject = wanted}) == "");
    BOOST_TEST(tick() == "got");
    tick(4);
    world->remove(wanted);
    BOOST_TEST(tick() == "left");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(telling, Grove)

BOOST_AUTO_TEST_CASE(nodes_have_paths_and_the_activity_is_the_innermost_name) {
    begin(
        R"(sequence = ({ task = "action a fast"; }, { name = hunt; sequence = ({ task = "action b"; }, { task = "action b"; }); },
                         { tree = Sub; cooldown = 2; if = "x == 0"; });)",
        R"(Sub = { parallel = ({ name = nap; wait = 9; }, { do = (one, two); }); };)");
    const std::vector<NodeInfo> nodes = world->nodes("T");
    BOOST_TEST(paths(nodes) == "T, T/task a, hunt, hunt/task b, hunt/task b#2, T/tree Sub, T/tree Sub/parallel, "
                               "T/tree Sub/nap, T/tree Sub/parallel/do");
    BOOST_TEST((text(nodes.at(5).decorators) == "if x == 0; cooldown 2" && text(nodes.at(5).where) == "test.plist:2"));
    BOOST_TEST((text(nodes.at(8).text) == "one, two" && nodes.at(8).parent == 6 && nodes.at(8).state == "T"));
    BOOST_TEST(world->nodes("Work").empty());
    CHECK_REFUSES(world->nodes("Subb"), "did you mean 'Sub'");
    BOOST_TEST(activity(agent) == "");
    tick();
    BOOST_TEST(activity(agent) == "T/task a");
    succeed("a");
    succeed("b");
    BOOST_TEST((activity(agent) == "hunt" && running() == "T, hunt, hunt/task b#2"));
    succeed("b");
    BOOST_TEST(running() == "T, T/tree Sub, T/tree Sub/parallel, T/tree Sub/nap");
    begin("state = Sub;", "Sub = { wait = 9; };");
    tick();
    BOOST_TEST(running() == "T, Sub");
}

BOOST_AUTO_TEST_CASE(a_trace_has_each_start_and_end) {
    traces = true;
    begin(
        R"(selector = ({ name = flee; if = "x > 0"; do = run; }, { name = look; condition = "y > 0"; }, { name = doze; wait = 9; });)");
    tick();
    with("x", 1);
    std::vector<std::string> lines;
    for (const TraceRecord& record : world->trace())
        if (record.kind == TraceKind::node) lines.push_back(text(record.name) + ' ' + text(record.detail));
    BOOST_TEST(join(lines) == "T started, flee skipped, look started, look failed, doze started, doze aborted, "
                              "flee started, flee succeeded, T succeeded");
}

BOOST_AUTO_TEST_CASE(why_gives_the_obstacle_of_each_branch_that_was_passed_over) {
    begin(R"(selector = (
        { name = low; if = "x > 3"; do = it; },
        { name = held; while = "y > 4"; do = it; },
        { name = tired; cooldown = 9; force = failure; do = it; },
        { name = flipped; invert = yes; condition = "x == 0"; },
        { name = doomed; force = failure; sequence = ({ condition = "x == 0"; }); },
        { name = aimless; claim = use; do = it; },
        { name = inside; sequence = ({ condition = "x == 0"; }, { condition = "y > 5"; }, { do = it; }); },
        { name = both; selector = ({ name = one; condition = "x > 6"; }, { condition = "target.distance < 7"; }); },
        { name = light; random = ({ weight = x; do = it; }); },
        { name = tried; do = "findNearest: Thing"; },
        { name = doze; wait = 5; });)");
    CHECK_SAYS(why(), "runs no node, and starts at its root when it next thinks");
    world->tick(0.25);
    const std::string account = why();
    for (const char* words :
         {"passed over low: 'x > 3' is false, as it compares 0 with 3 [test.plist:2]",
          "passed over held: 'y > 4' is false, as it compares 0 with 4 [test.plist:3]",
          "passed over tired: it cools down until 9.25 s", "passed over flipped: 'x == 0' is true, and it has 'invert'",
          "passed over doomed: its conditions hold, and it has 'force = failure'",
          "passed over aimless: it has no target to claim for 'use'",
          "passed over inside: 'y > 5' is false, as it compares 0 with 5", "passed over both: none of these can start",
          "one: 'x > 6' is false, as it compares 0 with 6",
          "condition target.distance < 7: ", "passed over light: none of its children has a weight or score above 0",
          "passed over tried: it has failed or is newly edited", "doze: wait 5, until 5.25 s [test.plist:12]"})
        CHECK_SAYS(account, words);
    world->set_value(agent, "x", 4);
    CHECK_SAYS(why(), "passed over low: it has become possible since the Tree last ran");

    begin(R"(reactive = no; selector = ({ if = "x > 0"; do = it; }, { wait = 5; });)");
    tick();
    with("x", 1);
    CHECK_SAYS(why(), "passed over do it: it failed then; it could start now, but the selector is not reactive");
    begin(R"(if = "x > 0"; wait = 5;)");
    tick();
    CHECK_SAYS(why(), "'x > 0' is false, as it compares 0 with 0");
}

BOOST_AUTO_TEST_CASE(why_gives_scores_and_weights) {
    begin(
        R"(utility = ({ name = low; score = 1; wait = 5; }, { name = best; score = "x + 2"; wait = 5; }, { name = nil; score = x; wait = 5; },
        { name = vague; score = "target.distance"; wait = 5; }, { name = tried; score = 9; do = "findNearest: Thing"; });)");
    tick();
    for (const char* words :
         {"passed over low: its score is 1", "best: wait 5, with the score 2",
          "passed over nil: its score is not above 0", "passed over vague: its score is unknown, as ",
          "passed over tried: it was tried and failed"})
        CHECK_SAYS(why(), words);
    begin("random = ({ weight = 2; wait = 5; }, { weight = 2; wait = 5; });");
    tick();
    CHECK_SAYS(why(), "passed over wait 5: its weight is 2");
}

BOOST_AUTO_TEST_CASE(why_gives_the_progress_of_running_nodes) {
    begin(
        R"(until = all; parallel = ({ name = find; do = "findNearest: Thing"; }, { name = sit; claim = use; wait = 9; },
        { name = dig; while = "x == 0"; timeout = 4; repeat = 3; retry = 2; task = "action a"; },
        { name = hark; wait_for = GO; }, { name = any; until = any; parallel = ({ name = no; condition = "x > 0"; }, { wait = 9; }); },
        { selector = ({ name = full; claim = lean; do = it; }, { wait = 9; }); });)");
    world->claim(world->spawn(), thing(), "lean");
    world->tick(0.25);
    CHECK_SAYS(why(), "sit: wait 9, has asked for 'use' on ");
    succeed("a");
    fail("a");
    world->send_priority(agent, "GO");
    for (const char* words : {"find has succeeded", "no has failed", "sit: wait 9, holds 'use' on ", " has no room: ",
                              "dig: task action a, while 'x == 0', times out at 4.25 s, round 2 of 3, try 2 of 2",
                              "hark: wait_for GO, has just succeeded"})
        CHECK_SAYS(why(), words);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(sameness, Thicket)

BOOST_AUTO_TEST_CASE(saves_snapshots_traces_and_questions_change_nothing) {
    World plain = peopled(6), disturbed = peopled(6), traced = peopled(6);
    traced.start_tracing();
    const AgentId poked = plain.find(1);
    Snapshot snapshot;
    for (int tick = 0; tick < 120; ++tick) {
        BOOST_TEST_INFO_SCOPE("tick " << tick);
        disturbed = World::load(library, disturbed.save());
        BOOST_REQUIRE_EQUAL(join(disturbed.load_report().notes), "");
        disturbed.snapshot(snapshot);
        play(disturbed, poked, tick + 1);
        disturbed.restore(snapshot);
        const std::uint64_t hash = disturbed.state_hash();
        for (const AgentId each : disturbed.agents()) disturbed.why(each);
        BOOST_REQUIRE_EQUAL(disturbed.state_hash(), hash);
        const std::size_t rows = play(plain, poked, tick);
        for (World* const other : {&disturbed, &traced}) {
            BOOST_REQUIRE_EQUAL(play(*other, poked, tick), rows);
            BOOST_REQUIRE_EQUAL(plain.first_difference(*other).value_or("the same"), "the same");
        }
    }
    const std::vector<TraceRecord> records = traced.trace();
    for (const NodeInfo& node : traced.nodes("T"))
        BOOST_TEST(std::ranges::count(records, node.path, &TraceRecord::name) > 0, traced.text(node.path)
                                                                                       << " never ran");
    BOOST_TEST(plain.waiting_events() == 0U);
}

BOOST_AUTO_TEST_CASE(threads_change_nothing) {
    World one = peopled(1100), three = peopled(1100, {.threads = 3});
    for (int tick = 0; tick < 24; ++tick) {
        BOOST_REQUIRE_EQUAL(play(one, one.find(1), tick), play(three, three.find(1), tick));
        BOOST_REQUIRE_EQUAL(one.state_hash(), three.state_hash());
    }
}

BOOST_AUTO_TEST_CASE(a_warm_tick_allocates_nothing) {
    World played = peopled(30);
    const AgentId poked = played.find(1);
    Snapshot snapshot;
    played.snapshot(snapshot);
    const auto round = [&] {
        played.restore(snapshot);
        const std::size_t before = allocated_bytes;
        for (int tick = 0; tick < 60; ++tick) play(played, poked, tick);
        return allocated_bytes - before;
    };
    BOOST_TEST(round() > 0U);
    round();
    BOOST_TEST(round() == 0U);
}

BOOST_AUTO_TEST_CASE(an_imported_agent_has_the_time_left_that_it_had) {
    plant("sequence = ({ timeout = 1; force = success; parallel = ({ sequence = ({ wait = 0.5; }, { do = woke; }); }, "
          "{ wait = 9; }); }, "
          "{ do = late; });");
    agent = start().spawn("a", {.key = 1});
    tick(2);
    const std::vector<std::byte> group = world->export_agents(std::array{agent});
    start().tick(100);
    agent = world->import_agents(group).at(0);
    BOOST_TEST(tick(2) == "");
    BOOST_TEST(tick() == "woke");
    BOOST_TEST(tick(3) == "");
    BOOST_TEST(tick() == "late");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(reloading, Editing)

BOOST_AUTO_TEST_CASE(editing_another_branch_leaves_a_node_running) {
    begin(
        R"(selector = ({ if = "x > 0"; sequence = ({ wait = 1; }); }, { sequence = ({ task = "action a"; }, { do = old; }); });)");
    tick();
    BOOST_TEST(
        edit(
            R"(selector = ({ if = "y > 0"; sequence = ({ do = added; }); }, { if = "x > 0"; sequence = ({ wait = 1; }); },
        { sequence = ({ do = before; }, { task = "action a"; }, { do = new; }); });)") == "");
    BOOST_TEST(running() == "T, T/sequence#3, T/sequence#3/task a");
    BOOST_TEST(tick() == "");
    BOOST_TEST(succeed("a") == "new");
}

BOOST_AUTO_TEST_CASE(twins_are_told_apart_by_their_order) {
    begin(R"(sequence = ({ task = "action a"; }, { do = between; }, { task = "action a"; }, { do = last; });)");
    tick();
    succeed("a");
    edit(
        R"(sequence = ({ task = "action a fast"; }, { task = "action a"; }, { do = between; }, { task = "action a"; }, { do = last; });)");
    BOOST_TEST(succeed("a") == "last");
}

BOOST_AUTO_TEST_CASE(a_name_finds_a_node_that_has_moved_and_it_keeps_its_time) {
    begin("sequence = ({ name = nap; wait = 0.5; });");
    tick();
    BOOST_TEST(edit("parallel = ({ do = beside; }, { selector = ({ name = nap; wait = 99; on_exit = woke; }); });") ==
               "");
    BOOST_TEST(tick(3) == "beside");
    BOOST_TEST(tick() == "woke");
}

BOOST_AUTO_TEST_CASE(counts_and_the_results_of_a_parallel_are_kept) {
    begin(
        R"(parallel = ({ do = once; }, { name = dig; repeat = 3; timeout = 0.5; task = "action a"; on_exit = done; });)");
    tick();
    succeed("a");
    edit(R"(parallel = ({ do = once; }, { name = dig; repeat = 2; task = "action a"; on_exit = done; });)");
    BOOST_TEST(tick(8) == "", "its timeout is gone");
    BOOST_TEST(succeed("a") == "done");
}

BOOST_AUTO_TEST_CASE(a_node_that_is_gone_or_changed_loses_its_task_and_claim_without_on_exit) {
    const auto around = [](const std::string& node) {
        return R"(sequence = ({ do = "findNearest: Thing"; }, { name = job; on_exit = left; )" + node + " });";
    };
    for (const auto& [root, rows] : std::initializer_list<std::pair<std::string, std::string>>{
             {around(R"(claim = use; task = "action b";)"), "cancel a, start b"},
             {around(R"(claim = lean; task = "action a";)"), "cancel a, start a"},
             {R"(sequence = ({ task = "action c"; });)", "cancel a, start c"}}) {
        BOOST_TEST_INFO_SCOPE(root);
        begin(around(R"(claim = use; task = "action a";)"));
        thing();
        BOOST_TEST(tick(2) == "start a");
        CHECK_SAYS(edit(root), "job");
        // What is to be ended must itself survive a save.
        world->load_in_place(world->save());
        BOOST_TEST(tick(2) == rows);
        const std::vector<ClaimInfo> claims = world->claims(agent);
        BOOST_TEST(claims.size() == (contains(root, "claim") ? 1U : 0U));
        for (const ClaimInfo& claim : claims) CHECK_SAYS(root, "claim = " + text(claim.purpose));
    }
}

BOOST_AUTO_TEST_CASE(a_child_state_goes_with_its_leaf) {
    begin("sequence = ({ state = Work; });");
    tick();
    BOOST_TEST(edit("sequence = ({ do = before; }, { state = Work; on_exit = left; });") == "");
    BOOST_TEST(tick() == "");
    CHECK_SAYS(edit("sequence = ({ state = Rest; });"), "starts afresh");
    BOOST_TEST(tick() == "end, cancel toil, rest");
}

BOOST_AUTO_TEST_CASE(a_do_with_until_takes_its_new_commands_and_may_lose_its_message) {
    begin("sequence = ({ do = first; }, { name = go; do = walk; until = THERE; }, { wait = 9; });");
    tick();
    BOOST_TEST(edit("sequence = ({ do = first; }, { name = go; do = run; until = THERE; }, { wait = 9; });") == "");
    BOOST_TEST(tick(2) == "run, run");
    CHECK_SAYS(edit("sequence = ({ do = first; }, { name = go; do = run; }, { wait = 9; });"), "starts afresh");
    BOOST_TEST(tick(3) == "first, run");
}

BOOST_AUTO_TEST_CASE(a_sleeping_tree_heeds_a_new_branch_at_once) {
    begin("selector = ({ wait = 99; });");
    tick(2);
    edit(R"(selector = ({ if = "x == 0"; task = "action a"; }, { wait = 99; });)");
    BOOST_TEST(tick() == "start a");
}

BOOST_AUTO_TEST_SUITE_END()
