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
    bool is_unused() const { return !held_ || held_->runs.empty(); }
    std::span<Item> of(Slot slot) {
        if (is_unused()) return {};
        return {held_->items.data() + held_->runs[slot % chunk_slots].first, held_->runs[slot % chunk_slots].size};
    }
    std::span<const Item> of(Slot slot) const {
        if (is_unused()) return {};
        return {held_->items.data() + held_->runs[slot % chunk_slots].first, held_->runs[slot % chunk_slots].size};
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
        --held_->runs[slot % chunk_slots].size;
    }
    template <class Predicate>
    void erase_if(Slot slot, Predicate matches) {
        const std::span<Item> items = of(slot);
        if (items.empty()) return;
        held_->runs[slot % chunk_slots].size =
            static_cast<std::uint32_t>(std::remove_if(items.begin(), items.end(), matches) - items.begin());
    }
    void clear(Slot slot) {
        if (!is_unused()) held_->runs[slot % chunk_slots].size = 0;
    }

    /// Empties every array, keeping the memory.
    void reset() {
        if (!held_) return;
        held_->runs.clear();
        held_->items.clear();
    }
    void dump(Writer& out) const {
        for (Slot slot = 0; !is_unused() && slot < chunk_slots; ++slot) {
            if (held_->runs[slot].size == 0) continue;
            out.write(held_->runs[slot].size, slot);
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
        if (!held_) held_ = std::make_unique<Held>();
        held_->runs.resize(chunk_slots);
        Run& run = held_->runs[slot % chunk_slots];
        if (size > run.room) {
            const auto first = static_cast<std::uint32_t>(held_->items.size());
            run.room = std::max(least_room, std::bit_ceil(size));
            held_->items.reserve(std::bit_ceil(std::max(first + run.room, least_room * chunk_slots)));
            held_->items.resize(first + run.room);
            std::copy_n(held_->items.data() + run.first, run.size, held_->items.data() + first);
            run.first = first;
        }
        run.size = size;
    }

    struct Held {
        std::vector<Run> runs;
        std::vector<Item> items;
    };
    std::unique_ptr<Held> held_;
};

} // namespace mindstack
