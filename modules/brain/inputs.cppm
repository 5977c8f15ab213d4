module;
#include "kernels/kernels.hpp"
#include <array>
#include <cstdint>
#include <limits>
export module mindstack.brain:inputs;

import mindstack.core;
import :curve;
import :definition;
import :scorer;

// What curves, the scorer and explanations share. None of it is exported.
namespace mindstack {

/// A lower score counts as 0, so that no decision rests on how a processor is set to treat denormals.
inline constexpr float least_score = std::numeric_limits<float>::min();

const brain_kernels::Kernels& brain_kernels_for(SimdTarget simd);
/// It points into `curve`.
brain_kernels::Response response_of(const Curve& curve, float low, float high);

/// How much of the gap to 1 each factor of a behaviour makes up.
inline float compensation_of(const BehaviourSpec& behaviour) {
    return 1 - 1 / static_cast<float>(behaviour.considerations.size());
}

/// What a running behaviour's score is multiplied by.
inline float momentum_of(const CompiledBrain& brain, const CompiledBehaviour& behaviour) {
    return behaviour.spec.duration == BehaviourDuration::continuous ? brain.spec.momentum : 1;
}

/// Reads the raw inputs of one behaviour's options.
struct InputReader {
    const brain_kernels::Kernels* kernels = nullptr;
    const CompiledBrain* brain = nullptr;
    const BrainColumns* columns = nullptr;
    const ScoreRequest* requests = nullptr; ///< By an option's row.
    std::uint32_t behaviour = 0;
    brain_kernels::Options::Column<Slot> agents{};
    brain_kernels::Options::Column<float> across{};

    /// Fills `options.input`.
    void read(const Factor& factor, brain_kernels::Options& options);
};

} // namespace mindstack
