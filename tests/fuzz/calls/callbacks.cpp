#include "callbacks.hpp"

#include <algorithm>

#include "../targets.hpp"

namespace fuzz::c_api {

namespace {

constexpr std::string_view definitions = R"plist({ mindstack = 1;
    vocabulary = { world_values = { hour = 6; wood = 0; }; relations = (opinion, debt); claims = (carry);
                   spawns = (bench); };
    machines = {
        haul = { GLOBAL = { UPDATE = ("findNearest: Seat", "addValue: world.wood (mood * 2)", act);
                            TARGET_FOUND = ("remember: food", "claim: carry (random)", "addValue: target.relation.debt 1");
                            CLAIMED = ("rememberPlace: bed", act); CLAIM_LOST = ("spawn: bench", endState);
                            CLAIM_REFUSED = ("setValue: target.stance enemy", "check: (food.distance > 1) GO");
                            GO = ("setTarget: food", "release: carry", "forget: food", endState); }; };
        errand = { GLOBAL = { ENTER = ("setStateTo: OUT", act); };
                   OUT = { UPDATE = ("rollD: 4", act); ROLL_1 = (endState); ROLL_2 = ("setAITo: detour"); GO = (wave, act);
                           EXIT = (act); }; };
        detour = { GLOBAL = { UPDATE = ("findRandom: anyone", act, exitAI); GO = ("pushState: Plain"); RESTARTED = (act);
                              TARGET_FOUND = ("messageTarget: GO", "pushTask: movement walk"); }; }; };
    brains = { duel = { behaviours = {
        hit = { context = single_target; considerations = ({ input = threat; }); on_start = (act); };
        taunt = { duration = instant; considerations = ({ input = cooldown; bookends = (0, 2); }); on_start = (act); }; }; };
        chores = { behaviours = {
        sit = { context = single_target; when = "target.tag.Seat"; claim = sit; run = Plain; target_cooldown = 0.5;
                considerations = ({ input = "threat + target.relation.opinion"; }); on_start = ("remember: bed", act); };
        work = { when = "world.hour > 1"; weight = 0.5; run = haul; min_duration = 0.25; cooldown = 0.25; }; }; }; };
    trees = { stalk = { messages = { HIT = (act); }; selector = (
        { name = rest; if = "threat > 0.5"; cooldown = 0.5; on_exit = (act); sequence = (
            { do = ("findNearest: Seat", act); }, { claim = sit; state = Owning; timeout = 1; }); },
        { utility = ({ score = mood; parallel = ({ task = "action work"; }, { task = "movement walk"; retry = 2; }); },
                     { score = 0.5; random = ({ wait_for = GO; }, { state = errand; }, { wait = 0.25; },
                                              { do = act; until = GO; }); }); }); }; };
    flows = { rounds = { start = Plain; children = { Plain = { default = errand; }; errand = {}; }; }; };
    ladders = { mixed = { rungs = ({ state = Owning; decay_time = 2; }, { state = rounds; threshold = 6; decay_time = 1; },
                                   { state = duel; threshold = 20; decay_time = 2; needs_enemy = true; }); }; };
    stimuli = { clue = { weight = 9; raise_to = 12; delay = 0.3; once = true; }; };
    archetypes = {
        watcher = { ladder = mixed; faction = watch; sight = { range = 6; }; hearing = {}; watched_tags = (Player);
                    values = { mood = 0.5; }; interrupts = { HIT = Plain; }; };
        sentinel = { like = watcher; sight = { range = 6; eye_height = 1; margin = 0.2; }; awareness = { rate = 4; };
                     hearing = { fades = true; }; notices = { Seat = clue; }; };
        bench = { tags = (Seat); values = { health = 1; }; capacities = { sit = health; }; };
        settler = { ai_type = chores; neighbor_radius = 6; blackboard = (food, bed); interrupts = { HIT = Owning; }; };
        stalker = { ai_type = stalk; neighbor_radius = 6; values = { mood = 0.5; }; interrupts = { HIT = Plain; }; };
        hauler = { ai_type = haul; neighbor_radius = 6; values = { mood = 1; }; };
        player = { ai_type = Plain; neighbor_radius = 4; tags = (Player); }; }; })plist";

template <class... More>
void state_hook(void* /*user*/, void* /*self*/, mst_state_context* state, More... /*more*/) {
    meddle(mst_state_base(state), state);
}

template <class... More>
void task_hook(void* /*user*/, void* /*self*/, mst_task_context* task, More... /*more*/) {
    meddle(mst_task_base(task), task);
}

/// Its instances own memory, so that the sanitizers see one that is used too late, or never destroyed.
template <class Def>
void make_owning(Def& def) {
    def.create = [](void*, void* self) {
        if (meddle_or_fail() != MST_OK) return mst_status{MST_FAILED};
        *static_cast<mst_agent**>(self) = new mst_agent();
        ++current().instances;
        return mst_status{MST_OK};
    };
    def.destroy = [](void*, void* self) {
        meddle();
        delete *static_cast<mst_agent**>(self);
        --current().instances;
    };
    def.save = [](void*, const void* self, mst_writer* writer) {
        mst_writer_write_agent(writer, **static_cast<mst_agent* const*>(self));
        return meddle_or_fail();
    };
    def.shift_origin = [](void*, void* self, const mst_vec3*) {
        meddle();
        current().promises.expect(*static_cast<mst_agent**>(self) != nullptr, "'shift_origin' follows 'create'");
    };
    def.restore = [](void*, void* self, mst_reader* reader) {
        const mst_status status = meddle_or_fail();
        return status != MST_OK ? status : mst_reader_read_agent(reader, *static_cast<mst_agent**>(self));
    };
}

} // namespace

