#include "frame_host.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace bench {
namespace {

constexpr float sight_range = 20, walking_speed = 1.4F, running_speed = 4;
/// A task that is no walk takes this long.
constexpr std::size_t task_frames = ticks_a_second / 2;
constexpr auto check = Stage::check;

Script script_for(Game::Cast cast) {
    const bool is_kit = cast == Game::Cast::kit;
    return {.kit = is_kit ? "stealth" : nullptr, .asks_queries = true, .asks_paths = is_kit};
}

template <class T>
void append(std::vector<T>& to, const std::vector<T>& more) {
    to.insert(to.end(), more.begin(), more.end());
}

} // namespace

Game::Game(Cast cast, std::size_t guards)
    : stage_(script_for(cast)), ground_(guards, sight_range), guards_(guards), walks_(guards),
      finishing_(task_frames + 1) {
    const std::size_t thieves = (guards + Ground::guards_a_thief - 1) / Ground::guards_a_thief;
    places_ = ground_.places(guards + thieves);
    facings_ = ground_.headings(guards + thieves);
    // A guard's key is one more than its place in the game's arrays.
    std::vector<std::uint64_t> keys(guards);
    std::ranges::generate(keys, [key = std::uint64_t{0}]() mutable { return ++key; });
    mst_spawn_def def;
    check(mst_spawn_def_init(&def, sizeof def));
    def.positions = places_.data();
    def.facings = facings_.data();
    def.keys = keys.data();
    agents_.resize(guards);
    check(mst_world_spawn(stage_.world(), "guard", &def, agents_.data(), guards));
    give_routes();
    append(agents_, stage_.spawn_thieves(nullptr, std::span(places_).subspan(guards), "Player"));
    if (cast == Cast::stock) {
        check(mst_world_set_think_interval(stage_.world(), agents_.data(), guards, 1.0 / stock_thinks_a_second, nullptr,
                                           0));
    } else {
        stage_.spawn(nullptr, ground_.places(guards / 10), nullptr, "HidingPlace");
        stage_.spawn(nullptr, ground_.places(guards / 20), nullptr, "Exit");
    }
}

void Game::give_routes() {
    constexpr double spread = 16;
    for (std::size_t guard = 0; guard < guards_; ++guard) {
        std::array<mst_vec3, 4> route{};
        for (mst_vec3& point : route)
            point = {places_[guard].x + static_cast<float>(spread * (ground_.fraction() - 0.5)),
                     places_[guard].y + static_cast<float>(spread * (ground_.fraction() - 0.5)), 0};
        check(mst_world_set_route(stage_.world(), agents_[guard], route.data(), route.size(), 0));
    }
}

std::vector<double> Game::play(int frames) {
    std::vector<double> seconds;
    for (; frames > 0; --frames, ++frame_) {
        move_guards();
        move_thieves();
        work_out_answers();
        const double start = now();
        const std::span<const mst_command> rows = call_library();
        seconds.push_back(now() - start);
        start_tasks(rows);
    }
    count_faults();
    return seconds;
}

void Game::count_faults() {
    mst_event event;
    for (std::size_t count = 1; count != 0;) {
        check(mst_world_drain_events(stage_.world(), &event, 1, &count));
        tally_.faults += count != 0 && event.kind != MST_EVENT_DROPPED ? 1 : 0;
    }
}

void Game::make_sound(float loudness) { noises_.push_back({{ground_.side() / 2, ground_.side() / 2, 0}, loudness, 0}); }

void Game::move_guards() {
    for (std::size_t guard = 0; guard < guards_; ++guard) {
        Walk& walk = walks_[guard];
        if (walk.task == 0) continue;
        mst_vec3& place = places_[guard];
        const float x = walk.goal.x - place.x, y = walk.goal.y - place.y, left = std::sqrt(x * x + y * y);
        const float stride = std::min(walk.speed / ticks_a_second, left);
        if (left > 0) facings_[guard] = {x / left, y / left, 0};
        place.x += facings_[guard].x * stride;
        place.y += facings_[guard].y * stride;
        if (left - stride <= walk.reach) finishing_[frame_ % finishing_.size()].push_back(std::exchange(walk.task, 0));
    }
}

