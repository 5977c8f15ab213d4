export module mindstack.tree:layout;

import mindstack.std;
import mindstack.agents;
import mindstack.commands;
import :definition;
import :state;

// Laying each Tree out as one array, with its subtrees written out.
namespace mindstack::tree {

/// A node as it is written and as it is compiled.
struct Compiled {
    const NodeSpec* spec = nullptr;
    const NodeCode* code = nullptr;
    NodeInfo info; ///< As much as is the same wherever the node stands.
    std::vector<Compiled> children;
};

struct Written {
    TreeSpec spec;
    Compiled root;
};

/// Fills in the nodes of each Tree. One that lacks a subtree, contains itself or is past a limit gets none.
void lay_out(const ByName<Written>& trees, Linker& linker);

} // namespace mindstack::tree
