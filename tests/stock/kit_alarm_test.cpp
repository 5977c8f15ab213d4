// An alarm among a thousand of the stealth kit's guards, under a budget of queries.
#include "support/stage.hpp"

namespace {

constexpr double tick = 1.0 / 30, alarm_time = 1;
constexpr std::uint32_t budget = 200;
#ifdef NDEBUG
constexpr std::array delays{0.0, 0.1, 0.3, 0.6, 1.0, 2.0};
#else
constexpr std::array delays{0.1};
#endif

struct Outcome {
    std::size_t most_queries = 0, alarmed = 0;
    double glimpsed = 0, recognised = 0; ///< Seconds after the player came into view.
};

/// The guards stand 1.5 m apart, and one in ten is told of a body at once. Then a player appears among them, 3 m in
/// front of one who is deaf and kept calm, since an alert guard would be quicker than usual.
Outcome play(int guards, std::uint32_t queries, bool is_buffered, double delay) {
    Library library;
    library.load_kit("stealth");
    std::size_t asked = 0;
    HostOptions host{.path_queries = true, .query_budget = queries};
    if (!is_buffered) host.answer_queries = [&](auto batch, auto) { asked += batch.size(); };
    World world(library, {.buffered_queries = is_buffered}, host);
    const AgentId witness = world.spawn("guard", {.position = {21, 24.7F, 0}});
    world.set_sense_scales(witness, {.hearing = 0});
    std::vector<AgentId> crowd;
    for (int at = 1; at < guards; ++at) {
        const int column = at % 32, row = at / 32;
        crowd.push_back(
            world.spawn("guard", {.position = Vec3{static_cast<float>(column), static_cast<float>(row), 0} * 1.5F}));
    }
    Outcome outcome;
    const auto step = [&] {
        asked = 0;
        world.set_alert_level(witness, 0);
        world.tick(tick);
        for (const Query& query : world.drain_queries()) {
            ++asked;
            world.answer_queries({&query.id, 1}, std::array{1.0F});
        }
        world.drain_commands();
        outcome.most_queries = std::max(outcome.most_queries, asked);
    };
    while (world.time() < alarm_time) step();
    for (std::size_t at = 0; at < crowd.size(); at += 10)
        world.raise_stimulus(crowd[at], "projectile", {.position = Vec3{24, 24, 0}});
    while (world.time() < alarm_time + delay) step();

    const AgentId player = world.spawn("player", {.position = {24, 24.7F, 0}});
    const double start = world.time();
    while (world.time() < start + 4) {
        step();
        if (outcome.glimpsed == 0 && !world.seen(witness).empty()) outcome.glimpsed = world.time() - start;
        if (outcome.recognised == 0 && world.memory(witness).enemy == player) outcome.recognised = world.time() - start;
    }
    for (const AgentId guard : crowd) outcome.alarmed += world.alert_index(guard) >= 2 ? 1 : 0;
    return outcome;
}

} // namespace

BOOST_AUTO_TEST_CASE(a_budget_holds_in_an_alarm_and_a_near_guard_is_hardly_late) {
    for (const bool is_buffered : {false, true})
        for (const double delay : delays) {
            const Outcome usual = play(1, 0, is_buffered, delay), rationed = play(1000, budget, is_buffered, delay);
            BOOST_TEST_MESSAGE("glimpsed after " << rationed.glimpsed << " s (usually " << usual.glimpsed
                                                 << "), recognised after " << rationed.recognised << " s (usually "
                                                 << usual.recognised << "); " << rationed.alarmed << " alarmed");
            BOOST_TEST(rationed.most_queries == budget);
            BOOST_TEST(rationed.alarmed == 999U);
            BOOST_TEST(rationed.recognised > 0);
            BOOST_TEST(rationed.glimpsed <= usual.glimpsed + 0.5);
            BOOST_TEST(rationed.recognised <= usual.recognised + 0.5);
        }
}
