#include "stage.hpp"

#include <cmath>
#include <cstring>
#include <numbers>
#include <string>

namespace bench {
namespace {

constexpr double mean_neighbors = 20;

/// The buffer grows until it holds a frame's rows, so a warm frame takes them in one call.
template <class Row, class Drain>
std::span<const Row> drain_all(mst_world* world, Drain drain, std::vector<Row>& rows) {
    std::size_t taken = 0;
    do {
        if (taken == rows.size()) rows.resize(2 * taken + 1024);
        std::size_t count = 0;
        Stage::check(drain(world, rows.data() + taken, rows.size() - taken, &count));
        taken += count;
    } while (taken == rows.size());
    return {rows.data(), taken};
}

} // namespace

void Stage::check(mst_status status) {
    if (status != MST_OK) require(false, mst_last_error());
}

Stage::Stage(const Script& script) {
    mst_library* library = nullptr;
    check(mst_library_create(&library));
    if (script.file != nullptr) check(mst_library_load(library, script.file));
    if (script.kit != nullptr) check(mst_library_load_kit(library, script.kit));
    if (script.text != nullptr) {
        const mst_file file{"bench.plist", script.text, std::strlen(script.text)};
        check(mst_library_load_memory(library, &file, 1));
    }
    mst_settings_def settings;
    check(mst_settings_def_init(&settings, sizeof settings));
    settings.buffered_queries = script.asks_queries ? 1 : 0;
    mst_host_def host;
    check(mst_host_def_init(&host, sizeof host));
    host.threads = script.threads;
    host.path_queries = script.asks_paths ? 1 : 0;
    mst_world* made = nullptr;
    check(mst_world_create(library, &settings, &host, &made));
    world_.reset(made);
    check(mst_library_destroy(library));
}

mst_world_info Stage::info() const {
    mst_world_info info;
    check(mst_world_get_info(world(), &info, sizeof info));
    return info;
}

std::uint64_t Stage::hash() const {
    std::uint64_t value = 0;
    check(mst_world_state_hash(world(), &value));
    return value;
}

double Stage::alerted_share(std::span<const mst_agent> agents) const {
    std::vector<mst_state_info> states(agents.size());
    check(mst_world_get_top_states(world(), agents.data(), agents.size(), states.data(), sizeof states[0]));
    const auto alerted = std::ranges::count_if(states, [](const mst_state_info& state) { return state.rung > 0; });
    return static_cast<double>(alerted) / static_cast<double>(states.size());
}

std::vector<mst_agent> Stage::spawn(const char* archetype, std::span<const mst_vec3> places, const mst_vec3* facings,
                                    const char* tag) const {
    mst_spawn_def def;
    check(mst_spawn_def_init(&def, sizeof def));
    def.positions = places.data();
    def.facings = facings;
    def.tags = &tag;
    def.tag_count = tag != nullptr ? 1 : 0;
    std::vector<mst_agent> agents(places.size());
    check(mst_world_spawn(world(), archetype, &def, agents.data(), agents.size()));
    return agents;
}

std::vector<mst_agent> Stage::spawn_thieves(const char* archetype, std::span<const mst_vec3> places,
                                            const char* tag) const {
    std::vector<mst_agent> thieves = spawn(archetype, places, nullptr, tag);
    const std::vector<float> half_lit(thieves.size(), 0.5F);
    check(mst_world_set_lights(world(), thieves.data(), thieves.size(), half_lit.data(), 0));
    return thieves;
}

std::span<const mst_command> Stage::drain_commands() { return drain_all(world(), mst_world_drain_commands, commands_); }
std::span<const mst_query> Stage::drain_queries() { return drain_all(world(), mst_world_drain_queries, queries_); }

Ground::Ground(std::size_t guards, float sight_range)
    : sight_range_(sight_range),
      side_(std::sqrt(static_cast<double>(guards) * std::numbers::pi * sight_range * sight_range / mean_neighbors)) {}

double Random::fraction() {
    double value = 0;
    Stage::check(mst_random_fraction(&state, &value));
    return value;
}

std::vector<mst_vec3> Ground::places(std::size_t count) {
    std::vector<mst_vec3> places(count);
    for (mst_vec3& place : places)
        place = {static_cast<float>(side_ * fraction()), static_cast<float>(side_ * fraction()), 0};
    return places;
}

std::vector<mst_vec3> Ground::headings(std::size_t count) {
    std::vector<mst_vec3> headings(count);
    for (mst_vec3& heading : headings) {
        const double degrees = 360 * fraction();
        heading = {static_cast<float>(mst_cos_degrees(degrees)), static_cast<float>(mst_sin_degrees(degrees)), 0};
    }
    return headings;
}

double Ground::nanoflann_seconds_an_agent(std::span<const mst_vec3> guards) {
    const double start = now();
    run_nanoflann(&guards[0].x, guards.size(), sight_range_, lists_);
    const double seconds = now() - start, count = static_cast<double>(guards.size());
    const double neighbors = static_cast<double>(lists_.entries.size()) / count;
    // Guards who chase and search gather somewhat.
    require(neighbors > mean_neighbors - 1 && neighbors < 1.5 * mean_neighbors,
            "a guard now has " + std::to_string(neighbors) + " neighbors");
    return seconds / count;
}

} // namespace bench
