export module mindstack.simulation:tick_job;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import mindstack.agents;
import mindstack.mind;
import mindstack.brain;
import mindstack.senses;

export namespace mindstack {

/// One job's share of a tick: a run of whole chunks, which it takes through the steps on any thread.
class alignas(64) TickJob {
public:
    /// The steps that are left for `think` to take, a block of agents at a time.
    struct Steps {
        bool looks = false, scores = false;
        bool asks_later = false; ///< Queries wait for the host as rows.
    };

    inline explicit TickJob(Storage& storage) : thinker_(storage) {}

    inline Thinker& thinker() { return thinker_; }
    inline const Thinker& thinker() const { return thinker_; }
    inline BrainScoring& scoring() { return scoring_; }
    inline std::span<Glimpse> glimpses() { return glimpses_; }

    /// Starts a tick with the slots from `first` up to `last`.
    void start(Slot first, Slot last);
    /// Finds the agents that are due at `now` and have eyes or need a score. It changes nothing in the World.
    void find_due(double now);
    /// Adds those of them that need a neighbor list, each with its archetype, to the tick's.
    void ask_for_lists(std::vector<Slot>& listed, std::vector<std::uint16_t>& rule_of);
    void look(const NeighborLists& lists);
    void score(const NeighborLists& lists);
    void think(const NeighborLists& lists, Steps steps);

private:
    void look(std::span<const DueAgent> agents, const NeighborLists& lists);
    /// `row` is the agent's place in `due_`, or `no_index`.
    void think(Slot slot, std::uint32_t row, const NeighborLists& lists, bool asks_later);
    void supervise(bool is_scored);
    std::span<const Glimpse> take_glimpses(Slot slot);

    Thinker thinker_;
    BrainScoring scoring_{thinker_};
    Slot first_ = 0, last_ = 0;
    std::vector<DueAgent> due_;
    std::vector<Slot> listed_;
    std::vector<std::uint16_t> rule_of_;
    std::vector<Glimpse> glimpses_; ///< In order of agent.
    std::size_t next_glimpse_ = 0;
};

} // namespace mindstack
