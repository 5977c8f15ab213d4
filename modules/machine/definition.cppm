export module mindstack.machine:definition;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import :state;

// Machines as they are written, and the linking and outlining of them.
namespace mindstack {

struct MachineSpec {
    struct Handler {
        plist::Mention message;
        std::vector<plist::Mention> commands;
    };
    struct Timeout {
        plist::Mention written;
        std::optional<double> seconds; ///< Nothing if an expression is written.
        std::string message;
    };
    struct State {
        plist::Mention name;
        std::vector<Handler> handlers;
        std::uint32_t parent = no_index; ///< Its place in `states`. One that is a mistake is left out.
        std::optional<Timeout> timeout;
        bool owns_tasks = false;
    };
    std::vector<State> states;
};

/// A state's key for its settings, if its value is a dictionary. Otherwise it is a message like any other.
inline constexpr std::string_view settings_key = "SETTINGS";

/// An entry of the wrong type is left out: with an error, or if `is_lenient` with a warning.
MachineSpec read_machine(const plist::Value& value, bool is_lenient, Diagnostics& found);

inline constexpr std::array<std::string_view, 3> machine_messages{"ENTER", "UPDATE", "EXIT"};

std::string_view objection_to_machine_name(std::string_view name);
void check_machine(std::string_view name, const plist::Value& value, Diagnostics& found);
void declare_machine_names(const ByName<Definition>& machines, Linker& linker);
void link_machines(const KindLinking& linking);
std::span<const Builtin> machine_builtins();
/// The oolite rules read what the game would read.
constexpr bool is_machine_lenient(Rules rules) { return rules == Rules::oolite; }
Outline outline_machine(std::string_view name, const Definition& definition, const StateType* linked,
                        Outliner& outliner);

} // namespace mindstack

export namespace mindstack {

inline constexpr KindDescriptor machine_kind{
    .kind = StateKind::machine,
    .section = "machines",
    .title = "a Machine",
    .objection_to_name = objection_to_machine_name,
    .check = check_machine,
    .make = make_state<Machine>,
    .declare = declare_machine_names,
    .link = link_machines,
    .builtins = machine_builtins,
    .is_lenient = is_machine_lenient,
    .outline = outline_machine,
    .outline_replaces_link = true,
    .has_own_states = true,
    .own_messages = machine_messages,
};

/// The state in which every machine starts.
inline constexpr std::string_view global_state = "GLOBAL";
/// The machine of an agent that does nothing.
inline constexpr std::string_view null_machine = "nullAI.plist";
/// For a message about a file that may have nothing to do with us, such as a package.json.
inline constexpr std::string_view taken_for_a_machine =
    "the file was taken for a machine, since it has no key 'mindstack'; if it is something else, move it out of the "
    "folder or archive that is loaded";

/// The names by which a machine is found, from the closest match. Its own name comes first.
std::array<std::string, 3> machine_names(std::string_view name);
/// The machine that a file without sections is. It reports a file that cannot be one.
std::optional<Definition> machine_in_file(std::string_view name, const plist::Value& root, Diagnostics& found);

} // namespace mindstack
