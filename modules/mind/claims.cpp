module mindstack.mind;

import mindstack.std;

namespace mindstack {
namespace {

bool has_hold(std::span<const Hold> holds, const Hold& hold) {
    return std::ranges::binary_search(holds, hold.key(), {}, &Hold::key);
}

} // namespace

std::span<const Hold> holds_on(const Storage& storage, Slot target, Symbol purpose) {
    const std::span<const Hold> all = storage.chunk_of(target).holds.of(target);
    if (!purpose) return all;
    const auto found = std::ranges::equal_range(all, purpose.value, {}, [](Hold hold) { return hold.purpose.value; });
    return {found.begin(), found.end()};
}

std::uint32_t claims_of_others(const Storage& storage, Slot target, Symbol purpose, Slot asker) {
    std::size_t others = 0;
    for (std::span<const Hold> left = holds_on(storage, target, purpose); !left.empty();) {
        const std::span<const Hold> alike = holds_on(storage, target, left.front().purpose);
        others += alike.size() - (has_hold(alike, {left.front().purpose, storage.agents.id(asker)}) ? 1 : 0);
        left = left.subspan(alike.size());
    }
    return static_cast<std::uint32_t>(others);
}

bool holds_claim(const Storage& storage, Slot holder, AgentId target, Symbol purpose) {
    return std::ranges::any_of(storage.chunk_of(holder).claims.of(holder), [&](const Claim& claim) {
        return claim.is_held && claim.target == target && (!purpose || claim.purpose == purpose);
    });
}

std::uint32_t capacity_of(const Storage& storage, Slot target, Symbol purpose) {
    const std::vector<Capacity>& capacities = storage.archetype_of(target).capacities;
    const auto found = std::ranges::find(capacities, purpose, &Capacity::purpose);
    if (found == capacities.end()) return 1;
    const double number = found->column == no_index ? found->number : storage.agents.values[found->column][target];
    return static_cast<std::uint32_t>(std::clamp<double>(number, 0, Hold::most));
}

bool has_room(const Storage& storage, Slot target, Symbol purpose, Slot asker) {
    const std::span<const Hold> holds = holds_on(storage, target, purpose);
    return holds.size() < capacity_of(storage, target, purpose) || has_hold(holds, {purpose, storage.agents.id(asker)});
}

void add_hold(Storage& storage, Slot target, const Hold& hold) {
    SlotLists<Hold>& lists = storage.chunk_of(target).holds;
    const std::span<const Hold> holds = lists.of(target);
    if (has_hold(holds, hold)) return;
    const auto place = std::ranges::lower_bound(holds, hold.key(), {}, &Hold::key);
    lists.insert(target, static_cast<std::size_t>(place - holds.begin()), hold);
}

void note_open_claims(Storage& storage, Slot slot) {
    storage.minds[slot].has_open_claims =
        std::ranges::any_of(storage.chunk_of(slot).claims.of(slot), [](const Claim& claim) {
            return claim.asking == Claim::Asking::later || claim.news != Claim::News::none;
        });
}

void Claims::send(const Claim& claim, bool is_release) {
    thinker_.outbox().claims.push_back(
        {thinker_.self(), claim.target, claim.purpose, thinker_.cause(), thinker_.where(), claim.score, is_release});
}

bool Claims::ask(AgentId target, Symbol purpose, double score) {
    if (!thinker_.accepts("a claim", std::abs(score) <= std::numeric_limits<float>::max() ? score : infinity))
        return false;
    SlotLists<Claim>& lists = thinker_.chunk().claims;
    const std::span<Claim> claims = lists.of(thinker_.slot());
    const std::uint32_t owner = thinker_.mind().top;
    const auto found = std::ranges::find_if(
        claims, [&](const Claim& old) { return old.owner == owner && old.target == target && old.purpose == purpose; });
    if (!purpose || (found == claims.end() && claims.size() == Claim::most)) {
        thinker_.report(EventKind::refused, purpose ? cat("the agent already has ", Claim::most, " claims")
                                                    : std::string("a claim needs a purpose"));
        return false;
    }
    // Only an agent with Faculties thinks while its top State sleeps.
    thinker_.faculties();
    Claim& claim = found != claims.end()
                       ? *found
                       : lists.push_back(thinker_.slot(), {.target = target, .purpose = purpose, .owner = owner});
    claim.score = static_cast<float>(score);
    claim.asking = thinker_.storage().has_answered_claims ? Claim::Asking::later : Claim::Asking::now;
    if (claim.asking == Claim::Asking::now) send(claim, false);
    note_open_claims(thinker_.storage(), thinker_.slot());
    return true;
}

void Claims::ask_postponed() {
    for (Claim& claim : thinker_.chunk().claims.of(thinker_.slot())) {
        if (claim.asking != Claim::Asking::later) continue;
        claim.asking = Claim::Asking::now;
        send(claim, false);
    }
    note_open_claims(thinker_.storage(), thinker_.slot());
}

void Claims::release(std::uint32_t owner, Symbol purpose, AgentId target) {
    SlotLists<Claim>& lists = thinker_.chunk().claims;
    if (lists.of(thinker_.slot()).empty()) return;
    const auto goes = [&](const Claim& claim) {
        return claim.owner == owner && (!purpose || claim.purpose == purpose) &&
               (target == AgentId::none || claim.target == target);
    };
    for (const Claim& claim : lists.of(thinker_.slot())) {
        if (!claim.is_held || !goes(claim)) continue;
        send(claim, true);
        thinker_.own().note_change();
        thinker_.trace(TraceKind::claim, claim.purpose, words::claim_released.symbol, 0, claim.target);
    }
    lists.erase_if(thinker_.slot(), goes);
    note_open_claims(thinker_.storage(), thinker_.slot());
}

bool Claims::deliver_news() {
    if (!thinker_.mind().has_open_claims) return false;
    const std::span<Claim> claims = thinker_.chunk().claims.of(thinker_.slot());
    const auto found = std::ranges::find_if(claims, [&](const Claim& claim) {
        return claim.owner == thinker_.mind().top && claim.news != Claim::News::none;
    });
    if (found == claims.end()) return false;
    const Symbol name = words::claim_messages[static_cast<std::size_t>(found->news) - 1].symbol;
    if (!thinker_.spend(name)) return false;

    const Symbol purpose = found->purpose;
    const Message message{{.subject = thinker_.storage().agents.if_alive(found->target)}, name};
    found->news = Claim::News::none;
    if (!found->is_held && found->asking == Claim::Asking::no) thinker_.chunk().claims.erase(thinker_.slot(), *found);
    note_open_claims(thinker_.storage(), thinker_.slot());

    thinker_.set_cause(name);
    thinker_.set_where(thinker_.top_type().where);
    const auto handling = thinker_.inbox().handle(message, IncidentId::none);
    thinker_.top_type().on_claim(thinker_, message, purpose);
    return true;
}

} // namespace mindstack
