module mindstack.monitor;

import mindstack.std;
import mindstack.agents;
import mindstack.mind;
import mindstack.phrases;
import mindstack.sending;
import mindstack.expressions;
import mindstack.simulation;
import mindstack.inspect;

namespace mindstack::monitoring {
namespace {

std::string who(World& world, AgentId agent) { return Phrases(world.gate().storage()).who(agent); }

/// Whether the record leaves its agent in that State, which it was not running before.
bool enters(const Storage& storage, const TraceRecord& record, Symbol name) {
    if (starts_activity(record.kind)) return record.name == name;
    if (record.kind != TraceKind::push && record.kind != TraceKind::pop) return false;
    const std::uint32_t index = storage.blueprint.state_index.find(name);
    if (index == no_index) return false;
    // A machine goes by several names.
    const Symbol state = storage.blueprint.states[index]->name;
    const auto stack =
        storage.agents.is_alive(record.agent) ? stack_of(storage, slot_of(record.agent)) : std::vector<StateInfo>();
    const auto frame = std::ranges::find(stack, state, &StateInfo::name);
    if (record.kind == TraceKind::push) return record.name == state && (frame == stack.end() || frame->entered);
    return record.cause == words::ladder.symbol && frame != stack.end() && frame->rung >= 0 &&
           std::ranges::none_of(frame + 1, stack.end(), [](const StateInfo& above) { return above.rung >= 0; });
}

/// What the agent has done, if the record is what the breakpoint waits for.
std::optional<std::string> match(const Storage& storage, const Breakpoint& point, Symbol name,
                                 const TraceRecord& record) {
    if (point.on == Trigger::state && enters(storage, record, name)) return cat(" entered ", point.name);
    if (point.on == Trigger::message && record.kind == TraceKind::message && record.name == name)
        return cat(" was given ", point.name);
    if (point.on != Trigger::node || record.kind != TraceKind::node || record.detail != Symbol::of("started"))
        return std::nullopt;
    const std::string_view path = storage.names.text(record.name);
    const bool is_named =
        path == point.name || (path.ends_with(point.name) && path[path.size() - point.name.size() - 1] == '/');
    return is_named ? std::optional(cat(" started ", path)) : std::nullopt;
}

/// Remembers a hit, and returns false if it only replays a hit from before a rollback. Every hit must come here, even
/// one that shares its pause with an earlier hit, or its replay would pause the game.
bool note_hit(World& world, Breakpoint& point, AgentId agent, double time) {
    constexpr std::size_t hits_kept = 65536;
    const std::uint64_t era = world.gate().read().host().tracing.era();
    if (point.past_hits.size() == hits_kept) point.past_hits.erase(point.past_hits.begin());
    return point.past_hits.try_emplace({time, agent}, era).first->second == era;
}

bool has_loaded(const Tap& tap) {
    return std::ranges::any_of(tap.news, [](const Tap::News& news) {
        const Turn* const turn = std::get_if<Turn>(&news.what);
        return turn != nullptr && turn->kind == Turn::Kind::load;
    });
}

std::optional<Hit> check_records(World& world, Breakpoint& point, const TraceLog& log) {
    std::optional<Hit> first;
    const Storage& storage = world.gate().storage();
    const Symbol name = Symbol::of(point.name);
    for (std::uint64_t number = std::max(point.records_seen, log.first()); number < log.total(); ++number) {
        const TraceRecord& record = log.numbered(number);
        if (point.agent != AgentId::none && record.agent != point.agent) continue;
        const std::optional<std::string> deed = match(storage, point, name, record);
        if (deed && note_hit(world, point, record.agent, record.time) && !first)
            first = Hit{point.id, record.agent, record.time, cat(who(world, record.agent), *deed),
                        std::string(world.text(record.where))};
    }
    return first;
}

std::optional<Hit> check_faults(World& world, Breakpoint& point, const Tap& tap) {
    std::optional<Hit> first;
    for (const Tap::News& news : std::span(tap.news).subspan(point.news_seen)) {
        const Event* const event = std::get_if<Event>(&news.what);
        if (event == nullptr || event->kind != EventKind::fault ||
            (point.agent != AgentId::none && event->agent != point.agent))
            continue;
        if (!note_hit(world, point, event->agent, event->time) || first) continue;
        first = Hit{point.id, event->agent, event->time,
                    cat(event->agent != AgentId::none ? who(world, event->agent) : "The World",
                        " had a fault: ", event->message),
                    event->place()};
    }
    return first;
}

std::vector<AgentId> holders_of(World& world, const Breakpoint& point) {
    std::vector<AgentId> agents = point.agent != AgentId::none ? std::vector{point.agent} : world.agents(), holders;
    std::vector<double> results(agents.size());
    const QuietInputs quietly;
    world.evaluate(agents, point.name, {}, results);
    const Storage& storage = world.gate().storage();
    for (std::size_t row = 0; row < agents.size(); ++row) {
        // A door has no health, and so would always have too little.
        const bool counts = point.agent != AgentId::none || storage.top_of(slot_of(agents[row])) != nullptr;
        if (counts && is_true(results[row])) holders.push_back(agents[row]);
    }
    std::ranges::sort(holders);
    return holders;
}

std::optional<Hit> check_expression(World& world, Breakpoint& point) {
    const std::vector<AgentId> before = std::exchange(point.holders, {});
    try {
        point.holders = holders_of(world, point);
    } catch (const Error&) {
        // A reload has taken away one of its names, and another may bring that back.
        return std::nullopt;
    }
    std::optional<Hit> first;
    for (const AgentId agent : point.holders)
        if (!std::ranges::binary_search(before, agent) && note_hit(world, point, agent, world.time()) && !first)
            first = Hit{point.id, agent, world.time(), cat('\'', point.name, "' became true for ", who(world, agent))};
    return first;
}

} // namespace

std::uint32_t Breakpoints::add(World& world, const Tap& tap, const Request& request) {
    if (all_.size() == most)
        throw Error(ErrorCode::limit, cat("there can be ", most, " breakpoints; remove one first"));
    const Storage& storage = world.gate().storage();
    if (request.agent != AgentId::none) storage.agents.checked_slot(request.agent);
    Breakpoint point{.on = request.on,
                     .name = request.text,
                     .agent = request.agent,
                     .records_seen = tap.log.total(),
                     .news_seen = tap.news.size()};
    if (point.on == Trigger::expression) point.holders = holders_of(world, point);
    // The host may make up a message at any time, so those are taken at their word.
    if (point.on == Trigger::state || point.on == Trigger::node) {
        const KnownNames names = known_names(world);
        const bool is_node = point.on == Trigger::node;
        const auto& known = is_node ? names.nodes : names.states;
        if (!known.contains(point.name) &&
            (is_node || storage.blueprint.state_index.find(Symbol::of(point.name)) == no_index))
            refuse_argument(cat(is_node ? "no Tree has a node '" : "there is no State, machine's state or behaviour '",
                                point.name, '\'', Suggestions().among(point.name, known)));
    }
    point.id = ++ids_;
    all_.push_back(std::move(point));
    return ids_;
}

void Breakpoints::remove(std::uint32_t id) {
    if (std::erase_if(all_, [&](const Breakpoint& point) { return point.id == id; }) == 0)
        refuse_argument(cat("there is no breakpoint ", id));
}

void Breakpoints::start_afresh(World& world) {
    for (Breakpoint& point : all_) {
        point.records_seen = point.news_seen = 0;
        if (point.on == Trigger::expression) check_expression(world, point);
        point.past_hits.clear();
    }
}

std::optional<Hit> Breakpoints::check(World& world, const Tap& tap) {
    std::optional<Hit> earliest;
    for (Breakpoint& point : all_) {
        if (has_loaded(tap)) point.past_hits.clear();
        std::optional<Hit> hit = point.reads_trace()          ? check_records(world, point, tap.log)
                                 : point.on == Trigger::fault ? check_faults(world, point, tap)
                                                              : check_expression(world, point);
        point.records_seen = tap.log.total();
        point.news_seen = 0;
        point.hits += hit ? 1 : 0;
        if (!earliest) earliest = std::move(hit);
    }
    return earliest;
}

} // namespace mindstack::monitoring
