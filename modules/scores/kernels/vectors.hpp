// Shorthands for the kernels. The file that includes this first defines MINDSTACK_MOST_LANES.
#pragma once
#include "kernels.hpp"

#include <hwy/highway.h>

namespace mindstack::brain_kernels::MINDSTACK_KERNELS {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, MINDSTACK_MOST_LANES> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
constexpr hn::RebindToUnsigned<decltype(floats)> slots;
constexpr std::size_t lanes = hn::MaxLanes(floats);
using Floats = hn::Vec<decltype(floats)>;

constexpr float infinity = std::numeric_limits<float>::infinity();

HWY_INLINE Floats all(float number) { return hn::Set(floats, number); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(floats, from); }
HWY_INLINE auto load(const std::uint32_t* from) { return hn::LoadU(slots, from); }
HWY_INLINE void store(Floats numbers, float* to) { hn::StoreU(numbers, floats, to); }
HWY_INLINE void store(hn::Vec<decltype(slots)> numbers, std::uint32_t* to) { hn::StoreU(numbers, slots, to); }

} // namespace
} // namespace mindstack::brain_kernels::MINDSTACK_KERNELS
