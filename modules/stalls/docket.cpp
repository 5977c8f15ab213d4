module mindstack.stalls;

import mindstack.std;
import :model;
import :player;
import :story;
import :judge;

namespace mindstack::stalls {

void Docket::add(const Charge& charge, Way way, const std::optional<Turn>& last, Id loop) {
    // A longer story may have a scenario where the shortest has none, but not all of them are tried.
    constexpr std::uint32_t most_tellings = 16;
    if (charge.severity == Severity::note && !model_.subject.is_strict) return;
    const std::uint32_t length = trails_.length(way.prefix) + trails_.length(way.trail) + (last ? 1 : 0);
    Case& known = charge.same_as != none ? cases_[{charge.same_as, "", charge.rule}]
                                         : cases_[{charge.place, charge.subject, charge.rule}];
    const bool is_graver = known.tellings == 0 ||
                           (charge.severity == Severity::warning && known.stall.diagnostic.severity == Severity::note);
    if (!is_graver && (charge.severity != known.stall.diagnostic.severity || known.tellings >= most_tellings ||
                       (length >= known.length && !known.stall.scenario.empty())))
        return;
    ++known.tellings;
    std::vector<Turn> turns = trails_.unroll(trails_.join(way.prefix, way.trail));
    if (last) turns.push_back(*last);
    Told told =
        tell(model_, player_, turns, trails_.unroll(loop), charge.rule != sibling_rule && charge.rule != event_rule);
    if (!is_graver && told.scenario.empty() && (length >= known.length || !known.stall.scenario.empty())) return;
    const Outline::Node& node = *model_.places[charge.place].node;
    known.length = length;
    known.stall = {charge.rule,
                   diagnose(charge.severity, charge.at != nullptr ? *charge.at : node.name.where, charge.message),
                   charge.subject.empty() ? node.label : cat(node.label, '.', charge.subject), std::move(told.story),
                   std::move(told.scenario)};
}

bool Docket::has(Id place, std::string_view subject) const {
    const auto next = cases_.lower_bound({place, std::string(subject), {}});
    return next != cases_.end() && std::get<0>(next->first) == place && std::get<1>(next->first) == subject;
}

std::vector<Stall> Docket::finish() && {
    std::vector<Stall> stalls;
    for (auto& [key, known] : cases_) {
        // A note adds nothing to a warning about the same handler.
        bool is_outdone = false;
        for (auto other = cases_.lower_bound({std::get<0>(key), std::get<1>(key), {}});
             other != cases_.end() && std::get<0>(other->first) == std::get<0>(key) &&
             std::get<1>(other->first) == std::get<1>(key);
             ++other)
            is_outdone = is_outdone || other->second.stall.diagnostic.severity == Severity::warning;
        if (known.stall.diagnostic.severity == Severity::warning || !is_outdone) stalls.push_back(known.stall);
    }
    return stalls;
}

} // namespace mindstack::stalls
