export module mindstack.library:definitions;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;

export namespace mindstack {

class SharedCatalog;

/// A file whose contents are in memory.
struct SourceFile {
    std::string name; ///< The path to show in messages. If the file is a machine, the last part is its name.
    std::string bytes;
};

/// Options for a command's callback.
struct CommandOptions {
    /// Whether the callback may run on several threads at once, for different agents. Unless all States, Tasks and
    /// commands set this, every agent thinks on the thread that calls `World::tick`.
    bool thread_safe = false;
};

/// Options for a host input.
struct InputOptions {
    bool takes_target = false; ///< Whether the number depends on a target as well as on the agent.
    bool thread_safe = false;  ///< Whether the callback may be given different batches on several threads at once.
};

/// Options for a Flow that is defined with `Library::add_flow`.
struct FlowOptions {
    /// Whether the Flow ends when the alert index changes. It has no effect on a rung.
    bool check_alert_level = false;
};

/// One rule of a Flow: when `child` ends with `outcome`, the Flow runs the child `next`. The outcome "default" matches
/// any outcome that has no rule of its own. An empty outcome stands for no outcome.
struct FlowRow {
    std::string child, outcome, next;
    bool ends = false; ///< Whether the Flow ends instead, with `next` as its own outcome.
};

/// The base of Library, which loads and registers named definitions. Loading a file only parses it. The names in it are
/// resolved, or "linked", when a World is created, so files can be loaded in any order. A definition replaces any
/// earlier one with the same name. A call that throws changes nothing. Any thread may call it, and paths are UTF-8.
class Definitions {
public:
    /// Creates a set that lacks the stock definitions. Create a Library instead.
    Definitions();
    Definitions(Definitions&&) noexcept;
    Definitions& operator=(Definitions&&) noexcept;
    ~Definitions();

    /// Loads a file, or every .plist, .json and .xml file in a folder and its subfolders. A file named `shipdata.plist`
    /// is loaded as with `load_shipdata`. Throws an Error if a file cannot be read (`file`) or is malformed
    /// (`definition`).
    void load(const std::string& path);
    /// Loads files from memory.
    void load(std::span<const SourceFile> files);
    /// Loads one file from memory. `name` and `bytes` are as in a SourceFile.
    void load_text(std::string name, std::string bytes);
    /// Loads the files in `names` through your own `read` function, which returns `std::nullopt` for a missing file.
    /// You can pass an archive's whole listing: unless every name loads, the names that are not definitions are
    /// skipped, such as folders, hidden files and READMEs.
    void load_from(std::span<const std::string> names,
                   const std::function<std::optional<std::string>(const std::string&)>& read);
    /// Loads the ships in an Oolite shipdata file as archetypes. Only the keys `ai_type` and `like_ship` are read.
    void load_shipdata(const std::string& path);
    /// Loads an Oolite shipdata file from memory.
    void load_shipdata(const SourceFile& file);
    /// Loads a built-in set of definitions, such as "stealth". A kit replaces stock definitions, but never yours,
    /// whichever is loaded first. Loading it again changes nothing.
    void load_kit(std::string_view name);

    /// Unloads everything that a file or folder defined, and restores the definitions that it had replaced. `path` may
    /// also be the name of a kit, or of a file that was loaded from memory. Throws an Error if nothing with that name
    /// is loaded.
    void forget(const std::string& path);
    /// Reads again all the files and folders that were loaded by path. The result is as if they had had their present
    /// contents when they were first loaded, and a variant keeps its overrides. Returns the files that were changed,
    /// added or deleted, in alphabetical order. This reads every file, and other threads' calls wait until it is done.
    std::vector<std::string> refresh();

