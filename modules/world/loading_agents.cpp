module mindstack.world;

import mindstack.std;
import :loader;
import :save_format;

namespace mindstack::save {
namespace {

/// The State of that name and kind, or `no_index`.
std::uint32_t find_state(const Blueprint& blueprint, Symbol name, StateKind kind) {
    const std::uint32_t state = blueprint.state_index.find(name);
    return state != no_index && blueprint.states[state]->kind == kind ? state : no_index;
}

std::uint32_t find_behaviour(const StateType& type, Symbol name) {
    const auto& behaviours = static_cast<const Brain&>(type).behaviours;
    const auto found = std::ranges::find(behaviours, name, &Brain::Actions::name);
    return found == behaviours.end() ? no_index : static_cast<std::uint32_t>(found - behaviours.begin());
}

} // namespace

AgentLoader::AgentLoader(Simulation& simulation, FieldReader& fields, const NameList& saved_values)
    : simulation_(simulation), storage_(simulation.storage), blueprint_(simulation.storage.blueprint), fields_(fields),
      saved_values_(saved_values) {}

void AgentLoader::note(std::string_view kind, Symbol name, std::string_view fate) {
    ++notes_[cat(kind, " '", storage_.names.text(name), "' ", fate)];
}

LoadReport AgentLoader::finish() {
    for (const Slot slot : loaded_) mend(slot);
    LoadReport report = totals_;
    report.agents = loaded_.size();
    for (const auto& [text, times] : notes_)
        report.notes.push_back(cat(text, " (", times, times == 1 ? " time)" : " times)"));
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
    if (archetype == no_index) note("archetype", name, "is gone: the agent stays, without a Mind");
    mind_->archetype = static_cast<std::uint16_t>(archetype == no_index ? 0 : archetype);
    ++storage_.head_counts[mind_->archetype];
    loaded_.push_back(slot);

    load_columns(storage_.archetype_of(slot));
    transfer(fields_, *mind_);
    std::optional<double> interval;
    optional(fields_, "think interval", interval);
    mind_->interval = interval.value_or(storage_.archetype_of(slot).think_interval);
    mind_->has_host_interval = interval.has_value();
    FieldReader::require(mind_->interval >= 0, "think interval");
    fields_.list("inbox", chunk_->messages, mind_->inbox, largest_inbox);
    mind_->inbox_count = static_cast<std::uint8_t>(chunk_->messages.count(mind_->inbox));
    load_stack();
    if (fields_.next<bool>()) load_faculties();
}

void AgentLoader::load_columns(const Archetype& archetype) {
    Population& agents = storage_.agents;
    fields_.field("position", agents.positions[slot_]);
    fields_.field("facing", agents.facings[slot_]);
    fields_.field("light", agents.lights[slot_]);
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
    fields_.choice("State's kind", saved.kind, StateKind::flow);
    saved.is_rung = fields_.next<bool>();
    Frame& frame = saved.frame;
    frame.entered = fields_.next<bool>();
    frame.covered = fields_.next<bool>() && frame.entered;
    Watch watch{};
    fields_.choice("watches the alert", watch, Watch::rung);
    frame.watch = watch;
    frame.watched_index = fields_.next<std::uint8_t>();
    fields_.time("State's time", frame.time);
    if (fields_.next<bool>()) transfer(fields_, saved.payload.emplace());
    saved.record = fields_.in.read_record();
    return saved;
}

void AgentLoader::load_stack() {
    kept_frames_.clear();
    bool whole = mind_->archetype != 0;
    const std::uint32_t depth = fields_.count("stack", Mind::max_depth + Ladder::max_rungs);
    for (std::uint32_t read = 0; read < depth; ++read) {
        SavedFrame saved = read_frame();
        if (!whole) note("State", saved.name, "is dropped, as its archetype or a State below it was");
        whole = whole && place_frame(saved);
        if (whole) kept_frames_.push_back(mind_->top);
        ++(whole ? totals_.states_kept : totals_.states_dropped);
    }
}

void AgentLoader::push(Frame frame) {
    if (mind_->top != no_index) {
        Frame& below = chunk_->frames[mind_->top];
        below.covered = below.entered;
    }
    frame.next = mind_->top;
    mind_->top = chunk_->frames.add(frame);
    ++mind_->depth;
}

void AgentLoader::push_unentered(std::uint32_t state, std::uint8_t rung) {
    push(Frame{.type = static_cast<std::uint16_t>(state), .rung = rung});
}

bool AgentLoader::place_frame(SavedFrame& saved) {
    const auto drop = [&](std::string_view reason) {
        note("State", saved.name, cat(reason, ", and is dropped"));
        return false;
    };
    const std::uint32_t state = find_state(blueprint_, saved.name, saved.kind);
    if (state == no_index)
        return drop(blueprint_.state_index.find(saved.name) == no_index ? "is gone" : "is now another kind of State");
    const Ladder& ladder = storage_.archetype_of(slot_).ladder;
    const auto rung =
        static_cast<std::uint8_t>(std::ranges::find(ladder.rungs, state, &Rung::state) - ladder.rungs.begin());
    const bool is_rung = rung < ladder.rungs.size(), at_bottom = mind_->top == no_index;
    const std::uint8_t below = at_bottom ? no_rung : chunk_->frames[mind_->top].rung;
    const bool fits =
        at_bottom ? is_rung == ladder.has_states() : is_rung == saved.is_rung && (!is_rung || below < rung);
    if (!fits) return drop("has another place in the ladder");
    // A rung that has been added counts as passed through.
    for (auto added = static_cast<std::uint8_t>(at_bottom ? 0 : below + 1); is_rung && added < rung; ++added) {
        note("rung", blueprint_.states[ladder.rungs[added].state]->name, "is new, and is added to the stack");
        push_unentered(ladder.rungs[added].state, added);
    }
    Frame& frame = saved.frame;
    frame.type = static_cast<std::uint16_t>(state);
    frame.rung = is_rung ? rung : no_rung;
    if (frame.watch == Watch::rung && !at_bottom)
        frame.watched_index = below != no_rung ? below : chunk_->frames[mind_->top].watched_index;
    if (saved.payload) frame.payload = chunk_->messages.add({.message = *saved.payload});
    const bool restored = !frame.entered || load_record(*blueprint_.states[state], saved.record, frame);
    if (!restored) {
        blueprint_.states[state]->release(*chunk_, frame);
        frame = Frame{.payload = frame.payload,
                      .type = frame.type,
                      .rung = frame.rung,
                      .watched_index = frame.watched_index,
                      .watch = frame.watch};
    }
    push(frame);
    return restored;
}

bool AgentLoader::load_record(const StateType& type, Reader record, Frame& frame) {
    FieldReader fields(record);
    if (type.kind == StateKind::machine) return load_machine(fields, frame);
    if (type.kind == StateKind::code)
        return load_object(record, type.name, static_cast<const CodeState&>(type).factory, frame.place);
    const auto activity = fields.next<Symbol>();
    frame.place = type.kind == StateKind::flow ? blueprint_.state_index.find(activity) : find_behaviour(type, activity);
    if (activity && frame.place == no_index && type.kind == StateKind::brain)
        note("behaviour", activity, "is gone, so its Brain chooses again");
    return true;
}

bool AgentLoader::load_machine(FieldReader& record, Frame& frame) {
    bool found = true;
    const auto read_place = [&](std::uint16_t& machine, std::uint32_t& place) {
        const auto name = record.next<Symbol>(), state = record.next<Symbol>();
        const bool existed = record.next<bool>();
        const std::uint32_t index = find_state(blueprint_, name, StateKind::machine);
        if (index == no_index) {
            note("machine", name, "is gone, so its Machine starts again");
            found = false;
            return;
        }
        const Machine& type = machine_at(blueprint_, index);
        machine = static_cast<std::uint16_t>(index);
        place = type.state_index.find(state);
        if (place != no_index) return;
        const auto namesake = std::ranges::find(*type.states, state, &MachineState::name);
        place = static_cast<std::uint32_t>(namesake - type.states->begin());
        if (!existed && namesake != type.states->end()) return;
        note("state", state, cat("of ", storage_.names.text(name), " is gone, so its Machine starts again"));
        found = false;
    };
    frame.sleeps = true;
    read_place(frame.machine, frame.place);
    List suspended;
    frame.depth = static_cast<std::uint8_t>(record.count("machine stack", Machine::max_suspended));
    for (std::uint32_t left = frame.depth; left > 0; --left) {
        SuspendedMachine below;
        read_place(below.machine, below.state);
        record.list("suspended inbox", chunk_->messages, below.inbox, largest_inbox);
        chunk_->machines.push_back(suspended, chunk_->machines.add(below));
    }
    frame.suspended = suspended.first;
    return found;
}

bool AgentLoader::load_object(Reader& from, Symbol name, std::uint32_t factory, std::uint32_t& object) {
    if (!from.next<bool>()) return true;
    Reader record = from.read_record();
    if (factory == no_index) return false;
    ObjectPool& objects = chunk_->objects_of(blueprint_, factory);
    try {
        object = objects.create();
        objects[object]->restore(record);
        return true;
    } catch (...) {
        note("the code of", name, cat("could not restore itself, and its progress is dropped: ", describe_exception()));
        if (object != no_index) objects.destroy(std::exchange(object, no_index));
        return false;
    }
}

void AgentLoader::load_faculties() {
    mind_->faculties = chunk_->faculties.add({});
    Faculties& faculties = chunk_->faculties[mind_->faculties];
    transfer(fields_, faculties);
    FieldReader::require(faculties.alert_level >= 0 && faculties.barred_rung != 0, "alert level");
    transfer_lists(fields_, *chunk_, faculties);
    chunk_->signals.each(faculties.signals, [](const PendingSignal& signal) {
        FieldReader::require(signal.message.position || signal.signal >= Signal::broadcast, "signal's position");
    });
    load_history(faculties);
    for (const bool ended : {false, true})
        for (std::uint32_t left = fields_.count("tasks", Mind::max_tasks); left > 0; --left)
            load_task(faculties, ended);
}

void AgentLoader::load_history(Faculties& faculties) {
    for (std::uint32_t left = fields_.count("history"); left > 0; --left) {
        const std::uint32_t brain = find_state(blueprint_, fields_.next<Symbol>(), StateKind::brain);
        const auto name = fields_.next<Symbol>();
        LastUse use{.brain = static_cast<std::uint16_t>(brain),
                    .behaviour = brain == no_index ? no_index : find_behaviour(*blueprint_.states[brain], name)};
        fields_.time("last use", use.time);
        if (use.behaviour != no_index &&
            static_cast<const Brain&>(*blueprint_.states[brain]).compiled.behaviours[use.behaviour].history_index !=
                no_index)
            chunk_->last_uses.push_back(faculties.last_uses, chunk_->last_uses.add(use));
    }
}

void AgentLoader::load_task(Faculties& faculties, bool ended) {
    TaskNode task;
    transfer(fields_, task);
    const std::uint32_t lane = blueprint_.lanes.find(fields_.next<Symbol>());
    const auto owner = fields_.next<std::uint32_t>();
    const bool on_host = fields_.next<bool>(),
               owned = owner < kept_frames_.size() && chunk_->frames[kept_frames_[owner]].entered;
    task.factory = blueprint_.task_factory.find(task.name);
    task.lane = static_cast<std::uint8_t>(lane == no_index ? 0 : lane);
    const bool fits = owned && lane != no_index && on_host == (task.factory == no_index);
    const bool goes_on =
        load_object(fields_.in, task.name, fits && !ended ? task.factory : no_index, task.object) && fits;
    if (!ended && !goes_on) {
        note("task", task.name, "is cancelled");
        task.outcome = TaskOutcome::cancelled;
        if (on_host && task.started)
            simulation_.outbox().commands.add({.agent = storage_.agents.id(slot_),
                                               .key = storage_.agents.keys[slot_],
                                               .name = task.name,
                                               .text = task.text,
                                               .task = task.id,
                                               .kind = CommandKind::task_cancel});
    }
    if (!owned) return;
    task.owner = kept_frames_[owner];
    chunk_->tasks.push_back(ended || !goes_on ? faculties.ended_tasks : faculties.tasks, chunk_->tasks.add(task));
    ++faculties.task_count;
}

void AgentLoader::mend(Slot slot) {
    select(slot);
    const Archetype& archetype = storage_.archetype_of(slot_);
    const Ladder& ladder = archetype.ladder;
    if (mind_->top == no_index && archetype.first_state != no_index)
        push_unentered(archetype.first_state, ladder.has_states() ? 0 : no_rung);
    Thinker& thinker = simulation_.thinker();
    thinker.begin(slot_, words::host.symbol);
    const auto is_brain = [&](const Frame& frame) {
        return frame.entered && blueprint_.states[frame.type]->kind == StateKind::brain;
    };
    if (mind_->faculties == no_index &&
        (archetype.has_memory() || chunk_->frames.find({mind_->top}, is_brain) != no_index))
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

} // namespace mindstack::save
