#include <cmath>

#include "support/stage.hpp"

// What expressions mean, what they read, and what their mistakes say.
namespace {

struct Expressions : Stage {
    AgentId agent{}, other{};

    void begin(const std::string& more = {}) {
        define(
            R"(vocabulary = { world_values = { hour = 6; }; relations = (trust); claims = (sit); constants = { calm = 0; grumpy = 2; }; };
                  factions = { us = { enemies = (them); }; };
                  archetypes = { a = { faction = us; neighbor_radius = 20; blackboard = (food); sight = { range = 10; };
                                       values = { health = 30; luck = 0.1; mood = grumpy; }; }; };)" +
            more);
        agent = start().spawn("a");
        other =
            world->spawn({}, {.position = {3, 4, 0}, .tags = {"Big"}, .faction = "them", .values = {{"health", 8}}});
    }
    std::string value_of(std::string_view text, AgentId target = AgentId::none) {
        const std::optional<double> number = world->evaluate(agent, text, target);
        return number ? std::to_string(std::lround(*number * 100)) : "unknown";
    }
    /// The first error of a machine with that command.
    Diagnostic mistake(const std::string& command) {
        library = Library();
        library.load_text("v.plist", "{ mindstack = 1; vocabulary = { values = (health); blackboard = (food); }; }");
        library.load_text("m.plist", "{ GLOBAL = { ENTER = (\n\"" + command + "\"); }; }");
        const std::vector<Diagnostic> found = library.check();
        return found.empty() ? Diagnostic{} : found.front();
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(language, Expressions)

BOOST_AUTO_TEST_CASE(arithmetic_and_logic) {
    begin();
    for (const auto& [text, hundredths] : std::initializer_list<std::pair<const char*, const char*>>{
             {"1 + 2 * 3 - 4 / 8", "650"},
             {"10 - 3 - 2", "500"},
             {"-2 * -(1 + 2)", "600"},
             {"1e2+1e-2", "10001"},
             {"-1 % 24", "2300"},
             {"min(3, 1, 2) + max(.5, 0) + abs(-2) + floor(-0.5) + sqrt(9)", "550"},
             {"clamp(health, 0, 10)", "1000"},
             {"not 1 > 2 and 0 or 1 != 1", "0"},
             {"luck == 0.1 and not luck > 0.1", "100"},
             {"mood == grumpy", "100"},
             {"1 / 0", "unknown"},
             {"1 % 0", "unknown"},
             {"sqrt(-1)", "unknown"},
             {"min(1, enemy.health)", "unknown"},
             {"not enemy.health > 0", "unknown"},
             {"enemy.known and enemy.health > 0", "0"},
             {"enemy.health > 0 or true", "100"}})
        BOOST_TEST(value_of(text) == hundredths, text << " gives " << value_of(text));
}

BOOST_AUTO_TEST_CASE(inputs) {
    library.add_input(
        "size",
        [](const InputBatch& batch, std::span<float> out) { out[0] = static_cast<float>(batch.targets.size() * 7); },
        {.takes_target = true});
    begin();
    world->spawn({}, {.position = {-15, 0, 0}, .faction = "them"});
    world->set_relation(agent, other, "trust", -0.5F);
    world->remember(agent, "food", AgentId::none, Vec3{0, 2, 0});
    world->set_enemy(agent, other);
    world->claim(world->spawn(), other, "sit");
    run(1);
    for (const auto& [text, hundredths] : std::initializer_list<std::pair<const char*, const char*>>{
             {"time + world.hour", "700"},
             {"target.health + enemy.health + self.health", "4600"},
             {"target.distance", "500"},
             {"target.angle", "5313"},
             {"target.tag.Big - tag.Big", "100"},
             {"target.visible and target.is_enemy and target.stance == enemy", "100"},
             {"target.relation.trust", "-50"},
             {"target.claims + target.claims.sit + target.claimed", "200"},
             {"food.known + food.distance + food.age", "400"},
             {"food.health", "unknown"},
             {"size + enemy.size", "1400"},
             {"food.size", "unknown"},
             {"count()", "300"},
             {"count(enemy)", "200"},
             {"count(enemy, not Big)", "100"},
             {"count(Big, within health / 10)", "0"},
             {"count(Unheard_of)", "0"},
             {"count(enemy, within 5)", "100"}})
        BOOST_TEST(value_of(text, other) == hundredths, text << " gives " << value_of(text, other));
}

BOOST_AUTO_TEST_CASE(commands_take_expressions_for_their_numbers) {
    begin(R"plist(machines = { m = { GLOBAL = {
        HALVE = ("setValue: health (health / 2)", "addValue: health (luck * 100) 0 (world.hour * 4)");
        WAIT = ("pushTask: action nap (health + 1) timeout=(luck * 10)");
        ASK = ("check: (health < 25 and sender.tag.Big) HURT FINE", "compare: health > (world.hour) MORE");
        HURT = (limp); FINE = (walk); MORE = (more);
        UNKNOWN = ("setValue: health (enemy.health)", "addValue: health 1 (1 / 0) 2", "check: (not enemy.visible) HURT");
        NEGATIVE = ("pauseAI: (-health)"); ROLL = ("rollD: (luck > 0)"); ROLL_1 = (one); }; }; };)plist");
    agent = world->spawn("m", {.values = {{"health", 30}, {"luck", 0.1F}}});
    world->start_tracing();
    world->send_priority(agent, "ASK", {.sender = other});
    world->send_priority(agent, "HALVE");
    world->send_priority(agent, "UNKNOWN");
    BOOST_TEST(world->value(agent, "health") == 24);
    world->send_priority(agent, "ASK", {.sender = other});
    world->send_priority(agent, "ROLL");
    BOOST_TEST(commands() == "walk, more, limp, more, one");
    const std::string why = world->why(agent);
    CHECK_SAYS(why, "'health < 25' is false, as it compares 30 with 25, at 0 s by 'GLOBAL.ASK' [test.plist:7]");
    CHECK_SAYS(why, "'enemy.health' is unknown");

    world->send_priority(agent, "WAIT");
    run(0.125);
    BOOST_TEST(world->drain_commands()[0].number == 25);
    run(1.125);
    BOOST_TEST(commands() == "cancel nap (health + 1)");
    BOOST_TEST(events() == "");
    world->send_priority(agent, "NEGATIVE");
    CHECK_SAYS(events(), "so the command does nothing");
    CHECK_REFUSES(world->control_machine(agent, "pauseAI: (1)"), "no expressions");
}

