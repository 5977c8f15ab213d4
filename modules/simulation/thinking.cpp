module mindstack.simulation;

import mindstack.std;
import mindstack.machine;

// The Think step. A think has four parts: the senses and the ladder, the top State, the inbox, and the tasks. An agent
// with nothing to do in the other three goes straight to its State's command list, and runs that without the Thinker
// until a command needs it. A traced agent skips nothing, so tests that compare traced and untraced Worlds check this.
namespace mindstack {
namespace {

/// Does all that such a think does besides running `list`, unless that is null.
[[gnu::always_inline]] inline void start_quietly(Bookmark& at, const CommandList* list, Schedule& schedule,
                                                 Workload workload, Mind& mind, const Frame& top, double now) {
    at.list = list;
    if (list == nullptr) [[unlikely]]
        return;
    at.dt = mind.start_think(now);
    schedule.update_quiet(at.slot, workload, mind, top);
}

} // namespace

inline std::span<const Glimpse> TickJob::take_glimpses(Slot slot) {
    const std::size_t first = next_glimpse_;
    while (next_glimpse_ < glimpses_.size() && glimpses_[next_glimpse_].agent == slot) ++next_glimpse_;
    return std::span(glimpses_).subspan(first, next_glimpse_ - first);
}

void TickJob::supervise(bool is_scored) {
    thinker_.stack().settle();
    thinker_.stack().supervise([this, is_scored] {
        const std::optional<bool> goes_on = is_scored ? scoring_.job_goes_on() : std::nullopt;
        return goes_on ? *goes_on : thinker_.top_type().child_goes_on(thinker_);
    });
}

inline void TickJob::hand_neighbors_over(std::span<const Slot> own, std::span<const Slot> shared) {
    if (shared.empty()) return thinker_.own().set_neighbors(own);
    // Copying more would cost as much as the search that the agent makes if it does need its list.
    constexpr std::size_t few_landmarks = 256;
    if (shared.size() > few_landmarks) return;
    with_landmarks_.assign(own.begin(), own.end());
    with_landmarks_.insert(with_landmarks_.end(), shared.begin(), shared.end());
    thinker_.own().set_neighbors(with_landmarks_);
}

[[gnu::noinline]] void TickJob::think_in_full(Slot slot, std::uint32_t row, const NeighborLists& lists,
                                              bool asks_later) {
    Stack& stack = thinker_.stack();
    thinker_.begin_think(slot);
    bool is_scored = false;
    if (thinker_.has_faculties()) {
        if (row != no_index) {
            if (const std::uint32_t list = due_[row].list; list != no_index)
                hand_neighbors_over(lists[list], lists.shared(list));
            is_scored = scoring_.hand_over(row);
        }
        Faculties& faculties = thinker_.faculties();
        faculties.barred_rung = no_rung;
        if (!faculties.ended_tasks.empty() || thinker_.mind().has_open_claims) stack.unsettle();
        if (thinker_.mind().has_open_claims) thinker_.claims().ask_postponed();
        stack.settle();
        perceive(thinker_, take_glimpses(slot), asks_later);
        // Decay is left out: it is slow and steady, and would have every alert agent scored twice in each think.
        if (is_scored) scoring_.find_outdated();
        thinker_.alert().decay();
        stack.follow_ladder();
        if (thinker_.mind().is_supervised) supervise(is_scored);
    }
    stack.settle();
    const bool inbox_is_open = (is_scored && scoring_.act()) || thinker_.top_type().think(thinker_);
    if (thinker_.has_paused()) return gathering_.add_paused();
    if (!inbox_is_open && thinker_.mind().is_supervised) [[unlikely]] {
        stack.settle();
        thinker_.inbox().deliver_to_supervisors();
    }
    thinker_.end_think(inbox_is_open);
}

[[gnu::noinline]] void TickJob::finish_think(const Bookmark& at, const Instruction* next) {
    thinker_.catch_up();
    thinker_.go_on(*at.list, next);
    thinker_.has_paused() ? gathering_.add_paused() : thinker_.end_think(true);
}

[[gnu::noinline]] std::span<Bookmark> TickJob::start_lists(std::span<const Slot> due) {
    Storage& storage = thinker_.storage();
    const Workload* const workloads = storage.schedule.workloads().data();
    Mind* const minds = storage.minds.data();
    const std::span<Bookmark> started = std::span(started_).first(due.size());
    // The Frames are found first, so that no pass waits for a long chain of loads.
    for (Bookmark* at = started.data(); const Slot slot : due) {
        at->slot = slot;
        at->top = &storage.chunk_of(slot).frames[minds[slot].top];
        ++at;
    }
    const MachineUpdates machines(storage);
    const double now = storage.now;
    for (Bookmark& at : started) {
        const Slot slot = at.slot;
        const Workload workload = workloads[slot];
        Frame& top = *at.top;
        // Each branch has its own call, so that a Machine's new time stays in a register.
        if (workload == Workload::full) [[unlikely]]
            at.list = nullptr;
        else if (machines.is_machine(top)) [[likely]]
            start_quietly(at, machines.start_list(top), storage.schedule, workload, minds[slot], top, now);
        else
            start_quietly(at, storage.type_of(top).start_list(storage.chunk_of(slot), top, now), storage.schedule,
                          workload, minds[slot], top, now);
    }
    return started;
}

[[gnu::always_inline]] inline void TickJob::run_list(Bookmark& at, CommandContext& ctx, Command& row,
                                                     const CommandCallback* callbacks) {
    const Population& agents = thinker_.storage().agents;
    row.agent = agents.id(at.slot);
    row.key = agents.keys[at.slot];
    at.absorbed = {};
    thinker_.fall_behind(&at);
    const std::span<const Instruction> commands = at.list->instructions;
    at.running = commands.data();
    if (at.top->payload != no_index && !commands.empty()) [[unlikely]]
        return at.running->is_batched() ? gathering_.add(at) : finish_think(at, at.running);
    for (const Instruction& command : commands) {
        at.running = &command;
        if (command.run != nullptr || command.second_index != no_index) [[unlikely]]
            return command.is_batched() && !at.absorbed ? gathering_.add(at) : finish_think(at, &command);
        row.name = command.name;
        row.text = command.text;
        row.number = command.number;
        if (command.index == no_index) [[unlikely]] {
            thinker_.outbox().commands.add(row);
            continue;
        }
        thinker_.guarded([&] {
            const CommandCallback& callback = callbacks[command.index];
            if (!callback) __builtin_unreachable();
            callback(ctx);
        });
        if (!thinker_.is_behind()) [[unlikely]]
            return finish_think(at, &command + 1);
    }
}

void TickJob::think_each(std::span<const Slot> due, std::uint32_t row, const NeighborLists& lists, bool asks_later) {
    const CommandCallback* const callbacks = thinker_.blueprint().callbacks.data();
    Command command;
    CommandContext ctx(thinker_, command);
    while (!due.empty()) {
        const std::span<const Slot> some = due.first(std::min(due.size(), started_.size()));
        due = due.subspan(some.size());
        for (Bookmark& at : gathering_.add_first(start_lists(some))) {
            if (at.list != nullptr) [[likely]]
                run_list(at, ctx, command, callbacks);
            else
                think_in_full(at.slot, row != due_.size() && due_[row].slot == at.slot ? row++ : no_index, lists,
                              asks_later);
        }
        thinker_.fall_behind(nullptr);
    }
}

} // namespace mindstack
