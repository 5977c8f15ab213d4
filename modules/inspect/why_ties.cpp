module mindstack.inspect;

import mindstack.std;
import mindstack.phrases;
import mindstack.expressions;

// The part of World::why that tells of claims, the blackboard, relations, failed conditions and preempted jobs.
namespace mindstack {
namespace {

constexpr std::size_t most_listed = 5;

class TiesAccount : Phrases {
public:
    TiesAccount(const Storage& storage, Slot slot, std::span<const TraceRecord* const> records)
        : Phrases(storage), storage_(storage), slot_(slot), records_(records) {}

    std::string tell() && {
        tell_preemption();
        tell_failed_nodes();
        tell_conditions();
        tell_claims();
        tell_claims_that_failed();
        tell_blackboard();
        tell_relations();
        return std::move(text_);
    }

private:
    template <class... Parts>
    void line(const Parts&... parts) {
        text_ += cat('\n', parts...);
    }

    void tell_preemption() {
        // The lowest of the States that one preemption ends is the job, and it ends last.
        const auto found = std::ranges::find_if(records_, [](const TraceRecord* record) {
            return record->kind == TraceKind::pop && record->detail == words::preempted.symbol;
        });
        if (found != records_.end()) line("Last preempted: ", name((*found)->name), origin(**found), '.');
    }

    /// The latest of a few nodes that gave up by themselves, and not because a child had.
    void tell_failed_nodes() {
        const auto says = [](const TraceRecord* record, Name word) { return record->detail == word.symbol; };
        std::vector<const TraceRecord*> nodes;
        for (const TraceRecord* record : records_)
            if (record->kind == TraceKind::node) nodes.push_back(record);
        std::set<std::uint64_t> told;
        for (std::size_t at = 0; at < nodes.size() && told.size() < most_listed; ++at) {
            const TraceRecord& record = *nodes[at];
            const TraceRecord* const before =
                at + 1 < nodes.size() && nodes[at + 1]->time == record.time ? nodes[at + 1] : nullptr;
            const TraceRecord* const after = at > 0 && nodes[at - 1]->time == record.time ? nodes[at - 1] : nullptr;
            const bool follows_child = before != nullptr && before->number > record.number;
            const bool precedes_parent = after != nullptr && says(after, "aborted") && after->cause == record.cause;
            const bool is_stopped =
                !precedes_parent && (record.cause == Symbol::of("timeout") || record.cause == Symbol::of("claim"));
            if (!(says(&record, "failed") ? !follows_child : is_stopped) || !told.insert(record.name.value).second)
                continue;
            if (told.size() == 1) line("Nodes that last gave up:");
            line("  '", name(record.name),
                 says(&record, "failed") ? "' failed"
                                         : cat("' was ", name(record.detail), " by its ", name(record.cause)),
                 " at ", seconds(record.time), place(record));
        }
    }

    /// The latest failure at each of a few places.
    void tell_conditions() {
        std::vector<std::pair<Symbol, Symbol>> told;
        for (const TraceRecord* record : records_) {
            const std::pair place(record->name, record->where);
            if (record->kind != TraceKind::condition || std::ranges::count(told, place) != 0) continue;
            if (told.empty()) line("Expressions that were last false or unknown:");
            line("  ", blame_in_words(*record, *this), ',', origin(*record));
            told.push_back(place);
            if (told.size() == most_listed) return;
        }
    }

    void tell_claims() {
        const Chunk& chunk = storage_.chunk_of(slot_);
        if (!chunk.claims.of(slot_).empty()) line("Claims:");
        for (const Claim& claim : chunk.claims.of(slot_))
            line("  '", name(claim.purpose), "' on ", who(claim.target), ", ",
                 claim.is_held                        ? "held"
                 : claim.asking != Claim::Asking::no  ? "to be asked at its next think"
                 : claim.news == Claim::News::refused ? "refused"
                                                      : "lost",
                 ", for ",
                 claim.owner == no_index ? "the host" : name(storage_.type_of(chunk.frames[claim.owner]).name));

        const std::span<const Hold> holds = holds_on(storage_, slot_, {});
        for (std::size_t at = 0; at < holds.size(); ++at)
            if (at == 0 || holds[at].purpose != holds[at - 1].purpose)
                line("It is claimed: ", room_of(slot_, holds[at].purpose), '.');
    }

    void tell_claims_that_failed() {
        const Symbol refused = words::claim_outcomes[1].symbol, lost = words::claim_outcomes[2].symbol;
        const auto found = std::ranges::find_if(records_, [&](const TraceRecord* record) {
            return record->kind == TraceKind::claim && (record->detail == refused || record->detail == lost);
        });
        if (found == records_.end()) return;
        const TraceRecord& record = **found;
        if (holds_claim(storage_, slot_, record.subject, record.name)) return;
        line("Its claim for '", name(record.name), '\'',
             record.subject != AgentId::none ? cat(" on ", who(record.subject)) : "", " was ", name(record.detail),
             record.detail == lost ? cat(" at ", seconds(record.time)) : origin(record), ", since ");
        if (record.number < 0)
            text_ += record.subject == AgentId::none ? "it had no target." : "the target was removed.";
        else if (record.number == 0)
            text_ += "the target's capacity was 0.";
        else
            text_ += cat("others held all of the target's capacity of ", record.number,
                         ", or asked with higher scores or first.");
        if (record.number > 0 && storage_.agents.is_alive(record.subject))
            line("  Now ", room_of(slot_of(record.subject), record.name), '.');
    }

    void tell_blackboard() {
        const auto entries = storage_.chunk_of(slot_).entries.of(slot_);
        if (!entries.empty()) line("Blackboard:");
        for (const BlackboardEntry& entry : entries) {
            const Recollection held = recollection_of(storage_, entry.held);
            line("  ", name(entry.name), ": ", held.agent != AgentId::none ? who(held.agent) : "the place",
                 held.position ? cat(" at ", point(*held.position)) : "", ", written at ", seconds(held.time));
        }
    }

    /// Its stances, and then its strongest relations.
    void tell_relations() {
        std::vector<RelationInfo> relations = relations_of(storage_, slot_);
        std::ranges::sort(relations, {}, [](const RelationInfo& it) {
            return std::tuple(!it.stance, -std::abs(it.number), it.other, it.name.value);
        });
        if (!relations.empty()) line("Relations:");
        for (const RelationInfo& it : std::span(relations).first(std::min(relations.size(), most_listed)))
            line("  ",
                 it.stance ? cat("stance ", stance_words.at(static_cast<std::size_t>(*it.stance)))
                           : cat(name(it.name), ' ', number(it.number)),
                 " towards ", who(it.other));
        if (relations.size() > most_listed) line("  and ", relations.size() - most_listed, " more");
    }

    const Storage& storage_;
    Slot slot_;
    std::span<const TraceRecord* const> records_;
    std::string text_;
};

} // namespace

std::string account_of_ties(const Storage& storage, Slot slot, std::span<const TraceRecord* const> records) {
    return TiesAccount(storage, slot, records).tell();
}

} // namespace mindstack
