// One good call of every function that returns a status, from which misuse.hpp makes the bad ones.
#include <filesystem>
#include <random>

#include "misuse.hpp"

using namespace misuse;

#define ROW(function, ...) row(#function, function, __VA_ARGS__)
#define LIST room, room, room

namespace {

template <class Def>
Def blank() {
    return {.size = sizeof(Def)};
}

/// A World in which every list has something in it, so that a buffer can be too short for it.
class Scene : public Table {
public:
    Scene() {
        std::filesystem::create_directory(folder_);
        begin(R"(
            machines = { Tinker = { GLOBAL = { ENTER = ("pushTask: action tinker", "pauseAI: 1e9"); CALL = (call); HERD = (herd);
                                               OOPS = ("setStateTo: NOWHERE"); }; }; };
            brains = { Muse = { behaviours = { rest = { weight = 1; }; }; }; };
            trees = { Nap = { sequence = ({ wait = 1e6; }); }; };
            ladders = { two = { rungs = ({ state = Probe; }, { state = Muse; threshold = 1e6; }); }; };
            vocabulary = { blackboard = (food); world_values = (hour); relations = (opinion); };
            stimuli = { bump = { weight = 1; }; };
            archetypes = { probe = { ladder = two; sight = {}; watched_tags = (Player); values = { health = 1; }; }; };)");
        add_code();
        start();
        mst_spawn_def keyed = blank<mst_spawn_def>();
        const std::uint64_t key = 5;
        keyed.keys = &key;
        OK(mst_world_start_tracing(world, 100, nullptr, 0));
        OK(mst_world_spawn(world, "Tinker", &keyed, &tinker_, 1));
        muse_ = spawn_at("Muse", -2, nullptr);
        napper_ = spawn_at("Nap", -3, nullptr);
        probe_ = spawn_at("probe", -1, "Fat");
        spawn_at(nullptr, 1, "Player");
        stale = spawn_at(nullptr, 0, nullptr);
        OK(mst_world_remove(world, &stale, 1));
        OK(mst_world_set_route(world, probe_, &point_, 1, 0));
        run(0.25);
        in_callback = [this](const std::function<void()>& body) {
            in_command_ = [&](mst_context*) { body(); };
            tell(tinker_, "CALL");
            BOOST_REQUIRE(!in_command_);
        };
    }
    ~Scene() { std::filesystem::remove_all(folder_); }

    void basics();
    void definitions();
    void columns();
    void ties();
    void messages();
    void bearings();
    void inspection();
    void contexts();
    void tools();
    void sandbox();
    void saving();

private:
    template <class... Lent>
    static void run_once(std::function<void(Lent...)>& body, Lent... lent) {
        if (body) std::exchange(body, {})(lent...);
    }
    static Scene& of(void* user) { return *static_cast<Scene*>(user); }

    void add_code() {
        batch_.run = [](void* user, const mst_batch* batch) { run_once(of(user).in_batch_, batch); };
        batch_.user = command_.user = state_.user = task_.user = this;
        command_.run = [](void* user, mst_context* context, const mst_command*) {
            run_once(of(user).in_command_, context);
        };
        state_.think = [](void* user, void*, mst_state_context* state) { run_once(of(user).in_state_, state); };
        state_.save = [](void* user, const void*, mst_writer* writer) -> mst_status {
            run_once(of(user).in_save_, writer);
            return MST_OK;
        };
        state_.restore = [](void* user, void*, mst_reader* reader) -> mst_status {
            run_once(of(user).in_restore_, reader);
            return MST_OK;
        };
        const mst_named_number speed{"speed", 2};
        mst_state_def tuned = state_;
        tuned.tuning = &speed;
        tuned.tuning_count = 1;
        task_.think = [](void* user, void*, mst_task_context* task) -> std::uint32_t {
            run_once(of(user).in_task_, task);
            return MST_TASK_RUNNING;
        };
        OK(mst_library_add_command(library, "call", &command_));
        OK(mst_library_add_batched_command(library, "herd", &batch_));
        OK(mst_library_add_state(library, "Probe", &tuned));
        OK(mst_library_add_task(library, "Prod", &task_));
    }
    void in_state(const std::function<void(mst_state_context*)>& body) {
        in_state_ = body;
        run(0.125);
    }
    std::string file(const char* name) const { return (folder_ / name).string(); }

