export module mindstack.mind:thinker;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :blueprint;
import :runtime;
import :state;

export namespace mindstack {

enum class Change : std::uint8_t { none, push, replace, end };
enum class Placement : std::uint8_t { push, queue, replace };

/// What the Score step chose for a Brain.
struct Choice {
    std::uint32_t behaviour = no_index;
    Slot target = no_index;
    float score = 0;
};

/// Gives a variable another value until the end of the scope.
template <class T>
class Scoped {
public:
    Scoped(T& variable, T value) : variable_(variable), before_(std::exchange(variable, value)) {}
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;
    ~Scoped() { variable_ = before_; }

private:
    T& variable_;
    T before_;
};

/// A think that is under way, but that the Thinker is told of only if a callback uses its context. Most never do.
class UntoldThink {
public:
    virtual void tell(Thinker& thinker) = 0;

protected:
    ~UntoldThink() = default;
};

/// Runs one agent at a time, from `begin` to `end`: a think, a spawn, a delivery or a call of the host's. Each job has
/// its own. It writes only to that agent and to its outbox.
class Thinker {
public:
    static constexpr std::uint32_t max_nesting = 33;

    Runtime& world;
    const Blueprint& blueprint;
    Outbox out;

    Slot slot = 0;
    Mind* mind = nullptr;
    Chunk* chunk = nullptr;
    Frame* top = nullptr; ///< Null for an agent with no State.
    double dt = 0;
    std::uint32_t steps = 0;
    std::uint32_t nesting = 0;        ///< Command lists that are running.
    std::uint32_t chain = no_index;   ///< The chain of priority messages that is being delivered.
    bool nests_replies = false;       ///< A Machine's handler is running, so a priority reply runs inside it.
    bool abandon_list = false;        ///< The innermost command list is to stop.
    const Message* message = nullptr; ///< The one being handled.
    Symbol cause;
    Symbol where;
    Choice choice;
    std::optional<std::span<const Slot>> known_neighbors;
    UntoldThink* untold = nullptr; ///< While there is one, the fields above are an earlier agent's.

    explicit Thinker(Runtime& runtime);

    inline void catch_up() {
        if (untold != nullptr) std::exchange(untold, nullptr)->tell(*this);
    }

    [[gnu::always_inline]] inline void begin(Slot agent, Symbol why) {
        slot = agent;
        mind = &world.minds[agent];
        chunk = &world.chunk_of(agent);
        top = mind->top == no_index ? nullptr : &chunk->frames[mind->top];
        dt = 0;
        steps = 0;
        cause = why;
        where = {};
        known_neighbors.reset();
        cycle_reported_ = false;
        if (top != nullptr && !top->is_ready()) [[unlikely]]
            start_mending();
    }
    [[gnu::always_inline]] inline void end() {
        settle();
        end_without_hooks();
    }
    [[gnu::always_inline]] inline void end_without_hooks() {
        const bool simple = top != nullptr && mind->extras == no_index && mind->interval == 0 && !mind->dormant;
        world.wake_times[slot] = simple ? world.first_need(*top) : world.next_wake(slot, top);
        unsettled_ = checking_ladder_ = false;
        if (!world.in_think_step) world.apply(out.writes);
    }

    inline AgentId self() const { return world.agents.id(slot); }
    inline const Archetype& archetype() const { return blueprint.archetypes[mind->archetype]; }
    inline const StateType& top_type() const { return *blueprint.states[top->type]; }
    /// Made when first needed.
    inline Extras& extras() {
        if (mind->extras == no_index) mind->extras = chunk->extras.add({});
        return chunk->extras[mind->extras];
    }
    inline std::uint64_t next_serial() { return world.next_serial(slot); }

    // Reports: reports.cpp

