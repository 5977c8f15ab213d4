// Keeps a Monitor attached for as long as a browser is there.
#pragma once

#include "server.hpp"

#include <chrono>

namespace mindstack::debugger {

using Clock = std::chrono::steady_clock;

/// How long a silent browser may hold a game paused, and how long a request waits for a silent game.
constexpr auto patience = std::chrono::seconds(5);

class Presence {
public:
    explicit Presence(const Channel& channel) : channel_(channel) {}

    /// The browser has been heard from. To `insist` asks again, in case a request has detached the Monitor.
    void note(bool insist = false) {
        heard_at_ = Clock::now();
        if (!is_attached_ || insist) ask(true);
    }
    /// Call it now and then.
    void review() {
        collect_reply();
        if (is_attached_ && Clock::now() - heard_at_ > patience) ask(false);
    }

private:
    void collect_reply() {
        if (ticket_ && channel_.take_reply(*ticket_)) ticket_.reset();
    }
    /// At most one of these requests waits, so that a game which is standing still does not find its queue full of
    /// them.
    void ask(bool attaches) {
        collect_reply();
        if (ticket_ && attaches == is_attached_) return;
        if (ticket_) channel_.withdraw(*ticket_);
        ticket_ = channel_.request(attaches ? R"({"do":"attach"})" : R"({"do":"detach"})");
        if (ticket_) is_attached_ = attaches;
    }

    const Channel& channel_;
    bool is_attached_ = false;
    std::optional<std::uint64_t> ticket_;
    Clock::time_point heard_at_;
};

} // namespace mindstack::debugger
