module mindstack.library;

import mindstack.std;

namespace mindstack {
namespace {

std::string mended(std::string_view name) {
    std::string text;
    while (!name.empty()) {
        std::size_t length = 1;
        while (length <= 4 && !is_utf8(name.substr(0, length))) ++length;
        text += length <= 4 ? name.substr(0, length) : "?";
        name.remove_prefix(length <= 4 ? length : 1);
    }
    return text;
}

void read_definitions(const std::string& name, const plist::Value& root, Parsed& parsed, Diagnostics& found) {
    Catalog& catalog = kit_copied_by(name).empty() ? parsed.catalog : parsed.copied_kits;
    catalog.read_file(name, root, found);
    for (const auto& [kit, request] : catalog[Section::kits])
        if (request.where.source == root.where.source) parsed.kit_requests.emplace_back(kit, request);
}

} // namespace

std::vector<std::string> files_at(const std::string& path) {
    if (!is_folder(path)) return {path};
    std::vector<std::string> files;
    ReachedFiles reached;
    for (const std::string& name : files_below(path))
        if (reached.is_new(joined(path, name))) files.push_back(joined(path, name));
    return files;
}

LoadedFiles read_given(std::span<const Given> sources, const std::function<bool(const DiskPath&)>& unwanted) {
    LoadedFiles files;
    ReachedFiles reached;
    const auto add = [&](const Given& given, LoadedFile file) {
        file.is_shipdata = given.is_shipdata || is_shipdata(file.name);
        file.is_lasting = given.is_lasting;
        files.push_back(std::make_shared<const LoadedFile>(std::move(file)));
    };
    const auto read = [&](const Given& given, std::string name, const std::string& path, bool is_in_folder) {
        LoadedFile file{{std::move(name)}};
        if (is_in_folder || can_be_read_again(path)) {
            file.disk = disk_path(path);
            if (!reached.is_new(path) || (unwanted && unwanted(file.disk))) return;
        }
        file.bytes = plist::read_file(path);
        file.is_in_folder = is_in_folder;
        add(given, std::move(file));
    };
    for (const Given& given : sources) {
        if (!given.path)
            add(given, {{given.name, given.bytes}});
        else if (given.is_shipdata || !is_folder(*given.path))
            read(given, given.name, *given.path, false);
        else
            for (const std::string& name : files_below(*given.path))
                read(given, joined(given.name, given.mends_names ? mended(name) : name), joined(*given.path, name),
                     true);
    }
    return files;
}

bool mentions_our_keys(std::string_view text) {
    return text.find(global_state) != std::string_view::npos || text.find("mindstack") != std::string_view::npos;
}

Error with_doubt(const Error& refusal, const SourceFile& file) {
    std::string letters = file.bytes;
    std::erase(letters, '\0'); // UTF-16 has one beside each.
    if (refusal.code() != ErrorCode::definition || refusal.diagnostics().empty() || is_shipdata(file.name) ||
        mentions_our_keys(letters))
        return refusal;
    std::vector<Diagnostic> causes(refusal.diagnostics().begin(), refusal.diagnostics().end());
    causes.front().message += cat("; ", taken_for_a_machine);
    return {refusal.code(), std::move(causes)};
}

Parsed parse(LoadedFiles files) {
    Parsed parsed;
    Diagnostics found;
    std::vector<Diagnostic> errors;
    std::set<std::string> taken;
    for (const auto& file : files) {
        try {
            const plist::Document document =
                plist::read(file->bytes, file->name, file->is_shipdata ? plist::Faults::kept : plist::Faults::refused);
            // Only a machine takes its name from its file, so any other that is linked under two names counts once.
            const bool has_sections = !file->is_shipdata && document.root.find("mindstack") != nullptr;
            if (has_sections && file->is_on_disk() && !taken.insert(file->disk.real).second) continue;
            parsed.owners[document.root.where.source] = file;
            if (!document.remarks.empty()) parsed.catalog.remarks[file->name] = document.remarks;
            if (file->is_shipdata)
                parsed.catalog.read_shipdata(file->name, document.root, found);
            else
                read_definitions(file->name, document.root, parsed, found);
        } catch (const Error& unreadable) {
            if (unreadable.diagnostics().empty()) throw;
            if (files.size() == 1) throw file->is_in_folder ? with_doubt(unreadable, *file) : unreadable;
            const Error doubted = with_doubt(unreadable, *file);
            errors.insert(errors.end(), doubted.diagnostics().begin(), doubted.diagnostics().end());
        }
    }
    if (!errors.empty()) {
        errors.insert(errors.end(), found.all().begin(), found.all().end());
        throw Error(ErrorCode::definition, std::move(errors));
    }
    found.throw_if_failed();
    parsed.files = std::move(files);
    return parsed;
}

} // namespace mindstack
