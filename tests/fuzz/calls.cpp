// Sequences of C calls, made by a host and by its callbacks. The input is the stream of all their choices.
// The inputs in found/calls depend on the order of those choices: give a new call a number that `default` has.
// They also depend on arguments being evaluated from the left, as clang does; in another order they make other calls.
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>
#include <utility>

#include "mindstack.h"
#include "targets.hpp"

namespace fuzz {
namespace {

constexpr std::string_view definitions = R"({ mindstack = 1;
    machines = {
        errand = { GLOBAL = { ENTER = ("setStateTo: OUT", act); };
                   OUT = { UPDATE = ("rollD: 4", act); ROLL_1 = (endState); ROLL_2 = ("setAITo: detour"); GO = (wave, act);
                           EXIT = (act); }; };
        detour = { GLOBAL = { UPDATE = ("findRandom: anyone", act, exitAI); GO = ("pushState: Plain"); RESTARTED = (act);
                              TARGET_FOUND = ("messageTarget: GO", "pushTask: movement walk"); }; }; };
    brains = { duel = { behaviours = {
        hit = { context = single_target; considerations = ({ input = threat; }); on_start = (act); };
        taunt = { duration = instant; considerations = ({ input = cooldown; bookends = (0, 2); }); on_start = (act); }; }; }; };
    flows = { rounds = { start = Plain; children = { Plain = { default = errand; }; errand = {}; }; }; };
    ladders = { mixed = { rungs = ({ state = Owning; decay_time = 2; }, { state = rounds; threshold = 6; decay_time = 1; },
                                   { state = duel; threshold = 20; decay_time = 2; needs_enemy = true; }); }; };
    stimuli = { clue = { weight = 9; raise_to = 12; delay = 0.3; once = true; }; };
    archetypes = {
        watcher = { ladder = mixed; faction = watch; sight = { range = 6; }; hearing = {}; watched_tags = (Player);
                    values = { mood = 0.5; }; interrupts = { HIT = Plain; }; };
        player = { ai_type = Plain; neighbor_radius = 4; tags = (Player); }; }; })";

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

/// Hands out the input as choices. Once it has run out, every choice is the first.
class Choices {
public:
    std::string_view left;

    std::uint32_t byte() {
        if (left.empty()) return 0;
        const auto first = static_cast<std::uint8_t>(left.front());
        left.remove_prefix(1);
        return first;
    }
    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(byte() % count); }
    bool rarely() { return byte() >= 244; }
    template <class T>
    T among(std::initializer_list<T> values) {
        return values.begin()[below(values.size())];
    }
    template <class T>
    T* or_null(T* pointer) {
        return rarely() ? nullptr : pointer;
    }
    /// One of an enum's `count` values, or rarely none of them.
    std::uint32_t choice(std::uint32_t count) { return rarely() ? among({count, 256U, ~0U}) : below(count); }

    template <class Number = double>
    Number number() {
        using Limits = std::numeric_limits<Number>;
        const std::uint32_t code = byte();
        if (code < 232) return static_cast<Number>(code < 160 ? code % 9 / 8.0 : code - 160);
        return among<Number>({-1, 1e9, -1e20, 3e38, Limits::max(), Limits::lowest(), Limits::min(),
                              Limits::denorm_min(), Limits::infinity(), Limits::quiet_NaN()});
    }
    mst_vec3 vector() { return {number<float>(), number<float>(), rarely() ? number<float>() : 0}; }
    const char* name(std::initializer_list<const char*> usual) {
        return rarely() ? among<const char*>({nullptr, "", "\xff", "unknown", "é\n", "Plain", "act"}) : among(usual);
    }
    const char* state() { return name({"Plain", "Owning", "errand", "detour", "duel", "rounds", "Searching"}); }
    const char* message() { return name({"GO", "HIT", "ENTER", "UPDATE"}); }
    const char* lane() { return name({"movement", "action"}); }
    const char* tag() { return name({"Player", "Landmark", "Busy"}); }
    const char* value() { return name({"mood", "health"}); }
    const char* faction() { return name({"watch", "thieves"}); }
};

/// A hook's context, under each of its types. Using one of the wrong type must be refused.
struct Context {
    mst_context* base;
    void* handle;
};

class Host {
public:
    explicit Host(std::string_view input) : in_{input} { current = this; }

