export module mindstack.senses;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import mindstack.agents;
import mindstack.mind;

export namespace mindstack {

/// Answers a batch of queries at once, on the thread that called `tick`. The fractions start as 1.
using QueryCallback = std::function<void(std::span<const Query> queries, std::span<float> fractions)>;

/// A threat that is in an agent's range and cone.
struct Glimpse {
    Slot agent = 0;
    Slot subject = 0;
    float visibility = 0; ///< From light and distance.
    float clearness = 1;  ///< The host's answer, if it gives one at once.
};

/// An agent keeps the most visible of its glimpses, up to this many.
inline constexpr std::size_t max_glimpses = 32;

/// Adds the agent's glimpses, in order of slot. It only reads the World.
void look(const Storage& storage, Slot agent, std::span<const Slot> neighbors, std::vector<Glimpse>& out);
/// Gives the top State what the agent sees, and the signals that are ready. With `asks`, the host answers later.
void perceive(Thinker& thinker, std::span<const Glimpse> glimpses, bool asks);
/// The host's late answer. One that nothing waits for is ignored.
void take_answer(Storage& storage, std::uint64_t query, float fraction);
/// Queues a stimulus of the host's for the Thinker's agent, unless that has met its incident before.
void raise_stimulus(Thinker& thinker, std::uint32_t kind, const Payload& payload, std::optional<float> weight);

/// The part of the Sense step that runs on the calling thread: it asks the host, and carries sounds to listeners.
class Surroundings {
public:
    QueryCallback callback;

    inline bool asks_later(const Storage& storage) const { return !callback && storage.settings.buffered_queries; }
    /// Has the callback, if there is one, fill in the clearness.
    void check_lines_of_sight(Thinker& thinker, std::span<Glimpse> glimpses);
    void carry(Thinker& thinker, std::span<const Sound> sounds, Jobs& jobs);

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

        bool drowns(double level, float distance_squared) const;
        void add(double level, float distance_squared);
    };

    /// Null for anything but an alarm, and in a tick with too few sounds to drown any.
    Din* din_at(Slot listener, Signal signal);
    void ask(Thinker& thinker);
    void find_listeners(Storage& storage, const Sound& sound, Jobs& jobs);
    void deliver(Thinker& thinker);

    std::vector<Query> queries_;
    std::vector<float> fractions_;
    std::vector<Arrival> arrivals_;
    std::vector<Slot> in_range_;
    std::vector<Din> dins_; ///< By slot.
};

} // namespace mindstack

namespace mindstack {

/// Whether it takes senses to get the signal. Broadcasts and interrupts are messages, and need none.
constexpr bool is_sensed(Signal signal) { return signal == Signal::noise || signal == Signal::stimulus; }
/// Whether an agent should be alarmed by another.
bool is_threat(const Storage& storage, Slot agent, Slot other);
Query make_query(const Storage& storage, QueryKind kind, Slot agent, AgentId subject, Vec3 from);
/// Applies the host's answer, and says whether the signal still gets through.
bool muffle(PendingSignal& signal, float fraction);
void perceive_signals(Thinker& thinker);

} // namespace mindstack
