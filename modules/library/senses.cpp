module mindstack.library;

import mindstack.std;

// Reading and linking an archetype's senses, and the kinds of stimulus.
namespace mindstack {
namespace {

using plist::Fields;
using plist::Value;

constexpr plist::Range modest{.lowest = 0, .highest = 1e6};

Sight read_sight(const Value& value, Diagnostics& found) {
    const Fields fields(value, "'sight'", found,
                        {"range", "full_range", "field_of_view", "acuity", "rate", "eye_height", "target_height",
                         "vertical_field", "central_field", "periphery", "margin"});
    constexpr plist::Range all_round{.lowest = 0, .highest = 360};
    Sight sight{.range = fields.real("range", 40, a_distance),
                .field_of_view = fields.real("field_of_view", 150, all_round),
                .acuity = fields.real("acuity", 1, modest),
                .rate = fields.real("rate", 24, plist::non_negative),
                .eye_height = fields.real("eye_height", 0, modest),
                .vertical_field = fields.real("vertical_field", 0, {.lowest = 0, .highest = 180, .above_lowest = true}),
                .periphery = fields.real("periphery", 1, plist::zero_to_one),
                .margin = fields.real("margin", 0, plist::zero_to_one)};
    sight.full_range = std::min(sight.range, fields.real("full_range", sight.range * 15 / 40, a_distance));
    sight.cosine = static_cast<float>(cos_degrees(sight.field_of_view / 2));
    sight.target_height = fields.real("target_height", sight.eye_height, modest);
    sight.central_field = fields.real("central_field", sight.field_of_view / 2, all_round);
    return sight;
}

Hearing read_hearing(const Value& value, Diagnostics& found) {
    const Fields fields(value, "'hearing'", found, {"acuity", "threshold", "factor", "maximum", "fades"});
    return {fields.real("acuity", 1, modest), fields.real("threshold", 20, modest), fields.real("factor", 1, modest),
            fields.real("maximum", 30, modest), fields.flag("fades", false)};
}

AwarenessRules read_awareness(const Value& value, Diagnostics& found) {
    const Fields fields(value, "'awareness'", found, {"rate", "alert_gain", "least_time", "hold_time", "drain"});
    return {fields.real("rate", 1, modest), fields.real("alert_gain", 1, modest),
            fields.real("least_time", 0.5F, modest), fields.real("hold_time", 1, modest),
            fields.real("drain", 0.2F, modest)};
}

NoticeSpec read_notice(const plist::Entry& entry, float range, bool may_inherit, Diagnostics& found) {
    const plist::Mention tag{entry.key, entry.where};
    if (!entry.value.is_dictionary())
        return {{.range = range}, tag, plist::read_name(entry.value, "the stimulus of a noticed tag", found)};
    const Fields fields(entry.value, cat("noticed tag '", entry.key, '\''), found,
                        {"stimulus", "range", "least_light"});
    if (!may_inherit) fields.require("stimulus");
    return {{.range = fields.real("range", range, a_distance), .least_light = fields.real("least_light", 0, modest)},
            tag,
            fields.name("stimulus")};
}

/// Calls `take(entry, amount)` for each of the values that it adds to.
template <class Take>
StimulusKind read_stimulus(std::string_view name, const Value& value, Diagnostics& found, Take take) {
    const Fields fields(value, cat("stimulus '", name, '\''), found,
                        {"weight", "add", "raise_to", "delay", "makes_enemy", "once", "adds_values"});
    StimulusKind kind{fields.real("weight", 0, plist::non_negative),
                      fields.number("add", 0, plist::non_negative),
                      fields.number("raise_to", 0, plist::non_negative),
                      fields.number("delay", 0, plist::non_negative),
                      fields.flag("makes_enemy", false),
                      fields.flag("once", false)};
    for (const plist::Entry& entry : fields.entries("adds_values"))
        take(kind, entry, plist::read_number(entry.value, cat('\'', entry.key, '\''), found));
    return kind;
}

} // namespace

std::vector<NoticeSpec> read_senses(const Fields& fields, bool may_inherit, Archetype& archetype, Diagnostics& found) {
    if (const Value* sight = fields.find("sight")) archetype.sight = read_sight(*sight, found);
    if (const Value* hearing = fields.find("hearing")) archetype.hearing = read_hearing(*hearing, found);
    if (const Value* awareness = fields.find("awareness")) archetype.awareness = read_awareness(*awareness, found);
    for (const std::string_view key : {"awareness", "notices"})
        if (!may_inherit && fields.find(key) != nullptr && fields.find("sight") == nullptr)
            found.error(fields.where(key), cat('\'', key, "' works by sight; give the archetype a 'sight' too"));
    std::vector<NoticeSpec> notices;
    for (const plist::Entry& entry : fields.entries("notices"))
        notices.push_back(read_notice(entry, archetype.sight.range, may_inherit, found));
    return notices;
}

void link_notices(std::span<const NoticeSpec> notices, Archetype& archetype, Linker& linker) {
    for (const auto& [settings, tag, stimulus] : notices) {
        if (!stimulus) continue;
        if (const NameList& kinds = linker.blueprint.stimulus_names;
            kinds.find(Symbol::of(stimulus.name)) == no_index) {
            const std::string near = linker.found.suggestions().afford(kinds.size())
                                         ? kinds.suggest(stimulus.name, linker.blueprint.names)
                                         : "";
            linker.found.error(stimulus.where, cat("there is no stimulus '", stimulus.name, '\'',
                                                   near.empty() ? "; define it in the 'stimuli' section" : near));
            continue;
        }
        Notice& notice = archetype.notices.emplace_back(settings);
        notice.tag = linker.tags({tag});
        notice.stimulus = Symbol::of(stimulus.name);
        archetype.noticed_tags |= notice.tag;
    }
}

StimulusKind read_stimulus(std::string_view name, const Value& value, Diagnostics& found) {
    return read_stimulus(name, value, found, [](StimulusKind&, const plist::Entry&, double) {});
}

StimulusKind link_stimulus(std::string_view name, const Value& value, Linker& linker) {
    return read_stimulus(name, value, linker.found, [&](StimulusKind& kind, const plist::Entry& entry, double amount) {
        kind.adds_values.emplace_back(linker.declare_value({entry.key, entry.where}), amount);
    });
}

} // namespace mindstack
