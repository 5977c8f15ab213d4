// The Library: loading, flows, and looking at what is defined.
#include "wrapper.hpp"

using namespace mindstack;
using namespace mindstack::capi;

namespace {

thread_local auto& last_refreshed = lasting<std::vector<std::string>>([] {});

std::string contents_of(const void* bytes, std::size_t size) {
    const auto contents = items(static_cast<const char*>(bytes), size, "a file's bytes");
    return {contents.begin(), contents.end()};
}

SourceFile source_of(const mst_file& file) {
    return {string_of(file.name, "a file's name"), contents_of(file.bytes, at_most_all_memory(file.byte_count))};
}

} // namespace

std::vector<SourceFile> capi::sources_of(const mst_file* files, std::size_t count) {
    std::vector<SourceFile> sources;
    for (const mst_file& file : items(files, count, "files")) sources.push_back(source_of(file));
    return sources;
}

mst_status mst_library_create(mst_library** out) {
    return attempt([&] {
        need(out, "out");
        *out = new mst_library;
    });
}

mst_status mst_library_variant(const mst_library* library, const char* overrides, mst_library** out) {
    return with_library(library, [&] {
        need(out, "out");
        *out = new mst_library{library->library.variant(optional_text(overrides, "overrides"))};
    });
}

mst_status mst_library_destroy(mst_library* library) {
    if (library == nullptr) return MST_OK;
    if (library->calls != 0 || library->ending)
        return fail(MST_BUSY, __func__, "a call on this Library has not returned");
    library->ending = true;
    // Its definitions go first, while the handle can still answer their callbacks.
    {
        const Library ended = std::move(library->library);
    }
    delete library;
    return MST_OK;
}

mst_status mst_library_load(mst_library* library, const char* path) {
    return with_library(library, [&] { library->library.load(string_of(path, "path")); });
}

mst_status mst_library_load_memory(mst_library* library, const mst_file* files, size_t count) {
    return with_library(library, [&] { library->library.load(sources_of(files, count)); });
}

mst_status mst_library_load_from(mst_library* library, const char* const* names, size_t count, mst_read_fn read,
                                 void* user) {
    return with_library(library, [&] {
        need(read, "read");
        const std::vector<std::string> wanted = strings_of(names, count, "names");
        library->library.load_from(wanted, [&](const std::string& name) -> std::optional<std::string> {
            const void* bytes = nullptr;
            std::size_t size = 0;
            if (read(user, name.c_str(), &bytes, &size) != MST_OK) return std::nullopt;
            return contents_of(bytes, size);
        });
    });
}

mst_status mst_library_load_shipdata(mst_library* library, const char* path) {
    return with_library(library, [&] { library->library.load_shipdata(string_of(path, "path")); });
}

mst_status mst_library_load_shipdata_memory(mst_library* library, const mst_file* file) {
    return with_library(library, [&] { library->library.load_shipdata(source_of(need(file, "file"))); });
}

mst_status mst_library_load_kit(mst_library* library, const char* name) {
    return with_library(library, [&] { library->library.load_kit(text_of(name, "name")); });
}

mst_status mst_library_forget(mst_library* library, const char* path) {
    return with_library(library, [&] { library->library.forget(string_of(path, "path")); });
}

mst_status mst_library_refresh(mst_library* library, size_t* changed) {
    return with_library(library, [&] {
        need(changed, "changed");
        last_refreshed = library->library.refresh();
        *changed = last_refreshed.size();
    });
}

mst_status mst_last_refreshed(const char** out, size_t capacity, size_t* count) {
    return attempt([&] {
        ListOut(out, capacity, count).give(last_refreshed, [](const std::string& name) { return name.c_str(); });
    });
}

mst_status mst_library_add_flow(mst_library* library, const char* name, const char* start, const mst_flow_row* rows,
                                size_t count, mst_bool check_alert_level) {
    return with_library(library, [&] {
        std::vector<FlowRow> table;
        for (const mst_flow_row& row : items(rows, count, "rows"))
            table.push_back({string_of(row.child, "a row's child"), string_of(row.outcome, "a row's outcome"),
                             string_of(row.next, "a row's next"), row.ends != 0});
        library->library.add_flow(text_of(name, "name"), text_of(start, "start"), table,
                                  {.check_alert_level = check_alert_level != 0});
    });
}

mst_status mst_library_check(const mst_library* library, uint32_t rules, mst_diagnostic* out, size_t capacity,
                             size_t* count) {
    thread_local auto& keep = lasting<KeptText>([] {});
    return with_library(library, [&] {
        give_diagnostics(library->library.check(choice(rules, Rules::oolite, "rules")), {out, capacity, count}, keep);
    });
}

mst_status mst_library_names(const mst_library* library, const char* section, const char** out, size_t capacity,
                             size_t* count) {
    thread_local auto& names = lasting<std::vector<std::string>>([] {});
    return with_library(library, [&] {
        names = library->library.names(text_of(section, "section"));
        ListOut(out, capacity, count).give(names, [](const std::string& name) { return name.c_str(); });
    });
}

mst_status mst_library_remove(mst_library* library, const char* section, const char* name) {
    return with_library(library, [&] { library->library.remove(text_of(section, "section"), text_of(name, "name")); });
}

mst_status mst_library_to_json(const mst_library* library, const char* section, const char* name, char* out,
                               size_t capacity, size_t* size) {
    return with_library(library, [&] {
        give_text(library->library.to_json(text_of(section, "section"), text_of(name, "name")), out, capacity, size);
    });
}
