export module mindstack.commands:builtin;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.expressions;
import :effects;
import :instruction;
import :linker;
import :vocabulary;

// What a built-in command is made of.
export namespace mindstack {

/// Thrown by a Builtin that cannot use its argument.
struct BadArgument {
    std::string reason; ///< Empty if it has been reported.
};

/// A number of a command that an expression gives each time that it runs.
struct ComputedNumber {
    std::size_t instruction = 0; ///< Among those of the command.
    double Instruction::* field = nullptr;
    plist::Range range;
    Expression expression;
};

/// What a Builtin is given to compile. Its readers take the argument's words in turn, and throw BadArgument.
class CommandSite {
public:
    Linker& linker;
    const Vocabulary& vocabulary;
    const CommandText& text;
    const Location& where;
    bool lenient; ///< As in the Dialect.
    /// The definition that will be running when this command runs, as far as its own list tells; or `no_index`.
    std::uint32_t& active;
    std::vector<std::string> words;
    std::vector<ComputedNumber> computed;
    bool needs_clock = false;

    /// All the words that are left, which must be some.
    plist::Mention rest();
    plist::Mention word();
    /// For that field of one of the command's Instructions: a number, a constant, or an expression in parentheses. It
    /// gives a stand-in for an expression, whose result is put in the field before the command runs.
    double number(double Instruction::* field = &Instruction::number, plist::Range range = {},
                  std::size_t instruction = 0);
    inline bool is_at_expression() const { return !words.empty() && words.front().starts_with('('); }
    /// One in parentheses.
    Expression expression();
    /// For words that were plain text before there were expressions. If they are one in parentheses, it gives the
    /// field; if it has a mistake, that is a warning. Says whether it does.
    bool compute_if_possible(std::vector<std::string> part, double Instruction::* field, plist::Range range = {});
    /// An Instruction that runs `code`, for a command that needs more than an Instruction holds.
    Instruction routine(std::function<void(Thinker&)> code);
    /// Puts one Instruction in the place of a command's, which are `out` from `first` on, if any number is computed.
    void wrap_computed(std::vector<Instruction>& out, std::size_t first);
    /// Takes a word from the end if it is one of `choices`, and gives its position among them.
    std::optional<std::size_t> trailing(std::span<const std::string_view> choices);
};

/// All that there is to say about one built-in command.
struct Builtin {
    /// Adds the instructions that the command stands for.
    using Compile = std::function<void(CommandSite&, std::vector<Instruction>&)>;

    std::string_view usage; ///< The name, then the arguments, as in "setValue: NAME NUMBER".
    Effects effects;
    Compile compile;
    bool yields_to_host = true; ///< A host's command of the same name wins. Every new built-in must yield.
    /// If the vocabulary lists no commands, any name may be the host's, and in older files it is. So a built-in that
    /// the first release lacked must say what keeps this use from being plainly its own; nothing if it is.
    std::string (*doubt)(const CommandText& text, const Blueprint& blueprint) = nullptr;

    inline std::string_view name() const { return usage.substr(0, usage.find(' ')); }
};

// These compile a command to one Instruction, which has the argument as its `number` or its `name`.
Builtin::Compile without_argument(Instruction::Function run);
Builtin::Compile with_number(Instruction::Function run);
Builtin::Compile with_name(Instruction::Function run);
/// Adds to a value; `per_second` scales the amount by the time since the last think.
Builtin::Compile value_adder(bool per_second);

/// The built-ins that every kind of State has.
std::span<const Builtin> shared_builtins();

} // namespace mindstack

namespace mindstack {

// The shared built-ins, by subject. Each table is at the end of its file.
std::vector<Builtin> message_builtins();
std::vector<Builtin> stack_builtins();
std::vector<Builtin> value_builtins();
std::vector<Builtin> target_builtins();
std::vector<Builtin> tie_builtins();
std::vector<Builtin> way_builtins();

/// The `doubt` of a built-in whose arguments cannot show that it is meant: the vocabulary must say so.
std::string doubt_unless_listed(const CommandText& text, const Blueprint& blueprint);

/// A search among the agent's neighbors.
struct Search {
    static constexpr std::size_t most = 8;

    bool is_random = false;
    NeighborTest test;
    std::optional<Expression> condition;
    std::optional<Expression> measure; ///< The least is the best. Without it, the nearest is.

    /// Fills in up to `most` agents, the best first, and says how many it has found.
    std::size_t find(Thinker& thinker, std::span<AgentId> best) const;
};
Search read_search(CommandSite& site, bool is_random);

/// Gives the agent a reply to the command that is running.
void answer(Thinker& thinker, Symbol name, const Payload& payload = {});
/// The target, if it is a live agent.
AgentId subject_of(const Thinker& thinker);
/// The target, as a row would have it.
Payload aim_of(const Thinker& thinker);
/// "setTarget: ENTRY"
void aim_at_entry(Thinker& thinker, const Instruction& it);
/// Nothing for `any_stance`.
std::optional<Stance> stance_of(std::uint32_t word);

} // namespace mindstack
