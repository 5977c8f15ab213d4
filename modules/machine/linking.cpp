module mindstack.machine;

import mindstack.std;

namespace mindstack {
namespace {

struct Declared {
    std::uint32_t index = no_index;
    MachineSpec spec;
    /// Set if it may be no machine at all, and that has not been said yet.
    const Definition* doubted_file = nullptr;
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

void declare_states(const Declared& machine, Machine& linked, std::vector<MachineState>& states, Linker& linker) {
    for (const MachineSpec::State& state : machine.spec.states) {
        const Symbol name = linker.intern(state.name.name);
        if (state.name.name == global_state) linked.global = static_cast<std::uint32_t>(states.size());
        linked.state_index.set(name, states.size());
        states.push_back({.machine = machine.index, .name = name});
    }
}

void compile_handlers(const Declared& machine, std::vector<MachineState>& states, const KindLinking& linking) {
    const IndexMap& state_index = machine_at(linking.linker.blueprint, machine.index).state_index;
    for (const MachineSpec::State& state : machine.spec.states) {
        const std::uint32_t index = state_index.find(Symbol::of(state.name.name));
        if (index == no_index) continue; // Nothing can enter a state with the empty name.
        MachineState& linked = states[index];
        for (const auto& [message, commands] : state.handlers) {
            linking.linker.intern(message.name);
            CommandList list =
                linking.compiler.compile(cat(state.name.name, '.', message.name), commands, machine.index);
            if (message.name == "ENTER") linked.enter = list;
            if (message.name == "UPDATE") linked.update = list;
            if (message.name == "EXIT") linked.exit = list;
            linked.handlers.add(message.name, std::move(list));
        }
    }
}

} // namespace

void link_machines(const KindLinking& linking) {
    Linker& linker = linking.linker;
    const auto states = std::make_shared<std::vector<MachineState>>();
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
    for (const Declared& machine : machines) {
        const std::size_t earlier = linker.found.all().size();
        compile_handlers(machine, *states, linking);
        if (machine.doubted_file != nullptr)
            explain_doubt(*machine.doubted_file, std::span(linker.found.all()).subspan(earlier), linker.found);
    }
}

} // namespace mindstack
