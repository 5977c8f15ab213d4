export module mindstack.agents:settings;

import mindstack.std;
import mindstack.core;

export namespace mindstack {

/// The rules by which Machines run.
enum class Rules : std::uint8_t {
    standard, ///< Mindstack's own rules, as the manual describes them.
    oolite,   ///< The rules that AI files for the game Oolite expect.
};
inline constexpr std::array<std::string_view, 2> rules_words{"standard", "oolite"};

/// The coordinate axes, for saying which one points up.
enum class Axis : std::uint8_t { x, y, z };

/// The settings that decide how a World behaves. They are stored in its saves.
struct Settings {
    std::uint64_t seed = 0; ///< Seeds every agent's random numbers.
    Rules rules = Rules::standard;
    Axis up = Axis::z;
    float units_per_metre = 1;      ///< The host's units in one metre, from 1e-6 to 1e6.
    double update_interval = 0.125; ///< The seconds between a Machine's UPDATE messages.
    /// The most handlers and changes of State in one think, spawn or chain of priority messages. It stops endless
    /// cycles.
    std::uint32_t step_budget = 10000;
    /// The most commands that can wait to be drained. Queries, sounds and transitions each have the same limit. Any
    /// more are dropped, and an Event says so.
    std::uint32_t max_commands = 4000000;
    std::uint32_t max_events = 10000; ///< The most events that can wait to be drained.
    /// The most entries in all the neighbor lists of one tick.
    std::uint32_t max_neighbor_entries = 200000000;
    /// Whether queries are queued for `World::drain_queries`, if no callback answers them.
    bool buffered_queries = false;
};

/// The kinds of row and query that a host gets only if it asks for them.
struct HostWishes {
    bool path_queries = false;
    bool transitions = false;
    bool is_watched = false; ///< By a Recorder or a Monitor.
    /// If someone records what traced Brains choose by: the most seconds between two such records of one Brain.
    std::optional<double> score_interval;
};

/// The results that `World::fix_draws` gives two random commands. A field that is not set leaves its command random.
struct FixedDraws {
    std::optional<std::uint32_t> roll; ///< `rollD: n` gives `1 + roll % n`.
    std::optional<double> fraction;    ///< `randomPauseAI: a b` pauses for `a + (b - a) * fraction` seconds.
};

/// What the Rules decide for States of every kind. All else that they decide is a matter for machines alone.
struct CommonRules {
    std::uint32_t inbox_size = 32;
    bool inbox_ignores_repeats = false; ///< A message is not posted while one of its name waits.
    bool sleeps_past_its_time = false;  ///< A sleeping State wakes only after its time, and not at it.
};
constexpr CommonRules common_rules(Rules rules) {
    return rules == Rules::oolite ? CommonRules{33, true, true} : CommonRules{};
}
inline constexpr std::uint32_t largest_inbox = common_rules(Rules::oolite).inbox_size;

/// Throws an Error if a setting is out of range.
void check_settings(const Settings& settings);

/// The settings that bound a World's time and memory, with their names.
inline constexpr std::array<std::pair<std::string_view, std::uint32_t Settings::*>, 4> world_limits{
    {{"step_budget", &Settings::step_budget},
     {"max_commands", &Settings::max_commands},
     {"max_events", &Settings::max_events},
     {"max_neighbor_entries", &Settings::max_neighbor_entries}}};

Vec3 up_vector(Axis up);
/// The level unit vector at `degrees` around the up axis; 0 is the default facing.
Vec3 heading(Axis up, double degrees);

} // namespace mindstack
