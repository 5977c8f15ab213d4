module mindstack.simulation;

import mindstack.std;

namespace mindstack {
namespace {

/// A second claim of the holder's, such as its child's, may still need the place.
void end_hold(Storage& storage, const ClaimChange& given_up) {
    const Population& agents = storage.agents;
    if (!agents.is_alive(given_up.target)) return;
    if (agents.is_alive(given_up.holder) &&
        holds_claim(storage, slot_of(given_up.holder), given_up.target, given_up.purpose))
        return;
    const Slot target = slot_of(given_up.target);
    const std::span<const Hold> holds = holds_on(storage, target, given_up.purpose);
    const auto found = std::ranges::lower_bound(holds, given_up.holder, {}, &Hold::holder);
    if (found != holds.end() && found->holder == given_up.holder) storage.chunk_of(target).holds.erase(target, *found);
}

void trace_news(Thinker& thinker, AgentId target, Symbol purpose, Claim::News news, double capacity) {
    thinker.trace(TraceKind::claim, purpose, words::claim_outcomes[static_cast<std::size_t>(news) - 1].symbol, capacity,
                  target);
}

bool try_to_hold(Thinker& thinker, AgentId target, Symbol purpose) {
    Storage& storage = thinker.storage();
    const bool is_there = storage.agents.is_alive(target);
    const bool is_granted = is_there && has_room(storage, slot_of(target), purpose, thinker.slot());
    if (is_granted) add_hold(storage, slot_of(target), {purpose, thinker.self()});
    trace_news(thinker, target, purpose, is_granted ? Claim::News::granted : Claim::News::refused,
               is_there ? capacity_of(storage, slot_of(target), purpose) : -1.0);
    return is_granted;
}

} // namespace

void ClaimBroker::settle(Thinker& thinker) {
    std::vector<ClaimChange>& changes = thinker.outbox().claims;
    order_.clear();
    for (const ClaimChange& change : changes) {
        if (change.is_release)
            end_hold(thinker.storage(), change);
        else
            order_.push_back(&change);
    }
    // The address keeps one agent's claims in the order in which it made them.
    std::ranges::sort(
        order_, {}, [](const ClaimChange* asked) { return std::tuple(-asked->score, slot_of(asked->holder), asked); });
    for (const ClaimChange* asked : order_) answer(thinker, *asked);
    changes.clear();
}

void ClaimBroker::answer(Thinker& thinker, const ClaimChange& asked) {
    Storage& storage = thinker.storage();
    if (!storage.agents.is_alive(asked.holder)) return;
    thinker.begin(slot_of(asked.holder), asked.cause);
    thinker.set_where(asked.where);
    for (Claim& claim : thinker.chunk().claims.of(thinker.slot())) {
        if (claim.asking != Claim::Asking::now || claim.target != asked.target || claim.purpose != asked.purpose ||
            claim.score != asked.score)
            continue;
        claim.asking = Claim::Asking::no;
        claim.is_held = try_to_hold(thinker, claim.target, claim.purpose);
        claim.news = claim.is_held ? Claim::News::granted : Claim::News::refused;
        told_.push_back(asked.holder);
    }
    note_open_claims(storage, thinker.slot());
    thinker.end_without_hooks();
}

void ClaimBroker::lose_target(Thinker& thinker, Slot target) {
    Storage& storage = thinker.storage();
    const AgentId lost = storage.agents.id(target);
    for (const Hold& hold : holds_on(storage, target, {})) {
        if (!storage.agents.is_alive(hold.holder) || storage.minds[slot_of(hold.holder)].leaving) continue;
        thinker.begin(slot_of(hold.holder), words::removal.symbol);
        SlotLists<Claim>& claims = thinker.chunk().claims;
        for (Claim& claim : claims.of(thinker.slot())) {
            if (!claim.is_held || claim.target != lost) continue;
            claim.is_held = false;
            claim.news = Claim::News::lost;
            trace_news(thinker, lost, claim.purpose, claim.news, -1);
        }
        claims.erase_if(thinker.slot(), [](const Claim& claim) { return claim.owner == no_index && !claim.is_held; });
        note_open_claims(storage, thinker.slot());
        thinker.end_without_hooks();
        told_.push_back(hold.holder);
    }
    storage.chunk_of(target).holds.clear(target);
}

bool ClaimBroker::claim_for_host(Thinker& thinker, AgentId target, Symbol purpose) {
    if (!try_to_hold(thinker, target, purpose)) return false;
    thinker.chunk().claims.push_back(thinker.slot(), {.target = target, .purpose = purpose, .is_held = true});
    return true;
}

std::span<const AgentId> ClaimBroker::take_news() {
    telling_.assign(told_.begin(), told_.end());
    told_.clear();
    return telling_;
}

} // namespace mindstack
