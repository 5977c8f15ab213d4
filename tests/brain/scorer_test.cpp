#include <algorithm>
#include <array>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <numeric>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "brain/scene.hpp"

using namespace mindstack;
using testing::Scene;

namespace {

CurveShape curve(std::string_view text) {
    Diagnostics found;
    CurveShape read = read_curve(plist::read(cat('(', text, ')'), "curve.plist").root.items.at(0), found);
    found.throw_if_failed();
    return read;
}

void check_curve(std::string_view text, std::initializer_list<std::pair<float, double>> expected) {
    for (const auto& [x, y] : expected) {
        BOOST_TEST_INFO(text << " at " << x);
        BOOST_CHECK_SMALL(curve(text)(x) - y, 1e-6);
    }
}

std::string brain_of(std::string_view behaviour) { return cat("{ behaviours = { only = { ", behaviour, " }; }; }"); }

std::string constants(std::initializer_list<double> scores) {
    std::string list;
    for (const double score : scores)
        list += cat(list.empty() ? "" : ", ", "{ input = constant; curve = { type = linear; slope = ", score, "; }; }");
    return list;
}

Decision decide(Scene& scene, const CompiledBrain& brain, const ScoreRequest& request = {}) {
    Decision decision;
    Scorer().score(brain, scene.columns(), {&request, 1}, {&decision, 1});
    return decision;
}

ExplainedConsideration consider(Scene& scene, std::string_view consideration, const ScoreRequest& request = {},
                                std::string_view more = "") {
    const CompiledBrain brain = scene.compile(brain_of(cat(more, "considerations = ({", consideration, "});")));
    return explain(brain, scene.columns(), request).options.at(0).considerations.at(0);
}

} // namespace

BOOST_AUTO_TEST_SUITE(worked_examples)

BOOST_AUTO_TEST_CASE(bookends) {
    Scene scene(1);
    for (const auto& [raw, x] : {std::pair(0.F, 0.F), {10.F, 0.25F}, {40.F, 1.F}}) {
        scene.values[Scene::hp][0] = raw;
        BOOST_TEST(consider(scene, "input = hp; bookends = (5, 25);").score == x);
        BOOST_TEST(consider(scene, "input = hp; bookends = (5, 25); curve = falling;").score == 1 - x);
        BOOST_TEST(consider(scene, "input = hp; bookends = (25, 5);").score == 1 - x);
    }
}

BOOST_AUTO_TEST_CASE(cooldown_and_runtime) {
    Scene scene(1);
    const char* const cooldown = "input = cooldown; bookends = 10;";
    for (const auto& [ago, score] : {std::pair(0., 0.), {5, 0.015625}, {9, 0.531441}, {10, 1}, {infinity, 1}}) {
        const double used = scene.now - ago;
        BOOST_CHECK_SMALL(consider(scene, cooldown, {.last_used = &used}).score - score, 1e-6);
    }
    BOOST_TEST(consider(scene, cooldown).score == 1);
    const char* const runtime = "input = runtime; bookends = 10;";
    for (const auto& [ago, score] : {std::pair(5., 0.984375), {9, 0.468559}, {10, 0}})
        BOOST_CHECK_SMALL(consider(scene, runtime, {.running = 0, .running_since = scene.now - ago}).score - score,
                          1e-6);
    BOOST_TEST(consider(scene, runtime).score == 1);
}

BOOST_AUTO_TEST_CASE(logistic) {
    check_curve("logistic", {{0, 0.006693}, {0.5, 0.5}, {0.75, 0.924142}, {1, 0.993307}});
    check_curve("{ type = logistic; height = 0.5; steepness = 2; }", {{0.75, 0.496654}});
    check_curve("{ type = logistic; height = 2; steepness = 0.5; }", {{0.75, 1}});
}

BOOST_AUTO_TEST_CASE(logit_normal_and_sine) {
    check_curve("logit", {{0, 0}, {0.25, 0.280278}, {0.75, 0.719722}, {0.99F, 1}, {1, 1}});
    check_curve("normal", {{0.5, 1}, {0.75, 0.153355}});
    check_curve("sine", {{0.125, 0.853553}});
}

