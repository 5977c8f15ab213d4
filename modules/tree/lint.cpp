module mindstack.tree;

import mindstack.std;

// The lint rules that are about Trees. They go by the shape of a Tree, and take any condition to be able to go both
// ways.
namespace mindstack::tree {
namespace {

/// The ways in which a node may end.
struct Ends {
    bool may_succeed = false, may_fail = false;
    bool may_succeed_at_once = false, may_fail_at_once = false;

    Ends operator|(const Ends& other) const {
        return {may_succeed || other.may_succeed, may_fail || other.may_fail,
                may_succeed_at_once || other.may_succeed_at_once, may_fail_at_once || other.may_fail_at_once};
    }
    Ends inverted() const { return {may_fail, may_succeed, may_fail_at_once, may_succeed_at_once}; }
    Ends as_success() const { return {may_succeed || may_fail, false, may_succeed_at_once || may_fail_at_once, false}; }
};

constexpr Ends succeeds_at_once{true, false, true, false}, fails_at_once{false, true, false, true};
constexpr Ends succeeds_later{.may_succeed = true}, fails_later{.may_fail = true};

/// A node that needs both to succeed. With `is_ordered`, the second starts only when the first has succeeded.
Ends both(const Ends& first, const Ends& second, bool is_ordered) {
    return {first.may_succeed && second.may_succeed,
            first.may_fail || (second.may_fail && (first.may_succeed || !is_ordered)),
            first.may_succeed_at_once && second.may_succeed_at_once,
            first.may_fail_at_once || (second.may_fail_at_once && (first.may_succeed_at_once || !is_ordered))};
}

Ends either(const Ends& first, const Ends& second, bool is_ordered) {
    return both(first.inverted(), second.inverted(), is_ordered).inverted();
}

/// A bit for each lane that a branch uses, and this one if it runs a State.
constexpr std::uint64_t state_bit = std::uint64_t{1} << Blueprint::max_lanes;

std::string_view advice_for(const NodeCode& blocker, bool is_in_sequence) {
    if (blocker.never_ends) return "; give its Tree 'ends = yes'";
    if (is_in_sequence) return {};
    return blocker.kind == Kind::commands
               ? "; give that an 'if', or put it last, or name in its 'fails_on' the host's replies that fail it"
               : "; give that an 'if', or put it last";
}

class Studier {
public:
    Studier(const Tree& tree, std::string_view name) : tree_(tree), name_(name) {}

    Study find() && {
        if (tree_.contains_itself) found_.push_back({contains_itself.name, *tree_.contains_itself, name_});
        const Ends root = tree_.flat.empty() ? succeeds_later | fails_later : study(0).ends;
        return {std::move(found_), root.may_succeed, root.may_fail};
    }

private:
    struct Facts {
        Ends ends;
        std::uint64_t lanes = 0;
    };

    void report(const KindRule& rule, std::uint32_t node, std::string message) {
        // A subtree's own faults are found when it is outlined itself.
        if (is_in_subtree_) return;
        const NodeCode& named = *tree_.flat[tree_.flat[node].activity].code;
        found_.push_back({rule.name, diagnose(Severity::warning, code_of(node).location, std::move(message)),
                          named.name.empty() ? name_ : cat(name_, '.', named.name)});
    }
    const NodeCode& code_of(std::uint32_t node) const { return *tree_.flat[node].code; }
    std::string called(std::uint32_t node) const {
        const NodeCode& code = code_of(node);
        if (!code.name.empty()) return cat('\'', code.name, '\'');
        return cat("the '", word_for(code.kind), '\'',
                   code.location.line == 0 ? "" : cat(" on line ", code.location.line));
    }

    Facts study(std::uint32_t node) {
        const NodeCode& code = code_of(node);
        Facts facts = is_leaf(code.kind) ? study_leaf(code) : study_children(node);
        Ends& ends = facts.ends;
        if (code.retry == forever) ends = study_loop(node, ends.inverted(), "retry").inverted();
        if (code.repeat == forever) ends = study_loop(node, ends, "repeat");
        // A claim is answered when the tick ends.
        if (code.purpose) ends.may_succeed_at_once = false;
        if (code.timeout.is_given) ends = ends | fails_later;
        if (code.has_guards()) ends = ends | fails_at_once;
        if (code.shaping == Shaping::invert) ends = ends.inverted();
        if (code.shaping == Shaping::success) ends = ends.as_success();
        if (code.shaping == Shaping::failure) ends = ends.as_success().inverted();
        return facts;
    }

