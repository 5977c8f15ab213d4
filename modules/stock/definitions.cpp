module mindstack.stock;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.library;

namespace mindstack {
namespace {

constexpr std::string_view definitions = R"({
    mindstack = 1;
    ladders = {
        guard = {
            rungs = (
                { state = Idle; decay_time = 20; },
                { state = Suspicious; threshold = 6; decay_time = 6; decay_fuzz = 2;
                  grace_time = 2; grace_fraction = 1.2; grace_count = 5; },
                { state = Searching; threshold = 10; decay_time = 25; decay_fuzz = 8; grace_time = 3; grace_count = 4; },
                { state = AgitatedSearching; threshold = 18; decay_time = 40; decay_fuzz = 12;
                  grace_time = 2; grace_count = 4; },
                { state = Combat; threshold = 23; decay_time = 60; needs_enemy = yes; }
            );
        };
    };
    flows = {
        enemy = { start = Patrol; children = { Patrol = { spotted = Chase; }; Chase = { lost = Patrol; }; }; };
    };
    archetypes = {
        guard = {
            ladder = guard;
            faction = guards;
            sight = { range = 20; field_of_view = 120; };
            hearing = {};
            watched_tags = (Player);
        };
        enemy = {
            ai_type = enemy;
            sight = { range = 8; full_range = 8; field_of_view = 360; rate = 0; };
            watched_tags = (Player);
        };
    };
    stimuli = {
        body = { weight = 40; raise_to = 22.9; delay = 0.5; once = yes; };
        projectile = { weight = 40; raise_to = 22.9; };
        touch = { weight = 40; add = 23; makes_enemy = yes; };
        blood = { weight = 30; raise_to = 22.9; delay = 0.5; once = yes; };
        missing_item = { weight = 25; raise_to = 20; delay = 0.5; once = yes; };
        door = { weight = 20; raise_to = 14; delay = 0.5; };
        light = { weight = 10; raise_to = 9; delay = 0.5; };
    };
})";

/// Succeeds after as many seconds as its number says.
class Wait final : public Task {
public:
    TaskStatus think(TaskContext& ctx) override {
        // A clock that is a sum of steps may fall just short.
        constexpr double slack = 1e-9;
        return ctx.elapsed() + slack >= ctx.arguments().number ? TaskStatus::succeeded : TaskStatus::running;
    }
};

} // namespace

void install_stock(Definitions& library) {
    TaskRegistrar<Wait>(library, stock::wait.text, {.thread_safe = true, .file = std::string(stock::source_name)});
    stock::add_idle_state(library);
    stock::add_searching_states(library);
    stock::add_combat_states(library);
    stock::add_flee_state(library);
    stock::add_enemy_states(library);
    library.load_text(std::string(stock::source_name), std::string(definitions));
}

} // namespace mindstack
