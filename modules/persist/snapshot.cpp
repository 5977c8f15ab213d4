module mindstack.persist;

import mindstack.std;
import :records;

// Rollback: the running state is copied as it lies in memory.
namespace mindstack {
namespace {

template <class Row>
void dump_rows(Writer& out, const Backlog<Row>& backlog) {
    out.write(backlog.waiting().size());
    out.write_raw(backlog.waiting().data(), backlog.waiting().size_bytes());
}

template <class Row>
void undump_rows(Reader& in, Backlog<Row>& backlog) {
    backlog.clear();
    for (auto left = in.next<std::size_t>(); left > 0; --left) {
        Row row;
        std::memcpy(static_cast<void*>(&row), in.read_raw(sizeof row).data(), sizeof row);
        backlog.add(row);
    }
}

// These two are just enough of a FieldWriter and a FieldReader for an Event, which is not plain data.
struct EventWriter {
    Writer& out;

    template <class T>
    void field(std::string_view /*label*/, const T& value) {
        out.write(value);
    }
    void choice(std::string_view /*label*/, EventKind kind, EventKind /*last*/) { out.write(kind); }
    void text(const std::string& value) { out.write_text(value); }
    void file(const std::string& path) { text(path); }
    void not_saved(const std::string& label) { text(label); }
};

struct EventReader {
    Reader& in;

    template <class T>
    void field(std::string_view /*label*/, T& value) {
        in.read(value);
    }
    void choice(std::string_view /*label*/, EventKind& kind, EventKind /*last*/) { in.read(kind); }
    void text(std::string& value) { value = in.read_text(); }
    void file(std::string& path) { text(path); }
    void not_saved(std::string& label) { text(label); }
};

} // namespace

void take_snapshot(const Simulation& simulation, Writer& out) {
    const Storage& storage = simulation.storage();
    out.clear();
    out.write(storage.now, simulation.host().tracing.changes(), simulation.host().tracing.era());
    out.write_raw(&storage.draws, sizeof storage.draws);
    out.write(storage.agents.is_sparse());
    storage.agents.dump(out);
    storage.agents.dump_column(out, storage.minds);
    storage.schedule.dump(out, storage.agents);
    dump(out, storage.head_counts);
    dump(out, storage.world_values);
    out.write(storage.origin);
    storage.departures.index.dump(out);
    dump(out, storage.departures.positions);
    const Outbox& outbox = simulation.outbox();
    dump_rows(out, outbox.commands);
    dump_rows(out, outbox.queries);
    dump_rows(out, outbox.sounds);
    dump_rows(out, outbox.transitions);
    dump(out, outbox.held_queries);
    out.write(outbox.events.dropped, outbox.events.waiting().size());
    EventWriter events{out};
    for (Event event : outbox.events.waiting()) transfer_whole(events, event);
    storage.each_chunk([&](Slot first) { storage.chunk_of(first).dump(out); });
}

void restore_snapshot(Simulation& simulation, Reader in) {
    Storage& storage = simulation.storage();
    Tracing& tracing = simulation.host().tracing;
    const double before = std::exchange(storage.now, in.next<double>());
    const bool same_tracing = in.next<std::uint64_t>() == tracing.changes();
    tracing.turn({Turn::Kind::rollback, before, storage.now, in.next<std::uint64_t>()});
    std::memcpy(static_cast<void*>(&storage.draws), in.read_raw(sizeof storage.draws).data(), sizeof storage.draws);
    storage.each_chunk([&](Slot first) { storage.chunk_of(first).clear(); });
    // A sparse snapshot has no rows for empty slots, so those of the present agents are emptied first.
    if (in.next<bool>())
        storage.agents.live.each([&](Slot slot) {
            storage.agents.tags[slot] = 0;
            storage.minds[slot] = {};
            storage.schedule.clear(slot);
        });
    storage.agents.undump(in);
    storage.fit_slots();
    storage.agents.undump_column(in, storage.minds);
    storage.schedule.undump(in, storage.agents);
    undump(in, storage.head_counts);
    undump(in, storage.world_values);
    in.read(storage.origin);
    storage.departures.index.undump(in);
    undump(in, storage.departures.positions);
    storage.neighborhood.note_all_changed();
    Outbox& outbox = simulation.outbox();
    undump_rows(in, outbox.commands);
    undump_rows(in, outbox.queries);
    undump_rows(in, outbox.sounds);
    undump_rows(in, outbox.transitions);
    undump(in, outbox.held_queries);
    outbox.events.clear();
    in.read(outbox.events.dropped);
    EventReader events{in};
    for (auto left = in.next<std::size_t>(); left > 0; --left) {
        Event event;
        transfer_whole(events, event);
        outbox.events.add(event);
    }
    storage.each_chunk([&](Slot first) {
        if (const auto failure = storage.chunk_of(first).undump(in, storage.blueprint.factories))
            outbox.report(
                {.time = storage.now, .message = cat("a State or Task could not restore itself: ", *failure)});
    });
    // This updates the Schedule, which reads the Chunks.
    if (!same_tracing) tracing.mark(storage);
}

} // namespace mindstack