BOOST_AUTO_TEST_CASE(dt_in_an_update_adds_up_to_the_time_whatever_else_the_agent_does) {
    begin(
        R"plist(machines = { m = { GLOBAL = { UPDATE = ("addValue: health (dt)"); WORK = ("pushTask: action toil"); }; }; };)plist");
    for (const double dt : {1.0 / 144, 1.0 / 30, 0.5}) {
        const AgentId idle = world->spawn("m"), busy = world->spawn("m");
        world->send_priority(busy, "WORK");
        run(10, dt);
        for (const AgentId each : {idle, busy}) BOOST_CHECK_SMALL(world->value(each, "health") - 10.0, 0.13);
    }
}

BOOST_AUTO_TEST_CASE(likely_slips_are_named) {
    begin(
        R"plist(machines = { m = { GLOBAL = { A = ("findNearest: Big where target.health > 1", "findNearest: Big not Red"); }; }; };
        brains = { b = { behaviours = { x = { context = single_target; claim = atack; }; }; }; };)plist");
    CHECK_REFUSES(value_of("hour"), "did you mean 'world.hour'?");
    CHECK_REFUSES(value_of("target.trust"), "did you mean 'target.relation.trust'?");
    library.load_text("prey.plist", "{ mindstack = 1; archetypes = { prey = { capacities = { attack = 2; }; }; }; }");
    std::string warnings;
    for (const Diagnostic& warning : library.check()) warnings += warning.message;
    for (const char* words : {"after 'where' in parentheses", "a comma before 'not'", "did you mean 'attack'?"})
        CHECK_SAYS(warnings, words);
}

BOOST_AUTO_TEST_CASE(a_search_filters_by_tags_their_absence_and_a_condition) {
    begin(R"plist(machines = { m = { GLOBAL = { TARGET_FOUND = (found); NOTHING_FOUND = (nothing);
        A = ("findNearest: Big, Red"); B = ("findNearest: not Big"); C = ("findRandom: Big, not Red, enemy");
        D = ("findNearest: Big where (target.health > health)"); E = ("findNearest: where (target.distance > 99)"); }; }; };)plist");
    library.load_text("more.plist", "{ mindstack = 1; archetypes = { b = { like = a; ai_type = m; }; }; }");
    world->reload();
    world->remove(std::exchange(agent, world->spawn("b")));
    const AgentId red = world->spawn({}, {.position = {9, 0, 0}, .tags = {"Big", "Red"}, .values = {{"health", 50}}});
    const AgentId small = world->spawn({}, {.position = {12, 0, 0}, .tags = {"Red"}});
    for (const auto& [message, found] : {std::pair{"A", red}, {"B", small}, {"C", other}, {"D", red}}) {
        world->send_priority(agent, message);
        BOOST_TEST((world->drain_commands()[0].subject == found), message);
    }
    world->send_priority(agent, "E");
    BOOST_TEST(commands() == "nothing");
}

