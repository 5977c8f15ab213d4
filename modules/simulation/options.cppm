export module mindstack.simulation:options;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.senses;

// What the host gives a World, and is given back.
export namespace mindstack {

/// How a World is run. None of it is saved, and neither `threads` nor `parallel_for` changes a result.
struct HostOptions {
    std::uint32_t threads = 1;    ///< From 1 to 256, counting the caller's. With 1, none is started.
    ParallelFor parallel_for;     ///< If given, it runs the jobs, and no thread is started.
    QueryCallback answer_queries; ///< Its fractions decide what is seen and heard.
    AnswerCallback give_answers;  ///< In place of that, for a host that has more to say than a fraction.
    /// The host answers queries about paths too, by a callback or as rows. Otherwise agents go by straight lines.
    bool path_queries = false;
    /// The most queries of one tick, or 0 for any number. The most urgent go first, and the rest wait their turn.
    std::uint32_t query_budget = 0;
    bool reports_transitions = false; ///< The host will call `drain_transitions`.
    /// A save brings its own Settings. With this, one whose `step_budget`, `max_commands`, `max_events` or
    /// `max_neighbor_entries` is higher than here is refused. Give it if players share saves.
    std::optional<Settings> save_limits;
};

/// What an agent starts with, beyond its archetype.
struct Spawn {
    Vec3 position;
    std::optional<Vec3> facing; ///< By default along x; along y if x is up.
    std::uint64_t key = 0;      ///< The host's own, or 0. No two live agents share one. It seeds the random stream.
    std::vector<std::string> tags;
    std::string faction; ///< If empty, the archetype's.
    std::vector<std::pair<std::string, float>> values;
    std::vector<Vec3> route;
};

/// The rows of a bulk call that were skipped because their agents have been removed.
using Skipped = std::vector<std::size_t>;

/// What became of saved agents under the present definitions.
struct LoadReport {
    std::size_t agents = 0;
    std::size_t states_kept = 0;
    std::size_t states_dropped = 0;
    std::vector<std::string> notes; ///< A line for each kind of thing that was dropped or changed, with its count.
};

} // namespace mindstack
