module mindstack.machine;

import mindstack.std;

// The built-in commands that only a Machine has.
namespace mindstack {
namespace {

using Out = std::vector<Instruction>;

/// The oolite rules take the number that a word starts with, or 0.
double read_seconds(CommandSite& site, double Instruction::* field = &Instruction::number) {
    if (!site.lenient) return site.number(field, plist::non_negative);
    const std::string word = site.word().name;
    if (!parse_number(word))
        site.linker.found.warning(site.where, cat('\'', word, "' is read as ", leading_number(word)));
    return leading_number(word);
}

void compile_pause(CommandSite& site, Out& out) {
    if (site.lenient) site.words = {site.text.argument};
    out.push_back({.run = machine::pause, .number = read_seconds(site)});
}

void compile_random_pause(CommandSite& site, Out& out) {
    out.push_back({.run = machine::random_pause,
                   .number = read_seconds(site),
                   .second_number = read_seconds(site, &Instruction::second_number)});
}

void describe_pause(const Instruction& it, Effect& effect) { effect.seconds = std::max(it.number, it.second_number); }

void compile_pop(CommandSite& site, Out& out) {
    out.push_back(
        {.run = machine::pop_machine, .name = site.words.empty() ? Symbol{} : site.linker.intern(site.rest().name)});
    site.active = no_index;
}

/// "; did you mean 'x'?" among the states of a machine, or nothing.
std::string suggest_state(std::string_view wrong, std::uint32_t machine, Linker& linker) {
    Suggestions& suggestions = linker.found.suggestions();
    if (suggestions.are_spent()) return {};
    const std::vector<MachineState>& states = *machine_at(linker.blueprint, machine).states;
    std::vector<std::string_view> known;
    // After the stand-in, the states are in the order of their machines.
    auto state = std::ranges::lower_bound(states.begin() + 1, states.end(), machine, {}, &MachineState::machine);
    for (; state != states.end() && state->machine == machine; ++state)
        known.push_back(linker.blueprint.names.text(state->name));
    return suggestions.among(wrong, known);
}

void compile_set_state(CommandSite& site, Out& out) {
    Linker& linker = site.linker;
    const std::string name = site.rest().name;
    Instruction it{.run = machine::set_state, .name = linker.intern(name), .second_index = site.active};
    if (site.active != no_index) {
        const Machine& active = machine_at(linker.blueprint, site.active);
        it.index = active.state_index.find(it.name);
        if (it.index == no_index)
            linker.found.warning(site.where, cat(linker.blueprint.names.text(active.name), " has no state '", name,
                                                 '\'', suggest_state(name, site.active, linker)));
    }
    out.push_back(it);
}

Builtin::Compile machine_change(bool switches) {
    return [switches](CommandSite& site, Out& out) {
        const plist::Mention name = site.rest();
        site.linker.intern(name.name);
        out.push_back(machine::push_instruction(site.linker.blueprint, name.name, switches));
        site.active = out.back().index;
        if (site.active == no_index && site.linker.state(name, Severity::warning) != no_index)
            site.linker.found.warning(site.where,
                                      cat('\'', name.name, "' is not a machine; use 'pushState:' or 'switchState:'"));
    };
}

} // namespace

std::span<const Builtin> machine_builtins() {
    using enum EffectKind;
    // Those that Oolite has do not yield to the host.
    static const Builtin builtins[] = {
        {"setStateTo: STATE", Effects(enters, whole_argument), compile_set_state, false},
        {"setAITo: MACHINE", Effects(pushes_machine, whole_argument), machine_change(false), false},
        {"switchAITo: MACHINE", Effects(switches_machine, whole_argument), machine_change(true), false},
        {"exitAIWithMessage: MESSAGE", Effects(pops_machine) + Effects(replies, &Instruction::name), compile_pop,
         false},
        {"pauseAI: SECONDS", Effects(pauses).with(describe_pause), compile_pause, false},
        {"randomPauseAI: SHORTEST LONGEST", Effects(pauses).with(describe_pause), compile_random_pause, false},
        {"resumeAI", Effects::none(), without_argument(machine::end_pause)},
        {"clearAIStack", Effects(clears_machines), without_argument(machine::clear_stack)},
    };
    return builtins;
}

} // namespace mindstack
