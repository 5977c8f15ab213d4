module mindstack.stalls;

import mindstack.std;
import :model;
import :player;
import :trails;
import :judge;

// Reaches every Situation by its shortest way. A pushed machine is searched once for each Situation in which it starts,
// whoever pushes it; each of its ways back is then played against each of its callers.
namespace mindstack::stalls {
namespace {

using Cause = Move::Cause;
using End = Played::End;

/// No story is longer, since ways through nested pushes can double at each level.
constexpr std::uint32_t longest_way = 10'000;
/// Keeping a Position counts as this many commands, so that the limit on work bounds the memory too.
constexpr std::size_t work_of_job = 16;

/// A Position in a Call, and the trail to it from the start of that Call.
struct Reached {
    Position position;
    Id trail = none;
    Id earlier_place = none;
};

/// What a pushed machine does, from one first Situation on. Call 0 is for all that is not pushed.
struct Call {
    struct Caller {
        Id call = 0;
        std::vector<Suspended> below;
        Id trail = none;
        Id kind = 0; ///< Equal for those that differ only in their trails.
    };
    struct Exit {
        Reached from;
        Turn turn;   ///< Its choices go as far as the return.
        Id kind = 0; ///< Equal for those that no caller can tell apart.
    };

    Id prefix = none; ///< The trail from the start to the first push that leads here.
    Id unit = none;
    bool is_over_machine = false;
    std::vector<Caller> callers;
    std::vector<Exit> exits;
    std::set<Id> caller_kinds, exit_kinds;
    std::map<Situation, std::uint32_t> distances;
};

template <class Key>
Id number_of(std::map<Key, Id>& numbers, Key key) {
    return numbers.try_emplace(std::move(key), static_cast<Id>(numbers.size())).first->second;
}

class Search {
public:
    explicit Search(const Model& model)
        : model_(model), player_(model), judge_(model, trails_), visits_(model.units.size()) {}

    std::vector<Stall> run() && {
        calls_.emplace_back();
        const auto is_checked = [&](Id unit) { return model_.subject.units[unit].is_checked; };
        // Some states are entered only by the machine that pushes theirs.
        for (Id unit = 0; unit < model_.units.size(); ++unit)
            if (is_played(unit) && (is_checked(unit) || std::ranges::any_of(model_.units[unit].successors, is_checked)))
                try_move(0, {}, {{Cause::start, unit}});
        while (!open_.empty() && !is_spent()) {
            std::ranges::pop_heap(open_, is_later);
            const Job job = std::move(open_.back());
            open_.pop_back();
            job.turn ? try_move(job.call, job.at, *job.turn) : visit(job);
        }
        find_push_cycles();
        std::vector<Stall> stalls = std::move(judge_).finish();
        note_limits(stalls);
        return stalls;
    }

private:
    /// A Situation to visit, or a way back to try.
    struct Job {
        std::uint32_t distance = 0;
        std::uint32_t serial = 0;
        Id call = 0;
        Reached at;
        std::optional<Turn> turn;
        bool is_first = false;
    };

    static bool is_later(const Job& a, const Job& b) {
        return std::tie(a.distance, a.serial) > std::tie(b.distance, b.serial);
    }
    bool is_played(Id unit) const {
        return model_.units[unit].start != none && !model_.is_stand_in(model_.units[unit].start);
    }
    bool is_spent() const {
        return player_.commands_played() + judge_.commands_played() + other_work_ > model_.most_commands;
    }
    Id unit_of(const Position& position) const { return model_.places[position.top.place].unit; }

    void add_job(Job job) {
        job.distance = trails_.length(calls_[job.call].prefix) + trails_.length(job.at.trail);
        job.serial = serial_++;
        other_work_ += work_of_job * (1 + job.at.position.below.size());
        if (job.distance > longest_way) return cut(unit_of(job.at.position), cat("stories of ", longest_way, " steps"));
        open_.push_back(std::move(job));
        std::ranges::push_heap(open_, is_later);
    }

    void cut(Id unit, const std::string& limit) { cut_short_.try_emplace(unit, limit); }

    void visit(const Job& job) {
        const Situation& situation = job.at.position.top;
        const Id unit = unit_of(job.at.position);
        if (calls_[job.call].distances.at(situation) != trails_.length(job.at.trail)) return;
        const std::size_t most_visits = most_situations + most_situations_per_state * model_.units[unit].places.size();
        if (++visits_[unit] > most_visits) return cut(unit, cat(most_visits, " situations"));
        judge_.look_at(situation, {calls_[job.call].prefix, job.at.trail}, job.is_first);
        for (const Move move : moves_from(model_, situation)) try_move(job.call, job.at, {move});
        if (!model_.subject.units[unit].is_checked || !situation.inbox.empty() ||
            (!is_active(model_, situation) && situation.tasks.empty()))
            return;
        // All that the host pushes have the same result, which is that the activity is over.
        if (!model_.pushed_by_host.empty()) try_move(job.call, job.at, {{Cause::cover, model_.pushed_by_host.front()}});
        for (const Id interrupter : model_.units[unit].interrupters)
            try_move(job.call, job.at, {{Cause::cover, interrupter}});
    }

