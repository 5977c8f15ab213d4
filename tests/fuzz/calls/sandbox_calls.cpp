// The `sandbox` target: a player steers through the manor, whose guards are the stealth kit's, while the host meddles.
#include <array>

#include "../targets.hpp"
#include "caller.hpp"

namespace fuzz::c_api {

namespace {

const mst_library* manor() {
    static const mst_library* const library = [] {
        mst_library* made = nullptr;
        mst_library_create(&made);
        const char* const path = MINDSTACK_SOURCE_DIR "/python/mindstack/scenes/manor/manor.plist";
        require(mst_library_load(made, path) == MST_OK, "the manor loads", mst_last_error());
        return made;
    }();
    return library;
}

class Player {
public:
    explicit Player(std::string_view input) : in_{input} {
        mst_sandbox_def_init(&def_, sizeof def_);
        mst_recorder_def_init(&recording_, sizeof recording_);
        recording_.trace_capacity = 1000;
        def_.seed = in_.byte();
        if (in_.below(4) == 0) def_.record = &recording_;
        require(mst_sandbox_create(manor(), &def_, &sandbox_) == MST_OK, "the manor starts", mst_last_error());
        mst_monitor_create(nullptr, &monitor_);
        std::vector<mst_actor> actors(200);
        std::size_t count = 0;
        mst_sandbox_actors(sandbox_, actors.data(), actors.size(), &count);
        for (std::size_t at = 0; at < count; ++at) caller_.agents.push_back(actors[at].agent);
    }
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    ~Player() {
        mst_monitor_destroy(monitor_);
        mst_sandbox_destroy(sandbox_);
    }

    void play() {
        while (!in_.left.empty() && promises_.broken.empty()) promises_.check(call());
        resume();
        require(promises_.broken.empty(), promises_.broken);
    }

private:
    static mst_world* world_of(mst_sandbox* sandbox) {
        mst_world* world = nullptr;
        mst_sandbox_get_world(sandbox, &world);
        return world;
    }

    /// Goes on from a save, which must take the next steps just as the original does.
    mst_status resume() {
        std::size_t size = 0;
        mst_sandbox_save(sandbox_, nullptr, 0, &size);
        std::vector<char> save(size);
        mst_sandbox_save(sandbox_, save.data(), size, &size);
        mst_sandbox* copy = nullptr;
        const mst_status status = mst_sandbox_create_from_save(manor(), save.data(), size, &def_, &copy);
        promises_.expect(status == MST_OK, "a sandbox's save loads");
        if (status != MST_OK) return status;
        for (mst_sandbox* sandbox : {sandbox_, copy}) mst_sandbox_run(sandbox, 0.3);
        std::array<char, 512> difference{};
        mst_world_first_difference(world_of(sandbox_), world_of(copy), difference.data(), difference.size(), &size);
        promises_.expect(difference[0] == '\0',
                         std::string("a sandbox goes on the same after saving and loading: ") + difference.data());
        return mst_sandbox_destroy(std::exchange(sandbox_, copy));
    }

    mst_status meddle(mst_agent one, const mst_vec3& place) {
        mst_world* const world = world_of(sandbox_);
        const char* const archetype = in_.name({"guard", "archer", "civilian", "player"});
        const mst_payload payload = caller_.payload();
        mst_message message{.payload = payload};
        switch (in_.below(10)) {
        case 0: return mst_world_remove(world, &one, 1);
        case 1: return mst_world_spawn(world, archetype, nullptr, &caller_.agents.emplace_back(), 1);
        case 2: return mst_world_set_archetype(world, &one, 1, archetype);
        case 3: {
            // A fixture has no status, and must not be moved, since resuming puts it back on its tile.
            const mst_status status = caller_.get_sized<mst_actor_status>(mst_sandbox_get_status, sandbox_, one);
            return status == MST_OK ? mst_world_set_positions(world, &one, 1, &place, 0) : status;
        }
        case 4: return caller_.set_rows<double>(mst_world_set_alert_levels, world);
        case 5: return mst_world_set_enemy(world, one, caller_.agent());
        case 6: return mst_world_set_label(world, one, in_.state());
        case 7: return mst_world_set_tags(world, &one, 1, in_.name({"Body", "Dark", "Ajar", "Player"}), in_.below(2));
        case 8: return caller_.list<char>(mst_world_why, world, one);
        default:
            mst_world_symbol(world,
                             in_.name({"KNOCKED_OUT", "DIED", "WAKE", "ATTACKED", "BORROW", "GO_TO", "GIVE_BACK"}),
                             &message.name);
            return mst_world_send_priority(world, &one, 1, &message, 1);
        }
    }

