module mindstack.sandbox;

import mindstack.std;
import mindstack.core;
import :map;
import :scene;
import :fixtures;
import :parts;

// The step `prowl`: a thief who does as the dice say.
namespace mindstack::sandbox {
namespace {

enum class Whim : std::uint8_t { sneak, walk, run, wait, throw_stone, hide, douse };
/// How often each is drawn.
constexpr std::array<std::pair<Whim, std::uint32_t>, 7> whims{{{Whim::sneak, 4},
                                                               {Whim::walk, 2},
                                                               {Whim::run, 1},
                                                               {Whim::wait, 3},
                                                               {Whim::throw_stone, 5},
                                                               {Whim::hide, 3},
                                                               {Whim::douse, 4}}};
/// Seconds: of a wait in the open and in hiding, of one trip at most, and before he next looks for a victim.
constexpr Spread short_wait{1, 5}, wait_in_hiding{5, 15}, patience_for_ambush{0, 90};
constexpr double longest_trip = 12, longest_stalk = 8;
/// Metres: of a throw, of a trip in open space, and to the furthest victim that tempts him.
constexpr Spread throw_length{2, 9}, open_trip{3, 15};
constexpr float tempting = 6;
constexpr Spread clatter_loudness{45, 60};

Whim draw_whim(Random& random) {
    std::uint32_t total = 0;
    for (const auto& [whim, weight] : whims) total += weight;
    std::uint32_t drawn = random.below(total);
    for (const auto& [whim, weight] : whims) {
        if (drawn < weight) return whim;
        drawn -= weight;
    }
    return Whim::wait;
}

Vec3 somewhere_around(Vec3 place, Spread metres, Random& random) {
    const Vec3 way = direction_of(360 * random.fraction());
    return place + way * static_cast<float>(metres.draw(random));
}

} // namespace

bool Stage::is_prowling(const Body& body) const {
    return !body.spotted && !body.is_steered() && world.time() + slack < body.prowls_until;
}

void Stage::begin_prowl(Body& body, double seconds) {
    body.prowls_until = world.time() + seconds;
    body.ambushes_from = world.time() + patience_for_ambush.draw(random_);
}

void Stage::put_off_ambush(Body& body) {
    body.ambushes_from = world.time() + patience_for_ambush.highest + patience_for_ambush.draw(random_);
}

Chore Stage::stay_hidden() { return {.number = wait_in_hiding.draw(random_)}; }

/// Breaks off what he is doing if he has reason to, and then chooses anew.
void Stage::prowl(Body& body) {
    const auto chore = std::ranges::find_if(body.chores, &Chore::is_scripted);
    const bool is_busy = chore != body.chores.end(), goes_on = is_prowling(body);
    if (is_busy && scene.map.is_on_stair(world.position(body.agent))) return;
    const bool must_flee = goes_on && !body.hides_at && is_hunted(body.agent);
    if (is_busy && goes_on && keeps_to(body, *chore, must_flee)) return;
    if (is_busy && is_ambush(chore->work)) body.ambushes_from = world.time() + short_wait.highest;
    if (is_busy) body.chores.erase(chore);
    if (!goes_on)
        body.prowls_until = 0;
    else if (must_flee)
        body.chores.push_back(choose_flight(world.position(body.agent)));
    else if (const AgentId victim = choose_victim(body); victim != AgentId::none)
        body.chores.push_back({.work = Work::knock_out, .subject = victim, .number = body.role->reach});
    else
        body.chores.push_back(follow_whim(body));
}

bool Stage::keeps_to(const Body& body, const Chore& chore, bool must_flee) {
    if (must_flee) return is_running(chore.work);
    if (is_ambush(chore.work))
        return world.is_alive(chore.subject) && chore.elapsed < longest_stalk && is_unwary(chore.subject, body.agent);
    // A trip to a random tile is given up after a while, so that he does not spend all his time on the way.
    return (chore.work > Work::sneak || chore.elapsed < longest_trip) && choose_victim(body) == AgentId::none;
}

bool Stage::is_unwary(AgentId victim, AgentId thief) const {
    return world.awareness(victim, thief) == 0 && world.memory(victim).enemy != thief;
}

bool Stage::can_be_ambushed(const Body& victim, const Body& thief) {
    return is_unwary(victim.agent, thief.agent) && !world.archetype(victim.agent).rungs.empty() &&
           world.why_not_seen(victim.agent, thief.agent).obstacle != SightObstacle::senses_off;
}

AgentId Stage::choose_victim(const Body& body) {
    if (world.time() < body.ambushes_from || body.hides_at) return AgentId::none;
    const Vec3 here = world.position(body.agent);
    for (const Body& other : bodies) {
        if (other.is_fixture() || &other == &body || !world.is_alive(other.agent)) continue;
        const Vec3 there = world.position(other.agent);
        if (distance(here, there) <= tempting && scene.map.is_clear(here, there) && can_be_ambushed(other, body))
            return other.agent;
    }
    return AgentId::none;
}

/// The nearer of two that he can reach, or `no_index`. A lamp must be lit.
std::uint32_t Stage::choose_fixture(Vec3 here, FixtureKind kind) {
    const std::span<const Fixture> all = scene.map.fixtures();
    std::vector<std::uint32_t> fitting;
    for (std::uint32_t at = 0; at < all.size(); ++at)
        if (all[at].kind == kind && all[at].is_active && world.is_alive(fixtures_.agent_of(at)) &&
            scene.map.is_reachable(here, all[at].place))
            fitting.push_back(at);
    if (fitting.empty()) return no_index;
    const auto draw = [&] { return fitting[random_.below(static_cast<std::uint32_t>(fitting.size()))]; };
    const auto how_far = [&](std::uint32_t at) { return walking_distance(scene.map, here, all[at].place).value_or(0); };
    const std::uint32_t one = draw(), other = draw();
    return how_far(one) <= how_far(other) ? one : other;
}

Chore Stage::choose_trip(Vec3 here, Work pace) {
    const std::optional<Vec3> goal = scene.map.is_open_space() ? somewhere_around(here, open_trip, random_)
                                                               : scene.map.random_reachable(here, random_);
    return goal ? Chore{.work = pace, .goal = *goal} : Chore{.number = short_wait.draw(random_)};
}

/// He dives into a hiding place as often as not.
Chore Stage::choose_flight(Vec3 here) {
    const std::uint32_t cover = random_.below(2) == 0 ? choose_fixture(here, FixtureKind::hiding_place) : no_index;
    return cover != no_index ? visit(Work::dive, cover) : choose_trip(here, Work::run);
}

void Stage::throw_stone(const Body& body) {
    constexpr int tries = 16;
    const Vec3 here = world.position(body.agent);
    for (int left = tries; left > 0; --left) {
        const Vec3 spot = somewhere_around(here, throw_length, random_);
        if (!scene.map.is_clear(here, spot)) continue;
        narrator.tell_of_deed(world.time(), body.name, "threw a stone", body, spot);
        return world.make_sound(spot, static_cast<float>(clatter_loudness.draw(random_)), AgentId::none, "clatter");
    }
}

Chore Stage::follow_whim(const Body& body) {
    const Vec3 here = world.position(body.agent);
    const Whim whim = draw_whim(random_);
    if (whim == Whim::throw_stone) throw_stone(body);
    if (whim == Whim::throw_stone || whim == Whim::wait) return {.number = short_wait.draw(random_)};
    if (whim == Whim::hide || whim == Whim::douse) {
        const bool hides = whim == Whim::hide;
        const std::uint32_t fixture = choose_fixture(here, hides ? FixtureKind::hiding_place : FixtureKind::lamp);
        if (fixture != no_index) return visit(hides ? Work::hide : Work::douse, fixture);
    }
    return choose_trip(here, whim == Whim::run ? Work::run : whim == Whim::walk ? Work::walk : Work::sneak);
}

} // namespace mindstack::sandbox
