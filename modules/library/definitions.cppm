export module mindstack.library:definitions;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;

export namespace mindstack {

class SharedCatalog;

/// A file in memory. The last part of its name is a machine's name; all of it appears in messages.
struct SourceFile {
    std::string name;
    std::string bytes;
};

struct CommandOptions {
    /// It may run for different agents at once. Unless all code is declared so, agents think on one thread.
    bool thread_safe = false;
};

struct InputOptions {
    bool takes_target = false; ///< It is asked about an agent and a target.
    bool thread_safe = false;  ///< It may be asked about different batches at once.
};

struct FlowOptions {
    /// A Flow that is not a rung ends when the alert index changes.
    bool check_alert_level = false;
};

/// When the child `child` ends with `outcome` ("default" for any other), run `next`; or, with `ends`, end the Flow with
/// `next` as its outcome. An empty outcome stands for none.
struct FlowRow {
    std::string child, outcome, next;
    bool ends = false;
};

/// Named definitions: a Library without the stock ones. Loading only parses; a World links. A call that throws changes
/// nothing, and a name that is defined again replaces the old definition. Any thread may call it. Paths are UTF-8.
class Definitions {
public:
    Definitions();
    Definitions(Definitions&&) noexcept;
    Definitions& operator=(Definitions&&) noexcept;
    ~Definitions();

    /// A file, or every .plist, .json and .xml file in a folder and below it. `shipdata.plist` is read as shipdata.
    void load(const std::string& path);
    void load(std::span<const SourceFile> files);
    void load_text(std::string name, std::string bytes);
    /// Files that the host reads, as from an archive. `read` gives nothing for one that it does not have. Unless every
    /// name loads, those that are no definitions are passed over: folders, hidden files, READMEs and the like.
    void load_from(std::span<const std::string> names,
                   const std::function<std::optional<std::string>(const std::string&)>& read);
    /// Oolite's ships, as archetypes: `ai_type` and `like_ship` are read, and the other keys are the game's.
    void load_shipdata(const std::string& path);
    void load_shipdata(const SourceFile& file);
    /// A kit that is built into the library, such as "stealth". It replaces stock definitions, but none of yours, be
    /// they earlier or later. Asking again changes nothing.
    void load_kit(std::string_view name);

    /// Takes back all that a file defined, or the files of a folder, and brings back what they had replaced. `path` may
    /// be the name of a file that was loaded from memory, or one that was given to `load_kit`. Throws an Error if
    /// nothing of that name is loaded.
    void forget(const std::string& path);
    /// Reads the files and folders that were loaded by path again, as if they had been so at each load; a variant keeps
    /// its overrides on top. Gives the names of the files that have changed, come or gone, in alphabetical order. It
    /// reads every file, and other threads' calls wait meanwhile.
    std::vector<std::string> refresh();

    /// `factory` makes a State, or a Task. `StateRegistrar` and `TaskRegistrar` write it for a class.
    void add_state(std::string_view name, Factory factory, CodeOptions options = {});
    void add_task(std::string_view name, Factory factory, CodeOptions options = {});
    void add_flow(std::string_view name, std::string_view start, std::span<const FlowRow> rows,
                  FlowOptions options = {});
    /// Makes a host command a callback. `name` has its colon, if it takes an argument; "*" stands for every host
    /// command that has no callback of its own.
    void add_command(std::string_view name, CommandCallback callback, CommandOptions options = {});
    /// The same, with one call for many agents. They are gathered at a Machine's UPDATE, a Tree's `do`, and a Brain's
    /// `on_start` and `on_think`. Anywhere else a batch has one row.
    void add_batched_command(std::string_view name, BatchCallback callback, CommandOptions options = {});
    /// A State whose think is one call for many agents, and which a reply ends. It keeps its data in values.
    void add_batched_state(std::string_view name, BatchCallback callback, CodeOptions options = {},
                           const char* file = __builtin_FILE(), std::uint32_t line = __builtin_LINE());
    void add_input(std::string_view name, InputCallback callback, InputOptions options = {});

    /// Forgets a definition, in a section as `names` has them. A World keeps it until it reloads. `nullAI.plist` and
    /// the library's own kinds of stimulus can only be replaced.
    void remove(std::string_view section, std::string_view name);

    /// The errors and warnings that making a World would give.
    std::vector<Diagnostic> check(Rules rules = Rules::standard) const;
    /// The names in a section: "machines", "brains", "packs", "flows", "trees", "ladders", "archetypes", "stimuli",
    /// "factions", "scenes", "kits", or "states" and "tasks" for code. In alphabetical order.
    std::vector<std::string> names(std::string_view section) const;
    /// A definition as it was written, in JSON.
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

/// Registers the class `T` as a State: `StateRegistrar<Cower>(library, "Cower");`.
template <std::derived_from<State> T>
struct StateRegistrar {
    StateRegistrar(Definitions& library, std::string_view name, CodeOptions options = {},
                   const char* file = __builtin_FILE(), std::uint32_t line = __builtin_LINE()) {
        library.add_state(name, {sizeof(T), alignof(T), create_instance}, written_at(std::move(options), file, line));
    }
    static Persistent* create_instance(void* storage) { return ::new (storage) T(); }
};

template <std::derived_from<Task> T>
struct TaskRegistrar {
    TaskRegistrar(Definitions& library, std::string_view name, CodeOptions options = {},
                  const char* file = __builtin_FILE(), std::uint32_t line = __builtin_LINE()) {
        library.add_task(name, {sizeof(T), alignof(T), create_instance}, written_at(std::move(options), file, line));
    }
    static Persistent* create_instance(void* storage) { return ::new (storage) T(); }
};

} // namespace mindstack
