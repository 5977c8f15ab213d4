module mindstack.library;

import mindstack.std;

namespace mindstack {
namespace {

// What every World needs, with or without the stock definitions.
constexpr std::string_view essentials = R"({
    mindstack = 1;
    machines = { "nullAI.plist" = { GLOBAL = { UPDATE = ("pauseAI: 3600"); }; }; };
    stimuli = { sound = { weight = 5; }; sight = { weight = 5; }; alarm = { weight = 30; }; enemy = { weight = 40; }; };
})";

bool is_essential(std::string_view section, std::string_view name) {
    static const plist::Value root = plist::read(essentials, std::string(built_in_source)).root;
    const plist::Value* const definitions = root.find(section);
    return name == null_machine || (definitions != nullptr && definitions->find(name) != nullptr);
}

void define(SharedCatalog& shared, Section section, std::string_view name, Definition code) {
    History::Dropped dropped;
    shared.edit([&](Catalog& catalog, History& history) {
        history.define(section, std::string(name), std::move(code), catalog, dropped);
    });
}

void require(bool holds, std::string_view name, std::string_view what) {
    if (name.empty() || !is_utf8(name)) throw Error(ErrorCode::invalid_argument, "a name must be UTF-8, and not empty");
    if (!holds) throw Error(ErrorCode::invalid_argument, cat('\'', name, "' needs ", what));
}

void add_code(SharedCatalog& shared, Section section, std::string_view name, Factory factory, CodeOptions options,
              BatchCallback batch = {}) {
    require(factory.create_instance && factory.size > 0 && std::has_single_bit(factory.alignment) &&
                factory.size % factory.alignment == 0,
            name, "a function that creates it, and a size that is a multiple of its alignment");
    require(std::ranges::all_of(options.tuning,
                                [](const auto& key) { return !key.first.empty() && is_finite(key.second); }),
            name, "a name and a finite default for each tuning key");
    const Location where{std::make_shared<const Source>(Source{options.file}), options.line};
    define(shared, section, name,
           {.where = where, .factory = std::move(factory), .options = std::move(options), .batch = std::move(batch)});
}

void add_callback(SharedCatalog& shared, std::string_view name, Catalog::Callback command) {
    require(command.callback || command.batch, name, "a callback");
    require(name == "*" || is_command_name(name), name,
            "to be letters, digits and '_', with a colon at the end if it takes an argument");
    shared.edit([&](Catalog& catalog) {
        const auto replaced = catalog.commands.extract(std::string(name)); // It goes last; see Catalog::define.
        catalog.commands.emplace(std::string(name), std::move(command));
    });
}

plist::Value dictionary(std::vector<plist::Entry> entries = {}) {
    return {.kind = plist::Kind::dictionary, .entries = std::move(entries)};
}
plist::Entry entry(std::string_view key, plist::Value value) { return {std::string(key), {}, std::move(value)}; }
plist::Value word(std::string_view text) { return {.text = std::string(text)}; }

} // namespace

const std::shared_ptr<SharedCatalog>& SharedCatalog::of(const Definitions& definitions) { return definitions.catalog_; }

std::shared_ptr<const plist::Value> scene_as_written(const Definitions& library, std::string_view name) {
    std::shared_ptr<const plist::Value> value;
    SharedCatalog::of(library)->read([&](const Catalog& catalog) {
        const auto& scenes = catalog[Section::scenes];
        if (const auto found = scenes.find(name); found != scenes.end()) value = found->second.value;
    });
    return value;
}

void load_given(const Definitions& library, std::span<const Given> sources) {
    // The files are parsed apart, and only then added, so that a load succeeds whole or changes nothing.
    const Parsed parsed = parse(read_given(sources));
    History::Dropped dropped;
    SharedCatalog::of(library)->amend(!parsed.kit_requests.empty(), [&](Catalog& catalog, History& history) {
        history.load(sources, parsed, catalog, dropped);
    });
}

void restore_history(const Definitions& library, std::span<const std::byte> saved) {
    SharedCatalog::of(library)->revise([&](History& history) {
        history = history.restored(saved);
        return true;
    });
}

CodeOptions written_at(CodeOptions options, const char* file, std::uint32_t line) {
    if (options.file.empty()) {
        options.file = file;
        options.line = line;
    }
    return options;
}

Definitions::Definitions() : catalog_(std::make_shared<SharedCatalog>()) {
    load_given(*this, std::array{Given{
                          .name = std::string(built_in_source), .bytes = std::string(essentials), .is_lasting = true}});
}
Definitions::Definitions(Definitions&&) noexcept = default;
Definitions& Definitions::operator=(Definitions&&) noexcept = default;
Definitions::~Definitions() = default;

void Definitions::load(const std::string& path) { load_given(*this, std::array{Given{.name = path, .path = path}}); }

void Definitions::load(std::span<const SourceFile> files) {
    std::vector<Given> sources;
    for (const SourceFile& file : files) sources.push_back({file.name, file.bytes});
    load_given(*this, sources);
}

void Definitions::load_text(std::string name, std::string bytes) {
    load_given(*this, std::array{Given{std::move(name), std::move(bytes)}});
}

void Definitions::load_shipdata(const std::string& path) {
    load_given(*this, std::array{Given{.name = path, .path = path, .is_shipdata = true}});
}

