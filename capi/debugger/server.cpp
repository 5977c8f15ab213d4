#include "server.hpp"

#include "admission.hpp"
#include "presence.hpp"

// Boost 1.74's Asio uses this without including it.
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include <algorithm>
#include <random>
#include <thread>
#include <vector>

namespace mindstack::debugger {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using namespace std::chrono_literals;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::size_t max_body_bytes = std::size_t{16} << 10, max_header_bytes = std::size_t{32} << 10;
constexpr std::size_t max_connections = 32;
/// The game's thread wakes no one, since that would cost it a system call. So this thread looks, this often.
constexpr auto glance = 5ms;
constexpr auto longest_poll = 1s, longest_transfer = 30s, review_interval = 1s;

/// One type for every handler, so that Beast's templates are instantiated once.
using Done = std::function<void(error_code, std::size_t)>;

/// 128 bits from the system's source of randomness, in hexadecimal.
std::string make_token() {
    constexpr int digits = 32;
    std::random_device source;
    std::string token;
    for (int digit = 0; digit < digits; ++digit) token.push_back("0123456789abcdef"[source() % 16]);
    return token;
}

/// A program that the game starts must not keep the port or a connection open.
void keep_from_children([[maybe_unused]] auto& socket) {
#ifndef _WIN32
    fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
#endif
}

/// What the connections share.
struct Site {
    const Channel channel;
    const std::string token = make_token();
    std::uint16_t port = 0;
    Presence presence{channel};
};

class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(tcp::socket socket, Site& site)
        : socket_(std::move(socket)), timer_(socket_.get_executor()), site_(site) {}

    /// Since when it has been waiting for its browser; the end of time if it waits for the game.
    Clock::time_point idle_since = Clock::now();

    void close() {
        error_code ignored;
        std::ignore = socket_.close(ignored);
        timer_.cancel();
    }

    void read() {
        parser_ = std::make_unique<http::request_parser<http::string_body>>();
        parser_->body_limit(max_body_bytes);
        parser_->header_limit(max_header_bytes);
        close_after(longest_transfer);
        http::async_read(socket_, buffer_, *parser_, then(&Connection::route));
    }

private:
    Done then(void (Connection::*next)(error_code)) {
        return [self = shared_from_this(), next](error_code fault, std::size_t) { (*self.*next)(fault); };
    }

    void close_after(Clock::duration limit) {
        idle_since = Clock::now();
        timer_.expires_after(limit);
        timer_.async_wait([weak = weak_from_this()](error_code cancelled) {
            // The timer may have been set again after this call was queued.
            if (const auto self = weak.lock(); self && !cancelled && self->idle_since != Clock::time_point::max() &&
                                               self->timer_.expiry() <= Clock::now())
                self->close();
        });
    }

    void soon(void (Connection::*again)()) {
        idle_since = Clock::time_point::max();
        timer_.expires_after(glance);
        timer_.async_wait([self = shared_from_this(), again](error_code) { (*self.*again)(); });
    }

    void route(error_code fault) {
        response_ = {};
        response_.keep_alive(!fault && parser_->keep_alive());
        if (fault == http::error::body_limit) return refuse(413, "a request has at most 16 KiB");
        if (fault == http::error::header_limit) return refuse(431, "the headers have more than 32 KiB");
        if (fault == http::error::end_of_stream ||
            (fault && fault.category() != make_error_code(http::error::bad_method).category()))
            return;
        if (fault) return refuse(400, "this is not HTTP");

        const auto& request = parser_->get();
        const auto view = [](auto text) { return std::string_view(text.data(), text.size()); };
        if (request.count(http::field::host) > 1 || request.count(http::field::origin) > 1)
            return refuse(400, "Host or Origin is given twice");
        Knock knock{view(request.method_string()),
                    view(request.target()),
                    view(request[http::field::host]),
                    {},
                    view(request[http::field::authorization])};
        if (request.count(http::field::origin) != 0) knock.origin = view(request[http::field::origin]);
        const Admission admission = admit(knock, site_.port, site_.token);
        asked_at_ = Clock::now();
        switch (admission.route) {
        case Admission::Route::refused: return refuse(admission.status, admission.reason);
        case Admission::Route::page: return send(200, "text/html; charset=utf-8", std::string(page()));
        case Admission::Route::stream:
            cursor_ = admission.cursor;
            site_.presence.note(cursor_ == 0);
            return await_entries();
        case Admission::Route::request:
            site_.presence.note();
            const std::optional<std::uint64_t> ticket = site_.channel.request(request.body());
            if (!ticket) return refuse(503, "64 requests are waiting for the game to call serve");
            ticket_ = *ticket;
            return await_reply();
        }
    }

    void await_entries() {
        std::string entries = site_.channel.read(cursor_);
        if (entries.empty() && Clock::now() - asked_at_ < longest_poll) return soon(&Connection::await_entries);
        // A game that is paused answers this with a status, and so shows that it is still there.
        site_.presence.note(entries.empty());
        response_.set("Mindstack-Cursor", std::to_string(cursor_));
        send(200, "application/octet-stream", std::move(entries));
    }

    void await_reply() {
        if (std::optional<std::string> reply = site_.channel.take_reply(ticket_)) {
            const unsigned status = reply->starts_with(R"({"error")") ? 400 : 200;
            return send(status, "application/json", std::move(*reply));
        }
        const Clock::duration waited = Clock::now() - asked_at_;
        if (waited > patience && site_.channel.withdraw(ticket_))
            return refuse(503, "the game has not called serve for five seconds, so the request is withdrawn");
        if (waited > longest_transfer) return refuse(503, "the game has taken the request, but has not answered");
        soon(&Connection::await_reply);
    }

