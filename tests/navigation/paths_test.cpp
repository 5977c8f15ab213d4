#include "support/stage.hpp"

namespace {

/// A host for which every way is three times as long as the straight line if y > 0, and shut if x < 0.
struct Paths : Stage {
    AgentId walker = AgentId::none;
    int asked = 0;

    Paths() {
        define(
            R"plist(vocabulary = { builtins = (askPath, "askPaths:", "giveUp:", "offsetTarget:"); blackboard = (post); };
                  archetypes = { walker = { ai_type = Walker; neighbor_radius = 50; }; };
                  machines = { Walker = { GLOBAL = {
                      ASK = (askPath); SURVEY = ("askPaths: Bed"); PATH_KNOWN = (known); GIVE_UP = ("giveUp: 5");
                      CHOOSE = ("findNearest: Bed where (target.reachable) by (target.path_length)", go);
                      NEAR = ("setTarget: nearest_reachable", go);
                      ASIDE = ("offsetTarget: 2 90", go); }; }; };)plist");
    }

    static QueryAnswer answer_to(const Query& query) {
        if (query.to.x < 0) return {.fraction = 0, .position = {0, query.to.y, 0}, .has_position = true};
        return {.length = distance(query.from, query.to) * (query.to.y > 0 ? 3.0F : 1.0F)};
    }
    void begin(bool answers_paths = true) {
        const auto answer = [this](std::span<const Query> queries, std::span<QueryAnswer> answers) {
            asked += static_cast<int>(queries.size());
            std::ranges::transform(queries, answers.begin(), answer_to);
        };
        walker = start({}, {.give_answers = answer, .path_queries = answers_paths}).spawn("walker");
    }
    AgentId bed(Vec3 place) { return world->spawn({}, {.position = place, .tags = {"Bed"}}); }
    double read(std::string_view expression, AgentId target) {
        return world->evaluate(walker, expression, target).value_or(-1);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(paths, Paths)

BOOST_AUTO_TEST_CASE(a_host_that_has_not_asked_gets_no_path_query_and_agents_go_by_straight_lines) {
    begin(false);
    const AgentId upstairs = bed({0, 3, 4});
    world->send_priority(walker, "ASK", {.subject = upstairs});
    BOOST_TEST(commands() == "known");
    run(1);
    BOOST_TEST(asked == 0);
    BOOST_TEST(read("target.path_length * target.reachable", upstairs) == 5);
    BOOST_TEST(read("target.height", upstairs) == 4);
}

BOOST_AUTO_TEST_CASE(an_answer_is_used_until_it_is_stale) {
    begin();
    const AgentId goal = bed({0, 10, 0});
    world->send_priority(walker, "ASK", {.subject = goal});
    BOOST_TEST(commands() == "");
    run(0.125);
    BOOST_TEST(commands() == "known");
    BOOST_TEST(read("target.path_length", goal) == 30);
    CHECK_SAYS(world->why(walker), "to (0, 10, 0): 30 m from (0, 0, 0)");
    world->set_position(walker, {1, 0, 0});
    world->send_priority(walker, "ASK", {.subject = goal});
    BOOST_TEST(commands() == "known");
    BOOST_TEST(read("target.path_length", goal) == 29);
    world->set_position(walker, {0, 5, 0});
    world->send_priority(walker, "ASK", {.subject = goal});
    run(0.125);
    BOOST_TEST(asked == 2);
    BOOST_TEST(read("target.path_length", goal) == 15);
    run(10);
    BOOST_TEST(read("target.path_length", goal) == 5);
}

BOOST_AUTO_TEST_CASE(a_search_can_go_by_the_way_on_foot) {
    begin();
    const AgentId sealed = bed({-1, 2, 0}), round_about = bed({0, 4, 0}), straight = bed({9, 0, 0});
    world->send_priority(walker, "CHOOSE");
    BOOST_CHECK(world->drain_commands().front().subject == sealed);
    world->send_priority(walker, "SURVEY");
    run(0.25);
    BOOST_TEST(commands() == "known");
    world->send_priority(walker, "CHOOSE");
    BOOST_CHECK(world->drain_commands().front().subject == straight);
    world->send_priority(walker, "NEAR", {.subject = sealed});
    BOOST_CHECK((world->drain_commands().front().position == Vec3{0, 2, 0}));
    world->remember(walker, "post", round_about);
    BOOST_TEST(read("target.distance_to.post", bed({3, 0, 0})) == 5);
}

BOOST_AUTO_TEST_CASE(a_host_that_never_answers_holds_nobody_up_for_more_than_half_a_second) {
    walker = start({.buffered_queries = true}, {.path_queries = true}).spawn("walker");
    const AgentId goal = bed({0, 10, 0});
    world->send_priority(walker, "ASK", {.subject = goal});
    run(0.375);
    BOOST_TEST(commands() == "");
    run(0.125);
    BOOST_TEST(commands() == "known");
    BOOST_TEST(read("target.path_length", goal) == 10);
    // A late answer still counts, after a load and a shift too.
    world->load_in_place(world->save());
    world->shift_origin({5, 0, 0});
    const Query query = world->drain_queries().front();
    BOOST_CHECK((query.kind == QueryKind::path && query.subject == goal && query.to == Vec3{5, 10, 0}));
    world->give_answers({&query.id, 1}, std::array{answer_to(query)});
    BOOST_TEST(read("target.path_length", goal) == 30);
}

BOOST_AUTO_TEST_CASE(a_lost_query_is_asked_again_and_the_old_answer_stands_meanwhile) {
    walker = start({.buffered_queries = true}, {.path_queries = true}).spawn("walker");
    const AgentId goal = bed({-5, 0, 0});
    const auto ask = [&](double seconds) {
        world->send_priority(walker, "ASK", {.subject = goal});
        run(seconds);
        return world->drain_queries();
    };
    BOOST_TEST(ask(1).size() == 1U);
    BOOST_TEST(ask(1).size() == 0U);
    const Query again = ask(1).front();
    world->give_answers({&again.id, 1}, std::array{answer_to(again)});
    world->set_position(walker, {5, 0, 0});
    BOOST_TEST(ask(1).size() == 1U);
    BOOST_TEST(read("target.reachable", goal) == 0);
}

BOOST_AUTO_TEST_CASE(a_place_that_is_given_up_is_not_asked_about_until_its_time_is_over) {
    begin();
    const AgentId goal = bed({4, 0, 0});
    world->send_priority(walker, "GIVE_UP", {.subject = goal});
    world->send_priority(walker, "ASK", {.subject = goal});
    run(4);
    BOOST_TEST(asked == 0);
    BOOST_TEST(read("target.reachable", goal) == 0);
    BOOST_TEST(read("target.reachable", bed({5, 0, 0})) == 1);
    CHECK_SAYS(world->why(walker), "to (4, 0, 0): given up until 5 s");
    run(1);
    BOOST_TEST(read("target.reachable", goal) == 1);
}

BOOST_AUTO_TEST_CASE(a_code_state_asks_and_reads_through_its_context) {
    PathInfo learnt;
    script("Scout").enter = [](StateContext& ctx) { ctx.ask_path({-3, 4, 0}); };
    script("Scout").on_message = [&](StateContext& ctx, const Message&) { learnt = ctx.path_to({-3, 4, 0}); };
    begin();
    world->spawn("Scout");
    run(0.125);
    BOOST_TEST(hooks() == "Scout.enter, Scout.PATH_KNOWN");
    BOOST_CHECK((learnt.is_known && !learnt.is_reachable && learnt.end == Vec3{0, 4, 0}));
}

BOOST_AUTO_TEST_CASE(an_offset_is_turned_from_the_way_back_to_the_agent) {
    begin();
    world->send_priority(walker, "ASIDE", {.position = Vec3{10, 0, 3}});
    BOOST_TEST(distance(world->drain_commands().front().position, {10, -2, 3}) < 1e-5F);
}

BOOST_AUTO_TEST_CASE(a_new_name_stays_the_hosts_unless_the_vocabulary_lists_it) {
    Stage old;
    old.define(R"(machines = { Old = { GLOBAL = { ENTER = (askPath, "bark: loudly"); }; }; };)");
    old.start().spawn("Old");
    BOOST_TEST(old.commands() == "askPath, bark: loudly");
    CHECK_SAYS(old.world->warnings().front().message, "the vocabulary's 'builtins' does not list it");
    old.define("vocabulary = { builtins = (giveUp); };");
    CHECK_REFUSES(old.start(), "did you mean 'giveUp:'?");
}

BOOST_AUTO_TEST_SUITE_END()