void Game::move_thieves() {
    constexpr std::size_t frames_a_step = ticks_a_second / 2;
    constexpr float footstep = 40;
    for (std::size_t thief = guards_; thief < agents_.size(); ++thief) {
        mst_vec3 &place = places_[thief], &facing = facings_[thief];
        place.x += facing.x * walking_speed / ticks_a_second;
        place.y += facing.y * walking_speed / ticks_a_second;
        if (place.x < 0 || place.x > ground_.side()) facing.x = -facing.x;
        if (place.y < 0 || place.y > ground_.side()) facing.y = -facing.y;
        if ((frame_ + thief) % frames_a_step != 0) continue;
        noises_.push_back({place, footstep, agents_[thief]});
        ++tally_.footsteps;
    }
}

void Game::start_tasks(std::span<const mst_command> rows) {
    static const mst_symbol walk_to = mst_symbol_of("walkTo"), run_to = mst_symbol_of("runTo"),
                            turn_to = mst_symbol_of("turnTo");
    for (const mst_command& row : rows) {
        const std::size_t guard = row.key - 1;
        if (row.kind == MST_COMMAND_TASK_CANCEL && walks_[guard].task == row.task) walks_[guard].task = 0;
        if (row.kind != MST_COMMAND_TASK_START) continue;
        if (row.name == walk_to || row.name == run_to) {
            walks_[guard] = {row.task, row.position, row.name == run_to ? running_speed : walking_speed,
                             static_cast<float>(row.number)};
            continue;
        }
        const mst_vec3 towards{row.position.x - places_[guard].x, row.position.y - places_[guard].y, 0};
        if (row.name == turn_to && (towards.x != 0 || towards.y != 0)) facings_[guard] = towards;
        finishing_[(frame_ + task_frames) % finishing_.size()].push_back(row.task);
    }
}

/// Something stands between every other guard and thief. All sounds get through, and all paths are straight.
void Game::work_out_answers() {
    answers_.clear();
    for (const mst_query& query : queries_) {
        const bool is_sight = query.kind == MST_QUERY_SIGHT;
        answers_.push_back(is_sight && (query.agent + query.subject) % 2 == 0 ? 0 : 1);
        tally_.sight_queries += is_sight ? 1 : 0;
        tally_.sound_queries += query.kind == MST_QUERY_SOUND ? 1 : 0;
    }
}

std::span<const mst_command> Game::call_library() {
    mst_world* const world = stage_.world();
    mst_bool should_tick = 1;
    if (debugger_ != nullptr) check(mst_debugger_serve(debugger_, world, &should_tick));
    if (should_tick == 0) require(false, "the debugger has paused the game");
    check(mst_world_set_positions(world, agents_.data(), agents_.size(), places_.data(), 0));
    check(mst_world_set_facings(world, agents_.data(), agents_.size(), facings_.data(), 0));
    std::vector<mst_task>& finished = finishing_[frame_ % finishing_.size()];
    const std::uint32_t outcome = MST_OUTCOME_SUCCEEDED;
    check(mst_world_finish_tasks(world, finished.data(), finished.size(), 0, &outcome, 1));
    tally_.tasks_done += finished.size();
    finished.clear();
    if (!queries_.empty())
        check(mst_world_answer_queries(world, &queries_[0].id, sizeof(mst_query), answers_.data(), 0, queries_.size()));
    for (const Noise& noise : noises_)
        check(mst_world_make_sound(world, &noise.place, noise.loudness, noise.source, nullptr, 0));
    noises_.clear();
    stage_.tick();
    queries_ = stage_.drain_queries();
    return stage_.drain_commands();
}

} // namespace bench
