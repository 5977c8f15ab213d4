export module mindstack.simulation:options;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.senses;

// What the host gives a World, and is given back.
export namespace mindstack {

/// Connects a World to its host. None of this is saved, so pass it again when you create a World from a save. Neither
/// `threads` nor `parallel_for` changes what the agents do.
struct HostOptions {
    /// How many threads share a tick, including the caller's, from 1 to 256. With 1, no thread is started.
    std::uint32_t threads = 1;
    ParallelFor parallel_for;     ///< If it is set, it runs the work of `threads` threads, and the World starts none.
    QueryCallback answer_queries; ///< If it is set, it answers queries during the tick.
    AnswerCallback give_answers;  ///< Use it instead of `answer_queries` to give full answers.
    /// Whether the host answers path queries, in a callback or as rows. If not, agents assume straight lines.
    bool path_queries = false;
    /// The most queries in one tick, or 0 for no limit. The most urgent go first, and the rest wait for a later tick.
    std::uint32_t query_budget = 0;
    bool reports_transitions = false; ///< Whether to queue rows for `World::drain_transitions`.
    /// A save brings its own Settings. If this is set, a save is refused if its `step_budget`, `max_commands`,
    /// `max_events` or `max_neighbor_entries` is higher than here. Lower ones are raised, and a new World must have the
    /// same four. Set it if players share saves.
    std::optional<Settings> save_limits;
};

/// What a new agent starts with, in addition to its archetype.
struct Spawn {
    Vec3 position;
    std::optional<Vec3> facing; ///< The default is along x, or along y if x is up.
    /// The host's own id for the agent, or 0 for none. It comes back in every row, and seeds the agent's random
    /// numbers. Two live agents cannot have the same key.
    std::uint64_t key = 0;
    std::vector<std::string> tags;
    std::string faction; ///< If it is empty, the agent has its archetype's faction.
    std::vector<std::pair<std::string, float>> values;
    std::vector<Vec3> route; ///< The points to patrol. See `World::set_route`.
};

/// The indexes, from 0, of the rows that a bulk call skipped because their agents have been removed.
using Skipped = std::vector<std::size_t>;

/// Says how well the saved agents fitted the present definitions.
struct LoadReport {
    std::size_t agents = 0;
    std::size_t states_kept = 0;
    std::size_t states_dropped = 0;
    std::vector<std::string> notes; ///< A line for each kind of thing that was dropped or changed, with its count.
};

} // namespace mindstack
