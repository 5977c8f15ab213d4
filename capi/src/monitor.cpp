// The Monitor.
#include "wrapper.hpp"

using namespace mindstack;
using namespace mindstack::capi;

namespace {

template <class Body>
mst_status with_monitor(mst_monitor* handle, Body body, const char* function = __builtin_FUNCTION()) noexcept {
    return exclusively(handle, "monitor", [&] { return body(handle->monitor); }, function);
}

template <class Body>
mst_status from_any_thread(mst_monitor* handle, Body body, const char* function = __builtin_FUNCTION()) noexcept {
    return attempt([&] { body(need(handle, "monitor").monitor); }, function);
}

mst_monitor_def default_monitor() {
    const MonitorOptions options;
    return {.full_detail_agents = options.full_detail_agents, .max_bytes = options.max_bytes};
}

} // namespace

mst_status mst_monitor_def_init(mst_monitor_def* def, size_t size) {
    return attempt([&] { write_def(def, size, default_monitor()); });
}

mst_status mst_monitor_create(const mst_monitor_def* def, mst_monitor** out) {
    return attempt([&] {
        need(out, "out");
        const mst_monitor_def given = read_def(def, default_monitor());
        *out = new mst_monitor{.monitor = Monitor({.title = std::string(optional_text(given.title, "title")),
                                                   .max_bytes = at_most_all_memory(given.max_bytes),
                                                   .full_detail_agents = given.full_detail_agents})};
    });
}

mst_status mst_monitor_destroy(mst_monitor* monitor) { return destroy(monitor, "monitor"); }

mst_status mst_monitor_serve(mst_monitor* monitor, mst_world* world, mst_bool* should_tick) {
    const char* const function = __func__;
    return with_monitor(monitor, [&](Monitor& it) {
        mst_bool& answer = need(should_tick, "should_tick");
        return with_world(world, [&](World& seen) { answer = it.serve(seen); }, function);
    });
}

mst_status mst_monitor_get_reloads(mst_monitor* monitor, uint64_t* out) {
    return with_monitor(monitor, [&](Monitor& it) { need(out, "out") = it.reloads(); });
}

mst_status mst_monitor_set_map(mst_monitor* monitor, const char* const* rows, size_t row_count, float tile_size,
                               const mst_vec3* origin, const float* light, size_t light_count) {
    return with_monitor(monitor, [&](Monitor& it) {
        it.set_map(strings_of(rows, row_count, "rows"), tile_size, from_c(need(origin, "origin")),
                   items(light, light_count, "light"));
    });
}

mst_status mst_monitor_add_floor(mst_monitor* monitor, const char* const* rows, size_t row_count, float height,
                                 const float* light, size_t light_count) {
    return with_monitor(monitor, [&](Monitor& it) {
        it.add_floor(strings_of(rows, row_count, "rows"), height, items(light, light_count, "light"));
    });
}

mst_status mst_monitor_set_lamp_radius(mst_monitor* monitor, float radius) {
    return with_monitor(monitor, [&](Monitor& it) { it.set_lamp_radius(radius); });
}

mst_status mst_monitor_set_walls(mst_monitor* monitor, const mst_wall* walls, size_t count, float height) {
    return with_monitor(
        monitor, [&](Monitor& it) { it.set_walls(view_as<const WallSegment>(items(walls, count, "walls")), height); });
}

mst_status mst_monitor_add_note(mst_monitor* monitor, const char* text, mst_agent agent) {
    return with_monitor(monitor, [&](Monitor& it) { it.add_note(text_of(text, "text"), AgentId{agent}); });
}

mst_status mst_monitor_request(mst_monitor* monitor, const void* json, size_t size, uint64_t* ticket) {
    return from_any_thread(monitor, [&](Monitor& it) {
        std::uint64_t& given = need(ticket, "ticket");
        given = it.request({items(static_cast<const char*>(json), size, "json").data(), size});
    });
}

mst_status mst_monitor_take_reply(mst_monitor* monitor, uint64_t ticket, const char** json) {
    thread_local auto& reply = lasting<std::optional<std::string>>([] {});
    return from_any_thread(monitor, [&](Monitor& it) {
        need(json, "json");
        reply = it.take_reply(ticket);
        *json = reply ? reply->c_str() : nullptr;
    });
}

mst_status mst_monitor_withdraw(mst_monitor* monitor, uint64_t ticket, mst_bool* is_withdrawn) {
    return from_any_thread(monitor, [&](Monitor& it) {
        mst_bool& answer = need(is_withdrawn, "is_withdrawn");
        answer = it.withdraw(ticket);
    });
}

mst_status mst_monitor_read(mst_monitor* monitor, uint64_t* cursor, const void** bytes, size_t* size) {
    thread_local auto& entries = lasting<std::string>([] {});
    return from_any_thread(monitor, [&](Monitor& it) {
        need(bytes, "bytes");
        need(size, "size");
        entries = it.read(need(cursor, "cursor"));
        *bytes = entries.data();
        *size = entries.size();
    });
}
