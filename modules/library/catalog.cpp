module mindstack.library;

import mindstack.std;

namespace mindstack {
namespace {

constexpr int format_version = 1;

/// Reports the first key or text that is past its limit.
bool is_too_long(const std::string& key, const Location& where, const plist::Value& value, Diagnostics& found) {
    if (key.size() > max_key_bytes)
        found.error(where, cat("a name has at most ", max_key_bytes, " bytes, and this one has ", key.size()));
    else if (value.text.size() > max_text_bytes)
        found.error(value.where, cat("a text in a definition has at most ", max_text_bytes, " bytes, and this one has ",
                                     value.text.size()));
    else
        return std::ranges::any_of(value.items,
                                   [&](const plist::Value& item) { return is_too_long({}, {}, item, found); }) ||
               std::ranges::any_of(value.entries, [&](const plist::Entry& entry) {
                   return is_too_long(entry.key, entry.where, entry.value, found);
               });
    return true;
}

void check(Section section, const std::string& name, const plist::Value& value, Diagnostics& found) {
    switch (section) {
    case Section::brains: read_brain(name, value, found); break;
    case Section::flows: read_flow(name, value, found); break;
    case Section::packs: read_pack(name, value, found); break;
    case Section::ladders: read_ladder(name, value, found); break;
    case Section::archetypes: check_archetype(name, value, found); break;
    case Section::stimuli: read_stimulus(name, value, found); break;
    case Section::factions: check_faction(name, value, found); break;
    case Section::vocabulary: Vocabulary().read(value, found); break;
    // A machine's mistakes depend on the rules, and a scene is its host's to read.
    default: plist::read_entries(value, cat('\'', name, '\''), found);
    }
}

void add(Catalog& catalog, Section section, const std::string& name, Definition definition, Diagnostics& found) {
    if (name.empty()) return found.error(definition.where, "a definition needs a name");
    // A vocabulary's name is a path, and a machine's may be its file's.
    if (is_too_long(section == Section::vocabulary ? "" : name, definition.where, *definition.value, found)) return;
    if (section == Section::machines && !is_utf8(name))
        return found.error(definition.where, "the file's name is the machine's, and is not UTF-8; rename the file");
    for (std::size_t other = 0; other < section_names.size(); ++other) {
        const auto rival = static_cast<Section>(other);
        if (rival != section && !(is_state(rival) && is_state(section))) continue;
        if (const auto earlier = catalog[rival].find(name); earlier != catalog[rival].end())
            found.error(definition.where, cat('\'', name, "' is also defined at ", earlier->second.where.brief(),
                                              "; rename one, or load them one after the other to let the later win"));
    }
    check(section, name, *definition.value, found);
    catalog.define(section, name, std::move(definition));
}

/// Calls `visit` for each definition of a definitions file.
void each_definition(const plist::Value& root, Diagnostics& found,
                     const std::function<void(Section, const plist::Entry&)>& visit) {
    const plist::Fields fields(root, "a definitions file", found,
                               {"mindstack", "vocabulary", "machines", "brains", "packs", "flows", "ladders",
                                "archetypes", "stimuli", "factions", "scenes"});
    for (std::size_t section = 0; section < section_names.size(); ++section) {
        const auto which = static_cast<Section>(section);
        if (which == Section::states || which == Section::tasks || which == Section::vocabulary) continue;
        for (const plist::Entry& entry : fields.entries(section_names.at(section))) visit(which, entry);
    }
}

std::shared_ptr<const plist::Value> shared(const plist::Value& value) {
    return std::make_shared<const plist::Value>(value);
}

} // namespace

void Catalog::define(Section section, const std::string& name, Definition definition) {
    // Destroying code runs the host's, which may call the Library, so what is replaced goes last.
    ByName<Definition>::node_type replaced = sections.at(static_cast<std::size_t>(section)).extract(name);
    for (std::size_t other = 0; is_state(section) && is_state(static_cast<Section>(other)) && !replaced; ++other)
        replaced = sections.at(other).extract(name);
    sections.at(static_cast<std::size_t>(section)).emplace(name, std::move(definition));
}

void Catalog::read_file(const std::string& name, const plist::Value& root, Diagnostics& found) {
    const plist::Value* const version = root.find("mindstack");
    if (version == nullptr) {
        for (const std::string_view section : section_names)
            if (const plist::Value* misplaced = root.find(section);
                misplaced != nullptr && root.find("GLOBAL") == nullptr)
                return found.error(misplaced->where,
                                   cat("a file with '", section,
                                       "' needs the key 'mindstack = 1'; without it, it is read as one machine"));
        const std::string machine(without_folders(name));
        if (!root.is_dictionary())
            return found.error(root.where, cat('\'', machine, "' must be a dictionary, not ", describe(root.kind), "; ",
                                               taken_for_a_machine));
        return add(*this, Section::machines, machine,
                   {.where = root.where, .value = shared(root), .is_whole_file = true}, found);
    }
    if (parse_number(version->text) != format_version)
        return found.error(version->where, cat("this release reads 'mindstack = ", format_version,
                                               "', and no other version of the format"));
    each_definition(root, found, [&](Section section, const plist::Entry& entry) {
        add(*this, section, entry.key, {entry.where, shared(entry.value)}, found);
    });
    if (const plist::Value* vocabulary = root.find("vocabulary"))
        add(*this, Section::vocabulary, name, {vocabulary->where, shared(*vocabulary)}, found);
}

void Catalog::read_shipdata(const std::string& name, const plist::Value& root, Diagnostics& found) {
    for (const plist::Entry& ship : plist::read_entries(root, "shipdata", found)) {
        plist::Value archetype{.kind = plist::Kind::dictionary, .where = ship.value.where};
        Diagnostics faults;
        Location where = ship.where;
        if (ship.key.empty()) faults.error(where, "it has no name");
        for (const plist::Entry& entry : plist::read_entries(ship.value, "it", faults)) {
            const bool is_read = entry.key == "ai_type" || entry.key == "like_ship";
            if (!is_read || faults.failed()) continue;
            if (!plist::read_name(entry.value, cat('\'', entry.key, '\''), faults)) where = entry.value.where;
            archetype.entries.push_back({entry.key == "ai_type" ? "ai_type" : "like", entry.where, entry.value});
        }
        if (faults.failed() || is_too_long(ship.key, ship.where, archetype, faults))
            remarks[name].push_back({where, cat("ship '", ship.key, "' is left out: ", faults.all().front().message)});
        else
            add(*this, Section::archetypes, ship.key,
                {.where = ship.where, .value = shared(archetype), .is_ship = true}, found);
    }
}

void Catalog::read_overrides(const plist::Value& overrides, Diagnostics& found) {
    if (const plist::Value* vocabulary = overrides.find("vocabulary"))
        found.error(vocabulary->where, "a variant cannot change the vocabulary; load one into it");
    each_definition(overrides, found, [&](Section section, const plist::Entry& change) {
        if (!is_too_long(change.key, change.where, change.value, found))
            sections.at(static_cast<std::size_t>(section))[change.key] = {change.where, shared(change.value)};
    });
}

void Catalog::apply(Section section, const std::string& name, const Definition& change, Diagnostics& found) {
    auto& definitions = sections.at(static_cast<std::size_t>(section));
    const auto original = definitions.find(name);
    if (original == definitions.end()) {
        return found.error(change.where, cat("there is no '", name, "' among the ",
                                             section_names.at(static_cast<std::size_t>(section)),
                                             found.suggestions().among(name, definitions)));
    }
    plist::Value changed = *original->second.value;
    plist::overlay(changed, *change.value);
    check(section, name, changed, found);
    original->second.value = shared(changed);
}

SharedCatalog::SharedCatalog() : history_(std::make_shared<History>()) {}

Catalog SharedCatalog::copy() const {
    const std::lock_guard lock(mutex_);
    return catalog_;
}

void SharedCatalog::edit(const std::function<void(Catalog&)>& change) {
    const std::lock_guard lock(mutex_);
    change(catalog_);
    // The old Blueprints are destroyed only once they are out of reach, as in `define`.
    const auto outdated = std::exchange(blueprints_, {});
}

void SharedCatalog::edit(const std::function<void(Catalog&, History&)>& change) {
    edit([&](Catalog& catalog) {
        if (std::exchange(is_history_shared_, false)) history_ = std::make_shared<History>(*history_);
        change(catalog, *history_);
    });
}

void SharedCatalog::revise(const std::function<bool(History&)>& change) {
    const std::lock_guard lock(mutex_);
    auto history = std::make_shared<History>(*history_);
    if (!change(*history)) return;
    Catalog resolved;
    history->resolve(resolved);
    edit([&](Catalog& catalog) {
        catalog.sections.swap(resolved.sections);
        catalog.remarks.swap(resolved.remarks);
        history_.swap(history);
    });
}

std::shared_ptr<const History> SharedCatalog::history() const {
    const std::lock_guard lock(mutex_);
    is_history_shared_ = true;
    return history_;
}

void SharedCatalog::adopt(const SharedCatalog& other) {
    std::unique_lock lock(other.mutex_);
    Catalog copy = other.catalog_;
    std::shared_ptr<History> history = other.history_;
    other.is_history_shared_ = true;
    lock.unlock();
    edit([&](Catalog& catalog) {
        std::swap(catalog, copy);
        is_history_shared_ = true;
        history_.swap(history);
    });
}

void SharedCatalog::read(const std::function<void(const Catalog&)>& reader) const {
    const std::lock_guard lock(mutex_);
    reader(catalog_);
}

std::shared_ptr<const Blueprint> SharedCatalog::blueprint(Rules rules) {
    const std::lock_guard lock(mutex_);
    auto& cached = blueprints_.at(static_cast<std::size_t>(rules));
    if (!cached) {
        Diagnostics found;
        const std::shared_ptr<Blueprint> linked = link(catalog_, rules, found);
        found.throw_if_failed();
        linked->warnings = found.without_codes();
        cached = linked;
    }
    return cached;
}

} // namespace mindstack
