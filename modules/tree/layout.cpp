module mindstack.tree;

import mindstack.std;

namespace mindstack::tree {
namespace {

/// Of all the Trees of a Library. A long path counts as one more for each 128 bytes.
constexpr std::size_t max_nodes_in_all = 500'000;

bool is_bare(const Node& node) { return !node.is_decorated && !node.loops; }

/// Lays one Tree out.
class Flattener {
public:
    Flattener(const ByName<Written>& trees, std::string_view name, Linker& linker, std::size_t& nodes_in_all)
        : trees_(trees), linker_(linker), tree_(linker.declared<Tree>(name)), nodes_in_all_(nodes_in_all), open_{name} {
    }

    void flatten() {
        const Compiled& root = trees_.find(open_.front())->second.root;
        if (add(root, root.spec->name ? root.spec->name.name : std::string(open_.front()), {}, -1, 1))
            return find_only_commands();
        tree_.flat.clear();
        tree_.nodes.clear();
    }

private:
    bool refuse(const Location& where, std::string message) {
        linker_.found.error(where, std::move(message));
        return false;
    }

    bool has_room(const Compiled& source, const std::string& path, std::size_t depth) {
        constexpr std::size_t bytes_per_node = 128;
        const Location& where = outermost_ != nullptr ? outermost_->where : source.spec->location;
        if (depth > max_depth)
            return refuse(where, cat("with its subtrees, tree '", open_.front(), "' is more than ", max_depth,
                                     " nodes deep; run a part of it with 'state'"));
        if (tree_.flat.size() == max_nodes)
            return refuse(where, cat("with its subtrees, tree '", open_.front(), "' has more than ", max_nodes,
                                     " nodes; run a part of it with 'state'"));
        nodes_in_all_ += 1 + path.size() / bytes_per_node;
        return nodes_in_all_ <= max_nodes_in_all ||
               refuse(where, cat("with their subtrees, a Library's Trees have at most ", max_nodes_in_all,
                                 " nodes in all; run what they share with 'state'"));
    }

    /// `scope` is what the names of nodes follow in a path: nothing, or the path of the subtree that they are in.
    bool add(const Compiled& source, const std::string& path, const std::string& scope, std::int32_t parent,
             std::size_t depth) {
        if (!has_room(source, path, depth)) return false;
        const auto index = static_cast<std::uint16_t>(tree_.flat.size());
        const NodeCode& code = *source.code;
        NodeInfo& info = tree_.nodes.emplace_back(source.info);
        info.state = tree_.name;
        info.path = linker_.intern(path);
        info.index = index;
        info.parent = parent;
        // Paths that we make are unique, so a clash comes from a name that reads like one of them.
        if (tree_.by_path.find(info.path) != no_index)
            return refuse(source.spec->location, cat("two nodes have the path '", path, "'; give one another name"));
        tree_.has_claims = tree_.has_claims || code.purpose;
        tree_.by_path.set(info.path, index);
        for (const Symbol message : {code.message, code.spaced_message})
            if (message) tree_.awaited.set(message, index);

        const std::uint16_t above = parent < 0 ? 0 : tree_.flat[static_cast<std::size_t>(parent)].activity;
        const bool is_in_named = above != 0 && tree_.nodes[above].name;
        tree_.flat.push_back({.code = &code,
                              .path = info.path,
                              .parent = static_cast<std::uint16_t>(std::max(parent, 0)),
                              .kind = code.kind,
                              .loops = code.repeat != 0 || code.retry != 0,
                              .counts_rounds = is_counted(code.repeat) || is_counted(code.retry),
                              .is_decorated = code.has_guards() || code.timeout.is_given ||
                                              code.shaping != Shaping::none || !code.on_exit.instructions.empty(),
                              .activity = is_in_named && !info.name ? above : index});
        tree_.marks.push_back({.fingerprint = source.spec->fingerprint, .depth = static_cast<std::uint8_t>(depth - 1)});

        const bool is_whole = code.kind == Kind::subtree ? add_subtree(source.spec->subject, path, index, depth)
                                                         : add_children(source.children, path, scope, index, depth);
        tree_.flat[index].end = static_cast<std::uint16_t>(tree_.flat.size());
        if (is_whole) sum_up(index);
        return is_whole;
    }

