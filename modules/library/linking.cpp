module;
#include <range/v3/numeric/accumulate.hpp>
#include <range/v3/view/map.hpp>
module mindstack.library;

import mindstack.std;
import mindstack.batches;

namespace mindstack {
namespace {

class CatalogLinker {
public:
    CatalogLinker(const Catalog& catalog, Blueprint& blueprint, Diagnostics& found)
        : catalog_(catalog), blueprint_(blueprint), found_(found), linker_(blueprint, found) {}

    /// Tags, factions and values are numbered as they are met, and saves hold that numbering, so this order is fixed.
    void link(Rules rules, LinkPurpose purpose) {
        for (const auto& remarks : catalog_.remarks | ranges::views::values)
            for (const auto& [where, message] : remarks) found_.warning(where, message);
        if (purpose == LinkPurpose::outlining) blueprint_.tag_mentions.emplace();
        words::add_all(blueprint_.names);
        link_vocabulary();
        declare_shared_names();
        link_host();
        declare_states();
        link_stimuli();
        link_factions(catalog_, linker_);
        const LinkedLadders ladders = link_ladders(catalog_, linker_);
        link_archetypes(catalog_, ladders.ladders, linker_);
        for (const KindDescriptor& kind : state_kinds)
            if (purpose == LinkPurpose::running || !kind.outline_replaces_link) link_states(kind, rules);
        if (purpose == LinkPurpose::running) compile_rungs(ladders, linker_, vocabulary_);
    }

private:
    void link_vocabulary() {
        const Vocabulary& vocabulary = vocabulary_ = read_vocabulary(catalog_, found_);
        for (const char* lane : {"senses", "movement", "communication", "action"})
            blueprint_.lanes.find_or_add(linker_.intern(lane));
        for (const plist::Mention& lane : vocabulary.lanes)
            if (blueprint_.lanes.find_or_add(linker_.intern(lane.name)) >= Blueprint::max_lanes)
                found_.error(lane.where, cat("there can be at most ", Blueprint::max_lanes, " lanes"));
        for (const plist::Mention& value : vocabulary.values) linker_.declare_value(value);
        linker_.tags(vocabulary.tags);
        for (const auto* names : {&vocabulary.commands, &vocabulary.tasks, &vocabulary.messages})
            for (const std::string& name : *names) linker_.intern(name);
    }

    void declare_shared_names() {
        for (const plist::Mention& entry : vocabulary_.blackboard) linker_.declare_entry(entry);
        for (const plist::Mention& name : vocabulary_.relations)
            linker_.declare(blueprint_.relation_names, "relation", name);
        for (const plist::Mention& name : vocabulary_.claims) linker_.declare(blueprint_.purposes, "claim", name);
        for (const plist::Mention& name : vocabulary_.spawns)
            blueprint_.spawned_names.find_or_add(linker_.intern(name.name));
        for (const plist::Mention& name : vocabulary_.builtins) list_builtin(name);
        declare_numbers(vocabulary_.world_values, "world value", blueprint_.world_names, blueprint_.world_defaults);
        declare_numbers(vocabulary_.constants, "constant", blueprint_.constant_names, blueprint_.constants);
    }

    void list_builtin(const plist::Mention& name) {
        std::vector<std::string_view> known;
        for (const Builtin& builtin : shared_builtins()) known.push_back(builtin.name());
        if (std::ranges::count(known, name.name) == 0)
            found_.error(name.where, cat("there is no built-in command '", name.name, '\'',
                                         found_.suggestions().among(name.name, known)));
        blueprint_.listed_builtins.find_or_add(Symbol::of(name.name));
    }

    /// Two vocabularies may declare one name, if they agree on its number.
    void declare_numbers(std::span<const std::pair<plist::Mention, double>> declared, std::string_view kind,
                         NameList& names, std::vector<double>& numbers) {
        for (const auto& [name, number] : declared) {
            const std::uint32_t index = linker_.declare(names, kind, name);
            if (index == numbers.size()) numbers.push_back(number);
            if (index != no_index && numbers[index] != number)
                found_.error(name.where, cat("another vocabulary gives the ", kind, " '", name.name, "' the number ",
                                             numbers[index], "; declare it once"));
        }
    }

