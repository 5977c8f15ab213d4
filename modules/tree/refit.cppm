export module mindstack.tree:refit;

import mindstack.std;
import mindstack.core;
import :state;

// Finding the running nodes of a save in a Tree that may have been edited since.
namespace mindstack::tree {

/// A node that ran, or was marked as over. Each is followed by its descendants, and the first is the root.
struct SavedNode {
    Symbol path, name, step, purpose;
    NodeMarks marks;
    std::vector<Run> runs;
    std::uint32_t end = 0; ///< The place after its last descendant.
};

struct Refit {
    std::vector<Run> runs;    ///< In order, and such as the Tree could have made itself.
    std::vector<Run> orphans; ///< The tasks and claims that no node has any more.
    std::vector<Symbol> lost; ///< The paths of the outermost nodes that do not go on.
};

/// It trusts nothing in `saved` but the `end`s.
Refit refit(const Tree& tree, std::span<const SavedNode> saved);

} // namespace mindstack::tree
