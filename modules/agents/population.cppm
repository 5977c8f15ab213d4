export module mindstack.agents:population;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import :names;
import :records;

export namespace mindstack {

/// How each faction regards each other. A faction is its own friend, and neutral to the rest, unless set otherwise.
class StanceTable {
public:
    StanceTable();
    inline Stance of(std::uint8_t own, std::uint8_t other) const { return cells_[own * Schema::max_factions + other]; }
    inline void set(std::uint8_t own, std::uint8_t other, Stance stance) {
        cells_[own * Schema::max_factions + other] = stance;
    }
    static constexpr Stance usual(std::uint32_t own, std::uint32_t other) {
        return own == other && own != 0 ? Stance::friendly : Stance::neutral;
    }
    /// Row after row, `Schema::max_factions` cells to a row.
    inline const Stance* data() const { return cells_.data(); }

private:
    std::vector<Stance> cells_;
};

/// What a World keeps of its past, so that no id is used twice.
struct Lineage {
    std::uint32_t generation = 0; ///< The highest that a removed agent had. New agents count on from it.
    std::uint32_t serial = 0;     ///< Likewise, of the numbers of tasks and queries.
    /// A hash of every spawn and import so far, and of the incidents that imported agents had met. It goes into the ids
    /// of new incidents, so those are never ones that an agent knows from elsewhere.
    std::uint64_t history = 0;
    /// What `history` was at the first tick or the latest import, for ids that several agents must work out alike.
    std::uint64_t era = 0;
    /// The same for ids that must come out alike for ever. It is fixed when first needed.
    std::optional<std::uint64_t> identity;

    /// Takes in an agent that is being removed.
    void retire(std::uint32_t its_generation, std::uint32_t its_serial);
    inline void remember(std::uint64_t what) { history = Random{history + what}.next(); }
};

/// What agents can know of one another, as columns indexed by Slot. It does not change while they think.
struct Population {
    static constexpr std::uint32_t max_agents = 1U << 26;

    Schema schema;
    StanceTable stances;
    /// The factions, own and other, whose stance the host has set and a reload must keep. In order.
    std::vector<std::array<std::uint8_t, 2>> host_stances;

    // Each of these has a row in the table of columns.
    std::vector<std::uint32_t> generations;
    std::vector<std::uint64_t> keys;
    std::vector<Vec3> positions;
    std::vector<Vec3> facings;
    std::vector<std::uint64_t> tags;
    std::vector<std::uint8_t> factions;
    std::vector<float> alert_levels;
    std::vector<float> lights;

    std::vector<std::vector<float>> values; ///< A column for each value of the Schema.
    SlotSet live;
    Lineage lineage;
    /// An open hash table of the slots that have keys. It holds no keys of its own, to cost an agent only a few bytes.
    std::vector<Slot> keyed_slots;
    std::size_t key_count = 0;

    /// The length of the columns. After a Commit they end with a live agent.
    inline std::uint32_t slots() const { return static_cast<std::uint32_t>(tags.size()); }
    inline std::size_t count() const { return live.size(); }
    /// Whether so many slots are empty that it pays to pick out the live ones.
    inline bool is_sparse() const { return 2 * count() < slots(); }
    inline bool is_live(Slot slot) const { return live.contains(slot); }
    inline bool is_alive(AgentId agent) const {
        const Slot slot = slot_of(agent);
        return is_live(slot) && generations[slot] == generation_of(agent);
    }
    /// Whether they are all alive, each in the slot after the one before. There are 1 to 63 of them.
    bool is_alive_run(std::span<const AgentId> agents) const;
    /// The agent, or none if it has been removed.
    inline AgentId if_alive(AgentId agent) const { return is_alive(agent) ? agent : AgentId::none; }
    inline AgentId id(Slot slot) const { return make_agent_id(slot, generations[slot]); }
    inline std::uint64_t key_of(AgentId agent) const { return is_alive(agent) ? keys[slot_of(agent)] : 0; }
    inline Bodies bodies() const { return {positions, tags}; }

    /// Throws an Error if the id is stale.
    Slot checked_slot(AgentId agent) const;
    /// Those of the live agents, in order of slot.
    std::vector<AgentId> ids() const;
    /// "agent 7 (key 3)"
    std::string describe(AgentId agent) const;
    /// `no_index` if no live agent has the key.
    Slot slot_of_key(std::uint64_t key) const;
    /// The value's column, added if it is new.
    std::uint32_t value_column(Symbol value);
    void set_host_stance(std::uint8_t own, std::uint8_t other, Stance stance);
    void reserve(std::size_t slot_count);
    void resize(std::size_t slot_count);
    /// A live slot with blank columns. It is the lowest that was free, so that a World which has shrunk stays small.
    Slot add(std::uint64_t key);
    void occupy(Slot slot, std::uint32_t generation, std::uint64_t key);
    void remove(Slot slot);
    /// Cuts the empty slots from the end of the columns.
    void trim();

    void dump(Writer& out) const;
    void undump(Reader& in);
    /// For any column with a row for each slot. The rows of empty slots are left out if the World is sparse.
    template <class T>
    void dump_column(Writer& out, const std::vector<T>& column) const {
        if (!is_sparse()) return out.write_raw(column.data(), column.size() * sizeof(T));
        live.each([&](Slot slot) { out.write_raw(&column[slot], sizeof(T)); });
    }
    /// The column already has its length.
    template <class T>
    void undump_column(Reader& in, std::vector<T>& column) const {
        const auto read = [&](Slot first, std::size_t rows) {
            std::ranges::copy(in.read_raw(rows * sizeof(T)), reinterpret_cast<std::byte*>(column.data() + first));
        };
        if (!is_sparse()) return read(0, column.size());
        live.each([&](Slot slot) { read(slot, 1); });
    }
};

/// Fills in a row's subject and position.
void aim_row(const Population& agents, const Payload& aim, Command& row);
/// A row for the host, from an agent. `aim` may be null.
inline Command make_row(const Population& agents, Slot slot, Symbol name, Symbol argument, double number,
                        const Payload* aim) {
    Command row{.agent = agents.id(slot), .key = agents.keys[slot], .name = name, .text = argument, .number = number};
    if (aim != nullptr) aim_row(agents, *aim, row);
    return row;
}

} // namespace mindstack
