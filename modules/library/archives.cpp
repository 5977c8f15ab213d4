module mindstack.library;

import mindstack.std;

// Loading a list of names, which may be a host's own choice or all that an archive holds.
namespace mindstack {
namespace {

constexpr std::string_view separators = "/\\";

bool is_folder_entry(std::string_view name) { return name.ends_with('/') || name.ends_with('\\'); }

/// The length of the folders that all the names start with. As with a loaded folder, those may be hidden.
std::size_t shared_folders(std::span<const std::string> names) {
    std::string_view shared = names.empty() ? std::string_view() : names.front();
    for (const std::string& name : names)
        while (!name.starts_with(shared)) shared.remove_suffix(1);
    return shared.find_last_of(separators) + 1;
}

/// Whether a tool has left it there: a hidden file, a file in a hidden folder, or a backup.
bool is_litter(std::string_view path) {
    if (path.ends_with('~') || path.ends_with(".bak") || path.ends_with(".orig")) return true;
    for (;;) {
        const std::string_view part = path.substr(0, path.find_first_of(separators));
        if (is_left_by_a_tool(part)) return true;
        if (part.size() == path.size()) return false;
        path.remove_prefix(part.size() + 1);
    }
}

/// Whether it cannot be a member of an archive, so that the host has chosen the folders that lead to it.
bool is_outside(std::string_view name) {
    return name.find_first_of("/\\~") == 0 || name.starts_with("..") || name.find(':') != std::string_view::npos;
}

/// Whether only its folder speaks against a file, as with ".mods/rat.plist".
bool is_only_in_hidden_folder(const SourceFile& file) {
    return !is_litter(without_folders(file.name)) && has_definitions_suffix(file.name) && mentions_our_keys(file.bytes);
}

/// Whether a file's content alone shows that it is meant for us. A broken dictionary may be, and so is reported.
bool seems_ours(const SourceFile& file) {
    try {
        const plist::Value root = plist::read(file.bytes, file.name, plist::Faults::kept).root;
        return root.find(global_state) != nullptr || root.find("mindstack") != nullptr;
    } catch (const Error&) {
        // Two braces open a template.
        return plist::opens_dictionary(file.bytes) && !file.bytes.starts_with("{{");
    }
}

} // namespace

void Definitions::load_from(std::span<const std::string> names,
                            const std::function<std::optional<std::string>(const std::string&)>& read) {
    const std::size_t start = shared_folders(names);
    std::vector<SourceFile> all, wanted, hidden;
    // A list with folders in it is an archive's.
    bool may_be_chosen = std::ranges::none_of(names, is_folder_entry);
    for (const std::string& name : names) {
        const bool is_unwanted =
            is_litter(is_outside(name) ? without_folders(name) : std::string_view(name).substr(start));
        if (is_folder_entry(name) || (is_unwanted && !may_be_chosen)) continue;
        std::optional<std::string> bytes = read(name);
        if (!bytes) throw Error(ErrorCode::file, cat("the host could not read '", name, '\''));
        SourceFile file{name, std::move(*bytes)};
        if (!is_unwanted && (has_definitions_suffix(name) || seems_ours(file))) wanted.push_back(file);
        if (is_unwanted && is_only_in_hidden_folder(file)) hidden.push_back(file);
        if (may_be_chosen) all.push_back(std::move(file));
    }
    // A host may give its files any names, so a list that loads whole is taken whole.
    if (may_be_chosen && all.size() > wanted.size()) {
        try {
            return load(all);
        } catch (const Error&) {
            if (wanted.empty()) throw;
        }
        // With no other litter it is likely the host's own list, where a typo must not make a file vanish.
        if (wanted.size() + hidden.size() == all.size())
            for (const SourceFile& file : hidden) Definitions().load(std::span(&file, 1));
    }
    load(wanted);
}

} // namespace mindstack
