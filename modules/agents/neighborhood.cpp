module mindstack.agents;

import mindstack.std;
import mindstack.space;

namespace mindstack {
namespace {

/// The levels of a slot that is in no layer: it waits for one, or it is empty.
constexpr std::uint8_t loose = 0xff, absent = 0xfe;
/// So many agents are quicker to test one by one than to put in a Grid.
constexpr std::size_t few = 32;

constexpr std::size_t capacity_of(std::size_t level) { return std::size_t{256} << (3 * level); }
constexpr bool is_landmark(std::uint64_t tags) { return (tags & landmark_bit) != 0; }

/// Past an eighth of the agents, starting afresh is cheaper than following the changes.
bool are_many(std::size_t changes, const Population& agents) { return 8 * changes > agents.count(); }

/// Whether each place is less than `most` from its copy, along every axis. It has no branch, so that it is vectorised.
bool are_near(std::span<const Vec3> copies, const Vec3* places, float most) {
    const auto* const from = reinterpret_cast<const float*>(copies.data());
    const auto* const to = reinterpret_cast<const float*>(places);
    std::uint32_t far = 0;
    for (std::size_t at = 0; at < 3 * copies.size(); ++at) far += std::abs(to[at] - from[at]) < most ? 0 : 1;
    return far == 0;
}

} // namespace

Slot Neighborhood::Layer::number_of(Slot slot) const {
    const auto found = std::ranges::lower_bound(slots, slot);
    return found != slots.end() && *found == slot ? static_cast<Slot>(found - slots.begin()) : no_index;
}

Neighborhood::Neighborhood(const Population& agents, const std::vector<NeighborRule>& rules,
                           const std::vector<std::uint32_t>& head_counts)
    : agents_(agents), rules_(rules), head_counts_(head_counts), changes_(Population::max_agents) {}

void Neighborhood::note_change(Slot slot) {
    whole_is_current_.store(false, std::memory_order_relaxed);
    ++changes_;
    search_cost_ = 0;
    if (!has_layers_) return;
    loosen(slot);
    if (loose_.size() > few + 1 && are_many(loose_.size(), agents_)) drop_layers();
}

void Neighborhood::note_changes(std::span<const AgentId> agents) {
    if (are_many(agents.size(), agents_)) return note_all_changed();
    for (const AgentId agent : agents)
        if (agents_.is_alive(agent)) note_change(slot_of(agent));
}

void Neighborhood::note_moves(std::span<const AgentId> agents) {
    if (!is_crowd() || !are_many(agents.size(), agents_)) return note_changes(agents);
    if (moves_to_sit_out_ != 0) {
        --moves_to_sit_out_;
        return note_all_changed();
    }
    whole_is_current_.store(false, std::memory_order_relaxed);
    has_unchecked_moves_ = has_layers_;
    search_cost_ = 0;
}

void Neighborhood::note_all_changed() {
    whole_is_current_.store(false, std::memory_order_relaxed);
    changes_ = Population::max_agents;
    drop_layers();
}

void Neighborhood::find_all(std::span<const Slot> slots, std::span<const std::uint16_t> rule_of,
                            std::size_t entry_limit, Jobs& jobs, NeighborLists& out) {
    update_whole(jobs);
    if (whole_.slots.empty()) return whole_.grid.find_all(slots, rule_of, rules_, entry_limit, jobs, out);
    numbers_.resize(slots.size());
    std::ranges::transform(slots, numbers_.begin(), [&](Slot slot) { return whole_.number_of(slot); });
    whole_.grid.find_all(numbers_, rule_of, rules_, entry_limit, jobs, out);
    out.translate(whole_.slots);
}

void Neighborhood::find_in_tick(Slot slot, const NeighborRule& rule, std::vector<Slot>& out) {
    if (!whole_is_current_.load(std::memory_order_acquire)) {
        const std::lock_guard lock(tick_mutex_);
        if (is_crowd()) return find(agents_.positions[slot], slot, rule, out);
        Jobs alone;
        update_whole(alone);
    }
    find_in_whole(agents_.positions[slot], slot, rule, out);
}

void Neighborhood::find(Vec3 centre, Slot self, const NeighborRule& rule, std::vector<Slot>& out, Jobs* jobs) {
    Jobs alone;
    if (is_whole_quicker(rule)) {
        update_whole(jobs != nullptr ? *jobs : alone);
        return find_in_whole(centre, self, rule, out);
    }
    update_layers(jobs != nullptr ? *jobs : alone);
    find_in_layers(centre, self, rule, out);
}

bool Neighborhood::is_whole_quicker(const NeighborRule& rule) {
    if (whole_is_current_.load(std::memory_order_relaxed)) return true;
    if (has_unchecked_moves_) loosen_strays(rule);
    // Layers are slower to search, and a tick searches them on one thread, so many questions pay for the whole.
    const bool has_many_questions = search_cost_ > agents_.count();
    // Old copies cannot tell who is nearest.
    if (leeway_ != 0 && (rule.max_neighbors != 0 || has_many_questions)) sit_out_moves();
    return has_many_questions || (!has_layers_ && are_many(changes_, agents_));
}

std::span<const float> Neighborhood::radii_in_use() {
    radii_.clear();
    for (std::size_t archetype = 0; archetype < rules_.size(); ++archetype)
        if (head_counts_[archetype] != 0 && rules_[archetype].radius > 0) radii_.push_back(rules_[archetype].radius);
    std::ranges::sort(radii_);
    radii_.erase(std::unique(radii_.begin(), radii_.end()), radii_.end());
    return radii_;
}

void Neighborhood::build(Layer& layer, Jobs& jobs) {
    layer.positions.resize(layer.slots.size());
    layer.tags.resize(layer.slots.size());
    for (std::size_t number = 0; number < layer.slots.size(); ++number) {
        layer.positions[number] = agents_.positions[layer.slots[number]];
        layer.tags[number] = agents_.tags[layer.slots[number]];
    }
    layer.grid.build({layer.positions, layer.tags}, radii_in_use(), jobs);
}

void Neighborhood::update_whole(Jobs& jobs) {
    if (whole_is_current_.load(std::memory_order_relaxed)) return;
    whole_.slots.clear();
    if (agents_.is_sparse()) {
        agents_.live.each([&](Slot slot) { whole_.slots.push_back(slot); });
        build(whole_, jobs);
    } else {
        whole_.grid.build(agents_.bodies(), radii_in_use(), jobs);
    }
    changes_ = 0;
    whole_is_current_.store(true, std::memory_order_release);
}

void Neighborhood::find_in_whole(Vec3 centre, Slot self, const NeighborRule& rule, std::vector<Slot>& out) const {
    if (whole_.slots.empty()) return whole_.grid.find(centre, self, rule, out);
    whole_.grid.find(centre, whole_.number_of(self), rule, out);
    for (Slot& neighbor : out) neighbor = whole_.slots[neighbor];
}

void Neighborhood::drop_layers() {
    for (const Slot slot : loose_) level_of_[slot] = absent;
    loose_.clear();
    for (const auto& layer : layers_) layer->slots.clear();
    passed_over_ = search_cost_ = moves_outlasted_ = 0;
    leeway_ = 0;
    has_layers_ = has_unchecked_moves_ = false;
}

void Neighborhood::loosen(Slot slot) {
    if (slot >= level_of_.size()) level_of_.resize(slot + 1, absent);
    if (std::exchange(level_of_[slot], loose) != loose) loose_.push_back(slot);
}

void Neighborhood::loosen_strays_of(std::size_t level) {
    constexpr std::size_t run = 32;
    const Layer& layer = *layers_[level];
    for (std::size_t first = 0; first < layer.slots.size(); first += run) {
        const auto slots = std::span(layer.slots).subspan(first, std::min(run, layer.slots.size() - first));
        const auto copies = std::span(layer.positions).subspan(first, slots.size());
        const bool is_run = slots.back() - slots.front() == slots.size() - 1 && slots.back() < agents_.slots();
        if (is_run && are_near(copies, &agents_.positions[slots.front()], leeway_)) continue;
        for (std::size_t at = 0; at < slots.size(); ++at)
            if (level_of_[slots[at]] == level &&
                !are_near(copies.subspan(at, 1), &agents_.positions[slots[at]], leeway_))
                loosen(slots[at]);
    }
}

void Neighborhood::loosen_strays(const NeighborRule& rule) {
    has_unchecked_moves_ = false;
    if (leeway_ == 0) leeway_ = std::clamp((radii_.empty() ? rule.radius : radii_.front()) / 14, 1e-6F, 1e6F);
    const std::size_t most = loose_.size() + agents_.count() / 256;
    for (std::size_t level = 0; level < layers_.size(); ++level) loosen_strays_of(level);
    ++moves_outlasted_;
    if (loose_.size() <= most) return;
    constexpr std::uint32_t least_worthwhile = 4;
    if (moves_outlasted_ < least_worthwhile) return sit_out_moves();
    drop_layers();
}

// Layers cost more to build than the whole, so where they have not paid, they are not tried again at once.
void Neighborhood::sit_out_moves() {
    moves_to_sit_out_ = 60;
    note_all_changed();
}

void Neighborhood::update_layers(Jobs& jobs) {
    // Outdated copies are swept out once meeting them has cost about as much as that does.
    if (passed_over_ > 8 * (agents_.count() + few)) drop_layers();
    if (has_layers_ && loose_.size() <= few) return;

    gathered_.clear();
    if (!has_layers_) agents_.live.each([&](Slot slot) { gathered_.push_back(slot); });
    for (const Slot slot : loose_) {
        level_of_[slot] = absent;
        if (agents_.live.contains(slot)) gathered_.push_back(slot);
    }
    loose_.clear();
    // They go into the smallest layer that has room for them, along with all the smaller layers.
    std::uint8_t level = 0;
    for (;; ++level) {
        if (level == layers_.size()) layers_.push_back(std::make_unique<Layer>());
        for (const Slot slot : layers_[level]->slots)
            if (level_of_[slot] == level) gathered_.push_back(slot);
        layers_[level]->slots.clear();
        if (gathered_.size() <= capacity_of(level)) break;
    }
    Layer& layer = *layers_[level];
    layer.slots.assign(gathered_.begin(), gathered_.end());
    if (!std::ranges::is_sorted(layer.slots)) std::ranges::sort(layer.slots);
    if (level_of_.size() < agents_.slots()) level_of_.resize(agents_.slots(), absent);
    for (const Slot slot : layer.slots) level_of_[slot] = level;
    build(layer, jobs);
    has_layers_ = true;
}

void Neighborhood::find_in_layer(std::size_t level, Vec3 centre, Slot self, NeighborRule rule, std::vector<Slot>& out) {
    const Layer& layer = *layers_[level];
    const std::size_t wanted = rule.max_neighbors, before = out.size();
    const Slot own_number = self < level_of_.size() && level_of_[self] == level ? layer.number_of(self) : no_index;
    // Outdated copies may take the places of those that a limit keeps, and then more are asked for.
    for (;; rule.max_neighbors *= 2) {
        out.resize(before);
        layer.grid.find(centre, own_number, rule, numbers_);
        search_cost_ += numbers_.size();
        std::size_t counted = 0, outdated = 0;
        for (const Slot number : numbers_) {
            const bool is_right = level_of_[layer.slots[number]] == level;
            if (is_right) out.push_back(layer.slots[number]);
            if (wanted == 0 || is_landmark(layer.tags[number])) continue;
            ++counted;
            outdated += is_right ? 0 : 1;
        }
        passed_over_ += numbers_.size() - (out.size() - before);
        if (counted - outdated >= wanted || counted < rule.max_neighbors) return;
    }
}

void Neighborhood::find_in_moved_layer(std::size_t level, Vec3 centre, Slot self, NeighborRule rule,
                                       std::vector<Slot>& out) {
    // A cube's diagonal is a little less than this.
    constexpr float diagonal = 1.74F, rounding_margin = 1.001F;
    const Layer& layer = *layers_[level];
    NeighborRule wider = rule;
    wider.radius = rounding_margin * rule.radius + diagonal * leeway_;
    wider.landmark_radius = rounding_margin * rule.landmark_radius + diagonal * leeway_;
    layer.grid.find(centre, no_index, wider, numbers_);
    search_cost_ += numbers_.size();
    const auto first = static_cast<std::ptrdiff_t>(out.size());
    for (const Slot number : numbers_) {
        const Slot slot = layer.slots[number];
        if (level_of_[slot] != level || slot == self) continue;
        __builtin_prefetch(&agents_.positions[slot]);
        __builtin_prefetch(&agents_.tags[slot]);
        out.push_back(slot);
    }
    const auto is_too_far = [&](Slot slot) {
        return !rule.reaches(centre, agents_.positions[slot], agents_.tags[slot]);
    };
    out.erase(std::remove_if(out.begin() + first, out.end(), is_too_far), out.end());
}

void Neighborhood::find_in_layers(Vec3 centre, Slot self, const NeighborRule& rule, std::vector<Slot>& out) {
    out.clear();
    ++search_cost_;
    const auto search = leeway_ == 0 ? &Neighborhood::find_in_layer : &Neighborhood::find_in_moved_layer;
    for (std::size_t level = 0; level < layers_.size(); ++level)
        if (!layers_[level]->slots.empty()) (this->*search)(level, centre, self, rule, out);
    for (const Slot slot : loose_)
        if (slot != self && agents_.is_live(slot) && rule.reaches(centre, agents_.positions[slot], agents_.tags[slot]))
            out.push_back(slot);
    if (rule.max_neighbors == 0) return;
    const auto landmarks = std::ranges::count_if(out, [&](Slot slot) { return is_landmark(agents_.tags[slot]); });
    const std::ptrdiff_t kept = landmarks + rule.max_neighbors;
    if (kept >= out.end() - out.begin()) return;
    std::ranges::nth_element(out, out.begin() + kept, {}, [&](Slot slot) {
        return std::pair(is_landmark(agents_.tags[slot]) ? -1 : distance_squared(centre, agents_.positions[slot]),
                         slot);
    });
    out.erase(out.begin() + kept, out.end());
}

} // namespace mindstack
