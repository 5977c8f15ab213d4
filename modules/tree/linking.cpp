module mindstack.tree;

import mindstack.std;

// Compiles each node once, and then lays each Tree out as one array, with its subtrees written out.
namespace mindstack::tree {
namespace {

/// Of all the Trees of a Library. A long path counts as one more for each 128 bytes.
constexpr std::size_t max_nodes_in_all = 500'000;
constexpr Name nothing_found = "NOTHING_FOUND";

/// A node as it is written and as it is compiled.
struct Compiled {
    const NodeSpec* spec = nullptr;
    const NodeCode* code = nullptr;
    NodeInfo info; ///< As much as is the same wherever the node stands.
    std::vector<Compiled> children;
};

class NodeCompiler {
public:
    NodeCompiler(const KindLinking& linking, std::deque<NodeCode>& codes)
        : linker_(linking.linker), compiler_(linking.compiler), trees_(linking.definitions), codes_(codes) {}

    Compiled compile(const NodeSpec& spec) {
        NodeCode& code = codes_.emplace_back(NodeCode{spec});
        code.name = spec.name.name;
        code.step = linker_.intern(spec.step());
        code.where = linker_.place(spec.location);
        code.entry_test = expression(spec.entry_test);
        code.running_test = expression(spec.running_test);
        code.on_exit = compiler_.compile({}, spec.on_exit);
        if (spec.claim) code.purpose = Symbol::of(spec.claim.name);
        code.seconds = amount(spec.seconds);
        code.cooldown = amount(spec.cooldown);
        code.timeout = amount(spec.timeout);
        code.weight = amount(spec.weight);
        code.score = amount(spec.score);
        code.claim_score = amount(spec.claim_score);
        const auto [message, qualifier] = CommandText::split(spec.message.name);
        code.message = linker_.intern(message);
        code.qualifier = linker_.intern(qualifier);
        code.spaced_message = linker_.intern(spec.message.name);
        compile_subject(spec, code);

        Compiled source{&spec,
                        &code,
                        {.name = linker_.intern(spec.name.name),
                         .kind = linker_.intern(word_for(spec.kind)),
                         .text = linker_.intern(spec.text),
                         .decorators = linker_.intern(spec.decorators),
                         .where = code.where}};
        for (const NodeSpec& child : spec.children) source.children.push_back(compile(child));
        return source;
    }

private:
    std::unique_ptr<const Expression> expression(const Mention& text) {
        if (!text) return nullptr;
        LinkerNames names(linker_);
        std::optional<Expression> compiled = compile_expression(text, names, ExpressionUse::command, linker_.found);
        if (!compiled) return nullptr;
        if (compiled->reads(InputSource::host)) linker_.blueprint.thinks_with_inputs = true;
        return std::make_unique<const Expression>(std::move(*compiled));
    }

    Amount amount(const AmountSpec& spec) { return {spec.is_given, spec.number, expression(spec.formula)}; }

    void read_failures(const NodeSpec& spec, NodeCode& code, Name usual) {
        if (!spec.fails_on) return code.fails_on.push_back(usual.symbol);
        for (const Mention& name : *spec.fails_on) code.fails_on.push_back(linker_.intern(name.name));
    }

    bool searches(const Mention& command) const {
        const Builtin* const builtin = compiler_.builtin(CommandText::split(command.name));
        return builtin != nullptr && std::ranges::count(builtin->effects.of(command, {}, linker_.blueprint.names),
                                                        nothing_found.text, &Effect::name) != 0;
    }

    void compile_task(const NodeSpec& spec, NodeCode& code) {
        const Mention command = task_command(spec);
        code.commands = compiler_.compile({}, {&command, 1});
        if (code.commands.instructions.empty()) return;
        code.lane = code.commands.instructions.front().index;
        code.lane_name = CommandText::split(spec.subject.name).name;
        if (code.commands.instructions.front().run == nullptr)
            linker_.found.error(command.where,
                                "a 'task' needs the built-in 'pushTask:', and the host has taken that name");
    }

    void compile_subject(const NodeSpec& spec, NodeCode& code) {
        const Mention& subject = spec.subject;
        switch (spec.kind) {
        case Kind::commands:
            code.commands = compiler_.compile({}, spec.commands);
            read_failures(spec, code, nothing_found);
            code.may_fail = spec.fails_on ? !spec.fails_on->empty()
                                          : std::ranges::any_of(spec.commands, [&](auto& it) { return searches(it); });
            break;
        case Kind::task: compile_task(spec, code); break;
        case Kind::condition: code.test = expression(subject); break;
        case Kind::state:
            code.state = linker_.state(subject);
            read_failures(spec, code, word::failed);
            break;
        case Kind::subtree:
            if (!trees_.contains(subject.name)) report_missing_tree(subject);
            break;
        default: break;
        }
    }

    void report_missing_tree(const Mention& name) {
        const bool is_state = linker_.blueprint.state_index.find(Symbol::of(name.name)) != no_index;
        if (is_state)
            return linker_.found.error(name.where,
                                       cat('\'', name.name, "' is another kind of State; run it with 'state'"));
        linker_.found.add(
            Severity::error, name.where,
            cat("there is no tree '", name.name, '\'', linker_.found.suggestions().among(name.name, trees_)),
            {Mistake::missing_state, name.name});
    }

