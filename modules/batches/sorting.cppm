export module mindstack.batches:sorting;

import mindstack.std;
import mindstack.core;
import mindstack.agents;

namespace mindstack {

/// Agents that wait for batches finish their thinks out of turn. This puts what they send back in agent order, so that
/// the Commit and the host cannot tell.
class OutboxSorter {
public:
    OutboxSorter();

    /// Sets aside all that the outbox holds. Until `finish`, it drops no row as that comes, since which are dropped
    /// must not depend on their order.
    void start(Outbox& outbox);
    /// What has been added since the last call goes in the place of that agent, after all that is there already.
    /// Once the outbox is far over its limits, this drops the last agents' rows, as `finish` would.
    void assign(Outbox& outbox, Slot slot);
    void finish(Outbox& outbox);

private:
    using Sizes = std::array<std::size_t, std::tuple_size_v<decltype(ordered_lists)>>;
    struct Stretch {
        Slot slot = 0;
        std::uint32_t number = 0; ///< It lies between these `ends_` and the next.

        template <class Row>
        std::span<const Row> part_of(std::span<const Row> rows, std::span<const Sizes> ends, std::size_t list) const {
            return rows.first(ends[number + 1].at(list)).subspan(ends[number].at(list));
        }
        friend auto operator<=>(const Stretch&, const Stretch&) = default;
    };

    void end_stretch(const Sizes& sizes, Slot slot);
    void drop_surplus(Outbox& outbox);

    Outbox spare_;
    std::vector<Stretch> stretches_;
    std::vector<Sizes> ends_;
};

} // namespace mindstack
