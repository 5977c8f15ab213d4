export module mindstack.tree:kind;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import :state;

// The descriptor of Trees.
namespace mindstack::tree {

void check_tree(std::string_view name, const plist::Value& value, Diagnostics& found);
/// Declares the purposes that nodes claim for.
void declare_purposes(const ByName<Definition>& definitions, Linker& linker);
void link_trees(const KindLinking& linking);
Outline outline_tree(std::string_view name, const Definition& definition, const StateType* linked, Outliner& outliner);

/// What the shape of a Tree shows.
struct Study {
    std::vector<Outline::Finding> findings; ///< Of the rules below, in the nodes that are written in the Tree itself.
    bool may_succeed = true, may_fail = true;
};
Study study_tree(const Tree& tree, std::string_view name);

inline constexpr KindRule never_runs{
    "never-runs", "A node of a Tree can never start, or a command of its 'on_exit' cannot work.",
    "A selector never gets past a child that cannot fail, nor a sequence past one that cannot succeed. The commands of "
    "'on_exit' cannot push, switch or end a State.",
    "Give the earlier node an 'if', or put it last. Move a change of State from 'on_exit' to a 'do' leaf."};
inline constexpr KindRule never_waits{
    "never-waits", "A loop of a Tree can go round without waiting.",
    "A 'repeat = forever' or 'retry = forever' has a way round on which no node takes time, so it spends the agent's "
    "step budget in one think.",
    "Put a 'wait' on every way round. 'wait = 0' lasts until the next think."};
inline constexpr KindRule shared_lane{
    "shared-lane", "Two branches of a parallel use one lane, or both run a State.",
    "A lane runs one task at a time, and a Tree runs one State at a time, so such branches do not run side by side.",
    "Give one of the tasks another lane, or put the branches in a sequence."};
inline constexpr KindRule contains_itself{
    "contains-itself", "A Tree is among its own subtrees, or always runs itself as a State.",
    "Subtrees are written out when a Tree is linked, so none may lead back to it. A 'state' leaf that names its own "
    "Tree pushes one copy above another.",
    "Use 'repeat' or 'retry' for a loop."};
inline constexpr std::array rules{never_runs, never_waits, shared_lane, contains_itself};

} // namespace mindstack::tree

namespace mindstack {

export inline constexpr KindDescriptor tree_kind{
    .kind = StateKind::tree,
    .section = "trees",
    .title = "a Tree",
    .check = tree::check_tree,
    .make = make_state<tree::Tree>,
    .declare = tree::declare_purposes,
    .link = tree::link_trees,
    .outline = tree::outline_tree,
    .rules = tree::rules,
    .instead_of_foreign_messages = "use a 'do' leaf, or a node's 'on_exit'",
};

} // namespace mindstack
