module mindstack.persist;

import mindstack.std;
import :agent_loader;
import :records;

namespace mindstack::persist {

AgentLoader::AgentLoader(Simulation& simulation, FieldReader& fields, const NameList& saved_values)
    : simulation_(simulation), storage_(simulation.storage()), blueprint_(simulation.storage().blueprint),
      fields_(fields), saved_values_(saved_values) {}

LoadReport AgentLoader::finish(bool is_import) {
    for (const Slot slot : loaded_) mend(slot, is_import);
    LoadReport report = totals_;
    report.agents = loaded_.size();
    report.notes = fields_.notes();
    return report;
}

void AgentLoader::select(Slot slot) {
    slot_ = slot;
    mind_ = &storage_.minds[slot];
    chunk_ = &storage_.chunk_of(slot);
}

void AgentLoader::load(Slot slot) {
    select(slot);
    const auto name = fields_.next<Symbol>();
    const std::uint32_t archetype = name ? blueprint_.archetype_names.find(name) : 0;
    if (archetype == no_index) fields_.note("archetype", name, "is gone: the agent stays, without a Mind");
    mind_->archetype = static_cast<std::uint16_t>(archetype == no_index ? 0 : archetype);
    ++storage_.head_counts[mind_->archetype];
    loaded_.push_back(slot);

    load_columns(storage_.archetype_of(slot));
    fields_.record(*mind_);
    std::optional<double> interval;
    fields_.optional("think interval", interval);
    mind_->interval = interval.value_or(storage_.archetype_of(slot).think_interval);
    mind_->has_host_interval = interval.has_value();
    FieldReader::require(mind_->interval >= 0, "think interval");
    fields_.list("inbox", chunk_->messages, mind_->inbox, largest_inbox);
    mind_->inbox_count = static_cast<std::uint8_t>(chunk_->messages.count(mind_->inbox));
    const std::uint32_t depth = load_stack();
    const auto parts = fields_.next<std::uint8_t>();
    if ((parts & faculties_follow) != 0) load_faculties();
    if ((parts & additions_follow) != 0) load_additions(depth);
}

void AgentLoader::load_columns(const Archetype& archetype) {
    Population& agents = storage_.agents;
    columns::each([&](const auto& column) {
        if (column.saved_since <= fields_.version()) fields_.field(column.name, (agents.*column.cells)[slot_]);
    });
    fields_.faction("faction", agents.factions[slot_]);
    for (std::uint32_t left = fields_.count("tags", Schema::max_tags); left > 0; --left)
        agents.tags[slot_] |= agents.schema.tag_bit(fields_.next<Symbol>());
    for (const auto& [column, value] : archetype.values)
        if (saved_values_.find(agents.schema.values[column]) == no_index) agents.values[column][slot_] = value;
    for (std::uint32_t left = fields_.count("values", Schema::max_values); left > 0; --left) {
        const std::uint32_t column = agents.value_column(fields_.next<Symbol>());
        fields_.field("value", agents.values[column][slot_]);
    }
}

AgentLoader::SavedFrame AgentLoader::read_frame() {
    SavedFrame saved{.name = fields_.next<Symbol>()};
    fields_.choice("State's kind", saved.kind, last_state_kind);
    saved.is_rung = fields_.next<bool>();
    Frame& frame = saved.frame;
    frame.entered = fields_.next<bool>();
    frame.covered = fields_.next<bool>() && frame.entered;
    Watch watch{};
    fields_.choice("watches the alert", watch, Watch::never);
    frame.watch = watch;
    frame.watched_index = fields_.next<std::uint8_t>();
    fields_.time("State's time", frame.time);
    if (fields_.next<bool>()) fields_.record(saved.payload.emplace());
    saved.record = fields_.in().read_record();
    return saved;
}

std::uint32_t AgentLoader::load_stack() {
    kept_frames_.clear();
    bool whole = mind_->archetype != 0;
    const std::uint32_t depth = fields_.count("stack", Mind::max_depth + Ladder::max_rungs);
    for (std::uint32_t read = 0; read < depth; ++read) {
        SavedFrame saved = read_frame();
        if (!whole) fields_.note("State", saved.name, "is dropped, as its archetype or a State below it was");
        whole = whole && place_frame(saved);
        if (whole) kept_frames_.push_back(mind_->top);
        ++(whole ? totals_.states_kept : totals_.states_dropped);
    }
    return depth;
}

void AgentLoader::push(Frame frame) {
    if (mind_->top != no_index) {
        Frame& below = chunk_->frames[mind_->top];
        below.covered = below.entered;
        // This is not left to the save, so that commands which a reload gives the rung work too.
        if (frame.rung != no_rung)
            below.was_outranked = storage_.archetype_of(slot_).ladder.rungs[below.rung].has_commands();
    }
    frame.next = mind_->top;
    mind_->top = chunk_->frames.add(frame);
    ++mind_->depth;
}

void AgentLoader::push_unentered(std::uint32_t state, std::uint8_t rung) {
    push(Frame{.rung = rung, .type = static_cast<std::uint16_t>(state)});
}

bool AgentLoader::place_frame(SavedFrame& saved) {
    const auto drop = [&](std::string_view reason) {
        fields_.note("State", saved.name, cat(reason, ", and is dropped"));
        return false;
    };
    const std::uint32_t state = blueprint_.find_state(saved.name, saved.kind);
    if (state == no_index)
        return drop(blueprint_.state_index.find(saved.name) == no_index ? "is gone" : "is now another kind of State");
    const Ladder& ladder = storage_.archetype_of(slot_).ladder;
    const auto rung =
        static_cast<std::uint8_t>(std::ranges::find(ladder.rungs, state, &Rung::state) - ladder.rungs.begin());
    const bool is_rung = rung < ladder.rungs.size(), at_bottom = mind_->top == no_index;
    const std::uint8_t below = at_bottom ? no_rung : chunk_->frames[mind_->top].rung;
    const bool needs_rung = ladder.has_states() && !saved.frame.is_final();
    const bool fits = at_bottom ? is_rung == needs_rung : is_rung == saved.is_rung && (!is_rung || below < rung);
    if (!fits) return drop("has another place in the ladder");
    // A rung that has been added counts as passed through.
    for (auto added = static_cast<std::uint8_t>(at_bottom ? 0 : below + 1); is_rung && added < rung; ++added) {
        fields_.note("rung", blueprint_.states[ladder.rungs[added].state]->name, "is new, and is added to the stack");
        push_unentered(ladder.rungs[added].state, added);
    }
    Frame& frame = saved.frame;
    frame.type = static_cast<std::uint16_t>(state);
    frame.rung = is_rung ? rung : no_rung;
    if (frame.watch == Watch::rung && !at_bottom)
        frame.watched_index = below != no_rung ? below : chunk_->frames[mind_->top].watched_index;
    if (saved.payload) frame.payload = chunk_->messages.add({.message = *saved.payload});
    const auto record = fields_.inside(saved.record);
    const bool restored = !frame.entered || blueprint_.states[state]->load(fields_, blueprint_, *chunk_, frame);
    if (!restored) {
        blueprint_.states[state]->release(*chunk_, frame);
        frame = Frame{.payload = frame.payload,
                      .rung = frame.rung,
                      .type = frame.type,
                      .watched_index = frame.watched_index,
                      .watch = frame.watch};
    }
    push(frame);
    return restored;
}

void AgentLoader::load_faculties() {
    mind_->faculties = chunk_->faculties.add({});
    Faculties& faculties = chunk_->faculties[mind_->faculties];
    fields_.record(faculties);
    FieldReader::require(faculties.alert_level >= 0 && faculties.barred_rung != 0, "alert level");
    transfer_lists(fields_, *chunk_, faculties);
    chunk_->signals.each(faculties.signals, [](const PendingSignal& signal) {
        FieldReader::require(signal.message.position || signal.signal >= Signal::broadcast, "signal's position");
    });
    load_last_uses(faculties);
    for (const bool ended : {false, true})
        for (std::uint32_t left = fields_.count("tasks", Mind::max_tasks); left > 0; --left)
            load_task(faculties, ended);
}

void AgentLoader::load_last_uses(Faculties& faculties) {
    for (std::uint32_t left = fields_.count("history"); left > 0; --left) {
        const std::uint32_t state = blueprint_.state_index.find(fields_.next<Symbol>());
        const auto part = fields_.next<Symbol>();
        LastUse use{.state = static_cast<std::uint16_t>(state),
                    .part = state == no_index ? no_index : blueprint_.states[state]->part_with_cooldown(part)};
        fields_.time("last use", use.time);
        if (use.part != no_index) chunk_->last_uses.push_back(faculties.last_uses, chunk_->last_uses.add(use));
    }
}

void AgentLoader::load_task(Faculties& faculties, bool ended) {
    TaskNode task;
    fields_.record(task);
    const std::uint32_t lane = blueprint_.lanes.find(fields_.next<Symbol>());
    const auto owner = fields_.next<std::uint32_t>();
    const bool on_host = fields_.next<bool>(),
               owned = owner < kept_frames_.size() && chunk_->frames[kept_frames_[owner]].entered;
    task.factory = blueprint_.task_factory.find(task.name);
    task.lane = static_cast<std::uint8_t>(lane == no_index ? 0 : lane);
    const bool fits = owned && lane != no_index && on_host == (task.factory == no_index);
    const bool goes_on = chunk_->objects.load(fields_, blueprint_.factories, task.name,
                                              fits && !ended ? task.factory : no_index, task.object) &&
                         fits;
    if (!ended && !goes_on) {
        fields_.note("task", task.name, "is cancelled");
        task.outcome = TaskOutcome::cancelled;
        if (on_host && task.started)
            simulation_.outbox().commands.add({.agent = storage_.agents.id(slot_),
                                               .key = storage_.agents.keys[slot_],
                                               .name = task.name,
                                               .text = task.text,
                                               .task = task.id,
                                               .kind = CommandKind::task_cancel,
                                               .lane = static_cast<std::uint8_t>(lane == no_index ? 0 : lane + 1)});
    }
    if (!owned) return;
    task.owner = kept_frames_[owner];
    chunk_->tasks.push_back(ended || !goes_on ? faculties.ended_tasks : faculties.tasks, chunk_->tasks.add(task));
    ++faculties.task_count;
}

void AgentLoader::mend(Slot slot, bool is_import) {
    select(slot);
    mend_blackboard();
    mend_claims(is_import);
    mend_enemy_stance();
    const Archetype& archetype = storage_.archetype_of(slot_);
    const Ladder& ladder = archetype.ladder;
    if (mind_->top == no_index && archetype.first_state != no_index)
        push_unentered(archetype.first_state, ladder.has_states() ? 0 : no_rung);
    Thinker& thinker = simulation_.thinker();
    thinker.begin(slot_, words::host.symbol);
    const auto needs_faculties = [&](const Frame& frame) {
        return frame.entered && storage_.type_of(frame).needs_faculties();
    };
    if (mind_->faculties == no_index && (archetype.has_memory() || mind_->is_supervised || mind_->has_open_claims ||
                                         chunk_->frames.find({mind_->top}, needs_faculties) != no_index))
        thinker.own().make_home();
    if (Faculties* faculties = storage_.faculties_of(slot_)) {
        const auto index =
            static_cast<std::uint8_t>(std::min<std::size_t>(faculties->alert_index, ladder.rungs.size() - 1));
        const double level = faculties->alert_level;
        const bool agrees =
            index == faculties->alert_index && level >= ladder.threshold(index) - ladder.hysteresis &&
            (index + 1U == ladder.rungs.size() ? level <= ladder.maximum : level < ladder.threshold(index + 1U)) &&
            (index < ladder.enemy_rung || faculties->memory.enemy != AgentId::none);
        faculties->alert_index = index;
        storage_.agents.alert_levels[slot_] = static_cast<float>(level);
        if (!agrees) thinker.alert().write_level(level);
        const Rung& rung = ladder.rungs[faculties->alert_index];
        if (std::abs(faculties->decay_time - rung.decay_time) > rung.decay_fuzz)
            faculties->decay_time = rung.decay_time;
    }
    thinker.end_without_hooks();
}

} // namespace mindstack::persist
