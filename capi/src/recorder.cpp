// The Recorder.
#include "wrapper.hpp"

using namespace mindstack;
using namespace mindstack::capi;

struct mst_recorder {
    bool busy = false;
    Recorder recorder;
};

namespace {

template <class Body>
mst_status with_recorder(mst_recorder* handle, Body body, const char* function = __builtin_FUNCTION()) noexcept {
    return exclusively(handle, "recorder", [&] { return body(handle->recorder); }, function);
}

mst_recorder_def default_recorder() {
    const RecorderOptions options;
    return {.trace_capacity = static_cast<std::uint32_t>(options.trace_capacity),
            .interval = options.interval,
            .score_interval = options.score_interval,
            .max_bytes = options.max_bytes};
}

} // namespace

RecorderOptions mindstack::capi::from_c(const mst_recorder_def* def) {
    const mst_recorder_def given = read_def(def, default_recorder());
    return {.interval = given.interval,
            .score_interval = given.score_interval,
            .max_bytes = at_most_all_memory(given.max_bytes),
            .trace_capacity = given.trace_capacity,
            .title = std::string(optional_text(given.title, "title"))};
}

mst_status mst_recorder_def_init(mst_recorder_def* def, size_t size) {
    return attempt([&] { write_def(def, size, default_recorder()); });
}

mst_status mst_recorder_create(const mst_recorder_def* def, mst_recorder** out) {
    return attempt([&] {
        need(out, "out");
        *out = new mst_recorder{.recorder = Recorder(from_c(def))};
    });
}

mst_status mst_recorder_destroy(mst_recorder* recorder) { return destroy(recorder, "recorder"); }

mst_status mst_recorder_set_map(mst_recorder* recorder, const char* const* rows, size_t row_count, float tile_size,
                                const mst_vec3* origin, const float* light, size_t light_count) {
    return with_recorder(recorder, [&](Recorder& it) {
        it.set_map(strings_of(rows, row_count, "rows"), tile_size, from_c(need(origin, "origin")),
                   items(light, light_count, "light"));
    });
}

mst_status mst_recorder_add_floor(mst_recorder* recorder, const char* const* rows, size_t row_count, float height,
                                  const float* light, size_t light_count) {
    return with_recorder(recorder, [&](Recorder& it) {
        it.add_floor(strings_of(rows, row_count, "rows"), height, items(light, light_count, "light"));
    });
}

mst_status mst_recorder_set_lamp_radius(mst_recorder* recorder, float radius) {
    return with_recorder(recorder, [&](Recorder& it) { it.set_lamp_radius(radius); });
}

mst_status mst_recorder_set_walls(mst_recorder* recorder, const mst_wall* walls, size_t count, float height) {
    return with_recorder(recorder, [&](Recorder& it) {
        it.set_walls(view_as<const WallSegment>(items(walls, count, "walls")), height);
    });
}

mst_status mst_recorder_set_label(mst_recorder* recorder, mst_agent agent, const char* text) {
    return with_recorder(recorder, [&](Recorder& it) { it.set_label(AgentId{agent}, text_of(text, "text")); });
}

mst_status mst_recorder_add_note(mst_recorder* recorder, const char* text, mst_agent agent) {
    return with_recorder(recorder, [&](Recorder& it) { it.add_note(text_of(text, "text"), AgentId{agent}); });
}

mst_status mst_recorder_sample(mst_recorder* recorder, mst_world* world) {
    const char* const function = __func__;
    return with_recorder(
        recorder, [&](Recorder& it) { return with_world(world, [&](World& seen) { it.sample(seen); }, function); });
}

mst_status mst_recorder_get_lost_records(mst_recorder* recorder, uint64_t* out) {
    return with_recorder(recorder, [&](Recorder& it) { need(out, "out") = it.lost_records(); });
}

mst_status mst_recorder_save(mst_recorder* recorder, void* out, size_t capacity, size_t* size) {
    return with_recorder(recorder, [&](Recorder& it) { give_bytes(it.save(), out, capacity, size); });
}

mst_status mst_recorder_save_file(mst_recorder* recorder, const char* path) {
    return with_recorder(recorder, [&](Recorder& it) { it.save_file(string_of(path, "path")); });
}
