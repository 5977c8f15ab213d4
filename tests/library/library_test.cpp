#include <filesystem>
#include <fstream>

#include "support/stage.hpp"

import mindstack.library;

BOOST_FIXTURE_TEST_SUITE(definitions, Stage)

BOOST_AUTO_TEST_CASE(a_failed_load_changes_nothing) {
    const auto before = library.names("machines");
    const std::array files{SourceFile{"good.plist", "{ GLOBAL = {}; }"},
                           SourceFile{"bad.plist", "{\n  GLOBAL = { ENTER = (a b); };\n}"}};
    const std::string error = refusal([&] { library.load(files); });
    CHECK_SAYS(error, "bad.plist:2:");
    CHECK_SAYS(error, "GLOBAL = { ENTER = (a b); };");
    BOOST_TEST(library.names("machines") == before);
    CHECK_REFUSES(start().spawn("good.plist"), "there is no archetype or State 'good.plist'");
}

BOOST_AUTO_TEST_CASE(a_removed_definition_no_longer_stands_in_the_way) {
    define("archetypes = { rat = {}; bat = { ai_type = missing; }; };");
    CHECK_REFUSES(start(), "missing");
    CHECK_REFUSES(library.remove("archetypes", "baat"), "did you mean 'bat'?");
    CHECK_REFUSES(library.remove("machines", "nullAI.plist"), "is built in");
    CHECK_REFUSES(library.remove("stimuli", "sound"), "is built in");
    library.remove("archetypes", "bat");
    const AgentId rat = start().spawn("rat");
    library.remove("archetypes", "rat");
    BOOST_TEST(world->stack(rat).size() == 1U);
    world->reload();
    BOOST_TEST(world->stack(rat).empty());
}

BOOST_AUTO_TEST_CASE(mistakes_in_a_definitions_file_are_located) {
    CHECK_REFUSES(
        define("archetypes = { rat = { neighbour_radius = 5; }; };"),
        "test.plist:1:41: error: unknown key 'neighbour_radius' in archetype 'rat'; did you mean 'neighbor_radius'?");
    CHECK_REFUSES(define("archetypes = { rat = { neighbor_radius = -5; }; };"),
                  "test.plist:1:59: error: 'neighbor_radius' must be a number from 0");
    CHECK_REFUSES(define("archtypes = {};"), "did you mean 'archetypes'?");
    CHECK_REFUSES(library.load_text("a.plist", "{ mindstack = 2; }"), "this release reads 'mindstack = 1'");
    CHECK_REFUSES(library.load_text("a.plist", "{ archetypes = {}; }"), "needs the key 'mindstack = 1'");
    CHECK_REFUSES(library.load_text("a.plist", "(a)"), "must be a dictionary");
}

BOOST_AUTO_TEST_CASE(linking_reports_every_unknown_name) {
    define("archetypes = { a = { ai_type = one; }; b = { ladder = two; }; c = { like = three; }; d = { tuning = { four "
           "= 1; }; }; };");
    const std::string error = refusal([&] { start(); });
    for (const char* name : {"'one'", "'two'", "'three'", "'four'"}) CHECK_SAYS(error, name);
}

BOOST_AUTO_TEST_CASE(one_load_may_not_define_a_name_twice_but_a_later_one_replaces_it) {
    const std::array files{SourceFile{"a/m.plist", "{ GLOBAL = { ENTER = (one); }; }"},
                           SourceFile{"b/m.plist", "{ GLOBAL = { ENTER = (two); }; }"}};
    CHECK_REFUSES(library.load(files), "'m.plist' is also defined at a/m.plist:1");
    library.load(std::span(files).first(1));
    start();
    library.load(std::span(files).last(1));
    world->spawn("m.plist");
    world->reload();
    world->spawn("m.plist");
    BOOST_TEST(commands() == "one, two");
}

BOOST_AUTO_TEST_CASE(a_folder_is_read_with_its_subfolders) {
    const auto folder = std::filesystem::temp_directory_path() /
                        ("mindstack tést " + std::to_string(reinterpret_cast<std::uintptr_t>(this)));
    std::filesystem::create_directories(folder / "AIs");
    std::ofstream(folder / "AIs/pirate.PLIST") << "\xef\xbb\xbf{\r\nGLOBAL = { ENTER = (arr); };\r\n}";
    std::ofstream(folder / "AIs/._pirate.plist") << "junk from a file manager";
    std::ofstream(folder / "notes.txt") << "not a definition";
    std::ofstream(folder / "shipdata.plist") << "{ cobra = { ai_type = pirate.plist; max_speed = 3; }; }";
    library.load(folder.string());
    std::filesystem::remove_all(folder);
    start().spawn("cobra");
    BOOST_TEST(commands() == "arr");
    CHECK_REFUSES(library.load(folder.string()), "tést");
}

