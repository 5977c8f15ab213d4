export module mindstack.mind:stack;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.chunks;
import :state;
import :storage;

export namespace mindstack {

/// Works out from an agent's interrupts whether its senses are off, and if so takes its sightings away.
void note_senses(Storage& storage, Slot slot);

enum class Change : std::uint8_t { none, push, replace, end };

/// Changes the stack of the Thinker's agent. A hook only asks for a change; `settle` makes it, when no hook is running.
class Stack {
public:
    inline explicit Stack(Thinker& thinker) : thinker_(thinker) {}

    /// Gives a new agent its first State.
    void start();
    /// Ends every State, top first.
    void end_all(Symbol outcome = {});
    /// Ends every State, top first, and frees all that the Mind holds.
    void dismantle();

    /// Says whether the change is accepted, and reports it if not.
    bool request(Change change, std::uint32_t state, Symbol outcome = {}, const std::optional<Payload>& payload = {});
    /// Asks to push a State that follows the ladder as the top State does.
    void request_child(std::uint32_t state);
    inline void drop_request() { request_.change = Change::none; }

    // Interrupts
    /// The Frame that keeps an interrupt from pushing its State, by being final or of a higher priority; or null.
    const Frame* obstacle_to(const Interrupt& interrupt) const;
    /// For one that has no obstacle.
    void interrupt(const Interrupt& interrupt, const Message& reason);

    // Supervision
    /// Makes the push that has just been accepted that of a supervised child.
    void supervise_requested();
    /// Asks each supervisor that is in reach, from the bottom, whether its child goes on, and preempts the first child
    /// that does not. While `goes_on` runs, the Thinker's top Frame is the supervisor's.
    void supervise(const std::function<bool()>& goes_on);
    /// Offers a message for which the top State has no handler to the supervisors in reach, the nearest first.
    void pass_down(Symbol message, Symbol qualifier);
    /// Whether the Thinker's top Frame is that of a supervisor, whose child is still running.
    inline bool is_supervising() const { return is_supervising_; }
    /// For such a supervisor: has its child preempted when the hook returns.
    void end_child();
    /// An interrupt cancels a job's tasks, so a State that resumes from one and does nothing about it would wait for
    /// ever. This has the nearest supervisor's child preempted, if that is how the top State has come to resume.
    void abandon_interrupted_job();
    /// Whether a change waits for the running hook to return.
    inline bool is_about_to_change() const { return ends_child_ != no_index || request_.change != Change::none; }

    /// Carries out requests, and what follows from them, until the top State has nothing waiting for it.
    inline void settle() {
        if (unsettled_) settle_fully();
    }
    /// Something waits for the top State, so the next `settle` has work to do.
    inline void unsettle() { unsettled_ = true; }
    /// Whatever waits is left for the agent's next think.
    inline void postpone() { unsettled_ = false; }
    /// Moves the rungs to where the alert index calls for.
    void follow_ladder();
    /// Whether the State that is resuming was uncovered by a rung, rather than by a State that it pushed.
    inline bool uncovered_by_rung() const { return ended_rung_; }

    /// What the top State was entered with, and the target that it has chosen since.
    Message payload() const;
    void set_target(AgentId subject, const std::optional<Vec3>& position);
    /// Starts the cooldown of one part of the top State, in a LastUse.
    void note_use(std::uint32_t part);

private:
    friend class Thinker;

    struct Request {
        Change change = Change::none;
        Watch watch = Watch::nothing;
        bool is_supervised = false;
        const Interrupt* interrupt = nullptr;
        std::uint32_t state = no_index;
        std::uint32_t asker = no_index; ///< A Frame.
        Symbol outcome, cause, where;
        Message payload;
    };

    /// Loading runs no hooks, so a stack that it had to cut is entered or resumed when the agent next runs.
    void start_mending();
    inline void leave_agent() { unsettled_ = checking_ladder_ = has_left_ = false; }
    void settle_fully();
    void apply(const Request& wanted);
    void apply_final(const Request& wanted);
    bool step_ladder();
    void arrive_at_rung(bool is_entering);
    void push(std::uint32_t state, std::uint8_t rung, const Message& payload);
    void cover(bool supervises = false);
    void stop_supervising(Frame& frame);
    void preempt_above(std::uint32_t frame);
    template <class Hook>
    bool as_supervisor(std::uint32_t frame, Hook hook);
    void pop(Symbol outcome);
    // The host gets one TransitionInfo for all the pushes and pops that lead from one running State to the next.
    void note_leaving();
    void tell_of_arrival();

    Thinker& thinker_;
    bool unsettled_ = false;
    bool checking_ladder_ = false;
    bool has_left_ = false;
    bool requests_closed_ = false;
    bool ended_rung_ = false;
    Symbol ended_interrupt_; ///< Its message, if the State that ended last was an interrupt's.
    bool is_supervising_ = false;
    std::uint32_t ends_child_ = no_index; ///< The Frame whose child is to be preempted.
    Symbol preemption_cause_, preemption_place_, left_, leaving_cause_;
    Request request_;
    Message ending_; ///< The outcome and payload of the State that ended last.
};

} // namespace mindstack
