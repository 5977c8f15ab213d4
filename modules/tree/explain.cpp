module mindstack.tree;

import mindstack.std;
import mindstack.phrases;

// Saying what a Tree is doing, and why it is not doing something else.
namespace mindstack::tree {
namespace {

using Role = Run::Role;

class Account {
public:
    Account(const Tree& tree, const RunningState& state, const Phrases& say)
        : tree_(tree), say_(say), storage_(state.thinker.storage()), guards_(state.thinker, tree, state.frame),
          involved_(tree.involved(state.chunk, state.frame)) {
        runs_of(state.chunk).each({TreeFrame(state.frame).runs()}, [&](const Run& run) { runs_.push_back(run); });
        is_covered_ = state.frame.covered;
    }

    std::string tell() && {
        if (!runs_.empty()) {
            text_ = "runs these nodes:";
            tell_running(0, 0);
            return std::move(text_);
        }
        text_ = cat("runs no node, and starts at its root when it ", is_covered_ ? "resumes" : "next thinks");
        if (!is_covered_ && !guards_.is_possible(0)) tell_passed_over(0, 0, {});
        return std::move(text_);
    }

private:
    void line(std::size_t depth, std::string_view words, std::uint32_t node) {
        constexpr std::size_t margin = 6;
        const Symbol where = tree_.nodes[node].where;
        text_ += cat('\n', std::string(margin + 2 * depth, ' '), words, where ? cat(" [", say_.name(where), ']') : "");
    }

    std::string called(std::uint32_t node) const {
        const NodeInfo& info = tree_.nodes[node];
        return cat(say_.name(info.name), info.name ? ": " : "", say_.name(info.kind), info.text ? " " : "",
                   say_.name(info.text));
    }
    std::string briefly(std::uint32_t node) const {
        return tree_.nodes[node].name ? std::string(say_.name(tree_.nodes[node].name)) : called(node);
    }

    std::span<const Run> runs_at(std::uint32_t node) const {
        const auto found = std::ranges::equal_range(runs_, node, {}, &Run::node);
        return {found.begin(), found.end()};
    }
    const Run* mark_of(std::uint32_t node) const {
        const std::span<const Run> own = runs_at(node);
        return !own.empty() && own.front().role == Role::over ? own.data() : nullptr;
    }
    bool is_running(std::uint32_t node) const {
        return std::ranges::binary_search(involved_, node) && mark_of(node) == nullptr;
    }

    std::string progress_of(const Run& run) const {
        const NodeCode& code = *tree_.flat[run.node].code;
        switch (run.role) {
        case Role::timeout: return run.time() < never ? cat(", times out at ", Phrases::seconds(run.time())) : "";
        case Role::wait: return run.time() < never ? cat(", until ", Phrases::seconds(run.time())) : "";
        case Role::claim:
            if (!storage_.agents.is_alive(AgentId{run.held})) return ", has lost the target of its claim";
            return cat(run.status == Status::pending ? ", has asked for '" : ", holds '", say_.name(code.purpose),
                       "' on ", say_.who(AgentId{run.held}));
        case Role::repeat: return cat(", round ", run.held + 1, " of ", code.repeat);
        case Role::retry: return cat(", try ", run.held + 1, " of ", code.retry);
        case Role::fresh: return ", starts afresh at the next think";
        default:
            return run.status == Status::succeeded ? ", has just succeeded"
                   : run.status == Status::failed  ? ", has just failed"
                                                   : "";
        }
    }

    void tell_running(std::uint32_t node, std::size_t depth) {
        const NodeCode& code = *tree_.flat[node].code;
        std::string words = called(node);
        if (code.kind == Kind::commands && code.message) words += cat(", until ", say_.name(code.message));
        if (code.never_ends) words += ", which never ends, as it lacks 'ends = yes'";
        if (code.running_test) words += cat(", while '", code.running_test->text, '\'');
        if (code.score.is_given) words += cat(", with the score ", Phrases::score(guards_.appeal(node)));
        for (const Run& run : runs_at(node)) words += progress_of(run);
        line(depth, words, node);

        std::uint32_t chosen = 0;
        tree_.each_child(node, [&](std::uint32_t child) { chosen = is_running(child) ? child : chosen; });
        tree_.each_child(node, [&](std::uint32_t child) {
            const Run* const mark = mark_of(child);
            if (is_running(child))
                tell_running(child, depth + 1);
            else if (code.kind == Kind::parallel && mark != nullptr)
                line(depth + 1,
                     cat(briefly(child), mark->status == Status::succeeded ? " has succeeded" : " has failed"), child);
            else if (is_choice(code.kind) && chosen != 0 && (child < chosen || code.kind != Kind::selector))
                tell_passed_over(child, depth + 1, reason_to_stay(code, child));
        });
    }