BOOST_AUTO_TEST_CASE(the_host_can_read_the_files) {
    const auto read = [](const std::string& name) {
        return name == "m.plist" ? std::optional<std::string>("{ GLOBAL = {}; }") : std::nullopt;
    };
    CHECK_REFUSES(library.load_from(std::array<std::string, 2>{"m.plist", "n.plist"}, read),
                  "could not read 'n.plist'");
    library.load_from(std::array<std::string, 1>{"m.plist"}, read);
    BOOST_TEST(stack(start().spawn("m")) == "m.plist");
}

BOOST_AUTO_TEST_CASE(an_archetype_inherits_key_by_key) {
    double speed = 0;
    script("A", {.tuning = {{"speed", 1}, {"reach", 2}}}).enter = [&](auto& ctx) {
        speed = ctx.tuning("speed") * 10 + ctx.tuning("reach");
    };
    define(R"(archetypes = { base = { ai_type = A; values = { a = 1; b = 2; }; tags = (Old); tuning = { speed = 5; }; };
                             heir = { like = base; values = { b = 3; }; tags = (New); faction = f; }; plain = {}; };)");
    const AgentId heir = start().spawn("heir");
    BOOST_TEST(world->value(heir, "a") * 10 + world->value(heir, "b") == 13);
    BOOST_TEST((world->tags(heir) == std::vector{Symbol::of("New")} && world->faction(heir) == "f"));
    BOOST_TEST(speed == 52);
    BOOST_TEST(stack(world->spawn("plain")) == "nullAI.plist");
    define("archetypes = { base = { like = heir; }; };");
    CHECK_REFUSES(World{library}, "and so like itself");
}

BOOST_AUTO_TEST_CASE(shipdata_leaves_out_only_what_is_broken) {
    library.load_text("m.plist", "{ GLOBAL = {}; }");
    library.load_shipdata(SourceFile{
        "ships.plist",
        R"({ a = { ai_type = "m.plist"; name = A; }; b = { like_ship = a; }; c = { like_ship = b; ai_type = "x.js"; }; rock = {};
        orphan = { like_ship = gone; }; heir = { like_ship = orphan; }; loop = { like_ship = loop; }; mute = { ai_type = "gone.plist"; }; })"});
    BOOST_TEST(start().warnings().size() == 3U);
    for (const auto& [ship, expected] :
         {std::pair{"b", "m.plist"}, {"c", "nullAI.plist"}, {"rock", "nullAI.plist"}, {"mute", ""}})
        BOOST_TEST(stack(world->spawn(ship)) == expected);
    for (const char* ship : {"orphan", "heir", "loop"}) CHECK_REFUSES(world->spawn(ship), "there is no archetype");
    CHECK_SAYS(events(), "script: x.js");
}

BOOST_AUTO_TEST_CASE(a_variant_is_independent) {
    script("A");
    script("B");
    define("ladders = { l = { rungs = ({ state = A; }, { state = B; threshold = 5; }); }; }; archetypes = { a = { "
           "ladder = l; neighbor_radius = 1; }; };");
    World varied(library.variant("{ ladders = { l = { rungs = { 1 = { threshold = 7; }; }; }; }; archetypes = { a = { "
                                 "neighbor_radius = 2; }; }; }"));
    const ArchetypeInfo changed = varied.archetype(varied.spawn("a")), original = start().archetype(world->spawn("a"));
    BOOST_TEST((changed.thresholds.at(1) == 7 && changed.neighbor_radius == 2 && original.thresholds.at(1) == 5));
    CHECK_REFUSES(library.variant("{ ladders = { ll = {}; }; }"), "did you mean 'l'?");
    CHECK_REFUSES(library.variant("{ archetypes = { a = { radius = 2; }; }; }"), "unknown key 'radius'");
}

