export module mindstack.simulation;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import mindstack.agents;
import mindstack.mind;
import mindstack.brain;
import mindstack.senses;
import mindstack.library;
export import :claims;
export import :host_edits;
export import :options;
export import :profile;
export import :tracing;
export import :tick_job;

export namespace mindstack {

/// A World's agents, and the means to run them. It trusts its arguments: the World has checked them. Whatever changes
/// it must be followed by `commit`, which the World's Gate sees to.
class Simulation {
public:
    /// What the host has given a World. A load or a reload makes a new Simulation, and keeps this.
    struct Host {
        std::shared_ptr<SharedCatalog> catalog;
        Jobs jobs;
        Surroundings surroundings;
        HostWishes wishes;
        std::optional<Settings> save_limits;
        Tracing tracing;
        NameTable linked_before; ///< The names of the definitions that loads and reloads have replaced.
        /// A call is under way, so one that comes now is from a hook or a callback. Even a save runs the user's code.
        mutable bool is_busy = false;

        /// Throws an Error if an option is out of range.
        Host(std::shared_ptr<SharedCatalog> definitions, HostOptions options);
    };

    /// Has no agents. Throws an Error if a setting is out of range or the host's definitions do not link.
    Simulation(const std::shared_ptr<Host>& host, const Settings& settings);
    /// An empty one with the same host, definitions and settings.
    std::unique_ptr<Simulation> empty_twin();

    inline Storage& storage() { return storage_; }
    inline const Storage& storage() const { return storage_; }
    inline Host& host() { return *host_; }
    inline const Host& host() const { return *host_; }
    inline const std::shared_ptr<Host>& shared_host() { return host_; }
    /// The calling thread's. Its outbox is the World's.
    inline Thinker& thinker() { return jobs_.front()->thinker(); }
    inline Outbox& outbox() { return thinker().outbox(); }
    inline const Outbox& outbox() const { return jobs_.front()->thinker().outbox(); }
    /// It is another for each Simulation, and so tells whose a Snapshot is.
    inline const std::shared_ptr<const int>& identity() const { return identity_; }
    /// Of the latest load or import.
    inline const LoadReport& load_report() const { return load_report_; }
    inline void set_load_report(LoadReport report) { load_report_ = std::move(report); }

    /// The steps of a tick that come before its Commit. It changes nothing if it throws an Error.
    void tick(double dt);
    /// Delivers what agents have sent, and removes those that are to go.
    void commit();

    /// `number` is the archetype's. The rest are as in `World::spawn`, and their names have been admitted to the
    /// Schema.
    void spawn(std::uint16_t number, const Spawn& common, std::span<AgentId> out, std::span<const Vec3> positions,
               std::span<const Vec3> facings, std::span<const std::uint64_t> keys);
    /// Its States exit now, and its slot is freed by the Commit.
    void remove(Slot slot);
    /// Runs `act(thinker)` for an agent, outside a tick. Hooks may run before and after it, so it must not throw.
    template <class Action>
    void visit(Slot slot, Action act, Symbol cause = words::host.symbol) {
        Thinker& visitor = thinker();
        visitor.begin(slot, cause);
        visitor.stack().settle();
        act(visitor);
        visitor.end();
    }
    /// Calls the host's inputs, and so may add an Event.
    inline std::vector<Option> explain(Slot slot) { return jobs_.front()->scoring().explain(slot); }

private:
    /// The two halves of `spawn`.
    void add_agents(std::uint16_t number, const Spawn& common, std::span<AgentId> out, std::span<const Vec3> positions,
                    std::span<const Vec3> facings, std::span<const std::uint64_t> keys);
    void start_agent(Slot slot, std::span<const Vec3> route);

    Simulation(std::shared_ptr<Host> host, std::shared_ptr<const Blueprint> blueprint, const Settings& settings);

    void divide_work(double now);
    template <class Work>
    void each_job(bool in_parallel, Work work);
    /// Says whether agents will look through `conspicuous_`.
    bool find_neighbors(double now);
    /// `has_looked` says that the jobs have their glimpses.
    void ask_host(bool has_looked);
    /// It is timed if `times` counts a tick.
    void sense_score_and_think(Stopwatch& watch, Profile& times);
    /// Gives the tick's Taps what the jobs have kept for them.
    void tell_watchers(Stopwatch& watch, Profile& times);

    /// Merges them in agent order, and puts the agents' changes to themselves in the columns.
    void gather_outboxes();
    void deliver_envelopes();
    void deliver_and_remove();
    void settle_shared_changes();
    /// `room` is how many more this Commit may make; the first call sets it.
    void spawn_requested(std::optional<std::size_t>& room);
    void report_overflow();
    void assert_settled();

    const std::shared_ptr<Host> host_;
    const std::shared_ptr<const Blueprint> blueprint_;
    const std::shared_ptr<const int> identity_ = std::make_shared<const int>(0);
    Storage storage_;
    LoadReport load_report_;

    const bool has_brains_, thinks_in_parallel_;
    std::vector<std::unique_ptr<TickJob>> jobs_;
    std::uint32_t jobs_in_use_ = 1;
    std::vector<std::uint64_t> loads_; ///< By Chunk, each with those before it.
    std::vector<Slot> listed_;
    std::vector<std::uint16_t> rule_of_;
    NeighborLists lists_{Landmarks::shared};
    Conspicuous conspicuous_;
    std::vector<std::span<Glimpse>> glimpses_; ///< Those of each job.

    std::vector<Envelope> round_;
    std::vector<std::uint32_t> chain_steps_;
    std::vector<AgentId> removing_;
    std::vector<Slot> leaving_;
    std::vector<SpawnRequest> spawning_;
    ClaimBroker claims_;
    std::uint64_t timed_ticks_ = 0;
    [[maybe_unused]] Slot next_checked_ = 0; ///< Only debug builds check.
};

} // namespace mindstack
