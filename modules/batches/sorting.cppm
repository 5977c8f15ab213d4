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

    /// Sets aside all that the outbox holds. Until `finish`, it has no limits, since which rows are dropped must not
    /// depend on the order in which they come.
    void start(Outbox& outbox);
    /// What has been added since the last call goes in the place of that agent, after all that is there already.
    void assign(const Outbox& outbox, Slot slot);
    void finish(Outbox& outbox);

private:
    using Sizes = std::array<std::size_t, std::tuple_size_v<decltype(ordered_lists)>>;
    struct Stretch {
        Slot slot = 0;
        std::uint32_t number = 0; ///< It lies between these `ends_` and the next.

        friend auto operator<=>(const Stretch&, const Stretch&) = default;
    };

    Outbox spare_;
    std::vector<Stretch> stretches_;
    std::vector<Sizes> ends_;
};

} // namespace mindstack
