module;
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/map.hpp>
module mindstack.library;

import mindstack.std;

namespace mindstack {
namespace {

class CatalogLinker final : BrainResolver {
public:
    CatalogLinker(const Catalog& catalog, Rules rules, Blueprint& blueprint, Diagnostics& found)
        : catalog_(catalog), rules_(rules), blueprint_(blueprint), found_(found), linker_(blueprint_, found) {}

    void link() {
        for (const auto& remarks : catalog_.remarks | ranges::views::values)
            for (const auto& [where, message] : remarks) found_.warning(where, message);
        words::add_all(blueprint_.names);
        link_vocabulary();
        link_host();
        declare_states();
        link_stimuli();
        link_factions(catalog_, linker_);
        link_archetypes(catalog_, linker_);
        link_machines();
        link_brains();
        for (const auto& [name, definition] : catalog_[Section::flows])
            link_flow(read_flow(name, *definition.value, found_), state<Flow>(name), linker_);
    }

private:
    template <class Type>
    Type& state(const std::string& name) {
        return static_cast<Type&>(*blueprint_.states[blueprint_.state_index.find(Symbol::of(name))]);
    }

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

    void link_host() {
        for (const auto& [name, command] : catalog_.commands) {
            if (name == "*")
                blueprint_.fallback_callback = static_cast<std::uint32_t>(blueprint_.callbacks.size());
            else
                blueprint_.callback_index.set(linker_.intern(name), blueprint_.callbacks.size());
            blueprint_.callbacks.push_back(command.callback);
            blueprint_.thread_safe = blueprint_.thread_safe && command.thread_safe;
        }
        for (const auto& [name, input] : catalog_.inputs) {
            input_index_.emplace(name, blueprint_.inputs.size());
            blueprint_.inputs.push_back(input);
            blueprint_.inputs_are_thread_safe = blueprint_.inputs_are_thread_safe && input.thread_safe;
        }
        for (const std::string& name : vocabulary_.inputs) {
            if (catalog_.inputs.contains(name)) continue;
            input_index_.emplace(name, blueprint_.inputs.size());
            blueprint_.inputs.emplace_back();
        }
        for (const auto& [name, definition] : catalog_[Section::tasks])
            blueprint_.task_factory.set(linker_.intern(name), add_code(definition));
    }

    std::uint32_t add_code(const Definition& definition) {
        for (const auto& [key, fallback] : definition.options.tuning)
            if (blueprint_.tuning_names.find_or_add(linker_.intern(key)) == blueprint_.tuning_defaults.size())
                blueprint_.tuning_defaults.push_back(fallback);
        blueprint_.thread_safe = blueprint_.thread_safe && definition.options.thread_safe;
        blueprint_.factories.push_back(definition.factory);
        return static_cast<std::uint32_t>(blueprint_.factories.size() - 1);
    }

    template <class Type>
    void declare(Section section, StateKind kind) {
        for (const auto& [name, definition] : catalog_[section]) {
            auto type = std::make_unique<Type>();
            type->kind = kind;
            type->name = linker_.intern(name);
            type->where = linker_.place(definition.where);
            blueprint_.state_index.set(type->name, blueprint_.states.size());
            blueprint_.states.push_back(std::move(type));
        }
    }

    void declare_states() {
        declare<Machine>(Section::machines, StateKind::machine);
        declare<Brain>(Section::brains, StateKind::brain);
        declare<Flow>(Section::flows, StateKind::flow);
        declare<CodeState>(Section::states, StateKind::code);
        for (const auto& [name, definition] : catalog_[Section::states]) {
            state<CodeState>(name).factory = add_code(definition);
            state<CodeState>(name).checks_alert_level = definition.options.check_alert_level;
        }
        for (const std::string& name : catalog_[Section::machines] | ranges::views::keys) {
            const auto [own, as_plist, stem] = machine_names(name);
            for (const std::string& other : {stem, as_plist}) {
                // A name without a suffix means the .plist, if there is one.
                if (other == stem && own != as_plist && catalog_[Section::machines].contains(as_plist)) continue;
                if (blueprint_.state_index.find(Symbol::of(other)) == no_index)
                    blueprint_.state_index.set(Symbol::of(other), blueprint_.state_index.find(Symbol::of(name)));
            }
        }
        blueprint_.null_state = blueprint_.state_index.find(Symbol::of(null_machine));
        for (const auto& [name, definition] : catalog_[Section::machines])
            if (definition.is_whole_file) warn_if_outranked(name, definition);
    }

