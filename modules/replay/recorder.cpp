module mindstack.replay;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.brain;
import mindstack.simulation;
import mindstack.inspect;
import mindstack.world;

namespace mindstack {
namespace {

using recording::Bytes;
using recording::Entry;
using recording::quantised;
using recording::Segment;

constexpr std::size_t min_bytes = 4096, max_map_side = 2048, segments_kept = 4;
/// How many of a Brain's behaviours are kept, and how many of those with their considerations.
constexpr std::size_t options_kept = 8, options_detailed = 3;
/// Those that are vetoed rank last, but a designer looks for them most.
constexpr std::size_t options_kept_with_vetoes = 24;
constexpr std::size_t relations_kept = 8;
constexpr std::size_t first_part = static_cast<std::size_t>(Entry::identity);
constexpr std::size_t part_count = static_cast<std::size_t>(Entry::relations) + 1 - first_part;

void require_utf8(std::string_view text, std::string_view what) {
    if (!is_utf8(text)) refuse_argument(cat(what, " is not UTF-8"));
}

/// Whether `interval` has passed, allowing for a clock that is a sum of steps.
bool is_due(double now, double last, double interval) { return now - last >= interval - 1e-6; }

/// With the up axis last.
Vec3 in_plane(Vec3 v, Axis up) { return up == Axis::z ? v : up == Axis::y ? Vec3{v.x, v.z, v.y} : Vec3{v.y, v.z, v.x}; }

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
    double scored_at = -infinity;
    bool rescore = false;
    std::optional<TraceRecord> thinned_alert; ///< The latest change of level, if it was left out.
    Said routine;                             ///< Since its scores were last sampled, or its activity changed.
};

struct Map {
    std::size_t columns = 0, rows = 0;
    float tile_size = 1;
    Vec3 origin;
    std::string tiles;
};

} // namespace

