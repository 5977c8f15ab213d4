export module mindstack.senses;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import mindstack.agents;
import mindstack.mind;
export import :conspicuous;
export import :landmarks;
export import :warming;

export namespace mindstack {

/// Answers queries during a tick, on the thread that called `World::tick`. Each fraction starts as 1, for clear, so
/// lower those that are blocked.
using QueryCallback = std::function<void(std::span<const Query> queries, std::span<float> fractions)>;
/// Answers queries as a QueryCallback does, but with full answers. Each starts as a default QueryAnswer.
using AnswerCallback = std::function<void(std::span<const Query> queries, std::span<QueryAnswer> answers)>;

/// A threat, or a thing to notice, that is in an agent's range and cone.
struct Glimpse {
    Slot agent = 0;
    Slot subject = 0;
    float visibility = 0;            ///< From light, distance and the angle. It is 0 within the margin.
    float clearness = 1;             ///< The host's answer, if it gives one at once.
    std::uint32_t notice = no_index; ///< For a thing, its place among the archetype's Notices.
    bool is_put_off = false;         ///< The budget has no query for it in this tick.
};

/// An agent keeps the most visible of its glimpses, up to this many.
inline constexpr std::size_t max_glimpses = 32;

/// The reasons why an observer does not see a target. A SightReport gives the first that applies. The numbers are
/// public, so a new reason goes at the end.
enum class SightObstacle : std::uint32_t {
    none,                   ///< The observer sees the target.
    no_eyes,                ///< The observer's archetype has no `sight`.
    senses_off,             ///< An interrupt, or a scale of 0, has switched sight off.
    dormant,                ///< The observer is dormant.
    no_threat,              ///< The target is not a threat, and has no tag that the observer notices.
    already_noticed,        ///< The target is a thing, such as a body, that was noticed earlier.
    outside_field,          ///< The target is outside the field of view.
    outside_vertical_field, ///< The target is too far above or below the facing.
    too_far,                ///< The target is beyond the range of sight.
    too_dark,               ///< The target is too poorly lit for its distance.
    no_neighbor,            ///< The rules for the observer's neighbors exclude the target.
    crowded_out,            ///< Too many other targets are more visible.
    not_yet_looked,         ///< The observer has not thought since the target came into view.
    unanswered,             ///< The query is waiting for the host, or for the query budget.
    blocked,                ///< The host has answered that the view is blocked.
};
inline constexpr std::array<std::string_view, 15> sight_obstacle_words{
    "none",           "no_eyes",         "senses_off",    "dormant",
    "no_threat",      "already_noticed", "outside_field", "outside_vertical_field",
    "too_far",        "too_dark",        "no_neighbor",   "crowded_out",
    "not_yet_looked", "unanswered",      "blocked"};

/// Every factor in how well an observer sees a target now. Distances are in metres, and angles in degrees.
struct SightReport {
    SightObstacle obstacle = SightObstacle::none; ///< It is `none` exactly when the observer sees the target.
    float distance = 0;                           ///< From the observer's eyes to the target.
    float range = 0;                              ///< How far the observer can see a target in this light.
    float angle = 0;      ///< From the facing to the target. With a vertical field, it is measured horizontally.
    float elevation = 0;  ///< The target's angle above the facing. It is negative for a target below.
    float light = 0;      ///< How well the target is lit.
    float acuity = 0;     ///< The archetype's acuity, times the agent's sense scales.
    float periphery = 0;  ///< The fraction of visibility that is left at this angle, from 0 to 1.
    float visibility = 0; ///< The combined result of the factors above.
    float clearness = 0;  ///< The host's latest answer to the sight query, or 0 if there is none.
    float awareness = 0;  ///< The observer's awareness of the target, from 0 to 1.
    std::string text;     ///< The report as one sentence.
};

/// Adds the agent's glimpses, in order of slot, whatever the order of its neighbors. It only reads the World.
void look(const Storage& storage, Slot agent, std::span<const Slot> neighbors, std::vector<Glimpse>& out);
SightReport report_on_sight(const Storage& storage, Slot agent, Slot target, std::span<const Slot> neighbors);
/// Gives the top State what the agent sees, and the signals that are ready. With `asks`, the host answers later.
void perceive(Thinker& thinker, std::span<const Glimpse> glimpses, bool asks);
/// The host's late answer. One that nothing waits for is ignored.
void take_answer(Storage& storage, std::uint64_t query, const QueryAnswer& answer);
/// Queues a stimulus of the host's for the Thinker's agent, unless that has met its incident before.
void raise_stimulus(Thinker& thinker, std::uint32_t kind, const Payload& payload, std::optional<float> weight);

/// Puts queries to the host, on the calling thread, and keeps them within its budget.
class Inquiry {
public:
    /// The most queries of one tick; 0 for any number.
    std::uint32_t budget = 0;

