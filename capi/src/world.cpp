// Making, ticking and saving Worlds, and spawning their agents.
#include "wrapper.hpp"

using namespace mindstack;
using namespace mindstack::capi;

struct mst_snapshot {
    mutable bool busy = false; ///< A World is filling or reading it, and so running the host's callbacks.
    Snapshot snapshot;
};

namespace {

mst_settings_def def_of(const Settings& settings) {
    return {.rules = static_cast<std::uint32_t>(settings.rules),
            .seed = settings.seed,
            .update_interval = settings.update_interval,
            .up = static_cast<std::uint32_t>(settings.up),
            .units_per_metre = settings.units_per_metre,
            .step_budget = settings.step_budget,
            .max_commands = settings.max_commands,
            .max_events = settings.max_events,
            .max_neighbor_entries = settings.max_neighbor_entries,
            .buffered_queries = settings.buffered_queries};
}

Settings settings_of(const mst_settings_def& def) {
    return {.seed = def.seed,
            .rules = choice(def.rules, Rules::oolite, "rules"),
            .up = choice(def.up, Axis::z, "up"),
            .units_per_metre = def.units_per_metre,
            .update_interval = def.update_interval,
            .step_budget = def.step_budget,
            .max_commands = def.max_commands,
            .max_events = def.max_events,
            .max_neighbor_entries = def.max_neighbor_entries,
            .buffered_queries = def.buffered_queries != 0};
}

mst_host_def default_host() { return {.threads = HostOptions{}.threads}; }

AnswerCallback answers_from(mst_give_answers_fn give, const std::shared_ptr<Owned>& owned) {
    // The rows are kept, so that a warm tick allocates nothing.
    return [give, owned, rows = std::vector<mst_answer>()](std::span<const Query> queries,
                                                           std::span<QueryAnswer> answers) mutable {
        rows.assign(queries.size(), {.fraction = QueryAnswer{}.fraction});
        call_host("'give_answers'", give, owned->user, view_as<const mst_query>(queries).data(), rows.data(),
                  rows.size());
        for (std::size_t row = 0; row < rows.size(); ++row) answers[row] = from_c(rows[row]);
    };
}

HostOptions options_of(const mst_host_def& def, const std::shared_ptr<Owned>& owned) {
    HostOptions options{.threads = def.threads,
                        .path_queries = def.path_queries != 0,
                        .query_budget = def.query_budget,
                        .reports_transitions = def.reports_transitions != 0};
    if (def.save_limits != nullptr) options.save_limits = settings_of(read_def(def.save_limits, def_of({})));
    if (def.give_answers != nullptr) options.give_answers = answers_from(def.give_answers, owned);
    if (def.parallel_for != nullptr)
        options.parallel_for = [run = def.parallel_for, owned](std::uint32_t count, Job job, void* data) {
            run(owned->user, count, job, data);
        };
    if (def.answer_queries != nullptr)
        options.answer_queries = [answer = def.answer_queries, owned](std::span<const Query> queries,
                                                                      std::span<float> fractions) {
            call_host("'answer_queries'", answer, owned->user, view_as<const mst_query>(queries).data(),
                      fractions.data(), queries.size());
        };
    return options;
}

/// Gives the caller the World that `make(options)` returns.
template <class Make>
mst_status create(const mst_library* library, const mst_host_def* host, mst_world** out, Make make,
                  const char* function = __builtin_FUNCTION()) {
    const auto body = [&] {
        need(out, "out");
        const mst_host_def def = read_def(host, default_host());
        hand_over(def, [&](const std::shared_ptr<Owned>& owned) {
            *out = new mst_world(owned, make(options_of(def, owned)));
        });
    };
    return with_library(library, body, function);
}

Spawn spawn_of(const mst_spawn_def& def) {
    Spawn spawn{.faction = std::string(optional_text(def.faction, "faction"))};
    for (const char* tag : items(def.tags, def.tag_count, "tags")) spawn.tags.emplace_back(text_of(tag, "a tag"));
    for (const mst_named_number& value : items(def.values, def.value_count, "values"))
        spawn.values.emplace_back(text_of(value.name, "a value's name"), static_cast<float>(value.number));
    for (const mst_vec3 point : items(def.route, def.route_count, "route")) spawn.route.push_back(from_c(point));
    return spawn;
}

} // namespace

