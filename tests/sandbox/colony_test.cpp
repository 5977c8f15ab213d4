// What the shipped scene `colony` promises, over many seeds.
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

import mindstack.sandbox;

using namespace mindstack;

namespace {

#ifdef NDEBUG
constexpr std::uint64_t seeds = 200;
#else
constexpr std::uint64_t seeds = 2;
#endif

constexpr double think = 0.5, slack = 1e-6;

Library colony() { return Library(MINDSTACK_SOURCE_DIR "/python/mindstack/scenes/colony"); }

/// A job that takes up room. The numbers are stated here, so that the World is not the judge of its own claims.
struct Use {
    Name job, purpose;
    int capacity;
    Name tag; ///< If there is one, a colonist that has it must be at its target.
};
constexpr std::array<Use, 6> uses{{{"Sleep", "sleep", 1, "Asleep"},
                                   {"Craft", "craft", 1, "Working"},
                                   {"TakeCover", "hide", 3, "Covered"},
                                   {"Haul", "haul", 1, {}},
                                   {"Tend", "tend", 1, {}},
                                   {"Shoot", "aim", 20, {}}}};

constexpr Name chat = "Chat", eat = "Eat", fight = "Fight", take_cover = "TakeCover", tend = "Tend";
constexpr Name attack = "attack", carrying = "CARRYING", preempted = "preempted", opinion = "opinion";

/// What one run came to.
struct Figures {
    int jobs = 0, preempted_jobs = 0, preempted_early = 0, preempted_by_alarm = 0, refusals = 0;
    double shortest_job = 1e9, slowest_reaction = 0;
    int asleep_at_three = 0, crates_stored = 0, meals_from_memory = 0, likes = 0, dislikes = 0, friends_tended = 0;
    int most_in_cover = 0, shots = 0, focused_shots = 0;
};

/// Watches a run by the colonists' stacks, tags and places, their trace, and the rows for the host.
class Inspector {
public:
    explicit Inspector(Sandbox& run) : run_(run), world_(run.world()) {
        for (const auto& [name, agent] : run.actors()) {
            if (world_.has_tag(agent, "Colonist")) colonists_.push_back(agent);
            if (name == "the stockpile") stockpile_ = world_.position(agent);
        }
        world_.start_tracing(4096, colonists_);
    }

    /// Plays the rest of the scene.
    void run() {
        while (world_.time() < run_.seconds() - slack) step();
        for (const AgentId colonist : colonists_)
            for (const RelationInfo& relation : world_.relations_of(colonist))
                ++(relation.number > 0 ? figures.likes : figures.dislikes);
        require(run_.story().empty(), "an event");
        require(figures.asleep_at_three >= 29, "no sleep at night");
        require(figures.crates_stored >= 15 && figures.crates_stored == world_.world_value("stores"), "no hauling");
        require(figures.meals_from_memory >= 3, "no remembered food");
        require(figures.likes >= 20 && figures.dislikes >= 10, "no opinions");
        require(figures.most_in_cover == 27, "no cover");
        require(figures.shots >= 100 && figures.focused_shots >= 0.55 * figures.shots, "no focused fire");
        require(run_.summary().counts.at("catches") == 6 && !is_alarmed_, "no end to the raid");
    }

    Figures figures;
    /// Each rule that was broken, and when it first was.
    std::map<std::string, double> broken;

private:
    struct Job {
        double start = 0;
        bool is_far = false; ///< Its target was further off than a bush can be noticed from.
    };

    void require(bool holds, const char* otherwise) {
        if (!holds) broken.try_emplace(otherwise, world_.time());
    }

