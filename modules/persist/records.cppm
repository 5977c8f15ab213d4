module mindstack.persist:records;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;

// The fields of a save's records, in order. A record that leaves one out fails to compile. The lists for a Message and
// a MessageNode stand beside those types, and each kind of State saves its own Frames.
namespace mindstack {

// When two Worlds differ, these fields tell whose the next ones are, up to an `end_label`.
inline constexpr std::string_view state_label = "State", task_label = "task", entry_label = "blackboard entry",
                                  end_label = "end";

// The bits of the byte after an agent's stack.
inline constexpr std::uint8_t faculties_follow = 1, additions_follow = 2;

template <class Fields>
constexpr void transfer(Fields& fields, Settings& settings) {
    fields.field("seed", settings.seed);
    fields.choice("rules", settings.rules, Rules::oolite);
    fields.choice("up", settings.up, Axis::z);
    fields.field("units_per_metre", settings.units_per_metre);
    fields.field("update_interval", settings.update_interval);
    fields.field("step_budget", settings.step_budget);
    fields.field("max_commands", settings.max_commands);
    fields.field("max_events", settings.max_events);
    fields.field("max_neighbor_entries", settings.max_neighbor_entries);
    fields.field("buffered_queries", settings.buffered_queries);
}

template <class Fields>
constexpr void transfer(Fields& fields, FixedDraws& draws) {
    fields.optional("fixed roll", draws.roll);
    fields.optional("fixed fraction", draws.fraction);
}

template <class Fields>
constexpr void transfer(Fields& fields, Lineage& lineage) {
    fields.field("highest generation of a removed agent", lineage.generation);
    fields.field("highest count of a removed agent's tasks and queries", lineage.serial);
    fields.field("hash of all spawns and imports", lineage.history);
    fields.field("era", lineage.era);
    fields.optional("identity", lineage.identity);
}

template <class Fields>
constexpr void transfer(Fields& fields, Command& row) {
    fields.choice("kind", row.kind, CommandKind::spawned);
    fields.field("agent", row.agent);
    fields.field("key", row.key);
    fields.field("name", row.name);
    fields.field("text", row.text);
    fields.field(task_label, row.task);
    fields.field("subject", row.subject);
    fields.field("subject's key", row.subject_key);
    fields.field("number", row.number);
    fields.field("has a position", row.has_position);
    fields.field("position", row.position);
    fields.saved_elsewhere(row.lane);
}

template <class Fields>
constexpr void transfer(Fields& fields, TransitionInfo& row) {
    fields.choice("kind", row.kind, TransitionKind::enemy);
    fields.field("time", row.time);
    fields.field("agent", row.agent);
    fields.field("key", row.key);
    fields.field("name", row.name);
    fields.field("previous", row.previous);
    fields.field("cause", row.cause);
    fields.field("alert's cause", row.alert_cause);
    fields.field("subject", row.subject);
    fields.field("subject's key", row.subject_key);
    fields.field("position", row.position);
    fields.field("rung", row.rung);
    fields.field("previous rung", row.previous_rung);
}

template <class Fields>
constexpr void transfer(Fields& fields, Query& query) {
    fields.choice("kind", query.kind, QueryKind::path);
    fields.field("id", query.id);
    fields.field("agent", query.agent);
    fields.field("key", query.key);
    fields.field("subject", query.subject);
    fields.field("subject's key", query.subject_key);
    fields.field("from", query.from);
    fields.field("to", query.to);
}

template <class Fields>
constexpr void transfer(Fields& fields, HeldQuery& held) {
    fields.record(held.query);
    fields.time("held query's time", held.since);
}

template <class Fields>
constexpr void transfer(Fields& fields, Event& event) {
    fields.choice("kind", event.kind, EventKind::script);
    fields.field("time", event.time);
    fields.field("agent", event.agent);
    fields.field("key", event.key);
    fields.text(event.state);
    fields.file(event.file);
    fields.field("line", event.line);
    fields.text(event.message);
    fields.not_saved(event.label);
}

template <class Fields>
constexpr void transfer(Fields& fields, Sound& sound) {
    fields.choice("sound's kind", sound.signal, Signal::broadcast);
    fields.record(sound.message);
    fields.field("sound's origin", sound.origin);
    fields.field("sound's loudness", sound.loudness);
    fields.unbounded("sound's range", sound.range);
    fields.faction("speaker's faction", sound.faction);
    fields.optional("sound's audience", sound.audience);
}

template <class Fields>
constexpr void transfer(Fields& fields, Mind& mind) {
    fields.field("random stream", mind.random.state);
    fields.time("last think", mind.last_think);
    fields.field("phase", mind.phase);
    fields.field("has yet to think", mind.fresh);
    fields.field("dormant", mind.dormant);
    fields.saved_elsewhere(mind.top, mind.faculties, mind.inbox, mind.interval, mind.has_host_interval, mind.serial,
                           mind.archetype);
    fields.not_saved(mind.depth, mind.inbox_count, mind.traced, mind.leaving, mind.is_supervised, mind.has_open_claims,
                     mind.is_senseless);
}

template <class Fields>
constexpr void transfer(Fields& fields, Memory& memory) {
    fields.field("enemy", memory.enemy);
    fields.field("enemy's last position", memory.enemy_position);
    fields.time("enemy's last time", memory.enemy_time);
    fields.field("alert's cause", memory.cause);
    fields.field("cause's subject", memory.cause_subject);
    fields.field("cause's position", memory.cause_position);
    fields.field("cause's weight", memory.cause_weight);
    fields.time("cause's time", memory.cause_time);
    fields.field("incident", memory.incident);
    fields.field("home", memory.home);
    fields.field("home facing", memory.home_facing);
}

template <class Fields>
constexpr void transfer(Fields& fields, Faculties& faculties) {
    fields.field("alert level", faculties.alert_level);
    fields.field("alert index", faculties.alert_index);
    fields.field("barred rung", faculties.barred_rung);
    fields.time("start of decay", faculties.decay_start);
    fields.field("decay time", faculties.decay_time);
    fields.field("grace's source", faculties.grace_source);
    fields.time("grace's end", faculties.grace_end);
    fields.field("grace's limit", faculties.grace_limit);
    fields.field("grace left", faculties.grace_left);
    fields.time("start of behaviour", faculties.activity_start);
    fields.record(faculties.memory);
    fields.saved_elsewhere(faculties.tasks, faculties.ended_tasks, faculties.last_uses, faculties.enemy_stance,
                           faculties.progress);
    each_plain_list([&](const auto& list) { fields.saved_elsewhere(faculties.*list.nodes); });
    fields.not_saved(faculties.next, faculties.task_count);
    if (fields.version() < 2) return;
    fields.field("was told of the incident", faculties.was_told_of_incident);
    fields.time("incident's time", faculties.incident_time);
}

/// The byte of `keep` also says whether a count of scopes follows, so that other tasks keep their bytes and hashes.
template <class Fields>
constexpr void transfer_lifetime(Fields& fields, TaskNode& task) {
    constexpr std::string_view kept = "task is kept", scopes = "scopes opened since the task";
    if constexpr (std::is_same_v<Fields, FieldWriter>)
        if (fields.is_describing()) {
            fields.field(kept, task.keep);
            return fields.field(scopes, task.later_scopes);
        }
    constexpr std::uint8_t is_kept = 1, has_scopes = 2;
    auto flags = static_cast<std::uint8_t>((task.keep ? is_kept : 0) | (task.later_scopes != 0 ? has_scopes : 0));
    fields.choice(kept, flags, std::uint8_t{is_kept | has_scopes});
    task.keep = (flags & is_kept) != 0;
    if ((flags & has_scopes) != 0)
        fields.field(scopes, task.later_scopes);
    else
        fields.not_saved(task.later_scopes);
}

template <class Fields>
constexpr void transfer(Fields& fields, TaskNode& task) {
    fields.field(task_label, task.name);
    fields.field("task's id", task.id);
    fields.field("task's text", task.text);
    fields.field("task's subject", task.subject);
    fields.optional("task's position", task.position);
    fields.field("task's number", task.number);
    fields.unbounded("task's timeout", task.timeout);
    transfer_lifetime(fields, task);
    fields.field("task has started", task.started);
    fields.field("task is suspended", task.suspended);
    if (task.started && !task.suspended)
        fields.time("task's start", task.clock);
    else
        fields.field("task's age", task.clock);
    fields.choice("task's outcome", task.outcome, TaskOutcome::cancelled);
    fields.place(task.where);
    fields.saved_elsewhere(task.owner, task.factory, task.object, task.lane);
    fields.not_saved(task.next);
}

template <class Fields>
constexpr void transfer(Fields& fields, PendingSignal& signal) {
    fields.not_saved(signal.next);
    fields.choice("waiting signal", signal.signal, Signal::interrupt);
    fields.record(signal.message);
    fields.time("signal's time", signal.due);
    fields.query(signal.query);
    fields.field("signal's weight", signal.weight);
    fields.field("signal's margin", signal.margin);
}

template <class Fields>
constexpr void transfer(Fields& fields, Sighting& sighting) {
    fields.not_saved(sighting.next);
    fields.field("sighting", sighting.subject);
    fields.field("sighting's clearness", sighting.clearness);
    fields.query(sighting.query);
    fields.time("sighting's next query", sighting.ask_again);
    fields.field("sighting's position", sighting.position);
    fields.field("is seen", sighting.seen);
}

template <class Fields>
constexpr void transfer(Fields& fields, HandledIncident& handled) {
    fields.not_saved(handled.next);
    fields.field("handled incident", handled.incident);
    if (fields.version() >= 2) fields.field("handled incident's level", handled.level);
}

template <class Fields>
constexpr void transfer(Fields& fields, RoutePoint& point) {
    fields.not_saved(point.next);
    fields.field("waypoint", point.position);
}

template <class Fields>
constexpr void transfer(Fields& fields, Recollection& held) {
    fields.field("entry's agent", held.agent);
    fields.optional("entry's position", held.position);
    fields.time("entry's time", held.time);
}

template <class Fields>
constexpr void transfer(Fields& fields, BlackboardEntry& entry) {
    fields.field(entry_label, entry.name);
    fields.record(entry.held);
}

template <class Fields>
constexpr void transfer(Fields& fields, Relation& relation) {
    fields.field("relation's agent", relation.other);
    fields.field("relation", relation.name);
    fields.field("relation's number", relation.number);
}

/// The owner is saved as its place on the stack.
template <class Fields>
constexpr void transfer(Fields& fields, Claim& claim) {
    fields.field("claim's target", claim.target);
    fields.field("claim's purpose", claim.purpose);
    fields.field("claim's score", claim.score);
    fields.field("claim's owner", claim.owner);
    fields.field("claim is held", claim.is_held);
    fields.choice("claim is being asked for", claim.asking, Claim::Asking::later);
    fields.choice("claim's news", claim.news, Claim::News::lost);
}

template <class Fields>
constexpr void transfer(Fields& fields, Rest& rest) {
    fields.field("cooldown's State", rest.state);
    fields.field("cooldown", rest.part);
    fields.optional("cooldown's target", rest.target);
    fields.time("cooldown's end", rest.until);
}

template <class Fields>
constexpr void transfer(Fields& fields, RouteProgress& progress) {
    fields.field("route's leg", progress.leg);
    fields.field("route turns back", progress.turns_back);
}

template <class Fields>
constexpr void transfer(Fields& fields, Stop& stop) {
    fields.field("stop's point", stop.point);
    fields.optional("stop's wait", stop.wait);
    fields.optional("stop's facing", stop.facing);
    fields.field("stop's action", stop.action);
}

template <class Fields>
constexpr void transfer(Fields& fields, Way& way) {
    fields.choice("way's standing", way.standing, Way::Standing::given_up);
    fields.field("way's subject", way.subject);
    fields.query(way.query);
    fields.time("way's time", way.until);
    fields.field("way's start", way.start);
    fields.field("way's goal", way.goal);
    fields.field("way's end", way.end);
    fields.field("way's length", way.length);
}

template <class Fields>
constexpr void transfer(Fields& fields, Impression& impression) {
    fields.field("impression's subject", impression.subject);
    fields.field("noticed as", impression.noticed_as);
    fields.time("impression's time", impression.time);
    fields.field("awareness", impression.awareness);
}

template <class Fields>
constexpr void transfer(Fields& fields, SenseScales& scales) {
    fields.field("scale of sight", scales.sight);
    fields.field("scale of hearing", scales.hearing);
}

template <class Fields>
constexpr void transfer(Fields& fields, SenseScaling& scaling) {
    fields.record(scaling.by_host);
    fields.record(scaling.by_states);
}

/// Writes those of the items that `keep` holds for.
template <class Item, class Keep>
void write_items(FieldWriter& fields, std::string_view label, std::span<const Item> items, Keep keep) {
    fields.count(label, static_cast<std::size_t>(std::ranges::count_if(items, keep)));
    for (const Item& item : items)
        if (keep(item)) fields.record(item);
}

template <class Item, class Take>
void read_items(FieldReader& fields, std::string_view label, Take take) {
    for (std::uint32_t left = fields.count(label, Item::most); left > 0; --left) {
        Item item;
        fields.record(item);
        take(item);
    }
}

template <class Row>
void write_rows(FieldWriter& fields, std::string_view label, const Backlog<Row>& backlog) {
    fields.count(label, backlog.waiting().size());
    for (const Row& row : backlog.waiting()) fields.record(row);
}

template <class Row>
void read_rows(FieldReader& fields, Backlog<Row>& backlog) {
    const Scoped room(backlog.limit, backlog.limit + 1);
    for (std::uint32_t left = fields.count("rows"); left > 0; --left) {
        Row row;
        fields.record(row);
        if constexpr (std::is_same_v<Row, Sound>)
            FieldReader::require(row.signal != Signal::stimulus || row.message.position, "alarm's position");
        backlog.add(row);
    }
}

void transfer_lists(auto& fields, auto& chunk, auto& faculties) {
    each_plain_list(
        [&](const auto& list) { fields.list(list.name, chunk.*list.pool, faculties.*list.nodes, list.most); });
}

} // namespace mindstack