mst_status mst_settings_def_init(mst_settings_def* def, size_t size) {
    return attempt([&] { write_def(def, size, def_of({})); });
}
mst_status mst_host_def_init(mst_host_def* def, size_t size) {
    return attempt([&] { write_def(def, size, default_host()); });
}
mst_status mst_spawn_def_init(mst_spawn_def* def, size_t size) {
    return attempt([&] { write_def(def, size, {}); });
}

mst_status mst_world_create(const mst_library* library, const mst_settings_def* settings, const mst_host_def* host,
                            mst_world** out) {
    return create(library, host, out, [&](HostOptions options) {
        return World(library->library, settings_of(read_def(settings, def_of({}))), std::move(options));
    });
}

mst_status mst_world_destroy(mst_world* world) {
    if (world == nullptr) return MST_OK;
    if (world->busy) return refuse_handle(false, "world", __func__);
    if (!world->own) return fail(MST_INVALID_ARGUMENT, __func__, "world is a sandbox's, and is destroyed with that");
    world->busy = true;
    // All that runs the host's code goes first, while the handle can still answer it.
    {
        const World last = std::move(world->world);
        world->ending = &last;
    }
    world->ending = &world->world;
    world->host.reset();
    delete world;
    return MST_OK;
}

mst_status mst_world_tick(mst_world* world, double dt) {
    return with_world(world, [&](World& it) { it.tick(dt); });
}

mst_status mst_world_get_info(mst_world* world, mst_world_info* out, size_t out_size) {
    return with_world(world, [&](World& it) {
        give_struct(out, out_size,
                    {it.time(), it.agent_count(), it.waiting_commands(), it.waiting_queries(), it.waiting_events(),
                     it.trace_count(), it.waiting_transitions()});
    });
}

mst_status mst_world_get_time(mst_world* world, double* out) {
    return reading_world(world, [&](World& it) { need(out, "out") = it.time(); });
}

mst_status mst_world_get_settings(mst_world* world, mst_settings_def* out) {
    return with_world(world, [&](World& it) { write_def(out, need(out, "out").size, def_of(it.settings())); });
}

mst_status mst_world_warnings(mst_world* world, mst_diagnostic* out, size_t capacity, size_t* count) {
    thread_local auto& keep = lasting<KeptText>([] {});
    return with_world(world, [&](World& it) { give_diagnostics(it.warnings(), {out, capacity, count}, keep); });
}

mst_status mst_world_symbol(mst_world* world, const char* name, mst_symbol* out) {
    return with_world(world, [&](World& it) {
        need(out, "out");
        *out = to_c(it.symbol(text_of(name, "name")));
    });
}

mst_status mst_world_text(mst_world* world, mst_symbol symbol, const char** out) {
    return attempt([&] {
        const World& known = need(world, "world").ending != nullptr ? *world->ending : world->world;
        need(out, "out") = terminated(known.text(Symbol{symbol}));
    });
}

// Agents

mst_status mst_world_spawn(mst_world* world, const char* archetype, const mst_spawn_def* def, mst_agent* out,
                           size_t count) {
    return with_world(world, [&](World& it) {
        const auto agents = view_as<AgentId>(items(out, count, "out"));
        const mst_spawn_def spawn = read_def(def);
        auto& [positions, facings, keys] = world->scratch;
        it.spawn(
            optional_text(archetype, "archetype"), spawn_of(spawn), agents,
            packed<Vec3>(spawn.positions, spawn.positions ? count : 0, spawn.position_stride, "positions", positions),
            packed<Vec3>(spawn.facings, spawn.facings ? count : 0, spawn.facing_stride, "facings", facings),
            packed<std::uint64_t>(spawn.keys, spawn.keys ? count : 0, spawn.key_stride, "keys", keys));
    });
}

mst_status mst_world_remove(mst_world* world, const mst_agent* agents, size_t count) {
    return with_world(world, [&](World& it) { return it.remove(ids_of(agents, count)); });
}

mst_status mst_world_set_archetype(mst_world* world, const mst_agent* agents, size_t count, const char* archetype) {
    return with_world(world, [&](World& it) {
        return it.set_archetype(ids_of(agents, count), optional_text(archetype, "archetype"));
    });
}

mst_status mst_world_is_alive(mst_world* world, mst_agent agent, mst_bool* out) {
    return reading_world(world, [&](World& it) { need(out, "out") = it.is_alive(AgentId{agent}); });
}

