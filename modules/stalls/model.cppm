module mindstack.stalls:model;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.stalls;

// The Outlines and the Habits, joined and with numbers in the place of names, so that playing them is quick.
namespace mindstack::stalls {

using Id = std::uint32_t;
inline constexpr Id none = no_index;

inline bool has(std::span<const Id> ids, Id id) { return std::ranges::find(ids, id) != ids.end(); }

/// A message, or the name of a state.
struct Word {
    std::string text;
    /// It only comes as the result of something that the agent does, unless it is an event too.
    bool is_explained = false;
    bool is_event = false;
    bool is_sent_by_others = false;
    bool is_failure = false;
    bool is_final = false;
    std::uint32_t face = 0; ///< n, for "ROLL_n".
};

/// A message with a word after it, such as "TASK_FAILED walkTo", and the one that stands for all such.
struct MessageForms {
    Id exact = none;
    Id general = none;
};

enum class Act : std::uint8_t {
    enter,
    push_machine,
    switch_machine,
    pop_machine,
    clear_machines,
    push_state,
    switch_state,
    end_state,
    leave, ///< The agent is gone, or does something that cannot be followed.
    post,
    ask,
    roll,
    start_activity,
    start_task,
    cancel_tasks,
    pause,
    drop,
    other,   ///< It changes something that is not followed, and has no answer.
    unknown, ///< It may have any answer.
};

/// One thing that a command does.
struct Step {
    Act act = Act::other;
    /// The Word, the unit, the Question, the Activity or the Task, as the Act needs; a die's sides; or a lane.
    Id subject = none;
    const Outline::Command* command = nullptr;
    double seconds = 0;    ///< Of a pause.
    Id first_alike = none; ///< The first Step of its machine that is written the same way.
};

/// As in "'rollD: 3'".
std::string quoted(const CommandText& command);
inline std::string quoted(const Step& step) { return quoted(step.command->text); }

inline std::string_view message_of(TaskOutcome outcome) {
    return words::task_messages[static_cast<std::size_t>(outcome)].text;
}
inline constexpr Name claim_refused = words::claim_messages[1], claim_lost = words::claim_messages[2];
/// How the host may end it.
std::vector<TaskOutcome> outcomes_of(const Habits& habits, std::string_view task);

struct Question {
    std::vector<Id> answers;
    bool is_at_once = false;
    bool may_be_silent = false;
};

struct Activity {
    std::string_view command;
    std::vector<Id> ends, meanwhile, troubles;
    bool is_rest = false;
    bool is_heedless = false;
};

struct Task {
    const Effect* effect = nullptr;
    std::vector<TaskOutcome> outcomes;
    std::array<MessageForms, 4> messages; ///< By TaskOutcome.
    std::optional<double> duration;       ///< Of one that ends by itself; 0 if an expression gives it.
};

struct Handler {
    Id message = none;
    Id first_step = 0;
    Id step_count = 0;
    bool leads_on = false; ///< It goes elsewhere, starts something or asks again.
    const Outline::Handler* written = nullptr;
};

/// A state of a machine; or a stand-in for a whole State whose inside is not played, which has no `node`.
struct Place {
    Id unit = none;
    Id parent = none;
    std::uint32_t depth = 0;
    Id timeout = none; ///< Its message.
    const Outline::Node* node = nullptr;
    std::vector<Handler> handlers; ///< Its own, in the order of their messages' numbers.
};

/// What is known of a Unit, and of what may run it.
struct UnitFacts {
    Id start = none; ///< A Place.
    Id first_step = 0, end_step = 0;
    std::map<Id, Id> places;            ///< By their names.
    std::vector<MessageForms> outcomes; ///< How a stand-in comes back.
    std::set<Id> handled;               ///< The messages that any of its states has a handler for.
    std::set<Id> passed_down;           ///< Messages that a supervisor of it handles.
    std::set<Id> interrupts;            ///< Messages that an archetype which runs it takes for itself.
    std::vector<Id> interrupters;       ///< The units that an interrupt may push over it.
    std::set<Id> successors;            ///< The units that it pushes, runs or switches to.
    bool is_watched = false;            ///< A timeout, a condition or the alert ladder may end it.
    bool pops = false;
};

struct Model {
    const Subject& subject;
    std::vector<Word> words;
    std::vector<Step> steps;
    std::vector<Question> questions;
    std::vector<Activity> activities;
    std::vector<Task> tasks;
    std::vector<Place> places;
    std::vector<UnitFacts> units;
    std::vector<Id> pushed_by_host; ///< Units.
    std::size_t most_commands = most_work;
    Id enter = none, exit = none, update = none, restarted = none;

    explicit Model(const Subject& given);

    Id intern(std::string_view text);
    /// `none` if nothing has that name.
    Id find_word(std::string_view text) const;
    Id find_unit(std::string_view name) const;
    inline const std::string& text(Id word) const { return words[word].text; }
    inline const std::string& name_of(Id place) const { return places[place].node->name.name; }
    inline const Unit& unit_of(Id place) const { return subject.units[places[place].unit]; }
    inline const UnitFacts& facts_of(Id place) const { return units[places[place].unit]; }
    inline const Task& task_of(Id step) const { return tasks[steps[step].subject]; }
    inline bool is_stand_in(Id place) const { return places[place].node == nullptr; }
    inline std::span<const Step> steps_of(const Handler& handler) const {
        return std::span(steps).subspan(handler.first_step, handler.step_count);
    }

    /// Null if the state itself has none.
    const Handler* own_handler(Id place, Id message) const;
    /// The state's or else a parent's; null if there is none.
    const Handler* handler(Id place, MessageForms message) const;
    inline const Handler* handler(Id place, Id message) const { return handler(place, MessageForms{message}); }
    bool leads_on(Id place, Id message) const;
    /// Whether one of its own commands takes the agent out of its state for good.
    bool leaves(const Handler& handler) const;
    /// The messages that it or a parent has a handler for, each once.
    std::vector<Id> messages_of(Id place) const;
    /// Whether nothing is known of when the message comes, so that the agent may well be waiting for it.
    inline bool may_be_awaited(Id message) const {
        return !words[message].is_event && (!words[message].is_explained || words[message].is_sent_by_others);
    }

private:
    ByName<Id> numbers_;
};

/// Fills in the steps, and the places with their handlers.
void add_machines(Model& model);
/// Fills in what each unit's supervisors, rungs and interrupts mean for it.
void add_surroundings(Model& model);

} // namespace mindstack::stalls
