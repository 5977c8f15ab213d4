module mindstack.senses;

import mindstack.std;

namespace mindstack {
namespace {

using Cell = std::array<std::uint64_t, 3>;

/// `scale` is in cells for each unit, and `shift` in cells.
Cell cell_at(Vec3 place, double scale, double shift = 0) {
    constexpr double farthest = 0x1p30;
    const auto along = [&](float coordinate) {
        const double cells = std::clamp(coordinate * scale, -farthest, farthest);
        return static_cast<std::uint64_t>(static_cast<std::int64_t>(cells + shift + 2 * farthest));
    };
    return {along(place.x), along(place.y), along(place.z)};
}

/// The number of buckets is a power of two.
std::size_t bucket_of(const Cell& cell, std::size_t buckets) {
    return ((cell[0] * 0x9e3779b97f4a7c15 + cell[1] * 0xc2b2ae3d27d4eb4f + cell[2] * 0x165667b19e3779f9) >> 32) &
           (buckets - 1);
}

/// Calls `visit(bucket)` for the eight cells that lie within half a cell of the place.
template <class Visitor>
void each_bucket_in_reach(Vec3 place, double scale, std::size_t buckets, Visitor visit) {
    const Cell low = cell_at(place, scale, -0.5);
    for (std::uint64_t corner = 0; corner < 8; ++corner)
        visit(bucket_of({low[0] + (corner & 1), low[1] + (corner >> 1 & 1), low[2] + (corner >> 2)}, buckets));
}

} // namespace

void Lookers::add(const Lookers& others) {
    count += others.count;
    for (std::size_t faction = 0; faction < factions.size(); ++faction) factions[faction] |= others.factions[faction];
}

void Conspicuous::Table::build(std::span<const Member> members) {
    // Cells are a little over two radii wide, which covers all rounding.
    scale = 1 / (2.01 * radius);
    const std::size_t buckets = std::bit_ceil(16 * members.size());
    starts.assign(buckets + 1, 0);
    for (const Member& member : members)
        each_bucket_in_reach(member.position, scale, buckets, [&](std::size_t bucket) { ++starts[bucket]; });
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts) start = total += start;
    entries.resize(total);
    // Each bucket is filled from its end, which leaves its start behind.
    for (const Member& member : members)
        each_bucket_in_reach(member.position, scale, buckets,
                             [&](std::size_t bucket) { entries[--starts[bucket]] = member; });
}

inline std::span<const Conspicuous::Member> Conspicuous::around(const Storage& storage, Slot looker) const {
    const float radius = storage.neighbor_rules[storage.minds[looker].archetype].radius;
    const auto table = std::ranges::find(tables_, radius, &Table::radius);
    if (table == tables_.end()) return {};
    const std::size_t bucket =
        bucket_of(cell_at(storage.agents.positions[looker], table->scale), table->starts.size() - 1);
    return {table->entries.data() + table->starts[bucket], table->entries.data() + table->starts[bucket + 1]};
}

void Conspicuous::note_interests(const Storage& storage, const Lookers& lookers) {
    tags_ = 0;
    radii_.clear();
    for (std::size_t number = 0; number < storage.head_counts.size(); ++number) {
        const Archetype& archetype = storage.blueprint.archetypes[number];
        if (storage.head_counts[number] == 0 || !serves(archetype)) continue;
        tags_ |= archetype.watched_tags | archetype.noticed_tags;
        const float radius = storage.neighbor_rules[number].radius;
        if (radius > 0 && std::ranges::count(radii_, radius) == 0) radii_.push_back(radius);
    }
    is_hostile_ = {};
    const std::size_t factions = storage.agents.schema.factions.size();
    for (std::size_t own = 0; own < factions; ++own) {
        const Stance* const stances = storage.agents.stances.data() + own * Schema::max_factions;
        for (std::size_t other = 0; other < factions && lookers.factions[own]; ++other)
            is_hostile_[other] |= stances[other] == Stance::enemy ? 1 : 0;
    }
}

