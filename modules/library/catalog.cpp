module mindstack.library;

import mindstack.std;

namespace mindstack {
namespace {

constexpr int format_version = 1;

/// Of all the sections, those in which a definition of this one can have a rival.
auto sharing_names_with(Section section, auto sections) {
    return is_state(section) ? sections.first(state_kinds.size())
                             : sections.subspan(static_cast<std::size_t>(section), 1);
}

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

void add(Catalog& catalog, Section section, const std::string& name, Definition definition, Diagnostics& found) {
    if (name.empty()) return found.error(definition.where, "a definition needs a name");
    // A vocabulary's name is a path, and a machine's may be its file's.
    if (is_too_long(section == Section::vocabulary ? "" : name, definition.where, *definition.value, found)) return;
    if (const KindDescriptor* kind = kind_of(section); kind != nullptr && kind->objection_to_name != nullptr)
        if (const std::string_view reason = kind->objection_to_name(name); !reason.empty())
            return found.error(definition.where, std::string(reason));
    if (const Definition* earlier = catalog.rival_of(section, name))
        found.error(definition.where, cat('\'', name, "' is also defined at ", earlier->where.brief(),
                                          "; rename one, or load them one after the other to let the later win"));
    check_definition(section, name, *definition.value, found);
    catalog.define(section, name, std::move(definition));
}

/// Calls `visit` for each definition of a definitions file.
void each_definition(const plist::Value& root, Diagnostics& found,
                     const std::function<void(Section, const plist::Entry&)>& visit) {
    const std::vector<Section> sections = sections_of_files();
    std::vector<std::string_view> keys{"mindstack", "kits", "vocabulary"};
    for (const Section section : sections) keys.push_back(name_of(section));
    keys.emplace_back("$schema"); // It is for editors.
    const plist::Fields fields(root, "a definitions file", found, keys);
    for (const Section section : sections)
        for (const plist::Entry& entry : fields.entries(name_of(section))) visit(section, entry);
}

std::shared_ptr<const plist::Value> shared(const plist::Value& value) {
    return std::make_shared<const plist::Value>(value);
}

} // namespace

const ByName<Definition>& Catalog::of(const KindDescriptor& kind) const { return (*this)[section_named(kind.section)]; }

const ByName<Definition>& Catalog::shared_by(const KindDescriptor& kind) const {
    static const ByName<Definition> none;
    return kind.shared.name.empty() ? none : (*this)[section_named(kind.shared.name)];
}

const Definition* Catalog::rival_of(Section section, std::string_view name) const {
    for (const ByName<Definition>& definitions : sharing_names_with(section, std::span(sections)))
        if (const auto found = definitions.find(name); found != definitions.end()) return &found->second;
    return nullptr;
}

void Catalog::define(Section section, const std::string& name, Definition definition) {
    // Destroying code runs the host's, which may call the Library, so what is replaced goes last.
    ByName<Definition>::node_type replaced;
    for (ByName<Definition>& definitions : sharing_names_with(section, std::span(sections)))
        if (!replaced) replaced = definitions.extract(name);
    sections.at(static_cast<std::size_t>(section)).emplace(name, std::move(definition));
}

void Catalog::read_file(const std::string& name, const plist::Value& root, Diagnostics& found) {
    const plist::Value* const version = root.find("mindstack");
    if (version == nullptr) {
        // A machine could always have a state with the name of a section that came after the first release.
        for (const std::string_view section : section_names)
            if (const plist::Value* misplaced = root.find(section);
                misplaced != nullptr && root.find(global_state) == nullptr && section != name_of(Section::curves) &&
                (section != name_of(Section::kits) || !misplaced->is_dictionary()))
                return found.error(misplaced->where,
                                   cat("a file with '", section,
                                       "' needs the key 'mindstack = 1'; without it, it is read as one machine"));
        const std::string machine(without_folders(name));
        if (auto definition = machine_in_file(machine, root, found))
            add(*this, Section::machines, machine, std::move(*definition), found);
        return;
    }
    if (parse_number(version->text) != format_version)
        return found.error(version->where, cat("this release reads 'mindstack = ", format_version,
                                               "', and no other version of the format"));
    each_definition(root, found, [&](Section section, const plist::Entry& entry) {
        add(*this, section, entry.key, {entry.where, shared(entry.value)}, found);
    });
    if (const plist::Value* vocabulary = root.find("vocabulary"))
        add(*this, Section::vocabulary, name, {vocabulary->where, shared(*vocabulary)}, found);
    if (const plist::Value* kits = root.find("kits")) ask_for_kits(*kits, *this, found);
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
        found.error(vocabulary->where, "a variant cannot change the vocabulary; load another vocabulary into the "
                                       "variant, or for a world value change 'scenes.NAME.world_values'");
    if (const plist::Value* kits = overrides.find("kits"))
        found.error(kits->where, "a variant cannot ask for a kit; load the kit into the variant");
    each_definition(overrides, found, [&](Section section, const plist::Entry& change) {
        if (!is_too_long(change.key, change.where, change.value, found))
            sections.at(static_cast<std::size_t>(section))[change.key] = {change.where, shared(change.value)};
    });
}

void Catalog::apply(Section section, const std::string& name, const Definition& change, Diagnostics& found) {
    auto& definitions = sections.at(static_cast<std::size_t>(section));
    const auto original = definitions.find(name);
    if (original == definitions.end()) {
        return found.error(change.where, cat("there is no '", name, "' among the ", name_of(section),
                                             found.suggestions().among(name, definitions)));
    }
    plist::Value changed = *original->second.value;
    plist::overlay(changed, *change.value);
    check_definition(section, name, changed, found);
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

void SharedCatalog::amend(bool asks_for_kits, const std::function<void(Catalog&, History&)>& change) {
    const std::lock_guard lock(mutex_);
    if (!asks_for_kits && catalog_[Section::kits].empty()) return edit(change);
    revise([&](History& history) {
        Catalog scratch = catalog_;
        change(scratch, history);
        return true;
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
