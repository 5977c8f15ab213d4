module mindstack.machine;

import mindstack.std;
import :running;

// The clocks, timeouts and scopes of tasks of the states that have been entered.
namespace mindstack::machine {
namespace {

/// The link to the active machine's first mark that matches, or else the one that follows its marks.
template <class Predicate>
std::uint32_t& link_to(Chunk& chunk, MachineFrame<Frame> frame, Predicate matches) {
    Pool<MachineNode>& nodes = nodes_of(chunk);
    std::uint32_t* link = &frame.nodes();
    while (*link != no_index && nodes[*link].role != Role::suspended && !matches(nodes[*link]))
        link = &nodes[*link].next;
    return *link;
}

bool is_mark(const Chunk& chunk, std::uint32_t node) {
    return node != no_index && nodes_of(chunk)[node].role != Role::suspended;
}

void add_mark(Chunk& chunk, MachineFrame<Frame> frame, MachineNode mark, double time = 0) {
    mark.next = frame.nodes();
    mark.hold(time);
    frame.nodes() = nodes_of(chunk).add(mark);
}

MachineNode take_out(Chunk& chunk, std::uint32_t& link) {
    const MachineNode node = nodes_of(chunk)[link];
    nodes_of(chunk).release(std::exchange(link, node.next));
    return node;
}

/// The number of open scopes in the Frame's list before `end`, which is also the number that Tasks have for that one.
std::uint32_t scopes_before(Thinker& thinker, std::uint32_t end) {
    const Pool<MachineNode>& nodes = nodes_of(thinker.chunk());
    std::uint32_t scopes = 0;
    for (auto at = top_of(thinker).nodes(); at != end; at = nodes[at].next) scopes += nodes[at].is_open_scope() ? 1 : 0;
    return scopes;
}

bool is_owned_scope(const MachineNode& node) { return node.is_open_scope() && node.state != no_index; }

template <class Predicate>
void drop_marks_if(Thinker& thinker, Predicate matches) {
    if (top_of(thinker).nodes() == no_index) return;
    Chunk& chunk = thinker.chunk();
    const double due = update_time(thinker);
    for (std::uint32_t* link = nullptr; is_mark(chunk, *(link = &link_to(chunk, top_of(thinker), matches)));) {
        const std::uint32_t scope = scopes_before(thinker, *link);
        const MachineNode mark = take_out(chunk, *link);
        if (is_owned_scope(mark)) thinker.tasks().discard_scopes(0, scope);
        if (mark.is_open_scope()) thinker.tasks().close_scope(scope);
    }
    set_update_time(thinker, due);
}

void start_timeout(Thinker& thinker, std::uint32_t state) {
    const StateTimeout& timeout = *states_of(thinker)[state].timeout;
    const auto place = thinker.at(timeout.where);
    const double seconds = timeout.expression ? evaluate_number(*timeout.expression, thinker) : timeout.seconds;
    const double due = thinker.storage().now + (seconds < 0 ? 0 : nearly(seconds));
    const double update = update_time(thinker);
    add_mark(thinker.chunk(), top_of(thinker),
             {.state = state, .role = Role::timeout, .phase = is_finite(due) ? Phase::running : Phase::over},
             is_finite(due) ? due : 0);
    set_update_time(thinker, update);
}

void start_mark(Thinker& thinker, std::uint32_t state, Role role) {
    if (role == Role::timeout) return start_timeout(thinker, state);
    if (role == Role::scope) thinker.tasks().open_scope();
    add_mark(thinker.chunk(), top_of(thinker), {.state = state, .role = role},
             role == Role::entry ? thinker.storage().now : 0);
}

} // namespace

bool needs_mark(const MachineState& state, Role role) {
    return role == Role::entry ? state.has_clock : role == Role::scope ? state.owns_tasks : state.timeout != nullptr;
}

const MachineNode* find_mark(const Chunk& chunk, std::uint32_t first, Role role, std::uint32_t state) {
    for (auto at = first; is_mark(chunk, at); at = nodes_of(chunk)[at].next)
        if (const MachineNode& mark = nodes_of(chunk)[at]; mark.role == role && mark.state == state) return &mark;
    return nullptr;
}

std::uint32_t& link_to_suspended(Chunk& chunk, MachineFrame<Frame> frame) {
    return link_to(chunk, frame, [](const MachineNode&) { return false; });
}

void drop_update_mark(Chunk& chunk, MachineFrame<Frame> frame) {
    std::uint32_t& link = link_to(chunk, frame, [](const MachineNode& mark) { return mark.role == Role::update; });
    if (is_mark(chunk, link)) frame.wake_time() = take_out(chunk, link).time();
}

void schedule(Chunk& chunk, MachineFrame<Frame> frame, double update) {
    double earliest = update;
    if (is_mark(chunk, frame.nodes())) {
        drop_update_mark(chunk, frame);
        each_mark(chunk, frame.nodes(), [&](const MachineNode& mark) {
            if (mark.phase == Phase::unstarted) earliest = std::min(earliest, 0.0);
            if (mark.phase == Phase::running && mark.role == Role::timeout) earliest = std::min(earliest, mark.time());
        });
        if (earliest < update) add_mark(chunk, frame, {.role = Role::update}, update);
    }
    frame.wake_time() = earliest;
}

void start_marks(Thinker& thinker, std::uint32_t state) {
    for (const Role role : roles_of_states)
        if (needs_mark(states_of(thinker)[state], role)) start_mark(thinker, state, role);
}

void start_loaded_marks(Thinker& thinker) {
    const auto is_left_over = [](const MachineNode& mark) {
        return mark.phase == Phase::unstarted || (mark.role == Role::scope && mark.phase == Phase::over);
    };
    Chunk& chunk = thinker.chunk();
    if (!is_mark(chunk, link_to(chunk, top_of(thinker), is_left_over))) return;
    drop_marks_if(thinker, is_left_over);
    const MachineStates& states = states_of(thinker);
    const auto start_missing = [&](const auto& self, std::uint32_t state) -> void {
        if (states[state].parent != no_index) self(self, states[state].parent);
        for (const Role role : roles_of_states)
            if (needs_mark(states[state], role) && find_mark(chunk, top_of(thinker).nodes(), role, state) == nullptr)
                start_mark(thinker, state, role);
    };
    if (states[top_of(thinker).state()].machine == top_of(thinker).machine())
        start_missing(start_missing, top_of(thinker).state());
}

void drop_marks(Thinker& thinker, std::uint32_t state) {
    drop_marks_if(thinker, [&](const MachineNode& mark) { return mark.state == state; });
}

void drop_marks_of_states(Thinker& thinker) {
    drop_marks_if(thinker, [](const MachineNode& mark) { return mark.state != no_index; });
}

void drop_all_marks(Thinker& thinker) {
    drop_marks_if(thinker, [](const MachineNode&) { return true; });
}

void fence_off_tasks(Thinker& thinker) {
    if (nodes_of(thinker.chunk()).find({top_of(thinker).nodes()}, is_owned_scope) != no_index)
        start_mark(thinker, no_index, Role::scope);
}

void cancel_suspended_tasks(Thinker& thinker) {
    const Pool<MachineNode>& nodes = nodes_of(thinker.chunk());
    const std::uint32_t first = link_to_suspended(thinker.chunk(), top_of(thinker));
    std::uint32_t oldest = no_index;
    for (auto at = first; at != no_index; at = nodes[at].next)
        if (is_owned_scope(nodes[at])) oldest = at;
    if (oldest != no_index)
        thinker.tasks().discard_scopes(scopes_before(thinker, first), scopes_before(thinker, oldest));
}

void close_suspended_scopes(Thinker& thinker) {
    const std::uint32_t all = scopes_before(thinker, no_index);
    if (all == 0) return;
    cancel_suspended_tasks(thinker);
    const std::uint32_t own = scopes_before(thinker, link_to_suspended(thinker.chunk(), top_of(thinker)));
    for (std::uint32_t scope = all; scope > own; --scope) thinker.tasks().close_scope(scope - 1);
    drop_marks_if(thinker, [](const MachineNode& mark) { return mark.role == Role::scope && mark.state == no_index; });
}

} // namespace mindstack::machine
