export module mindstack.replay:scribe;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.brain;
import mindstack.simulation;
import mindstack.world;
import :backdrop;
import :encoder;
import :format;
import :node_records;
import :recorder;
import :reel;

export namespace mindstack::recording {

/// Throws an Error unless it is UTF-8.
void require_utf8(std::string_view text, std::string_view what);
/// The entries that come before the segments.
Bytes head_of(std::string_view title, const Settings& settings, const Backdrop& backdrop, bool is_trimmed,
              std::uint64_t lost);

/// Writes what happens in a World as the entries of a recording, for a Recorder or a Monitor. It hears of that through
/// a Tap of its own, and changes nothing.
class Scribe {
public:
    const RecorderOptions options;
    double interval = options.interval; ///< Seconds between frames.
    /// A segment ends once it is larger.
    std::size_t segment_bytes = options.max_bytes / 4;
    bool writes_heights = false;
    /// They stand in for the World's own.
    std::map<AgentId, std::string> labels;

    inline explicit Scribe(RecorderOptions chosen) : options(std::move(chosen)) {}

    /// Taps the World, unless it already has, and wakes a Tap that has slept. A new Tap follows no one, and the result
    /// says that there is one.
    bool connect(World& world);
    /// Null before `connect`.
    inline Tap* tap() { return tap_.get(); }
    /// All that is known is written of these agents, or of all; and of the rest only who and where they are, and their
    /// stacks. The Tap must follow them.
    void set_detailed(bool all, std::span<const AgentId> agents);
    /// Of the World that it is connected to. `in_full` asks for a frame with every agent's values, due or not.
    void sample(World& world, bool in_full = false);

    /// It may take the place of an earlier one.
    void note(std::string_view text, AgentId agent, std::string_view superseded = {});
    inline void add(Entry kind, const Bytes& body) { segment_.add(kind, body); }
    /// Whether the next sample begins another.
    inline bool is_segment_full() const { return segment_.size() > segment_bytes; }
    /// Moves all that has been written to the Reel.
    void pour_into(Reel& reel);
    /// For when all that it has written has been thrown away.
    inline void start_afresh() {
        closed_.clear();
        start_segment();
    }

    inline const Settings& settings() const { return settings_; }
    inline std::uint64_t lost() const { return lost_; }

private:
    /// Records that have been written, without their numbers and places.
    using Said = std::unordered_set<std::string>;

    /// What the segment last said of any agent. Only what differs is written.
    struct Glance {
        AgentId agent = AgentId::none;
        std::uint64_t identity = 0, stack = 0; ///< Hashes.
        Vec3 facing;                           ///< That of the pose's heading.
        std::uint32_t number = 0;              ///< In the segment.
        std::uint32_t top = 0;                 ///< Its top Frame.
        bool is_detailed = true;
        std::array<std::int64_t, 6> pose{};
        std::int64_t level = 0;
    };
    /// The same for the rest of an agent that is written in detail.
    struct Track {
        std::map<Entry, std::string> parts;
        std::map<std::uint64_t, std::string> scores; ///< By the Symbol of the Brain.
        double valued_at = -infinity;
        std::optional<TraceRecord> thinned_alert; ///< The latest change of level, if it was left out.
        Said routine;                             ///< Since its values were last sampled, or its activity changed.
    };
    /// What the segment last said of a State's nodes.
    struct NodesSaid {
        std::vector<NodeInfo> nodes;
        std::uint64_t links = 0; ///< As `links_` was then.
    };

    inline bool is_detailed(AgentId agent) const { return details_all_ || detailed_.contains(agent); }
    inline Encoder encoder() { return {*world_, segment_}; }
    void start_segment();
    void close_segment();
    void write_time(double time);
    void write_frame(bool in_full);

    // happenings.cpp
    /// Writes what the Tap has heard, and adds those whom it was about.
    void take_happenings(std::set<AgentId>& touched);
    void take_hosts_past(const Trace& hosts);
    void take_record(const TraceRecord& record);
    /// It is left out if `said` has its like already.
    bool write_record(const TraceRecord& record, Said* said);
    void write_overdue_records();
    void take(const Scoring& scoring);
    void take(const Event& event);
    void take(const Turn& turn);
    void write_scoring(const Scoring& scoring, Track& track, double age);
    /// That of the point in the entry just written, which only a map with floors needs.
    void write_height(Vec3 position);
    void write_source(std::string_view where);

    // tracks.cpp
    void forget_the_removed();
    void write_agent(AgentId agent, bool in_frame, bool in_full);
    void write_pose(const Storage& storage, Glance& glance, bool is_new);
    void write_details(AgentId agent, bool in_frame, bool wants_values, bool has_new_stack);
    void write_scores(AgentId agent, Track& track, bool is_new);
    void write_nodes(Symbol state);

    std::shared_ptr<Tap> tap_;
    World* world_ = nullptr; ///< Valid only during `sample`.
    Settings settings_;
    Tap::Hearing gap_ = Tap::Hearing::all; ///< What the Tap had come down to before this sample.
    bool is_newly_connected_ = false;
    std::uint64_t lost_ = 0;
    bool details_all_ = true;
    std::set<AgentId> detailed_;

    std::vector<StateInfo> stack_; ///< That of the agent that is being written.
    Bytes scratch_;
    Segment segment_;
    std::vector<Segment> closed_; ///< Those that have yet to be poured.
    std::vector<Glance> glances_; ///< By slot.
    std::map<AgentId, Track> tracks_;
    std::map<AgentId, std::vector<Scoring>> scorings_; ///< The latest of each Brain on the stack.
    /// These hold since the last frame: records that may come at every tick, and each agent's latest decision.
    Said said_;
    std::map<AgentId, Said> decided_;
    std::set<AgentId> metered_; ///< Those that have shown that they keep meters of awareness.
    std::string world_values_;  ///< What the segment last said of them.
    /// Some agent has had a claim, an entry or a relation, so a new segment must also say that an agent has none.
    bool has_ties_ = false;
    bool has_nodes_ = false;                                  ///< The same for running nodes.
    std::unordered_map<std::uint64_t, NodesSaid> nodes_said_; ///< By the Symbol of the State.
    std::uint64_t links_ = 1;                                 ///< It differs after each load and reload.
    std::unordered_set<std::uint64_t> places_said_;
    std::size_t source_bytes_ = 0, frames_ = 0;
    NodeRecords node_records_;

    /// After a rollback the recording's clock runs on, so it is ahead of the World's by an offset.
    double world_time_ = 0, offset_ = 0, clock_ = 0;
    std::map<std::uint64_t, double> offsets_; ///< Those of the latest eras.
    double framed_at_ = -infinity, repeats_allowed_at_ = -infinity;
    bool time_written_ = false;
};

} // namespace mindstack::recording

namespace mindstack::recording {

/// Whether `interval` has passed, allowing for a clock that is a sum of steps.
inline bool is_due(double now, double last, double interval) { return now - last >= interval - 1e-6; }

} // namespace mindstack::recording
