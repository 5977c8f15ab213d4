// Watches one run of the stealth kit from outside: by where agents stand, what they ask of the host, and what they
// say of their alert. It reads none of the kit's own values, entries or claims.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

import mindstack.sandbox;

namespace audit {

using namespace mindstack;

/// The kit's numbers, stated again so that it is not its own judge.
constexpr double least_time = 0.75, search_radius = 10;
constexpr std::uint32_t searching_rung = 2;
constexpr double never = std::numeric_limits<double>::infinity();

/// What one run, or many, came to.
struct Figures {
    int searches = 0, searches_with_a_hiding_place = 0, nearest_checked = 0;
    int recognitions = 0, dim_recognitions = 0, knockouts = 0, wakings = 0, runs_at_the_limit = 0;
    double quickest_recognition = never, longest_idle = 0, slowest_calm = 0;
    std::vector<std::string> faults;

    void add(const Figures& run) {
        searches += run.searches;
        searches_with_a_hiding_place += run.searches_with_a_hiding_place;
        nearest_checked += run.nearest_checked;
        recognitions += run.recognitions;
        dim_recognitions += run.dim_recognitions;
        knockouts += run.knockouts;
        wakings += run.wakings;
        runs_at_the_limit += run.runs_at_the_limit;
        quickest_recognition = std::min(quickest_recognition, run.quickest_recognition);
        longest_idle = std::max(longest_idle, run.longest_idle);
        slowest_calm = std::max(slowest_calm, run.slowest_calm);
    }
};

class Inspector {
public:
    /// `limit` is how many may attack the thief at a time.
    Inspector(Sandbox& run, int limit) : run_(run), world_(run.world()), limit_(limit) {
        for (const auto& [name, agent] : run.actors()) {
            if (world_.has_tag(agent, "HidingPlace")) inspected_[agent] = -1;
            if (world_.has_tag(agent, "Player")) thief_ = agent;
            if (world_.archetype(agent).rungs.empty()) continue;
            people_.push_back({.name = name, .agent = agent, .is_guard = world_.has_tag(agent, "Guard")});
            agents_.push_back(agent);
        }
        states_.resize(agents_.size());
    }

    /// Plays until the thief has gone and all have been calm for a while.
    Figures play() && {
        constexpr double quiet = 30, patience = 600;
        while (world_.time() < last_alert_ + quiet && world_.time() < thief_left_ + patience) step();
        if (world_.time() < last_alert_ + quiet) fault("the house", "never calmed down");
        figures_.slowest_calm = last_alert_ - thief_left_;
        const Summary summary = run_.summary();
        for (const char* count : {"faults", "unknown_rows"})
            if (summary.counts.at(count) != 0) fault("the run", std::string("has ") + count);
        return figures_;
    }

private:
    struct Moment {
        double time = 0;
        Vec3 place;
    };
    struct Person {
        std::string name;
        AgentId agent = AgentId::none;
        bool is_guard = false, was_down = false, had_enemy = false;
        std::uint32_t rung = 0;
        Moment last_busy;
        double last_fight = -never, last_attack = -never, last_inspection = -never, time_in_view = 0, level = 0;
        std::vector<Moment> causes; ///< Since it began to search.
        TaskId errand = TaskId::none;
        AgentId errand_place = AgentId::none;
    };

    void fault(const std::string& who, const std::string& what) {
        if (told_.insert(who + what).second)
            figures_.faults.push_back(who + ' ' + what + " at " + std::to_string(world_.time()) + " s");
    }

    void step() {
        for (const Command& row : run_.step())
            if (row.kind == CommandKind::task_start) note_task(row);
        world_.top_states(agents_, states_);
        const bool has_thief = world_.is_alive(thief_);
        if (has_thief) thief_left_ = last_alert_ = world_.time();
        for (std::size_t at = 0; at < people_.size(); ++at) {
            Person& person = people_[at];
            const Symbol state = states_[at].name;
            const bool is_down = state == Symbol::of("Unconscious") || state == Symbol::of("Dead");
            if (!is_down && state != Symbol::of("Idle")) last_alert_ = world_.time();
            if (person.is_guard && !is_down) trail_.push_back({world_.time(), world_.position(person.agent)});
            check_senseless(person, is_down);
            check_busy(person, state == Symbol::of("Combat"));
            if (has_thief) check_recognition(person);
            if (person.is_guard) follow_search(person, is_down);
        }
    }

    void note_task(const Command& row) {
        const auto found = std::ranges::find(people_, row.agent, &Person::agent);
        if (found == people_.end()) return;
        const double now = world_.time();
        if (row.name == Symbol::of("attack") || row.name == Symbol::of("shoot")) found->last_busy.time = now;
        if (row.name == Symbol::of("attack")) note_attack(*found);
        if (!inspected_.contains(row.subject)) return;
        if (row.name == Symbol::of("inspect")) inspected_[row.subject] = found->last_inspection = now;
        for (const Person& other : people_)
            if (&other != &*found && other.errand_place == row.subject &&
                std::ranges::count(world_.tasks(other.agent), other.errand, &TaskInfo::task) != 0)
                fault(found->name, "shares a hiding place with " + other.name);
        found->errand = row.task;
        found->errand_place = row.subject;
    }

