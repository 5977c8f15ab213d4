export module mindstack.machine:definition;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import :state;

// Machines as they are written, and the linking of them.
export namespace mindstack {

struct MachineSpec {
    struct Handler {
        plist::Mention message;
        std::vector<plist::Mention> commands;
    };
    struct State {
        plist::Mention name;
        std::vector<Handler> handlers;
    };
    std::vector<State> states;
};

/// An entry of the wrong type is left out: with an error, or under the oolite rules with a warning.
MachineSpec read_machine(const plist::Value& value, Rules rules, Diagnostics& found);

/// The commands that only a Machine has.
std::span<const std::string_view> machine_command_names();

/// Compiles machines whose Machine objects are already in the Blueprint.
class MachineLinker {
public:
    /// `foreign` are the commands that only a Brain has.
    MachineLinker(Linker& linker, const Vocabulary& vocabulary, Rules rules, std::span<const std::string_view> foreign);
    MachineLinker(const MachineLinker&) = delete;
    MachineLinker& operator=(const MachineLinker&) = delete;

    /// Call it for every machine before compiling any.
    void declare(std::uint32_t machine, const MachineSpec& spec);
    void compile(std::uint32_t machine, const MachineSpec& spec);
    /// Starts a handler of that machine, for those who compile its commands one by one.
    inline CommandCompiler& start_handler(std::uint32_t machine) {
        active_ = machine;
        return compiler_;
    }

private:
    std::vector<Builtin> make_builtins();
    void compile_set_state(CommandSite& site, std::vector<Instruction>& out);
    void compile_push(CommandSite& site, std::vector<Instruction>& out, bool switches);

    Linker& linker_;
    std::shared_ptr<std::vector<MachineState>> states_;
    /// The machine that will be active when the command being compiled runs, as far as its own list tells.
    std::uint32_t active_ = no_index;
    std::vector<Builtin> builtins_;
    CommandCompiler compiler_;
};

} // namespace mindstack
