export module mindstack.stalls;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;

// Finds where an agent can get stuck, by playing its machines against every answer that the host may give.
export namespace mindstack::stalls {

using Names = Vocabulary::Names;

/// What a vocabulary says of how its host behaves.
struct Habits {
    struct Answers {
        std::vector<std::string> one_of;
        bool is_at_once = false; ///< If not, the answer waits in the inbox.
        bool may_be_silent = false;
        bool is_anything = false; ///< The command runs code of the user's, which may do what it likes.
    };

    /// What a command sets going. It goes on until it ends, or until another one starts.
    struct Activity {
        std::vector<std::string> ends, meanwhile;
        std::vector<std::string> troubles; ///< They say that it goes on, but may never end.
        bool is_rest = false;              ///< The agent does nothing.
        bool is_heedless = false;          ///< The agent is meant to ignore the important events.
    };

    ByName<Answers> answers;
    ByName<Activity> activities;
    /// How a task may end by itself. One that is not listed succeeds or fails.
    ByName<std::vector<TaskOutcome>> tasks{{"wait", {TaskOutcome::succeeded}}, {"turnTo", {TaskOutcome::succeeded}}};
    Names events, failures, important, important_at_start;
    Names final;              ///< Commands and messages after which the agent is gone.
    Names returning_machines; ///< Those of the host's own that may pop themselves.
    std::vector<std::string> pushes;

    /// Reads its own keys of a vocabulary's `lint`.
    void read(const plist::Fields& fields, Diagnostics& found);
};

/// A State of the Mind.
struct Unit {
    std::string_view name;
    Location where;
    bool is_machine = false;
    bool is_opaque = false;
    bool is_checked = false; ///< Findings in it are wanted.
    std::string_view start;
    std::vector<const Outline::Node*> nodes;
    Names outcomes;        ///< What it may end with. The empty name stands for no outcome.
    Names entered_by_host; ///< States of a machine.
};

/// Everything that the search reads. It all must outlive the search.
struct Subject {
    const Habits& habits;
    const Blueprint& blueprint;
    const Vocabulary& vocabulary;
    std::vector<Unit> units; ///< Numbered as the Blueprint's States.
    Names sent_by_others;    ///< Messages that scripts or scenes may send at any time.
    Names never_sent;
    std::vector<std::string> files; ///< The names of those that a scenario has to use.
    bool is_oolite = false;
    bool is_strict = false;
};

struct Stall {
    std::string_view rule;
    Diagnostic diagnostic;
    std::string where;
    std::string story;    ///< One line for each step.
    std::string scenario; ///< For `mindstack trace`. Empty if none can be written.
};

/// The search stops at these limits, and then gives a Stall of the rule "search-limit".
inline constexpr std::size_t most_waiting = 8; ///< Messages in the inbox, and open tasks.
/// Of one think or message.
inline constexpr std::size_t most_answers_to_a_step = 1'000, most_commands_in_a_step = 10'000,
                             most_pushes_in_a_step = 8;
/// Of one machine: this many, and more for each of its states.
inline constexpr std::size_t most_situations = 5'000, most_situations_per_state = 20;
/// Of one search, in commands played: this much, and more for each state that is checked.
inline constexpr std::size_t most_work = 10'000'000, most_work_per_state = 5'000;

/// Any thread may call it.
std::vector<Stall> find_stalls(const Subject& subject);

} // namespace mindstack::stalls
