#include "runtime.hpp"

#include <mindstack_debugger.h>

namespace mindstack::godot {
namespace {

class LiveDebugger final : public Debugger {
public:
    explicit LiveDebugger(std::uint32_t port) { check(mst_debugger_start(port, nullptr, &debugger_)); }
    LiveDebugger(const LiveDebugger&) = delete;
    ~LiveDebugger() override { mst_debugger_stop(debugger_); }

    std::string address() override {
        const char* address = "";
        check(mst_debugger_get_address(debugger_, &address));
        return address;
    }

    bool serve(mst_world* world) override {
        mst_bool should_tick = 1;
        check(mst_debugger_serve(debugger_, world, &should_tick));
        return should_tick != 0;
    }

private:
    mst_debugger* debugger_ = nullptr;
};

} // namespace

std::unique_ptr<Debugger> start_debugger(std::uint32_t port) { return std::make_unique<LiveDebugger>(port); }

} // namespace mindstack::godot