    void run() {
        create_world(0);
        for (const char* archetype : {"watcher", "player", "errand"}) {
            mst_spawn_def def;
            mst_spawn_def_init(&def, sizeof def);
            const std::uint64_t key = agents_.size();
            const mst_vec3 position{static_cast<float>(key), 0, 0};
            def.keys = &key;
            def.positions = &position;
            mst_world_spawn(worlds_[0], archetype, &def, &agents_.emplace_back(), 1);
        }
        while (!in_.left.empty() && broken_.empty()) call();
        quiet_ = true;
        for (mst_world* world : worlds_) {
            if (world != nullptr) check_saveable(world);
            expect(mst_world_destroy(world) == MST_OK, "an idle World can be destroyed");
        }
        mst_library_destroy(edited_);
        mst_recorder_destroy(recorder_);
        for (mst_snapshot* snapshot : snapshots_) mst_snapshot_destroy(snapshot);
        expect(instances_ == 0, "'destroy' follows each 'create'");
        expect(users_ == 0, "each 'user' is released once");
        require(broken_.empty(), broken_);
    }

private:
    static inline Host* current = nullptr;

    /// A callback may not throw, so the first broken promise waits for the end.
    void expect(bool holds, const std::string& promise) {
        if (!holds && broken_.empty()) broken_ = promise + " (the last error: " + mst_last_error() + ')';
    }

    // Arguments

    mst_agent agent() {
        const mst_agent known = agents_[agents_.size() - 1 - in_.below(agents_.size())];
        return in_.rarely() ? in_.among<mst_agent>({known + (1ULL << 32), known + 1, ~0ULL, 1ULL << 32, 1}) : known;
    }
    std::vector<mst_agent> some_agents() {
        std::vector<mst_agent> chosen(in_.among({1, 1, 1, 2, 3, 0}));
        for (mst_agent& one : chosen) one = agent();
        return chosen;
    }
    mst_payload payload() {
        if (in_.below(2) == 0) return {};
        return {agent(), agent(), in_.among<mst_incident>({0, 1, 2, ~0ULL}), in_.number(), in_.vector(), in_.below(3)};
    }
    mst_arguments arguments() {
        if (in_.below(2) == 0) return {};
        return {in_.name({"", "fast"}), in_.number(), agent(), in_.vector(), in_.below(3)};
    }
    /// For a bulk call: `count` rows in memory that ends with the last, and their stride.
    template <class Row, class Make>
    std::pair<std::vector<Row>, std::size_t> rows(std::size_t count, Make make) {
        const std::size_t step = in_.among({1, 1, 2});
        std::vector<Row> made(count == 0 ? 0 : (count - 1) * step + 1);
        for (std::size_t row = 0; row < count; ++row) made[row * step] = make();
        return {std::move(made), in_.rarely() ? 1 : step * sizeof(Row)};
    }
    /// Calls a function that gives a list, and keeps what it gave.
    template <class Item, class Function, class... Arguments>
    mst_status list_into(std::vector<Item>& kept, std::size_t room, Function function, Arguments... arguments) {
        std::vector<Item> out(in_.rarely() ? in_.below(3) : room);
        std::size_t count = 0;
        const mst_status status = function(arguments..., out.data(), out.size(), in_.or_null(&count));
        if (status != MST_OK || out.empty()) return status;
        expect(count <= out.size(), "a list fits its buffer");
        out.resize(count);
        kept = std::move(out);
        return status;
    }
    template <class Item, class Function, class... Arguments>
    mst_status list(Function function, Arguments... arguments) {
        std::vector<Item> kept;
        return list_into(kept, 4096 / sizeof(Item), function, arguments...);
    }
    template <class Out, class Function, class... Arguments>
    mst_status get(Function function, Arguments... arguments) {
        Out out{};
        return function(arguments..., in_.or_null(&out));
    }
    template <class Out, class Function, class... Arguments>
    mst_status get_sized(Function function, Arguments... arguments) {
        Out out{};
        return function(arguments..., in_.or_null(&out), sizeof out);
    }
    template <class Row, class Function, class... Arguments>
    mst_status get_rows(Function function, mst_world* world, Arguments... arguments) {
        const auto agents = some_agents();
        auto [out, stride] = rows<Row>(agents.size(), [] { return Row{}; });
        return function(world, agents.data(), agents.size(), arguments..., out.data(), stride);
    }
    template <class Row, class Function, class... Arguments>
    mst_status set_rows(Function function, mst_world* world, Arguments... arguments) {
        const auto agents = some_agents();
        const auto [given, stride] = rows<Row>(agents.size(), [&] {
            if constexpr (std::is_same_v<Row, mst_vec3>)
                return in_.vector();
            else
                return in_.number<Row>();
        });
        return function(world, agents.data(), agents.size(), arguments..., given.data(), stride);
    }

    // Callbacks

