// Highway 1.0.3 shuffles bytes one at a time on WebAssembly, for the sake of engines from before 2021. The kernels'
// Compress rests on that shuffle, so they get this overload, which uses the instruction.
#pragma once

#include <hwy/highway.h>

#if HWY_TARGET == HWY_WASM
namespace hwy::N_WASM {

template <typename T, size_t N>
HWY_API Vec128<T, N> TableLookupBytes(const Vec128<T, N> bytes, const Vec128<T, N> from) {
    return Vec128<T, N>{wasm_i8x16_swizzle(bytes.raw, from.raw)};
}

} // namespace hwy::N_WASM
#endif
