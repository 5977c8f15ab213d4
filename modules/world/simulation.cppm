export module mindstack.world:simulation;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import mindstack.agents;
import mindstack.mind;
import mindstack.brain;
import mindstack.senses;
import :api;
import mindstack.library;

namespace mindstack {

/// An agent that is due, and needs its neighbors or a score before it thinks.
struct Prepared {
    Slot slot = 0;
    std::uint32_t list = no_index; ///< Its place among the tick's neighbor lists.
    std::uint32_t first_glimpse = 0, glimpses = 0;
    bool scored = false;
    bool scored_as_stopped = false; ///< As if its behaviour had been stopped already.
    Choice choice;
};

/// The agent's top State, if that is a Brain. The agent has a Mind.
inline const Brain* top_brain(const Storage& storage, Slot slot) {
    const StateType& type = *storage.blueprint.states[storage.chunk_of(slot).frames[storage.minds[slot].top].type];
    return type.kind == StateKind::brain ? static_cast<const Brain*>(&type) : nullptr;
}

/// Scores the Brains of one job.
class BrainScoring final : HostInputs {
public:
    BrainScoring(const Blueprint& blueprint, Thinker& thinker);

    void score(std::span<Prepared> agents, const NeighborLists& lists);
    /// Scores the Thinker's agent alone, as it now stands.
    Choice score_again(const Brain& brain);
    Explanation explain(const Brain& brain, Slot slot, std::span<const Slot> neighbors);

private:
    /// Made when first needed, since it is large.
    Scorer& scorer();
    BrainColumns columns();
    void evaluate(std::uint32_t input, std::span<const Slot> agents, std::span<const Slot> targets,
                  std::span<float> out) override;

    const Blueprint& blueprint_;
    Thinker& thinker_;
    std::optional<Scorer> scorer_;
    std::vector<std::uint64_t> order_;
    std::vector<ScoreRequest> requests_;
    std::vector<Decision> decisions_;
    std::vector<double> last_used_;
    std::vector<const float*> value_columns_;
    std::vector<float> own_values_;
    std::vector<AgentId> ids_;
    std::vector<std::uint64_t> keys_;
    bool reported_ = false;
};

/// One job's share of a tick: a run of whole chunks.
struct alignas(64) Shift {
    Thinker thinker;
    BrainScoring scoring;
    Slot first = 0, last = 0;
    std::vector<Prepared> prepared;
    std::vector<Slot> listed; ///< Those that need a neighbor list.
    std::vector<std::uint16_t> rule_of;
    std::vector<Glimpse> glimpses;

    Shift(const Blueprint& blueprint, Storage& storage);
};

/// What a World keeps when it loads a save or new definitions.
struct Hosting {
    std::shared_ptr<SharedCatalog> catalog;
    Jobs jobs;
    Surroundings surroundings;
    TraceLog trace;
    bool traces_all = false;
    std::vector<AgentId> traced;
    std::uint64_t tracing_changes = 0;
    std::uint64_t other_past = 0; ///< So many trace records came before the latest rollback or load.
    NameTable linked_before;      ///< The names of the definitions that loads and reloads have replaced.
    bool busy = false;

    Hosting(std::shared_ptr<SharedCatalog> definitions, HostOptions options);
};

/// All that is behind a World.
export class Simulation {
public:
    const std::shared_ptr<Hosting> host;
    const std::shared_ptr<const Blueprint> blueprint;
    /// Its address tells whose a Snapshot is.
    const std::shared_ptr<const int> identity = std::make_shared<const int>(0);
    Storage storage;
    LoadReport report;

    /// Throws an Error if a setting is out of range or the definitions do not link. They are linked unless given.
    Simulation(std::shared_ptr<Hosting> hosting, const Settings& settings,
               std::shared_ptr<const Blueprint> linked = {});

