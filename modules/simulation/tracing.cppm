export module mindstack.simulation:tracing;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.brain;
import :profile;

export namespace mindstack {

/// The latest trace records, in bounded memory.
class TraceLog {
public:
    void reset(std::size_t capacity);
    void add(const TraceRecord& record);
    inline std::size_t capacity() const { return capacity_; }
    inline std::size_t size() const { return records_.size(); }
    /// Oldest first.
    inline const TraceRecord& operator[](std::size_t at) const { return records_[(oldest_ + at) % records_.size()]; }
    /// How many have been added, kept or not. A record's number is how many came before it.
    inline std::uint64_t total() const { return total_; }
    /// The number of the oldest that is kept.
    inline std::uint64_t first() const { return total_ - size(); }
    inline const TraceRecord& numbered(std::uint64_t number) const { return (*this)[number - first()]; }

private:
    std::vector<TraceRecord> records_;
    std::size_t capacity_ = 0, oldest_ = 0;
    std::uint64_t total_ = 0;
};

/// The records of some agents, or of all.
class Trace {
public:
    TraceLog log;

    /// With `all`, that includes those who are spawned later.
    void follow(bool all, std::span<const AgentId> agents);
    inline bool follows_all() const { return all_since_.has_value(); }
    inline bool follows(AgentId agent) const { return follows_all() || since_.contains(agent); }
    /// After a load or a rollback, the records so far tell of a past that the agents no longer have.
    inline void disown_past() { disowned_ = log.total(); }
    /// The number from which the kept records of an agent that it follows have no gap, and are of its own past.
    std::uint64_t start_of(AgentId agent) const;

private:
    friend class Tracing;

    std::optional<std::uint64_t> all_since_;
    std::map<AgentId, std::uint64_t> since_;
    std::uint64_t disowned_ = 0;
};

/// A break in a World's history.
struct Turn {
    enum class Kind : std::uint8_t { reload, load, rollback };

    Kind kind = Kind::reload;
    double before = 0, after = 0; ///< The World's time.
    std::uint64_t from_era = 0;   ///< Of a rollback: the era in which its snapshot was taken.
    std::uint64_t era = 0;        ///< The one that begins. Each load and rollback begins one.
};

/// One watcher's own trace, with what else it hears. It ends when its watcher lets go of it.
struct Tap : Trace {
    struct News {
        std::uint64_t records_before = 0;
        std::variant<Scoring, Event, Turn> what;
    };

    /// A watcher that has stopped sampling must not go on costing the game time and memory. So its Tap hears less once
    /// much is waiting, until the watcher sets this back and has the agents marked again.
    enum class Hearing : std::uint8_t { all, no_scores, nothing };

    Hearing hearing = Hearing::all;
    std::uint64_t taken = 0; ///< How many records the watcher has had.
    double score_interval = 0;
    /// The watcher empties it. There is room for as many as the log has, and the rest count as lost.
    std::vector<News> news;
    std::uint64_t lost_news = 0;
    std::uint64_t ticks = 0;
    std::optional<Profile> profile; ///< Ticks are timed if there is one.

    inline bool hears(AgentId agent) const { return hearing != Hearing::nothing && follows(agent); }
};

/// Who traces which agents: the host, and any number of watchers, none of whom takes a record from another.
/// None of it is saved, and it outlasts loads and rollbacks. After a change of who is followed, call `mark`.
class Tracing {
public:
    /// The host's. With no agents given, all are traced.
    void start(std::size_t capacity, std::span<const AgentId> agents);
    inline void stop() { hosts_.follow(false, {}); }
    inline const Trace& hosts() const { return hosts_; }

    inline void attach(std::shared_ptr<Tap> tap) { taps_.push_back(std::move(tap)); }
    inline bool has(const std::shared_ptr<Tap>& tap) const { return std::ranges::count(taps_, tap) != 0; }
    inline bool has_taps() const { return !taps_.empty(); }
    /// Drops those whose watchers have let go, and quietens those that are not being read. It says whether one of the
    /// rest wants ticks timed.
    bool review_taps(Storage& storage);

    /// Tells each Mind whether anyone traces it.
    void mark(Storage& storage);
    bool marks_all() const;
    /// It differs after each `mark`, so that a rollback knows whether its Minds' marks still hold.
    inline std::uint64_t changes() const { return changes_; }
    inline std::uint64_t era() const { return era_; }

    /// Empties the outbox's records, and its events for watchers.
    void take(Outbox& outbox);
    /// For what the host does to the World at large.
    void add_for_no_one(const TraceRecord& record);
    void add(const Scoring& scoring);
    /// Counts a tick. `times` are read only if a Tap has a profile.
    void add(const Profile& times);
    void turn(Turn turn);

    /// The kept records of an agent's own past, newest first: from the host's trace, or else from a watcher's.
    std::vector<const TraceRecord*> past_of(AgentId agent) const;

private:
    Trace hosts_;
    std::vector<std::shared_ptr<Tap>> taps_;
    std::uint64_t changes_ = 0, era_ = 0;
};

} // namespace mindstack
