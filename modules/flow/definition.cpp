module mindstack.flow;

import mindstack.std;

namespace mindstack {
namespace {

using plist::Fields;
using plist::Mention;

struct FlowSpec {
    struct Row {
        plist::Mention child, outcome;
        plist::Mention next; ///< Absent if the Flow ends, with `ending`.
        std::string ending;
    };
    plist::Mention start;
    std::vector<plist::Mention> children;
    std::vector<Row> rows;
    bool check_alert_level = false;
};

bool is_empty_string(const plist::Value& value) { return value.is_string() && value.text.empty(); }

FlowSpec read_flow(std::string_view name, const plist::Value& value, Diagnostics& found) {
    const Fields fields(value, cat("flow '", name, '\''), found, {"start", "children", "check_alert_level"});
    fields.require("start");
    fields.require("children");
    FlowSpec spec{.start = fields.name("start"), .check_alert_level = fields.flag("check_alert_level", false)};
    std::set<std::string_view> names;
    for (const plist::Entry& child : fields.entries("children")) {
        names.insert(child.key);
        spec.children.push_back({child.key, child.where});
        for (const plist::Entry& row :
             plist::read_entries(child.value, cat("the outcomes of '", child.key, '\''), found)) {
            FlowSpec::Row& added = spec.rows.emplace_back(FlowSpec::Row{spec.children.back(), {row.key, row.where}});
            if (!row.value.is_dictionary())
                added.next = plist::read_name(row.value, "the next child", found);
            else if (const Fields ending(row.value, "a row that ends the flow", found, {"end"});
                     ending.require("end") && !is_empty_string(*ending.find("end")))
                added.ending = ending.name("end").name;
        }
    }
    const auto check_child = [&](const Mention& child) {
        if (!child || names.contains(child.name)) return;
        const std::string near = found.suggestions().among(child.name, names);
        found.error(child.where, cat("flow '", name, "' has no child '", child.name, '\'',
                                     near.empty() ? "; add it to 'children'" : near));
    };
    check_child(spec.start);
    for (const FlowSpec::Row& row : spec.rows) check_child(row.next);
    return spec;
}

void link_flow(const FlowSpec& spec, Flow& flow, Linker& linker) {
    for (const Mention& child : spec.children) linker.state(child);
    const auto state_of = [&](const Mention& child) {
        return linker.blueprint.state_index.find(Symbol::of(child.name));
    };
    flow.checks_alert_level = spec.check_alert_level;
    flow.start = state_of(spec.start);
    for (const FlowSpec::Row& row : spec.rows)
        flow.rows.push_back({state_of(row.child), linker.intern(row.outcome.name), state_of(row.next),
                             linker.intern(row.ending), linker.place(row.outcome.where)});
}

} // namespace

void check_flow(std::string_view name, const plist::Value& value, Diagnostics& found) { read_flow(name, value, found); }

void link_flows(const KindLinking& linking) {
    Linker& linker = linking.linker;
    for (const auto& [name, definition] : linking.definitions)
        link_flow(read_flow(name, *definition.value, linker.found), linker.declared<Flow>(name), linker);
}

Outline outline_flow(std::string_view name, const Definition& definition, const StateType* /*linked*/,
                     Outliner& /*outliner*/) {
    Diagnostics reported_by_check;
    const FlowSpec spec = read_flow(name, *definition.value, reported_by_check);
    Outline outline{.start = spec.start.name, .passes_on_outcomes = true};
    // The rows are in the order of their children.
    auto row = spec.rows.begin();
    for (const Mention& child : spec.children) {
        Outline::Node node{Outline::Role::child, child, cat(name, '.', child.name)};
        for (; row != spec.rows.end() && row->child.name == child.name; ++row) {
            const Effect effect = row->next ? Effect{EffectKind::runs_child, row->next.name, row->next.where}
                                            : Effect{EffectKind::ends, row->ending, row->outcome.where};
            node.handlers.push_back({row->outcome, node.label, {effect}});
        }
        outline.nodes.push_back(std::move(node));
    }
    return outline;
}

} // namespace mindstack