    const std::filesystem::path folder_ =
        std::filesystem::temp_directory_path() / ("mindstack-capi-" + std::to_string(std::random_device()()));
    const mst_vec3 point_{1, 0, 0};
    const mst_payload payload_{};
    const mst_file broken_{"broken.plist", "{", 1};
    const float half_ = 0.5F;
    mst_command_def command_ = blank<mst_command_def>();
    mst_batch_def batch_ = blank<mst_batch_def>();
    mst_state_def state_ = blank<mst_state_def>();
    mst_task_def task_ = blank<mst_task_def>();
    mst_agent tinker_ = 0, muse_ = 0, napper_ = 0, probe_ = 0;
    std::function<void(mst_context*)> in_command_;
    std::function<void(const mst_batch*)> in_batch_;
    std::function<void(mst_state_context*)> in_state_;
    std::function<void(mst_task_context*)> in_task_;
    std::function<void(mst_writer*)> in_save_;
    std::function<void(mst_reader*)> in_restore_;
};

void Scene::basics() {
    const void* const array = "()";
    // Any mistake replaces the last error, and with it the diagnostics; a story has this buffer too short.
    ROW(mst_last_diagnostics, room, Unless(room, MST_OK), room);
    mst_world_remove(world, &stale, 1);
    ROW(mst_last_skipped, LIST);
    ROW(mst_set_last_error, MST_OK, "all is well");
    ROW(mst_convert, "a.plist", array, 2, MST_FORMAT_XML, LIST);
    ROW(mst_curve_evaluate, "linear", &half_, room, 1);
    ROW(mst_random_fraction, room, room);
    ROW(mst_state_def_init, room, sizeof(mst_state_def));
    ROW(mst_task_def_init, room, sizeof(mst_task_def));
    ROW(mst_command_def_init, room, sizeof(mst_command_def));
    ROW(mst_input_def_init, room, sizeof(mst_input_def));
    ROW(mst_batch_def_init, room, sizeof(mst_batch_def));
    ROW(mst_settings_def_init, room, sizeof(mst_settings_def));
    ROW(mst_host_def_init, room, sizeof(mst_host_def));
    ROW(mst_spawn_def_init, room, sizeof(mst_spawn_def));
    ROW(mst_task_options_init, room, sizeof(mst_task_options));
    ROW(mst_lint_def_init, room, sizeof(mst_lint_def));
    ROW(mst_recorder_def_init, room, sizeof(mst_recorder_def));
}

void Scene::definitions() {
    const std::string path = file("empty.plist"), ships = file("ships.plist");
    const mst_file machine{"empty.plist", "{ GLOBAL = {}; }", 16}, no_ships{"ships.plist", "{}", 2};
    std::ofstream(path) << static_cast<const char*>(machine.bytes);
    std::ofstream(ships) << "{}";
    const mst_read_fn read = [](void*, const char*, const void** bytes, std::size_t* size) -> mst_status {
        *bytes = "{ GLOBAL = {}; }";
        *size = 16;
        return MST_OK;
    };
    mst_input_def input = blank<mst_input_def>();
    input.evaluate = [](void*, const mst_input_batch*, float*, std::size_t) -> mst_status { return MST_OK; };
    const mst_flow_row ending{"Muse", "default", "done", 1};

    mst_library* other = nullptr;
    ROW(mst_library_create, &other);
    ROW(mst_library_destroy, Optional(other));
    ROW(mst_library_variant, library, Optional("{}"), &other);
    ROW(mst_library_load, other, path.c_str());
    std::ofstream(path) << "{ GLOBAL = {}; IDLE = {}; }";
    ROW(mst_library_refresh, other, room);
    std::ofstream(path) << "{ GLOBAL = {}; }";
    std::size_t changed = 0;
    OK(mst_library_refresh(other, &changed));
    ROW(mst_last_refreshed, LIST);
    ROW(mst_library_forget, other, path.c_str());
    ROW(mst_library_load_memory, other, &machine, 1);
    ROW(mst_library_load_from, other, &machine.name, 1, read, Optional(nullptr));
    ROW(mst_library_load_shipdata, other, ships.c_str());
    ROW(mst_library_load_shipdata_memory, other, &no_ships);
    ROW(mst_library_load_kit, other, "stealth");
    ROW(mst_library_add_state, other, "Another", &state_);
    ROW(mst_library_add_task, other, "Another", &task_);
    ROW(mst_library_add_command, other, "another", &command_);
    ROW(mst_library_add_batched_command, other, "another", &batch_);
    ROW(mst_library_add_batched_state, other, "Herd", &batch_);
    ROW(mst_library_add_input, other, "another", &input);
    ROW(mst_library_add_flow, other, "Stream", "Muse", &ending, 1, 0);
    ROW(mst_library_check, other, MST_RULES_OOLITE, LIST);
    ROW(mst_library_names, other, "machines", LIST);
    ROW(mst_library_to_json, other, "machines", "Tinker", LIST);
    ROW(mst_library_remove, other, "flows", "Stream");
    OK(mst_library_destroy(other));
}

void Scene::columns() {
    const mst_spawn_def spawn = blank<mst_spawn_def>();
    const mst_agent* const one = &probe_;
    const double level = 1;
    mst_agent passer_by = 0;
    ROW(mst_world_spawn, world, Optional("Muse"), Optional(&spawn), &passer_by, 1);
    ROW(mst_world_set_archetype, world, &passer_by, 1, Optional("probe"));
    ROW(mst_world_remove, world, &passer_by, 1);
    ROW(mst_world_is_alive, world, Unless(probe_, MST_OK), room);
    ROW(mst_world_agents, world, LIST);
    ROW(mst_world_find, world, 5, room);
    ROW(mst_world_get_keys, world, one, 1, room, 0);
    ROW(mst_world_get_positions, world, one, 1, room, 0);
    ROW(mst_world_get_facings, world, one, 1, room, 0);
    ROW(mst_world_get_lights, world, one, 1, room, 0);
    ROW(mst_world_get_values, world, one, 1, "health", room, 0);
    ROW(mst_world_have_tag, world, one, 1, "Fat", room, 0);
    ROW(mst_world_get_factions, world, one, 1, room, 0);
    ROW(mst_world_get_alert_levels, world, one, 1, room, 0);
    ROW(mst_world_get_top_states, world, one, 1, room, 0);
    ROW(mst_world_set_positions, world, &muse_, 1, &point_, 0);
    ROW(mst_world_set_facings, world, one, 1, &point_, 0);
    ROW(mst_world_set_lights, world, one, 1, &half_, 0);
    ROW(mst_world_set_values, world, one, 1, "health", &half_, 0);
    ROW(mst_world_set_tags, world, one, 1, "Fat", 1);
    ROW(mst_world_set_stance, world, Optional("cats"), Optional("dogs"), MST_STANCE_ENEMY);
    ROW(mst_world_get_stance, world, Optional("cats"), Optional("dogs"), room);
    ROW(mst_world_set_factions, world, one, 1, Optional("cats"));
    ROW(mst_world_set_alert_levels, world, one, 1, &level, 0);
    ROW(mst_world_set_think_interval, world, one, 1, 0, Optional(&half_), 0);
    ROW(mst_world_set_dormant, world, one, 1, 0);
    ROW(mst_world_shift_origin, world, &point_);
}

void Scene::ties() {
    const mst_recollection held{.agent = muse_};
    const char* const hour = "hour";
    const double noon = 12;
    ROW(mst_world_blackboard_names, world, LIST);
    ROW(mst_world_world_value_names, world, LIST);
    ROW(mst_world_relation_names, world, LIST);
    ROW(mst_world_remember, world, &probe_, 1, "food", &held, 0);
    ROW(mst_world_recall, world, &probe_, 1, "food", room, 0);
    ROW(mst_world_set_world_values, world, &hour, 1, &noon, 0);
    ROW(mst_world_get_world_values, world, &hour, 1, room, 0);
    ROW(mst_world_set_relations, world, &probe_, 1, &muse_, "opinion", &half_, 0);
    ROW(mst_world_get_relations, world, &probe_, 1, &muse_, "opinion", room, 0);
    ROW(mst_world_set_stances_towards, world, &probe_, 1, &muse_, MST_STANCE_FRIENDLY);
    ROW(mst_world_get_stances_towards, world, &probe_, 1, &muse_, room, 0);
    ROW(mst_world_relations_of, world, probe_, LIST);
    ROW(mst_world_claim, world, probe_, muse_, "talk", room);
    ROW(mst_world_claims, world, probe_, LIST);
    ROW(mst_world_claims_on, world, muse_, LIST);
    ROW(mst_world_get_capacity, world, muse_, "talk", room);
    ROW(mst_world_release_claims, world, probe_, Unless(muse_, MST_OK), Optional("talk"));
    ROW(mst_world_evaluate, world, &probe_, 1, Optional(&muse_), "target.distance", room, 0);
}

void Scene::messages() {
    const mst_message hello{mst_symbol_of("HELLO")};
    const std::uint64_t query = 1;
    const mst_task task = 0;
    const std::uint32_t failed = MST_OUTCOME_FAILED;
    const mst_answer answer{};
    ROW(mst_world_tick, world, 0.125);
    ROW(mst_world_symbol, world, "HELLO", room);
    ROW(mst_world_text, world, hello.name, room);
    ROW(mst_world_post, world, &tinker_, 1, &hello, 1);
    ROW(mst_world_send_priority, world, &tinker_, 1, &hello, 1);
    ROW(mst_world_control_machine, world, tinker_, "pauseAI: 1");
    ROW(mst_world_fix_draws, world, Optional(nullptr), Optional(nullptr));
    ROW(mst_world_drain_commands, world, room, Unless(room, MST_OK), room);
    ROW(mst_world_drain_queries, world, room, Unless(room, MST_OK), room);
    ROW(mst_world_drain_events, world, room, Unless(room, MST_OK), room);
    ROW(mst_world_drain_transitions, world, room, Unless(room, MST_OK), room);
    ROW(mst_world_lanes, world, LIST);
    ROW(mst_world_open_host_tasks, world, LIST);
    ROW(mst_world_finish_task, world, 0, MST_OUTCOME_FAILED);
    ROW(mst_world_answer_queries, world, &query, 0, &half_, 0, 1);
    ROW(mst_world_finish_tasks, world, &task, 1, 0, &failed, 1);
    ROW(mst_world_give_answers, world, &query, 0, &answer, 0, 1);
    ROW(mst_world_set_query_budget, world, 0);
    ROW(mst_world_raise_alert_to, world, probe_, 1);
    ROW(mst_world_add_alert, world, probe_, 1, Unless(muse_, MST_OK));
    ROW(mst_world_set_enemy, world, probe_, muse_);
    ROW(mst_world_set_home, world, probe_, &point_, Optional(&point_));
    ROW(mst_world_set_route, world, probe_, &point_, 1, 0);
    ROW(mst_world_make_sound, world, &point_, 40, muse_, Optional("clank"), 0);
    ROW(mst_world_raise_stimulus, world, probe_, "bump", Optional(&payload_), Optional(&half_));
}

void Scene::bearings() {
    const mst_sense_scales scales{1, 2};
    const mst_waypoint waypoint{.action = "sit", .position = point_}, misspelt{.action = "caf\xe9"};
    ROW(mst_world_get_awareness, world, &probe_, 1, Unless(muse_, MST_OK), room, 0);
    ROW(mst_world_awareness_of, world, probe_, LIST);
    ROW(mst_world_why_not_seen, world, probe_, muse_, room, sizeof(mst_sight_report));
    ROW(mst_world_set_sense_scales, world, &probe_, 1, &scales, 0);
    ROW(mst_world_get_sense_scales, world, probe_, room);
    ROW(mst_world_set_waypoints, world, probe_, &waypoint, 1, 0, 1);
    BOOST_TEST(mst_world_set_waypoints(world, probe_, &misspelt, 1, 0, 0) == MST_INVALID_ARGUMENT);
    ROW(mst_world_waypoints, world, probe_, LIST);
    ROW(mst_world_get_waypoint_index, world, probe_, room);
}

void Scene::inspection() {
    mst_settings_def settings = blank<mst_settings_def>();
    ROW(mst_world_get_info, world, room, sizeof(mst_world_info));
    ROW(mst_world_get_time, world, room);
    ROW(mst_world_get_settings, world, &settings);
    ROW(mst_world_warnings, world, LIST);
    ROW(mst_world_get_archetype_info, world, probe_, room, sizeof(mst_archetype_info));
    ROW(mst_world_get_alert_index, world, probe_, room);
    ROW(mst_world_get_memory, world, probe_, room);
    ROW(mst_world_stack, world, probe_, LIST);
    ROW(mst_world_rungs, world, probe_, LIST);
    ROW(mst_world_inbox, world, tinker_, LIST);
    ROW(mst_world_tasks, world, tinker_, LIST);
    ROW(mst_world_running_nodes, world, napper_, LIST);
    ROW(mst_world_nodes, world, "Nap", LIST);
    ROW(mst_world_tags, world, probe_, LIST);
    ROW(mst_world_route, world, probe_, LIST);
    ROW(mst_world_seen, world, probe_, LIST);
    ROW(mst_world_value_names, world, LIST);
    ROW(mst_world_neighbors, world, probe_, LIST);
    ROW(mst_world_all_neighbors, world, LIST, LIST);
    // One agent has nobody to list, so no buffer is too short; a story has one that is.
    ROW(mst_world_neighbor_rows, world, &probe_, 1, Optional(nullptr), room, Unless(room, MST_OK), room);
    ROW(mst_world_agents_around, world, &point_, 5, Optional("Fat"), LIST);
    ROW(mst_world_explain, world, muse_, LIST);
    ROW(mst_world_why, world, muse_, LIST);
    ROW(mst_world_set_label, world, muse_, "Clio");
    ROW(mst_world_get_label, world, muse_, LIST);
    ROW(mst_world_trace, world, 0, LIST);
    ROW(mst_world_start_tracing, world, Unless(100, MST_INVALID_ARGUMENT), Unless(&probe_, MST_STALE_AGENT), 1);
    ROW(mst_world_stop_tracing, world);
}

void Scene::contexts() {
    in_batch_ = [&](const mst_batch* batch) {
        ROW(mst_batch_get_rows, batch, room);
        ROW(mst_batch_get_times, batch, Optional(room), Optional(room));
        ROW(mst_batch_get_values, batch, "health", room);
        ROW(mst_batch_set_values, batch, "health", &half_);
        ROW(mst_batch_reply, batch, 0, "HELLO", Optional(&payload_));
        ROW(mst_batch_fail, batch, "it must");
    };
    tell(tinker_, "HERD");
    const mst_arguments arguments{};
    const mst_task_options options = blank<mst_task_options>();
    const mst_stimulus stimulus{};
    const char *const player = "Player", *const fat = "Fat";
    in_state([&](mst_state_context* state) {
        mst_context* const context = mst_state_base(state);
        ROW(mst_context_get_info, context, room, sizeof(mst_context_info));
        ROW(mst_context_get_memory, context, room);
        ROW(mst_context_observe, context, muse_, room, sizeof(mst_observation));
        ROW(mst_context_has_tag, context, muse_, "Fat", room);
        ROW(mst_context_get_value, context, muse_, "health", room);
        ROW(mst_context_set_tag, context, "Fat", 1);
        ROW(mst_context_set_value, context, "health", 1);
        ROW(mst_context_get_tuning, context, "speed", room);
        ROW(mst_context_random, context, room);
        ROW(mst_context_text, context, 0, room);
        ROW(mst_context_heading, context, 90, room);
        ROW(mst_context_route, context, LIST);
        ROW(mst_context_waypoint, context, room, room);
        ROW(mst_context_pass_waypoint, context);
        ROW(mst_context_ask_path, context, &point_);
        ROW(mst_context_path_to, context, &point_, room, sizeof(mst_path_info));
        ROW(mst_context_give_up, context, &point_, 1);
        ROW(mst_context_get_awareness, context, muse_, room);
        ROW(mst_context_scale_senses, context, 1, 2);
        ROW(mst_context_hold_alert, context, 1);
        ROW(mst_context_neighbors, context, Optional("Player"), MST_STANCE_ANY, LIST);
        ROW(mst_context_nearest_neighbor, context, Optional("Player"), MST_STANCE_ANY, room);
        ROW(mst_context_random_neighbor, context, Optional("Player"), MST_STANCE_ANY, room);
        ROW(mst_context_nearest_seen, context, room);
        ROW(mst_context_neighbors_with, context, &player, 1, &fat, 1, MST_STANCE_ANY, LIST);
        ROW(mst_context_remember, context, "food", muse_, Optional(&point_));
        ROW(mst_context_recall, context, "food", room);
        ROW(mst_context_get_world_value, context, "hour", room);
        ROW(mst_context_set_world_value, context, "hour", 1);
        ROW(mst_context_add_world_value, context, "hour", 1);
        ROW(mst_context_get_relation, context, muse_, "opinion", room);
        ROW(mst_context_set_relation, context, muse_, "opinion", 1);
        ROW(mst_context_set_stance_towards, context, muse_, MST_STANCE_FACTION);
        ROW(mst_context_claims_on, context, muse_, Optional("talk"), room);
        ROW(mst_context_holds_claim, context, muse_, Optional("talk"), room);
        ROW(mst_context_spawn, context, Optional("Muse"), Optional(&point_));
        ROW(mst_context_get_alert_threshold, context, 1, room);
        ROW(mst_context_set_alert_level, context, 1);
        ROW(mst_context_raise_alert_to, context, 1);
        ROW(mst_context_add_alert, context, 1, Unless(muse_, MST_OK));
        ROW(mst_context_set_enemy, context, muse_);
        ROW(mst_context_set_alert_cause, context, "bump", &point_, 1);
        ROW(mst_context_react, context, &stimulus);
        ROW(mst_context_reply, context, mst_symbol_of("HELLO"));
        ROW(mst_context_post, context, muse_, "HELLO", Optional(&payload_));
        ROW(mst_context_send_priority, context, muse_, "HELLO", Optional(&payload_));
        ROW(mst_context_broadcast, context, "HELLO", 5, MST_STANCE_FRIENDLY, Optional(&payload_));
        ROW(mst_context_raise_alarm, context, 5, 0.5);
        ROW(mst_context_make_sound, context, 40, Optional("clank"));
        ROW(mst_context_command, context, "wave", Optional(&arguments));
        ROW(mst_context_remove, context, muse_);
        ROW(mst_context_fail, context, "on purpose");
        ROW(mst_state_get_payload, state, room);
        ROW(mst_state_get_time_in_state, state, room);
        ROW(mst_state_check_alert_level, state, 0);
        ROW(mst_state_claim, state, Unless(tinker_, MST_OK), "talk", 1);
        ROW(mst_state_release_claims, state, Unless(tinker_, MST_OK), Optional("talk"));
        ROW(mst_state_push_task, state, "action", "Prod", Optional(&arguments), Optional(&options), Optional(room));
        ROW(mst_state_queue_task, state, "action", "Prod", Optional(&arguments), Optional(&options), Optional(room));
        ROW(mst_state_switch_task, state, "action", "Prod", Optional(&arguments), Optional(&options), Optional(room));
        ROW(mst_state_front_task, state, "action", room);
        ROW(mst_state_clear_tasks, state, "movement");
    });
    in_task_ = [&](mst_task_context* task) {
        ROW(mst_task_get_id, task, room);
        ROW(mst_task_get_arguments, task, room);
        ROW(mst_task_get_elapsed, task, room);
    };
    run(0.125);

    OK(mst_world_remove(world, &probe_, 1));
    spawn_at("Probe", 0, nullptr);
    in_state([&](mst_state_context* state) { ROW(mst_state_push, state, "Probe", Optional(&payload_)); });
    in_state([&](mst_state_context* state) { ROW(mst_state_supervise, state, "Probe", Optional(&payload_)); });
    in_state([&](mst_state_context* state) { ROW(mst_state_switch, state, "Probe", Optional(&payload_)); });
    in_state([&](mst_state_context* state) { ROW(mst_state_end, state, Optional("done"), Optional(&payload_)); });
}

void Scene::tools() {
    const mst_lint_def lint = blank<mst_lint_def>();
    const char* const wall = "#";
    const mst_wall side{.to = point_};
    const std::string path = file("recording");
    mst_recorder_def def;
    mst_recorder* recorder = nullptr;
    OK(mst_recorder_def_init(&def, sizeof def));
    ROW(mst_lint_rules, LIST);
    ROW(mst_library_lint, library, &broken_, 1, Optional(&lint), LIST);
    ROW(mst_library_lint_fully, library, &broken_, 1, Optional(&lint), LIST);
    ROW(mst_recorder_create, Optional(&def), &recorder);
    ROW(mst_recorder_set_map, recorder, &wall, 1, 1, &point_, &half_, 1);
    ROW(mst_recorder_add_floor, recorder, &wall, 1, 3, &half_, 1);
    ROW(mst_recorder_set_lamp_radius, recorder, 4);
    ROW(mst_recorder_sample, recorder, world);
    ROW(mst_recorder_set_label, recorder, Unless(tinker_, MST_OK), "Tam");
    ROW(mst_recorder_add_note, recorder, "noon", Unless(tinker_, MST_OK));
    ROW(mst_recorder_get_lost_records, recorder, room);
    ROW(mst_recorder_save, recorder, LIST);
    ROW(mst_recorder_save_file, recorder, path.c_str());
    ROW(mst_recorder_set_walls, recorder, &side, 1, 0);
    ROW(mst_recorder_destroy, Optional(recorder));

    mst_monitor_def watching;
    mst_monitor* monitor = nullptr;
    std::uint64_t cursor = 0;
    ROW(mst_monitor_def_init, &watching, sizeof watching);
    ROW(mst_monitor_create, Optional(&watching), &monitor);
    ROW(mst_monitor_set_map, monitor, &wall, 1, 1, &point_, &half_, 1);
    ROW(mst_monitor_add_floor, monitor, &wall, 1, 3, &half_, 1);
    ROW(mst_monitor_set_lamp_radius, monitor, 4);
    ROW(mst_monitor_set_walls, monitor, &side, 1, 0);
    ROW(mst_monitor_add_note, monitor, "noon", Unless(tinker_, MST_OK));
    ROW(mst_monitor_request, monitor, "{}", 2, room);
    ROW(mst_monitor_serve, monitor, world, room);
    ROW(mst_monitor_get_reloads, monitor, room);
    ROW(mst_monitor_take_reply, monitor, 1, room);
    ROW(mst_monitor_withdraw, monitor, 1, room);
    ROW(mst_monitor_read, monitor, &cursor, room, room);
    ROW(mst_monitor_destroy, Optional(monitor));
}

void Scene::sandbox() {
    const std::string text = R"({ mindstack = 1; machines = { Teller = { GLOBAL = { UPDATE = ("say: hello"); }; }; };
        scenes = { yard = { ticks_per_second = 1; map = ("A.."); actors = { Tam = { archetype = Teller; at = A; }; }; }; }; })";
    const mst_file scene{"yard.plist", text.data(), text.size()};
    const mst_lint_def lint = blank<mst_lint_def>();
    mst_library* scenes = nullptr;
    mst_recorder_def record;
    mst_sandbox_def def;
    mst_sandbox *run = nullptr, *resumed = nullptr;
    mst_monitor* monitor = nullptr;
    mst_actor tam;
    std::vector<std::byte> bytes(1 << 16);
    std::size_t size = 0;
    OK(mst_library_create(&scenes));
    OK(mst_library_load_memory(scenes, &scene, 1));
    OK(mst_recorder_def_init(&record, sizeof record));
    OK(mst_monitor_create(nullptr, &monitor));
    ROW(mst_sandbox_lint, scenes, &broken_, 1, Optional(&lint), LIST);
    ROW(mst_sandbox_def_init, &def, sizeof def);
    def.record = &record;
    ROW(mst_sandbox_create, scenes, Optional(&def), &run);
    ROW(mst_sandbox_get_world, run, room);
    ROW(mst_sandbox_get_scene, run, room, sizeof(mst_scene_info));
    ROW(mst_sandbox_tiles, run, 0, LIST);
    ROW(mst_sandbox_get_walking_distance, run, &point_, &point_, room);
    ROW(mst_sandbox_actors, run, &tam, 1, room);
    ROW(mst_sandbox_run, run, 3);
    ROW(mst_sandbox_step, run);
    ROW(mst_sandbox_commands, run, LIST);
    ROW(mst_sandbox_serve, run, monitor, room);
    ROW(mst_sandbox_steer, run, tam.agent, &point_, MST_PACE_RUN);
    ROW(mst_sandbox_interact, run, tam.agent, room);
    ROW(mst_sandbox_get_status, run, tam.agent, room, sizeof(mst_actor_status));
    ROW(mst_sandbox_stop_steering, run, tam.agent);
    ROW(mst_sandbox_get_summary, run, room, sizeof(mst_sandbox_summary));
    ROW(mst_sandbox_story, run, LIST);
    ROW(mst_sandbox_recording, run, LIST);
    ROW(mst_sandbox_save, run, bytes.data(), bytes.size(), &size);
    ROW(mst_sandbox_create_from_save, scenes, bytes.data(), size, Optional(&def), &resumed);
    ROW(mst_sandbox_destroy, Optional(run));
    OK(mst_sandbox_destroy(resumed));
    OK(mst_monitor_destroy(monitor));
    OK(mst_library_destroy(scenes));
}

