export module mindstack.world:listing;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import mindstack.agents;
import mindstack.mind;
import mindstack.simulation;

namespace mindstack {

/// Provides the memory for neighbor lists, once the total number of `entries` is known. Return a span of that size, or
/// an empty span if you only wanted the number. If it throws, nothing is written.
export template <class Entry>
using NeighborRoom = std::function<std::span<Entry>(std::size_t entries)>;

/// Writes many agents' neighbor lists into the host's memory, one after another. It keeps its own for the next call.
class Listing {
public:
    void write_all(Storage& storage, Jobs& jobs, std::span<std::uint32_t> offsets, const NeighborRoom<AgentId>& room);
    Skipped write_rows(Storage& storage, Jobs& jobs, std::span<const AgentId> agents, std::span<std::uint32_t> offsets,
                       const NeighborRoom<std::uint32_t>& room);

private:
    /// Makes the lists of `slots_`.
    void find(Storage& storage, Jobs& jobs);
    /// Lays the lists end to end, in `starts_`.
    void place_lists(const Storage& storage);
    /// Fills in `slots_` and `row_of_`.
    Skipped number_rows(const Population& population, std::span<const AgentId> agents);

    std::vector<Slot> slots_;
    std::vector<std::uint16_t> rule_of_;
    std::vector<std::uint32_t> row_of_; ///< By slot.
    std::vector<std::uint32_t> starts_; ///< Of each list, and one more for the end.
    NeighborLists lists_{Landmarks::shared};
};

} // namespace mindstack
