export module mindstack.simulation:tracing;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;

export namespace mindstack {

/// The latest trace records, in bounded memory.
class TraceLog {
public:
    void reset(std::size_t capacity);
    void add(const TraceRecord& record);
    inline std::size_t size() const { return records_.size(); }
    /// Oldest first.
    inline const TraceRecord& operator[](std::size_t at) const { return records_[(oldest_ + at) % records_.size()]; }
    /// How many have been added since the World was made, kept or not.
    inline std::uint64_t total() const { return total_; }

private:
    std::vector<TraceRecord> records_;
    std::size_t capacity_ = 0, oldest_ = 0;
    std::uint64_t total_ = 0;
};

/// Which agents are traced, and their records. None of it is saved, and it outlasts loads and rollbacks.
class Tracing {
public:
    /// With no agents given, all are traced, and so are those that are spawned later.
    void start(std::size_t capacity, std::span<const AgentId> agents);
    void stop();
    /// Tells each Mind whether it is traced.
    void mark(Storage& storage) const;
    inline bool traces_all() const { return traces_all_; }
    /// It differs after each start and stop, so that a rollback knows whether its Minds' marks still hold.
    inline std::uint64_t changes() const { return changes_; }

    inline void add(const TraceRecord& record) { log_.add(record); }
    inline const TraceLog& log() const { return log_; }
    /// After a load or a rollback, the records so far tell of a past that the agents no longer have.
    inline void disown_past() { disowned_ = log_.total(); }
    /// The kept records of an agent's own past, newest first.
    std::vector<const TraceRecord*> past_of(AgentId agent) const;

private:
    TraceLog log_;
    std::vector<AgentId> traced_;
    bool traces_all_ = false;
    std::uint64_t changes_ = 0, disowned_ = 0;
};

} // namespace mindstack
