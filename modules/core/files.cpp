module;
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif
module mindstack.core;

import mindstack.std;

// A file is written as a draft beside it, which then takes its name.
namespace mindstack {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

/// A draft is not named after its file, whose name may be as long as a name can be, and may never be written again.
fs::path draft_path(const fs::path& folder, int number) { return folder / cat(".mindstack-", number, ".part"); }

#ifdef _WIN32

/// Null, with `errno` set, if the draft cannot be made. EEXIST means that the name is another writer's.
std::FILE* create_draft(const fs::path& path) {
    const int file = _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return file < 0 ? nullptr : _fdopen(file, "wb");
}

/// Windows removes no file that is open. The minute covers a writer that has closed its draft to rename it.
void remove_if_abandoned(const fs::path& path) {
    std::error_code error;
    const auto written = fs::last_write_time(path, error);
    if (!error && fs::file_time_type::clock::now() - written > std::chrono::minutes(1)) fs::remove(path, error);
}

bool reach_disk(std::FILE* file) { return std::fflush(file) == 0 && _commit(_fileno(file)) == 0; }

/// Closes a draft, and renames it; or, given an error, removes it.
void finish(std::FILE* file, const fs::path& draft, const fs::path& target, std::error_code& error) {
    std::error_code ignored;
    if (std::fclose(file) != 0 && !error) error = last_error();
    if (!error) fs::rename(draft, target, error);
    if (error) fs::remove(draft, ignored);
}

#else

// A writer holds a lock on its draft, which the system drops when the writer is killed.

bool has_name(int file, const fs::path& path) {
    struct stat opened{};
    struct stat named{};
    return fstat(file, &opened) == 0 && lstat(path.c_str(), &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

/// Null, with `errno` set, if the draft cannot be made. EEXIST means that the name is another writer's.
std::FILE* create_draft(const fs::path& path) {
    std::FILE* const file = std::fopen(path.c_str(), "wbxe");
    if (file == nullptr) return nullptr;
    // Until it is locked, another writer may take it for abandoned. Where locks do not work, none does.
    const bool is_taken = flock(fileno(file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (!is_taken && has_name(fileno(file), path)) return file;
    std::fclose(file);
    errno = EEXIST;
    return nullptr;
}

void remove_if_abandoned(const fs::path& path) {
    const int file = open(path.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return;
    if (flock(file, LOCK_EX | LOCK_NB) == 0 && has_name(file, path)) unlink(path.c_str());
    close(file);
}

bool reach_disk(std::FILE* file) { return std::fflush(file) == 0 && fsync(fileno(file)) == 0; }

/// Renames a draft; or, given an error, removes it. It is closed last, since that ends the lock.
void finish(std::FILE* file, const fs::path& draft, const fs::path& target, std::error_code& error) {
    std::error_code ignored;
    // If somebody has deleted the draft, its name may be another writer's by now.
    const bool is_ours = has_name(fileno(file), draft);
    if (!error && !is_ours) error = std::make_error_code(std::errc::no_such_file_or_directory);
    if (!error) fs::rename(draft, target, error);
    if (error && is_ours) fs::remove(draft, ignored);
    std::fclose(file);
}

#endif

/// Writers take the lowest free number, so trying numbers finds the drafts without listing a folder of any size.
void remove_abandoned_drafts(const fs::path& folder) {
    constexpr int widest_gap = 32;
    for (int number = 0, last_found = 0; number - last_found < widest_gap; ++number) {
        const fs::path draft = draft_path(folder, number);
        if (std::error_code ignored; !fs::exists(draft, ignored)) continue;
        last_found = number;
        remove_if_abandoned(draft);
    }
}

std::error_code replace(const fs::path& target, std::span<const std::byte> bytes) {
    std::error_code error, ignored;
    const fs::file_status old = fs::status(target, error);
    if (!fs::status_known(old)) return error;
    if (fs::exists(old) && !fs::is_regular_file(old))
        return std::make_error_code(fs::is_directory(old) ? std::errc::is_a_directory : std::errc::not_supported);
    error.clear();
    remove_abandoned_drafts(target.parent_path());
    fs::path draft;
    std::FILE* file = nullptr;
    for (int number = 0; file == nullptr; ++number) {
        draft = draft_path(target.parent_path(), number);
        file = create_draft(draft);
        if (file == nullptr && errno != EEXIST) return last_error();
    }
    if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size() || !reach_disk(file)) error = last_error();
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
    finish(file, draft, target, error);
    return error;
}

/// The file that is to be replaced, which for a link is its target, whether that exists yet or not.
fs::path behind_links(fs::path path, std::error_code& error) {
    constexpr int most_links = 40;
    std::error_code ignored;
    for (int links = 0; !error && fs::is_symlink(path, ignored); ++links) {
        path = path.parent_path() / fs::read_symlink(path, error);
        if (links == most_links) error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    }
#ifdef _WIN32
    // MinGW's library would turn \\server\share into a folder of the current drive.
    return path;
#else
    return error ? path : fs::weakly_canonical(path, error);
#endif
}

} // namespace

void write_file(const std::string& path, std::span<const std::byte> bytes) {
    if (path.empty()) throw Error(ErrorCode::file, "cannot write '': the path is empty");
    if (const std::size_t zero = path.find('\0'); zero != std::string::npos)
        throw Error(ErrorCode::file, cat("cannot write '", path.substr(0, zero), "\\0...': a path cannot hold a NUL"));
    std::error_code error;
    const fs::path target = behind_links(std::u8string(path.begin(), path.end()), error);
    if (!error) error = replace(target, bytes);
    if (error) throw Error(ErrorCode::file, cat("cannot write '", path, "': ", error.message()));
}

} // namespace mindstack
