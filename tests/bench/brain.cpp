// Eight behaviours of four considerations each, half of them with a target, for agents with about 20 neighbors.
#include "harness.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "../brain/scene.hpp"

using namespace mindstack;
using testing::Scene;

namespace {

constexpr std::uint32_t agent_count = 10'000;

constexpr std::string_view soldier = R"({ behaviours = {
    wander = { weight = 1; considerations = (
        { input = hunger; curve = falling; }, { input = fear; curve = falling_late; },
        { input = hp; curve = logistic; }, { input = light; curve = { type = sine; height = 0.5; }; }); };
    eat = { weight = 1.5; considerations = (
        { input = hunger; curve = { type = logistic; steepness = 2; }; }, { input = fear; curve = falling_early; },
        { input = hp; curve = { type = linear; slope = -0.5; offset = 1; }; }, { input = light; }); };
    reload = { weight = 2; considerations = (
        { input = ammo; curve = falling_early; }, { input = fear; curve = { type = normal; steepness = 0.2; }; },
        { input = hp; curve = { type = polynomial; exponent = 0.5; }; }, { input = light; curve = falling_late; }); };
    hide = { weight = 2.5; considerations = (
        { input = fear; curve = rising_late; }, { input = hp; curve = { type = logistic; steepness = -1; }; },
        { input = ammo; curve = falling; }, { input = light; curve = logit; }); };
    shoot = { weight = 3; context = single_target; target_stance = enemy; considerations = (
        { input = ammo; curve = logistic; }, { input = distance; bookends = 10; curve = normal; },
        { input = target.hp; curve = falling_late; }, { input = target.light; curve = rising_early; }); };
    strike = { weight = 3; context = single_target; target_stance = enemy; considerations = (
        { input = hp; curve = rising_early; }, { input = distance; bookends = 10; curve = falling_early; },
        { input = target.hp; curve = falling; }, { input = target.ammo; curve = { type = logistic; steepness = -1; }; }); };
    heal = { weight = 2; context = single_target; target_stance = friendly; considerations = (
        { input = fear; curve = falling; }, { input = distance; bookends = 10; curve = falling_late; },
        { input = target.hp; curve = { type = logistic; steepness = -2; centre = 0.3; }; },
        { input = target.fear; curve = { type = polynomial; exponent = 0.5; }; }); };
    flee = { weight = 4; context = single_target; target_stance = enemy; considerations = (
        { input = hp; curve = falling_early; }, { input = fear; curve = logistic; },
        { input = distance; bookends = 10; curve = falling; }, { input = target.ammo; curve = rising_late; }); };
}; })";

/// Two teams, mixed at random on flat ground, with uniform random values.
struct Battle {
    Scene scene{agent_count};
    CompiledBrain brain = scene.compile(soldier);
    std::vector<Slot> lists;
    std::vector<ScoreRequest> requests{agent_count};

    Battle() {
        constexpr float radius = 10, side = 396;
        Random random{7};
        const auto fraction = [&] { return static_cast<float>(random.fraction()); };
        for (Slot slot = 0; slot < agent_count; ++slot) {
            scene.positions[slot] = {fraction() * side, fraction() * side, 0};
            scene.factions[slot] = static_cast<std::uint8_t>(1 + random.below(2));
            scene.light[slot] = fraction();
            for (std::vector<float>& column : scene.values) column[slot] = fraction();
        }
        std::vector<std::size_t> starts{0};
        for (Slot slot = 0; slot < agent_count; ++slot) {
            for (Slot other = 0; other < agent_count; ++other) {
                const Vec3 offset = scene.positions[other] - scene.positions[slot];
                if (dot(offset, offset) < radius * radius && other != slot) lists.push_back(other);
            }
            starts.push_back(lists.size());
        }
        for (Slot slot = 0; slot < agent_count; ++slot)
            requests[slot] = {.slot = slot,
                              .neighbors = std::span(lists).subspan(starts[slot], starts[slot + 1] - starts[slot])};

        // Each agent is doing what it last chose, and its fear has changed since.
        std::vector<Decision> earlier(agent_count);
        Scorer().score(brain, scene.columns(), requests, earlier);
        for (Slot slot = 0; slot < agent_count; ++slot) {
            requests[slot].running = earlier[slot].behaviour;
            requests[slot].running_target = earlier[slot].target;
            scene.values[Scene::fear][slot] = fraction();
        }
    }
};

/// The usual way: an object for each consideration, with a virtual input and a curve that calls libm.
namespace textbook {

struct Input {
    virtual ~Input() = default;
    virtual float read(Slot agent, Slot target) const = 0;
};

struct ColumnInput final : Input {
    const float* column;
    bool of_target;
    ColumnInput(const float* numbers, bool targeted) : column(numbers), of_target(targeted) {}
    float read(Slot agent, Slot target) const override { return column[of_target ? target : agent]; }
};

struct DistanceInput final : Input {
    const Vec3* positions;
    explicit DistanceInput(const Vec3* places) : positions(places) {}
    float read(Slot agent, Slot target) const override { return distance(positions[agent], positions[target]); }
};

struct Consideration {
    std::unique_ptr<Input> input;
    ConsiderationSpec spec;

