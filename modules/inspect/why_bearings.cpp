module mindstack.inspect;

import mindstack.std;
import mindstack.phrases;
import mindstack.impressions;
import mindstack.navigation;

// The part of World::why that tells of awareness, noticed things, scaled senses, the route and paths.
namespace mindstack {
namespace {

constexpr std::size_t most_listed = 5;

/// A heading, and a line for each of the first few entries; nothing if there are none.
std::string section(std::string_view heading, std::span<const std::string> entries) {
    if (entries.empty()) return {};
    std::string text = cat('\n', heading, ':');
    for (const std::string& entry : entries.first(std::min(entries.size(), most_listed))) text += cat("\n  ", entry);
    return entries.size() > most_listed ? cat(text, "\n  and ", entries.size() - most_listed, " more") : text;
}

std::string account_of_senses(const Storage& storage, Slot slot, const Phrases& say) {
    std::vector<AwarenessInfo> meters;
    if (storage.archetype_of(slot).awareness.rate > 0) list_awareness(storage, slot, meters);
    std::ranges::sort(meters, {}, [](const AwarenessInfo& it) { return std::pair(-it.level, it.target); });
    std::vector<std::string> threats, things;
    threats.reserve(meters.size());
    for (const AwarenessInfo& meter : meters)
        threats.push_back(cat(Phrases::number(meter.level), " of ", say.who(meter.target),
                              meter.is_seen ? ", in sight" : ", out of sight"));
    for (const Impression& it : storage.chunk_of(slot).impressions.of(slot))
        if (it.noticed_as && storage.agents.is_alive(it.subject))
            things.push_back(
                cat(say.who(it.subject), " as '", say.name(it.noticed_as), "' at ", Phrases::seconds(it.time)));

    std::string text = section("Awareness", threats) + section("Noticed", things);
    const auto [by_host, by_states] = scaling_of(storage, slot);
    for (const auto& [who, scales] : {std::pair{"The host has", by_host}, {"Its States have", by_states}})
        if (scales != SenseScales{})
            text += cat('\n', who, " scaled its sight by ", Phrases::number(scales.sight), " and its hearing by ",
                        Phrases::number(scales.hearing), '.');
    return text;
}

std::string account_of_way(const Storage& storage, const Way& way) {
    const std::string goal = cat("to ", Phrases::point(way.goal), ": ");
    switch (way.standing) {
    case Way::Standing::asked: return cat(goal, "the host has not answered, so it goes by a straight line");
    case Way::Standing::shut: return cat(goal, "none; the nearest point is ", Phrases::point(way.end));
    case Way::Standing::given_up: return cat(goal, "given up until ", Phrases::seconds(way.until));
    case Way::Standing::open: break;
    }
    const float units = std::max(way.length, distance(way.start, way.goal));
    return cat(goal, Phrases::number(units / storage.settings.units_per_metre), " m from ", Phrases::point(way.start));
}

} // namespace

std::string account_of_bearings(const Storage& storage, Slot slot) {
    const Phrases say(storage);
    std::string text = account_of_senses(storage, slot, say);
    if (const std::optional<std::uint32_t> point = waypoint_index_of(storage, slot))
        text += cat("\nOn its route it is bound for point ", *point, ", at ",
                    Phrases::point(waypoint_of(storage, slot).value_or(WaypointInfo{}).position), '.');
    std::vector<std::string> ways;
    for (const Way& way : storage.chunk_of(slot).ways.of(slot))
        if (is_remembered(storage, way)) ways.push_back(account_of_way(storage, way));
    std::ranges::reverse(ways);
    return text + section("Paths", ways);
}

} // namespace mindstack