    /// Registers a State that is written in code, which `factory` creates. For a class, `StateRegistrar` is simpler.
    void add_state(std::string_view name, Factory factory, CodeOptions options = {});
    /// Registers a Task that is written in code, which `factory` creates. For a class, `TaskRegistrar` is simpler.
    void add_task(std::string_view name, Factory factory, CodeOptions options = {});
    /// Defines a Flow, which is a State that first runs the child State `start`, and then follows `rows`.
    void add_flow(std::string_view name, std::string_view start, std::span<const FlowRow> rows,
                  FlowOptions options = {});
    /// Registers a callback that carries out a host command at once, instead of queueing a row. If the command takes an
    /// argument, `name` includes its colon. The name "*" matches every host command that has no callback of its own.
    void add_command(std::string_view name, CommandCallback callback, CommandOptions options = {});
    /// Registers a callback that carries out a host command for many agents in one call. Agents are gathered into
    /// batches in a Machine's UPDATE, a Tree's `do`, and a Brain's `on_start` and `on_think`. Anywhere else, a batch
    /// has one row.
    void add_batched_command(std::string_view name, BatchCallback callback, CommandOptions options = {});
    /// Registers a State that thinks for all of its agents in one call. A reply ends the State for that agent. The
    /// State has no object for each agent, so keep its data in the agents' values.
    void add_batched_state(std::string_view name, BatchCallback callback, CodeOptions options = {},
                           const char* file = __builtin_FILE(), std::uint32_t line = __builtin_LINE());
    /// Registers a host input, which is a number that Brains can score and that only the host can compute.
    void add_input(std::string_view name, InputCallback callback, InputOptions options = {});

    /// Removes one definition from a section, which is named as in `names`. A World keeps the definition until it
    /// reloads. Throws an Error if there is no such definition, and for `nullAI.plist` and the built-in kinds of
    /// stimulus, which can only be replaced.
    void remove(std::string_view section, std::string_view name);

    /// Lists the errors and warnings that creating a World would give.
    std::vector<Diagnostic> check(Rules rules = Rules::standard) const;
    /// Lists the names in one section, in alphabetical order. `section` is "machines", "brains", "packs", "flows",
    /// "trees", "ladders", "archetypes", "stimuli", "factions", "scenes" or "kits". For code, use "states" or "tasks".
    std::vector<std::string> names(std::string_view section) const;
    /// Returns one definition as it was written, converted to JSON. Throws an Error if no file defines it.
    std::string to_json(std::string_view section, std::string_view name) const;

protected:
    /// Becomes an independent copy of `other`, with changes; see `Library::variant`.
    void copy_with(const Definitions& other, std::string_view overrides);

private:
    friend class SharedCatalog;

    std::shared_ptr<SharedCatalog> catalog_;
};

/// The files that `Definitions::load` reads at a path, in the order in which it does.
std::vector<std::string> files_at(const std::string& path);

/// With that place, unless the options name one.
CodeOptions written_at(CodeOptions options, const char* file, std::uint32_t line);

/// Registers the class `T` as a State, as in `StateRegistrar<Cower>(library, "Cower");`. The class needs a default
/// constructor.
template <std::derived_from<State> T>
struct StateRegistrar {
    /// Registers `T` under `name`. `file` and `line` are for messages, and default to the place of the call.
    StateRegistrar(Definitions& library, std::string_view name, CodeOptions options = {},
                   const char* file = __builtin_FILE(), std::uint32_t line = __builtin_LINE()) {
        library.add_state(name, {sizeof(T), alignof(T), create_instance}, written_at(std::move(options), file, line));
    }
    /// Constructs a `T` in `storage`. The World calls this for each new instance of the State.
    static Persistent* create_instance(void* storage) { return ::new (storage) T(); }
};

/// Registers the class `T` as a Task, as in `TaskRegistrar<Whistle>(library, "whistle");`. The class needs a default
/// constructor.
template <std::derived_from<Task> T>
struct TaskRegistrar {
    /// Registers `T` under `name`. `file` and `line` are for messages, and default to the place of the call.
    TaskRegistrar(Definitions& library, std::string_view name, CodeOptions options = {},
                  const char* file = __builtin_FILE(), std::uint32_t line = __builtin_LINE()) {
        library.add_task(name, {sizeof(T), alignof(T), create_instance}, written_at(std::move(options), file, line));
    }
    /// Constructs a `T` in `storage`. The World calls this for each new instance of the Task.
    static Persistent* create_instance(void* storage) { return ::new (storage) T(); }
};

} // namespace mindstack
