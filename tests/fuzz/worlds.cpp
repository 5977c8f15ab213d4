// Definitions and saves: each is refused and changes nothing, or else gives a World that runs and can be saved.
#include <cstring>

#include "targets.hpp"

#include "support/crowd.hpp"
import mindstack.core;
import mindstack.sandbox;

namespace fuzz {
namespace {

std::span<const std::byte> bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }
std::string text_of(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Gives false if `act` throws an Error, which must have one of the codes, or be that of a limit.
template <class Act>
bool accepts(ErrorCode code, Act act) {
    try {
        act();
        return true;
    } catch (const Error& refusal) {
        require(refusal.code() == code || refusal.code() == ErrorCode::limit, "a refusal has the right code",
                refusal.what());
        require(is_utf8(refusal.what()), "a message is UTF-8", refusal.what());
        return false;
    }
}

void look_inside(World& world) {
    const std::vector<AgentId> agents = world.agents();
    for (const AgentId agent : std::span(agents).first(std::min<std::size_t>(agents.size(), 12))) {
        require(is_utf8(world.why(agent)), "an explanation is UTF-8");
        world.explain(agent);
        world.tasks(agent);
        for (const NodeInfo& node : world.running_nodes(agent))
            require(is_utf8(world.text(node.path)), "a node's path is UTF-8");
        world.neighbors(agent);
        world.seen(agent);
        for (const StateInfo& state : world.stack(agent)) world.text(state.activity);
    }
    world.open_host_tasks();
    for (const Event& event : world.drain_events(8))
        require(is_utf8(event.to_string()), "an event is UTF-8", event.to_string());
}

void require_saveable(const Library& library, const World& world) {
    const World copy = World::load(library, world.save());
    const auto difference = world.first_difference(copy);
    require(!difference, "a World is the same after saving and loading", difference.value_or(""));
}

/// Plays the host for some ticks.
void play(World& world, std::span<const std::string> messages) {
    Random random{1};
    for (const double dt : {0.0, 0.125, 0.3, 0.125, 7.0}) {
        for (const Command& row : world.drain_commands())
            if (row.kind == CommandKind::task_start && random.below(2) == 0) world.finish_task(row.task);
        for (const Query& query : world.drain_queries()) world.answer_queries(std::array{query.id}, std::array{1.0F});
        if (const std::vector<AgentId> agents = world.agents(); !agents.empty() && dt > 0) {
            const auto pick = [&](const auto& list) { return list[random.below(std::uint32_t(list.size()))]; };
            world.set_enemy(pick(agents), pick(agents));
            world.set_alert_level(pick(agents), 30 * random.fraction());
            world.make_sound({1, 1, 0}, 50);
            for (const AgentId agent : agents) world.post(agent, pick(messages), {.subject = pick(agents)});
        }
        // The tick may meet the World's limit on neighbors.
        accepts(ErrorCode::limit, [&] { world.tick(dt); });
    }
}

void play(const Library& library, Sandbox& run) {
    for (int step = 0; step < 6; ++step) run.step();
    for (const StoryLine& line : run.story()) require(is_utf8(line.text), "a story is UTF-8", line.text);
    run.recording();
    require(Sandbox(library, run.save()).summary() == run.summary(), "a Sandbox is the same after saving and loading");
}

// Definitions

std::vector<SourceFile> files_in(std::string_view input) {
    std::vector<SourceFile> files;
    for (std::string name = "inputAI.plist";;) {
        const std::size_t end = input.find('\f'), start = input.find('\n', end);
        if (end != 0) files.push_back({name, std::string(input.substr(0, end))});
        if (start == input.npos) return files;
        name = input.substr(end + 1, start - end - 1);
        if (!is_utf8(name)) return files;
        input.remove_prefix(start + 1);
    }
}

/// The words in capitals, which are likely to be messages that the machines handle.
std::vector<std::string> messages_in(std::string_view text) {
    constexpr std::string_view capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ_";
    std::vector<std::string> messages{"HIT"};
    for (std::size_t at = 0, end = 0; (at = text.find_first_of(capitals, end)) != text.npos;) {
        end = std::min(text.find_first_not_of(capitals, at), text.size());
        if (end - at > 1) messages.emplace_back(text.substr(at, end - at));
    }
    return messages;
}

void spawn_and_play(const Library& library, const Library& stock, World& world, std::string_view input) {
    world.start_tracing(256);
    world.spawn({}, {.position = {2, 0, 0}, .tags = {"Landmark"}});
    for (const char* section : {"archetypes", "machines", "brains", "flows", "trees"}) {
        const std::vector<std::string> known = stock.names(section);
        for (const std::string& name : library.names(section)) {
            if (world.agent_count() >= 12 || (std::ranges::count(known, name) != 0 && input.find(name) == input.npos))
                continue;
            const auto place = static_cast<float>(world.agent_count());
            accepts(ErrorCode::invalid_argument, [&] { world.spawn(name, {.position = {-place, place / 4, 0}}); });
        }
    }
    play(world, messages_in(input));
    look_inside(world);
    require_saveable(library, world);
}

// Saves

void put(std::string& bytes, std::size_t at, std::uint64_t number) { std::memcpy(&bytes[at], &number, sizeof number); }

void reseal_world(std::string& bytes, std::size_t start, std::size_t size) {
    constexpr std::size_t header = 32;
    if (size < header) return;
    put(bytes, start + 16, size - header);
    put(bytes, start + 24, checksum(bytes_of(bytes).subspan(start + header, size - header)));
}

const Library& crowd() {
    static const Library library = crowd_library();
    return library;
}

World small_crowd(std::uint64_t seed, int ticks) {
    World world(
        crowd(),
        {.seed = seed, .rules = seed % 2 == 0 ? Rules::standard : Rules::oolite, .buffered_queries = seed % 4 < 2});
    Meddler host(world, seed, 3);
    if (seed % 3 == 0) world.spawn("guard", {.key = seed + 1, .route = {{1, 0, 0}, {0, 2, 0}}});
    if (seed % 3 == 1) world.spawn("ranger", {.position = {1, 1, 0}, .key = seed + 1});
    for (int tick = 0; tick < ticks; ++tick) host.step(world);
    return world;
}

void load_world(std::string bytes) {
    reseal_world(bytes, 0, bytes.size());
    static const std::vector<std::byte> before = small_crowd(100, 5).save();
    World world = World::load(crowd(), before, {.save_limits = Settings{}});
    const std::uint64_t hash = world.state_hash();
    const bool is_group = bytes.size() > 12 && bytes[12] == 1;
    bool key_in_use = false;
    const bool loaded = accepts(ErrorCode::bad_save, [&] {
        try {
            is_group ? void(world.import_agents(bytes_of(bytes))) : void(world.load_in_place(bytes_of(bytes)));
        } catch (const Error& refusal) {
            key_in_use = std::string_view(refusal.what()).find("is in use") != bytes.npos;
            if (!key_in_use) throw;
        }
    });
    if (!loaded || key_in_use) return require(world.state_hash() == hash, "a refused load changes nothing");
    for (const auto limit :
         {&Settings::step_budget, &Settings::max_commands, &Settings::max_events, &Settings::max_neighbor_entries})
        require(world.settings().*limit == Settings{}.*limit, "a save keeps to the host's limits");
    for (const std::string& note : world.load_report().notes) require(is_utf8(note), "a note is UTF-8", note);
    world.start_tracing(256);
    look_inside(world);
    static const std::array<std::string, 4> messages{"HELLO", "HELLO", "HIT", "NOW"};
    play(world, messages);
    accepts(ErrorCode::invalid_argument, [&] { world.spawn("courier"); });
    require_saveable(crowd(), world);
}

void load_sandbox(std::string bytes) {
    constexpr std::size_t header = 20;
    static std::map<std::string, Library> libraries;
    for (const std::string scene : {"convoy", "heist", "patrol", "village"}) {
        const std::size_t world = header + 4 + scene.size() + 8;
        if (bytes.size() < world || bytes.compare(header + 4, scene.size(), scene) != 0) continue;
        std::uint64_t size = 0;
        std::memcpy(&size, &bytes[world - 8], sizeof size);
        if (size <= bytes.size() - world) reseal_world(bytes, world, size);
        put(bytes, header - 8, checksum(bytes_of(bytes).subspan(header)));
        const Library& library =
            libraries.try_emplace(scene, MINDSTACK_SOURCE_DIR "/tests/saves/v1/" + scene).first->second;
        std::optional<Sandbox> run;
        const SandboxOptions options{.record = RecorderOptions{.trace_capacity = 256}};
        if (accepts(ErrorCode::bad_save, [&] { run.emplace(library, bytes_of(bytes), options); }))
            accepts(ErrorCode::limit, [&] { play(library, *run); });
    }
}

} // namespace

bool link(std::string_view input) {
    static const Library stock;
    const std::vector<SourceFile> files = files_in(input);
    accepts(ErrorCode::limit, [&] {
        for (const Finding& finding : lint(stock, files, {.strict = true}))
            require(is_utf8(finding.to_string() + finding.where), "a finding is UTF-8", finding.to_string());
    });
    Library library = stock.variant();
    if (!accepts(ErrorCode::definition, [&] { library.load(files); })) {
        for (const char* section : {"archetypes", "machines"})
            require(library.names(section) == stock.names(section), "a refused file adds nothing");
        return true;
    }
    for (const Rules rules : {Rules::standard, Rules::oolite}) {
        std::optional<World> world;
        const Settings settings{.rules = rules, .step_budget = 200, .buffered_queries = rules == Rules::oolite};
        accepts(ErrorCode::definition, [&] { world.emplace(library, settings); });
        if (!world) return true;
        spawn_and_play(library, stock, *world, input);
    }
    if (const std::vector<std::string> scenes = library.names("scenes"); !scenes.empty()) {
        std::optional<Sandbox> run;
        const SandboxOptions options{.name = scenes.front(), .record = RecorderOptions{.trace_capacity = 256}};
        if (accepts(ErrorCode::definition, [&] { run.emplace(library, options); }))
            accepts(ErrorCode::limit, [&] { play(library, *run); });
    }
    return true;
}

bool save(std::string_view input) {
    (input.starts_with("MSTSCENE") ? load_sandbox : load_world)(std::string(input));
    return true;
}

std::vector<std::string> sample_saves() {
    std::vector<std::string> saves;
    for (std::uint64_t seed = 0; seed < 36; ++seed) {
        World world = small_crowd(seed, static_cast<int>(2 * seed));
        if (seed % 6 != 1) world.drain_events();
        saves.push_back(text_of(world.save()));
        if (seed % 2 == 0) saves.push_back(text_of(world.export_agents(world.agents())));
    }
    return saves;
}

} // namespace fuzz
