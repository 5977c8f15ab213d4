module;
#include <filesystem>
module mindstack.world;

import mindstack.std;

// Finding the definition files on the disk.
namespace mindstack {
namespace {

namespace fs = std::filesystem;

fs::path native(const std::string& path) { return std::u8string(path.begin(), path.end()); }

std::string utf8(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

/// With every link resolved, as far as the path exists.
std::string real_path(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
    return utf8(error ? path : real);
}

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
        if (std::ranges::any_of(way, [&](const std::string& passed) { return is_within(passed, real); })) return;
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
    return lowered.ends_with(".plist") || lowered.ends_with(".json") || lowered.ends_with(".xml");
}

bool is_within(std::string_view path, std::string_view folder) {
    return !folder.empty() && path.starts_with(folder) &&
           (path.size() == folder.size() || folder.back() == '/' || path[folder.size()] == '/');
}

std::vector<std::string> files_at(const std::string& path) {
    const fs::path root = native(path);
    std::error_code error;
    // Reading refuses a path with a NUL.
    if (path.find('\0') != std::string::npos || !fs::is_directory(root, error)) return {path};
    std::vector<std::string> files;
    std::set<std::pair<std::string, std::string>> seen;
    for (const std::string& name : Walk(root).files()) {
        const fs::path file = root / native(name);
        // Under another name, a machine's file is another machine.
        if (seen.emplace(real_path(file), utf8(file.filename())).second) files.push_back(utf8(file));
    }
    return files;
}

} // namespace mindstack
