export module mindstack.brain:options;

import mindstack.std;
import mindstack.core;
import mindstack.mind;
import mindstack.phrases;

// A Brain's scores, as users see them.
export namespace mindstack {

/// One choice that a Brain has, which is a behaviour with a target, and its score.
struct Option {
    /// One factor in the score of a behaviour.
    struct Consideration {
        std::string name;
        float input = 0; ///< The raw input, before its `bookends` scale it to the range from 0 to 1.
        float score = 0; ///< The curve's result, before it is compensated for the number of considerations.
    };
    std::string behaviour;
    AgentId target = AgentId::none;
    float weight = 0;
    float momentum = 1; ///< The factor that favours the running behaviour.
    float score = 0;
    bool wins = false;    ///< Whether the Brain would choose this option.
    std::string excluded; ///< Why the option was not scored. It is empty if the option was scored.
    std::vector<Consideration> considerations;
    /// Not public. It loses by who the target is, and not by how things stand.
    bool has_wrong_target = false;
};

/// What a Brain chose by, in one think.
struct Scoring {
    double time = 0;
    AgentId agent = AgentId::none;
    Symbol state;
    bool is_change = false; ///< The choice is not what was running.
    bool is_by_lot = false;
    std::vector<Option> options; ///< As `best_of_each_behaviour` ranks them.
};

/// Whether the span from `before` to `now` ends in another period of `interval` seconds. With 0, every span does.
inline bool is_new_period(double before, double now, double interval) {
    return interval == 0 || std::floor(now / interval) != std::floor(before / interval);
}

/// Each behaviour's best option: the winner first, then by falling score, and last those that were not scored. Of
/// options that score nothing, the best is the one that comes nearest to scoring.
std::vector<const Option*> best_of_each_behaviour(std::span<const Option> options);
/// The lines of `why()` that compare the options, each after a line break. Nothing if there are none.
std::string explain_options(std::span<const Option> options, const Phrases& say);

} // namespace mindstack
