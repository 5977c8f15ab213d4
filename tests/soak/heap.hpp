// How a soak test tells a leak from a game's own ups and downs.
#pragma once

#include <malloc.h>

#include <boost/test/unit_test.hpp>
#include <cstddef>

// A sanitizer has its own heap, and finds leaks itself.
inline constexpr bool is_sanitized = __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);

inline std::size_t bytes_in_use() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/// `play_a_stretch` gives the most memory that was in use meanwhile, which may rise by `slack` bytes.
void check_that_memory_stays_flat(std::size_t slack, auto play_a_stretch) {
    const std::size_t early = play_a_stretch(), late = play_a_stretch();
    BOOST_TEST_MESSAGE("peak bytes: " << early << ", and then " << late);
    if (is_sanitized || late <= early + slack) return;
    // A busy moment may make a buffer double once, but a leak goes on.
    const std::size_t latest = play_a_stretch();
    BOOST_TEST(latest <= late + slack / 16);
}
