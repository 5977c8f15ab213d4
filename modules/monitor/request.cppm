export module mindstack.monitor:request;

import mindstack.std;
import mindstack.core;

namespace mindstack::monitoring {

/// Those from `why` on only look, and so need no `attach`.
enum class Verb : std::uint8_t {
    attach,
    detach,
    pause,
    resume,
    step,
    follow,
    add_break,
    unbreak,
    set_value,
    set_world_value,
    set_alert_level,
    post,
    make_sound,
    reload,
    why,
    why_not_seen,
    evaluate,
    source,
    graph,
    names,
};

enum class Trigger : std::uint8_t { state, node, message, fault, expression };
inline constexpr std::array<std::string_view, 5> trigger_words{"state", "node", "message", "fault", "expression"};

/// A request whose form is right. Whether it fits the World shows only when it is served.
struct Request {
    static constexpr std::size_t max_bytes = std::size_t{16} << 10, max_followed = 16;

    std::uint64_t ticket = 0;
    Verb verb = Verb::attach;
    Trigger on = Trigger::state;
    bool flag = false; ///< `all` or `priority`.
    AgentId agent = AgentId::none;
    AgentId other = AgentId::none; ///< `subject` or `target`.
    std::vector<AgentId> agents;
    std::string text;  ///< `name`, `expression` or `file`.
    double number = 0; ///< Also `ticks`, `id` or `loudness`.
    Vec3 position;
};

/// Throws a located Error.
Request parse_request(std::string_view json);
/// The reply to a request that has failed.
std::string refusal_of(const Error& error);

} // namespace mindstack::monitoring