    void step() {
        for (const Command& row : run_.step()) take_row(row);
        for (const TraceRecord& record : world_.trace(std::exchange(records_read_, world_.trace_count())))
            take_record(record);
        if (const bool is_alarmed = world_.world_value("alarm") != 0;
            std::exchange(is_alarmed_, is_alarmed) != is_alarmed)
            alarm_changed_at_ = world_.time();

        users_.clear();
        held_.clear();
        for (const AgentId colonist : colonists_) {
            const std::vector<StateInfo> stack = world_.stack(colonist);
            check_claims(colonist, stack);
            check_job(colonist, stack);
        }
        const int covered = check_use();
        figures.most_in_cover = std::max(figures.most_in_cover, covered);
        if (++ticks_ % 8 == 0) each_second();
    }

    void take_row(const Command& row) {
        if (row.kind == CommandKind::task_start && row.name == attack.symbol && world_.is_alive(row.agent) &&
            world_.has_tag(row.agent, "Colonist"))
            ++shots_at_[row.subject];
        if (row.kind == CommandKind::removed && distance(carried_to_[row.agent], stockpile_) < 2)
            ++figures.crates_stored;
    }

    void take_record(const TraceRecord& record) {
        if (record.kind == TraceKind::claim && record.detail == "refused") ++figures.refusals;
        if (record.kind == TraceKind::push)
            jobs_[record.agent].push_back(
                {record.time, record.name == eat.symbol && world_.evaluate(record.agent, "food.distance") > 5});
        if (record.kind != TraceKind::pop) return;
        const Job job = jobs_[record.agent].back();
        jobs_[record.agent].pop_back();
        const double seconds = record.time - job.start;
        ++figures.jobs;
        // A job that the Brain ends for a failed task has not lost to anything.
        if (record.detail == preempted.symbol && record.cause != "Colonist.TASK_FAILED") {
            ++figures.preempted_jobs;
            if (seconds < 1 - slack) ++figures.preempted_early;
            if (!is_alarmed_ || job.start > alarm_changed_at_) return;
            ++figures.preempted_by_alarm;
            figures.slowest_reaction = std::max(figures.slowest_reaction, record.time - alarm_changed_at_);
            return;
        }
        figures.shortest_job = std::min(figures.shortest_job, seconds);
        require(seconds >= 1 - slack, "a short job");
        if (job.is_far && world_.value(record.agent, "hunger") < 0.1F) ++figures.meals_from_memory;
        if (record.name == tend.symbol) ++figures.friends_tended;
    }

    /// A claim is that of a Brain, on its behaviour's target, with the job for that purpose running above it.
    void check_claims(AgentId colonist, std::span<const StateInfo> stack) {
        for (const ClaimInfo& claim : world_.claims(colonist)) {
            const auto* const use =
                std::ranges::find(uses, claim.purpose, [](const Use& each) { return each.purpose.symbol; });
            const auto runs_it = [&](const StateInfo& brain, const StateInfo& job) {
                return brain.name == claim.owner && brain.target == claim.target && job.name == use->job.symbol;
            };
            require(use != uses.end() && std::ranges::adjacent_find(stack, runs_it) != stack.end(), "a leaked claim");
            held_.emplace_back(colonist, claim.target);
        }
    }

    void check_job(AgentId colonist, std::span<const StateInfo> stack) {
        for (std::size_t at = 1; at < stack.size(); ++at)
            for (const Use& use : uses)
                if (stack[at].name == use.job.symbol) users_.push_back({colonist, stack[at - 1].target, &use});
        if (stack.size() < 2) return;
        const Symbol job = stack[1].name;
        const AgentId target = stack[0].target;
        if (is_alarmed_ && world_.time() >= alarm_changed_at_ + 2 * think - slack)
            require(job == take_cover.symbol || job == fight.symbol, "a job goes on in an emergency");
        if (stack[1].activity == carrying.symbol) {
            carried_to_[target] = world_.position(target);
            require(distance(carried_to_[target], world_.position(colonist)) < 2, "a crate is left behind");
        }
        if (job == tend.symbol) require(world_.relation(colonist, target, opinion) > 0, "tending with no liking");
        // An opinion may sour on the way, and the next think then ends the chat.
        double& shunned_for = shunned_for_[colonist];
        const bool shuns = job == chat.symbol && world_.relation(colonist, target, opinion) < 0;
        shunned_for = shuns ? shunned_for + run_.tick_length() : 0;
        require(shunned_for <= 2 * think, "a chat with one who is disliked");
    }

