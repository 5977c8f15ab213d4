module mindstack.brain;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;

namespace mindstack {

std::span<const Builtin> brain_builtins() {
    static const std::array builtins{value_adder("addValuePerSecond: NAME NUMBER [LOWEST HIGHEST]", true),
                                     Builtin{"stopBehaviour", [](CommandSite&, std::vector<Instruction>& out) {
                                                 out.push_back({.run = Brain::stop_by_command});
                                             }}};
    return builtins;
}

std::span<const std::string_view> brain_command_names() {
    static const std::array names{brain_builtins()[0].name(), brain_builtins()[1].name()};
    return names;
}

void Brain::link_commands(Linker& linker, const Vocabulary& vocabulary, std::span<const std::string_view> foreign) {
    CommandCompiler compiler(linker, vocabulary, brain_builtins(), foreign, false);
    checks_alert_level = compiled.spec.check_alert_level;
    for (const CompiledBehaviour& behaviour : compiled.behaviours) {
        const BehaviourSpec& spec = behaviour.spec;
        behaviours.push_back({linker.intern(spec.name), linker.place(spec.where),
                              compiler.compile(cat(spec.name, ".on_start"), spec.on_start),
                              compiler.compile(cat(spec.name, ".on_think"), spec.on_think),
                              compiler.compile(cat(spec.name, ".on_stop"), spec.on_stop)});
    }
    for (const auto& [message, commands] : compiled.spec.messages) {
        linker.intern(message.name);
        handlers.add(message.name, compiler.compile(cat(compiled.spec.name, '.', message.name), commands));
    }
}

} // namespace mindstack
