export module mindstack.library:files;

import mindstack.std;
import mindstack.core;
import :catalog;
import :definitions;
import :paths;

// Reading and parsing the files of one load.
export namespace mindstack {

/// One thing that a load is given: a file in memory, or the path of a file or a folder.
struct Given {
    std::string name; ///< For messages. The names of a folder's files start with it.
    std::string bytes;
    std::optional<std::string> path;
    bool is_shipdata = false;
    /// It cannot be forgotten, so what it replaces need not be kept.
    bool is_lasting = false;
    /// In the names of a folder's files, each byte that is not UTF-8 becomes '?'.
    bool mends_names = false;
};

/// A file as it was read.
struct LoadedFile : SourceFile {
    /// What the versions of one file have in common.
    using Id = std::tuple<std::string, bool, bool>;

    DiskPath disk;
    bool is_shipdata = false;
    bool is_lasting = false;
    bool is_in_folder = false;

    inline bool is_on_disk() const { return !disk.place.empty(); }
    inline Id id() const { return {is_on_disk() ? disk.place : name, is_on_disk(), is_shipdata}; }
};
using LoadedFiles = std::vector<std::shared_ptr<const LoadedFile>>;

/// The files of one load, parsed.
struct Parsed {
    Catalog catalog;
    /// What the copies of kits define, which lies beneath the rest of the load. Their remarks are in `catalog`.
    Catalog copied_kits;
    /// Each request for a kit. Several files may ask for one, and it stays until all of them are forgotten.
    std::vector<std::pair<std::string, Definition>> kit_requests;
    std::map<std::shared_ptr<const Source>, std::shared_ptr<const LoadedFile>> owners;
    LoadedFiles files;
};

/// What a file that cannot be parsed is refused with. If it has no sign of being ours, that is said too.
Error with_doubt(const Error& refusal, const SourceFile& file);

} // namespace mindstack

namespace mindstack {

/// Whether a file's text has a word by which a machine or a file of sections is known.
bool mentions_our_keys(std::string_view text);
/// Reads the files that the sources stand for, each once, but for those that are `unwanted`.
LoadedFiles read_given(std::span<const Given> sources, const std::function<bool(const DiskPath&)>& unwanted = {});
/// Throws an Error with the mistakes of all the files, and the names that two of them define.
Parsed parse(LoadedFiles files);

} // namespace mindstack