    static Facts study_leaf(const NodeCode& code) {
        switch (code.kind) {
        case Kind::commands: {
            // Whether its message is a reply that comes at once is not known.
            const Ends success = code.message ? succeeds_later : succeeds_at_once;
            return {code.may_fail ? success | fails_at_once : success};
        }
        case Kind::condition: return {succeeds_at_once | fails_at_once};
        case Kind::task:
            return {succeeds_later | fails_later, code.lane < Blueprint::max_lanes ? std::uint64_t{1} << code.lane : 0};
        case Kind::state: return {code.never_ends ? Ends{} : succeeds_later | fails_later, state_bit};
        default: return {code.seconds.formula ? succeeds_later | fails_later : succeeds_later};
        }
    }

    /// `round` goes round again when it succeeds.
    Ends study_loop(std::uint32_t node, const Ends& round, std::string_view key) {
        if (round.may_succeed_at_once)
            report(never_waits, node,
                   cat("this '", key, " = forever' can go round without waiting, which spends the step budget; ",
                       "put a 'wait' on every way round"));
        return {.may_fail = round.may_fail, .may_fail_at_once = round.may_fail_at_once};
    }

    Facts study_children(std::uint32_t node) {
        const NodeCode& code = code_of(node);
        const Scoped inside(is_in_subtree_, is_in_subtree_ || code.kind == Kind::subtree);
        const bool is_ordered = code.kind == Kind::sequence || code.kind == Kind::selector;
        const bool needs_all = !is_choice(code.kind) && code.policy == Policy::all;
        std::optional<Facts> sum;
        std::uint32_t before = no_index;
        bool is_blocked = false;
        tree_.each_child(node, [&](std::uint32_t child) {
            if (sum && is_ordered && !is_blocked && !(needs_all ? sum->ends.may_succeed : sum->ends.may_fail)) {
                is_blocked = true;
                report(never_runs, child,
                       cat("this node can never run, since ", called(before),
                           needs_all ? " never succeeds" : " never fails", advice_for(code_of(before), needs_all)));
            }
            Facts own = study(child);
            const Amount& appeal = code.kind == Kind::random ? code_of(child).weight : code_of(child).score;
            if (appeal.is_given && (appeal.formula || appeal.number == 0)) own.ends = own.ends | fails_at_once;
            if (sum && code.kind == Kind::parallel) check_lanes(child, sum->lanes & own.lanes);
            if (sum)
                own = {code.policy == Policy::first ? sum->ends | own.ends
                       : needs_all                  ? both(sum->ends, own.ends, is_ordered)
                                                    : either(sum->ends, own.ends, is_ordered),
                       sum->lanes | own.lanes};
            sum = own;
            before = child;
        });
        return sum.value_or(Facts{});
    }

    void check_lanes(std::uint32_t child, std::uint64_t shared) {
        if ((shared & state_bit) != 0)
            report(shared_lane, child,
                   "this branch and an earlier one of the parallel both run a State, and a Tree runs one at a time");
        if ((shared & ~state_bit) == 0) return;
        const auto lane = static_cast<std::uint32_t>(std::countr_zero(shared));
        std::uint32_t leaf = child;
        while (code_of(leaf).lane != lane) ++leaf;
        report(shared_lane, child,
               cat("this branch and an earlier one of the parallel both use the lane '", code_of(leaf).lane_name,
                   "', so one task would wait for the other; give one another lane"));
    }

    const Tree& tree_;
    std::string name_;
    bool is_in_subtree_ = false;
    std::vector<Outline::Finding> found_;
};

} // namespace

Study study_tree(const Tree& tree, std::string_view name) { return Studier(tree, name).find(); }

} // namespace mindstack::tree
