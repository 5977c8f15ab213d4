module mindstack.tree;

import mindstack.std;

namespace mindstack::tree {
namespace {

using Role = Run::Role;

/// Keeps those of the matched nodes that can run together, and the Runs that still suit them.
class Fitter {
public:
    Fitter(const Tree& tree, std::span<const SavedNode> saved)
        : tree_(tree), saved_(saved), matches_(match_nodes(tree, saved)), kept_(saved.size()) {}

    Refit fit() && {
        if (!saved_.empty()) keep(0);
        for (std::uint32_t at = 0, told_until = 0; at < saved_.size(); ++at) {
            for (const Run& run : saved_[at].runs) {
                const bool goes_on = kept_[at] != nullptr && suits(run, saved_[at], *kept_[at]);
                if (!goes_on && (run.role == Role::task || run.role == Role::claim)) result_.orphans.push_back(run);
            }
            if (kept_[at] != nullptr || is_over(saved_[at]) || at < told_until) continue;
            result_.lost.push_back(saved_[at].path);
            told_until = saved_[at].end;
        }
        return std::move(result_);
    }

private:
    static bool suits(const Run& run, const SavedNode& old, const NodeCode& code) {
        const bool is_same_leaf = old.step == code.step;
        switch (run.role) {
        case Role::over: return false;
        case Role::timeout: return code.timeout.is_given;
        case Role::claim: return code.purpose && code.purpose == old.purpose;
        case Role::repeat: return is_counted(code.repeat);
        case Role::retry: return is_counted(code.retry);
        case Role::fresh: return true;
        case Role::wait: return code.kind == Kind::wait;
        case Role::every_think: return code.kind == Kind::commands && code.message && run.status != Status::pending;
        case Role::task: return is_same_leaf && code.kind == Kind::task && run.status != Status::pending;
        case Role::leaf:
            return is_same_leaf &&
                   (code.kind == Kind::state || (code.kind == Kind::wait_for && run.status != Status::pending) ||
                    (code.kind == Kind::commands && has_ended(run)));
        }
        return false;
    }

    static bool has_ended(const Run& run) { return run.status == Status::succeeded || run.status == Status::failed; }

    void add(Run run, std::uint32_t node) {
        run.node = static_cast<std::uint16_t>(node);
        result_.runs.push_back(run);
    }

    /// Adds the node's own Runs. False if it cannot go on, since it lacks its claim or is now another leaf.
    bool keep_own(std::uint32_t node, std::uint32_t saved) {
        const NodeCode& code = *tree_.flat[node].code;
        const SavedNode& old = saved_[saved];
        const auto is_its_claim = [&](const Run& run) { return run.role == Role::claim && suits(run, old, code); };
        const auto is_other_leaf = [&](const Run& run) { return run.role > Role::fresh && !suits(run, old, code); };
        // Roles rise, and only one of those from `fresh` on is a node's at a time.
        const auto is_out_of_order = [](const Run& a, const Run& b) {
            return a.role >= b.role || a.role >= Role::fresh;
        };
        if ((code.purpose && std::ranges::none_of(old.runs, is_its_claim)) ||
            std::ranges::any_of(old.runs, is_other_leaf) ||
            std::ranges::adjacent_find(old.runs, is_out_of_order) != old.runs.end())
            return false;
        kept_[saved] = &code;
        for (const Run& run : old.runs)
            if (suits(run, old, code)) add(run, node);
        return true;
    }

    /// Adds the Runs of a node and its descendants, and says whether it runs.
    bool keep(std::uint32_t node) {
        const Node& own = tree_.flat[node];
        const auto first = matches_.lower_bound(node);
        if (first == matches_.end() || first->first >= own.end) return false;
        const bool is_matched = first->first == node;
        if (is_matched && is_over(saved_[first->second])) return false;
        const std::size_t before = result_.runs.size();
        // A node that is not matched is a new parent of one that is.
        if (is_matched ? !keep_own(node, first->second) : static_cast<bool>(own.code->purpose)) return false;

        const bool keeps_marks = is_matched && saved_[first->second].step == own.code->step &&
                                 (own.kind == Kind::parallel || is_choice(own.kind));
        bool has_running = false;
        tree_.each_child(node, [&](std::uint32_t child) {
            const auto match = matches_.find(child);
            if (match != matches_.end() && is_over(saved_[match->second])) {
                const Run& mark = saved_[match->second].runs.front();
                // A child of a choice that has been edited since it failed has another chance.
                const bool is_same = saved_[match->second].marks.fingerprint == tree_.marks[child].fingerprint;
                if (keeps_marks && has_ended(mark) && (is_same || own.kind == Kind::parallel)) add(mark, child);
            } else if (!has_running || own.kind == Kind::parallel) {
                has_running = keep(child) || has_running;
            }
        });
        if (is_matched && result_.runs.size() == before) add({.role = Role::fresh}, node);
        return result_.runs.size() != before;
    }

    const Tree& tree_;
    std::span<const SavedNode> saved_;
    std::map<std::uint32_t, std::uint32_t> matches_;
    std::vector<const NodeCode*> kept_; ///< By saved node: what it goes on as, or null.
    Refit result_;
};

} // namespace

Refit refit(const Tree& tree, std::span<const SavedNode> saved) { return Fitter(tree, saved).fit(); }

} // namespace mindstack::tree
