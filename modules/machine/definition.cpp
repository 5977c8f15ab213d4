module mindstack.machine;

import mindstack.std;

namespace mindstack {
namespace {

std::optional<MachineSpec::Timeout> read_timeout(const plist::Fields& fields, Diagnostics& found) {
    const plist::Value* const written = fields.find("timeout");
    const plist::Mention message = fields.name("timeout_message");
    if (written == nullptr) {
        if (message) found.error(message.where, "'timeout_message' needs a 'timeout'");
        return std::nullopt;
    }
    MachineSpec::Timeout timeout{.written = {written->text, written->where},
                                 .message = message ? message.name : "TIMEOUT"};
    if (!written->is_string() || parse_number(written->text))
        timeout.seconds = fields.number("timeout", 1, plist::positive);
    return timeout;
}

/// Gives the name of the parent, which may be written further down.
plist::Mention read_settings(const plist::Value& value, MachineSpec::State& state, Diagnostics& found) {
    const plist::Fields fields(value, cat("the ", settings_key, " of state '", state.name.name, '\''), found,
                               {"parent", "timeout", "timeout_message", "own_tasks"});
    state.timeout = read_timeout(fields, found);
    state.owns_tasks = fields.flag("own_tasks", false);
    return fields.name("parent");
}

void find_parents(MachineSpec& spec, std::span<const plist::Mention> parents, Diagnostics& found) {
    ByName<std::uint32_t> places;
    for (std::uint32_t at = 0; at < spec.states.size(); ++at) places.emplace(spec.states[at].name.name, at);
    for (std::size_t at = 0; at < parents.size(); ++at) {
        const auto& [name, where] = parents[at];
        if (name.empty()) continue;
        if (const auto place = places.find(name); place != places.end())
            spec.states[at].parent = place->second;
        else
            found.error(where, cat("the parent '", name, "' is no state of this machine",
                                   found.suggestions().among(name, places)));
    }
}

void cut_cycles(MachineSpec& spec, std::span<const plist::Mention> parents, Diagnostics& found) {
    std::vector<std::uint32_t> reached_from(spec.states.size(), no_index);
    for (std::uint32_t start = 0; start < spec.states.size(); ++start) {
        std::uint32_t at = start;
        for (; at != no_index && reached_from[at] == no_index; at = spec.states[at].parent) reached_from[at] = start;
        if (at == no_index || reached_from[at] != start) continue;
        std::string path = spec.states[at].name.name;
        std::uint32_t next = spec.states[at].parent;
        for (std::uint32_t shown = 0; next != at && shown < MachineState::max_parents; ++shown)
            path += cat(" -> ", spec.states[std::exchange(next, spec.states[next].parent)].name.name);
        found.error(parents[at].where,
                    cat("a state cannot be its own parent, as in ", path, next != at ? " -> ..." : "", " -> ",
                        spec.states[at].name.name, "; take one 'parent' out"));
        spec.states[at].parent = no_index;
    }
}

void limit_depth(MachineSpec& spec, std::span<const plist::Mention> parents, Diagnostics& found) {
    constexpr std::uint32_t most = MachineState::max_parents;
    std::vector<std::size_t> too_deep;
    for (std::size_t at = 0; at < spec.states.size(); ++at) {
        std::uint32_t depth = 0;
        for (auto above = spec.states[at].parent; above != no_index && depth < most + 2;
             above = spec.states[above].parent)
            ++depth;
        if (depth > most) too_deep.push_back(at);
        // Its children are too deep for the same reason.
        if (depth == most + 1)
            found.error(parents[at].where, cat("state '", spec.states[at].name.name, "' has ", depth,
                                               " parents above it, and the most is ", most));
    }
    for (const std::size_t at : too_deep) spec.states[at].parent = no_index;
}

} // namespace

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
    std::vector<plist::Mention> parents;
    for (const plist::Entry& state : value.entries) {
        // This is for editors. A dictionary of that name has always been a state.
        if (state.key == "$schema" && state.value.is_string()) continue;
        if (state.key == "jsScript" || is_wrong(state.value, plist::Kind::dictionary, cat("state '", state.key, '\'')))
            continue;
        auto& handlers = spec.states.emplace_back(MachineSpec::State{{state.key, state.where}}).handlers;
        parents.emplace_back();
        for (const plist::Entry& handler : state.value.entries) {
            if (handler.key == settings_key && handler.value.is_dictionary()) {
                if (!is_lenient)
                    parents.back() = read_settings(handler.value, spec.states.back(), found);
                else
                    found.warning(handler.value.where,
                                  cat("handler '", state.key, '.', handler.key,
                                      "' must be an array, not a dictionary; it is left out, since only the "
                                      "standard rules give a state settings"));
                continue;
            }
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
    if (std::ranges::all_of(parents, [](const plist::Mention& parent) { return !parent; })) return spec;
    find_parents(spec, parents, found);
    cut_cycles(spec, parents, found);
    limit_depth(spec, parents, found);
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
