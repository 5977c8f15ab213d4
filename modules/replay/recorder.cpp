module mindstack.replay;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.simulation;
import mindstack.world;

namespace mindstack {
namespace {

constexpr std::size_t min_bytes = 4096;

} // namespace

class Recorder::Tape {
public:
    recording::Scribe scribe;
    recording::Backdrop backdrop;
    recording::Reel reel;

    explicit Tape(RecorderOptions options) : scribe(std::move(options)) {}

    void keep_within_limit() {
        const std::size_t limit = scribe.options.max_bytes;
        scribe.pour_into(reel);
        reel.trim(limit);
        const std::size_t size = reel.size();
        if (size <= limit) return;
        reel.clear();
        scribe.start_afresh();
        throw Error(ErrorCode::limit, cat("one stretch of the recording takes ", size, " bytes, and max_bytes is ",
                                          limit, "; raise it to several times that size"));
    }
};

Recorder::Recorder(RecorderOptions options) {
    if (!is_finite(options.interval + options.score_interval) || options.interval < 0 || options.score_interval < 0)
        refuse_argument("a recorder's intervals must be finite, and at least 0");
    if (options.max_bytes < min_bytes) refuse_argument(cat("a recorder's max_bytes must be at least ", min_bytes));
    if (options.trace_capacity == 0) refuse_argument("a recorder's trace_capacity must be at least 1");
    recording::require_utf8(options.title, "the title");
    tape_ = std::make_unique<Tape>(std::move(options));
}

Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

void Recorder::set_map(std::span<const std::string> rows, float tile_size, Vec3 origin, std::span<const float> light) {
    tape_->backdrop.set_map(rows, tile_size, origin, light);
}

void Recorder::add_floor(std::span<const std::string> rows, float height, std::span<const float> light) {
    tape_->backdrop.add_floor(rows, height, light);
}

void Recorder::set_lamp_radius(float radius) { tape_->backdrop.set_lamp_radius(radius); }
void Recorder::set_walls(std::span<const WallSegment> walls, float height) { tape_->backdrop.set_walls(walls, height); }

void Recorder::set_label(AgentId agent, std::string_view text) {
    recording::require_utf8(text, "the label");
    tape_->scribe.labels[agent] = text;
}

void Recorder::add_note(std::string_view text, AgentId agent) { revise_note({}, text, agent); }

void Recorder::revise_note(std::string_view earlier, std::string_view text, AgentId agent) {
    recording::require_utf8(text, "the note");
    tape_->scribe.note(text, agent, earlier);
    tape_->keep_within_limit();
}

void Recorder::sample(World& world) {
    recording::Scribe& scribe = tape_->scribe;
    if (scribe.connect(world))
        world.gate().change([&](Simulation& simulation) {
            Tracing& tracing = simulation.host().tracing;
            scribe.tap()->follow(true, {});
            if (tracing.hosts().log.capacity() == 0) tracing.start(scribe.options.trace_capacity, {});
            tracing.mark(simulation.storage());
        });
    scribe.writes_heights = tape_->backdrop.has_floors();
    scribe.sample(world);
    tape_->keep_within_limit();
}

std::uint64_t Recorder::lost_records() const { return tape_->scribe.lost(); }

std::vector<std::byte> Recorder::save() const {
    const auto& [scribe, backdrop, reel] = *tape_;
    std::string entries =
        recording::head_of(scribe.options.title, scribe.settings(), backdrop, reel.begin() != 0, scribe.lost()).data;
    reel.read(reel.begin(), reel.size(), entries);
    return recording::seal(entries);
}

void Recorder::save_file(const std::string& path) const { write_file(path, save()); }

} // namespace mindstack
