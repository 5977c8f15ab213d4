// The target itself: it makes calls until the input runs out, and checks the Worlds between them and at the end.
#include "../targets.hpp"
#include "callbacks.hpp"

namespace fuzz::c_api {

namespace {

Host* current_host = nullptr;

void check_saveable(Host& host, mst_world* world) {
    std::size_t size = 0;
    mst_world_save(world, nullptr, 0, &size);
    std::vector<char> save(size);
    host.promises.expect(mst_world_save(world, save.data(), size, &size) == MST_OK, "a World can be saved");
    mst_world* copy = nullptr;
    host.promises.expect(mst_world_create_from_save(unedited(), save.data(), size, nullptr, &copy) == MST_OK,
                         "its save loads");
    std::array<char, 512> difference{};
    mst_world_first_difference(world, copy, difference.data(), difference.size(), &size);
    host.promises.expect(difference[0] == '\0' || host.was_edited || host.promises.callback_has_failed,
                         std::string("a World is the same after saving and loading: ") + difference.data());
    mst_world_destroy(copy);
}

void run(Host& host) {
    create_world(host, 0);
    for (const char* archetype : {"watcher", "player", "errand"}) {
        mst_spawn_def def;
        mst_spawn_def_init(&def, sizeof def);
        const std::uint64_t key = host.caller.agents.size();
        const mst_vec3 position{static_cast<float>(key), 0, 0};
        def.keys = &key;
        def.positions = &position;
        mst_world_spawn(host.worlds[0], archetype, &def, &host.caller.agents.emplace_back(), 1);
    }
    while (!host.in.left.empty() && host.promises.broken.empty()) call_any(host);
    host.quiet = true;
    for (mst_world* world : host.worlds) {
        if (world != nullptr) check_saveable(host, world);
        host.promises.expect(mst_world_destroy(world) == MST_OK, "an idle World can be destroyed");
    }
    mst_library_destroy(host.edited);
    mst_recorder_destroy(host.recorder);
    for (mst_snapshot* snapshot : host.snapshots) mst_snapshot_destroy(snapshot);
    host.promises.expect(host.instances == 0, "'destroy' follows each 'create'");
    host.promises.expect(host.users == 0, "each 'user' is released once");
    require(host.promises.broken.empty(), host.promises.broken);
}

} // namespace

Host& current() { return *current_host; }

std::uint64_t hash_of(Host& host, mst_world* world) {
    const bool was_quiet = std::exchange(host.quiet, true);
    std::uint64_t hash = 0;
    mst_world_state_hash(world, &hash);
    host.quiet = was_quiet;
    return hash;
}

void call_any(Host& host) {
    Choices& in = host.in;
    // A callback is likeliest to do harm with the calls that replace or destroy what is in use.
    const bool harms = host.depth > 0 && in.below(2) == 0;
    const std::uint32_t number = harms ? in.among({33, 38, 99, 102, 104, 107, 108, 109, 112, 115}) : in.below(128);
    const std::uint32_t place = in.below(4) / 3;
    if (number >= 104) return host.promises.check(call_on_handles(host, number - 104, place));
    mst_world* const world = host.worlds.at(place);
    // Only at the top, since hashing costs more than most calls.
    const bool watches = host.depth == 0 && host.caller.agents.size() < 100;
    const std::uint64_t before = watches ? hash_of(host, world) : 0, calls_before = ++host.calls;
    const mst_status status = number < 64 ? change_world(host, number, world) : read_world(host, number - 64, world);
    host.promises.check(status);
    const bool may_change = number < 64 && (status == MST_OK || status == MST_ROWS_SKIPPED);
    if (watches && !may_change && host.calls == calls_before && world == host.worlds.at(place))
        host.promises.expect(hash_of(host, world) == before,
                             "call " + std::to_string(number) + " failed or only read, so it changed nothing");
}

} // namespace fuzz::c_api

bool fuzz::calls(std::string_view input) {
    c_api::Host host{.in = {input}};
    c_api::current_host = &host;
    c_api::run(host);
    return true;
}