BOOST_AUTO_TEST_CASE(polynomial) {
    check_curve("{ type = polynomial; shift = 0.5; exponent = 2; }", {{0.25, 0.0625}});
    check_curve("{ type = polynomial; shift = 0.5; exponent = 3; }", {{0.25, 0}});
    check_curve("{ type = polynomial; shift = 0.5; exponent = 0.5; }", {{0.25, 0}, {0.5, 0}, {0.75, 0.5}});
}

BOOST_AUTO_TEST_CASE(compensation_is_per_factor) {
    Scene scene(1);
    const auto score = [&](std::initializer_list<double> scores) {
        return decide(scene, scene.compile(brain_of(cat("considerations = (", constants(scores), ");")))).score;
    };
    BOOST_CHECK_SMALL(score({0.9, 0.9, 0.9}) - 0.884736, 1e-6);
    BOOST_CHECK_SMALL(score({0.5, 0.5, 0.5, 0.5}) - 0.223404, 1e-6);
    BOOST_CHECK_SMALL(score({1, 0.27}) - 0.36855, 1e-6);
    const CompiledBrain both =
        scene.compile(cat("{ behaviours = { b = { considerations = (", constants({1, 0.27}),
                          "); }; a = { considerations = (", constants({0.5, 0.5}), "); }; }; }"));
    BOOST_CHECK(decide(scene, both) == (Decision{1, no_index, 0.390625F}));
}

BOOST_AUTO_TEST_CASE(momentum_keeps_a_target) {
    Scene scene(3);
    scene.positions[1] = {3, 4, 0};
    scene.positions[2] = {0, 0, 10};
    std::ranges::copy(std::array{0.F, 80.F, 20.F}, scene.values[Scene::hp].begin());
    const std::string attack = cat("weight = 2; context = single_target; considerations = ("
                                   "{ input = distance; bookends = 20; curve = falling_late; },"
                                   "{ input = target.hp; bookends = 200; curve = falling; },",
                                   constants({0.8}), ");");
    const CompiledBrain brain = scene.compile(brain_of(attack));
    const std::array<Slot, 2> neighbors{2, 1};
    const Explanation fresh = explain(brain, scene.columns(), {.neighbors = neighbors});
    BOOST_CHECK_SMALL(fresh.options.at(0).score - 1.345833, 1e-6);
    BOOST_CHECK_SMALL(fresh.decision.score - 1.5232, 1e-6);
    BOOST_TEST(fresh.decision.target == 2U);

    const ScoreRequest attacking{.neighbors = neighbors, .running = 0, .running_target = 1};
    BOOST_CHECK_SMALL(decide(scene, brain, attacking).score - 1.682292, 1e-6);
    BOOST_TEST(decide(scene, brain, attacking).target == 1U);
    BOOST_TEST(decide(scene, scene.compile(brain_of(attack + "duration = instant;")), attacking).target == 2U);
}