    bool add_children(std::span<const Compiled> children, const std::string& path, const std::string& scope,
                      std::uint16_t parent, std::size_t depth) {
        std::map<std::uint64_t, std::uint16_t> steps;
        for (const Compiled& child : children) {
            const Mention& name = child.spec->name;
            const std::uint16_t ordinal = name ? 0 : steps[child.code->step.value]++;
            const std::string own = name
                                        ? cat(scope, name.name)
                                        : cat(path, '/', child.spec->step(), ordinal == 0 ? "" : cat('#', ordinal + 1));
            if (!add(child, own, scope, parent, depth + 1)) return false;
        }
        return true;
    }

    bool add_subtree(const Mention& name, const std::string& path, std::uint16_t parent, std::size_t depth) {
        const auto found = trees_.find(name.name);
        if (found == trees_.end()) return false;
        const Scoped outermost(outermost_, outermost_ != nullptr ? outermost_ : &name);
        if (const auto again = std::ranges::find(open_, name.name); again != open_.end()) {
            // A circle that this Tree only leads to is reported by those that are in it.
            if (again == open_.begin()) report_circle();
            return false;
        }
        const Written& other = found->second;
        if (open_.size() == 1 && !other.spec.messages.empty())
            linker_.found.warning(name.where,
                                  cat("the 'messages' of '", name.name,
                                      "' are not handled in a subtree; move them here, or run it with 'state'"));
        open_.emplace_back(name.name);
        const bool is_whole = add_children({&other.root, 1}, path, cat(path, '/'), parent, depth);
        open_.pop_back();
        return is_whole;
    }

    void report_circle() {
        std::string circle;
        for (const std::string_view name : open_) circle += cat(name, " -> ");
        const std::string message =
            cat("tree '", open_.front(), "' contains itself: ", circle, open_.front(), "; to go round, use 'repeat'");
        tree_.contains_itself = diagnose(Severity::error, outermost_->where, message);
        refuse(outermost_->where, message);
    }

    /// Fills in what follows from a node's children.
    void sum_up(std::uint16_t index) {
        Node& node = tree_.flat[index];
        std::uint16_t position = 0;
        bool has_guarded = false;
        tree_.each_child(index, [&](std::uint32_t child) {
            tree_.flat[child].follows_guarded = has_guarded;
            has_guarded = has_guarded || tree_.flat[child].is_guarded;
            NodeMarks& marks = tree_.marks[child];
            marks.position = position++;
            tree_.marks[index].fingerprint = mix(tree_.marks[index].fingerprint) + marks.fingerprint;
        });
        tree_.marks[index].family = linker_.intern(family_text(tree_, index));
        node.is_guarded = node.code->has_guards() || node.kind == Kind::condition || is_weighed(node.kind) ||
                          (node.kind == Kind::sequence ? tree_.flat[index + 1U].is_guarded : has_guarded);
    }

    void find_only_commands() {
        std::vector<bool> is_unwatched;
        for (Node& node : tree_.flat) {
            const auto index = static_cast<std::uint32_t>(is_unwatched.size());
            const NodeCode& code = *node.code;
            const Kind above = tree_.flat[node.parent].kind;
            const bool has_rivals = above == Kind::parallel ||
                                    ((above == Kind::selector || is_weighed(above)) && tree_.may_be_outbid(index));
            is_unwatched.push_back(!code.running_test && !code.timeout.is_given && !code.purpose &&
                                   !node.counts_rounds && (index == 0 || (is_unwatched[node.parent] && !has_rivals)));
            if (!is_unwatched.back() || node.kind != Kind::commands || !code.message || code.commands.needs_clock)
                continue;
            node.only_commands = &code.commands;
            if (index == 0) continue;
            Node& before = tree_.flat[index - 1];
            before.leads_to_commands = above == Kind::sequence && before.kind == Kind::wait &&
                                       before.parent == node.parent && is_bare(before) && is_bare(node);
        }
    }

    const ByName<Written>& trees_;
    Linker& linker_;
    Tree& tree_;
    std::size_t& nodes_in_all_;
    std::vector<std::string_view> open_; ///< This Tree, and the subtrees that are being written out.
    const Mention* outermost_ = nullptr; ///< The name of the first of those, as this Tree has it.
};

} // namespace

void lay_out(const ByName<Written>& trees, Linker& linker) {
    std::size_t nodes_in_all = 0;
    for (const auto& entry : trees)
        if (nodes_in_all <= max_nodes_in_all) Flattener(trees, entry.first, linker, nodes_in_all).flatten();
}

} // namespace mindstack::tree
