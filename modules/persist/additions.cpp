module mindstack.persist;

import mindstack.std;
import :agent_loader;
import :records;
import :world_writer;

// The additions: a record that ends an agent, and one that ends a World's save. Each has a length, and is left out if
// it has nothing to say. A new field goes at its end and is read only if bytes remain, so it needs no new version.
namespace mindstack::persist {

template <class Write>
void WorldWriter::additions(bool has_any, Write write) {
    // Two Worlds are compared field by field, so both must then have the same fields.
    if (!has_any && !fields_.is_describing()) return;
    const std::size_t record = fields_.out().begin_record();
    write();
    fields_.out().end_record(record);
}

void WorldWriter::world_additions() {
    const NameList& names = storage_.blueprint.world_names;
    const std::vector<AgentId> everyone = fields_.is_saving() ? storage_.agents.ids() : std::vector<AgentId>();
    const bool has_labels = std::ranges::any_of(everyone, [&](AgentId it) { return !storage_.label_of(it).empty(); });
    additions(names.size() != 0 || storage_.origin != Vec3{} || has_late_rows() || has_labels, [&] {
        // In order of Symbol, since the numbering depends on the order of the definitions.
        std::vector<std::uint32_t> order(names.size());
        std::iota(order.begin(), order.end(), 0U);
        std::ranges::sort(order, {}, [&](std::uint32_t index) { return names[index].value; });
        fields_.count("the world values", order.size());
        for (const std::uint32_t index : order) {
            fields_.field("world value", names[index]);
            fields_.field(storage_.names.text(names[index]), storage_.world_values[index]);
        }
        fields_.field("origin", storage_.origin);
        if (has_late_rows() || has_labels || fields_.is_describing()) late_rows();
        labels(everyone);
    });
}

void WorldWriter::labels(std::span<const AgentId> agents) {
    if (std::ranges::all_of(agents, [&](AgentId agent) { return storage_.label_of(agent).empty(); })) return;
    for (const AgentId agent : agents) fields_.out().write_text(storage_.label_of(agent));
}

void load_labels(FieldReader& fields, Storage& storage, std::span<const AgentId> agents) {
    if (fields.version() < 2 || fields.in().remaining() == 0) return;
    for (const AgentId agent : agents) {
        const std::string_view label = fields.in().read_text();
        FieldReader::require(label.size() <= Chunk::max_label_bytes && is_utf8(label), "label");
        storage.chunk_of(slot_of(agent)).set_label(slot_of(agent), label);
    }
}

bool WorldWriter::has_late_rows() const {
    const Outbox& outbox = simulation_.outbox();
    if (!outbox.held_queries.empty()) return true;
    return fields_.is_saving() &&
           (!outbox.transitions.waiting().empty() || std::ranges::any_of(outbox.commands.waiting(), &Command::lane));
}

/// What the rows of the surroundings have no place for.
void WorldWriter::late_rows() {
    const Outbox& outbox = simulation_.outbox();
    fields_.count("the held queries", outbox.held_queries.size());
    for (const HeldQuery& held : outbox.held_queries) fields_.record(held);
    if (!fields_.is_saving()) return;
    write_rows(fields_, {}, outbox.transitions);
    fields_.count({}, outbox.commands.waiting().size());
    for (const Command& row : outbox.commands.waiting())
        fields_.field({}, row.lane != 0 ? storage_.blueprint.lanes[row.lane - 1U] : Symbol{});
}

void load_late_rows(FieldReader& fields, Simulation& simulation) {
    Outbox& outbox = simulation.outbox();
    for (std::uint32_t left = fields.count("held queries"); left > 0; --left) {
        fields.record(outbox.held_queries.emplace_back());
        const Query& query = outbox.held_queries.back().query;
        FieldReader::require(query.id != 0 && query.kind != QueryKind::sight, "held query");
    }
    read_rows(fields, outbox.transitions);
    const std::span<Command> rows = outbox.commands.waiting();
    const std::uint32_t count = fields.count("lanes");
    for (std::uint32_t at = 0; at < count; ++at) {
        const auto name = fields.next<Symbol>();
        const std::uint32_t lane = name ? simulation.storage().blueprint.lanes.find(name) : no_index;
        if (at < rows.size() && lane != no_index) rows[at].lane = static_cast<std::uint8_t>(lane + 1);
    }
}

void load_world_additions(FieldReader& fields, Simulation& simulation) {
    Storage& storage = simulation.storage();
    if (fields.version() < 2 || fields.in().remaining() == 0) return;
    const auto record = fields.inside(fields.in().read_record());
    for (std::uint32_t left = fields.count("world values"); left > 0; --left) {
        const auto name = fields.next<Symbol>();
        const auto number = fields.next<double>("world value");
        if (const std::uint32_t index = storage.blueprint.world_names.find(name); index != no_index)
            storage.world_values[index] = number;
        else
            fields.note("world value", name, "is no longer declared, and is dropped");
    }
    if (fields.in().remaining() != 0) fields.field("origin", storage.origin);
    if (fields.in().remaining() != 0) load_late_rows(fields, simulation);
    load_labels(fields, storage, storage.agents.ids());
}

bool WorldWriter::has_additions(Slot slot) const {
    const Chunk& chunk = storage_.chunk_of(slot);
    const auto is_marked = [&](std::uint32_t at) {
        return chunk.frames[at].supervises || chunk.frames[at].is_interrupt || chunk.frames[at].was_outranked;
    };
    if (std::ranges::any_of(stack_, is_marked) || has_bearings(slot)) return true;
    if (!chunk.has_ties()) return false;
    return !chunk.entries.of(slot).empty() || !chunk.claims.of(slot).empty() ||
           std::ranges::any_of(chunk.relations.of(slot),
                               [&](const Relation& relation) { return storage_.agents.is_alive(relation.other); }) ||
           std::ranges::any_of(chunk.rests.of(slot), [&](const Rest& rest) { return is_in_force(storage_, rest); });
}

void WorldWriter::agent_additions(Slot slot, bool has_any) {
    const Chunk& chunk = storage_.chunk_of(slot);
    additions(has_any, [&] {
        for (const std::uint32_t at : stack_) {
            fields_.field("a State supervises", bool{chunk.frames[at].supervises});
            fields_.field("a State is an interrupt's", bool{chunk.frames[at].is_interrupt});
        }
        fields_.count("the blackboard", chunk.entries.of(slot).size());
        for (const BlackboardEntry& entry : chunk.entries.of(slot)) {
            fields_.record(BlackboardEntry{entry.name, recollection_of(storage_, entry.held)});
            end_owner();
        }
        write_items(fields_, "the relations", chunk.relations.of(slot),
                    [&](const Relation& relation) { return storage_.agents.is_alive(relation.other); });
        fields_.count("the claims", chunk.claims.of(slot).size());
        for (Claim claim : chunk.claims.of(slot)) {
            if (claim.owner != no_index)
                claim.owner = static_cast<std::uint32_t>(std::ranges::find(stack_, claim.owner) - stack_.begin());
            fields_.record(claim);
        }
        write_items(fields_, "the cooldowns", chunk.rests.of(slot),
                    [&](const Rest& rest) { return is_in_force(storage_, rest); });
        for (const std::uint32_t at : stack_) {
            const Frame& frame = chunk.frames[at];
            fields_.field("a State's interrupt", interrupt_behind(chunk, frame));
            fields_.field("a State is final", frame.is_final());
            fields_.field("a rung was outranked", bool{frame.was_outranked});
        }
        if (has_bearings(slot) || fields_.is_describing()) bearings(slot);
    });
}

void AgentLoader::load_additions(std::uint32_t depth) {
    const auto record = fields_.inside(fields_.in().read_record());

    for (std::uint32_t at = 0; at < depth; ++at) {
        const bool supervises = fields_.next<bool>(), is_interrupt = fields_.next<bool>();
        if (at >= kept_frames_.size()) continue;
        Frame& frame = chunk_->frames[kept_frames_[at]];
        frame.supervises = supervises && frame.covered;
        frame.is_interrupt = is_interrupt;
        if (frame.supervises) mind_->is_supervised = true;
    }
    load_blackboard();
    load_relations();
    read_items<Claim>(fields_, "claims", [&](Claim claim) {
        FieldReader::require(claim.purpose && claim.asking != Claim::Asking::now, "claim");
        if (claim.owner != no_index) {
            if (claim.owner >= kept_frames_.size() || !chunk_->frames[kept_frames_[claim.owner]].entered)
                return fields_.note("claim for", claim.purpose, "is released, as its State was dropped");
            claim.owner = kept_frames_[claim.owner];
        }
        chunk_->claims.push_back(slot_, claim);
    });
    read_items<Rest>(fields_, "cooldowns", [&](const Rest& rest) { chunk_->rests.push_back(slot_, rest); });
    if (fields_.in().remaining() == 0) return;

    const Archetype& archetype = storage_.archetype_of(slot_);
    for (std::uint32_t at = 0; at < depth; ++at) {
        const auto message = fields_.next<Symbol>();
        const bool is_final = fields_.next<bool>(), was_outranked = fields_.next<bool>();
        if (at < kept_frames_.size()) {
            Frame& frame = chunk_->frames[kept_frames_[at]];
            if (frame.is_interrupt) mark_as_interrupt(*chunk_, frame, message);
            if (was_outranked && frame.rung != no_rung)
                frame.was_outranked = archetype.ladder.rungs[frame.rung].has_commands();
        } else if (const Interrupt* interrupt = archetype.interrupt_of(message);
                   is_final && interrupt != nullptr && mind_->top == no_index) {
            // The dead must not rise because their State has another name now.
            push_unentered(interrupt->state, no_rung);
            chunk_->frames[mind_->top].watch = Watch::never;
            mark_as_interrupt(*chunk_, chunk_->frames[mind_->top], message);
        }
    }
    note_senses(storage_, slot_);
    if (fields_.in().remaining() != 0) load_bearings();
}

void AgentLoader::load_blackboard() {
    read_items<BlackboardEntry>(fields_, "blackboard", [&](const BlackboardEntry& entry) {
        const auto entries = chunk_->entries.of(slot_);
        FieldReader::require(std::ranges::find(entries, entry.name, &BlackboardEntry::name) == entries.end(),
                             "blackboard entry");
        if (blueprint_.entry_names.find(entry.name) == no_index)
            fields_.note(entry_kind, entry.name, "is no longer declared, and is dropped");
        else
            chunk_->entries.push_back(slot_, entry);
    });
}

void AgentLoader::load_relations() {
    SlotLists<Relation>& lists = chunk_->relations;
    read_items<Relation>(fields_, "relations", [&](const Relation& relation) {
        const float number = relation.number;
        FieldReader::require(relation.name ? number != 0 : number == 1 || number == 2 || number == 3, "relation");
        if (relation.name && blueprint_.relation_names.find(relation.name) == no_index)
            fields_.note("relation", relation.name, "is no longer declared, and is dropped");
        else if (relation.other != AgentId::none)
            lists.push_back(slot_, relation);
    });
    // An import gives the others new ids.
    std::ranges::sort(lists.of(slot_), {}, &Relation::key);
    FieldReader::require(std::ranges::adjacent_find(lists.of(slot_), {}, &Relation::key) == lists.of(slot_).end(),
                         "relation");
}

void AgentLoader::mend_blackboard() {
    for (BlackboardEntry& entry : chunk_->entries.of(slot_)) {
        entry.held.agent = storage_.agents.if_alive(entry.held.agent);
        if (entry.held.empty()) fields_.note(entry_kind, entry.name, "is cleared, as its agent is not in this World");
    }
    chunk_->entries.erase_if(slot_, [](const BlackboardEntry& entry) { return entry.held.empty(); });
}

void AgentLoader::mend_claims(bool is_import) {
    for (Claim& claim : chunk_->claims.of(slot_)) {
        if (!claim.is_held) continue;
        const Slot target = slot_of(claim.target);
        if (storage_.agents.is_alive(claim.target) &&
            (!is_import || has_room(storage_, target, claim.purpose, slot_))) {
            add_hold(storage_, target, {claim.purpose, storage_.agents.id(slot_)});
            continue;
        }
        fields_.note("claim for", claim.purpose, "is lost, as its target is not in this World or has no room");
        claim.is_held = false;
        claim.news = Claim::News::lost;
    }
    chunk_->claims.erase_if(slot_, [](const Claim& claim) { return claim.owner == no_index && !claim.is_held; });
    note_open_claims(storage_, slot_);
}

} // namespace mindstack::persist