void meddle(mst_context* base, void* handle) {
    Host& host = current();
    if (host.quiet || host.depth > 3) return;
    if (base != nullptr) host.contexts.push_back({base, handle});
    ++host.depth;
    for (int left = base != nullptr ? host.in.among({0, 0, 1, 1, 2, 3}) : host.in.among({0, 0, 0, 1}); left > 0;
         --left) {
        if (host.contexts.empty() || host.in.below(8) == 7)
            call_any(host);
        else
            host.promises.check(call_context(host));
    }
    --host.depth;
    if (base != nullptr) host.contexts.pop_back();
}

mst_status meddle_or_fail() {
    meddle();
    const bool fails = !current().quiet && current().in.byte() == 255;
    current().promises.callback_has_failed |= fails;
    return fails ? MST_FAILED : MST_OK;
}

mst_status add_state(mst_library* library, const char* name, bool owning, bool counted) {
    mst_state_def def;
    mst_state_def_init(&def, sizeof def);
    def.instance_size = sizeof(void*);
    def.enter = def.think = def.suspend = def.exit = state_hook;
    def.resume = state_hook;
    def.on_message = state_hook;
    def.on_task_finished = state_hook;
    def.child_goes_on = [](void* user, void* self, mst_state_context* state) -> mst_bool {
        state_hook(user, self, state);
        return current().quiet || current().in.below(4) != 3;
    };
    def.check_alert_level = !owning;
    if (owning)
        make_owning(def);
    else
        def.on_sight = def.on_sound = def.on_stimulus = def.on_sight_lost = state_hook;
    return hand_over(def, counted, [&] { return mst_library_add_state(library, name, &def); });
}

mst_status add_task(mst_library* library, const char* name, bool counted) {
    mst_task_def def;
    mst_task_def_init(&def, sizeof def);
    def.instance_size = sizeof(void*);
    def.start = def.suspend = def.resume = task_hook;
    def.stop = task_hook;
    def.think = [](void* user, void* self, mst_task_context* task) {
        task_hook(user, self, task);
        return current().in.choice(3);
    };
    make_owning(def);
    return hand_over(def, counted, [&] { return mst_library_add_task(library, name, &def); });
}

mst_status add_command(mst_library* library, const char* name, bool counted) {
    mst_command_def def;
    mst_command_def_init(&def, sizeof def);
    def.run = [](void*, mst_context* context, const mst_command*) { meddle(context, context); };
    return hand_over(def, counted, [&] { return mst_library_add_command(library, name, &def); });
}

mst_status add_batched(mst_library* library, const char* name, bool is_state, bool counted) {
    mst_batch_def def;
    mst_batch_def_init(&def, sizeof def);
    def.run = [](void*, const mst_batch* batch) {
        Host& host = current();
        if (host.quiet) return;
        std::vector<float> values(batch->count, host.in.number<float>());
        mst_batch_reply(batch, host.in.below(4), host.in.name({"done", "HIT", "TARGET_FOUND"}), nullptr);
        mst_batch_set_values(batch, host.in.name({"mood"}), values.data());
        mst_batch_get_values(batch, host.in.name({"mood"}), values.data());
        std::vector<mst_command> rows(batch->count);
        std::vector<double> times(batch->count);
        mst_batch_get_rows(batch, rows.data());
        mst_batch_get_times(batch, times.data(), times.data());
        if (meddle_or_fail() != MST_OK) mst_batch_fail(batch, "it must");
    };
    const auto add = is_state ? mst_library_add_batched_state : mst_library_add_batched_command;
    return hand_over(def, counted, [&] { return add(library, name, &def); });
}

mst_status add_input(mst_library* library, bool counted) {
    mst_input_def def;
    mst_input_def_init(&def, sizeof def);
    def.takes_target = 1;
    def.evaluate = [](void*, const mst_input_batch*, float* out, std::size_t count) {
        std::fill_n(out, count, 1 - current().in.number<float>());
        return meddle_or_fail();
    };
    return hand_over(def, counted, [&] { return mst_library_add_input(library, "threat", &def); });
}

const mst_library* unedited() {
    static const mst_library* const library = [] {
        mst_library* made = nullptr;
        mst_library_create(&made);
        const mst_file file{"calls.plist", definitions.data(), definitions.size()};
        for (const mst_status status : {add_state(made, "Plain", false, false), add_state(made, "Owning", true, false),
                                        add_task(made, "work", false), add_command(made, "act", false),
                                        add_input(made, false), mst_library_load_memory(made, &file, 1)})
            require(status == MST_OK, "the definitions load", mst_last_error());
        return made;
    }();
    return library;
}

} // namespace fuzz::c_api
