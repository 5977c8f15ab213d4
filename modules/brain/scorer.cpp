module;
#include "kernels/kernels.hpp"
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>
module mindstack.brain;

import mindstack.core;

namespace mindstack {

using brain_kernels::Options;

/// Scores a few agents at a time, one behaviour after another and one consideration after another. No factor exceeds
/// 1, so an option is dropped as soon as its product falls below the agent's best score so far.
class Scorer::Batch {
public:
    static constexpr std::size_t capacity = 256;

    explicit Batch(SimdTarget simd) { reader_.kernels = &brain_kernels_for(simd); }

    void score(const CompiledBrain& brain, const BrainColumns& columns, std::span<const ScoreRequest> requests,
               Decision* decisions) {
        reader_.brain = &brain;
        reader_.columns = &columns;
        reader_.requests = requests.data();
        std::fill_n(leaders_.begin(), requests.size(), Leader{});
        std::fill_n(floors_.begin(), requests.size(), least_score);
        for (const std::uint32_t index : brain.scoring_order) {
            reader_.behaviour = index;
            const CompiledBehaviour& behaviour = brain.behaviours[index];
            list_agents(behaviour, requests);
            consider(behaviour, behaviour.own_factors, agents_);
            if (scores_neighbors(behaviour.spec.context))
                score_neighbors(behaviour);
            else
                finish_alone(behaviour);
        }
        for (std::size_t row = 0; row < requests.size(); ++row) decisions[row] = leaders_[row].decision();
    }

private:
    /// An agent's best option so far, packed so that the better of two is the greater.
    struct Leader {
        std::uint64_t rank_and_behaviour = 0;
        std::uint64_t target_and_score = 0;

        static std::uint64_t pack(std::uint32_t high, std::uint32_t low) { return std::uint64_t{high} << 32 | low; }
        static Leader of(float rank, std::uint32_t behaviour, Slot target, float score) {
            return {pack(std::bit_cast<std::uint32_t>(rank), ~behaviour),
                    pack(~target, std::bit_cast<std::uint32_t>(score))};
        }
        Decision decision() const {
            return {~static_cast<std::uint32_t>(rank_and_behaviour), ~static_cast<Slot>(target_and_score >> 32),
                    std::bit_cast<float>(static_cast<std::uint32_t>(target_and_score))};
        }
        /// Without a branch, which would be mispredicted half the time.
        void keep_better(Leader other) {
            const std::uint64_t wins_tie = other.target_and_score > target_and_score ? 1 : 0;
            const std::uint64_t wins = other.rank_and_behaviour + wins_tie > rank_and_behaviour ? 1 : 0;
            rank_and_behaviour = std::max(rank_and_behaviour, other.rank_and_behaviour);
            target_and_score ^= (target_and_score ^ other.target_and_score) & (0 - wins);
        }
    };

    void list_agents(const CompiledBehaviour& behaviour, std::span<const ScoreRequest> requests) {
        const float weight = behaviour.spec.weight;
        const bool alone = !scores_neighbors(behaviour.spec.context);
        const TagFilter filter = behaviour.own_filter;
        const std::uint64_t* const tags = reader_.columns->tags;
        const std::uint32_t index = reader_.behaviour;
        std::size_t count = 0;
        for (std::uint32_t row = 0; row < requests.size(); ++row) {
            const ScoreRequest& request = requests[row];
            // Momentum is applied after the agent's own factors, so until then the running behaviour is spared.
            const float floor = std::array{floors_[row], least_score}[request.running == index ? 1 : 0];
            agents_.row[count] = row;
            agents_.subject[count] = request.slot;
            agents_.score[count] = weight;
            agents_.floor[count] = floor;
            const bool allowed =
                (alone || !request.neighbors.empty()) && (filter.empty() || filter.passes(tags[request.slot]));
            count += static_cast<std::size_t>(weight >= floor) & static_cast<std::size_t>(allowed);
        }
        agents_.count = count;
    }

    void consider(const CompiledBehaviour& behaviour, std::span<const Factor> factors, Options& options) {
        for (const Factor& factor : factors) {
            if (options.count == 0) return;
            const ConsiderationSpec& spec = behaviour.spec.considerations[factor.consideration];
            reader_.read(factor, options);
            reader_.kernels->consider(response_of(spec.curve, spec.low, spec.high), compensation_of(behaviour.spec),
                                      options);
        }
    }

    void finish_alone(const CompiledBehaviour& behaviour) {
        const std::array boosts{1.F, momentum_of(*reader_.brain, behaviour)};
        for (std::size_t at = 0; at < agents_.count; ++at)
            agents_.score[at] *= boosts[reader_.requests[agents_.row[at]].running == reader_.behaviour ? 1 : 0];
        if (behaviour.spec.context != BehaviourContext::self) std::fill_n(agents_.subject, agents_.count, no_index);
        offer(agents_);
    }

