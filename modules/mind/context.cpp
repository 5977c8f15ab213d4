module mindstack.mind;

import mindstack.std;

namespace mindstack {
namespace {

/// An agent's entry in a column, or zero if it has been removed.
template <class T>
T entry_of(const Thinker& thinker, const std::vector<T>& column, AgentId agent) {
    return thinker.world.agents.is_alive(agent) ? column[slot_of(agent)] : T{};
}

/// The number of a name in a list; reports a name that is not there.
std::uint32_t known(Thinker& thinker, const NameList& list, Name name, std::string_view kind) {
    const std::uint32_t number = list.find(name.symbol);
    if (number == no_index)
        thinker.report(EventKind::missing, unknown_name(list, thinker.world.names, kind, thinker.text(name)));
    return number;
}

std::uint32_t known_value(Thinker& thinker, Name name) {
    return known(thinker, thinker.world.agents.schema.values, name, "value");
}
std::uint32_t known_lane(Thinker& thinker, Name lane) { return known(thinker, thinker.blueprint.lanes, lane, "lane"); }

bool request_by_name(Thinker& thinker, Change change, Name name, const std::optional<Payload>& payload) {
    if (const std::uint32_t state = thinker.blueprint.state_index.find(name.symbol); state != no_index)
        return thinker.request(change, state, {}, payload);
    thinker.report(EventKind::missing, cat("there is no State '", thinker.text(name), '\'',
                                           thinker.blueprint.suggest_state(thinker.text(name))));
    return false;
}

TaskId add_by_name(Thinker& thinker, Placement placement, Name lane, Name task, const Arguments& arguments,
                   TaskOptions options) {
    const std::uint32_t number = known_lane(thinker, lane);
    return number == no_index ? TaskId::none
                              : thinker.add_task(placement, number, thinker.intern(task), arguments, options);
}

/// The agent with the least rank. Ties go by id, so the order of the list does not matter.
template <class Rank>
AgentId least(std::span<const AgentId> agents, Rank rank) {
    const auto best =
        std::ranges::min_element(agents, {}, [&](AgentId agent) { return std::pair(rank(agent), slot_of(agent)); });
    return best == agents.end() ? AgentId::none : *best;
}

AgentId nearest_of(const Thinker& thinker, std::span<const AgentId> agents) {
    const auto& positions = thinker.world.agents.positions;
    return least(agents, [&](AgentId agent) {
        const Vec3 apart = positions[slot_of(agent)] - positions[thinker.slot];
        return dot(apart, apart);
    });
}

/// The changes that the agent has made to itself and that are not yet in the columns, oldest first.
std::span<const SelfWrite> own_writes(const Thinker& thinker) {
    const std::span<const SelfWrite> all = thinker.out.writes;
    std::size_t first = all.size();
    while (first > 0 && all[first - 1].slot == thinker.slot) --first;
    return all.subspan(first);
}

} // namespace

float Thinker::own_value(std::uint32_t column) const {
    float number = world.agents.values[column][slot];
    for (const SelfWrite& write : own_writes(*this))
        if (write.column == SelfWrite::Column::value && write.which == column) number = write.number;
    return number;
}

void Thinker::set_own_value(std::uint32_t column, double number) {
    if (!accepts("a value", std::abs(number) <= std::numeric_limits<float>::max() ? number : infinity)) return;
    out.writes.push_back({slot, SelfWrite::Column::value, static_cast<float>(number), column});
}

std::uint64_t Thinker::own_tags() const {
    std::uint64_t tags = world.agents.tags[slot];
    for (const SelfWrite& write : own_writes(*this)) {
        if (write.column == SelfWrite::Column::add_tags) tags |= write.which;
        if (write.column == SelfWrite::Column::remove_tags) tags &= ~write.which;
    }
    return tags;
}

void Thinker::set_own_tags(std::uint64_t bits, bool present) {
    out.writes.push_back({slot, present ? SelfWrite::Column::add_tags : SelfWrite::Column::remove_tags, 0, bits});
}

std::span<const Slot> Thinker::neighbors() {
    if (!known_neighbors) {
        world.find_neighbors(slot, neighbor_slots_);
        known_neighbors = neighbor_slots_;
    }
    return *known_neighbors;
}

void Thinker::set_route(std::span<const Vec3> route) {
    List& points = extras().route;
    chunk->waypoints.clear(points);
    for (const Vec3 point : route) chunk->waypoints.push_back(points, chunk->waypoints.add({.position = point}));
}

Thinker& AgentContext::thinker() const {
    thinker_.catch_up();
    return thinker_;
}

AgentId AgentContext::self() const { return thinker().self(); }
double AgentContext::time() const { return thinker().world.now; }
double AgentContext::dt() const { return thinker().dt; }
double AgentContext::random() { return thinker().mind->random.fraction(); }
std::string_view AgentContext::text(Symbol symbol) const { return thinker().text(symbol); }
Vec3 AgentContext::up() const { return thinker().world.up(); }
float AgentContext::units_per_metre() const { return thinker().world.settings.units_per_metre; }
Vec3 AgentContext::heading(double degrees) const { return thinker().world.heading(is_finite(degrees) ? degrees : 0); }

double AgentContext::tuning(Name key) const {
    const std::uint32_t number = thinker().blueprint.tuning_names.find(key.symbol);
    if (number == no_index)
        thinker().report(EventKind::missing, cat("no State declares the tuning key '", thinker().text(key), '\''));
    for (const auto& [tuned, value] : thinker().archetype().tuning)
        if (tuned == number) return value;
    return number == no_index ? 0 : thinker().blueprint.tuning_defaults[number];
}

bool AgentContext::is_alive(AgentId agent) const { return thinker().world.agents.is_alive(agent); }
std::uint64_t AgentContext::key(AgentId agent) const { return thinker().world.agents.key_of(agent); }
Vec3 AgentContext::position(AgentId agent) const {
    return entry_of(thinker(), thinker().world.agents.positions, agent);
}
Vec3 AgentContext::facing(AgentId agent) const { return entry_of(thinker(), thinker().world.agents.facings, agent); }

bool AgentContext::has_tag(AgentId agent, Name tag) const {
    const Population& agents = thinker().world.agents;
    const std::uint64_t tags = agent == self() ? thinker().own_tags() : entry_of(thinker(), agents.tags, agent);
    return (tags & agents.schema.known_tag_bit(tag.symbol)) != 0;
}

Stance AgentContext::stance_towards(AgentId agent) const {
    return is_alive(agent) ? thinker().world.agents.stance(thinker().slot, slot_of(agent)) : Stance::neutral;
}

float AgentContext::value(AgentId agent, Name name) const {
    const std::uint32_t column = known_value(thinker(), name);
    if (column == no_index) return 0;
    return agent == self() ? thinker().own_value(column)
                           : entry_of(thinker(), thinker().world.agents.values[column], agent);
}

double AgentContext::alert_level(AgentId agent) const {
    if (agent != self()) return entry_of(thinker(), thinker().world.agents.alert_levels, agent);
    return thinker().world.alert_level_of(thinker().slot);
}

void AgentContext::set_value(Name name, float number) {
    if (const std::uint32_t column = known_value(thinker(), name); column != no_index)
        thinker().set_own_value(column, number);
}

void AgentContext::set_tag(Name tag, bool present) {
    const std::uint32_t bit = known(thinker(), thinker().world.agents.schema.tags, tag, "tag");
    if (bit != no_index) thinker().set_own_tags(std::uint64_t{1} << bit, present);
}

std::span<const AgentId> AgentContext::neighbors(NeighborFilter filter) {
    const Population& agents = thinker().world.agents;
    const std::uint64_t wanted = filter.tag ? agents.schema.known_tag_bit(filter.tag.symbol) : live_bit;
    std::vector<AgentId>& found = thinker().neighbor_ids_;
    found.clear();
    for (const Slot other : thinker().neighbors())
        if ((agents.tags[other] & wanted) != 0 &&
            (!filter.stance || agents.stance(thinker().slot, other) == *filter.stance))
            found.push_back(agents.id(other));
    return found;
}

AgentId AgentContext::nearest_neighbor(NeighborFilter filter) { return nearest_of(thinker(), neighbors(filter)); }

AgentId AgentContext::random_neighbor(NeighborFilter filter) {
    const std::uint64_t draw = thinker().mind->random.next();
    return least(neighbors(filter), [&](AgentId agent) { return mix(draw + slot_of(agent)); });
}

bool AgentContext::sees(AgentId agent) const {
    const Extras* more = thinker().world.extras_of(thinker().slot);
    const auto matches = [&](const Sighting& sighting) { return sighting.seen && sighting.subject == agent; };
    return more != nullptr && is_alive(agent) && thinker().chunk->sightings.find(more->sightings, matches) != no_index;
}

AgentId AgentContext::nearest_seen() const {
    AgentId nearest = AgentId::none;
    if (const Extras* more = thinker().world.extras_of(thinker().slot))
        thinker().chunk->sightings.each(more->sightings, [&](const Sighting& sighting) {
            if (!sighting.seen || !is_alive(sighting.subject)) return;
            const AgentId both[] = {nearest, sighting.subject};
            nearest = nearest == AgentId::none ? sighting.subject : nearest_of(thinker(), both);
        });
    return nearest;
}

std::uint32_t AgentContext::alert_index() const {
    const Extras* more = thinker().world.extras_of(thinker().slot);
    return more == nullptr ? 0 : more->alert_index;
}

double AgentContext::alert_threshold(std::uint32_t rung) const { return thinker().archetype().ladder.threshold(rung); }
void AgentContext::set_alert_level(double level) { thinker().set_alert_level(level); }
void AgentContext::raise_alert_to(double level) { thinker().raise_alert_to(level); }
void AgentContext::add_alert(double amount, AgentId source) { thinker().add_alert(amount, source); }
Memory AgentContext::memory() const { return thinker().world.memory_of(thinker().slot); }
void AgentContext::set_enemy(AgentId enemy) { thinker().set_enemy(enemy); }
void AgentContext::react(const Stimulus& stimulus) { thinker().react(stimulus); }

void AgentContext::set_alert_cause(Name kind, Vec3 position, float weight) {
    if (thinker().accepts("the alert's cause", weight, position))
        thinker().set_alert_cause({.kind = thinker().intern(kind), .position = position, .weight = weight});
}

std::span<const Vec3> AgentContext::route() {
    thinker().world.read_route(thinker().slot, thinker().route_);
    return thinker().route_;
}

void AgentContext::post(AgentId to, Name message, const Payload& payload) {
    thinker().send(to, message, payload, false);
}
void AgentContext::send_priority(AgentId to, Name message, const Payload& payload) {
    // A callback's bare reply is the commonest message of all, and needs no checks.
    if (to == self() && message.text.empty() && payload.empty()) return thinker().send_priority({{}, message.symbol});
    thinker().send(to, message, payload, true);
}

void AgentContext::broadcast(Name message, float range, std::optional<Stance> audience, const Payload& payload) {
    thinker().call_out(Signal::broadcast, message, range, audience, payload);
}

void AgentContext::raise_alarm(float range, double share) {
    if (!(share >= 0 && share <= 1))
        return thinker().report(EventKind::refused, "an alarm's share must be from 0 to 1");
    const Memory known = memory();
    const Vec3 place = known.enemy != AgentId::none ? known.enemy_position
                       : known.cause                ? known.cause_position
                                                    : position(self());
    thinker().call_out(Signal::stimulus, words::alarm, range, Stance::friendly,
                       {.position = place, .number = share * alert_level(self())});
}

void AgentContext::make_sound(float loudness, Name kind) {
    if (!thinker().accepts("a sound", loudness)) return;
    const Sound noise = thinker().world.noise(position(self()), loudness, self(), thinker().intern(kind));
    thinker().out.sounds.add(noise);
    thinker().trace(TraceKind::sound, noise.message.name, {}, noise.range, AgentId::none, noise.origin);
}

void AgentContext::command(Name name, const Arguments& arguments) {
    if (!thinker().accepts("a command", arguments.number, arguments.position)) return;
    // A callback may give commands too, and so call itself.
    if (!thinker().spend(thinker().intern(name))) return;
    const Scoped deeper(thinker().nesting, thinker().nesting + 1);
    const Payload aim{.subject = arguments.subject, .position = arguments.position};
    thinker().run_host_command(thinker().row(name.symbol, thinker().intern(arguments.text), arguments.number, &aim),
                               thinker().blueprint.callback_of(name.symbol));
}

void AgentContext::remove(AgentId agent) { thinker().out.removals.push_back(agent); }

void AgentContext::fail(std::string_view reason) { thinker().report(EventKind::fault, std::string(reason)); }

Message StateContext::payload() const { return thinker().payload_of_top(); }
double StateContext::time_in_state() const { return time() - thinker().top->time; }

void StateContext::check_alert_level(bool check) {
    Frame& frame = *thinker().top;
    if (check && frame.watch != Watch::nothing) return;
    frame.watch = check ? Watch::index : Watch::nothing;
    frame.watched_index = static_cast<std::uint8_t>(alert_index());
}

bool StateContext::push_state(Name state, const std::optional<Payload>& payload) {
    return request_by_name(thinker(), Change::push, state, payload);
}
bool StateContext::switch_state(Name state, const std::optional<Payload>& payload) {
    return request_by_name(thinker(), Change::replace, state, payload);
}
bool StateContext::end_state(Name outcome, const std::optional<Payload>& payload) {
    return thinker().request(Change::end, no_index, thinker().intern(outcome), payload);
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
    if (const std::uint32_t number = known_lane(thinker(), lane); number != no_index) thinker().clear_tasks(number);
}

Symbol StateContext::front_task(Name lane) const {
    const std::uint32_t task = thinker().front_task(known_lane(thinker(), lane));
    return task == no_index ? Symbol{} : thinker().chunk->tasks[task].name;
}

} // namespace mindstack
