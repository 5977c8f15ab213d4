module mindstack.stalls:trails;

import mindstack.std;
import :model;
import :player;

// The ways by which the search has come.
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

} // namespace mindstack::stalls
