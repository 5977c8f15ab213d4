module mindstack.replay;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.simulation;
import mindstack.world;

// A Scribe's samples, segments and clock.
namespace mindstack::recording {

void require_utf8(std::string_view text, std::string_view what) {
    if (!is_utf8(text)) refuse_argument(cat(what, " is not UTF-8"));
}

Bytes head_of(std::string_view title, const Settings& settings, const Backdrop& backdrop, bool is_trimmed,
              std::uint64_t lost) {
    Bytes head;
    head.entry(Entry::world, Bytes()
                                 .text(title)
                                 .raw(settings.up)
                                 .raw(double{settings.units_per_metre})
                                 .count(is_trimmed ? 1 : 0)
                                 .count(lost));
    backdrop.write(head, settings);
    return head;
}

bool Scribe::connect(World& world) {
    const Tracing& tracing = world.gate().read().host().tracing;
    if (tracing.has(tap_)) {
        if (const Tap::Hearing hearing = std::exchange(tap_->hearing, Tap::Hearing::all);
            hearing != Tap::Hearing::all) {
            gap_ = hearing;
            world.gate().change([](Simulation& simulation) { simulation.host().tracing.mark(simulation.storage()); });
        }
        return false;
    }
    const bool had_another = tap_ != nullptr;
    tap_ = std::make_shared<Tap>();
    tap_->log.reset(options.trace_capacity);
    tap_->score_interval = options.score_interval;
    offsets_ = {{tracing.era(), offset_}};
    is_newly_connected_ = !had_another;
    if (had_another) tap_->news.push_back({0, Turn{Turn::Kind::load, world_time_, world.time(), 0, tracing.era()}});
    world.gate().change([&](Simulation& simulation) { simulation.host().tracing.attach(tap_); });
    return true;
}

void Scribe::set_detailed(bool all, std::span<const AgentId> agents) {
    details_all_ = all;
    detailed_ = {agents.begin(), agents.end()};
    framed_at_ = -infinity;
}

void Scribe::sample(World& world, bool in_full) {
    world_ = &world;
    settings_ = world.settings();
    world_time_ = world.time();
    if (is_segment_full()) close_segment();
    if (is_due(clock_, repeats_allowed_at_, options.score_interval)) {
        repeats_allowed_at_ = clock_;
        node_records_.allow_again();
    }
    if (std::exchange(is_newly_connected_, false)) take_hosts_past(world.gate().read().host().tracing.hosts());
    std::set<AgentId> touched;
    take_happenings(touched);
    write_time(world_time_);
    if (in_full || is_due(clock_, framed_at_, interval)) return write_frame(in_full);
    for (const AgentId agent : touched) write_agent(agent, false, false);
}

void Scribe::note(std::string_view text, AgentId agent, std::string_view superseded) {
    segment_.add(Entry::note, agent, Bytes().text(text).data);
    if (!superseded.empty()) segment_.add(Entry::supersedes, Bytes().text(superseded));
}

void Scribe::pour_into(Reel& reel) {
    for (const Segment& closed : closed_) reel.add(closed.fresh(), closed.is_all_fresh());
    closed_.clear();
    reel.add(segment_.fresh(), segment_.is_all_fresh());
    segment_.hand_over();
}

void Scribe::start_segment() {
    segment_ = {};
    glances_.clear();
    tracks_.clear();
    said_.clear();
    decided_.clear();
    world_values_.clear();
    nodes_said_.clear();
    places_said_.clear();
    source_bytes_ = 0;
    node_records_ = {};
    framed_at_ = -infinity;
    time_written_ = false;
}

void Scribe::close_segment() {
    write_overdue_records();
    // The next segment would not know of them, and so could not say that they have gone.
    forget_the_removed();
    closed_.push_back(std::move(segment_));
    start_segment();
}

void Scribe::write_time(double time) {
    const double clock = std::max(clock_, time + offset_);
    if (!std::exchange(time_written_, true) || clock != clock_) segment_.add(Entry::time, Bytes().raw(clock));
    clock_ = clock;
}

void Scribe::write_frame(bool in_full) {
    ++frames_;
    said_.clear();
    decided_.clear();
    write_overdue_records();
    segment_.add(Entry::frame, {});
    forget_the_removed();
    const Storage& storage = world_->gate().storage();
    storage.agents.live.each([&](Slot slot) { write_agent(storage.agents.id(slot), true, in_full); });
    const Bytes values = encoder().world_values();
    if (std::exchange(world_values_, values.data) != values.data) segment_.add(Entry::world_values, values);
    framed_at_ = clock_;
}

} // namespace mindstack::recording
