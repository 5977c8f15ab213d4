export module mindstack.mind:thinker;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.chunks;
import :alert;
import :blueprint;
import :claims;
import :host_inputs;
import :inbox;
import :incidents;
import :own_data;
import :stack;
import :state;
import :storage;
import :tasks;
import :ties;

export namespace mindstack {

class UntoldThink;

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
        storage_.schedule.update(slot_, *mind_, top_, has_faculties() && storage_.is_busy(slot_));
        stack_.leave_agent();
        if (!storage_.in_think_step) storage_.apply(outbox_.writes);
    }
    [[gnu::always_inline]] inline void begin_think(Slot agent) {
        begin(agent, words::think.symbol);
        dt_ = storage_.now - std::exchange(mind_->last_think, storage_.now);
        mind_->fresh = false;
    }
    /// All that follows the top State's think: the inbox, if that opened it, and the tasks.
    [[gnu::always_inline]] inline void end_think(bool inbox_is_open) {
        stack_.settle();
        if (inbox_is_open && mind_->inbox_count != 0) inbox_.deliver_all();
        if (has_faculties() && !faculties().tasks.empty()) tasks_.run();
        end();
    }
    /// Makes the cursor right, if there is an UntoldThink.
    inline void catch_up();
    inline bool is_behind() const { return untold_ != nullptr; }

    inline Storage& storage() { return storage_; }
    inline const Storage& storage() const { return storage_; }
    inline const Blueprint& blueprint() const { return blueprint_; }
    inline Outbox& outbox() { return outbox_; }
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
    friend class UntoldThink;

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
    UntoldThink* untold_ = nullptr; ///< While there is one, the cursor is an earlier agent's.
    Symbol cause_, where_;
    std::uint32_t steps_ = 0, nesting_ = 0, chain_ = no_index;
    bool abandons_list_ = false, cycle_reported_ = false;

    Inbox inbox_{*this};
    Tasks tasks_{*this};
    OwnData own_{*this};
    Stack stack_{*this};
    Outbox outbox_;
    InputCalls inputs_{*this};
    std::optional<double> period_;
    std::array<Symbol, 64> recent_{}; ///< The labels of the latest steps, by which a cycle is named.
};

/// A think that a batch loop runs without the Thinker, which is told of it only if a callback uses its context. Most
/// never do.
class UntoldThink {
public:
    UntoldThink(const UntoldThink&) = delete;
    UntoldThink& operator=(const UntoldThink&) = delete;

    /// Brings the Thinker to where the loop is, by calling `enter_list`.
    virtual void tell(Thinker& thinker) = 0;

    /// Ends a think that has been told, after its list has run. The next one is untold again.
    [[gnu::always_inline]] inline void end_think(Thinker& thinker) {
        thinker.nesting_ = 0;
        thinker.inbox_.nests_replies_ = false;
        thinker.cause_ = words::think.symbol;
        thinker.where_ = {};
        thinker.end_think(true);
        thinker.untold_ = this;
    }

protected:
    inline explicit UntoldThink(Thinker& thinker) : thinker_(thinker) { thinker.untold_ = this; }
    inline ~UntoldThink() { thinker_.untold_ = nullptr; }

    /// Puts the Thinker inside the command list `label` of an agent that last thought at `last_think`.
    [[gnu::always_inline]] static inline void enter_list(Thinker& thinker, Slot slot, double last_think, Symbol label) {
        thinker.begin(slot, label);
        thinker.dt_ = thinker.storage_.now - last_think;
        thinker.nesting_ = 1;
        thinker.inbox_.nests_replies_ = true;
    }

private:
    Thinker& thinker_;
};

inline void Thinker::catch_up() {
    if (untold_ != nullptr) std::exchange(untold_, nullptr)->tell(*this);
}

} // namespace mindstack