void Scene::saving() {
    const std::string path = file("save");
    std::vector<std::byte> bytes(1 << 16);
    std::size_t size = 0;
    mst_settings_def settings;
    mst_host_def host;
    mst_world* other = nullptr;
    mst_snapshot* snapshot = nullptr;
    OK(mst_settings_def_init(&settings, sizeof settings));
    OK(mst_host_def_init(&host, sizeof host));

    in_save_ = [&](mst_writer* writer) {
        ROW(mst_writer_write, writer, &half_, sizeof half_);
        ROW(mst_writer_write_task, writer, 0);
        ROW(mst_writer_write_agent, writer, Unless(tinker_, MST_OK));
    };
    in_restore_ = [&](mst_reader* reader) {
        ROW(mst_reader_remaining, reader, room);
        ROW(mst_reader_read, reader, room, sizeof half_);
        ROW(mst_reader_read_task, reader, room);
        ROW(mst_reader_read_agent, reader, room);
    };
    OK(mst_world_reload(world));

    ROW(mst_world_reload, world);
    ROW(mst_world_reload_from, world, library);
    ROW(mst_world_get_load_report, world, room, sizeof(mst_load_report));
    ROW(mst_world_save, world, bytes.data(), bytes.size(), &size);
    ROW(mst_world_save_file, world, path.c_str());
    ROW(mst_world_load_in_place, world, bytes.data(), size);
    ROW(mst_world_create_from_save, library, bytes.data(), size, Optional(&host), &other);
    OK(mst_world_destroy(other));
    ROW(mst_world_create_from_file, library, path.c_str(), Optional(&host), &other);
    OK(mst_world_destroy(other));
    ROW(mst_snapshot_create, &snapshot);
    ROW(mst_world_snapshot, world, snapshot);
    ROW(mst_snapshot_get_size, snapshot, room);
    ROW(mst_world_restore, world, snapshot);
    ROW(mst_snapshot_destroy, Optional(snapshot));
    ROW(mst_world_state_hash, world, room);
    ROW(mst_world_create, library, Optional(&settings), Optional(&host), &other);
    ROW(mst_world_first_difference, other, world, LIST);
    ROW(mst_world_export_agents, world, Unless(&tinker_, MST_STALE_AGENT), 1, bytes.data(), bytes.size(), &size);

    mst_world* const first = std::exchange(world, other);
    tinker_ = spawn_at("Tinker", 0, nullptr);
    OK(mst_world_destroy(first));
    ROW(mst_world_import_agents, world, bytes.data(), size);
    ROW(mst_world_imported_agents, world, LIST);
    ROW(mst_world_destroy, Optional(world));
    OK(mst_library_destroy(library));
}

} // namespace

