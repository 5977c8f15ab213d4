// The calls that change a World, and those that only read it.
#include <algorithm>

#include "host.hpp"

namespace fuzz::c_api {

namespace {

mst_status spawn(Host& host, mst_world* world) {
    Choices& in = host.in;
    Caller& caller = host.caller;
    const std::size_t count = in.byte() == 255 && caller.agents.size() < 100 ? 260 : in.among({1, 1, 2, 0});
    const char* const archetype =
        in.name({"watcher", "player", "errand", "guard", "Owning", "duel", "rounds", "stalker"});
    const auto [positions, stride] = caller.rows<mst_vec3>(
        count, [&, row = 0.0F]() mutable { return count > 2 ? mst_vec3{5 * ++row, 0, 0} : in.vector(); });
    const std::vector<std::uint64_t> keys(count, count == 1 ? in.below(12) : 0);
    const char* const tag = in.tag();
    const mst_named_number value{in.value(), in.number()};
    const std::vector<mst_vec3> route(std::max<std::size_t>(count, 2), in.vector());
    mst_spawn_def def;
    mst_spawn_def_init(&def, sizeof def);
    def.positions = positions.data();
    def.position_stride = static_cast<std::uint32_t>(stride);
    def.keys = keys.data();
    if (in.below(2) == 1) {
        def.facings = def.route = route.data();
        def.faction = in.faction();
        def.tags = &tag;
        def.values = &value;
        def.tag_count = def.value_count = 1;
        def.route_count = 2;
    }
    std::vector<mst_agent> made(count);
    const mst_status status = mst_world_spawn(world, archetype, &def, made.data(), count);
    if (status == MST_OK) caller.agents.insert(caller.agents.end(), made.begin(), made.end());
    return status;
}

mst_status change_agents(Host& host, std::uint32_t number, mst_world* world) {
    Choices& in = host.in;
    const auto chosen = host.caller.some_agents();
    const auto to_each = [&](auto function, auto... arguments) {
        return function(world, chosen.data(), chosen.size(), arguments...);
    };
    switch (number) {
    case 7: return to_each(mst_world_set_tags, in.tag(), in.below(3));
    case 8: return to_each(mst_world_set_factions, in.faction());
    case 9: return to_each(mst_world_set_dormant, in.below(2));
    case 10:
    case 11: return to_each(mst_world_remove);
    default:
        const std::size_t count = in.among<std::size_t>({1, 1, chosen.size(), 2});
        const std::vector<mst_message> messages(count, {mst_symbol_of(in.message()), host.caller.payload()});
        return to_each(number % 2 == 0 ? mst_world_post : mst_world_send_priority, messages.data(), count);
    }
}

} // namespace

mst_status change_world(Host& host, std::uint32_t number, mst_world* world) {
    Choices& in = host.in;
    Caller& caller = host.caller;
    switch (number) {
    case 0: return caller.set_rows<mst_vec3>(mst_world_set_positions, world);
    case 1: return caller.set_rows<mst_vec3>(mst_world_set_facings, world);
    case 2: return caller.set_rows<float>(mst_world_set_lights, world);
    case 3: return caller.set_rows<float>(mst_world_set_values, world, in.value());
    case 4:
    case 5: return caller.set_rows<double>(mst_world_set_alert_levels, world);
    case 6: return caller.set_rows<float>(mst_world_set_think_interval, world, in.number());
    case 7:
    case 8:
    case 9:
    case 10:
    case 11:
    case 12:
    case 13:
    case 14:
    case 15: return change_agents(host, number, world);
    case 16: return mst_world_set_stance(world, in.faction(), in.faction(), in.choice(3));
    case 17:
        return mst_world_control_machine(
            world, caller.agent(),
            in.name({"setStateTo: OUT", "setAITo: detour", "switchAITo: errand", "exitAI", "pauseAI: 1e308",
                     "exitAIWithMessage: GO", "clearAIStack", "randomPauseAI: -1 1", "rollD: 0", "messageSelf: GO",
                     "dropMessages: GO", "resumeAI", "setAITo: a.js"}));
    case 18: {
        const std::uint32_t roll = in.choice(4);
        const double fraction = in.number();
        return mst_world_fix_draws(world, in.or_null(&roll), in.or_null(&fraction));
    }
    case 19:
    case 20: {
        std::vector<mst_command> open;
        caller.list_into(open, 16, mst_world_open_host_tasks, world);
        if (!open.empty() && !in.rarely()) host.task = open[in.below(open.size())].task;
        return mst_world_finish_task(world, in.rarely() ? caller.agent() : host.task, in.choice(2));
    }
    case 21:
    case 22: {
        if (!in.rarely()) caller.list_into(host.queries, 8, mst_world_drain_queries, world);
        const std::vector<mst_query> asked = host.queries;
        const std::vector<float> fractions(asked.size(), 1 - in.number<float>());
        return mst_world_answer_queries(world, asked.empty() ? nullptr : &asked[0].id, sizeof(mst_query),
                                        fractions.data(), 0, asked.size());
    }
    case 23: return mst_world_raise_alert_to(world, caller.agent(), in.number());
    case 24: return mst_world_add_alert(world, caller.agent(), in.number(), caller.agent());
    case 25: return mst_world_set_enemy(world, caller.agent(), caller.agent());
    case 26: {
        if (in.below(2) == 0) {
            const auto listed = caller.some_agents();
            std::vector<std::uint32_t> offsets(listed.size() + 1);
            return caller.list<std::uint32_t>(mst_world_neighbor_rows, world, listed.data(), listed.size(),
                                              in.or_null(offsets.data()));
        }
        const std::vector<mst_vec3> points(in.among({2, 1, 0, 1025}), in.vector());
        return mst_world_set_route(world, caller.agent(), points.data(), points.size(), 0);
    }
    case 27: {
        const mst_vec3 position = in.vector();
        return mst_world_make_sound(world, &position, in.number<float>(), caller.agent(), in.name({"sound", "clue"}),
                                    in.below(3));
    }
    case 28: {
        const mst_payload given = caller.payload();
        const auto weight = in.number<float>();
        return mst_world_raise_stimulus(world, caller.agent(), in.name({"clue", "alarm", "sight"}), &given,
                                        in.or_null(&weight));
    }
    case 29:
    case 30:
    case 31:
    case 32: return spawn(host, world);
    case 33:
    case 34: return mst_world_reload(world);
    case 35: {
        const std::vector<char> save = host.save;
        return mst_world_load_in_place(world, save.data(), save.size());
    }
    case 36:
    case 37: {
        const std::vector<char> group = host.group;
        std::vector<mst_agent> made;
        const mst_status status = mst_world_import_agents(world, group.data(), group.size());
        if (status == MST_OK) caller.list_into(made, 4, mst_world_imported_agents, world);
        caller.agents.insert(caller.agents.end(), made.begin(), made.end());
        return status;
    }
    case 38:
    case 39: {
        const std::uint32_t which = in.below(2);
        const std::uint64_t hash = host.snapshot_hashes.at(which);
        const mst_status status = mst_world_restore(world, host.snapshots.at(which));
        host.promises.expect(status != MST_OK || host.promises.callback_has_failed || host.depth > 0 || hash == 0 ||
                                 hash_of(host, world) == hash,
                             "a restored World is as it was");
        return status;
    }
    case 48:
    case 49:
    case 50:
    case 51:
    case 52: return change_ties(host, world);
    case 54: {
        const mst_vec3 position = in.vector(), facing = in.vector();
        return mst_world_set_home(world, caller.agent(), &position, in.below(2) == 0 ? nullptr : &facing);
    }
    case 55: {
        const auto chosen = caller.some_agents();
        return mst_world_set_archetype(world, chosen.data(), chosen.size(),
                                       in.name({"watcher", "player", "settler", "bench", "guard", "Owning", ""}));
    }
    case 56: {
        const mst_vec3 offset = in.vector();
        return mst_world_shift_origin(world, in.or_null(&offset));
    }
    case 58:
    case 59:
    case 60: return change_bearings(host, world);
    default: return mst_world_tick(world, in.rarely() ? in.number() : 0.125);
    }
}

mst_status read_world(Host& host, std::uint32_t number, mst_world* world) {
    Choices& in = host.in;
    Caller& caller = host.caller;
    const mst_agent one = caller.agent();
    switch (number) {
    case 0: return caller.get_rows<std::uint64_t>(mst_world_get_keys, world);
    case 1: return caller.get_rows<mst_vec3>(in.among({mst_world_get_positions, mst_world_get_facings}), world);
    case 2: return caller.get_rows<float>(mst_world_get_lights, world);
    case 3: return caller.get_rows<float>(mst_world_get_values, world, in.value());
    case 4: return caller.get_rows<mst_bool>(mst_world_have_tag, world, in.tag());
    case 5: return caller.get_rows<mst_symbol>(mst_world_get_factions, world);
    case 6: return caller.get_rows<double>(mst_world_get_alert_levels, world);
    case 7: return caller.get_rows<mst_state_info>(mst_world_get_top_states, world);
    case 8: return caller.get_sized<mst_world_info>(mst_world_get_info, world);
    case 9: return caller.get<mst_symbol>(mst_world_symbol, world, in.message());
    case 10: return caller.get<const char*>(mst_world_text, world, mst_symbol_of(in.state()));
    case 11: return caller.get<mst_bool>(mst_world_is_alive, world, one);
    case 12: return caller.get<mst_agent>(mst_world_find, world, in.below(12));
    case 13: return caller.get<std::uint32_t>(mst_world_get_stance, world, "watch", in.faction());
    case 14: return caller.get_sized<mst_archetype_info>(mst_world_get_archetype_info, world, one);
    case 15: return caller.get<mst_memory>(mst_world_get_memory, world, one);
    case 16: return caller.get_sized<mst_load_report>(mst_world_get_load_report, world);
    case 17: return caller.list<mst_command>(mst_world_drain_commands, world);
    case 18: return caller.list<mst_event>(mst_world_drain_events, world);
    case 19: return caller.list<mst_state_info>(mst_world_stack, world, one);
    case 20:
        return in.below(2) == 0 ? caller.list<mst_rung>(mst_world_rungs, world, one)
                                : caller.list<mst_node_info>(mst_world_nodes, world, in.name({"stalk", "duel"}));
    case 21:
        return in.below(2) == 0 ? caller.list<mst_message>(mst_world_inbox, world, one)
                                : caller.list<mst_node_info>(mst_world_running_nodes, world, one);
    case 22: return caller.list<mst_task_info>(mst_world_tasks, world, one);
    case 23: return caller.list<mst_agent>(in.among({mst_world_tags, mst_world_seen, mst_world_neighbors}), world, one);
    case 24: return caller.list<mst_vec3>(mst_world_route, world, one);
    case 25: return caller.list<mst_agent>(in.among({mst_world_agents, mst_world_value_names}), world);
    case 26: {
        std::vector<std::uint32_t> offsets(in.among({64, 2, 0}));
        std::size_t count = 0;
        return caller.list<mst_agent>(mst_world_all_neighbors, world, offsets.data(), offsets.size(), &count);
    }
    case 27: {
        const mst_vec3 position = in.vector();
        const auto radius = in.number<float>();
        return caller.list<mst_agent>(mst_world_agents_around, world, &position, radius, in.tag());
    }
    case 28: return caller.list<mst_option>(mst_world_explain, world, one);
    case 29: return caller.list<char>(mst_world_why, world, one);
    case 30: return mst_world_start_tracing(world, in.among({200, 1, 3, 0}), &one, in.below(2));
    case 31:
        return in.below(4) == 0 ? mst_world_stop_tracing(world)
                                : caller.list<mst_trace_record>(mst_world_trace, world, in.choice(9));
    case 32: return caller.list_into(host.save, 1 << 14, mst_world_save, world);
    case 33: return read_bearings(host, world);
    case 34: {
        const auto chosen = caller.some_agents();
        return caller.list_into(host.group, 1 << 13, mst_world_export_agents, world, chosen.data(), chosen.size());
    }
    case 35:
    case 36: {
        const std::uint32_t which = in.below(2);
        if (host.snapshots.at(which) == nullptr) mst_snapshot_create(&host.snapshots.at(which));
        const mst_status status = mst_world_snapshot(world, host.snapshots.at(which));
        if (status == MST_OK) host.snapshot_hashes.at(which) = hash_of(host, world);
        return status;
    }
    case 37: return caller.list<char>(mst_world_first_difference, world, host.worlds.at(in.below(2)));
    case 39: return read_ties(host, world);
    default: return mst_recorder_sample(host.recorder, world);
    }
}

} // namespace fuzz::c_api
