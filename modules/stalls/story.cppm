module mindstack.stalls:story;

import mindstack.std;
import mindstack.core;
import mindstack.stalls;
import :model;
import :player;
import :trails;

// How a trail is told, to a reader and to `mindstack trace`.
namespace mindstack::stalls {

struct Told {
    std::string story;
    std::string scenario; ///< Empty if a real run would not keep to the story's order, on account of a timer.
};

/// The most text that is written for one finding, and for all of them.
inline constexpr std::size_t most_story_bytes = 64'000, most_bytes_of_stories = 16'000'000;
inline constexpr std::string_view too_long_to_tell = "the story is too long to tell";

/// `loop` follows `turns` again and again, if it is not empty.
Told tell(const Model& model, Player& player, std::span<const Turn> turns, std::span<const Turn> loop, bool is_stuck);

/// Writes the scenario that makes a real agent do what the Player has done.
class Scenario {
public:
    explicit Scenario(const Model& model) : model_(model) {}

    void add(const Position& from, Move move, const Played& played, std::string_view remark);
    inline std::size_t size() const { return lines_.size(); }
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
