module;
#include <cerrno>
#include <cstdio>
#include <filesystem>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif
module mindstack.core;

import mindstack.std;

namespace mindstack {
namespace {

namespace fs = std::filesystem;

std::FILE* create_new(const fs::path& path) {
#ifdef _WIN32
    return fs::exists(path) ? (errno = EEXIST, nullptr) : _wfopen(path.c_str(), L"wb");
#else
    return std::fopen(path.c_str(), "wbx");
#endif
}

bool reach_disk(std::FILE* file) {
#ifdef _WIN32
    return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
#else
    return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
#endif
}

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

std::error_code replace(const fs::path& target, std::span<const std::byte> bytes) {
    std::error_code error, ignored;
    const fs::file_status old = fs::status(target, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old))
        return std::make_error_code(fs::is_directory(old) ? std::errc::is_a_directory : std::errc::not_supported);
    fs::path draft;
    std::FILE* file = nullptr;
    for (int attempt = 0; file == nullptr; ++attempt) {
        draft = fs::path(target) += cat(".part", attempt);
        file = create_new(draft);
        if (file == nullptr && errno != EEXIST) return last_error();
    }
    if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size() || !reach_disk(file)) error = last_error();
    if (std::fclose(file) != 0 && !error) error = last_error();
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
    if (!error) fs::rename(draft, target, error);
    if (error) fs::remove(draft, ignored);
    return error;
}

} // namespace

void write_file(const std::string& path, std::span<const std::byte> bytes) {
    std::error_code error;
    // A link is followed, so that it is the file that is replaced.
    const fs::path target = fs::weakly_canonical(std::u8string(path.begin(), path.end()), error);
    if (!error) error = replace(target, bytes);
    if (error) throw Error(ErrorCode::file, cat("cannot write '", path, "': ", error.message()));
}

} // namespace mindstack
