module mindstack.stalls:story;

import mindstack.std;
import mindstack.core;
import mindstack.stalls;
import :model;
import :player;

// The ways by which the search has come, and how they are told.
namespace mindstack::stalls {

struct Turn {
    Move move;
    Choices choices;
};

/// Lists of Turns that share their beginnings. `none` is the empty one.
class Trails {
public:
    Id add(Id before, Move move, const Choices& choices);
    Id join(Id before, Id after);
    inline std::uint32_t length(Id trail) const { return trail == none ? 0 : links_[trail].length; }
    std::vector<Turn> unroll(Id trail) const;

private:
    struct Link {
        Id before = none;
        Id after = none; ///< If there is none, the link is a Turn.
        std::uint32_t length = 0;
        Move move;
        std::uint32_t first_choice = 0, choice_count = 0;
    };

    std::vector<Link> links_;
    Choices choices_;
};

struct Told {
    std::string story;
    std::string scenario; ///< Empty if a real run would not keep to the story's order, on account of a timer.
};

/// `loop` follows `turns` again and again, if it is not empty.
Told tell(const Model& model, Player& player, std::span<const Turn> turns, std::span<const Turn> loop, bool is_stuck);

/// As in "'rollD: 3'".
std::string quoted(const Step& step);

/// Writes the scenario that makes a real agent do what the Player has done.
class Scenario {
public:
    explicit Scenario(const Model& model) : model_(model) {}

    void add(const Position& from, Move move, const Played& played, std::string_view remark);
    /// Empty if a real run may go otherwise. For a stuck agent it ends with time in which nothing happens.
    std::string finish(bool is_stuck) &&;

private:
    void write(std::string line);
    void add_answers(const Played& played);
    void add_cause(const Position& from, Move move);
    void add_task_ending(const Situation& from, Move move);
    void follow(const Played& played);
    /// `timed` is the Place or the Step whose timer is meant to run out.
    void advance(const Situation& from, double seconds, Id timed_place = none, Id timed_step = none);
    void stand_in(Id unit);
    std::string preamble() const;

    const Model& model_;
    std::string lines_;
    bool is_exact_ = true;
    bool rolls_ = false;
    std::set<Id> units_, stand_ins_;
    double now_ = 0;
    double due_ = 0;                                 ///< The next update is due by then.
    double last_thought_ = 0;                        ///< Until time passes after this, no update is due.
    std::vector<std::pair<double, double>> covered_; ///< Those two times, for each covered State.
    std::map<Id, double> timeouts_;                  ///< When each comes, by Place.
    std::map<Id, double> task_clocks_;               ///< By Step.
};

} // namespace mindstack::stalls
