export module mindstack.chunks:chunk;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :bearings;
import :nodes;
import :objects;
import :slot_lists;
import :ties;

export namespace mindstack {

/// A kind of State that needs more room than its Frame has specialises this, with the one type of its pool as `Node`.
template <StateKind>
struct KindNode;

/// The pools of those kinds.
class KindPools {
public:
    /// It is made when first needed.
    template <StateKind kind, class Node = typename KindNode<kind>::Node>
    Pool<Node>& of() {
        auto& held = pools_[static_cast<std::size_t>(kind)];
        if (!held) held = std::make_unique<Holder<Node>>();
        return static_cast<Holder<Node>&>(*held).pool;
    }
    template <StateKind kind, class Node = typename KindNode<kind>::Node>
    const Pool<Node>& of() const {
        static const Pool<Node> unmade;
        const auto& held = pools_[static_cast<std::size_t>(kind)];
        return held ? static_cast<const Holder<Node>&>(*held).pool : unmade;
    }

    void dump(Writer& out) const;
    /// From a dump of this very object, so every pool that was dumped is still there.
    void undump(Reader& in);
    void reset();

private:
    struct AnyHolder {
        virtual ~AnyHolder();
        virtual void dump(Writer& out) const = 0;
        virtual void undump(Reader& in) = 0;
        virtual void reset() = 0;
    };
    template <class Node>
    struct Holder final : AnyHolder {
        Pool<Node> pool;

        void dump(Writer& out) const override { pool.dump(out); }
        void undump(Reader& in) override { pool.undump(in); }
        void reset() override { pool.reset(); }
    };

    std::array<std::unique_ptr<AnyHolder>, state_kind_words.size()> pools_;
};

/// The storage of a run of consecutive slots. A job works on whole chunks, so thinking needs no locks.
struct Chunk {
    static constexpr std::uint32_t slots = chunk_slots;
    static constexpr std::size_t max_label_bytes = 1024;

    Pool<Frame> frames;
    Pool<MessageNode> messages;
    Pool<Faculties> faculties;
    Pool<TaskNode> tasks;
    Pool<PendingSignal> signals;
    Pool<Sighting> sightings;
    Pool<HandledIncident> incidents;
    Pool<LastUse> last_uses;
    Pool<RoutePoint> waypoints;
    SlotLists<BlackboardEntry> entries;
    SlotLists<Relation> relations;
    SlotLists<Claim> claims;
    SlotLists<Hold> holds;
    SlotLists<Rest> rests;
    SlotLists<Impression> impressions;
    SlotLists<SenseScaling> scalings;
    SlotLists<Way> ways;
    SlotLists<Stop> stops;
    SlotLists<char> labels;
    KindPools kinds;
    ObjectPools objects;

    /// False only if none of its agents has an entry, a relation, a claim or a cooldown.
    inline bool has_ties() const {
        return !entries.is_unused() || !relations.is_unused() || !claims.is_unused() || !rests.is_unused();
    }

    inline std::string_view label_of(Slot slot) const { return {labels.of(slot).data(), labels.of(slot).size()}; }
    void set_label(Slot slot, std::string_view label);
    /// For an agent that is being removed.
    void clear_bearings(Slot slot);

    void dump(Writer& out) const;
    /// Gives the first failure of a code State's or Task's `restore`, if there is one.
    std::optional<std::string> undump(Reader& in, std::span<const Factory> factories);
    /// Frees everything, and runs no hooks.
    void clear();
};

/// A list of an agent's Faculties whose nodes name no definitions, and so are saved as they are.
template <class Node>
struct PlainList {
    std::string_view name;
    List Faculties::* nodes;
    Pool<Node> Chunk::* pool;
    std::uint32_t most;
};

/// Calls `visit` for each of them, in the order of a save. A list that is named here is saved, and freed with its
/// agent.
template <class Visitor>
constexpr void each_plain_list(Visitor visit) {
    visit(PlainList<PendingSignal>{"waiting signals", &Faculties::signals, &Chunk::signals, 2 * Mind::max_signals});
    visit(PlainList<Sighting>{"sightings", &Faculties::sightings, &Chunk::sightings, Mind::max_signals});
    visit(
        PlainList<HandledIncident>{"handled incidents", &Faculties::incidents, &Chunk::incidents, Mind::max_incidents});
    visit(PlainList<RoutePoint>{"route", &Faculties::route, &Chunk::waypoints, Mind::max_route});
}

} // namespace mindstack
