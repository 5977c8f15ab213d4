export module mindstack.agents:outbox;

import mindstack.std;
import mindstack.core;
import :names;
import :records;

export namespace mindstack {

/// Rows that wait for the host, up to a limit. Later ones are counted and dropped.
template <class Row>
class Backlog {
public:
    std::size_t limit = 0;
    std::size_t dropped = 0;

    /// Whether there is room for one more. If not, it counts as dropped.
    bool admit() {
        if (rows_.size() - drained_ < limit) return true;
        ++dropped;
        return false;
    }
    void add(const Row& row) {
        if (admit()) rows_.push_back(row);
    }
    std::span<const Row> waiting() const { return std::span(rows_).subspan(drained_); }
    std::span<Row> waiting() { return std::span(rows_).subspan(drained_); }
    void take_from(Backlog& other) {
        const std::size_t room = limit - std::min(limit, waiting().size()), taken = std::min(room, other.rows_.size());
        rows_.insert(rows_.end(), other.rows_.begin(), other.rows_.begin() + static_cast<std::ptrdiff_t>(taken));
        dropped += other.dropped + other.rows_.size() - taken;
        other.clear();
    }
    /// The oldest rows, valid until the next drain whatever is added meanwhile.
    std::span<const Row> drain(std::size_t most) {
        if (drained_ == 0 && most >= rows_.size() && handed_out_.capacity() >= rows_.size()) {
            drain_into(handed_out_);
            return handed_out_;
        }
        const auto taken = waiting().first(std::min(most, waiting().size()));
        handed_out_.assign(taken.begin(), taken.end());
        drained_ += taken.size();
        if (2 * drained_ >= rows_.size()) {
            rows_.erase(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(drained_));
            drained_ = 0;
        }
        return handed_out_;
    }
    /// Gives all the rows in their own memory, and takes that of `out` in exchange.
    void drain_into(std::vector<Row>& out) {
        out.clear();
        out.reserve(rows_.size());
        rows_.erase(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(std::exchange(drained_, 0)));
        rows_.swap(out);
    }
    void clear() {
        rows_.clear();
        drained_ = dropped = 0;
    }

private:
    std::vector<Row> rows_, handed_out_;
    std::size_t drained_ = 0;
};

/// A message on its way to another agent.
struct Envelope {
    AgentId to = AgentId::none;
    Message message;
    bool priority = false;
    /// The first delivery of the chain that sent it, whose budget it shares; `no_index` if it is the first.
    std::uint32_t chain = no_index;
    /// It is no message, but a line that a friend has barked: the hearer will not say it for its number of seconds.
    bool is_overheard = false;
};

/// What reaches an agent without passing through its inbox.
enum class Signal : std::uint8_t { noise, stimulus, broadcast, interrupt };

/// A noise, an alarm or a broadcast, waiting for the next Sense step to find who hears it.
struct Sound {
    Signal signal = Signal::noise;
    Message message;
    Vec3 origin;
    float loudness = 0;             ///< Of a noise, in decibels.
    float range = 0;                ///< In the host's units.
    std::uint8_t faction = 0;       ///< The speaker's.
    std::optional<Stance> audience; ///< Towards the speaker; everyone if absent.
};

/// A change that an agent made to itself, which others may not see before the Commit.
struct SelfWrite {
    enum class Column : std::uint8_t { value, alert_level, add_tags, remove_tags };

    Slot slot = 0;
    Column column = Column::value;
    float number = 0;
    std::uint64_t which = 0; ///< The value's column, or the tags' bits.

    inline bool sets_value(std::uint32_t value) const { return column == Column::value && which == value; }
};

/// A claim that has been asked for or given up, for the Commit to settle.
struct ClaimChange {
    AgentId holder = AgentId::none, target = AgentId::none;
    Symbol purpose, cause, where;
    float score = 0;
    bool is_release = false;
};

struct WorldWrite {
    std::uint32_t index = 0;
    bool adds = false;
    double number = 0;
    double lowest = -infinity, highest = infinity; ///< The result is kept between them.
};

struct SpawnRequest {
    AgentId parent = AgentId::none;
    std::uint16_t archetype = 0;
    Vec3 position, facing;
};

/// A query about a sound or a path that waits for its turn, which comes in a later tick.
struct HeldQuery {
    Query query;
    double since = 0;
};

/// All that thinking agents send out. Each job has one, and the Commit begins by merging them in agent order.
struct Outbox {
    static constexpr std::size_t max_watched_events = 65536; ///< Of one call.

    Backlog<Command> commands;
    Backlog<Query> queries;
    Backlog<Event> events;
    Backlog<Sound> sounds;
    Backlog<TransitionInfo> transitions;
    std::vector<HeldQuery> held_queries;
    std::vector<Envelope> envelopes;
    std::vector<SelfWrite> writes;
    std::vector<AgentId> removals;
    std::vector<TraceRecord> trace;
    NameTable new_names;
    std::vector<ClaimChange> claims;
    std::vector<WorldWrite> world_writes;
    std::vector<SpawnRequest> spawns;
    /// Faults, and the events of traced agents, for watchers. They must hear even if the host never drains its events.
    Backlog<Event> watched_events;

    inline void report(const Event& event, bool is_watched = true) {
        events.add(event);
        if (is_watched) watched_events.add(event);
    }
    inline bool has_shared_changes() const { return !claims.empty() || !world_writes.empty() || !spawns.empty(); }
    /// Whether it holds nothing but what waits for the host, or for the next tick.
    inline bool is_settled() const {
        return envelopes.empty() && writes.empty() && removals.empty() && trace.empty() && new_names.empty() &&
               !has_shared_changes() && watched_events.waiting().empty();
    }
    /// Moves everything from the outbox of later agents to the end of this one.
    void take_from(Outbox& later);
};

/// The lists of an Outbox whose order between agents matters. The other two are `writes` and `new_names`.
inline constexpr std::tuple ordered_lists{
    &Outbox::commands,     &Outbox::queries,   &Outbox::events,        &Outbox::sounds, &Outbox::transitions,
    &Outbox::held_queries, &Outbox::envelopes, &Outbox::removals,      &Outbox::trace,  &Outbox::claims,
    &Outbox::world_writes, &Outbox::spawns,    &Outbox::watched_events};

} // namespace mindstack
