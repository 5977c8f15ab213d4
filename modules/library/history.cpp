module mindstack.library;

import mindstack.std;

namespace mindstack {
namespace {

/// The message for a path that no loaded file has, with the likeliest of their names.
std::string not_loaded(const std::string& path, const std::set<std::string>& names) {
    if (std::ranges::count(kit_names(), path) > 0 && !names.contains(path))
        return cat("no file or folder '", path, "' is loaded, and load_kit has not asked for the kit of that name; ",
                   "if a file asks for it, forget that file");
    const auto namesake = std::ranges::find_if(
        names, [&](const std::string& name) { return without_folders(name) == without_folders(path); });
    return cat("no file or folder '", path, "' is loaded",
               namesake != names.end() ? cat("; did you mean '", *namesake, "'?") : Suggestions().among(path, names));
}

/// As comparing ids would, without making them.
bool is_same_file(const LoadedFile& a, const LoadedFile& b) {
    return a.is_shipdata == b.is_shipdata && a.disk.place == b.disk.place && (a.is_on_disk() || a.name == b.name);
}

/// The key of the remarks about overrides that have lost their definition.
std::string idle_override(Section section, const std::string& name) {
    return cat("<overrides> ", static_cast<int>(section), ' ', name);
}

} // namespace

/// States of all kinds share their names, so all are filed under the first kind.
History::Key History::key_of(Section section, const std::string& name) {
    return {is_state(section) ? Section{} : section, name};
}

void History::enact(Section section, const std::string& name, Definition definition, Catalog& catalog) {
    catalog.remarks.erase(idle_override(key_of(section, name).first, name));
    catalog.define(section, name, std::move(definition));
}

void History::add(const std::string& name, Claim claim, Dropped& dropped) {
    std::vector<Claim>& claims = claims_[key_of(claim.section, name)];
    // A file that is read again keeps its turn, so it may lie below other claims.
    const auto is_later = [&](const Claim& other) { return other.turn > claim.turn; };
    if (!claims.empty() && claims.front().is_lasting && is_later(claims.front())) return;
    const auto is_replaced = [&](const Claim& other) {
        if (is_later(other)) return false;
        // All the versions of a file are forgotten together, so an older one could never come back.
        return claim.is_lasting ||
               (other.kind == Claim::Kind::defines && !other.is_lasting && is_same_file(*other.file, *claim.file));
    };
    for (Claim& other : claims)
        if (is_replaced(other)) dropped.push_back(std::move(other.definition));
    std::erase_if(claims, is_replaced);
    const auto above = std::ranges::find_if(claims, is_later);
    claims.insert(above, std::move(claim));
}

/// Lasting files all have names of their own, and vocabularies add up by name, so equal ones would pile up.
bool History::repeats_vocabulary(const std::string& name, const plist::Value& vocabulary) const {
    const auto text_of = [](const plist::Value& value) { return plist::write(value, plist::Format::openstep); };
    const auto is_same = [&](const auto& neighbor) {
        const Claim& claim = neighbor.second.back();
        return claim.section == Section::vocabulary && claim.is_lasting && claim.definition.value &&
               text_of(*claim.definition.value) == text_of(vocabulary);
    };
    const auto next = claims_.lower_bound(key_of(Section::vocabulary, name));
    if (next != claims_.end() && is_same(*next)) return true;
    auto previous = next;
    return next != claims_.begin() && is_same(*--previous);
}

void History::add(const Parsed& parsed, Turn turn, Catalog* catalog, Dropped& dropped) {
    const auto add_claim = [&](Section section, const std::string& name, const Definition& definition) {
        const auto& file = parsed.owners.at(definition.where.source);
        if (file->is_lasting && section == Section::vocabulary && repeats_vocabulary(name, *definition.value)) return;
        add(name, {turn, Claim::Kind::defines, section, file->is_lasting, file, definition}, dropped);
        if (catalog != nullptr) enact(section, name, definition, *catalog);
    };
    parsed.copied_kits.each(add_claim);
    parsed.catalog.each(add_claim);
    for (const auto& [kit, request] : parsed.kit_requests) add_claim(Section::kits, kit, request);
    for (const auto& file : parsed.files) {
        if (file->is_lasting) continue;
        Version& version = files_[file->id()];
        if (catalog != nullptr && version.file) catalog->remarks.erase(version.file->name);
        version = {turn, file};
        if (const auto found = parsed.catalog.remarks.find(file->name); found != parsed.catalog.remarks.end()) {
            version.remarks = found->second;
            if (catalog != nullptr) catalog->remarks[file->name] = found->second;
        } else if (!file->is_on_disk()) {
            // Nothing will be compared with its bytes, so they may go with its last definition.
            version.file = std::make_shared<const LoadedFile>(LoadedFile{{file->name}, {}, file->is_shipdata});
        }
    }
}

void History::load(std::span<const Given> sources, const Parsed& parsed, Catalog& catalog, Dropped& dropped) {
    ++turns_;
    for (const Given& given : sources) {
        if (!given.path || !can_be_read_again(*given.path)) continue;
        const Root root{turns_, given, disk_path(*given.path), absolute_path(*given.path)};
        roots_[{root.disk.absolute, given.is_shipdata}] = root;
    }
    add(parsed, turns_, &catalog, dropped);
}

void History::define(Section section, const std::string& name, Definition code, Catalog& catalog, Dropped& dropped) {
    add(name, {.turn = ++turns_, .section = section, .is_lasting = true, .definition = code}, dropped);
    enact(section, name, std::move(code), catalog);
}

void History::remove(Section section, const std::string& name, Catalog& catalog, Dropped& dropped) {
    add(name, {.turn = ++turns_, .kind = Claim::Kind::removes, .section = section, .is_lasting = true}, dropped);
    catalog.sections.at(static_cast<std::size_t>(section)).erase(name);
}

void History::vary(std::string_view overrides, Catalog& catalog) {
    const auto file = std::make_shared<const LoadedFile>(LoadedFile{{"<overrides>", std::string(overrides)}});
    Catalog changes;
    Diagnostics found;
    changes.read_overrides(plist::read(file->bytes, file->name).root, found);
    ++turns_;
    changes.each([&](Section section, const std::string& name, const Definition& change) {
        catalog.apply(section, name, change, found);
        claims_[key_of(section, name)].push_back({turns_, Claim::Kind::varies, section, false, file, change});
    });
    found.throw_if_failed();
}

void History::seal() {
    for (auto& entry : claims_)
        for (Claim& claim : entry.second) claim.is_lasting = claim.kind != Claim::Kind::varies;
    files_.clear();
}

void History::drop_files(const std::set<LoadedFile::Id>& ids) {
    for (auto& entry : claims_)
        std::erase_if(entry.second, [&](const Claim& claim) {
            return claim.kind == Claim::Kind::defines && !claim.is_lasting && ids.contains(claim.file->id());
        });
    std::erase_if(claims_, [](const auto& entry) { return entry.second.empty(); });
    for (const LoadedFile::Id& id : ids) files_.erase(id);
}

void History::forget(const std::string& path) {
    if (path.empty() || path.find('\0') != std::string::npos)
        throw Error(ErrorCode::invalid_argument, path.empty() ? "the path is empty" : "a path cannot hold a NUL");
    const DiskPath wanted = disk_path(path);
    const auto is_meant = [&](const std::string& name, const DiskPath& disk) {
        // A link to a file stands for itself, but a link to a folder for what is in it.
        return is_within(name, path) || is_within(disk.absolute, wanted.absolute) ||
               is_within(disk.place, wanted.place) || is_within(disk.place, cat(wanted.real, '/'));
    };
    const auto leave_out = [&](const DiskPath& disk) {
        for (const std::string& way : {disk.absolute, disk.place})
            forgotten_[way.substr(0, way.find_last_not_of('/') + 1)] = turns_;
    };
    std::set<LoadedFile::Id> ids;
    std::set<std::string> names;
    for (const auto& [id, version] : files_) {
        const LoadedFile& file = *version.file;
        names.insert(file.name);
        if (!is_meant(file.name, file.disk)) continue;
        ids.insert(id);
        if (!file.is_on_disk()) continue;
        leave_out(file.disk);
        leave_out(wanted);
    }
    const std::size_t roots = std::erase_if(roots_, [&](const auto& entry) {
        const Root& root = entry.second;
        return is_meant(root.given.name, root.disk) || (root.disk.real == wanted.real && is_folder(path));
    });
    if (ids.empty() && roots == 0) {
        const LoadedFile request{{name_of_request(path)}};
        if (!files_.contains(request.id())) throw Error(ErrorCode::invalid_argument, not_loaded(path, names));
        ids.insert(request.id());
    }
    drop_files(ids);
}

bool History::is_forgotten(std::string_view path, Turn loaded) const {
    for (std::size_t end = path.size(); end != std::string_view::npos; end = path.rfind('/')) {
        path = path.substr(0, end);
        if (const auto found = forgotten_.find(path); found != forgotten_.end() && found->second >= loaded) return true;
    }
    return false;
}

std::map<LoadedFile::Id, History::Version> History::read_disk() const {
    std::map<Turn, std::vector<Given>> loads;
    for (const auto& entry : roots_) {
        const Root& root = entry.second;
        // A disk that is not mounted must not empty the Library.
        if (!can_be_read_again(root.path))
            throw Error(ErrorCode::file, cat("cannot read '", root.path, "' again; if it is gone for good, forget it"));
        loads[root.turn].emplace_back(root.given).path = root.path;
    }
    std::map<LoadedFile::Id, Version> versions;
    for (const auto& [turn, sources] : loads) {
        const auto is_left_out = [&](const DiskPath& disk) {
            return is_forgotten(disk.absolute, turn) || is_forgotten(disk.place, turn);
        };
        for (const auto& file : read_given(sources, is_left_out)) versions[file->id()] = {turn, file};
    }
    return versions;
}

std::vector<std::string> History::refresh() {
    const std::map<LoadedFile::Id, Version> now = read_disk();
    std::set<std::string> changed;
    std::set<Turn> changed_loads;
    const auto note = [&](const Version& version) {
        changed.insert(version.file->name);
        changed_loads.insert(version.turn);
    };
    std::set<LoadedFile::Id> outdated;
    for (const auto& [id, old] : files_) {
        if (!old.file->is_on_disk() || now.contains(id)) continue;
        note(old);
        outdated.insert(id);
    }
    for (const auto& [id, version] : now) {
        const auto old = files_.find(id);
        if (old == files_.end() || old->second.turn != version.turn || old->second.file->bytes != version.file->bytes)
            note(version);
    }
    // Loading a file again leaves what only its older version defined.
    std::set<const LoadedFile*> defining;
    for (const auto& entry : claims_)
        for (const Claim& claim : entry.second)
            if (claim.file && claim.file->is_on_disk()) defining.insert(claim.file.get());
    for (const LoadedFile* file : defining)
        if (const auto version = now.find(file->id());
            version != now.end() && version->second.file->bytes != file->bytes)
            note(version->second);

    // All the files of a load are parsed again, since one may now clash with another.
    std::map<Turn, LoadedFiles> loads;
    for (const auto& [id, version] : now) {
        if (!changed_loads.contains(version.turn)) continue;
        loads[version.turn].push_back(version.file);
        outdated.insert(id);
    }
    drop_files(outdated);
    Dropped dropped;
    for (auto& [turn, files] : loads) {
        std::ranges::sort(files, {}, [](const auto& file) -> const std::string& { return file->name; });
        add(parse(std::move(files)), turn, nullptr, dropped);
    }
    return {changed.begin(), changed.end()};
}

void History::resolve(Catalog& catalog) const {
    for (const auto& entry : files_)
        if (const Version& version = entry.second; !version.remarks.empty())
            catalog.remarks[version.file->name] = version.remarks;
    // The overrides of a variant lie on top, and beneath them is the claim that counts.
    const auto first_override = [](const std::vector<Claim>& claims) {
        std::size_t above = claims.size();
        while (above > 0 && claims[above - 1].kind == Claim::Kind::varies) --above;
        return above;
    };
    std::set<Key> removed;
    for (const auto& [key, claims] : claims_) {
        const std::size_t above = first_override(claims);
        if (above == 0) continue;
        if (const Claim& claim = claims[above - 1]; claim.kind == Claim::Kind::defines)
            catalog.define(claim.section, key.second, claim.definition);
        else
            removed.insert(key);
    }
    lay_kits(catalog,
             [&](Section section, const std::string& name) { return removed.contains(key_of(section, name)); });
    Diagnostics found;
    for (const auto& [key, claims] : claims_) {
        const std::string& name = key.second;
        for (const Claim& change : std::span(claims).subspan(first_override(claims))) {
            if (catalog[change.section].contains(name))
                catalog.apply(change.section, name, change.definition, found);
            else
                catalog.remarks[idle_override(key.first, name)].push_back(
                    {change.definition.where, cat("the variant changes '", name, "', which is no longer among the ",
                                                  name_of(change.section), ", so that has no effect")});
        }
    }
    found.throw_if_failed();
}

std::optional<std::string> History::bytes_of(std::string_view name) const {
    for (const auto& entry : claims_)
        for (const Claim& claim : entry.second)
            if (claim.file && claim.file->name == name) return claim.file->bytes;
    return std::nullopt;
}

} // namespace mindstack