BOOST_AUTO_TEST_CASE(forgetting_a_file_brings_back_what_it_replaced) {
    library.load_text("game/m.plist", "{ GLOBAL = { ENTER = (game); }; }");
    define("machines = { m.plist = { GLOBAL = { ENTER = (mod); }; }; Idle = {}; extra = {}; };");
    start().spawn("m");
    library.forget("test.plist");
    world->reload();
    world->spawn("m");
    BOOST_TEST(commands() == "mod, game");
    BOOST_TEST(join(library.names("machines")) == "m.plist, nullAI.plist");
    BOOST_TEST(library.names("states") == Library().names("states"));
    CHECK_REFUSES(library.forget("test.plist"), "no file or folder 'test.plist' is loaded");
}

BOOST_AUTO_TEST_CASE(a_refresh_reads_changed_files_below_a_variants_overrides) {
    const auto folder = std::filesystem::temp_directory_path() /
                        ("mindstack refresh " + std::to_string(reinterpret_cast<std::uintptr_t>(this)));
    const std::string file = (folder / "m.plist").generic_string();
    std::filesystem::create_directories(folder);
    std::ofstream(file) << "{ GLOBAL = { ENTER = (old); }; }";
    library.load(folder.string());
    Library variant = library.variant("{ machines = { m.plist = { GLOBAL = { UPDATE = (varied); }; }; }; }");
    BOOST_TEST(variant.refresh().empty());
    std::ofstream(file) << "{ GLOBAL = { ENTER = (new; }; }";
    CHECK_REFUSES(variant.refresh(), "m.plist:1:26");
    CHECK_SAYS(variant.to_json("machines", "m.plist"), "old");
    std::ofstream(file) << "{ GLOBAL = { ENTER = (new); }; }";
    BOOST_TEST(join(variant.refresh()) == file);
    for (const char* command : {"new", "varied"}) CHECK_SAYS(variant.to_json("machines", "m.plist"), command);
    CHECK_SAYS(library.to_json("machines", "m.plist"), "old");
    CHECK_REFUSES(library.load(folder.string() + '\0'), "a path cannot hold a NUL");
    std::filesystem::remove_all(folder);
}

BOOST_AUTO_TEST_CASE(a_file_that_is_loaded_again_frees_its_older_version) {
    const auto load = [&] {
        library.load_text("m.plist", "{ GLOBAL = {}; }");
        return SharedCatalog::of(library)->copy()[Section::machines].at("m.plist").where.source;
    };
    const auto first = load();
    library.load_text("other/m.plist", "{ GLOBAL = {}; }");
    BOOST_TEST(first.use_count() > 1);
    load();
    BOOST_TEST(first.use_count() == 1);
}

BOOST_AUTO_TEST_CASE(a_registrar_notes_the_line_that_called_it) {
    struct Rest : Task {
        TaskStatus think(TaskContext& /*ctx*/) override { return TaskStatus::succeeded; }
    };
    const std::uint32_t line = __LINE__ + 1;
    TaskRegistrar<Rest>(library, "rest");
    StateRegistrar<State>(library, "Rest");
    const Catalog catalog = SharedCatalog::of(library)->copy();
    BOOST_TEST(catalog[Section::tasks].at("rest").options.file == __FILE__);
    BOOST_TEST(catalog[Section::tasks].at("rest").options.line == line);
    BOOST_TEST(catalog[Section::states].at("Rest").options.line == line + 1);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(kits, Stage)

BOOST_AUTO_TEST_CASE(a_kit_is_loaded_by_name_and_can_be_forgotten) {
    const auto before = library.names("archetypes");
    CHECK_REFUSES(library.load_kit("stelth"), "there is no kit 'stelth'; the kits are: stealth");
    library.load_kit("stealth");
    library.load_kit("stealth");
    BOOST_TEST(library.names("archetypes").size() > before.size());
    library.forget("stealth");
    BOOST_TEST(library.names("archetypes") == before);
}

BOOST_AUTO_TEST_CASE(a_kit_lies_beneath_the_file_that_asks_and_those_before_it) {
    library.load_text("early.plist", "{ mindstack = 1; archetypes = { guard = { think_interval = 2; }; }; }");
    const std::string mine = library.to_json("archetypes", "guard");
    library.load_text("late.plist", "{ mindstack = 1; kits = (stealth); }");
    BOOST_TEST(library.names("kits") == std::vector<std::string>{"stealth"});
    BOOST_TEST(library.to_json("archetypes", "guard") == mine);
}

BOOST_AUTO_TEST_SUITE_END()
