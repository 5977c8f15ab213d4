// The Sandbox.
#include "wrapper.hpp"

import mindstack.sandbox;

using namespace mindstack;
using namespace mindstack::capi;

struct mst_sandbox {
    Sandbox sandbox;
    /// Its `busy` guards the Sandbox too, since a call to either may run the host's hooks.
    mst_world world{sandbox.world()};
    std::vector<mst_command> commands;
};

namespace {

static_assert(MST_PACE_SNEAK == static_cast<int>(ActorPace::sneak) &&
              MST_ACTION_KNOCK_OUT == static_cast<int>(ActorAction::knock_out));

template <class Body>
mst_status with_sandbox(mst_sandbox* handle, Body body, const char* function = __builtin_FUNCTION()) noexcept {
    return exclusively(
        handle != nullptr ? &handle->world : nullptr, "sandbox", [&] { return body(handle->sandbox); }, function);
}

mst_sandbox_def default_sandbox() {
    const SandboxOptions options;
    return {.threads = options.threads, .seed = options.seed, .narrate = options.narrate};
}

SandboxOptions options_of(const mst_sandbox_def* def) {
    const mst_sandbox_def given = read_def(def, default_sandbox());
    return {.name = std::string(optional_text(given.name, "name")),
            .seed = given.seed,
            .threads = given.threads,
            .narrate = given.narrate != 0,
            .record = given.record != nullptr ? std::optional(from_c(given.record)) : std::nullopt};
}

} // namespace

mst_status mst_sandbox_def_init(mst_sandbox_def* def, size_t size) {
    return attempt([&] { write_def(def, size, default_sandbox()); });
}

mst_status mst_sandbox_create(const mst_library* library, const mst_sandbox_def* def, mst_sandbox** out) {
    return with_library(library, [&] {
        need(out, "out");
        *out = new mst_sandbox{Sandbox(library->library, options_of(def))};
    });
}

mst_status mst_sandbox_create_from_save(const mst_library* library, const void* bytes, size_t size,
                                        const mst_sandbox_def* def, mst_sandbox** out) {
    return with_library(library, [&] {
        need(out, "out");
        *out = new mst_sandbox{Sandbox(library->library, bytes_of(bytes, size), options_of(def))};
    });
}

mst_status mst_sandbox_destroy(mst_sandbox* sandbox) {
    if (sandbox == nullptr) return MST_OK;
    if (sandbox->world.busy) return refuse_handle(false, "sandbox", __func__);
    sandbox->world.busy = true;
    sandbox->world.ending = &sandbox->world.world;
    // All that runs the host's code goes first, while the World's handle can still answer it.
    {
        const Sandbox last = std::move(sandbox->sandbox);
    }
    delete sandbox;
    return MST_OK;
}

// The scene

mst_status mst_sandbox_get_world(mst_sandbox* sandbox, mst_world** out) {
    return with_sandbox(sandbox, [&](Sandbox&) { need(out, "out") = &sandbox->world; });
}

mst_status mst_sandbox_get_scene(mst_sandbox* sandbox, mst_scene_info* out, size_t out_size) {
    return with_sandbox(sandbox, [&](Sandbox& it) {
        give_struct(out, out_size,
                    {it.name().c_str(), it.description().c_str(), it.seconds(), it.tick_length(), it.tile_size(),
                     it.storey_height(), static_cast<std::uint32_t>(it.floors().size())});
    });
}

mst_status mst_sandbox_tiles(mst_sandbox* sandbox, uint32_t floor, char* out, size_t capacity, size_t* size) {
    return with_sandbox(sandbox, [&](Sandbox& it) {
        if (floor >= it.floors().size()) refuse("floor", cat("is ", floor, ", but the scene has ", it.floors().size()));
        std::string tiles;
        for (const std::string& row : it.floors()[floor]) tiles.append(row).push_back('\n');
        give_text(tiles, out, capacity, size);
    });
}

mst_status mst_sandbox_get_walking_distance(mst_sandbox* sandbox, const mst_vec3* from, const mst_vec3* to,
                                            float* out) {
    return with_sandbox(sandbox, [&](Sandbox& it) {
        need(out, "out") = it.walking_distance(from_c(need(from, "from")), from_c(need(to, "to")))
                               .value_or(std::numeric_limits<float>::infinity());
    });
}

mst_status mst_sandbox_actors(mst_sandbox* sandbox, mst_actor* out, size_t capacity, size_t* count) {
    thread_local auto& keep = lasting<KeptText>([] {});
    return with_sandbox(sandbox, [&](Sandbox& it) {
        keep.clear();
        ListOut(out, capacity, count).give(it.actors(), [](const auto& actor) {
            return mst_actor{to_c(actor.second), keep(actor.first), actor.first.size()};
        });
    });
}

