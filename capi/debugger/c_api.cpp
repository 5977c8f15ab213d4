// mindstack_debugger.h, written on the public C API alone.
#ifdef _WIN32
#define MST_DEBUGGER_API __declspec(dllexport)
#else
#define MST_DEBUGGER_API __attribute__((visibility("default")))
#endif
#include "mindstack_debugger.h"

#include "server.hpp"

#include <new>

using mindstack::debugger::Channel;
using mindstack::debugger::PortError;
using mindstack::debugger::Server;

struct mst_debugger {
    std::unique_ptr<mst_monitor, decltype(&mst_monitor_destroy)> monitor;
    Server server; // Last, so that its thread ends before the monitor does.
    bool is_serving = false;
};

namespace {

Channel channel_to(mst_monitor* monitor) {
    return {.request =
                [=](std::string_view json) {
                    std::uint64_t ticket = 0;
                    const mst_status status = mst_monitor_request(monitor, json.data(), json.size(), &ticket);
                    return status == MST_OK ? std::optional(ticket) : std::nullopt;
                },
            .take_reply =
                [=](std::uint64_t ticket) {
                    const char* json = nullptr;
                    mst_monitor_take_reply(monitor, ticket, &json);
                    return json != nullptr ? std::optional<std::string>(json) : std::nullopt;
                },
            .withdraw =
                [=](std::uint64_t ticket) {
                    mst_bool is_withdrawn = 0;
                    mst_monitor_withdraw(monitor, ticket, &is_withdrawn);
                    return is_withdrawn != 0;
                },
            .read =
                [=](std::uint64_t& cursor) {
                    const void* bytes = "";
                    std::size_t size = 0;
                    mst_monitor_read(monitor, &cursor, &bytes, &size);
                    return std::string(static_cast<const char*>(bytes), size);
                }};
}

} // namespace

mst_status mst_debugger_start(uint32_t port, const mst_monitor_def* def, mst_debugger** out) {
    if (out == nullptr) return mst_set_last_error(MST_INVALID_ARGUMENT, "mst_debugger_start: out is null");
    mst_monitor* made = nullptr;
    if (const mst_status status = mst_monitor_create(def, &made); status != MST_OK) return status;
    decltype(mst_debugger::monitor) monitor(made, mst_monitor_destroy);
    try {
        *out = new mst_debugger{std::move(monitor), Server(channel_to(made), port)};
        return MST_OK;
    } catch (const PortError& refusal) {
        return mst_set_last_error(MST_INVALID_ARGUMENT, refusal.what());
    } catch (const std::bad_alloc&) {
        return mst_set_last_error(MST_OUT_OF_MEMORY, "mst_debugger_start: memory has run out");
    } catch (const std::exception& failure) {
        return mst_set_last_error(MST_FAILED, failure.what());
    }
}

mst_status mst_debugger_get_address(mst_debugger* debugger, const char** out) {
    if (debugger == nullptr || out == nullptr)
        return mst_set_last_error(MST_INVALID_ARGUMENT, "mst_debugger_get_address: debugger or out is null");
    *out = debugger->server.address().c_str();
    return MST_OK;
}

mst_status mst_debugger_serve(mst_debugger* debugger, mst_world* world, mst_bool* should_tick) {
    if (debugger == nullptr) return mst_set_last_error(MST_INVALID_ARGUMENT, "mst_debugger_serve: debugger is null");
    const bool was_serving = debugger->is_serving;
    debugger->is_serving = true;
    const mst_status status = mst_monitor_serve(debugger->monitor.get(), world, should_tick);
    debugger->is_serving = was_serving;
    return status;
}

mst_status mst_debugger_get_monitor(mst_debugger* debugger, mst_monitor** out) {
    if (debugger == nullptr || out == nullptr)
        return mst_set_last_error(MST_INVALID_ARGUMENT, "mst_debugger_get_monitor: debugger or out is null");
    *out = debugger->monitor.get();
    return MST_OK;
}

mst_status mst_debugger_stop(mst_debugger* debugger) {
    if (debugger != nullptr && debugger->is_serving)
        return mst_set_last_error(MST_BUSY,
                                  "mst_debugger_stop: a hook or callback cannot stop the debugger that runs it");
    delete debugger;
    return MST_OK;
}
