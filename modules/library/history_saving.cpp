module mindstack.library;

import mindstack.std;

// A History as bytes, which is how Python pickles a Library. Files travel as they were read, and are parsed again.
namespace mindstack {
namespace {

void write(Writer& out, const DiskPath& disk) {
    for (const std::string* text : {&disk.absolute, &disk.place, &disk.real}) out.write_text(*text);
}

void read(Reader& in, DiskPath& disk) {
    for (std::string* text : {&disk.absolute, &disk.place, &disk.real}) *text = in.read_text();
}

/// A new kind of State renumbers the sections, and old pickles hold these numbers. Any other section is written as the
/// next number, and then its name.
constexpr std::array<std::string_view, 12> numbered_sections{"machines", "brains",   "flows",   "states",
                                                             "tasks",    "packs",    "ladders", "archetypes",
                                                             "stimuli",  "factions", "scenes",  "vocabulary"};

void write(Writer& out, Section section) {
    const auto found = std::ranges::find(numbered_sections, name_of(section));
    out.write(static_cast<std::uint8_t>(found - numbered_sections.begin()));
    if (found == numbered_sections.end()) out.write_text(name_of(section));
}

void read(Reader& in, Section& section) {
    const auto number = in.next<std::uint8_t>();
    section = section_named(number < numbered_sections.size() ? numbered_sections.at(number) : in.read_text());
}

/// Writes each file where it is first mentioned, and from then on only its number. 0 is no file.
class FileWriter {
public:
    void operator()(Writer& out, const LoadedFile* file) {
        const auto [known, is_new] = numbers_.try_emplace(file, static_cast<std::uint32_t>(numbers_.size()));
        out.write(known->second);
        if (!is_new) return;
        out.write_text(file->name);
        out.write_text(file->bytes);
        write(out, file->disk);
        out.write(file->is_shipdata, file->is_lasting, file->is_in_folder);
    }

private:
    std::map<const LoadedFile*, std::uint32_t> numbers_{{nullptr, 0}};
};

Catalog definitions_in(const std::shared_ptr<const LoadedFile>& file) {
    Parsed parsed = parse({file});
    parsed.copied_kits.each([&](Section section, const std::string& name, const Definition& definition) {
        parsed.catalog.define(section, name, definition);
    });
    return std::move(parsed.catalog);
}

class FileReader {
public:
    struct Read {
        std::shared_ptr<const LoadedFile> file;
        Catalog catalog;
    };

    Read& operator()(Reader& in, bool holds_overrides) {
        const auto number = in.next<std::uint32_t>();
        if (number < files_.size()) return files_[number];
        auto file = std::make_shared<LoadedFile>();
        file->name = in.read_text();
        file->bytes = in.read_text();
        read(in, file->disk);
        in.read(file->is_shipdata, file->is_lasting, file->is_in_folder);
        Read& result = files_.emplace_back(Read{file});
        Diagnostics found;
        if (holds_overrides)
            result.catalog.read_overrides(plist::read(file->bytes, file->name).root, found);
        else if (!file->bytes.empty())
            result.catalog = definitions_in(file);
        return result;
    }

private:
    std::deque<Read> files_{Read{}};
};

} // namespace

std::vector<std::byte> History::save() const {
    Writer out;
    FileWriter write_file;
    const auto count = [&](const auto& items) { out.write(static_cast<std::uint32_t>(items.size())); };
    out.write(turns_);
    count(claims_);
    for (const auto& [key, claims] : claims_) {
        out.write_text(key.second);
        count(claims);
        for (const Claim& claim : claims) {
            out.write(claim.turn, claim.kind);
            write(out, claim.section);
            out.write(claim.is_lasting);
            write_file(out, claim.file.get());
        }
    }
    count(files_);
    for (const auto& entry : files_) {
        out.write(entry.second.turn);
        write_file(out, entry.second.file.get());
    }
    count(roots_);
    for (const auto& entry : roots_) {
        const Root& root = entry.second;
        out.write(root.turn, root.given.is_shipdata, root.given.mends_names);
        out.write_text(root.given.name);
        out.write_text(root.path);
        write(out, root.disk);
    }
    count(forgotten_);
    for (const auto& [path, turn] : forgotten_) {
        out.write_text(path);
        out.write(turn);
    }
    return {out.bytes().begin(), out.bytes().end()};
}

History History::restored(std::span<const std::byte> saved) const {
    const auto code_named = [&](Section section, const std::string& name) {
        if (const auto found = claims_.find(key_of(section, name)); found != claims_.end())
            for (const Claim& claim : found->second)
                if (claim.kind == Claim::Kind::defines && claim.section == section && !claim.file)
                    return claim.definition;
        Reader::fail(cat("no code is registered as '", name, '\''));
    };
    History history;
    Reader in(saved);
    FileReader read_file;
    in.read(history.turns_);
    for (auto keys = in.read_count(1); keys > 0; --keys) {
        const std::string name(in.read_text());
        for (auto claims = in.read_count(1); claims > 0; --claims) {
            Claim claim;
            in.read(claim.turn, claim.kind);
            read(in, claim.section);
            in.read(claim.is_lasting);
            const auto& [file, catalog] = read_file(in, claim.kind == Claim::Kind::varies);
            claim.file = file;
            if (claim.kind != Claim::Kind::removes)
                claim.definition = file ? catalog[claim.section].at(name) : code_named(claim.section, name);
            const Key key = key_of(claim.section, name);
            history.claims_[key].push_back(std::move(claim));
        }
    }
    for (auto files = in.read_count(1); files > 0; --files) {
        const auto turn = in.next<Turn>();
        auto& [file, catalog] = read_file(in, false);
        if (!file) Reader::fail("a file is missing");
        history.files_[file->id()] = {turn, file, catalog.remarks[file->name]};
    }
    for (auto roots = in.read_count(1); roots > 0; --roots) {
        Root root;
        in.read(root.turn, root.given.is_shipdata, root.given.mends_names);
        root.given.name = in.read_text();
        root.path = in.read_text();
        read(in, root.disk);
        history.roots_[{root.disk.absolute, root.given.is_shipdata}] = root;
    }
    for (auto paths = in.read_count(1); paths > 0; --paths) {
        const std::string path(in.read_text());
        in.read(history.forgotten_[path]);
    }
    return history;
}

} // namespace mindstack