    /// Makes a few calls from inside a callback.
    static void meddle(mst_context* base = nullptr, void* handle = nullptr) {
        Host& host = *current;
        if (host.quiet_ || host.depth_ > 3) return;
        if (base != nullptr) host.contexts_.push_back({base, handle});
        ++host.depth_;
        for (int left = base != nullptr ? host.in_.among({0, 0, 1, 1, 2, 3}) : host.in_.among({0, 0, 0, 1}); left > 0;
             --left) {
            if (host.contexts_.empty() || host.in_.below(8) == 7)
                host.call();
            else
                host.check(host.call_context());
        }
        --host.depth_;
        if (base != nullptr) host.contexts_.pop_back();
    }
    static mst_status meddle_or_fail() {
        meddle();
        const bool fails = !current->quiet_ && current->in_.byte() == 255;
        current->has_failed_ |= fails;
        return fails ? MST_FAILED : MST_OK;
    }
    template <class... More>
    static void state_hook(void* /*user*/, void* /*self*/, mst_state_context* state, More... /*more*/) {
        meddle(mst_state_base(state), state);
    }
    template <class... More>
    static void task_hook(void* /*user*/, void* /*self*/, mst_task_context* task, More... /*more*/) {
        meddle(mst_task_base(task), task);
    }

    /// Its instances own memory, so that the sanitizers see one that is used too late, or never destroyed.
    template <class Def>
    static void make_owning(Def& def) {
        def.create = [](void*, void* self) {
            if (meddle_or_fail() != MST_OK) return mst_status{MST_FAILED};
            *static_cast<mst_agent**>(self) = new mst_agent();
            ++current->instances_;
            return mst_status{MST_OK};
        };
        def.destroy = [](void*, void* self) {
            meddle();
            delete *static_cast<mst_agent**>(self);
            --current->instances_;
        };
        def.save = [](void*, const void* self, mst_writer* writer) {
            mst_writer_write_agent(writer, **static_cast<mst_agent* const*>(self));
            return meddle_or_fail();
        };
        def.restore = [](void*, void* self, mst_reader* reader) {
            const mst_status status = meddle_or_fail();
            return status != MST_OK ? status : mst_reader_read_agent(reader, *static_cast<mst_agent**>(self));
        };
    }
    /// Makes the call with a `user` that must be released exactly once, if the call succeeds.
    template <class Def, class Call>
    static mst_status hand_over(Def& def, bool counted, Call call) {
        if (!counted) return call();
        def.user = new char;
        def.release = [](void* user) {
            meddle();
            delete static_cast<char*>(user);
            --current->users_;
        };
        ++current->users_;
        const mst_status status = call();
        if (status != MST_OK) def.release(def.user);
        return status;
    }

    static mst_status add_state(mst_library* library, const char* name, bool owning, bool counted) {
        mst_state_def def;
        mst_state_def_init(&def, sizeof def);
        def.instance_size = sizeof(void*);
        def.enter = def.think = def.suspend = def.exit = state_hook;
        def.resume = state_hook;
        def.on_message = state_hook;
        def.on_task_finished = state_hook;
        def.check_alert_level = !owning;
        if (owning)
            make_owning(def);
        else
            def.on_sight = def.on_sound = def.on_stimulus = def.on_sight_lost = state_hook;
        return hand_over(def, counted, [&] { return mst_library_add_state(library, name, &def); });
    }
    static mst_status add_task(mst_library* library, const char* name, bool counted) {
        mst_task_def def;
        mst_task_def_init(&def, sizeof def);
        def.instance_size = sizeof(void*);
        def.start = def.suspend = def.resume = task_hook;
        def.stop = task_hook;
        def.think = [](void* user, void* self, mst_task_context* task) {
            task_hook(user, self, task);
            return current->in_.choice(3);
        };
        make_owning(def);
        return hand_over(def, counted, [&] { return mst_library_add_task(library, name, &def); });
    }
    static mst_status add_command(mst_library* library, const char* name, bool counted) {
        mst_command_def def;
        mst_command_def_init(&def, sizeof def);
        def.run = [](void*, mst_context* context, const mst_command*) { meddle(context, context); };
        return hand_over(def, counted, [&] { return mst_library_add_command(library, name, &def); });
    }
    static mst_status add_input(mst_library* library, bool counted) {
        mst_input_def def;
        mst_input_def_init(&def, sizeof def);
        def.takes_target = 1;
        def.evaluate = [](void*, const mst_input_batch*, float* out, std::size_t count) {
            std::fill_n(out, count, 1 - current->in_.number<float>());
            return meddle_or_fail();
        };
        return hand_over(def, counted, [&] { return mst_library_add_input(library, "threat", &def); });
    }

    /// Shared by all inputs, since linking takes longer than most of them.
    static const mst_library* unedited() {
        static const mst_library* const library = [] {
            mst_library* made = nullptr;
            mst_library_create(&made);
            const mst_file file{"calls.plist", definitions.data(), definitions.size()};
            for (const mst_status status :
                 {add_state(made, "Plain", false, false), add_state(made, "Owning", true, false),
                  add_task(made, "work", false), add_command(made, "act", false), add_input(made, false),
                  mst_library_load_memory(made, &file, 1)})
                require(status == MST_OK, "the definitions load", mst_last_error());
            return made;
        }();
        return library;
    }
    const mst_library* library() { return in_.below(2) == 1 && edited_ != nullptr ? edited_ : unedited(); }

