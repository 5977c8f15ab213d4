module mindstack.agents;

import mindstack.std;
import mindstack.space;

namespace mindstack {
namespace {

template <class Columns, class Visitor>
void each_column(Columns& columns, Visitor visit) {
    visit(columns.generations);
    visit(columns.keys);
    visit(columns.positions);
    visit(columns.facings);
    visit(columns.tags);
    visit(columns.factions);
    visit(columns.alert_levels);
    visit(columns.lights);
    for (auto& column : columns.values) visit(column);
}

} // namespace

StanceTable::StanceTable() : cells_(Schema::max_factions * Schema::max_factions) {
    for (std::uint32_t own = 0; own < Schema::max_factions; ++own)
        cells_[own * Schema::max_factions + own] = usual(own, own);
}

Population::Population(const Schema& linked, const StanceTable& linked_stances)
    : schema(linked), stances(linked_stances), values(linked.values.size()) {}

std::uint32_t Population::value_column(Symbol value) {
    const std::uint32_t column = schema.value_column(value);
    if (column == values.size()) values.emplace_back(slots());
    return column;
}

void Population::reserve(std::size_t slot_count) {
    each_column(*this, [&](auto& column) { column.reserve(slot_count); });
}

void Population::resize(std::size_t slot_count) {
    each_column(*this, [&](auto& column) { column.resize(slot_count); });
}

Slot Population::add(std::uint64_t key) {
    Slot slot = slots();
    if (free_slots.empty()) {
        resize(slot + 1);
    } else {
        slot = free_slots.back();
        free_slots.pop_back();
    }
    generations[slot] = std::max(generations[slot] + 1, 1U);
    occupy(slot, key);
    return slot;
}

void Population::occupy(Slot slot, std::uint64_t key) {
    keys[slot] = key;
    slot_of_key.set(key, slot);
    tags[slot] = live_bit;
    factions[slot] = 0;
    alert_levels[slot] = 0;
    lights[slot] = 1;
    for (auto& column : values) column[slot] = 0;
}

void Population::remove(Slot slot) {
    slot_of_key.erase(keys[slot]);
    tags[slot] = 0;
    positions[slot] = {};
    free_slots.push_back(slot);
}

void Population::dump(Writer& out) const {
    for (const NameList* list : {&schema.tags, &schema.factions, &schema.values}) list->dump(out);
    for (std::uint32_t own = 0; own < schema.factions.size(); ++own)
        out.write_raw(stances.data() + own * Schema::max_factions, schema.factions.size());
    each_column(*this, [&](const auto& column) { mindstack::dump(out, column); });
    mindstack::dump(out, free_slots);
    slot_of_key.dump(out);
}

void Population::undump(Reader& in) {
    const std::uint32_t factions_before = schema.factions.size();
    for (NameList* list : {&schema.tags, &schema.factions, &schema.values}) list->undump(in);
    const std::uint32_t known = schema.factions.size(), touched = std::max(known, factions_before);
    for (std::uint32_t own = 0; own < touched; ++own)
        for (std::uint32_t other = 0; other < touched; ++other)
            stances.set(static_cast<std::uint8_t>(own), static_cast<std::uint8_t>(other),
                        own < known && other < known ? in.next<Stance>() : StanceTable::usual(own, other));
    values.resize(schema.values.size());
    each_column(*this, [&](auto& column) { mindstack::undump(in, column); });
    mindstack::undump(in, free_slots);
    slot_of_key.undump(in);
}

} // namespace mindstack
