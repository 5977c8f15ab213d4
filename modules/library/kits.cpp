module mindstack.library;

import mindstack.std;

namespace mindstack {
namespace {

struct EmbeddedFile {
    std::string_view name, bytes;

    std::string_view kit() const { return name.substr(0, name.find('/')); }
};

// It defines `embedded_files`, in order of name; see embed-kits.cmake.
#include "embedded_kits.inc"

/// A vocabulary goes by the name of its file, and a file of the user's may have the name of one of a kit's.
constexpr std::string_view vocabulary_mark = "<kit> ";

bool is_kit(std::string_view name) { return std::ranges::count(embedded_files, name, &EmbeddedFile::kit) > 0; }

std::string no_such_kit(std::string_view name) {
    std::string known;
    for (const std::string& kit : kit_names()) known += cat(known.empty() ? "" : ", ", kit);
    return cat("there is no kit '", name, "'; the kits are: ", known);
}

void require_kit(std::string_view name) {
    if (!is_kit(name)) throw Error(ErrorCode::invalid_argument, no_such_kit(name));
}

std::string_view file_of(const Definition& definition) {
    return definition.where.source ? std::string_view(definition.where.source->name) : "";
}

bool is_stock(const Definition& definition) {
    return file_of(definition) == stock_source || file_of(definition) == built_in_source;
}

bool holds_copy(const Catalog& catalog, std::string_view kit) {
    bool holds = false;
    catalog.each([&](Section section, const std::string& /*name*/, const Definition& definition) {
        holds = holds || (section != Section::kits && kit_copied_by(file_of(definition)) == kit);
    });
    return holds;
}

Catalog read_kit(std::string_view kit) {
    LoadedFiles files;
    for (SourceFile& file : kit_files(kit))
        files.push_back(std::make_shared<const LoadedFile>(LoadedFile{std::move(file)}));
    return parse(std::move(files)).catalog;
}

/// Whether a dictionary has that key, or a list that item.
bool declares(const plist::Value& names, std::string_view name) {
    return names.find(name) != nullptr || names.text == name ||
           std::ranges::count(names.items, name, &plist::Value::text) > 0;
}

/// Vocabularies add up, and may not disagree, so the kit's gives way where the user's has the same name.
void give_way(plist::Value& vocabulary, const plist::Value& users) {
    for (plist::Entry& part : vocabulary.entries) {
        const plist::Value* const theirs = users.find(part.key);
        if (theirs == nullptr) continue;
        if (part.key == "constants") {
            // It stays declared here, since the world values beside it may start at it.
            for (plist::Entry& constant : part.value.entries)
                if (const plist::Value* number = theirs->find(constant.key)) constant.value = *number;
        } else if (part.key == "world_values" || part.key == "aliases") {
            std::erase_if(part.value.entries, [&](const plist::Entry& it) { return declares(*theirs, it.key); });
            std::erase_if(part.value.items, [&](const plist::Value& it) { return declares(*theirs, it.text); });
        }
    }
}

/// Makes the vocabularies of the kits, built in or copied, agree with all the others.
void reconcile_vocabularies(Catalog& catalog) {
    auto& vocabularies = catalog.sections.at(static_cast<std::size_t>(Section::vocabulary));
    const auto is_of_a_kit = [&](const std::string& file) {
        return file.starts_with(vocabulary_mark) || catalog[Section::kits].contains(kit_copied_by(file));
    };
    for (auto& [file, definition] : vocabularies) {
        if (!is_of_a_kit(file)) continue;
        plist::Value agreeing = *definition.value;
        for (const auto& [other, users] : vocabularies)
            if (!is_of_a_kit(other)) give_way(agreeing, *users.value);
        definition.value = std::make_shared<const plist::Value>(std::move(agreeing));
    }
}

} // namespace

std::vector<std::string> kit_names() {
    std::set<std::string> names;
    for (const EmbeddedFile& file : embedded_files) names.emplace(file.kit());
    return {names.begin(), names.end()};
}

std::vector<SourceFile> kit_files(std::string_view kit) {
    require_kit(kit);
    std::vector<SourceFile> files;
    for (const EmbeddedFile& file : embedded_files)
        if (file.kit() == kit) files.push_back({std::string(file.name), std::string(file.bytes)});
    return files;
}

std::string kit_copied_by(std::string_view file) {
    const auto drop_last_part = [&] {
        file.remove_suffix(std::min(file.size(), without_folders(file).size() + 1));
        return without_folders(file);
    };
    const std::string_view folder = drop_last_part();
    return is_kit(folder) && drop_last_part() == name_of(Section::kits) ? std::string(folder) : "";
}

void lay_kits(Catalog& catalog, const std::function<bool(Section, const std::string&)>& is_removed) {
    if (catalog[Section::kits].empty()) return;
    for (const std::string& kit : kit_names()) {
        if (!catalog[Section::kits].contains(kit) || holds_copy(catalog, kit)) continue;
        const Catalog content = read_kit(kit);
        content.each([&](Section section, const std::string& written, const Definition& definition) {
            const std::string name = section == Section::vocabulary ? cat(vocabulary_mark, written) : written;
            if (section == Section::kits || (is_removed && is_removed(section, name))) return;
            const Definition* const rival = catalog.rival_of(section, name);
            if (rival == nullptr || is_stock(*rival)) catalog.define(section, name, definition);
        });
        catalog.remarks.insert(content.remarks.begin(), content.remarks.end());
    }
    reconcile_vocabularies(catalog);
}

void ask_for_kits(const plist::Value& names, Catalog& catalog, Diagnostics& found) {
    for (const auto& [kit, where] : plist::read_names(names, "'kits'", found)) {
        if (is_kit(kit))
            catalog.define(Section::kits, kit,
                           {where, std::make_shared<const plist::Value>(plist::Value{.text = kit})});
        else
            found.error(where, no_such_kit(kit));
    }
}

std::string name_of_request(std::string_view kit) { return cat("<kit ", kit, '>'); }

SourceFile request_for_kit(std::string_view kit) {
    require_kit(kit);
    return {name_of_request(kit), cat("{ mindstack = 1; kits = (\"", kit, "\"); }")};
}

} // namespace mindstack
