// Agents whose lists share their landmarks do just what they would with copies of their own.
#include "support/stage.hpp"

#include <algorithm>

namespace {

/// Any `landmark_radius` makes each list hold its own, though this one leaves none out.
Library library_for(bool has_copies) {
    Library library;
    library.load_text("test.plist", R"({
        mindstack = 1;
        vocabulary = { tags = (Food, Player); values = (hunger); };
        factions = { watch = { enemies = (thieves); }; };
        brains = {
            graze = {
                messages = { PANG = ("setValue: hunger 1"); };
                behaviours = {
                    idle = { weight = 0.2; on_start = (idle); };
                    eat = { context = single_target; target_tags = (Food); on_think = (eat, "setValue: hunger 0.1");
                            considerations = ({ input = hunger; }, { input = distance; bookends = 90; curve = falling; }); };
                    shun = { context = single_target; target_stance = enemy; weight = 0.7; on_think = (shun);
                             considerations = ({ input = distance; bookends = 30; curve = falling; }); };
                };
            };
        };
        machines = { seek = { GLOBAL = { UPDATE = ("findNearest: Food", point); }; }; };
        archetypes = {
            base = { neighbor_radius = 6; faction = watch; values = { hunger = 0.5; }; )" +
                                        std::string(has_copies ? "landmark_radius = 1e9;" : "") + R"( };
            grazer = { like = base; ai_type = graze; };
            seeker = { like = base; ai_type = seek; sight = { range = 6; }; max_neighbors = 4; };
            sentry = { like = guard; watched_tags = (Player); sight = { range = 15; }; max_neighbors = 50; )" +
                                        std::string(has_copies ? "landmark_radius = 1e9;" : "") + R"( };
        };
    })");
    return library;
}

/// What the agents do in each tick, as text.
std::vector<std::string> play(bool has_copies, std::uint32_t landmark_count) {
    World world(library_for(has_copies));
    Random random{landmark_count};
    const auto place = [&] {
        return Vec3{static_cast<float>(random.below(60)), static_cast<float>(random.below(60)), 0};
    };
    std::vector<AgentId> agents, landmarks;
    for (std::size_t made = 0; made < 90; ++made) {
        agents.push_back(world.spawn(std::array{"grazer", "seeker", "sentry"}[made / 2 % 3], {.position = place()}));
        world.set_faction(agents.back(), made % 4 == 0 ? "" : "watch");
    }
    for (std::uint32_t made = 0; made < landmark_count; ++made) {
        landmarks.push_back(world.spawn(made == 0 ? "grazer" : "", {.position = place()}));
        world.set_tag(landmarks.back(), "Landmark", true);
    }
    const auto any_of = [&](const std::vector<AgentId>& some) {
        return some[random.below(static_cast<std::uint32_t>(some.size()))];
    };
    std::vector<std::string> story;
    for (int tick = 0; tick < 30; ++tick) {
        world.set_tag(any_of(landmarks), tick % 3 == 0 ? "Player" : "Food", true);
        world.set_faction(any_of(landmarks), tick % 2 == 0 ? "thieves" : "");
        if (tick > 10) world.set_enemy(any_of(agents), any_of(landmarks));
        if (tick > 20) world.set_stance_towards(any_of(agents), any_of(landmarks), Stance::enemy);
        world.post(any_of(agents), "PANG");
        world.tick(0.125);
        const auto number = [](AgentId agent) { return ' ' + std::to_string(static_cast<std::uint64_t>(agent)); };
        for (const Command& row : world.drain_commands())
            story.push_back(std::string(world.text(row.name)) + number(row.agent) + number(row.subject));
        for (const AgentId agent : agents)
            for (const AgentId seen : world.seen(agent)) story.push_back("sees" + number(agent) + number(seen));
    }
    return story;
}

} // namespace

BOOST_AUTO_TEST_CASE(sharing_landmarks_changes_nothing_that_agents_do) {
    for (const std::uint32_t landmarks : {20, 300}) {
        const std::vector<std::string> story = play(false, landmarks);
        BOOST_CHECK(story == play(true, landmarks));
        for (const char* deed : {"eat ", "shun ", "point ", "sees "})
            BOOST_TEST(std::ranges::any_of(story, [&](const std::string& line) { return line.starts_with(deed); }),
                       deed);
    }
}
