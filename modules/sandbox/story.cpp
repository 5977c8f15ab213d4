module mindstack.sandbox;

import mindstack.std;
import mindstack.core;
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
           record.kind == TraceKind::decision;
}

} // namespace

void Narrator::tell(double time, const std::string& actor, const std::string& predicate, std::string where) {
    constexpr std::size_t furthest_back = 200;
    if (!narrates_ || predicate.empty()) return;
    const std::size_t oldest =
        std::max(count_until(time - recent), lines_.size() - std::min(lines_.size(), furthest_back));
    for (std::size_t at = lines_.size(); at-- > oldest;) {
        StoryLine& line = lines_[at];
        if (predicates_[at] != predicate || line.actors.empty() || actor.empty()) continue;
        if (std::ranges::count(line.actors, actor) != 0) return;
        if (time - line.time > same_moment) continue;
        line.actors.push_back(actor);
        line.text = sentence(line.actors, predicate);
        return;
    }
    if (lines_.size() >= max_lines) return;
    StoryLine& line = lines_.emplace_back(StoryLine{.time = time, .where = std::move(where)});
    if (!actor.empty()) line.actors = {actor};
    line.text = sentence(line.actors, predicate);
    predicates_.push_back(predicate);
}

/// An alert that climbs several rungs in a moment is told by the last of them alone.
void Narrator::take_back(double time, const std::string& actor, const std::string& reason) {
    if (reason.empty()) return;
    const std::size_t oldest = count_until(time - same_moment);
    for (std::size_t at = lines_.size(); at-- > oldest;) {
        StoryLine& line = lines_[at];
        if (!predicates_[at].starts_with(reason) || std::erase(line.actors, actor) == 0) continue;
        line.text = sentence(line.actors, predicates_[at]);
        if (!line.actors.empty()) continue;
        lines_.erase(lines_.begin() + static_cast<std::ptrdiff_t>(at));
        predicates_.erase(predicates_.begin() + static_cast<std::ptrdiff_t>(at));
    }
}

void Narrator::complain(double time, const std::string& actor, const std::string& text, std::string where) {
    if (lines_.size() >= max_lines || !complaints_.insert(cat(where, text)).second) return;
    lines_.push_back({.time = time, .text = text, .where = std::move(where), .is_problem = true});
    if (!actor.empty()) lines_.back().actors = {actor};
    predicates_.emplace_back();
}

std::size_t Narrator::count_until(double time) const {
    std::size_t count = lines_.size();
    while (count > 0 && lines_[count - 1].time > time) --count;
    return count;
}

void Narrator::rewind(const World& world) {
    for (; !lines_.empty() && lines_.back().time > world.time(); lines_.pop_back(), predicates_.pop_back())
        complaints_.erase(cat(lines_.back().where, lines_.back().text));
    seen_.clear();
    records_read_ = world.trace_count();
}

std::string Narrator::phrase(std::string_view key, std::string fallback) const {
    if (const auto own = scene_.phrases.find(key); own != scene_.phrases.end()) return own->second;
    const auto* const stock = std::ranges::find(stock_phrases, key, &Phrase::first);
    return stock != std::end(stock_phrases) ? std::string(stock->second) : std::move(fallback);
}

std::string Narrator::near(Vec3 place) const {
    const auto nearest =
        std::ranges::min_element(scene_.places, {}, [&](const auto& named) { return distance(named.second, place); });
    return nearest == scene_.places.end() ? "" : cat(" near ", nearest->first);
}

std::string Narrator::deed(const World& world, const StateInfo& state, bool calming) const {
    const std::string_view name = world.text(state.name), activity = world.text(state.activity);
    if (!activity.empty())
        return phrase(activity, cat(state.kind == StateKind::brain ? "chose " : "went to ", activity));
    return calming ? phrase(cat(name, " again"), cat("went back to ", name)) : phrase(name, cat("entered ", name));
}

std::string Narrator::alert_reason(const World& world, const Memory& memory) const {
    if (!memory.cause) return {};
    const std::string_view kind = world.text(memory.cause);
    return cat(phrase(kind, cat("noticed something (", kind, ')')), near(memory.cause_position));
}

void Narrator::observe(World& world, std::span<const Body> bodies, std::span<const StateInfo> states) {
    if (!narrates_) return;
    std::map<AgentId, TraceRecord> changes;
    for (const TraceRecord& record : world.trace(std::exchange(records_read_, world.trace_count())))
        if (changes_course(record)) changes[record.agent] = record;

    for (std::size_t at = 0; at < bodies.size(); ++at) {
        const AgentId agent = bodies[at].agent;
        Seen now{states[at], world.alert_index(agent)};
        Seen& last = seen_.try_emplace(agent, now).first->second;
        // A behaviour that stops and starts afresh is no news.
        if (last.state.name == now.state.name && !now.state.activity) now.state.activity = last.state.activity;
        const Seen before = std::exchange(last, now);
        const bool same_state = before.state.name == now.state.name;
        if (same_state && before.state.activity == now.state.activity && before.state.machine == now.state.machine)
            continue;
        // A rung is told by its own name, and not by the state that its Machine starts in.
        if (!same_state && (now.state.rung >= 0 || now.state.kind == StateKind::brain)) now.state.activity = {};
        const bool calming = now.state.rung >= 0 && !same_state && now.alert_index <= before.alert_index;
        const TraceRecord& change = changes[agent];
        // A behaviour may have turned its target into a place.
        const AgentId target = change.kind == TraceKind::decision ? change.subject : now.state.target;
        const std::string what = with_target(deed(world, now.state, calming), bodies, target);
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
             std::string(world.text(change.where)));
    }
}

} // namespace mindstack::sandbox
