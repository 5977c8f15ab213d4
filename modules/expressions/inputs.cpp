module mindstack.expressions;

import mindstack.std;

namespace mindstack {
namespace {

using Names = InputNames::Names;
using enum InputSource;

struct Row {
    std::string_view name;
    InputSource source;
    bool is_of_first_release = false;
    Whose whose = Whose::self;
    double number = 0;
};

/// The inputs that stand alone.
constexpr Row plain_inputs[] = {
    {"constant", constant, true},
    {"has_enemy", has_enemy, true},
    {"cooldown", cooldown, true},
    {"runtime", runtime, true},
    {"time_in_state", time_in_state, true},
    {"alert_level", alert_level, true},
    {"light", light, true},
    {"stance", stance, true, Whose::target},
    {"distance", InputSource::distance, true, Whose::target},
    {"angle", angle, true, Whose::target},
    {"time", InputSource::time},
    {"dt", dt},
    {"random", InputSource::random},
    {.name = "true", .source = number, .number = 1},
    {.name = "false", .source = number, .number = 0},
    {.name = "friendly", .source = number, .number = hostility(Stance::friendly)},
    {.name = "neutral", .source = number, .number = hostility(Stance::neutral)},
    {.name = "enemy", .source = number, .number = hostility(Stance::enemy)},
};

/// Those that follow the name of an agent and a dot. The first release had its own only after `target`.
constexpr Row inputs_of_another[] = {
    {"alert_level", alert_level, true},
    {"light", light, true},
    {"is_enemy", is_enemy, true},
    {"known", known},
    {"distance", InputSource::distance},
    {"angle", angle},
    {"visible", visible},
    {"age", age},
    {"stance", stance},
    {"claims", claims},
    {"claimed", claimed},
    {"awareness", awareness},
    {"noticed", noticed},
    {"height", height},
    {"path_length", path_length},
    {"reachable", reachable},
    {"wait", InputSource::wait},
};

/// Those that are followed by a dot and a declared name.
struct Family {
    std::string_view prefix;
    InputSource source;
    Names names;
};
constexpr Family families[] = {{"relation.", relation, Names::relations},
                               {"claims.", claims, Names::purposes},
                               {"claimed.", claimed, Names::purposes},
                               {"distance_to.", distance_to, Names::entries}};

constexpr std::array<std::string_view, 7> agent_words{"self", "target", "enemy", "sender", "alert", "home", "waypoint"};
constexpr std::string_view tag_prefix = "tag.", world_prefix = "world.";

const Row* row_of(std::span<const Row> rows, std::string_view name) {
    const auto found = std::ranges::find(rows, name, &Row::name);
    return found == rows.end() ? nullptr : &*found;
}

/// Splits "enemy.distance" into whom it is about and "distance".
std::optional<std::pair<Input, std::string_view>> split_owner(std::string_view name, InputNames& names) {
    const std::size_t dot = name.find('.');
    if (dot == std::string_view::npos) return std::nullopt;
    const std::string_view owner = name.substr(0, dot);
    const bool is_entry = names.find(Names::entries, owner) != no_index;
    const auto whose =
        is_entry ? Whose::entry : static_cast<Whose>(std::ranges::find(agent_words, owner) - agent_words.begin());
    if (whose == Whose::entry && !is_entry) return std::nullopt;
    return std::pair(Input{.whose = whose, .entry = whose == Whose::entry ? Symbol::of(owner) : Symbol{}},
                     name.substr(dot + 1));
}

/// What the agent and another both have: a value, a tag, or one of `rows`.
std::optional<Input> find_part(Input input, const plist::Mention& part, std::span<const Row> rows, InputNames& names,
                               bool first_release_wins) {
    const auto as = [&](InputSource source, std::uint64_t key) {
        input.source = source;
        input.key = key;
        return input;
    };
    const Row* const row = row_of(rows, part.name);
    const bool is_tag = part.name.starts_with(tag_prefix) && part.name != tag_prefix;
    const bool is_taken = first_release_wins && (is_tag || (row != nullptr && row->is_of_first_release));
    if (const std::uint32_t column = names.find(Names::values, part.name); column != no_index && !is_taken)
        return as(value, column);
    if (is_tag) return as(tag, names.tag_bit({part.name.substr(tag_prefix.size()), part.where}));
    if (row == nullptr) return std::nullopt;
    if (row->whose != Whose::self) input.whose = row->whose;
    input.number = row->number;
    return as(row->source, 0);
}

std::optional<Input> find_of_another(Input input, const plist::Mention& part, InputNames& names,
                                     bool is_consideration) {
    const auto found =
        find_part(input, part, inputs_of_another, names, is_consideration && input.whose == Whose::target);
    if (found && found->source < host) return found;
    const auto asked = input.whose != Whose::self ? names.host_input(part) : std::nullopt;
    if (asked && asked->takes_target) return Input{host, input.whose, input.entry, asked->index};
    for (const Family& family : families) {
        const std::string_view name =
            std::string_view(part.name).substr(std::min(family.prefix.size(), part.name.size()));
        if (part.name.starts_with(family.prefix) && names.find(family.names, name) != no_index)
            return Input{family.source, input.whose, input.entry, Symbol::of(name).value};
    }
    return found;
}

/// All that may follow the name of an agent, with `prefix` before each.
void add_parts(std::vector<std::string>& known, std::string_view prefix, InputNames& names) {
    for (const Row& row : inputs_of_another) known.push_back(cat(prefix, row.name));
    for (const std::string& name : names.known(Names::values)) known.push_back(cat(prefix, name));
    for (const Family& family : families)
        for (const std::string& name : names.known(family.names)) known.push_back(cat(prefix, family.prefix, name));
}

std::vector<std::string> candidates_for(std::string_view wrong, InputNames& names) {
    std::vector<std::string> known = names.known(Names::host_inputs);
    if (const auto owner = split_owner(wrong, names)) {
        add_parts(known, wrong.substr(0, wrong.size() - owner->second.size()), names);
        return known;
    }
    for (const Row& row : plain_inputs) known.emplace_back(row.name);
    for (const Names kind : {Names::values, Names::constants})
        for (std::string& name : names.known(kind)) known.push_back(std::move(name));
    for (const std::string& name : names.known(Names::world_values)) known.push_back(cat(world_prefix, name));
    // The mistake may be in the name of the agent.
    if (const std::size_t dot = wrong.find('.'); dot != std::string_view::npos && !wrong.starts_with(world_prefix)) {
        for (const std::string_view owner : agent_words) known.push_back(cat(owner, wrong.substr(dot)));
        for (const std::string& owner : names.known(Names::entries)) known.push_back(cat(owner, wrong.substr(dot)));
        known.push_back(cat("tag", wrong.substr(dot)));
    }
    return known;
}

/// For a name that lacks `world.` or `relation.`.
std::string missing_word_in(std::string_view wrong, InputNames& names) {
    if (names.find(Names::world_values, wrong) != no_index) return cat("; did you mean '", world_prefix, wrong, "'?");
    const auto owner = split_owner(wrong, names);
    if (!owner || names.find(Names::relations, owner->second) == no_index) return {};
    return cat("; did you mean '", wrong.substr(0, wrong.size() - owner->second.size()), "relation.", owner->second,
               "'?");
}

std::string advice_for(std::string_view wrong, InputNames& names) {
    const auto owner = split_owner(wrong, names);
    if (wrong.starts_with(world_prefix)) return "; list it in the vocabulary's 'world_values'";
    if (owner && owner->second.starts_with("relation.")) return "; list it in the vocabulary's 'relations'";
    if (owner && owner->second.starts_with("claim")) return "; list its purpose in the vocabulary's 'claims'";
    if (!owner && wrong.find('.') != std::string_view::npos)
        return "; before the dot goes target, enemy, sender, self, alert, home, waypoint, world, tag or an entry of a "
               "blackboard";
    return "; use a built-in input, a value of an archetype or a host input";
}

} // namespace

InputNames::~InputNames() = default;
Symbol InputNames::intern(std::string_view text) { return Symbol::of(text); }

const NameList& BlueprintNames::list_of(Names kind) const {
    const std::array lists{&schema_.values,         &blueprint_.input_names,   &schema_.tags,
                           &blueprint_.entry_names, &blueprint_.world_names,   &blueprint_.relation_names,
                           &blueprint_.purposes,    &blueprint_.constant_names};
    return *lists.at(static_cast<std::size_t>(kind));
}

std::uint32_t BlueprintNames::find(Names kind, std::string_view name) {
    return name.empty() ? no_index : list_of(kind).find(Symbol::of(name));
}

std::vector<std::string> BlueprintNames::known(Names kind) {
    const NameList& list = list_of(kind);
    std::vector<std::string> names(list.size());
    for (std::uint32_t at = 0; at < list.size(); ++at) names[at] = texts_.text(list[at]);
    return names;
}

std::uint64_t BlueprintNames::tag_bit(const plist::Mention& tag) { return schema_.known_tag_bit(Symbol::of(tag.name)); }
double BlueprintNames::constant(std::uint32_t index) { return blueprint_.constants[index]; }

std::optional<InputNames::HostInput> BlueprintNames::host_input(const plist::Mention& name) {
    const std::uint32_t index = find(Names::host_inputs, name.name);
    if (index == no_index) return std::nullopt;
    return HostInput{index, blueprint_.inputs[index].takes_target};
}

std::optional<Input> find_input(const plist::Mention& name, InputNames& names, bool is_consideration) {
    if (const auto asked = names.host_input(name))
        return Input{.source = host, .whose = asked->takes_target ? Whose::target : Whose::self, .key = asked->index};
    const auto owner = split_owner(name.name, names);
    // A value may have a dot in its name, but `target.` has always meant the target's.
    if (!owner || owner->first.whose != Whose::target) {
        const std::uint32_t declared = names.find(Names::constants, name.name);
        auto found = find_part({}, name, plain_inputs, names, is_consideration);
        if (declared != no_index && (!found || found->source > host)) return Input{.number = names.constant(declared)};
        if (found) return found;
    }
    if (owner) return find_of_another(owner->first, {std::string(owner->second), name.where}, names, is_consideration);
    if (!name.name.starts_with(world_prefix)) return std::nullopt;
    const std::uint32_t index = names.find(Names::world_values, name.name.substr(world_prefix.size()));
    return index == no_index ? std::nullopt : std::optional(Input{.source = world_value, .key = index});
}

void report_unknown_input(const plist::Mention& name, InputNames& names, Diagnostics& found) {
    const bool is_agent = std::ranges::find(agent_words, name.name) != agent_words.end() ||
                          names.find(Names::entries, name.name) != no_index;
    std::string advice = is_agent ? cat("; say what to read of it, as in '", name.name, ".known'") : "";
    if (advice.empty()) advice = missing_word_in(name.name, names);
    if (advice.empty() && !found.suggestions().are_spent())
        advice = found.suggestions().among(name.name, candidates_for(name.name, names));
    found.add(Severity::error, name.where,
              cat("unknown input '", name.name, '\'', advice.empty() ? advice_for(name.name, names) : advice),
              {Mistake::unknown_input, name.name});
}

bool is_reserved_for_entries(std::string_view name) {
    constexpr std::array<std::string_view, 12> reserved{"self",      "target", "enemy", "sender",
                                                        "world",     "tag",    "none",  "subject",
                                                        "last_seen", "alert",  "home",  "next_waypoint"};
    return std::ranges::find(reserved, name) != reserved.end();
}

} // namespace mindstack
