module mindstack.simulation;

import mindstack.std;

// Shifting the origin: the one list of the places that a World keeps.
namespace mindstack {
namespace {

// A new field in any of these fails to compile here. If it holds a place, add it to `Places`; then raise the count.
static_assert(field_count<Population> == 16 && field_count<Chunk> == 21 && field_count<Outbox> == 15 &&
                  field_count<Departures> == 2 && field_count<Faculties> == 24 && field_count<Memory> == 11 &&
                  field_count<Payload> == 5 && field_count<TaskNode> == 19 && field_count<PendingSignal> == 7 &&
                  field_count<Sighting> == 7 && field_count<RoutePoint> == 2 && field_count<Recollection> == 3 &&
                  field_count<Claim> == 7 && field_count<Rest> == 4 && field_count<Command> == 12 &&
                  field_count<Query> == 8 && field_count<Sound> == 7 && field_count<Way> == 8 &&
                  field_count<Stop> == 4 && field_count<Impression> == 4 && field_count<TransitionInfo> == 13,
              "If the new field holds a place, shift_origin must move it.");

/// Calls `visit(Vec3&)` for each place in a thing. Directions, such as facings, are not places.
template <class Visitor>
class Places {
public:
    explicit Places(Visitor visit) : visit_(visit) {}

    void in(Storage& storage) {
        [[maybe_unused]] auto& [blueprint, settings, wishes, now, in_think_step, draws, names, agents, minds, schedule,
                                chunks, neighbor_rules, head_counts, neighborhood, world_values, origin, departures,
                                has_answered_claims, column_loans] = storage;
        in(origin);
        for (Vec3& place : departures.positions) in(place);
        for (Slot slot = agents.live.next(0); slot != no_index; slot = agents.live.next(slot + 1)) {
            in(agents.positions[slot]);
            for (BlackboardEntry& entry : storage.chunk_of(slot).entries.of(slot)) in(entry.held.position);
            for (Way& way : storage.chunk_of(slot).ways.of(slot))
                for (Vec3* const place : {&way.start, &way.goal, &way.end}) in(*place);
        }
        storage.each_chunk([&](Slot first) { in(storage.chunk_of(first)); });
    }

    /// Between the host's calls it holds only these, and Events.
    void in(Outbox& outbox) {
        for (Command& row : outbox.commands.waiting())
            if (row.has_position) in(row.position);
        for (Query& query : outbox.queries.waiting()) in(query);
        for (HeldQuery& held : outbox.held_queries) in(held.query);
        for (TransitionInfo& row : outbox.transitions.waiting()) in(row.position);
        for (Sound& sound : outbox.sounds.waiting()) {
            in(sound.origin);
            in(sound.message.position);
        }
    }

private:
    void in(Chunk& chunk) {
        // These are the payloads of States and all inboxes, those of suspended machines too.
        chunk.messages.each_in_use([&](MessageNode& node) { in(node.message.position); });
        chunk.tasks.each_in_use([&](TaskNode& task) { in(task.position); });
        chunk.signals.each_in_use([&](PendingSignal& signal) { in(signal.message.position); });
        chunk.sightings.each_in_use([&](Sighting& sighting) { in(sighting.position); });
        chunk.waypoints.each_in_use([&](RoutePoint& point) { in(point.position); });
        chunk.faculties.each_in_use([&](Faculties& faculties) {
            in(faculties.memory.enemy_position);
            in(faculties.memory.cause_position);
            in(faculties.memory.home);
        });
    }
    void in(Query& query) {
        in(query.from);
        in(query.to);
    }
    void in(std::optional<Vec3>& place) {
        if (place) in(*place);
    }
    void in(Vec3& place) { visit_(place); }

    Visitor visit_;
};

template <class Visitor>
void each_place(Storage& storage, Outbox& outbox, Visitor visit) {
    Places<Visitor> places(visit);
    places.in(storage);
    places.in(outbox);
}

/// Tells the States and Tasks of the Thinker's agent, which may keep places of their own.
void tell_of_shift(Thinker& thinker, Vec3 offset) {
    Chunk& chunk = thinker.chunk();
    const auto tell = [&](Symbol name, Symbol where, auto hook) {
        try {
            hook();
        } catch (...) {
            thinker.set_where(where);
            thinker.report(EventKind::fault,
                           cat("shift_origin of '", thinker.text(name), "' failed: ", describe_exception()));
        }
    };
    for (std::uint32_t at = thinker.mind().top; at != no_index; at = chunk.frames[at].next) {
        Frame& frame = chunk.frames[at];
        const StateType& type = thinker.storage().type_of(frame);
        if (frame.entered) tell(type.name, type.where, [&] { type.shift_origin(chunk, frame, offset); });
    }
    if (!thinker.has_faculties()) return;
    chunk.tasks.each(thinker.faculties().tasks, [&](const TaskNode& task) {
        if (Persistent* const code = task.object != no_index ? chunk.objects[task.factory][task.object] : nullptr)
            tell(task.name, task.where, [&] { static_cast<Task*>(code)->shift_origin(offset); });
    });
}

} // namespace

bool can_shift_origin(Storage& storage, Outbox& outbox, Vec3 offset) {
    bool all_finite = true;
    each_place(storage, outbox, [&](const Vec3& place) { all_finite = all_finite && is_finite(place + offset); });
    return all_finite;
}

void shift_origin(Thinker& thinker, Vec3 offset) {
    Storage& storage = thinker.storage();
    each_place(storage, thinker.outbox(), [&](Vec3& place) { place = place + offset; });
    storage.neighborhood.note_all_changed();
    storage.agents.live.each([&](Slot slot) {
        thinker.begin(slot, words::host.symbol);
        tell_of_shift(thinker, offset);
        thinker.end_without_hooks();
    });
}

} // namespace mindstack