mst_status mst_world_agents(mst_world* world, mst_agent* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) { ListOut(out, capacity, count).give(it.agents()); });
}

mst_status mst_world_find(mst_world* world, uint64_t key, mst_agent* out) {
    return reading_world(world, [&](World& it) { need(out, "out") = to_c(it.find(key)); });
}

// Saving

mst_status mst_world_save(mst_world* world, void* out, size_t capacity, size_t* size) {
    return with_world(world, [&](World& it) { give_bytes(it.save(), out, capacity, size); });
}

mst_status mst_world_save_file(mst_world* world, const char* path) {
    return with_world(world, [&](World& it) { it.save_file(string_of(path, "path")); });
}

mst_status mst_world_create_from_save(const mst_library* library, const void* bytes, size_t size,
                                      const mst_host_def* host, mst_world** out) {
    return create(library, host, out, [&](HostOptions options) {
        return World::load(library->library, bytes_of(bytes, size), std::move(options));
    });
}

mst_status mst_world_create_from_file(const mst_library* library, const char* path, const mst_host_def* host,
                                      mst_world** out) {
    return create(library, host, out, [&](HostOptions options) {
        return World::load_file(library->library, string_of(path, "path"), std::move(options));
    });
}

mst_status mst_world_load_in_place(mst_world* world, const void* bytes, size_t size) {
    return with_world(world, [&](World& it) { it.load_in_place(bytes_of(bytes, size)); });
}

mst_status mst_world_reload(mst_world* world) {
    return with_world(world, [&](World& it) { it.reload(); });
}

mst_status mst_world_reload_from(mst_world* world, const mst_library* library) {
    const char* const function = __func__;
    return with_world(
        world, [&](World& it) { return with_library(library, [&] { it.reload_from(library->library); }, function); });
}

mst_status mst_world_get_load_report(mst_world* world, mst_load_report* out, size_t out_size) {
    thread_local auto& notes = lasting<std::string>([] {});
    return with_world(world, [&](World& it) {
        const LoadReport& report = it.load_report();
        notes.clear();
        for (const std::string& note : report.notes) notes.append(note).push_back('\n');
        give_struct(out, out_size, {report.agents, report.states_kept, report.states_dropped, notes.c_str()});
    });
}

mst_status mst_snapshot_create(mst_snapshot** out) {
    return attempt([&] {
        need(out, "out");
        *out = new mst_snapshot;
    });
}

mst_status mst_snapshot_destroy(mst_snapshot* snapshot) { return destroy(snapshot, "snapshot"); }

mst_status mst_snapshot_get_size(const mst_snapshot* snapshot, size_t* out) {
    return attempt([&] { need(out, "out") = need(snapshot, "snapshot").snapshot.size(); });
}

mst_status mst_world_snapshot(mst_world* world, mst_snapshot* into) {
    const char* const function = __func__;
    return with_world(
        world, [&](World& it) { return exclusively(into, "into", [&] { it.snapshot(into->snapshot); }, function); });
}

mst_status mst_world_restore(mst_world* world, const mst_snapshot* from) {
    const char* const function = __func__;
    return with_world(
        world, [&](World& it) { return exclusively(from, "from", [&] { it.restore(from->snapshot); }, function); });
}

mst_status mst_world_state_hash(mst_world* world, uint64_t* out) {
    return with_world(world, [&](World& it) { need(out, "out") = it.state_hash(); });
}

mst_status mst_world_first_difference(mst_world* world, mst_world* other, char* out, size_t capacity, size_t* size) {
    const char* const function = __func__;
    return with_world(world, [&](World& it) {
        const auto compare = [&](World& another) {
            give_text(it.first_difference(another).value_or(""), out, capacity, size);
        };
        return other == world ? attempt([&] { compare(it); }, function) : with_world(other, compare, function);
    });
}

mst_status mst_world_export_agents(mst_world* world, const mst_agent* agents, size_t count, void* out, size_t capacity,
                                   size_t* size) {
    return with_world(world,
                      [&](World& it) { give_bytes(it.export_agents(ids_of(agents, count)), out, capacity, size); });
}

mst_status mst_world_import_agents(mst_world* world, const void* bytes, size_t size) {
    return with_world(world, [&](World& it) { world->imported = it.import_agents(bytes_of(bytes, size)); });
}

mst_status mst_world_imported_agents(mst_world* world, mst_agent* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World&) { ListOut(out, capacity, count).give(world->imported); });
}