    Linker& linker_;
    CommandCompiler& compiler_;
    const ByName<Definition>& trees_;
    std::deque<NodeCode>& codes_;
};

struct Written {
    TreeSpec spec;
    Compiled root;
};

/// Lays one Tree out.
class Flattener {
public:
    Flattener(const ByName<Written>& trees, std::string_view name, Linker& linker, std::size_t& nodes_in_all)
        : trees_(trees), linker_(linker), tree_(linker.declared<Tree>(name)), nodes_in_all_(nodes_in_all), open_{name} {
    }

    void flatten() {
        const Compiled& root = trees_.find(open_.front())->second.root;
        if (add(root, root.spec->name ? root.spec->name.name : std::string(open_.front()), {}, -1, 1)) return;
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
        // A name such as "wait" is all that can meet another node's path.
        if (tree_.by_path.find(info.path) != no_index)
            return refuse(source.spec->location, cat("two nodes have the path '", path, "'; give one another name"));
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
            const std::size_t index = tree_.flat.size();
            const std::string own = name
                                        ? cat(scope, name.name)
                                        : cat(path, '/', child.spec->step(), ordinal == 0 ? "" : cat('#', ordinal + 1));
            if (!add(child, own, scope, parent, depth + 1)) return false;
            tree_.marks[index].ordinal = ordinal;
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
        std::map<std::uint64_t, std::uint16_t> twins;
        bool has_guarded = false;
        tree_.each_child(index, [&](std::uint32_t child) {
            tree_.flat[child].follows_guarded = has_guarded;
            has_guarded = has_guarded || tree_.flat[child].is_guarded;
            NodeMarks& marks = tree_.marks[child];
            marks.twin = twins[marks.fingerprint]++;
            tree_.marks[index].fingerprint = mix(tree_.marks[index].fingerprint) + marks.fingerprint;
        });
        note_lookalikes(index);
        const bool is_weighed = node.kind == Kind::random || node.kind == Kind::utility;
        node.is_guarded = node.code->has_guards() || node.kind == Kind::condition || is_weighed ||
                          (node.kind == Kind::sequence ? tree_.flat[index + 1U].is_guarded : has_guarded);
    }

    void note_lookalikes(std::uint16_t parent) {
        std::map<std::uint64_t, std::vector<std::uint32_t>> by_step;
        tree_.each_child(parent, [&](std::uint32_t child) {
            if (!tree_.nodes[child].name) by_step[tree_.flat[child].code->step.value].push_back(child);
        });
        constexpr std::size_t reach = NodeMarks::most_lookalikes / 2;
        for (const auto& [step, alike] : by_step)
            for (std::size_t own = 0; own < alike.size(); ++own)
                for (std::size_t other = own - std::min(own, reach); other < std::min(alike.size(), own + reach + 1);
                     ++other)
                    if (other != own)
                        tree_.marks[alike[own]].lookalikes.push_back(tree_.marks[alike[other]].fingerprint);
    }

    const ByName<Written>& trees_;
    Linker& linker_;
    Tree& tree_;
    std::size_t& nodes_in_all_;
    std::vector<std::string_view> open_; ///< This Tree, and the subtrees that are being written out.
    const Mention* outermost_ = nullptr; ///< The name of the first of those, as this Tree has it.
};

void declare_purposes(const NodeSpec& node, Linker& linker) {
    if (node.claim) linker.declare(linker.blueprint.purposes, "claim", node.claim);
    for (const NodeSpec& child : node.children) declare_purposes(child, linker);
}

} // namespace

void check_tree(std::string_view name, const plist::Value& value, Diagnostics& found) { read_tree(name, value, found); }

void declare_purposes(const ByName<Definition>& definitions, Linker& linker) {
    Diagnostics reported_by_linking;
    for (const auto& [name, definition] : definitions)
        declare_purposes(read_tree(name, *definition.value, reported_by_linking).root, linker);
}

void link_trees(const KindLinking& linking) {
    if (linking.definitions.empty()) return;
    Linker& linker = linking.linker;
    for (const Name name : word::all) linker.intern(name.text);
    const auto codes = std::make_shared<std::deque<NodeCode>>();
    NodeCompiler compiler(linking, *codes);
    ByName<Written> trees;
    for (const auto& [name, definition] : linking.definitions) {
        Diagnostics mistakes(linker.found.suggestions());
        TreeSpec spec = read_tree(name, *definition.value, mistakes);
        for (const CodedDiagnostic& mistake : mistakes.all())
            linker.found.add(mistake.severity, {definition.where.source, mistake.line, mistake.column},
                             mistake.message);
        if (mistakes.failed()) continue;
        Written& written = trees[name] = {std::move(spec)};
        written.root = compiler.compile(written.spec.root);

        Tree& tree = linker.declared<Tree>(name);
        tree.codes = codes;
        tree.ends = written.spec.ends;
        tree.checks_alert_level = written.spec.check_alert_level;
        for (const auto& [message, commands] : written.spec.messages) {
            linker.intern(message.name);
            tree.handlers.add(message.name, linking.compiler.compile(cat(name, '.', message.name), commands));
        }
    }
    std::size_t nodes_in_all = 0;
    for (const auto& entry : trees)
        if (nodes_in_all <= max_nodes_in_all) Flattener(trees, entry.first, linker, nodes_in_all).flatten();
}

} // namespace mindstack::tree
