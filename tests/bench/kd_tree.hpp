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

/// For points with an x, a y and a z.
template <class Point>
float distance_squared(Point a, Point b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
}

/// Builds nanoflann's tree of `count` points, each x, y and z, and lists the neighbors of every one.
void run_nanoflann(const float* points, std::size_t count, float radius, PeerLists& lists);

} // namespace bench
