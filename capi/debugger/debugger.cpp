module;
#include "server.hpp"
module mindstack.debugger;

namespace mindstack {

struct Debugger::Serving : debugger::Server {
    using Server::Server;
};

Debugger::Debugger(std::uint32_t port, MonitorOptions options) : Monitor(std::move(options)) {
    const auto request_if_room = [this](std::string_view json) -> std::optional<std::uint64_t> {
        try {
            return request(json);
        } catch (const Error&) {
            return std::nullopt;
        }
    };
    const debugger::Channel channel{.request = request_if_room,
                                    .take_reply = [this](std::uint64_t ticket) { return take_reply(ticket); },
                                    .withdraw = [this](std::uint64_t ticket) { return withdraw(ticket); },
                                    .read = [this](std::uint64_t& cursor) { return read(cursor); }};
    try {
        serving_ = std::make_unique<Serving>(channel, port);
    } catch (const debugger::PortError& refusal) {
        throw Error(ErrorCode::invalid_argument, refusal.what());
    }
    address_ = serving_->address();
}

Debugger::~Debugger() = default;

void Debugger::stop() {
    if (!serving_) return;
    serving_.reset();
    shut();
}

} // namespace mindstack
