module mindstack.machine;

import mindstack.std;

// Saving a Machine, and saying what it is doing.
namespace mindstack {
namespace {

void save_state(FieldWriter& fields, const Blueprint& blueprint, std::uint32_t machine, std::uint32_t state) {
    const Machine& type = machine_at(blueprint, machine);
    fields.field("machine", type.name);
    fields.field("machine's state", (*type.states)[state].name);
    fields.field("machine has that state", (*type.states)[state].machine == machine);
}

/// False if the machine or its state is gone.
bool load_state(FieldReader& fields, const Blueprint& blueprint, std::uint16_t& machine, std::uint32_t& state) {
    const auto machine_name = fields.next<Symbol>(), state_name = fields.next<Symbol>();
    const bool was_its_own = fields.next<bool>();
    const std::uint32_t found = blueprint.find_state(machine_name, StateKind::machine);
    if (found == no_index) {
        fields.note("machine", machine_name, "is gone, so its Machine starts again");
        return false;
    }
    const Machine& type = machine_at(blueprint, found);
    machine = static_cast<std::uint16_t>(found);
    state = type.state_index.find(state_name);
    if (state != no_index) return true;
    const auto namesake = std::ranges::find(*type.states, state_name, &MachineState::name);
    state = static_cast<std::uint32_t>(namesake - type.states->begin());
    if (!was_its_own && namesake != type.states->end()) return true;
    fields.note("state", state_name, cat("of ", fields.text_of(machine_name), " is gone, so its Machine starts again"));
    return false;
}

} // namespace

void Machine::save(FieldWriter& fields, const Blueprint& blueprint, const Chunk& chunk, const Frame& frame) const {
    static_assert(field_count<SuspendedMachine> == 4, "A new field needs a place in save and load.");
    const MachineFrame running(frame);
    save_state(fields, blueprint, running.machine(), running.state());
    fields.count("the machine stack", running.suspended_count());
    chunk.kinds.of<StateKind::machine>().each({running.suspended()}, [&](const SuspendedMachine& below) {
        save_state(fields, blueprint, below.machine, below.state);
        fields.list("a suspended inbox", chunk.messages, below.inbox);
    });
}

bool Machine::load(FieldReader& fields, const Blueprint& blueprint, Chunk& chunk, Frame& frame) const {
    const MachineFrame running(frame);
    frame.sleeps = true;
    bool is_whole = load_state(fields, blueprint, running.machine(), running.state());
    running.suspended_count() = static_cast<std::uint8_t>(fields.count("machine stack", max_suspended));
    List suspended;
    for (std::uint32_t left = running.suspended_count(); left > 0; --left) {
        SuspendedMachine below;
        is_whole = load_state(fields, blueprint, below.machine, below.state) && is_whole;
        fields.list("suspended inbox", chunk.messages, below.inbox, largest_inbox);
        Pool<SuspendedMachine>& pool = chunk.kinds.of<StateKind::machine>();
        pool.push_back(suspended, pool.add(below));
    }
    running.suspended() = suspended.first;
    return is_whole;
}

std::string_view Machine::name_of_time() const { return "next update"; }
std::string_view Machine::title() const { return "Machine"; }

void Machine::describe(const Blueprint& blueprint, const Frame& frame, StateInfo& info) const {
    const MachineFrame running(frame);
    if (running.state() == no_index) return;
    info.machine = blueprint.states[running.machine()]->name;
    info.activity = (*states)[running.state()].name;
    info.suspended_machines = running.suspended_count();
}

std::string Machine::why(const RunningState& state, const Phrases& say) const {
    const StateInfo& info = state.info;
    const TraceRecord* const start = state.start;
    if (!info.activity) return {};
    return cat("machine ", say.name(info.machine), " is in state ", say.name(info.activity),
               start != nullptr ? cat(", set", say.origin(*start)) : "",
               info.suspended_machines != 0 ? cat(", above ", info.suspended_machines, " suspended") : "");
}

} // namespace mindstack
