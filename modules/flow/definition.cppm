export module mindstack.flow:definition;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import :state;

// Flows as they are written, and the linking and outlining of them.
namespace mindstack {

void check_flow(std::string_view name, const plist::Value& value, Diagnostics& found);
void link_flows(const KindLinking& linking);
Outline outline_flow(std::string_view name, const Definition& definition, const StateType* linked, Outliner& outliner);

export inline constexpr KindDescriptor flow_kind{
    .kind = StateKind::flow,
    .section = "flows",
    .title = "a Flow",
    .check = check_flow,
    .make = make_state<Flow>,
    .link = link_flows,
    .outline = outline_flow,
};

} // namespace mindstack
