module mindstack.monitor;

import mindstack.std;

namespace mindstack {

Monitor::Monitor(MonitorOptions options) {
    constexpr std::size_t min_bytes = std::size_t{64} << 10;
    if (options.max_bytes < min_bytes) refuse_argument(cat("a monitor's max_bytes must be at least ", min_bytes));
    recording::require_utf8(options.title, "the title");
    session_ = std::make_unique<monitoring::Session>(std::move(options));
}

Monitor::Monitor(Monitor&&) noexcept = default;
Monitor& Monitor::operator=(Monitor&&) noexcept = default;
Monitor::~Monitor() = default;

bool Monitor::serve(World& world) { return session_->serve(world); }
std::uint64_t Monitor::reloads() const { return session_->reloads(); }

void Monitor::set_map(std::span<const std::string> rows, float tile_size, Vec3 origin, std::span<const float> light) {
    session_->change_backdrop().set_map(rows, tile_size, origin, light);
}

void Monitor::add_floor(std::span<const std::string> rows, float height, std::span<const float> light) {
    session_->change_backdrop().add_floor(rows, height, light);
}

void Monitor::set_lamp_radius(float radius) { session_->change_backdrop().set_lamp_radius(radius); }
void Monitor::set_walls(std::span<const WallSegment> walls, float height) {
    session_->change_backdrop().set_walls(walls, height);
}
bool Monitor::is_bare() const { return session_->backdrop().empty(); }
void Monitor::add_note(std::string_view text, AgentId agent) { revise_note({}, text, agent); }

void Monitor::revise_note(std::string_view earlier, std::string_view text, AgentId agent) {
    recording::require_utf8(text, "the note");
    session_->note(text, agent, earlier);
}

std::uint64_t Monitor::request(std::string_view json) {
    monitoring::Request parsed;
    try {
        parsed = monitoring::parse_request(json);
    } catch (const Error& mistake) {
        return session_->exchange.answer_at_once(monitoring::refusal_of(mistake));
    }
    return session_->exchange.add(std::move(parsed));
}

std::optional<std::string> Monitor::take_reply(std::uint64_t ticket) { return session_->exchange.take_reply(ticket); }
bool Monitor::withdraw(std::uint64_t ticket) { return session_->exchange.withdraw(ticket); }

void Monitor::shut() { session_->shut(); }
std::string Monitor::read(std::uint64_t& cursor) const { return session_->exchange.read(cursor); }

} // namespace mindstack
