// Agents that look through the index of the conspicuous do just what they would with whole lists of neighbors.
#include "support/stage.hpp"

namespace {

constexpr std::array factions{"guards", "guards", "guards", "watch", "", "household"};
constexpr std::array tags{"Player", "Body", "Ajar", "Landmark", "Hidden", "Marked"};

/// Any limit on neighbors makes an archetype use whole lists, though this one leaves nobody out.
Library library_for(bool has_lists) {
    const std::string limit = has_lists ? "max_neighbors = 1000000;" : "";
    Library library;
    library.load_text("test.plist", R"({
        mindstack = 1;
        factions = { watch = { enemies = (thieves); }; };
        archetypes = {
            plain = { like = guard; watched_tags = (Player); sight = { range = 9; }; )" +
                                        limit + R"( };
            short = { like = plain; neighbor_radius = 6; landmark_radius = 8; };
            wide = { like = plain; neighbor_radius = 1e12; neighbor_without_tags = (Hidden); think_interval = 0.3; };
            blinkered = { like = plain; neighbor_radius = 0; };
            choosy = { like = plain; neighbor_tags = (Marked, Landmark); };
            few = { like = plain; max_neighbors = 3; };
            keen = {
                like = plain;
                ignored_tags = (Body);
                sight = { range = 12; eye_height = 1.6; vertical_field = 80; margin = 0.2; };
                notices = { Body = { stimulus = body; }; Ajar = { stimulus = door; range = 8; }; };
            };
        };
    })");
    return library;
}

/// A host that does at random what bears on who sees whom. Two with one seed do the same.
class RandomHost {
public:
    RandomHost(const Library& library, std::uint64_t seed, std::uint32_t threads, std::uint32_t most_entries = 1000000)
        : random_{seed}, scale_(seed % 3 == 0 ? 64 : 1), height_(seed % 2 == 0 ? 0 : 12),
          world(library,
                {.units_per_metre = scale_, .max_neighbor_entries = most_entries, .buffered_queries = seed % 4 == 1},
                {.threads = threads}) {
        constexpr std::array archetypes{"plain", "keen", "short", "wide", "blinkered", "choosy", "few"};
        const std::array rare{pick(archetypes), pick(archetypes)};
        while (agents.size() < 600)
            agents.push_back(world.spawn(chance(0.2) ? pick(rare) : archetypes.at(seed % 2), {.position = place()}));
        for (const AgentId agent : agents) world.set_faction(agent, pick(factions));
        for (int change = 0; change < 100; ++change) change_one();
    }

    void play_tick() {
        for (int change = 0; change < 10; ++change) change_one();
        world.tick(0.125);
        for (const Query& query : world.drain_queries())
            world.answer_queries({&query.id, 1}, std::array{chance(0.7) ? 1.0F : 0.0F});
    }

private:
    bool chance(double share) { return random_.fraction() < share; }
    auto pick(const auto& items) -> std::decay_t<decltype(items[0])> { return items[random_.next() % items.size()]; }
    Vec3 place() {
        const auto within = [&](float span) { return span * static_cast<float>(random_.fraction() - 0.5); };
        return Vec3{within(120), within(120), within(height_)} * scale_;
    }

    void change_one() {
        const AgentId agent = pick(agents), other = pick(agents);
        if (!world.is_alive(agent) || !world.is_alive(other) || agent == other) return;
        const Vec3 beside = world.position(agent) + world.facing(agent) * (3 * scale_);
        switch (random_.next() % 10) {
        case 0: return world.set_position(agent, chance(0.1) ? place() * 1e25F : place());
        case 1: return world.remove(agent);
        case 2:
            // Thieves have no eyes, or the whole watch would be conspicuous to them.
            return world.set_faction(world.spawn({}, {.position = beside}), chance(0.5) ? "thieves" : "watch");
        case 3: world.set_position(other, beside); return world.set_enemy(agent, other);
        case 4:
            world.set_position(other, beside);
            return world.set_stance_towards(agent, other, pick(std::array{Stance::enemy, Stance::neutral}));
        case 5: return world.make_sound(world.position(agent), 45, agent);
        case 6: return agents.push_back(world.spawn({}, {.position = place(), .tags = {pick(tags), pick(tags)}}));
        default: return world.set_tag(agent, pick(tags), chance(0.4));
        }
    }