void Definitions::load_shipdata(const SourceFile& file) {
    load_given(*this, std::array{Given{.name = file.name, .bytes = file.bytes, .is_shipdata = true}});
}

void Definitions::load_kit(std::string_view name) { load(std::array{request_for_kit(name)}); }

void Definitions::forget(const std::string& path) {
    catalog_->revise([&](History& history) {
        history.forget(path);
        return true;
    });
}

std::vector<std::string> Definitions::refresh() {
    std::vector<std::string> changed;
    catalog_->revise([&](History& history) {
        changed = history.refresh();
        return !changed.empty();
    });
    return changed;
}

void Definitions::add_state(std::string_view name, Factory factory, CodeOptions options) {
    add_code(*catalog_, Section::states, name, std::move(factory), std::move(options));
}

void Definitions::add_task(std::string_view name, Factory factory, CodeOptions options) {
    add_code(*catalog_, Section::tasks, name, std::move(factory), std::move(options));
}

void Definitions::add_flow(std::string_view name, std::string_view start, std::span<const FlowRow> rows,
                           FlowOptions options) {
    require(!start.empty(), name, "a first child");
    ByName<ByName<plist::Value>> tables{{std::string(start), {}}};
    for (const FlowRow& row : rows) {
        require(!row.child.empty() && (row.ends || !row.next.empty()), name,
                "a child in each row, and a next one unless the row ends the Flow");
        if (!row.ends) tables.try_emplace(row.next);
        tables[row.child][row.outcome] = row.ends ? dictionary({entry("end", word(row.next))}) : word(row.next);
    }
    plist::Value children = dictionary();
    for (const auto& [child, table] : tables) {
        plist::Value& outcomes = children.entries.emplace_back(entry(child, dictionary())).value;
        for (const auto& [outcome, next] : table) outcomes.entries.push_back(entry(outcome, next));
    }
    const auto flow = std::make_shared<const plist::Value>(
        dictionary({entry("start", word(start)), entry("children", children),
                    entry("check_alert_level", word(options.check_alert_level ? "true" : "false"))}));
    Diagnostics found;
    check_definition(Section::flows, name, *flow, found);
    found.throw_if_failed();
    define(*catalog_, Section::flows, name, {.value = flow});
}

void Definitions::add_command(std::string_view name, CommandCallback callback, CommandOptions options) {
    add_callback(*catalog_, name, {.callback = std::move(callback), .thread_safe = options.thread_safe});
}

void Definitions::add_batched_command(std::string_view name, BatchCallback callback, CommandOptions options) {
    add_callback(*catalog_, name, {.thread_safe = options.thread_safe, .batch = std::move(callback)});
}

void Definitions::add_batched_state(std::string_view name, BatchCallback callback, CodeOptions options,
                                    const char* file, std::uint32_t line) {
    require(static_cast<bool>(callback), name, "a callback");
    add_code(*catalog_, Section::states, name, {sizeof(State), alignof(State), StateRegistrar<State>::create_instance},
             written_at(std::move(options), file, line), std::move(callback));
}

void Definitions::add_input(std::string_view name, InputCallback callback, InputOptions options) {
    require(static_cast<bool>(callback), name, "a callback");
    catalog_->edit([&](Catalog& catalog) {
        const auto replaced = catalog.inputs.extract(std::string(name));
        catalog.inputs.emplace(std::string(name),
                               HostInput{std::move(callback), options.takes_target, options.thread_safe});
    });
}

void Definitions::remove(std::string_view section, std::string_view name) {
    const auto which = static_cast<std::size_t>(section_named(section));
    if (is_essential(section, name))
        throw Error(ErrorCode::invalid_argument, cat('\'', name, "' is built in; it can be replaced, but not removed"));
    History::Dropped dropped;
    catalog_->amend(false, [&](Catalog& catalog, History& history) {
        const auto& definitions = catalog.sections.at(which);
        if (!definitions.contains(name))
            throw Error(ErrorCode::invalid_argument,
                        cat("there is no '", name, "' among the ", section, Suggestions().among(name, definitions)));
        history.remove(static_cast<Section>(which), std::string(name), catalog, dropped);
    });
}

std::vector<Diagnostic> Definitions::check(Rules rules) const {
    Diagnostics found;
    catalog_->read([&](const Catalog& catalog) { link(catalog, rules, found); });
    return found.without_codes();
}

std::vector<std::string> Definitions::names(std::string_view section) const {
    std::vector<std::string> names;
    catalog_->read([&](const Catalog& catalog) {
        for (const auto& definition : catalog[section_named(section)]) names.push_back(definition.first);
    });
    return names;
}

std::string Definitions::to_json(std::string_view section, std::string_view name) const {
    std::string json;
    catalog_->read([&](const Catalog& catalog) {
        const auto& definitions = catalog[section_named(section)];
        const auto found = definitions.find(name);
        if (found == definitions.end() || !found->second.value)
            throw Error(ErrorCode::invalid_argument, cat("no file defines '", name, "' among the ", section));
        json = plist::write(*found->second.value, plist::Format::json);
    });
    return json;
}

void Definitions::copy_with(const Definitions& other, std::string_view overrides) {
    SharedCatalog copy;
    copy.adopt(*other.catalog_);
    if (!overrides.empty()) copy.edit([&](Catalog& catalog, History& history) { history.vary(overrides, catalog); });
    catalog_->adopt(copy);
}

} // namespace mindstack
