module mindstack.senses;

import mindstack.std;
import mindstack.phrases;
import mindstack.impressions;

// World::why_not_seen.
namespace mindstack {
namespace {

/// What the observer is, and what the target is to it.
SightObstacle obstacle_of_standing(const Storage& storage, Slot agent, Slot target, float acuity) {
    const Archetype& archetype = storage.archetype_of(agent);
    const Mind& mind = storage.minds[agent];
    if (archetype.sight.range == 0 || mind.top == no_index) return SightObstacle::no_eyes;
    if (mind.is_senseless || acuity == 0) return SightObstacle::senses_off;
    if (mind.dormant) return SightObstacle::dormant;
    if (agent == target) return SightObstacle::no_threat;
    if (is_threat(storage, agent, target) || notice_for(storage, agent, target) != no_index) return SightObstacle::none;
    if ((storage.agents.tags[target] & archetype.noticed_tags) == 0 || is_foe(storage, agent, target))
        return SightObstacle::no_threat;
    return has_noticed(storage, agent, storage.agents.id(target)) ? SightObstacle::already_noticed
                                                                  : SightObstacle::too_far;
}

/// For a target that is in range and cone.
SightObstacle obstacle_of_looking(const Storage& storage, Slot agent, Slot target, std::span<const Slot> neighbors) {
    if (std::ranges::count(neighbors, target) == 0) return SightObstacle::no_neighbor;
    std::vector<Glimpse> glimpses;
    look(storage, agent, neighbors, glimpses);
    if (glimpses.size() == max_glimpses && std::ranges::count(glimpses, target, &Glimpse::subject) == 0)
        return SightObstacle::crowded_out;
    const Sighting* const sighting = sighting_of(storage, agent, storage.agents.id(target));
    if (sighting == nullptr || sighting->clearness > 0) return SightObstacle::not_yet_looked;
    return sighting->ask_again != 0 ? SightObstacle::unanswered : SightObstacle::blocked;
}

std::string reason_for(const SightReport& report, const Sight& sight) {
    const auto number = Phrases::number;
    switch (report.obstacle) {
    case SightObstacle::none: break;
    case SightObstacle::no_eyes: return "its archetype has no 'sight'";
    case SightObstacle::senses_off: return "its sight is switched off";
    case SightObstacle::dormant: return "it is dormant";
    case SightObstacle::no_threat:
        return "the target is no threat to it (see its watched_tags, ignored_tags and stances), and has no tag that it "
               "notices";
    case SightObstacle::already_noticed: return "it has noticed that thing already";
    case SightObstacle::outside_field:
        return cat("the target is ", number(report.angle), " degrees from its facing, and it sees ",
                   number(sight.field_of_view / 2), " to either side");
    case SightObstacle::outside_vertical_field:
        return cat("the target is ", number(std::abs(report.elevation)),
                   report.elevation > 0 ? " degrees above" : " degrees below", " its facing, and it sees ",
                   number(sight.vertical_field / 2), " up and down");
    case SightObstacle::too_far: return cat("the target is ", number(report.distance), " m off, which is out of range");
    case SightObstacle::too_dark:
        return cat("the target is ", number(report.distance), " m off, and in a light of ", number(report.light),
                   " it sees only ", number(report.range), " m");
    case SightObstacle::no_neighbor: return "the target is not among its neighbors";
    case SightObstacle::crowded_out: return cat(max_glimpses, " others are more visible");
    case SightObstacle::not_yet_looked: return "it has not thought since the target came into view";
    case SightObstacle::unanswered: return "its query waits for the host's answer, or for its turn in the budget";
    case SightObstacle::blocked: return "the host has answered that the line of sight is blocked";
    }
    return {};
}

} // namespace

SightReport report_on_sight(const Storage& storage, Slot agent, Slot target, std::span<const Slot> neighbors) {
    const Archetype& archetype = storage.archetype_of(agent);
    const Sight& sight = archetype.sight;
    const AgentId subject = storage.agents.id(target);
    const View view = view_of(storage, agent, target);
    SightReport report{.distance = view.distance,
                       .angle = view.angle,
                       .elevation = view.elevation,
                       .light = storage.agents.lights[target],
                       .acuity = sight.acuity * scales_of(storage, agent).sight,
                       .periphery = periphery_at(sight, view.angle),
                       .awareness = awareness_of(storage, agent, subject)};
    report.obstacle = obstacle_of_standing(storage, agent, target, report.acuity);
    if (report.obstacle == SightObstacle::none && !is_threat(storage, agent, target))
        report.light = std::max(report.light, archetype.notices[notice_for(storage, agent, target)].least_light);
    const float brightness = report.light * report.acuity;
    report.range = sight.range * std::min(brightness, 1.0F);
    const SightObstacle in_the_way = obstacle_in(sight, view, brightness);
    if (in_the_way == SightObstacle::none)
        report.visibility = visibility_at(sight, view.distance, brightness) * report.periphery;
    if (const Sighting* sighting =
            sight.range > 0 && storage.faculties_of(agent) != nullptr ? sighting_of(storage, agent, subject) : nullptr)
        report.clearness = sighting->clearness;

    if (storage.sees(agent, subject))
        report.obstacle = SightObstacle::none;
    else if (report.obstacle == SightObstacle::none)
        report.obstacle =
            in_the_way != SightObstacle::none ? in_the_way : obstacle_of_looking(storage, agent, target, neighbors);
    const Phrases say(storage);
    report.text = report.obstacle == SightObstacle::none
                      ? cat(say.who(storage.agents.id(agent)), " sees ", say.who(subject), ", with a visibility of ",
                            Phrases::number(report.visibility * report.clearness), '.')
                      : cat(say.who(storage.agents.id(agent)), " does not see ", say.who(subject), ", since ",
                            reason_for(report, sight), '.');
    return report;
}

} // namespace mindstack
