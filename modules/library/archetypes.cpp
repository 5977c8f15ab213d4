module mindstack.library;

import mindstack.std;
import mindstack.expressions;

// Reading and linking archetypes, and the factions that they use.
namespace mindstack {
namespace {

using plist::Fields;
using plist::Mention;
using plist::Value;

/// A number, or a word that linking will give a meaning.
struct NamedNumber {
    Mention name, word;
    double number = 0;
};

std::vector<NamedNumber> read_named_numbers(const Fields& fields, std::string_view key, plist::Range range,
                                            Diagnostics& found) {
    std::vector<NamedNumber> numbers;
    for (const plist::Entry& entry : fields.entries(key)) {
        NamedNumber& added = numbers.emplace_back(NamedNumber{{entry.key, entry.where}});
        if (entry.value.is_string() && is_plain_name(entry.value.text))
            added.word = {entry.value.text, entry.value.where};
        else
            added.number = plist::read_number(entry.value, cat('\'', entry.key, '\''), found, range);
    }
    return numbers;
}

struct InterruptSpec {
    Interrupt settings; ///< All that needs no linking.
    std::string message;
    Mention state;
};

InterruptSpec read_interrupt(const plist::Entry& entry, bool may_inherit, Diagnostics& found) {
    if (!entry.value.is_dictionary())
        return {.message = entry.key, .state = plist::read_name(entry.value, "an interrupt's State", found)};
    const Fields fields(entry.value, cat("interrupt '", entry.key, '\''), found,
                        {"state", "priority", "senses", "final"});
    if (!may_inherit) fields.require("state");
    return {{.priority = fields.number("priority", 0),
             .has_senses = fields.flag("senses", true),
             .is_final = fields.flag("final", false)},
            entry.key,
            fields.name("state")};
}

struct ArchetypeSpec {
    Archetype numbers; ///< All that needs no linking.
    Mention like, ai_type, ladder, faction;
    std::vector<Mention> tags, neighbor_tags, neighbor_without_tags, watched_tags, ignored_tags, blackboard;
    std::vector<NamedNumber> values, capacities;
    std::vector<std::pair<Mention, double>> tuning;
    std::vector<InterruptSpec> interrupts;
    std::vector<NoticeSpec> notices;
};

/// With `may_inherit`, what is missing may yet come from a parent.
ArchetypeSpec read_archetype(std::string_view name, const Value& value, bool may_inherit, Diagnostics& found) {
    const Fields fields(value, cat("archetype '", name, '\''), found,
                        {"like",
                         "ai_type",
                         "ladder",
                         "interrupts",
                         "tags",
                         "faction",
                         "values",
                         "tuning",
                         "think_interval",
                         "neighbor_radius",
                         "landmark_radius",
                         "max_neighbors",
                         "neighbor_tags",
                         "neighbor_without_tags",
                         "sight",
                         "hearing",
                         "awareness",
                         "notices",
                         "watched_tags",
                         "ignored_tags",
                         "blackboard",
                         "capacities"});
    ArchetypeSpec spec{.like = fields.name("like"),
                       .ai_type = fields.name("ai_type"),
                       .ladder = fields.name("ladder"),
                       .faction = fields.name("faction"),
                       .tags = fields.names("tags"),
                       .neighbor_tags = fields.names("neighbor_tags"),
                       .neighbor_without_tags = fields.names("neighbor_without_tags"),
                       .watched_tags = fields.names("watched_tags"),
                       .ignored_tags = fields.names("ignored_tags"),
                       .blackboard = fields.names("blackboard"),
                       .values = read_named_numbers(fields, "values", {}, found),
                       .capacities = read_named_numbers(fields, "capacities",
                                                        {.lowest = 0, .highest = Hold::most, .whole = true}, found)};
    if (spec.ai_type && spec.ladder)
        found.error(spec.ladder.where, "an archetype has an 'ai_type' or a 'ladder', not both; make the State rung 0");
    for (const plist::Entry& entry : fields.entries("tuning"))
        spec.tuning.emplace_back(Mention{entry.key, entry.where},
                                 plist::read_number(entry.value, cat('\'', entry.key, '\''), found));
    for (const plist::Entry& entry : fields.entries("interrupts"))
        spec.interrupts.push_back(read_interrupt(entry, may_inherit, found));

    Archetype& numbers = spec.numbers;
    spec.notices = read_senses(fields, may_inherit, numbers, found);
    numbers.think_interval = fields.number("think_interval", 0, plist::non_negative);
    numbers.neighbors = {
        .radius = fields.real("neighbor_radius", numbers.sight.range * (1 + numbers.sight.margin), a_distance),
        .landmark_radius = fields.real("landmark_radius", any_distance, a_distance),
        .max_neighbors = static_cast<std::uint32_t>(fields.number("max_neighbors", 0, plist::a_count))};
    if (numbers.neighbors.radius < numbers.sight.range)
        found.warning(fields.where("neighbor_radius"),
                      cat("archetype '", name, "' sees only its neighbors, so no further than ",
                          numbers.neighbors.radius, " of its ", numbers.sight.range, " metres"));
    return spec;
}

/// An heir's first State replaces its parent's, and its dictionary for an interrupt keeps the State that a name gave.
bool prepare_archetype(Value& inherited, const Value& own, Diagnostics& /*found*/) {
    if (own.find("ai_type") != nullptr || own.find("ladder") != nullptr)
        std::erase_if(inherited.entries,
                      [](const plist::Entry& entry) { return entry.key == "ai_type" || entry.key == "ladder"; });
    const auto interrupts = std::ranges::find(inherited.entries, std::string_view("interrupts"), &plist::Entry::key);
    if (interrupts == inherited.entries.end() || own.find("interrupts") == nullptr) return true;
    for (plist::Entry& interrupt : interrupts->value.entries) {
        if (interrupt.value.is_dictionary()) continue;
        Value in_full{.kind = plist::Kind::dictionary, .where = interrupt.value.where};
        in_full.entries.push_back({"state", interrupt.where, interrupt.value});
        interrupt.value = std::move(in_full);
    }
    return true;
}

void link_first_state(const ArchetypeSpec& spec, bool is_ship, const ByName<Ladder>& ladders, Archetype& archetype,
                      Linker& linker) {
    if (const auto ladder = ladders.find(spec.ladder.name); ladder != ladders.end()) {
        archetype.ladder = ladder->second;
        archetype.first_state = archetype.ladder.rungs.front().state;
    } else if (spec.ladder) {
        linker.found.error(spec.ladder.where, cat("there is no ladder '", spec.ladder.name, '\'',
                                                  linker.found.suggestions().among(spec.ladder.name, ladders)));
    } else if (!spec.ai_type || spec.ai_type.name.ends_with(".js")) {
        archetype.first_state = linker.blueprint.null_state;
        if (linker.intern(spec.ai_type.name)) archetype.notice.emplace(EventKind::script, spec.ai_type.name);
    } else {
        archetype.first_state = linker.state(spec.ai_type, is_ship ? Severity::warning : Severity::error);
        if (archetype.first_state == no_index)
            archetype.notice.emplace(EventKind::missing,
                                     cat("the machine of archetype '", linker.blueprint.names.text(archetype.name),
                                         "' does not exist, so the agent will not think"));
    }
}

double number_of(const NamedNumber& value, Linker& linker) {
    if (!value.word) return value.number;
    const Blueprint& blueprint = linker.blueprint;
    const std::uint32_t constant = blueprint.constant_names.find(Symbol::of(value.word.name));
    if (constant != no_index) return blueprint.constants[constant];
    const NameList none;
    const bool suggests = linker.found.suggestions().afford(blueprint.constant_names.size());
    linker.found.error(value.word.where, cat('\'', value.name.name, "' must be a number or a constant, and ",
                                             unknown_name(suggests ? blueprint.constant_names : none, blueprint.names,
                                                          "constant", value.word.name)));
    return 0;
}

void link_names(const ArchetypeSpec& spec, Archetype& archetype, Linker& linker) {
    archetype.tags = linker.tags(spec.tags);
    archetype.watched_tags = linker.tags(spec.watched_tags);
    archetype.ignored_tags = linker.tags(spec.ignored_tags);
    link_notices(spec.notices, archetype, linker);
    archetype.neighbors.any_tags = linker.tags(spec.neighbor_tags);
    archetype.neighbors.without_tags = linker.tags(spec.neighbor_without_tags);
    archetype.faction = linker.faction(spec.faction);
    for (const NamedNumber& value : spec.values)
        archetype.values.emplace_back(linker.declare_value(value.name), static_cast<float>(number_of(value, linker)));
    for (const Mention& entry : spec.blackboard) linker.declare_entry(entry);
    for (const auto& [purpose, value, number] : spec.capacities) {
        linker.declare(linker.blueprint.purposes, "claim", purpose);
        archetype.capacities.push_back({Symbol::of(purpose.name), number, value ? linker.value(value) : no_index});
    }
    const NameList& tuning_names = linker.blueprint.tuning_names;
    for (const auto& [name, number] : spec.tuning) {
        archetype.tuning.emplace_back(tuning_names.find(Symbol::of(name.name)), number);
        if (archetype.tuning.back().first == no_index)
            linker.found.add(Severity::error, name.where,
                             cat("no State declares the tuning key '", name.name, '\'',
                                 linker.found.suggestions().afford(tuning_names.size())
                                     ? tuning_names.suggest(name.name, linker.blueprint.names)
                                     : ""),
                             {Mistake::unknown_tuning_key, name.name});
    }
    for (const auto& [settings, message, name] : spec.interrupts) {
        if (!name) continue;
        const std::uint32_t state = linker.state(name);
        if (state != no_index &&
            std::ranges::find(archetype.ladder.rungs, state, &Rung::state) != archetype.ladder.rungs.end())
            linker.found.error(name.where, cat("an interrupt cannot push '", name.name,
                                               "', which is a rung; set the alert level instead"));
        Interrupt& interrupt = archetype.interrupts.emplace_back(settings);
        interrupt.message = linker.intern(message);
        interrupt.state = state;
    }
}

Fields faction_fields(std::string_view name, const Value& value, Diagnostics& found) {
    return {value, cat("faction '", name, '\''), found, {"neutrals", "friends", "enemies"}};
}
constexpr std::pair<std::string_view, Stance> stance_keys[] = {
    {"neutrals", Stance::neutral}, {"friends", Stance::friendly}, {"enemies", Stance::enemy}};

} // namespace

void check_archetype(std::string_view name, const Value& value, Diagnostics& found) {
    read_archetype(name, value, value.find("like") != nullptr, found);
}

void check_faction(std::string_view name, const Value& value, Diagnostics& found) {
    const Fields fields = faction_fields(name, value, found);
    for (const auto& key : stance_keys) fields.names(key.first);
}

void link_factions(const Catalog& catalog, Linker& linker) {
    // A stance is returned, unless the other faction states its own.
    for (const bool returned : {true, false})
        for (const auto& [name, definition] : catalog[Section::factions]) {
            const Fields fields = faction_fields(name, *definition.value, linker.found);
            const std::uint8_t own = linker.faction({name, definition.where});
            for (const auto& [key, stance] : stance_keys)
                for (const Mention& mention : fields.names(key)) {
                    const std::uint8_t other = linker.faction(mention);
                    linker.blueprint.stances.set(returned ? other : own, returned ? own : other, stance);
                }
        }
}

void link_archetypes(const Catalog& catalog, const ByName<Ladder>& ladders, Linker& linker) {
    Blueprint& blueprint = linker.blueprint;
    const auto add = [&](Archetype archetype) {
        blueprint.archetype_names.find_or_add(archetype.name);
        blueprint.archetypes.push_back(std::move(archetype));
    };
    add({});
    Inheritance inheritance(catalog[Section::archetypes], "archetype", prepare_archetype, linker.found);
    for (const auto& [name, definition] : catalog[Section::archetypes]) {
        const Value* const merged = inheritance.merged(name);
        if (merged == nullptr) continue;
        const ArchetypeSpec spec = read_archetype(name, *merged, false, linker.found);
        Archetype archetype = spec.numbers;
        archetype.name = linker.intern(name);
        archetype.where = linker.place(definition.where);
        link_first_state(spec, definition.is_ship, ladders, archetype, linker);
        link_names(spec, archetype, linker);
        add(std::move(archetype));
    }
    for (std::uint32_t state = 0; state < blueprint.states.size(); ++state) {
        const StateType& type = *blueprint.states[state];
        if (blueprint.archetype_names.find(type.name) == no_index)
            add({.name = type.name, .where = type.where, .first_state = state});
    }
}

} // namespace mindstack
