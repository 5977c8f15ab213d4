export module mindstack.commands:builtin;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import :effects;
import :instruction;
import :linker;
import :vocabulary;

// What a built-in command is made of.
export namespace mindstack {

/// Thrown by a Builtin that cannot use its argument.
struct BadArgument {
    std::string reason;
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

    /// All the words that are left, which must be some.
    plist::Mention rest();
    plist::Mention word();
    double number(plist::Range range = {});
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

/// Gives the agent a reply to the command that is running.
void answer(Thinker& thinker, Symbol name, const Payload& payload = {});
/// The target, if it is a live agent.
AgentId subject_of(const Thinker& thinker);
/// The target, as a row would have it.
Payload aim_of(const Thinker& thinker);
/// Nothing for `any_stance`.
std::optional<Stance> stance_of(std::uint32_t word);

} // namespace mindstack
