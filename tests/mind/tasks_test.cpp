#include <stdexcept>

#include "support/stage.hpp"

namespace {

/// Succeeds after as many seconds as its number says, and throws if that is negative.
class LoggedTask final : public Task {
public:
    explicit LoggedTask(std::vector<std::string>& log) : log_(log) {}

    void start(TaskContext& ctx) override { note(ctx, "start"); }
    TaskStatus think(TaskContext& ctx) override {
        if (ctx.arguments().number < 0) throw std::runtime_error("stumbled");
        if (ctx.elapsed() < ctx.arguments().number) return TaskStatus::running;
        if (ctx.arguments().text.symbol == "shouting") ctx.send_priority(ctx.self(), "SHOUT");
        return TaskStatus::succeeded;
    }
    void suspend(TaskContext& ctx) override { note(ctx, "suspend"); }
    void resume(TaskContext& ctx) override { note(ctx, "resume"); }
    void stop(TaskContext& ctx, TaskOutcome /*outcome*/) override { note(ctx, "stop"); }

private:
    void note(TaskContext& ctx, const char* hook) {
        log_.push_back(std::string(ctx.text(ctx.arguments().text.symbol)) + ':' + hook);
    }

    std::vector<std::string>& log_;
};

struct Tasks : Stage {
    AgentId agent{};
    Script::Hook action;

