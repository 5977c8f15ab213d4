module mindstack.impressions;

import mindstack.std;

namespace mindstack {
namespace {

/// If there is no room, the meter whose target was seen longest ago goes.
Impression& add_impression(Thinker& thinker, const Impression& added) {
    SlotLists<Impression>& lists = thinker.chunk().impressions;
    if (const auto held = lists.of(thinker.slot()); held.size() == Impression::most)
        lists.erase(thinker.slot(), *std::ranges::min_element(held, {}, [](const Impression& it) {
                        return std::pair(bool{it.noticed_as}, it.time);
                    }));
    return lists.push_back(thinker.slot(), added);
}

/// Null if there is none.
template <class Item>
Item* meter_for(std::span<Item> impressions, AgentId target) {
    const auto found =
        std::ranges::find_if(impressions, [&](const Impression& it) { return it.subject == target && !it.noticed_as; });
    return found == impressions.end() ? nullptr : &*found;
}

bool is_still_amiss(const Storage& storage, Slot observer, const Impression& thing) {
    return std::ranges::any_of(storage.archetype_of(observer).notices, [&](const Notice& notice) {
        return notice.stimulus == thing.noticed_as && (storage.agents.tags[slot_of(thing.subject)] & notice.tag) != 0;
    });
}

} // namespace

SenseScaling scaling_of(const Storage& storage, Slot slot) {
    const std::span<const SenseScaling> held = storage.chunk_of(slot).scalings.of(slot);
    return held.empty() ? SenseScaling{} : held.front();
}

void set_scales(Storage& storage, Slot slot, SenseScales SenseScaling::* whose, SenseScales scales) {
    SenseScaling scaling = scaling_of(storage, slot);
    scaling.*whose = scales;
    SlotLists<SenseScaling>& lists = storage.chunk_of(slot).scalings;
    lists.clear(slot);
    if (scaling.by_host != SenseScales{} || scaling.by_states != SenseScales{}) lists.push_back(slot, scaling);
}

void scale_own_senses(Thinker& thinker, SenseScales scales) {
    if (!is_valid(scales))
        return thinker.report(EventKind::refused, cat("a sense's scale must be from 0 to ", max_sense_scale));
    set_scales(thinker.storage(), thinker.slot(), &SenseScaling::by_states, scales);
}

float awareness_of(const Storage& storage, Slot observer, AgentId target) {
    if (storage.archetype_of(observer).awareness.rate == 0) return storage.sees(observer, target) ? 1 : 0;
    if (storage.minds[observer].is_senseless || !storage.agents.is_alive(target)) return 0;
    if (target == storage.memory_of(observer).enemy) return 1;
    const Impression* const meter = meter_for(storage.chunk_of(observer).impressions.of(observer), target);
    return meter != nullptr ? meter->awareness : 0;
}

void list_awareness(const Storage& storage, Slot observer, std::vector<AwarenessInfo>& out) {
    const Faculties* const faculties = storage.faculties_of(observer);
    if (faculties == nullptr) return;
    const std::size_t first = out.size();
    const auto add = [&](AgentId target) {
        const AwarenessInfo row{storage.agents.id(observer), target, awareness_of(storage, observer, target),
                                storage.sees(observer, target)};
        if ((row.level > 0 || row.is_seen) &&
            std::ranges::count(std::span(out).subspan(first), target, &AwarenessInfo::target) == 0)
            out.push_back(row);
    };
    const Chunk& chunk = storage.chunk_of(observer);
    add(faculties->memory.enemy);
    chunk.sightings.each(faculties->sightings, [&](const Sighting& sighting) { add(sighting.subject); });
    for (const Impression& impression : chunk.impressions.of(observer)) add(impression.subject);
}

float fill_meter(Thinker& thinker, AgentId target, float visibility, double seconds) {
    const AwarenessRules& rules = thinker.archetype().awareness;
    const double fighting_level = thinker.archetype().ladder.fighting_level();
    const double alertness = fighting_level > 0 ? std::min(thinker.faculties().alert_level / fighting_level, 1.0) : 0;
    double rate = double{rules.rate} * visibility * (1 + rules.alert_gain * alertness);
    if (rules.least_time > 0) rate = std::min(rate, 1.0 / rules.least_time);

    Impression* meter = meter_for(thinker.chunk().impressions.of(thinker.slot()), target);
    if (meter == nullptr) meter = &add_impression(thinker, {.subject = target});
    meter->time = thinker.storage().now;
    const bool is_enemy = target == thinker.faculties().memory.enemy;
    meter->awareness = is_enemy ? 1 : static_cast<float>(std::min(meter->awareness + rate * seconds, 1.0));
    thinker.own().note_change();
    return meter->awareness;
}

void fade_impressions(Thinker& thinker) {
    const Storage& storage = thinker.storage();
    const AwarenessRules& rules = thinker.archetype().awareness;
    SlotLists<Impression>& lists = thinker.chunk().impressions;
    if (lists.of(thinker.slot()).empty()) return;
    for (Impression& meter : lists.of(thinker.slot())) {
        const double seconds = std::clamp(storage.now - meter.time - rules.hold_time, 0.0, thinker.dt());
        meter.awareness = static_cast<float>(std::max(meter.awareness - rules.drain * seconds, 0.0));
    }
    lists.erase_if(thinker.slot(), [&](const Impression& it) {
        if (!storage.agents.is_alive(it.subject)) return true;
        if (it.noticed_as) return !is_still_amiss(storage, thinker.slot(), it);
        return it.awareness == 0 || thinker.mind().is_senseless;
    });
    thinker.own().note_change();
}

bool has_noticed(const Storage& storage, Slot observer, AgentId thing, Symbol kind) {
    return std::ranges::any_of(storage.chunk_of(observer).impressions.of(observer), [&](const Impression& it) {
        return it.subject == thing && it.noticed_as && (!kind || it.noticed_as == kind);
    });
}

bool note_noticed(Thinker& thinker, AgentId thing, Symbol kind) {
    // A thing that was forgotten would be noticed again at once, so the rest of the room is kept for meters.
    constexpr std::size_t most_things = 192;
    if (thinker.chunk().impressions.of(thinker.slot()).size() >= most_things) return false;
    add_impression(thinker, {.subject = thing, .noticed_as = kind, .time = thinker.storage().now});
    return true;
}

void forget_noticed(Thinker& thinker, AgentId thing, Symbol kind) {
    thinker.chunk().impressions.erase_if(
        thinker.slot(), [&](const Impression& it) { return it.subject == thing && it.noticed_as == kind; });
}

} // namespace mindstack