    // Handles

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

    mst_status create_world(std::uint32_t place, bool from_save = false) {
        mst_settings_def settings;
        mst_settings_def_init(&settings, sizeof settings);
        settings.rules = in_.below(2);
        settings.buffered_queries = in_.below(2);
        settings.step_budget = in_.among({200, 200, 200, 1, 3});
        if (in_.rarely()) {
            settings.up = in_.choice(3);
            settings.update_interval = in_.number();
            settings.units_per_metre = in_.number<float>();
            for (auto* limit : {&settings.max_commands, &settings.max_events, &settings.max_neighbor_entries})
                *limit = in_.among({1000U, 2U, 1U, ~0U});
        }
        mst_host_def host;
        mst_host_def_init(&host, sizeof host);
        if (in_.below(4) == 3) {
            host.threads = 2;
            host.parallel_for = [](void*, std::uint32_t count, mst_job_fn job, void* data) {
                meddle();
                while (count > 0) job(data, --count);
            };
        }
        if (in_.below(4) == 3)
            host.answer_queries = [](void*, const mst_query*, float* fractions, std::size_t count) {
                std::fill_n(fractions, count, 1 - current->in_.number<float>());
                return meddle_or_fail();
            };
        mst_world* made = nullptr;
        const std::vector<char> save = save_;
        const mst_status status = hand_over(host, true, [&] {
            return from_save ? mst_world_create_from_save(library(), save.data(), save.size(), &host, &made)
                             : mst_world_create(library(), &settings, &host, &made);
        });
        return keep(status, made, worlds_.at(place), mst_world_destroy);
    }

    mst_status spawn(mst_world* world) {
        const std::size_t count = in_.byte() == 255 && agents_.size() < 100 ? 260 : in_.among({1, 1, 2, 0});
        const char* const archetype = in_.name({"watcher", "player", "errand", "guard", "Owning", "duel", "rounds"});
        const auto [positions, stride] = rows<mst_vec3>(
            count, [&, row = 0.0F]() mutable { return count > 2 ? mst_vec3{5 * ++row, 0, 0} : in_.vector(); });
        const std::vector<std::uint64_t> keys(count, count == 1 ? in_.below(12) : 0);
        const char* const tag = in_.tag();
        const mst_named_number value{in_.value(), in_.number()};
        const std::vector<mst_vec3> route(std::max<std::size_t>(count, 2), in_.vector());
        mst_spawn_def def;
        mst_spawn_def_init(&def, sizeof def);
        def.positions = positions.data();
        def.position_stride = static_cast<std::uint32_t>(stride);
        def.keys = keys.data();
        if (in_.below(2) == 1) {
            def.facings = def.route = route.data();
            def.faction = in_.faction();
            def.tags = &tag;
            def.values = &value;
            def.tag_count = def.value_count = 1;
            def.route_count = 2;
        }
        std::vector<mst_agent> made(count);
        const mst_status status = mst_world_spawn(world, archetype, &def, made.data(), count);
        if (status == MST_OK) agents_.insert(agents_.end(), made.begin(), made.end());
        return status;
    }

    // Checks

    std::uint64_t hash_of(mst_world* world) {
        const bool was_quiet = std::exchange(quiet_, true);
        std::uint64_t hash = 0;
        mst_world_state_hash(world, &hash);
        quiet_ = was_quiet;
        return hash;
    }
    void check(mst_status status) {
        expect(status >= MST_OK && status <= MST_FAILED && status != MST_OUT_OF_MEMORY, "a status is a known one");
        expect(status != MST_FAILED || has_failed_, "only a callback's own failure is MST_FAILED");
        expect(status == MST_OK || *mst_last_error() != '\0', "a call that fails says why");
    }
    void check_saveable(mst_world* world) {
        std::size_t size = 0;
        mst_world_save(world, nullptr, 0, &size);
        std::vector<char> save(size);
        expect(mst_world_save(world, save.data(), size, &size) == MST_OK, "a World can be saved");
        mst_world* copy = nullptr;
        expect(mst_world_create_from_save(unedited(), save.data(), size, nullptr, &copy) == MST_OK, "its save loads");
        std::array<char, 512> difference{};
        mst_world_first_difference(world, copy, difference.data(), difference.size(), &size);
        expect(difference[0] == '\0' || was_edited_ || has_failed_,
               std::string("a World is the same after saving and loading: ") + difference.data());
        mst_world_destroy(copy);
    }

