module;
#include <range/v3/view/map.hpp>
module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.library;
import :analysis;

// Reads the files, links them, and runs the rules.
namespace mindstack {
namespace linting {
namespace {

using plist::Value;

/// Of all the definitions of one run, which are held at once; an archive may inflate to far more.
constexpr std::size_t max_kept_values = 4'000'000;
/// Each round links everything again.
constexpr int max_rounds = 100;
/// A file's findings stop there.
constexpr std::size_t max_leniencies = 1000;

struct File {
    std::string name;
    std::string machine_name; ///< That of its machine, if it is one.
    Catalog catalog;
    std::vector<std::pair<std::string, Mention>> ship_machines;
    std::vector<Diagnostic> leniencies;
    bool is_unread = false;
    bool is_pending = false; ///< It is to be checked, and has not been yet.
};

bool is_same(const Value& a, const Value& b) {
    return a.kind == b.kind && a.text == b.text && std::ranges::equal(a.items, b.items, is_same) &&
           std::ranges::equal(a.entries, b.entries, [](const plist::Entry& x, const plist::Entry& y) {
               return x.key == y.key && is_same(x.value, y.value);
           });
}

/// `unnamed` is the number of levels of keys, from here down, that a finding's `where` leaves out.
void check_keys(const Value& value, const std::string& path, int unnamed, Report& report) {
    // It is copied for each key below, so it is cut short.
    const auto path_to = [&](const std::string& key) {
        return path.size() + key.size() > 4 * max_key_bytes ? path : cat(path, path.empty() ? "" : ".", key);
    };
    std::map<std::string_view, const plist::Entry*> by_key;
    if (!value.shadowed.empty())
        for (const plist::Entry& entry : value.entries) by_key.emplace(entry.key, &entry);
    for (const plist::Entry& lost : value.shadowed) {
        if (!report.wants(lost.where)) return;
        const plist::Entry& kept = *by_key.at(lost.key);
        const std::string earlier = lost.where.line == 0 ? "earlier" : cat("on line ", lost.where.line);
        report.warning(Rule::duplicate_key, kept.where, path_to(lost.key),
                       cat('\'', lost.key, "' is also ", earlier,
                           is_same(lost.value, kept.value) ? ", with the same value; remove one"
                                                           : ", whose value is lost; merge the two"));
    }
    for (const Value& item : value.items) check_keys(item, path, 0, report);
    for (const plist::Entry& entry : value.entries) {
        const bool omits_name = unnamed == 1 && labels_omit_name(entry.key) && value.find("mindstack") != nullptr;
        check_keys(entry.value, unnamed > 0 ? path : path_to(entry.key), omits_name ? 1 : 0, report);
    }
}

/// Its values are the machines for the game's roles.
bool is_role_map(std::string_view file) { return without_folders(file) == "autoAImap.plist"; }

/// Whether it is one of the game's own files that name machines.
bool is_about_ships(std::string_view file) {
    return is_shipdata(file) || without_folders(file) == "shipdata-overrides.plist" || is_role_map(file);
}

void read_ships(File& file, const Value& root, Diagnostics& found) {
    if (is_role_map(file.name)) {
        for (const plist::Entry& role : plist::read_entries(root, "the map of roles", found))
            if (const Mention machine = plist::read_name(role.value, "a role's machine", found))
                file.ship_machines.emplace_back(role.key, machine);
        return;
    }
    // The rest of a ship is the game's, and may be `like` one of the game's own.
    Catalog ships;
    ships.read_shipdata(file.name, root, found);
    for (const auto& [where, message] : ships.remarks[file.name]) found.warning(where, message);
    for (const auto& [name, ship] : ships[Section::archetypes])
        if (const Value* machine = ship.value->find("ai_type"); machine != nullptr && !machine->text.empty())
            file.ship_machines.emplace_back(name, Mention{machine->text, machine->where});
}

void check_room(const SourceFile& source, const Value& root, std::size_t& kept_values) {
    kept_values += plist::weight(root);
    if (kept_values > max_kept_values)
        throw Error(ErrorCode::limit, cat("with '", without_folders(source.name), "' the files hold more than ",
                                          max_kept_values, " values, which is the limit; lint fewer at a time"));
}

File read_file(const SourceFile& source, bool is_checked, Report& report, std::size_t& kept_values) {
    File file{.name = source.name, .machine_name = std::string(without_folders(source.name)), .is_pending = is_checked};
    plist::Document document;
    try {
        document = plist::read(source.bytes, source.name,
                               is_about_ships(file.name) ? plist::Faults::kept : plist::Faults::refused);
    } catch (const Error& refusal) {
        file.is_unread = true;
        if (!is_checked) return file;
        report.watch(file.name, nullptr);
        const Rule rule = refusal.code() == ErrorCode::limit ? Rule::unreadable : Rule::syntax;
        const Error doubted = with_doubt(refusal, source);
        for (const Diagnostic& cause : doubted.diagnostics()) report.add(rule, cause, "");
        if (refusal.diagnostics().empty()) report.add(rule, {.file = file.name, .message = refusal.what()}, "");
        return file;
    }
    const Value& root = document.root;
    Diagnostics found(report.suggestions);
    for (const auto& [where, message] : document.remarks) found.warning(where, message);
    if (is_about_ships(file.name)) {
        read_ships(file, root, found);
    } else {
        check_room(source, root, kept_values);
        file.catalog.read_file(file.name, root, found);
    }
    if (!is_checked) return file;
    report.watch(file.name, root.where.source);
    file.leniencies = std::move(document.leniencies);
    for (const Location& at : document.missing_semicolons)
        if (file.leniencies.size() <= max_leniencies)
            file.leniencies.push_back(diagnose(Severity::warning, at,
                                               "a ';' is missing after the last entry; Oolite complains of that with "
                                               "GNUstep, and refuses the file on a Mac"));
    check_keys(root, "", root.find("mindstack") != nullptr ? 1 : 0, report);
    const Owners owners(file.catalog);
    for (const Diagnostic& mistake : found.all())
        report.add(Rule::bad_definition, mistake, owners.at(mistake.file, mistake.line, mistake.column));
    return file;
}

void add_strings(const Value& value, Names& names) {
    if (value.is_string()) names.insert(value.text);
    for (const Value& item : value.items) add_strings(item, names);
    for (const plist::Entry& entry : value.entries) add_strings(entry.value, names);
}

/// Defines what the host says it has, so that linking finds it. What is in `opaque_machines` is not known either.
void add_host(Project& project, Names opaque_machines) {
    Catalog& catalog = project.catalog;
    Vocabulary vocabulary;
    Diagnostics found;
    for (const Definition& definition : catalog[Section::vocabulary] | ranges::views::values) {
        vocabulary.read(*definition.value, found);
        if (const Value* facts = definition.value->find("lint")) project.host.read(*facts, found);
    }
    for (const Diagnostic& mistake : found.all()) project.report.add(Rule::bad_definition, mistake, "");
    for (const std::string& name : vocabulary.inputs)
        catalog.inputs.try_emplace(name, HostInput{[](const InputBatch&, std::span<float>) {}});
    for (const std::string& name : project.host.machines)
        (name.ends_with(".js") ? project.scripts : opaque_machines).insert(name);

    const auto is_defined = [&](const std::string& name) { return catalog.rival_of(Section::states, name) != nullptr; };
    for (const std::string& name : opaque_machines)
        if (!is_defined(name)) catalog.define(Section::machines, name, {.value = std::make_shared<const Value>()});
    for (const std::string& name : project.host.states)
        if (!is_defined(name)) catalog.define(Section::states, name, {});
    for (const Definition& scene : catalog[Section::scenes] | ranges::views::values)
        add_strings(*scene.value, project.sent_by_others);
    project.sent = project.sent_by_others;
}

void check_scenes(Project& project, const LintOptions& options) {
    std::optional<Definitions> library;
    for (const auto& [name, scene] : project.catalog[Section::scenes]) {
        if (!options.check_scene || !project.report.wants(scene.where)) continue;
        if (!library)
            SharedCatalog::of(library.emplace())->edit([&](Catalog& catalog) {
                catalog = project.catalog;
                // An actor may be a State that the host's code registers.
                for (const std::string& mention : project.mentions)
                    if (project.sent.contains(mention) && catalog.rival_of(Section::states, mention) == nullptr)
                        catalog.define(Section::states, mention, {});
            });
        try {
            options.check_scene(*library, name);
        } catch (const Error& refusal) {
            for (const Diagnostic& mistake : refusal.diagnostics())
                project.report.add(Rule::bad_definition, mistake, name);
            if (refusal.diagnostics().empty())
                project.report.error(Rule::bad_definition, scene.where, name, refusal.what());
        }
    }
}

void run_rules(Project& project, const LintOptions& options) {
    Diagnostics found(project.report.suggestions);
    project.blueprint = link(project.catalog, Rules::standard, found, LinkPurpose::outlining);
    Diagnostics already_found;
    project.vocabulary = read_vocabulary(project.catalog, already_found);
    if (project.blueprint->states.empty()) throw Error(ErrorCode::limit, found.all().back().message);
    outline_units(project);
    project.owners = Owners(project.catalog);
    for (const CodedDiagnostic& mistake : found.all())
        project.relay(mistake, Rule::bad_definition, project.owners.at(mistake.file, mistake.line, mistake.column));
    check_machines(project, options.strict);
    check_handlers(project);
    check_options(project);
    check_children(project);
    check_ties(project);
    check_stalls(project, options.strict);
    check_names(project);
    check_neighbors(project);
    check_lingering_tasks(project);
    check_scenes(project, options);
}

/// The name by which the game finds an AI: its path below the folder AIs, or else the last part.
std::string name_in_game(std::string_view file) {
    const std::string path = cat('/', file);
    const std::size_t folder = path.rfind("/AIs/");
    const std::string below = folder == path.npos ? "" : path.substr(folder + 5), lowered = lowercase(below);
    const bool is_above_expansion = lowered.find(".oxp/") != path.npos || lowered.find(".oxz/") != path.npos;
    return below.empty() || is_above_expansion ? std::string(without_folders(file)) : below;
}

bool has_oolite_vocabulary(const Catalog& catalog) {
    HostFacts host;
    Diagnostics reported_later;
    for (const Definition& vocabulary : catalog[Section::vocabulary] | ranges::views::values)
        if (const Value* facts = vocabulary.value->find("lint")) host.read(*facts, reported_later);
    return host.is_oolite;
}

void name_machines_as_the_game_does(std::vector<File>& files) {
    for (File& file : files) {
        auto& machines = file.catalog.sections.at(static_cast<std::size_t>(Section::machines));
        auto machine = machines.extract(file.machine_name);
        file.machine_name = name_in_game(file.name);
        if (!machine) continue;
        machine.key() = file.machine_name;
        machines.insert(std::move(machine));
    }
}

/// Checks the pending files. One that defines a name of an earlier one stays pending, and has its turn later.
void check_round(const Catalog& library, std::vector<File>& files, const LintOptions& options, Report& report) {
    Project project{.report = report, .mentions = {options.allow.begin(), options.allow.end()}, .catalog = library};
    const auto define_in = [](Catalog& catalog) {
        return [&catalog](Section section, const std::string& name, const Definition& definition) {
            catalog.define(section, name, definition);
        };
    };
    Catalog checked_own, checked_copies;
    Names unread;
    std::vector<File*> chosen;
    std::vector<std::tuple<std::string, Location, Location>> clashes;
    for (File& file : files) {
        if (file.is_unread) unread.insert(file.machine_name);
        // The copy of a kit lies beneath the other files, so it does not clash with them.
        Catalog& checked = kit_copied_by(file.name).empty() ? checked_own : checked_copies;
        file.catalog.each(define_in(project.catalog));
        if (!file.is_unread && !is_about_ships(file.name)) project.files.emplace(without_folders(file.name));
        if (!file.is_pending) continue;
        const std::size_t earlier = clashes.size();
        file.catalog.each([&](Section section, const std::string& name, const Definition& definition) {
            if (const Definition* rival = checked.rival_of(section, name); rival != nullptr && section != Section::kits)
                clashes.emplace_back(name, definition.where, rival->where);
        });
        if (clashes.size() != earlier) continue;
        file.catalog.each(define_in(checked));
        chosen.push_back(&file);
    }
    checked_copies.each(define_in(project.catalog));
    checked_own.each(define_in(project.catalog));
    lay_kits(project.catalog);
    for (const SourceFile& file : options.context)
        if (file.name.ends_with(".js")) project.scripts.insert(name_in_game(file.name));

    add_host(project, std::move(unread));
    // In the game, expansions replace each other's files on purpose.
    if (!project.host.is_oolite)
        for (const auto& [name, at, rival] : clashes)
            report.warning(Rule::duplicate_definition, at, name,
                           cat('\'', name, "' is also defined at ", rival.brief(), ", so one load cannot have both"));
    for (const File& file : files)
        if (file.is_pending) report.set_watched(file.name, false);
    for (const File* file : chosen) report.set_watched(file->name, true);
    run_rules(project, options);
    for (File* file : chosen) {
        for (const auto& [ship, machine] : file->ship_machines) project.check_machine_name(machine, ship);
        if (project.host.is_oolite && file->catalog[Section::vocabulary].empty())
            for (const Diagnostic& form : file->leniencies) report.add(Rule::not_portable, form, "");
        file->is_pending = false;
        report.set_watched(file->name, false);
    }
}

} // namespace

void HostFacts::read(const Value& value, Diagnostics& found) {
    const plist::Fields fields(value, "the vocabulary's 'lint'", found,
                               {"oolite", "machines", "states", "entered_states", "retired_messages", "senders",
                                "word_counts", "answers", "activities", "tasks", "events", "failures", "important",
                                "important_at_start", "final", "pushes", "returning_machines"});
    habits.read(fields, found);
    is_oolite = fields.flag("oolite", is_oolite);
    for (const auto& [key, names] : {std::pair{"machines", &machines},
                                     {"states", &states},
                                     {"retired_messages", &retired_messages},
                                     {"senders", &senders}})
        for (const Mention& name : fields.names(key)) names->insert(name.name);
    for (const plist::Entry& machine : fields.entries("entered_states"))
        for (const Mention& state : plist::read_names(machine.value, "the entered states", found))
            entered_states[machine.key].insert(state.name);
    for (const plist::Entry& command : fields.entries("word_counts"))
        word_counts[command.key] =
            static_cast<std::size_t>(plist::read_number(command.value, "a word count", found, plist::a_count));
}

} // namespace linting

std::vector<Finding> lint(const Definitions& library, std::span<const SourceFile> files, const LintOptions& options) {
    using namespace linting;
    Report report(options.ignore);
    Names checked;
    for (const SourceFile& file : files) checked.insert(file.name);
    std::vector<File> read;
    std::size_t kept_values = 0;
    for (const SourceFile& file : options.context)
        if (!checked.contains(file.name) && !file.name.ends_with(".js"))
            read.push_back(read_file(file, false, report, kept_values));
    for (const SourceFile& file : files)
        if (checked.erase(file.name) != 0) read.push_back(read_file(file, true, report, kept_values));
    const Catalog base = SharedCatalog::of(library)->copy();
    if (has_oolite_vocabulary(base) ||
        std::ranges::any_of(read, [](const File& file) { return has_oolite_vocabulary(file.catalog); }))
        name_machines_as_the_game_does(read);
    for (int round = 0; round < max_rounds && std::ranges::any_of(read, &File::is_pending); ++round)
        check_round(base, read, options, report);
    for (const File& file : read) {
        if (!file.is_pending) continue;
        report.set_watched(file.name, true);
        report.add(Rule::unreadable,
                   {.file = file.name,
                    .message = cat("it is not checked, since at most ", max_rounds,
                                   " files that define one name are; lint it apart")},
                   "");
    }
    return std::move(report).finish();
}

} // namespace mindstack
