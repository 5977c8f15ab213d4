module mindstack.stalls;

import mindstack.std;
import :model;
import :player;
import :trails;
import :story;
import :judge;

namespace mindstack::stalls {

void Findings::add(const Candidate& candidate, Way way, const std::optional<Turn>& last, Id loop) {
    // A longer story may have a scenario where the shortest has none, but not all of them are tried.
    constexpr std::uint32_t most_tellings = 16, most_steps = 200;
    if (candidate.severity == Severity::note && !model_.subject.is_strict) return;
    const std::uint32_t length = trails_.length(way.prefix) + trails_.length(way.trail) + (last ? 1 : 0);
    Case& known = candidate.same_as != none ? cases_[{candidate.same_as, "", candidate.rule}]
                                            : cases_[{candidate.place, candidate.subject, candidate.rule}];
    const bool is_graver = known.tellings == 0 || (candidate.severity == Severity::warning &&
                                                   known.stall.diagnostic.severity == Severity::note);
    if (!is_graver && (candidate.severity != known.stall.diagnostic.severity || known.tellings >= most_tellings ||
                       (length >= known.length && !known.stall.scenario.empty())))
        return;
    ++known.tellings;
    Told told{std::string(too_long_to_tell)};
    if (length + trails_.length(loop) <= most_steps && bytes_told_ < most_bytes_of_stories) {
        std::vector<Turn> turns = trails_.unroll(trails_.join(way.prefix, way.trail));
        if (last) turns.push_back(*last);
        told = tell(model_, player_, turns, trails_.unroll(loop),
                    candidate.rule != sibling_rule && candidate.rule != event_rule);
        bytes_told_ += told.story == too_long_to_tell ? most_story_bytes : told.story.size() + told.scenario.size();
    }
    if (!is_graver && told.scenario.empty() && (length >= known.length || !known.stall.scenario.empty())) return;
    const Outline::Node& node = *model_.places[candidate.place].node;
    known.length = length;
    known.stall = {
        candidate.rule,
        diagnose(candidate.severity, candidate.at != nullptr ? *candidate.at : node.name.where, candidate.message),
        candidate.subject.empty() ? node.label : cat(node.label, '.', candidate.subject), std::move(told.story),
        std::move(told.scenario)};
}

bool Findings::has(Id place, std::string_view subject) const {
    const auto next = cases_.lower_bound({place, std::string(subject), {}});
    return next != cases_.end() && std::get<0>(next->first) == place && std::get<1>(next->first) == subject;
}

std::vector<Stall> Findings::finish() && {
    std::vector<Stall> stalls;
    for (auto& [key, known] : cases_) {
        // A note adds nothing to a warning about the same handler.
        bool is_outdone = false;
        for (auto other = cases_.lower_bound({std::get<0>(key), std::get<1>(key), {}});
             other != cases_.end() && std::get<0>(other->first) == std::get<0>(key) &&
             std::get<1>(other->first) == std::get<1>(key);
             ++other)
            is_outdone = is_outdone || other->second.stall.diagnostic.severity == Severity::warning;
        if (known.stall.diagnostic.severity == Severity::warning || !is_outdone)
            stalls.push_back(std::move(known.stall));
    }
    return stalls;
}

} // namespace mindstack::stalls
