module mindstack.replay;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.simulation;
import mindstack.inspect;
import mindstack.world;

namespace mindstack {
namespace {

using recording::Bytes;
using recording::Encoder;
using recording::Entry;
using recording::in_plane;
using recording::quantised;
using recording::Segment;

constexpr std::size_t min_bytes = 4096, segments_kept = 4;
constexpr std::size_t first_part = static_cast<std::size_t>(Entry::identity);
constexpr std::size_t part_count = static_cast<std::size_t>(Entry::relations) + 1 - first_part;

void require_utf8(std::string_view text, std::string_view what) {
    if (!is_utf8(text)) refuse_argument(cat(what, " is not UTF-8"));
}

/// Whether `interval` has passed, allowing for a clock that is a sum of steps.
bool is_due(double now, double last, double interval) { return now - last >= interval - 1e-6; }

/// Whether it may come at every tick, so that one of a sort in each interval tells the same story.
bool is_frequent(const TraceRecord& record) {
    return record.kind == TraceKind::alert || record.kind == TraceKind::command || record.kind == TraceKind::decision;
}

/// Whether it may come at every think for as long as the agent keeps to one activity.
bool is_routine(const TraceRecord& record) {
    return record.kind == TraceKind::condition || record.kind == TraceKind::remember ||
           record.kind == TraceKind::relation || record.kind == TraceKind::world_value ||
           (record.kind == TraceKind::claim && record.detail == words::claim_outcomes[1].symbol);
}

/// Records that have been written, without their numbers and places.
using Said = std::unordered_set<std::string>;

/// What the present segment last said of an agent. Only what differs is written.
struct Track {
    std::array<std::int64_t, 6> pose{};
    std::array<std::string, part_count> parts;
    std::string running_nodes, awareness;
    double scored_at = -infinity;
    bool rescore = false;
    std::optional<TraceRecord> thinned_alert; ///< The latest change of level, if it was left out.
    Said routine;                             ///< Since its scores were last sampled, or its activity changed.
};

/// What the present segment last said of a State's nodes.
struct NodesSaid {
    std::vector<NodeInfo> nodes;
    std::uint64_t checked_in = 0; ///< The number of a sample.
};

bool is_same(const NodeInfo& one, const NodeInfo& other) {
    const auto fields = [](const NodeInfo& it) {
        return std::tie(it.path, it.name, it.kind, it.text, it.decorators, it.where, it.parent);
    };
    return fields(one) == fields(other);
}

} // namespace

class Recorder::Tape {
public:
    const RecorderOptions options;
    recording::Backdrop backdrop;
    std::map<AgentId, std::string> labels;
    std::uint64_t lost = 0;
    bool sampling = false;

    explicit Tape(RecorderOptions chosen) : options(std::move(chosen)) {}

    /// Scoring a Brain calls the host's inputs, which must not change the tape under it.
    Tape& idle() {
        if (sampling) throw Error(ErrorCode::busy, "a recorder cannot be called while it takes a sample");
        return *this;
    }

    void sample(World& world) {
        const Scoped busy(sampling, true);
        world_ = &world;
        ++samples_;
        const std::uint64_t count = world.trace_count();
        const bool starts = !taken_ || count < *taken_;
        const std::vector<TraceRecord> records = world.trace(starts ? 0 : *taken_);
        const std::uint64_t missed = starts ? 0 : count - *taken_ - records.size();
        if (starts) world.start_tracing(options.trace_capacity);
        taken_ = count;
        settings_ = world.settings();

        if (segment_.bytes().size() > options.max_bytes / segments_kept) close_segment();
        follow_clock(world.time());
        if (missed != 0)
            note(cat(missed, " trace records were lost here; sample more often, or raise trace_capacity"), {});
        lost += missed;
        if (is_due(clock_, repeats_allowed_at_, options.score_interval)) {
            repeats_allowed_at_ = clock_;
            node_records_.allow_again();
        }
        std::set<AgentId> touched;
        for (const TraceRecord& record : records) {
            take_record(record);
            touched.insert(record.agent);
        }
        write_time(world.time());
        if (!is_due(clock_, framed_at_, options.interval))
            for (const AgentId agent : touched) write_agent(agent, false);
        // One of those may have shown that a reload has renumbered everyone's nodes.
        if (is_due(clock_, framed_at_, options.interval)) write_frame();
        keep_within_limit();
    }

    void note(std::string_view text, AgentId agent) {
        segment_.add(Entry::note, Bytes().count(segment_.agent(agent)).text(text));
    }

