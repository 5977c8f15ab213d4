// What the calls on a hook's context share. Like wrapper.hpp, it must be the last include.
#pragma once

#include "wrapper.hpp"

namespace mindstack::capi {

template <class Body>
mst_status with_context(void* context, Body body, const char* function = __builtin_FUNCTION()) noexcept {
    if (context == nullptr) return fail(MST_INVALID_ARGUMENT, function, "context is null");
    return attempt([&] { return body(context_of(context)); }, function);
}

/// For a call that names an agent. Losing one is an everyday thing, so saying so throws nothing.
template <class Body>
mst_status with_agent(mst_context* context, mst_agent agent, Body body,
                      const char* function = __builtin_FUNCTION()) noexcept {
    const auto checked = [&](AgentContext& ctx) -> mst_status {
        body(ctx, AgentId{agent});
        return ctx.is_alive(AgentId{agent})
                   ? MST_OK
                   : fail(MST_STALE_AGENT, function, "the agent has been removed, or never was");
    };
    return with_context(context, checked, function);
}

} // namespace mindstack::capi
