export module mindstack.mind:chunk;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :blueprint;
import :nodes;
import :objects;

export namespace mindstack {

/// A pool for each kind of State that needs more room than its Frame has. A kind has one type of Node, which names it
/// in `static constexpr StateKind kind`.
class KindPools {
public:
    /// It is made when first needed.
    template <class Node>
    Pool<Node>& of() {
        auto& held = pools_[static_cast<std::size_t>(Node::kind)];
        if (!held) held = std::make_unique<Holder<Node>>();
        return static_cast<Holder<Node>&>(*held).pool;
    }
    /// Only for a kind that has added a Node here.
    template <class Node>
    const Pool<Node>& of() const {
        return static_cast<const Holder<Node>&>(*pools_[static_cast<std::size_t>(Node::kind)]).pool;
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

    std::array<std::unique_ptr<AnyHolder>, static_cast<std::size_t>(last_state_kind) + 1> pools_;
};

/// The storage of a run of consecutive slots. A job works on whole chunks, so thinking needs no locks.
struct Chunk {
    static constexpr std::uint32_t slots = 256;

    Pool<Frame> frames;
    Pool<MessageNode> messages;
    Pool<Faculties> faculties;
    Pool<TaskNode> tasks;
    Pool<PendingSignal> signals;
    Pool<Sighting> sightings;
    Pool<HandledIncident> incidents;
    Pool<LastUse> last_uses;
    Pool<Waypoint> waypoints;
    KindPools kinds;
    ObjectPools objects;

    void dump(Writer& out) const;
    /// Gives the first failure of a code State's or Task's `restore`, if there is one.
    std::optional<std::string> undump(Reader& in, const Blueprint& blueprint);
    /// Frees everything, and runs no hooks.
    void clear();
};

/// Every Chunk of a World. A Chunk never moves, and stays when its agents have gone.
class Chunks {
public:
    inline Chunk& of(Slot slot) { return *chunks_[slot / Chunk::slots]; }
    inline const Chunk& of(Slot slot) const { return *chunks_[slot / Chunk::slots]; }
    /// Adds Chunks until they have that many slots.
    inline void cover(Slot slots) {
        while (chunks_.size() * Chunk::slots < slots) chunks_.push_back(std::make_unique<Chunk>());
    }

private:
    std::vector<std::unique_ptr<Chunk>> chunks_;
};

} // namespace mindstack