BOOST_AUTO_TEST_CASE(hopeless_options_are_not_scored) {
    Scene scene(2);
    const std::array<Slot, 1> neighbors{1};
    const auto host_rows = [&](std::string_view rival, std::uint32_t running) {
        scene.host_rows = 0;
        decide(scene,
               scene.compile(cat("{ behaviours = { best = { weight = 2.1; }; rival = { context = single_target; ",
                                 rival, "}; }; }")),
               {.neighbors = neighbors, .running = running, .running_target = 1});
        return scene.host_rows;
    };
    BOOST_TEST(host_rows("weight = 2; considerations = ({ input = visible; });", no_index) == 0U);
    BOOST_TEST(host_rows("weight = 2; considerations = ({ input = visible; });", 1) == 1U);
    const auto heavy = [](double first) {
        return cat("weight = 3; considerations = (", constants({first}),
                   ", { input = danger; }, { input = visible; });");
    };
    BOOST_TEST(host_rows(heavy(0.4), no_index) == 0U);
    BOOST_TEST(host_rows(heavy(0.6), no_index) == 2U);
    scene.host_rows = 0;
    decide(scene, scene.compile(brain_of("context = single_target; " + heavy(1))));
    BOOST_TEST(scene.host_rows == 0U, "an agent without neighbors has no option to ask about");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_CASE(presets_and_points_give_their_shapes) {
    check_curve("rising_late", {{0.25, 0.0625}});
    check_curve("rising_early", {{0.25, 0.4375}});
    check_curve("falling_early", {{0.25, 0.5625}});
    check_curve("step_up", {{0.49F, 0}, {0.5, 1}});
    check_curve("step_down", {{0.49F, 1}, {0.5, 0}});
    check_curve("{ type = runtime; exponent = 2; }", {{0.5, 0.75}});
    check_curve("falling", {{-3, 1}, {3, 0}, {NAN, 1}});
    check_curve("{ type = piecewise; points = ((0.25, 0.5), (0.5, 1), (0.5, 0.5), (0.75, 0.25)); }",
                {{0, 0.5}, {0.375, 0.75}, {0.5, 0.5}, {0.625, 0.375}, {1, 0.25}});
    std::array<float, 2> numbers{};
    BOOST_CHECK_THROW(CurveShape{}.evaluate(numbers, std::span(numbers).first(1)), Error);
}

BOOST_AUTO_TEST_CASE(distances_and_locations_are_in_metres) {
    Scene scene(1);
    scene.metres_per_unit = 0.01F;
    scene.positions[0] = {100, 0, 0};
    const char* const place = "context = location_target; location = (4, 4, 0);";
    BOOST_CHECK_SMALL(consider(scene, "input = distance; bookends = 9;", {}, place).input - 5., 1e-6);
    BOOST_CHECK_SMALL(consider(scene, "input = angle;", {}, place).input - 53.130102, 1e-4);
}

BOOST_AUTO_TEST_CASE(mistakes_are_located) {
    const auto error = [](std::string_view text) {
        Diagnostics found;
        Scene(1).compile(text, found);
        BOOST_TEST_REQUIRE(found.all().size() == 1U, text);
        return cat(found.all()[0].line, ':', found.all()[0].column, ": ", found.all()[0].message);
    };
    const auto starts = [](const std::string& text, std::string_view start) {
        BOOST_TEST(text.starts_with(start), text);
    };
    const auto in_behaviour = [&](std::string_view text) { return error(brain_of(cat('\n', text))); };
    const auto in_consideration = [&](std::string_view text) {
        return error(brain_of(cat("considerations = ({\n", text, "});")));
    };
    starts(error("{ momentum = 1; }"), "1:1: brain 'test' has no behaviours");
    starts(error("{ packs = (basic); }"), "1:12: unknown pack 'basic'");
    starts(error("{ momentum = 0.5; }"), "1:14: 'momentum' must be a number from 1 to 100");
    starts(in_behaviour("wieght = 1;"), "2:1: unknown key 'wieght' in behaviour 'only'; did you mean 'weight'?");
    starts(in_behaviour("weight = -1;"), "2:10: 'weight' must be a number from 0");
    starts(in_behaviour("context = single; target_tags = A;"), "2:11: 'context' cannot be 'single'");
    starts(in_behaviour("target_stance = enemy;"), "2:17: 'target_stance' needs context = single_target");
    starts(in_behaviour("location = (1, 2, 3);"), "2:12: 'location' needs context = location_target");
    starts(in_behaviour("context = location_target;"), "1:25: behaviour 'only' needs the key 'location'");
    starts(in_behaviour("tags = A; without_tags = A;"), "2:26: the tag 'A' is both required and forbidden");
    starts(in_consideration("input = hungr;"), "2:9: unknown input 'hungr'; did you mean 'hunger'?");
    starts(in_consideration("input = target.amo;"), "2:9: unknown input 'target.amo'; did you mean 'target.ammo'?");
    starts(in_consideration("input = visible;"), "2:9: the input 'visible' needs a target");
    starts(in_consideration("input = cooldown;"), "1:45: the input 'cooldown' needs bookends");
    starts(in_consideration("input = hp; bookends = (5, 5);"), "2:24: the bookends are equal");
    starts(in_consideration("input = hp; bookends = 0;"), "2:24: the bookends are equal");
    starts(in_consideration("input = hp; bookends = (1, x);"), "2:28: a bookend must be a number");
    starts(in_consideration("input = hp; curve = logistc;"),
           "2:21: there is no curve 'logistc'; did you mean 'logistic'?");
    starts(in_consideration("input = hp; curve = { type = linear; centre = 1; };"), "2:38: unknown key 'centre'");
    starts(in_consideration("input = hp; curve = { slope = 1; };"), "2:21: a curve needs the key 'type'");
    starts(in_consideration("input = hp; curve = piecewise;"), "2:21: this curve needs points");
    starts(in_consideration("input = hp; curve = { type = piecewise; points = ((1, 0), (0, 1)); };"),
           "2:59: this point's x is below");
}

BOOST_AUTO_TEST_CASE(packs_merge_without_duplicates) {
    Scene scene(1);
    Diagnostics found;
    const auto add_pack = [&](std::string_view name, std::string_view behaviours) {
        scene.parts.packs.emplace(
            name, read_pack(name, plist::read(cat("{ behaviours = {", behaviours, "}; }"), "p").root, found));
    };
    add_pack("basics", "eat = { weight = 1; }; rest = { weight = 2; };");
    add_pack("more", "rest = { weight = 3; }; shout = { considerations = ({ input = cooldown; bookends = 5; }); };");
    const CompiledBrain brain =
        scene.compile("{ packs = (basics, more, basics); behaviours = { eat = { weight = 4; }; }; }", found);
    std::string merged;
    for (const CompiledBehaviour& behaviour : brain.behaviours)
        merged += cat(behaviour.spec.name, behaviour.spec.weight);
    BOOST_TEST(merged == "eat4rest2shout1");
    BOOST_TEST(brain.history_size == 1U);
    BOOST_TEST(brain.behaviours.at(2).history_index == 0U);
    BOOST_TEST(!brain.needs_neighbors());
    BOOST_TEST_REQUIRE(found.all().size() == 1U);
    BOOST_TEST(found.all()[0].message.find("'rest', because it has one of that name from pack 'basics'") !=
               std::string::npos);
}

BOOST_AUTO_TEST_CASE(chance_follows_the_scores) {
    Scene scene(3);
    scene.values[Scene::hp][1] = 0.25;
    scene.values[Scene::hp][2] = 0.5;
    const CompiledBrain brain = scene.compile("{ selection = weighted_random; behaviours = { a = { weight = 1; };"
                                              "never = { weight = 0; }; b = { weight = 4; context = single_target;"
                                              "considerations = ({ input = target.hp; }); }; }; }");
    const std::array<Slot, 2> neighbors{1, 2};
    std::vector<ScoreRequest> requests(20000, {.neighbors = neighbors});
    Random random{1};
    for (ScoreRequest& request : requests) request.draw = random.next();
    std::vector<Decision> decisions(requests.size());
    Scorer().score(brain, scene.columns(), requests, decisions);
    const auto share = [&](Decision decision) {
        return static_cast<double>(std::ranges::count(decisions, decision)) / 20000;
    };
    BOOST_CHECK_SMALL(share({0, no_index, 1}) - 0.25, 0.012);
    BOOST_CHECK_SMALL(share({2, 1, 1}) - 0.25, 0.012);
    BOOST_CHECK_SMALL(share({2, 2, 2}) - 0.5, 0.012);
}

BOOST_AUTO_TEST_CASE(a_scorer_outlives_a_failing_host_and_takes_long_lists) {
    Scene scene(5000);
    const CompiledBrain brain =
        scene.compile(brain_of("context = single_target; considerations = ({ input = visible; });"));
    std::vector<Slot> neighbors(4999);
    std::iota(neighbors.rbegin(), neighbors.rend(), 1U);
    const ScoreRequest request{.neighbors = neighbors};
    Scorer scorer;
    Decision decision;
    scene.host = [](Slot, Slot) -> float { throw std::runtime_error("no"); };
    BOOST_CHECK_THROW(scorer.score(brain, scene.columns(), {&request, 1}, {&decision, 1}), std::runtime_error);
    scene.host = [](Slot, Slot target) { return target % 1500 == 0 ? 0.75F : 0.5F; };
    scorer.score(brain, scene.columns(), {&request, 1}, {&decision, 1});
    BOOST_CHECK(decision == (Decision{0, 1500, 0.75F}));
}