BOOST_AUTO_TEST_CASE(every_function_refuses_every_mistake_with_a_status_and_a_message) {
    Scene scene;
    scene.basics();
    scene.definitions();
    scene.columns();
    scene.ties();
    scene.messages();
    scene.bearings();
    scene.inspection();
    scene.contexts();
    scene.tools();
    scene.sandbox();
    scene.saving();
    BOOST_TEST(scene.header.size() > 100U);
    for (const auto& function : scene.header)
        BOOST_TEST(scene.tried.contains(function.first), function.first << " is in the header, but not in the table");
}

BOOST_AUTO_TEST_CASE(a_shorter_struct_is_filled_no_further_than_its_end) {
    OK(mst_library_create(&library));
    OK(mst_world_create(library, nullptr, nullptr, &world));
    OK(mst_world_tick(world, 2));
    mst_world_info info{.agents = 7, .waiting_commands = 7};
    OK(mst_world_get_info(world, &info, offsetof(mst_world_info, waiting_commands)));
    BOOST_TEST(info.time == 2);
    BOOST_TEST(info.agents == 0U);
    BOOST_TEST(info.waiting_commands == 7U);
    OK(mst_world_destroy(world));
    OK(mst_library_destroy(library));
}

BOOST_AUTO_TEST_CASE(null_is_no_context_and_nothing_to_destroy) {
    BOOST_TEST(mst_state_base(nullptr) == nullptr);
    BOOST_TEST(mst_task_base(nullptr) == nullptr);
    BOOST_TEST(mst_world_destroy(nullptr) == MST_OK);
    BOOST_TEST(mst_recorder_destroy(nullptr) == MST_OK);
    BOOST_TEST(mst_snapshot_destroy(nullptr) == MST_OK);
}

