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

void sort_slots(std::span<Slot> slots) {
    if (std::ranges::is_sorted(slots)) return;
    // For a short list, counting the lower slots with vectors is several times as quick as a sort's branches.
    constexpr std::size_t few = 64, block = 8;
    if (slots.size() > few) {
        std::ranges::sort(slots);
        return;
    }
    std::array<std::int32_t, few> given;
    given.fill(std::numeric_limits<std::int32_t>::max());
    std::ranges::transform(slots, given.begin(), [](Slot slot) { return static_cast<std::int32_t>(slot); });
    const std::size_t padded = (slots.size() + block - 1) / block * block;
    for (const std::int32_t slot : std::span(given).first(slots.size())) {
        std::uint32_t lower = 0;
        for (const std::int32_t other : std::span(given).first(padded)) lower += other < slot ? 1 : 0;
        slots[lower] = static_cast<Slot>(slot);
    }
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