// Playing

mst_status mst_sandbox_step(mst_sandbox* sandbox) {
    return with_sandbox(sandbox, [&](Sandbox& it) {
        const std::span<const Command> rows = it.step();
        sandbox->commands.clear();
        for (const Command& row : rows) sandbox->commands.push_back(to_c(row));
    });
}

mst_status mst_sandbox_run(mst_sandbox* sandbox, double seconds) {
    return with_sandbox(sandbox, [&](Sandbox& it) {
        it.run(seconds);
        sandbox->commands.clear();
    });
}

mst_status mst_sandbox_commands(mst_sandbox* sandbox, mst_command* out, size_t capacity, size_t* count) {
    return with_sandbox(sandbox, [&](Sandbox&) { ListOut(out, capacity, count).copy(sandbox->commands); });
}

mst_status mst_sandbox_serve(mst_sandbox* sandbox, mst_monitor* monitor, mst_bool* should_step) {
    const char* const function = __func__;
    return with_sandbox(sandbox, [&](Sandbox& it) {
        mst_bool& answer = need(should_step, "should_step");
        return exclusively(monitor, "monitor", [&] { answer = it.serve(monitor->monitor); }, function);
    });
}

mst_status mst_sandbox_steer(mst_sandbox* sandbox, mst_agent agent, const mst_vec3* direction, uint32_t pace) {
    return with_sandbox(sandbox, [&](Sandbox& it) {
        it.steer(AgentId{agent}, from_c(need(direction, "direction")), choice(pace, ActorPace::sneak, "pace"));
    });
}

mst_status mst_sandbox_interact(mst_sandbox* sandbox, mst_agent agent, uint32_t* out) {
    return with_sandbox(sandbox, [&](Sandbox& it) {
        std::uint32_t& action = need(out, "out");
        action = static_cast<std::uint32_t>(it.interact(AgentId{agent}));
    });
}

mst_status mst_sandbox_stop_steering(mst_sandbox* sandbox, mst_agent agent) {
    return with_sandbox(sandbox, [&](Sandbox& it) { it.stop_steering(AgentId{agent}); });
}

mst_status mst_sandbox_get_status(mst_sandbox* sandbox, mst_agent agent, mst_actor_status* out, size_t out_size) {
    return with_sandbox(sandbox, [&](Sandbox& it) {
        const ActorStatus status = it.status(AgentId{agent});
        give_struct(out, out_size,
                    {status.is_steered, status.is_hidden, status.hits_taken, status.health,
                     static_cast<std::uint32_t>(status.at_hand)});
    });
}

// What has happened

mst_status mst_sandbox_get_summary(mst_sandbox* sandbox, mst_sandbox_summary* out, size_t out_size) {
    return with_sandbox(sandbox, [&](Sandbox& it) {
        const Summary summary = it.summary();
        const auto& counts = summary.counts;
        give_struct(out, out_size,
                    {summary.seconds, summary.hash, counts.at("catches"), counts.at("departures"), counts.at("faults"),
                     counts.at("hits"), counts.at("spottings"), counts.at("tasks_failed"), counts.at("tasks_succeeded"),
                     counts.at("unknown_rows"), counts.at("warnings")});
    });
}

mst_status mst_sandbox_story(mst_sandbox* sandbox, mst_story_line* out, size_t capacity, size_t* count) {
    thread_local auto& keep = lasting<KeptText>([] {});
    thread_local auto& kept_actors = lasting<std::list<std::vector<const char*>>>([] {});
    return with_sandbox(sandbox, [&](Sandbox& it) {
        keep.clear();
        kept_actors.clear();
        ListOut(out, capacity, count).give(it.story(), [](const StoryLine& line) {
            std::vector<const char*>& actors = kept_actors.emplace_back();
            for (const std::string& actor : line.actors) actors.push_back(keep(actor));
            return mst_story_line{line.time,     keep(line.text), keep(line.where),
                                  actors.data(), actors.size(),   line.is_problem};
        });
    });
}

mst_status mst_sandbox_recording(mst_sandbox* sandbox, void* out, size_t capacity, size_t* size) {
    return with_sandbox(sandbox, [&](Sandbox& it) { give_bytes(it.recording(), out, capacity, size); });
}

// Saving

mst_status mst_sandbox_save(mst_sandbox* sandbox, void* out, size_t capacity, size_t* size) {
    return with_sandbox(sandbox, [&](Sandbox& it) { give_bytes(it.save(), out, capacity, size); });
}
