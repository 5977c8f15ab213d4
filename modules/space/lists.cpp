module mindstack.space;

import mindstack.std;
import mindstack.core;

namespace mindstack {
namespace {

/// Returns how many are left. It has no branch on the slots, which would often be mispredicted.
std::size_t keep_present(std::span<Slot> slots) {
    std::size_t kept = 0;
    for (const Slot slot : slots) {
        slots[kept] = slot;
        kept += slot != no_index ? 1 : 0;
    }
    return kept;
}

} // namespace

void check_entries(std::size_t lists, std::size_t entries, std::size_t entry_limit) {
    if (entries > entry_limit || entries > no_index)
        throw Error(ErrorCode::limit,
                    cat("the neighbor lists of ", lists, " agents would hold more than ",
                        std::min<std::size_t>(entry_limit, no_index),
                        " entries; set max_neighbors, use a smaller neighbor radius, or spread the agents out"));
}

void NeighborLists::translate(std::span<const Slot> slots) {
#pragma GCC unroll 8
    for (Slot& neighbor : std::span(storage_).first(entries_)) neighbor = slots[neighbor];
    for (Slot& neighbor : shared_) neighbor = slots[neighbor];
}

void NeighborLists::drop_missing() {
    entries_ = 0;
    for (List& list : lists_) {
        list.size = keep_present({storage_.data() + list.first, list.size});
        entries_ += list.size;
    }
    shared_.resize(keep_present(shared_));
}

} // namespace mindstack