    /// Why a child that could start is not running.
    std::string reason_to_stay(const NodeCode& parent, std::uint32_t child) const {
        const NodeCode& code = *tree_.flat[child].code;
        const Amount& given = parent.kind == Kind::random ? code.weight : code.score;
        const char* const what = parent.kind == Kind::random ? "its weight is " : "its score is ";
        if (parent.kind != Kind::selector && given.formula)
            if (const Blame blame = guards_.blame(*given.formula, child); std::isnan(blame.result))
                return cat(what, "unknown, as ", blame.in_words(*given.formula));
        if (parent.kind != Kind::selector && guards_.appeal(child) == 0) return cat(what, "not above 0");
        if (mark_of(child) != nullptr && parent.is_reactive)
            return "it was tried and failed, and has been possible ever since; a 'cooldown' would have it tried again";
        if (mark_of(child) != nullptr) return "it was tried, and failed";
        // Such a child leaves no mark, so one that has failed looks the same as one that a reload has added.
        if (parent.kind == Kind::selector && !tree_.flat[child].is_guarded)
            return "it has failed or is newly edited, and with no condition it waits until the selector starts again";
        if (parent.kind != Kind::selector) return cat(what, Phrases::score(guards_.appeal(child)));
        return parent.is_reactive ? "it has become possible since the Tree last ran"
                                  : "it failed then; it could start now, but the selector is not reactive";
    }

    void tell_passed_over(std::uint32_t node, std::size_t depth, std::string_view otherwise) {
        Findings findings;
        const std::vector<Obstacle>& obstacles = findings.obstacles;
        const bool is_possible = guards_.outlook(node, &findings) != Status::failed;
        const std::string start = cat("passed over ", briefly(node), ": ");
        if (obstacles.empty())
            return line(depth,
                        cat(start, is_possible ? otherwise : "none of its children has a weight or score above 0"),
                        node);
        if (obstacles.size() == 1) return line(depth, cat(start, in_words(obstacles.front())), obstacles.front().node);
        line(depth, cat(start, "none of these can start"), node);
        for (const Obstacle& obstacle : obstacles)
            line(depth + 1, cat(briefly(obstacle.node), ": ", in_words(obstacle)), obstacle.node);
    }

    std::string in_words(const Obstacle& obstacle) const {
        const auto& [node, key] = obstacle;
        const NodeCode& code = *tree_.flat[node].code;
        const auto is = [&, said = key.symbol](Name word) { return said == word.symbol; };
        if (is(word::cooldown))
            return cat("it cools down until ", Phrases::seconds(guards_.end_of_cooldown(node).value_or(storage_.now)));
        if (is(word::inverted))
            return cat(code.test ? cat('\'', code.test->text, "' is true") : "its conditions hold", ", and it has ",
                       code.shaping == Shaping::invert ? "'invert'" : "'force = failure'");
        if (is(word::claim))
            return guards_.target() == AgentId::none
                       ? cat("it has no target to claim for '", say_.name(code.purpose), '\'')
                       : cat(say_.who(guards_.target()),
                             " has no room: ", say_.room_of(slot_of(guards_.target()), code.purpose));
        const Expression& test = *(is(word::entry_test)     ? code.entry_test
                                   : is(word::running_test) ? code.running_test
                                                            : code.test);
        const Blame blame = guards_.blame(test, node);
        // Only a host input that is not pure can have changed its mind.
        return is_true(blame.result) ? cat('\'', test.text, "' was false") : blame.in_words(test);
    }

    const Tree& tree_;
    const Phrases& say_;
    const Storage& storage_;
    Guards guards_;
    std::vector<std::uint32_t> involved_;
    std::vector<Run> runs_;
    bool is_covered_ = false;
    std::string text_;
};

} // namespace

std::string_view Tree::title() const { return "Tree"; }

void Tree::describe(const Blueprint& /*blueprint*/, const Chunk& chunk, const Frame& frame, StateInfo& info) const {
    const TreeFrame running(frame);
    // A node whose claim may yet be refused has not begun.
    const auto is_asking = [&](const Run& run) {
        return run.node == running.leaf() && run.role == Run::Role::claim && run.status == Status::pending;
    };
    if (running.runs() == no_index) return;
    const auto& leaf = flat[running.leaf()];
    const bool is_own = leaf.activity == running.leaf();
    if (is_own && leaf.code->purpose && runs_of(chunk).find({running.runs()}, is_asking) != no_index) return;
    info.activity = flat[leaf.activity].path;
}

void Tree::list_running(const Chunk& chunk, const Frame& frame, std::vector<NodeInfo>& out) const {
    const Pool<Run>& runs = runs_of(chunk);
    std::uint32_t at = TreeFrame(frame).runs();
    for (const std::uint32_t node : involved(chunk, frame)) {
        while (runs[at].node < node) at = runs[at].next;
        if (runs[at].node != node || runs[at].role != Role::over) out.push_back(nodes[node]);
    }
}

std::string Tree::why(const RunningState& state) const {
    const Phrases say(state.thinker.storage());
    return Account(*this, state, say).tell();
}

} // namespace mindstack::tree