    void score_neighbors(const CompiledBehaviour& behaviour) {
        const float momentum = momentum_of(*reader_.brain, behaviour);
        pairs_.count = 0;
        for (std::size_t at = 0; at < agents_.count; ++at) {
            const std::uint32_t row = agents_.row[at];
            const ScoreRequest& request = reader_.requests[row];
            const float score = agents_.score[at];
            for (std::span<const Slot> left = request.neighbors; !left.empty();) {
                const auto some = left.first(std::min(left.size(), Options::capacity));
                left = left.subspan(some.size());
                if (pairs_.count + some.size() > Options::capacity) finish_pairs(behaviour);
                const std::size_t first = pairs_.count;
                list_targets(behaviour, request.slot, some);
                fill_pairs(first, row, score);
                if (request.running != reader_.behaviour) continue;
                for (std::size_t pair = first; pair < pairs_.count; ++pair)
                    if (pairs_.subject[pair] == request.running_target) pairs_.score[pair] = score * momentum;
            }
        }
        finish_pairs(behaviour);
    }

    void list_targets(const CompiledBehaviour& behaviour, Slot agent, std::span<const Slot> neighbors) {
        const auto list = [&](auto passes) {
            std::size_t count = pairs_.count;
            for (const Slot target : neighbors) {
                pairs_.subject[count] = target;
                count += passes(target) ? 1 : 0;
            }
            pairs_.count = count;
        };
        const BrainColumns& columns = *reader_.columns;
        const TagFilter filter = behaviour.target_filter;
        const auto tagged = [filter, tags = columns.tags](Slot target) { return filter.passes(tags[target]); };
        if (!behaviour.spec.target_stance) return filter.empty() ? list([](Slot) { return true; }) : list(tagged);
        const auto sided = [stances = columns.stances + columns.factions[agent] * 256, factions = columns.factions,
                            wanted = *behaviour.spec.target_stance](Slot target) {
            return stances[factions[target]] == wanted;
        };
        if (filter.empty()) return list(sided);
        list([&](Slot target) { return (static_cast<int>(sided(target)) & static_cast<int>(tagged(target))) != 0; });
    }

    /// Fills in runs of a fixed length, which is cheaper than stopping at the right place.
    void fill_pairs(std::size_t at, std::uint32_t row, float score) {
        constexpr std::size_t run = 2 * brain_kernels::padding;
        const float floor = floors_[row];
        do {
            std::fill_n(pairs_.row + at, run, row);
            std::fill_n(pairs_.score + at, run, score);
            std::fill_n(pairs_.floor + at, run, floor);
            at += run;
        } while (at < pairs_.count);
    }

    void finish_pairs(const CompiledBehaviour& behaviour) {
        consider(behaviour, behaviour.neighbor_factors, pairs_);
        offer(pairs_);
        pairs_.count = 0;
    }

    void offer(Options& options) {
        const bool by_chance = reader_.brain->spec.selection == Selection::weighted_random;
        if (by_chance) draw_ranks(options);
        const float* const ranks = by_chance ? options.input : options.score;
        const std::uint32_t index = reader_.behaviour;
        const std::size_t count = options.count;
        for (std::size_t at = 0; at < count; ++at) {
            const std::uint32_t row = options.row[at];
            leaders_[row].keep_better(Leader::of(ranks[at], index, options.subject[at], options.score[at]));
            if (!by_chance) floors_[row] = std::max(floors_[row], options.score[at]);
        }
    }

    /// Each option draws a number of its own, so that the order in which they are met does not matter.
    void draw_ranks(Options& options) {
        for (std::size_t at = 0; at < options.count; ++at) {
            const std::uint64_t option = mix(Leader::pack(reader_.behaviour, options.subject[at]));
            const std::uint64_t bits = mix(reader_.requests[options.row[at]].draw + option);
            options.input[at] = (static_cast<float>(bits >> 41) + 0.5F) * 0x1p-23F;
        }
        reader_.kernels->race(options.input, options.score, options.count);
    }

    Options agents_{}, pairs_{};
    InputReader reader_;
    std::array<Leader, capacity> leaders_;
    std::array<float, capacity> floors_{};
};

Scorer::Scorer(SimdTarget simd) : batch_(std::make_unique<Batch>(simd)) {}
Scorer::Scorer(Scorer&&) noexcept = default;
Scorer& Scorer::operator=(Scorer&&) noexcept = default;
Scorer::~Scorer() = default;

void Scorer::score(const CompiledBrain& brain, const BrainColumns& columns, std::span<const ScoreRequest> requests,
                   std::span<Decision> decisions) {
    if (decisions.size() != requests.size())
        throw Error(ErrorCode::invalid_argument,
                    cat("there are ", requests.size(), " requests, but room for ", decisions.size(), " decisions"));
    for (std::size_t first = 0; first < requests.size(); first += Batch::capacity)
        batch_->score(brain, columns, requests.subspan(first, std::min(Batch::capacity, requests.size() - first)),
                      &decisions[first]);
}

} // namespace mindstack
