#pragma once

#include "support/guards.hpp"

/// One sentry, whose senses each test gives, and a player.
struct Watch : Guards {
    AgentId guard = AgentId::none, player = AgentId::none;

    void post_sentry(const std::string& keys, Vec3 place, const Settings& settings = {}, HostOptions host = {}) {
        library.load_text("watch.plist",
                          "{ mindstack = 1; archetypes = { watcher = { like = sentry; " + keys + " }; }; }");
        guard = start(settings, std::move(host)).spawn("watcher", {.key = 1});
        player = world->spawn({}, {.position = place, .key = 2, .tags = {"Player"}});
    }
    bool sees() { return world->seen(guard) == std::vector{player}; }
    bool sees_at(Vec3 place) {
        world->set_position(player, place);
        world->tick(0.125);
        return sees();
    }
    SightObstacle obstacle() { return world->why_not_seen(guard, player).obstacle; }
};
