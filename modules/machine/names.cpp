module mindstack.machine;

import mindstack.std;

// The names by which a machine is found: its own, that without the suffix, and that with ".plist".
namespace mindstack {
namespace {

/// A machine's file also goes by its name without the suffix, unless another machine does.
void warn_if_outranked(const std::string& name, const Definition& definition, const ByName<Definition>& machines,
                       Linker& linker) {
    const Blueprint& blueprint = linker.blueprint;
    const std::string stem = machine_names(name).back();
    const std::uint32_t index = blueprint.state_index.find(Symbol::of(stem));
    if (index == no_index) return;
    const std::string_view winner = blueprint.names.text(blueprint.states[index]->name);
    const auto rival = machines.find(winner);
    if (winner == name || rival == machines.end()) return;
    const std::string place = rival->second.where.brief();
    linker.found.add(Severity::warning, definition.where,
                     cat("two machines claim the name '", stem, "': '", winner, '\'',
                         place.empty() ? "" : cat(" at ", place), " wins, so '", name,
                         "' runs only under its whole name; remove or rename one"),
                     {Mistake::contested_name, stem});
}

} // namespace

std::array<std::string, 3> machine_names(std::string_view name) {
    const std::string stem(name.substr(0, name.rfind('.')));
    return {std::string(name), stem + ".plist", stem};
}

std::string_view objection_to_machine_name(std::string_view name) {
    return is_utf8(name) ? "" : "the file's name is the machine's, and is not UTF-8; rename the file";
}

void declare_machine_names(const ByName<Definition>& machines, Linker& linker) {
    IndexMap& states = linker.blueprint.state_index;
    const auto add_name = [&](std::string_view other, std::string_view machine) {
        if (states.find(Symbol::of(other)) == no_index) states.set(Symbol::of(other), states.find(Symbol::of(machine)));
    };
    for (const auto& [name, definition] : machines) {
        const auto [own, as_plist, stem] = machine_names(name);
        // A name without a suffix means the .plist, if there is one.
        if (own == as_plist || !machines.contains(as_plist)) add_name(stem, name);
        add_name(as_plist, name);
    }
    linker.blueprint.null_state = states.find(Symbol::of(null_machine));
    for (const auto& [name, definition] : machines)
        if (definition.is_whole_file) warn_if_outranked(name, definition, machines, linker);
}

} // namespace mindstack
