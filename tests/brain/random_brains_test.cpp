#include <algorithm>
#include <array>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "brain/scene.hpp"

using namespace mindstack;
using testing::Scene;

namespace {

// The reference: the manual's formulas in double precision with libm, working from the specs.

double reference_curve(const CurveShape& curve, double x) {
    const double u = x - curve.shift, v = x - curve.centre;
    double y = 0;
    switch (curve.type) {
    case CurveType::linear: y = curve.slope * u; break;
    case CurveType::polynomial: y = curve.height * std::pow(u, curve.exponent); break;
    case CurveType::logistic: y = curve.height / (1 + std::exp(-10 * curve.steepness * v)); break;
    case CurveType::logit:
        y = curve.steepness * (std::abs(v) < 0.5 ? std::log((0.5 + v) / (0.5 - v)) : v * 1e30) / 5 + 0.5;
        break;
    case CurveType::normal: y = curve.height * std::exp(-30 * curve.steepness * v * v); break;
    case CurveType::sine: y = 0.5 * curve.height * std::sin(2 * pi * u) + 0.5; break;
    case CurveType::piecewise: {
        const auto next = std::ranges::upper_bound(curve.points, x, {}, &CurvePoint::x);
        if (next == curve.points.begin()) return next->y;
        if (next == curve.points.end()) return next[-1].y;
        return std::lerp(next[-1].y, next->y, (x - next[-1].x) / (next->x - next[-1].x));
    }
    }
    return std::isfinite(y) ? std::clamp(y + curve.offset, 0., 1.) : 0;
}

struct Reference {
    Scene& scene;
    const CompiledBrain& brain;
    const ScoreRequest& request;

    std::uint8_t stance(Slot target) const {
        return scene.stances[scene.factions[request.slot] * 256 + scene.factions[target]];
    }

    double input(std::string_view name, std::uint32_t index, Slot target) const {
        const Slot agent = request.slot;
        if (name == "distance" || name == "angle") {
            const Vec3 place = target == no_index ? brain.behaviours[index].spec.location * (1 / scene.metres_per_unit)
                                                  : scene.positions[target];
            const Vec3 offset = place - scene.positions[agent], facing = scene.facings[agent];
            if (name == "distance") return length(offset) * scene.metres_per_unit;
            return length(offset) == 0 ? 0 : std::atan2(length(cross(facing, offset)), dot(facing, offset)) * 180 / pi;
        }
        if (name == "constant") return 1;
        if (name == "has_enemy") return request.enemy != no_index ? 1 : 0;
        if (name == "target.is_enemy") return request.enemy == target ? 1 : 0;
        if (name == "stance") return stance(target) == Scene::hostile ? 1 : stance(target) == Scene::friendly ? 0 : 0.5;
        if (name == "cooldown") return scene.now - request.last_used[brain.behaviours[index].history_index];
        if (name == "runtime") return request.running == index ? scene.now - request.running_since : 0;
        if (name == "time_in_state") return scene.now - request.entered_at;
        if (name == "danger" || name == "visible") {
            const float answer = scene.host(agent, name == "visible" ? target : no_index);
            return std::isnan(answer) ? 0 : answer;
        }
        const Slot subject = name.starts_with("target.") ? target : agent;
        if (name.ends_with("tag.A")) return (scene.tags[subject] & Scene::bit('A')) != 0 ? 1 : 0;
        if (name.ends_with("alert_level")) return scene.alert_levels[subject];
        if (name.ends_with("light")) return scene.light[subject];
        return scene.values[name.ends_with("hp") ? Scene::hp : Scene::fear][subject];
    }

    bool has_tags(Slot slot, const std::vector<plist::Mention>& with,
                  const std::vector<plist::Mention>& without) const {
        const auto has = [&](const plist::Mention& tag) { return (scene.tags[slot] & Scene::bit(tag.name[0])) != 0; };
        return std::ranges::all_of(with, has) && std::ranges::none_of(without, has);
    }

    double score(std::uint32_t index, Slot target) const {
        const BehaviourSpec& spec = brain.behaviours[index].spec;
        const bool targeted = scores_neighbors(spec.context);
        if (!has_tags(request.slot, spec.tags, spec.without_tags)) return 0;
        if (targeted && (target == no_index || !has_tags(target, spec.target_tags, spec.target_without_tags))) return 0;
        if (spec.target_stance && stance(target) != *spec.target_stance) return 0;
        const bool running = request.running == index && (!targeted || request.running_target == target);
        double total = spec.weight * (running && spec.duration == BehaviourDuration::continuous ? 1.25 : 1);
        for (const ConsiderationSpec& each : spec.considerations) {
            const double x = (input(each.input.name, index, target) - each.low) / (each.high - each.low);
            const double s = reference_curve(each.curve, std::clamp(x, 0., 1.));
            total *= s + s * (1 - s) * (1 - 1 / static_cast<double>(spec.considerations.size()));
        }
        return total;
    }
};

struct Generator : Random {
    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[below(static_cast<std::uint32_t>(choices.size()))];
    }
    /// From 0 to 1, coarse so that ties and exact ends are common.
    float coarse() { return static_cast<float>(below(9)) / 8; }
    Vec3 place() { return {coarse() * 8 - 4, coarse() * 8 - 4, coarse()}; }

