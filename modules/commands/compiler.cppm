export module mindstack.commands:compiler;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import :instruction;
import :linker;

// The command language that machines and brains share.
export namespace mindstack {

/// In a definition, in bytes. Linking and lint copy a key, or an alias's text, for each use of it.
inline constexpr std::size_t max_key_bytes = 256, max_text_bytes = 4096;

/// A command split at its first space, with the words of its argument joined by single spaces.
struct CommandText {
    std::string name;
    std::string argument;

    static CommandText split(std::string_view text);
    std::vector<std::string> words() const;
};

/// The names that a host understands.
struct Vocabulary {
    using Names = std::set<std::string, std::less<>>;
    struct Alias {
        std::string text;
        bool expands = false; ///< It replaces the argument too.
    };

    Names commands; ///< If there are none, any well-formed command is the host's, except the `lacking` ones.
    Names lacking, tasks, inputs, messages;
    std::vector<plist::Mention> values, tags, lanes;
    std::map<std::string, Alias, std::less<>> aliases{{"exitAI", {"exitAIWithMessage: RESTARTED", true}},
                                                      {"setStateMachine:", {"setAITo:"}}};

    /// Adds a `vocabulary` section.
    void read(const plist::Value& value, Diagnostics& found);
    /// Splits a command and applies an alias, once.
    CommandText resolve(std::string_view text) const;
};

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
    bool lenient; ///< The oolite rules: read what the game would read.
    std::vector<std::string> words;

    /// All the words that are left, which must be some.
    plist::Mention rest();
    plist::Mention word();
    double number(plist::Range range = {});
    /// Takes a word from the end if it is one of `choices`, and gives its position among them.
    std::optional<std::size_t> trailing(std::span<const std::string_view> choices);
};

struct Builtin {
    std::string_view usage; ///< The name, then the arguments, as in "setValue: NAME NUMBER".
    /// Adds the instructions that the command stands for.
    std::function<void(CommandSite&, std::vector<Instruction>&)> compile;
    bool yields_to_host = true; ///< A host's command of the same name wins.

    inline std::string_view name() const { return usage.substr(0, usage.find(' ')); }
};

/// The built-ins that machines and brains both have.
const std::vector<Builtin>& shared_builtins();
/// Adds to a value; `per_second` scales the amount by the time since the last think.
Builtin value_adder(std::string_view usage, bool per_second);
bool is_command_name(std::string_view name);
/// The number that a text starts with, or 0.
double leading_number(std::string_view text);

/// Why a command is left out.
struct Objection {
    std::string reason;
    DiagnosticCode code;
};

class CommandCompiler {
public:
    /// `own` are the built-ins of this kind of State, and `foreign` the names of those that only the other kind has.
    CommandCompiler(Linker& linker, const Vocabulary& vocabulary, std::span<const Builtin> own,
                    std::span<const std::string_view> foreign, bool lenient);

    /// A command that is malformed or unknown is left out, with an error; or with a warning, if lenient.
    CommandList compile(std::string_view label, std::span<const plist::Mention> commands);
    void compile(const plist::Mention& command, std::vector<Instruction>& out);
    /// The built-in that a name means, or null.
    const Builtin* builtin(std::string_view name) const;
    /// Why a name that is no built-in cannot be the host's either; nothing if it can.
    std::optional<Objection> objection(std::string_view name) const;

private:
    bool is_declared(std::string_view name) const;
    std::string suggest(std::string_view wrong) const;
    void reject(const Location& where, const Objection& objection);

    Linker& linker_;
    const Vocabulary& vocabulary_;
    std::map<std::string_view, const Builtin*> builtins_;
    std::span<const std::string_view> foreign_;
    bool lenient_;
};

} // namespace mindstack

namespace mindstack {

std::string join_words(const std::vector<std::string>& words);

} // namespace mindstack
