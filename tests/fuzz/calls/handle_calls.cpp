// The calls that make, edit and destroy Worlds, Libraries, snapshots and Recorders.
#include <algorithm>
#include <cstring>

#include "callbacks.hpp"

namespace fuzz::c_api {

namespace {

constexpr std::array edits{
    "{ mindstack = 1; machines = { errand = { GLOBAL = { UPDATE = (act); }; }; }; }",
    "{ mindstack = 1; machines = { detour = { GLOBAL = { ENTER = (\"setAITo: detour\"); }; }; }; }",
    "{ mindstack = 1; ladders = { mixed = { rungs = ({ state = Plain; }, { state = Owning; threshold = 3; }); }; }; }",
    "{ mindstack = 1; archetypes = { watcher = { ai_type = duel; neighbor_radius = 3; values = { mood = 1; }; }; }; }",
    "{ mindstack = 1; archetypes = { player = { ladder = mixed; hearing = {}; think_interval = 0.3; }; }; }",
    "{ mindstack = 1; archetypes = { player = {}; }; brains = { duel = { behaviours = { hit = {}; }; }; }; }",
    "{ mindstack = 1; flows = { rounds = { start = duel; children = { duel = {}; }; }; }; }",
    "{ mindstack = 1; archetypes = { player = { ai_type = nothing; }; }; }",
    "{ broken"};

const mst_library* some_library(Host& host) {
    return host.in.below(2) == 1 && host.edited != nullptr ? host.edited : unedited();
}

/// It stays in its place during the call, so that callbacks can reach it.
template <class Handle>
mst_status destroy(Handle*& handle, mst_status (*function)(Handle*)) {
    Handle* const going = handle;
    const mst_status status = function(going);
    if (status == MST_OK && handle == going) handle = nullptr;
    return status;
}

/// A callback may have filled the place meanwhile.
template <class Handle>
mst_status keep(mst_status status, Handle* made, Handle*& place, mst_status (*destroy)(Handle*)) {
    if (place == nullptr)
        place = made;
    else
        destroy(made);
    return status;
}

/// One byte makes all of these choices, so that the inputs in found/calls keep their meaning.
void choose_answers(mst_host_def& def, std::uint32_t code) {
    def.path_queries = code / 4 % 2;
    def.reports_transitions = code / 8 % 2;
    def.query_budget = code >= 224 ? 2 : 0;
    if (code % 4 != 3) return;
    if (code / 64 % 2 == 0)
        def.answer_queries = [](void*, const mst_query*, float* fractions, std::size_t count) {
            std::fill_n(fractions, count, 1 - current().in.number<float>());
            return meddle_or_fail();
        };
    else
        def.give_answers = [](void*, const mst_query*, mst_answer* answers, std::size_t count) {
            Choices& in = current().in;
            std::fill_n(answers, count,
                        mst_answer{1 - in.number<float>(), in.number<float>(), in.vector(), in.below(3)});
            return meddle_or_fail();
        };
}

} // namespace

mst_status create_world(Host& host, std::uint32_t place, bool from_save) {
    Choices& in = host.in;
    mst_settings_def settings;
    mst_settings_def_init(&settings, sizeof settings);
    settings.rules = in.below(2);
    settings.buffered_queries = in.below(2);
    settings.step_budget = in.among({200, 200, 200, 1, 3});
    if (in.rarely()) {
        settings.up = in.choice(3);
        settings.update_interval = in.number();
        settings.units_per_metre = in.number<float>();
        for (auto* limit : {&settings.max_commands, &settings.max_events, &settings.max_neighbor_entries})
            *limit = in.among({1000U, 2U, 1U, ~0U});
    }
    mst_host_def def;
    mst_host_def_init(&def, sizeof def);
    if (in.below(4) == 3) {
        def.threads = 2;
        def.parallel_for = [](void*, std::uint32_t count, mst_job_fn job, void* data) {
            meddle();
            while (count > 0) job(data, --count);
        };
    }
    choose_answers(def, in.byte());
    mst_world* made = nullptr;
    const std::vector<char> save = host.save;
    const mst_status status = hand_over(def, true, [&] {
        return from_save ? mst_world_create_from_save(some_library(host), save.data(), save.size(), &def, &made)
                         : mst_world_create(some_library(host), &settings, &def, &made);
    });
    return keep(status, made, host.worlds.at(place), mst_world_destroy);
}

mst_status call_on_handles(Host& host, std::uint32_t number, std::uint32_t place) {
    Choices& in = host.in;
    Caller& caller = host.caller;
    ++host.calls;
    host.was_edited |= number >= 8 && number <= 15;
    switch (number) {
    case 0: return destroy(host.worlds.at(place), mst_world_destroy);
    case 1:
    case 2: return create_world(host, host.worlds[0] == nullptr ? 0 : 1, number == 2);
    case 3: return destroy(host.snapshots.at(in.below(2)), mst_snapshot_destroy);
    case 4: return destroy(host.edited, mst_library_destroy);
    case 5: return destroy(host.recorder, mst_recorder_destroy);
    case 6:
    case 7: {
        mst_library* made = nullptr;
        const mst_status status = mst_library_variant(some_library(host), nullptr, &made);
        if (keep(status, made, host.edited, mst_library_destroy) != MST_OK || number == 6) return status;
        // Only a World of this library can meet changed definitions when it reloads.
        mst_world* world = nullptr;
        const mst_status created = mst_world_create(host.edited, nullptr, nullptr, &world);
        const std::vector<char> save = host.save;
        mst_world_load_in_place(world, save.data(), save.size());
        destroy(host.worlds[0], mst_world_destroy);
        return keep(created, world, host.worlds[0], mst_world_destroy);
    }
    case 8:
    case 9:
    case 10: {
        const char* const name = "edit.plist";
        const mst_read_fn read = [](void*, const char*, const void** bytes, std::size_t* size) {
            const char* const edit = edits.at(current().in.below(edits.size()));
            *bytes = edit;
            *size = std::strlen(edit);
            return meddle_or_fail();
        };
        return mst_library_load_from(host.edited, &name, 1, read, nullptr);
    }
    case 11: return add_state(host.edited, in.state(), in.below(2) == 1, true);
    case 12: return add_task(host.edited, in.name({"work", "walk"}), true);
    case 13:
        if (in.below(4) == 3) return add_batched(host.edited, in.state(), true, true);
        return in.below(2) == 1 ? add_batched(host.edited, in.name({"act", "*"}), false, true)
                                : add_command(host.edited, in.name({"act", "*", "wave"}), true);
    case 14: return add_input(host.edited, true);
    case 15: {
        const mst_flow_row row{in.state(), in.name({"default", "done"}), in.state(), in.below(2)};
        return mst_library_add_flow(host.edited, in.state(), in.state(), &row, 1, in.below(2));
    }
    case 16: return caller.list<const char*>(mst_library_names, host.edited, in.name({"machines", "states"}));
    case 17: return caller.list<char>(mst_library_to_json, host.edited, "flows", in.state());
    case 18: return mst_recorder_set_label(host.recorder, caller.agent(), in.state());
    case 19: return mst_recorder_add_note(host.recorder, in.state(), caller.agent());
    case 20: return caller.list<char>(mst_recorder_save, host.recorder);
    case 21: {
        const std::array tiles{in.name({"#.", "."}), in.name({"..", "###"})};
        const std::vector<float> light(in.among({0, 4, 3}), 0.5F);
        const mst_vec3 origin = in.vector();
        return mst_recorder_set_map(host.recorder, tiles.data(), 2, in.number<float>(), &origin, light.data(),
                                    light.size());
    }
    default: {
        mst_recorder_def def;
        mst_recorder_def_init(&def, sizeof def);
        def.trace_capacity = in.among({200, 2, 0});
        def.interval = in.number();
        def.max_bytes = in.among({1 << 20, 4096, 0});
        mst_recorder* made = nullptr;
        const mst_status status = mst_recorder_create(&def, &made);
        return keep(status, made, host.recorder, mst_recorder_destroy);
    }
    }
}

} // namespace fuzz::c_api
