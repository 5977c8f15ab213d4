module mindstack.machine;

import mindstack.std;

namespace mindstack {

MachineSpec read_machine(const plist::Value& value, bool is_lenient, Diagnostics& found) {
    const auto is_wrong = [&](const plist::Value& entry, plist::Kind wanted, const std::string& what) {
        if (entry.kind == wanted) return false;
        std::string reason = cat(what, " must be ", describe(wanted), ", not ", describe(entry.kind));
        if (is_lenient)
            found.warning(entry.where, cat(reason, "; it is left out"));
        else
            found.error(entry.where, std::move(reason));
        return true;
    };
    MachineSpec spec;
    for (const plist::Entry& state : value.entries) {
        if (state.key == "jsScript" || is_wrong(state.value, plist::Kind::dictionary, cat("state '", state.key, '\'')))
            continue;
        auto& handlers = spec.states.emplace_back(MachineSpec::State{{state.key, state.where}}).handlers;
        for (const plist::Entry& handler : state.value.entries) {
            const bool lone = handler.value.is_string() && !is_lenient;
            if (!lone &&
                is_wrong(handler.value, plist::Kind::array, cat("handler '", state.key, '.', handler.key, '\'')))
                continue;
            auto& commands = handlers.emplace_back(MachineSpec::Handler{{handler.key, handler.where}}).commands;
            for (const plist::Value& command :
                 lone ? std::span(&handler.value, 1) : std::span<const plist::Value>(handler.value.items))
                if (!is_wrong(command, plist::Kind::string, "a command"))
                    commands.push_back({command.text, command.where});
        }
    }
    return spec;
}

void check_machine(std::string_view name, const plist::Value& value, Diagnostics& found) {
    // Its other mistakes depend on the rules, which only linking knows.
    plist::read_entries(value, cat('\'', name, '\''), found);
}

std::optional<Definition> machine_in_file(std::string_view name, const plist::Value& root, Diagnostics& found) {
    if (root.is_dictionary())
        return Definition{
            .where = root.where, .value = std::make_shared<const plist::Value>(root), .is_whole_file = true};
    found.error(root.where,
                cat('\'', name, "' must be a dictionary, not ", describe(root.kind), "; ", taken_for_a_machine));
    return std::nullopt;
}

} // namespace mindstack
