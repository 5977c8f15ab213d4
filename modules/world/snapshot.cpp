module mindstack.world;

import mindstack.std;
import :save_format;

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

/// Just enough of an Archive for an Event.
struct EventWriter {
    Writer& out;

    template <class T>
    void field(std::string_view /*label*/, const T& value) {
        out.write(value);
    }
    void choice(std::string_view /*label*/, EventKind kind, EventKind /*last*/) { out.write(kind); }
    void text(const std::string& value) { out.write_text(value); }
    void file(const std::string& path) { text(path); }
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
};

void dump_chunk(Writer& out, const Chunk& chunk) {
    std::apply([&](const auto&... pools) { (pools.dump(out), ...); }, chunk.pools());
    for (std::uint32_t factory = 0; factory < chunk.objects.size(); ++factory) {
        if (!chunk.objects[factory]) continue;
        out.write(factory);
        chunk.objects[factory]->dump(out);
    }
    out.write(no_index);
}

void clear_chunk(Chunk& chunk) {
    std::apply([](auto&... pools) { (pools.reset(), ...); }, chunk.pools());
    for (const auto& objects : chunk.objects)
        if (objects) objects->clear();
}

/// Gives the first failure of a code State's or Task's `restore`, if there is one.
std::optional<std::string> undump_chunk(Reader& in, Chunk& chunk, const Blueprint& blueprint) {
    std::optional<std::string> failure;
    std::apply([&](auto&... pools) { (pools.undump(in), ...); }, chunk.pools());
    for (auto factory = in.next<std::uint32_t>(); factory != no_index; in.read(factory)) {
        try {
            chunk.objects_of(blueprint, factory).undump(in);
        } catch (...) {
            if (!failure) failure = describe_exception();
        }
    }
    return failure;
}

} // namespace

void World::snapshot(Snapshot& into) const {
    const Simulation& simulation = idle();
    const Storage& storage = simulation.storage;
    const Scoped busy(simulation.host->busy, true);
    into.origin_ = nullptr;
    Writer& out = into.bytes_;
    out.clear();
    out.write(storage.now, simulation.host->tracing_changes);
    out.write_raw(&storage.draws, sizeof storage.draws);
    out.write(storage.agents.is_sparse());
    storage.agents.dump(out);
    storage.agents.dump_column(out, storage.minds);
    storage.schedule.dump(out, storage.agents);
    dump(out, storage.head_counts);
    const Outbox& outbox = simulation.outbox();
    dump_rows(out, outbox.commands);
    dump_rows(out, outbox.queries);
    dump_rows(out, outbox.sounds);
    out.write(outbox.events.dropped, outbox.events.waiting().size());
    EventWriter events{out};
    for (Event event : outbox.events.waiting()) save::transfer(events, event);
    storage.each_chunk([&](Slot first) { dump_chunk(out, storage.chunk_of(first)); });
    into.origin_ = simulation.identity;
}

void World::restore(const Snapshot& from) {
    Simulation& simulation = idle();
    if (from.origin_ != simulation.identity)
        refuse_argument(from.origin_
                            ? "the snapshot is of another World, or from before a load or reload; use a save for that"
                            : "the snapshot is empty");
    Storage& storage = simulation.storage;
    const Scoped busy(simulation.host->busy, true);
    Reader in(from.bytes_.bytes());
    in.read(storage.now);
    const bool same_tracing = in.next<std::uint64_t>() == simulation.host->tracing_changes;
    std::memcpy(static_cast<void*>(&storage.draws), in.read_raw(sizeof storage.draws).data(), sizeof storage.draws);
    storage.each_chunk([&](Slot first) { clear_chunk(storage.chunk_of(first)); });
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
    storage.neighborhood.note_all_changed();
    if (!same_tracing) simulation.mark_traced();
    simulation.host->other_past = simulation.host->trace.total();
    Outbox& outbox = simulation.outbox();
    undump_rows(in, outbox.commands);
    undump_rows(in, outbox.queries);
    undump_rows(in, outbox.sounds);
    outbox.events.clear();
    in.read(outbox.events.dropped);
    EventReader events{in};
    for (auto left = in.next<std::size_t>(); left > 0; --left) {
        Event event;
        save::transfer(events, event);
        outbox.events.add(event);
    }
    storage.each_chunk([&](Slot first) {
        if (const auto failure = undump_chunk(in, storage.chunk_of(first), storage.blueprint))
            outbox.events.add(
                {.time = storage.now, .message = cat("a State or Task could not restore itself: ", *failure)});
    });
}

} // namespace mindstack
