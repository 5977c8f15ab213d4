// What the Brain asks of a vector target. A kernel works on whole vectors, so every array must have room for
// `padding` more numbers than its count.
#pragma once
#include "../../core/kernels/targets.hpp"

#include <cstddef>
#include <cstdint>
#include <limits>

namespace mindstack::brain_kernels {

inline constexpr std::size_t padding = 16;
/// The most agents in a batch, and the most neighbors that they may have in all.
inline constexpr std::size_t max_agents = 256, max_pairs = 4096;
/// A lower score counts as 0, so that no decision rests on how a processor is set to treat denormals.
inline constexpr float least_score = std::numeric_limits<float>::min();

template <class T>
using AgentColumn = T[max_agents + padding];
template <class T>
using PairColumn = T[max_pairs + padding];

enum class Formula { linear, square, root, whole_power, real_power, logistic, logit, normal, sine, piecewise };

/// Bookends and a curve: y = scale * f(x - shift) + offset, where `rate` is f's one parameter.
struct Response {
    Formula formula = Formula::linear;
    float low = 0, width = 1;
    float scale = 1, rate = 1, shift = 0, offset = 0;
    const float* points = nullptr; ///< x, y, x, y, ...
    std::size_t point_count = 0;
};

/// A batch of agents, a row for each, as one behaviour after another is scored.
struct alignas(64) Agents {
    AgentColumn<std::uint32_t> slot, running, running_target;
    AgentColumn<float> floor; ///< An option that scores less has lost.

    // This behaviour's option. Its rank is its score, or under weighted-random selection a draw that is no lower.
    AgentColumn<float> score, rank;
    AgentColumn<std::uint32_t> target;
    AgentColumn<const std::uint32_t*> neighbors;
    AgentColumn<std::size_t> neighbor_count;
    // The agent's neighbors that pass this behaviour's filter, as a part of `targets`.
    AgentColumn<std::uint32_t> first_target, target_count;
    PairColumn<std::uint32_t> targets;
    std::size_t targets_listed;

    AgentColumn<float> best_score, best_rank;
    AgentColumn<std::uint32_t> best_behaviour, best_target;

    std::size_t count;
    std::uint32_t behaviour;
    float momentum; ///< For the agents that are running this behaviour.
};

/// The pairs of an agent and a neighbor that may still win.
struct alignas(64) Pairs {
    PairColumn<std::uint32_t> row, target;
    PairColumn<float> score, floor, input;
    std::size_t count;
};

/// Which neighbors are targets. A null column is not tested.
struct TargetFilter {
    const std::uint8_t* factions = nullptr;
    const std::uint8_t* stances = nullptr;
    std::uint32_t stance = 0;
    const std::uint64_t* tags = nullptr;
    std::uint64_t required = 0, forbidden = 0;
};

/// x, y, z and 0, for loading at one go.
using Four = float __attribute__((vector_size(16)));

struct OptionKernels {
    /// Whether any agent may still win with this behaviour.
    bool (*any_hopeful)(const Agents& agents);
    /// Lists the rows that may still win, and counts them.
    std::size_t (*list_hopeful)(const Agents& agents, std::uint32_t* rows);
    /// Lists these agents' targets. Their neighbor lists need no padding.
    void (*list_targets)(const TargetFilter& filter, const std::uint32_t* rows, std::size_t count, Agents& agents);
    /// Pairs these agents with each of their targets, applying momentum.
    void (*pair_up)(const Agents& agents, const std::uint32_t* rows, std::size_t count, Pairs& pairs);
    void (*drop_losers)(Pairs& pairs);
    /// Makes this behaviour's option the best wherever it is.
    void (*keep_best)(const float* ranks, Agents& agents);
};

struct NumberKernels {
    /// Scores raw inputs. `out` may be `inputs`.
    void (*respond)(const Response& response, const float* inputs, float* out, std::size_t count);
    /// Multiplies each score by the compensated response to its input. `spare` is overwritten, and may be `inputs`.
    void (*consider)(const Response& response, float compensation, const float* inputs, float* spare, float* scores,
                     std::size_t count);
    /// Reads a column at each slot. It needs no padding.
    void (*gather)(const float* column, const std::uint32_t* slots, float* out, std::size_t count);
    /// The squared distance from each row's origin to a slot's position (x, y, z). It needs no padding.
    void (*squared_distances)(const Four* origins, const std::uint32_t* rows, const float* positions,
                              const std::uint32_t* slots, float* out, std::size_t count);
    /// Replaces each number by its square root times `scale`.
    void (*roots)(float* squares, float scale, std::size_t count);
    /// Replaces a vector's length along an axis by its angle off that axis, in degrees.
    void (*angles)(float* along, const float* across_squared, std::size_t count);
    /// Replaces each u from 2^-24 to below 1 by a rank. The highest wins with a chance in proportion to its score.
    void (*race)(float* uniform, const float* scores, std::size_t count);
};

struct Kernels : NumberKernels, OptionKernels {};

MINDSTACK_DECLARE_KERNELS(NumberKernels number_kernels)
MINDSTACK_DECLARE_KERNELS(OptionKernels option_kernels)

} // namespace mindstack::brain_kernels
