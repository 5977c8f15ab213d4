// How a folder reaches its kernels, which are compiled once for each SimdTarget into a namespace of that name.
#pragma once

/// Declares a table of functions that each target defines.
#define MINDSTACK_DECLARE_KERNELS(declaration)                                                                         \
    namespace portable {                                                                                               \
    extern const declaration;                                                                                          \
    }                                                                                                                  \
    namespace sse4 {                                                                                                   \
    extern const declaration;                                                                                          \
    }                                                                                                                  \
    namespace avx2 {                                                                                                   \
    extern const declaration;                                                                                          \
    }                                                                                                                  \
    namespace avx512 {                                                                                                 \
    extern const declaration;                                                                                          \
    }

// These give the table of that name for a SimdTarget. The first is for a folder that gains nothing from AVX-512.
#ifdef MINDSTACK_HAS_X86_KERNELS
#define MINDSTACK_KERNELS_UP_TO_AVX2(target, folder, name)                                                             \
    ((target) >= SimdTarget::avx2   ? folder::avx2::name                                                               \
     : (target) == SimdTarget::sse4 ? folder::sse4::name                                                               \
                                    : folder::portable::name)
#define MINDSTACK_KERNELS_UP_TO_AVX512(target, folder, name)                                                           \
    ((target) == SimdTarget::avx512 ? folder::avx512::name : MINDSTACK_KERNELS_UP_TO_AVX2(target, folder, name))
#else
#define MINDSTACK_KERNELS_UP_TO_AVX2(target, folder, name) (static_cast<void>(target), folder::portable::name)
#define MINDSTACK_KERNELS_UP_TO_AVX512 MINDSTACK_KERNELS_UP_TO_AVX2
#endif
