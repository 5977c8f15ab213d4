export module mindstack.mind:storage;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import mindstack.agents;
import mindstack.chunks;
import :blueprint;
import :state;

export namespace mindstack {

/// All the running state of a World's agents. Its getters are const all the way down.
struct Storage {
    const Blueprint& blueprint;
    const Settings settings;
    HostWishes wishes;
    double now = 0;
    bool in_think_step = false;
    FixedDraws draws;
    NameTable names;
    Population agents;
    std::vector<Mind> minds; ///< By slot.
    Schedule schedule{common_rules(settings.rules), blueprint.archetypes};
    std::vector<DeepConst<Chunk>> chunks;     ///< One stays when its agents have gone.
    std::vector<NeighborRule> neighbor_rules; ///< By archetype, in the host's units.
    std::vector<std::uint32_t> head_counts;   ///< By archetype. Whatever sets a Mind's archetype keeps it right.
    Neighborhood neighborhood{agents, neighbor_rules, head_counts};
    std::vector<double> world_values = blueprint.world_defaults; ///< In the order of the Blueprint's names.
    Vec3 origin; ///< Where the origin of the definitions' places now lies: the sum of the host's shifts.
    Departures departures;
    bool has_answered_claims = false; ///< This Commit has, so a new claim waits for the agent's next think.
    /// How many ColumnLoans there are.
    mutable std::atomic<std::uint32_t> column_loans = 0;

    Storage(const Blueprint& linked, const Settings& chosen);

    inline Chunk& chunk_of(Slot slot) { return *chunks[slot / Chunk::slots]; }
    inline const Chunk& chunk_of(Slot slot) const { return *chunks[slot / Chunk::slots]; }
    inline const Archetype& archetype_of(Slot slot) const { return blueprint.archetypes[minds[slot].archetype]; }
    inline const StateType& type_of(const Frame& frame) const { return *blueprint.states[frame.type]; }
    /// Null if the agent has no State.
    inline const Frame* top_of(Slot slot) const {
        return minds[slot].top == no_index ? nullptr : &chunk_of(slot).frames[minds[slot].top];
    }
    /// Null if the agent has none.
    inline Faculties* faculties_of(Slot slot) {
        return minds[slot].faculties == no_index ? nullptr : &chunk_of(slot).faculties[minds[slot].faculties];
    }
    inline const Faculties* faculties_of(Slot slot) const {
        return minds[slot].faculties == no_index ? nullptr : &chunk_of(slot).faculties[minds[slot].faculties];
    }
    /// As it is now, where the column has it as it was when the tick began.
    inline double alert_level_of(Slot slot) const {
        const Faculties* faculties = faculties_of(slot);
        return faculties == nullptr ? 0 : faculties->alert_level;
    }
    /// How one agent regards another: by its own choice if it has made one, and else by their factions.
    inline Stance stance(Slot own, Slot other) const {
        const Stance usual = agents.stances.of(agents.factions[own], agents.factions[other]);
        return has_relations(own) ? personal_stance(own, agents.id(other)).value_or(usual) : usual;
    }
    inline bool has_relations(Slot slot) const { return !chunk_of(slot).relations.of(slot).empty(); }
    std::optional<Stance> personal_stance(Slot own, AgentId other) const;
    /// Where a place that a definition gives in metres now lies, in the host's units.
    inline Vec3 place_of(Vec3 metres) const { return metres * settings.units_per_metre + origin; }
    /// Empty if it has none, or has been removed.
    inline std::string_view label_of(AgentId agent) const {
        return agents.is_alive(agent) ? chunk_of(slot_of(agent)).label_of(slot_of(agent)) : "";
    }
    bool sees(Slot slot, AgentId other) const;
    std::uint32_t alert_index_of(Slot slot) const;
    Memory memory_of(Slot slot) const;
    /// Replaces the contents of `out` with the agent's route.
    void read_route(Slot slot, std::vector<Vec3>& out) const;
    /// The message, with removed agents read as none.
    Message as_known(Message message) const;
    /// What an agent's random stream starts from.
    std::uint64_t seed_of(Slot slot) const;
    /// The phase that an agent is spawned with, from 0 to 1.
    float seeded_phase(Slot slot) const;

    /// Calls `visit(first)` with the first slot of each Chunk that has a live agent.
    template <class Visitor>
    void each_chunk(Visitor visit) const {
        for (Slot first = next_chunk(0); first < agents.slots(); first = next_chunk(first + Chunk::slots)) visit(first);
    }
    /// False only if no agent has Faculties, and so none needs anything done before its think.
    bool has_faculties() const;

    /// An id that no other task or query of the World has had.
    inline std::uint64_t next_serial(Slot slot) {
        std::uint32_t& serial = minds[slot].serial;
        if (++serial == 0) ++serial;
        return (std::uint64_t{serial} << 32) | slot;
    }
    /// Offers a reply to the top State of a quiet agent; see `StateType::absorb`.
    inline Symbol absorb(Slot slot, Frame& top, Symbol reply) {
        // The list has had one step, and the handler needs another.
        if (settings.step_budget < 2 || archetype_of(slot).interrupt_of(reply) != nullptr) return {};
        const Symbol handler = type_of(top).absorb(*this, top, reply);
        schedule.update_quiet(slot, schedule.workloads()[slot], minds[slot], top);
        return handler;
    }
    void update_schedule(Slot slot);
    bool is_schedule_right(Slot slot) const;
    /// Gives every slot of the Population a Mind, a wake time and a Chunk.
    void fit_slots();
    /// Frees the slots of agents whose Minds have been dismantled.
    void free_slots(std::span<const Slot> slots);
    /// Puts agents' changes to themselves in the columns, and empties the list.
    void apply(std::vector<SelfWrite>& writes);
    /// Replaces the contents of `out` with an agent's neighbors. During the Think step, any thread may call it.
    void find_neighbors(Slot slot, std::vector<Slot>& out);

private:
    /// The first slot of the first Chunk from `slot` on that has a live agent; past any slot if there is none.
    inline Slot next_chunk(Slot slot) const { return agents.live.next(slot) / Chunk::slots * Chunk::slots; }
};

/// While it lasts, a host input or a batch callback may read the columns through the World, though that is busy.
class ColumnLoan {
public:
    inline explicit ColumnLoan(const Storage& storage) : storage_(storage) { ++storage_.column_loans; }
    ColumnLoan(const ColumnLoan&) = delete;
    ColumnLoan& operator=(const ColumnLoan&) = delete;
    inline ~ColumnLoan() { --storage_.column_loans; }

private:
    const Storage& storage_;
};

} // namespace mindstack
