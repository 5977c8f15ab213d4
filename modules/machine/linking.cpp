module mindstack.machine;

import mindstack.std;

namespace mindstack {
namespace {

struct Declared {
    std::uint32_t index = no_index;
    MachineSpec spec;
    /// Set if it may be no machine at all, and that has not been said yet.
    const Definition* doubted_file = nullptr;
    Machine* linked = nullptr;
    std::uint32_t first_state = 0;
};

/// Says why a file that has no GLOBAL has these mistakes, as severely as the worst of them.
void explain_doubt(const Definition& file, std::span<const CodedDiagnostic> mistakes, Diagnostics& found) {
    if (mistakes.empty()) return;
    found.add(std::ranges::max_element(mistakes, {}, &Diagnostic::severity)->severity, file.where,
              std::string(taken_for_a_machine));
}

Declared read(std::string_view name, const Definition& definition, const KindLinking& linking) {
    Diagnostics& found = linking.linker.found;
    const bool is_lenient = linking.compiler.is_lenient();
    const bool is_doubtful = definition.is_whole_file && definition.value->find(global_state) == nullptr;
    // This is said first, since a file that is no machine has any number of mistakes.
    Diagnostics trial;
    if (is_doubtful) read_machine(*definition.value, is_lenient, trial);
    explain_doubt(definition, trial.all(), found);
    return {linking.linker.blueprint.state_index.find(Symbol::of(name)),
            read_machine(*definition.value, is_lenient, found),
            is_doubtful && trial.all().empty() ? &definition : nullptr};
}

void declare_states(Declared& machine, Machine& linked, MachineStates& states, Linker& linker) {
    machine.linked = &linked;
    machine.first_state = static_cast<std::uint32_t>(states.size());
    for (const MachineSpec::State& state : machine.spec.states) {
        const Symbol name = linker.intern(state.name.name);
        if (state.name.name == global_state) linked.global = static_cast<std::uint32_t>(states.size());
        linked.state_index.set(name, states.size());
        states.push_back({.machine = machine.index,
                          .parent = state.parent != no_index ? machine.first_state + state.parent : no_index,
                          .name = name,
                          .owns_tasks = state.owns_tasks});
    }
}

std::unique_ptr<const StateTimeout> compile_timeout(const MachineSpec::Timeout& spec, Linker& linker) {
    StateTimeout timeout{.seconds = spec.seconds.value_or(0),
                         .message = linker.intern(spec.message),
                         .where = linker.place(spec.written.where)};
    if (!spec.seconds) {
        LinkerNames names(linker);
        timeout.expression = compile_expression(spec.written, names, ExpressionUse::command, linker.found);
        if (timeout.expression && timeout.expression->reads(InputSource::host))
            linker.blueprint.thinks_with_inputs = true;
    }
    return std::make_unique<const StateTimeout>(std::move(timeout));
}

/// Says whether any of them reads `time_in_state`.
bool compile_handlers(const Declared& machine, MachineStates& states, const KindLinking& linking) {
    bool needs_clock = false;
    const IndexMap& state_index = machine_at(linking.linker.blueprint, machine.index).state_index;
    for (const MachineSpec::State& state : machine.spec.states) {
        const std::uint32_t index = state_index.find(Symbol::of(state.name.name));
        if (index == no_index) continue; // Nothing can enter a state with the empty name.
        MachineState& linked = states[index];
        if (state.timeout) {
            linked.timeout = compile_timeout(*state.timeout, linking.linker);
            const auto& expression = linked.timeout->expression;
            needs_clock = needs_clock || (expression && expression->reads(InputSource::time_in_state));
        }
        for (const auto& [message, commands] : state.handlers) {
            linking.linker.intern(message.name);
            CommandList list =
                linking.compiler.compile(cat(state.name.name, '.', message.name), commands, machine.index);
            needs_clock = needs_clock || list.needs_clock;
            if (message.name == "ENTER") linked.enter = list;
            if (message.name == "UPDATE") linked.update = list;
            if (message.name == "EXIT") linked.exit = list;
            linked.handlers.add(message.name, std::move(list));
        }
    }
    return needs_clock;
}

/// Works out what follows from a state's parents. No state may be added or moved afterwards.
void inherit(MachineState& state, const MachineStates& states) {
    bool has_marks = state.has_clock;
    for (const MachineState* above = &state;; above = &states[above->parent], ++state.depth) {
        has_marks = has_marks || above->timeout != nullptr || above->owns_tasks;
        // Only a list that is written has a label, and an empty one hides its parent's too.
        if (state.update_in_force == nullptr && above->update.label) state.update_in_force = &above->update;
        if (above->parent == no_index) break;
    }
    if (state.update_in_force == nullptr) state.update_in_force = &state.update;
    if (!has_marks) state.unmarked_machine = state.machine;
}

/// For a plain machine whose handlers are compiled.
void find_plain_moves(const Declared& machine, MachineStates& states) {
    // They are searched one by one, and any that are left out still work as handlers.
    constexpr std::size_t most = 8;
    for (std::size_t at = 0; at < machine.spec.states.size(); ++at) {
        MachineState& state = states[machine.first_state + at];
        if (!state.exit.instructions.empty()) continue;
        for (const MachineSpec::Handler& written : machine.spec.states[at].handlers) {
            const Symbol message = Symbol::of(written.message.name);
            const CommandList* const handler = state.handlers.find(message);
            if (handler == nullptr || handler->instructions.size() != 1 || state.plain_moves.size() == most) continue;
            const Instruction& move = handler->instructions.front();
            if (move.run == machine::set_state && move.index != no_index &&
                states[move.index].enter.instructions.empty())
                state.plain_moves.push_back({message, handler->label, move.index});
        }
    }
}

} // namespace

void link_machines(const KindLinking& linking) {
    Linker& linker = linking.linker;
    const auto states = std::make_shared<MachineStates>();
    states->push_back({.name = linker.intern(global_state)});
    // A command may name a state of any machine, so all are declared before any is compiled.
    std::vector<Declared> machines;
    for (const auto& [name, definition] : linking.definitions) {
        machines.push_back(read(name, definition, linking));
        auto& machine = linker.declared<Machine>(name);
        machine.states = states;
        machine.machine_count = linking.definitions.size();
        declare_states(machines.back(), machine, *states, linker);
    }
    inherit(states->front(), *states);
    for (const Declared& machine : machines) {
        const std::size_t earlier = linker.found.all().size();
        const bool needs_clock = compile_handlers(machine, *states, linking);
        for (MachineState& state : std::span(*states).subspan(machine.first_state, machine.spec.states.size())) {
            state.has_clock = needs_clock;
            inherit(state, *states);
            if (state.depth != 0 || state.unmarked_machine == no_index) machine.linked->is_plain = false;
        }
        if (machine.linked->is_plain) find_plain_moves(machine, *states);
        if (machine.doubted_file != nullptr)
            explain_doubt(*machine.doubted_file, std::span(linker.found.all()).subspan(earlier), linker.found);
    }
}

} // namespace mindstack
