export module mindstack.agents:settings;

import mindstack.std;
import mindstack.core;

export namespace mindstack {

enum class Rules : std::uint8_t {
    standard, ///< The documented behaviour of machines.
    oolite,   ///< What that game's code does.
};
inline constexpr std::array<std::string_view, 2> rules_words{"standard", "oolite"};

enum class Axis : std::uint8_t { x, y, z };

/// What decides how a World behaves. It is part of a save.
struct Settings {
    std::uint64_t seed = 0;
    Rules rules = Rules::standard;
    Axis up = Axis::z;
    float units_per_metre = 1;      ///< From 1e-6 to 1e6.
    double update_interval = 0.125; ///< Seconds between a Machine's updates.
    /// Handlers and State changes allowed in one think, spawn or chain of priority messages.
    std::uint32_t step_budget = 10000;
    /// Undrained rows, and likewise queries and sounds. Later ones are dropped, and an Event says so.
    std::uint32_t max_commands = 4000000;
    std::uint32_t max_events = 10000;
    /// Entries of all the neighbor lists of one tick.
    std::uint32_t max_neighbor_entries = 200000000;
    /// Sight and sound queries wait for the host as rows, unless a callback answers them.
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

/// Draws that a test has fixed.
struct FixedDraws {
    std::optional<std::uint32_t> roll; ///< `rollD: n` gives 1 + roll mod n.
    std::optional<double> fraction;    ///< `randomPauseAI: a b` pauses for a + (b - a) * fraction.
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
/// The first of the four limits of `settings` that is above that of `most`, in words; nothing if none is.
std::optional<std::string> limit_above(const Settings& settings, const Settings& most);

Vec3 up_vector(Axis up);
/// The level unit vector at `degrees` around the up axis; 0 is the default facing.
Vec3 heading(Axis up, double degrees);

} // namespace mindstack
