// The calls that a hook makes on its context.
#include "host.hpp"

namespace fuzz::c_api {

mst_status call_context(Host& host) {
    Choices& in = host.in;
    Caller& caller = host.caller;
    // It may be that of an outer hook, which is still running.
    const Context lent = host.contexts[host.contexts.size() - 1 - in.below(host.contexts.size())];
    mst_context* const it = lent.base;
    auto* const state = static_cast<mst_state_context*>(lent.handle);
    auto* const task = static_cast<mst_task_context*>(lent.handle);
    const mst_payload load = caller.payload();
    switch (const std::uint32_t number = in.below(64)) {
    case 0: return caller.get_sized<mst_context_info>(mst_context_get_info, it);
    case 1: return caller.get<mst_memory>(mst_context_get_memory, it);
    case 2: return caller.get_sized<mst_observation>(mst_context_observe, it, caller.agent());
    case 3: return caller.get<mst_bool>(mst_context_has_tag, it, load.subject, in.tag());
    case 4: return caller.get<float>(mst_context_get_value, it, load.subject, in.value());
    case 5: return mst_context_set_tag(it, in.tag(), in.below(2));
    case 6: return mst_context_set_value(it, in.value(), in.number<float>());
    case 7: return caller.get<double>(mst_context_get_tuning, it, in.value());
    case 8: return caller.get<double>(mst_context_random, it);
    case 9: return caller.get<const char*>(mst_context_text, it, mst_symbol_of(in.message()));
    case 10: return caller.get<mst_vec3>(mst_context_heading, it, in.number());
    case 11: return caller.list<mst_vec3>(mst_context_route, it);
    case 12: return caller.list<mst_agent>(mst_context_neighbors, it, in.tag(), MST_STANCE_ANY);
    case 13: return caller.get<mst_agent>(mst_context_nearest_neighbor, it, nullptr, in.choice(4));
    case 14: return caller.get<mst_agent>(mst_context_random_neighbor, it, nullptr, in.choice(4));
    case 15: return caller.get<mst_agent>(mst_context_nearest_seen, it);
    case 16: return caller.get<double>(mst_context_get_alert_threshold, it, in.choice(5));
    case 17: return mst_context_set_alert_level(it, in.number());
    case 18: return mst_context_raise_alert_to(it, in.number());
    case 19: return mst_context_add_alert(it, in.number(), load.subject);
    case 20: return mst_context_set_enemy(it, caller.agent());
    case 21: return mst_context_set_alert_cause(it, in.name({"clue"}), &load.position, in.number<float>());
    case 22: {
        const mst_stimulus stimulus{mst_symbol_of(in.name({"sight", "clue"})),
                                    load.subject,
                                    load.incident,
                                    in.number(),
                                    in.number(),
                                    load.position,
                                    in.number<float>(),
                                    in.below(2),
                                    1};
        return mst_context_react(it, &stimulus);
    }
    case 23: return mst_context_reply(it, mst_symbol_of(in.message()));
    case 24:
    case 25: return mst_context_post(it, caller.agent(), in.message(), &load);
    case 26:
    case 27: return mst_context_send_priority(it, caller.agent(), in.message(), &load);
    case 28: return mst_context_broadcast(it, in.message(), in.number<float>(), in.choice(4), &load);
    case 29: return mst_context_raise_alarm(it, in.number<float>(), in.number());
    case 30: return mst_context_make_sound(it, in.number<float>(), in.name({"sound", "clue"}));
    case 31:
    case 32:
    case 33: {
        const mst_arguments given = caller.arguments();
        return mst_context_command(it, in.name({"act", "act", "wave"}), &given);
    }
    case 34: return mst_context_remove(it, caller.agent());
    case 35: return mst_context_fail(it, in.message());
    case 36: return caller.get<mst_message>(mst_state_get_payload, state);
    case 37: return caller.get<double>(mst_state_get_time_in_state, state);
    case 38: return mst_state_check_alert_level(state, in.below(2));
    case 39: return caller.get<mst_symbol>(mst_state_front_task, state, in.lane());
    case 40: return caller.get<mst_task>(mst_task_get_id, task);
    case 41: return caller.get<mst_arguments>(mst_task_get_arguments, task);
    case 42: return caller.get<double>(mst_task_get_elapsed, task);
    case 43:
    case 44: return mst_state_clear_tasks(state, in.lane());
    case 45:
    case 46: return mst_state_end(state, in.name({"done"}), &load);
    case 47:
    case 48: return mst_state_switch(state, in.state(), &load);
    case 49:
    case 50:
    case 51: return mst_state_push(state, in.state(), &load);
    case 52:
    case 53:
    case 54:
    case 60:
    case 61: return call_ties_of_context(host, lent, load);
    case 56:
    case 63: return call_bearings_of_context(host, it, load);
    default: {
        const mst_arguments given = caller.arguments();
        mst_task_options options;
        mst_task_options_init(&options, sizeof options);
        options.timeout = in.number();
        options.keep = in.below(2);
        const std::array functions{mst_state_push_task, mst_state_queue_task, mst_state_switch_task};
        return functions.at(number % 3)(state, in.lane(), in.name({"work", "walk"}), &given, &options, &host.task);
    }
    }
}

} // namespace fuzz::c_api
