module mindstack.sandbox;

import mindstack.std;
import mindstack.core;
import :map;
import :scene;
import :parts;

namespace mindstack::sandbox {
namespace {

constexpr std::size_t max_lines = 10000;
/// Seconds within which the same deed of several actors makes one line, and within which one is not told again.
constexpr double same_moment = 1.5, recent = 8;

using Phrase = std::pair<std::string_view, std::string_view>;
/// "X again" is for a rung that is reached from above.
constexpr Phrase stock_phrases[] = {{"Idle again", "settled down again"},
                                    {"Suspicious", "stopped to look"},
                                    {"Suspicious again", ""},
                                    {"Searching", "went to search"},
                                    {"Searching again", "slowed to a walk, still searching"},
                                    {"AgitatedSearching", "ran to search, calling for help"},
                                    {"AgitatedSearching again", ""},
                                    {"Combat", "gave chase"},
                                    {"LostTrackOfEnemy", "lost the trail"},
                                    {"Flee", "fled, crying for help"},
                                    {"Patrol", "lost sight and went back on patrol"},
                                    {"Chase", "spotted {target} and gave chase"},
                                    {"sight", "saw {target}"},
                                    {"enemy", "saw {target}"},
                                    {"sound", "heard a noise"},
                                    {"footsteps", "heard footsteps"},
                                    {"alarm", "heard of trouble"},
                                    {"decay", "found nothing"}};

std::string sentence(std::span<const std::string> actors, const std::string& predicate) {
    constexpr std::size_t most_named = 4;
    const std::size_t named = actors.size() > most_named ? most_named - 1 : actors.size();
    std::string text;
    for (std::size_t at = 0; at < named; ++at)
        text += cat(at == 0 ? "" : at + 1 == actors.size() ? " and " : ", ", actors[at]);
    if (named < actors.size()) text += cat(" and ", actors.size() - named, " others");
    text += cat(text.empty() ? "" : " ", predicate);
    if (text.front() >= 'a' && text.front() <= 'z') text.front() = static_cast<char>(text.front() - ('a' - 'A'));
    return std::string_view(".!?\"").find(text.back()) == std::string_view::npos ? cat(text, '.') : text;
}

std::string with_target(std::string text, std::span<const Body> bodies, AgentId target) {
    constexpr std::string_view blank = "{target}";
    const auto at = text.find(blank);
    if (at == std::string::npos) return text;
    const auto body = std::ranges::find(bodies, target, &Body::agent);
    return text.replace(at, blank.size(), body != bodies.end() ? body->name : "someone");
}

bool changes_course(const TraceRecord& record) {
    return record.kind == TraceKind::push || record.kind == TraceKind::pop || record.kind == TraceKind::machine_state ||
           record.kind == TraceKind::decision ||
           (record.kind == TraceKind::node && record.detail == Symbol::of("started"));
}

bool runs_jobs(StateKind kind) { return kind == StateKind::brain || kind == StateKind::tree; }

/// The behaviour or node of the nearest Brain or Tree that goes on beneath the top State.
Symbol job_of(const World& world, AgentId agent) {
    const std::vector<StateInfo> stack = world.stack(agent);
    for (std::size_t above = stack.size(); above > 1; --above) {
        if (stack[above - 1].rung >= 0) break;
        if (const StateInfo& below = stack[above - 2]; runs_jobs(below.kind) && below.activity) return below.activity;
    }
    return {};
}

} // namespace

void Narrator::tell(double time, const std::string& actor, const std::string& predicate, std::string where,
                    std::string topic, double actor_since) {
    constexpr std::size_t furthest_back = 200;
    if (!narrates_ || predicate.empty()) return;
    const std::size_t oldest =
        std::max(count_until(time - recent), lines_.size() - std::min(lines_.size(), furthest_back));
    for (std::size_t at = lines_.size(); at-- > oldest;) {
        StoryLine& line = lines_[at];
        if (gists_[at].predicate != predicate || line.actors.empty() || actor.empty()) continue;
        if (std::ranges::count(line.actors, actor) != 0) return;
        if (time - line.time > same_moment || line.time < actor_since) continue;
        line.actors.push_back(actor);
        line.text = sentence(line.actors, predicate);
        return;
    }
    if (lines_.size() >= max_lines || is_stale(time, topic)) return;
    StoryLine& line = lines_.emplace_back(StoryLine{.time = time, .where = std::move(where)});
    if (!actor.empty()) line.actors = {actor};
    line.text = sentence(line.actors, predicate);
    gists_.push_back({predicate, std::move(topic)});
}

bool Narrator::is_stale(double time, const std::string& topic) const {
    if (topic.empty() || scene_.retell_after == 0) return false;
    return std::ranges::count(std::span(gists_).subspan(count_until(time - scene_.retell_after)), topic,
                              &Gist::topic) != 0;
}

void Narrator::tell_of_spawn(double time, const std::string& maker, std::string_view archetype, const Body& made) {
    if (!narrates_) return;
    const std::string wording = phrase(cat("spawn: ", archetype), "spawned {target}");
    tell(time, maker, with_target(wording, {&made, 1}, made.agent), {}, cat(wording, archetype));
}

void Narrator::tell_of_deed(double time, const std::string& actor, std::string_view wording, const Body& target,
                            Vec3 place) {
    if (!narrates_) return;
    tell(time, actor, cat(with_target(std::string(wording), {&target, 1}, target.agent), near(place)));
}

void Narrator::tell_of_bark(double time, const std::string& actor, std::string_view line) {
    if (!narrates_) return;
    const std::string key = cat("bark: ", line), words = phrase(key, std::string(line));
    if (!words.empty()) tell(time, actor, cat("said, \"", words, '"'), {}, key);
}

/// An alert that climbs several rungs in a moment is told by the last of them alone.
void Narrator::take_back(double time, const std::string& actor, const std::string& reason) {
    if (reason.empty()) return;
    const std::size_t oldest = count_until(time - same_moment);
    for (std::size_t at = lines_.size(); at-- > oldest;) {
        StoryLine& line = lines_[at];
        if (!gists_[at].predicate.starts_with(reason) || std::erase(line.actors, actor) == 0) continue;
        line.text = sentence(line.actors, gists_[at].predicate);
        if (!line.actors.empty()) continue;
        lines_.erase(lines_.begin() + static_cast<std::ptrdiff_t>(at));
        gists_.erase(gists_.begin() + static_cast<std::ptrdiff_t>(at));
    }
}

void Narrator::complain(double time, const std::string& actor, const std::string& text, std::string where) {
    if (lines_.size() >= max_lines || !complaints_.insert(cat(where, text)).second) return;
    lines_.push_back({.time = time, .text = text, .where = std::move(where), .is_problem = true});
    if (!actor.empty()) lines_.back().actors = {actor};
    gists_.emplace_back();
}

std::size_t Narrator::count_until(double time) const {
    std::size_t count = lines_.size();
    while (count > 0 && lines_[count - 1].time > time) --count;
    return count;
}

std::vector<std::pair<std::string, std::string>> Narrator::take_notes() {
    std::vector<std::pair<std::string, std::string>> notes;
    for (std::size_t at = count_until(noted_at_ - 2 * same_moment); at < lines_.size(); ++at)
        if (const std::string& text = lines_[at].text; gists_[at].noted != text)
            notes.emplace_back(std::exchange(gists_[at].noted, text), text);
    if (!lines_.empty()) noted_at_ = lines_.back().time;
    return notes;
}

void Narrator::rewind(const World& world) {
    noted_at_ = std::min(noted_at_, world.time());
    for (; !lines_.empty() && lines_.back().time > world.time(); lines_.pop_back(), gists_.pop_back())
        complaints_.erase(cat(lines_.back().where, lines_.back().text));
    seen_.clear();
    records_read_ = world.trace_count();
}

std::string Narrator::phrase(std::string_view key, std::string fallback) const {
    if (const auto own = scene_.phrases.find(key); own != scene_.phrases.end()) return own->second;
    const auto stock = std::ranges::find(stock_phrases, key, &Phrase::first);
    return stock != std::end(stock_phrases) ? std::string(stock->second) : std::move(fallback);
}

std::string Narrator::near(Vec3 place) const {
    const auto nearest = std::ranges::min_element(scene_.places, {}, [&](const auto& named) {
        return std::pair(scene_.map.floor_of(named.second) != scene_.map.floor_of(place),
                         distance(named.second, place));
    });
    return nearest == scene_.places.end() ? "" : cat(" near ", nearest->first);
}

std::string Narrator::deed(const World& world, const StateInfo& state, bool calming) const {
    const std::string_view name = world.text(state.name), activity = world.text(state.activity);
    if (!activity.empty())
        return phrase(activity, phrase("*", cat(runs_jobs(state.kind) ? "chose " : "went to ", activity)));
    return calming ? phrase(cat(name, " again"), cat("went back to ", name)) : phrase(name, cat("entered ", name));
}

std::string Narrator::alert_reason(const World& world, const Memory& memory) const {
    if (!memory.cause) return {};
    const std::string_view kind = world.text(memory.cause);
    return cat(phrase(kind, cat("noticed something (", kind, ')')), near(memory.cause_position));
}

/// How to word a change, with `{target}` still in it. A job is told by its behaviour, and its steps only if they have
/// phrases.
std::string Narrator::news(const World& world, const Seen& before, const Seen& now, bool calming) const {
    if (now.job && now.job != before.job) return phrase(world.text(now.job), cat("chose ", world.text(now.job)));
    if (now.job && now.state.kind != StateKind::brain) return phrase(world.text(now.state.activity), {});
    if (before.job && now.alert_index == before.alert_index && runs_jobs(now.state.kind))
        return now.state.activity ? deed(world, now.state, calming) : "";
    // A rung is told by its own name, and not by the state that its Machine starts in.
    StateInfo told = now.state;
    if (before.state.name != told.name && (told.rung >= 0 || told.kind == StateKind::brain)) told.activity = {};
    return deed(world, told, calming);
}

void Narrator::observe(World& world, std::span<const Body> bodies, std::span<const StateInfo> states) {
    if (!narrates_) return;
    std::map<AgentId, TraceRecord> changes;
    for (const TraceRecord& record : world.trace(std::exchange(records_read_, world.trace_count())))
        if (changes_course(record)) {
            // A change of rung is decided by the ladder, and not by the first node that the rung's Tree then starts.
            TraceRecord& latest = changes[record.agent];
            if (record.kind != TraceKind::node || latest.cause != Symbol::of("ladder")) latest = record;
        }

    for (std::size_t at = 0; at < bodies.size(); ++at) {
        if (bodies[at].is_fixture()) continue;
        const AgentId agent = bodies[at].agent;
        Seen now{states[at], world.alert_index(agent)};
        const auto [known, is_new] = seen_.try_emplace(agent, now);
        Seen& last = known->second;
        // Looking down every stack at every tick would be slow.
        now.job = is_new || changes.contains(agent) ? job_of(world, agent) : last.job;
        if (is_new) last.job = now.job;
        now.since = is_new ? world.time() : last.since;
        // A behaviour that stops and starts afresh is no news.
        if (last.state.name == now.state.name && !now.state.activity) now.state.activity = last.state.activity;
        const Seen before = std::exchange(last, now);
        const bool same_state = before.state.name == now.state.name;
        if (same_state && before.state.activity == now.state.activity && before.state.machine == now.state.machine &&
            before.job == now.job)
            continue;
        const bool calming = now.state.rung >= 0 && !same_state && now.alert_index <= before.alert_index;
        const TraceRecord& change = changes[agent];
        // A behaviour may have turned its target into a place.
        const AgentId target = change.kind == TraceKind::decision ? change.subject : now.state.target;
        const std::string wording = news(world, before, now, calming), what = with_target(wording, bodies, target);
        if (what.empty()) continue;

        std::string why;
        if (now.alert_index > before.alert_index) {
            const Memory memory = world.memory(agent);
            why = with_target(alert_reason(world, memory), bodies, memory.cause_subject);
            take_back(world.time(), bodies[at].name, why);
        } else if (calming && before.alert_index > 0 && now.alert_index == 0) {
            why = phrase("decay", {});
        } else if (change.kind == TraceKind::machine_state) {
            const std::string_view handler = world.text(change.cause);
            why = with_target(phrase(handler.substr(handler.find('.') + 1), {}), bodies, target);
        }
        tell(world.time(), bodies[at].name, why.empty() ? what : cat(why, " and ", what),
             std::string(world.text(change.where)), wording, now.since);
    }
}

} // namespace mindstack::sandbox