    /// `reason` needs no escapes.
    void refuse(unsigned status, std::string_view reason) {
        send(status, "application/json", R"({"error":")" + std::string(reason) + R"(","diagnostics":[]})");
    }

    void send(unsigned status, const char* type, std::string body) {
        response_.result(status);
        response_.set(http::field::content_type, type);
        response_.set(http::field::cache_control, "no-store");
        // The address holds the token, and no other page may load ours or frame it.
        response_.set("Referrer-Policy", "no-referrer");
        response_.set("X-Content-Type-Options", "nosniff");
        response_.set("Cross-Origin-Resource-Policy", "same-origin");
        response_.set("Content-Security-Policy", "frame-ancestors 'none'");
        response_.body() = std::move(body);
        response_.prepare_payload();
        close_after(longest_transfer);
        http::async_write(socket_, response_, then(&Connection::go_on));
    }

    void go_on(error_code fault) {
        if (fault) return;
        if (response_.keep_alive()) return read();
        std::ignore = socket_.shutdown(tcp::socket::shutdown_send, fault);
        close_after(longest_poll);
        discard_input(fault);
    }

    /// Closing with input unread would reset the connection, and the sender of too much might not get its error.
    void discard_input(error_code fault) {
        buffer_.clear();
        if (!fault) socket_.async_read_some(buffer_.prepare(max_body_bytes), then(&Connection::discard_input));
    }

    tcp::socket socket_;
    asio::steady_timer timer_;
    Site& site_;
    boost::beast::flat_buffer buffer_{max_header_bytes + max_body_bytes};
    std::unique_ptr<http::request_parser<http::string_body>> parser_; ///< One serves only one request.
    http::response<http::string_body> response_;
    Clock::time_point asked_at_;
    std::uint64_t cursor_ = 0, ticket_ = 0;
};

} // namespace

class Server::Listener {
public:
    std::string address;

    Listener(Channel channel, std::uint16_t port) : site_{std::move(channel)} {
        try {
            const tcp::endpoint place(asio::ip::address_v4::loopback(), port);
            acceptor_.open(place.protocol());
#ifndef _WIN32
            // A game that starts again gets its port back at once. On Windows this would let it share a port in use.
            acceptor_.set_option(tcp::acceptor::reuse_address(true));
#endif
            keep_from_children(acceptor_);
            acceptor_.bind(place);
            acceptor_.listen();
            site_.port = acceptor_.local_endpoint().port();
        } catch (const boost::system::system_error& failure) {
            const bool is_taken = failure.code() == asio::error::address_in_use;
            throw PortError("the debugger cannot listen on port " + std::to_string(port) + ": " +
                            (is_taken ? "another program is using it" : failure.code().message()) +
                            "; give another port, or 0 for any that is free");
        }
        address = "http://127.0.0.1:" + std::to_string(site_.port) + "/?token=" + site_.token;
        accept();
        review();
        thread_ = std::thread([this] { run(); });
    }

    ~Listener() {
        context_.stop();
        thread_.join();
#ifndef _WIN32
        // A forked child has the socket too, so closing it would not free the port. The child must leave it alone.
        if (getpid() == process_) shutdown(acceptor_.native_handle(), SHUT_RDWR);
#endif
    }

private:
    void run() noexcept {
        while (!context_.stopped()) try {
                context_.run();
            } catch (...) { // NOLINT(bugprone-empty-catch): memory ran out, which ends one connection and not the game.
            }
    }

    void accept() {
        acceptor_.async_accept([this](error_code fault, tcp::socket socket) {
            // If the process has no descriptors left, trying again at once would spin. The next review does.
            is_accepting_ = !fault;
            if (fault) return;
            accept();
            keep_from_children(socket);
            std::ignore = socket.set_option(tcp::no_delay(true), fault);
            if (!make_room()) return;
            const auto connection = std::make_shared<Connection>(std::move(socket), site_);
            connections_.push_back(connection);
            connection->read();
        });
    }

    bool make_room() {
        std::erase_if(connections_, [](const auto& connection) { return connection.expired(); });
        if (connections_.size() < max_connections) return true;
        const auto idle_since = [](const auto& connection) { return connection.lock()->idle_since; };
        const auto idlest = std::ranges::min_element(connections_, {}, idle_since);
        if (idle_since(*idlest) == Clock::time_point::max()) return false;
        idlest->lock()->close();
        connections_.erase(idlest);
        return true;
    }

    void review() {
        reviews_.expires_after(review_interval);
        reviews_.async_wait([this](error_code) {
            review();
            if (!std::exchange(is_accepting_, true)) accept();
            site_.presence.review();
        });
    }

    Site site_;
    asio::io_context context_{1};
    tcp::acceptor acceptor_{context_};
    asio::steady_timer reviews_{context_};
    std::vector<std::weak_ptr<Connection>> connections_;
    bool is_accepting_ = true;
#ifndef _WIN32
    const pid_t process_ = getpid();
#endif
    std::thread thread_;
};

Server::Server(Channel channel, std::uint32_t port) {
    if (port > std::numeric_limits<std::uint16_t>::max())
        throw PortError("a port is from 1 to 65535, or 0 for any that is free; not " + std::to_string(port));
    listener_ = std::make_unique<Listener>(std::move(channel), static_cast<std::uint16_t>(port));
}

Server::~Server() = default;

const std::string& Server::address() const { return listener_->address; }

} // namespace mindstack::debugger