    /// A machine's file also goes by its name without the suffix, unless another machine does.
    void warn_if_outranked(const std::string& name, const Definition& definition) {
        const std::string stem = machine_names(name).back();
        const std::uint32_t index = blueprint_.state_index.find(Symbol::of(stem));
        if (index == no_index) return;
        const std::string_view winner = blueprint_.names.text(blueprint_.states[index]->name);
        const auto rival = catalog_[Section::machines].find(winner);
        if (winner == name || rival == catalog_[Section::machines].end()) return;
        const std::string place = rival->second.where.brief();
        found_.add(Severity::warning, definition.where,
                   cat("two machines claim the name '", stem, "': '", winner, '\'',
                       place.empty() ? "" : cat(" at ", place), " wins, so '", name,
                       "' runs only under its whole name; remove or rename one"),
                   {Mistake::contested_name, stem});
    }

    void link_stimuli() {
        blueprint_.stimulus_names.find_or_add(words::sound.symbol);
        blueprint_.stimuli.resize(catalog_[Section::stimuli].size());
        for (const auto& [name, definition] : catalog_[Section::stimuli])
            blueprint_.stimuli[blueprint_.stimulus_names.find_or_add(linker_.intern(name))] =
                read_stimulus(name, *definition.value, found_);
    }

    void link_machines() {
        MachineLinker machines(linker_, vocabulary_, rules_, brain_command_names());
        // Machines are the first States, in the Catalog's order.
        std::vector<MachineSpec> specs;
        std::vector<const Definition*> doubtful;
        for (const Definition& definition : catalog_[Section::machines] | ranges::views::values) {
            const bool is_doubtful = definition.is_whole_file && definition.value->find("GLOBAL") == nullptr;
            // This is said first, since a file that is no machine has any number of mistakes.
            Diagnostics trial;
            if (is_doubtful) read_machine(*definition.value, rules_, trial);
            explain_doubt(definition, trial.all());
            doubtful.push_back(is_doubtful && trial.all().empty() ? &definition : nullptr);
            specs.push_back(read_machine(*definition.value, rules_, found_));
            machines.declare(static_cast<std::uint32_t>(specs.size() - 1), specs.back());
        }
        for (std::uint32_t machine = 0; machine < specs.size(); ++machine) {
            const std::size_t earlier = found_.all().size();
            machines.compile(machine, specs[machine]);
            if (doubtful[machine] != nullptr)
                explain_doubt(*doubtful[machine], std::span(found_.all()).subspan(earlier));
        }
    }

    /// Says why a file that has no GLOBAL has these mistakes, as severely as the worst of them.
    void explain_doubt(const Definition& file, std::span<const CodedDiagnostic> mistakes) {
        if (mistakes.empty()) return;
        if (std::ranges::find(mistakes, Severity::error, &Diagnostic::severity) != mistakes.end())
            found_.error(file.where, std::string(taken_for_a_machine));
        else
            found_.warning(file.where, std::string(taken_for_a_machine));
    }

    void link_brains() {
        for (const auto& [name, definition] : catalog_[Section::packs])
            packs_.emplace(name, read_pack(name, *definition.value, found_));
        for (const auto& [name, definition] : catalog_[Section::brains]) {
            linking_ = &definition;
            auto& brain = state<Brain>(name);
            brain.compiled = compile_brain(read_brain(name, *definition.value, found_), *this, found_);
            brain.link_commands(linker_, vocabulary_, machine_command_names());
        }
    }

    const PackSpec* pack(std::string_view name) override {
        const auto found = packs_.find(name);
        return found == packs_.end() ? nullptr : &found->second;
    }
    std::uint32_t value_column(std::string_view name) override {
        return blueprint_.schema.values.find(Symbol::of(name));
    }
    std::uint64_t tag_bit(const plist::Mention& tag) override { return linker_.tags({tag}); }

    std::optional<BrainResolver::HostInput> host_input(std::string_view name) override {
        const auto known = input_index_.find(name);
        if (known == input_index_.end()) return std::nullopt;
        const std::uint32_t index = known->second;
        if (!blueprint_.inputs[index].callback)
            found_.warning(linking_->where,
                           cat("the input '", name,
                               "' is declared, but the host has registered no function for it, so it reads as 0"));
        return BrainResolver::HostInput{index, blueprint_.inputs[index].takes_target};
    }