    CurveShape curve() {
        CurveShape made{static_cast<CurveType>(below(7))};
        made.slope = made.height = pick({1.F, 1.F, -1.F, 0.5F, 2.F});
        made.exponent = pick({2.F, 3.F, 6.F, 0.5F, 2.5F, -1.F, -0.5F, 0.F});
        made.steepness = pick({1.F, 0.5F, 2.F, -1.F});
        made.shift = pick({0.F, 0.F, 0.F, 0.25F, -0.5F, 1.F});
        made.centre = pick({0.5F, 0.25F, 0.75F});
        if (made.type == CurveType::piecewise)
            made.points = {{0.125F, coarse()}, {0.5F, coarse()}, {0.875F, coarse()}};
        else
            made.offset = made.height < 0 ? 1 : pick({0.F, 0.F, 0.25F});
        return made;
    }

    const char* input(BehaviourContext context) {
        if (context != BehaviourContext::stand_alone && below(2) == 0) {
            if (context == BehaviourContext::location_target || (scores_neighbors(context) && below(3) == 0))
                return pick({"distance", "angle"});
            return pick({"target.hp", "target.tag.A", "target.light", "target.alert_level", "target.is_enemy", "stance",
                         "visible"});
        }
        return pick({"hp", "fear", "tag.A", "light", "alert_level", "has_enemy", "cooldown", "runtime", "time_in_state",
                     "constant", "danger"});
    }

    BehaviourSpec behaviour(std::uint32_t index) {
        BehaviourSpec spec{cat('b', index)};
        spec.weight = pick({1.F, 1.F, 1.25F, 2.F, 3.F, 0.F});
        spec.context = static_cast<BehaviourContext>(below(5));
        spec.duration = static_cast<BehaviourDuration>(below(2));
        spec.location = place();
        if (below(4) == 0) (below(2) == 0 ? spec.tags : spec.without_tags) = {{"B"}};
        if (scores_neighbors(spec.context)) {
            if (below(3) == 0) spec.target_tags = {{"A"}};
            if (below(3) == 0) spec.target_without_tags = {{"B"}};
            if (below(2) == 0) spec.target_stance = static_cast<std::uint8_t>(below(3));
        }
        for (std::uint32_t left = below(6); left > 0; --left) {
            const std::string name = input(spec.context);
            const float high = name == "angle" ? 187.F : name == "distance" ? 16.F : 1.F;
            spec.considerations.push_back({name, {name}, pick({0.F, 0.F, -1.F, 2 * high}), high, curve()});
        }
        return spec;
    }
};

/// A random brain, and random agents that ask it to decide.
struct Trial {
    static constexpr std::uint32_t agents = 300, most_behaviours = 8;
    using History = std::array<double, most_behaviours>;

    Scene scene{agents};
    CompiledBrain brain;
    std::vector<std::vector<Slot>> neighbors{agents};
    std::vector<History> histories{agents};
    std::vector<ScoreRequest> requests;

    Trial(Generator& random, Selection selection) {
        BrainSpec spec{.selection = selection};
        const std::uint32_t behaviours = 1 + random.below(most_behaviours);
        for (std::uint32_t index = 0; index < behaviours; ++index) spec.behaviours.push_back(random.behaviour(index));
        Diagnostics found;
        brain = compile_brain(spec, scene.parts, scene, found);
        found.throw_if_failed();
        scene.metres_per_unit = random.pick({1.F, 0.5F});
        scene.host = [](Slot agent, Slot target) {
            const std::uint64_t eighths = mix(agent * 1000ULL + target) % 10;
            return eighths == 9 ? NAN : static_cast<float>(eighths) / 8;
        };
        for (Slot slot = 0; slot < agents; ++slot) add_agent(random, slot);
    }

