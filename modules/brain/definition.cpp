module mindstack.brain;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.plist;

namespace mindstack {
namespace {

using plist::Fields;
using plist::Value;

void read_bookends(const Value& value, ConsiderationSpec& spec, Diagnostics& found) {
    const auto end = [&](const Value& number) { return static_cast<float>(read_number(number, "a bookend", found)); };
    if (!value.is_array()) {
        spec.high = end(value);
    } else if (value.items.size() == 2) {
        spec.low = end(value.items[0]);
        spec.high = end(value.items[1]);
    } else {
        found.error(value.where, "'bookends' must be two numbers, as in (0, 100), or the upper one alone");
    }
    const auto is_number = [](const Value& item) { return parse_number(item.text).has_value(); };
    // A bookend that could not be read has been reported, and what stands in for it may equal the other.
    if (std::abs(spec.high - spec.low) < std::numeric_limits<float>::min() &&
        std::ranges::all_of(value.items, is_number))
        found.error(value.where, "the bookends are equal; give the inputs at which the curve starts and ends, as in "
                                 "(0, 100)");
}

ConsiderationSpec read_consideration(const Value& value, Diagnostics& found) {
    const Fields fields(value, "a consideration", found, {"input", "bookends", "curve", "name"});
    fields.require("input");
    ConsiderationSpec spec{fields.name("name").name, fields.name("input")};
    const std::string& input = spec.input.name;
    if (spec.name.empty()) spec.name = input;

    // The default of (0, 1) would silently make these into switches.
    constexpr std::array<std::string_view, 6> unbounded{"distance",      "cooldown",    "runtime",
                                                        "time_in_state", "alert_level", "target.alert_level"};
    if (const Value* bookends = fields.find("bookends"))
        read_bookends(*bookends, spec, found);
    else if (input == "angle")
        spec.high = 180;
    else if (std::ranges::find(unbounded, input) != unbounded.end())
        found.error(value.where, cat("the input '", input, "' needs bookends, as in bookends = (0, 10)"));

    if (const Value* curve = fields.find("curve"); curve != nullptr && is_named_curve(*curve))
        spec.named_curve = {curve->text, curve->where};
    else if (curve != nullptr)
        spec.curve = read_curve(*curve, found);
    else if (input == "cooldown" || input == "runtime")
        spec.curve = read_curve(*fields.find("input"), found);
    return spec;
}

void refuse_contradiction(std::span<const plist::Mention> required, std::span<const plist::Mention> forbidden,
                          Diagnostics& found) {
    IndexMap names;
    for (const plist::Mention& tag : required) names.set(Symbol::of(tag.name), 0);
    for (const plist::Mention& tag : forbidden)
        if (names.find(Symbol::of(tag.name)) != no_index)
            found.error(tag.where, cat("the tag '", tag.name, "' is both required and forbidden"));
}

void read_job(const Fields& fields, BehaviourSpec& spec, Diagnostics& found) {
    if (const Value* when = fields.find("when"); when != nullptr && when->is_array())
        found.error(when->where,
                    "'when' is one condition, in quotes, as in when = \"hunger > 0.5 and not tag.Asleep\"");
    else if (when != nullptr && when->kind == plist::Kind::boolean)
        spec.when = {when->text, when->where};
    else
        spec.when = fields.name("when");
    spec.run = fields.name("run");
    spec.claim = fields.name("claim");
    spec.cooldown = fields.number("cooldown", 0, plist::non_negative);
    spec.target_cooldown = fields.number("target_cooldown", 0, plist::non_negative);
    spec.min_duration = fields.number("min_duration", 0, plist::non_negative);
    spec.is_urgent = fields.flag("urgent", false);
    for (const std::string_view key : {"run", "claim", "min_duration"})
        if (spec.duration == BehaviourDuration::instant && fields.find(key) != nullptr)
            found.error(fields.where(key), cat("an instant behaviour stops as soon as it starts, so it has no '", key,
                                               "'; leave out its 'duration'"));
}

BehaviourSpec read_behaviour(const plist::Entry& entry, Diagnostics& found) {
    const Fields fields(entry.value, cat("behaviour '", entry.key, '\''), found,
                        {"weight",        "context",
                         "duration",      "location",
                         "tags",          "without_tags",
                         "target_tags",   "target_without_tags",
                         "target_stance", "considerations",
                         "on_start",      "on_think",
                         "on_stop",       "when",
                         "run",           "claim",
                         "cooldown",      "target_cooldown",
                         "min_duration",  "urgent"});
    if (entry.key.empty()) found.error(entry.where, "a behaviour needs a name");
    BehaviourSpec spec{entry.key, entry.where};
    spec.weight = fields.real("weight", spec.weight, {0, 1e6});
    spec.context = static_cast<BehaviourContext>(
        fields.choice("context", {"stand_alone", "self", "single_target", "location_target", "single_target_on_self"}));
    spec.duration = static_cast<BehaviourDuration>(fields.choice("duration", {"continuous", "instant"}));
    spec.location = fields.vector("location", {});
    spec.tags = fields.names("tags");
    spec.without_tags = fields.names("without_tags");
    spec.target_tags = fields.names("target_tags");
    spec.target_without_tags = fields.names("target_without_tags");
    if (const Value* const word = fields.find("target_stance")) {
        const std::uint32_t stance =
            stance_filter(plist::read_choice(*word, "'target_stance'", found, stance_filter_words));
        if (stance != any_stance) spec.target_stance = static_cast<std::uint8_t>(stance);
    }
    for (const Value& item : fields.items("considerations"))
        spec.considerations.push_back(read_consideration(item, found));
    spec.on_start = fields.names("on_start");
    spec.on_think = fields.names("on_think");
    spec.on_stop = fields.names("on_stop");
    read_job(fields, spec, found);

    refuse_contradiction(spec.tags, spec.without_tags, found);
    refuse_contradiction(spec.target_tags, spec.target_without_tags, found);
    const Value* const context = fields.find("context");
    if (context != nullptr && spec.context == BehaviourContext::stand_alone && context->text != "stand_alone")
        return spec; // What follows would only repeat that mistake.
    if (spec.context == BehaviourContext::location_target)
        fields.require("location");
    else if (fields.find("location") != nullptr)
        found.error(fields.where("location"), "'location' needs context = location_target");
    const auto needs_neighbors = [&](std::string_view key, bool used) {
        if (used && !scores_neighbors(spec.context))
            found.error(fields.where(key), cat('\'', key, "' needs context = single_target or single_target_on_self"));
    };
    needs_neighbors("target_tags", !spec.target_tags.empty());
    needs_neighbors("target_without_tags", !spec.target_without_tags.empty());
    needs_neighbors("target_stance", spec.target_stance.has_value());
    needs_neighbors("claim", static_cast<bool>(spec.claim));
    needs_neighbors("target_cooldown", spec.target_cooldown > 0);
    return spec;
}

std::vector<BehaviourSpec> read_behaviours(const Fields& fields, Diagnostics& found) {
    std::vector<BehaviourSpec> behaviours;
    for (const plist::Entry& entry : fields.entries("behaviours")) behaviours.push_back(read_behaviour(entry, found));
    return behaviours;
}

} // namespace

BrainSpec read_brain(std::string_view name, const Value& value, Diagnostics& found) {
    const Fields fields(
        value, cat("brain '", name, '\''), found,
        {"packs", "selection", "momentum", "check_alert_level", "messages", "behaviours", "keep_choice"});
    BrainSpec spec{std::string(name), value.where, fields.names("packs")};
    spec.selection = static_cast<Selection>(fields.choice("selection", {"best", "weighted_random"}));
    spec.momentum = fields.real("momentum", spec.momentum, {1, 100});
    spec.check_alert_level = fields.flag("check_alert_level", false);
    spec.keeps_choice = fields.flag("keep_choice", false);
    for (const plist::Entry& entry : fields.entries("messages"))
        spec.messages.push_back(
            {{entry.key, entry.where}, read_names(entry.value, cat("the commands for '", entry.key, '\''), found)});
    spec.behaviours = read_behaviours(fields, found);
    return spec;
}

PackSpec read_pack(std::string_view name, const Value& value, Diagnostics& found) {
    const Fields fields(value, cat("pack '", name, '\''), found, {"behaviours"});
    fields.require("behaviours");
    return {std::string(name), value.where, read_behaviours(fields, found)};
}

void check_brain(std::string_view name, const Value& value, Diagnostics& found) { read_brain(name, value, found); }
void check_pack(std::string_view name, const Value& value, Diagnostics& found) { read_pack(name, value, found); }

std::span<const Value> packs_of(const Value& brain) {
    const Value* const names = brain.find("packs");
    if (names == nullptr) return {};
    return names->is_array() ? std::span<const Value>(names->items) : std::span(names, 1);
}

} // namespace mindstack