    Symbol intern(Name name);
    std::string_view text(Name name) const;
    void report(EventKind kind, std::string what);
    /// Call it in a catch block: reports the exception as a fault.
    void report_exception();
    /// Runs the user's code, and says whether it returned normally.
    template <class Code>
    [[gnu::always_inline]] inline bool guarded(Code code) {
        try {
            code();
            return true;
        } catch (...) {
            catch_up();
            report_exception();
            return false;
        }
    }
    /// Refuses a number or position that is not finite.
    bool accepts(std::string_view what, double number, const std::optional<Vec3>& position = {});
    [[gnu::always_inline]] inline void trace(TraceKind kind, Symbol name, Symbol detail = {}, double number = 0,
                                             AgentId subject = AgentId::none, Vec3 position = {}) {
        if (mind->traced) [[unlikely]]
            record({.name = name,
                    .detail = detail,
                    .subject = subject,
                    .number = number,
                    .position = position,
                    .kind = kind});
    }
    /// Takes one step from the budget, for the handler or State `label`. If there is none, reports the cycle.
    inline bool spend(Symbol label) {
        if (steps >= world.settings.step_budget || nesting >= max_nesting) [[unlikely]] {
            report_cycle(label);
            return false;
        }
        recent_[steps++ % recent_.size()] = label;
        return true;
    }

    /// Goes on with the budget of a chain of priority messages.
    inline void take_over_chain(std::uint32_t steps_so_far) {
        steps = steps_so_far;
        if (steps == 0) recent_ = {};
    }
    inline bool is_cut_short() const { return cycle_reported_; }
    inline bool is_spent() const { return cycle_reported_ && steps >= world.settings.step_budget; }

    // The stack: stack.cpp

    /// Gives a new agent its first State.
    void start();
    /// Makes the place where the agent stands its home.
    void make_home();
    /// Ends every State, top first, and frees all that the Mind holds.
    void dismantle();
    bool request(Change change, std::uint32_t state, Symbol outcome = {}, const std::optional<Payload>& payload = {});
    /// A Flow's request for its child.
    void request_child(std::uint32_t state);
    inline void drop_request() { request_.change = Change::none; }
    /// Whether the State that is resuming was uncovered by a rung, rather than by a State that it pushed.
    inline bool uncovered_by_rung() const { return ended_rung_; }
    /// Carries out requests, and what follows from them, until the top State has nothing waiting for it.
    inline void settle() {
        if (unsettled_) settle_fully();
    }
    inline void unsettle() { unsettled_ = true; }
    void check_ladder();
    [[gnu::always_inline]] inline void begin_think(Slot agent) {
        begin(agent, words::think.symbol);
        dt = world.now - std::exchange(mind->last_think, world.now);
        mind->fresh = false;
    }
    /// All that follows the top State's think: the inbox, if that opened it, and the tasks.
    [[gnu::always_inline]] inline void end_think(bool inbox_is_open) {
        settle();
        if (inbox_is_open && mind->inbox_count != 0) deliver_inbox();
        if (mind->extras != no_index && !extras().tasks.empty()) run_tasks();
        end();
    }

    // Messages and the target: messages.cpp

    void post(const Message& posted);
    /// Runs the top State's handler, now if no hook is running or the running one allows it, and else afterwards.
    void send_priority(const Message& sent);
    void send(AgentId to, Name name, const Payload& payload, bool priority);
    void call_out(Signal signal, Name name, float range, std::optional<Stance> audience, Payload payload);
    void drop_messages(Symbol name);
    void replace_inbox(List messages);
    /// `topic` is for a stimulus that has no incident; see `notice`.
    void deliver_stimulus(Sense sense, const Stimulus& stimulus, IncidentId topic);
    /// Runs the top State's handler for a message. No hook may be running, unless `nests_replies`.
    void deliver(const Message& delivered, bool priority);
    Message payload_of_top() const;
    /// What commands act on: the message being handled if it aims at something, and else the top State's payload.
    inline const Payload* target() const {
        if (message != nullptr && aims(*message) && !retargeted_) return message;
        return top == nullptr || top->payload == no_index ? nullptr : &chunk->messages[top->payload].message;
    }
    void set_target(AgentId subject, const std::optional<Vec3>& position);
    inline Command row(Symbol name, Symbol argument, double number, const Payload* aim) const {
        return world.row(slot, name, argument, number, aim);
    }
    [[gnu::always_inline]] inline void run_host_command(const Command& command, std::uint32_t callback) {
        trace(TraceKind::command, command.name, command.text, command.number, command.subject);
        if (callback == no_index) return out.commands.add(command);
        CommandContext ctx(*this, command);
        guarded([&] { blueprint.callbacks[callback](ctx); });
    }

    // Waiting signals: signals.cpp