    /// Gives how many are in cover.
    int check_use() {
        int covered = 0;
        for (const User& user : users_) {
            const auto shares = [&](const User& other) { return other.target == user.target && other.use == user.use; };
            // A raider that has fallen is nobody's target, and its shooters learn so at their next think.
            if (!world_.is_alive(user.target)) continue;
            require(std::ranges::count_if(users_, shares) <= user.use->capacity, "more users than room");
            if (!user.use->tag.symbol || !world_.has_tag(user.colonist, user.use->tag)) continue;
            require(distance(world_.position(user.colonist), world_.position(user.target)) < 1, "use from afar");
            if (user.use->job.symbol == take_cover.symbol) ++covered;
        }
        return covered;
    }

    void each_second() {
        // The targets keep their own lists, in which a claim could stay after its holder has let go.
        int raiders = 0, asleep = 0;
        for (const AgentId agent : world_.agents()) {
            for (const ClaimInfo& claim : world_.claims_on(agent))
                require(std::ranges::count(held_, std::pair(claim.holder, agent)) == 1, "a leaked claim");
            raiders += is_alarmed_ && world_.has_tag(agent, "Raider") ? 1 : 0;
        }
        if (std::abs(world_.world_value("hour") - 3) < 0.05) {
            for (const AgentId colonist : colonists_) asleep += world_.has_tag(colonist, "Asleep") ? 1 : 0;
            figures.asleep_at_three = asleep;
        }
        // With fewer raiders, any fire would look focused.
        int most = 0;
        for (const auto& [raider, shots] : std::exchange(shots_at_, {})) {
            if (raiders < 4) break;
            figures.shots += shots;
            most = std::max(most, shots);
        }
        figures.focused_shots += most;
    }

    struct User {
        AgentId colonist, target;
        const Use* use;
    };

    Sandbox& run_;
    World& world_;
    std::vector<AgentId> colonists_;
    Vec3 stockpile_;
    std::uint64_t records_read_ = 0, ticks_ = 0;
    bool is_alarmed_ = false;
    double alarm_changed_at_ = 0;
    std::vector<User> users_;
    std::vector<std::pair<AgentId, AgentId>> held_; ///< Holder and target.
    std::map<AgentId, std::vector<Job>> jobs_;
    std::map<AgentId, Vec3> carried_to_;
    std::map<AgentId, double> shunned_for_;
    std::map<AgentId, int> shots_at_;
};

} // namespace

// `--log_level=message` prints the figures.
BOOST_AUTO_TEST_CASE(the_colony_keeps_its_promises_under_every_seed) {
    const Library library = colony();
    BOOST_TEST(library.check().empty());
    std::vector<Figures> runs;
    std::set<std::uint64_t> hashes;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        Sandbox run(library, {.seed = seed, .narrate = false});
        Inspector inspector(run);
        inspector.run();
        for (const auto& [rule, time] : inspector.broken)
            BOOST_ERROR("seed " << seed << " at " << time << " s: " << rule);
        runs.push_back(inspector.figures);
        hashes.insert(run.summary().hash);
    }
    BOOST_TEST(hashes.size() == seeds);

    const auto total = [&](const char* name, auto Figures::* figure) {
        const auto [least, most] = std::ranges::minmax(runs, {}, figure);
        double sum = 0;
        for (const Figures& run : runs) sum += run.*figure;
        BOOST_TEST_MESSAGE(name << ": from " << least.*figure << " to " << most.*figure << ", mean " << sum / seeds);
        return sum;
    };
    const double jobs = total("jobs", &Figures::jobs);
    total("preempted", &Figures::preempted_jobs);
    // Preemption must not be an excuse for dithering.
    BOOST_TEST(total("preempted within a second", &Figures::preempted_early) < 0.1 * jobs);
    BOOST_TEST(total("preempted by the alarm", &Figures::preempted_by_alarm) > 20 * seeds);
    BOOST_TEST(total("claims refused", &Figures::refusals) > 20 * seeds);
    BOOST_TEST(total("friends tended", &Figures::friends_tended) >= seeds);
    BOOST_TEST(total("shots at the favourite", &Figures::focused_shots) > 0.65 * total("shots", &Figures::shots));
    total("shortest job", &Figures::shortest_job);
    total("slowest reaction", &Figures::slowest_reaction);
    total("asleep at three", &Figures::asleep_at_three);
    total("crates stored", &Figures::crates_stored);
    total("meals from memory", &Figures::meals_from_memory);
    total("likes", &Figures::likes);
    total("dislikes", &Figures::dislikes);
}