    float score(Slot agent, Slot target) const {
        const float x = std::clamp((input->read(agent, target) - spec.low) / (spec.high - spec.low), 0.F, 1.F);
        const float y = respond(spec.curve, x - spec.curve.shift, x - spec.curve.centre) + spec.curve.offset;
        return std::isfinite(y) ? std::clamp(y, 0.F, 1.F) : 0;
    }
    static float respond(const CurveShape& curve, float u, float v) {
        switch (curve.type) {
        case CurveType::polynomial: return curve.height * std::pow(u, curve.exponent);
        case CurveType::logistic: return curve.height / (1 + std::exp(-10 * curve.steepness * v));
        case CurveType::logit: return curve.steepness * std::log((0.5F + v) / (0.5F - v)) / 5 + 0.5F;
        case CurveType::normal: return curve.height * std::exp(-30 * curve.steepness * v * v);
        case CurveType::sine: return 0.5F * curve.height * std::sin(6.2831853F * u) + 0.5F;
        default: return curve.slope * u;
        }
    }
};

struct Behaviour {
    const BehaviourSpec* spec;
    std::vector<Consideration> considerations;
};

class Brain {
public:
    Brain(const CompiledBrain& brain, Scene& scene) : scene_(scene), momentum_(brain.spec.momentum) {
        for (const CompiledBehaviour& behaviour : brain.behaviours) {
            behaviours_.push_back({&behaviour.spec});
            for (const ConsiderationSpec& spec : behaviour.spec.considerations)
                behaviours_.back().considerations.emplace_back(input_named(spec.input.name), spec);
        }
    }

    /// With `early_out`, it gives up on an option that cannot beat the best so far.
    template <bool early_out>
    Decision decide(const ScoreRequest& request) const {
        Decision best;
        for (std::uint32_t index = 0; index < behaviours_.size(); ++index) {
            const auto weigh = [&](Slot target) {
                const float total = score<early_out>(request, index, target, best.score);
                if (total > best.score) best = {index, target, total};
            };
            const BehaviourSpec& spec = *behaviours_[index].spec;
            if (!scores_neighbors(spec.context)) {
                weigh(no_index);
                continue;
            }
            for (const Slot target : request.neighbors)
                if (scene_.stances[scene_.factions[request.slot] * 256 + scene_.factions[target]] == spec.target_stance)
                    weigh(target);
        }
        return best;
    }

private:
    template <bool early_out>
    float score(const ScoreRequest& request, std::uint32_t index, Slot target, float to_beat) const {
        const Behaviour& behaviour = behaviours_[index];
        const bool running = request.running == index && request.running_target == target;
        const float compensation = 1 - 1 / static_cast<float>(behaviour.considerations.size());
        float total = behaviour.spec->weight * (running ? momentum_ : 1);
        for (const Consideration& consideration : behaviour.considerations) {
            if (early_out && total <= to_beat) return 0;
            const float factor = consideration.score(request.slot, target);
            total *= factor + factor * (1 - factor) * compensation;
        }
        return total;
    }

    std::unique_ptr<Input> input_named(std::string_view name) {
        if (name == "distance") return std::make_unique<DistanceInput>(scene_.positions.data());
        const bool of_target = name.starts_with("target.");
        if (of_target) name.remove_prefix(name.find('.') + 1);
        const auto& column = name == "light" ? scene_.light : scene_.values.at(scene_.find(Scene::Names::values, name));
        return std::make_unique<ColumnInput>(column.data(), of_target);
    }

    Scene& scene_;
    float momentum_;
    std::vector<Behaviour> behaviours_;
};

} // namespace textbook

void brain(bench::Report& report) {
    Battle battle;
    const textbook::Brain peer(battle.brain, battle.scene);
    const BrainColumns columns = battle.scene.columns();
    Scorer fastest, portable(SimdTarget::portable);
    std::vector<std::vector<Decision>> chosen(5, std::vector<Decision>(agent_count));
    const auto by_peer = [&](std::vector<Decision>& decisions, auto decide) {
        std::ranges::transform(battle.requests, decisions.begin(), std::bind_front(decide, &peer));
    };
    const auto in_eights = [&] {
        for (std::size_t first = 0; first < agent_count; first += 8)
            fastest.score(battle.brain, columns, std::span(battle.requests).subspan(first, 8),
                          std::span(chosen[4]).subspan(first, 8));
    };
    const bench::Timings times =
        bench::race({{[&] { fastest.score(battle.brain, columns, battle.requests, chosen[0]); }},
                     {[&] { portable.score(battle.brain, columns, battle.requests, chosen[1]); }},
                     {[&] { by_peer(chosen[2], &textbook::Brain::decide<false>); }},
                     {[&] { by_peer(chosen[3], &textbook::Brain::decide<true>); }},
                     {in_eights}},
                    bench::Clock::thread_cpu, 15);
    const auto agree = [](Decision ours, Decision theirs) {
        return ours.behaviour == theirs.behaviour && ours.target == theirs.target &&
               std::abs(ours.score - theirs.score) < 1e-5;
    };
    for (const std::vector<Decision>& decisions : chosen)
        bench::require(std::ranges::equal(chosen[0], decisions, agree), "the scorers chose differently");

    report.add("brain_ns", times.nanoseconds(0, agent_count), "ns", "one decision: 8 behaviours, about 20 neighbors");
    report.add("brain_small_batch_ns", times.nanoseconds(4, agent_count), "ns", "the same, eight agents at a time");
    report.add("brain_portable_ns", times.nanoseconds(1, agent_count), "ns", "the same on the portable kernels");
    report.add("brain_textbook_ns", times.nanoseconds(2, agent_count), "ns", "the same with virtual calls and libm");
    report.add("brain_speedup", times.ratio(2, 0), "x", "the textbook scorer's time over ours");
    report.add("brain_speedup_early_out", times.ratio(3, 0), "x", "the same, when the textbook scorer also prunes");
}

const bench::Registrar registered("brain", brain);

} // namespace