    Random random_;
    float scale_, height_;

public:
    World world;
    std::vector<AgentId> agents;
};

/// A spy among guards, whose State `top` has gone in a reload. The State below resumes when the spy is next touched,
/// which is when a sound is carried to it in the next tick.
struct SpyToResume : Stage {
    std::vector<AgentId> guards{400};
    AgentId spy = AgentId::none;

    void arrange(const std::string& definitions) {
        define(definitions);
        start().spawn("guard", {}, guards);
        spy = world->spawn("spy", {.position = {5, 0, 0}});
        world->send_priority(spy, "GO");
        library.remove("machines", "top");
        world->reload();
        world->make_sound({5, 0, 0}, 35);
    }
};

} // namespace

BOOST_AUTO_TEST_CASE(random_worlds_are_the_same_with_the_index_as_with_lists) {
    const Library with_index = library_for(false), with_lists = library_for(true);
    int seeds_without_lists = 0;
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        RandomHost indexed(with_index, seed, seed % 5 == 0 ? 3 : 1), listed(with_lists, seed, 1);
        for (int tick = 0; tick < 12; ++tick) {
            indexed.play_tick();
            listed.play_tick();
            BOOST_TEST_REQUIRE(indexed.world.first_difference(listed.world).value_or("") == "", "seed " << seed);
            BOOST_TEST_REQUIRE(std::ranges::equal(indexed.world.drain_commands(), listed.world.drain_commands(), {},
                                                  &Command::task, &Command::task));
        }
        const auto sees = [&](AgentId it) { return listed.world.is_alive(it) && !listed.world.seen(it).empty(); };
        BOOST_TEST(std::ranges::count_if(listed.agents, sees) > 10);
        // Lists for all would not fit in this, so it tells whether the index was used.
        RandomHost cramped(with_index, seed, 1, 1500);
        const auto play_all = [&] {
            for (int tick = 0; tick < 12; ++tick) cramped.play_tick();
        };
        seeds_without_lists += refusal(play_all) == "accepted" ? 1 : 0;
    }
    BOOST_TEST(seeds_without_lists >= 6);
}

BOOST_FIXTURE_TEST_CASE(a_crowd_needs_no_lists_until_many_are_conspicuous, Stage) {
    std::vector<AgentId> guards(400);
    start({.max_neighbor_entries = 1}).spawn("guard", {}, guards);
    const AgentId thief = world->spawn({}, {.position = {5, 0, 0}, .tags = {"Player"}});
    run(0.125);
    BOOST_TEST((world->seen(guards.back()) == std::vector{thief}));
    world->set_tags(guards, "Player");
    CHECK_REFUSES(run(0.125), "max_neighbors");
}

BOOST_FIXTURE_TEST_CASE(a_tag_that_is_gained_as_a_sound_arrives_is_seen_in_that_tick, SpyToResume) {
    arrange(R"(machines = { base = { GLOBAL = { GO = ("pushState: top"); RESTARTED = ("addTag: Player"); }; };
                           top = { GLOBAL = {}; }; };
              archetypes = { spy = { ai_type = base; hearing = {}; }; };)");
    BOOST_TEST(!world->has_tag(spy, "Player"));
    run(0.125);
    BOOST_TEST((world->seen(guards.back()) == std::vector{spy}));
}

BOOST_FIXTURE_TEST_CASE(a_brain_that_is_pushed_as_a_sound_arrives_has_its_neighbors, SpyToResume) {
    arrange(R"(machines = { base = { GLOBAL = { GO = ("pushState: top"); RESTARTED = ("pushState: greeter"); }; };
                           top = { GLOBAL = {}; }; };
              brains = { greeter = { behaviours = { greet = { context = single_target; on_start = (wave); }; }; }; };
              archetypes = { spy = { ai_type = base; hearing = {}; sight = { range = 9; }; }; };)");
    run(0.125);
    BOOST_TEST(activity(spy) == "greet");
}
