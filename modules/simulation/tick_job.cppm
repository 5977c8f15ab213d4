export module mindstack.simulation:tick_job;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import mindstack.agents;
import mindstack.mind;
import mindstack.batches;
import mindstack.brain;
import mindstack.senses;
import :profile;

export namespace mindstack {

/// One job's share of a tick: a run of whole chunks, which it takes through the steps on any thread.
class alignas(64) TickJob {
public:
    /// The steps that are left for `think` to take, a block of agents at a time.
    struct Steps {
        bool looks = false, scores = false;
        bool asks_later = false; ///< Queries wait for the host as rows.
        bool is_timed = false, times_each_think = false;
    };

    /// A rough measure of the work that a Chunk's agents have at `now`, from a sample of them. It is at least 1.
    static std::uint32_t load_of_chunk(const Storage& storage, Slot first, double now);

    inline explicit TickJob(Storage& storage) : thinker_(storage) {}

    inline Thinker& thinker() { return thinker_; }
    inline const Thinker& thinker() const { return thinker_; }
    inline BrainScoring& scoring() { return scoring_; }
    inline std::span<Glimpse> glimpses() { return glimpses_; }

    /// Starts a tick with the slots from `first` up to `last`.
    void start(Slot first, Slot last);
    /// Finds the agents that are due at `now` and have eyes or need a score. It changes nothing in the World.
    void find_due(double now, bool has_brains);
    /// Those of them that need nothing of their neighbors but to look at them, and how many others need a list.
    inline const Lookers& lookers() const { return lookers_; }
    inline std::size_t lists_needed() const { return listed_.size(); }
    /// Adds those that need a neighbor list, each with its archetype, to the tick's. The lookers do too, if there is no
    /// index for them.
    void ask_for_lists(const Conspicuous* index, std::vector<Slot>& listed, std::vector<std::uint16_t>& rule_of);
    void look(const NeighborLists& lists);
    void score(const NeighborLists& lists);
    void think(const NeighborLists& lists, Steps steps);
    /// What `think` has timed since the last call.
    inline Profile take_times() { return std::exchange(times_, {}); }

private:
    void look(std::span<const DueAgent> agents, const NeighborLists& lists);

    void time_each_think(std::span<const Slot> due, std::uint32_t row, const NeighborLists& lists, bool asks_later);

    // thinking.cpp
    /// `row` is the place in `due_` of the first of them that has one.
    void think_each(std::span<const Slot> due, std::uint32_t row, const NeighborLists& lists, bool asks_later);
    /// Starts the thinks of the quiet ones among a few agents. Those that must have a whole think get a Bookmark with
    /// no list. Starting many at once lets their waits for memory overlap.
    std::span<Bookmark> start_lists(std::span<const Slot> due);
    /// Runs a list for as long as it can do without the Thinker. `row` is that of `ctx`.
    void run_list(Bookmark& at, CommandContext& ctx, Command& row, const CommandCallback* callbacks);
    /// Has the Thinker take such a think over, from the command `next`.
    void finish_think(const Bookmark& at, const Instruction* next);
    /// A whole think with the Thinker. `row` is the agent's place in `due_`, or `no_index`.
    void think_in_full(Slot slot, std::uint32_t row, const NeighborLists& lists, bool asks_later);
    void hand_neighbors_over(std::span<const Slot> own, std::span<const Slot> shared);
    void supervise(bool is_scored);
    std::span<const Glimpse> take_glimpses(Slot slot);

    Thinker thinker_;
    BrainScoring scoring_{thinker_};
    Gathering gathering_{thinker_};
    std::array<Bookmark, 64> started_;
    Slot first_ = 0, last_ = 0;
    std::vector<DueAgent> due_;
    std::vector<Slot> listed_;
    std::vector<std::uint16_t> rule_of_;
    Lookers lookers_;
    std::vector<std::pair<std::uint32_t, std::uint16_t>> looker_rows_; ///< Their places in `due_`, and archetypes.
    const Conspicuous* conspicuous_ = nullptr;
    std::vector<Slot> in_sight_, with_landmarks_;
    LandmarksInSight landmarks_;
    std::vector<Glimpse> glimpses_; ///< In order of agent.
    std::size_t next_glimpse_ = 0;
    Profile times_;
};

} // namespace mindstack
