export module mindstack.mind:own_data;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :state;

export namespace mindstack {

/// The values, tags, route and neighbors of the Thinker's agent. It sees its own changes at once, while others see them
/// only after the Think step.
class OwnData {
public:
    inline explicit OwnData(Thinker& thinker) : thinker_(thinker) {}

    float value(std::uint32_t column) const;
    void set_value(std::uint32_t column, double number);
    std::uint64_t tags() const;
    void set_tags(std::uint64_t bits, bool present);
    /// Its changes that are not yet in the columns, oldest first. They are the last ones of the outbox.
    std::span<const SelfWrite> writes() const;

    /// Makes the place where the agent stands its home.
    void make_home();
    /// Valid until the next call.
    std::span<const Vec3> route();

    /// They are searched for once in a think, unless the tick has listed them. No result may depend on their order.
    std::span<const Slot> neighbors();
    /// In an order that follows from the Population alone, and valid until the next call.
    std::span<const AgentId> neighbors(NeighborFilter filter);
    std::span<const AgentId> neighbors(TagFilter filter, std::optional<Stance> stance);
    inline void set_neighbors(std::span<const Slot> listed) { neighbors_ = listed; }
    inline void forget_neighbors() { neighbors_.reset(); }

    /// It differs after a change to what the agent senses, remembers, has claimed or thinks of others.
    inline std::uint32_t changes() const { return changes_; }
    inline void note_change() { ++changes_; }
    /// The same for its stances alone.
    inline std::uint32_t stance_changes() const { return stance_changes_; }
    inline void note_new_stance() { ++stance_changes_; }

private:
    Thinker& thinker_;
    std::optional<std::span<const Slot>> neighbors_;
    std::vector<Slot> neighbor_slots_, picked_;
    std::vector<AgentId> neighbor_ids_;
    std::vector<Vec3> route_;
    std::uint32_t changes_ = 0, stance_changes_ = 0;
};

} // namespace mindstack
