module mindstack.commands;

import mindstack.std;

namespace mindstack {

Outliner::Outliner(Blueprint& blueprint, const Vocabulary& vocabulary, Dialect dialect, Suggestions& suggestions,
                   OutlineListener& told)
    : listener(told), vocabulary_(vocabulary), suggestions_(suggestions), found_(suggestions),
      linker_(blueprint, found_), compiler_(linker_, vocabulary, std::move(dialect)) {}

OutlinedCommand Outliner::understand(const plist::Mention& written) {
    OutlinedCommand command{written.where, vocabulary_.resolve(written.name)};
    const auto& [name, argument] = command.text;
    const Builtin* const builtin = compiler_.builtin(command.text);
    if (const auto objection = builtin == nullptr ? compiler_.objection(name) : std::nullopt) {
        command.mistakes.push_back({diagnose(Severity::error, written.where, objection->reason), objection->code});
        return command;
    }
    command.is_known = true;
    command.is_builtin = builtin != nullptr;
    found_ = Diagnostics(suggestions_);
    std::vector<Instruction> compiled;
    command.compiles = compiler_.compile(written, compiled);
    command.mistakes = found_.all();
    if (builtin != nullptr)
        command.effects = builtin->effects.of({name.ends_with(':') ? argument : "", written.where}, compiled,
                                              linker_.blueprint.names);
    return command;
}

Outline::Handler Outliner::handler(const plist::Mention& trigger, std::string label,
                                   std::span<const plist::Mention> commands) {
    Outline::Handler made{.trigger = trigger, .label = std::move(label), .is_empty = commands.empty()};
    for (const plist::Mention& written : commands) {
        OutlinedCommand command = understand(written);
        if (!listener.on_command(command, made.label)) continue;
        made.effects.insert(made.effects.end(), command.effects.begin(), command.effects.end());
        made.commands.push_back({std::move(command.text), CommandText::split(written.name).name, written.where,
                                 command.is_builtin, static_cast<std::uint32_t>(command.effects.size())});
    }
    return made;
}

void Outliner::check_expression(const plist::Mention& expression, std::string_view label) {
    found_ = Diagnostics(suggestions_);
    LinkerNames names(linker_);
    compile_expression(expression, names, ExpressionUse::command, found_);
    for (const CodedDiagnostic& mistake : found_.all()) listener.on_mistake(mistake, label);
}

} // namespace mindstack
