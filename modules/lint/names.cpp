module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.library;
import :analysis;

// The rule about names that need no declaration, so that a misspelt one is no error but never matches.
namespace mindstack::linting {
namespace {

using plist::Value;

/// How a name is written. One that is declared is never reported.
enum Side : std::uint8_t { declared = 1, given = 2, sought = 4 };

/// The names of one kind, such as tags, with the sides on which each is written.
class Ledger {
public:
    /// What to say of a name that is only given, and of one that is only sought; nothing if that is never a fault.
    struct Wording {
        std::string_view if_given, if_sought;
    };

    Ledger(Project& project, Wording wording) : project_(project), wording_(wording) {}

    void add(Side side, std::string_view name, const Location& at = {}) {
        Entry& entry = entries_[std::string(name)];
        entry.sides |= side;
        ++entry.count;
        if (project_.report.wants(at)) entry.places.push_back(at);
    }
    void add(Side side, std::span<const Mention> names) {
        for (const auto& [name, at] : names) add(side, name, at);
    }

    /// Reports each name that is on one side only, and is a slip of one on another. With `advice`, the names that can
    /// be given are all known, so it reports any other that is sought.
    void check(std::string_view advice = {}) const {
        for (const auto& [name, entry] : entries_) {
            const std::string_view wording = entry.sides == given    ? wording_.if_given
                                             : entry.sides == sought ? wording_.if_sought
                                                                     : "";
            if (wording.empty() || entry.places.empty() || project_.mentions.contains(name)) continue;
            const std::vector<std::string_view> others = counterparts_of(entry);
            std::string fix;
            if (const std::string_view meant = slip_of(name, others); !meant.empty()) {
                const Entry& other = entries_.find(meant)->second;
                if (is_likelier_wrong(other, entry)) continue;
                const bool is_in_doubt = other.count == 1 && !other.places.empty();
                fix = cat("; did you mean '", meant, '\'',
                          is_in_doubt ? cat(", or is that misspelt at ", other.places.front().brief()) : "", '?');
            } else if (entry.sides == sought && !advice.empty()) {
                fix = did_you_mean(name, others);
                if (fix.empty()) fix = cat("; ", advice);
            } else {
                continue;
            }
            for (const Location& at : entry.places)
                if (project_.report.wants(at))
                    project_.report.warning(Rule::unmatched_name, place_of_name({name, at}), project_.owner_of(at),
                                            cat(wording, " '", name, '\'', fix));
        }
    }

private:
    struct Entry {
        std::uint8_t sides = 0;
        std::size_t count = 0;
        std::vector<Location> places; ///< Those in the files that are checked.
    };

    std::vector<std::string_view> counterparts_of(const Entry& lone) const {
        std::vector<std::string_view> names;
        if (!project_.report.suggestions.afford(entries_.size())) return names;
        for (const auto& [name, entry] : entries_)
            if (entry.sides != lone.sides) names.emplace_back(name);
        return names;
    }

    /// Of two names that miss each other, the rarer is reported, or else the one that is sought.
    bool is_likelier_wrong(const Entry& other, const Entry& entry) const {
        const bool can_be_reported = (other.sides == given && !wording_.if_given.empty()) ||
                                     (other.sides == sought && !wording_.if_sought.empty());
        return can_be_reported && !other.places.empty() &&
               std::pair(other.count, entry.sides) < std::pair(entry.count, other.sides);
    }