    /// At most one of them is given.
    void set_callback(QueryCallback fractions, AnswerCallback answers);
    inline bool has_callback() const { return static_cast<bool>(callback_); }
    inline bool asks_later(const Storage& storage) const { return !callback_ && storage.settings.buffered_queries; }
    /// Whether there is a host to ask.
    inline bool is_answered(const Storage& storage) const { return callback_ || storage.settings.buffered_queries; }
    inline bool is_rationed(const Storage& storage) const { return budget != 0 && is_answered(storage); }

    /// The callback's answers; with no callback, all is clear. They are valid until the next call.
    std::span<const QueryAnswer> ask(Thinker& thinker, std::span<const Query> queries);
    /// Has the callback fill in the clearness.
    void check_lines_of_sight(Thinker& thinker, std::span<Glimpse> glimpses);
    /// Asks as many of the held queries, and of those about the glimpses, as the budget allows.
    void ask_in_turn(Thinker& thinker, std::span<const std::span<Glimpse>> glimpses);

private:
    /// A query that wants a turn. It is a Glimpse's, or else a held one.
    struct Candidate {
        double waited = 0, urgency = 0;
        std::uint32_t order = 0; ///< It breaks ties. Of a held query, it is the index.
        Glimpse* glimpse = nullptr;
    };

    /// What is found out about a held query. Those about one listener's sounds make a List.
    struct Review {
        std::uint64_t query = 0;
        std::uint32_t next = no_index;
        float weight = 1;
        bool can_wait = false; ///< It wants no turn in this tick.
    };

    void gather_glimpses(const Storage& storage, std::span<const std::span<Glimpse>> glimpses);
    void gather_held(Storage& storage, std::vector<HeldQuery>& held);
    /// In an alarm a listener has many held queries. Taking them together reads its signals only once.
    void review_sounds(Storage& storage, Slot listener, std::vector<HeldQuery>& held);
    void keep_within_budget();

    AnswerCallback callback_;
    std::array<std::vector<Candidate>, 3> candidates_; ///< By QueryKind.
    std::vector<Query> queries_;
    std::vector<std::uint64_t> ids_;
    std::vector<QueryAnswer> answers_;
    std::vector<Review> reviews_; ///< One for each held query.
    std::vector<Slot> listeners_;
    std::vector<List> reviews_of_; ///< By slot. It is empty for all but those listeners.
};

/// The part of the Sense step that carries sounds to listeners, on the calling thread.
class Surroundings {
public:
    Inquiry inquiry;

    /// Says whether any hooks may have run, as they do for a listener whose stack a load has left to be mended.
    bool carry(Thinker& thinker, std::span<const Sound> sounds, Jobs& jobs);

private:
    struct Arrival {
        Slot listener;
        PendingSignal signal;
    };

    /// The alarms that have reached one listener in this tick. When a crowd cries out at once, each about a thing of
    /// its own, the first few drown out the rest, except for one that is more alarming than all of them, or twice as
    /// near.
    struct Din {
        /// More are let through while the host has yet to say which are blocked.
        static constexpr std::uint32_t few = 16, few_unanswered = 48;