    /// A blow and the recovery from it take longer than this, so nobody can have taken another's place meanwhile.
    void note_attack(Person& attacker) {
        constexpr double blow = 0.8;
        attacker.last_attack = world_.time();
        const auto attackers =
            std::ranges::count_if(people_, [&](const Person& it) { return it.last_attack > world_.time() - blow; });
        if (attackers > limit_) fault(attacker.name, "is one attacker too many");
        if (attackers == limit_ && limit_ > 1) figures_.runs_at_the_limit = 1;
    }

    void check_senseless(Person& person, bool is_down) {
        const double level = world_.alert_level(person.agent);
        if (is_down && person.was_down &&
            (level > person.level || !world_.seen(person.agent).empty() || !world_.awareness_of(person.agent).empty()))
            fault(person.name, "senses while down");
        if (is_down != person.was_down) ++(is_down ? figures_.knockouts : figures_.wakings);
        person.was_down = is_down;
        person.level = level;
    }

    /// Turning on the spot counts as standing idle.
    void check_busy(Person& person, bool is_fighting) {
        constexpr float a_step = 0.3F;
        const Vec3 here = world_.position(person.agent);
        if (is_fighting) person.last_fight = world_.time();
        if (!is_fighting || distance(here, person.last_busy.place) > a_step) person.last_busy = {world_.time(), here};
        const double idle = world_.time() - person.last_busy.time;
        figures_.longest_idle = std::max(figures_.longest_idle, idle);
        if (idle + run_.tick_length() / 2 >= 2) fault(person.name, "stands idle in Combat");
    }

    void check_recognition(Person& person) {
        const bool has_enemy = world_.memory(person.agent).enemy == thief_;
        const bool was_found_by_touch = world_.time() - person.last_inspection < 2;
        if (has_enemy && !person.had_enemy && !was_found_by_touch) {
            ++figures_.recognitions;
            if (person.rung >= searching_rung && world_.light(thief_) < 0.5F) ++figures_.dim_recognitions;
            figures_.quickest_recognition = std::min(figures_.quickest_recognition, person.time_in_view);
            if (person.time_in_view < least_time) fault(person.name, "recognised the thief too soon");
        }
        person.had_enemy = has_enemy;
        // One who has lost him knows him again, until the meter has drained.
        if (has_enemy)
            person.time_in_view = never;
        else if (!world_.seen(person.agent).empty())
            person.time_in_view += run_.tick_length();
        else if (world_.awareness(person.agent, thief_) == 0)
            person.time_in_view = 0;
    }

    void follow_search(Person& person, bool is_down) {
        const std::uint32_t before = std::exchange(person.rung, world_.alert_index(person.agent));
        // One whose enemy has gone from the World stands down, and does not search.
        const bool stands_down = !world_.is_alive(thief_) && world_.time() < person.last_fight + 0.5;
        if (is_down || stands_down) {
            person.causes.clear();
        } else if (person.rung >= searching_rung) {
            const Memory memory = world_.memory(person.agent);
            if (memory.cause && (person.causes.empty() || person.causes.back().place != memory.cause_position))
                person.causes.push_back({memory.cause_time, memory.cause_position});
        } else if (before >= searching_rung && !person.causes.empty()) {
            judge_search(person);
            person.causes.clear();
        }
    }

    /// A search is judged by its last cause, since a guard drops an old lead for a newer one.
    void judge_search(const Person& person) {
        constexpr float same_place = 4.5F, reached = 2.5F;
        const Vec3 cause = person.causes.back().place;
        double since = 0;
        for (auto at = person.causes.rbegin(); at != person.causes.rend() && distance(at->place, cause) <= same_place;
             ++at)
            since = at->time;
        if (!run_.walking_distance(world_.position(person.agent), cause)) return;
        ++figures_.searches;
        const auto is_there = [&](const Moment& it) {
            return it.time >= since && distance(it.place, cause) <= reached;
        };
        if (std::ranges::none_of(trail_, is_there)) fault(person.name, "gave up a cause that nobody had reached");

        std::pair<double, double> nearest{search_radius, 0}; // The metres, and when it was last inspected.
        for (const auto& [place, time] : inspected_)
            if (const auto metres = run_.walking_distance(cause, world_.position(place));
                metres && *metres < nearest.first)
                nearest = {*metres, time};
        if (nearest.first == search_radius) return;
        ++figures_.searches_with_a_hiding_place;
        if (nearest.second >= since) ++figures_.nearest_checked;
    }

    Sandbox& run_;
    World& world_;
    int limit_;
    AgentId thief_ = AgentId::none;
    std::vector<Person> people_;
    std::vector<AgentId> agents_;
    std::vector<StateInfo> states_;
    std::map<AgentId, double> inspected_; ///< When each hiding place last was.
    std::vector<Moment> trail_;           ///< Where guards have stood.
    double thief_left_ = 0, last_alert_ = 0;
    std::set<std::string> told_;
    Figures figures_;
};

} // namespace audit
