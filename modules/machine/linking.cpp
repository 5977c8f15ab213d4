module mindstack.machine;

import mindstack.std;

namespace mindstack {
namespace {

using Out = std::vector<Instruction>;

constexpr Name global_state = "GLOBAL";

/// The oolite rules take the number that a word starts with, or 0.
double read_seconds(CommandSite& site) {
    if (!site.lenient) return site.number(plist::non_negative);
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
    out.push_back({.run = machine::random_pause, .number = read_seconds(site), .second_number = read_seconds(site)});
}

void compile_pop(CommandSite& site, Out& out) {
    out.push_back(
        {.run = machine::pop_machine, .name = site.words.empty() ? Symbol{} : site.linker.intern(site.rest().name)});
}

/// Those that need nothing linked.
std::vector<Builtin> simple_builtins() {
    return {{"exitAIWithMessage: MESSAGE", compile_pop, false},
            {"pauseAI: SECONDS", compile_pause, false},
            {"randomPauseAI: SHORTEST LONGEST", compile_random_pause, false},
            {"resumeAI", [](CommandSite&, Out& out) { out.push_back({.run = machine::end_pause}); }},
            {"clearAIStack", [](CommandSite&, Out& out) { out.push_back({.run = machine::clear_stack}); }}};
}

} // namespace

MachineSpec read_machine(const plist::Value& value, Rules rules, Diagnostics& found) {
    const auto is_wrong = [&](const plist::Value& entry, plist::Kind wanted, const std::string& what) {
        if (entry.kind == wanted) return false;
        std::string reason = cat(what, " must be ", describe(wanted), ", not ", describe(entry.kind));
        if (rules == Rules::oolite)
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
            const bool lone = handler.value.is_string() && rules == Rules::standard;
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

std::span<const std::string_view> machine_command_names() {
    static constexpr std::array<std::string_view, 8> names{
        "setStateTo:", "setAITo:",       "switchAITo:", "exitAIWithMessage:",
        "pauseAI:",    "randomPauseAI:", "resumeAI",    "clearAIStack"};
    return names;
}

MachineLinker::MachineLinker(Linker& linker, const Vocabulary& vocabulary, Rules rules,
                             std::span<const std::string_view> foreign)
    : linker_(linker), states_(std::make_shared<std::vector<MachineState>>()), builtins_(make_builtins()),
      compiler_(linker, vocabulary, builtins_, foreign, rules == Rules::oolite) {
    states_->push_back({.name = linker.intern(global_state.text)});
}

std::vector<Builtin> MachineLinker::make_builtins() {
    std::vector<Builtin> builtins = simple_builtins();
    builtins.front().compile = [this](CommandSite& site, Out& out) {
        compile_pop(site, out);
        active_ = no_index;
    };
    builtins.push_back(
        {"setStateTo: STATE", [this](CommandSite& site, Out& out) { compile_set_state(site, out); }, false});
    builtins.push_back(
        {"setAITo: MACHINE", [this](CommandSite& site, Out& out) { compile_push(site, out, false); }, false});
    builtins.push_back(
        {"switchAITo: MACHINE", [this](CommandSite& site, Out& out) { compile_push(site, out, true); }, false});
    return builtins;
}

void MachineLinker::compile_set_state(CommandSite& site, Out& out) {
    const std::string name = site.rest().name;
    Instruction it{.run = machine::set_state, .name = linker_.intern(name), .second_index = active_};
    if (active_ != no_index) {
        const Machine& active = machine_at(linker_.blueprint, active_);
        it.index = active.state_index.find(it.name);
        if (it.index == no_index) {
            std::vector<std::string_view> known;
            // After the stand-in, the states are in the order of their machines.
            auto state =
                std::ranges::lower_bound(states_->begin() + 1, states_->end(), active_, {}, &MachineState::machine);
            Suggestions& suggestions = site.linker.found.suggestions();
            for (; !suggestions.are_spent() && state != states_->end() && state->machine == active_; ++state)
                known.push_back(linker_.blueprint.names.text(state->name));
            site.linker.found.warning(site.where, cat(linker_.blueprint.names.text(active.name), " has no state '",
                                                      name, '\'', suggestions.among(name, known)));
        }
    }
    out.push_back(it);
}

void MachineLinker::compile_push(CommandSite& site, Out& out, bool switches) {
    const plist::Mention name = site.rest();
    linker_.intern(name.name);
    out.push_back(machine::push_instruction(linker_.blueprint, name.name, switches));
    active_ = out.back().index;
    if (active_ == no_index && site.linker.state(name, Severity::warning) != no_index)
        site.linker.found.warning(site.where,
                                  cat('\'', name.name, "' is not a machine; use 'pushState:' or 'switchState:'"));
}

void MachineLinker::declare(std::uint32_t machine, const MachineSpec& spec) {
    auto& linked = static_cast<Machine&>(*linker_.blueprint.states[machine]);
    linked.states = states_;
    for (const MachineSpec::State& state : spec.states) {
        const Symbol name = linker_.intern(state.name.name);
        if (name == global_state.symbol) linked.global = static_cast<std::uint32_t>(states_->size());
        linked.state_index.set(name, states_->size());
        states_->push_back({.machine = machine, .name = name});
    }
}

void MachineLinker::compile(std::uint32_t machine, const MachineSpec& spec) {
    for (const MachineSpec::State& state : spec.states) {
        const std::uint32_t index =
            machine_at(linker_.blueprint, machine).state_index.find(Symbol::of(state.name.name));
        if (index == no_index) continue; // The empty name, which nothing can enter.
        MachineState& linked = (*states_)[index];
        for (const auto& [message, commands] : state.handlers) {
            linker_.intern(message.name);
            CommandList list = start_handler(machine).compile(cat(state.name.name, '.', message.name), commands);
            if (message.name == "ENTER") linked.enter = list;
            if (message.name == "UPDATE") linked.update = list;
            if (message.name == "EXIT") linked.exit = list;
            linked.handlers.add(message.name, std::move(list));
        }
    }
}

std::function<void(Thinker&)> compile_control(const Storage& storage, std::string_view command) {
    constexpr std::array<std::string_view, 5> shared{"dropMessages:", "messageSelf:", "rollD:", "doNothing",
                                                     "clearMessages"};
    const Vocabulary no_vocabulary;
    const CommandText text = no_vocabulary.resolve(command);
    std::vector<std::string_view> allowed(machine_command_names().begin(), machine_command_names().end());
    allowed.insert(allowed.end(), shared.begin(), shared.end());
    if (std::ranges::find(allowed, text.name) == allowed.end())
        throw Error(ErrorCode::invalid_argument, cat('\'', text.name, "' is not a built-in that steers a machine",
                                                     did_you_mean(text.name, allowed)));

    // The World's Blueprint is shared and immutable, so the command is compiled against a blank one.
    std::vector<Builtin> builtins = simple_builtins();
    builtins.push_back({"setStateTo: STATE", [](CommandSite& site, Out& out) {
                            out.push_back({.run = machine::set_state, .name = site.linker.intern(site.rest().name)});
                        }});
    for (const std::string_view usage : {"setAITo: MACHINE", "switchAITo: MACHINE"})
        builtins.push_back({usage, [&, usage](CommandSite& site, Out& out) {
                                site.linker.intern(site.text.argument);
                                out.push_back(machine::push_instruction(storage.blueprint, site.rest().name,
                                                                        usage.starts_with("switch")));
                            }});
    Blueprint blank;
    Diagnostics found;
    Linker linker(blank, found);
    Out instructions;
    CommandCompiler(linker, no_vocabulary, builtins, {}, storage.settings.rules == Rules::oolite)
        .compile({std::string(command)}, instructions);
    if (found.failed()) throw Error(ErrorCode::invalid_argument, found.all().back().message);

    return [instructions, names = blank.names, warnings = found.all()](Thinker& thinker) {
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