class Recorder::Tape {
public:
    const RecorderOptions options;
    Map map;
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
        std::set<AgentId> touched;
        for (const TraceRecord& record : records) {
            take_record(record);
            touched.insert(record.agent);
        }
        write_time(world.time());
        if (is_due(clock_, framed_at_, options.interval))
            write_frame();
        else
            for (const AgentId agent : touched) write_agent(agent, false);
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
        if (!map.tiles.empty()) {
            const Vec3 origin = in_plane(map.origin, settings_.up);
            const double scale = settings_.units_per_metre;
            Bytes body;
            body.count(map.columns)
                .count(map.rows)
                .raw(map.tile_size / scale)
                .raw(origin.x / scale)
                .raw(origin.y / scale);
            body.data += map.tiles;
            all.entry(Entry::map, body);
        }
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
        framed_at_ = -infinity;
        time_written_ = false;
    }

    void close_segment() {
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

    std::uint32_t name(Symbol symbol) { return segment_.text(world_->text(symbol)); }

    std::array<std::int64_t, 3> centimetres(Vec3 position) const {
        const Vec3 at = in_plane(position, settings_.up);
        const double scale = 100.0 / settings_.units_per_metre;
        return {quantised(at.x, scale), quantised(at.y, scale), quantised(at.z, scale)};
    }

    void write_point(Bytes& body, Vec3 position) const {
        const auto at = centimetres(position);
        body.integer(at[0]).integer(at[1]);
    }

    void take_record(const TraceRecord& record) {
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
        const std::array<std::uint32_t, 5> fields{name(record.name), name(record.detail), name(record.cause),
                                                  name(record.where), segment_.agent(record.subject)};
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
        if (has_position) write_point(body, record.position);
        if (has_operands) body.thousandths(record.position.x).thousandths(record.position.y);
        write_time(record.time);
        segment_.add(Entry::record, body);
        return true;
    }

    void write_frame() {
        framed_at_ = clock_;
        said_.clear();
        segment_.add(Entry::frame, {});
        forget_the_removed();
        for (const AgentId agent : world_->agents()) write_agent(agent, true);
        write_world_values();
    }

    void write_world_values() {
        Bytes body;
        for (const Symbol value : world_->world_value_names())
            body.count(name(value)).thousandths(world_->world_value(value));
        if (std::exchange(world_values_, body.data) != body.data) segment_.add(Entry::world_values, body);
    }

    void forget_the_removed() {
        for (auto next = tracks_.begin(); next != tracks_.end();) {
            const AgentId agent = (next++)->first;
            if (!world_->is_alive(agent)) write_agent(agent, false);
        }
        for (auto label = labels.begin(); label != labels.end();)
            label = world_->is_alive(label->first) ? ++label : labels.erase(label);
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
        if (in_frame || is_new) {
            update(Entry::identity, identity(agent));
            write_pose(agent, track, is_new);
        }
        track.rescore |= update(Entry::stack, stack(agent));
        update(Entry::tasks, tasks(agent));
        update(Entry::inbox, inbox(agent));
        update(Entry::attention, attention(agent));
        update(Entry::ties, ties(agent));
        if (is_new || (in_frame && (track.rescore || is_due(clock_, track.scored_at, options.score_interval)))) {
            track.rescore = false;
            track.scored_at = clock_;
            track.routine.clear();
            update(Entry::values, values(agent));
            update(Entry::scores, scores(agent));
            update(Entry::relations, relations(agent));
        }
    }

    void write_pose(AgentId agent, Track& track, bool is_new) {
        const auto at = centimetres(world_->position(agent));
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

    Bytes identity(AgentId agent) {
        const ArchetypeInfo kind = world_->archetype(agent);
        const auto label = labels.find(agent);
        Bytes body;
        body.raw(world_->key(agent)).count(label == labels.end() ? 0 : segment_.text(label->second));
        body.count(name(kind.name)).count(name(world_->faction(agent)));
        body.thousandths(kind.sight_range / settings_.units_per_metre).thousandths(kind.field_of_view);
        body.thousandths(kind.neighbor_radius / settings_.units_per_metre);
        const std::vector<Symbol> tags = world_->tags(agent);
        body.count(tags.size());
        for (const Symbol tag : tags) body.count(name(tag));
        body.count(kind.rungs.size());
        for (const Symbol rung : kind.rungs) body.count(name(rung));
        for (const double threshold : kind.thresholds) body.thousandths(threshold);
        return body;
    }

    Bytes stack(AgentId agent) {
        Bytes body;
        for (const StateInfo& state : world_->stack(agent)) {
            body.count(name(state.name)).raw(state.kind).integer(state.rung).count(state.entered ? 1 : 0);
            body.count(name(state.machine)).count(name(state.activity)).count(state.suspended_machines);
            body.count(segment_.agent(state.target));
        }
        return body;
    }

    Bytes tasks(AgentId agent) {
        Bytes body;
        for (const TaskInfo& task : world_->tasks(agent)) {
            body.count(name(task.name)).count(name(task.lane)).count(name(task.owner));
            body.count((task.running ? 1 : 0) | (task.on_host ? 2 : 0));
        }
        return body;
    }

    Bytes inbox(AgentId agent) {
        Bytes body;
        for (const Message& message : world_->inbox(agent))
            body.count(name(message.name)).count(segment_.agent(message.sender));
        return body;
    }

    Bytes attention(AgentId agent) {
        const Memory memory = world_->memory(agent);
        Bytes body;
        body.count(segment_.agent(memory.enemy)).count(name(memory.cause));
        if (memory.cause) write_point(body.count(segment_.agent(memory.cause_subject)), memory.cause_position);
        for (const AgentId seen : world_->seen(agent)) body.count(segment_.agent(seen));
        return body;
    }

    /// Its claims and its blackboard.
    Bytes ties(AgentId agent) {
        Bytes body;
        const std::vector<ClaimInfo> claims = world_->claims(agent);
        body.count(claims.size());
        for (const ClaimInfo& claim : claims) body.count(name(claim.purpose)).count(segment_.agent(claim.target));
        bool is_empty = claims.empty();
        for (const Symbol entry : world_->blackboard_names()) {
            const Recollection held = world_->recall(agent, entry);
            if (held.empty()) continue;
            is_empty = false;
            body.count(name(entry)).count(segment_.agent(held.agent)).count(held.position ? 1 : 0);
            if (held.position) write_point(body, *held.position);
        }
        return is_empty ? Bytes() : body;
    }

    /// Its own stances, and then its strongest relations.
    Bytes relations(AgentId agent) {
        std::vector<RelationInfo> all = world_->relations_of(agent);
        std::ranges::sort(all, {}, [](const RelationInfo& it) {
            return std::tuple(!it.stance, -std::abs(it.number), it.other, it.name.value);
        });
        Bytes body;
        if (!all.empty()) body.count(all.size());
        for (const RelationInfo& it : std::span(all).first(std::min(all.size(), relations_kept))) {
            body.count(segment_.agent(it.other)).count(name(it.name));
            if (it.stance)
                body.count(segment_.text(stance_words.at(static_cast<std::size_t>(*it.stance))));
            else
                body.thousandths(it.number);
        }
        return body;
    }

    Bytes values(AgentId agent) {
        Bytes body;
        for (const Symbol column : world_->value_names())
            if (const float value = world_->value(agent, column); value != 0)
                body.count(name(column)).thousandths(value);
        return body;
    }

    Bytes scores(AgentId agent) {
        const std::vector<Option> scored = world_->explain(agent);
        const std::vector<const Option*> ranked = best_of_each_behaviour(scored);
        Bytes body;
        for (std::size_t rank = 0; rank < std::min(ranked.size(), options_kept_with_vetoes); ++rank) {
            const Option& option = *ranked[rank];
            const bool is_scored = option.excluded.empty();
            if (rank >= options_kept && is_scored) continue;
            // A vetoed option's input may be unknown, which a recording has no number for.
            const std::size_t factors = rank < options_detailed && is_scored ? option.considerations.size() : 0;
            body.count(segment_.text(option.behaviour)).count(segment_.agent(option.target)).count(option.wins ? 1 : 0);
            body.count(segment_.text(option.excluded)).thousandths(option.score).count(factors);
            if (factors != 0) body.thousandths(option.weight).thousandths(option.momentum);
            for (const Option::Consideration& factor : std::span(option.considerations).first(factors))
                body.count(segment_.text(factor.name)).thousandths(factor.input).thousandths(factor.score);
        }
        return body;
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
    std::string world_values_; ///< What the present segment last said of them.
    /// Some agent has had a claim, an entry or a relation, so a new segment must also say that an agent has none.
    bool has_ties_ = false;

    double world_time_ = 0, offset_ = 0, clock_ = 0, framed_at_ = -infinity;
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
    Map map{rows.empty() ? 0 : rows.front().size(), rows.size(), tile_size, origin};
    if (!is_finite(origin) || !is_finite(tile_size) || tile_size <= 0)
        refuse_argument("a map needs a finite origin, and a tile size above 0");
    if (std::max(map.columns, map.rows) > max_map_side)
        throw Error(ErrorCode::limit, cat("a map has at most ", max_map_side, " rows and as many columns"));
    for (std::size_t row = 0; row < rows.size(); ++row)
        if (rows[row].size() != map.columns)
            refuse_argument(
                cat("row ", row + 1, " of the map has ", rows[row].size(), " tiles, and row 1 has ", map.columns));
    if (!light.empty() && light.size() != map.columns * map.rows)
        refuse_argument(cat("the map has ", map.columns * map.rows, " tiles, and ", light.size(), " light levels"));
    for (const std::string& row : rows)
        for (const char tile : row) {
            const float level = light.empty() ? 1 : light[map.tiles.size()];
            if (!(level >= 0 && level <= 1)) refuse_argument("a tile's light level must be from 0 to 1");
            map.tiles.push_back(static_cast<char>(tile == '#' ? 255 : quantised(level, 100)));
        }
    tape_->idle().map = std::move(map);
}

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
