module mindstack.core;

import mindstack.std;

// Which vector kernels run. The flags that each target is compiled with are in modules/CMakeLists.txt.
namespace mindstack {
namespace {

constexpr std::array<std::string_view, 4> target_names{"portable", "sse4", "avx2", "avx512"};

SimdTarget target_of_processor() {
#ifdef MINDSTACK_HAS_X86_KERNELS
    if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("popcnt")) return SimdTarget::portable;
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("fma"))
        return SimdTarget::sse4;
    // The kernels do not use VBMI2. It rules out the first processors with AVX-512, which lower their clock for it.
    if (!__builtin_cpu_supports("avx512vl") || !__builtin_cpu_supports("avx512dq") ||
        !__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512vbmi2"))
        return SimdTarget::avx2;
    return SimdTarget::avx512;
#else
    return SimdTarget::portable;
#endif
}

} // namespace

SimdTarget best_simd_target() {
    const SimdTarget best = target_of_processor();
    const char* const limit = std::getenv("MINDSTACK_SIMD");
    for (std::size_t target = 0; limit != nullptr && target < target_names.size(); ++target)
        if (target_names[target] == limit) return std::min(best, static_cast<SimdTarget>(target));
    return best;
}

std::vector<SimdTarget> simd_targets() {
    std::vector<SimdTarget> targets(static_cast<std::size_t>(best_simd_target()) + 1);
    for (std::size_t target = 0; target < targets.size(); ++target) targets[target] = static_cast<SimdTarget>(target);
    return targets;
}

} // namespace mindstack
