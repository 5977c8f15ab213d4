module mindstack.world;

import mindstack.std;
import :save_format;

// Writing a World in its one canonical form: to save it, to hash it, or to compare it with another.
namespace mindstack::save {
namespace {

/// A field, in words.
struct Described {
    std::string label, value;
};

class Saver {
public:
    /// Without `whole`, what cannot affect the future is left out.
    Saver(const Simulation& simulation, bool whole, const IdTranslator* translator = nullptr)
        : out(translator), storage_(simulation.storage), linked_before_(simulation.host->linked_before), whole_(whole) {
    }

    static constexpr std::uint32_t version = format_version;

    Writer out;
    std::vector<Described>* described = nullptr;

    template <class T>
    void field(std::string_view label, const T& value) {
        out.write(value);
        if constexpr (std::is_same_v<T, Symbol>)
            if (whole_) used_.find_or_add(value);
        if (described != nullptr) described->push_back({std::string(label), describe(value)});
    }
    template <class T>
    void choice(std::string_view label, T value, T /*last*/) {
        field(label, value);
    }
    template <class T>
    void unbounded(std::string_view label, T value) {
        field(label, value);
    }
    void time(std::string_view label, double value) { field(label, value); }
    void faction(std::string_view label, std::uint32_t number) {
        field(label, storage_.agents.schema.factions[number]);
    }
    void text(const std::string& value) { out.write_text(value); }
    /// Folders tell of the machine that wrote the save, and are of no use on another.
    void file(const std::string& path) { out.write_text(without_folders(path)); }
    void place(Symbol where) {
        if (!whole_) return;
        const std::string_view text = without_folders(storage_.names.text(where));
        field({}, places_.add(text));
    }
    template <class Node>
    void list(std::string_view label, const Pool<Node>& pool, List nodes, std::uint32_t /*most*/ = 0) {
        count(label, pool.count(nodes));
        pool.each(nodes, [&](Node node) { transfer(*this, node); });
    }
    template <class Row>
    void rows(std::string_view label, const Backlog<Row>& backlog) {
        count(label, backlog.waiting().size());
        for (Row row : backlog.waiting()) transfer(*this, row);
    }
    void count(std::string_view label, std::size_t items) {
        out.write(static_cast<std::uint32_t>(items));
        if (described != nullptr) described->push_back({cat("the length of ", label), cat(items)});
    }

    void preamble() {
        Settings settings = storage_.settings;
        transfer(*this, settings);
        field("time", storage_.now);
        if (!whole_) return;
        const Schema& schema = storage_.agents.schema;
        for (const NameList* names : {&schema.tags, &schema.factions, &schema.values}) {
            count({}, names->size());
            for (std::uint32_t at = 0; at < names->size(); ++at) field({}, (*names)[at]);
        }
    }

    void surroundings(const Outbox& outbox) {
        FixedDraws draws = storage_.draws;
        transfer(*this, draws);
        stances();
        rows("the waiting sounds", outbox.sounds);
        if (whole_) {
            rows({}, outbox.commands);
            rows({}, outbox.queries);
            rows({}, outbox.events);
            field({}, std::uint64_t{outbox.events.dropped});
        }
        Lineage lineage = storage_.agents.lineage;
        transfer(*this, lineage);
        count("the map of slots", storage_.agents.live.words().size());
        for (const std::uint64_t word : storage_.agents.live.words()) field("slots in use", word);
    }

    /// The slot is live.
    void slot(Slot slot) {
        field("generation", storage_.agents.generations[slot]);
        field("count of tasks and queries", storage_.minds[slot].serial);
        field("key", storage_.agents.keys[slot]);
        agent(slot);
    }

    void agent(Slot slot) {
        Mind mind = storage_.minds[slot];
        const Archetype& archetype = storage_.archetype_of(slot);
        const Chunk& chunk = storage_.chunk_of(slot);
        field("archetype", archetype.name);
        columns(slot);
        transfer(*this, mind);
        // Unless the host has set it, it follows the archetype's when that is edited.
        auto interval = mind.has_host_interval ? std::optional(mind.interval) : std::nullopt;
        optional(*this, "think interval", interval);
        list("the inbox", chunk.messages, mind.inbox);
        stack_.clear();
        for (auto frame = mind.top; frame != no_index; frame = chunk.frames[frame].next)
            stack_.insert(stack_.begin(), frame);
        count("the stack", stack_.size());
        for (const std::uint32_t index : stack_) frame(chunk, chunk.frames[index]);
        field("has an alert level or tasks", mind.faculties != no_index);
        if (mind.faculties != no_index) faculties(chunk, chunk.faculties[mind.faculties]);
    }

