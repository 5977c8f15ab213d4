// The hook that is running on this thread, and how Python's calls find what the core has lent to it.
#pragma once

#include "moulds.hpp"

namespace mindstack::python {

/// A hook that is running. Python's context holds only its token, so one that outlives the hook points at nothing.
class RunningHook {
public:
    static inline thread_local RunningHook* innermost = nullptr;

    const WorldBox& box;
    const std::uint64_t token = ++tokens_;
    std::tuple<AgentContext*, StateContext*, TaskContext*, AgentBatch*> contexts{};

    template <class Context>
    RunningHook(const WorldBox& world, Context* context) : box(world) {
        if constexpr (!std::is_same_v<Context, AgentBatch>) std::get<AgentContext*>(contexts) = context;
        if constexpr (!std::is_same_v<Context, CommandContext>) std::get<Context*>(contexts) = context;
    }
    /// For a host input, which has no context.
    explicit RunningHook(const WorldBox& world) : box(world) {}
    RunningHook(const RunningHook&) = delete;
    RunningHook& operator=(const RunningHook&) = delete;
    ~RunningHook() { innermost = outer_; }

private:
    static inline std::uint64_t tokens_ = 0; // Guarded by the GIL.
    RunningHook* const outer_ = std::exchange(innermost, this);
};

/// Runs `call(objects)` as a hook that has `context`. It gives what the user's function returned.
template <class Context, class Call>
void run_hook(WorldBox& box, Context& context, const Call& call) {
    box.skip_if_given_up();
    const RunningHook hook(box, &context);
    const auto run = [&](const py::object& facade) { let_go(call(HookObjects(facade, hook.token))); };
    box.with_facade(std::cref(run)); // A std::function would allocate for the lambda itself.
}

struct OnContext {
    template <class Context, class... Parameters>
    static auto wrap(auto function) {
        return [function](std::uint64_t token, Parameters... arguments) {
            const RunningHook* const hook = RunningHook::innermost;
            Context* const context = hook && hook->token == token ? std::get<Context*>(hook->contexts) : nullptr;
            if (context == nullptr)
                throw Error(ErrorCode::busy,
                            std::is_same_v<Context, AgentBatch>
                                ? "a batch works only inside the call that it was given to, on its thread"
                                : "a context works only inside the hook that it was given to, on its thread");
            return to_python([&] { return std::invoke(function, *context, arguments...); });
        };
    }
};
/// Makes a function that takes the token of the running hook from a call on its context.
inline constexpr Adapter<OnContext> in_hook;

} // namespace mindstack::python
