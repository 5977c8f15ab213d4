export module mindstack.senses:conspicuous;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import mindstack.agents;
import mindstack.mind;

export namespace mindstack {

/// Some agents that are about to look, and have no list of neighbors.
struct Lookers {
    std::size_t count = 0;
    std::array<bool, Schema::max_factions> factions{};

    inline void add(std::uint8_t faction) {
        ++count;
        factions[faction] = true;
    }
    void add(const Lookers& others);
};

/// An index of only those agents whom a looker could see or notice: its faction's enemies, and those with a tag that
/// is watched or noticed. In a crowd they are few, and then looking needs no Grid of everyone and no list of neighbors.
class Conspicuous {
public:
    /// Whether an archetype's agents can look through it. Only a whole list can tell who is among the nearest.
    static inline bool serves(const Archetype& archetype) {
        return archetype.sight.range > 0 && archetype.neighbors.max_neighbors == 0;
    }

    /// Gives false, and is not to be used, if so many are conspicuous that lists of neighbors would be quicker.
    bool build_if_few(const Storage& storage, const Lookers& lookers);
    /// For the same lookers, after tags have changed.
    void build_again(const Storage& storage);

    /// Replaces the contents of `out` with some of a looker's neighbors, among whom are all that it could see or
    /// notice. Many threads may call it at once.
    void find(const Storage& storage, Slot looker, std::vector<Slot>& out) const;

    /// Fetches what `find` will read for those of them that have no list.
    void warm(const Storage& storage, std::span<const DueAgent> agents) const;

private:
    struct Member {
        Vec3 position;
        Slot slot = 0;
    };

    /// A hash table of cells that are two radii wide. An agent is in each of the eight from which it may be in reach,
    /// so that a looker reads only its own.
    struct Table {
        float radius = 0;
        double scale = 0;                  ///< Cells for each unit.
        std::vector<std::uint32_t> starts; ///< By bucket, and then the end.
        std::vector<Member> entries;

        void build(std::span<const Member> members);
    };

    /// The members that may be within the looker's radius.
    std::span<const Member> around(const Storage& storage, Slot looker) const;
    void note_interests(const Storage& storage, const Lookers& lookers);
    /// Gives up, with false, once there are more than `most`.
    bool gather(const Population& agents, std::size_t most);
    void build_tables();

    std::uint64_t tags_ = 0;
    std::array<std::uint8_t, Schema::max_factions> is_hostile_{};
    std::vector<float> radii_;
    std::vector<Table> tables_; ///< One for each of those radii.
    std::vector<Member> members_;
    std::vector<Slot> landmarks_; ///< They are no members, since they may count from any distance.
};

} // namespace mindstack
