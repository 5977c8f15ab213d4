module mindstack.sandbox;

import mindstack.std;
import mindstack.core;
import :map;
import :scene;
import :parts;

// The Sandbox's calls, and its saves.
namespace mindstack {
namespace sandbox {
namespace {

constexpr std::string_view magic = "MSTSCENE";
/// Version 2 added what a body needs to hide and to prowl.
constexpr std::uint32_t format_version = 2;

template <class Items, class Write>
void write_each(Writer& out, const Items& items, Write write) {
    out.write(static_cast<std::uint32_t>(items.size()));
    for (const auto& item : items) write(item);
}

template <class Item, class Read>
void read_each(Reader& in, std::vector<Item>& items, Read read) {
    items.clear();
    for (std::uint32_t left = in.read_count(1); left > 0; --left) read(items.emplace_back());
}

std::string read_name(Reader& in) {
    const std::string_view name = in.read_text();
    if (!is_utf8(name)) Reader::fail("a name is not UTF-8");
    return std::string(name);
}

template <class... Numbers>
void require_finite(const Numbers&... numbers) {
    if (!(is_finite(numbers) && ...)) Reader::fail("a number is not finite");
}

void write_body(Writer& out, const Body& body) {
    out.write_text(body.name);
    out.write(body.agent, body.hits_taken, body.next_step, body.spotted, body.next_spotted_step, body.since_footstep);
    write_each(out, body.chores, [&](const Chore& chore) {
        out.write(chore.task, chore.work, chore.suspended, chore.subject, chore.goal, chore.number, chore.elapsed,
                  chore.plan_at);
        write_each(out, chore.path, [&](Vec3 corner) { out.write(corner); });
    });
    out.write(body.hides_at.has_value(), body.hides_at.value_or(Vec3{}), body.prowls_until, body.ambushes_from);
}

void read_body(Reader& in, Body& body, std::uint32_t version) {
    body.name = read_name(in);
    in.read(body.agent, body.hits_taken, body.next_step, body.spotted, body.next_spotted_step, body.since_footstep);
    require_finite(body.since_footstep);
    read_each(in, body.chores, [&](Chore& chore) {
        in.read(chore.task, chore.work, chore.suspended, chore.subject, chore.goal, chore.number, chore.elapsed,
                chore.plan_at);
        read_each(in, chore.path, [&](Vec3& corner) { require_finite(corner = in.next<Vec3>()); });
        require_finite(chore.goal, chore.number, chore.elapsed, chore.plan_at);
        const bool needs_subject = (chore.work >= Work::shoot && chore.work <= Work::relight) || is_ambush(chore.work);
        const bool is_sound_order = chore.is_scripted() && &chore == body.chores.data() && length(chore.goal) < 2 &&
                                    chore.number >= 0 && chore.number <= static_cast<double>(ActorPace::sneak);
        if (chore.work > Work::obey || (needs_subject && chore.subject == AgentId::none) ||
            (chore.is_order() && !is_sound_order))
            Reader::fail("an actor has a task that cannot be");
    });
    if (version < 2) return;
    bool hides = false;
    Vec3 hiding_place;
    in.read(hides, hiding_place, body.prowls_until, body.ambushes_from);
    require_finite(hiding_place, body.prowls_until, body.ambushes_from);
    if (hides) body.hides_at = hiding_place;
}

/// What follows the checksum, and the version.
std::pair<Reader, std::uint32_t> open_save(std::span<const std::byte> save) {
    const auto expected = std::as_bytes(std::span(magic));
    if (save.size() < magic.size() || !std::ranges::equal(save.first(magic.size()), expected))
        Reader::fail("it is not the save of a sandbox run");
    Reader in(save.subspan(magic.size()));
    const auto version = in.next<std::uint32_t>();
    if (version < 1 || version > format_version)
        Reader::fail(cat("it has format version ", version, ", and this release reads only 1 to ", format_version));
    const auto sum = in.next<std::uint64_t>();
    const auto contents = in.read_raw(in.remaining());
    if (checksum(contents) != sum) Reader::fail("it is truncated or corrupted, since its checksum does not match");
    return {Reader(contents), version};
}

} // namespace

void Stage::write(Writer& out) const {
    out.write(random_.state, played_until_, strangers_);
    write_each(out, counts_, [&](std::uint64_t number) { out.write(number); });
    write_each(out, tallies_, [&](const Tally& tally) {
        out.write_text(tally.state);
        out.write_text(tally.activity);
        out.write(tally.seconds);
    });
    write_each(out, bodies, [&](const Body& body) { write_body(out, body); });
}

void Stage::read(Reader& in, std::uint32_t version) {
    in.read(random_.state, played_until_, strangers_);
    require_finite(played_until_);
    if (in.next<std::uint32_t>() != counts_.size()) Reader::fail("it has the wrong number of counts");
    for (std::uint64_t& number : counts_) in.read(number);
    read_each(in, tallies_, [&](Tally& tally) {
        tally.state = read_name(in);
        tally.activity = read_name(in);
        tally.state_symbol = Symbol::of(tally.state);
        tally.activity_symbol = Symbol::of(tally.activity);
        in.read(tally.seconds);
        require_finite(tally.seconds);
    });
    std::map<std::string_view, std::shared_ptr<const Role>> roles;
    for (const Actor& actor : scene.actors) roles[actor.name] = actor.role;
    const auto known_values = world.value_names();
    read_each(in, bodies, [&](Body& body) {
        read_body(in, body, version);
        const auto role = roles.find(body.name);
        const bool is_alive = world.is_alive(body.agent);
        body.role = role != roles.end()
                        ? role->second
                        : role_of_newcomer(is_alive ? world.text(world.archetype(body.agent).name) : "");
        if (is_alive) introduce_needs(body, known_values);
    });
}

} // namespace sandbox

Sandbox::Sandbox(const Library& library, const SandboxOptions& options)
    : stage_(std::make_unique<sandbox::Stage>(library, options.name, options, std::nullopt)) {
    stage_->begin_watching();
}

Sandbox::Sandbox(const Library& library, std::span<const std::byte> save, const SandboxOptions& options) {
    auto [in, version] = sandbox::open_save(save);
    const std::string name = sandbox::read_name(in);
    const auto scenes = library.names("scenes");
    if (options.name.empty() ? std::ranges::count(scenes, name) == 0 : options.name != name)
        throw Error(ErrorCode::bad_save, cat("the save is of another scene, '", name, '\''));
    const auto world = in.read_raw(std::min<std::uint64_t>(in.next<std::uint64_t>(), save.size()));
    stage_ = std::make_unique<sandbox::Stage>(library, name, options, world);
    stage_->read(in, version);
    stage_->begin_watching();
}

Sandbox::Sandbox(Sandbox&&) noexcept = default;
Sandbox& Sandbox::operator=(Sandbox&&) noexcept = default;
Sandbox::~Sandbox() = default;

World& Sandbox::world() { return stage_->world; }
const std::string& Sandbox::name() const { return stage_->scene.name; }
const std::string& Sandbox::description() const { return stage_->scene.description; }
double Sandbox::seconds() const { return stage_->scene.seconds; }
double Sandbox::tick_length() const { return stage_->scene.tick_length; }
std::span<const std::vector<std::string>> Sandbox::floors() const { return stage_->scene.map.floors(); }
float Sandbox::storey_height() const { return stage_->scene.map.storey_height(); }
float Sandbox::tile_size() const { return stage_->scene.map.tile_size(); }
std::span<const Command> Sandbox::step() { return stage_->step(); }
bool Sandbox::serve(Monitor& monitor) { return stage_->serve(monitor); }
Summary Sandbox::summary() const { return stage_->summary(); }
std::span<const StoryLine> Sandbox::story() const { return stage_->narrator.lines(); }

std::span<const std::string> Sandbox::map() const {
    return floors().empty() ? std::span<const std::string>() : floors().front();
}

std::optional<float> Sandbox::walking_distance(Vec3 from, Vec3 to) {
    if (!is_finite(from) || !is_finite(to)) throw Error(ErrorCode::invalid_argument, "both places must be finite");
    return sandbox::walking_distance(stage_->scene.map, from, to);
}

std::vector<std::pair<std::string, AgentId>> Sandbox::actors() const {
    std::vector<std::pair<std::string, AgentId>> named;
    for (const sandbox::Body& body : stage_->bodies)
        if (stage_->world.is_alive(body.agent)) named.emplace_back(body.name, body.agent);
    return named;
}

void Sandbox::steer(AgentId actor, Vec3 direction, ActorPace pace) {
    if (!is_finite(direction)) throw Error(ErrorCode::invalid_argument, "the direction must be finite");
    if (pace > ActorPace::sneak) throw Error(ErrorCode::invalid_argument, "the pace must be walk, run or sneak");
    stage_->steer(stage_->steerable(actor), direction, pace);
}

ActorAction Sandbox::interact(AgentId actor) {
    sandbox::Body& body = stage_->steerable(actor);
    if (!body.is_steered()) throw Error(ErrorCode::invalid_argument, cat(body.name, " is not steered; steer it first"));
    const auto [action, chore] = stage_->action_at_hand(body);
    if (action == ActorAction::none) return action;
    std::erase_if(body.chores, [](const auto& it) { return it.is_scripted() && !it.is_order(); });
    body.chores.front().goal = {};
    body.chores.push_back(chore);
    return action;
}

void Sandbox::stop_steering(AgentId actor) {
    sandbox::Body& body = stage_->steerable(actor);
    if (body.is_steered()) std::erase_if(body.chores, [](const auto& it) { return it.is_scripted(); });
}

ActorStatus Sandbox::status(AgentId actor) {
    const sandbox::Body& body = stage_->steerable(actor);
    return {body.is_steered(), body.hides_at.has_value(), body.hits_taken, body.role->health,
            stage_->action_at_hand(body).first};
}

std::uint64_t Sandbox::ticks_in(double seconds) const {
    if (!(seconds >= 0 && seconds <= 1e9))
        throw Error(ErrorCode::invalid_argument, cat("a run takes from 0 to 1e9 seconds, not ", seconds));
    return static_cast<std::uint64_t>(std::floor(seconds / tick_length() + 0.5));
}

void Sandbox::run(double seconds) {
    for (std::uint64_t left = ticks_in(seconds); left > 0; --left) step();
}

std::vector<std::byte> Sandbox::recording() const {
    const auto& recorder = stage_->recorder;
    if (!recorder)
        throw Error(ErrorCode::invalid_argument, "there is no recording, since the run was not set to record");
    return recorder->save();
}

std::vector<std::byte> Sandbox::save() const {
    Writer contents, out;
    const std::vector<std::byte> world = stage_->world.save();
    contents.write_text(name());
    contents.write(std::uint64_t{world.size()});
    contents.write_raw(world.data(), world.size());
    stage_->write(contents);
    out.write_raw(sandbox::magic.data(), sandbox::magic.size());
    out.write(sandbox::format_version, checksum(contents.bytes()));
    out.write_raw(contents.bytes().data(), contents.bytes().size());
    return {out.bytes().begin(), out.bytes().end()};
}

void Sandbox::save_file(const std::string& path) const { write_file(path, save()); }

void Sandbox::snapshot(SandboxSnapshot& into) const {
    stage_->world.snapshot(into.world_);
    into.stage_.clear();
    stage_->write(into.stage_);
}

void Sandbox::restore(const SandboxSnapshot& from) {
    stage_->world.restore(from.world_);
    Reader in(from.stage_.bytes());
    stage_->read(in, sandbox::format_version);
    stage_->begin_watching();
}

} // namespace mindstack