    /// Notes may come with no sample between them.
    void keep_within_limit() {
        while (closed_bytes_ + segment_.bytes().size() > options.max_bytes && !closed_.empty()) {
            closed_bytes_ -= closed_.front().size();
            closed_.pop_front();
            dropped_ = true;
        }
        const std::size_t size = segment_.bytes().size();
        if (size <= options.max_bytes) return;
        start_segment();
        dropped_ = true;
        throw Error(ErrorCode::limit, cat("one stretch of the recording takes ", size, " bytes, and max_bytes is ",
                                          options.max_bytes, "; raise it to several times that size"));
    }

    std::vector<std::byte> bytes() const {
        Bytes all;
        all.entry(Entry::world, Bytes()
                                    .text(options.title)
                                    .raw(settings_.up)
                                    .raw(double{settings_.units_per_metre})
                                    .count(dropped_ ? 1 : 0)
                                    .count(lost));
        backdrop.write(all, settings_);
        for (const std::string& closed : closed_) all.data += closed;
        all.data += segment_.bytes();
        return recording::seal(all.data);
    }

private:
    void start_segment() {
        segment_ = {};
        tracks_.clear();
        said_.clear();
        world_values_.clear();
        nodes_said_.clear();
        node_records_ = {};
        framed_at_ = -infinity;
        time_written_ = false;
    }

    void close_segment() {
        write_overdue_records();
        // The next segment would not know of them, and so could not say that they have gone.
        forget_the_removed();
        closed_bytes_ += closed_.emplace_back(segment_.bytes()).size();
        start_segment();
    }

    /// After a rollback or a load, the recording's clock runs on.
    void follow_clock(double now) {
        if (now < world_time_) {
            note(cat("The World's clock went back by ", static_cast<double>(quantised(world_time_ - now, 1000)) / 1000,
                     " s"),
                 {});
            offset_ += world_time_ - now;
            framed_at_ = -infinity;
        }
        world_time_ = now;
    }

    void write_time(double time) {
        const double clock = std::max(clock_, std::min(time, world_time_) + offset_);
        if (!std::exchange(time_written_, true) || clock != clock_) segment_.add(Entry::time, Bytes().raw(clock));
        clock_ = clock;
    }

    Encoder encoder() { return {*world_, settings_, segment_}; }

    void take_record(const TraceRecord& record) {
        if (record.kind == TraceKind::node && !node_records_.admits(record)) return;
        std::optional<TraceRecord> untracked;
        const auto track = tracks_.find(record.agent);
        std::optional<TraceRecord>& thinned = track == tracks_.end() ? untracked : track->second.thinned_alert;
        // The change of level that moved the ladder is never left out.
        if (record.cause == words::ladder.symbol)
            if (const auto left_out = std::exchange(thinned, {})) write_record(*left_out, nullptr);
        Said* const routine = track == tracks_.end() ? nullptr : &track->second.routine;
        const bool written = write_record(record, is_frequent(record)  ? &said_
                                                  : is_routine(record) ? routine
                                                                       : nullptr);
        if (written && routine != nullptr && (starts_activity(record.kind) || record.kind == TraceKind::push))
            routine->clear();
        if (record.kind == TraceKind::alert) thinned = written ? std::nullopt : std::optional(record);
    }

    /// It is left out if `said` has its like already.
    bool write_record(const TraceRecord& record, Said* said) {
        const Encoder encode = encoder();
        const std::array<std::uint32_t, 5> fields{encode.name(record.name), encode.name(record.detail),
                                                  encode.name(record.cause), encode.name(record.where),
                                                  segment_.agent(record.subject)};
        // A condition's position is no place, and so has no axes and no units.
        const bool has_operands = record.kind == TraceKind::condition && record.number > 0;
        const bool has_position = record.kind != TraceKind::condition && record.position != Vec3{};
        std::uint32_t present = (record.number != 0 ? 32 : 0) | (has_position ? 64 : 0) | (has_operands ? 128 : 0);
        for (std::size_t at = 0; at < fields.size(); ++at) present |= (fields[at] != 0 ? 1U : 0U) << at;
        Bytes body;
        body.count(segment_.agent(record.agent)).count(static_cast<std::uint32_t>(record.kind)).count(present);
        for (const std::uint32_t field : fields)
            if (field != 0) body.count(field);
        if (said != nullptr && !said->insert(body.data).second) return false;
        if (record.number != 0)
            body.thousandths(record.kind == TraceKind::sound ? record.number / settings_.units_per_metre
                                                             : record.number);
        if (has_position) encode.write_point(body, record.position);
        if (has_operands) body.thousandths(record.position.x).thousandths(record.position.y);
        write_time(record.time);
        segment_.add(Entry::record, body);
        if (record.kind == TraceKind::sound) write_height(record.position);
        return true;
    }

