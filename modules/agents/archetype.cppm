export module mindstack.agents:archetype;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import :perception;
import :records;

// What agents of one kind have in common, once it is linked.
export namespace mindstack {

struct Rung {
    std::uint32_t state = no_index;
    double threshold = 0;
    double decay_time = 0; ///< Seconds to fall from the next threshold to this one; 0 for no decay.
    double decay_fuzz = 0;
    double grace_time = 0;
    double grace_fraction = 1;
    std::uint32_t grace_count = 0;
    Symbol where;
    /// The Blueprint's routines for arriving from below and from above, if it has them.
    std::uint32_t on_rise = no_index, on_fall = no_index;

    inline bool has_commands() const { return on_rise != no_index || on_fall != no_index; }
};

/// An agent without a ladder has this default one, with a single rung that has no State.
struct Ladder {
    static constexpr std::size_t max_rungs = 32;

    std::vector<Rung> rungs{Rung{}};
    double maximum = 1e30;
    double dead_time = 0;
    double hysteresis = 0;
    std::uint32_t enemy_rung = no_index; ///< The lowest that needs a known enemy.

    inline bool has_states() const { return rungs.front().state != no_index; }
    /// That of the rung which needs an enemy, or else of the top one.
    inline double fighting_level() const { return threshold(std::min<std::size_t>(enemy_rung, rungs.size() - 1)); }
    inline double threshold(std::size_t rung) const { return rung < rungs.size() ? rungs[rung].threshold : maximum; }
};

/// How many may claim an agent for one purpose at a time.
struct Capacity {
    Symbol purpose;
    double number = 1;
    std::uint32_t column = no_index; ///< The value that takes the number's place, if there is one.
};

/// A message that pushes a State, whatever State is on top.
struct Interrupt {
    Symbol message;
    std::uint32_t state = no_index;
    double priority = 0;    ///< While its State is on the stack, an interrupt of a lower one pushes nothing.
    bool has_senses = true; ///< If not, the agent perceives nothing while its State is on the stack.
    bool is_final = false;  ///< Its State takes the place of the whole stack, for good.
};

struct Archetype {
    Symbol name;
    Symbol where;
    std::uint32_t first_state = no_index;
    /// What the host is told whenever one is spawned, such as that it should start a script.
    std::optional<std::pair<EventKind, std::string>> notice;
    Ladder ladder;
    std::vector<Interrupt> interrupts;
    std::uint64_t tags = 0;
    std::uint8_t faction = 0;
    std::vector<std::pair<std::uint32_t, float>> values;
    std::vector<std::pair<std::uint32_t, double>> tuning;
    std::vector<Capacity> capacities;
    double think_interval = 0;
    NeighborRule neighbors{}; ///< In metres.
    Sight sight;
    Hearing hearing;
    AwarenessRules awareness;
    std::vector<Notice> notices;
    std::uint64_t noticed_tags = 0; ///< Those of all its Notices.
    std::uint64_t ignored_tags = 0; ///< Those who have one are no threats, whatever else they are.
    std::uint64_t watched_tags = 0; ///< Those who have one are threats, unless they are friends.

    /// Null if the message is no interrupt.
    inline const Interrupt* interrupt_of(Symbol message) const {
        for (const Interrupt& interrupt : interrupts)
            if (interrupt.message == message) return &interrupt;
        return nullptr;
    }
    /// Whether it must think even while the State on top sleeps.
    inline bool is_restless() const { return ladder.has_states() || sight.range > 0; }
    inline bool has_memory() const { return is_restless() || hearing.acuity > 0 || neighbors.radius > 0; }
};

} // namespace mindstack
