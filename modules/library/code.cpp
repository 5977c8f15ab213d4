module mindstack.library;

import mindstack.std;
import mindstack.batches;

// The host's own States and Tasks, as definitions.
namespace mindstack {

std::uint32_t link_code(const Definition& code, Linker& linker) {
    Blueprint& blueprint = linker.blueprint;
    for (const auto& [key, fallback] : code.options.tuning)
        if (blueprint.tuning_names.find_or_add(linker.intern(key)) == blueprint.tuning_defaults.size())
            blueprint.tuning_defaults.push_back(fallback);
    blueprint.thread_safe = blueprint.thread_safe && code.options.thread_safe;
    blueprint.factories.push_back(code.factory);
    return static_cast<std::uint32_t>(blueprint.factories.size() - 1);
}

void declare_code_states(const ByName<Definition>& states, Linker& linker) {
    // Archetypes set the tuning keys, so this cannot wait until the other kinds are linked.
    for (const auto& [name, definition] : states) {
        auto& state = linker.declared<CodeState>(name);
        state.factory = link_code(definition, linker);
        state.checks_alert_level = definition.options.check_alert_level;
        if (!definition.batch) continue;
        const LinkedBatch batch{.callback = definition.batch, .is_state = true};
        state.batched = {.label = state.name,
                         .instructions = {{.where = state.where,
                                           .name = state.name,
                                           .index = link_batch_callback(linker.blueprint, batch),
                                           .second_index = linker.blueprint.batch_sites++}}};
    }
}

Outline outline_code_state(std::string_view /*name*/, const Definition& /*definition*/, const StateType* /*linked*/,
                           Outliner& /*outliner*/) {
    return {.is_opaque = true};
}

} // namespace mindstack
