#include "admission.hpp"

#include <charconv>
#include <string>

namespace mindstack::debugger {
namespace {

Admission refusal(unsigned status, std::string_view reason) { return {.status = status, .reason = reason}; }

/// Any other name may be a foreign site's, which its owner has pointed at this machine.
bool is_ours(std::string_view host, std::uint16_t port) {
    constexpr std::uint16_t implied_port = 80;
    if (const std::string end = ':' + std::to_string(port); host.ends_with(end))
        host.remove_suffix(end.size());
    else if (port != implied_port)
        return false;
    return host == "127.0.0.1" || host == "localhost";
}

/// It takes as long wherever they differ, so that its time tells nothing of the token.
bool is_same_secret(std::string_view given, std::string_view token) {
    if (given.size() != token.size()) return false;
    unsigned differences = 0;
    for (std::size_t at = 0; at < token.size(); ++at) differences |= static_cast<unsigned char>(given[at] ^ token[at]);
    return differences == 0;
}

/// `key` ends with its '='. Our values are only letters and digits, so nothing needs decoding.
std::string_view value_in(std::string_view target, std::string_view key) {
    for (std::size_t at = target.find('?'); at != std::string_view::npos; at = target.find('&', at + 1))
        if (const std::string_view rest = target.substr(at + 1); rest.starts_with(key))
            return rest.substr(0, rest.find('&')).substr(key.size());
    return {};
}

} // namespace

Admission admit(const Knock& knock, std::uint16_t port, std::string_view token) {
    constexpr std::string_view scheme = "http://", bearer = "Bearer ";
    if (!is_ours(knock.host, port))
        return refusal(403, "the Host is not this debugger's; open the address that the game gave");
    if (knock.origin && !(knock.origin->starts_with(scheme) && is_ours(knock.origin->substr(scheme.size()), port)))
        return refusal(403, "the request comes from another site's page");
    const std::string_view given = knock.authorization.starts_with(bearer) ? knock.authorization.substr(bearer.size())
                                                                           : value_in(knock.target, "token=");
    if (!is_same_secret(given, token))
        return refusal(
            401, "the token is missing or wrong; open the whole address that the game gave, which is new in each run");

    const std::string_view path = knock.target.substr(0, knock.target.find('?'));
    if (path == "/request")
        return knock.method == "POST" ? Admission{Admission::Route::request} : refusal(405, "/request takes POST");
    if (path != "/" && path != "/stream") return refusal(404, "there are only /, /stream and /request");
    if (knock.method != "GET") return refusal(405, "/ and /stream take GET");
    if (path == "/") return {Admission::Route::page};
    Admission stream{Admission::Route::stream};
    const std::string_view from = value_in(knock.target, "from=");
    const auto [stop, fault] = std::from_chars(from.data(), from.data() + from.size(), stream.cursor);
    const bool is_whole = fault == std::errc() && stop == from.data() + from.size();
    return is_whole ? stream : refusal(400, "/stream needs from=0, or the cursor of its last answer");
}

} // namespace mindstack::debugger
