export module mindstack.agents:neighborhood;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import :population;

export namespace mindstack {

/// Finds who is near whom in a Population that changes.
///
/// A tick's lists come from one Grid of everyone, which is built again if anything has changed. But changes and single
/// questions may take turns, and building it for each question would cost the square of the number of agents. They are
/// then answered from layers: Grids of rising size, in which those that have changed are passed over and found in a
/// smaller one.
///
/// In a crowd, a frame often has far fewer questions than agents. The layers then outlast the host's moving everyone: a
/// copy stays in use while its agent is within a leeway of it, and questions reach that much further and test again.
class Neighborhood {
public:
    /// The rules and the numbers of agents are by archetype. All three arguments must outlive it.
    Neighborhood(const Population& agents, const std::vector<NeighborRule>& rules,
                 const std::vector<std::uint32_t>& head_counts);

    /// Call it when an agent is added or removed, has moved, or has other tags.
    void note_change(Slot slot);
    /// The same for each of these that is alive.
    void note_changes(std::span<const AgentId> agents);
    /// The same, if only their positions have changed.
    void note_moves(std::span<const AgentId> agents);
    void note_all_changed();

    /// Whether building a Grid of everyone is costly enough to be avoided.
    inline bool is_crowd() const { return agents_.count() >= 8192; }

    /// As `Grid::find_all`, for live agents. The order of a list follows from the Population alone.
    void find_all(std::span<const Slot> slots, std::span<const std::uint16_t> rule_of, std::size_t entry_limit,
                  Jobs& jobs, NeighborLists& out);
    /// Many threads may call it at once, while nothing changes. The order is that of `find_all`, except in a crowd,
    /// where it is as in `find`.
    void find_in_tick(Slot slot, const NeighborRule& rule, std::vector<Slot>& out);

    /// As `Grid::find`, on the calling thread. The order depends on earlier calls, so sort the list before it can show.
    void find(Vec3 centre, Slot self, const NeighborRule& rule, std::vector<Slot>& out, Jobs* jobs = nullptr);

private:
    /// A Grid of copies of some agents, which it numbers from 0 in order of slot.
    struct Layer {
        std::vector<Slot> slots;
        std::vector<Vec3> positions;
        std::vector<std::uint64_t> tags;
        Grid grid;

        /// `no_index` if the slot is not among them.
        Slot number_of(Slot slot) const;
    };

    std::span<const float> radii_in_use();
    /// From its slots.
    void build(Layer& layer, Jobs& jobs);
    void update_whole(Jobs& jobs);
    void find_in_whole(Vec3 centre, Slot self, const NeighborRule& rule, std::vector<Slot>& out) const;

    bool is_whole_quicker(const NeighborRule& rule);
    void loosen(Slot slot);
    void loosen_strays_of(std::size_t level);
    void loosen_strays(const NeighborRule& rule);
    void sit_out_moves();
    void update_layers(Jobs& jobs);
    void drop_layers();
    void find_in_layer(std::size_t level, Vec3 centre, Slot self, NeighborRule rule, std::vector<Slot>& out);
    void find_in_moved_layer(std::size_t level, Vec3 centre, Slot self, NeighborRule rule, std::vector<Slot>& out);
    void find_in_layers(Vec3 centre, Slot self, const NeighborRule& rule, std::vector<Slot>& out);

    const Population& agents_;
    const std::vector<NeighborRule>& rules_;
    const std::vector<std::uint32_t>& head_counts_;
    std::vector<float> radii_;
    std::vector<Slot> numbers_, gathered_;

    Layer whole_; ///< Unless the Population is sparse, it has no copies, and its Grid reads the columns.
    std::atomic<bool> whole_is_current_ = false;
    std::mutex tick_mutex_;
    std::size_t changes_ = 0; ///< Since the whole was built.

    bool has_layers_ = false;
    std::vector<std::unique_ptr<Layer>> layers_; ///< By level, the smallest first.
    std::vector<std::uint8_t> level_of_;         ///< By slot: the layer whose copy is right.
    std::vector<Slot> loose_;                    ///< Those that have changed since they were last put in a layer.
    std::size_t passed_over_ = 0;                ///< How many outdated copies questions have met.
    std::size_t search_cost_ = 0; ///< The questions since the last change or move, and the copies that they have met.

    float leeway_ = 0; ///< How far an agent may be from its copy, along each axis. 0 until a crowd moves.
    bool has_unchecked_moves_ = false;
    std::uint32_t moves_outlasted_ = 0;  ///< By the present layers.
    std::uint32_t moves_to_sit_out_ = 0; ///< For so many more, layers are not worth building.
};

} // namespace mindstack