BOOST_AUTO_TEST_CASE(the_inspector_sees_each_promise_broken) {
    const auto behaviours = [](const std::string& pack, const std::string& changes) {
        return "packs = { " + pack + " = { behaviours = { " + changes + " }; }; };";
    };
    const auto handler = [](const std::string& machine, const std::string& state, const std::string& change) {
        return "machines = { " + machine + " = { " + state + " = { " + change + " }; }; };";
    };
    const std::vector<std::pair<std::string, std::string>> flaws{
        // The World's claims are in order here: these sleepers make none.
        {"more users than room",
         behaviours("wants", "squat = { weight = 9; context = single_target; target_tags = (Bed); run = Sleep; };")},
        {"more users than room", "archetypes = { sandbags = { capacities = { hide = 4; }; }; };"},
        {"use from afar", handler("Sleep", "GLOBAL", R"(ENTER = ("setStateTo: ASLEEP");)")},
        {"a leaked claim", R"(brains = { Colonist = { messages = { BERRIES = ("claim: tend"); }; }; };)"},
        {"a short job", handler("Stroll", "GLOBAL", "UPDATE = (endState);")},
        {"a job goes on in an emergency",
         behaviours("defence", "take_cover = { urgent = no; }; stand_fast = { urgent = no; };")},
        {"an event", handler("Sun", "GLOBAL", R"(ENTER = ("setStateTo: NOWHERE");)")},
        {"no sleep at night", behaviours("wants", "sleep = { weight = 0; };")},
        {"no hauling", behaviours("chores", "haul = { weight = 0; };")},
        {"a crate is left behind", "scenes = { colony = { spawned = { crate = { portable = no; }; }; }; };"},
        {"no remembered food", "brains = { Colonist = { messages = { BERRIES = (doNothing); }; }; };"},
        {"no opinions", behaviours("company", "chat = { weight = 0; };")},
        {"a chat with one who is disliked", behaviours("company", R"(chat = { when = "true"; };)")},
        {"tending with no liking", behaviours("company", R"(tend = { when = "target.wounds >= 1"; };)")},
        {"no cover", behaviours("defence", "take_cover = { weight = 0; };")},
        {"no focused fire",
         "brains = { Fight = { behaviours = { shoot = { considerations = { 0 = { curve = falling; }; }; }; }; }; };"},
        {"no end to the raid", "scenes = { colony = { actors = { raider = { health = 0; }; }; }; };"}};
    // A slow build tries a few.
    for (const auto& [rule, flaw] : std::span(flaws).first(std::min<std::size_t>(flaws.size(), seeds))) {
        Sandbox run(colony().variant("{ " + flaw + " }"), {.narrate = false});
        Inspector inspector(run);
        inspector.run();
        BOOST_TEST(inspector.broken.contains(rule), rule << " is not seen with " << flaw);
    }
}