    /// The header, the names, and then what has been written.
    std::vector<std::byte> sealed(Contents contents) {
        // A code State may hold any Symbol that was made while running.
        for (const auto& text : storage_.names.texts())
            if (const Symbol name = Symbol::of(*text);
                !storage_.blueprint.names.contains(name) && !linked_before_.contains(name))
                used_.find_or_add(name);
        std::vector<std::string_view> texts;
        for (std::uint32_t at = 0; at < used_.size(); ++at) {
            const NameTable& table = places_.contains(used_[at]) ? places_ : storage_.names;
            if (const std::string_view text = table.text(used_[at]); !text.empty()) texts.push_back(text);
        }
        std::ranges::sort(texts);
        Writer body;
        body.write(static_cast<std::uint32_t>(texts.size()));
        for (const std::string_view text : texts) body.write_text(text);
        body.write_raw(out.bytes().data(), out.bytes().size());
        Writer header;
        header.write_raw(signature.data(), signature.size());
        header.write(format_version, contents, std::uint64_t{body.bytes().size()}, checksum(body.bytes()));
        std::vector<std::byte> file(header.bytes().begin(), header.bytes().end());
        file.insert(file.end(), body.bytes().begin(), body.bytes().end());
        return file;
    }

private:
    template <class T>
    std::string describe(const T& value) const {
        if constexpr (std::is_same_v<T, Symbol>)
            return cat('\'', storage_.names.text(value), '\'');
        else if constexpr (std::is_same_v<T, Vec3>)
            return cat('(', value.x, ", ", value.y, ", ", value.z, ')');
        else if constexpr (std::is_same_v<T, bool>)
            return value ? "yes" : "no";
        else if constexpr (std::floating_point<T>)
            return cat(value);
        else
            return cat(static_cast<std::uint64_t>(value));
    }

    /// Only what the host has set, so that edits to the definitions take effect.
    void stances() {
        const NameList& factions = storage_.agents.schema.factions;
        auto changed = storage_.agents.host_stances;
        std::ranges::sort(changed, {},
                          [&](auto pair) { return std::pair(factions[pair[0]].value, factions[pair[1]].value); });
        count("the stances that the host set", changed.size());
        for (const auto& [own, other] : changed) {
            faction("faction", own);
            faction("faction", other);
            field("stance", storage_.agents.stances.of(own, other));
        }
    }

    void columns(Slot slot) {
        const Population& agents = storage_.agents;
        field("position", agents.positions[slot]);
        field("facing", agents.facings[slot]);
        field("light", agents.lights[slot]);
        faction("faction", agents.factions[slot]);
        // In order of Symbol, since the numbering depends on what a World has met.
        named_.clear();
        for (std::uint64_t bits = agents.tags[slot] & ~live_bit; bits != 0; bits &= bits - 1)
            named_.emplace_back(agents.schema.tags[static_cast<std::uint32_t>(std::countr_zero(bits))].value, 0);
        std::ranges::sort(named_);
        count("the tags", named_.size());
        for (const auto& tag : named_) field("tag", Symbol{tag.first});
        named_.clear();
        for (std::uint32_t column = 0; column < agents.values.size(); ++column)
            if (const float value = agents.values[column][slot]; std::bit_cast<std::uint32_t>(value) != 0)
                named_.emplace_back(agents.schema.values[column].value, value);
        std::ranges::sort(named_);
        count("the values that are not 0", named_.size());
        for (const auto& [name, value] : named_) {
            field("value", Symbol{name});
            field(described != nullptr ? storage_.names.text({name}) : "", value);
        }
    }

