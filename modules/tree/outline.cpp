module mindstack.tree;

import mindstack.std;

namespace mindstack::tree {
namespace {

class TreeOutliner {
public:
    TreeOutliner(std::string_view name, const Location& where, Outliner& outliner)
        : name_(name), outliner_(outliner), whole_{Outline::Role::whole, {name_, where}, name_} {}

    Outline outline(const TreeSpec& spec, Study study) && {
        outline_.findings = std::move(study.findings);
        add(spec.root, name_, false);
        check_recursion(spec.root);
        for (const auto& [message, commands] : spec.messages)
            whole_.handlers.push_back(outliner_.handler(message, cat(name_, '.', message.name), commands));
        if (spec.ends) {
            Outline::Handler ending{.label = name_, .is_empty = true};
            for (const auto& [outcome, is_possible] :
                 {std::pair(word::succeeded, study.may_succeed), {word::failed, study.may_fail}})
                if (is_possible)
                    ending.effects.push_back({EffectKind::ends, std::string(outcome.text), spec.root.location});
            whole_.handlers.push_back(std::move(ending));
        }
        outline_.nodes.push_back(std::move(whole_));
        return std::move(outline_);
    }

private:
    /// A node is labelled after the innermost one with a name.
    void add(const NodeSpec& spec, const std::string& label_above, bool has_way_out_above) {
        const std::string label = spec.name ? cat(name_, '.', spec.name.name) : label_above;
        Outline::Node node{Outline::Role::option, {spec.step(), spec.location}, label};
        const bool has_way_out = has_way_out_above || spec.timeout.is_given || spec.running_test;
        node.has_way_out = has_way_out;
        if (spec.kind == Kind::state) node.supervised = spec.subject.name;
        if (spec.kind == Kind::wait_for) node.awaited = spec.message;
        const std::vector<Mention> commands = spec.kind == Kind::task ? std::vector{task_command(spec)} : spec.commands;
        if (spec.subject || spec.kind != Kind::task)
            node.handlers.push_back(outliner_.handler({"do", spec.location}, label, commands));
        node.handlers.push_back(outliner_.handler({"on_exit", spec.location}, label, spec.on_exit));
        if (spec.kind == Kind::state)
            node.handlers.front().effects.push_back({EffectKind::pushes_state, spec.subject.name, spec.subject.where});
        check_on_exit(node.handlers.back());
        if (spec.message) whole_.handlers.push_back({spec.message, label});
        outline_.nodes.push_back(std::move(node));

        const Mention test = spec.kind == Kind::condition ? spec.subject : Mention{};
        for (const Mention* condition : {&spec.entry_test, &spec.running_test, &test})
            if (*condition) outline_.formulas.push_back({*condition, label, ExpressionUse::command, true});
        for (const AmountSpec* amount :
             {&spec.seconds, &spec.cooldown, &spec.timeout, &spec.weight, &spec.score, &spec.claim_score})
            if (amount->formula) outline_.formulas.push_back({amount->formula, label});
        for (const NodeSpec& child : spec.children) add(child, label, has_way_out || spec.kind == Kind::parallel);
    }

    void report(const KindRule& rule, const Location& at, const std::string& label, std::string message) {
        outline_.findings.push_back({rule.name, diagnose(Severity::warning, at, std::move(message)), label});
    }

    void check_on_exit(const Outline::Handler& on_exit) {
        for (const Effect& effect : on_exit.effects)
            if (effect.kind == EffectKind::ends || effect.kind == EffectKind::pushes_state ||
                effect.kind == EffectKind::switches_state)
                report(never_runs, effect.where, on_exit.label,
                       "'on_exit' cannot push, switch or end a State; put this command in a 'do' leaf after the node");
    }

    /// A Tree may run itself, if a condition or a choice on the way can put an end to that.
    void check_recursion(const NodeSpec& spec) {
        if (spec.entry_test || spec.running_test || spec.cooldown.is_given || is_weighed(spec.kind)) return;
        for (const NodeSpec& child : spec.children) {
            check_recursion(child);
            if (spec.kind == Kind::selector || child.kind == Kind::condition || child.entry_test) break;
        }
        if (spec.kind == Kind::state && spec.subject.name == name_)
            report(contains_itself, spec.subject.where, name_,
                   cat('\'', name_, "' runs itself as a State, so copies of it pile up on the stack; use 'repeat'"));
    }

    std::string name_;
    Outliner& outliner_;
    Outline outline_;
    Outline::Node whole_; ///< It has the handlers, and one for each message that a leaf waits for.
};

} // namespace

Outline outline_tree(std::string_view name, const Definition& definition, const StateType* linked, Outliner& outliner) {
    Diagnostics reported_by_check;
    return TreeOutliner(name, definition.where, outliner)
        .outline(read_tree(name, *definition.value, reported_by_check),
                 linked != nullptr ? study_tree(static_cast<const Tree&>(*linked), name) : Study{});
}

} // namespace mindstack::tree
