export module mindstack.library:catalog;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import :definitions;
import :sections;

// What a Library holds, and the linking of it.
export namespace mindstack {

struct Catalog {
    struct Callback {
        CommandCallback callback;
        bool thread_safe = false;
        BatchCallback batch; ///< It stands in for `callback`.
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
    const ByName<Definition>& of(const KindDescriptor& kind) const;
    /// Those of the kind's shared section; none if it has no such section.
    const ByName<Definition>& shared_by(const KindDescriptor& kind) const;
    /// The definition that a new one of that name would replace, or null. For a State it may be of any kind.
    const Definition* rival_of(Section section, std::string_view name) const;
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

Vocabulary read_vocabulary(const Catalog& catalog, Diagnostics& found);
/// One command list of a rung.
struct RungCommands {
    plist::Mention key; ///< "on_rise" or "on_fall".
    std::string label;
    std::vector<plist::Mention> commands;
};
/// The lists that a ladder's definition has itself, without those that it inherits.
std::vector<RungCommands> commands_of_rungs(std::string_view name, const plist::Value& ladder);
/// A rung may be a State of any kind, so its lists have only the shared built-ins.
Dialect dialect_of_rungs();
/// For outlining, a kind whose outline finds all its mistakes is only declared.
enum class LinkPurpose { running, outlining };
/// The result must not be run if an error was reported.
std::shared_ptr<Blueprint> link(const Catalog& catalog, Rules rules, Diagnostics& found,
                                LinkPurpose purpose = LinkPurpose::running);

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
    /// As `edit`, for a change that may bear on what the kits give: with any, the definitions are worked out afresh.
    void amend(bool asks_for_kits, const std::function<void(Catalog&, History&)>& change);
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

inline constexpr std::size_t max_ancestors = 256;

/// Lays each definition of a section over the one that it is `like`.
class Inheritance {
public:
    /// Makes a copy of the parent ready to have `own` laid over it. False if it has reported that they do not fit.
    using Prepare = bool (*)(plist::Value& inherited, const plist::Value& own, Diagnostics& found);

    /// `kind` is for messages, as in "ladder".
    Inheritance(const ByName<Definition>& definitions, std::string_view kind, Prepare prepare, Diagnostics& found);

    /// Null if an ancestor is missing or its own descendant, or if the definition does not fit it.
    const plist::Value* merged(const std::string& name);

private:
    struct Merged {
        std::optional<plist::Value> value;
        std::size_t depth = 0;
    };

    const Merged& inherit(const std::string& name, const plist::Value& parent, std::size_t ancestors);
    void refuse(const std::string& name, const std::string& reason);

    const ByName<Definition>& definitions_;
    std::string_view kind_;
    Prepare prepare_;
    Diagnostics& found_;
    ByName<Merged> merged_;
    Merged nothing_{plist::Value{.kind = plist::Kind::dictionary}};
};

struct LinkedLadders {
    ByName<Ladder> ladders;
    /// Each list with the routine that is kept for it. They are compiled once all that they may name is known.
    std::vector<std::pair<std::uint32_t, RungCommands>> lists;
};
LinkedLadders link_ladders(const Catalog& catalog, Linker& linker);
void compile_rungs(const LinkedLadders& linked, Linker& linker, const Vocabulary& vocabulary);

// Each reports the mistakes that one definition shows alone.
void check_ladder(std::string_view name, const plist::Value& value, Diagnostics& found);
void check_archetype(std::string_view name, const plist::Value& value, Diagnostics& found);
StimulusKind read_stimulus(std::string_view name, const plist::Value& value, Diagnostics& found);
/// The same with the values that it adds to, which it declares.
StimulusKind link_stimulus(std::string_view name, const plist::Value& value, Linker& linker);

inline constexpr plist::Range a_distance{.lowest = 0, .highest = 1e12};

/// One entry of an archetype's `notices`.
struct NoticeSpec {
    Notice settings; ///< All that needs no linking.
    plist::Mention tag, stimulus;
};
/// Fills in the sight, hearing and awareness that an archetype's fields give, and gives its `notices`.
std::vector<NoticeSpec> read_senses(const plist::Fields& fields, bool may_inherit, Archetype& archetype,
                                    Diagnostics& found);
void link_notices(std::span<const NoticeSpec> notices, Archetype& archetype, Linker& linker);
void check_faction(std::string_view name, const plist::Value& value, Diagnostics& found);

/// Whether linking would copy no more than the limit. If not, it reports the definition at which that is passed.
bool are_copies_within_limit(const Catalog& catalog, Diagnostics& found);
void link_factions(const Catalog& catalog, Linker& linker);
void link_archetypes(const Catalog& catalog, const ByName<Ladder>& ladders, Linker& linker);

} // namespace mindstack