    /// That of the point in the entry just written, which only a map with floors needs.
    void write_height(Vec3 position) {
        if (backdrop.has_floors()) segment_.add(Entry::height, Bytes().integer(encoder().centimetres(position)[2]));
    }

    void write_overdue_records() {
        for (const TraceRecord& record : node_records_.take_overdue()) write_record(record, nullptr);
    }

    void write_frame() {
        said_.clear();
        write_overdue_records();
        segment_.add(Entry::frame, {});
        forget_the_removed();
        for (const AgentId agent : world_->agents()) write_agent(agent, true);
        write_world_values();
        framed_at_ = clock_;
    }

    void write_world_values() {
        const Bytes body = encoder().world_values();
        if (std::exchange(world_values_, body.data) != body.data) segment_.add(Entry::world_values, body);
    }

    void forget_the_removed() {
        for (auto next = tracks_.begin(); next != tracks_.end();) {
            const AgentId agent = (next++)->first;
            if (!world_->is_alive(agent)) write_agent(agent, false);
        }
        for (auto label = labels.begin(); label != labels.end();)
            label = world_->is_alive(label->first) ? ++label : labels.erase(label);
        std::erase_if(metered_, [&](AgentId agent) { return !world_->is_alive(agent); });
        node_records_.forget_unless([&](AgentId agent) { return world_->is_alive(agent); });
    }

    void write_agent(AgentId agent, bool in_frame) {
        if (!world_->is_alive(agent)) {
            if (tracks_.erase(agent) != 0) segment_.add(Entry::gone, Bytes().count(segment_.agent(agent)));
            return;
        }
        const bool is_new = !tracks_.contains(agent);
        Track& track = tracks_[agent];
        const auto update = [&](Entry part, const Bytes& body) {
            std::string& last = track.parts[static_cast<std::size_t>(part) - first_part];
            if (part >= Entry::ties && !body.data.empty()) has_ties_ = true;
            if (last == body.data && !(is_new && (part < Entry::ties || has_ties_))) return false;
            last = body.data;
            segment_.add(part, {Bytes().count(segment_.agent(agent)).data + body.data});
            return true;
        };
        const Encoder encode = encoder();
        if (in_frame || is_new) {
            const auto label = labels.find(agent);
            update(Entry::identity, encode.identity(agent, label == labels.end() ? std::string_view() : label->second));
            write_pose(agent, track, is_new);
            write_awareness(agent, track, is_new);
        }
        const std::vector<StateInfo> stack = world_->stack(agent);
        track.rescore |= update(Entry::stack, encode.stack(stack));
        for (const StateInfo& state : stack) write_nodes(state.name);
        write_running_nodes(agent, track, is_new);
        update(Entry::tasks, encode.tasks(agent));
        update(Entry::inbox, encode.inbox(agent));
        if (update(Entry::attention, encode.attention(agent))) write_height(world_->memory(agent).cause_position);
        update(Entry::ties, encode.ties(agent));
        if (is_new || (in_frame && (track.rescore || is_due(clock_, track.scored_at, options.score_interval)))) {
            track.rescore = false;
            track.scored_at = clock_;
            track.routine.clear();
            update(Entry::values, encode.values(agent));
            update(Entry::scores, encode.scores(agent));
            update(Entry::relations, encode.relations(agent));
        }
    }

    /// An observer without meters has 1 for all that it sees, which `attention` says already.
    void write_awareness(AgentId agent, Track& track, bool is_new) {
        const std::vector<AwarenessInfo> meters = world_->awareness_of(agent);
        if (std::ranges::any_of(meters, [](const AwarenessInfo& it) { return it.level < 1; })) metered_.insert(agent);
        if (!metered_.contains(agent)) return;
        const std::string levels = encoder().awareness(meters).data;
        if (std::exchange(track.awareness, levels) != levels || is_new)
            segment_.add(Entry::awareness, {Bytes().count(segment_.agent(agent)).data + levels});
    }

