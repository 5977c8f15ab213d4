// An engine's own panel: a Monitor that is asked and read on the World's thread. Include it last.
#pragma once

#include "support/stage.hpp"

inline std::string id_of(AgentId agent) { return '"' + std::to_string(static_cast<std::uint64_t>(agent)) + '"'; }

struct Panel {
    Monitor monitor;
    std::uint64_t cursor = 0;
    std::string stream;

    /// `keys` is the rest of the request, after the comma.
    std::string ask(World& world, const std::string& verb, const std::string& keys = "") {
        const std::uint64_t ticket = monitor.request(R"({"do":")" + verb + (keys.empty() ? "\"}" : "\"," + keys + '}'));
        monitor.serve(world);
        return monitor.take_reply(ticket).value_or("no reply");
    }
    const std::string& read() {
        for (std::string more; !(more = monitor.read(cursor)).empty();) stream += more;
        return stream;
    }
    std::string status() { return read().substr(stream.rfind(R"({"time":)")); }
    /// Plays up to that many frames as a host would, and gives how many of them ticked.
    int play(World& world, int frames) {
        int ticks = 0;
        for (; frames > 0; --frames)
            if (monitor.serve(world)) {
                world.tick(0.125);
                ++ticks;
            }
        monitor.serve(world);
        return ticks;
    }
};
