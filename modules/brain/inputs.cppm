module;
#include "../scores/kernels/kernels.hpp"
export module mindstack.brain:inputs;

import mindstack.std;
import mindstack.core;
import mindstack.expressions;
import mindstack.scores;
import :definition;
import :scorer;

// What the scorer and explanations share. None of it is exported.
namespace mindstack {

brain_kernels::Response response_of(const BehaviourSpec& behaviour, const Factor& factor);

inline float compensation_for(std::size_t considerations) { return 1 - 1 / static_cast<float>(considerations); }
/// How much of the gap to 1 each factor of a behaviour makes up.
inline float compensation_of(const BehaviourSpec& behaviour) {
    return compensation_for(behaviour.considerations.size());
}

/// What a running behaviour's score is multiplied by.
inline float momentum_of(const CompiledBrain& brain, const CompiledBehaviour& behaviour) {
    return behaviour.spec.duration == BehaviourDuration::continuous ? brain.spec.momentum : 1;
}

/// Reads the raw inputs of one behaviour's options.
struct InputReader {
    brain_kernels::Kernels kernels;
    const CompiledBrain* brain = nullptr;
    const BrainColumns* columns = nullptr;
    std::span<const ScoreRequest> requests; ///< By an option's row.
    std::uint32_t behaviour = 0;
    bool has_origins = false; ///< Clear it when the requests change.
    brain_kernels::AgentColumn<brain_kernels::Four> origins{};
    brain_kernels::PairColumn<Slot> agents{};
    brain_kernels::PairColumn<float> across{};

    /// `subjects` has the slot whose columns each option reads: the agent's, or its neighbor's.
    void read(const Factor& factor, const std::uint32_t* rows, const Slot* subjects, std::span<float> inputs);
};

} // namespace mindstack
