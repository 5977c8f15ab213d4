#include <limits>

#include "support/stage.hpp"

namespace {

constexpr Vec3 offset{4096, -512, 8}, spot{1, 2, 3};
constexpr float huge = 3e38F, not_a_number = std::numeric_limits<float>::quiet_NaN();

/// Keeps a place of its own, and gives it to the host in each think.
template <class Base>
class Keeper : public Base {
public:
    void shift_origin(Vec3 by) override {
        if (by.z < 0) throw std::runtime_error("too deep");
        place_ = place_ + by;
    }

protected:
    void tell(AgentContext& ctx) const { ctx.command("kept", {.position = place_}); }

private:
    Vec3 place_ = spot;
};

class Errand final : public Keeper<Task> {
    TaskStatus think(TaskContext& ctx) override {
        tell(ctx);
        return TaskStatus::running;
    }
};

class Post final : public Keeper<State> {
    void enter(StateContext& ctx) override { ctx.push_task("action", "errand", {}, {.keep = true}); }
    void think(StateContext& ctx) override { tell(ctx); }
};

struct Places : Stage {
    /// The positions of the rows with that name.
    std::vector<Vec3> rows(const char* name) {
        std::vector<Vec3> places;
        for (const Command& row : world->drain_commands())
            if (row.name == Symbol::of(name) && row.has_position) places.push_back(row.position);
        return places;
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(places, Places)

BOOST_AUTO_TEST_CASE(a_guard_walks_to_its_new_home) {
    const AgentId guard = start().spawn("guard", {.facing = Vec3{0, 1, 0}});
    world->set_home(guard, {10, 0, 0});
    BOOST_TEST((world->memory(guard).home_facing == Vec3{0, 1, 0}));
    world->set_home(guard, {20, 0, 0}, Vec3{-3, 0, 0});
    world->load_in_place(world->save());
    run(0.25);
    BOOST_TEST((rows("walkTo") == std::vector{Vec3{20, 0, 0}}));
    BOOST_TEST((world->memory(guard).home_facing == Vec3{-1, 0, 0}));
}

BOOST_AUTO_TEST_CASE(a_bad_home_is_refused) {
    const AgentId guard = start().spawn("guard"), gone = world->spawn();
    world->remove(gone);
    const std::uint64_t hash = world->state_hash();
    CHECK_REFUSES(world->set_home(guard, {not_a_number, 0, 0}), "is not finite");
    CHECK_REFUSES(world->set_home(guard, spot, Vec3{}), "must be finite, and not zero");
    BOOST_CHECK_THROW(world->set_home(gone, spot), Error);
    BOOST_TEST(world->state_hash() == hash);
}

BOOST_AUTO_TEST_CASE(a_guard_stays_at_its_post_when_the_origin_moves) {
    const AgentId guard = start().spawn("guard", {.position = {5000, 0, 0}});
    run(1);
    world->shift_origin({-5000, 0, 0});
    run(10);
    BOOST_TEST((world->position(guard) == Vec3{}));
    BOOST_TEST(commands() == "");
}

BOOST_AUTO_TEST_CASE(guards_in_a_shifted_world_do_what_they_would_have_done) {
    define("archetypes = { coward = { like = guard; interrupts = { PANIC = Flee; }; }; };");
    const auto play = [&](int shifts_at) {
        const std::vector<Vec3> route{{0, 8, 0}, {8, 8, 0}};
        const AgentId guard = start().spawn("guard", {.route = route});
        const AgentId coward = world->spawn("coward", {.position = {-8, 0, 0}});
        const AgentId player = world->spawn({}, {.position = {100, 0, 0}, .tags = {"Player"}});
        Vec3 moved;
        std::vector<Command> all;
        for (int tick = 0; tick < 160; ++tick) {
            if (tick == 8) world->make_sound(Vec3{4, 4, 0} + moved, 50);
            if (tick == 20) world->raise_stimulus(guard, "body", {.position = Vec3{6, -3, 0} + moved});
            if (tick == 30) world->post(coward, "PANIC", {.position = Vec3{-9, 0, 0} + moved});
            if (tick == 60 || tick == 80) world->set_position(player, Vec3{tick == 60 ? 5.0F : 100.0F, 0, 0} + moved);
            if (tick == shifts_at) world->shift_origin(moved = offset);
            for (Command row : world->drain_commands()) {
                if (row.has_position) row.position = row.position - moved;
                all.push_back(row);
            }
            if (tick % 4 == 0)
                for (const Command& task : world->open_host_tasks()) world->finish_task(task.task);
            world->tick(0.125);
        }
        return all;
    };
    const std::vector<Command> plain = play(-1);
    const auto is_alike = [](const Command& a, const Command& b) {
        return a.agent == b.agent && a.name == b.name && a.kind == b.kind && distance(a.position, b.position) < 1;
    };
    BOOST_TEST(plain.size() > 40);
    for (const int tick : {0, 8, 12, 22, 30, 36, 70, 90})
        BOOST_TEST(std::ranges::equal(plain, play(tick), is_alike), "shifted at tick " << tick);
}

BOOST_AUTO_TEST_CASE(blackboards_and_the_last_places_of_the_removed_move) {
    define("vocabulary = { blackboard = (food, crate); };");
    const AgentId agent = start().spawn("guard"), crate = world->spawn({}, {.position = spot});
    world->remember(agent, "food", AgentId::none, spot);
    world->remember(agent, "crate", crate);
    world->remove(crate);
    world->shift_origin(offset);
    BOOST_TEST((world->recall(agent, "food").position == spot + offset));
    BOOST_TEST((world->recall(agent, "crate").position == spot + offset));
    BOOST_TEST(world->agents_around(offset, 1).size() == 1);
}

BOOST_AUTO_TEST_CASE(the_inbox_of_a_suspended_machine_moves) {
    define(
        R"(machines = { A = { GLOBAL = { AWAY = ("setAITo: B"); GO = (go); }; }; B = { GLOBAL = { BACK = (exitAI); }; }; };)");
    const AgentId agent = start({.rules = Rules::oolite}).spawn("A");
    world->post(agent, "GO", {.position = spot});
    world->send_priority(agent, "AWAY");
    world->shift_origin(offset);
    world->send_priority(agent, "BACK");
    run(0.5);
    BOOST_TEST((rows("go") == std::vector{spot + offset}));
}

BOOST_AUTO_TEST_CASE(waiting_queries_and_sightings_move) {
    define(R"(machines = { M = { GLOBAL = { LOST = (lost); }; }; };
              archetypes = { eye = { ai_type = M; sight = {}; watched_tags = (Player); }; };)");
    start({.buffered_queries = true}).spawn("eye");
    const AgentId player = world->spawn({}, {.position = {3, 0, 0}, .tags = {"Player"}});
    run(0.125);
    world->answer_queries(std::array{world->drain_queries().front().id}, std::array{1.0F});
    run(0.125);
    world->shift_origin(offset);
    const Query query = world->drain_queries().front();
    BOOST_TEST((query.from == Vec3{3, 0, 0} + offset && query.to == offset));
    world->set_position(player, {});
    run(0.125);
    BOOST_TEST((rows("lost") == std::vector{Vec3{3, 0, 0} + offset}));
}

BOOST_AUTO_TEST_CASE(a_brain_s_location_moves_and_the_sum_of_shifts_is_saved) {
    define(
        R"(brains = { B = { behaviours = { go = { context = location_target; location = (1, 2, 3); duration = instant;
        when = "target.distance < 4"; considerations = ({ input = distance; bookends = (0, 8); curve = falling; });
        on_start = (go); }; }; }; };)");
    start({.units_per_metre = 2}).spawn("B");
    world->shift_origin(offset);
    world->shift_origin(offset);
    const std::uint64_t hash = world->state_hash();
    world->load_in_place(world->save());
    BOOST_TEST(world->state_hash() == hash);
    run(0.125);
    BOOST_TEST((rows("go") == std::vector{spot * 2 + offset * 2}));

    Snapshot before;
    world->snapshot(before);
    world->shift_origin(offset);
    world->restore(before);
    run(0.125);
    BOOST_TEST((rows("go") == std::vector{spot * 2 + offset * 2}));
}

BOOST_AUTO_TEST_CASE(code_states_and_tasks_are_told_and_a_failure_is_a_fault) {
    StateRegistrar<Post>(library, "Post");
    TaskRegistrar<Errand>(library, "errand");
    start().spawn("Post");
    run(0.125);
    world->shift_origin(offset);
    run(0.125);
    BOOST_TEST((rows("kept") == std::vector(4, spot + offset)));
    world->shift_origin({0, 0, -1});
    const std::string faults = events();
    CHECK_SAYS(faults, "shift_origin of 'Post' failed: too deep");
    CHECK_SAYS(faults, "shift_origin of 'errand' failed: too deep");
}

BOOST_AUTO_TEST_CASE(a_shift_that_leaves_a_place_infinite_changes_nothing) {
    const AgentId guard = start().spawn("guard");
    world->post(guard, "GO", {.position = Vec3{huge, 0, 0}});
    const std::vector<std::byte> before = world->save();
    CHECK_REFUSES(world->shift_origin({huge, 0, 0}), "a place would no longer be finite");
    CHECK_REFUSES(world->shift_origin({0, not_a_number, 0}), "must be finite");
    BOOST_TEST((world->save() == before));
}

BOOST_AUTO_TEST_SUITE_END()
