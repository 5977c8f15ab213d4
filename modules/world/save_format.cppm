module mindstack.world:save_format;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.library;

// The fields of a save's records, in order. Writing, reading, hashing and comparing all go through these lists, with an
// `Archive` of their own. docs/guide/saving.md describes the format: a change here needs a new version, and a migration.
namespace mindstack::save {

inline constexpr std::string_view signature = "MINDSAVE";
inline constexpr std::uint32_t format_version = 2;
enum class Contents : std::uint32_t { world, group };

template <class Archive, class T>
void optional(Archive& a, std::string_view label, std::optional<T>& field) {
    bool present = field.has_value();
    a.field(label, present);
    T value = field.value_or(T{});
    if (present) a.field(label, value);
    field = present ? std::optional(value) : std::nullopt;
}

template <class Archive>
void transfer(Archive& a, Settings& settings) {
    a.field("seed", settings.seed);
    a.choice("rules", settings.rules, Rules::oolite);
    a.choice("up", settings.up, Axis::z);
    a.field("units_per_metre", settings.units_per_metre);
    a.field("update_interval", settings.update_interval);
    a.field("step_budget", settings.step_budget);
    a.field("max_commands", settings.max_commands);
    a.field("max_events", settings.max_events);
    a.field("max_neighbor_entries", settings.max_neighbor_entries);
    a.field("buffered_queries", settings.buffered_queries);
}

template <class Archive>
void transfer(Archive& a, FixedDraws& draws) {
    optional(a, "fixed roll", draws.roll);
    optional(a, "fixed fraction", draws.fraction);
}

template <class Archive>
void transfer(Archive& a, Lineage& lineage) {
    a.field("highest generation of a removed agent", lineage.generation);
    a.field("highest count of a removed agent's tasks and queries", lineage.serial);
    a.field("hash of all spawns and imports", lineage.history);
    a.field("era", lineage.era);
    optional(a, "identity", lineage.identity);
}

template <class Archive>
void transfer(Archive& a, Message& message) {
    a.field("message", message.name);
    a.field("message's sender", message.sender);
    a.field("message's subject", message.subject);
    optional(a, "message's position", message.position);
    a.field("message's number", message.number);
    a.field("message's incident", message.incident);
}

template <class Archive>
void transfer(Archive& a, MessageNode& node) {
    transfer(a, node.message);
    if (a.version >= 2) a.field("message is the agent's own", node.is_own);
}

template <class Archive>
void transfer(Archive& a, Command& row) {
    a.choice("kind", row.kind, CommandKind::removed);
    a.field("agent", row.agent);
    a.field("key", row.key);
    a.field("name", row.name);
    a.field("text", row.text);
    a.field("task", row.task);
    a.field("subject", row.subject);
    a.field("subject's key", row.subject_key);
    a.field("number", row.number);
    a.field("has a position", row.has_position);
    a.field("position", row.position);
}

template <class Archive>
void transfer(Archive& a, Query& query) {
    a.choice("kind", query.kind, QueryKind::sound);
    a.field("id", query.id);
    a.field("agent", query.agent);
    a.field("key", query.key);
    a.field("subject", query.subject);
    a.field("subject's key", query.subject_key);
    a.field("from", query.from);
    a.field("to", query.to);
}

template <class Archive>
void transfer(Archive& a, Event& event) {
    a.choice("kind", event.kind, EventKind::script);
    a.field("time", event.time);
    a.field("agent", event.agent);
    a.field("key", event.key);
    a.text(event.state);
    a.file(event.file);
    a.field("line", event.line);
    a.text(event.message);
}

template <class Archive>
void transfer(Archive& a, Sound& sound) {
    a.choice("sound's kind", sound.signal, Signal::broadcast);
    transfer(a, sound.message);
    a.field("sound's origin", sound.origin);
    a.field("sound's loudness", sound.loudness);
    a.unbounded("sound's range", sound.range);
    a.faction("speaker's faction", sound.faction);
    optional(a, "sound's audience", sound.audience);
}

template <class Archive>
void transfer(Archive& a, Mind& mind) {
    a.field("random stream", mind.random.state);
    a.time("last think", mind.last_think);
    a.field("phase", mind.phase);
    a.field("has yet to think", mind.fresh);
    a.field("dormant", mind.dormant);
}

template <class Archive>
void transfer(Archive& a, Faculties& faculties) {
    a.field("alert level", faculties.alert_level);
    a.field("alert index", faculties.alert_index);
    a.field("barred rung", faculties.barred_rung);
    a.time("start of decay", faculties.decay_start);
    a.field("decay time", faculties.decay_time);
    a.field("grace's source", faculties.grace_source);
    a.time("grace's end", faculties.grace_end);
    a.field("grace's limit", faculties.grace_limit);
    a.field("grace left", faculties.grace_left);
    a.time("start of behaviour", faculties.behaviour_start);
    Memory& memory = faculties.memory;
    a.field("enemy", memory.enemy);
    a.field("enemy's last position", memory.enemy_position);
    a.time("enemy's last time", memory.enemy_time);
    a.field("alert's cause", memory.cause);
    a.field("cause's subject", memory.cause_subject);
    a.field("cause's position", memory.cause_position);
    a.field("cause's weight", memory.cause_weight);
    a.time("cause's time", memory.cause_time);
    a.field("incident", memory.incident);
    a.field("home", memory.home);
    a.field("home facing", memory.home_facing);
    if (a.version < 2) return;
    a.field("was told of the incident", faculties.was_told_of_incident);
    a.time("incident's time", faculties.incident_time);
}

template <class Archive>
void transfer(Archive& a, TaskNode& task) {
    a.field("task", task.name);
    a.field("task's id", task.id);
    a.field("task's text", task.text);
    a.field("task's subject", task.subject);
    optional(a, "task's position", task.position);
    a.field("task's number", task.number);
    a.unbounded("task's timeout", task.timeout);
    a.field("task is kept", task.keep);
    a.field("task has started", task.started);
    a.field("task is suspended", task.suspended);
    if (task.started && !task.suspended)
        a.time("task's start", task.clock);
    else
        a.field("task's age", task.clock);
    a.choice("task's outcome", task.outcome, TaskOutcome::cancelled);
    a.place(task.where);
}

/// Queries are numbered as tasks are.
template <class Archive>
void transfer_query(Archive& a, std::uint64_t& query) {
    TaskId id{query};
    a.field("query", id);
    query = static_cast<std::uint64_t>(id);
}

template <class Archive>
void transfer(Archive& a, PendingSignal& signal) {
    a.choice("waiting signal", signal.signal, Signal::interrupt);
    transfer(a, signal.message);
    a.time("signal's time", signal.due);
    transfer_query(a, signal.query);
    a.field("signal's weight", signal.weight);
    a.field("signal's margin", signal.margin);
}

template <class Archive>
void transfer(Archive& a, Sighting& sighting) {
    a.field("sighting", sighting.subject);
    a.field("sighting's clearness", sighting.clearness);
    transfer_query(a, sighting.query);
    a.time("sighting's next query", sighting.ask_again);
    a.field("sighting's position", sighting.position);
    a.field("is seen", sighting.seen);
}

template <class Archive>
void transfer(Archive& a, HandledIncident& handled) {
    a.field("handled incident", handled.incident);
    if (a.version >= 2) a.field("handled incident's level", handled.level);
}

template <class Archive>
void transfer(Archive& a, Waypoint& point) {
    a.field("waypoint", point.position);
}

/// The lists of Faculties whose nodes name no definitions.
template <class Archive, class AnyChunk>
void transfer_lists(Archive& a, AnyChunk& chunk, Faculties& faculties) {
    a.list("waiting signals", chunk.signals, faculties.signals, 2 * Mind::max_signals);
    a.list("sightings", chunk.sightings, faculties.sightings, Mind::max_signals);
    a.list("handled incidents", chunk.incidents, faculties.incidents, Mind::max_incidents);
    a.list("route", chunk.waypoints, faculties.route, Mind::max_route);
}

} // namespace mindstack::save
