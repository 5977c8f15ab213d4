export module mindstack.simulation:profile;

import mindstack.std;
import mindstack.core;

export namespace mindstack {

/// Where the time of some ticks has gone. All times are in seconds, and are sums over those ticks.
struct Profile {
    /// `watching` is the working out of scores for watchers, which would otherwise hide what scoring costs.
    enum Step : std::uint8_t { neighbors, hearing, sight, queries, scoring, thinking, commit, watching };
    static constexpr std::array<std::string_view, 8> step_words{"neighbors", "hearing",  "sight",  "queries",
                                                                "scoring",   "thinking", "commit", "watching"};
    /// Timing each think costs as much as a cheap think, so it is done in one tick of so many. The number is prime,
    /// so that agents who think in turn all get theirs.
    static constexpr std::uint64_t ticks_for_a_sample = 13;

    struct Thinks {
        double seconds = 0;
        std::uint64_t count = 0;
    };

    std::uint64_t ticks = 0, sampled_ticks = 0;
    double worst = 0;
    std::array<double, step_words.size()> steps{};
    std::map<std::uint64_t, Thinks> states; ///< By the Symbol of the top State, in the sampled ticks.

    inline double total() const {
        double sum = 0;
        for (const double step : steps) sum += step;
        return sum;
    }
    inline void add_states(const Profile& other) {
        for (const auto& [state, thinks] : other.states) {
            states[state].seconds += thinks.seconds;
            states[state].count += thinks.count;
        }
    }
    inline void add(const Profile& other) {
        ticks += other.ticks;
        sampled_ticks += other.sampled_ticks;
        worst = std::max(worst, other.worst);
        for (std::size_t step = 0; step < steps.size(); ++step) steps.at(step) += other.steps.at(step);
        add_states(other);
    }
};

} // namespace mindstack
