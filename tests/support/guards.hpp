#pragma once

#include "support/stage.hpp"

/// A five-rung ladder of scripted States, and the archetype `sentry` that climbs it.
struct Guards : Stage {
    static constexpr const char* all_rungs = "Idle, Suspicious, Searching, AgitatedSearching, Combat";

    Guards() {
        for (const char* name : {"Idle", "Suspicious", "Searching", "AgitatedSearching", "Combat", "Flee"})
            script(name);
        define(R"(
            ladders = { five = { maximum = 46; rungs = (
                { state = Idle; decay_time = 6; },
                { state = Suspicious; threshold = 6; decay_time = 4; grace_time = 2; grace_fraction = 1.2; grace_count = 2; },
                { state = Searching; threshold = 10; decay_time = 8; },
                { state = AgitatedSearching; threshold = 18; decay_time = 5; },
                { state = Combat; threshold = 23; decay_time = 4; needs_enemy = true; }); }; };
            stimuli = { corpse = { weight = 40; raise_to = 20; once = true; }; ajar = { weight = 20; raise_to = 7; delay = 1; };
                        bump = { weight = 40; add = 25; makes_enemy = true; }; };
            factions = { watch = { enemies = (thieves); }; };
            archetypes = { sentry = { ladder = five; faction = watch; watched_tags = (Player); sight = { range = 40; }; hearing = {};
                                      interrupts = { KNOCKED_OUT = Flee; }; }; };)");
    }

    AgentId spawn_player(Vec3 position) { return world->spawn({}, {.position = position, .tags = {"Player"}}); }
};