    /// If too many wait, the least important is dropped. Says whether this one is kept.
    bool add_signal(const PendingSignal& signal);

    // Alert and memory: alert.cpp

    /// Sets the level and the index, and neither the dead time nor a grace period.
    void write_level(double level);
    void set_alert_level(double level);
    void raise_alert_to(double level);
    void add_alert(double amount, AgentId source);
    /// Also notices that the enemy has been removed.
    void decay_alert();
    void set_enemy(AgentId enemy);
    void set_alert_cause(const Stimulus& stimulus);
    void react(const Stimulus& stimulus);

    // Incidents: incidents.cpp

    /// Notes an incident as handled, and says whether it was new. `level` is that of an alarm about it.
    bool meet_incident(IncidentId incident, double level = 0);
    /// Makes an incident the one that the agent is dealing with.
    void take_up(IncidentId incident, bool was_told);
    /// Takes up the topic of something that the agent has noticed itself, unless it is busy with an incident. A topic
    /// is met only by calling about it, so one who barely heard a noise still answers the alarm that it causes.
    void notice(IncidentId topic);
    /// The incident that goes with a call: the one that the agent is dealing with, or a new one if that is over.
    IncidentId own_incident();

    // Tasks: tasks.cpp

    TaskId add_task(Placement placement, std::uint32_t lane, Symbol name, const Arguments& arguments,
                    TaskOptions options);
    void clear_tasks(std::uint32_t lane);
    /// The front task of a lane, or `no_index`.
    std::uint32_t front_task(std::uint32_t lane) const;
    void run_tasks();
    /// The host's report. One for a task that is no longer open is ignored.
    void finish_host_task(TaskId task, TaskOutcome outcome);
    /// Cancels the tasks of a Frame, or of all if it is `no_index`.
    void cancel_tasks(std::uint32_t owner, bool kept_too);

    // The agent itself and its neighbors: context.cpp

    float own_value(std::uint32_t column) const;
    void set_own_value(std::uint32_t column, double number);
    std::uint64_t own_tags() const;
    void set_own_tags(std::uint64_t bits, bool present);
    std::span<const Slot> neighbors();
    void set_route(std::span<const Vec3> route);

private:
    friend class AgentContext;

    struct Request {
        Change change = Change::none;
        Watch watch = Watch::nothing;
        std::uint32_t state = no_index;
        Symbol outcome, cause, where;
        Message payload;
    };

    void record(TraceRecord entry);
    void report_cycle(Symbol label);

    /// Loading runs no hooks, so a stack that it had to cut is entered or resumed when the agent next runs.
    void start_mending();
    void settle_fully();
    void apply(const Request& wanted);
    bool step_ladder();
    void push(std::uint32_t state, std::uint8_t rung, const Message& payload);
    void cover();
    void pop(Symbol outcome);
    void interrupt(std::uint32_t state, const Message& reason);
    std::uint32_t interrupt_of(Symbol name) const;

    void deliver_inbox();

    void note_rise(AgentId source, double amount);
    bool claim_message_incident();
    /// Whether the agent's alert will decay, and end its incident as it does.
    bool will_calm_down();

    template <class Hook>
    bool run_task_hook(std::uint32_t task, Hook hook);
    void activate_task(std::uint32_t task);
    void suspend_task(std::uint32_t task);
    void end_task(std::uint32_t task, TaskOutcome outcome, bool host_knows = false);
    bool deliver_task_ending();
    void forget_task_endings(std::uint32_t owner);

    Request request_;
    Message ending_; ///< The outcome and payload of the State that ended last.
    bool ended_rung_ = false;
    bool unsettled_ = false;
    bool checking_ladder_ = false;
    bool requests_closed_ = false;
    bool retargeted_ = false;
    /// Who posted the message of the inbox that is being answered.
    enum class Prompter : std::uint8_t { itself, agent, host } prompter_ = Prompter::itself;
    bool cycle_reported_ = false;
    IncidentId claimed_incident_ = IncidentId::none;
    std::array<Symbol, 64> recent_{};
    std::vector<Message> deferred_;
    std::vector<Slot> neighbor_slots_;
    std::vector<AgentId> neighbor_ids_;
    std::vector<Vec3> route_;
};

} // namespace mindstack
