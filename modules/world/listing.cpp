module mindstack.world;

import mindstack.std;
import mindstack.space;
import :calls;

namespace mindstack {
namespace {

/// Lists lie in the order of their cells, so the next one is anywhere in memory.
constexpr std::size_t lists_ahead = 16;
/// Fewer lists do not pay for waking a thread.
constexpr std::size_t lists_for_a_thread = 8192;

void check_offsets(std::span<std::uint32_t> offsets, std::size_t agents) {
    if (!offsets.empty() && offsets.size() != agents + 1)
        refuse_argument(cat("the lists of ", agents, " agents need ", agents + 1, " offsets, not ", offsets.size()));
}

/// Gives `take` the neighbors of some lists, in order and in long stretches. Short lists are put together in the
/// cache, in whole blocks, since a loop for each would mispredict its end.
template <class Take>
void stream(const NeighborLists& lists, std::size_t first, std::size_t last, Take take) {
    constexpr std::size_t block = NeighborLists::overrun, room = 1024;
    std::array<Slot, room + block> gathered;
    std::size_t count = 0;
    const auto flush = [&] { take(std::span<const Slot>(gathered.data(), std::exchange(count, 0))); };
    for (std::size_t query = first; query < last; ++query) {
        const Slot* const coming = lists[std::min(query + lists_ahead, last - 1)].data();
        for (const std::size_t at : {std::size_t{0}, block / 2, block - 1}) __builtin_prefetch(coming + at);
        const std::span<const Slot> own = lists[query], shared = lists.shared(query);
        if (count + own.size() + shared.size() > room) flush();
        if (own.size() + shared.size() > room) {
            take(own);
            take(shared);
            continue;
        }
        std::size_t at = 0;
        do std::memcpy(gathered.data() + count + at, own.data() + at, block * sizeof(Slot));
        while ((at += block) < own.size());
        count += own.size();
        std::ranges::copy(shared, gathered.data() + count);
        count += shared.size();
    }
    flush();
}

/// Asks for the room, and has `put(slots, out)` fill it. `starts` tells where each list goes.
template <class Entry, class Put>
void write(const NeighborLists& lists, std::span<const std::uint32_t> starts, const NeighborRoom<Entry>& room,
           Jobs& jobs, Put put) {
    if (!room) refuse_argument("the function that gives room for the neighbors is empty");
    const std::span<Entry> out = room(starts.back());
    if (out.empty()) return;
    if (out.size() < starts.back())
        refuse_argument(cat("there are ", starts.back(), " neighbors, but room for ", out.size()));
    Pieces(lists.size(), jobs, lists_for_a_thread).run(jobs, [&](std::uint32_t, std::size_t first, std::size_t last) {
        Entry* next = out.data() + starts[first];
        stream(lists, first, last, [&](std::span<const Slot> slots) {
            put(slots, next);
            next += slots.size();
        });
    });
}

} // namespace

void Listing::write_all(Storage& storage, Jobs& jobs, std::span<std::uint32_t> offsets,
                        const NeighborRoom<AgentId>& room) {
    const Population& population = storage.agents;
    check_offsets(offsets, population.count());
    slots_.resize(population.count());
    // Agents that were spawned with no removal between them share a generation, which then needs no looking up.
    std::uint32_t bits_of_any = 0, bits_of_all = ~std::uint32_t{0};
    Slot* next = slots_.data();
    const auto add = [&](Slot slot) {
        *next++ = slot;
        bits_of_any |= population.generations[slot];
        bits_of_all &= population.generations[slot];
    };
    if (population.count() == population.slots())
        for (Slot slot = 0; slot < slots_.size(); ++slot) add(slot);
    else
        population.live.each(add);
    find(storage, jobs);
    place_lists(storage);
    write(lists_, starts_, room, jobs, [&](std::span<const Slot> slots, AgentId* out) {
        if (bits_of_any == bits_of_all)
            std::ranges::transform(slots, out, [=](Slot slot) { return make_agent_id(slot, bits_of_all); });
        else
            std::ranges::transform(slots, out, [&](Slot slot) { return population.id(slot); });
    });
    std::copy_n(starts_.begin(), offsets.size(), offsets.begin());
}

Skipped Listing::write_rows(Storage& storage, Jobs& jobs, std::span<const AgentId> agents,
                            std::span<std::uint32_t> offsets, const NeighborRoom<std::uint32_t>& room) {
    check_offsets(offsets, agents.size());
    Skipped skipped = number_rows(storage.agents, agents);
    find(storage, jobs);
    const bool lists_everyone = slots_.size() == storage.agents.count();
    const bool rows_are_slots =
        slots_.size() == storage.agents.slots() && skipped.empty() && std::ranges::is_sorted(slots_);
    if (!rows_are_slots) lists_.translate(row_of_);
    if (!lists_everyone) lists_.drop_missing();
    place_lists(storage);
    write(lists_, starts_, room, jobs,
          [](std::span<const Slot> rows, std::uint32_t* out) { std::ranges::copy(rows, out); });
    // A removed agent has an empty list.
    for (std::size_t row = 0, passed = 0; row < offsets.size(); ++row) {
        offsets[row] = starts_[row - passed];
        if (passed < skipped.size() && skipped[passed] == row) ++passed;
    }
    return skipped;
}

Skipped Listing::number_rows(const Population& population, std::span<const AgentId> agents) {
    if (agents.size() >= no_index) refuse_argument("row numbers have 32 bits, and there are too many agents for that");
    row_of_.assign(population.slots(), no_index);
    slots_.resize(agents.size());
    Slot* next = slots_.data();
    Skipped skipped = each_alive(population, agents, [&](std::size_t row, Slot slot) {
        if (row_of_[slot] != no_index)
            refuse_argument(cat(population.describe(agents[row]), " is in both row ", row_of_[slot], " and row ", row));
        row_of_[slot] = static_cast<std::uint32_t>(row);
        *next++ = slot;
    });
    slots_.resize(agents.size() - skipped.size());
    return skipped;
}

void Listing::find(Storage& storage, Jobs& jobs) {
    rule_of_.resize(slots_.size());
    std::ranges::transform(slots_, rule_of_.begin(), [&](Slot slot) { return storage.minds[slot].archetype; });
    storage.neighborhood.find_all(slots_, rule_of_, storage.settings.max_neighbor_entries, jobs, lists_);
}

void Listing::place_lists(const Storage& storage) {
    starts_.resize(lists_.size() + 1);
    std::size_t entries = 0;
    for (std::size_t query = 0; query < lists_.size(); ++query) {
        entries += lists_[query].size() + lists_.shared(query).size();
        starts_[query + 1] = static_cast<std::uint32_t>(entries);
    }
    check_entries(lists_.size(), entries, storage.settings.max_neighbor_entries);
}

} // namespace mindstack
