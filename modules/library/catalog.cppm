export module mindstack.library:catalog;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import :definitions;

// What a Library holds, and the linking of it.
export namespace mindstack {

/// The first four share one set of names, since they are all States.
enum class Section : std::uint8_t {
    machines,
    brains,
    flows,
    states,
    tasks,
    packs,
    ladders,
    archetypes,
    stimuli,
    factions,
    scenes,
    vocabulary
};
inline constexpr std::array<std::string_view, 12> section_names{"machines", "brains",   "flows",   "states",
                                                                "tasks",    "packs",    "ladders", "archetypes",
                                                                "stimuli",  "factions", "scenes",  "vocabulary"};
constexpr bool is_state(Section section) { return section <= Section::states; }

struct Definition {
    Location where;
    std::shared_ptr<const plist::Value> value; ///< Null for code.
    bool is_ship = false;                      ///< From shipdata, whose mistakes are only warnings.
    bool is_whole_file = false;                ///< A machine that goes by the name of its file.
    Factory factory;
    CodeOptions options;
};

/// Everything is kept in order of name, so that the order of loading changes nothing.
struct Catalog {
    template <class T>
    using ByName = std::map<std::string, T, std::less<>>;
    struct Callback {
        CommandCallback callback;
        bool thread_safe = false;
    };

    /// A vocabulary goes by the name of its file.
    std::array<ByName<Definition>, section_names.size()> sections;
    ByName<Callback> commands;
    ByName<HostInput> inputs;
    /// What reading each file has found, which linking gives as warnings.
    ByName<std::vector<plist::Remark>> remarks;

    inline const ByName<Definition>& operator[](Section section) const {
        return sections.at(static_cast<std::size_t>(section));
    }
    void define(Section section, const std::string& name, Definition definition);
    /// Adds what a file defines, and reports its mistakes and the names that are already here.
    void read_file(const std::string& name, const plist::Value& root, Diagnostics& found);
    /// A ship that cannot be read is left out, with a remark.
    void read_shipdata(const std::string& name, const plist::Value& root, Diagnostics& found);
    /// Takes a variant's overrides, which have the shape of a definitions file, as if each part were a definition.
    void read_overrides(const plist::Value& overrides, Diagnostics& found);
    /// Lays one such part over the definition of its name.
    void apply(Section section, const std::string& name, const Definition& change, Diagnostics& found);
    /// Calls `visit(section, name, definition)` for each definition.
    template <class Visit>
    void each(Visit visit) const {
        for (std::size_t section = 0; section < section_names.size(); ++section)
            for (const auto& [name, definition] : sections.at(section))
                visit(static_cast<Section>(section), name, definition);
    }
};

/// For a message about a file that may have nothing to do with us, such as a package.json.
inline constexpr std::string_view taken_for_a_machine =
    "the file was taken for a machine, since it has no key 'mindstack'; if it is something else, move it out of the "
    "folder or archive that is loaded";

Vocabulary read_vocabulary(const Catalog& catalog, Diagnostics& found);
/// The result must not be run if an error was reported.
std::shared_ptr<Blueprint> link(const Catalog& catalog, Rules rules, Diagnostics& found);

class History;

/// A Catalog that a Library and its Worlds share, with its linked Blueprints.
class SharedCatalog {
public:
    SharedCatalog();

    static const std::shared_ptr<SharedCatalog>& of(const Definitions& definitions);

    Catalog copy() const;
    /// For commands and inputs, which have no History.
    void edit(const std::function<void(Catalog&)>& change);
    void edit(const std::function<void(Catalog&, History&)>& change);
    /// Changes a copy of the History. If `change` returns true, that takes its place and gives the definitions.
    void revise(const std::function<bool(History&)>& change);
    /// It never changes.
    std::shared_ptr<const History> history() const;
    /// Becomes what another SharedCatalog is now.
    void adopt(const SharedCatalog& other);
    void read(const std::function<void(const Catalog&)>& reader) const;
    /// Throws an Error with every name that does not link.
    std::shared_ptr<const Blueprint> blueprint(Rules rules);

private:
    mutable std::recursive_mutex mutex_; // Replacing code runs the user's destructors, which may call back.
    Catalog catalog_;
    std::shared_ptr<History> history_;
    mutable bool is_history_shared_ = false; // Then it is copied before a change.
    std::array<std::shared_ptr<const Blueprint>, 2> blueprints_;
};

/// For the sandbox, whose errors point into the file. Null if there is no such scene.
std::shared_ptr<const plist::Value> scene_as_written(const Definitions& library, std::string_view name);

} // namespace mindstack

namespace mindstack {

inline constexpr std::string_view null_machine = "nullAI.plist";

inline constexpr std::size_t max_ancestors = 256;

struct LadderSpec {
    Ladder ladder; ///< Without its States.
    std::vector<plist::Mention> states;
};
LadderSpec read_ladder(std::string_view name, const plist::Value& value, Diagnostics& found);
Ladder link_ladder(const LadderSpec& spec, Linker& linker);

// Each reports the mistakes that one definition shows alone.
void check_archetype(std::string_view name, const plist::Value& value, Diagnostics& found);
StimulusKind read_stimulus(std::string_view name, const plist::Value& value, Diagnostics& found);
void check_faction(std::string_view name, const plist::Value& value, Diagnostics& found);

void link_factions(const Catalog& catalog, Linker& linker);
void link_archetypes(const Catalog& catalog, Linker& linker);

} // namespace mindstack