bool Conspicuous::gather(const Population& agents, std::size_t most) {
    constexpr Slot run_slots = 32;
    const bool has_hostiles = std::ranges::count(is_hostile_, 1) != 0;
    const auto is_conspicuous = [&](std::uint64_t tags, std::uint8_t hostile) {
        return ((tags & tags_) | hostile) != 0;
    };
    // Most runs have nobody, and this tells so without a branch for each slot.
    const auto may_have_any = [&](Slot first) {
        const std::uint64_t* const tags = agents.tags.data() + first;
        const std::uint8_t* const factions = agents.factions.data() + first;
        std::uint64_t all_tags = 0;
        std::uint8_t any_hostile = 0;
        for (Slot at = 0; at < run_slots; ++at) all_tags |= tags[at];
        for (Slot at = 0; at < run_slots && has_hostiles; ++at) any_hostile |= is_hostile_[factions[at]];
        return is_conspicuous(all_tags, any_hostile);
    };
    members_.clear();
    landmarks_.clear();
    for (Slot first = agents.live.next(0); first < agents.slots(); first = agents.live.next(first + run_slots)) {
        const Slot end = std::min(first + run_slots, agents.slots());
        if (end - first == run_slots && !may_have_any(first)) continue;
        for (Slot slot = first; slot < end; ++slot) {
            if (!is_conspicuous(agents.tags[slot], is_hostile_[agents.factions[slot]]) || !agents.is_live(slot))
                continue;
            if ((agents.tags[slot] & landmark_bit) != 0)
                landmarks_.push_back(slot);
            else
                members_.push_back({agents.positions[slot], slot});
        }
        if (members_.size() > most) return false;
    }
    return true;
}

void Conspicuous::build_tables() {
    tables_.resize(radii_.size());
    for (std::size_t at = 0; at < radii_.size(); ++at) {
        tables_[at].radius = radii_[at];
        tables_[at].build(members_);
    }
}

bool Conspicuous::build_if_few(const Storage& storage, const Lookers& lookers) {
    // A Grid of a small World is next to free, and every looker tests every landmark that is here.
    constexpr std::size_t least_agents = 128, most_landmarks = 32;
    const Population& agents = storage.agents;
    if (lookers.count == 0 || agents.count() < least_agents) return false;
    note_interests(storage, lookers);
    // A place in a table costs about as much as eight in a Grid, or as half a list.
    const std::size_t places = std::min(agents.count() / 8, 2 * lookers.count + least_agents);
    if (!gather(agents, places / std::max<std::size_t>(radii_.size(), 1)) || landmarks_.size() > most_landmarks)
        return false;
    build_tables();
    return true;
}

void Conspicuous::build_again(const Storage& storage) {
    gather(storage.agents, Population::max_agents);
    build_tables();
}

void Conspicuous::warm(const Storage& storage, std::span<const DueAgent> agents) const {
    for (const DueAgent& agent : agents)
        if (agent.list == no_index) __builtin_prefetch(around(storage, agent.slot).data());
}

void Conspicuous::find(const Storage& storage, Slot looker, std::vector<Slot>& out) const {
    const Population& agents = storage.agents;
    const NeighborRule& rule = storage.neighbor_rules[storage.minds[looker].archetype];
    const Vec3 place = agents.positions[looker];
    const auto add_if_neighbor = [&](Slot other) {
        if (other != looker && rule.reaches(place, agents.positions[other], agents.tags[other])) out.push_back(other);
    };
    out.clear();
    for (const Member& member : around(storage, looker))
        if (is_within(place, member.position, rule.radius)) add_if_neighbor(member.slot);
    for (const Slot landmark : landmarks_) add_if_neighbor(landmark);

    // Anyone at all may be this looker's own enemy.
    if (const AgentId enemy = storage.faculties_of(looker)->memory.enemy; agents.is_alive(enemy))
        add_if_neighbor(slot_of(enemy));
    for (const Relation& relation : storage.chunk_of(looker).relations.of(looker))
        if (!relation.name && agents.is_alive(relation.other)) add_if_neighbor(slot_of(relation.other));

    if (out.size() < 2) return;
    std::ranges::sort(out);
    out.erase(std::unique(out.begin(), out.end()), out.end());
}

} // namespace mindstack