    void add_agent(Generator& random, Slot slot) {
        scene.positions[slot] = random.place();
        scene.facings[slot] = normalized(random.place() + Vec3{0.1F, 0, 0});
        scene.tags[slot] = random.next();
        scene.factions[slot] = random.pick<std::uint8_t>({0, 1, 255});
        for (auto* column : {&scene.alert_levels, &scene.light, &scene.values[Scene::hp], &scene.values[Scene::fear]})
            (*column)[slot] = random.coarse();
        for (std::uint32_t left = random.below(random.pick({2U, 8U, 50U})); left > 0; --left)
            neighbors[slot].push_back((slot + left * 7) % agents);
        for (double& used : histories[slot]) used = random.below(3) == 0 ? -infinity : scene.now - random.coarse();
        const auto someone = [&] { return random.pick({no_index, (slot + 7) % agents, (slot + 14) % agents}); };
        const std::uint32_t running = random.below(most_behaviours);
        requests.push_back({slot, false, false, someone(), neighbors[slot],
                            running < brain.behaviours.size() ? running : no_index, someone(),
                            scene.now - random.coarse(), scene.now - random.coarse(), histories[slot].data(),
                            random.next()});
    }

    std::vector<Decision> score(Scorer& scorer) {
        std::vector<Decision> decisions(agents);
        scorer.score(brain, scene.columns(), requests, decisions);
        return decisions;
    }
};

std::vector<Scorer> scorer_for_each_target() {
    std::vector<Scorer> scorers;
    for (const SimdTarget target : simd_targets()) scorers.emplace_back(target);
    return scorers;
}

} // namespace

BOOST_AUTO_TEST_CASE(curves_agree_with_libm_and_stay_in_their_range) {
    Generator random{{1}};
    std::vector<float> xs(257), ys(xs.size());
    for (std::size_t at = 0; at < xs.size(); ++at) xs[at] = static_cast<float>(at) / 256;
    for (int round = 0; round < 500; ++round) {
        const CurveShape curve = random.curve();
        curve.evaluate(xs, ys);
        double error = 0;
        for (std::size_t at = 0; at < xs.size(); ++at)
            error = std::max(error, std::abs(ys[at] - reference_curve(curve, xs[at])));
        BOOST_REQUIRE_SMALL(error, 1e-6);
        BOOST_REQUIRE_GE(std::ranges::min(ys), curve.range().lowest - 1e-6);
        BOOST_REQUIRE_LE(std::ranges::max(ys), curve.range().highest + 1e-6);
    }
}

BOOST_AUTO_TEST_CASE(pruning_picks_what_scoring_everything_picks) {
    Generator random{{2}};
    std::vector<Scorer> scorers = scorer_for_each_target();
    std::size_t decided = 0, ties = 0;
    for (int round = 0; round < 120; ++round) {
        Trial trial(random, Selection::best);
        const std::vector<Decision> decisions = trial.score(scorers.back());
        for (Scorer& scorer : scorers) BOOST_REQUIRE(trial.score(scorer) == decisions);
        for (Slot slot = round % 5; slot < Trial::agents; slot += 5) {
            const Reference reference{trial.scene, trial.brain, trial.requests[slot]};
            Decision best;
            double error = 0, beyond_range = 0;
            for (const auto& option : explain(trial.brain, trial.scene.columns(), trial.requests[slot]).options) {
                error = std::max(error, std::abs(option.score - reference.score(option.behaviour, option.target)));
                const ScoreRange range = trial.brain.behaviours[option.behaviour].range;
                const float plain = option.score / option.momentum;
                beyond_range = std::max<double>({beyond_range, plain - range.highest, range.lowest - plain});
                ties += option.score > 0 && option.score == best.score ? 1 : 0;
                if (option.score > best.score) best = {option.behaviour, option.target, option.score};
            }
            BOOST_TEST_INFO_SCOPE("round " << round << ", agent " << slot);
            BOOST_REQUIRE_SMALL(error, 5e-5);
            BOOST_REQUIRE_SMALL(beyond_range, 1e-5);
            BOOST_REQUIRE(decisions[slot] == best);
            decided += best.behaviour != no_index ? 1 : 0;
        }
    }
    BOOST_TEST(decided > 3000U);
    BOOST_TEST(ties > 1000U);
}

BOOST_AUTO_TEST_CASE(neither_order_nor_batch_nor_vector_target_changes_a_decision) {
    Generator random{{3}};
    std::vector<Scorer> scorers = scorer_for_each_target();
    for (int round = 0; round < 60; ++round) {
        Trial trial(random, round % 2 == 0 ? Selection::best : Selection::weighted_random);
        const std::vector<Decision> together = trial.score(scorers.back());
        for (std::vector<Slot>& list : trial.neighbors) std::ranges::reverse(list);
        for (Scorer& scorer : scorers) {
            std::vector<Decision> alone(Trial::agents);
            for (Slot slot = 0; slot < Trial::agents; ++slot)
                scorer.score(trial.brain, trial.scene.columns(), {&trial.requests[slot], 1}, {&alone[slot], 1});
            BOOST_REQUIRE(alone == together);
            BOOST_REQUIRE(trial.score(scorer) == together);
        }
    }
}
