// The stealth kit against a random thief, in the manor and in generated houses. MINDSTACK_AUDIT_SEEDS gives the number
// of runs of each. The scene of a run that fails is written out, so that `mindstack run` can show it.
#include <boost/test/unit_test.hpp>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <sstream>

#include "sandbox/houses.hpp"

#include "sandbox/audit.hpp"

using namespace mindstack;

namespace {

std::uint64_t seeds() {
#ifdef NDEBUG
    constexpr std::uint64_t usual = 60;
#else
    constexpr std::uint64_t usual = 1;
#endif
    const char* const given = std::getenv("MINDSTACK_AUDIT_SEEDS"); // NOLINT(concurrency-mt-unsafe): one thread runs.
    return given != nullptr ? std::stoull(given) : usual;
}

constexpr std::string_view prowl = "script = ({ prowl = 90; }, { leave = yes; });";

std::string difficulty_of(std::uint64_t seed) {
    return "world_values = { difficulty = " + std::to_string(seed % 3) + "; };";
}

/// The shipped scene, with the thief's plan replaced.
std::string manor(std::uint64_t seed) {
    static const Library shipped(MINDSTACK_SOURCE_DIR "/python/mindstack/scenes/manor");
    const Library changed =
        shipped.variant("{ scenes = { manor = { " + difficulty_of(seed) + " actors = { \"the thief\" = { " +
                        std::string(prowl) + " when_spotted = (); }; }; }; }; }");
    return R"({ "mindstack": 1, "kits": ["stealth"], "scenes": { "manor": )" + changed.to_json("scenes", "manor") +
           "} }";
}

std::string house(std::uint64_t seed) {
    return "{ mindstack = 1; kits = (stealth); scenes = { house = { seconds = 300; " + generated_house(seed) +
           difficulty_of(seed) + (seed % 2 == 0 ? "sounds_from_openings = yes;" : "") + R"(
        actors = {
            Ada = { archetype = guard; at = A; route = (A, C, E); };
            Bram = { archetype = guard; at = B; route = (B, D, F); turns_back = yes; };
            Cole = { archetype = guard; at = C; route = (C, D); };
            Dora = { archetype = guard; at = G; };
            Edda = { archetype = archer; at = H; };
            maid = { archetype = civilian; at = E; route = (E, F); };
            bell = { at = D; tags = (Bell); };
            thief = { archetype = player; at = T; footsteps = 42; )" +
           std::string(prowl) + " }; }; }; }; }";
}

/// Gives the command that plays it.
std::string write_out(const std::string& name, std::uint64_t seed, const std::string& scene) {
    const auto path = std::filesystem::temp_directory_path() / (name + '-' + std::to_string(seed) + ".plist");
    std::ofstream(path) << scene;
    return "mindstack run " + path.string() + " --seed " + std::to_string(seed);
}

void play_seeds(const std::string& name, const std::function<std::string(std::uint64_t)>& scene_of) {
    audit::Figures all;
    std::uint64_t slowest = 0;
    for (std::uint64_t seed = 0; seed < seeds(); ++seed) {
        const std::string scene = scene_of(seed);
        Library library;
        library.load_text(name + ".plist", scene);
        Sandbox run(library, {.seed = seed, .narrate = false});
        const audit::Figures figures = audit::Inspector(run, 1 + static_cast<int>(seed % 3)).play();
        if (figures.slowest_calm > all.slowest_calm) slowest = seed;
        all.add(figures);
        if (!figures.faults.empty()) BOOST_ERROR(figures.faults.front() << "; see: " << write_out(name, seed, scene));
    }
    BOOST_TEST_MESSAGE(name << ": " << all.searches << " searches; the nearest hiding place was checked in "
                            << all.nearest_checked << " of " << all.searches_with_a_hiding_place << "; "
                            << all.recognitions << " recognitions, " << all.dim_recognitions
                            << " of a dim figure by an alert guard, the quickest in " << all.quickest_recognition
                            << " s; " << all.runs_at_the_limit
                            << " runs at a limit of 2 or 3 attackers; longest idle in Combat " << all.longest_idle
                            << " s; " << all.knockouts << " knock-outs, " << all.wakings << " wakings; calm at most "
                            << all.slowest_calm << " s after the thief left");
    if (seeds() > 100) BOOST_TEST_MESSAGE("the slowest to calm down: " << write_out(name, slowest, scene_of(slowest)));
    if (seeds() < 50) return;
    BOOST_TEST(all.nearest_checked >= 0.95 * all.searches_with_a_hiding_place);
    // Each of these shows that a check had something to judge.
    BOOST_TEST(all.searches_with_a_hiding_place > 50);
    BOOST_TEST(all.dim_recognitions > 5);
    BOOST_TEST(all.runs_at_the_limit > 0);
    BOOST_TEST(all.wakings > 0);
}

} // namespace

BOOST_AUTO_TEST_CASE(the_audit_of_the_manor) { play_seeds("manor", manor); }
BOOST_AUTO_TEST_CASE(the_audit_of_generated_houses) { play_seeds("house", house); }
