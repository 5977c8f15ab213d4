module;
#ifdef MINDSTACK_HAS_X86_KERNELS
#include <cpuid.h>
#endif
module mindstack.core;

import mindstack.std;

// Which vector kernels run. The flags that each target is compiled with are in modules/CMakeLists.txt.
namespace mindstack {
namespace {

constexpr std::array<std::string_view, 4> target_names{"portable", "sse4", "avx2", "avx512"};

#ifdef MINDSTACK_HAS_X86_KERNELS

constexpr bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

// __builtin_cpu_supports would be shorter, but the compiler that builds the wheels lacks the table that it reads.
SimdTarget target_of_processor() {
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    if (__get_cpuid(1, &eax, &ebx, &ecx, &edx) == 0 || !has_all(ecx, bit_SSE4_2 | bit_POPCNT))
        return SimdTarget::portable;
    if (!has_all(ecx, bit_OSXSAVE | bit_AVX | bit_FMA)) return SimdTarget::sse4;
    // The operating system must also save the wide registers when it switches threads.
    constexpr unsigned avx_registers = 0x06, avx512_registers = 0xe6;
    unsigned saved = 0;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
    if (!has_all(saved, avx_registers) || __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) == 0 ||
        !has_all(ebx, bit_AVX2 | bit_BMI2))
        return SimdTarget::sse4;
    // The kernels do not use VBMI2. It rules out the first processors with AVX-512, which lower their clock for it.
    if (!has_all(saved, avx512_registers) || !has_all(ebx, bit_AVX512VL | bit_AVX512DQ | bit_AVX512BW) ||
        !has_all(ecx, bit_AVX512VBMI2))
        return SimdTarget::avx2;
    return SimdTarget::avx512;
}

#else

SimdTarget target_of_processor() { return SimdTarget::portable; }

#endif

} // namespace

SimdTarget best_simd_target() {
    // Asking is slow in a virtual machine.
    static const SimdTarget best = target_of_processor();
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
