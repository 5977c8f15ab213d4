module mindstack.navigation;

import mindstack.std;

namespace mindstack {
namespace {

/// One agent's route, to read.
class Route {
public:
    Route(const Storage& storage, Slot slot)
        : storage_(storage), chunk_(storage.chunk_of(slot)), faculties_(storage.faculties_of(slot)), slot_(slot),
          size_(faculties_ == nullptr ? 0 : chunk_.waypoints.count(faculties_->route)) {}

    bool empty() const { return size_ == 0; }
    /// The legs of one round. On a route that turns back, each point but the two ends is passed twice.
    std::uint32_t legs() const { return faculties_->progress.turns_back && size_ > 2 ? 2 * size_ - 2 : size_; }
    std::uint32_t leg() const { return faculties_->progress.leg < legs() ? faculties_->progress.leg : nearest(); }
    std::uint32_t point_of(std::uint32_t leg) const { return leg < size_ ? leg : legs() - leg; }
    float distance_to(Vec3 place) const { return distance(place, storage_.agents.positions[slot_]); }

    std::uint32_t nearest() const {
        std::pair<float, std::uint32_t> best{std::numeric_limits<float>::infinity(), 0};
        std::uint32_t index = 0;
        chunk_.waypoints.each(faculties_->route, [&](const RoutePoint& point) {
            best = std::min(best, std::pair(distance_to(point.position), index++));
        });
        return best.second;
    }

    WaypointInfo at(std::uint32_t index) const {
        std::uint32_t node = faculties_->route.first;
        for (std::uint32_t passed = 0; passed < index; ++passed) node = chunk_.waypoints[node].next;
        return with_stop(index, chunk_.waypoints[node].position);
    }

    WaypointInfo with_stop(std::uint32_t index, Vec3 position) const {
        const std::span<const Stop> stops = chunk_.stops.of(slot_);
        const auto stop = std::ranges::lower_bound(stops, index, {}, &Stop::point);
        if (stop == stops.end() || stop->point != index) return {.position = position};
        Name action = stop->action;
        action.text = storage_.names.text(stop->action);
        return {position, stop->wait, stop->facing, action};
    }

private:
    const Storage& storage_;
    const Chunk& chunk_;
    const Faculties* faculties_;
    Slot slot_;
    std::uint32_t size_;
};

void clear_route(Thinker& thinker, bool turns_back) {
    thinker.chunk().waypoints.clear(thinker.faculties().route);
    thinker.chunk().stops.clear(thinker.slot());
    thinker.faculties().progress = {.turns_back = turns_back};
}

void add_point(Thinker& thinker, Vec3 position) {
    Pool<RoutePoint>& points = thinker.chunk().waypoints;
    points.push_back(thinker.faculties().route, points.add({.position = position}));
}

/// Goes on by so many legs.
std::optional<WaypointInfo> advance(Thinker& thinker, std::uint32_t legs) {
    const Route route(thinker.storage(), thinker.slot());
    if (route.empty()) return std::nullopt;
    const std::uint32_t leg = (route.leg() + legs) % route.legs();
    thinker.faculties().progress.leg = static_cast<std::uint16_t>(leg);
    thinker.own().note_change();
    return route.at(route.point_of(leg));
}

} // namespace

void set_route(Thinker& thinker, std::span<const Vec3> points) {
    clear_route(thinker, false);
    for (const Vec3 point : points) add_point(thinker, point);
}

void set_waypoints(Thinker& thinker, std::span<const WaypointInfo> waypoints, bool turns_back) {
    clear_route(thinker, turns_back);
    for (std::uint32_t index = 0; index < waypoints.size(); ++index) {
        const auto& [position, wait, facing, action] = waypoints[index];
        add_point(thinker, position);
        if (wait || facing || action)
            thinker.chunk().stops.push_back(
                thinker.slot(), {index, wait, facing ? std::optional(normalized(*facing)) : facing, action.symbol});
    }
}

std::vector<WaypointInfo> waypoints_of(const Storage& storage, Slot slot) {
    const Route route(storage, slot);
    std::vector<Vec3> points;
    storage.read_route(slot, points);
    std::vector<WaypointInfo> waypoints(points.size());
    for (std::uint32_t index = 0; index < points.size(); ++index)
        waypoints[index] = route.with_stop(index, points[index]);
    return waypoints;
}

std::optional<std::uint32_t> waypoint_index_of(const Storage& storage, Slot slot) {
    const Route route(storage, slot);
    return route.empty() ? std::nullopt : std::optional(route.point_of(route.leg()));
}

std::optional<WaypointInfo> waypoint_of(const Storage& storage, Slot slot) {
    const Route route(storage, slot);
    return route.empty() ? std::nullopt : std::optional(route.at(route.point_of(route.leg())));
}

std::optional<WaypointInfo> take_waypoint(Thinker& thinker) { return advance(thinker, 0); }
void pass_waypoint(Thinker& thinker) { advance(thinker, 1); }

std::optional<WaypointInfo> next_waypoint(Thinker& thinker) {
    const Route route(thinker.storage(), thinker.slot());
    if (route.empty()) return std::nullopt;
    const float to_own = route.distance_to(route.at(route.point_of(route.leg())).position);
    // A host that stops short of the point may stop nearer to another.
    constexpr float arrived = 2;
    const float near_enough = std::max(arrived * thinker.storage().settings.units_per_metre,
                                       route.distance_to(route.at(route.nearest()).position));
    return advance(thinker, to_own <= near_enough ? 1 : 0);
}

} // namespace mindstack
