module mindstack.mind;

import mindstack.std;

namespace mindstack {

ObjectPool::ObjectPool(const Factory& factory) : factory_(factory) {}
ObjectPool::~ObjectPool() { clear(); }

void* ObjectPool::storage_for(std::uint32_t index) {
    constexpr std::size_t objects_per_page = 64;
    while (pages_.size() * objects_per_page <= index)
        pages_.emplace_back(objects_per_page * factory_.size + factory_.alignment);
    std::byte* const page = pages_[index / objects_per_page].data();
    const std::size_t padding = -reinterpret_cast<std::uintptr_t>(page) & (factory_.alignment - 1);
    return page + padding + index % objects_per_page * factory_.size;
}

std::uint32_t ObjectPool::create() {
    if (free_.empty()) {
        objects_.push_back(nullptr);
        free_.reserve(objects_.capacity());
        free_.push_back(static_cast<std::uint32_t>(objects_.size() - 1));
    }
    const std::uint32_t index = free_.back();
    objects_[index] = factory_.create_instance(storage_for(index));
    free_.pop_back();
    return index;
}

void ObjectPool::destroy(std::uint32_t index) {
    if (Persistent* object = std::exchange(objects_[index], nullptr)) object->~Persistent();
    free_.push_back(index);
}

void ObjectPool::clear() {
    for (Persistent* object : objects_)
        if (object != nullptr) object->~Persistent();
    objects_.clear();
    free_.clear();
}

void ObjectPool::dump(Writer& out) const {
    mindstack::dump(out, free_);
    out.write(objects_.size());
    for (const Persistent* object : objects_) {
        out.write(object != nullptr);
        if (object == nullptr) continue;
        const std::size_t record = out.begin_record();
        object->save(out);
        out.end_record(record);
    }
}

void ObjectPool::undump(Reader& in) {
    clear();
    mindstack::undump(in, free_);
    objects_.resize(in.next<std::size_t>());
    std::exception_ptr failure;
    for (std::uint32_t index = 0; index < objects_.size(); ++index) {
        if (!in.next<bool>()) continue;
        Reader record = in.read_record();
        try {
            objects_[index] = factory_.create_instance(storage_for(index));
            objects_[index]->restore(record);
        } catch (...) {
            if (!failure) failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
}

ObjectPool& Chunk::objects_of(const Blueprint& blueprint, std::uint32_t factory) {
    objects.resize(blueprint.factories.size());
    if (!objects[factory]) objects[factory] = std::make_unique<ObjectPool>(blueprint.factories[factory]);
    return *objects[factory];
}

Runtime::Runtime(const Blueprint& linked, const Settings& chosen)
    : blueprint(linked), settings(chosen), names(linked.names), agents(linked.schema, linked.stances),
      head_counts(linked.archetypes.size()) {
    for (const Archetype& archetype : blueprint.archetypes) {
        NeighborRule rule = archetype.neighbors;
        rule.radius *= settings.units_per_metre;
        rule.landmark_radius *= settings.units_per_metre;
        neighbor_rules.push_back(rule);
    }
}

bool Runtime::has_extras() const {
    for (Slot first = next_chunk(0); first < agents.slots(); first = next_chunk(first + Chunk::slots))
        if (!chunk_of(first).extras.empty()) return true;
    return false;
}

Memory Runtime::memory_of(Slot slot) const {
    const Extras* more = extras_of(slot);
    Memory memory = more == nullptr ? Memory{} : more->memory;
    memory.enemy = agents.if_alive(memory.enemy);
    memory.cause_subject = agents.if_alive(memory.cause_subject);
    return memory;
}

Message Runtime::as_known(Message message) const {
    message.sender = agents.if_alive(message.sender);
    message.subject = agents.if_alive(message.subject);
    return message;
}

std::uint64_t Runtime::seed_of(Slot slot) const {
    const std::uint64_t key = agents.keys[slot];
    return mix(mix(settings.seed) + (key != 0 ? mix(key) : static_cast<std::uint64_t>(agents.id(slot))));
}

float Runtime::seeded_phase(Slot slot) const { return static_cast<float>(mix(seed_of(slot)) >> 40) * 0x1p-24F; }

Vec3 Runtime::up() const {
    return settings.up == Axis::x ? Vec3{1, 0, 0} : settings.up == Axis::y ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
}

Vec3 Runtime::heading(double degrees) const {
    const Vec3 ahead = settings.up == Axis::x ? Vec3{0, 1, 0} : Vec3{1, 0, 0};
    if (degrees == 0) return ahead;
    return ahead * static_cast<float>(cos_degrees(degrees)) +
           cross(up(), ahead) * static_cast<float>(sin_degrees(degrees));
}

Sound Runtime::noise(Vec3 origin, float loudness, AgentId source, Symbol kind) const {
    constexpr float loudest = 300;
    loudness = std::clamp(loudness, -loudest, loudest);
    const double metres = 2.2 * power_of_two((loudness - 30) / 7.0);
    return {.signal = Signal::noise,
            .message = {{.subject = source}, kind},
            .origin = origin,
            .loudness = loudness,
            .range = static_cast<float>(metres * settings.units_per_metre)};
}

void Runtime::aim_row(Command& made, const Payload& aim) const {
    made.subject = agents.if_alive(aim.subject);
    made.subject_key = agents.key_of(made.subject);
    made.has_position = aim.position || made.subject != AgentId::none;
    if (made.has_position) made.position = aim.position ? *aim.position : agents.positions[slot_of(made.subject)];
}

Command Runtime::task_row(Slot slot, const TaskNode& task, CommandKind kind) const {
    const Payload aim{.subject = task.subject, .position = task.position};
    Command made = row(slot, task.name, task.text, task.number, &aim);
    made.task = task.id;
    made.kind = kind;
    return made;
}

void Runtime::read_route(Slot slot, std::vector<Vec3>& out) const {
    out.clear();
    if (const Extras* more = extras_of(slot))
        chunk_of(slot).waypoints.each(more->route, [&](const Waypoint& point) { out.push_back(point.position); });
}

double Runtime::next_wake(Slot slot, const Frame* top) const {
    const Mind& mind = minds[slot];
    if (top == nullptr || mind.dormant) return infinity;
    const Extras* more = extras_of(slot);
    const bool busy =
        more != nullptr && (more->task_count != 0 || !more->signals.empty() || archetype_of(slot).is_restless());
    const double needed = busy ? 0 : first_need(*top);
    if (mind.interval == 0 || mind.fresh) return needed;
    // A clock that is a sum of steps may fall just short of a time that it should meet.
    constexpr double slack = 1e-6;
    const double turn = std::floor(mind.last_think / mind.interval - mind.phase + 2 * slack) + 1;
    return std::max(needed, (turn + mind.phase - slack) * mind.interval);
}

void Runtime::update_wake_time(Slot slot) {
    const std::uint32_t top = minds[slot].top;
    wake_times[slot] = next_wake(slot, top == no_index ? nullptr : &chunk_of(slot).frames[top]);
}

void Runtime::fit_slots() {
    minds.reserve(agents.tags.capacity());
    wake_times.reserve(agents.tags.capacity());
    minds.resize(agents.slots());
    wake_times.resize(agents.slots(), infinity);
    while (chunks.size() * Chunk::slots < agents.slots()) chunks.push_back(std::make_unique<Chunk>());
}

void Runtime::free_slots(std::span<const Slot> slots) {
    if (slots.empty()) return;
    for (const Slot slot : slots) {
        agents.lineage.retire(agents.generations[slot], std::exchange(minds[slot], {}).serial);
        agents.remove(slot);
        neighborhood.note_change(slot);
    }
    agents.trim();
    fit_slots();
}

void Runtime::apply(std::vector<SelfWrite>& writes) {
    for (const SelfWrite& write : writes) {
        switch (write.column) {
        case SelfWrite::Column::value: agents.values[write.which][write.slot] = write.number; continue;
        case SelfWrite::Column::alert_level: agents.alert_levels[write.slot] = write.number; continue;
        case SelfWrite::Column::add_tags: agents.tags[write.slot] |= write.which; break;
        case SelfWrite::Column::remove_tags: agents.tags[write.slot] &= ~write.which; break;
        }
        neighborhood.note_change(write.slot);
    }
    writes.clear();
}

void Runtime::find_neighbors(Slot slot, std::vector<Slot>& out) {
    const NeighborRule& rule = neighbor_rules[minds[slot].archetype];
    if (in_think_step) return neighborhood.find_in_tick(slot, rule, out);
    neighborhood.find(agents.positions[slot], slot, rule, out);
    std::ranges::sort(out);
}

} // namespace mindstack
