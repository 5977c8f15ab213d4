export module mindstack.library:history;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import :catalog;
import :definitions;
import :files;
import :paths;

// Where a Library's definitions came from, so that a file can be taken back or read again.
export namespace mindstack {

/// For each name, the calls that defined, removed or changed it, as far as they can still matter. Loading one file
/// again and again does not make it grow. Its SharedCatalog guards it; a copy shares the files and the values.
class History {
public:
    /// What has been replaced for good. Destroying code runs the host's, so it is kept until a change is complete.
    using Dropped = std::vector<Definition>;

    // Each of these four makes the same change to the Catalog that goes with the History.
    void load(std::span<const Given> sources, const Parsed& parsed, Catalog& catalog, Dropped& dropped);
    void define(Section section, const std::string& name, Definition code, Catalog& catalog, Dropped& dropped);
    void remove(Section section, const std::string& name, Catalog& catalog, Dropped& dropped);
    /// Throws an Error for a mistake in `overrides`, and both are then of no use.
    void vary(std::string_view overrides, Catalog& catalog);

    /// Makes all that has been loaded so far lasting.
    void seal();
    /// Throws an Error if no such file or folder is loaded.
    void forget(const std::string& path);
    /// Reads the disk again, and gives the names of the files that differ. After an Error the History is of no use.
    std::vector<std::string> refresh();
    /// Gives a Catalog the definitions that are in force. Throws an Error if a variant's overrides no longer fit.
    void resolve(Catalog& catalog) const;

    /// The bytes of a file that still defines something, or nothing.
    std::optional<std::string> bytes_of(std::string_view name) const;
    /// For another process of the same build. Of code it holds only the names.
    std::vector<std::byte> save() const;
    /// What `save` wrote, with the code that this History has under those names.
    History restored(std::span<const std::byte> saved) const;

private:
    /// Calls are numbered, and the files of one load share a number.
    using Turn = std::uint64_t;
    using Key = std::pair<Section, std::string>;

    struct Claim {
        enum class Kind : std::uint8_t { defines, removes, varies };

        Turn turn = 0;
        Kind kind = Kind::defines;
        Section section{};
        bool is_lasting = false;                ///< Nothing earlier can come back.
        std::shared_ptr<const LoadedFile> file; ///< Null for code and for a removal.
        Definition definition;
    };
    /// A path that was loaded.
    struct Root {
        Turn turn = 0;
        Given given;
        DiskPath disk;
        std::string path; ///< The given one, made absolute.
    };
    /// The latest version of a file.
    struct Version {
        Turn turn = 0;
        std::shared_ptr<const LoadedFile> file;
        std::vector<plist::Remark> remarks;
    };

    static Key key_of(Section section, const std::string& name);
    static void enact(Section section, const std::string& name, Definition definition, Catalog& catalog);
    void add(const std::string& name, Claim claim, Dropped& dropped);
    /// `catalog` may be null.
    void add(const Parsed& parsed, Turn turn, Catalog* catalog, Dropped& dropped);
    bool repeats_vocabulary(const std::string& name, const plist::Value& vocabulary) const;
    void drop_files(const std::set<LoadedFile::Id>& ids);
    bool is_forgotten(std::string_view path, Turn loaded) const;
    std::map<LoadedFile::Id, Version> read_disk() const;

    Turn turns_ = 0;
    std::map<Key, std::vector<Claim>> claims_; ///< Each in order of turn, and never empty.
    std::map<LoadedFile::Id, Version> files_;  ///< Those that can be forgotten.
    std::map<std::pair<std::string, bool>, Root> roots_;
    /// Files and folders that the loads up to that turn are not to bring back.
    std::map<std::string, Turn, std::less<>> forgotten_;
};

/// Loads files in memory and paths together, all or none.
void load_given(const Definitions& library, std::span<const Given> sources);
/// Replaces the definitions with those of `History::save`. Their code must have been registered.
void restore_history(const Definitions& library, std::span<const std::byte> saved);

} // namespace mindstack
