export module mindstack.expressions:landmarks;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import mindstack.agents;
import :expression;

export namespace mindstack {

/// Adds to some agents' lists only those of the shared landmarks that could pass one of their tests.
class WantedLandmarks {
public:
    /// A request has a `slot`, its `neighbors`, and says whether it `has_own_stances`. Its list is `list_of(place)`.
    /// The longer lists are valid until the next call.
    template <class Request, class ListOf>
    void add_to(std::vector<Request>& requests, std::span<const NeighborTest> tests, const Population& agents,
                const NeighborLists& lists, ListOf list_of) {
        if (tests.empty() || lists.landmarks().empty()) return;
        Askers askers;
        std::size_t entries = 0;
        for (const Request& request : requests) {
            askers.add(agents.factions[request.slot], request.has_own_stances);
            entries += request.neighbors.size();
        }
        pick(lists.landmarks(), tests, agents, askers);
        if (picked_.empty()) return;
        joined_.resize(std::max(joined_.size(), entries + requests.size() * picked_.size()));
        Slot* end = joined_.data();
        for (std::size_t at = 0; at < requests.size(); ++at) {
            if (list_of(at) == no_index || lists.shared(list_of(at)).empty()) continue;
            Slot* const first = end;
            end = std::ranges::copy(picked_, std::ranges::copy(requests[at].neighbors, first).out).out;
            requests[at].neighbors = {first, end};
        }
    }

private:
    /// The factions of the requests' agents, each once.
    struct Askers {
        std::array<bool, Schema::max_factions> is_listed{};
        std::array<std::uint8_t, Schema::max_factions> factions{};
        std::size_t count = 0;
        bool go_by_faction = true;

        inline void add(std::uint8_t faction, bool has_own_stances) {
            if (!std::exchange(is_listed[faction], true)) factions[count++] = faction;
            go_by_faction = go_by_faction && !has_own_stances;
        }
    };

    void pick(std::span<const Slot> landmarks, std::span<const NeighborTest> tests, const Population& agents,
              const Askers& askers);

    std::vector<Slot> picked_, joined_;
};

} // namespace mindstack