    Tasks() {
        library.add_task("code", {sizeof(LoggedTask), alignof(LoggedTask),
                                  [this](void* storage) { return new (storage) LoggedTask(log); }});
        define("archetypes = { a = { ai_type = A; interrupts = { DIED = B; }; }; };");
        script("A").on_message = [this](auto& ctx, auto&) { action(ctx); };
        script("B").on_message = [](auto& ctx, auto&) { ctx.end_state(); };
        agent = start().spawn("a");
    }
    /// Has the State A do something, and then thinks once.
    void act(Script::Hook hook) {
        action = std::move(hook);
        log.clear();
        world->send_priority(agent, "DO");
        log.erase(log.begin());
        run(0.125);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(tasks, Tasks)

BOOST_AUTO_TEST_CASE(host_tasks_are_rows) {
    TaskId bow{};
    act([](auto& ctx) {
        ctx.push_task("movement", "walk");
        ctx.queue_task("movement", "sit");
    });
    BOOST_TEST(world->open_host_tasks().empty()); // Or a host that loaded a save now would start it twice.
    BOOST_TEST(commands() == "start walk");
    act([&](auto& ctx) { bow = ctx.push_task("movement", "bow"); });
    BOOST_TEST(commands() == "suspend walk, start bow");
    BOOST_TEST(world->open_host_tasks().size() == 3U);
    world->finish_task(bow, TaskOutcome::failed);
    world->finish_task(bow);
    run(0.125);
    BOOST_TEST(hooks() == "A.bow failed");
    BOOST_TEST(commands() == "resume walk");
    act([](auto& ctx) { ctx.switch_task("movement", "run"); });
    BOOST_TEST(commands() == "cancel walk, start run");
    act([](auto& ctx) { ctx.clear_tasks("movement"); });
    BOOST_TEST(commands() == "cancel run");
    BOOST_TEST(hooks() == "A.run cancelled, A.sit cancelled");
}

BOOST_AUTO_TEST_CASE(a_host_that_never_reports_cannot_freeze_an_agent) {
    act([](auto& ctx) {
        ctx.push_task("movement", "walk", {}, {.timeout = 1});
        ctx.queue_task("movement", "sit");
    });
    run(0.875);
    BOOST_TEST(hooks() == "");
    run(0.125);
    BOOST_TEST(hooks() == "A.walk timed out");
    BOOST_TEST(commands() == "start walk, cancel walk, start sit");
}

BOOST_AUTO_TEST_CASE(every_busy_lane_runs_in_each_think) {
    act([](auto& ctx) {
        for (const char* lane : {"action", "senses", "movement", "communication"})
            ctx.push_task(lane, "code", {.text = lane, .number = 0.125});
    });
    BOOST_TEST(hooks() == "senses:start, movement:start, communication:start, action:start");
    run(0.125);
    BOOST_TEST(std::ranges::count(log, "A.code succeeded") == 4);
}

BOOST_AUTO_TEST_CASE(covering_cancels_all_but_kept_tasks_and_the_owner_hears_on_resume) {
    act([](auto& ctx) {
        ctx.push_task("movement", "code", {.text = "walk", .number = 9});
        ctx.push_task("action", "code", {.text = "hum", .number = 0.5}, {.keep = true});
    });
    act([](auto& ctx) { ctx.push_state("B"); });
    run(1);
    BOOST_TEST(hooks() == "A.suspend, walk:stop, B.enter, hum:stop");
    world->send_priority(agent, "BACK");
    BOOST_TEST(hooks() == "B.BACK, B.exit, A.resume, A.code cancelled, A.code succeeded");
}

BOOST_AUTO_TEST_CASE(an_interrupt_cancels_kept_tasks_too) {
    act([](auto& ctx) { ctx.push_task("action", "hum", {}, {.keep = true}); });
    world->send_priority(agent, "DIED");
    BOOST_TEST(commands() == "start hum, cancel hum");
}

BOOST_AUTO_TEST_CASE(a_new_state_does_not_get_the_old_ones_ending) {
    act([](auto& ctx) { ctx.push_task("action", "code", {.text = "shouting", .number = 0.125}); });
    action = [](auto& ctx) { ctx.switch_state("B"); };
    run(1);
    BOOST_TEST(hooks() == "shouting:start, shouting:stop, A.SHOUT, A.exit, B.enter");
    BOOST_TEST(world->tasks(agent).empty());
}

BOOST_AUTO_TEST_CASE(a_task_that_ends_does_not_take_its_successor_with_it) {
    script("A").on_task_finished = [](auto& ctx, auto&) { ctx.push_task("action", "next"); };
    act([](auto& ctx) { ctx.push_task("action", "code", {.text = "first"}); });
    BOOST_TEST(commands() == "start next");
    BOOST_TEST(world->tasks(agent).at(0).running);
}

BOOST_AUTO_TEST_CASE(a_covered_task_keeps_its_age) {
    act([](auto& ctx) { ctx.push_task("action", "code", {.text = "long", .number = 1}); });
    run(0.5);
    act([](auto& ctx) { ctx.push_task("action", "code", {.text = "short", .number = 2}); });
    run(2.375);
    BOOST_TEST(hooks() == "long:suspend, short:start, short:stop, A.code succeeded, long:resume");
    run(0.125);
    BOOST_TEST(hooks() == "long:stop, A.code succeeded");
}

BOOST_AUTO_TEST_CASE(a_task_that_throws_fails_and_stops_once) {
    act([](auto& ctx) { ctx.push_task("action", "code", {.text = "bad", .number = -1}); });
    BOOST_TEST(hooks() == "bad:start, bad:stop, A.code failed");
    CHECK_SAYS(events(), "code failed: stumbled");
}

BOOST_AUTO_TEST_CASE(a_removed_agents_tasks_are_cancelled_and_its_ids_stay_dead) {
    TaskId walk{};
    act([&](auto& ctx) { walk = ctx.push_task("movement", "walk"); });
    world->remove(agent);
    BOOST_TEST(commands() == "start walk, cancel walk");
    agent = world->spawn("a");
    act([](auto& ctx) { ctx.push_task("movement", "walk"); });
    world->finish_task(walk);
    run(0.125);
    BOOST_TEST(world->tasks(agent).size() == 1U);
}

BOOST_AUTO_TEST_CASE(an_unknown_lane_is_reported) {
    act([](auto& ctx) { BOOST_TEST((ctx.push_task("movment", "walk") == TaskId::none)); });
    CHECK_SAYS(events(), "did you mean 'movement'?");
    library.load_text("m.plist", R"({ GLOBAL = { ENTER = ("pushTask: legs walk"); }; })");
    CHECK_REFUSES(World{library}, "m.plist:1:23: error: there is no lane 'legs'");
    define("vocabulary = { lanes = (legs); };");
    start().spawn("m");
    run(0.125);
    BOOST_TEST(commands() == "start walk");
}

BOOST_AUTO_TEST_SUITE_END()
