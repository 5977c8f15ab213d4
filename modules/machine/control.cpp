module;
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>
module mindstack.machine;

import mindstack.std;

// The commands with which the host steers an agent's machine from outside.
namespace mindstack {
namespace {

void refuse_unless_allowed(std::string_view name) {
    auto allowed =
        machine_builtins() | ranges::views::transform(&Builtin::name) | ranges::to<std::vector<std::string_view>>;
    // These shared ones need nothing that a definition declares.
    allowed.insert(allowed.end(), {"dropMessages:", "messageSelf:", "rollD:", "doNothing", "clearMessages"});
    if (std::ranges::find(allowed, name) == allowed.end())
        throw Error(ErrorCode::invalid_argument,
                    cat('\'', name, "' is not a built-in that steers a machine", did_you_mean(name, allowed)));
}

} // namespace

std::function<void(Thinker&)> compile_control(const Storage& storage, std::string_view command) {
    const Vocabulary no_vocabulary;
    const CommandText text = no_vocabulary.resolve(command);
    refuse_unless_allowed(text.name);

    // The World's Blueprint is shared and immutable, so the command is compiled against a blank one.
    Blueprint blank;
    Diagnostics found;
    Linker linker(blank, found);
    CommandCompiler compiler(linker, no_vocabulary,
                             {.own = machine_builtins(), .is_lenient = is_machine_lenient(storage.settings.rules)});
    std::vector<Instruction> instructions;
    compiler.compile({std::string(command)}, instructions);
    if (found.failed()) throw Error(ErrorCode::invalid_argument, found.all().back().message);
    if (!blank.routines.empty()) refuse_argument("the host's command takes numbers, and no expressions");

    // A blank Blueprint has no machines, so one that the command names is looked up in the World's.
    std::vector<CodedDiagnostic> warnings = found.all();
    std::erase_if(warnings, [](const CodedDiagnostic& it) { return it.code.mistake == Mistake::missing_state; });
    for (const Effect& effect : compiler.builtin(text)->effects.of({text.argument}, instructions, blank.names))
        if (const bool switches = effect.kind == EffectKind::switches_machine;
            !instructions.empty() && (switches || effect.kind == EffectKind::pushes_machine))
            instructions.front() = machine::push_instruction(storage.blueprint, effect.name, switches);

    return [instructions, names = blank.names, warnings](Thinker& thinker) {
        // A reload leaves hooks to run before this, and they may have covered the Machine.
        if (thinker.top_type().kind != StateKind::machine)
            return thinker.report(EventKind::refused, "the host's command needs a Machine as the top State");
        thinker.storage().names.add_all(names);
        for (const Diagnostic& warning : warnings) thinker.report(EventKind::refused, warning.message);
        const auto nesting = thinker.inbox().nest_replies();
        for (const Instruction& instruction : instructions) instruction.run(thinker, instruction);
        thinker.take_abandonment();
    };
}

} // namespace mindstack
