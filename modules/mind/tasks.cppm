export module mindstack.mind:tasks;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.chunks;
import :state;

export namespace mindstack {

enum class Placement : std::uint8_t { push, queue, replace };

Command task_row(const Population& agents, Slot slot, const TaskNode& task, CommandKind kind);

/// Runs the lanes of the Thinker's agent. A task is named by its index in the Chunk, and its owner by its Frame's.
class Tasks {
public:
    inline explicit Tasks(Thinker& thinker) : thinker_(thinker) {}

    /// The top State owns it. Gives no id if it is refused.
    TaskId add(Placement placement, std::uint32_t lane, Symbol name, const Arguments& arguments, TaskOptions options);
    void clear(std::uint32_t lane);
    /// The front task of a lane, or `no_index`.
    std::uint32_t front(std::uint32_t lane) const;
    /// Gives the front task of each lane its turn.
    void run();
    /// The host's report. One for a task that is no longer open is ignored.
    void finish_for_host(TaskId task, TaskOutcome outcome);
    /// Cancels the tasks of a Frame, or of all if it is `no_index`.
    void cancel(std::uint32_t owner, bool kept_too);
    /// Cancels one task. Its State does not hear of it, even if it had ended.
    void discard(TaskId task);
    /// Tells the top State of one of its tasks that has ended. False if there is none.
    bool deliver_ending();
    void forget_endings(std::uint32_t owner);

    // A scope holds the tasks that the top State hands out until it opens another. The State keeps count of its open
    // scopes, and numbers them from the youngest, which is 0.
    void open_scope();
    /// Its tasks join the next older scope.
    void close_scope(std::uint32_t scope);
    /// Cancels the tasks of a range of scopes, kept ones too. The State hears of none of them, even if it had ended.
    void discard_scopes(std::uint32_t youngest, std::uint32_t oldest);

private:
    template <class Hook>
    bool run_hook(std::uint32_t task, Hook hook);
    template <class Visitor>
    void each_of_top(Visitor visit);
    template <class Predicate>
    void forget_endings_if(Predicate matches);
    template <class Predicate>
    void discard_if(Predicate matches);
    bool refuses_from_hook();
    void activate(std::uint32_t task);
    void suspend(std::uint32_t task);
    void end(std::uint32_t task, TaskOutcome outcome, bool host_knows = false);

    Thinker& thinker_;
    bool in_hook_ = false;
};

} // namespace mindstack
