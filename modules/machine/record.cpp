module mindstack.machine;

import mindstack.std;
import mindstack.phrases;
import :running;

// Saving a Machine, and saying what it is doing.
namespace mindstack {
namespace {

using namespace machine;

/// Well above what the deepest state can have.
constexpr std::uint32_t most_marks = 64;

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

bool has_time(const MachineNode& mark) { return mark.role != Role::scope && mark.phase == Phase::running; }

/// The marks of one machine. That of the update is left out, since its place in the list means nothing.
void save_marks(FieldWriter& fields, const MachineStates& states, const Chunk& chunk, std::uint32_t first) {
    std::size_t count = 0;
    each_mark(chunk, first, [&](const MachineNode& mark) { count += mark.role != Role::update ? 1 : 0; });
    fields.count("the machine's clocks, timeouts and scopes of tasks", count);
    each_mark(chunk, first, [&](const MachineNode& mark) {
        if (mark.role == Role::update) return;
        fields.field("state with a clock, timeout or scope",
                     mark.state != no_index ? states[mark.state].name : Symbol{});
        fields.field("which of those it is", mark.role);
        fields.field("whether it runs", mark.phase);
        if (has_time(mark)) fields.time(mark.role == Role::entry ? "state's entry" : "state's timeout", mark.time());
    });
}

/// Adds the marks of a machine that is in `state` to `nodes`, as far as it and its parents still call for them.
void load_marks(FieldReader& fields, const MachineStates& states, std::uint32_t state, Chunk& chunk, List& nodes) {
    for (std::uint32_t left = fields.count("a machine's marks", most_marks); left > 0; --left) {
        const auto name = fields.next<Symbol>();
        MachineNode mark{.state = state};
        fields.choice("mark's role", mark.role, Role::scope);
        fields.choice("mark's phase", mark.phase, Phase::over);
        FieldReader::require(mark.role > Role::update, "mark's role");
        double time = 0;
        if (has_time(mark)) fields.time("mark's time", time);
        mark.hold(time);

        while (mark.state != no_index && states[mark.state].name != name) mark.state = states[mark.state].parent;
        if (mark.state == no_index || !needs_mark(states[mark.state], mark.role) ||
            find_mark(chunk, nodes.first, mark.role, mark.state) != nullptr) {
            if (mark.role == Role::timeout && mark.phase == Phase::running)
                fields.note("timeout of state", name, "no longer applies, and is dropped");
            // Tasks count the open scopes, so only a Thinker can close one.
            if (!mark.is_open_scope()) continue;
            mark.state = no_index;
            if (name) mark.phase = Phase::over;
        }
        nodes_of(chunk).push_back(nodes, nodes_of(chunk).add(mark));
    }
}

void add_missing_marks(const MachineStates& states, std::uint32_t state, Chunk& chunk, List& nodes) {
    for (; state != no_index; state = states[state].parent)
        for (const Role role : roles_of_states)
            if (needs_mark(states[state], role) && find_mark(chunk, nodes.first, role, state) == nullptr)
                nodes_of(chunk).push_back(
                    nodes, nodes_of(chunk).add({.state = state, .role = role, .phase = Phase::unstarted}));
}

/// Puts the marks of each machine in their place among the suspended machines.
void load_all_marks(FieldReader& fields, const MachineStates& states, Chunk& chunk, MachineFrame<Frame> frame) {
    const bool were_saved = fields.in().remaining() != 0;
    double due = frame.wake_time();
    if (were_saved) fields.time("next update", due);
    std::uint32_t* link = &frame.nodes();
    for (std::uint32_t machine = frame.machine(), state = frame.state();;) {
        const std::uint32_t below = *link, own_state = states[state].machine == machine ? state : no_index;
        List marks;
        if (were_saved) load_marks(fields, states, own_state, chunk, marks);
        add_missing_marks(states, own_state, chunk, marks);
        if (!marks.empty()) {
            *link = marks.first;
            nodes_of(chunk)[marks.last].next = below;
        }
        if (below == no_index) break;
        MachineNode& suspended = nodes_of(chunk)[below];
        machine = suspended.machine;
        state = suspended.state;
        link = &suspended.next;
    }
    schedule(chunk, frame, due);
}

} // namespace

void Machine::save(FieldWriter& fields, const Blueprint& blueprint, const Chunk& chunk, const Frame& frame) const {
    static_assert(field_count<MachineNode> == 6, "A new field needs a place in save and load.");
    const MachineFrame running(frame);
    const auto each_suspended = [&](auto visit) {
        nodes_of(chunk).each({running.nodes()}, [&](const MachineNode& node) {
            if (node.role == Role::suspended) visit(node);
        });
    };
    save_state(fields, blueprint, running.machine(), running.state());
    fields.count("the machine stack", running.suspended_count());
    each_suspended([&](const MachineNode& below) {
        save_state(fields, blueprint, below.machine, below.state);
        fields.list("a suspended inbox", chunk.messages, below.inbox());
    });

    // A Machine without marks keeps the bytes and the hash that it had before there were any.
    if (nodes_of(chunk).count({running.nodes()}) == running.suspended_count() && !fields.is_describing()) return;
    const MachineNode* const update = find_mark(chunk, running.nodes(), Role::update);
    fields.time("next update", update != nullptr ? update->time() : running.wake_time());
    save_marks(fields, *states, chunk, running.nodes());
    each_suspended([&](const MachineNode& below) { save_marks(fields, *states, chunk, below.next); });
}

bool Machine::load(FieldReader& fields, const Blueprint& blueprint, Chunk& chunk, Frame& frame) const {
    const MachineFrame running(frame);
    frame.sleeps = true;
    bool is_whole = load_state(fields, blueprint, running.machine(), running.state());
    running.suspended_count() = static_cast<std::uint8_t>(fields.count("machine stack", max_suspended));
    List suspended;
    for (std::uint32_t left = running.suspended_count(); left > 0; --left) {
        MachineNode below;
        is_whole = load_state(fields, blueprint, below.machine, below.state) && is_whole;
        List inbox;
        fields.list("suspended inbox", chunk.messages, inbox, largest_inbox);
        below.hold(inbox);
        nodes_of(chunk).push_back(suspended, nodes_of(chunk).add(below));
    }
    running.nodes() = suspended.first;
    if (is_whole) load_all_marks(fields, *states, chunk, running);
    return is_whole;
}

std::string_view Machine::name_of_time() const { return "next update"; }
std::string_view Machine::title() const { return "Machine"; }

void Machine::describe(const Blueprint& blueprint, const Chunk& /*chunk*/, const Frame& frame, StateInfo& info) const {
    const MachineFrame running(frame);
    if (running.state() == no_index) return;
    info.machine = blueprint.states[running.machine()]->name;
    info.activity = (*states)[running.state()].name;
    info.suspended_machines = running.suspended_count();
}

std::string Machine::why(const RunningState& state) const {
    const Phrases say(state.thinker.storage());
    const StateInfo& info = state.info;
    const TraceRecord* const start = state.start;
    if (!info.activity) return {};
    const MachineFrame running(state.frame);
    const MachineState& present = (*states)[running.state()];
    std::string parents, timeouts;
    if (present.machine == running.machine())
        for (std::uint32_t at = running.state(); at != no_index; at = (*states)[at].parent) {
            const MachineState& level = (*states)[at];
            if (at != running.state()) parents += cat(parents.empty() ? ", within " : " within ", say.name(level.name));
            const MachineNode* const mark = find_mark(state.chunk, running.nodes(), Role::timeout, at);
            if (mark != nullptr && mark->phase == Phase::running)
                timeouts +=
                    cat("\n    ", say.name(level.name), " times out at ", Phrases::seconds(mark->time()), ", with '",
                        say.name(level.timeout->message), "' [", say.name(level.timeout->where), ']');
        }
    const Storage& storage = state.thinker.storage();
    if (&state.frame == storage.top_of(state.thinker.slot()))
        if (const double due = update_time(state.thinker); due > storage.now + storage.settings.update_interval)
            timeouts += cat("\n    it is paused, and has no UPDATE or ordinary message before ", Phrases::seconds(due));
    return cat("machine ", say.name(info.machine), " is in state ", say.name(info.activity), parents,
               start != nullptr ? cat(", set", say.origin(*start)) : "",
               info.suspended_machines != 0 ? cat(", above ", info.suspended_machines, " suspended") : "", timeouts);
}

} // namespace mindstack
