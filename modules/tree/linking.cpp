module mindstack.tree;

import mindstack.std;

// Compiles each node once, however many Trees have it in a subtree.
namespace mindstack::tree {
namespace {

constexpr Name nothing_found = "NOTHING_FOUND";

/// Whether anything in a Tree may end its State. A subtree is taken to.
bool may_end(const plist::Value& value) {
    return value.text.starts_with("endState") || value.text.starts_with("switchState") ||
           std::ranges::any_of(value.items, may_end) ||
           std::ranges::any_of(value.entries, [](const plist::Entry& entry) {
               return entry.key == "ends" || entry.key == "tree" || may_end(entry.value);
           });
}

class NodeCompiler {
public:
    NodeCompiler(const KindLinking& linking, std::deque<NodeCode>& codes)
        : linker_(linking.linker), compiler_(linking.compiler), trees_(linking.definitions), codes_(codes) {
        for (const auto& [name, definition] : trees_)
            if (!may_end(*definition.value)) endless_.insert(name);
    }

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
            code.never_ends = endless_.contains(subject.name);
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
    std::set<std::string_view> endless_;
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
    lay_out(trees, linker);
}

} // namespace mindstack::tree
