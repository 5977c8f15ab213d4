module mindstack.machine;

import mindstack.std;

namespace mindstack {
namespace {

/// STATE or STATE.MESSAGE, for the place of a mistake.
std::string label_of(const Diagnostic& mistake, const plist::Value& machine) {
    const auto entry_at = [&](const plist::Value& dictionary) {
        const auto after = std::ranges::lower_bound(
            dictionary.entries, std::pair(mistake.line, mistake.column + 1), {},
            [](const plist::Entry& entry) { return std::pair(entry.where.line, entry.where.column); });
        return mistake.line == 0 || after == dictionary.entries.begin() ? nullptr : &*(after - 1);
    };
    const plist::Entry* const state = entry_at(machine);
    if (state == nullptr) return {};
    const plist::Entry* const handler = entry_at(state->value);
    return handler == nullptr ? state->key : cat(state->key, '.', handler->key);
}

} // namespace

Outline outline_machine(std::string_view /*name*/, const Definition& definition, const StateType* /*linked*/,
                        Outliner& outliner) {
    const plist::Value& machine = *definition.value;
    Diagnostics found;
    const MachineSpec spec = read_machine(machine, outliner.is_lenient(), found);
    for (const CodedDiagnostic& mistake : found.all())
        outliner.listener.on_mistake(mistake, label_of(mistake, machine));
    Outline outline{.start = std::string(global_state), .is_opaque = !machine.is_dictionary()};
    for (const auto& [state, handlers, parent, timeout, owns_tasks] : spec.states) {
        Outline::Node node{.role = Outline::Role::state, .name = state, .label = state.name, .owns_tasks = owns_tasks};
        if (parent != no_index) node.parent = spec.states[parent].name.name;
        if (timeout) node.timeout = {timeout->written, timeout->message};
        if (timeout && !timeout->seconds)
            outliner.check_expression(timeout->written, cat(state.name, '.', settings_key));
        for (const auto& [message, commands] : handlers)
            node.handlers.push_back(outliner.handler(message, cat(state.name, '.', message.name), commands));
        outline.nodes.push_back(std::move(node));
    }
    return outline;
}

} // namespace mindstack
