#include "kd_tree.hpp"

#include <nanoflann.hpp>
#include <utility>

namespace {

struct Cloud {
    const float* points;
    std::size_t count;

    std::size_t kdtree_get_point_count() const { return count; }
    float kdtree_get_pt(std::size_t index, std::size_t axis) const { return points[3 * index + axis]; }
    template <class Box>
    bool kdtree_get_bbox(Box&) const {
        return false;
    }
};

} // namespace

// As its manual advises: the simple metric and a fixed dimension for points in space, a leaf size from 10 to 50, no
// sorting, and one vector of matches for all queries.
void bench::run_nanoflann(const float* points, std::size_t count, float radius, PeerLists& lists) {
    using Tree =
        nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 3, std::uint32_t>;
    const Cloud cloud{points, count};
    const Tree tree(3, cloud, {24}); // This builds it.
    const nanoflann::SearchParams unsorted(0, 0, false);
    std::vector<std::pair<std::uint32_t, float>> matches;
    lists.clear();
    for (std::size_t point = 0; point < count; ++point) {
        tree.radiusSearch(points + 3 * point, radius * radius, matches, unsorted);
        for (const auto& [other, distance] : matches)
            if (other != point) lists.entries.push_back(other);
        lists.ends.push_back(lists.entries.size());
    }
}
