export module mindstack.mind:chunk;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :blueprint;
import :nodes;
import :state;

export namespace mindstack {

/// The objects of one code State or Task.
class ObjectPool {
public:
    explicit ObjectPool(const Factory& factory);
    ObjectPool(const ObjectPool&) = delete;
    ObjectPool& operator=(const ObjectPool&) = delete;
    ~ObjectPool();

    std::uint32_t create();
    void destroy(std::uint32_t index);
    /// Null if the object could not be made again after a rollback.
    inline Persistent* operator[](std::uint32_t index) const { return objects_[index]; }
    void dump(Writer& out) const;
    /// Goes on past an object that fails, and then throws the first failure.
    void undump(Reader& in);
    void clear();

private:
    void* storage_for(std::uint32_t index);

    const Factory& factory_;
    std::vector<std::vector<std::byte>> pages_;
    std::vector<Persistent*> objects_;
    std::vector<std::uint32_t> free_;
};

/// The storage of a run of consecutive slots. A job works on whole chunks, so thinking needs no locks.
struct Chunk {
    static constexpr std::uint32_t slots = 256;

    Pool<Frame> frames;
    Pool<MessageNode> messages;
    Pool<Faculties> faculties;
    Pool<SuspendedMachine> machines;
    Pool<TaskNode> tasks;
    Pool<PendingSignal> signals;
    Pool<Sighting> sightings;
    Pool<HandledIncident> incidents;
    Pool<LastUse> last_uses;
    Pool<Waypoint> waypoints;
    std::vector<std::unique_ptr<ObjectPool>> objects; ///< By factory; made when first needed.

    inline auto pools() {
        return std::tie(frames, messages, faculties, machines, tasks, signals, sightings, incidents, last_uses,
                        waypoints);
    }
    inline auto pools() const {
        return std::tie(frames, messages, faculties, machines, tasks, signals, sightings, incidents, last_uses,
                        waypoints);
    }
    ObjectPool& objects_of(const Blueprint& blueprint, std::uint32_t factory);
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
