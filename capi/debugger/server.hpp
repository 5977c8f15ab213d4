// The debugger's HTTP server. It knows a Monitor only by four calls, so that it serves the C library's and the
// modules'.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace mindstack::debugger {

/// The calls of a Monitor that any thread may make. `request` gives nothing if the queue is full.
struct Channel {
    std::function<std::optional<std::uint64_t>(std::string_view json)> request;
    std::function<std::optional<std::string>(std::uint64_t ticket)> take_reply;
    std::function<bool(std::uint64_t ticket)> withdraw;
    std::function<std::string(std::uint64_t& cursor)> read;
};

/// The port cannot be listened on.
struct PortError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// It listens on its own thread for as long as it lasts.
class Server {
public:
    /// Throws a PortError.
    Server(Channel channel, std::uint32_t port);
    ~Server();

    /// With the token.
    const std::string& address() const;

private:
    class Listener;
    std::unique_ptr<Listener> listener_;
};

/// The replay page with its live parts, as it was when the library was built.
std::string_view page();

} // namespace mindstack::debugger
