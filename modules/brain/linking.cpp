module;
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/map.hpp>
#include <range/v3/view/transform.hpp>
module mindstack.brain;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;

namespace mindstack {
namespace {

/// Looks up the names in one brain among the Library's.
class LibraryResolver final : public BrainResolver {
public:
    LibraryResolver(const KindLinking& linking, const ByName<PackSpec>& packs, const Location& brain)
        : linker_(linking.linker), inputs_(linking.inputs), packs_(packs), brain_(brain) {}

    const PackSpec* pack(std::string_view name) override {
        const auto found = packs_.find(name);
        return found == packs_.end() ? nullptr : &found->second;
    }
    std::uint32_t value_column(std::string_view name) override {
        return linker_.blueprint.schema.values.find(Symbol::of(name));
    }
    std::uint64_t tag_bit(const plist::Mention& tag) override { return linker_.tags({tag}); }

    std::optional<BrainResolver::HostInput> host_input(std::string_view name) override {
        const auto known = inputs_.find(name);
        if (known == inputs_.end()) return std::nullopt;
        const auto& input = linker_.blueprint.inputs[known->second];
        if (!input.callback)
            linker_.found.warning(
                brain_, cat("the input '", name,
                            "' is declared, but the host has registered no function for it, so it reads as 0"));
        return BrainResolver::HostInput{known->second, input.takes_target};
    }

    std::vector<std::string> known(Names kind) override {
        if (kind == Names::host_inputs) return inputs_ | ranges::views::keys | ranges::to<std::vector<std::string>>;
        if (kind == Names::packs) return packs_ | ranges::views::keys | ranges::to<std::vector<std::string>>;
        const Blueprint& blueprint = linker_.blueprint;
        std::vector<std::string> values;
        values.reserve(blueprint.schema.values.size());
        for (std::uint32_t value = 0; value < blueprint.schema.values.size(); ++value)
            values.emplace_back(blueprint.names.text(blueprint.schema.values[value]));
        return values;
    }

private:
    Linker& linker_;
    const ByName<std::uint32_t>& inputs_;
    const ByName<PackSpec>& packs_;
    const Location& brain_;
};

void compile_commands(Brain& brain, Linker& linker, CommandCompiler& compiler) {
    const BrainSpec& own = brain.compiled.spec;
    brain.checks_alert_level = own.check_alert_level;
    for (const BehaviourSpec& spec : brain.compiled.behaviours | ranges::views::transform(&CompiledBehaviour::spec))
        brain.behaviours.push_back({linker.intern(spec.name), linker.place(spec.where),
                                    compiler.compile(cat(spec.name, ".on_start"), spec.on_start),
                                    compiler.compile(cat(spec.name, ".on_think"), spec.on_think),
                                    compiler.compile(cat(spec.name, ".on_stop"), spec.on_stop)});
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

void link_brains(const KindLinking& linking) {
    Linker& linker = linking.linker;
    ByName<PackSpec> packs;
    for (const auto& [name, definition] : linking.shared)
        packs.emplace(name, read_pack(name, *definition.value, linker.found));
    for (const auto& [name, definition] : linking.definitions) {
        LibraryResolver resolver(linking, packs, definition.where);
        auto& brain = linker.declared<Brain>(name);
        brain.compiled = compile_brain(read_brain(name, *definition.value, linker.found), resolver, linker.found);
        compile_commands(brain, linker, linking.compiler);
    }
}

} // namespace mindstack