    /// Tries every set of answers that begins with the Turn's.
    void try_move(Id call, const Reached& from, const Turn& turn) {
        const Move move = turn.move;
        const Id unit = move.cause == Cause::start ? move.subject : unit_of(from.position);
        Choices choices = turn.choices;
        std::size_t tried = 0;
        do {
            if (++tried > most_answers_to_a_step)
                return cut(unit, cat(most_answers_to_a_step, " sets of answers in one think"));
            const Played& played = player_.play(from.position, move, choices);
            if (is_spent()) return;
            if (played.end == End::overflow) cut(unit, cat(most_waiting, " waiting messages or tasks"));
            if (played.end == End::too_long) return cut(unit, cat(most_commands_in_a_step, " commands in one think"));
            if (played.end == End::needs_caller) add_exit(call, from, {move, choices}, played);
            const bool is_stuck = judge_.weigh(
                {from.position.top, from.earlier_place, move, choices, played, {calls_[call].prefix, from.trail}});
            if (played.end == End::stays && !is_stuck && move.cause != Cause::cover)
                arrive(call, from, {move, choices}, played);
        } while (choose_next(choices, turn.choices.size()));
        if (move.cause == Cause::start) add_host_entries(move.subject);
    }

    /// The host may put a machine into some states from outside, at once after its start.
    void add_host_entries(Id unit) {
        const Position nowhere;
        Choices choices;
        const Played& started = player_.play(nowhere, {Cause::start, unit}, choices);
        if (started.end != End::stays || unit_of(started.position) != unit || !started.position.below.empty()) return;
        const Reached from{started.position, trails_.add(none, {Cause::start, unit}, choices)};
        for (const std::string& name : model_.subject.units[unit].entered_by_host)
            if (const auto place = model_.units[unit].places.find(model_.find_word(name));
                place != model_.units[unit].places.end())
                add_job({.at = from, .turn = Turn{{Cause::host_enters, place->second}}});
    }

    void arrive(Id call, const Reached& from, const Turn& turn, const Played& played) {
        const Position& now = played.position;
        const bool drops = played.has_dropped_stack && calls_[call].is_over_machine;
        if (!drops && now.below.empty() && !is_nearer(call, now.top, trails_.length(from.trail) + 1)) return;
        Id trail = trails_.add(from.trail, turn.move, turn.choices);
        if (drops) trail = trails_.join(calls_[std::exchange(call, 0)].prefix, trail);
        if (!now.below.empty()) return push(call, now, trail);
        if (drops && !is_nearer(call, now.top, trails_.length(trail))) return;
        const Id left = from.position.top.place;
        add_job({.call = call,
                 .at = {now, trail, left == now.top.place ? from.earlier_place : left},
                 .is_first = turn.move.cause == Cause::start});
    }

    bool is_nearer(Id call, const Situation& situation, std::uint32_t distance) {
        const auto [known, is_new] = calls_[call].distances.try_emplace(situation, distance);
        if (!is_new && known->second <= distance) return false;
        known->second = distance;
        return true;
    }

    void push(Id caller, const Position& now, Id trail) {
        if (now.below.size() > most_pushes_in_a_step)
            return cut(unit_of(now), cat(most_pushes_in_a_step, " pushes in one think"));
        other_work_ += work_of_job * now.below.size();
        const bool is_over_machine = !now.below.back().is_covered;
        const auto [known, is_new] = numbers_.try_emplace({now.top, is_over_machine}, static_cast<Id>(calls_.size()));
        if (is_new) {
            calls_.push_back({trails_.join(calls_[caller].prefix, trail), unit_of(now), is_over_machine});
            calls_.back().distances.emplace(now.top, 0);
            add_job({.call = known->second, .at = {{now.top}}});
        }
        Call& call = calls_[known->second];
        const Id kind = number_of(caller_kinds_, {caller, now.below});
        if (!call.caller_kinds.insert(kind).second) return;
        call.callers.push_back({caller, now.below, trail, kind});
        for (const Call::Exit& exit : call.exits) go_back(call.callers.back(), exit);
    }

    void add_exit(Id number, const Reached& from, Turn turn, const Played& played) {
        // Each return that ends in a further one adds a caller, and a recursion would have no end of those.
        constexpr std::size_t most_returns_at_once = 4;
        // An event in the instant before a pushed machine's first activity is a race, and races are left out.
        const Situation& top = from.position.top;
        const bool is_race = turn.move.is_chance && top.keeps_callers && !model_.activities.empty() &&
                             model_.handler(top.place, model_.update) != nullptr;
        if (number == 0 || is_race || from.position.below.size() >= most_returns_at_once) return;
        Position left = played.position;
        left.top.place = left.top.timed_out = 0;
        left.top.owns_activity = false;
        if (model_.subject.is_oolite) left.top.inbox.clear();
        // Many states start the same task or ask the same question, and it is all one to a caller which of them did.
        for (OpenTask& task : left.top.tasks) task.step = model_.steps[task.step].first_alike;
        for (Letter& letter : left.top.inbox)
            if (letter.step != none) letter.step = model_.steps[letter.step].first_alike;
        Call& call = calls_[number];
        const Id kind = number_of(exit_kinds_, {std::move(left), played.parting_message, played.parting_step});
        if (!call.exit_kinds.insert(kind).second) return;
        call.exits.push_back({from, std::move(turn), kind});
        for (const Call::Caller& caller : call.callers) go_back(caller, call.exits.back());
    }