    mst_status watch() {
        constexpr std::array<std::string_view, 4> requests{R"({"do": "attach"})", R"({"do": "detach"})",
                                                           R"({"do": "names"})", "{"};
        const std::string_view request = requests.at(in_.below(requests.size()));
        const std::array tiles{in_.name({"#.", "."}), in_.name({"..", "###"})};
        const void* bytes = nullptr;
        std::uint64_t cursor = in_.byte();
        switch (in_.below(8)) {
        case 0: return caller_.get<std::uint64_t>(mst_monitor_request, monitor_, request.data(), request.size());
        case 1: return caller_.get<const char*>(mst_monitor_take_reply, monitor_, cursor);
        case 2: return caller_.get<mst_bool>(mst_monitor_withdraw, monitor_, cursor);
        case 3: return caller_.get<std::size_t>(mst_monitor_read, monitor_, &cursor, &bytes);
        case 4: return mst_monitor_add_floor(monitor_, tiles.data(), tiles.size(), in_.number<float>(), nullptr, 0);
        default: return caller_.get<mst_bool>(mst_sandbox_serve, sandbox_, monitor_);
        }
    }

    mst_status call() {
        const mst_agent one = caller_.agent();
        const mst_vec3 place = in_.vector(), direction{place.x - 0.5F, place.y - 0.5F, place.z};
        switch (in_.below(24)) {
        case 0:
        case 1:
        case 2: return mst_sandbox_steer(sandbox_, one, in_.or_null(&direction), in_.choice(3));
        case 3:
        case 4: return caller_.get<std::uint32_t>(mst_sandbox_interact, sandbox_, one);
        case 5: return mst_sandbox_stop_steering(sandbox_, one);
        case 6: return caller_.get_sized<mst_actor_status>(mst_sandbox_get_status, sandbox_, one);
        case 7: return caller_.get<float>(mst_sandbox_get_walking_distance, sandbox_, &place, &direction);
        case 8: return caller_.list<char>(mst_sandbox_tiles, sandbox_, in_.choice(2));
        case 9: return caller_.list<mst_actor>(mst_sandbox_actors, sandbox_);
        case 10: return caller_.list<mst_command>(mst_sandbox_commands, sandbox_);
        case 11: return caller_.list<mst_story_line>(mst_sandbox_story, sandbox_);
        case 12:
            return in_.below(2) == 0 ? caller_.list<char>(mst_sandbox_recording, sandbox_)
                                     : caller_.get_sized<mst_sandbox_summary>(mst_sandbox_get_summary, sandbox_);
        case 13: return in_.below(4) == 0 ? resume() : mst_sandbox_step(sandbox_);
        case 14:
        case 15: return watch();
        case 16:
        case 17:
        case 18: return mst_sandbox_run(sandbox_, in_.among({0.2, 1.0, 3.0, -1.0}));
        default: return meddle(one, place);
        }
    }

    Choices in_;
    Promises promises_;
    Caller caller_{in_, promises_};
    mst_recorder_def recording_{};
    mst_sandbox_def def_{};
    mst_sandbox* sandbox_ = nullptr;
    mst_monitor* monitor_ = nullptr;
};

} // namespace

} // namespace fuzz::c_api

bool fuzz::sandbox(std::string_view input) {
    c_api::Player(input).play();
    return true;
}
