module mindstack.agents;

import mindstack.std;
import mindstack.space;

namespace mindstack {
namespace {

/// Visits the cells of every column, those of the values too.
template <class AnyPopulation, class Visitor>
void each_vector(AnyPopulation& agents, Visitor visit) {
    columns::each([&](const auto& column) { visit(agents.*column.cells); });
    for (auto& cells : agents.values) visit(cells);
}

/// The cell that holds a key's slot, or else the empty one where it would go.
std::size_t cell_of(const Population& agents, std::uint64_t key) {
    const std::size_t mask = agents.keyed_slots.size() - 1;
    std::size_t cell = mix(key) & mask;
    while (agents.keyed_slots[cell] != no_index && agents.keys[agents.keyed_slots[cell]] != key)
        cell = (cell + 1) & mask;
    return cell;
}

void place_key(Population& agents, Slot slot) { agents.keyed_slots[cell_of(agents, agents.keys[slot])] = slot; }

/// Makes the table from the live agents' keys, with a number of cells that is a power of two.
void rehash_keys(Population& agents, std::size_t cells) {
    agents.keyed_slots.assign(std::max<std::size_t>(8, cells), no_index);
    agents.live.each([&](Slot slot) {
        if (agents.keys[slot] != 0) place_key(agents, slot);
    });
}

void add_key(Population& agents, Slot slot) {
    if (4 * ++agents.key_count > 3 * agents.keyed_slots.size()) rehash_keys(agents, 2 * agents.keyed_slots.size());
    place_key(agents, slot);
}

void remove_key(Population& agents, Slot slot) {
    const std::size_t mask = agents.keyed_slots.size() - 1, cell = cell_of(agents, agents.keys[slot]);
    agents.keyed_slots[cell] = no_index;
    --agents.key_count;
    // The keys that follow may have been pushed past this one, and must stay reachable.
    for (std::size_t next = (cell + 1) & mask; agents.keyed_slots[next] != no_index; next = (next + 1) & mask)
        place_key(agents, std::exchange(agents.keyed_slots[next], no_index));
}

} // namespace

void Lineage::retire(std::uint32_t its_generation, std::uint32_t its_serial) {
    // The difference is signed, so that counting goes on from 0 after the highest number.
    if (static_cast<std::int32_t>(its_generation - generation) > 0) generation = its_generation;
    if (static_cast<std::int32_t>(its_serial - serial) > 0) serial = its_serial;
}

Slot Population::checked_slot(AgentId agent) const {
    if (!is_alive(agent))
        throw Error(ErrorCode::stale_agent,
                    cat("agent ", static_cast<std::uint64_t>(agent), " has been removed, or is not of this World"));
    return slot_of(agent);
}

std::vector<AgentId> Population::ids() const {
    std::vector<AgentId> alive;
    alive.reserve(count());
    live.each([&](Slot slot) { alive.push_back(id(slot)); });
    return alive;
}

std::string Population::describe(AgentId agent) const {
    const std::uint64_t key = key_of(agent);
    return cat("agent ", static_cast<std::uint64_t>(agent), key != 0 ? cat(" (key ", key, ')') : "");
}

Slot Population::slot_of_key(std::uint64_t key) const {
    return key == 0 || key_count == 0 ? no_index : keyed_slots[cell_of(*this, key)];
}

StanceTable::StanceTable() : cells_(std::size_t{Schema::max_factions} * Schema::max_factions) {
    for (std::uint32_t own = 0; own < Schema::max_factions; ++own)
        cells_[own * Schema::max_factions + own] = usual(own, own);
}

std::uint32_t Population::value_column(Symbol value) {
    const std::uint32_t column = schema.value_column(value);
    if (column == values.size()) values.emplace_back(slots());
    return column;
}

void Population::set_host_stance(std::uint8_t own, std::uint8_t other, Stance stance) {
    const std::array factions_set{own, other};
    if (const auto place = std::ranges::lower_bound(host_stances, factions_set);
        place == host_stances.end() || *place != factions_set)
        host_stances.insert(place, factions_set);
    stances.set(own, other, stance);
}

void Population::reserve(std::size_t slot_count) {
    each_vector(*this, [&](auto& column) { column.reserve(slot_count); });
}

void Population::resize(std::size_t slot_count) {
    each_vector(*this, [&](auto& column) { column.resize(slot_count); });
}

Slot Population::add(std::uint64_t key) {
    const Slot slot = live.lowest_absent();
    if (slot == slots()) resize(slot + 1);
    occupy(slot, std::max(lineage.generation + 1, 1U), key);
    return slot;
}

void Population::occupy(Slot slot, std::uint32_t generation, std::uint64_t key) {
    live.insert(slot);
    columns::each([&](const auto& column) { (this->*column.cells)[slot] = column.blank; });
    for (auto& cells : values) cells[slot] = 0;
    generations[slot] = generation;
    keys[slot] = key;
    if (key != 0) add_key(*this, slot);
}

void Population::remove(Slot slot) {
    if (keys[slot] != 0) remove_key(*this, slot);
    tags[slot] = 0;
    positions[slot] = {};
    live.erase(slot);
}

bool Population::is_alive_run(std::span<const AgentId> agents) const {
    const Slot first = slot_of(agents.front());
    const auto count = static_cast<Slot>(agents.size());
    if (slot_of(agents.back()) - first != count - 1 || !live.contains_run(first, count)) return false;
    const std::uint32_t* const own = generations.data() + first;
    std::uint32_t differences = 0;
    for (Slot at = 0; at < count; ++at)
        differences |= (slot_of(agents[at]) ^ (first + at)) | (generation_of(agents[at]) ^ own[at]);
    return differences == 0;
}

void Population::trim() {
    if (live.end() < slots()) resize(live.end());
    // Making the table again goes through every live agent, so it waits until it is larger than all of them need.
    if (keyed_slots.size() > 8 * (count() + 1)) rehash_keys(*this, std::bit_ceil(2 * count()));
}

void Population::dump(Writer& out) const {
    for (const NameList* list : {&schema.tags, &schema.factions, &schema.values}) list->dump(out);
    for (std::uint32_t own = 0; own < schema.factions.size(); ++own)
        out.write_raw(stances.data() + std::size_t{own} * Schema::max_factions, schema.factions.size());
    mindstack::dump(out, host_stances);
    live.dump(out);
    out.write_raw(&lineage, sizeof lineage);
    each_vector(*this, [&](const auto& column) { dump_column(out, column); });
    mindstack::dump(out, keyed_slots);
    out.write(key_count);
}

void Population::undump(Reader& in) {
    const std::uint32_t factions_before = schema.factions.size();
    for (NameList* list : {&schema.tags, &schema.factions, &schema.values}) list->undump(in);
    const std::uint32_t known = schema.factions.size(), touched = std::max(known, factions_before);
    for (std::uint32_t own = 0; own < touched; ++own)
        for (std::uint32_t other = 0; other < touched; ++other)
            stances.set(static_cast<std::uint8_t>(own), static_cast<std::uint8_t>(other),
                        own < known && other < known ? in.next<Stance>() : StanceTable::usual(own, other));
    mindstack::undump(in, host_stances);
    values.resize(schema.values.size());
    live.undump(in);
    std::memcpy(static_cast<void*>(&lineage), in.read_raw(sizeof lineage).data(), sizeof lineage);
    resize(live.end());
    each_vector(*this, [&](auto& column) { undump_column(in, column); });
    mindstack::undump(in, keyed_slots);
    in.read(key_count);
}

void aim_row(const Population& agents, const Payload& aim, Command& row) {
    row.subject = agents.if_alive(aim.subject);
    row.subject_key = agents.key_of(row.subject);
    row.has_position = aim.position || row.subject != AgentId::none;
    if (row.has_position) row.position = aim.position ? *aim.position : agents.positions[slot_of(row.subject)];
}

} // namespace mindstack
