module mindstack.mind;

import mindstack.std;
import mindstack.impressions;
import mindstack.navigation;
import mindstack.sending;

// The calls that users' code makes. The module `mind` declares them, since it runs Tasks and callbacks too.
namespace mindstack {
namespace {

/// An agent's entry in a column, or zero if it has been removed.
template <class T>
T entry_of(const Thinker& thinker, const std::vector<T>& column, AgentId agent) {
    return thinker.storage().agents.is_alive(agent) ? column[slot_of(agent)] : T{};
}

/// The number of a name in a list; reports a name that is not there.
std::uint32_t known(Thinker& thinker, const NameList& list, Name name, std::string_view kind) {
    const std::uint32_t number = list.find(name.symbol);
    if (number == no_index)
        thinker.report(EventKind::missing, unknown_name(list, thinker.storage().names, kind, thinker.text(name)));
    return number;
}

std::uint32_t known_value(Thinker& thinker, Name name) {
    return known(thinker, thinker.storage().agents.schema.values, name, "value");
}
std::uint32_t known_world_value(Thinker& thinker, Name name) {
    return known(thinker, thinker.blueprint().world_names, name, "world value");
}

bool is_relation(Thinker& thinker, Name name) {
    return known(thinker, thinker.blueprint().relation_names, name, "relation") != no_index;
}

std::uint32_t known_lane(Thinker& thinker, Name lane) {
    return known(thinker, thinker.blueprint().lanes, lane, "lane");
}

bool request_by_name(Thinker& thinker, Change change, Name name, const std::optional<Payload>& payload) {
    if (const std::uint32_t state = thinker.blueprint().state_index.find(name.symbol); state != no_index)
        return thinker.stack().request(change, state, {}, payload);
    thinker.report(EventKind::missing, cat("there is no State '", thinker.text(name), '\'',
                                           thinker.blueprint().suggest_state(thinker.text(name))));
    return false;
}

TaskId add_by_name(Thinker& thinker, Placement placement, Name lane, Name task, const Arguments& arguments,
                   TaskOptions options) {
    const std::uint32_t number = known_lane(thinker, lane);
    return number == no_index ? TaskId::none
                              : thinker.tasks().add(placement, number, thinker.intern(task), arguments, options);
}

/// The agent with the least rank. Ties go by id, so the order of the list does not matter.
template <class Rank>
AgentId least(std::span<const AgentId> agents, Rank rank) {
    const auto best =
        std::ranges::min_element(agents, {}, [&](AgentId agent) { return std::pair(rank(agent), slot_of(agent)); });
    return best == agents.end() ? AgentId::none : *best;
}

AgentId nearest_of(const Thinker& thinker, std::span<const AgentId> agents) {
    const auto& positions = thinker.storage().agents.positions;
    return least(agents, [&](AgentId agent) {
        const Vec3 apart = positions[slot_of(agent)] - positions[thinker.slot()];
        return dot(apart, apart);
    });
}

} // namespace

Thinker& AgentContext::thinker() const {
    if (thinker_.is_behind()) [[unlikely]]
        thinker_.catch_up();
    return thinker_;
}

Thinker& thinker_of(AgentContext& ctx) { return ctx.thinker(); }

AgentId AgentContext::self() const { return thinker().self(); }
double AgentContext::time() const { return thinker().storage().now; }
double AgentContext::dt() const { return thinker().dt(); }
double AgentContext::random() { return thinker().mind().random.fraction(); }
std::string_view AgentContext::text(Symbol symbol) const { return thinker().text(symbol); }
Vec3 AgentContext::up() const { return up_vector(thinker().storage().settings.up); }
float AgentContext::units_per_metre() const { return thinker().storage().settings.units_per_metre; }
Vec3 AgentContext::heading(double degrees) const {
    return mindstack::heading(thinker().storage().settings.up, is_finite(degrees) ? degrees : 0);
}

double AgentContext::tuning(Name key) const {
    const std::uint32_t number = thinker().blueprint().tuning_names.find(key.symbol);
    if (number == no_index)
        thinker().report(EventKind::missing, cat("no State declares the tuning key '", thinker().text(key), '\''));
    for (const auto& [tuned, value] : thinker().archetype().tuning)
        if (tuned == number) return value;
    return number == no_index ? 0 : thinker().blueprint().tuning_defaults[number];
}

bool AgentContext::is_alive(AgentId agent) const { return thinker().storage().agents.is_alive(agent); }
std::uint64_t AgentContext::key(AgentId agent) const { return thinker().storage().agents.key_of(agent); }
Vec3 AgentContext::position(AgentId agent) const {
    return entry_of(thinker(), thinker().storage().agents.positions, agent);
}
Vec3 AgentContext::facing(AgentId agent) const {
    return entry_of(thinker(), thinker().storage().agents.facings, agent);
}

bool AgentContext::has_tag(AgentId agent, Name tag) const {
    const Population& agents = thinker().storage().agents;
    const std::uint64_t tags = agent == self() ? thinker().own().tags() : entry_of(thinker(), agents.tags, agent);
    return (tags & agents.schema.known_tag_bit(tag.symbol)) != 0;
}

Stance AgentContext::stance_towards(AgentId agent) const {
    return is_alive(agent) ? thinker().storage().stance(thinker().slot(), slot_of(agent)) : Stance::neutral;
}

float AgentContext::value(AgentId agent, Name name) const {
    const std::uint32_t column = known_value(thinker(), name);
    if (column == no_index) return 0;
    return agent == self() ? thinker().own().value(column)
                           : entry_of(thinker(), thinker().storage().agents.values[column], agent);
}

double AgentContext::alert_level(AgentId agent) const {
    if (agent != self()) return entry_of(thinker(), thinker().storage().agents.alert_levels, agent);
    return thinker().storage().alert_level_of(thinker().slot());
}

void AgentContext::set_value(Name name, float number) {
    if (const std::uint32_t column = known_value(thinker(), name); column != no_index)
        thinker().own().set_value(column, number);
}

void AgentContext::set_tag(Name tag, bool present) {
    const std::uint32_t bit = known(thinker(), thinker().storage().agents.schema.tags, tag, "tag");
    if (bit != no_index) thinker().own().set_tags(std::uint64_t{1} << bit, present);
}

std::span<const AgentId> AgentContext::neighbors(NeighborFilter filter) {
    const std::span<const AgentId> found = thinker().own().neighbors(filter);
    // The caller is likely to read these for one neighbor after another, which in a crowd would wait for each.
    const Population& agents = thinker().storage().agents;
    for (const AgentId other : found) {
        __builtin_prefetch(&agents.positions[slot_of(other)]);
        __builtin_prefetch(&agents.alert_levels[slot_of(other)]);
    }
    return found;
}

std::span<const AgentId> AgentContext::neighbors_with(std::span<const Name> tags, std::span<const Name> without_tags,
                                                      std::optional<Stance> stance) {
    const Schema& schema = thinker().storage().agents.schema;
    TagFilter filter;
    for (const Name tag : tags) {
        if (schema.known_tag_bit(tag.symbol) == 0) return {};
        filter.required |= schema.known_tag_bit(tag.symbol);
    }
    for (const Name tag : without_tags) filter.forbidden |= schema.known_tag_bit(tag.symbol);
    return thinker().own().neighbors(filter, stance);
}

AgentId AgentContext::nearest_neighbor(NeighborFilter filter) { return nearest_of(thinker(), neighbors(filter)); }

AgentId AgentContext::random_neighbor(NeighborFilter filter) {
    const std::uint64_t draw = thinker().mind().random.next();
    return least(neighbors(filter), [&](AgentId agent) { return mix(draw + slot_of(agent)); });
}

bool AgentContext::sees(AgentId agent) const { return thinker().storage().sees(thinker().slot(), agent); }

AgentId AgentContext::nearest_seen() const {
    AgentId nearest = AgentId::none;
    if (const Faculties* faculties = thinker().storage().faculties_of(thinker().slot()))
        thinker().chunk().sightings.each(faculties->sightings, [&](const Sighting& sighting) {
            if (!sighting.seen || !is_alive(sighting.subject)) return;
            const AgentId both[] = {nearest, sighting.subject};
            nearest = nearest == AgentId::none ? sighting.subject : nearest_of(thinker(), both);
        });
    return nearest;
}

float AgentContext::awareness(AgentId target) const {
    return awareness_of(thinker().storage(), thinker().slot(), target);
}
void AgentContext::scale_senses(SenseScales scales) { scale_own_senses(thinker(), scales); }

std::uint32_t AgentContext::alert_index() const { return thinker().storage().alert_index_of(thinker().slot()); }

double AgentContext::alert_threshold(std::uint32_t rung) const { return thinker().archetype().ladder.threshold(rung); }
void AgentContext::set_alert_level(double level) { thinker().alert().set_level(level); }
void AgentContext::raise_alert_to(double level) { thinker().alert().raise_to(level); }
void AgentContext::add_alert(double amount, AgentId source) { thinker().alert().add(amount, source); }
void AgentContext::hold_alert(double seconds) { thinker().alert().hold(seconds); }
Memory AgentContext::memory() const { return thinker().storage().memory_of(thinker().slot()); }
void AgentContext::set_enemy(AgentId enemy) { thinker().alert().set_enemy(enemy); }
void AgentContext::react(const Stimulus& stimulus) { thinker().alert().react(stimulus); }

void AgentContext::set_alert_cause(Name kind, Vec3 position, float weight) {
    if (thinker().accepts("the alert's cause", weight, position))
        thinker().alert().set_cause({.kind = thinker().intern(kind), .position = position, .weight = weight});
}

std::span<const Vec3> AgentContext::route() { return thinker().own().route(); }
std::optional<WaypointInfo> AgentContext::waypoint() { return take_waypoint(thinker()); }
void AgentContext::pass_waypoint() { mindstack::pass_waypoint(thinker()); }

void AgentContext::ask_path(Vec3 place) { ask_paths(thinker(), std::array{Goal{place}}); }
PathInfo AgentContext::path_to(Vec3 place) const {
    if (!thinker().accepts("a path", 0, place)) return {.is_reachable = false};
    return mindstack::path_to(thinker().storage(), thinker().slot(), {place});
}
void AgentContext::give_up(Vec3 place, double seconds) { mindstack::give_up(thinker(), {place}, seconds); }

Recollection AgentContext::recall(Name entry) const {
    known(thinker(), thinker().blueprint().entry_names, entry, entry_kind);
    return mindstack::recall(thinker().storage(), thinker().slot(), entry.symbol);
}

void AgentContext::remember(Name entry, AgentId agent, const std::optional<Vec3>& position) {
    if (known(thinker(), thinker().blueprint().entry_names, entry, entry_kind) != no_index)
        thinker().ties().remember(entry.symbol, agent, position);
}

double AgentContext::world_value(Name name) const {
    const std::uint32_t index = known_world_value(thinker(), name);
    return index == no_index ? 0 : thinker().storage().world_values[index];
}

void AgentContext::set_world_value(Name name, double number) {
    if (const std::uint32_t index = known_world_value(thinker(), name); index != no_index)
        write_world_value(thinker(), index, number, false);
}

void AgentContext::add_world_value(Name name, double amount) {
    if (const std::uint32_t index = known_world_value(thinker(), name); index != no_index)
        write_world_value(thinker(), index, amount, true);
}

float AgentContext::relation(AgentId other, Name name) const {
    return is_relation(thinker(), name) ? relation_of(thinker().storage(), thinker().slot(), other, name.symbol) : 0;
}

void AgentContext::set_relation(AgentId other, Name name, float number) {
    if (is_relation(thinker(), name)) thinker().ties().set_relation(other, name.symbol, number);
}

void AgentContext::set_stance_towards(AgentId other, std::optional<Stance> stance) {
    thinker().ties().set_stance(other, stance);
}

std::uint32_t AgentContext::claims_on(AgentId target, Name purpose) const {
    return is_alive(target) ? claims_of_others(thinker().storage(), slot_of(target), purpose.symbol, thinker().slot())
                            : 0;
}

bool AgentContext::holds_claim(AgentId target, Name purpose) const {
    return mindstack::holds_claim(thinker().storage(), thinker().slot(), target, purpose.symbol);
}

void AgentContext::spawn(Name archetype, const std::optional<Vec3>& position) {
    const Blueprint& blueprint = thinker().blueprint();
    const std::uint32_t number = archetype ? blueprint.find_archetype(archetype.symbol) : 0;
    if (number != no_index) return request_spawn(thinker(), number, position);
    const std::string_view wrong = thinker().text(archetype);
    thinker().report(EventKind::missing, cat("there is no archetype or State '", wrong, '\'',
                                             blueprint.archetype_names.suggest(wrong, blueprint.names)));
}

void AgentContext::post(AgentId to, Name message, const Payload& payload) {
    send(thinker(), to, message, payload, false);
}
void AgentContext::send_priority(AgentId to, Name message, const Payload& payload) {
    // A callback's bare reply is the commonest message of all, and needs no checks.
    if (to == self() && message.text.empty() && payload.empty())
        return thinker().inbox().send_priority({{}, message.symbol});
    send(thinker(), to, message, payload, true);
}

void AgentContext::broadcast(Name message, float range, std::optional<Stance> audience, const Payload& payload) {
    call_out(thinker(), Signal::broadcast, message, range, audience, payload);
}

void AgentContext::raise_alarm(float range, double share) {
    if (!(share >= 0 && share <= 1))
        return thinker().report(EventKind::refused, "an alarm's share must be from 0 to 1");
    const Memory known = memory();
    const Vec3 place = known.enemy != AgentId::none ? known.enemy_position
                       : known.cause                ? known.cause_position
                                                    : position(self());
    call_out(thinker(), Signal::stimulus, words::alarm, range, Stance::friendly,
             {.position = place, .number = share * alert_level(self())});
}

void AgentContext::make_sound(float loudness, Name kind) {
    if (!thinker().accepts("a sound", loudness)) return;
    const Sound noise =
        make_noise(thinker().storage().settings, position(self()), loudness, self(), thinker().intern(kind));
    thinker().outbox().sounds.add(noise);
    thinker().trace(TraceKind::sound, noise.message.name, {}, noise.range, AgentId::none, noise.origin);
}

void AgentContext::reply(const Name& message) {
    if (!thinker_.try_to_absorb(message.symbol)) thinker().inbox().send_priority({{}, thinker().intern(message)});
}

void AgentContext::command(Name name, const Arguments& arguments) {
    if (!thinker().accepts("a command", arguments.number, arguments.position)) return;
    // A callback may give commands too, and so call itself.
    if (!thinker().spend(thinker().intern(name))) return;
    const auto deeper = thinker().nest();
    const Payload aim{.subject = arguments.subject, .position = arguments.position};
    run_host_command(thinker(),
                     make_row(thinker(), name.symbol, thinker().intern(arguments.text), arguments.number, &aim),
                     thinker().blueprint().callback_of(name.symbol));
}

void AgentContext::remove(AgentId agent) { thinker().outbox().removals.push_back(agent); }

void AgentContext::fail(std::string_view reason) { thinker().report(EventKind::fault, std::string(reason)); }

Message StateContext::payload() const { return thinker().stack().payload(); }
double StateContext::time_in_state() const { return time() - thinker().top()->time; }

void StateContext::check_alert_level(bool check) {
    Frame& frame = *thinker().top();
    if (frame.watch == Watch::never || (check && frame.watch != Watch::nothing)) return;
    frame.watch = check ? Watch::index : Watch::nothing;
    frame.watched_index = static_cast<std::uint8_t>(alert_index());
}

bool StateContext::push_state(Name state, const std::optional<Payload>& payload) {
    return request_by_name(thinker(), Change::push, state, payload);
}
bool StateContext::switch_state(Name state, const std::optional<Payload>& payload) {
    return request_by_name(thinker(), Change::replace, state, payload);
}
bool StateContext::supervise(Name state, const std::optional<Payload>& payload) {
    const bool is_accepted = push_state(state, payload);
    if (is_accepted) thinker().stack().supervise_requested();
    return is_accepted;
}

void StateContext::claim(AgentId target, Name purpose, float score) {
    thinker().claims().ask(target, thinker().intern(purpose), score);
}

void StateContext::release_claims(AgentId target, Name purpose) {
    thinker().claims().release(thinker().mind().top, purpose.symbol, target);
}

bool StateContext::end_state(Name outcome, const std::optional<Payload>& payload) {
    return thinker().stack().request(Change::end, no_index, thinker().intern(outcome), payload);
}

TaskId StateContext::push_task(Name lane, Name task, const Arguments& arguments, TaskOptions options) {
    return add_by_name(thinker(), Placement::push, lane, task, arguments, options);
}
TaskId StateContext::queue_task(Name lane, Name task, const Arguments& arguments, TaskOptions options) {
    return add_by_name(thinker(), Placement::queue, lane, task, arguments, options);
}
TaskId StateContext::switch_task(Name lane, Name task, const Arguments& arguments, TaskOptions options) {
    return add_by_name(thinker(), Placement::replace, lane, task, arguments, options);
}

void StateContext::clear_tasks(Name lane) {
    if (const std::uint32_t number = known_lane(thinker(), lane); number != no_index) thinker().tasks().clear(number);
}

Symbol StateContext::front_task(Name lane) const {
    const std::uint32_t task = thinker().tasks().front(known_lane(thinker(), lane));
    return task == no_index ? Symbol{} : thinker().chunk().tasks[task].name;
}

TaskId TaskContext::task() const { return thinker().chunk().tasks[task_].id; }

Arguments TaskContext::arguments() const {
    const TaskNode& node = thinker().chunk().tasks[task_];
    return {node.text, node.number, thinker().storage().agents.if_alive(node.subject), node.position};
}

double TaskContext::elapsed() const {
    const TaskNode& node = thinker().chunk().tasks[task_];
    return node.suspended ? node.clock : thinker().storage().now - node.clock;
}

} // namespace mindstack