    Project& project_;
    Wording wording_;
    ByName<Entry> entries_;
};

/// Whatever lies at a path of keys, where "*" is any key and "**" any number of them. Arrays on the way are looked
/// into.
void gather(const Value& value, std::span<const std::string_view> path, std::vector<Mention>& names) {
    for (const Value& item : value.items) gather(item, path, names);
    if (path.empty() && value.is_string() && !value.text.empty()) names.push_back({value.text, value.where});
    for (const plist::Entry& entry : value.entries) {
        if (path.empty())
            names.push_back({entry.key, entry.where});
        else if (path.front() == "**")
            gather(entry.value, path.subspan(entry.key == path[1] ? 2 : 0), names);
        else if (path.front() == "*" || path.front() == entry.key)
            gather(entry.value, path.subspan(1), names);
    }
}

/// The strings, or the keys of the dictionaries, at that path in each definition of a section.
std::vector<Mention> written(const Project& project, Section section, std::initializer_list<std::string_view> path) {
    std::vector<Mention> names;
    for (const auto& [name, definition] : project.catalog[section])
        if (definition.value) gather(*definition.value, {path.begin(), path.size()}, names);
    return names;
}

/// Calls `visit(command)` for each use of a built-in in a State.
template <class Visitor>
void each_builtin(const Project& project, Visitor visit) {
    for (const Node& node : project.nodes)
        for (const Handler& handler : node.handlers)
            for (const Outline::Command& command : handler.commands)
                if (command.is_builtin) visit(command);
}

/// Whether the user's own vocabulary lists tags, and so all that the host gives. A kit's lists only what it needs.
bool lists_tags(const Project& project) {
    const std::vector<std::string> kits = kit_names();
    return std::ranges::any_of(project.vocabulary.tags, [&](const Mention& tag) {
        const std::string file = tag.where.source ? tag.where.source->name : "";
        return kit_copied_by(file).empty() && std::ranges::none_of(kits, [&](const std::string& kit) {
                   return project.catalog[Section::kits].contains(kit) && file.find(cat(kit, '/')) != file.npos;
               });
    });
}

void check_tags(Project& project) {
    Ledger tags(project, {"nothing looks for the tag", "nothing has the tag"});
    tags.add(declared, "Landmark");
    tags.add(declared, project.vocabulary.tags);
    // The sandbox gives these to the doors, lamps and stairs of a map, and to those who hide.
    if (!project.catalog[Section::scenes].empty())
        for (const char* tag : {"Door", "Lamp", "HidingPlace", "Stair", "Exit", "Open", "Ajar", "Dark", "Hidden"})
            tags.add(declared, tag);
    std::vector<Mention> gifts = written(project, Section::archetypes, {"tags"});
    gifts.insert(gifts.end(), project.added_tags.begin(), project.added_tags.end());
    std::set<std::tuple<const Source*, std::uint32_t, std::uint32_t, std::string_view>> counted;
    const auto is_new = [&](std::string_view name, const Location& at) {
        return counted.emplace(at.source.get(), at.line, at.column, name).second;
    };
    for (const auto& [name, at] : gifts)
        if (is_new(name, at)) tags.add(given, name, at);
    tags.add(given, written(project, Section::scenes, {"actors", "*", "tags"}));
    const Blueprint& blueprint = *project.blueprint;
    if (blueprint.tag_mentions)
        for (const auto& [tag, at] : *blueprint.tag_mentions)
            if (const std::string_view name = blueprint.names.text(tag); is_new(name, at)) tags.add(sought, name, at);
    tags.check(lists_tags(project) ? "if the host gives it, add it to the vocabulary's 'tags'" : "");
}

void check_factions(Project& project) {
    Ledger factions(project, {"no stance is given for the faction", "nobody belongs to the faction"});
    for (const auto& [name, definition] : project.catalog[Section::factions])
        factions.add(declared, name, definition.where);
    factions.add(sought, written(project, Section::factions, {"*"}));
    factions.add(given, written(project, Section::archetypes, {"faction"}));
    factions.add(given, written(project, Section::scenes, {"actors", "*", "faction"}));
    factions.check();
}

void add_words(const Value& value, Names& words) {
    for (const std::string_view word : names_in(value.text)) words.emplace(word);
    for (const Value& item : value.items) add_words(item, words);
    for (const plist::Entry& entry : value.entries) add_words(entry.value, words);
}

/// To read a value that is not declared is an error already, so this is about those that are set.
void check_values(Project& project) {
    Names words;
    project.catalog.each([&](Section section, const std::string& /*name*/, const Definition& definition) {
        if (definition.value && section != Section::scenes) add_words(*definition.value, words);
    });
    Ledger values(project, {.if_given = "nothing reads the value"});
    Ledger of_scenes(project, {.if_sought = "no definition has the value"});
    const Blueprint& blueprint = *project.blueprint;
    for (std::uint32_t column = 0; column < blueprint.schema.values.size(); ++column) {
        const std::string_view name = blueprint.names.text(blueprint.schema.values[column]);
        if (words.contains(name)) values.add(sought, name);
        of_scenes.add(declared, name);
    }
    values.add(given, written(project, Section::archetypes, {"values"}));
    values.add(given, written(project, Section::stimuli, {"adds_values"}));
    values.check();
    for (const std::string_view group : {"actors", "spawned"})
        for (const std::string_view key : {"values", "needs"})
            of_scenes.add(sought, written(project, Section::scenes, {group, "*", key}));
    of_scenes.check("if only code reads it, add it to the vocabulary's 'values'");

    Ledger of_world(project, {.if_sought = "no vocabulary declares the world value"});
    for (const auto& [name, number] : project.vocabulary.world_values) of_world.add(declared, name.name);
    of_world.add(sought, written(project, Section::scenes, {"world_values"}));
    of_world.check("add it to the vocabulary's 'world_values'");
}

/// A handler that misses its message is `dead-handler`'s to report.
void check_messages_and_tasks(Project& project) {
    Ledger messages(project, {.if_given = "nothing handles the message"});
    Ledger tasks(project, {.if_given = "nothing else names the task"});
    for (const std::string& message : project.vocabulary.messages) messages.add(declared, message);
    messages.add(sought, written(project, Section::archetypes, {"interrupts"}));
    messages.add(given, written(project, Section::scenes, {"events", "post"}));
    messages.add(given, written(project, Section::scenes, {"actors", "*", "*", "post"}));
    for (const std::string& task : project.vocabulary.tasks) tasks.add(declared, task);
    for (const auto& [task, definition] : project.catalog[Section::tasks]) tasks.add(declared, task);
    // The stock States ask every host for these.
    for (const char* task : {"walkTo", "runTo", "steerTo", "turnTo", "attack"}) tasks.add(declared, task);
    for (const Node& node : project.nodes)
        for (const Handler& handler : node.handlers) {
            if (node.role == Role::state || node.role == Role::whole) messages.add(sought, handler.trigger.name);
            for (const Effect& effect : handler.effects) {
                if (effect.kind == EffectKind::starts_task) tasks.add(given, effect.name, effect.where);
                if (effect.kind == EffectKind::sends) messages.add(given, effect.name, effect.where);
            }
        }
    messages.check();
    // With a list of tasks, any other is an error already.
    if (project.vocabulary.tasks.empty()) tasks.check();
}

/// A `claim` key or a capacity declares its purpose by naming it.
void check_purposes(Project& project) {
    Ledger purposes(project, {"nothing claims for the purpose", "nothing else names the purpose"});
    purposes.add(declared, project.vocabulary.claims);
    purposes.add(given, written(project, Section::archetypes, {"capacities"}));
    for (const char* section : {"brains", "packs", "trees"})
        purposes.add(sought, written(project, section_named(section), {"**", "claim"}));
    each_builtin(project, [&](const Outline::Command& command) {
        if (command.text.name == "claim:") purposes.add(sought, CommandText::split(command.text.argument).name);
    });
    purposes.check();
}

/// A kind that is not defined counts as a plain sound.
void check_stimuli(Project& project) {
    Ledger stimuli(project, {.if_sought = "there is no stimulus"});
    for (const auto& [name, definition] : project.catalog[Section::stimuli]) stimuli.add(declared, name);
    stimuli.add(sought, written(project, Section::scenes, {"events", "kind"}));
    stimuli.add(sought, written(project, Section::scenes, {"actors", "*", "*", "kind"}));
    each_builtin(project, [&](const Outline::Command& command) {
        const auto& [name, argument] = command.text;
        if (name == "setAlertCause:") stimuli.add(sought, argument, command.where);
        if (name == "makeSound:") stimuli.add(sought, CommandText::split(argument).argument, command.where);
    });
    stimuli.check();
}

void check_phrases(Project& project) {
    const std::vector<Mention> keys = written(project, Section::scenes, {"phrases"});
    if (keys.empty()) return;
    Ledger phrases(project, {.if_sought = "this phrase is never told, since nothing is called"});
    for (const Unit& unit : project.units) phrases.add(declared, unit.name);
    for (const auto& [name, definition] : project.catalog[Section::stimuli]) phrases.add(declared, name);
    for (const Node& node : project.nodes) {
        phrases.add(declared, node.name.name);
        phrases.add(declared, node.label.substr(node.label.rfind('.') + 1));
        for (const Handler& handler : node.handlers) phrases.add(declared, handler.trigger.name);
    }
    phrases.add(sought, keys);
    phrases.check();
}

/// What a vocabulary says of a misspelt command or failure would be left out of the search for stuck agents.
void check_habits(Project& project) {
    Ledger commands(project, {.if_sought = "nothing runs the command"});
    for (const std::string& command : project.vocabulary.commands) commands.add(declared, command);
    for (const Node& node : project.nodes)
        for (const Handler& handler : node.handlers)
            for (const Outline::Command& command : handler.commands)
                if (!command.is_builtin) commands.add(declared, command.text.name);
    for (const char* key : {"answers", "activities"})
        commands.add(sought, written(project, Section::vocabulary, {"lint", key}));
    commands.check();

    Ledger failures(project, {.if_sought = "no command or activity brings the failure"});
    for (const auto& [command, answers] : project.host.habits.answers)
        for (const std::string& message : answers.one_of) failures.add(declared, message);
    for (const auto& [command, activity] : project.host.habits.activities)
        for (const auto* messages : {&activity.ends, &activity.meanwhile, &activity.troubles})
            for (const std::string& message : *messages) failures.add(declared, message);
    for (const std::string& message : project.host.habits.events) failures.add(declared, message);
    failures.add(sought, written(project, Section::vocabulary, {"lint", "failures"}));
    failures.check();
}

} // namespace

void check_names(Project& project) {
    if (project.host.is_oolite) return;
    check_tags(project);
    check_factions(project);
    check_values(project);
    check_messages_and_tasks(project);
    check_purposes(project);
    check_stimuli(project);
    check_phrases(project);
    check_habits(project);
}

} // namespace mindstack::linting