    std::vector<std::string> known(Names kind) override {
        if (kind == Names::host_inputs)
            return input_index_ | ranges::views::keys | ranges::to<std::vector<std::string>>;
        if (kind == Names::packs) return packs_ | ranges::views::keys | ranges::to<std::vector<std::string>>;
        std::vector<std::string> values;
        values.reserve(blueprint_.schema.values.size());
        for (std::uint32_t value = 0; value < blueprint_.schema.values.size(); ++value)
            values.emplace_back(blueprint_.names.text(blueprint_.schema.values[value]));
        return values;
    }

    const Catalog& catalog_;
    Rules rules_;
    Blueprint& blueprint_;
    Diagnostics& found_;
    Linker linker_;
    Vocabulary vocabulary_;
    Catalog::ByName<std::uint32_t> input_index_;
    Catalog::ByName<PackSpec> packs_;
    const Definition* linking_ = nullptr;
};

/// Counts what linking would copy, since a small file can ask for a large definition many times over.
class Copies {
public:
    Copies(const Catalog& catalog, Diagnostics& found) : catalog_(catalog), found_(found) {}

    /// If they are not, it reports the definition at which they pass the limit.
    bool are_within_limit() {
        return std::ranges::all_of(catalog_[Section::archetypes],
                                   [&](const auto& it) { return add_ancestors(it.second); }) &&
               std::ranges::all_of(catalog_[Section::brains], [&](const auto& it) { return add_packs(it.second); });
    }

private:
    const Definition* named(Section section, const plist::Value* name) const {
        const auto found = name != nullptr ? catalog_[section].find(name->text) : catalog_[section].end();
        return found == catalog_[section].end() ? nullptr : &found->second;
    }

    bool add_ancestors(const Definition& heir) {
        const Definition* ancestor = &heir;
        for (std::size_t steps = 0; steps < max_ancestors; ++steps) {
            ancestor = named(Section::archetypes, ancestor->value->find("like"));
            if (ancestor == nullptr) break;
            if (!add(*ancestor, heir)) return false;
        }
        return true;
    }

    bool add_packs(const Definition& brain) {
        const plist::Value* const names = brain.value->find("packs");
        if (names == nullptr) return true;
        return std::ranges::all_of(names->is_array() ? std::span<const plist::Value>(names->items)
                                                     : std::span(names, 1),
                                   [&](const plist::Value& name) {
                                       const Definition* const pack = named(Section::packs, &name);
                                       return pack == nullptr || add(*pack, brain);
                                   });
    }

    bool add(const Definition& copied, const Definition& user) {
        constexpr std::size_t most = 2'000'000;
        values_ += plist::weight(*copied.value);
        if (values_ > most)
            found_.error(user.where, cat("archetypes inherit, and Brains take from packs, more than ", most,
                                         " values in all, which is the limit; share less, or among fewer"));
        return values_ <= most;
    }

    const Catalog& catalog_;
    Diagnostics& found_;
    std::size_t values_ = 0;
};

} // namespace

Vocabulary read_vocabulary(const Catalog& catalog, Diagnostics& found) {
    Vocabulary vocabulary;
    for (const Definition& part : catalog[Section::vocabulary] | ranges::views::values)
        vocabulary.read(*part.value, found);
    return vocabulary;
}

std::shared_ptr<Blueprint> link(const Catalog& catalog, Rules rules, Diagnostics& found) {
    auto blueprint = std::make_shared<Blueprint>();
    std::size_t states = 0;
    for (const Section section : {Section::machines, Section::brains, Section::flows, Section::states})
        states += catalog[section].size();
    if (std::max(states, catalog[Section::archetypes].size()) > Blueprint::max_definitions)
        found.error({}, cat("a Library holds at most ", Blueprint::max_definitions, " States, and as many archetypes"));
    else if (Copies(catalog, found).are_within_limit())
        try {
            CatalogLinker(catalog, rules, *blueprint, found).link();
        } catch (const Error& obstacle) {
            found.error({}, obstacle.what());
            return std::make_shared<Blueprint>();
        }
    return blueprint;
}

} // namespace mindstack
