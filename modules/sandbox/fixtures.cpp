module mindstack.sandbox;

import mindstack.std;
import mindstack.core;
import :map;
import :fixtures;

namespace mindstack::sandbox {

void Fixtures::bind(std::vector<AgentId> agents) {
    agents_ = std::move(agents);
    is_light_stale_ = true;
    for (std::uint32_t at = 0; at < agents_.size(); ++at) {
        const Fixture& fixture = map_.fixtures()[at];
        const bool is_there = agents_[at] != AgentId::none;
        // The map may have changed since a save.
        if (is_there && world_.position(agents_[at]) != fixture.place) world_.set_position(agents_[at], fixture.place);
        if (fixture.kind == FixtureKind::door) map_.set_active(at, is_there && !world_.has_tag(agents_[at], tag::open));
    }
}

void Fixtures::note_body(Vec3 place) {
    if (const std::uint32_t fixture = map_.fixture_at(place); fixture != no_index) occupied_.push_back(fixture);
}

bool Fixtures::is_lit(std::uint32_t lamp) const {
    return agents_[lamp] != AgentId::none && !world_.has_tag(agents_[lamp], tag::dark);
}

void Fixtures::tend_door(std::uint32_t door) {
    if (agents_[door] == AgentId::none) return;
    const bool is_open = world_.has_tag(agents_[door], tag::ajar) || std::ranges::count(occupied_, door) != 0;
    if (is_open != map_.fixtures()[door].is_active) return;
    map_.set_active(door, !is_open);
    world_.set_tag(agents_[door], tag::open, is_open);
}

void Fixtures::tend() {
    const std::span<const Fixture> fixtures = map_.fixtures();
    bool has_light_changed = std::exchange(is_light_stale_, false);
    for (std::uint32_t at = 0; at < agents_.size(); ++at) {
        if (fixtures[at].kind == FixtureKind::door) tend_door(at);
        if (fixtures[at].kind != FixtureKind::lamp || is_lit(at) == fixtures[at].is_active) continue;
        map_.set_active(at, !fixtures[at].is_active);
        has_light_changed = true;
    }
    occupied_.clear();
    for (std::size_t at = 0; at < agents_.size() && has_light_changed; ++at)
        if (agents_[at] != AgentId::none) world_.set_light(agents_[at], map_.light_at(fixtures[at].place));
}

} // namespace mindstack::sandbox
