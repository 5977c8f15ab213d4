export module mindstack.commands:effects;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import :instruction;
import :linker;

// What commands do, as far as lint, graphs and scenarios need to know it without running them.
export namespace mindstack {

/// The ways in which a command, or a row of a table, can change what runs next.
enum class EffectKind : std::uint8_t {
    enters,           ///< A state of the active machine.
    pushes_machine,   ///< The named machine becomes the active one, above this one.
    switches_machine, ///< The named machine becomes the active one, and the only one.
    pops_machine,
    clears_machines, ///< The suspended machines are dropped.
    pushes_state,
    switches_state,
    runs_child, ///< Another child of the same State.
    ends,       ///< The State ends, with the named outcome or with none.
    removes_agent,
    sends,   ///< A message, to this agent or to others.
    replies, ///< A message that this agent may be given at once.
    rolls,   ///< It replies with one of ROLL_1 to ROLL_n.
    starts_task,
    cancels_tasks,  ///< All those of a lane.
    pauses,         ///< It puts off the next update.
    drops_messages, ///< The named ones, between commas, or else the whole inbox.
};

constexpr std::string_view word_for(EffectKind kind) {
    constexpr std::array words{"enters",         "pushes_machine",  "switches_machine",
                               "pops_machine",   "clears_machines", "pushes_state",
                               "switches_state", "runs_child",      "ends",
                               "removes_agent",  "sends",           "replies",
                               "rolls",          "starts_task",     "cancels_tasks",
                               "pauses",         "drops_messages"};
    return words.at(static_cast<std::size_t>(kind));
}

/// One thing that a command may do when it runs.
struct Effect {
    EffectKind kind = EffectKind::enters;
    std::string name; ///< Of the state, machine, State, outcome, message or task, if there is one.
    Location where;
    std::uint32_t sides = 0; ///< Of the die that is rolled.
    /// This agent gets the message at a later think: it is sent to its own inbox, or is a reply that takes a tick.
    bool is_later = false;
    /// The longest that a pause lasts, or a task's timeout; 0 if there is none, or if an expression gives it.
    double seconds = 0;
    std::uint32_t lane = no_index; ///< Of a task, if it is known.
    Placement placement = Placement::replace;
    bool is_kept = false; ///< The task goes on when its State is covered.
};

/// The Effects that a built-in declares. It has no default, so that a built-in cannot leave them out by mistake.
class Effects {
public:
    /// Says that an Effect's name is the command's whole argument. That is known even if the command does not compile.
    struct WholeArgument {};

    static Effects none();
    explicit Effects(EffectKind kind);
    Effects(EffectKind kind, WholeArgument);
    /// The name is in that field of the command's first Instruction. If the field is empty, there is no such Effect.
    Effects(EffectKind kind, Symbol Instruction::* name);
    Effects(EffectKind kind, std::uint32_t Instruction::* sides);
    /// One Effect for each of these names, whatever the argument.
    Effects(EffectKind kind, std::span<const Name> names);
    /// Reads what else an Effect says from the command's first Instruction.
    using Detail = void (*)(const Instruction& it, Effect& effect);
    Effects with(Detail detail) const;
    /// With `is_later` set.
    Effects later() const;
    Effects operator+(const Effects& more) const;

    /// Enters the fixed names, so that traces can show them.
    void intern_names(Linker& linker) const;
    /// The Effects of one use of the built-in. `compiled` is empty if it was left out.
    std::vector<Effect> of(const plist::Mention& argument, std::span<const Instruction> compiled,
                           const NameTable& names) const;

private:
    struct Declared {
        EffectKind kind = EffectKind::enters;
        bool names_argument = false;
        std::string_view fixed_name;
        Symbol Instruction::* name = nullptr;
        std::uint32_t Instruction::* sides = nullptr;
        Detail detail = nullptr;
    };

    explicit Effects(std::vector<Declared> declared);

    std::vector<Declared> declared_;
};

inline constexpr Effects::WholeArgument whole_argument;

} // namespace mindstack
