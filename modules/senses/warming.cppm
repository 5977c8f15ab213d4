export module mindstack.senses:warming;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;

// In a crowd, an agent's data is seldom in the cache when its turn comes. Fetching it for many agents, a level of
// pointers at a time, overlaps the waits for memory that would otherwise be most of the work. It changes no result.
export namespace mindstack {

/// Whether the agents are too many to stay in the cache.
inline bool needs_warming(const Storage& storage) { return storage.agents.count() > 1024; }

template <class T>
void prefetch(const T& object) {
    constexpr std::size_t cache_line = 64;
    const auto* const bytes = reinterpret_cast<const char*>(&object);
    for (std::size_t at = 0; at < sizeof(T) - 1; at += cache_line) __builtin_prefetch(bytes + at);
    __builtin_prefetch(bytes + sizeof(T) - 1);
}

template <class Node>
void prefetch(const Pool<Node>& pool, std::uint32_t node) {
    if (node != no_index) prefetch(pool[node]);
}

/// Its first node and its last.
template <class Node>
void prefetch(const Pool<Node>& pool, List nodes) {
    prefetch(pool, nodes.first);
    if (nodes.last != nodes.first) prefetch(pool, nodes.last);
}

/// It reads the first node, which should have been fetched.
template <class Node>
void prefetch_second(const Pool<Node>& pool, List nodes) {
    if (nodes.first != nodes.last) prefetch(pool, pool[nodes.first].next);
}

/// Fetches the Mind, top Frame and Faculties of each `slot_of(item)`, which may be any number. Then it makes a pass
/// with each of `deeper(slot, chunk, faculties)` over those that have Faculties.
template <class Item, class SlotOf, class... Deeper>
void warm_minds(const Storage& storage, std::span<const Item> items, SlotOf slot_of, Deeper... deeper) {
    if (!needs_warming(storage)) return;
    const auto pass = [&, slots = storage.agents.slots()](auto visit) {
        for (const Item& item : items)
            if (const Slot slot = slot_of(item); slot < slots) visit(slot);
    };
    pass([&](Slot slot) { prefetch(storage.minds[slot]); });
    pass([&](Slot slot) {
        prefetch(storage.chunk_of(slot).frames, storage.minds[slot].top);
        prefetch(storage.chunk_of(slot).faculties, storage.minds[slot].faculties);
    });
    const auto go_deeper = [&](auto visit) {
        pass([&](Slot slot) {
            if (const Faculties* faculties = storage.faculties_of(slot))
                visit(slot, storage.chunk_of(slot), *faculties);
        });
    };
    (go_deeper(deeper), ...);
}

/// Walks one list of each of these agents, to its end or to the node that `is_sought`. It walks many side by side.
template <class Node, class IsSought>
void warm_lists(const Storage& storage, std::span<const Slot> agents, List Faculties::* list, Pool<Node> Chunk::* pool,
                IsSought is_sought) {
    if (!needs_warming(storage)) return;
    std::array<std::pair<const Pool<Node>*, std::uint32_t>, 32> walks;
    for (std::size_t next = 0, count = 0; next < agents.size() || count != 0;) {
        for (; next < agents.size() && count < walks.size(); ++next)
            if (const Faculties* faculties = storage.faculties_of(agents[next]);
                faculties != nullptr && !(faculties->*list).empty())
                walks[count++] = {&(storage.chunk_of(agents[next]).*pool), (faculties->*list).first};
        for (const auto [nodes, at] : std::span(walks).first(std::exchange(count, 0))) {
            const Node& node = (*nodes)[at];
            if (node.next == no_index || is_sought(node)) continue;
            prefetch((*nodes)[node.next]);
            walks[count++] = {nodes, node.next};
        }
    }
}

inline void warm_signals(const Storage& storage, std::span<const Slot> agents) {
    warm_lists(storage, agents, &Faculties::signals, &Chunk::signals, [](const PendingSignal&) { return false; });
}

/// Calls `act(row)` for each of some ids of tasks or queries, whose agents it warms a stretch at a time.
template <class Id, class Act, class... Deeper>
void each_warmed(const Storage& storage, std::span<const Id> ids, Act act, Deeper... deeper) {
    constexpr std::size_t stretch = 64;
    for (std::size_t first = 0; first < ids.size(); first += stretch) {
        const std::size_t end = std::min(first + stretch, ids.size());
        warm_minds(storage, ids.subspan(first, end - first), [](Id id) { return static_cast<Slot>(id); }, deeper...);
        for (std::size_t row = first; row < end; ++row) act(row);
    }
}

} // namespace mindstack
