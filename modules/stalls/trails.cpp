module mindstack.stalls;

import mindstack.std;
import :model;
import :player;
import :trails;

namespace mindstack::stalls {

Id Trails::add(Id before, Move move, const Choices& choices) {
    links_.push_back({before, none, length(before) + 1, move, static_cast<std::uint32_t>(choices_.size()),
                      static_cast<std::uint32_t>(choices.size())});
    choices_.insert(choices_.end(), choices.begin(), choices.end());
    return static_cast<Id>(links_.size() - 1);
}

Id Trails::join(Id before, Id after) {
    if (before == none || after == none) return before == none ? after : before;
    links_.push_back({before, after, length(before) + length(after)});
    return static_cast<Id>(links_.size() - 1);
}

std::vector<Turn> Trails::unroll(Id trail) const {
    std::vector<Turn> turns;
    for (std::vector<Id> open{trail}; !open.empty();) {
        const Id next = open.back();
        open.pop_back();
        if (next == none) continue;
        const Link& link = links_[next];
        open.push_back(link.before);
        const auto chosen = std::span(choices_).subspan(link.first_choice, link.choice_count);
        link.after != none ? open.push_back(link.after) : turns.push_back({link.move, {chosen.begin(), chosen.end()}});
    }
    std::ranges::reverse(turns);
    return turns;
}

} // namespace mindstack::stalls