    /// Any call but a context's.
    void call() {
        // A callback is likeliest to do harm with the calls that replace or destroy what is in use.
        const bool harms = depth_ > 0 && in_.below(2) == 0;
        const std::uint32_t number =
            harms ? in_.among({33, 38, 99, 102, 104, 107, 108, 109, 112, 115}) : in_.below(128);
        const std::uint32_t place = in_.below(4) / 3;
        if (number >= 104) return check(call_on_handles(number - 104, place));
        mst_world* const world = worlds_.at(place);
        // Only at the top, since hashing costs more than most calls.
        const bool watches = depth_ == 0 && agents_.size() < 100;
        const std::uint64_t before = watches ? hash_of(world) : 0, calls_before = ++calls_;
        const mst_status status = number < 64 ? change_world(number, world) : read_world(number - 64, world);
        check(status);
        const bool may_change = number < 64 && (status == MST_OK || status == MST_ROWS_SKIPPED);
        if (watches && !may_change && calls_ == calls_before && world == worlds_.at(place))
            expect(hash_of(world) == before,
                   "call " + std::to_string(number) + " failed or only read, so it changed nothing");
    }

    mst_status change_world(std::uint32_t number, mst_world* world) {
        switch (number) {
        case 0: return set_rows<mst_vec3>(mst_world_set_positions, world);
        case 1: return set_rows<mst_vec3>(mst_world_set_facings, world);
        case 2: return set_rows<float>(mst_world_set_lights, world);
        case 3: return set_rows<float>(mst_world_set_values, world, in_.value());
        case 4:
        case 5: return set_rows<double>(mst_world_set_alert_levels, world);
        case 6: return set_rows<float>(mst_world_set_think_interval, world, in_.number());
        case 7:
        case 8:
        case 9:
        case 10:
        case 11:
        case 12:
        case 13:
        case 14:
        case 15: return change_agents(number, world);
        case 16: return mst_world_set_stance(world, in_.faction(), in_.faction(), in_.choice(3));
        case 17:
            return mst_world_control_machine(
                world, agent(),
                in_.name({"setStateTo: OUT", "setAITo: detour", "switchAITo: errand", "exitAI", "pauseAI: 1e308",
                          "exitAIWithMessage: GO", "clearAIStack", "randomPauseAI: -1 1", "rollD: 0", "messageSelf: GO",
                          "dropMessages: GO", "resumeAI", "setAITo: a.js"}));
        case 18: {
            const std::uint32_t roll = in_.choice(4);
            const double fraction = in_.number();
            return mst_world_fix_draws(world, in_.or_null(&roll), in_.or_null(&fraction));
        }
        case 19:
        case 20: {
            std::vector<mst_command> open;
            list_into(open, 16, mst_world_open_host_tasks, world);
            if (!open.empty() && !in_.rarely()) task_ = open[in_.below(open.size())].task;
            return mst_world_finish_task(world, in_.rarely() ? agent() : task_, in_.choice(2));
        }
        case 21:
        case 22: {
            if (!in_.rarely()) list_into(queries_, 8, mst_world_drain_queries, world);
            const std::vector<mst_query> asked = queries_;
            const std::vector<float> fractions(asked.size(), 1 - in_.number<float>());
            return mst_world_answer_queries(world, asked.empty() ? nullptr : &asked[0].id, sizeof(mst_query),
                                            fractions.data(), 0, asked.size());
        }
        case 23: return mst_world_raise_alert_to(world, agent(), in_.number());
        case 24: return mst_world_add_alert(world, agent(), in_.number(), agent());
        case 25: return mst_world_set_enemy(world, agent(), agent());
        case 26: {
            const std::vector<mst_vec3> points(in_.among({2, 1, 0, 1025}), in_.vector());
            return mst_world_set_route(world, agent(), points.data(), points.size(), 0);
        }
        case 27: {
            const mst_vec3 position = in_.vector();
            return mst_world_make_sound(world, &position, in_.number<float>(), agent(), in_.name({"sound", "clue"}),
                                        in_.below(3));
        }
        case 28: {
            const mst_payload given = payload();
            const auto weight = in_.number<float>();
            return mst_world_raise_stimulus(world, agent(), in_.name({"clue", "alarm", "sight"}), &given,
                                            in_.or_null(&weight));
        }
        case 29:
        case 30:
        case 31:
        case 32: return spawn(world);
        case 33:
        case 34: return mst_world_reload(world);
        case 35: {
            const std::vector<char> save = save_;
            return mst_world_load_in_place(world, save.data(), save.size());
        }
        case 36:
        case 37: {
            const std::vector<char> group = group_;
            std::vector<mst_agent> made;
            const mst_status status = mst_world_import_agents(world, group.data(), group.size());
            if (status == MST_OK) list_into(made, 4, mst_world_imported_agents, world);
            agents_.insert(agents_.end(), made.begin(), made.end());
            return status;
        }
        case 38:
        case 39: {
            const std::uint32_t which = in_.below(2);
            const std::uint64_t hash = snapshot_hashes_.at(which);
            const mst_status status = mst_world_restore(world, snapshots_.at(which));
            expect(status != MST_OK || has_failed_ || depth_ > 0 || hash == 0 || hash_of(world) == hash,
                   "a restored World is as it was");
            return status;
        }
        default: return mst_world_tick(world, in_.rarely() ? in_.number() : 0.125);
        }
    }

