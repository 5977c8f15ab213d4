export module mindstack.flow:definition;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.commands;
import :state;

export namespace mindstack {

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
FlowSpec read_flow(std::string_view name, const plist::Value& value, Diagnostics& found);
void link_flow(const FlowSpec& spec, Flow& flow, Linker& linker);

} // namespace mindstack