BOOST_AUTO_TEST_CASE(a_callback_cannot_destroy_the_snapshot_that_is_in_use) {
    mst_snapshot* snapshot = nullptr;
    mst_library* library = nullptr;
    mst_world* world = nullptr;
    mst_snapshot_create(&snapshot);
    mst_library_create(&library);
    static int refusals = 0;
    static constexpr auto destroy = [](void* user, auto*, auto*) -> mst_status {
        refusals += mst_snapshot_destroy(static_cast<mst_snapshot*>(user)) == MST_BUSY ? 1 : 0;
        return MST_OK;
    };
    const mst_state_def def{.size = sizeof def, .user = snapshot, .save = destroy, .restore = destroy};
    mst_agent agent = 0;
    mst_library_add_state(library, "Vandal", &def);
    mst_world_create(library, nullptr, nullptr, &world);
    mst_world_spawn(world, "Vandal", nullptr, &agent, 1);
    BOOST_TEST(mst_world_snapshot(world, snapshot) == MST_OK);
    BOOST_TEST(mst_world_restore(world, snapshot) == MST_OK);
    BOOST_TEST(refusals == 2);
    mst_world_destroy(world);
    mst_library_destroy(library);
    BOOST_TEST(mst_snapshot_destroy(snapshot) == MST_OK);
}

BOOST_AUTO_TEST_CASE(release_may_define_the_name_that_is_being_replaced) {
    mst_library* library = nullptr;
    mst_library_create(&library);
    const mst_release_fn define_again = [](void* user) {
        const auto def = blank<mst_state_def>();
        mst_library_add_state(static_cast<mst_library*>(user), "A", &def);
    };
    const mst_state_def def{.size = sizeof def, .user = library, .release = define_again};
    mst_library_add_state(library, "A", &def);
    BOOST_TEST(mst_library_add_flow(library, "A", "nullAI", nullptr, 0, 0) == MST_OK);
    // The later definition wins, and the name is one State's only.
    std::size_t size = 0;
    BOOST_TEST(mst_library_to_json(library, "flows", "A", nullptr, 0, &size) == MST_INVALID_ARGUMENT);
    mst_library_destroy(library);
}
