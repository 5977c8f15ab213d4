// One connection to a debugger that the test itself has started, on which any bytes can be sent.
#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>

class Browser {
public:
    struct Answer {
        int status = 0; ///< 0 if the connection was closed without one.
        std::string headers, body;
    };

    const std::string host, token;

    /// `address` is the debugger's.
    explicit Browser(const std::string& address)
        : host(address.substr(7, address.find('/', 7) - 7)), token(address.substr(address.find('=') + 1)) {
        const sockaddr_in place{.sin_family = AF_INET, .sin_port = htons(port()), .sin_addr = {htonl(INADDR_LOOPBACK)}};
        if (connect(socket_, reinterpret_cast<const sockaddr*>(&place), sizeof place) == 0) return;
        close(socket_);
        throw std::runtime_error("nothing listens at " + host);
    }
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;
    ~Browser() { close(socket_); }

    std::uint16_t port() const { return static_cast<std::uint16_t>(std::stoi(host.substr(host.find(':') + 1))); }
    /// A request's text. Each of `headers` ends with its line break.
    static std::string message(const std::string& line, const std::string& headers, const std::string& body = "") {
        return line + " HTTP/1.1\r\n" + headers + "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
    }
    std::string credentials() const { return "Host: " + host + "\r\nAuthorization: Bearer " + token + "\r\n"; }

    void send(const std::string& bytes) const { ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }
    Answer receive() {
        while (input_.find("\r\n\r\n") == std::string::npos)
            if (!receive_more()) return {};
        Answer answer{std::stoi(input_.substr(9, 3)), input_.substr(0, input_.find("\r\n\r\n") + 4)};
        const std::size_t size = number_after(answer.headers, "Content-Length: ");
        while (input_.size() < answer.headers.size() + size)
            if (!receive_more()) return {};
        answer.body = input_.substr(answer.headers.size(), size);
        input_.erase(0, answer.headers.size() + size);
        return answer;
    }
    Answer exchange(const std::string& bytes) {
        send(bytes);
        return receive();
    }
    Answer post(const std::string& json) { return exchange(message("POST /request", credentials(), json)); }
    std::string read_stream() {
        const Answer answer = exchange(message("GET /stream?from=" + std::to_string(cursor_), credentials()));
        if (answer.status == 200) cursor_ = number_after(answer.headers, "Mindstack-Cursor: ");
        return answer.body;
    }

private:
    static std::uint64_t number_after(const std::string& text, const std::string& key) {
        return std::stoull(text.substr(text.find(key) + key.size()));
    }
    bool receive_more() {
        std::array<char, 1 << 16> bytes{};
        const ssize_t count = recv(socket_, bytes.data(), bytes.size(), 0);
        if (count > 0) input_.append(bytes.data(), static_cast<std::size_t>(count));
        return count > 0;
    }

    const int socket_ = socket(AF_INET, SOCK_STREAM, 0);
    std::string input_;
    std::uint64_t cursor_ = 0;
};
