module mindstack.stalls:player;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.stalls;
import :model;

// Runs machines as the runtime does, but without numbers or time: where those would decide, it is told what to choose.
namespace mindstack::stalls {

/// A message in the inbox.
struct Letter {
    Id message = none;
    Id step = none;        ///< The one that asked for it.
    bool is_aside = false; ///< It was asked for on account of an event, and not as the state's own business.
    auto operator<=>(const Letter&) const = default;
};

struct OpenTask {
    Id step = none;
    Id owner = none; ///< The Place whose end cancels it.
    auto operator<=>(const OpenTask&) const = default;
};

/// All that is followed of the machine on top.
struct Situation {
    Id place = none;
    Id activity = none;
    bool owns_activity = false;  ///< It was started in this state.
    bool keeps_callers = false;  ///< The activity of the machine beneath goes on, and is not followed here.
    std::uint32_t timed_out = 0; ///< A bit for each depth of state whose timeout has come.
    std::vector<Letter> inbox;
    std::vector<OpenTask> tasks; ///< The first of each lane is under way.
    auto operator<=>(const Situation&) const = default;
};

inline std::uint32_t bit_of_depth(std::uint32_t depth) { return 1U << std::min(depth, 31U); }

/// A machine that has pushed another, or a State.
struct Suspended {
    Situation was;
    Id step = none;
    bool is_covered = false; ///< By a State, and not by a machine.
    bool was_busy = false;   ///< The push took it away from something.
    auto operator<=>(const Suspended&) const = default;
};

/// The top of a Mind, and as much of what lies beneath as is known.
struct Position {
    Situation top;
    std::vector<Suspended> below; ///< The nearest is last.
    auto operator<=>(const Position&) const = default;
};

/// Something that happens to an agent from outside.
struct Move {
    enum class Cause : std::uint8_t {
        start,       ///< Of a unit.
        host_enters, ///< A Place.
        think,
        timeout,       ///< Of a Place.
        message,       ///< A Word.
        task_ends,     ///< The open task of that number.
        stand_in_ends, ///< With its outcome of that number.
        cover,         ///< The host or an interrupt pushes a unit, which then comes back.
    };
    Cause cause = Cause::think;
    Id subject = none;
    TaskOutcome outcome = TaskOutcome::succeeded;
    bool is_chance = false; ///< The agent cannot count on it.
    auto operator<=>(const Move&) const = default;
};

/// Which of its possible answers each command of a Move gives, in order.
struct Choice {
    std::uint32_t taken = 0;
    std::uint32_t count = 1;
    auto operator<=>(const Choice&) const = default;
};
using Choices = std::vector<Choice>;
/// Says whether there is another combination that leaves the first `fixed` alone.
bool choose_next(Choices& choices, std::size_t fixed = 0);

struct Happening {
    enum class Kind : std::uint8_t {
        answered, ///< The message is `none` for silence, and for a face of a die that has no handler.
        entered,
        paused,
        changed, ///< Something that is not followed.
        started, ///< An activity or a task.
        pushed,  ///< Or switched.
        returned,
        heard,
        unheard,
        unheard_return,
    };
    Kind kind = Kind::entered;
    Id place = none;
    Id message = none;
    Id step = none;
    bool is_aside = false;
    std::uint32_t face = 0; ///< Of a die.
};

/// What a Move has led to.
struct Played {
    enum class End : std::uint8_t {
        stays,
        gone,         ///< There is nothing more to follow.
        needs_caller, ///< It returns to a machine that is not known.
        cycle,
        overflow, ///< Too many messages or tasks wait.
        too_long,
    };
    End end = End::stays;
    Position position;
    std::vector<Happening> happenings;
    bool has_moved = false;         ///< To another state or machine.
    bool has_started = false;       ///< An activity or a task.
    bool has_run_unknown = false;   ///< A command that may do anything.
    bool has_dropped_stack = false; ///< The machines that are not known too.

    // Of a return to a machine that is not known: its message, and its Step if more commands follow that.
    Id parting_message = none;
    Id parting_step = none;

    // Of a cycle: what runs twice, and how far the Move had got at its first run.
    const Handler* repeated = nullptr;
    bool repeats_change = false; ///< Of State.
    std::size_t first_happening = 0;
    std::size_t first_choice = 0;
};

/// Whether it does something that was started in its present state.
bool is_active(const Model& model, const Situation& situation);
/// All that may happen next, but for a `cover`.
std::vector<Move> moves_from(const Model& model, const Situation& situation);

class Player {
public:
    explicit Player(const Model& model) : model_(model) {}

    /// Takes the first answer wherever `choices` runs out, and adds that to it. The result lasts until the next call.
    const Played& play(const Position& from, Move move, Choices& choices);
    inline std::size_t commands_played() const { return commands_played_; }

private:
    using End = Played::End;
    using Kind = Happening::Kind;

    struct Running {
        const Handler* handler = nullptr;
        bool is_change = false; ///< It stands for the change of State that the handler has asked for.
        Id place = none;
        std::size_t depth = 0, happenings = 0, choices = 0;
    };
    struct Ending {
        Id step = none;
        TaskOutcome outcome = TaskOutcome::cancelled;
    };

    inline Situation& top() { return played_.position.top; }
    inline std::vector<Suspended>& below() { return played_.position.below; }
    inline bool goes_on() const { return played_.end == End::stays; }
    void stop(End end);
    void note(Kind kind, Id message = none, Id step = none);
    std::uint32_t choose(std::size_t count);

    // player.cpp
    void make(Move move);
    void think();
    void hear_from_host(Id message);
    void deliver(MessageForms message, Id step, bool is_reply = false);
    void run(const Handler* handler);
    bool repeats(const Handler* handler, bool is_change);
    void perform(Id number);
    void set_activity(Id activity);
    void post(Id message, Id step);
    void ask(Id step);
    void roll(Id step);
    void start_task(Id step);
    void cancel_tasks(std::uint32_t lane, bool only_first);

    // stack.cpp
    void go_to(Id goal);
    bool leave_towards(Id goal);
    void enter_from(std::uint32_t depth, Id goal);
    void start_unit(Id unit);
    void suspend(Id step, bool is_covered);
    void push_machine(Id unit, Id step);
    void need_caller(Id message);
    void pop_machine(Id message);
    void clear_machines();
    void come_back(const Suspended& caller, MessageForms message);
    void settle();
    void change_state(Id step);
    void end_state(Id message);
    void cover(Id unit);

    const Model& model_;
    Played played_;
    Choices* choices_ = nullptr;
    std::size_t next_choice_ = 0;
    std::vector<Running> running_;
    std::vector<Ending> endings_;
    Id request_ = none; ///< The Step that has asked for a change of State.
    const Handler* requester_ = nullptr;
    bool is_aside_ = false;
    bool has_entered_ = false;
    std::size_t commands_played_ = 0;
    std::size_t played_before_ = 0; ///< This Move.
};

} // namespace mindstack::stalls
