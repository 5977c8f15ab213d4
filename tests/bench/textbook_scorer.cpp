#include "textbook_scorer.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace bench {
namespace {

constexpr float momentum = 1.25F;

struct Input {
    virtual ~Input() = default;
    virtual float read(std::uint32_t agent, std::uint32_t target) const = 0;
};

struct ColumnInput final : Input {
    const float* column;
    bool of_target;
    ColumnInput(const float* numbers, bool targeted) : column(numbers), of_target(targeted) {}
    float read(std::uint32_t agent, std::uint32_t target) const override { return column[of_target ? target : agent]; }
};

struct DistanceInput final : Input {
    const mst_vec3* positions;
    explicit DistanceInput(const mst_vec3* places) : positions(places) {}
    float read(std::uint32_t agent, std::uint32_t target) const override {
        return std::sqrt(distance_squared(positions[agent], positions[target]));
    }
};

enum class Shape { linear, polynomial, logistic, logit, normal, sine };

struct Curve {
    Shape shape = Shape::linear;
    float slope = 1, height = 1, exponent = 1, steepness = 1, shift = 0, centre = 0.5F, offset = 0;

    float operator()(float x) const { return offset + respond(x - shift, x - centre); }
    float respond(float u, float v) const {
        switch (shape) {
        case Shape::polynomial: return height * std::pow(u, exponent);
        case Shape::logistic: return height / (1 + std::exp(-10 * steepness * v));
        case Shape::logit: return steepness * std::log((0.5F + v) / (0.5F - v)) / 5 + 0.5F;
        case Shape::normal: return height * std::exp(-30 * steepness * v * v);
        case Shape::sine: return 0.5F * height * std::sin(6.2831853F * u) + 0.5F;
        default: return slope * u;
        }
    }
};

struct Consideration {
    std::shared_ptr<const Input> input;
    Curve curve;
    float low = 0, high = 1;

    float score(std::uint32_t agent, std::uint32_t target) const {
        const float y = curve(std::clamp((input->read(agent, target) - low) / (high - low), 0.F, 1.F));
        return std::isfinite(y) ? std::clamp(y, 0.F, 1.F) : 0;
    }
};

enum class Targets { none, enemies, friends };

struct Behaviour {
    float weight;
    Targets targets;
    std::vector<Consideration> considerations;
};

/// In the order of `behaviour_names`.
std::vector<Behaviour> behaviours_of(const Army& army) {
    using enum Shape;
    const auto own = [](const std::vector<float>& column, Curve curve) {
        return Consideration{std::make_shared<ColumnInput>(column.data(), false), curve};
    };
    const auto its = [](const std::vector<float>& column, Curve curve) {
        return Consideration{std::make_shared<ColumnInput>(column.data(), true), curve};
    };
    const auto distance = [&](Curve curve) {
        return Consideration{std::make_shared<DistanceInput>(army.positions.data()), curve, 0, 10};
    };
    const auto steep = [](Shape shape, float steepness) { return Curve{.shape = shape, .steepness = steepness}; };
    const Curve falling{.slope = -1, .offset = 1}, root{.shape = polynomial, .exponent = 0.5F},
        rising_late{.shape = polynomial, .exponent = 2},
        rising_early{.shape = polynomial, .height = -1, .exponent = 2, .shift = 1, .offset = 1},
        falling_late{.shape = polynomial, .height = -1, .exponent = 2, .offset = 1},
        falling_early{.shape = polynomial, .exponent = 2, .shift = 1};
    return {
        {1,
         Targets::none,
         {own(army.hunger, falling), own(army.fear, falling_late), own(army.hp, {logistic}),
          own(army.light, {.shape = sine, .height = 0.5F})}},
        {1.5F,
         Targets::none,
         {own(army.hunger, steep(logistic, 2)), own(army.fear, falling_early),
          own(army.hp, {.slope = -0.5F, .offset = 1}), own(army.light, {})}},
        {2,
         Targets::none,
         {own(army.ammo, falling_early), own(army.fear, steep(normal, 0.2F)), own(army.hp, root),
          own(army.light, falling_late)}},
        {2.5F,
         Targets::none,
         {own(army.fear, rising_late), own(army.hp, steep(logistic, -1)), own(army.ammo, falling),
          own(army.light, {logit})}},
        {3,
         Targets::enemies,
         {own(army.ammo, {logistic}), distance({normal}), its(army.hp, falling_late), its(army.light, rising_early)}},
        {3,
         Targets::enemies,
         {own(army.hp, rising_early), distance(falling_early), its(army.hp, falling),
          its(army.ammo, steep(logistic, -1))}},
        {2,
         Targets::friends,
         {own(army.fear, falling), distance(falling_late),
          its(army.hp, {.shape = logistic, .steepness = -2, .centre = 0.3F}), its(army.fear, root)}},
        {4,
         Targets::enemies,
         {own(army.hp, falling_early), own(army.fear, {logistic}), distance(falling), its(army.ammo, rising_late)}},
    };
}

} // namespace

class TextbookScorer::Brain {
public:
    explicit Brain(const Army& army) : teams_(army.teams), behaviours_(behaviours_of(army)) {}

    template <bool prunes>
    Activity decide(std::uint32_t soldier, std::span<const std::uint32_t> neighbors, Activity running) const {
        Activity best;
        float best_score = 0;
        for (std::uint32_t index = 0; index < behaviours_.size(); ++index) {
            const Behaviour& behaviour = behaviours_[index];
            const auto weigh = [&](std::uint32_t target) {
                const Activity option{index, target};
                const float total = score<prunes>(behaviour, soldier, target, option == running, best_score);
                if (total <= best_score) return;
                best = option;
                best_score = total;
            };
            if (behaviour.targets == Targets::none) {
                weigh(nothing);
                continue;
            }
            for (const std::uint32_t target : neighbors)
                if ((teams_[soldier] == teams_[target]) == (behaviour.targets == Targets::friends)) weigh(target);
        }
        return best;
    }

private:
    template <bool prunes>
    static float score(const Behaviour& behaviour, std::uint32_t soldier, std::uint32_t target, bool is_running,
                       float to_beat) {
        const float compensation = 1 - 1 / static_cast<float>(behaviour.considerations.size());
        float total = behaviour.weight * (is_running ? momentum : 1);
        for (const Consideration& consideration : behaviour.considerations) {
            if (prunes && total <= to_beat) return 0;
            const float factor = consideration.score(soldier, target);
            total *= factor + factor * (1 - factor) * compensation;
        }
        return total;
    }

    std::span<const std::uint8_t> teams_;
    std::vector<Behaviour> behaviours_;
};

TextbookScorer::TextbookScorer(const Army& army, bool prunes)
    : brain_(std::make_unique<Brain>(army)), prunes_(prunes), activities_(army.positions.size()) {}
TextbookScorer::~TextbookScorer() = default;

void TextbookScorer::think(const PeerLists& lists) {
    orders_.clear();
    std::size_t begin = 0;
    for (std::uint32_t soldier = 0; soldier < activities_.size(); begin = lists.ends[soldier++]) {
        const std::span neighbors = std::span(lists.entries).subspan(begin, lists.ends[soldier] - begin);
        Activity& running = activities_[soldier];
        const Activity best = prunes_ ? brain_->decide<true>(soldier, neighbors, running)
                                      : brain_->decide<false>(soldier, neighbors, running);
        if (best != running && best.behaviour != nothing) orders_.push_back({soldier, best});
        running = best;
    }
}

} // namespace bench