    void object(const Chunk& chunk, std::uint32_t factory, std::uint32_t index) {
        const Persistent* const code = index == no_index ? nullptr : (*chunk.objects[factory])[index];
        field("has an object", code != nullptr);
        if (code == nullptr) return;
        const std::size_t start = out.begin_record();
        code->save(out);
        out.end_record(start);
        if (described != nullptr)
            described->push_back({"the checksum of what its code saves", cat(checksum(out.bytes().subspan(start)))});
    }

    void machine_place(std::uint32_t machine, std::uint32_t place) {
        const Machine& type = machine_at(storage_.blueprint, machine);
        field("machine", type.name);
        field("machine's state", (*type.states)[place].name);
        field("machine has that state", (*type.states)[place].machine == machine);
    }

    void frame(const Chunk& chunk, const Frame& frame) {
        const StateType& type = *storage_.blueprint.states[frame.type];
        field("State", type.name);
        field("State's kind", type.kind);
        field("is a rung", frame.rung != no_rung);
        field("is entered", bool{frame.entered});
        field("is covered", bool{frame.covered});
        field("watches the alert", Watch{frame.watch});
        field("watched index", frame.watched_index);
        time(type.kind == StateKind::machine ? "next update" : "time of entry", frame.time);
        field("has a payload", frame.payload != no_index);
        if (frame.payload != no_index) {
            Message payload = chunk.messages[frame.payload].message;
            transfer(*this, payload);
        }
        const std::size_t record = out.begin_record();
        if (frame.entered) frame_record(chunk, frame, type);
        out.end_record(record);
    }

    void frame_record(const Chunk& chunk, const Frame& frame, const StateType& type) {
        const bool placed = frame.place != no_index;
        switch (type.kind) {
        case StateKind::code: return object(chunk, static_cast<const CodeState&>(type).factory, frame.place);
        case StateKind::brain:
            return field("behaviour", placed ? static_cast<const Brain&>(type).behaviours[frame.place].name : Symbol{});
        case StateKind::flow: return field("child", placed ? storage_.blueprint.states[frame.place]->name : Symbol{});
        case StateKind::machine:
            machine_place(frame.machine, frame.place);
            count("the machine stack", frame.depth);
            chunk.machines.each({frame.suspended}, [&](const SuspendedMachine& below) {
                machine_place(below.machine, below.state);
                list("a suspended inbox", chunk.messages, below.inbox);
            });
        }
    }

    void faculties(const Chunk& chunk, Faculties faculties) {
        transfer(*this, faculties);
        transfer_lists(*this, chunk, faculties);
        count("the Brain's history", chunk.last_uses.count(faculties.last_uses));
        chunk.last_uses.each(faculties.last_uses, [&](const LastUse& use) {
            const auto& brain = static_cast<const Brain&>(*storage_.blueprint.states[use.brain]);
            field("brain", brain.name);
            field("used behaviour", brain.behaviours[use.behaviour].name);
            time("last use", use.time);
        });
        for (const List tasks : {faculties.tasks, faculties.ended_tasks}) {
            count("the tasks", chunk.tasks.count(tasks));
            chunk.tasks.each(tasks, [&](TaskNode task) {
                transfer(*this, task);
                field("task's lane", storage_.blueprint.lanes[task.lane]);
                field("task's owner",
                      static_cast<std::uint32_t>(std::ranges::find(stack_, task.owner) - stack_.begin()));
                field("is a host task", task.factory == no_index);
                object(chunk, task.factory, task.object);
            });
        }
    }

    const Storage& storage_;
    const NameTable& linked_before_;
    bool whole_;
    NameList used_;
    NameTable places_;
    std::vector<std::uint32_t> stack_;
    std::vector<std::pair<std::uint64_t, float>> named_;
};

/// In a group, an agent is known by its key.
class KeysForIds final : public IdTranslator {
public:
    explicit KeysForIds(const Population& agents) : agents_(agents) {}
    AgentId agent(AgentId id) const override { return AgentId{agents_.key_of(id)}; }
    TaskId task(TaskId id) const override { return id; }

private:
    const Population& agents_;
};

/// Writes one part with both Savers, and says how the results differ, if they do.
template <class Part>
std::optional<std::string> compare(Saver& ours, Saver& theirs, Part part) {
    const auto write_both = [&] {
        for (Saver* saver : {&ours, &theirs}) {
            saver->out.clear();
            part(*saver);
        }
    };
    write_both();
    if (std::ranges::equal(ours.out.bytes(), theirs.out.bytes())) return std::nullopt;
    std::vector<Described> here, there;
    const Scoped describing_ours(ours.described, &here);
    const Scoped describing_theirs(theirs.described, &there);
    write_both();
    std::string state;
    for (std::size_t at = 0; at < std::min(here.size(), there.size()); ++at) {
        if (here[at].value != there[at].value)
            return cat(state, here[at].label, ": ", here[at].value, " here, ", there[at].value, " in the other");
        if (here[at].label == "State" || here[at].label == "task")
            state = cat(here[at].label, ' ', here[at].value, ", ");
        if (here[at].label == "has an alert level or tasks") state.clear();
    }
    return "a name whose text is not known";
}

} // namespace
} // namespace mindstack::save