BOOST_AUTO_TEST_CASE(a_mistake_has_a_caret_inside_the_string) {
    // The caret belongs under the first character after the bar.
    for (const auto& [marked, words] : std::initializer_list<std::pair<std::string, const char*>>{
             {"setValue: health (1 +   |helth)", "did you mean 'health'?"},
             {"check: (|enemy.visble) A", "did you mean 'enemy.visible'?"},
             {"check: (|fod.known) A", "did you mean 'food.known'?"},
             {"check: (|food > 1) A", "'food.known'"},
             {"check: (|world.hour) A", "'world_values'"},
             {"check: (|sqr(2)) A", "did you mean 'sqrt'?"},
             {"check: (health |= 2) A", "write '==' for '='"},
             {"check: (health |&& 2) A", "write 'and'"},
             {"check: (health |≤ 2) A", "write '<='"},
             {"check: (1 < health |< 2) A", "do not chain"},
             {"check: (health + |) A", "a number, a name or '('"},
             {"check: (health |2) A", "')' should stand here"},
             {"check: (|1.2.3) A", "is not a number"},
             {"check: (clamp(1, 2|)) A", "',' should stand here"},
             {"setValue: |world.huor 1", "'world_values'"},
             {"check: (|runtime) A", "only for a behaviour"},
             {"check: (|target.age) A", "have an age"},
             {"setValue: health (1|", "ends where ')' should follow"},
             {"setValue: health " + std::string(32, '(') + "|(1" + std::string(33, ')'), "nests at most 32"}}) {
        std::string command = marked;
        const Diagnostic found = mistake(command.erase(marked.find('|'), 1));
        CHECK_SAYS(found.message, words);
        BOOST_TEST((found.severity == Severity::error && found.line == 2), marked);
        BOOST_TEST(found.column == marked.find('|') + 2, marked << " is blamed at " << found.column);
    }
    std::string long_sum = "check: (1";
    while (long_sum.size() < 1100) long_sum += "+1";
    CHECK_SAYS(mistake(long_sum + ") A").message, "at most 1024 bytes");
    CHECK_SAYS(mistake("setValue: health health").message, "did you mean '(health)'?");
}

BOOST_AUTO_TEST_CASE(the_caret_allows_for_escapes_and_line_breaks) {
    for (const auto& [name, text] :
         {std::pair{"a.json", "{\"mindstack\": 1, \"brains\": {\"b\": {\"behaviours\": {\"x\": {\"when\": \"1 \\u003c "
                              "2\\n and oops\"}}}}}"},
          {"a.plist",
           "{ mindstack = 1; brains = { b = { behaviours = { x = { when = \"tag.é or\r\n\t1 < oops\"; }; }; }; }; }"},
          {"a.xml", "<plist><dict><key>mindstack</key><integer>1</integer><key>brains</key><dict><key>b</"
                    "key><dict><key>behaviours</key>"
                    "<dict><key>x</key><dict><key>when</key><string>1 &lt; "
                    "oops</string></dict></dict></dict></dict></dict></plist>"}}) {
        library = Library();
        library.load_text(name, text);
        const std::string excerpt = library.check().at(0).excerpt;
        const std::size_t second_line = excerpt.find('\n') + 1;
        BOOST_TEST(excerpt.substr(excerpt.find('^') - second_line, 4) == "oops", excerpt);
    }
}

BOOST_AUTO_TEST_CASE(older_files_keep_their_meaning) {
    define(
        R"plist(archetypes = { a = { ai_type = b; neighbor_radius = 9; values = { time = 0.25; random = 0.5; known = 0.75; not = 3; }; }; };
        brains = { b = { behaviours = { x = { context = single_target;
            considerations = ({ input = time; }, { input = random; }, { input = target.known; }, { input = "target.tag.on-fire"; });
            on_start = ("remember: me", "forget: me", "claim: gold", "release: hounds", "spawn: a", "check: mail", "check: (door) now",
                        "pushTask: action say (quite loud)", "findNearest: Big Rock", "setValue: not (not + time)"); }; };
            messages = { TARGET_FOUND = (found); }; }; };)plist");
    library.load_text("lone.plist", "{ curves = { ENTER = (wiggle); }; }");
    agent = start().spawn("a");
    world->spawn({}, {.tags = {"on-fire", "Big Rock"}, .values = {{"known", 0.75F}}});
    run(0.125);
    BOOST_TEST(
        commands() ==
        "remember: me, forget: me, claim: gold, release: hounds, spawn: a, check: mail, check: (door) now, found, "
        "start say (quite loud)");
    std::vector<float> inputs;
    const std::vector<Option> options = world->explain(agent);
    for (const auto& consideration : options.at(0).considerations) inputs.push_back(consideration.input);
    BOOST_TEST(inputs == (std::vector{0.25F, 0.5F, 0.75F, 1.0F}));
    BOOST_TEST(world->value(agent, "not") == 3.25F);
    BOOST_TEST(world->agent_count() == 2U);
    CHECK_SAYS(world->warnings()[0].message, "taken for a command of the host's");
}

BOOST_AUTO_TEST_CASE(a_command_that_the_host_declares_wins_even_with_a_blackboard) {
    define(R"(vocabulary = { commands = ("remember:"); blackboard = (me); };
              machines = { m = { GLOBAL = { ENTER = ("setTarget: self", "remember: me"); }; }; };)");
    agent = start().spawn("m");
    BOOST_TEST(commands() == "remember: me");
    BOOST_TEST((world->recall(agent, "me").empty() && world->warnings().empty()));
}

BOOST_AUTO_TEST_SUITE_END()
