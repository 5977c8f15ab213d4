// The peer that neighbor searches are measured against.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace bench {

/// A peer's lists, one after another.
struct PeerLists {
    std::vector<std::uint32_t> entries;
    std::vector<std::size_t> ends;

    void clear() {
        entries.clear();
        ends.clear();
    }
};

/// Builds nanoflann's tree of `count` points, each x, y and z, and lists the neighbors of every one.
void run_nanoflann(const float* points, std::size_t count, float radius, PeerLists& lists);

} // namespace bench
