module mindstack.persist;

import mindstack.std;
import mindstack.space;
import :file;
import :records;
import :world_writer;

namespace mindstack::persist {

WorldWriter::WorldWriter(const Simulation& simulation, FieldWriter::Purpose purpose, const IdTranslator* translator)
    : simulation_(simulation), storage_(simulation.storage()),
      fields_(storage_.names, storage_.agents.schema, purpose, translator) {}

void WorldWriter::preamble() { Preamble::write(fields_, storage_); }

void WorldWriter::surroundings() {
    // Every field is named here so that a new one fails to compile until it has a place, here and in a snapshot.
    [[maybe_unused]] const auto& [blueprint, settings, wishes, now, in_think_step, draws, names, agents, minds,
                                  schedule, chunks, neighbor_rules, head_counts, neighborhood, world_values, origin,
                                  departures, has_answered_claims, column_loans] = storage_;
    [[maybe_unused]] const auto& [commands, queries, events, sounds, transitions, held_queries, envelopes, writes,
                                  removals, trace, new_names, claims, world_writes, spawns, watched_events] =
        simulation_.outbox();
    fields_.record(draws);
    stances();
    write_rows(fields_, "the waiting sounds", sounds);
    if (fields_.is_saving()) {
        write_rows(fields_, {}, commands);
        write_rows(fields_, {}, queries);
        write_rows(fields_, {}, events);
        fields_.field({}, std::uint64_t{events.dropped});
    }
    if (!fields_.is_saving()) world_additions();
    fields_.record(agents.lineage);
    fields_.count("the map of slots", agents.live.words().size());
    for (const std::uint64_t word : agents.live.words()) fields_.field("slots in use", word);
}

/// Only what the host has set, so that edits to the definitions take effect.
void WorldWriter::stances() {
    const NameList& factions = storage_.agents.schema.factions;
    auto changed = storage_.agents.host_stances;
    std::ranges::sort(changed, {},
                      [&](auto pair) { return std::pair(factions[pair[0]].value, factions[pair[1]].value); });
    fields_.count("the stances that the host set", changed.size());
    for (const auto& [own, other] : changed) {
        fields_.faction("faction", own);
        fields_.faction("faction", other);
        fields_.field("stance", storage_.agents.stances.of(own, other));
    }
}

void WorldWriter::slot(Slot slot) {
    fields_.field("generation", storage_.agents.generations[slot]);
    fields_.field("count of tasks and queries", storage_.minds[slot].serial);
    fields_.field("key", storage_.agents.keys[slot]);
    agent(slot);
}

void WorldWriter::agent(Slot slot) {
    const Mind& mind = storage_.minds[slot];
    const Archetype& archetype = storage_.archetype_of(slot);
    const Chunk& chunk = storage_.chunk_of(slot);
    fields_.field("archetype", archetype.name);
    columns(slot);
    fields_.record(mind);
    // Unless the host has set it, it follows the archetype's when that is edited.
    const auto interval = mind.has_host_interval ? std::optional(mind.interval) : std::nullopt;
    fields_.optional("think interval", interval);
    fields_.list("the inbox", chunk.messages, mind.inbox);
    stack_.clear();
    for (auto frame = mind.top; frame != no_index; frame = chunk.frames[frame].next)
        stack_.insert(stack_.begin(), frame);
    fields_.count("the stack", stack_.size());
    for (const std::uint32_t index : stack_) frame(chunk, chunk.frames[index]);
    const bool has_faculties = mind.faculties != no_index, has_more = has_additions(slot);
    if (fields_.is_describing())
        fields_.field("has an alert level or tasks", has_faculties);
    else
        fields_.out().write(
            static_cast<std::uint8_t>((has_faculties ? faculties_follow : 0) | (has_more ? additions_follow : 0)));
    if (has_faculties) faculties(chunk, chunk.faculties[mind.faculties]);
    if (has_more || fields_.is_describing()) agent_additions(slot, has_more);
}

void WorldWriter::columns(Slot slot) {
    const Population& agents = storage_.agents;
    mindstack::columns::each([&](const auto& column) {
        if (column.saved_since != saved_elsewhere) fields_.field(column.name, (agents.*column.cells)[slot]);
    });
    fields_.faction("faction", agents.factions[slot]);
    // In order of Symbol, since the numbering depends on what a World has met.
    named_.clear();
    for (std::uint64_t bits = agents.tags[slot] & ~live_bit; bits != 0; bits &= bits - 1)
        named_.emplace_back(agents.schema.tags[static_cast<std::uint32_t>(std::countr_zero(bits))].value, 0);
    std::ranges::sort(named_);
    fields_.count("the tags", named_.size());
    for (const auto& tag : named_) fields_.field("tag", Symbol{tag.first});
    named_.clear();
    for (std::uint32_t column = 0; column < agents.values.size(); ++column)
        if (const float value = agents.values[column][slot]; std::bit_cast<std::uint32_t>(value) != 0)
            named_.emplace_back(agents.schema.values[column].value, value);
    std::ranges::sort(named_);
    fields_.count("the values that are not 0", named_.size());
    for (const auto& [name, value] : named_) {
        fields_.field("value", Symbol{name});
        fields_.field(fields_.is_describing() ? storage_.names.text({name}) : "", value);
    }
}

void WorldWriter::frame(const Chunk& chunk, const Frame& frame) {
    static_assert(field_count<Frame> == 16,
                  "A new field of a Frame needs a place here and in AgentLoader::read_frame.");
    const StateType& type = storage_.type_of(frame);
    fields_.field(state_label, type.name);
    fields_.field("State's kind", type.kind);
    fields_.field("is a rung", frame.rung != no_rung);
    fields_.field("is entered", bool{frame.entered});
    fields_.field("is covered", bool{frame.covered});
    fields_.field("watches the alert", Watch{frame.watch});
    fields_.field("watched index", frame.watched_index);
    fields_.time(type.name_of_time(), frame.time);
    fields_.field("has a payload", frame.payload != no_index);
    if (frame.payload != no_index) fields_.record(chunk.messages[frame.payload].message);
    const std::size_t record = fields_.out().begin_record();
    if (frame.entered) type.save(fields_, storage_.blueprint, chunk, frame);
    fields_.out().end_record(record);
    end_owner();
}

void WorldWriter::end_owner() {
    if (fields_.is_describing()) fields_.describe(std::string(end_label), {});
}

void WorldWriter::faculties(const Chunk& chunk, const Faculties& faculties) {
    static_assert(field_count<LastUse> == 4, "A new field needs a place here and in AgentLoader::load_last_uses.");
    fields_.record(faculties);
    transfer_lists(fields_, chunk, faculties);
    // Users read these labels, and so far only Brains have cooldowns.
    fields_.count("the Brain's history", chunk.last_uses.count(faculties.last_uses));
    chunk.last_uses.each(faculties.last_uses, [&](const LastUse& use) {
        const StateType& type = *storage_.blueprint.states[use.state];
        fields_.field("brain", type.name);
        fields_.field("used behaviour", type.name_of_part(use.part));
        fields_.time("last use", use.time);
    });
    for (const List tasks : {faculties.tasks, faculties.ended_tasks}) {
        fields_.count("the tasks", chunk.tasks.count(tasks));
        chunk.tasks.each(tasks, [&](const TaskNode& task) {
            fields_.record(task);
            fields_.field("task's lane", storage_.blueprint.lanes[task.lane]);
            fields_.field("task's owner",
                          static_cast<std::uint32_t>(std::ranges::find(stack_, task.owner) - stack_.begin()));
            fields_.field("is a host task", task.factory == no_index);
            chunk.objects.save(fields_, task.factory, task.object);
            end_owner();
        });
    }
}

std::vector<std::byte> WorldWriter::sealed(Contents contents) {
    // A code State may hold any Symbol that was made while running.
    for (const auto& text : storage_.names.texts())
        if (const Symbol name = Symbol::of(*text);
            !storage_.blueprint.names.contains(name) && !simulation_.host().linked_before.contains(name))
            fields_.mention(name);
    return seal(fields_, contents);
}

} // namespace mindstack::persist
