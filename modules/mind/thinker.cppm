export module mindstack.mind:thinker;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.chunks;
import :alert;
import :blueprint;
import :claims;
import :inbox;
import :incidents;
import :instruction;
import :own_data;
import :stack;
import :state;
import :storage;
import :tasks;
import :ties;

export namespace mindstack {

/// What a Thinker keeps between its calls of the host's inputs.
struct InputCalls {
    std::vector<AgentId> ids;
    std::vector<std::uint64_t> keys;
    bool has_reported = false;

    /// A failure is reported once, until this is called.
    inline void report_again() { has_reported = false; }
};

/// Runs one agent at a time, from `begin` to `end`: a think, a spawn, a delivery or a call of the host's. It points at
/// that agent, counts its steps and reports for it; its units do the work. Each job of a tick has its own Thinker,
/// which writes only to its agent and to its outbox.
class Thinker {
public:
    explicit Thinker(Storage& storage);
    Thinker(const Thinker&) = delete;
    Thinker& operator=(const Thinker&) = delete;

    inline Stack& stack() { return stack_; }
    inline Inbox& inbox() { return inbox_; }
    inline Tasks& tasks() { return tasks_; }
    inline OwnData& own() { return own_; }
    inline InputCalls& inputs() { return inputs_; }
    inline Alert alert() { return Alert(*this); }
    inline Incidents incidents() { return Incidents(*this); }
    inline Claims claims() { return Claims(*this); }
    inline Ties ties() { return Ties(*this); }

    // The cursor

    [[gnu::always_inline]] inline void begin(Slot agent, Symbol cause) {
        ahead_ = nullptr;
        slot_ = agent;
        mind_ = &storage_.minds[agent];
        chunk_ = &storage_.chunk_of(agent);
        find_top();
        dt_ = 0;
        steps_ = 0;
        cause_ = cause;
        where_ = {};
        own_.forget_neighbors();
        cycle_reported_ = false;
        if (top_ != nullptr && !top_->is_ready()) [[unlikely]]
            stack_.start_mending();
    }
    [[gnu::always_inline]] inline void end() {
        stack_.settle();
        end_without_hooks();
    }
    [[gnu::always_inline]] inline void end_without_hooks() {
        storage_.schedule.update(slot_, *mind_, top_, *chunk_);
        stack_.leave_agent();
        if (!storage_.in_think_step) storage_.apply(outbox_.writes);
    }
    [[gnu::always_inline]] inline void begin_think(Slot agent) {
        begin(agent, words::think.symbol);
        dt_ = mind_->start_think(storage_.now);
    }
    /// All that follows the top State's think: the inbox, if that opened it, and the tasks.
    [[gnu::always_inline]] inline void end_think(bool inbox_is_open) {
        stack_.settle();
        if (inbox_is_open && mind_->inbox_count != 0) inbox_.deliver_all();
        if (has_faculties() && !faculties().tasks.empty()) tasks_.run();
        end();
    }

    // Leaving a think in the middle of its list, and coming back

    /// While there is a bookmark, the think runs without the Thinker, whose cursor is an earlier agent's.
    inline void fall_behind(Bookmark* ahead) { ahead_ = ahead; }
    inline bool is_behind() const { return ahead_ != nullptr; }
    /// Makes the cursor right. It is called when a callback uses its context, which most never do.
    inline void catch_up() {
        if (is_behind()) reopen(*ahead_);
    }
    /// Offers a reply to the think that is ahead. If that deals with it, the Thinker need not catch up.
    inline bool try_to_absorb(Symbol reply) {
        if (!is_behind() || ahead_->absorbed) return false;
        ahead_->absorbed = storage_.absorb(ahead_->slot, *ahead_->top, reply);
        return static_cast<bool>(ahead_->absorbed);
    }
    [[gnu::always_inline]] inline void reopen(const Bookmark& at) {
        begin(at.slot, {});
        dt_ = at.dt;
        inbox_.nests_replies_ = top_type().reopen(*this, *at.list);
        if (at.absorbed) spend(at.absorbed);
        nesting_ = 1;
        where_ = at.running->where;
    }
    /// After `reopen`: has the top State go on from the command `next`. `end_think` follows, unless it pauses.
    [[gnu::always_inline]] inline void go_on(const CommandList& list, const Instruction* next) {
        nesting_ = 0;
        inbox_.nests_replies_ = false;
        cause_ = words::think.symbol;
        where_ = {};
        top_type().go_on(*this, list, {next, list.instructions.data() + list.instructions.size()});
        period_.reset();
    }

    /// What a think needs in order to go on, once it has paused at a batched command.
    struct Pause {
        const CommandList* list = nullptr; ///< Null unless it has paused.
        const Instruction* at = nullptr;
        double period = 0;
        std::vector<double> notes; ///< A stack, for the top State's kind.
    };
    inline Pause& pause() { return pause_; }
    inline double take_note() {
        const double note = pause_.notes.back();
        pause_.notes.pop_back();
        return note;
    }
    inline bool has_paused() const { return pause_.list != nullptr; }
    /// A think can pause only in its outermost list, and while nothing waits for that list to end.
    inline bool can_pause() const { return nesting_ == 1 && !stack_.unsettled_ && !cycle_reported_; }
    /// After `reopen`: gives a think that has paused what it had then.
    void end_pause(std::uint32_t steps, double period);
    /// Null unless it may have gained something since the last call.
    inline Outbox* take_outbox_if_used() { return has_sent_ && std::exchange(has_sent_, false) ? &outbox_ : nullptr; }