    void go_back(const Call::Caller& caller, const Call::Exit& exit) {
        // One machine may start in many Situations, which mostly share their ways back.
        const std::uint32_t length = trails_.length(caller.trail) + trails_.length(exit.from.trail);
        const auto [known, is_new] = returns_.try_emplace(std::uint64_t{caller.kind} << 32 | exit.kind, length);
        ++other_work_;
        if (is_spent() || (!is_new && known->second <= length)) return;
        known->second = length;
        Position position{exit.from.position.top, caller.below};
        position.below.insert(position.below.end(), exit.from.position.below.begin(), exit.from.position.below.end());
        add_job({.call = caller.call,
                 .at = {std::move(position), trails_.join(caller.trail, exit.from.trail)},
                 .turn = exit.turn});
    }

    /// Where the search was cut short, it may have missed a way back.
    bool never_returns(Id call) const {
        const auto is_cut = [&](Id unit) { return cut_short_.contains(unit); };
        const Id unit = calls_[call].unit;
        return calls_[call].exits.empty() && !is_cut(unit) &&
               (cut_short_.empty() || std::ranges::none_of(model_.units[unit].successors, is_cut));
    }

    /// Searches backwards from each Call that has no way back, through callers that have none either.
    void find_push_cycles() {
        constexpr std::size_t most_followed = 256;
        for (Id first = 1; first < calls_.size() && !is_spent(); ++first) {
            if (!never_returns(first)) continue;
            struct Link {
                Id call = 0;
                const Call::Caller* push = nullptr; ///< From this Call to that of the next Link.
                std::size_t next = 0;
            };
            std::vector<Link> links{{first}};
            for (std::size_t at = 0; at < links.size(); ++at) {
                other_work_ += calls_[links[at].call].callers.size();
                if (at != 0 && links[at].call == first) {
                    std::vector<const Call::Caller*> pushes;
                    for (std::size_t link = at; link != 0; link = links[link].next) pushes.push_back(links[link].push);
                    add_push_cycle(first, pushes);
                    break;
                }
                for (const Call::Caller& caller : calls_[links[at].call].callers)
                    if (caller.call != 0 && never_returns(caller.call) &&
                        std::ranges::count(std::span(links).subspan(1), caller.call, &Link::call) == 0 &&
                        links.size() < most_followed)
                        links.push_back({caller.call, &caller, at});
            }
        }
    }

    void add_push_cycle(Id first, std::span<const Call::Caller* const> pushes) {
        Id loop = none;
        std::vector<Id> units;
        for (const Call::Caller* push : pushes) {
            loop = trails_.join(loop, push->trail);
            for (const Suspended& level : push->below) units.push_back(model_.places[level.was.place].unit);
        }
        const Suspended& pusher = pushes.front()->below.front();
        judge_.add_push_cycle(pusher.was.place, pusher.step, units, {calls_[first].prefix}, loop);
    }

    void note_limits(std::vector<Stall>& stalls) {
        const std::vector<Unit>& units = model_.subject.units;
        const auto first_checked = static_cast<Id>(std::ranges::find(units, true, &Unit::is_checked) - units.begin());
        if (is_spent()) cut_short_.insert_or_assign(first_checked, cat(model_.most_commands, " commands played"));
        for (const auto& [unit, limit] : cut_short_)
            stalls.push_back(
                {"search-limit", diagnose(Severity::note, units[units[unit].is_checked ? unit : first_checked].where,
                                          cat("the search for places where an agent gets stuck met its limit of ",
                                              limit, units[unit].is_checked ? "" : cat(" in ", units[unit].name),
                                              ", so it may have missed some"))});
    }

    const Model& model_;
    Trails trails_;
    Player player_;
    Judge judge_;
    std::deque<Call> calls_;
    std::map<std::pair<Situation, bool>, Id> numbers_; ///< Of the Calls.
    std::map<std::pair<Id, std::vector<Suspended>>, Id> caller_kinds_;
    std::map<std::tuple<Position, Id, Id>, Id> exit_kinds_;
    std::unordered_map<std::uint64_t, std::uint32_t> returns_; ///< The shortest trail for each pair of those kinds.
    std::vector<Job> open_;
    std::uint32_t serial_ = 0;
    std::size_t other_work_ = 0;
    std::vector<std::size_t> visits_;     ///< By unit.
    std::map<Id, std::string> cut_short_; ///< The limit that each unit has met.
};

} // namespace

std::vector<Stall> find_stalls(const Subject& subject) {
    if (std::ranges::none_of(subject.units, &Unit::is_checked)) return {};
    const Model model(subject);
    std::vector<Stall> stalls = Search(model).run();
    check_waits(model, stalls);
    return stalls;
}

} // namespace mindstack::stalls
