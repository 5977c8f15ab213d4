export module mindstack.library:paths;

import mindstack.std;

// Paths, and what lies at them on the disk. All are UTF-8.
export namespace mindstack {

/// The ways to a file or a folder on the disk. All are empty for a file in memory.
struct DiskPath {
    std::string absolute; ///< As it was reached, without "." and "..".
    std::string place;    ///< With the links among its folders resolved.
    std::string real;     ///< With every link resolved.
};

/// Whether a file of that name is read as shipdata.
bool is_shipdata(std::string_view file);

/// The suffixes of the files that a folder gives. Of two machines with one stem, the earlier suffix wins.
inline constexpr std::array<std::string_view, 3> definitions_suffixes{".plist", ".json", ".xml"};
/// Whether one part of a path is hidden, or is the folder that macOS adds to an archive.
bool is_left_by_a_tool(std::string_view name);
/// Whether a folder is, or holds, one of those on the way to it. All are real paths.
bool leads_back_up(std::string_view folder, std::span<const std::string> way);

} // namespace mindstack

namespace mindstack {

/// Of one part of a path. Editors and file managers leave hidden files, such as "._a.plist", beside the real ones.
bool is_hidden(std::string_view name);
bool has_definitions_suffix(std::string_view name);
/// Whether a path is that folder, or starts with it.
bool is_within(std::string_view path, std::string_view folder);

/// With the folders before it if it is relative, since the working folder may change.
std::string absolute_path(const std::string& path);
DiskPath disk_path(const std::string& path);
bool is_folder(const std::string& path);
/// False for a path that leads nowhere, and for a pipe or a device, which can be read only once.
bool can_be_read_again(const std::string& path);
std::string joined(const std::string& folder, const std::string& name);
/// The definition files in a folder and below it, as paths from that folder, in order.
std::vector<std::string> files_below(const std::string& folder);

/// The files that have been met, whichever links led to them. Under another name, a machine's is another machine.
class ReachedFiles {
public:
    bool is_new(const std::string& path);

private:
    std::set<std::pair<std::string, std::string>> files_;
};

} // namespace mindstack