        std::uint32_t room = few;     ///< How many more are heard whatever they are.
        float nearest = any_distance; ///< Squared.
        double highest_level = 0;
        IncidentId old_news = IncidentId::none; ///< The last that it was found to know, so as not to search again.
        double old_level = 0;
        IncidentId fresh_news = IncidentId::none; ///< Likewise, the last that it was found not to know.
        double fresh_level = 0;
        std::uint64_t round = 0; ///< The call of `carry` that all this is about.

        bool drowns(double level, float distance_squared) const;
        void add(double level, float distance_squared);
    };

    /// Null for anything but an alarm, and in a tick with too few sounds to drown any.
    Din* din_at(const Storage& storage, Slot listener, Signal signal);
    /// Whether a sound waits for its answer among its listener's signals.
    inline bool waits(const Storage& storage) const {
        return inquiry.asks_later(storage) || inquiry.is_rationed(storage);
    }
    /// Whether no listener can have learnt anything since `carry` began, so that what was news is news still.
    inline bool is_news_settled(const Storage& storage) const { return waits(storage) && !has_run_hooks_; }
    /// Whether the listener's Din alone tells that the sound is old news, or is drowned out.
    bool is_lost_in_din(const Storage& storage, const Sound& sound, Slot listener);
    bool is_known_to(const Storage& storage, const Sound& sound, Slot listener);
    void find_listeners(Storage& storage, const Sound& sound, Jobs& jobs);
    void deliver(Thinker& thinker);

    std::vector<Query> queries_;
    std::vector<Arrival> arrivals_;
    std::vector<Slot> in_range_;
    std::vector<Din> dins_; ///< By slot.
    std::uint64_t round_ = 0;
    bool has_din_ = false, has_run_hooks_ = false;
};

} // namespace mindstack

namespace mindstack {

/// Seconds for which a sound waits for the host's answer.
inline constexpr double sound_patience = 5;

/// How a target lies to an observer's eyes. Distances are in metres, and angles in degrees.
struct View {
    float distance = 0, angle = 0, elevation = 0;
};
View view_of(const Storage& storage, Slot agent, Slot other);
/// What of its shape and range, made larger by the factor `widening`, keeps a sight from a target; or `none`.
SightObstacle obstacle_in(const Sight& sight, const View& view, float brightness, float widening = 1);
float periphery_at(const Sight& sight, float angle);
/// In full out to `full_range`, and fading to nothing at `range`; both shrink with the light.
float visibility_at(const Sight& sight, float metres, float brightness);
/// The first of the agent's Notices that the other has the tag of, and that it has not yet noticed it by; or
/// `no_index`.
std::uint32_t notice_for(const Storage& storage, Slot agent, Slot other);
/// Null if the agent has none.
const Sighting* sighting_of(const Storage& storage, Slot agent, AgentId subject);

/// Whether it takes senses to get the signal. Broadcasts and interrupts are messages, and need none.
constexpr bool is_sensed(Signal signal) { return signal == Signal::noise || signal == Signal::stimulus; }
/// Whether an agent should be alarmed by another.
bool is_threat(const Storage& storage, Slot agent, Slot other);
/// Whether the other is a threat, or would be but for an ignored tag.
bool is_foe(const Storage& storage, Slot agent, Slot other);
Query make_query(const Storage& storage, QueryKind kind, Slot agent, AgentId subject, Vec3 from);
Query sight_query(const Storage& storage, const Glimpse& glimpse);
/// Applies the host's answer, and says whether the signal still gets through.
bool muffle(PendingSignal& signal, const QueryAnswer& answer);
/// In a crowd, each agent hears one alarm from everyone around it. A broadcast is a message, and always arrives.
/// `may_have_answered` is false if all the listener's signals are known to wait for the host, which spares a search.
bool is_old_news(const Storage& storage, Slot listener, Signal signal, const Message& message,
                 bool may_have_answered = true);
/// Has a signal that waits for an answer dropped at its agent's next think.
inline void abandon(const Storage& storage, PendingSignal& signal) { signal.due = storage.now - 2 * sound_patience; }
void perceive_signals(Thinker& thinker);

} // namespace mindstack