    mst_status change_agents(std::uint32_t number, mst_world* world) {
        const auto chosen = some_agents();
        const auto to_each = [&](auto function, auto... arguments) {
            return function(world, chosen.data(), chosen.size(), arguments...);
        };
        switch (number) {
        case 7: return to_each(mst_world_set_tags, in_.tag(), in_.below(3));
        case 8: return to_each(mst_world_set_factions, in_.faction());
        case 9: return to_each(mst_world_set_dormant, in_.below(2));
        case 10:
        case 11: return to_each(mst_world_remove);
        default:
            const std::size_t count = in_.among<std::size_t>({1, 1, chosen.size(), 2});
            const std::vector<mst_message> messages(count, {mst_symbol_of(in_.message()), payload()});
            return to_each(number % 2 == 0 ? mst_world_post : mst_world_send_priority, messages.data(), count);
        }
    }

    mst_status read_world(std::uint32_t number, mst_world* world) {
        const mst_agent one = agent();
        switch (number) {
        case 0: return get_rows<std::uint64_t>(mst_world_get_keys, world);
        case 1: return get_rows<mst_vec3>(in_.among({mst_world_get_positions, mst_world_get_facings}), world);
        case 2: return get_rows<float>(mst_world_get_lights, world);
        case 3: return get_rows<float>(mst_world_get_values, world, in_.value());
        case 4: return get_rows<mst_bool>(mst_world_have_tag, world, in_.tag());
        case 5: return get_rows<mst_symbol>(mst_world_get_factions, world);
        case 6: return get_rows<double>(mst_world_get_alert_levels, world);
        case 7: return get_rows<mst_state_info>(mst_world_get_top_states, world);
        case 8: return get_sized<mst_world_info>(mst_world_get_info, world);
        case 9: return get<mst_symbol>(mst_world_symbol, world, in_.message());
        case 10: return get<const char*>(mst_world_text, world, mst_symbol_of(in_.state()));
        case 11: return get<mst_bool>(mst_world_is_alive, world, one);
        case 12: return get<mst_agent>(mst_world_find, world, in_.below(12));
        case 13: return get<std::uint32_t>(mst_world_get_stance, world, "watch", in_.faction());
        case 14: return get_sized<mst_archetype_info>(mst_world_get_archetype_info, world, one);
        case 15: return get<mst_memory>(mst_world_get_memory, world, one);
        case 16: return get_sized<mst_load_report>(mst_world_get_load_report, world);
        case 17: return list<mst_command>(mst_world_drain_commands, world);
        case 18: return list<mst_event>(mst_world_drain_events, world);
        case 19: return list<mst_state_info>(mst_world_stack, world, one);
        case 20: return list<mst_rung>(mst_world_rungs, world, one);
        case 21: return list<mst_message>(mst_world_inbox, world, one);
        case 22: return list<mst_task_info>(mst_world_tasks, world, one);
        case 23: return list<mst_agent>(in_.among({mst_world_tags, mst_world_seen, mst_world_neighbors}), world, one);
        case 24: return list<mst_vec3>(mst_world_route, world, one);
        case 25: return list<mst_agent>(in_.among({mst_world_agents, mst_world_value_names}), world);
        case 26: {
            std::vector<std::uint32_t> offsets(in_.among({64, 2, 0}));
            std::size_t count = 0;
            return list<mst_agent>(mst_world_all_neighbors, world, offsets.data(), offsets.size(), &count);
        }
        case 27: {
            const mst_vec3 position = in_.vector();
            const auto radius = in_.number<float>();
            return list<mst_agent>(mst_world_agents_around, world, &position, radius, in_.tag());
        }
        case 28: return list<mst_option>(mst_world_explain, world, one);
        case 29: return list<char>(mst_world_why, world, one);
        case 30: return mst_world_start_tracing(world, in_.among({200, 1, 3, 0}), &one, in_.below(2));
        case 31:
            return in_.below(4) == 0 ? mst_world_stop_tracing(world)
                                     : list<mst_trace_record>(mst_world_trace, world, in_.choice(9));
        case 32: return list_into(save_, 1 << 14, mst_world_save, world);
        case 33:
        case 34: {
            const auto chosen = some_agents();
            return list_into(group_, 1 << 13, mst_world_export_agents, world, chosen.data(), chosen.size());
        }
        case 35:
        case 36: {
            const std::uint32_t which = in_.below(2);
            if (snapshots_.at(which) == nullptr) mst_snapshot_create(&snapshots_.at(which));
            const mst_status status = mst_world_snapshot(world, snapshots_.at(which));
            if (status == MST_OK) snapshot_hashes_.at(which) = hash_of(world);
            return status;
        }
        case 37: return list<char>(mst_world_first_difference, world, worlds_.at(in_.below(2)));
        default: return mst_recorder_sample(recorder_, world);
        }
    }

