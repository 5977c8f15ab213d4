module mindstack.stalls:judge;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.stalls;
import :model;
import :player;
import :trails;

// Decides which of the things that the search comes upon are findings.
namespace mindstack::stalls {

/// These two are about a message that is lost, after which the agent need not be stuck.
inline constexpr std::string_view sibling_rule = "sibling-handler", event_rule = "ignored-event";

/// A trail from the start, in two parts that are joined only when it is told.
struct Way {
    Id prefix = none;
    Id trail = none;
};

/// One Move with one set of answers.
struct Attempt {
    const Situation& from;
    Id earlier_place = none; ///< The state before that of `from`.
    Move move;
    const Choices& choices;
    const Played& played;
    Way way; ///< It leads to `from`.
};

/// A finding before its story is told.
struct Candidate {
    std::string_view rule;
    Severity severity = Severity::warning;
    Id place = none;
    std::string subject; ///< What follows the state's name in `where`, if anything does.
    std::string message;
    const Location* at = nullptr; ///< Null for the state's name.
    Id same_as = none;            ///< A Place that stands for the whole of a cycle, which is reported once.
};

/// How much of what lint is not told about counts as a way on.
enum class Hope : std::uint8_t {
    commands_and_messages,
    messages, ///< A host command is taken to leave the agent as it is.
    nothing,  ///< And a message is taken to be a chance event.
};

/// Keeps the shortest story for each finding.
class Findings {
public:
    Findings(const Model& model, Trails& trails, Player& player) : model_(model), trails_(trails), player_(player) {}

    /// `last` follows `way`, if it is given; and `loop` then goes round.
    void add(const Candidate& candidate, Way way, const std::optional<Turn>& last, Id loop = none);
    bool has(Id place, std::string_view subject) const;
    std::vector<Stall> finish() &&;

private:
    struct Case {
        Stall stall;
        std::uint32_t length = 0;
        std::uint32_t tellings = 0; ///< How many stories have been tried.
    };

    const Model& model_;
    Trails& trails_;
    Player& player_;
    std::map<std::tuple<Id, std::string, std::string_view>, Case> cases_;
    std::size_t bytes_told_ = 0;
};

class Judge {
public:
    Judge(const Model& model, Trails& trails) : model_(model), player_(model), findings_(model, trails, player_) {}

    /// Says whether the agent is stuck, so that what follows is of no interest.
    bool weigh(const Attempt& attempt);
    /// For each Situation that is reached. `is_first` is for the one in which a machine starts.
    void look_at(const Situation& situation, Way way, bool is_first);
    /// `way` leads to the push that `step` makes from `place`, and `loop` from there to the same push.
    void add_push_cycle(Id place, Id step, std::span<const Id> units, Way way, Id loop);
    inline std::size_t commands_played() const { return player_.commands_played(); }
    std::vector<Stall> finish() &&;

private:
    inline bool is_strict() const { return model_.subject.is_strict; }
    inline bool is_checked(Id place) const { return !model_.is_stand_in(place) && model_.unit_of(place).is_checked; }
    void report(const Attempt& attempt, const Candidate& candidate);

    // waiting.cpp
    bool has_way_on(const Situation& situation, Hope hope = Hope::commands_and_messages);
    bool is_stuck(const Attempt& attempt, Hope hope = Hope::commands_and_messages);
    bool is_dead_end(Id place) const;
    bool weigh_reply(const Attempt& attempt, const Happening& unheard);
    bool weigh_silence(const Attempt& attempt, const Happening& answered);
    bool weigh_roll(const Attempt& attempt, const Happening& answered);
    bool weigh_task(const Attempt& attempt, const Happening& unheard);
    void note_success(const Attempt& attempt, const Happening& unheard);
    bool weigh_ending(const Attempt& attempt, const Happening& unheard);
    bool weigh_return(const Attempt& attempt, const Happening& unheard);

    // cycles.cpp
    void weigh_cycle(const Attempt& attempt);

    // omissions.cpp
    void note_lone_reply(const Attempt& attempt, const Happening& unheard);
    void note_lost_ending(const Attempt& attempt, const Happening& unheard);
    void note_missed_event(const Attempt& attempt, const Happening& unheard);
    void note_ignored(Id place, Way way, const Names& events, std::string_view when);
    void note_siblings(Id unit);

    struct Stay {
        Way way;
        bool is_heedless = false;
    };

    const Model& model_;
    Player player_;
    Findings findings_;
    std::map<std::pair<Situation, Hope>, bool> ways_on_;
    std::map<Id, Stay> stays_; ///< The first time that each Place is stayed in.
    /// The chance of going round, summed over the faces of dice, by where a cycle is entered.
    std::map<std::tuple<Id, Id, Id, Move, Choices>, double> chances_;
};

/// The findings about Trees that wait, which are not played.
void check_waits(const Model& model, std::vector<Stall>& stalls);

} // namespace mindstack::stalls
