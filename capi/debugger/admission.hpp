// Which HTTP requests the debugger lets in, and what they ask for.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace mindstack::debugger {

/// The parts of an HTTP request that decide what becomes of it.
struct Knock {
    std::string_view method, target, host;
    std::optional<std::string_view> origin;
    std::string_view authorization;
};

struct Admission {
    enum class Route : std::uint8_t { refused, page, stream, request };

    Route route = Route::refused;
    std::uint64_t cursor = 0; ///< Of the stream.
    unsigned status = 200;
    std::string_view reason; ///< Of a refusal. It quotes nothing of the request.
};

Admission admit(const Knock& knock, std::uint16_t port, std::string_view token);

} // namespace mindstack::debugger