    mst_status call_on_handles(std::uint32_t number, std::uint32_t place) {
        ++calls_;
        was_edited_ |= number >= 8 && number <= 15;
        switch (number) {
        case 0: return destroy(worlds_.at(place), mst_world_destroy);
        case 1:
        case 2: return create_world(worlds_[0] == nullptr ? 0 : 1, number == 2);
        case 3: return destroy(snapshots_.at(in_.below(2)), mst_snapshot_destroy);
        case 4: return destroy(edited_, mst_library_destroy);
        case 5: return destroy(recorder_, mst_recorder_destroy);
        case 6:
        case 7: {
            mst_library* made = nullptr;
            const mst_status status = mst_library_variant(library(), nullptr, &made);
            if (keep(status, made, edited_, mst_library_destroy) != MST_OK || number == 6) return status;
            // Only a World of this library can meet changed definitions when it reloads.
            mst_world* world = nullptr;
            const mst_status created = mst_world_create(edited_, nullptr, nullptr, &world);
            const std::vector<char> save = save_;
            mst_world_load_in_place(world, save.data(), save.size());
            destroy(worlds_[0], mst_world_destroy);
            return keep(created, world, worlds_[0], mst_world_destroy);
        }
        case 8:
        case 9:
        case 10: {
            const char* const name = "edit.plist";
            const mst_read_fn read = [](void*, const char*, const void** bytes, std::size_t* size) {
                const char* const edit = edits.at(current->in_.below(edits.size()));
                *bytes = edit;
                *size = std::strlen(edit);
                return meddle_or_fail();
            };
            return mst_library_load_from(edited_, &name, 1, read, nullptr);
        }
        case 11: return add_state(edited_, in_.state(), in_.below(2) == 1, true);
        case 12: return add_task(edited_, in_.name({"work", "walk"}), true);
        case 13: return add_command(edited_, in_.name({"act", "*", "wave"}), true);
        case 14: return add_input(edited_, true);
        case 15: {
            const mst_flow_row row{in_.state(), in_.name({"default", "done"}), in_.state(), in_.below(2)};
            return mst_library_add_flow(edited_, in_.state(), in_.state(), &row, 1, in_.below(2));
        }
        case 16: return list<const char*>(mst_library_names, edited_, in_.name({"machines", "states"}));
        case 17: return list<char>(mst_library_to_json, edited_, "flows", in_.state());
        case 18: return mst_recorder_set_label(recorder_, agent(), in_.state());
        case 19: return mst_recorder_add_note(recorder_, in_.state(), agent());
        case 20: return list<char>(mst_recorder_save, recorder_);
        case 21: {
            const std::array tiles{in_.name({"#.", "."}), in_.name({"..", "###"})};
            const std::vector<float> light(in_.among({0, 4, 3}), 0.5F);
            const mst_vec3 origin = in_.vector();
            return mst_recorder_set_map(recorder_, tiles.data(), 2, in_.number<float>(), &origin, light.data(),
                                        light.size());
        }
        default: {
            mst_recorder_def def;
            mst_recorder_def_init(&def, sizeof def);
            def.trace_capacity = in_.among({200, 2, 0});
            def.interval = in_.number();
            def.max_bytes = in_.among({1 << 20, 4096, 0});
            mst_recorder* made = nullptr;
            const mst_status status = mst_recorder_create(&def, &made);
            return keep(status, made, recorder_, mst_recorder_destroy);
        }
        }
    }

