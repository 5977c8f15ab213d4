export module mindstack.chunks:slot_lists;

import mindstack.std;
import mindstack.core;

export namespace mindstack {

/// How many consecutive slots share one Chunk.
inline constexpr std::uint32_t chunk_slots = 256;

/// An array of plain items for each slot of a Chunk. It takes no memory until one of them has an item, and the agent
/// needs no field to find its own. An insertion may move the arrays of all the slots.
template <class Item>
class SlotLists {
    static_assert(std::is_trivially_copyable_v<Item>);

public:
    /// True only if no slot has an item.
    bool is_unused() const { return runs_.empty(); }
    std::span<Item> of(Slot slot) {
        if (is_unused()) return {};
        return {items_.data() + runs_[slot % chunk_slots].first, runs_[slot % chunk_slots].size};
    }
    std::span<const Item> of(Slot slot) const {
        if (is_unused()) return {};
        return {items_.data() + runs_[slot % chunk_slots].first, runs_[slot % chunk_slots].size};
    }

    Item& insert(Slot slot, std::size_t at, const Item& item) {
        resize(slot, static_cast<std::uint32_t>(of(slot).size()) + 1);
        const std::span<Item> items = of(slot);
        std::copy_backward(items.begin() + static_cast<std::ptrdiff_t>(at), items.end() - 1, items.end());
        return items[at] = item;
    }
    Item& push_back(Slot slot, const Item& item) { return insert(slot, of(slot).size(), item); }

    void erase(Slot slot, const Item& item) {
        std::copy(&item + 1, std::as_const(*this).of(slot).data() + of(slot).size(),
                  of(slot).data() + (&item - of(slot).data()));
        --runs_[slot % chunk_slots].size;
    }
    template <class Predicate>
    void erase_if(Slot slot, Predicate matches) {
        const std::span<Item> items = of(slot);
        if (items.empty()) return;
        runs_[slot % chunk_slots].size =
            static_cast<std::uint32_t>(std::remove_if(items.begin(), items.end(), matches) - items.begin());
    }
    void clear(Slot slot) {
        if (!is_unused()) runs_[slot % chunk_slots].size = 0;
    }

    /// Empties every array, keeping the memory.
    void reset() {
        runs_.clear();
        items_.clear();
    }
    void dump(Writer& out) const {
        for (Slot slot = 0; slot < runs_.size(); ++slot) {
            if (runs_[slot].size == 0) continue;
            out.write(runs_[slot].size, slot);
            out.write_raw(of(slot).data(), of(slot).size_bytes());
        }
        out.write(std::uint32_t{0});
    }
    void undump(Reader& in) {
        reset();
        for (auto size = in.next<std::uint32_t>(); size != 0; in.read(size)) {
            const auto slot = in.next<Slot>();
            resize(slot, size);
            std::memcpy(static_cast<void*>(of(slot).data()), in.read_raw(size * sizeof(Item)).data(),
                        size * sizeof(Item));
        }
    }

private:
    struct Run {
        std::uint32_t first = 0, size = 0, room = 0;
    };

    /// A run that outgrows its room moves to the end with twice as much, so at most half of the items are left behind.
    void resize(Slot slot, std::uint32_t size) {
        constexpr std::uint32_t least_room = 2;
        runs_.resize(chunk_slots);
        Run& run = runs_[slot % chunk_slots];
        if (size > run.room) {
            const auto first = static_cast<std::uint32_t>(items_.size());
            run.room = std::max(least_room, std::bit_ceil(size));
            items_.reserve(std::bit_ceil(std::max(first + run.room, least_room * chunk_slots)));
            items_.resize(first + run.room);
            std::copy_n(items_.data() + run.first, run.size, items_.data() + first);
            run.first = first;
        }
        run.size = size;
    }

    std::vector<Run> runs_;
    std::vector<Item> items_;
};

} // namespace mindstack