    /// The calling thread's. Its outbox is the World's.
    inline Thinker& thinker() const { return shifts_.front()->thinker; }
    inline Outbox& outbox() const { return thinker().outbox(); }
    inline BrainScoring& scoring() const { return shifts_.front()->scoring; }

    /// Throws an Error if the id is stale.
    Slot slot(AgentId agent) const;
    std::string describe(AgentId agent) const;
    /// Makes all of the names known, or none if it throws an Error because one is not UTF-8. A save holds every name,
    /// so this comes after a call's other checks.
    void intern(std::span<const Name> names);
    Symbol intern(Name name);
    /// The same for tags, factions and values, which must also fit in the Schema. The caller adds them to it.
    void admit(const SchemaNames& names);
    std::string_view text(Name name) const;

    void tick(double dt);
    /// Delivers what agents have sent, and removes those that are to go.
    void commit();
    void remove(Slot slot);
    void mark_traced();

    /// Runs `act(row, thinker)` for each of the agents that is alive, outside a tick, and then commits. Hooks may run
    /// before and after it, so it must not throw: make every check first.
    template <class Action>
    Skipped act_on_each(std::span<const AgentId> agents, Action act, Symbol cause = words::host.symbol) {
        Skipped skipped = each_alive(agents, [&](std::size_t row, Slot slot) {
            visit(slot, [&](Thinker& thinker) { act(row, thinker); }, cause);
        });
        commit();
        return skipped;
    }
    /// The same for one agent, with `act(thinker)`. Throws an Error if the id is stale.
    template <class Action>
    void act_on(AgentId agent, Action act) {
        slot(agent);
        act_on_each({&agent, 1}, [&](std::size_t, Thinker& thinker) { act(thinker); });
    }
    /// Calls `each(row, slot)` for the rows of a bulk call whose agents are alive.
    template <class Each>
    Skipped each_alive(std::span<const AgentId> agents, Each each) const {
        Skipped skipped;
        for (std::size_t row = 0; row < agents.size(); ++row) {
            if (storage.agents.is_alive(agents[row]))
                each(row, slot_of(agents[row]));
            else
                skipped.push_back(row);
        }
        return skipped;
    }
    /// Throws an Error, naming the agent, if a number or position is not finite.
    void require_finite(AgentId agent, std::string_view what, double number,
                        const std::optional<Vec3>& position = {}) const;

private:
    template <class Action>
    void visit(Slot agent, Action act, Symbol cause) {
        const Scoped busy(host->busy, true);
        thinker().begin(agent, cause);
        thinker().stack().settle();
        act(thinker());
        thinker().end();
    }
    void require_utf8(std::span<const Name> names) const;
    void divide_work();
    template <class Work>
    void each_shift(bool in_parallel, Work work);
    void find_neighbors(double now);
    void sense_score_and_think();
    void think(Shift& shift, Slot slot, const Prepared* prepared);
    void deliver_envelopes();
    void report_overflow();

    std::vector<std::unique_ptr<Shift>> shifts_;
    std::uint32_t shifts_in_use_ = 1;
    const bool thinks_in_parallel_;
    const bool has_brains_ =
        std::ranges::any_of(blueprint->states, [](const auto& type) { return type->kind == StateKind::brain; });
    std::vector<Slot> listed_;
    std::vector<std::uint16_t> rule_of_;
    NeighborLists lists_;
    std::vector<Envelope> round_;
    std::vector<std::uint32_t> chain_steps_;
    std::vector<AgentId> removing_;
    std::vector<Slot> leaving_;
};

/// Whether all the host's code that the Think step may call is declared thread-safe.
bool can_think_in_parallel(const Blueprint& blueprint);

StateInfo describe_frame(const Storage& storage, Slot slot, const Frame& frame);

void check_route(std::span<const Vec3> route);
[[noreturn]] void refuse_argument(const std::string& reason);
void require_same_length(std::size_t agents, std::size_t rows);

} // namespace mindstack