    mst_status call_context() {
        // It may be that of an outer hook, which is still running.
        const Context lent = contexts_[contexts_.size() - 1 - in_.below(contexts_.size())];
        mst_context* const it = lent.base;
        auto* const state = static_cast<mst_state_context*>(lent.handle);
        auto* const task = static_cast<mst_task_context*>(lent.handle);
        const mst_payload load = payload();
        switch (const std::uint32_t number = in_.below(64)) {
        case 0: return get_sized<mst_context_info>(mst_context_get_info, it);
        case 1: return get<mst_memory>(mst_context_get_memory, it);
        case 2: return get_sized<mst_observation>(mst_context_observe, it, agent());
        case 3: return get<mst_bool>(mst_context_has_tag, it, load.subject, in_.tag());
        case 4: return get<float>(mst_context_get_value, it, load.subject, in_.value());
        case 5: return mst_context_set_tag(it, in_.tag(), in_.below(2));
        case 6: return mst_context_set_value(it, in_.value(), in_.number<float>());
        case 7: return get<double>(mst_context_get_tuning, it, in_.value());
        case 8: return get<double>(mst_context_random, it);
        case 9: return get<const char*>(mst_context_text, it, mst_symbol_of(in_.message()));
        case 10: return get<mst_vec3>(mst_context_heading, it, in_.number());
        case 11: return list<mst_vec3>(mst_context_route, it);
        case 12: return list<mst_agent>(mst_context_neighbors, it, in_.tag(), MST_STANCE_ANY);
        case 13: return get<mst_agent>(mst_context_nearest_neighbor, it, nullptr, in_.choice(4));
        case 14: return get<mst_agent>(mst_context_random_neighbor, it, nullptr, in_.choice(4));
        case 15: return get<mst_agent>(mst_context_nearest_seen, it);
        case 16: return get<double>(mst_context_get_alert_threshold, it, in_.choice(5));
        case 17: return mst_context_set_alert_level(it, in_.number());
        case 18: return mst_context_raise_alert_to(it, in_.number());
        case 19: return mst_context_add_alert(it, in_.number(), load.subject);
        case 20: return mst_context_set_enemy(it, agent());
        case 21: return mst_context_set_alert_cause(it, in_.name({"clue"}), &load.position, in_.number<float>());
        case 22: {
            const mst_stimulus stimulus{mst_symbol_of(in_.name({"sight", "clue"})),
                                        load.subject,
                                        load.incident,
                                        in_.number(),
                                        in_.number(),
                                        load.position,
                                        in_.number<float>(),
                                        in_.below(2),
                                        1};
            return mst_context_react(it, &stimulus);
        }
        case 23: return mst_context_reply(it, mst_symbol_of(in_.message()));
        case 24:
        case 25: return mst_context_post(it, agent(), in_.message(), &load);
        case 26:
        case 27: return mst_context_send_priority(it, agent(), in_.message(), &load);
        case 28: return mst_context_broadcast(it, in_.message(), in_.number<float>(), in_.choice(4), &load);
        case 29: return mst_context_raise_alarm(it, in_.number<float>(), in_.number());
        case 30: return mst_context_make_sound(it, in_.number<float>(), in_.name({"sound", "clue"}));
        case 31:
        case 32:
        case 33: {
            const mst_arguments given = arguments();
            return mst_context_command(it, in_.name({"act", "act", "wave"}), &given);
        }
        case 34: return mst_context_remove(it, agent());
        case 35: return mst_context_fail(it, in_.message());
        case 36: return get<mst_message>(mst_state_get_payload, state);
        case 37: return get<double>(mst_state_get_time_in_state, state);
        case 38: return mst_state_check_alert_level(state, in_.below(2));
        case 39: return get<mst_symbol>(mst_state_front_task, state, in_.lane());
        case 40: return get<mst_task>(mst_task_get_id, task);
        case 41: return get<mst_arguments>(mst_task_get_arguments, task);
        case 42: return get<double>(mst_task_get_elapsed, task);
        case 43:
        case 44: return mst_state_clear_tasks(state, in_.lane());
        case 45:
        case 46: return mst_state_end(state, in_.name({"done"}), &load);
        case 47:
        case 48: return mst_state_switch(state, in_.state(), &load);
        case 49:
        case 50:
        case 51: return mst_state_push(state, in_.state(), &load);
        default: {
            const mst_arguments given = arguments();
            mst_task_options options;
            mst_task_options_init(&options, sizeof options);
            options.timeout = in_.number();
            options.keep = in_.below(2);
            const std::array functions{mst_state_push_task, mst_state_queue_task, mst_state_switch_task};
            return functions.at(number % 3)(state, in_.lane(), in_.name({"work", "walk"}), &given, &options, &task_);
        }
        }
    }

    Choices in_;
    std::array<mst_world*, 2> worlds_{};
    std::array<mst_snapshot*, 2> snapshots_{};
    std::array<std::uint64_t, 2> snapshot_hashes_{};
    mst_library* edited_ = nullptr;
    mst_recorder* recorder_ = nullptr;
    std::vector<mst_agent> agents_{0}; ///< Every id so far, of either World, live or stale.
    std::vector<Context> contexts_;
    std::vector<mst_query> queries_;
    std::vector<char> save_, group_;
    mst_task task_ = 0;
    std::uint64_t calls_ = 0;
    int depth_ = 0, instances_ = 0, users_ = 0;
    bool quiet_ = false; ///< Callbacks only do their duty.
    bool has_failed_ = false, was_edited_ = false;
    std::string broken_;
};

} // namespace

bool calls(std::string_view input) {
    Host(input).run();
    return true;
}

} // namespace fuzz
