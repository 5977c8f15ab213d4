module mindstack.sandbox;

import mindstack.std;
import mindstack.core;
import :map;
import :scene;
import :parts;

// One step of a Sandbox, and the accounts that it keeps.
namespace mindstack::sandbox {
namespace {

constexpr std::pair<Name, Work> known_tasks[] = {{"walkTo", Work::walk},
                                                 {"runTo", Work::run},
                                                 {"steerTo", Work::steer},
                                                 {"turnTo", Work::turn},
                                                 {"attack", Work::attack}};
/// Those that need a subject of one kind.
constexpr std::tuple<Name, Work, FixtureKind> fixture_tasks[] = {{"inspect", Work::inspect, FixtureKind::hiding_place},
                                                                 {"close", Work::close, FixtureKind::door},
                                                                 {"relight", Work::relight, FixtureKind::lamp}};
/// Those that only take time.
constexpr Name gestures[] = {"lookAt", "rouse", "ring", "talk"};
/// Those that the sandbox has only for some subjects, with what it says of any other.
constexpr std::pair<Name, std::string_view> misuses[] = {
    {"carry", " for what is not portable"}, {"inspect", " for what is no hiding place"},
    {"close", " for what is no door"},      {"relight", " for what is no lamp"},
    {"shoot", " without a subject"},        {"bark", " without a line"}};
constexpr Name say_command = "say:", carry_task = "carry", shoot_task = "shoot", bark_task = "bark";
constexpr double bark_time = 1.5;
constexpr std::size_t longest_label = 1024, most_unserved_notes = 64;
constexpr std::string_view stranger = "newcomer";

/// To the microsecond, which hides the error that a sum of ticks gathers.
double rounded(double seconds) { return std::floor(seconds * 1e6 + 0.5) / 1e6; }

/// For a Recorder or a Monitor.
void draw_map(const Map& map, auto& recorder) {
    if (map.is_open_space()) return;
    recorder.set_map(map.floors().front(), map.tile_size(), {}, map.own_light(0));
    for (std::size_t floor = 1; floor < map.floors().size(); ++floor)
        recorder.add_floor(map.floors()[floor], static_cast<float>(floor) * map.storey_height(), map.own_light(floor));
    if (!map.fixtures().empty()) recorder.set_lamp_radius(map.lamp_radius());
}

} // namespace

Stage::Stage(const Library& library, const std::string& scene_name, const SandboxOptions& options,
             std::optional<std::span<const std::byte>> saved_world)
    : scene(read_scene(library, scene_name)),
      world(saved_world ? World::load(library, *saved_world, host_options(options.threads))
                        : World(library, {.seed = options.seed, .rules = scene.rules}, host_options(options.threads))),
      narrator(scene, options.narrate), random_{options.seed} {
    if (options.record) {
        RecorderOptions recording = *options.record;
        if (recording.title.empty()) recording.title = scene.name;
        recorder.emplace(recording);
        draw_map(scene.map, *recorder);
        if (!saved_world) recorder->sample(world);
    } else if (options.narrate) {
        world.start_tracing();
    }
    if (saved_world) return;
    set_world_values();
    play_timeline();
    take_events();
}

HostOptions Stage::host_options(std::uint32_t threads) {
    const auto answer_all = [this](std::span<const Query> queries, std::span<QueryAnswer> answers) {
        for (std::size_t row = 0; row < queries.size(); ++row) answers[row] = answer(queries[row]);
    };
    return {.threads = threads,
            .give_answers = answer_all,
            .path_queries = scene.path_queries,
            .query_budget = scene.query_budget,
            .save_limits = Settings{}}; // No scene can raise a limit, so a save that does is forged.
}

void Stage::set_world_values() {
    std::set<std::string> declared;
    for (const Symbol name : world.world_value_names()) declared.emplace(world.text(name));
    Diagnostics found;
    for (const auto& [value, number] : scene.world_values) {
        if (declared.contains(value.name))
            world.set_world_value(value.name, number);
        else
            found.error(value.where, cat("no vocabulary declares the world value '", value.name, '\'',
                                         found.suggestions().among(value.name, declared)));
    }
    found.throw_if_failed();
}

void Stage::begin_watching() {
    body_index_.clear();
    match_bodies_to_agents();
    bind_fixtures();
    narrator.rewind(world);
    observe(0);
}

Body* Stage::body_of(AgentId agent) {
    const auto found = body_index_.find(agent);
    return found == body_index_.end() ? nullptr : &bodies[found->second];
}

AgentId Stage::agent_named(std::string_view name) const {
    const auto body = std::ranges::find(bodies, name, &Body::name);
    return body != bodies.end() && world.is_alive(body->agent) ? body->agent : AgentId::none;
}

/// Drops the bodies of agents that are gone, and gives one to each that has come since the latest tick.
void Stage::match_bodies_to_agents() {
    const bool lost = std::erase_if(bodies, [&](const Body& body) { return !world.is_alive(body.agent); }) != 0;
    if (!lost && body_index_.size() == world.agent_count() && bodies.size() == body_index_.size()) return;
    body_index_.clear();
    for (std::size_t at = 0; at < bodies.size(); ++at) body_index_[bodies[at].agent] = at;
    for (const AgentId agent : world.agents()) {
        if (body_index_.contains(agent)) continue;
        const std::string_view archetype = world.text(world.archetype(agent).name);
        add_newcomer(agent, archetype, scene.spawned.contains(archetype) ? archetype : stranger);
    }
    bind_fixtures();
    for (const Body& body : bodies)
        if (world.label(body.agent).empty()) give_label(body);
}

void Stage::give_label(const Body& body) {
    if (world.is_alive(body.agent) && body.name.size() <= longest_label) world.set_label(body.agent, body.name);
}

std::shared_ptr<const Role> Stage::role_of_newcomer(std::string_view archetype) const {
    const auto found = scene.spawned.find(archetype);
    return found != scene.spawned.end() ? found->second : std::make_shared<const Role>();
}

/// Never an actor's name, since saves and events find actors by theirs.
std::string Stage::name_newcomer(std::string_view kind) {
    for (;;)
        if (std::string name = cat(kind, ' ', ++strangers_); !scene.actor_names.contains(name)) return name;
}

/// It keeps its number, if that name is free.
std::string Stage::renamed(std::string_view newcomer, std::string_view kind) {
    std::string name = cat(kind, ' ', newcomer.substr(newcomer.rfind(' ') + 1));
    return scene.actor_names.contains(name) ? name_newcomer(kind) : name;
}

void Stage::add_newcomer(AgentId agent, std::string_view archetype, std::string_view kind) {
    body_index_[agent] = bodies.size();
    bodies.push_back({name_newcomer(kind), agent, role_of_newcomer(archetype)});
    if (world.is_alive(agent)) introduce_needs(bodies.back(), world.value_names());
}

/// The body must be there before the rows that follow, which may start its first tasks.
void Stage::take_spawn(const Command& row) {
    const std::string_view archetype = world.text(row.name);
    // One that was made between two ticks has a body already, and was taken for the user's.
    if (Body* const early = body_of(row.agent); early == nullptr)
        add_newcomer(row.agent, archetype, archetype);
    else if (!scene.spawned.contains(archetype))
        early->name = renamed(early->name, archetype);
    const Body &made = *body_of(row.agent), *const maker = body_of(row.subject);
    give_label(made);
    narrator.tell_of_spawn(world.time(), maker != nullptr ? maker->name : "someone", archetype, made);
}

void Stage::spawn(const Actor& actor) {
    const Role& role = *actor.role;
    Spawn spawn{
        .position = role.place, .facing = direction_of(role.facing), .tags = role.tags, .faction = role.faction};
    for (const RouteItem& item : role.route) spawn.route.push_back(item.place);
    constexpr int tries = 32;
    for (int left = role.scatter > 0 ? tries : 0; left > 0; --left) {
        const Vec3 way = direction_of(360 * random_.fraction());
        const Vec3 place = role.place + way * static_cast<float>(role.scatter * std::sqrt(random_.fraction()));
        if (!scene.map.is_passable(role.place, place)) continue;
        spawn.position = place;
        break;
    }
    for (const auto& [name, spread] : role.values)
        spawn.values.emplace_back(name, static_cast<float>(spread.draw(random_)));
    const AgentId agent = world.spawn(role.archetype, spawn);
    if (!world.is_alive(agent)) return;
    world.set_light(agent, scene.map.light_at(spawn.position));
    give_waypoints(agent, role);
    bodies.push_back({actor.name, agent, actor.role});
    introduce_needs(bodies.back(), world.value_names());
}

/// A plain route has come with the spawn already.
void Stage::give_waypoints(AgentId agent, const Role& role) {
    const auto is_plain = [](const RouteItem& item) { return !item.wait && !item.facing && item.action.empty(); };
    if (!role.turns_back && std::ranges::all_of(role.route, is_plain)) return;
    std::vector<WaypointInfo> waypoints;
    waypoints.reserve(role.route.size());
    for (const auto& [place, wait, facing, action] : role.route)
        waypoints.push_back({place, wait, facing ? std::optional(direction_of(*facing)) : std::nullopt,
                             action.empty() ? Name() : Name(action)});
    world.set_waypoints(agent, waypoints, role.turns_back);
}

/// A need that no definition names must be set before it can be read.
void Stage::introduce_needs(const Body& body, std::span<const Symbol> known_values) {
    for (const auto& need : body.role->needs)
        if (std::ranges::count(known_values, Symbol::of(need.first)) == 0) world.set_value(body.agent, need.first, 0);
}

void Stage::play_timeline() {
    const double from = played_until_, until = world.time() + slack;
    played_until_ = until;
    for (const Actor& actor : scene.actors)
        if (actor.role->enters_at > from && actor.role->enters_at <= until) spawn(actor);
    for (const Step& event : scene.events)
        if (event.time > from && event.time <= until) perform(event, nullptr);
}

/// Starts a task that is more than a move, and says whether it has what that needs.
bool Stage::start_deed(Body& body, const Command& row) {
    if (row.name == bark_task.symbol && row.text) {
        narrator.tell_of_bark(world.time(), body.name, world.text(row.text));
        body.chores.push_back({.task = row.task, .number = bark_time});
        return true;
    }
    const Body* const subject = body_of(row.subject);
    if (subject == nullptr) return false;
    std::optional<Work> work;
    if (row.name == carry_task.symbol && subject->role->is_portable) work = Work::carry;
    if (row.name == shoot_task.symbol) work = Work::shoot;
    for (const auto& [name, fitting, kind] : fixture_tasks)
        if (row.name == name.symbol && subject->is_fixture() &&
            scene.map.fixtures()[subject->role->fixture].kind == kind)
            work = fitting;
    if (work) body.chores.push_back({.task = row.task, .work = *work, .subject = row.subject});
    return work.has_value();
}

void Stage::start_timed_task(Body& body, const Command& row) {
    body.chores.push_back({.task = row.task, .number = row.number > 0 ? row.number : 1});
    if (std::ranges::count(gestures, row.name, &Name::symbol) != 0 ||
        scene.waypoint_actions.contains(world.text(row.name)))
        return;
    const auto misuse = std::ranges::find(misuses, row.name, [](const auto& task) { return task.first.symbol; });
    count(Count::unknown_rows);
    narrator.complain(world.time(), body.name,
                      cat("the sandbox has no task '", world.text(row.name), '\'',
                          misuse != std::end(misuses) ? misuse->second : "", ", so it only lets its time pass"));
}

void Stage::start_task(Body& body, const Command& row) {
    const auto* const known =
        std::ranges::find(known_tasks, row.name, [](const auto& task) { return task.first.symbol; });
    if (known == std::end(known_tasks)) {
        if (!start_deed(body, row)) start_timed_task(body, row);
    } else if (row.has_position) {
        body.chores.push_back({.task = row.task,
                               .work = known->second,
                               .subject = row.subject,
                               .goal = row.position,
                               .number = row.number});
    } else {
        count(Count::tasks_failed);
        world.finish_task(row.task, TaskOutcome::failed);
    }
}

void Stage::take_row(const Command& row) {
    if (row.kind == CommandKind::spawned) return take_spawn(row);
    Body* const body = body_of(row.agent);
    if (body == nullptr) return;
    const auto chore = std::ranges::find(body->chores, row.task, &Chore::task);
    switch (row.kind) {
    case CommandKind::task_start: return start_task(*body, row);
    case CommandKind::task_suspend:
    case CommandKind::task_resume:
        if (chore == body->chores.end()) return;
        chore->suspended = row.kind == CommandKind::task_suspend;
        return chore->path.clear();
    case CommandKind::task_cancel:
        if (chore != body->chores.end()) body->chores.erase(chore);
        return;
    case CommandKind::spawned: return;
    case CommandKind::removed: return count(Count::departures);
    case CommandKind::command:
        if (row.name == say_command.symbol)
            return narrator.tell(world.time(), body->name, std::string(world.text(row.text)), {},
                                 std::string(world.text(row.text)));
        count(Count::unknown_rows);
        narrator.complain(world.time(), body->name,
                          cat("the sandbox has no command '", world.text(row.name), "', so it does nothing"));
    }
}

void Stage::take_events() {
    for (const Event& event : world.drain_events()) {
        const bool is_fault = event.kind == EventKind::fault;
        count(is_fault ? Count::faults : Count::warnings);
        const auto body = std::ranges::find(bodies, event.agent, &Body::agent);
        narrator.complain(event.time, body != bodies.end() ? body->name : "",
                          cat(is_fault ? "fault" : "warning", event.state.empty() ? "" : " in ", event.state, ": ",
                              event.kind == EventKind::script ? "the sandbox cannot run the script " : "",
                              event.message),
                          event.place());
    }
}

/// Reads every top State, and credits it with `seconds`.
void Stage::observe(double seconds) {
    agents_.resize(bodies.size());
    states_.resize(bodies.size());
    std::ranges::transform(bodies, agents_.begin(), &Body::agent);
    world.top_states(agents_, states_);
    for (const StateInfo& state : states_) {
        if (!state.name || seconds == 0) continue;
        auto tally = std::ranges::find_if(tallies_, [&](const Tally& known) {
            return known.state_symbol == state.name && known.activity_symbol == state.activity;
        });
        if (tally == tallies_.end())
            tally = tallies_.insert(tally, {std::string(world.text(state.name)),
                                            std::string(world.text(state.activity)), state.name, state.activity});
        tally->seconds += seconds;
    }
    narrator.observe(world, bodies, states_);
    if (recorder) recorder->sample(world);
    if (!recorder && !unserved_notes_) return;
    for (const auto& [earlier, text] : narrator.take_notes()) {
        if (recorder) recorder->revise_note(earlier, text);
        if (unserved_notes_ && unserved_notes_->size() < most_unserved_notes)
            unserved_notes_->emplace_back(earlier, text);
    }
}

bool Stage::serve(Monitor& monitor) {
    if (monitor.is_bare()) draw_map(scene.map, monitor);
    const bool goes_on = monitor.serve(world);
    if (unserved_notes_)
        for (const auto& [earlier, text] : *unserved_notes_) monitor.revise_note(earlier, text);
    unserved_notes_.emplace();
    return goes_on;
}

std::span<const Command> Stage::step() {
    match_bodies_to_agents();
    tend_fixtures();
    world.tick(scene.tick_length);
    const auto rows = world.drain_commands();
    for (const Command& row : rows) take_row(row);
    for (Body& body : bodies)
        if (!body.is_fixture() && world.is_alive(body.agent)) act(body);
    play_timeline();
    take_events();
    match_bodies_to_agents();
    observe(scene.tick_length);
    return rows;
}

Summary Stage::summary() const {
    Summary summary{.seconds = rounded(world.time()), .hash = world.state_hash()};
    for (const Tally& tally : tallies_) {
        summary.states[tally.state] = rounded(summary.states[tally.state] + tally.seconds);
        if (!tally.activity.empty()) summary.activities[cat(tally.state, '/', tally.activity)] = rounded(tally.seconds);
    }
    for (std::size_t at = 0; at < counts_.size(); ++at)
        summary.counts[std::string(count_names.at(at))] = counts_.at(at);
    return summary;
}

} // namespace mindstack::sandbox
