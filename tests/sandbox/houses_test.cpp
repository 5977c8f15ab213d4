// Generated houses, and the random thief in them.
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "houses.hpp"

import mindstack.sandbox;

#include "scene_tools.hpp"

using namespace mindstack;

namespace {

#ifdef NDEBUG
constexpr bool in_full = true;
#else
constexpr bool in_full = false;
#endif

Library burglary(std::uint64_t house) {
    return with_scene(generated_house(house) + R"(
        actors = {
            Ada = { archetype = mortal; at = A; route = (A, B, C); };
            Bo = { archetype = mortal; at = D; route = (D, E); };
            Cy = { archetype = mortal; at = F; route = (F, H); };
            Di = { archetype = mortal; at = G; };
            thief = { at = T; tags = Player; footsteps = 45; script = ({ prowl = 90; }, { say = rested; }); };
        };)",
                      R"(machines = { Senseless = { GLOBAL = {}; }; };
        archetypes = { mortal = { like = guard; interrupts = { KNOCKED_OUT = { state = Senseless; senses = false; }; }; }; };)");
}

/// Each tile that is neither wall nor plain floor, with its centre.
std::multimap<char, Vec3> features_of(const Sandbox& run) {
    std::multimap<char, Vec3> features;
    for (std::size_t floor = 0; floor < run.floors().size(); ++floor)
        for (std::size_t y = 0; y < run.map().size(); ++y)
            for (std::size_t x = 0; x < run.map()[y].size(); ++x)
                if (const char tile = run.floors()[floor][y][x]; std::string("#.,:").find(tile) == std::string::npos)
                    features.emplace(tile, Vec3{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F,
                                                3 * static_cast<float>(floor)});
    return features;
}

char tile_under(const Sandbox& run, Vec3 place) {
    return run.floors()[static_cast<std::size_t>(place.z / 3)]
        .at(static_cast<std::size_t>(place.y))
        .at(static_cast<std::size_t>(place.x));
}

} // namespace

BOOST_AUTO_TEST_CASE(every_generated_house_has_what_it_promises) {
    const std::uint64_t seeds = in_full ? 300 : 20;
    std::set<std::string> different;
    std::size_t sealed = 0;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        BOOST_TEST_INFO_SCOPE(generated_house(seed));
        different.insert(generated_house(seed));
        Sandbox run(with_scene(generated_house(seed) + "actors = { thief = { at = T; }; };"));
        const auto features = features_of(run);
        for (const char mark : std::string("ABCDEFGH")) {
            BOOST_TEST_REQUIRE(features.count(mark) == 1U);
            BOOST_TEST(features.find(mark)->second.z == (mark % 2 == 0 ? 3 : 0));
        }
        for (const auto& [tile, place] : features)
            BOOST_TEST(run.walking_distance(features.find('T')->second, place).has_value() == (tile != 'X'));
        BOOST_TEST(run.world().light(actor(run, "thief")) == 0.1F);
        BOOST_TEST((features.count('^') == 1 || features.count('^') == 2));
        BOOST_TEST((features.count('&') >= 8 && features.count('*') >= 1 && features.count('+') >= 2));
        sealed += features.count('X');
    }
    BOOST_TEST(different.size() == seeds);
    BOOST_TEST((sealed > seeds / 10 && sealed < seeds / 2));
}

BOOST_AUTO_TEST_CASE(a_prowler_does_all_his_deeds_and_seldom_knocks_anyone_out) {
    const std::uint64_t seeds = in_full ? 100 : 3;
    std::map<std::string, std::uint64_t> runs_with;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        BOOST_TEST_INFO_SCOPE("seed " << seed);
        Sandbox run(burglary(seed), {.seed = seed});
        const AgentId thief = actor(run, "thief");
        bool was_upstairs = false;
        for (Vec3 last = run.world().position(thief); run.world().time() < 96;) {
            run.step();
            const Vec3 now = run.world().position(thief);
            const char tile = tile_under(run, now);
            if (tile == '#' || distance(std::exchange(last, now), now) > 0.12F ||
                (now.z > 0 && now.z < 3 && tile != '^'))
                BOOST_FAIL("he is where he cannot be at " << run.world().time());
            was_upstairs = was_upstairs || now.z == 3;
        }
        const std::string story = story_of(run);
        for (const char* deed : {"hid", "put out lamp", "left door", "threw a stone", "knocked out"})
            runs_with[deed] += story.find(std::string("Thief ") + deed) != std::string::npos ? 1 : 0;
        runs_with["upstairs"] += was_upstairs ? 1 : 0;
        const auto end = std::ranges::find(run.story(), "Thief rested.", &StoryLine::text);
        BOOST_TEST((end != run.story().end() && end->time > 89.9));
        BOOST_TEST(run.summary().counts.at("warnings") + run.summary().counts.at("faults") == 0U);
    }
    for (const auto& [deed, runs] : runs_with) {
        BOOST_TEST_MESSAGE(deed << " in " << runs << " of " << seeds);
        BOOST_TEST((!in_full || runs >= (deed == "knocked out" ? 30 : 15)), deed << " in " << runs);
    }
    BOOST_TEST(runs_with["knocked out"] <= 70U);
}

BOOST_AUTO_TEST_CASE(a_prowl_needs_no_map_and_goes_on_after_he_is_spotted) {
    Sandbox run(with_scene(R"(actors = {
        g = { at = (0, 0); archetype = guard; enters_at = 2; };
        t = { at = (1, 0); script = ({ prowl = 20; }, { say = rested; }); when_spotted = ({ say = ducked; wait = 1; }); }; };)"));
    run.run(3);
    run.world().set_enemy(actor(run, "g"), actor(run, "t"));
    run.step();
    run.world().remove(actor(run, "g"));
    run.run(16.5);
    expect_part(story_of(run), "T ducked.");
    BOOST_TEST(story_of(run).find("rested") == std::string::npos);
    run.run(0.6);
    expect_part(story_of(run), "T rested.");
    BOOST_TEST(distance(run.world().position(actor(run, "t")), {1, 0, 0}) > 1);
}

BOOST_AUTO_TEST_CASE(a_burglary_is_the_same_saved_rolled_back_threaded_or_recorded) {
    for (std::uint64_t seed = 0; seed < (in_full ? 4 : 1); ++seed) {
        const Library library = burglary(seed);
        Sandbox plain(library, {.seed = seed, .narrate = false}), saved(library, {.seed = seed});
        Sandbox rolled(library, {.seed = seed}),
            watched(library, {.seed = seed, .threads = 3, .record = RecorderOptions{}});
        SandboxSnapshot snapshot;
        for (int tick = 0; tick < (in_full ? 2700 : 300); ++tick) {
            if (tick % 23 == 0) saved = Sandbox(library, saved.save());
            rolled.snapshot(snapshot);
            rolled.run(0.1);
            rolled.restore(snapshot);
            for (Sandbox* run : {&plain, &saved, &rolled, &watched}) run->step();
            for (Sandbox* run : {&saved, &rolled, &watched})
                if (run->world().state_hash() != plain.world().state_hash())
                    BOOST_FAIL("seed " << seed << ", tick " << tick << ": "
                                       << run->world().first_difference(plain.world()).value_or(""));
        }
        BOOST_TEST((saved.summary() == plain.summary() && rolled.summary() == plain.summary()));
    }
}
