export module mindstack.commands:compiler;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import :builtin;
import :instruction;
import :linker;
import :vocabulary;

// Turning the text of commands into Instructions.
export namespace mindstack {

/// Why a command is left out.
struct Objection {
    std::string reason;
    DiagnosticCode code;
};

/// The command language as one kind of State has it.
struct Dialect {
    std::span<const Builtin> own;          ///< Its built-ins, beside the shared ones.
    std::vector<std::string_view> foreign; ///< The names of those that only other kinds have.
    /// A mistake is only a warning, and a malformed number is read as far as it goes.
    bool is_lenient = false;
};

/// A command that is malformed or unknown is left out, with an error; or with a warning, if the Dialect is lenient.
class CommandCompiler {
public:
    CommandCompiler(Linker& linker, const Vocabulary& vocabulary, Dialect dialect);

    inline bool is_lenient() const { return dialect_.is_lenient; }
    /// `active` is the definition that is running as the list starts, for built-ins that look a name up in it.
    CommandList compile(std::string_view label, std::span<const plist::Mention> commands,
                        std::uint32_t active = no_index);
    /// Compiles a command that stands alone. Returns false if it is left out.
    bool compile(const plist::Mention& command, std::vector<Instruction>& out);
    /// The built-in that a command means, or null.
    const Builtin* builtin(const CommandText& text) const;
    /// Why a name that is no built-in cannot be the host's either; nothing if it can.
    std::optional<Objection> objection(std::string_view name) const;

private:
    bool compile(const plist::Mention& command, std::uint32_t& active, std::vector<Instruction>& out);
    bool compile_builtin(const Builtin& builtin, const CommandText& text, const Location& where, std::uint32_t& active,
                         std::vector<Instruction>& out);
    void compile_host_command(const CommandText& text, const Location& where, std::vector<Instruction>& out);
    /// Null if the host has taken the name.
    const Builtin* builtin_named(std::string_view name) const;
    std::string doubt_about(const Builtin& builtin, const CommandText& text) const;
    bool is_declared(std::string_view name) const;
    std::string suggest(std::string_view wrong) const;
    /// For an undeclared command that differs from a built-in only in capitals or in its colon.
    void warn_of_builtin_twin(std::string_view name, const Location& where);
    void reject(const Location& where, const Objection& objection);

    Linker& linker_;
    const Vocabulary& vocabulary_;
    std::map<std::string_view, const Builtin*> builtins_;
    Dialect dialect_;
    bool needs_clock_ = false; ///< Of the list that is being compiled.
};

} // namespace mindstack
