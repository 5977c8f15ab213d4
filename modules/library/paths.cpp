module;
#include <filesystem>
module mindstack.library;

import mindstack.std;

namespace mindstack {
namespace {

namespace fs = std::filesystem;

fs::path native(const std::string& path) { return std::u8string(path.begin(), path.end()); }

/// Whether it starts as `\\server\share` does on Windows. MinGW's library takes that for a folder of the current
/// drive whenever it tidies a path, so the functions below keep it from doing so.
bool is_on_a_share([[maybe_unused]] const fs::path& path) {
#ifdef _WIN32
    return path.native().find_first_not_of(L"\\/") == 2;
#else
    return false;
#endif
}

/// With forward slashes. `tidied` is `path` itself, or what has been made of it.
std::string utf8(const fs::path& tidied, const fs::path& path) {
    const std::u8string text = tidied.generic_u8string();
    return (is_on_a_share(path) && !text.starts_with(u8"//") ? "/" : "") + std::string(text.begin(), text.end());
}

std::string utf8(const fs::path& path) { return utf8(path, path); }
std::string normal(const fs::path& path) { return utf8(path.lexically_normal(), path); }

fs::path from_root(const fs::path& path) {
    std::error_code error;
    const fs::path whole = is_on_a_share(path) ? path : fs::absolute(path, error);
    return error ? path : whole;
}

/// With every link resolved, as far as the path exists.
std::string real_path(const fs::path& path) {
    const fs::path whole = from_root(path);
    if (is_on_a_share(whole)) return normal(whole);
    std::error_code error;
    const fs::path real = fs::weakly_canonical(whole, error);
    return utf8(error ? path : real);
}

/// Reading refuses the other paths, with the reason.
bool is_usable(const std::string& path) { return !path.empty() && path.find('\0') == std::string::npos; }

/// Lists a folder and those below it, each once, however links lead to them.
class Walk {
public:
    explicit Walk(fs::path root) : root_(std::move(root)) {}

    /// From the root, in order.
    std::vector<std::string> files() && {
        enter({}, {});
        // Links come last, so that a folder which is reached both ways goes by its own name.
        for (; !links_.empty(); links_.pop_front()) enter(links_.front().path, links_.front().way);
        std::ranges::sort(files_);
        return std::move(files_);
    }

private:
    struct Link {
        fs::path path;
        std::vector<std::string> way; ///< The real folders that lead to it.
    };

    void enter(const fs::path& folder, std::vector<std::string> way) {
        const fs::path whole = folder.empty() ? root_ : root_ / folder;
        const std::string real = real_path(whole);
        // A link that leads back up is a cycle, and would bring in all that lies beside the folder.
        if (leads_back_up(real, way)) return;
        if (!entered_.insert(real).second) return;
        way.push_back(real);
        for (const fs::directory_entry& entry : entries_of(whole)) {
            const fs::path path = folder / entry.path().filename();
            const std::string name = utf8(path.filename());
            std::error_code unknown;
            if (is_hidden(name)) continue;
            if (!entry.is_directory(unknown)) {
                // A broken link is reported, but a pipe would block.
                if (has_definitions_suffix(name) && (entry.is_regular_file(unknown) || !entry.exists(unknown)))
                    files_.push_back(utf8(path));
            } else if (entry.is_symlink(unknown)) {
                links_.push_back({path, way});
            } else {
                enter(path, way);
            }
        }
    }

    static std::set<fs::directory_entry> entries_of(const fs::path& folder) {
        std::set<fs::directory_entry> entries;
        std::error_code error;
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
            entries.insert(*entry);
        if (error) throw Error(ErrorCode::file, cat("cannot read the folder '", utf8(folder), "': ", error.message()));
        return entries;
    }

    fs::path root_;
    std::set<std::string> entered_;
    std::deque<Link> links_;
    std::vector<std::string> files_;
};

} // namespace

bool is_hidden(std::string_view name) { return name.starts_with('.') && name != "." && name != ".."; }

bool has_definitions_suffix(std::string_view name) {
    const std::string lowered = lowercase(name);
    return std::ranges::any_of(definitions_suffixes, [&](std::string_view it) { return lowered.ends_with(it); });
}

bool is_left_by_a_tool(std::string_view name) { return is_hidden(name) || name == "__MACOSX"; }

bool leads_back_up(std::string_view folder, std::span<const std::string> way) {
    return std::ranges::any_of(way, [&](const std::string& passed) { return is_within(passed, folder); });
}

bool is_shipdata(std::string_view file) { return lowercase(without_folders(file)) == "shipdata.plist"; }

bool is_within(std::string_view path, std::string_view folder) {
    return !folder.empty() && path.starts_with(folder) &&
           (path.size() == folder.size() || folder.back() == '/' || path[folder.size()] == '/');
}

std::string absolute_path(const std::string& path) { return utf8(from_root(native(path))); }

DiskPath disk_path(const std::string& path) {
    const fs::path whole = native(absolute_path(path));
    return {normal(whole), normal(native(real_path(whole.parent_path())) / whole.filename()), real_path(whole)};
}

bool is_folder(const std::string& path) {
    std::error_code unknown;
    return is_usable(path) && fs::is_directory(native(path), unknown);
}

bool can_be_read_again(const std::string& path) {
    std::error_code unknown;
    return is_folder(path) || (is_usable(path) && fs::is_regular_file(native(path), unknown));
}

std::string joined(const std::string& folder, const std::string& name) { return utf8(native(folder) / native(name)); }

std::vector<std::string> files_below(const std::string& folder) { return Walk(native(folder)).files(); }

bool ReachedFiles::is_new(const std::string& path) {
    return files_.emplace(real_path(native(path)), utf8(native(path).filename())).second;
}

} // namespace mindstack