    void write_nodes(Symbol state) {
        NodesSaid& said = nodes_said_[state.value];
        if (std::exchange(said.checked_in, samples_) == samples_) return;
        std::vector<NodeInfo> nodes = world_->nodes(state);
        if (std::ranges::equal(nodes, said.nodes, is_same)) return;
        if (!said.nodes.empty()) framed_at_ = -infinity;
        segment_.add(Entry::nodes, encoder().nodes(state, nodes));
        said.nodes = std::move(nodes);
        has_nodes_ = true;
    }

    void write_running_nodes(AgentId agent, Track& track, bool is_new) {
        if (!has_nodes_) return;
        const std::string running = encoder().running_nodes(agent).data;
        if (std::exchange(track.running_nodes, running) != running || is_new)
            segment_.add(Entry::running_nodes, {Bytes().count(segment_.agent(agent)).data + running});
    }

    void write_pose(AgentId agent, Track& track, bool is_new) {
        const auto at = encoder().centimetres(world_->position(agent));
        const Vec3 facing = in_plane(world_->facing(agent), settings_.up);
        const std::array pose{at[0],
                              at[1],
                              at[2],
                              quantised(atan2_degrees(facing.y, facing.x), 1),
                              quantised(world_->alert_level(agent), 100),
                              quantised(world_->light(agent), 100)};
        std::uint32_t changed = 0;
        Bytes changes;
        for (std::size_t field = 0; field < pose.size(); ++field) {
            if (pose[field] == track.pose[field]) continue;
            changed |= 1U << field;
            changes.integer(pose[field] - track.pose[field]);
        }
        track.pose = pose;
        if (changed != 0 || is_new)
            segment_.add(Entry::pose, {Bytes().count(segment_.agent(agent)).count(changed).data + changes.data});
    }

    World* world_ = nullptr; ///< Valid only during `sample`.
    Settings settings_;
    std::optional<std::uint64_t> taken_; ///< The World's `trace_count` at the last sample.

    std::deque<std::string> closed_;
    std::size_t closed_bytes_ = 0;
    bool dropped_ = false;
    Segment segment_;
    std::map<AgentId, Track> tracks_;
    Said said_;
    std::set<AgentId> metered_; ///< Those that have shown that they keep meters of awareness.
    std::string world_values_;  ///< What the present segment last said of them.
    /// Some agent has had a claim, an entry or a relation, so a new segment must also say that an agent has none.
    bool has_ties_ = false;
    bool has_nodes_ = false;                                  ///< The same for running nodes.
    std::unordered_map<std::uint64_t, NodesSaid> nodes_said_; ///< By the Symbol of the State.
    recording::NodeRecords node_records_;
    std::uint64_t samples_ = 0;

    double world_time_ = 0, offset_ = 0, clock_ = 0, framed_at_ = -infinity, repeats_allowed_at_ = -infinity;
    bool time_written_ = false;
};

Recorder::Recorder(RecorderOptions options) {
    if (!is_finite(options.interval + options.score_interval) || options.interval < 0 || options.score_interval < 0)
        refuse_argument("a recorder's intervals must be finite, and at least 0");
    if (options.max_bytes < min_bytes) refuse_argument(cat("a recorder's max_bytes must be at least ", min_bytes));
    if (options.trace_capacity == 0) refuse_argument("a recorder's trace_capacity must be at least 1");
    require_utf8(options.title, "the title");
    tape_ = std::make_unique<Tape>(std::move(options));
}

Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

void Recorder::set_map(std::span<const std::string> rows, float tile_size, Vec3 origin, std::span<const float> light) {
    tape_->idle().backdrop.set_map(rows, tile_size, origin, light);
}

void Recorder::add_floor(std::span<const std::string> rows, float height, std::span<const float> light) {
    tape_->idle().backdrop.add_floor(rows, height, light);
}

void Recorder::set_lamp_radius(float radius) { tape_->idle().backdrop.set_lamp_radius(radius); }

void Recorder::set_label(AgentId agent, std::string_view text) {
    require_utf8(text, "the label");
    tape_->idle().labels[agent] = text;
}

void Recorder::add_note(std::string_view text, AgentId agent) {
    require_utf8(text, "the note");
    tape_->idle().note(text, agent);
    tape_->keep_within_limit();
}

void Recorder::sample(World& world) { tape_->idle().sample(world); }
std::uint64_t Recorder::lost_records() const { return tape_->lost; }
std::vector<std::byte> Recorder::save() const { return tape_->bytes(); }
void Recorder::save_file(const std::string& path) const { write_file(path, save()); }

} // namespace mindstack