    inline Storage& storage() { return storage_; }
    inline const Storage& storage() const { return storage_; }
    inline const Blueprint& blueprint() const { return blueprint_; }
    inline Outbox& outbox() {
        has_sent_ = true;
        return outbox_;
    }
    inline const Outbox& outbox() const { return outbox_; }
    inline Slot slot() const { return slot_; }
    inline AgentId self() const { return storage_.agents.id(slot_); }
    inline Mind& mind() { return *mind_; }
    inline Chunk& chunk() { return *chunk_; }
    /// Null for an agent with no State.
    inline Frame* top() { return top_; }
    inline const StateType& top_type() const { return *blueprint_.states[top_->type]; }
    inline const Archetype& archetype() const { return blueprint_.archetypes[mind_->archetype]; }
    inline bool has_faculties() const { return mind_->faculties != no_index; }
    /// They are made when first needed.
    inline Faculties& faculties() {
        if (!has_faculties()) mind_->faculties = chunk_->faculties.add({});
        return chunk_->faculties[mind_->faculties];
    }
    /// Seconds since the agent's last think; 0 outside a think.
    inline double dt() const { return dt_; }
    /// What expressions read as `dt`. A State that does not act at every think says how long each act stands for.
    inline double period() const { return period_.value_or(dt_); }
    inline Scoped<std::optional<double>> over_period(double seconds) { return {period_, seconds}; }
    /// What commands act on: the message being handled if it aims at something, and else the top State's payload.
    inline const Payload* target() const {
        if (const Message* message = inbox_.message_in_force(); message != nullptr && aims(*message)) return message;
        return top_ == nullptr || top_->payload == no_index ? nullptr : &chunk_->messages[top_->payload].message;
    }

    // The budget, which cuts a cycle short

    /// Takes one step from the budget, for the handler or State `label`. If there is none, reports the cycle.
    inline bool spend(Symbol label) {
        if (steps_ >= storage_.settings.step_budget || nesting_ >= max_nesting) [[unlikely]] {
            report_cycle(label);
            return false;
        }
        recent_[steps_++ % recent_.size()] = label;
        return true;
    }
    inline std::uint32_t steps() const { return steps_; }
    inline bool is_spent() const { return cycle_reported_ && steps_ >= storage_.settings.step_budget; }
    /// Counts one more command list or callback as running, until the end of the scope.
    inline Scoped<std::uint32_t> nest() { return {nesting_, nesting_ + 1}; }
    inline bool is_in_list() const { return nesting_ != 0; }
    /// Stops the innermost command list after the command that is running.
    inline void abandon_list() { abandons_list_ = true; }
    inline bool take_abandonment() { return abandons_list_ && std::exchange(abandons_list_, false); }
    /// Priority messages that cause one another are a chain, and share one budget. `no_index` if there is none.
    inline std::uint32_t chain() const { return chain_; }
    inline Scoped<std::uint32_t> in_chain(std::uint32_t chain) { return {chain_, chain}; }
    inline void take_over_chain(std::uint32_t steps_so_far) {
        steps_ = steps_so_far;
        if (steps_ == 0) recent_ = {};
    }

    // Reporting. Each record and Event names the cause, such as a handler, and the place in its file.

    inline Symbol cause() const { return cause_; }
    inline Symbol where() const { return where_; }
    inline void set_cause(Symbol cause) { cause_ = cause; }
    inline void set_where(Symbol where) { where_ = where; }
    // These two hold until the end of the scope.
    inline Scoped<Symbol> because(Symbol cause) { return {cause_, cause}; }
    inline Scoped<Symbol> at(Symbol where) { return {where_, where}; }

    Symbol intern(Name name);
    std::string_view text(Name name) const;
    void report(EventKind kind, std::string what);
    /// A fault for the user's code that is running.
    void report_failure(std::string_view why);
    /// Adds a row for a host that wants them. What every TransitionInfo has is filled in here.
    void tell_host(TransitionInfo row);
    /// Refuses a number or position that is not finite.
    bool accepts(std::string_view what, double number, const std::optional<Vec3>& position = {});
    /// Runs the user's code, and says whether it returned normally. An exception is reported as a fault.
    template <class Code>
    [[gnu::always_inline]] inline bool guarded(Code code) {
        try {
            code();
            return true;
        } catch (...) {
            report_exception();
            return false;
        }
    }
    [[gnu::always_inline]] inline void trace(TraceKind kind, Symbol name, Symbol detail = {}, double number = 0,
                                             AgentId subject = AgentId::none, Vec3 position = {}) {
        if (mind_->traced) [[unlikely]]
            record({.name = name,
                    .detail = detail,
                    .subject = subject,
                    .number = number,
                    .position = position,
                    .kind = kind});
    }

private:
    friend class Stack; // It alone changes which Frame is on top.

    static constexpr std::uint32_t max_nesting = 33;

    inline void find_top() { top_ = mind_->top == no_index ? nullptr : &chunk_->frames[mind_->top]; }
    void record(TraceRecord entry);
    void report_exception();
    void report_cycle(Symbol label);

    Storage& storage_;
    const Blueprint& blueprint_;
    Slot slot_ = 0;
    Mind* mind_ = nullptr;
    Chunk* chunk_ = nullptr;
    Frame* top_ = nullptr;
    double dt_ = 0;
    Bookmark* ahead_ = nullptr;
    Symbol cause_, where_;
    std::uint32_t steps_ = 0, nesting_ = 0, chain_ = no_index;
    bool abandons_list_ = false, cycle_reported_ = false, has_sent_ = false;

    Inbox inbox_{*this};
    Tasks tasks_{*this};
    OwnData own_{*this};
    Stack stack_{*this};
    Outbox outbox_;
    InputCalls inputs_;
    std::optional<double> period_;
    Pause pause_;
    std::array<Symbol, 64> recent_{}; ///< The labels of the latest steps, by which a cycle is named.
};

} // namespace mindstack
