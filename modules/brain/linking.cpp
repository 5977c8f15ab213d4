module;
#include <range/v3/view/transform.hpp>
module mindstack.brain;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.expressions;
import mindstack.commands;

namespace mindstack {
namespace {

/// A behaviour declares its own purpose, so a slip there would silently give every target room for one.
void warn_of_near_purposes(const Brain& brain, std::span<const std::string_view> with_capacities, Diagnostics& found) {
    for (const CompiledBehaviour& behaviour : brain.compiled.behaviours) {
        const plist::Mention& purpose = behaviour.spec.claim;
        if (!purpose || std::ranges::binary_search(with_capacities, purpose.name)) continue;
        if (const std::string near = found.suggestions().among(purpose.name, with_capacities); !near.empty())
            found.warning(purpose.where, cat("no archetype has a capacity for '", purpose.name, '\'', near));
    }
}

std::vector<std::string_view> purposes_with_capacities(const Blueprint& blueprint) {
    std::set<std::string_view> purposes;
    for (const Archetype& archetype : blueprint.archetypes)
        for (const Capacity& capacity : archetype.capacities) purposes.insert(blueprint.names.text(capacity.purpose));
    return {purposes.begin(), purposes.end()};
}

void compile_commands(Brain& brain, Linker& linker, CommandCompiler& compiler) {
    const BrainSpec& own = brain.compiled.spec;
    brain.checks_alert_level = own.check_alert_level;
    for (const BehaviourSpec& spec : brain.compiled.behaviours | ranges::views::transform(&CompiledBehaviour::spec))
        brain.behaviours.push_back({linker.intern(spec.name), linker.place(spec.where),
                                    compiler.compile(cat(spec.name, ".on_start"), spec.on_start),
                                    compiler.compile(cat(spec.name, ".on_think"), spec.on_think),
                                    compiler.compile(cat(spec.name, ".on_stop"), spec.on_stop),
                                    spec.run ? linker.state(spec.run) : no_index,
                                    spec.run ? linker.intern(cat(spec.name, " is vetoed")) : Symbol{}});
    for (const auto& [message, commands] : own.messages) {
        linker.intern(message.name);
        brain.handlers.add(message.name, compiler.compile(cat(own.name, '.', message.name), commands));
    }
}

} // namespace

std::span<const Builtin> brain_builtins() {
    static const Builtin builtins[] = {
        {"addValuePerSecond: NAME NUMBER [LOWEST HIGHEST]", Effects::none(), value_adder(true)},
        {"stopBehaviour", Effects::none(), without_argument(Brain::stop_by_command)},
    };
    return builtins;
}

void declare_purposes(const ByName<Definition>& definitions, Linker& linker) {
    for (const auto& [name, definition] : definitions)
        if (const plist::Value* behaviours = definition.value->find("behaviours"))
            for (const plist::Entry& behaviour : behaviours->entries)
                if (const plist::Value* purpose = behaviour.value.find("claim"))
                    linker.declare(linker.blueprint.purposes, "claim", {purpose->text, purpose->where});
}

void link_brains(const KindLinking& linking) {
    Linker& linker = linking.linker;
    LinkerNames names(linker);
    const std::vector<std::string_view> with_capacities = purposes_with_capacities(linker.blueprint);
    BrainParts parts;
    for (const auto& [name, definition] : linking.curves)
        parts.curves.emplace(name, read_curve(*definition.value, linker.found));
    for (const auto& [name, definition] : linking.shared)
        parts.packs.emplace(name, read_pack(name, *definition.value, linker.found));
    for (const auto& [name, definition] : linking.definitions) {
        auto& brain = linker.declared<Brain>(name);
        brain.compiled = compile_brain(read_brain(name, *definition.value, linker.found), parts, names, linker.found);
        compile_commands(brain, linker, linking.compiler);
        warn_of_near_purposes(brain, with_capacities, linker.found);
    }
}

} // namespace mindstack
