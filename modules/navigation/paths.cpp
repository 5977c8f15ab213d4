module mindstack.navigation;

import mindstack.std;

namespace mindstack {
namespace {

/// Seconds for which an agent waits for the host's answers, after which it takes a query to be lost, and for which it
/// believes an answer.
constexpr double patience = 0.5, lost_after = 2, lifetime = 10;
/// Metres within which two goals are one; the same for one agent that has moved; and how far the asker may walk
/// before the length is worth asking for again.
constexpr float same_place = 0.5F, same_subject = 3, stale_start = 2;

bool leads_to(const Storage& storage, const Way& way, const Goal& goal) {
    const bool has_same_subject = goal.subject != AgentId::none && goal.subject == way.subject;
    return is_remembered(storage, way) &&
           distance(way.goal, goal.place) <=
               (has_same_subject ? same_subject : same_place) * storage.settings.units_per_metre;
}

/// The latest, if several lead there.
const Way* find_way(const Storage& storage, Slot slot, const Goal& goal) {
    const Way* found = nullptr;
    for (const Way& way : storage.chunk_of(slot).ways.of(slot))
        if (leads_to(storage, way, goal)) found = &way;
    return found;
}

/// It takes the place of any other to the same goal. If there is no room, the one that would end first does so now.
Way& add_way(Thinker& thinker, const Goal& goal, Way::Standing standing, double seconds) {
    const Storage& storage = thinker.storage();
    SlotLists<Way>& ways = thinker.chunk().ways;
    const Slot slot = thinker.slot();
    ways.erase_if(slot, [&](const Way& old) { return !is_remembered(storage, old) || leads_to(storage, old, goal); });
    if (ways.of(slot).size() == Way::most) ways.erase(slot, *std::ranges::min_element(ways.of(slot), {}, &Way::until));
    thinker.own().note_change();
    return ways.push_back(slot, {.subject = goal.subject,
                                 .until = storage.now + seconds,
                                 .start = storage.agents.positions[slot],
                                 .goal = goal.place,
                                 .end = goal.place,
                                 .standing = standing});
}

/// Says whether an answer is now awaited.
bool ask_path(Thinker& thinker, const Goal& goal) {
    Storage& storage = thinker.storage();
    const Population& agents = storage.agents;
    const Vec3 here = agents.positions[thinker.slot()];
    if (const Way* const way = find_way(storage, thinker.slot(), goal)) {
        const bool is_fresh = distance(way->start, here) <= stale_start * storage.settings.units_per_metre &&
                              (way->query == 0 || storage.now < way->until - lifetime + lost_after);
        if (is_fresh || way->standing == Way::Standing::given_up) return way->query != 0;
    }
    // What it knows stands until the new answer comes.
    const PathInfo known = path_to(storage, thinker.slot(), goal);
    const auto standing = !known.is_known      ? Way::Standing::asked
                          : known.is_reachable ? Way::Standing::open
                                               : Way::Standing::shut;
    const std::uint64_t id = storage.next_serial(thinker.slot());
    Way& way = add_way(thinker, goal, standing, lifetime);
    way.query = id;
    way.end = known.end;
    if (known.is_known)
        way.length = static_cast<float>(std::min(known.metres * storage.settings.units_per_metre, 1e30));
    thinker.outbox().held_queries.push_back({{id, thinker.self(), agents.keys[thinker.slot()], goal.subject,
                                              agents.key_of(goal.subject), here, goal.place, QueryKind::path},
                                             storage.now});
    return true;
}

/// The signal that will tell an agent PATH_KNOWN, or `no_index`.
std::uint32_t waiting_reply(const Chunk& chunk, const Faculties& faculties) {
    return chunk.signals.find(faculties.signals, [](const PendingSignal& signal) {
        return signal.signal == Signal::interrupt && signal.message.name == words::path_known.symbol;
    });
}

} // namespace

PathInfo path_to(const Storage& storage, Slot slot, const Goal& goal) {
    const Vec3 here = storage.agents.positions[slot];
    const double scale = storage.settings.units_per_metre, straight = distance(here, goal.place);
    const Way* const way = find_way(storage, slot, goal);
    if (way == nullptr || way->standing == Way::Standing::asked) return {straight / scale, goal.place};
    // What it has walked since may all have been along the way.
    const double left = way->length - distance(here, way->start);
    return {std::max(straight, left) / scale, way->end, way->standing == Way::Standing::open, true};
}

void ask_paths(Thinker& thinker, std::span<const Goal> goals) {
    bool waits = false;
    for (const Goal& goal : goals)
        if (thinker.accepts("a path", 0, goal.place) && thinker.storage().wishes.path_queries)
            waits = ask_path(thinker, goal) || waits;
    const Message reply{{}, words::path_known.symbol};
    if (!waits) return thinker.inbox().send_priority(reply);
    // It waits as an interrupt does, so that neither a pause nor a full inbox holds it back.
    if (waiting_reply(thinker.chunk(), thinker.faculties()) == no_index)
        thinker.inbox().add_signal(
            {.signal = Signal::interrupt, .message = reply, .due = thinker.storage().now + patience});
}

void give_up(Thinker& thinker, const Goal& goal, double seconds) {
    const Storage& storage = thinker.storage();
    if (!thinker.accepts("giving a place up", storage.now + seconds, goal.place)) return;
    // The host may have said how near one can get.
    const PathInfo known = path_to(storage, thinker.slot(), goal);
    add_way(thinker, goal, Way::Standing::given_up, seconds).end =
        known.is_reachable ? storage.agents.positions[thinker.slot()] : known.end;
}

bool awaits_path(const Storage& storage, Slot slot, std::uint64_t query) {
    return std::ranges::any_of(storage.chunk_of(slot).ways.of(slot),
                               [&](const Way& way) { return way.query == query && is_remembered(storage, way); });
}

bool take_path_answer(Storage& storage, Slot slot, std::uint64_t query, const QueryAnswer& answer) {
    if (!awaits_path(storage, slot, query)) return false;
    Chunk& chunk = storage.chunk_of(slot);
    const std::span<Way> ways = chunk.ways.of(slot);
    Way& way = *std::ranges::find(ways, query, &Way::query);
    way.query = 0;
    way.standing = answer.fraction > 0 ? Way::Standing::open : Way::Standing::shut;
    way.length = answer.length;
    way.end = answer.has_position ? answer.position : answer.fraction > 0 ? way.goal : way.start;
    const bool waits =
        std::ranges::any_of(ways, [&](const Way& it) { return it.query != 0 && is_remembered(storage, it); });
    if (const std::uint32_t reply = waiting_reply(chunk, *storage.faculties_of(slot)); reply != no_index && !waits)
        chunk.signals[reply].due = std::min(chunk.signals[reply].due, storage.now);
    return true;
}

} // namespace mindstack