namespace mindstack {

std::vector<std::byte> World::save() const {
    const Simulation& simulation = idle();
    const Scoped busy(simulation.host->busy, true);
    save::Saver saver(simulation, true);
    saver.preamble();
    saver.surroundings(simulation.outbox());
    simulation.storage.agents.live.each([&](Slot slot) { saver.slot(slot); });
    return saver.sealed(save::Contents::world);
}

void World::save_file(const std::string& path) const { write_file(path, save()); }

std::vector<std::byte> World::export_agents(std::span<const AgentId> agents) const {
    const Simulation& simulation = idle();
    const Population& population = simulation.storage.agents;
    const Scoped busy(simulation.host->busy, true);
    const save::KeysForIds translator(population);
    save::Saver saver(simulation, true, &translator);
    saver.preamble();
    saver.count({}, agents.size());
    IndexMap listed;
    for (const AgentId agent : agents) {
        const std::uint64_t key = population.keys[simulation.slot(agent)];
        if (key == 0)
            refuse_argument(
                cat(simulation.describe(agent), " has no key; give one to each agent that is to be exported"));
        if (listed.find(key) != no_index) refuse_argument(cat(simulation.describe(agent), " is listed twice"));
        listed.set(key, 0);
        saver.out.write(key);
    }
    for (const AgentId agent : agents) saver.agent(slot_of(agent));
    return saver.sealed(save::Contents::group);
}

std::uint64_t World::state_hash() const {
    const Simulation& simulation = idle();
    const Scoped busy(simulation.host->busy, true);
    save::Saver saver(simulation, false);
    saver.preamble();
    saver.surroundings(simulation.outbox());
    std::uint64_t hash = 0;
    simulation.storage.agents.live.each([&](Slot slot) {
        constexpr std::size_t fits_in_cache = 32768;
        saver.slot(slot);
        if (saver.out.bytes().size() < fits_in_cache) return;
        hash = checksum(saver.out.bytes(), hash);
        saver.out.clear();
    });
    return checksum(saver.out.bytes(), hash);
}

std::optional<std::string> World::first_difference(const World& other) const {
    const Simulation &here = idle(), &there = other.idle();
    const Scoped busy_here(here.host->busy, true);
    const Scoped busy_there(there.host->busy, true);
    save::Saver ours(here, false), theirs(there, false);
    if (const auto difference = compare(ours, theirs, [](save::Saver& saver) { saver.preamble(); }))
        return cat("the World's ", *difference);
    const SlotSet &live_here = here.storage.agents.live, &live_there = there.storage.agents.live;
    for (Slot slot = 0; (slot = std::min(live_here.next(slot), live_there.next(slot))) != no_index; ++slot) {
        const Simulation& owner = live_here.contains(slot) ? here : there;
        const auto difference = !live_here.contains(slot) ? "is alive: no here, yes in the other"
                                : !live_there.contains(slot)
                                    ? "is alive: yes here, no in the other"
                                    : compare(ours, theirs, [&](save::Saver& saver) { saver.slot(slot); });
        if (difference) return cat(owner.describe(owner.storage.agents.id(slot)), ", ", *difference);
    }
    const auto difference = compare(
        ours, theirs, [&](save::Saver& saver) { saver.surroundings((&saver == &ours ? here : there).outbox()); });
    return difference ? std::optional(cat("the World, ", *difference)) : std::nullopt;
}

} // namespace mindstack