    void link_host() {
        for (const auto& [name, command] : catalog_.commands) {
            if (name == "*")
                blueprint_.fallback_callback = static_cast<std::uint32_t>(blueprint_.callbacks.size());
            else
                blueprint_.callback_index.set(linker_.intern(name), blueprint_.callbacks.size());
            if (command.batch) {
                link_batch_callback(blueprint_, {command.batch});
            } else {
                blueprint_.callbacks.push_back(command.callback);
                blueprint_.batch_callbacks.emplace_back();
            }
            blueprint_.thread_safe = blueprint_.thread_safe && command.thread_safe;
        }
        for (const auto& [name, input] : catalog_.inputs) {
            blueprint_.input_names.find_or_add(linker_.intern(name));
            blueprint_.inputs.push_back(input);
            blueprint_.inputs_are_thread_safe = blueprint_.inputs_are_thread_safe && input.thread_safe;
        }
        for (const std::string& name : vocabulary_.inputs) {
            if (catalog_.inputs.contains(name)) continue;
            blueprint_.input_names.find_or_add(linker_.intern(name));
            blueprint_.inputs.emplace_back();
        }
        for (const auto& [name, definition] : catalog_[Section::tasks])
            blueprint_.task_factory.set(linker_.intern(name), link_code(definition, linker_));
    }

    void declare_states() {
        for (const KindDescriptor& kind : state_kinds)
            for (const auto& [name, definition] : catalog_.of(kind)) {
                std::unique_ptr<StateType> type = kind.make();
                type->kind = kind.kind;
                type->name = linker_.intern(name);
                type->where = linker_.place(definition.where);
                blueprint_.state_index.set(type->name, blueprint_.states.size());
                blueprint_.states.emplace_back(std::move(type));
            }
        for (const KindDescriptor& kind : state_kinds) {
            if (kind.declare != nullptr) kind.declare(catalog_.of(kind), linker_);
            if (kind.shared.declare != nullptr) kind.shared.declare(catalog_.shared_by(kind), linker_);
        }
    }

    void link_stimuli() {
        blueprint_.stimulus_names.find_or_add(words::sound.symbol);
        blueprint_.stimuli.resize(catalog_[Section::stimuli].size());
        for (const auto& [name, definition] : catalog_[Section::stimuli])
            blueprint_.stimuli[blueprint_.stimulus_names.find_or_add(linker_.intern(name))] =
                link_stimulus(name, *definition.value, linker_);
    }

    void link_states(const KindDescriptor& kind, Rules rules) {
        if (kind.link == nullptr) return;
        CommandCompiler compiler(linker_, vocabulary_, dialect_of(kind, rules));
        kind.link({linker_, compiler, catalog_.of(kind), catalog_.shared_by(kind), catalog_[Section::curves]});
    }

    const Catalog& catalog_;
    Blueprint& blueprint_;
    Diagnostics& found_;
    Linker linker_;
    Vocabulary vocabulary_;
};

} // namespace

Vocabulary read_vocabulary(const Catalog& catalog, Diagnostics& found) {
    Vocabulary vocabulary;
    for (const Definition& part : catalog[Section::vocabulary] | ranges::views::values)
        vocabulary.read(*part.value, found);
    return vocabulary;
}

std::shared_ptr<Blueprint> link(const Catalog& catalog, Rules rules, Diagnostics& found, LinkPurpose purpose) {
    auto blueprint = std::make_shared<Blueprint>();
    const std::size_t states = ranges::accumulate(state_kinds, std::size_t{0}, {},
                                                  [&](const KindDescriptor& kind) { return catalog.of(kind).size(); });
    if (std::max(states, catalog[Section::archetypes].size()) > Blueprint::max_definitions)
        found.error({}, cat("a Library holds at most ", Blueprint::max_definitions, " States, and as many archetypes"));
    else if (are_copies_within_limit(catalog, found))
        try {
            CatalogLinker(catalog, *blueprint, found).link(rules, purpose);
        } catch (const Error& obstacle) {
            found.error({}, obstacle.what());
            return std::make_shared<Blueprint>();
        }
    return blueprint;
}

} // namespace mindstack
